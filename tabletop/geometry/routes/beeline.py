"""Routes that need no search: a straight line on one level, with nothing in the base's sweep."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import shapely

from tabletop.board import Figure, Going, Point3, Route
from tabletop.geometry import bases
from tabletop.geometry.bases import EPSILON
from tabletop.geometry.footing import HALF, Footing, obstructs
from tabletop.geometry.routes.ends import turned
from tabletop.geometry.routes.levels import RISE, Mover, slows
from tabletop.geometry.routes.tracing import heading_of


def beeline(footing: Footing, a: Figure, goal: Point3, among: Sequence[Figure], going: Going) -> Route | None:
    """No route is cheaper than this one. None says only that the way is not so plain."""
    (x, y, z), radius, terrain = goal, Mover.of(a, going).radius, footing.terrain
    width, depth = terrain.board.size
    if abs(z - a.z) > EPSILON or not all(
        radius <= u <= width - radius and radius <= v <= depth - radius for u, v in ((a.x, a.y), (x, y))
    ):
        return None
    dx, dy = x - a.x, y - a.y
    length = math.hypot(dx, dy)
    line = shapely.linestrings([(a.x, a.y), (x, y)]) if length else shapely.points(x, y)
    for b in among:
        share = min(1.0, max(0.0, ((b.x - a.x) * dx + (b.y - a.y) * dy) / (length**2 or 1.0)))
        apart = math.hypot(a.x + share * dx - b.x, a.y + share * dy - b.y)
        near = apart < radius + bases.outer_radius(b) and bases.share_height(a, b) and b != a
        if near and (b.shape == "round" or shapely.dwithin(bases.outline(b), line, radius)):
            return None

    borne = a.z == 0
    for index in terrain.tree.query(line, "dwithin", radius).tolist():
        piece, outline = terrain.pieces[index], terrain.footprints[index]
        step = piece.bears and a.z + EPSILON < piece.top <= a.z + RISE
        rough = piece.movement == "rough" and slows(piece, a.z)
        if obstructs(piece, a) or ((step or rough) and shapely.intersects(outline, line)):
            return None
        borne = borne or (piece.bears and abs(piece.top - a.z) <= EPSILON and shapely.covers(outline, line))
    if not borne or footing.resting(a.at(x, y)) <= HALF:
        return None

    route = Route((a.position, (x, y, a.z)), (0.0, length), length)
    if a.shape == "round":
        return route
    end = turned(footing, a.at(x, y), heading_of(route.points), [b for b in among if b != a])
    return replace(route, facing=end.facing) if end else None
