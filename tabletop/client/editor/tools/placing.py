"""Tools that set something down with a click: a ready-made group, or an objective."""

from dataclasses import replace

import pygame

from tabletop.board import STEP, Board, Objective, Piece, Point
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.edits import Selection, added, bounds_of
from tabletop.client.editor.fields import Fields
from tabletop.client.editor.tools.tool import ANGLE_STEP, Tool
from tabletop.files.palette import Group, place
from tabletop.render.tokens import draw_marker

TURN_KEYS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}


class PlaceTool(Tool):
    name = "Place"
    hint = "Click to set it down; with Shift, keep placing more. [ and ] turn it, and H mirrors it. Esc stops."

    def __init__(self, bench: Bench, group: Group) -> None:
        super().__init__(bench)
        self.group, self.degrees, self.mirror = group, 0.0, False
        self._tried: tuple[object, ...] = ()

    def options(self, fields: Fields) -> None:
        ui, bar = fields.ui, fields.box
        self.degrees += 45 * ui.tool(bar, "Turn 45°", "rotate")
        self.mirror ^= ui.tool(bar, "Mirror", "mirror", selected=self.mirror)

    def typed(self, event: pygame.Event) -> bool:
        if event.key in TURN_KEYS:
            self.degrees += TURN_KEYS[event.key] * (90 if event.mod & pygame.KMOD_SHIFT else ANGLE_STEP)
        self.mirror ^= event.key == pygame.K_h
        return event.key in (*TURN_KEYS, pygame.K_h)

    def _spot(self, point: Point) -> Point:
        """Its top left corner goes on the grid, so that its walls do."""
        bench = self.bench
        left, top = bounds_of(place(self.group, (0, 0), (), self.degrees, self.mirror))[:2]
        step = bench.view.step(bench.board.unit, not bench.app.ui.ctrl)
        return (round((point[0] + left) / step) * step - left, round((point[1] + top) / step) * step - top)

    def _placed(self, at: Point) -> tuple[Board, Selection]:
        def raised(piece: Piece) -> Piece:
            return replace(piece, elevation=round(piece.elevation + (self.bench.view.storey or 0.0), 6))

        return added(self.bench.board, [*map(raised, place(self.group, at, (), self.degrees, self.mirror))])

    def _follow(self, point: Point | None) -> None:
        """Show it on the board as it would be."""
        draft, at = self.bench.draft, point and self._spot(point)
        trying = (at, self.degrees, self.mirror, id(draft.board))
        if trying != self._tried or (at and not draft.trial):
            self._tried, draft.trial = trying, self._placed(at)[0] if at else None

    def update(self, seconds: float) -> bool:
        ui, camera = self.bench.app.ui, self.bench.view.camera
        carried = ui.dragging and camera.viewport.collidepoint(ui.mouse) and not ui.inert
        self._follow(camera.to_board(ui.mouse) if carried else self.bench.pointer)
        return False

    def release(self, point: Point) -> None:
        bench = self.bench
        if not bench.view.camera.shows(point):
            return
        if bench.edit(f"Place {self.group.name}", *self._placed(self._spot(point))) and not bench.app.ui.shift:
            bench.use("Select")


class ObjectiveTool(Tool):
    name, icon, key = "Objective", "objective", "o"
    purpose = "A point that an encounter can ask sides to hold, reach or use."
    hint = "Click where the objective goes. It sits on the top surface there, or on the storey in view."

    def _objective(self, point: Point) -> Objective:
        bench = self.bench
        x, y = bench.snap(point).at
        return Objective("Objective", (x, y, surface_at(bench, (x, y))))

    def press(self, point: Point) -> None:
        self.bench.add("Place an objective", [self._objective(point)])
        self.bench.inspect()

    def draw(self, surface: pygame.Surface) -> None:
        if point := self.bench.pointer:
            draw_marker(surface, self.bench.view.camera, self.bench.snap(point).at, "objective")


def surface_at(bench: Bench, point: Point) -> float:
    """The top one; or with a storey in view, the highest that isn't above that."""
    heights, storey = bench.draft.survey.table.surfaces(*point) or [0.0], bench.view.storey
    return round(max((z for z in heights if storey is None or z <= storey + STEP), default=heights[0]), 6)
