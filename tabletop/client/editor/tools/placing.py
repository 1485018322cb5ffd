"""Tools that set something down with a click: a ready-made group, or an objective."""

from dataclasses import replace

import numpy as np
import pygame

from tabletop.board import STEP, Board, Objective, Piece, Point
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.edits import Selection, added, bounds_of
from tabletop.client.editor.fields import Fields
from tabletop.client.editor.tools.selecting import REST
from tabletop.client.editor.tools.tool import ANGLE_STEP, Tool
from tabletop.files.palette import Group, place
from tabletop.render.colours import ACCENT
from tabletop.render.outlines import Outlines
from tabletop.render.tokens import draw_marker

TURN_KEYS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}


class PlaceTool(Tool):
    name = "Place"
    hint = "Click to set it down; with Shift, keep placing more. [ and ] turn it, and H mirrors it. Esc stops."

    def __init__(self, bench: Bench, group: Group) -> None:
        super().__init__(bench)
        self.group, self.degrees, self.mirror = group, 0.0, False
        self._tried: tuple[object, ...] = ()
        self._at: Point | None = None
        self._still = 0.0
        self._shapes: dict[tuple[float, bool], tuple[Point, Outlines]] = {}

    def options(self, fields: Fields) -> None:
        ui, bar = fields.ui, fields.box
        self.degrees += 45 * ui.tool(bar, "Turn 45°", "rotate")
        self.mirror ^= ui.tool(bar, "Mirror", "mirror", selected=self.mirror)

    def typed(self, event: pygame.Event) -> bool:
        if event.key in TURN_KEYS:
            self.degrees += TURN_KEYS[event.key] * (90 if event.mod & pygame.KMOD_SHIFT else ANGLE_STEP)
        self.mirror ^= event.key == pygame.K_h
        return event.key in (*TURN_KEYS, pygame.K_h)

    def _shape(self) -> tuple[Point, Outlines]:
        """Its top left corner and its outlines, as it is now turned, about the origin."""
        if (turn := (self.degrees, self.mirror)) not in self._shapes:
            pieces = place(self.group, (0, 0), (), *turn)
            self._shapes[turn] = (bounds_of(pieces)[:2], Outlines(pieces))
        return self._shapes[turn]

    def _spot(self, point: Point) -> Point:
        """Its top left corner goes on the grid, so that its walls do."""
        bench = self.bench
        left, top = self._shape()[0]
        step = bench.view.step(bench.board.unit, not bench.app.ui.ctrl)
        return (round((point[0] + left) / step) * step - left, round((point[1] + top) / step) * step - top)

    def _placed(self, at: Point) -> tuple[Board, Selection]:
        def raised(piece: Piece) -> Piece:
            return replace(piece, elevation=round(piece.elevation + (self.bench.view.storey or 0.0), 6))

        return added(self.bench.board, [*map(raised, place(self.group, at, (), self.degrees, self.mirror))])

    def _follow(self, point: Point | None, seconds: float) -> bool:
        """Show it on the board as it would be, once it rests. True until then."""
        draft, at = self.bench.draft, point and self._spot(point)
        self._at, self._still = at, self._still + min(seconds, REST / 3)
        if (trying := (at, self.degrees, self.mirror, id(draft.board))) != self._tried:
            self._tried, self._still, draft.trial = trying, 0.0, None
        elif at and not draft.trial and self._still >= REST:
            draft.trial = self._placed(at)[0]
        return bool(at and not draft.trial)

    def update(self, seconds: float) -> bool:
        ui, camera = self.bench.app.ui, self.bench.view.camera
        carried = ui.dragging and camera.viewport.collidepoint(ui.mouse) and not ui.inert
        return self._follow(camera.to_board(ui.mouse) if carried else self.bench.pointer, seconds)

    def draw(self, surface: pygame.Surface) -> None:
        if self._at and not self.bench.draft.trial:
            self._shape()[1].draw(surface, self.bench.view.camera, ACCENT, np.array([(1, 0), (0, 1), self._at]))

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
