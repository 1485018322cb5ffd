"""What prisms hide of an upright rectangle, exactly.

Everything is in the viewer's frame: `side` is inches to the right of the line between the two centres, and
`zoom` is the target's distance over a point's distance, by which that point's offset from the eye grows when
it is cast on the silhouette. Along a straight edge, zoom is linear in the side that it is cast to, so a
prism's shadow is a few trapezoids with upright sides.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Point
from tabletop.geometry.prisms import Prism

NEAREST = 1e-7  # of the way to the target: nothing closer to the eye is cast
SLIVER = 1e-9
MOST_SWEPT = 60  # past this many overlapping trapezoids, shapely unites them sooner than a sweep

# Corners as (side, zoom); then the bottom and top over the eye, or None if it hides the full height.
Blocker = tuple[list[Point], tuple[float, float] | None]
# From and to which side; then the lower and the upper edge, each as its height at side 0 and its slope.
Trapezoid = tuple[float, float, float, float, float, float]
Edge = tuple[float, float, float, float]


class View(NamedTuple):
    """The middle eye, the way to the target, and the silhouette with its heights measured from that eye."""

    x: float
    y: float
    z: float
    ux: float
    uy: float
    distance: float
    half: float
    feet: float
    head: float


def blockers(view: View, prisms: Iterable[Prism], lean: float) -> list[Blocker]:
    """The parts of these prisms that may hide something from an eye that leans no further than this.

    One that hides it all from every such eye is given alone.
    """
    x, y, z, ux, uy, distance, half, feet, head = view
    dx, dy = ux / distance, uy / distance
    side_0, depth_0 = y * ux - x * uy, x * dx + y * dy
    wide = half if half > lean else lean
    found: list[Blocker] = []
    for corners, bottom, top in prisms:
        bottom -= z
        top -= z
        if (top <= feet and top <= 0) or (bottom >= head and bottom >= 0):
            continue
        points = []
        near = left = 1e18
        far = right = -1e18
        for px, py in corners:
            side, depth = py * ux - px * uy - side_0, px * dx + py * dy - depth_0
            points.append((side, depth))
            if side < left:
                left = side
            if side > right:
                right = side
            if depth < near:
                near = depth
            if depth > far:
                far = depth
        if left >= wide or right <= -wide or near >= 1 - SLIVER or far <= NEAREST:
            continue
        across = left <= -wide and right >= wide and near >= NEAREST and far <= 1
        if near < NEAREST:
            points, near = _cut(points, NEAREST, -1.0), NEAREST
        if far > 1:
            points, far = _cut(points, 1.0, 1.0), 1.0
        if top <= feet * (near if top > 0 else far) or bottom >= head * (near if bottom < 0 else far):
            continue
        full = top >= head * (far if top > 0 else near) and bottom <= feet * (far if bottom < 0 else near)
        found.append(([(side, 1 / depth) for side, depth in points], None if full else (bottom, top)))
        if full and across:
            return found[-1:]
    return found


def _cut(points: list[Point], limit: float, sign: float) -> list[Point]:
    """The part of a convex polygon nearer than a depth (sign 1) or further (sign -1)."""
    kept = []
    side_a, depth_a = points[-1]
    was_in = (limit - depth_a) * sign >= 0
    for side, depth in points:
        is_in = (limit - depth) * sign >= 0
        if is_in != was_in:
            kept.append((side_a + (side - side_a) * (limit - depth_a) / (depth - depth_a), limit))
        if is_in:
            kept.append((side, depth))
        side_a, depth_a, was_in = side, depth, is_in
    return kept


def share(view: View, found: list[Blocker], lean: float) -> float:
    """The share of the silhouette that these hide from the eye at this side."""
    half, feet, head = view[6:]
    walls, partial = [], []
    for points, span in found:
        left, right = 1e18, -1e18
        for side, zoom in points:
            cast = lean + (side - lean) * zoom
            if cast < left:
                left = cast
            if cast > right:
                right = cast
        if right <= -half or left >= half:
            continue
        if span is not None:
            partial.append((left, right, points, span))
        elif left <= -half and right >= half:
            return 1.0
        else:
            walls.append((left, right))
    # Those that hide the full height merge as plain intervals; the rest matter only in the gaps between.
    walls.sort()
    walls.append((half, half))
    seen, start = 0.0, -half
    for stop, resume in walls:
        if stop - start > SLIVER:
            seen += stop - start
            shadows = [
                _trapezoids(view, points, span, lean, start, stop)
                for left, right, points, span in partial
                if left < stop and right > start
            ]
            if shadows:
                seen -= _area(shadows, feet, head) / (head - feet)
        if resume > start:
            start = resume
    hidden = 1 - seen / (2 * half)
    return 0.0 if hidden < SLIVER else 1.0 if hidden > 1 - SLIVER else hidden


def shape(view: View, found: list[Blocker], lean: float) -> BaseGeometry:
    """The hidden part of the silhouette, in the view's own sides and heights."""
    half, feet, head = view[6:]
    shadows = [*_trapezoids(view, points, span, lean, -half, half) for points, span in found]
    return _united(shadows, feet, head)


def _trapezoids(
    view: View, points: list[Point], span: tuple[float, float] | None, lean: float, start: float, stop: float
) -> list[Trapezoid]:
    """One prism's shadow between two sides. The trapezoids don't overlap, but may pass the feet or head."""
    feet, head = view[7:]
    near: list[Edge] = []
    far: list[Edge] = []
    side, zoom_a = points[-1]
    a = lean + (side - lean) * zoom_a
    for side, zoom in points:
        b = lean + (side - lean) * zoom
        edges, left, right = (far, a, b) if a < b else (near, b, a)
        if left < start:
            left = start
        if right > stop:
            right = stop
        if right - left > SLIVER:
            slope = (zoom - zoom_a) / (b - a)
            edges.append((left, right, zoom - slope * b if zoom < zoom_a else zoom_a - slope * a, slope))
        a, zoom_a = b, zoom
    if span is None:
        return [(left, right, feet, 0.0, head, 0.0) for left, right, _, _ in near]
    bottom, top = span
    uppers, lowers = near if top > 0 else far, near if bottom < 0 else far
    if bottom <= feet and bottom <= 0:
        return [(left, right, feet, 0.0, top * zoom, top * slope) for left, right, zoom, slope in uppers]
    return [
        (max(left, since), min(right, until), bottom * low, bottom * fall, top * high, top * rise)
        for left, right, high, rise in uppers
        for since, until, low, fall in lowers
        if since < right and until > left
    ]


def _area(shadows: list[list[Trapezoid]], feet: float, head: float) -> float:
    """The area between feet and head that these shadows cover together."""
    live: list[Trapezoid] = []
    total, casting = 0.0, 0
    for shadow in shadows:
        area = 0.0
        for trapezoid in shadow:
            left, right, low, fall, high, rise = trapezoid
            height = _mean_height(high + rise * left, high + rise * right, feet, head)
            if fall or low > feet:
                height -= _mean_height(low + fall * left, low + fall * right, feet, head)
            if height > SLIVER:
                area += height * (right - left)
                live.append(trapezoid)
        if area:
            total += area
            casting += 1
    if casting < 2:
        return total
    return _swept(live, feet, head) if len(live) <= MOST_SWEPT else _united(live, feet, head).area


def _mean_height(a: float, b: float, feet: float, head: float) -> float:
    """The mean height over the feet of a straight edge from a to b, held between feet and head."""
    if a > b:
        a, b = b, a
    if b <= feet:
        return 0.0
    if a >= head:
        return head - feet
    if a >= feet and b <= head:
        return (a + b) / 2 - feet
    low, high = a if a > feet else feet, b if b < head else head
    return ((high - low) * ((low + high) / 2 - feet) + (b - high) * (head - feet)) / (b - a)


def _swept(trapezoids: list[Trapezoid], feet: float, head: float) -> float:
    """The area of a union: between the sides at which any edges cross, its height is linear."""
    cuts = set()
    edges = [(-1e18, 1e18, feet, 0.0), (-1e18, 1e18, head, 0.0)]
    for left, right, low, fall, high, rise in trapezoids:
        cuts.add(left)
        cuts.add(right)
        for level, slope in ((low, fall), (high, rise)) if fall or low > feet else ((high, rise),):
            for since, until, other, tilt in edges:
                if slope != tilt:
                    side = (other - level) / (slope - tilt)
                    if left < side < right and since < side < until:
                        cuts.add(side)
            edges.append((left, right, level, slope))
    area = 0.0
    for a, b in pairwise(sorted(cuts)):
        side, reached = (a + b) / 2, feet
        spans = [(t[2] + t[3] * side, t[4] + t[5] * side) for t in trapezoids if t[0] < side < t[1]]
        for low, high in sorted(spans):
            if high > head:
                high = head
            if high > reached and high > low:
                area += (b - a) * (high - (low if low > reached else reached))
                reached = high
    return area


def _united(trapezoids: list[Trapezoid], feet: float, head: float) -> BaseGeometry:
    if not trapezoids:
        return shapely.Polygon()
    corners = []
    for a, b, low, fall, high, rise in trapezoids:
        over_a, over_b = high + rise * a, high + rise * b
        corners.append([(a, min(low + fall * a, over_a)), (b, min(low + fall * b, over_b)), (b, over_b), (a, over_a)])
    # Hulls, as a trapezoid may have no height at one end.
    quads = shapely.convex_hull(shapely.multipoints(corners))
    frame = shapely.box(min(t[0] for t in trapezoids), feet, max(t[1] for t in trapezoids), head)
    return shapely.intersection(shapely.union_all(quads[shapely.area(quads) > 0]), frame)
