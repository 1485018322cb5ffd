"""The play screen: the board between the orders on its left and the sheet and log on its right."""

from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from tabletop.client.gm.bench import Bench
from tabletop.client.gm.panel import BenchPanel
from tabletop.client.gm.players_window import PlayersWindow
from tabletop.client.play.aim_drawing import draw_over, draw_under, note_of
from tabletop.client.play.battlefield import RAIL, BattlefieldView
from tabletop.client.play.cards import Briefing, piece_text
from tabletop.client.play.chrome import draw_curtain, draw_top
from tabletop.client.play.hints import hint_for, lesson_of
from tabletop.client.play.log_panel import LogPanel
from tabletop.client.play.marks import length_text
from tabletop.client.play.menus import Menus
from tabletop.client.play.note import Note
from tabletop.client.play.orders import OrderEntry
from tabletop.client.play.prompt import PromptPanel
from tabletop.client.play.sitting import Sitting
from tabletop.client.play.status import draw_figure, draw_turn_order, progress_of
from tabletop.client.screen import Screen
from tabletop.client.widgets import Box, Ui
from tabletop.game.battlefield import table_of
from tabletop.game.session import Session
from tabletop.render.colours import ACCENT, BACKDROP, BAD, INK, LINE, PANEL, TEXT
from tabletop.render.text import pill, wrap
from tabletop.rules.core import Answer, Choice, Refused, Roll, SheetView, Status
from tabletop.words import capitalised
lazy from tabletop.client.app import App

LINGER = 0.6  # seconds for which the pointer rests on terrain before it is explained


class PlayScreen(Screen):
    opaque = True

    def __init__(self, app: App, session: Session, resumes: Path | None = None) -> None:
        super().__init__(app)
        self.session = session
        self.title = session.game.setup.name
        self.sitting = Sitting(session, resumes)
        self.battlefield = BattlefieldView()
        self.orders = OrderEntry(self.battlefield)
        self.bench = Bench(self)
        self.bench_panel = BenchPanel(self.bench)
        self.players_window = PlayersWindow(app, self.sitting)
        self.sitting.listeners.append(self.players_window.tell)
        self.menus = Menus(self)
        self.prompt = PromptPanel(self.sitting, self.orders, self.menus.show_result)
        self.log = LogPanel()
        self.sight_on = False
        self.battlefield.on_menu = self._ask_for_menu
        self.battlefield.show(self.sitting.view)
        # The first route, sight line and knockback load libraries and index the board: too slow for a frame.
        for body in map(session.game.body, session.game.standing()[:1]):
            table_of(session.game).reach(body, 1.0)
            table_of(session.game).sight(body, body.at(body.x + 2 * body.base, body.y, body.z))
            table_of(session.game).knockback(body, (body.x + 1, body.y), 0.1)
        self.status = Status("")
        self._briefed = session.pending is None or any(step.opening.decided for step in session.history)
        self._offered = self._result_shown = False
        self._menu_at: tuple[int, int] | None = None
        self._sheets: dict[str, SheetView] = {}
        self._progress: list[tuple[str, str]] = []
        self._followed = ""
        self._split = 0.61  # the sheet's share of its panel
        self._read = -1
        self._readers: tuple[str, ...] = ()  # of the game last taken in
        self._told: tuple[object, object] = (None, None)  # what the turn order, and the sheet and log, stand for
        self._stirred = 0.0  # when the pointer last moved
        self._save_error = ""
        self._spare: pygame.Rect | None = None  # of the left panel, under its buttons

    @property
    def hand(self) -> OrderEntry:
        """Whose orders the board takes."""
        return self.bench.orders if self.bench.acting else self.orders

    # Keeping up with the game

    def update(self, seconds: float) -> bool:
        sitting, view = self.sitting, self.battlefield
        view.speed = self.app.prefs.animation_speed
        if not self._briefed:
            self._briefed = True
            self.app.show(Briefing(sitting.view))
        fresh = sitting.stale
        self._catch_up()
        busy = view.update(seconds) or fresh
        playing = sitting.automatic and not (sitting.paused or self.app.dialogs or self.bench.holding)
        if playing:
            sitting.play_on(may_answer=not view.busy)
            fresh |= sitting.stale
            self._catch_up()
        if not view.busy and not self._offered:
            self._offer()
        self.bench.catch_up()
        busy |= self.players_window.update(seconds)
        if not fresh:  # that frame has enough to do
            self._autosave()
        return busy or playing or self.menus.saving is not None

    def _catch_up(self) -> None:
        if self.sitting.stale:
            events = self.sitting.catch_up()
            self.battlefield.show(self.sitting.view, events)
            self.orders.offer(self.sitting.view, None, self._submit)
            self._offered = False
            self.bench.catch_up()

    def _offer(self) -> None:
        sitting, view, pending = self.sitting, self.battlefield, self.session.pending
        self._offered = True
        self.prompt.reset()
        if isinstance(pending, Choice) and not sitting.automatic and sitting.seats.may_answer(pending):
            self.orders.offer(sitting.view, pending, self._submit)
            view.selected = view.selected if self.bench.acting else ""
        if isinstance(pending, Choice) and pending.figure in view.game.tokens and pending.figure != self._followed:
            self._followed = pending.figure
            view.bring_into_view(pending.figure)
        over = self.session.game.progress.stage == "over"
        if over and not self._result_shown:
            self.menus.show_result()
        self._result_shown = over

    def _submit(self, answer: Answer) -> None:
        choice = self.session.pending
        if self.sitting.stale or not isinstance(choice, Choice):
            return
        try:
            self.session.answer(answer)
        except Refused as error:  # the view allowed it, but the whole truth doesn't
            self._offer()
            self.orders.complaint = str(error)
            return
        if choice.routine and self.prompt.stop_asking:
            self.session.stop_asking(choice, answer)
        prefs, lesson = self.app.prefs, lesson_of(self.orders.game, choice, choice.option(answer.option))
        if lesson not in prefs.seen:
            prefs.seen.add(lesson)
            prefs.save()

    def _autosave(self) -> None:
        autosaver = self.sitting.autosaver
        autosaver.tick()
        if autosaver.error and autosaver.error != self._save_error:
            self.app.toast(autosaver.error, "bad")
        self._save_error = autosaver.error
        self.menus.report_save()

    def rescue(self) -> str:
        autosaver = self.sitting.autosaver
        self.sitting.paused = self.sitting.automatic
        autosaver.flush()
        self.battlefield.skip()
        self.sitting.touch()
        if self.session.pending is None and self.session.game.progress.stage != "over":
            with suppress(Exception):  # if the step fails again, undo is still there
                self.session.recover()
        return autosaver.error or "The game was saved first: Continue on the main menu takes it up again."

    def leave(self, go: Callable[[], None]) -> None:
        if self.menus.saving:
            wait([self.menus.saving])
            self.menus.report_save()
        go()

    def close(self) -> None:
        self.sitting.autosaver.close()
        self.players_window.close()

    def change_eyes(self) -> None:
        """Nothing is left on the screen from the last view."""
        view = self.battlefield
        view.selected, view.tape.pinned, view.tape.start, self.log.last = "", [], None, None
        view.skip()
        view.animation.floaters.clear()
        self.sitting.touch()

    def show_sight(self, figure: str) -> None:
        self.battlefield.selected, self.sight_on = figure, True

    # Input

    def _ask_for_menu(self, pixel: tuple[int, int]) -> None:
        if not self.hand.dragging:
            self._menu_at = pixel

    @property
    def curtained(self) -> bool:
        seats = self.sitting.seats
        return seats.waiting is not None and not seats.resuming and not self.battlefield.busy

    def event(self, event: pygame.Event) -> None:
        view = self.battlefield
        self._catch_up()
        self._stirred = self.app.ui.now
        escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        click = event.type == pygame.MOUSEBUTTONUP and event.button == 1
        if self.curtained or view.event(event):
            return
        if view.busy and (escape or click):
            view.skip()
        elif not self.hand.event(event):
            if click and view.camera.viewport.collidepoint(event.pos):
                self._select(view.figure_at(event.pos))
            elif escape:
                self._select("")
                self.sight_on = False

    def _select(self, figure: str) -> None:
        if not self.bench.acting:
            self.battlefield.selected = figure
        elif not self.bench.orders.option:
            self.bench.select(figure)

    # Drawing

    def draw(self, ui: Ui) -> None:
        self._catch_up()
        window, view = ui.window, self.battlefield
        if self.curtained:
            draw_curtain(ui, window, self)
            return
        changed = self._read != view.animation.version
        self._read_game()
        roomy = window.w / ui.scale >= 1500
        top = window.row(44, 0)
        left, right = window.first(280 if roomy else 252, 0), window.last(330 if roomy else 284, 0)
        order = window.row(46, 0)
        rail = window.last(RAIL, 0)
        view.deciding = self._figure_asked()
        view.track(ui)
        hand = self.hand
        # One frame takes in a change to the game, and the next renews the reach, the aim and the panels that only tell.
        ui.unsettled |= changed
        if not changed:
            hand.update()
        under = partial(draw_under, ui.surface, hand, self.sight_on, reaches=not changed)
        view.draw(ui.surface, window, ui.scale, under, partial(draw_over, ui.surface, hand))
        self._draw_hint(ui)
        ui.fill(rail, BACKDROP)
        view.controls(ui, rail)
        note = note_of(hand) or self._terrain_note()
        self._draw_panels(ui, top, left, right, order, changed)
        if note and not ui.inert and hand is self.hand:
            self._draw_note(ui, note)
        if self._menu_at:
            ui.menu(self.menus.board(self._menu_at), self._menu_at)
            self._menu_at = None

    def _draw_panels(self, ui: Ui, top: Box, left: Box, right: Box, order: Box, changed: bool) -> None:
        sitting, view, hand = self.sitting, self.battlefield, self.hand
        # What can change them without a click or a key.
        state = (self._read, self.session.version, id(hand.choice), view.selected, view.busy, sitting.paused)
        # What was for other eyes must go at once.
        if not changed or sitting.seats.readers != self._readers:
            self._told = (state, (self._figure_shown(), len(sitting.lines), view.animation.untold))
        self._readers = sitting.seats.readers if changed else self._readers
        ui.still(order, "order", self._told[0], partial(self._draw_order, ui), aloof=True)
        ui.still(right, "sheet and log", self._told, partial(self._draw_sheet_and_log, ui), aloof=True)
        ui.still(left, "orders", (state, id(hand.option), self.bench.on), partial(self._draw_orders, ui))
        ui.still(top, "top", (state, self._save_error, self.players_window.is_open), partial(self._draw_top, ui))

    def _draw_top(self, ui: Ui, top: Box) -> None:
        ui.panel(top, BACKDROP)
        ui.fill(ui.box(top).foot(1), LINE)
        draw_top(ui, top, self, self._progress)

    def _draw_order(self, ui: Ui, order: Box) -> None:
        view = self.battlefield
        ui.panel(order, BACKDROP)
        if figure := draw_turn_order(ui, order.inset(6, 5), view.game, view.selected, self.status):
            self._select(figure)
            view.bring_into_view(figure)

    def _draw_orders(self, ui: Ui, left: Box) -> None:
        ui.panel(left, PANEL)
        if self.bench.on:
            self.bench_panel.draw_head(ui, left)
        foot = left.bottom - ui.px(10)
        if self.bench.acting:
            spare: Box | None = self.bench_panel.draw(ui, left)
        elif self.bench.holding and self.sitting.automatic:
            spare = self.bench_panel.draw_held(ui, left)
        else:
            self.prompt.draw(ui, left, self.status)
            spare = self.prompt.spare
        self._spare = None if spare is None else pygame.Rect(spare.x, spare.y, spare.w, max(foot - spare.y, 0))

    def _read_game(self) -> None:
        if self._read != self.battlefield.animation.version:
            game, self._read, self._sheets = self.battlefield.game, self.battlefield.animation.version, {}
            self.status = game.rules.status(game)
            sides = (side.name for side in game.setup.sides if not side.neutral)
            self._progress = [(side, progress_of(game, side)) for side in sides]

    def _figure_asked(self) -> str:
        """For a choice, or for its real dice."""
        if self.orders.choice:
            return self.orders.choice.figure
        pending = self.sitting.session.pending
        return pending.by if isinstance(pending, Roll) and not self.battlefield.busy else ""

    def _figure_shown(self) -> str:
        """Whose sheet is open."""
        view, tokens = self.battlefield, self.battlefield.game.tokens
        wanted = (view.hovered * (not self.hand.dragging), view.selected, view.deciding, view.active, self._followed)
        known = (figure for figure in (*wanted, *tokens) if figure in tokens)
        return next((figure for figure in known if tokens[figure].presence != "gone" or self.bench.acting), "")

    def _draw_sheet_and_log(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel, PANEL)
        view = self.battlefield
        game, panel = view.game, panel.inset(10, 8)
        if figure := self._figure_shown():
            if figure not in self._sheets:
                self._sheets[figure] = game.rules.sheet_view(game, figure)
            top, height = panel.top, panel.h
            with ui.scroll(panel.row(height / ui.scale * self._split, 0), "sheet") as box:
                draw_figure(ui, box, game, figure, self._sheets[figure])
            divider = panel.row(14, 0)
            grip = ui.area(divider, "Divider", "Drag, for more of the log or more of the sheet.")
            ui.fill(divider.centred(divider.w, 1), LINE)
            ui.fill(divider.centred(44, 6), TEXT if grip.hovered or grip.held else LINE, 3)
            if grip.hovered or grip.held:
                ui.cursor = pygame.SYSTEM_CURSOR_SIZENS
            if grip.held:
                self._split = min(max((ui.mouse[1] - top - divider.h / 2) / height, 0.08), 0.88)
        self.log.draw(ui, panel, view.animation.told(self.sitting.lines))

    def _terrain_note(self) -> Note | None:
        view, rested = self.battlefield, self.app.ui.now - self._stirred
        if view.mouse is None or view.hovered or rested < LINGER or self.hand.dragging or view.tape.on:
            return None
        if self.hand.aim and self.hand.aim.ghost and rested < 2 * LINGER:
            return None
        for piece in view.pieces_at(view.mouse)[:1]:
            state = f" ({piece.state})" if piece.kind == "door" else ""
            note = Note(capitalised(piece.label) + state, f"top {length_text(view.game, piece.top)}")
            note.say(piece_text(view.game, piece))
            return note
        return None

    def _draw_note(self, ui: Ui, note: Note) -> None:
        view, choice, aim = self.battlefield, self.hand.choice, self.hand.aim
        camera = view.camera
        actor = choice.figure if choice and choice.figure in view.game.on_board() else ""
        about = aim.target if aim and aim.target in view.game.on_board() else actor
        at = (view.mouse if aim is None or aim.fills else None) or (
            camera.to_screen(view.game.body(about).position) if about else camera.viewport.center
        )
        ui.said += [note.title, *(f"{words} {value}" for words, value, _, _ in note.rows)]
        source = camera.to_screen(view.game.body(actor).position) if actor else at
        if aim:
            lit = [self.hand.game.body(figure).position for figure in aim.preview.figures]
            ends = [*trace.points[-1:] for trace in aim.preview.traces]
            note.keeps_off = [*map(camera.to_screen, lit + ends)]
        note.draw(ui.surface, camera, at, source, ui.window if view.mouse else None, self._spare)

    def _draw_hint(self, ui: Ui) -> None:
        view, orders = self.battlefield, self.hand
        words, colour, fill = "" if self.bench.on else hint_for(orders, self.app.prefs.seen), INK, ACCENT
        if view.tape.on:
            words, colour, fill = "Tape: drag between two points or bases. Esc puts it away.", TEXT, INK
        elif orders.complaint:
            words, colour, fill = orders.complaint, INK, BAD
        elif orders.unconfirmed:
            words = "Confirm or cancel on the left."
        room = view.camera.viewport
        ui.said.append(words)
        y = room.bottom - ui.px(10)
        for line in reversed(wrap(words, ui.px(14), room.w - ui.px(40), True) if words else []):
            tag = pill(line, ui.px(14), colour, fill, 240)
            y = ui.surface.blit(tag, tag.get_rect(midbottom=(room.centerx, y))).top
