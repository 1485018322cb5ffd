"""Terrain cut into convex upright prisms, which is how every kind of sight reads it."""

import math
from collections.abc import Container, Iterable
from copy import copy
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from numpy.typing import NDArray

from tabletop.board import Piece, Point, Shape
from tabletop.geometry.shapes import footprint
from tabletop.geometry.terrain import Terrain

Corners = tuple[Point, ...]  # convex, turning from +x towards +y
Prism = tuple[Corners, float, float]  # with its bottom and top
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
# corners; starts, where each prism's corners begin; faces, the outward unit normal of the edge that leaves each
# corner and its offset along that; spans, each prism's bottom and top; and circles round them, as x, y, radius.
Solids = tuple[Floats, Ints, Floats, Floats, Floats]

BEDROCK = -1e6  # the bottom of whatever stands on the ground, so that no line slips under it
HEADINGS = 32  # directions in half a turn along which prisms are indexed
BANDS = 256  # steps along each of them


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])


def _merged(triangles: list[list[Point]]) -> list[list[Point]]:
    """Join neighbours for as long as they stay convex (Hertel and Mehlhorn)."""
    after = {(t[i - 2], t[i - 1]): t[i] for t in triangles for i in range(3)}
    before = {(t[i - 1], t[i]): t[i - 2] for t in triangles for i in range(3)}
    for a, b in sorted((e for e in after if e < e[::-1] and e[::-1] in after), key=lambda e: -math.dist(*e)):
        joints = (before[a, b], a, after[b, a]), (before[b, a], b, after[a, b])
        if all(_turn(p, q, r) >= 0 and p != r for p, q, r in joints):
            for p, q, r in joints:
                after[p, q], before[q, r] = r, p
            del after[a, b], after[b, a]
    rings = []
    while after:
        (a, b), ring = next(iter(after)), []
        while (a, b) in after:
            ring.append(a)
            a, b = b, after.pop((a, b))
        rings.append(ring)
    return rings


def _ring(polygon: shapely.Polygon) -> list[Point]:
    points = [(x, y) for x, y in shapely.get_coordinates(polygon)[:-1].tolist()]
    area = sum(_turn(points[0], points[i - 1], points[i]) for i in range(2, len(points)))
    return points if area > 0 else points[::-1]


@lru_cache(maxsize=65536)
def convex_parts(shape: Shape) -> tuple[Corners, ...]:
    """Convex polygons that tile the footprint."""
    outline = footprint(shape)
    if outline.convex_hull.area - outline.area < 1e-12:
        rings = [_ring(outline.convex_hull)]  # type: ignore[arg-type]
    else:
        rings = _merged([_ring(t) for t in shapely.get_parts(shapely.constrained_delaunay_triangles(outline))])
    # An edge with no length has no direction either.
    rings = [[p for i, p in enumerate(ring) if math.dist(p, ring[i - 1]) > 1e-10] for ring in rings]
    return tuple(tuple(ring) for ring in rings if len(ring) > 2)


class Prisms:
    """The prisms of some pieces, as a list for Python and as arrays for the kernels."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.items: list[Prism] = []
        self.owners: list[Piece] = []
        for piece in pieces:
            bottom, top = BEDROCK if piece.elevation <= 0 else piece.elevation, piece.top
            for corners in convex_parts(piece.shape):
                self.items.append((corners, bottom, top))
                self.owners.append(piece)
        # Prism i has corners[starts[i] : starts[i + 1]].
        self.starts: Ints = np.cumsum([0, *(len(prism[0]) for prism in self.items)], dtype=np.int64)
        flat = chain.from_iterable(chain.from_iterable(prism[0] for prism in self.items))
        self.corners: Floats = np.fromiter(flat, float).reshape(-1, 2)
        self._bands: dict[int, tuple[float, float, float, float, list[int], list[int]]] = {}
        self._present = -1  # a bit for each prism that `along` may find

    def without(self, pieces: Container[str]) -> Prisms:
        """A twin that shares this one's index, and in which `along` passes over the pieces with these ids."""
        twin = copy(self)
        twin._present = ~sum(1 << i for i, owner in enumerate(self.owners) if owner.id in pieces)
        return twin

    @cached_property
    def arrays(self) -> Solids:
        corners, starts = self.corners, self.starts
        following = np.arange(1, len(corners) + 1)
        following[starts[1:] - 1] = starts[:-1]
        dx, dy = (corners[following] - corners).T
        normals = np.column_stack([dy, -dx]) / np.hypot(dx, dy)[:, None]
        faces = np.column_stack([normals, (normals * corners).sum(axis=1)])
        spans = np.array([prism[1:] for prism in self.items], dtype=float).reshape(-1, 2)
        low, high = np.minimum.reduceat(corners, starts[:-1]), np.maximum.reduceat(corners, starts[:-1])
        circles = np.column_stack([(low + high) / 2, np.hypot(*(high - low).T) / 2])
        return corners, starts.astype(np.uint32), faces, spans, circles

    def along(self, ax: float, ay: float, bx: float, by: float, margin: float) -> list[int]:
        """Every prism within `margin` of the segment in plan, and a few more.

        These are the ones in a box turned to fit the segment. Sets are bits of an int, as a tree query
        from Python would cost more than the rest of a sight line.
        """
        if not self.items:
            return []
        heading = round(math.atan2(by - ay, bx - ax) * (HEADINGS / math.pi))
        found = self._present
        for axis in (heading % HEADINGS, (heading + HEADINGS // 2) % HEADINGS):
            cos, sin, origin, scale, begun, unfinished = self._bands.get(axis) or self._index(axis)
            low, high = ax * cos + ay * sin - origin, bx * cos + by * sin - origin
            if low > high:
                low, high = high, low
            first, last = int((low - margin) * scale), int((high + margin) * scale)
            if first >= BANDS or last < 0:
                return []
            found &= unfinished[first if first > 0 else 0] & begun[last if last < BANDS else -1]
        indices = []
        while found:
            index = found.bit_length() - 1
            indices.append(index)
            found ^= 1 << index
        return indices

    def _index(self, axis: int) -> tuple[float, float, float, float, list[int], list[int]]:
        """For each band along an axis: the prisms that have begun by it, and those that haven't ended."""
        cos, sin = math.cos(axis * math.pi / HEADINGS), math.sin(axis * math.pi / HEADINGS)
        reach = self.corners[:, 0] * cos + self.corners[:, 1] * sin
        origin = float(reach.min()) - 1
        scale = BANDS / (float(reach.max()) + 1 - origin)
        steps = ((reach - origin) * scale).astype(np.int16)
        bands = np.arange(BANDS, dtype=np.int16)[:, None]
        firsts, lasts = (extreme.reduceat(steps, self.starts[:-1]) for extreme in (np.minimum, np.maximum))
        begun, unfinished = (
            [int.from_bytes(row.tobytes(), "little") for row in np.packbits(bits, axis=1, bitorder="little")]
            for bits in (firsts <= bands, lasts >= bands)
        )
        self._bands[axis] = (cos, sin, origin, scale, begun, unfinished)
        return self._bands[axis]


_solids: WeakKeyDictionary[Terrain, Prisms] = WeakKeyDictionary()


def solids_of(terrain: Terrain) -> Prisms:
    """The prisms that block sight, made once for a terrain."""
    if terrain not in _solids:
        _solids[terrain] = Prisms(piece for piece in terrain.pieces if piece.sight == "solid")
    return _solids[terrain]
