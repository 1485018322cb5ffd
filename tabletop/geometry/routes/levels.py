"""Where the centre of a base may be: level by level, and joined into areas that it can walk across."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import STEP, Figure, Going, Piece, Shape
from tabletop.geometry.bases import EPSILON
from tabletop.geometry.footing import obstructs
from tabletop.geometry.routes.rings import Floats, Ints, Rings, Shapes, pairs, polygons
from tabletop.geometry.shapes import footprint, quarter_segments, united
from tabletop.geometry.terrain import Terrain

HAIR = 1e-4  # a base is this much slimmer, to fit a gap of its own width, and a floor this much wider
RISE = STEP + EPSILON


def width_of(a: Figure) -> float:
    return a.base if a.shape == "round" else min(a.base, a.length or a.base)


class Mover(NamedTuple):
    """What terrain needs to know of a figure. An oval or rectangular base goes narrow way first."""

    radius: float
    stature: float
    going: Going

    @classmethod
    def of(cls, a: Figure, going: Going) -> Mover:
        width = width_of(a)
        return cls(width / 2 - min(HAIR, width / 100), a.stature, going)

    def meets(self, pieces: Iterable[Piece], low: float, high: float | None = None) -> list[Piece]:
        """The pieces that are in its way at this height, or anywhere from there up to `high`."""
        column = Figure(0, 0, low, height=self.stature + (0 if high is None else high - low))
        return [piece for piece in pieces if obstructs(piece, column)]

    def vaults(self, piece: Piece) -> bool:
        return self.going.climbs and piece.movement == "vault"

    def toll(self, piece: Piece) -> float:
        """What a vault over it costs, or what it adds to each inch of rough ground."""
        if self.going.profile in piece.exempt:
            return 0.0
        if piece.movement == "vault":
            return max(0.0, self.going.vault if piece.cost is None else piece.cost)
        return max(0.0, (self.going.rough if piece.cost is None else piece.cost) - 1)

    def kept_from(self, pieces: Iterable[Piece]) -> BaseGeometry:
        """Where its centre can't be without the base overlapping one of these."""
        return united([_widened(piece.shape, self.radius) for piece in pieces])


@lru_cache(maxsize=16384)
def _widened(shape: Shape, radius: float) -> BaseGeometry:
    return footprint(shape).buffer(radius, quarter_segments(radius))


@lru_cache(maxsize=16384)
def top_of(shape: Shape) -> BaseGeometry:
    """A footprint that overlaps its neighbours', so that no crack opens between them."""
    return footprint(shape).buffer(HAIR, join_style="mitre")


def pieces_by(terrain: Terrain, shape: BaseGeometry, distance: float) -> list[Piece]:
    """Those within this distance, and perhaps a few more by the corners."""
    _, found = terrain.tree.query(polygons(shape.buffer(distance + HAIR, join_style="mitre")), "intersects")
    return [terrain.pieces[index] for index in sorted(set(found.tolist()))]


def slows(rough: Piece, z: float) -> bool:
    """Whether rough ground is underfoot at this height."""
    return rough.elevation < z + RISE and rough.top > z + EPSILON


def is_step(piece: Piece, z: float) -> bool:
    """Whether a figure at this height steps up on to it freely."""
    return piece.bears and z + EPSILON < piece.top <= z + RISE


def climb_span(piece: Piece) -> tuple[float, float] | None:
    """The heights between which a figure can climb it. A climbable floor is reached from anywhere below."""
    if piece.movement != "climb" and not (piece.climbable and not piece.is_open):
        return None
    return (0.0 if piece.kind == "floor" else piece.elevation) - RISE, piece.top + RISE


def heights_joined(pieces: list[Piece], climbs: bool, low: float, high: float) -> tuple[float, float]:
    """These heights, widened to all that steps and climbs might lead to from them."""
    spans = [(top - RISE, top + RISE) for top in {0.0, *(piece.top for piece in pieces if piece.bears)}]
    if climbs:
        spans += filter(None, map(climb_span, pieces))
    for bottom, top in sorted(spans):
        high = max(high, top) if bottom <= high else high
    for bottom, top in sorted(spans, key=lambda span: -span[1]):
        low = min(low, bottom) if top >= low else low
    return low, high


class Levels:
    """`parts` are level polygons of room for the centre, and `areas` are parts joined by free steps.

    An area never passes over itself, so a straight line that stays in its outline can be walked. Where a ramp
    leads on to a bridge they stay apart, and `steps` lists the parts that meet.
    """

    def __init__(
        self, terrain: Terrain, mover: Mover, window: BaseGeometry, pieces: list[Piece], span: tuple[float, float]
    ) -> None:
        tops: dict[float, list[Piece]] = defaultdict(list)
        for piece in pieces:
            if piece.bears and max(span[0], EPSILON) <= piece.top <= span[1]:
                tops[round(piece.top, 6)].append(piece)
        surfaces = [(0.0, window, pieces)] if span[0] <= 0 else []
        for z, bearers in sorted(tops.items()):
            surface = united([top_of(piece.shape) for piece in bearers]).intersection(window)
            surfaces.append((z, surface, pieces_by(terrain, surface, mover.radius)))
        found = [(z, *room) for z, surface, near in surfaces for room in _rooms(mover, z, surface, near)]
        self._bearers, self._radius = [piece for piece in pieces if piece.bears], mover.radius
        self.z: Floats = np.array([z for z, _, _ in found])
        self.parts: Shapes = np.array([part for _, part, _ in found], dtype=object)
        self.standing: Shapes = np.array([part for _, _, part in found], dtype=object)  # off the barricades
        self.bounds: Floats = shapely.bounds(self.parts)
        self.area_of, self.steps = self._join()
        self.members = [(self.area_of == area).nonzero()[0] for area in range(self.area_of.max(initial=-1) + 1)]
        self.areas: Shapes = np.array([united(self.parts[parts]) for parts in self.members], dtype=object)
        self._brinks: dict[int, Rings] = {}
        self.walls: Shapes = shapely.boundary(self.areas)
        for shapes in (self.parts, self.standing, self.areas, self.walls):
            shapely.prepare(shapes)

    def _join(self) -> tuple[Ints, list[tuple[int, int]]]:
        group = np.arange(len(self.parts))
        if len(set(self.z.tolist())) < 2:
            return group, []
        low, high = shapely.STRtree(self.parts).query(self.parts, "intersects")
        rise = self.z[high] - self.z[low]
        under, over = low[rise > RISE], high[rise > RISE]
        stepped, steps = (rise > 0) & (rise <= RISE), []
        for i, j in sorted(zip(low[stepped].tolist(), high[stepped].tolist(), strict=True)):
            merged = np.where(group == group[j], group[i], group)
            if (merged[under] == merged[over]).any():
                steps.append((i, j))
            else:
                group = merged
        return np.unique(group, return_inverse=True)[1], steps

    def around(self, bounds: Floats) -> tuple[Ints, Ints]:
        """Pairs of one of these boxes and a part whose box meets it."""
        box, own = bounds.T[:, :, None], self.bounds.T
        return pairs((box[0] <= own[2]) & (box[2] >= own[0]) & (box[1] <= own[3]) & (box[3] >= own[1]))

    def supported(self, part: int) -> BaseGeometry:
        """Where on a part a move may end, less the corners and ledges that bear half of a base or less."""
        z, radius = self.z[part], self._radius
        room: BaseGeometry = self.standing[part]
        if z <= RISE:
            return room
        tops = [top_of(piece.shape) for piece in self._bearers if abs(piece.top - z) <= RISE]
        surface = united([top for top in tops if room.dwithin(top, 3 * radius)])

        # Half of a disc is borne along nearly the widest of these curves, and by a plank of the narrowest.
        borne, rest = [], surface
        for curve in (1.15, 0.9, 0.7, 0.45):
            rounded = surface.buffer(-curve * radius).buffer(curve * radius + 0.005)
            borne += list(polygons(rounded.intersection(rest.buffer(HAIR))))
            pieces = polygons(rest.difference(rounded))
            rest = united(pieces[shapely.area(pieces) > 1.5 * radius**2])
            if rest.is_empty:
                break
        return united(polygons(room.intersection(united(borne))))

    def brinks(self, area: int) -> Rings:
        """The outlines of its parts."""
        if area not in self._brinks:
            self._brinks[area] = Rings.of(self.parts[self.members[area]])
        return self._brinks[area]

    def height(self, area: int, points: Floats) -> Floats:
        """The height of an area at each of these points in it."""
        parts = self.members[area]
        if len(parts) == 1:
            return np.full(len(points), self.z[parts[0]])
        shapes = self.parts[parts[::-1], None]
        apart = 1.0 - shapely.intersects_xy(shapes, *points.T)  # far quicker than a distance, and mostly enough
        if (stray := apart.all(axis=0)).any():
            apart[:, stray] = shapely.distance(shapes, shapely.points(points[stray]))
        return np.asarray(self.z[parts[::-1][apart.argmin(axis=0)]])


def _rooms(mover: Mover, z: float, surface: BaseGeometry, near: list[Piece]) -> list[tuple[Any, Any]]:
    """Each connected piece of room on a surface, and as much of it as a move may end on."""
    met = mover.meets(near, z)
    room = surface.difference(mover.kept_from(piece for piece in met if not mover.vaults(piece)))
    if steps := [footprint(p.shape) for p in near if is_step(p, z)]:
        room = room.difference(united(steps))
    if barriers := [piece for piece in met if mover.vaults(piece)]:
        astride = mover.kept_from(barriers)
        return [(part, part.difference(astride)) for part in polygons(room)]
    return [(part, part) for part in polygons(room)]
