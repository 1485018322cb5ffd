"""Routes that end just over a brink."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Point3, Route
from tabletop.geometry.footing import HALF
from tabletop.geometry.routes.ends import Goals
from tabletop.geometry.routes.levels import RISE
from tabletop.geometry.routes.passages import Way, along, inset, nearest
from tabletop.geometry.routes.rings import Floats, lengths
from tabletop.geometry.routes.search import Search
from tabletop.geometry.routes.tracing import Trace, legs_to

_INSIDE, _OVER = 5e-5, 0.012  # to either side of the brink
_MISS = 4.0  # inches of walking that it is worth to land an inch nearer the goal


def jump_towards(search: Search, goal: Point3, limit: float, radius: float) -> Route | None:
    """Off whichever brink within the limit and this radius best lands the figure on the goal's level, and near it."""
    levels, a, target = search.patch.levels, search.a, np.array([goal[:2]])
    found = []
    for part in (levels.z > goal[2] + RISE).nonzero()[0].tolist():
        edge, spaced = _edge(levels.standing[part], a.x, a.y, radius)
        if len(spaced):
            xy = np.vstack([nearest(edge, np.vstack([target, [a.x, a.y]])), spaced])
            out = nearest(levels.standing[part].boundary, xy) - xy
            found.append(np.column_stack([xy, out / lengths(out)[:, None], np.full(len(xy), part)]))
    if not found:
        return None
    brinks = np.concatenate(found)
    xy, out, parts = brinks[:, :2], brinks[:, 2:4], brinks[:, 4].astype(np.intp)
    goals = Goals(np.arange(len(xy)), xy, levels.area_of[parts], np.full(len(xy), _OVER), {})
    arrivals = search.arrive_at(goals, len(xy), limit)
    landing = xy + out * search.patch.mover.radius
    score = arrivals.cost + _MISS * lengths(landing - target)

    footing, chosen, least = search.footing, None, math.inf
    for index in np.argsort(score, kind="stable").tolist():
        if score[index] >= least:
            break
        z = float(levels.z[parts[index]])
        x, y = (xy[index] + out[index] * _OVER).tolist()
        over = a.at(x, y, z)
        if over.shape != "round":
            over = replace(over, facing=math.degrees(math.atan2(out[index, 1], out[index, 0])) % 360)
        total = score[index] + _penalty(search, landing[index], z, goal)
        if total < least and footing.resting(over) <= HALF and footing.is_clear(over, search.crowd.around):
            chosen, least = (index, over), total
    if chosen is None:
        return None
    index, over = chosen
    x, y = xy[index].tolist()
    last = Way(((x, y, over.z), over.position))
    route = Trace.of(search, [*legs_to(search, arrivals, index), last])
    return replace(route, jumps=True, facing=None if over.shape == "round" else over.facing)


@lru_cache(maxsize=256)
def _edge(room: BaseGeometry, x: float, y: float, radius: float) -> tuple[BaseGeometry, Floats]:
    """A line just inside the edge of a level's room, and points along it.

    It is cut to the radius first, so that they are the same however much more of the room the patch holds.
    """
    disc = shapely.Point(x, y).buffer(radius + 0.04, 32)
    inside = inset(room, _INSIDE) if room.intersects(disc) else shapely.Polygon()
    edge = inside if inside.is_empty else inside.boundary.intersection(disc)
    return edge, along(edge, 0.25) if edge.length else np.empty((0, 2))


def _penalty(search: Search, landing: Floats, z: float, goal: Point3) -> float:
    """What it counts against a brink to land on another level than the goal's, or behind a wall from it."""
    x, y = landing.tolist()
    below = [level for level in search.footing.surfaces(x, y) if level < z - RISE]
    if not below:
        return math.inf
    line = shapely.LineString([(x, y), (goal[0] + 1e-9, goal[1])])
    walls = search.footing.obstacles(search.a.at(*goal), line.length)
    parted = any(p.movement == "blocks" and p.footprint.intersects(line) for p in walls)
    return 2 * _MISS * (parted + 2 * (abs(below[-1] - goal[2]) > RISE))
