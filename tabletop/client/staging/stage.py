"""The board while staging: picking, dragging and placing with the mouse."""

from dataclasses import dataclass, replace

import pygame

from tabletop.board import Board, Figure, Objective, Rect, Zone
from tabletop.client.panning import SLOP
from tabletop.client.play.battlefield import BattlefieldView
from tabletop.client.play.marks import ghost_of
from tabletop.client.staging import edits, figures
from tabletop.client.staging.draft import Draft
from tabletop.client.widgets import Ui
from tabletop.files.encounter_format import FigureEntry
from tabletop.render.colours import ACCENT, BAD, WARNING
from tabletop.render.overlays import draw_label, draw_ring
from tabletop.render.rulers import height_seen
from tabletop.render.tokens import TokenLook, draw_marker, draw_tokens
from tabletop.rules.core import AnyGame, Refused
from tabletop.rules.core.victory import objectives_of
from tabletop.words import counted, free_name

MOST_PREVIEWED = 12  # figures whose exact places are worked out while the mouse moves


@dataclass(frozen=True, slots=True)
class Placing:
    entry: FigureEntry
    copies: int
    body: Figure
    look: TokenLook


@dataclass(frozen=True, slots=True)
class Zoning:
    """The next drag draws a zone: a side's own, or a named one."""

    side: str = ""


class Marking:
    """The next click puts down an objective."""


class _View(BattlefieldView):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft

    def _dressed(self, figure: str, body: Figure) -> TokenLook:
        look = super()._dressed(figure, body)
        token = self.draft.game.tokens[figure]
        if token.presence == "reserve" and look.name:
            look = replace(look, name=f"{look.name} ({f'round {token.arrives}' if token.arrives else 'reserve'})")
        return replace(look, selected=self.draft.entry_of[figure] in self.draft.selected)


class Stage:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.view = _View(draft)
        self.view.speed = 0
        self.tool: Placing | Zoning | Marking | None = None
        self._shown: AnyGame | None = None
        self._board: Board = draft.encounter.board
        self._pressed: tuple[int, int] | None = None
        self._pointer = (0, 0)
        self._dragging = False
        self._holding: str | int | None = None  # a figure, or an objective's number
        self._adding = False  # to the selection
        self._ghosts: tuple[object, list[tuple[Figure, TokenLook]]] = (None, [])
        self.refresh()

    def refresh(self) -> None:
        if self._shown is self.draft.game:
            return
        game = self.draft.game.copy()
        self._shown, self._pressed, self._dragging = self.draft.game, None, False
        for token in self._shown.tokens.values():
            if token.presence == "reserve":
                game.edit_token(token.id, presence="board")
        self.view.show(game)
        board = self.draft.encounter.board
        if board.size != self._board.size or board.name != self._board.name:
            self.view.camera.fit(board)
        if board.pieces is not self._board.pieces:
            self.view.storey = None
        self._board = board

    @property
    def hint(self) -> str:
        match self.tool:
            case Placing(entry, copies):
                what = entry.name if copies == 1 else f"{copies} × {entry.name}"
                return f"Click the board to place {what} for {entry.side}. Esc stops."
            case Zoning(side):
                return f"Drag across the board to draw {f'a zone for {side}' if side else 'the exit zone'}. Esc stops."
            case Marking():
                return "Click the board to place the objective. Esc stops."
        if not self.draft.figure_of:
            return "Under Figures, pick a side and a profile, and then click the board."
        if self.draft.selected:
            return f"{counted(len(self.draft.selected), 'figure')} selected. Drag to move; right-click for more."
        return "Drag a figure to move it, or the ground to select several. Right-drag pans; the wheel zooms."

    # The mouse

    def cancel(self) -> None:
        if self._pressed is None and self.tool is None:
            self.draft.selected = ()
        self.tool, self._pressed, self._dragging = None, None, False

    def event(self, event: pygame.Event, shift: bool) -> None:
        self.refresh()
        if self.view.event(event):
            return
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self._press(event.pos, shift)
        elif event.type == pygame.MOUSEMOTION and self._pressed:
            self._pointer = event.pos
            self._dragging |= pygame.Vector2(event.pos).distance_to(self._pressed) > SLOP
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._pressed:
            self._pointer = event.pos
            try:
                self._release()
            finally:
                self._pressed, self._dragging = None, False

    def _press(self, at: tuple[int, int], shift: bool) -> None:
        draft, camera = self.draft, self.view.camera
        self._pressed, self._pointer, self._dragging, self._adding, self._holding = at, at, False, shift, None
        if isinstance(self.tool, Zoning | Marking):
            return
        if figure := self.view.figure_at(at):
            number, self.tool, self._holding = draft.entry_of[figure], None, figure
            if shift:
                draft.selected = tuple(sorted({*draft.selected} ^ {number}))
            elif number not in draft.selected:
                draft.selected = (number,)
        elif self.tool is None:
            offs = [pygame.Vector2(camera.to_screen(o.at)).distance_to(at) for o in self._board.objectives]
            if offs and min(offs) < camera.px(16):
                self._holding = offs.index(min(offs))

    def _release(self) -> None:
        draft, tool, held, board = self.draft, self.tool, self._holding, self._board
        if isinstance(tool, Placing):
            figures.add(draft, tool.entry, tool.copies, tool.body.at(*self._on_board(self._pointer)))
        elif isinstance(tool, Marking):
            name = free_name("Objective", (o.name for o in board.objectives), numbered=True)
            self._put_objective(len(board.objectives), name)
            self.tool = None
        elif isinstance(tool, Zoning):
            self._draw_zone(tool.side)
        elif isinstance(held, str):
            if self._dragging:
                figures.put(draft, "moving", self._carried())
            elif not self._adding:
                draft.selected = (draft.entry_of[held],)
        elif held is not None and self._dragging:
            self._put_objective(held, board.objectives[held].name)
        else:
            box, game = self._box(), self.view.game
            shown = (t for t in game.tokens.values() if t.on_table)
            within = {
                draft.entry_of[t.id] for t in shown if box.collidepoint(self.view.camera.to_screen(t.body.position))
            }
            draft.selected = tuple(sorted(within | {*(draft.selected if self._adding else ())}))

    def _on_board(self, pixel: tuple[int, int]) -> tuple[float, float, float]:
        """A pointer a little past the rim means the rim."""
        camera, (width, depth) = self.view.camera, self._board.size
        x, y = camera.to_board(pixel)
        x, y = round(min(max(x, 0), width), 2), round(min(max(y, 0), depth), 2)
        return x, y, self.view.spot(camera.to_screen((x, y))).at[2]

    def _put_objective(self, number: int, name: str) -> None:
        objective = Objective(name, self._on_board(self._pointer))
        self.draft.change(f"placing {name}", edits.with_objective(self.draft.encounter, number, objective))

    def _draw_zone(self, side: str) -> None:
        box, zones = self._box(), self._board.zones
        (left, top, _), (right, bottom, _) = self._on_board(box.topleft), self._on_board(box.bottomright)
        if min(right - left, bottom - top) < 0.5:
            raise Refused("Hold the button down and drag, from one corner of the zone to the other.")
        name = "" if side else free_name("Exit", (zone.name or zone.side for zone in zones))
        zone = Zone(side, Rect(left, top, round(right - left, 2), round(bottom - top, 2)), name)
        self.draft.change("drawing a zone", edits.with_zone(self.draft.encounter, len(zones), zone))
        self.tool = None

    def _box(self) -> pygame.Rect:
        (x, y), (to_x, to_y) = self._pressed or self._pointer, self._pointer
        return pygame.Rect(min(x, to_x), min(y, to_y), abs(x - to_x), abs(y - to_y))

    def _carried(self) -> dict[int, Figure]:
        """Each keeps to its own level where it can, unless a storey is chosen."""
        camera, moved = self.view.camera, {}
        shift = pygame.Vector2(self._pointer) - (self._pressed or self._pointer)
        for number, body in figures.selected_bodies(self.draft).items():
            pixel = shift + camera.to_screen(body.position)
            moved[number] = body.at(*self.view.spot((pixel.x, pixel.y), body.z).at)
        return moved

    # Drawing

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        self.refresh()
        view, surface = self.view, ui.surface
        view.track(ui)
        view.draw(surface, rect, ui.scale, lambda: self._draw_under(surface))
        ghosts = self._ghost_tokens()
        draw_tokens(surface, view.camera, ghosts)
        for body, _ in ghosts[:1]:
            if body.z > 0.01:
                draw_label(
                    surface,
                    view.camera,
                    body.position,
                    f"{height_seen(view.camera, body.z)} up",
                    ACCENT,
                    (0, -ui.px(30)),
                )
        moving = self._dragging and isinstance(self._holding, int)
        if moving or (isinstance(self.tool, Marking) and view.mouse):
            draw_marker(surface, view.camera, self._on_board(view.mouse or self._pointer), "objective")
        elif self._dragging and self._holding is None and not isinstance(self.tool, Placing | Marking):
            pygame.draw.rect(surface, ACCENT, self._box().clip(rect), max(1, ui.px(2)))
        if view.mouse and (self.tool or view.hovered):
            ui.cursor = pygame.SYSTEM_CURSOR_HAND if view.hovered else pygame.SYSTEM_CURSOR_CROSSHAIR

    def _draw_under(self, surface: pygame.Surface) -> None:
        draft, camera = self.draft, self.view.camera
        for goal in draft.game.setup.victory.goals:
            for objective in objectives_of(draft.game, goal) if goal.kind == "hold" else ():
                draw_ring(surface, camera, Figure(*objective.at, base=0.01), goal.within, ACCENT, dashed=True)
        faulty = {problem.location for problem in draft.problems}
        for number, figure in draft.figure_of.items():
            if ("figure", number) in faulty:
                draw_ring(surface, camera, draft.game.body(figure), camera.px(7) / camera.scale, BAD)
            elif draft.game.tokens[figure].presence == "reserve":
                draw_ring(surface, camera, draft.game.body(figure), camera.px(6) / camera.scale, WARNING, dashed=True)

    def _ghost_tokens(self) -> list[tuple[Figure, TokenLook]]:
        draft, tool, view = self.draft, self.tool, self.view
        key = (draft.game, tool, view.mouse, self._pointer, self._dragging, view.storey, view.camera.visible)
        if key != self._ghosts[0]:
            ghosts = []
            if isinstance(tool, Placing) and view.mouse and not view.hovered:
                body = tool.body.at(*self._on_board(view.mouse))
                ghosts = [(spot, tool.look) for spot in figures.huddle(draft, body, min(tool.copies, MOST_PREVIEWED))]
            elif self._dragging and isinstance(self._holding, str):
                wanted = self._carried()
                spots = figures.landings(draft, wanted) if len(wanted) <= MOST_PREVIEWED else wanted
                ghosts = [(spot, view.look(draft.figure_of[n])) for n, spot in spots.items() if spot]
            self._ghosts = (key, [(body, ghost_of(look)) for body, look in ghosts])
        return self._ghosts[1]
