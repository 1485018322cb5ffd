"""The visible area where every shadow runs on for ever, as among tall walls: one sweep round the eye.

The area is then a star, bounded at each bearing by the nearest face, and needs no shadows united.
"""

import numpy as np

from tabletop.board import Point, Point3
from tabletop.geometry.kernels.horizon import CLOSE, bearing, direction, shadow_stretch
from tabletop.geometry.kernels.jit import helper, inner
from tabletop.geometry.prisms import Floats, Ints, Solids

HAIR = 1e-8  # of a bearing: narrower gaps and shadows are passed over, so that no two sides of the star touch
SECTORS = 256
# A face's columns: its bearings; the vector whose product with a direction is its nearness; and bounds on that.
START, STOP, GX, GY, FURTHEST, NEAREST = range(6)


@helper
def star(solids: Solids, prisms: Ints, eye: Point3, height: float, size: Point) -> Floats:
    """The area's corners in order. There are none if some shadow ends, or the eye is up against something."""
    faces = np.empty((len(solids[0]) + len(prisms) + 6, 6))
    count = _fronts(solids, prisms, eye, height, size, faces)
    if count < 0:
        return faces[:0]
    order, active = np.empty(count, np.uint32), np.empty(count, np.uint32)
    count = _unhidden(faces, count, np.zeros(SECTORS + 1), np.zeros(SECTORS + 2, np.int64), active, order)
    found, room = -1, 4 * count
    while found < 0:
        corners = np.empty((room, 2))
        found = _sweep(faces, order[:count], active, eye, size, corners)
        room *= 4
    return corners[:found]


@inner
def _fronts(solids: Solids, prisms: Ints, eye: Point3, height: float, size: Point, found: Floats) -> int:
    """List the rim and the faces that look at the eye, each where its shadow begins. Their count, or -1."""
    corners, starts, faces, spans, _ = solids
    x, y, z = eye
    left, right, back, front = -x, size[0] - x, -y, size[1] - y
    if min(x, y, right, front) < CLOSE:
        return -1
    count = _add(found, 0, (right, back), (right, front), 1 / right, 0.0, 1.0)
    count = _add(found, count, (right, front), (left, front), 0.0, 1 / front, 1.0)
    count = _add(found, count, (left, front), (left, back), 1 / left, 0.0, 1.0)
    count = _add(found, count, (left, back), (right, back), 0.0, 1 / back, 1.0)
    for prism in prisms:
        first, last = shadow_stretch(spans[prism, 0] - z, spans[prism, 1] - z, height - z)
        if first >= last:
            continue
        if first > 0:
            return -1
        gap, after = 0.0, starts[prism]
        for step in range(np.int64(starts[prism + 1] - starts[prism])):
            face = np.uint32(starts[prism + 1] - 1 - step)
            offset = faces[face, 2] - faces[face, 0] * x - faces[face, 1] * y
            gap = max(gap, -offset)
            if offset < -HAIR:
                a, b = (corners[after, 0] - x, corners[after, 1] - y), (corners[face, 0] - x, corners[face, 1] - y)
                count = _add(found, count, a, b, faces[face, 0] / offset, faces[face, 1] / offset, last)
            after = face
        if gap < CLOSE:
            return -1
    return count


@inner
def _add(faces: Floats, count: int, a: Point, b: Point, gx: float, gy: float, scale: float) -> int:
    """Add the face from a to b; as two, if it passes bearing 0."""
    start, stop = bearing(a[0], a[1]), bearing(b[0], b[1])
    furthest = scale / max(abs(a[0]) + abs(a[1]), abs(b[0]) + abs(b[1]))
    nearest = scale / (max(min(a[0], b[0]), -max(a[0], b[0]), 0.0) + max(min(a[1], b[1]), -max(a[1], b[1]), 1e-30))
    while True:
        wraps = stop < start - 1
        faces[count, START], faces[count, STOP] = start, 4.0 if wraps else stop
        faces[count, GX], faces[count, GY] = gx * scale, gy * scale
        faces[count, FURTHEST], faces[count, NEAREST] = furthest, nearest
        count, start = count + 1, 0.0
        if not wraps:
            return count


@inner
def _unhidden(faces: Floats, count: int, dark: Floats, places: Ints, kept: Ints, order: Ints) -> int:
    """Put in order of their starts the faces that aren't plainly behind others, and count them."""
    for face in range(count):
        for sector in range(_sector(faces[face, START]) + 1, _sector(faces[face, STOP])):
            dark[sector] = max(dark[sector], faces[face, FURTHEST])
    total = 0
    for face in range(count):
        first, nearest = _sector(faces[face, START]), faces[face, NEAREST] * (1 + 1e-9)
        for sector in range(first, _sector(faces[face, STOP]) + 1):
            if nearest > dark[sector]:
                kept[total] = face
                places[first + 1] += 1
                total += 1
                break
    for sector in range(SECTORS):
        places[sector + 1] += places[sector]
    for i in range(total):
        sector = _sector(faces[kept[i], START])
        order[places[sector]] = kept[i]
        places[sector] += 1
    for i in range(1, total):
        moved, at = order[i], i
        while at and faces[order[at - 1], START] > faces[moved, START]:
            order[at] = order[at - 1]
            at -= 1
        order[at] = moved
    return total


@inner
def _sector(heading: float) -> int:
    return int(heading * (SECTORS / 4)) & (2 * SECTORS - 1)


@inner
def _nearness(faces: Floats, face: int, way: Point) -> float:
    return faces[face, GX] * way[0] + faces[face, GY] * way[1]  # type: ignore[no-any-return]


@inner
def _sweep(faces: Floats, order: Ints, active: Ints, eye: Point3, size: Point, corners: Floats) -> int:
    """Follow the nearest face once round. The count of corners, or -1 if there is no room."""
    now, begun, live, count, followed = 0.0, 0, 0, 0, -1
    while now < 4 - HAIR:
        if count + 3 > len(corners):
            return -1
        soon = now + HAIR
        while begun < len(order) and faces[order[begun], START] <= soon:
            active[live] = order[begun]
            begun, live = begun + 1, live + 1
        way, best, most, kept = direction(soon), 0, -1.0, 0
        for i in range(live):
            face = active[kept] = active[i]
            goes_on = faces[face, STOP] > soon
            near = _nearness(faces, face, way) if goes_on else -1.0
            kept += goes_on
            best, most = np.int64(face) if near > most else best, max(near, most)  # type: ignore[assignment]
        live = kept
        if best != followed:
            way = direction(now)
            if followed >= 0:
                count = _corner(corners, count, eye, size, way, _nearness(faces, followed, way))
            # A face seen almost edge on is far from its own line's course a hair before its start.
            near = _nearness(faces, best, direction(max(now, faces[best, START])))
            count, followed = _corner(corners, count, eye, size, way, near), best
        now = min(faces[best, STOP], faces[order[begun], START] if begun < len(order) else 4.0)
        for i in range(live):
            overtakes = bearing(faces[active[i], GY] - faces[best, GY], faces[best, GX] - faces[active[i], GX])
            now = min(now, overtakes if (overtakes > soon) & (active[i] != best) else 4.0)
    way = direction(now)
    count = _corner(corners, count, eye, size, direction(4.0), _nearness(faces, followed, way))
    return count - (abs(corners[count - 1, 1] - corners[0, 1]) < 10 * HAIR)  # type: ignore[no-any-return]


@inner
def _corner(corners: Floats, count: int, eye: Point3, size: Point, way: Point, nearness: float) -> int:
    """Add a corner, unless it is the last one again. It moves only along its bearing, so sides never cross."""
    nearness = max(nearness, way[0] / (size[0] - eye[0]), -way[0] / eye[0])
    nearness = max(nearness, way[1] / (size[1] - eye[1]), -way[1] / eye[1])
    x = corners[count, 0] = min(max(eye[0] + way[0] / nearness, 0.0), size[0])
    y = corners[count, 1] = min(max(eye[1] + way[1] / nearness, 0.0), size[1])
    return count + (count == 0 or abs(x - corners[count - 1, 0]) + abs(y - corners[count - 1, 1]) > 10 * HAIR)
