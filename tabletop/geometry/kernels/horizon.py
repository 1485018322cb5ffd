"""Sorts the prisms round one eye into sectors, with bounds on where each may hide and must hide.

A bearing runs from 0 to 4 round the diamond |x| + |y| = 1, and nearness is 1 / (|x| + |y|). In one sector
the nearness of a straight face is linear in the bearing, so its values at the sector's sides bound it.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.board import Point, Point3
from tabletop.geometry.kernels.jit import helper, inner
from tabletop.geometry.prisms import Floats, Ints, Solids
from tabletop.geometry.rays import TOUCH

SLACK = 2e-6  # inches by which every bound errs on the safe side
CLOSE = 1e-3  # inches from a prism within which an eye may have it in any sector
RINGS = 64  # prisms are taken in this many rings, from the eye outwards
MAY_NEAR, MAY_FAR, MUST_NEAR, MUST_FAR = range(4)

Box = tuple[float, float, float, float]


class Horizon(NamedTuple):
    sides: Floats  # the direction in which each sector begins
    dark: Floats  # in each sector, the nearness beyond which all is hidden
    rim: Floats  # and that beyond which no point is asked about
    heads: NDArray[np.int32]  # each sector's first entry, or -1
    links: NDArray[np.int32]  # each entry's prism, the sector's next entry or -1, and the sector
    bounds: Floats  # each entry's MAY_NEAR, MAY_FAR, MUST_NEAR and MUST_FAR
    queue: NDArray[np.int32]  # scratch: the prisms in each ring, as linked lists
    slopes: Floats  # scratch: the faces of the prism in hand


@helper
def new_horizon(solids: Solids, sectors: int, entries: int) -> Horizon:
    """`sectors` is a power of two."""
    sides = np.empty((sectors + 1, 2))
    for sector in range(sectors + 1):
        sides[sector, 0], sides[sector, 1] = direction(4.0 * sector / sectors)
    starts, most = solids[1], 0
    for prism in range(len(starts) - 1):
        most = max(most, np.int64(starts[prism + 1] - starts[prism]))  # type: ignore[assignment]
    return Horizon(
        sides,
        np.empty(sectors),
        np.empty(sectors),
        np.empty(sectors, np.int32),
        np.empty((entries, 3), np.int32),
        np.empty((entries, 4)),
        np.empty(RINGS + len(starts), np.int32),
        np.empty((most, 4)),
    )


@inner
def bearing(dx: float, dy: float) -> float:
    rise = dy / (abs(dx) + abs(dy) + 1e-30)
    return 1 + rise if dx >= 0 else 3 - rise


@inner
def direction(heading: float) -> Point:
    """The point of the diamond at a bearing."""
    return 1 - abs(heading - 1) if heading <= 2 else abs(heading - 3) - 1, 1 - abs(heading - 2)


@inner
def turn(start: float, stop: float) -> float:
    """The short way from one bearing to another."""
    way = stop - start
    return way - 4 if way > 2 else way + 4 if way < -2 else way


@inner
def stretch(under: float, top: float, over: float, bottom: float) -> tuple[float, float]:
    """The shares t from 0 to 1 at which t * under <= top and t * over >= bottom. Empty if first >= last."""
    first, last = 0.0, 1.0
    if under > top:
        last = top / under if top > 0 else -1.0
    elif top < 0:
        first = top / under
    if over < bottom:
        last = min(last, bottom / over if bottom < 0 else -1.0)
    elif bottom > 0:
        first = max(first, bottom / over)
    return first, last


@inner
def shadow_stretch(bottom: float, top: float, rise: float) -> tuple[float, float]:
    """The shares of a line that rises this much between which it is at a prism's heights, all from the eye."""
    # A level gaze must not slip between two pieces that are stacked at just its height.
    return stretch(rise, top - TOUCH, rise, bottom + (TOUCH if abs(rise) > TOUCH else -TOUCH))


@helper
def prisms_in(solids: Solids, box: Box, low: float, high: float) -> Ints:
    """Those that may reach into a box between two heights."""
    spans, circles = solids[3], solids[4]
    found, count = np.empty(len(spans), np.int64), 0
    for prism in range(len(spans)):
        x, y, radius = circles[prism, 0], circles[prism, 1], circles[prism, 2] + SLACK
        found[count] = prism
        count += (
            (max(box[0] - x, x - box[2], box[1] - y, y - box[3]) < radius)
            & (spans[prism, 0] < high + SLACK)
            & (spans[prism, 1] > low - SLACK)
        )
    return found[:count]


@inner
def survey(horizon: Horizon, solids: Solids, prisms: Ints, eye: Point3, box: Box, low: float, high: float) -> int:
    """Fill the horizon for points in a box and between two heights. Its count of entries, or -1 if too many."""
    sides, dark, rim, heads, links, _, queue, _ = horizon
    spans, circles = solids[3], solids[4]
    x, y, z = eye
    sectors = len(dark)
    left, right = min(box[0] - x, 0.0) - CLOSE, max(box[2] - x, 0.0) + CLOSE
    back, front = min(box[1] - y, 0.0) - CLOSE, max(box[3] - y, 0.0) + CLOSE
    to_left, to_right, to_back, to_front = 1 / left, 1 / right, 1 / back, 1 / front
    for sector in range(sectors):
        ax, ay, bx, by = sides[sector, 0], sides[sector, 1], sides[sector + 1, 0], sides[sector + 1, 1]
        across, down = to_right if ax + bx > 0 else to_left, to_front if ay + by > 0 else to_back
        dark[sector] = rim[sector] = max(min(ax * across, bx * across), min(ay * down, by * down))
        heads[sector] = -1

    for ring in range(RINGS):
        queue[ring] = -1
    scale = RINGS / (max(-left, right) + max(-back, front))
    floor, ceiling = min(z, low) - SLACK, max(z, high) + SLACK
    for prism in prisms:
        if spans[prism, 1] > floor and spans[prism, 0] < ceiling:
            ring = int(min((abs(circles[prism, 0] - x) + abs(circles[prism, 1] - y)) * scale, RINGS - 1.0))
            queue[RINGS + prism], queue[ring] = queue[ring], prism

    count = 0
    for ring in range(RINGS):
        prism = queue[ring]
        while prism >= 0:
            if _may_show(dark, circles[prism, 0] - x, circles[prism, 1] - y, circles[prism, 2] + CLOSE):
                if count + sectors > len(links):
                    return -1
                count = _enter(horizon, solids, prism, eye, low - z, high - z, count)
            prism = queue[RINGS + prism]
    return count


@inner
def _may_show(dark: Floats, dx: float, dy: float, radius: float) -> bool:
    """Whether any of a circle may lie short of the dark."""
    gap = abs(dx) + abs(dy) - 1.4143 * radius
    if gap <= radius:
        return True
    sectors = len(dark)
    middle, spread = bearing(dx, dy) + 4, 1.4143 * radius / gap
    for sector in range(int((middle - spread) * sectors / 4), int((middle + spread) * sectors / 4) + 1):
        if dark[sector & (sectors - 1)] * gap < 1:
            return True
    return False


@inner
def _enter(horizon: Horizon, solids: Solids, prism: int, eye: Point3, low: float, high: float, count: int) -> int:
    """Add a prism to each sector in which it may hide something. `low` and `high` are measured from the eye."""
    sides, dark, _, heads, links, bounds, _, slopes = horizon
    corners, starts, faces, spans, _ = solids
    x, y, z = eye
    bottom, top = spans[prism, 0] - z, spans[prism, 1] - z
    may_first, may_last = stretch(low, top + SLACK, high, bottom - SLACK)
    if may_first > may_last:
        return count
    must_first, must_last = stretch(high, top - SLACK, low, bottom + SLACK)

    # Faces towards the eye fill `slopes` from its start, and the others from its end.
    fronts, backs, gap = 0, len(slopes), -math.inf
    start = bearing(corners[starts[prism], 0] - x, corners[starts[prism], 1] - y)
    least = most = 0.0
    for face in range(starts[prism], starts[prism + 1]):
        way = turn(start, bearing(corners[face, 0] - x, corners[face, 1] - y))
        least, most = min(least, way), max(most, way)
        nx, ny = faces[face, 0], faces[face, 1]
        offset = faces[face, 2] - nx * x - ny * y
        gap = max(gap, -offset)
        if offset < -2 * SLACK:
            row, fronts = fronts, fronts + 1
        elif offset > 2 * SLACK and must_first > 0:
            row = backs = backs - 1
        else:
            continue
        slopes[row, 0], slopes[row, 1] = nx, ny
        slopes[row, 2], slopes[row, 3] = 1 / (offset + SLACK), 1 / (offset - SLACK)

    sectors = len(dark)
    first, last, first_whole, last_whole = 0, sectors - 1, 0, sectors - 1
    if gap > CLOSE:
        least, most = (start + least + 4) * sectors / 4, (start + most + 4) * sectors / 4
        pad = SLACK * sectors / gap
        first, last = int(least - pad), int(most + pad)
        first_whole, last_whole = int(least + pad) + 1, int(most - pad) - 1
    if must_first >= must_last or -2 * SLACK <= gap <= CLOSE:
        last_whole = -1

    for step in range(first, last + 1):
        sector = step & (sectors - 1)
        ax, ay, bx, by = sides[sector, 0], sides[sector, 1], sides[sector + 1, 0], sides[sector + 1, 1]
        may_near = must_near = 1e300
        for row in range(fronts):
            a, b = slopes[row, 0] * ax + slopes[row, 1] * ay, slopes[row, 0] * bx + slopes[row, 1] * by
            may_near = min(may_near, min(a, b) * slopes[row, 2])
            must_near = min(must_near, max(a, b) * slopes[row, 3])
        may_near *= may_last
        if may_near < dark[sector]:
            continue
        may_far = must_far = 0.0
        for row in range(backs, len(slopes)):
            a, b = slopes[row, 0] * ax + slopes[row, 1] * ay, slopes[row, 0] * bx + slopes[row, 1] * by
            may_far = max(may_far, min(a, b) * slopes[row, 2])
            must_far = max(must_far, max(a, b) * slopes[row, 3])
        must_near = must_near * must_last if first_whole <= step <= last_whole else 0.0
        must_far *= must_first
        bounds[count, MAY_NEAR], bounds[count, MAY_FAR] = may_near, may_far * may_first
        bounds[count, MUST_NEAR], bounds[count, MUST_FAR] = must_near, must_far
        links[count, 0], links[count, 1], links[count, 2] = prism, heads[sector], sector
        heads[sector] = count
        count += 1
        dark[sector] = max(dark[sector], must_near if must_far <= dark[sector] else 0.0)
    return count
