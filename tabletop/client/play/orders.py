"""Fills in any `Choice` from clicks and drags on the board, and hands the answer to whoever asked."""

import math
from collections.abc import Callable, Generator
from dataclasses import replace

import pygame

from tabletop.board import Point3
from tabletop.board.kinds import STEP
from tabletop.client.form import Form
from tabletop.client.panning import SLOP
from tabletop.client.play.aim import Aim, BoardField, board_fields, carrier, form_fields, judge
from tabletop.client.play.battlefield import BattlefieldView, Spot
from tabletop.client.play.pathing import Pathing
from tabletop.client.play.targets import Targets
from tabletop.client.play.watchers import Watchers
from tabletop.game.odds import Odds
from tabletop.pacing import PACER, Work, finished, work_for
from tabletop.rules.core import (
    Answer,
    AnyGame,
    Choice,
    FigureField,
    Option,
    PieceField,
    PointField,
    Preview,
    RouteField,
    Value,
)

MOST_JUDGED = 200
AIMING_SLICE = 0.002  # seconds, after which the route to a moving pointer is taken up again in the next frame
Aiming = Generator[None, None, Aim | None]


class OrderEntry:
    """`offer` a choice, pass on the board's events, and `update` each frame. `aim` is what a click would do."""

    def __init__(self, battlefield: BattlefieldView) -> None:
        self.battlefield = battlefield
        self.choice: Choice | None = None
        self.option: Option | None = None  # picked by its button
        self.considered: Option | Aim | None = None  # its button is under the pointer
        self.form = Form(())
        self.filled: dict[str, Value] = {}  # board fields clicked so far
        self.via: tuple[Point3, ...] = ()
        self.jump = False
        self.dragging = ""
        self.aim: Aim | None = None
        self.odds: Odds | None = None
        self.watchers: Watchers | None = None
        self.targets = Targets()
        self.unconfirmed: Aim | None = None  # its preview carries a warning
        self.complaint = ""  # why the last click did nothing
        self._game: AnyGame | None = None
        self._submit: Callable[[Answer], None] = lambda answer: None
        self._pathings: dict[RouteField, Pathing] = {}
        self._judged: dict[object, tuple[Answer, str, Preview]] = {}
        self._pressed: tuple[tuple[int, int], str] | None = None
        self._grip = pygame.Vector2()  # from the pointer to the centre of the base that it holds
        self._pointed: tuple[object, object] = (None, None)  # what was asked for in the last frame, and where
        self._aimed: object = None  # the same, as of the last aim begun
        self._aiming: Work | None = None
        self._targeted: object = None
        self._odds_for: Answer | None = None

    @property
    def game(self) -> AnyGame:
        assert self._game is not None
        return self._game

    def offer(self, view: AnyGame, choice: Choice | None, submit: Callable[[Answer], None]) -> None:
        self._game, self.choice, self._submit = view, choice, submit
        self._pathings, self._judged, self._odds_for, self.odds, self.watchers = {}, {}, None, None, None
        self.pick(None)

    def pick(self, option: Option | None) -> None:
        """Start on an option, or go back to none. One with nothing to fill in is carried out at once."""
        enabled = [o for o in self.choice.options if not o.refusal] if self.choice else []
        if option is None and len(enabled) == 1 and enabled[0].fields:
            option = enabled[0]
        self.option, self.considered, self.form = option, None, Form(form_fields(option) if option else ())
        self.filled, self.via, self.jump, self.complaint = {}, (), False, ""
        self.dragging, self.aim, self.unconfirmed, self._aimed, self._pressed = "", None, None, None, None
        self.targets, self._targeted, self._aiming = Targets(), None, None
        if option and not option.fields:
            self.option = None
            self.commit(self.aim_with(option, {}))

    def cancel(self) -> bool:
        """One step back. False if there was nothing to take back."""
        if self.unconfirmed or self.dragging:
            self.unconfirmed, self.dragging, self._pressed = None, "", None
        elif self.via or self.filled or self.jump:
            self.filled, self.via, self.jump = {}, (), False
        else:
            before = self.option
            self.pick(None)
            return before is not self.option
        return True

    # What is being asked for

    @property
    def quick(self) -> list[Option]:
        return [option for option in self.choice.options if option.quick] if self.choice else []

    def wanted(self, option: Option) -> BoardField | None:
        """The option's next field to be filled on the board."""
        return next((field for field in board_fields(option) if field.id not in self.filled), None)

    @property
    def routing(self) -> tuple[Option, Pathing] | None:
        """The option whose route a click on the ground would give."""
        for option in [self.option] if self.option else self.quick:
            if isinstance(field := self.wanted(option), RouteField) and not option.refusal:
                return option, self.pathing(field)
        return None

    @property
    def may_jump(self) -> bool:
        routing = self.routing
        return routing is not None and routing[1].field.may_jump and routing[1].body.z > STEP

    def pathing(self, field: RouteField) -> Pathing:
        if field not in self._pathings:
            self._pathings[field] = Pathing(self.game, field)
        return self._pathings[field]

    def _carrying(self, figure: str) -> Option | None:
        for option in [self.option] if self.option else self.quick:
            if not option.refusal and (pair := carrier(option)) and figure in pair[0].among:
                return option
        return None

    # Aiming

    def aim_with(self, option: Option, values: dict[str, Value], *, whole: bool = False) -> Aim:
        given = {**(self.form.values | self.filled if option is self.option else {}), **values}
        complete = whole or all(f.id in self.filled or f.id in values for f in board_fields(option))
        complete = complete and (option is self.option or not _needs_form(option))
        key = (option.id, tuple(given.items()), complete)
        if key not in self._judged:
            if len(self._judged) > MOST_JUDGED:
                self._judged.clear()
            self._judged[key] = judge(self.game, option, Answer(option.id, given), complete)
        answer, refusal, preview = self._judged[key]
        return Aim(option, answer, next(iter(values), ""), complete, refusal, preview)

    def as_it_stands(self, option: Option) -> Aim:
        """It is complete if the board fields not yet clicked all have defaults."""
        whole = all(field.default is not None or field.id in self.filled for field in board_fields(option))
        return self.aim_with(option, {}, whole=whole)

    def _look_for_targets(self, choice: Choice) -> None:
        """Those that the picked option would accept next, or else the enemies that a click would attack."""
        option, game = self.option, self.game
        field = self.wanted(option) if option else None
        # Charges last, since each costs a search for a route.
        quick = sorted((one for one in self.quick if not one.refusal), key=lambda one: one.icon == "charge")

        def will_do(figure: str) -> bool:
            if option and isinstance(field, FigureField):
                return not self.aim_on(option, field, figure).refusal
            return any(not aim.refusal for one in quick for aim in self.aims_on(figure, [one]))

        enemies = game.enemies(choice.figure) if quick and choice.figure and not option else ()
        self.targets.look(game, choice.figure, field.among if isinstance(field, FigureField) else enemies, will_do)

    def _aim_at(self, pixel: tuple[int, int]) -> Aiming:
        view, option = self.battlefield, self.option
        if self.dragging and (placing := self._carrying(self.dragging)) and (pair := carrier(placing)):
            return self._aim_place(placing, pair[1], self.dragging, pixel)
        figure = view.figure_at(pixel)
        field = self.wanted(option) if option else None
        if option and isinstance(field, FigureField):
            return self.aim_on(option, field, figure) if figure in field.among else None
        if option and isinstance(field, PieceField):
            piece = next((p.id for p in view.pieces_at(pixel) if p.id in field.among), "")
            return self.aim_with(option, {field.id: piece}) if piece else None
        if option and isinstance(field, PointField):
            if field.carries in self.filled:
                return self._aim_place(option, field, str(self.filled[field.carries]), pixel)
            spot = view.spot(pixel, self._level)
            at = self.game.body(spot.figure).position if spot.figure else spot.at
            return self.aim_with(option, {field.id: at})
        if not option and not self.dragging and not self.via:
            if figure:
                aims = self.aims_on(figure, self.quick)
                # With nothing allowed, an option that is at least enabled gives the more useful reason.
                best = min(aims, key=lambda aim: (bool(aim.refusal), bool(aim.option.refusal)), default=None)
                others = tuple(aim.option.label for aim in aims if aim is not best and not aim.refusal)
                return best and replace(best, others=others)
            if aim := self.aim_on_piece(pixel):
                return aim
        return (yield from self._aim_route(pixel))

    @property
    def _level(self) -> float | None:
        token = self.game.tokens.get(self.choice.figure) if self.choice else None
        return token.body.z if token else None

    def aims_on(self, figure: str, options: list[Option]) -> list[Aim]:
        """Each of these options whose first click could be on this figure."""
        firsts = ((option, next(iter(board_fields(option)), None)) for option in options)
        return [self.aim_on(o, f, figure) for o, f in firsts if isinstance(f, FigureField) and figure in f.among]

    def aim_on(self, option: Option, field: FigureField, figure: str) -> Aim:
        return replace(self.aim_with(option, {field.id: figure}), target=figure)

    def aim_on_piece(self, pixel: tuple[int, int]) -> Aim | None:
        """A door within reach is worked by clicking it, if only one option could mean that."""
        fields = [
            (option, field)
            for option in (self.choice.options if self.choice else ())
            for field in option.fields
            if isinstance(field, PieceField) and len(option.fields) == 1 and not option.refusal
        ]
        doors = [p.id for p in self.battlefield.pieces_at(pixel) if p.kind == "door"] if fields else []
        aims = [self.aim_with(o, {f.id: door}) for door in doors[:1] for o, f in fields if door in f.among]
        return aims[0] if len(aims) == 1 else None

    def _aim_place(self, option: Option, field: PointField, figure: str, pixel: tuple[int, int]) -> Aim:
        body = self.game.body(figure)
        there = body.at(*self.battlefield.spot(self._held(pixel), body.z).at)
        there = self.game.field.nearest_spot(figure, there, there.base) or there
        aim = self.aim_with(option, {field.id: there.position, field.carries: figure})
        return replace(aim, mover=figure, ghost=there)

    def _held(self, pixel: tuple[int, int]) -> tuple[float, float]:
        x, y = self._grip + pixel if self.dragging else pixel
        return (x, y)

    def _aim_route(self, pixel: tuple[int, int]) -> Aiming:
        if (routing := self.routing) is None:
            return None
        option, pathing = routing
        field, view = pathing.field, self.battlefield
        at = view.spot(self._held(pixel), self.via[-1][2] if self.via else pathing.body.z).at
        figure = view.figure_at(pixel)
        overhead = figure and abs(self.game.body(figure).z - at[2]) > 2 * STEP
        spot = Spot(at, "" if overhead else figure)
        if spot.figure == field.figure and not self.via and field.start is None:
            return None  # a figure put back where it stood hasn't moved
        first = None
        for path in pathing.paths(spot, self.via, self.jump, insist=bool(self.dragging)):
            if path is None:
                yield
                continue
            aim = self.aim_with(option, {field.id: path.way})
            aim = replace(aim, mover=field.figure, ghost=path.route.leaves(pathing.body), path=path)
            aim = replace(aim, limit=field.limit, target=path.way.contact)
            if not aim.refusal:
                return aim
            first = first or aim
        return first

    def update(self) -> None:
        if self.choice is None:
            return
        given = (self.option, dict(self.filled), dict(self.form.values))
        if given != self._targeted:
            self._targeted = given
            self._look_for_targets(self.choice)
        if not self.dragging:
            self.targets.update()
        self._follow_pointer(self.choice, given)
        if self.aim and self.aim.ghost:
            if self.watchers is None or self.watchers.mover != self.aim.mover:
                self.watchers = Watchers(self.game, self.aim.mover)
            self.watchers.watch(self.aim.ghost)
        if self.odds and not self.odds.done:
            PACER.later(self.odds.steps, urgent=not self.odds.chances)

    def _follow_pointer(self, choice: Choice, given: object) -> None:
        view = self.battlefield
        pixel = None if view.tape.on else view.mouse
        asked = (given, view.storey, self.considered, self.via, self.jump, self.dragging, self.unconfirmed)
        pointer, before = (pixel, view.camera.origin, view.camera.scale), self._pointed
        self._pointed = (asked, pointer)
        moving = asked == before[0] and pointer != before[1] and self.aim is not None and self.aim.path is not None
        # An aim that is under way is seen through, or a pointer that keeps moving would never get one.
        if self._pointed != self._aimed and not (moving and self._aiming):
            self._aimed, self._aiming = self._pointed, self._take_aim(choice, pixel)
        if self._aiming:
            work_for(AIMING_SLICE if moving else math.inf, self._aiming)

    def _take_aim(self, choice: Choice, pixel: tuple[int, int] | None) -> Work:
        aim = self.unconfirmed or ((yield from self._aim_at(pixel)) if pixel else None)
        suggested = choice.option(choice.default.option) if choice.routine else None
        if aim is None and (idea := self.considered or self.option or suggested):
            aim = idea if isinstance(idea, Aim) else self.as_it_stands(idea)
        self.aim, self._aiming = aim, None
        self._ask_odds()

    def _ask_odds(self) -> None:
        aim = self.aim
        if aim is None or not aim.complete or aim.refusal or not aim.preview.odds_on:
            self.odds = self._odds_for = None
        elif aim.answer != self._odds_for:
            self.odds, self._odds_for = Odds(self.game, aim.option, aim.answer, aim.preview.odds_on), aim.answer

    # Acting

    def commit(self, aim: Aim, *, confirmed: bool = False) -> None:
        """Do what the aim says: fill its field, and answer if that was the last."""
        if aim.refusal:
            self.complaint = aim.refusal
        elif not aim.complete:
            if aim.option is not self.option:
                self.pick(aim.option)
            if aim.fills:
                self.filled[aim.fills] = aim.answer.values[aim.fills]
            self.via, self.complaint = (), ""
        elif aim.preview.warning and not confirmed:
            self.unconfirmed = aim
        else:
            self.choice = None
            self.pick(None)
            self._submit(aim.answer)

    def add_waypoint(self, pixel: tuple[int, int]) -> None:
        aim = finished(self._aim_route(pixel))
        if aim and aim.path and not aim.path.beyond and not aim.path.route.jumps:
            self.via = (*self.via, aim.path.route.end)

    def event(self, event: pygame.Event) -> bool:
        """False if the event means nothing to the choice, such as a click on a figure that is only looked at."""
        view = self.battlefield
        if self.choice is None:
            return False
        if event.type == pygame.KEYDOWN:
            if event.key == pygame.K_SPACE and view.mouse and not self.unconfirmed:
                self.add_waypoint(view.mouse)
            elif event.key == pygame.K_j and self.may_jump:
                self.jump = not self.jump
            elif event.key == pygame.K_BACKSPACE and self.via:
                self.via = self.via[:-1]
            else:
                return event.key == pygame.K_ESCAPE and self.cancel()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self._pressed = (event.pos, view.figure_at(event.pos))
            self.unconfirmed, self.complaint = None, ""
        elif event.type == pygame.MOUSEMOTION and self._pressed and not self.dragging:
            (start, figure), routing = self._pressed, self.routing
            movable = self._carrying(figure) or (routing and routing[1].field.figure == figure)
            if movable and pygame.Vector2(event.pos).distance_to(start) > SLOP:
                self.dragging = figure
                self._grip = pygame.Vector2(view.camera.to_screen(self.game.body(figure).position)) - start
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._pressed:
            return self._release(event.pos, self._pressed[1])
        else:
            return False
        return True

    def _why_not_there(self) -> str:
        if self.routing:
            return "That is out of reach. The shaded ground is as far as it can go."
        moves = (o for o in self.quick if not self.option and isinstance(self.wanted(o), RouteField))
        return next((f"{option.label}: {option.refusal}" for option in moves), "")

    def _release(self, pixel: tuple[int, int], pressed_on: str) -> bool:
        view, dragged = self.battlefield, self.dragging
        figure = view.figure_at(pixel)
        # A press that slides on to or off a figure is neither a click nor a move.
        meant = view.camera.viewport.collidepoint(pixel) and (dragged or figure == pressed_on)
        aim = finished(self._aim_at(pixel)) if meant else None
        self._pressed, self.dragging = None, ""
        if aim and aim.path and view.ctrl:
            self.add_waypoint(pixel)
        elif aim:
            self.commit(aim)
            return bool(dragged) or not (aim.refusal and aim.target)
        elif not (dragged or figure or view.selected) and (meant or not self.routing):
            self.complaint = self._why_not_there()
        return aim is not None or bool(dragged) or not meant


def _needs_form(option: Option) -> bool:
    return any(field.default is None for field in form_fields(option))
