"""The first thing that a moving base strikes. Swept queries never tunnel, as plain stepping would."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pymunk
import shapely
from numpy.typing import NDArray

from tabletop.board import Figure, Point, Struck
from tabletop.geometry import bases
from tabletop.geometry.bases import EPSILON, outer_radius
from tabletop.geometry.footing import Footing


class Hit(NamedTuple):
    distance: float
    struck: Struck


class _Convex(NamedTuple):
    """The hull of some corners, with a radius round it: a point, an edge, a disc or a polygon."""

    corners: NDArray[np.float64]
    radius: float = 0.0


_POINT = _Convex(np.zeros((1, 2)))
_ROUNDING = 1e-10
_edges = lru_cache(256)(bases.edges)  # a fall is swept past the same pieces at every tick


def sweep(
    footing: Footing,
    a: Figure,
    heading: Point,
    length: float,
    among: Sequence[Figure],
    airborne: bool = False,
) -> Hit | None:
    """What the base meets within this length, at its present height.

    In the air it may be slipping past the edge of something, which then holds back only its centre.
    """
    start, end = (a.x, a.y), (a.x + heading[0] * length, a.y + heading[1] * length)
    base = _convex(a.at(0, 0))
    hits = []
    met = []
    depth = 0.0
    for struck, obstacle, slipping in _obstacles(footing, a, end, among, airborne):
        shape = _grown(obstacle, _POINT if slipping else base)
        found = shape.segment_query(start, end, EPSILON if slipping else 0.0)
        if slipping:
            hits += [Hit(found.alpha * length, struck)] if found else []
            continue
        inside = -shape.point_query(start).distance
        # From right on the edge, rounding can make the query miss that edge.
        share = 0.0 if inside > -_ROUNDING else found.alpha if found else None
        if share is not None:
            met.append((Hit(share * length, struck), obstacle))
            if inside <= bases.slack(a):
                depth = max(depth, inside)
    # Narrowed to clear what it already touches, the base slides along a wall and past the wall's joints.
    narrowed = _convex(bases.shrunk(a.at(0, 0), (depth + EPSILON) * (1 if a.shape == "round" else 2)))
    for hit, obstacle in met:
        shape = _grown(obstacle, narrowed)
        nearest = shape.point_query(start)
        # If it starts well inside something, only going deeper is a collision.
        if nearest.gradient.dot(heading) < -EPSILON and shape.segment_query(start, end):
            hits.append(hit)
    return min(hits, key=lambda hit: hit.distance, default=None)


def _obstacles(
    footing: Footing, a: Figure, end: Point, among: Sequence[Figure], airborne: bool
) -> Iterator[tuple[Struck, _Convex, bool]]:
    """Each edge and base near the way, and whether the figure is slipping past it."""
    reach = outer_radius(a) + bases.SLACK
    low = np.minimum((a.x, a.y), end) - reach
    high = np.maximum((a.x, a.y), end) + reach
    outlines = []
    for p in footing.obstacles(a, float((high - low).max()) - reach):
        slipping = airborne and bases.overlaps_shape(a, p.footprint)
        if not (slipping and shapely.intersects_xy(p.footprint, a.x, a.y)):
            outlines.append((Struck("piece", piece=p.piece.id), p.footprint, slipping))
    if (low <= 0).any() or (high >= footing.terrain.board.size).any():
        outlines.append((Struck("rim"), shapely.box(0, 0, *footing.terrain.board.size), False))
    for struck, outline, slipping in outlines:
        sides = _edges(outline)
        for side in sides[((sides.max(axis=1) >= low) & (sides.min(axis=1) <= high)).all(axis=1)]:
            yield struck, _Convex(side), slipping
    (left, top), (right, bottom) = low.tolist(), high.tolist()
    for index, b in enumerate(among):
        radius = outer_radius(b)
        near = left - radius <= b.x <= right + radius and top - radius <= b.y <= bottom + radius
        if near and bases.share_height(a, b) and not (airborne and bases.overlap(a, b)):
            yield Struck("figure", figure=index), _convex(b), False


def _convex(a: Figure) -> _Convex:
    if a.shape == "round":
        return _Convex(np.array([[a.x, a.y]], dtype=float), a.base / 2)
    return _Convex(shapely.get_coordinates(bases.outline(a))[:-1])


def _grown(obstacle: _Convex, base: _Convex) -> pymunk.Shape:
    """The obstacle grown by the base, which leaves only a point to sweep, whatever the base's shape."""
    corners = [(x, y) for x, y in (obstacle.corners[:, None] + base.corners).reshape(-1, 2).tolist()]
    radius = obstacle.radius + base.radius
    shape: pymunk.Shape
    if len(set(corners)) == 1:
        shape = pymunk.Circle(None, radius, corners[0])
    elif len(corners) == 2:
        shape = pymunk.Segment(None, corners[0], corners[1], radius)
    else:
        shape = pymunk.Poly(None, corners, radius=radius)  # pymunk takes the hull
    shape.update(pymunk.Transform.identity())
    return shape
