"""Routes cut short."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely

from tabletop.board import Figure, Point3, Route
from tabletop.geometry import bases
from tabletop.geometry.bases import outer_radius
from tabletop.geometry.footing import Footing
from tabletop.geometry.routes.ends import turned
from tabletop.geometry.routes.levels import HAIR, width_of
from tabletop.geometry.routes.rings import segments
from tabletop.geometry.routes.tracing import heading_of
from tabletop.geometry.shapes import line_length

_BACK = 0.1  # inches between the places tried on the way back
_FINE = 1e-3


def stop_short(footing: Footing, a: Figure, route: Route, cost: float, among: Sequence[Figure]) -> Route:
    (x, y, _), far = route.points[0], line_length(route.points) + a.base + a.length
    among = [b for b in among if math.hypot(b.x - x, b.y - y) <= far + b.base + b.length and b != a]
    met = (*_meetings(a, route, b) for b in among if _may_meet(a, route, b))
    cost = max(0.0, min(cost, route.cost, *met))
    if cost >= route.cost - 1e-6:
        end = route.leaves(a)
        if footing.is_clear(end, among) if route.jumps else footing.fits(end, among):
            return route

    def stopped(spent: float) -> Route | None:
        part = replace(route.until(spent), jumps=False)
        end = turned(footing, a.at(*part.end), heading_of(part.points), among)
        return replace(part, facing=None if a.shape == "round" else end.facing) if end else None

    failed = cost
    while cost > 0 and not (best := stopped(cost)):
        failed, cost = cost, cost - _BACK
    if cost <= 0:
        cost, best = 0.0, None
    while failed - cost > _FINE:
        middle = (cost + failed) / 2
        if part := stopped(middle):
            cost, best = middle, part
        else:
            failed = middle
    # Fitting forgives a slight overlap, which a stop has no need to make.
    if best and failed > cost:
        rate = (cost - best.costs[-2]) / max(math.dist(*best.points[-2:]), 1e-9)
        best = stopped(max(0.0, cost - min(rate, 10) * (bases.slack(a) + _FINE))) or best
    if best is None or best.length < _FINE:
        return Route((route.points[0],) * 2, (0.0, 0.0), 0.0, facing=None if a.shape == "round" else a.facing)
    # A vault that it has barely begun is not made, nor paid for.
    for i in range(len(best.points) - 1, 0, -1):
        if math.dist(best.points[i], best.end) > 5 * bases.slack(a):
            break
        if best.costs[i] - best.costs[i - 1] > _FINE > 1000 * math.dist(*best.points[i - 1 : i + 1]):
            return stop_short(footing, a, route, best.costs[i - 1] - 1e-9, among)
    return replace(best, crossings=tuple(c for c in best.crossings if c.cost < best.cost))


def _may_meet(a: Figure, route: Route, b: Figure) -> bool:
    near = outer_radius(a) + outer_radius(b) - bases.slack(a)
    return any(bases.off_line(b, start, end) <= near for start, end in pairwise(route.points))


def _meetings(a: Figure, route: Route, b: Figure) -> Iterator[float]:
    """What has been spent when the mover first touches a base that the route goes on into."""
    core, rim = (shapely.Point(b.x, b.y), b.base / 2) if b.shape == "round" else (bases.outline(b), 0.0)
    touch = width_of(a) / 2 + rim
    # One that it overlaps at the start is only met by going further in.
    start = core.distance(shapely.Point(a.x, a.y)) if bases.share_height(a, b) else math.inf
    deep = min(touch, start) - bases.slack(a)
    legs = list(pairwise(route.points))
    xy = np.array(route.points)[:, :2]
    near = shapely.dwithin(core, segments(xy[:-1], xy[1:] + 1e-12), deep).nonzero()[0].tolist()

    def level(point: Point3, then: Point3) -> bool:
        low, high = sorted([point[2], then[2]])
        return bases.share_height(Figure(0, 0, low, height=a.height + high - low), b)

    leg = next((i for i in near if level(*legs[i])), None)
    if leg is None:
        return

    def touches(leg: int, then: Point3) -> bool:
        """On the way along this leg as far as that point, with its true base."""
        point = route.points[leg]
        if a.shape == "round":
            swept = shapely.LineString([point[:2], (then[0] + 1e-12, then[1])])
            return level(point, then) and core.distance(swept) < touch - HAIR
        heading = heading_of(route.points[: leg + 2])
        ahead = a if heading is None else replace(a, facing=heading)
        hull = shapely.MultiPolygon([bases.outline(ahead.at(*end)) for end in (point, then)]).convex_hull
        return level(point, then) and core.distance(hull) <= rim

    while leg > 0 and touches(leg, route.points[leg]):
        leg -= 1
    low, high = route.costs[leg], route.costs[leg + 1]
    while high - low > 1e-5:
        middle = (low + high) / 2
        low, high = (low, middle) if touches(leg, route.point_at(middle)) else (middle, high)
    yield low
