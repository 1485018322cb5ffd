"""The part of a level plane that one eye sees.

A convex prism's shadow on the plane is convex, so it is just a few lines. The area's outline is what is left
of each line outside every other shadow. Each line is first pushed out by its own random hair's breadth: that
closes seams, and leaves no three lines through one point, so the pieces link up into valid rings.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tabletop.board import Point, Point3
from tabletop.geometry.kernels.horizon import (
    CLOSE,
    SLACK,
    Horizon,
    bearing,
    new_horizon,
    prisms_in,
    shadow_stretch,
    survey,
    turn,
)
from tabletop.geometry.kernels.jit import helper, inner, kernel
from tabletop.geometry.kernels.rings import as_wkb, ring_as_wkb
from tabletop.geometry.kernels.star import star
from tabletop.geometry.prisms import Floats, Ints, Solids
from tabletop.geometry.rays import TOUCH

RIMS = 4  # the first lines are the board's rim, each a shadow by itself
FAR = 1e7  # inches along a line that stand for its endless end

# The stretch of a line inside a shadow: from and to where along it, and the lines that it crosses there.
Cut = tuple[float, float, int, int]


@kernel
def see_area(solids: Solids, eye: Point3, height: float, size: Point, seed: int) -> NDArray[np.uint8]:
    """The area as WKB; or no bytes, in the rare case that this seed left lines too close to tell apart."""
    x, y, z = eye
    box = (0.0, 0.0, size[0], size[1])
    around = (min(x, 0.0), min(y, 0.0), max(x, size[0]), max(y, size[1]))
    prisms = prisms_in(solids, around, min(z, height), max(z, height))
    corners = star(solids, prisms, eye, height, size)
    if len(corners):
        return ring_as_wkb(corners)

    sectors = 64
    while sectors * sectors < 256 * len(prisms):
        sectors *= 2
    entries, room = -1, 8 * sectors
    while entries < 0:
        horizon = new_horizon(solids, sectors, room)
        entries = survey(horizon, solids, prisms, eye, box, height, height)
        room *= 4
    lines, owners, shadows = _cast(solids, horizon.links[:entries], eye, height, size, seed)
    count, room = -1, 2 * len(lines)
    while count < 0:
        ends, meets = np.empty((room, 2)), np.empty((room, 2), np.int64)
        firsts, tried = np.empty(len(lines) + 1, np.int64), np.full(len(shadows), -1)
        count = _outline(horizon, lines, owners, shadows, tried, ends, meets, firsts)
        room *= 4

    corners, following = np.empty((count, 2)), np.full(count, -1)
    for line in range(len(lines)):
        for piece in range(firsts[line], firsts[line + 1]):
            px, py = _along(lines, line, ends[piece, 0])
            corners[piece, 0], corners[piece, 1] = min(max(x + px, 0.0), size[0]), min(max(y + py, 0.0), size[1])
            other = meets[piece, 1]
            if other >= 0:
                for after in range(firsts[other], firsts[other + 1]):
                    if meets[after, 0] == line:
                        following[piece] = after
    return as_wkb(corners, following)


@helper
def _cast(
    solids: Solids, links: NDArray[np.int32], eye: Point3, height: float, size: Point, seed: int
) -> tuple[Floats, Ints, Ints]:
    """Lines as (outward normal, offset from the eye); the prism of each; and each prism's range of lines."""
    starts = solids[1]
    room = RIMS
    for entry in range(len(links)):
        if entry == 0 or links[entry, 0] != links[entry - 1, 0]:
            room += np.int64(starts[links[entry, 0] + 1] - starts[links[entry, 0]]) + 2  # type: ignore[assignment]
    lines, owners = np.empty((room, 3)), np.full(room, -1)
    shadows = np.zeros((len(starts) - 1, 2), np.uint32)
    _put(lines, 0, 1.0, 0.0, -eye[0])
    _put(lines, 1, 0.0, 1.0, -eye[1])
    _put(lines, 2, -1.0, 0.0, eye[0] - size[0])
    count = _put(lines, 3, 0.0, -1.0, eye[1] - size[1])
    for entry in range(len(links)):
        prism = links[entry, 0]
        if entry == 0 or prism != links[entry - 1, 0]:
            first, count = count, _shadow(solids, prism, eye, height, lines, count)
            shadows[prism, 0], shadows[prism, 1] = first, count
            for line in range(first, count):
                seed = (seed * 1664525 + 1013904223) & 0xFFFFFFFF
                lines[line, 2] += SLACK * (0.02 + 0.4 * seed / 2**32)
                owners[line] = prism
    return lines[:count], owners, shadows


@inner
def _put(lines: Floats, count: int, nx: float, ny: float, offset: float) -> int:
    lines[count, 0], lines[count, 1], lines[count, 2] = nx, ny, offset
    return count + 1


@inner
def _shadow(solids: Solids, prism: int, eye: Point3, height: float, lines: Floats, count: int) -> int:
    """Add the lines round one prism's shadow, if it has one."""
    corners, starts, faces, spans, _ = solids
    x, y, z = eye
    first, last = shadow_stretch(spans[prism, 0] - z, spans[prism, 1] - z, height - z)
    if first >= last:
        return count
    begin, end = starts[prism], starts[prism + 1]
    outside, before = False, count
    ax, ay = bx, by = corners[begin, 0] - x, corners[begin, 1] - y
    for face in range(begin, end):
        outside |= faces[face, 2] - faces[face, 0] * x - faces[face, 1] * y < -TOUCH
        px, py = corners[face, 0] - x, corners[face, 1] - y
        ax, ay = (px, py) if ax * py < ay * px else (ax, ay)
        bx, by = (px, py) if bx * py > by * px else (bx, by)
    for face in range(begin, end):
        nx, ny = faces[face, 0], faces[face, 1]
        offset = faces[face, 2] - nx * x - ny * y
        if offset < -TOUCH:
            count = _put(lines, count, nx, ny, offset / last)
        elif offset <= TOUCH and not outside:
            count = _put(lines, count, nx, ny, 0.0)
        elif offset > TOUCH and offset < first * FAR:
            count = _put(lines, count, nx, ny, offset / first)
    if outside:
        a, b = 1 / math.sqrt(ax * ax + ay * ay), 1 / math.sqrt(bx * bx + by * by)
        count = _put(lines, count, ay * a, -ax * a, 0.0)
        count = _put(lines, count, -by * b, bx * b, 0.0)
    elif count == before:  # the eye is buried, and the shadow is everywhere
        count = _put(lines, count, 1.0, 0.0, FAR)
    return count


@inner
def _along(lines: Floats, line: int, distance: float) -> Point:
    """A point on a line, which runs so that the rings round what is seen have a positive area."""
    nx, ny, offset = lines[line, 0], lines[line, 1], lines[line, 2]
    return nx * offset + ny * distance, ny * offset - nx * distance


@inner
def _inside(lines: Floats, line: int, first: int, last: int, side: float, cut: Cut) -> Cut:
    """The part of a cut that is behind (side 1) or before (-1) all of these lines. It may be empty."""
    nx, ny, offset = lines[line, 0], lines[line, 1], lines[line, 2]
    low, high, enters, leaves = cut
    for other in range(np.int64(first), np.int64(last)):
        room = side * (lines[other, 2] - offset * (lines[other, 0] * nx + lines[other, 1] * ny))
        rate = side * (lines[other, 0] * ny - lines[other, 1] * nx) + 1e-300
        crossing = room / rate
        since = crossing if (rate < 0) & (other != line) else -FAR
        until = crossing if (rate > 0) & (other != line) else FAR
        enters, leaves = other if since > low else enters, other if until < high else leaves
        low, high = max(low, since), min(high, until)
    return low, high, enters, leaves


@inner
def _outline(
    horizon: Horizon, lines: Floats, owners: Ints, shadows: Ints, tried: Ints, ends: Floats, meets: Ints, firsts: Ints
) -> int:
    """List each line's pieces: where they end, and on which lines. Their count, or -1 if there is no room."""
    heads, links = horizon.heads, horizon.links
    sectors, count = len(heads), 0
    for line in range(len(lines)):
        start = firsts[line] = count
        owner = owners[line]
        first, last = (shadows[owner, 0], shadows[owner, 1]) if owner >= 0 else (0, 0)
        whole = _inside(lines, line, first, last, 1.0, (-FAR, FAR, -1, -1))
        low, high, enters, leaves = _inside(lines, line, 0, RIMS, -1.0, whole)
        if low >= high:
            continue
        if count == len(ends):
            return -1
        ends[count, 0], ends[count, 1], meets[count, 0], meets[count, 1] = low, high, enters, leaves
        count += 1

        since, until = 0, sectors - 1
        if abs(lines[line, 2]) > CLOSE or low > CLOSE or high < -CLOSE:
            (ax, ay), (bx, by) = _along(lines, line, low), _along(lines, line, high)
            a = bearing(ax, ay)
            b = a + turn(a, bearing(bx, by))
            since, until = int((min(a, b) + 4) * sectors / 4), int((max(a, b) + 4) * sectors / 4)
        for step in range(since, until + 1):
            entry = heads[step & (sectors - 1)]
            while entry >= 0 and count > start:
                prism, entry = links[entry, 0], links[entry, 1]
                if (tried[prism] != line) & (prism != owner) & (shadows[prism, 0] < shadows[prism, 1]):
                    tried[prism] = line
                    cut = _inside(lines, line, shadows[prism, 0], shadows[prism, 1], 1.0, (low, high, -1, -1))
                    if cut[0] < cut[1]:
                        if count == len(ends):
                            return -1
                        count = _remove(cut, ends, meets, start, count)
            if count == start:
                break
    firsts[len(lines)] = count
    return count


@inner
def _remove(cut: Cut, ends: Floats, meets: Ints, start: int, count: int) -> int:
    """Take a stretch out of the last pieces, which are all of one line and in no order."""
    since, until, enters, leaves = cut
    for piece in range(count - 1, start - 1, -1):
        low, high = ends[piece, 0], ends[piece, 1]
        if until <= low or since >= high:
            continue
        if since <= low and until >= high:
            count -= 1
            ends[piece, 0], ends[piece, 1] = ends[count, 0], ends[count, 1]
            meets[piece, 0], meets[piece, 1] = meets[count, 0], meets[count, 1]
        elif since <= low:
            ends[piece, 0], meets[piece, 0] = until, leaves
        else:
            if until < high:
                ends[count, 0], ends[count, 1], meets[count, 0], meets[count, 1] = until, high, leaves, meets[piece, 1]
                count += 1
            ends[piece, 1], meets[piece, 1] = since, enters
    return count
