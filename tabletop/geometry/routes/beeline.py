"""Routes that need no search: a straight line on one level, with nothing in the base's sweep."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure, Going, Point3, Route
from tabletop.geometry import bases
from tabletop.geometry.bases import EPSILON
from tabletop.geometry.footing import HALF, Footing, obstructs
from tabletop.geometry.routes.ends import turned
from tabletop.geometry.routes.levels import RISE, Mover, slows
from tabletop.geometry.routes.tracing import heading_of


def beeline(footing: Footing, a: Figure, goal: Point3, among: Sequence[Figure], going: Going) -> Route | None:
    """No route is cheaper than this one. None says only that the way is not so plain."""
    (x, y, z), radius = goal, Mover.of(a, going).radius
    width, depth = footing.terrain.board.size
    if abs(z - a.z) > EPSILON or not all(
        radius <= u <= width - radius and radius <= v <= depth - radius for u, v in ((a.x, a.y), (x, y))
    ):
        return None
    start, stop = a.position, (x, y, a.z)
    for b in among:
        near = bases.off_line(b, start, stop) < radius + bases.outer_radius(b) and bases.share_height(a, b) and b != a
        if near and (b.shape == "round" or shapely.dwithin(bases.outline(b), _line(a, x, y), radius)):
            return None
    if not _is_plain(footing, a, x, y, radius):
        return None

    length = math.hypot(x - a.x, y - a.y)
    route = Route((start, stop), (0.0, length), length)
    if a.shape == "round":
        return route
    end = turned(footing, a.at(x, y), heading_of(route.points), [b for b in among if b != a])
    return replace(route, facing=end.facing) if end else None


def _line(a: Figure, x: float, y: float) -> BaseGeometry:
    return shapely.Point(x, y) if (x, y) == (a.x, a.y) else shapely.linestrings([(a.x, a.y), (x, y)])


@lru_cache(maxsize=4)  # a move is tried, and then asked for again to be made
def _is_plain(footing: Footing, a: Figure, x: float, y: float, radius: float) -> bool:
    """Whether the terrain bears the base all the way, and nothing stops, lifts or slows it."""
    terrain, line, borne = footing.terrain, _line(a, x, y), a.z == 0
    for index in terrain.tree.query(line, "dwithin", radius).tolist():
        piece, outline = terrain.pieces[index], terrain.footprints[index]
        step = piece.bears and a.z + EPSILON < piece.top <= a.z + RISE
        rough = piece.movement == "rough" and slows(piece, a.z)
        if obstructs(piece, a) or ((step or rough) and shapely.intersects(outline, line)):
            return False
        borne = borne or (piece.bears and abs(piece.top - a.z) <= EPSILON and shapely.covers(outline, line))
    return bool(borne) and footing.resting(a.at(x, y)) > HALF
