"""Tools that draw a new piece or zone."""

import math
from contextlib import suppress
from dataclasses import replace

import pygame

from tabletop.board import KINDS, Circle, Line, Piece, Point, Polygon, Shape, Zone
from tabletop.board.transform import points_of
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.edits import Thing, added, sides_of
from tabletop.client.editor.fields import Fields, titled
from tabletop.client.editor.picking import Snap
from tabletop.client.editor.shaping import bearing, heading_from, rect_between, tidy
from tabletop.client.editor.tools.tool import Tool
from tabletop.client.editor.view import STOREY, draw_handle
from tabletop.client.editor.words import KIND_CHOICES
from tabletop.geometry.shapes import footprint
from tabletop.render.colours import ACCENT, side_style, style_numbers
from tabletop.render.outlines import Outlines
from tabletop.render.overlays import draw_area, draw_line


class DrawTool(Tool):
    """A line or polygon is drawn corner by corner; a room, box or circle by a drag or two clicks."""

    form = "line"
    kind = "wall"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.points: list[Point] = []
        self._aim = Snap((0, 0))
        self._pressed: Point | None = None  # where the first press was, until it is let go
        self._digits = ""  # a length being typed
        self._choose(self.kind)

    def _choose(self, kind: str) -> None:
        self.kind, self.height, self.thickness = kind, KINDS[kind].height, KINDS[kind].thickness
        self.lift = round(STOREY - self.height, 6) if kind == "floor" else 0.0  # above the storey in view

    @property
    def elevation(self) -> float:
        return max(0.0, round((self.bench.view.storey or 0.0) + self.lift, 6))

    @property
    def by_corners(self) -> bool:
        return self.form in ("line", "polygon")

    @property
    def busy(self) -> bool:
        return bool(self.points)

    @property
    def advice(self) -> str:
        if self.points and self.by_corners:
            return (
                "Click the next corner, or type a length and Enter. Double-click to finish. Backspace takes one back."
            )
        return self.hint

    def options(self, fields: Fields) -> None:
        if kind := fields.choice("Kind", self.kind, KIND_CHOICES):
            self._choose(kind)
        self.height = fields.size("Height", self.height) or self.height
        if (
            elevation := fields.length("Elevation", self.elevation, 0, hint="The height of its underside.")
        ) is not None:
            self.lift = elevation - (self.bench.view.storey or 0.0)
        if self.form in ("line", "room"):
            self.thickness = fields.size("Thickness", self.thickness) or self.thickness

    def thing(self, shape: Shape) -> Thing:
        return Piece.of("", self.kind, shape, height=self.height, elevation=self.elevation)

    def _shape(self, points: list[Point]) -> Shape | None:
        shape: Shape
        if len(points) < (3 if self.form == "polygon" else 2):
            return None
        if self.by_corners:
            shape = Line(tuple(points), self.thickness) if self.form == "line" else Polygon(tuple(points))
        elif self.form == "circle":
            shape = Circle(*points[0], round(math.dist(*points), 6))
        else:
            shape = rect_between(*points)
            if self.form == "room" and shape.width and shape.depth:
                shape = Line((*map(tidy, points_of(shape)), (shape.x, shape.y)), self.thickness)
        return None if footprint(shape).is_empty else shape

    def move(self, point: Point) -> None:
        bench, points = self.bench, self.points
        self._aim = self.aimed(points[-1] if points and self.by_corners else None, point)
        if len(points) > 2 and math.dist(points[0], point) < bench.view.inches(9):
            self._aim = Snap(points[0], "corner")
        elif points and self.form == "circle":
            step = bench.view.step(bench.board.unit, not bench.app.ui.ctrl) / 2
            self._aim = Snap(heading_from(points[0], 0, round(math.dist(points[0], point) / step) * step))
        elif points and not self.by_corners and bench.app.ui.shift:
            (x, y), (to_x, to_y) = points[0], self._aim.at
            side = max(abs(to_x - x), abs(to_y - y))
            self._aim = Snap(tidy((x + math.copysign(side, to_x - x), y + math.copysign(side, to_y - y))))

    def press(self, point: Point) -> None:
        self.move(point)
        if not self.points:
            self._pressed = point
            self.points.append(self._aim.at)
        elif self.by_corners and (self._aim.at == self.points[-1] or self.bench.app.ui.double_click):
            self.finish()
        else:
            self._corner(self._aim.at)

    def release(self, point: Point) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and self.points and self.dragged(pressed, point):
            self.move(point)
            self._corner(self._aim.at)
            if self.form == "line":
                self.finish()

    def _corner(self, at: Point) -> None:
        closes = len(self.points) > 2 and at == self.points[0]
        if at != self.points[-1] and not (closes and self.form == "polygon"):
            self.points.append(at)
        self._digits = ""
        if closes or not self.by_corners:
            self.finish()

    def typed(self, event: pygame.Event) -> bool:
        if not (self.points and self.by_corners):
            return False
        if event.unicode and event.unicode in "0123456789.,":
            self._digits = (self._digits + event.unicode.replace(",", "."))[:6]
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self.step_back()
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self._digits:
            self._corner(self._next())
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE):
            self.finish()
        else:
            return False
        return True

    def _next(self) -> Point:
        """Where the pointer is; or the typed length in its direction."""
        with suppress(ValueError):
            last = self.points[-1]
            return heading_from(last, bearing(last, self._aim.at), float(self._digits) * self.bench.per_unit)
        return self._aim.at

    def step_back(self) -> None:
        if self._digits:
            self._digits = self._digits[:-1]
        else:
            del self.points[-1:]

    def cancel(self) -> None:
        self.points, self._pressed, self._digits = [], None, ""

    def finish(self) -> None:
        shape = self._shape(self.points)
        self.cancel()
        if shape and self.bench.edit(f"Draw a {self.label}", *added(self.bench.board, [self.thing(shape)])):
            self.drawn()

    @property
    def label(self) -> str:
        return self.kind

    @property
    def colour(self) -> tuple[int, int, int]:
        return ACCENT

    def drawn(self) -> None:
        self.bench.inspect()

    def draw(self, surface: pygame.Surface) -> None:
        bench, camera = self.bench, self.bench.view.camera
        if not self.points:
            if bench.pointer:
                self.mark(surface, bench.snap(bench.pointer))
            return
        ahead = self._next()
        if shape := self._shape([*self.points, ahead]):
            draw_area(surface, camera, footprint(shape), self.colour, 70, outline=False)
            Outlines([Zone("", shape)]).draw(surface, camera, self.colour)
        else:
            draw_line(surface, camera, [*self.points, ahead], self.colour, width=1.5)
        for point in self.points:
            draw_handle(surface, camera, point, 7)
        if self.form != "circle":
            self.mark(surface, self._aim._replace(at=ahead))
        self.tell(surface, bench.pointer or ahead, self.reading)

    @property
    def reading(self) -> str:
        """The size of what is being drawn."""
        bench, last, ahead = self.bench, self.points[-1], self._next()
        if self._digits:
            return f"{self._digits}_ {bench.board.unit}"
        if self.by_corners:
            return f"{bench.length(math.dist(last, ahead))}   {round(bearing(last, ahead)) % 360}°"
        if self.form == "circle":
            return f"{bench.length(2 * math.dist(last, ahead))} across"
        return bench.length(abs(ahead[0] - last[0]), abs(ahead[1] - last[1]))


class WallTool(DrawTool):
    name, icon, key = "Wall", "wall", "w"
    purpose = "A line of wall, fence, barricade or any other kind."
    hint = "Drag for one straight run, or click corner after corner. Shift keeps angles round; Ctrl turns snapping off."


class RoomTool(DrawTool):
    name, icon, key, form = "Room", "room", "r", "room"
    purpose = "Four walls at once."
    hint = "Drag from one corner of the room to the opposite one. Shift makes it square."


class BoxTool(DrawTool):
    name, icon, key, form, kind = "Rectangle", "box", "b", "box", "block"
    purpose = "A filled rectangle: a block, a floor, a patch of rubble."
    hint = "Drag from one corner to the opposite one. Shift makes it square. The kind Floor makes an upper storey."


class PolygonTool(DrawTool):
    name, icon, key, form, kind = "Polygon", "polygon", "p", "polygon", "woods"
    purpose = "Any filled outline: woods, water, a hill."
    hint = "Click corner after corner, then click the first again to close it."


class CircleTool(DrawTool):
    name, icon, key, form, kind = "Circle", "circle", "c", "circle", "block"
    purpose = "A filled circle: a pillar, a crater, a cloud of smoke."
    hint = "Drag outward from the centre."


class ZoneTool(DrawTool):
    name, icon, key, form = "Zone", "zone", "z", "box"
    purpose = "Where a side deploys, or a named area such as an exit."
    side: str | None = None  # the first that has no zone yet, until one is chosen

    @property
    def advice(self) -> str:
        hints = {"box": "Drag out the area where this side deploys.", "polygon": PolygonTool.hint}
        return super().advice or hints.get(self.form, CircleTool.hint)

    @property
    def sides(self) -> list[str]:
        named = sides_of(self.bench.board)
        spare = (side_style(n).name for n in range(8))
        return named + [side for side in spare if side not in map(str.casefold, named)][:2]

    @property
    def _side(self) -> str:
        if self.side is not None and self.side in ("", *self.sides):
            return self.side
        taken = {zone.side for zone in self.bench.board.zones}
        return next((side for side in self.sides if side not in taken), self.sides[0])

    @property
    def label(self) -> str:
        return "zone"

    @property
    def colour(self) -> tuple[int, int, int]:
        return side_style(style_numbers(*self.sides)[self.sides.index(self._side)]).light if self._side else ACCENT

    def options(self, fields: Fields) -> None:
        sides = [*titled(self.sides), ("", "No side", "A named area, such as an exit.")]
        if (side := fields.choice("Side", self._side, sides)) is not None:
            self.side = side
        if form := fields.choice("Shape", self.form, [("box", "Rectangle"), *titled(("polygon", "circle"))]):
            self.cancel()
            self.form = form

    def thing(self, shape: Shape) -> Thing:
        zone = Zone(self._side, shape)
        return zone if zone.side else replace(zone, name="Exit")

    def drawn(self) -> None:
        self.side = None
        super().drawn()
