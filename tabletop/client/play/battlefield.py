"""Any view of a game, drawn to scale and animated, with the controls for looking round it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop import warmup
from tabletop.board import Figure, Piece, Point3
from tabletop.board.kinds import STEP
from tabletop.client.panning import SLOP, Pan, zoom_by_wheel
from tabletop.client.play.animation import Animation
from tabletop.client.play.effects import draw_effects
from tabletop.client.play.fog import ground_in_sight
from tabletop.client.play.marks import as_body, draw_preview, ghost_of, look_of, side_index
from tabletop.client.play.tape import End, Tape
from tabletop.game.battlefield import table_of
from tabletop.geometry.bases import gap
from tabletop.render.camera import Camera, Measure
from tabletop.render.captions import objective_labels
from tabletop.render.colours import PANEL
from tabletop.render.overlays import draw_fog
from tabletop.render.painter import BoardPainter, storeys
from tabletop.render.rulers import RIM, draw_rulers, height_seen
from tabletop.render.tokens import TokenLook, draw_marker, draw_tokens, may_show
from tabletop.rules.core import AnyGame, Event, Preview
lazy from tabletop.client.widgets import Ui

RAIL = 46
PAN_SPEED = 900  # pixels a second, by key
_PAN_KEYS = {
    (1, 0): (pygame.K_a, pygame.K_LEFT),
    (-1, 0): (pygame.K_d, pygame.K_RIGHT),
    (0, 1): (pygame.K_w, pygame.K_UP),
    (0, -1): (pygame.K_s, pygame.K_DOWN),
}


@dataclass(frozen=True, slots=True)
class Spot:
    """What lies under the pointer."""

    at: Point3
    figure: str = ""


class BattlefieldView:
    def __init__(self) -> None:
        self.camera = Camera((0, 0, 800, 600))
        self.animation = Animation()
        self.tape = Tape()
        self.speed = 1.0  # of animations; 0 skips them
        self.storey: float | None = None  # nothing higher is drawn or picked; None shows it all
        self.storeys: list[float] = []
        self.selected = self.hovered = self.active = ""
        self.deciding = ""  # ringed in place of the active figure, when it must answer out of turn
        self.mouse: tuple[int, int] | None = None  # while it is over the board
        self.on_menu: Callable[[tuple[int, int]], None] | None = None  # a right click that didn't pan
        self.ctrl = False
        self.watchers: str | None = None  # the side whose fog to draw, in a view that several allies share
        self._painter = BoardPainter()
        self._fitted = False
        self._shown: list[str] = []
        self._looks: dict[str, TokenLook] = {}  # of those that have been in view
        self._overlay = Preview()
        self._in_sight: BaseGeometry | None = None
        self._lit_storey: float | None = None
        self._whole: AnyGame | None = None
        self._read = -1
        self._pan: Pan | None = None
        self._keyed = pygame.Vector2()
        self._pressed = (0, 0)

    @property
    def game(self) -> AnyGame:
        """As it is shown now, which lags behind the last `show` while events play."""
        assert self.animation.game is not None
        return self.animation.game

    @property
    def busy(self) -> bool:
        return self.animation.busy

    def show(self, view: AnyGame, events: Sequence[Event] = ()) -> None:
        self.animation.play(view, events)
        if not self.speed:
            self.skip()

    def skip(self) -> None:
        self.animation.skip()

    def update(self, seconds: float) -> bool:
        """True while more frames are wanted."""
        moving = self.busy or bool(self.animation.floaters)
        self.animation.advance(min(seconds, 0.1) * (self.speed or 1.0))
        if self._keyed:
            self.camera.pan(*self._keyed * self.camera.px(PAN_SPEED) * min(seconds, 0.05))
        foggy = self._fogged is not None and self._in_sight is None
        return moving or bool(self._keyed) or not self._painter.settled or foggy

    def look(self, figure: str) -> TokenLook:
        self._refresh()
        if figure not in self._looks:
            self._looks[figure] = look_of(self.game, figure)
        return self._looks[figure]

    def bring_into_view(self, figure: str) -> None:
        token, camera = self.game.tokens[figure], self.camera
        inner = camera.viewport.inflate(-camera.px(50), -camera.px(50))
        if token.on_table:
            if self._fitted and not inner.collidepoint(camera.to_screen(token.body.position)):
                camera.centre_on(token.body.position)
            self.lift_roof(figure)

    def lift_roof(self, figure: str) -> None:
        """Whatever is over its head is lifted off, and put back for a figure in the open."""
        self._refresh()
        body = self.game.body(figure)
        roofed = any(z > body.z + body.height for z in self.game.field.surfaces(body.x, body.y))
        self.storey = max(z for z in self.storeys if z <= body.z + STEP) if roofed else None

    def _refresh(self) -> None:
        if self._read == self.animation.version:
            return
        game, self._read = self.game, self.animation.version
        self._shown, self._looks = [token.id for token in game.tokens.values() if token.on_table], {}
        if game is not self._whole:  # and not one that has only caught up in part
            if self._whole is None or self._whole.field.board is not game.field.board:
                self.storeys = storeys(game.field.board)
            self._whole, self._in_sight = game, None
            self._overlay, self.active = game.rules.overlay(game), game.rules.status(game).active
        self.camera.unit = Measure(game.scale.unit, game.scale.per_inch, game.scale.one)

    # Picking

    def _above_storey(self, body: Figure) -> bool:
        return self.storey is not None and any(self.storey < level <= body.z + STEP for level in self.storeys)

    def figure_at(self, pixel: Sequence[float]) -> str:
        """Of several under a pixel: one on the storey shown, then one that is standing, then the highest."""
        self._refresh()
        x, y = self.camera.to_board(pixel)
        slack = self.camera.px(3) / self.camera.scale
        found = []
        for figure in self._shown:
            token = self.game.tokens[figure]
            body = token.body
            near = max(abs(body.x - x), abs(body.y - y)) <= body.base + body.length + slack
            if near and (off := gap(body, as_body((x, y, body.z)))) <= slack:
                found.append((self._above_storey(body), token.presence != "board", off > 0, -body.z, off, figure))
        return min(found)[-1] if found else ""

    def pieces_at(self, pixel: Sequence[float]) -> list[Piece]:
        """The pieces under a pixel, topmost first."""
        terrain, point = table_of(self.game).terrain, shapely.Point(self.camera.to_board(pixel))
        near = terrain.tree.query(point, predicate="dwithin", distance=self.camera.px(5) / self.camera.scale)
        pieces = (terrain.pieces[i] for i in near)
        shown = (piece for piece in pieces if self.storey is None or piece.elevation <= self.storey + STEP)
        return sorted(shown, key=lambda piece: -piece.top)

    def spot(self, pixel: Sequence[float], level: float | None = None) -> Spot:
        """Of several surfaces, that of the chosen storey; or else the nearest to `level`, or the top one."""
        x, y = self.camera.to_board(pixel)
        heights = self.game.field.surfaces(x, y) or [level or 0.0]
        if self.storey is not None:
            z = max((h for h in heights if h <= self.storey + STEP), default=heights[0])
        else:
            z = heights[-1] if level is None else min(heights, key=lambda h: abs(h - level))
        return Spot((x, y, z), self.figure_at(pixel))

    def _end(self, pixel: Sequence[float]) -> End:
        spot = self.spot(pixel, 0.0)
        return spot.figure or spot.at

    # Input

    def event(self, event: pygame.Event) -> bool:
        """Pans, zooms and measures. False if the event is none of those."""
        if event.type == pygame.MOUSEWHEEL:
            zoom_by_wheel(self.camera, event, self.mouse)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (2, 3):
            self._pan = Pan(event.button, event.pos)
        elif event.type == pygame.MOUSEMOTION and self._pan:
            self._pan.follow(self.camera, event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button in (2, 3):
            clicked, self._pan = self._pan and not self._pan.moved, None
            if clicked and event.button == 3 and self.on_menu:
                self.on_menu(event.pos)
        else:
            return self.tape.on and self._measure(event)
        return True

    def _measure(self, event: pygame.Event) -> bool:
        tape = self.tape
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            tape.on, tape.start = tape.start is not None, None
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            del tape.pinned[-1:]
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self._pressed = event.pos
            if tape.start is None:
                tape.start = self._end(event.pos)
            else:
                tape.pin(self._end(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1:
            if pygame.Vector2(event.pos).distance_to(self._pressed) > SLOP:
                tape.pin(self._end(event.pos))
        else:
            return False
        return True

    def controls(self, ui: Ui, rail: pygame.Rect | None = None) -> None:
        """The buttons and their keys, in a strip `RAIL` wide or over the board's corner. Call it after `draw`."""
        camera, tape = self.camera, self.tape
        held = (way for way, keys in _PAN_KEYS.items() if any(map(ui.held, keys)))
        self._keyed = sum(map(pygame.Vector2, held), pygame.Vector2())
        column = ui.box(rail).inset(3, 6) if rail else ui.box(camera.viewport).inset(8, 30).last(RAIL - 6)
        levels = self.storeys[:7] if len(self.storeys) > 1 else []
        rows = 4 + bool(tape.pinned) + len(levels) + bool(levels)
        column = column.row(rows * 32 + 4)
        ui.panel(column, PANEL, radius=8, border=True, alpha=235)
        column = column.inset(3)

        def tool(label: str, icon: str, key: str, hint: str = "", on: bool = False) -> bool:
            row = column.row(30, 2)
            return ui.button(row, label, icon, hint, selected=on, key=key, kind="flat", icon_only=True)

        if tool("Zoom in", "plus", "e"):
            camera.zoom(1.3)
        if tool("Zoom out", "minus", "q"):
            camera.zoom(1 / 1.3)
        if tool("Show the whole board", "fit", "f"):
            camera.fit(self.game.field.board)
        if tool("Tape measure", "tape", "m", "Drag between two points or bases. The tape stays pinned.", tape.on):
            tape.toggle()
        if tape.pinned and tool("Clear the tapes", "trash", ""):
            tape.pinned.clear()
        if levels and tool("All storeys", "layers", "home", "", self.storey is None):
            self.storey = None
        for level in reversed(levels):
            name, row = height_seen(camera, level), column.row(30, 2)
            hint = f"Look at the storey {name} up, and move on to it (Page Up, Page Down)."
            name = name if ui.measure(name) <= row.room[0] - 6 else name.split()[0]
            if ui.button(row, name, hint=hint, selected=level == self.storey, kind="flat"):
                self.storey = None if level == self.storey else level
        if levels and (step := ui.hotkey("pageup") - ui.hotkey("pagedown")):
            now = self.storey
            if now is None:
                now = self.game.body(self.active).z if self.active in self._shown else 0.0
            place = min(range(len(self.storeys)), key=lambda i: abs(self.storeys[i] - now))
            self.storey = self.storeys[min(max(place + step, 0), len(self.storeys) - 1)]

    def track(self, ui: Ui) -> None:
        """Note where the pointer is. Call it before `draw`."""
        over = ui.over_board and self.camera.viewport.collidepoint(ui.mouse)
        self.mouse = (round(ui.mouse[0]), round(ui.mouse[1])) if over and not (self._pan and self._pan.moved) else None
        self.ctrl = ui.ctrl
        self.hovered = self.figure_at(self.mouse) if self.mouse else ""

    # Drawing

    @property
    def _fogged(self) -> str | None:
        """The side whose fog is drawn."""
        game = self.game
        return game.viewer if game.setup.fog and game.viewer in game.setup.by_name else self.watchers

    def frame(self, rect: pygame.Rect, ui_scale: float) -> None:
        """Give it its place on the screen. The first time, the whole board is fitted into it."""
        camera = self.camera
        if (camera.viewport, camera.ui_scale) != (rect, ui_scale):
            camera.ui_scale = ui_scale
            camera.rim = camera.px(RIM)
            camera.resize(rect)
        if not self._fitted:
            camera.fit(self.game.field.board)
            self._fitted = True

    def draw(
        self, surface: pygame.Surface, rect: pygame.Rect, ui_scale: float, under: Callable[[], None] | None = None,
        over: Callable[[], None] | None = None,
    ) -> None:  # fmt: skip
        """`under` draws whatever belongs between the ground and the tokens; `over`, between them and the rulers."""
        game, camera = self.game, self.camera
        board = game.field.board
        self._refresh()
        self.frame(rect, ui_scale)
        sides = tuple(game.setup.by_name)
        zones = game.progress.stage == "deploy" or any(g.kind == "exit" for g in game.setup.victory.goals)
        self._painter.draw(
            surface, board, camera, self.storey, sides=sides, zones=zones, objective_names=False, rulers=False
        )
        if side := self._fogged:
            self._draw_fog(surface, side)
        if under:
            under()
        draw_preview(surface, camera, game, self._overlay)
        for marker in game.markers:
            owner = side_index(game, game.side(marker.figure)) if marker.figure in self._shown else None
            draw_marker(surface, camera, marker.at, marker.icon, side=owner)
        bodies = ((figure, self.animation.body(figure) if self.busy else game.body(figure)) for figure in self._shown)
        tokens = [(body, self._dressed(figure, body)) for figure, body in bodies if may_show(camera, body)]
        labels = [(marker.at, marker.label) for marker in game.markers if marker.label]
        draw_tokens(surface, camera, tokens, objective_labels(camera, board) + labels)
        draw_effects(surface, camera, self.animation)
        if over:
            over()
        draw_rulers(surface, camera, board)
        self.tape.draw(surface, camera, game, self._end(self.mouse) if self.mouse and self.tape.on else None)

    def _dressed(self, figure: str, body: Figure) -> TokenLook:
        look = self.look(figure)
        if self._above_storey(body) and figure != self.hovered:
            return ghost_of(look)
        if (active := figure == (self.deciding or self.active)) or figure in (self.selected, self.hovered):
            look = replace(look, active=active, selected=figure == self.selected, hovered=figure == self.hovered)
        return look

    def _draw_fog(self, surface: pygame.Surface, side: str) -> None:
        game = self.game
        if (self._in_sight is None or self._lit_storey != self.storey) and warmup.ready():
            watchers = [*game.standing(ally) for ally in game.setup.allies[side]]
            self._in_sight, self._lit_storey = ground_in_sight(game, watchers, self.storey), self.storey
        if self._in_sight is not None:
            draw_fog(surface, self.camera, self._in_sight, game.field.board)
