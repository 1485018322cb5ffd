"""Finding what lies at a point or in a box, and what a point should snap to."""

import math
from collections.abc import Collection
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import STEP, Board, Circle, Line, Objective, Piece, Point, Rect
from tabletop.board.transform import points_of
from tabletop.client.editor.edits import Ref, Thing, everything, is_locked, thing_at
from tabletop.client.editor.shaping import tidy
from tabletop.geometry.shapes import footprint
from tabletop.render.art import HEADROOM


class Snap(NamedTuple):
    at: Point
    to: str = ""  # "corner" or "wall", if it was drawn to one


def area_of(thing: Thing) -> BaseGeometry:
    return shapely.Point(thing.at[:2]) if isinstance(thing, Objective) else footprint(thing.shape)


def grips_of(thing: Thing) -> tuple[Point, ...]:
    """The points that others snap to, and that it is snapped by."""
    if isinstance(thing, Objective):
        return (thing.at[:2],)
    return ((thing.shape.x, thing.shape.y),) if isinstance(thing.shape, Circle) else points_of(thing.shape)


def on_storey(thing: Thing, storey: float | None) -> bool:
    """Not overhead, and not wholly below."""
    if storey is None or not isinstance(thing, Piece):
        return True
    return thing.elevation < storey + HEADROOM and (not storey or thing.top > storey + (-STEP if thing.bears else STEP))


class Finder:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._refs = everything(board)
        self._things = [thing_at(board, ref) for ref in self._refs]
        self._tree = shapely.STRtree([area_of(thing) for thing in self._things])

    def _near(self, point: Point, reach: float) -> list[tuple[Ref, Thing]]:
        found = self._tree.query(shapely.Point(point), "dwithin", reach).tolist()
        return [(self._refs[i], self._things[i]) for i in sorted(found)]

    def at(self, point: Point, slack: float, storey: float | None) -> list[Ref]:
        """The likeliest first: objectives, pieces with the smallest first, then zones."""
        spot, ranked = shapely.Point(point), []
        for ref, thing in self._near(point, 2.5 * slack):
            area = area_of(thing)
            off = area.distance(spot)
            if on_storey(thing, storey) and (off <= slack or ref.shelf == "objectives"):
                rank = ("objectives", "pieces", "zones").index(ref.shelf)
                is_opening = isinstance(thing, Piece) and thing.kind in ("door", "window")
                top = thing.top if isinstance(thing, Piece) else 0.0
                ranked.append((rank, is_locked(thing), not is_opening, round(area.area, 3), off, -top, ref))
        return [entry[-1] for entry in sorted(ranked)]

    def nearest(self, point: Point, reach: float) -> list[Ref]:
        spot = shapely.Point(point)
        return [ref for ref, _ in sorted(self._near(point, reach), key=lambda one: area_of(one[1]).distance(spot))]

    def within(self, box: Rect, storey: float | None) -> list[Ref]:
        """Unlocked pieces that the box touches; but a zone, which lies under so much, only if it holds all of it."""
        area = shapely.box(box.x, box.y, box.x + box.width, box.y + box.depth)
        found = ((self._refs[i], self._things[i]) for i in self._tree.query(area, "intersects").tolist())
        return [
            ref
            for ref, thing in found
            if on_storey(thing, storey)
            and not is_locked(thing)
            and (ref.shelf != "zones" or area.covers(area_of(thing)))
        ]

    def snap(self, point: Point, reach: float, step: float, ignoring: Collection[Ref] = ()) -> Snap:
        """To a corner within reach; or else to a multiple of `step`, slid on to a wall or the rim if one is near."""
        near = [thing for ref, thing in self._near(point, reach) if ref not in ignoring] if reach else []
        corners = [*grips_of(thing) for thing in near]
        if corners and math.dist(best := min(corners, key=lambda c: math.dist(c, point)), point) <= reach:
            return Snap(best, "corner")
        x, y = (
            0.0 if abs(value) < reach else side if abs(value - side) < reach else round(value / step) * step
            for value, side in zip(point, self.board.size, strict=True)
        )
        spot = shapely.Point(point)
        walls = [shapely.LineString(t.shape.points) for t in near if isinstance(t, Piece) and isinstance(t.shape, Line)]
        if walls and (wall := min(walls, key=spot.distance)).distance(spot) <= reach:
            on = wall.interpolate(wall.project(shapely.Point(x, y)))
            return Snap(tidy((on.x, on.y)), "wall")
        return Snap(tidy((x, y)))
