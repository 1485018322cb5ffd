"""Where a figure stands: distance, contact, support, and whether it fits."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import ACROSS_BARRIER, STEP, Figure, Piece, Point
from tabletop.geometry import bases
from tabletop.geometry.bases import EPSILON, SLACK, gap, gap_to, outer_radius
from tabletop.geometry.shapes import united
from tabletop.geometry.terrain import Terrain

CONTACT = 0.01  # between base edges, in plan
CONTACT_HEIGHT = 1.0
HALF = 0.5 + EPSILON  # support must be above this

_CELL = 4.0
_MARGIN, _MOST_MARGINS = 2.0, 4  # a cell lists the pieces within some number of margins


class Placed(NamedTuple):
    """A piece with what the hot paths ask of it worked out."""

    piece: Piece
    footprint: BaseGeometry
    bounds: tuple[float, float, float, float]
    top: float
    movement: str
    bears: bool


def obstructs(piece: Piece, a: Figure) -> bool:
    """Whether a figure at this height must keep off the piece. It walks over what is only a step high."""
    return (
        piece.top > a.z + STEP + EPSILON
        and piece.elevation < a.z + a.stature - EPSILON
        and piece.movement in ("blocks", "vault")
    )


@lru_cache(256)
def _surface(*tops: BaseGeometry) -> tuple[BaseGeometry, BaseGeometry]:
    """Their union and its edge. A slide or a search asks about the same few again and again."""
    surface = united(tops)
    return surface, surface.boundary


class Footing:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._placed = lru_cache(maxsize=None)(self._place)
        self._cell = lru_cache(maxsize=16384)(self._query_cell)

    def _place(self, index: int) -> Placed:
        piece, footprint = self.terrain.pieces[index], self.terrain.footprints[index]
        return Placed(piece, footprint, footprint.bounds, piece.top, piece.movement, piece.bears)

    def _query(self, x: float, y: float, reach: float) -> list[Placed]:
        found = self.terrain.tree.query(shapely.box(x - reach, y - reach, x + reach, y + reach))
        return [self._placed(index) for index in sorted(found.tolist())]

    def _query_cell(self, column: float, row: float, margins: float) -> list[Placed]:
        return self._query((column + 0.5) * _CELL, (row + 0.5) * _CELL, _CELL / 2 + margins * _MARGIN)

    def around(self, x: float, y: float, reach: float) -> list[Placed]:
        """The pieces whose bounds come this near a point. A tree query costs ten times a cached cell."""
        if reach >= _MOST_MARGINS * _MARGIN:
            return self._query(x, y, min(reach, 1e9))
        left, top, right, bottom = x - reach, y - reach, x + reach, y + reach
        return [
            p
            for p in self._cell(x // _CELL, y // _CELL, reach // _MARGIN + 1)
            if (b := p.bounds)[0] <= right and b[2] >= left and b[1] <= bottom and b[3] >= top
        ]

    def _around_base(self, a: Figure) -> list[Placed]:
        return self.around(a.x, a.y, outer_radius(a) + SLACK)

    def in_contact(self, a: Figure, b: Figure) -> bool:
        apart, rise = gap(a, b), abs(a.z - b.z)
        if apart > ACROSS_BARRIER + EPSILON or rise > CONTACT_HEIGHT + EPSILON:
            return False
        if apart > CONTACT + EPSILON and (
            math.hypot(apart, rise) > ACROSS_BARRIER + EPSILON or not self._share_barrier(a, b)
        ):
            return False
        return not self._parted(*((a, b) if a.z <= b.z else (b, a)))

    def _share_barrier(self, a: Figure, b: Figure) -> bool:
        return any(
            p.movement == "vault" and _apart(a, p) <= SLACK and _apart(b, p) <= SLACK for p in self._around_base(a)
        )

    def _parted(self, low: Figure, high: Figure) -> bool:
        """Whether a wall stands between two neighbours, or a floor lies between them."""
        heads = min(low.z + low.height, high.z + high.height)
        middle = ((low.x + high.x) / 2, (low.y + high.y) / 2)
        for p in self.around(*middle, math.hypot(low.x - high.x, low.y - high.y) / 2):
            wall = p.top > high.z + STEP + EPSILON and p.piece.elevation < heads - EPSILON
            floor = p.top <= high.z + EPSILON and p.piece.elevation >= low.z + low.stature - EPSILON
            if p.movement == "blocks" and (wall or floor):
                between = _segment((low.x, low.y), (high.x, high.y))
                if p.footprint.intersects(between) if wall else p.footprint.covers(between):
                    return True
        return False

    def pieces_near(self, a: Figure, within: float, kind: str = "") -> dict[str, float]:
        near = self.around(a.x, a.y, outer_radius(a) + within + EPSILON)
        found = [(p.piece.id, _apart(a, p)) for p in near if not kind or p.piece.kind == kind]
        return dict(sorted((pair for pair in found if pair[1] <= within + EPSILON), key=lambda pair: pair[1]))

    def support(self, a: Figure) -> float:
        share = self.resting(a)
        return 1.0 if share < 1 and self.hold(a) else share

    def resting(self, a: Figure) -> float:
        """The share of the base on surfaces within a step of its z, ladders aside."""
        if abs(a.z) <= STEP + EPSILON:
            return 1.0
        under = [p.footprint for p in self._around_base(a) if _within_step(p, a.z)]
        if not under:
            return 0.0
        surface, edge = _surface(*under)
        if a.shape != "round":
            base: BaseGeometry = bases.outline(a)
        elif (centre := bases.point(a.x, a.y)).distance(edge) >= a.base / 2:
            return float(shapely.intersects_xy(surface, a.x, a.y))
        else:
            base = centre.buffer(a.base / 2, 32)
        return min(1.0, round(base.intersection(surface).area / base.area, 9))

    def hold(self, a: Figure) -> Piece | None:
        """The ladder, stairs or climbable piece that it is on, if any."""
        for p in self._around_base(a):
            if p.movement == "climb":
                within = p.piece.elevation - STEP - EPSILON <= a.z <= p.top + EPSILON
            elif p.piece.climbable:  # a floor is climbed from any height below it, as if by its posts
                foot = 0.0 if p.piece.kind == "floor" else p.piece.elevation
                within = foot - STEP - EPSILON <= a.z < p.top - EPSILON
            else:
                continue
            if within and gap_to(a, p.footprint if p.movement == "climb" else p.footprint.boundary) <= SLACK:
                return p.piece
        return None

    def surfaces(self, x: float, y: float) -> list[float]:
        width, depth = self.terrain.board.size
        if not (0 <= x <= width and 0 <= y <= depth):
            return []
        here = [
            p
            for p in self.around(x, y, 0.0)
            if p.movement in ("blocks", "vault") and shapely.intersects_xy(p.footprint, x, y)
        ]
        return [
            level
            for level in sorted({0.0, *(round(p.top, 9) for p in here if p.bears)})
            if not any(
                p.piece.elevation < level + STEP and p.top > level + (0 if p.bears else STEP) + EPSILON for p in here
            )
        ]

    def settle(self, a: Figure) -> Figure:
        """The figure on the surface under its centre, if that is within a step."""
        levels = [level for level in self.surfaces(a.x, a.y) if abs(level - a.z) <= STEP + EPSILON]
        return a.at(a.x, a.y, levels[-1]) if levels and abs(levels[-1] - a.z) > EPSILON else a

    def obstacles(self, a: Figure, reach: float) -> list[Placed]:
        """The pieces within this reach of its centre that are in the way at its height."""
        found = [p for p in self.around(a.x, a.y, reach) if obstructs(p.piece, a)]
        if any(p.bears and p.piece.elevation > 0 for p in found) and a.z > STEP and (held := self.hold(a)):
            # Nobody draws the hatch where a ladder or stairs meet a floor.
            hatches = self._hatches(held, a)
            return [p for p in found if p.piece.id not in hatches]
        return found

    def _hatches(self, held: Piece, a: Figure) -> set[str]:
        near = self._around_base(a)
        return {
            p.piece.id
            for ladder in near
            if ladder.piece is held and ladder.movement == "climb"
            for p in near
            if p.bears
            and held.elevation + STEP < p.piece.elevation <= held.top + STEP
            and p.footprint.distance(ladder.footprint) <= SLACK
        }

    def fits(self, a: Figure, among: Sequence[Figure] = ()) -> bool:
        return self.is_clear(a, among) and self.support(a) > HALF

    def is_clear(self, a: Figure, among: Sequence[Figure] = ()) -> bool:
        """Whether it is on the board and overlaps no terrain or base, supported or not."""
        width, depth = self.terrain.board.size
        slack = bases.slack(a)
        across, down = bases.half_extent(a)
        across, down = across - slack, down - slack
        if not (across <= a.x <= width - across and down <= a.y <= depth - down and a.z > -EPSILON):
            return False
        radius = outer_radius(a)
        for b in among:
            apart = radius + b.base + b.length  # ample, and cheaper than the true reach
            if -apart < a.x - b.x < apart and -apart < a.y - b.y < apart and bases.overlap(a, b):
                return False
        return not any(bases.overlaps_shape(a, p.footprint) for p in self.obstacles(a, radius))

    def nearest_spot(self, a: Figure, among: Sequence[Figure] = (), within: float = 6.0) -> Figure | None:
        if self.fits(a, among):
            settled = a if a.z > 0 and self.hold(a) else self.settle(a)
            return settled if settled is a or self.fits(settled, among) else a
        return self.search(a, among, within)

    def search(
        self,
        a: Figure,
        among: Sequence[Figure],
        within: float,
        *,
        resting: bool = True,
        passed: Sequence[Placed] = (),
        through_walls: bool = False,
    ) -> Figure | None:
        """The nearest clear place on its level, in a straight line that crosses no wall.

        Unless `resting`, it may hang in the air. It ends clear of the pieces that it has `passed` over in
        a fall, on either side of them.
        """

        def suits(spot: Figure) -> bool:
            return (
                self.is_clear(spot, among)
                and not any(bases.overlaps_shape(spot, p.footprint) for p in passed)
                and (not resting or self.resting(spot) > HALF)
            )

        if suits(spot := self.settle(a)):
            return spot
        if within <= 0:
            return None
        within = min(within, math.hypot(*self.terrain.board.size) + math.hypot(a.x, a.y))
        crossable = {id(p.piece) for p in passed}
        # Most spots are close by, and a small window is far cheaper.
        done, window = -1.0, min(within, 2 * outer_radius(a) + SLACK)
        while done < within:
            obstacles = self.obstacles(a, window + outer_radius(a))
            walls = [
                p.footprint
                for p in obstacles
                if p.movement == "blocks"
                and id(p.piece) not in crossable
                and not shapely.intersects_xy(p.footprint, a.x, a.y)
            ]
            for x, y in self._candidates(a, among, [*obstacles, *passed], window, resting):
                in_reach = through_walls or not shapely.intersects(_segment((a.x, a.y), (x, y)), walls).any()
                if in_reach and suits(spot := self.settle(a.at(x, y))):
                    return spot
            done, window = window, min(within, 3 * window)
        return None

    def _candidates(
        self, a: Figure, among: Sequence[Figure], obstacles: list[Placed], window: float, resting: bool
    ) -> Iterator[Point]:
        """Points on the edge of the room that its centre has, nearest first."""
        width, depth = self.terrain.board.size
        across, down = bases.half_extent(a)
        if 2 * across > width or 2 * down > depth:
            return
        radius = outer_radius(a)
        reach = window + radius + SLACK
        view = shapely.box(a.x - reach, a.y - reach, a.x + reach, a.y + reach)
        taken = [p.footprint.intersection(view) for p in obstacles] + [
            bases.outline(b)
            for b in among
            if bases.share_height(a, b) and math.hypot(a.x - b.x, a.y - b.y) < reach + outer_radius(b)
        ]
        room = shapely.box(across, down, width - across, depth - down).intersection(view)
        # A hair smaller, so that a gap of exactly its own width leaves room.
        room = room.difference(bases.grown(shapely.union_all(taken), bases.shrunk(a, bases.slack(a) / 8)))
        rooms = [room]
        if resting and abs(a.z) > STEP + EPSILON:
            surface = united([p.footprint for p in self.around(a.x, a.y, reach) if _within_step(p, a.z)])
            # On a straight edge a hair inside is enough; corners and planks need more.
            rooms = [room.intersection(surface.buffer(-radius * inset)) for inset in (0.02, 0.2, 0.4, 0.6)]
        sides = np.concatenate([bases.edges(shapely.segmentize(r, max(radius, window / 24))) for r in rooms])
        start, along = sides[:, 0], sides[:, 1] - sides[:, 0]
        centre = np.array([a.x, a.y])
        share = ((centre - start) * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-18)
        points = np.unique((start + along * share.clip(0, 1)[:, None]).round(9), axis=0)
        distances = np.hypot(*(points - centre).T).round(9)
        for index in np.argsort(distances, kind="stable"):
            if distances[index] <= window:
                yield float(points[index, 0]), float(points[index, 1])


def _within_step(p: Placed, z: float) -> bool:
    return p.bears and abs(p.top - z) <= STEP + EPSILON


def _apart(a: Figure, p: Placed) -> float:
    rise = max(0.0, p.piece.elevation - a.z - a.stature, a.z - p.top)
    return math.hypot(gap_to(a, p.footprint), rise)


def _segment(start: Point, end: Point) -> BaseGeometry:
    return shapely.Point(start) if start == end else shapely.linestrings([start, end])
