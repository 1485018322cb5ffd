"""Routes that need no search: a straight line on one level, with nothing in the base's sweep."""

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
from tabletop.geometry.routes.levels import Mover, is_step, slows
from tabletop.geometry.routes.tracing import heading_of


def beeline(footing: Footing, a: Figure, goal: Point3, among: Sequence[Figure], going: Going) -> Route | None:
    """No route is cheaper than this one. None says only that the way is not so plain."""
    (x, y, z), radius = goal, Mover.of(a, going).radius
    width, depth = footing.terrain.board.size
    on_board = radius <= min(a.x, a.y, x, y) and max(a.x, x) <= width - radius and max(a.y, y) <= depth - radius
    if abs(z - a.z) > EPSILON or not on_board or math.isnan(x + y):
        return None
    start, stop = a.position, (x, y, a.z)
    length = math.hypot(x - a.x, y - a.y)
    for b in among:
        if math.hypot(b.x - a.x, b.y - a.y) > length + radius + b.base + b.length:
            continue
        near = bases.off_line(b, start, stop) < radius + bases.outer_radius(b) and bases.share_height(a, b) and b != a
        if near and (b.shape == "round" or shapely.dwithin(bases.outline(b), _line(a, x, y), radius)):
            return None
    if not _is_plain(footing, a, x, y, radius):
        return None

    route = Route((start, stop), (0.0, length), length)
    if a.shape == "round":
        return route
    end = turned(footing, a.at(x, y), heading_of(route.points), [b for b in among if b != a])
    return replace(route, facing=end.facing) if end else None


def _line(a: Figure, x: float, y: float) -> BaseGeometry:
    return shapely.Point(x, y) if (x, y) == (a.x, a.y) else shapely.linestrings([(a.x, a.y), (x, y)])


@lru_cache(maxsize=16)  # a move is tried, and then asked for again to be made
def _is_plain(footing: Footing, a: Figure, x: float, y: float, radius: float) -> bool:
    """Whether the terrain bears the base all the way, and nothing stops, lifts or slows it."""
    borne, line = a.z == 0, None
    (left, right), (top, bottom) = sorted((a.x, x)), sorted((a.y, y))
    dx, dy = x - a.x, y - a.y
    aside = radius * math.hypot(dx, dy)
    for p in footing.around((a.x + x) / 2, (a.y + y) / 2, max(right - left, bottom - top) / 2 + radius):
        x0, y0, x1, y1 = p.bounds
        if x0 > right + radius or x1 < left - radius or y0 > bottom + radius or y1 < top - radius:
            continue
        # Or all of its box lies well to one side.
        middle = dx * (y0 + y1 - 2 * a.y) - dy * (x0 + x1 - 2 * a.x)
        if abs(middle) - abs(dx) * (y1 - y0) - abs(dy) * (x1 - x0) > 2 * aside + EPSILON:
            continue
        step = is_step(p.piece, a.z)
        solid, rough = obstructs(p.piece, a), p.movement == "rough" and slows(p.piece, a.z)
        if solid or step or rough or (not borne and p.bears and abs(p.top - a.z) <= EPSILON):
            line = _line(a, x, y) if line is None else line
            if not (solid or step or rough):
                borne = bool(shapely.covers(p.footprint, line))
            elif shapely.distance(p.footprint, line) <= radius * solid:
                return False
    return borne and footing.resting(a.at(x, y)) > HALF
