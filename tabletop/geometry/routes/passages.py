"""Ways from one area to another: climbs, and steps where an area would otherwise pass over itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import STEP, Piece, Point3
from tabletop.geometry.bases import EPSILON, SLACK
from tabletop.geometry.routes.levels import HAIR, RISE, Levels, Mover, climb_span, pieces_by
from tabletop.geometry.routes.rings import Bools, Floats, lengths, polygons, segments
from tabletop.geometry.shapes import footprint, line_length, quarter_segments, united
from tabletop.geometry.terrain import Terrain

SPACING = 1.0  # between the places where a search may climb or step
TOUCH = 0.75 * SLACK  # how far a climber's base may be from what it climbs
STRIDE = 0.5  # and how far from the top of it the figure may step off


class Way(NamedTuple):
    """A stretch that is no walk across an area. It costs its length, or nothing if it is a free step."""

    points: tuple[Point3, ...]
    piece: str = ""
    free: bool = False

    @property
    def cost(self) -> float:
        return 0.0 if self.free else line_length(self.points)

    def reversed(self) -> Way:
        return self._replace(points=self.points[::-1])


def nearest(shape: BaseGeometry, points: Floats) -> Floats:
    return shapely.get_coordinates(shapely.shortest_line(shape, shapely.points(points)))[::2]


def inset(shape: BaseGeometry, by: float = HAIR / 5) -> BaseGeometry:
    return shape.buffer(-by, join_style="mitre")


def along(line: BaseGeometry, spacing: float) -> Floats:
    return np.unique(shapely.get_coordinates(line.segmentize(spacing + 0.01)), axis=0)


@dataclass(frozen=True)
class Passage:
    """Up from a foot to the crest, across, and down on to a head; or the other way."""

    piece: str  # none for a free step
    areas: tuple[int, int]
    heights: tuple[float, float, float]  # of the foot, the crest and the head
    feet: BaseGeometry
    heads: BaseGeometry
    climb: Climb | None = None

    @property
    def outline(self) -> BaseGeometry:
        return self.climb.outline if self.climb else self.feet

    def facing(self, points: Floats) -> Floats:
        """The nearest points of what is climbed; of its edge, unless a figure can stand within that."""
        solid = self.climb is not None and self.climb.piece.movement != "climb"
        return nearest(self.outline.boundary if solid else self.outline, points)

    def links(self, near: Floats, *, any_length: bool = False) -> tuple[Floats, Floats]:
        """The feet nearest to these points, and their heads, where the way between is open."""
        feet = nearest(self.feet, near)
        if self.climb is None:
            return feet, feet
        if not any_length:  # a foot far from its point would depend on how much of the board is in view
            feet = feet[lengths(feet - near) <= self.climb.leeway]
        over = self.heights[1] > self.heights[2]
        heads = nearest(self.heads, self.climb.beyond(feet) if over else feet)
        sound = self.climb.joins(feet, heads, self.heights[1], over, any_length)
        return feet[sound], heads[sound]

    def costs(self, feet: Floats, heads: Floats) -> Floats:
        low, crest, high = self.heights
        return lengths(heads - feet) + (2 * crest - low - high if self.piece else 0.0)

    def way(self, foot: Floats, head: Floats) -> Way:
        (x, y), (u, v), (low, crest, high) = foot.tolist(), head.tolist(), self.heights
        return Way(((x, y, low), (x, y, crest), (u, v, crest), (u, v, high)), self.piece, not self.piece)


def steps(levels: Levels) -> Iterator[tuple[Passage, Floats]]:
    """Each passage, with the points along it that a search tries."""
    for low, high in levels.steps:
        shared = inset(levels.parts[low].intersection(levels.parts[high]))
        if not shared.is_empty:
            heights = (float(levels.z[low]), float(levels.z[high]), float(levels.z[high]))
            passage = Passage("", (levels.area_of[low], levels.area_of[high]), heights, shared, shared)
            # On the board's own lattice, so that they are the same however much of the edge is in the patch.
            lattice = np.unique((along(shared, SPACING / 4) * 2 / SPACING).round(), axis=0) * SPACING / 2
            yield passage, np.vstack([shapely.get_coordinates(shared), lattice])


class Climb:
    """One ladder, flight of stairs or climbable piece. A figure goes straight up with its base touching it."""

    def __init__(self, terrain: Terrain, levels: Levels, mover: Mover, piece: Piece) -> None:
        self.piece, self._levels, self._mover = piece, levels, mover
        self.outline = footprint(piece.shape)
        self._surround = self.outline.buffer(mover.radius + STRIDE, 4)
        self.leeway = mover.radius + STRIDE
        self._touch = self.outline.buffer(mover.radius + TOUCH, quarter_segments(mover.radius))
        self._near = pieces_by(terrain, self._surround, mover.radius)
        low, high = self._span = climb_span(piece) or (0.0, 0.0)
        usable = (levels.z >= low) & (levels.z <= high) & shapely.intersects(levels.parts, self._surround)
        self._parts: list[int] = usable.nonzero()[0].tolist()
        self._rooms = {part: levels.standing[part].intersection(self._surround) for part in self._parts}
        # A charge tries many places at one height.
        self.shaft, self._walls = lru_cache(32)(self._shaft), lru_cache(32)(self._walls_between)

    @cached_property
    def _hatches(self) -> list[Piece]:
        """Nobody draws the hatch where a ladder or stairs meet a floor."""
        ladder = self.piece
        return [
            piece
            for piece in self._near
            if ladder.movement == "climb"
            and piece.bears
            and ladder.elevation + STEP < piece.elevation <= ladder.top + STEP
            and footprint(piece.shape).distance(self.outline) <= SLACK
        ]

    def _shaft(self, part: int, crest: float, *, hatch: bool = False) -> BaseGeometry:
        """Where on a part, within touch of the piece, there is room to climb this high."""
        met = self._mover.meets(self._near, self._levels.z[part], crest)
        met = [piece for piece in met if not (hatch and piece in self._hatches)]
        room = inset(self._rooms[part].difference(self._mover.kept_from(met)))
        return united(polygons(room.intersection(self._touch)))

    def passages(self, *, hatch: bool = False) -> list[Passage]:
        levels, top, found = self._levels, self.piece.top, []
        scaled = self.piece.climbable and not self.piece.bears and self.piece.movement == "blocks"
        for low, high in product(self._parts, repeat=2):
            foot, head = float(levels.z[low]), float(levels.z[high])
            ends = []
            if head - foot > RISE:
                ends.append((head, inset(self._rooms[high], 10 * HAIR)))
            if scaled and top - max(foot, head) > RISE:
                ends.append((top, self.shaft(high, top)))
            for crest, heads in ends:
                if not heads.is_empty and not (feet := self.shaft(low, crest, hatch=hatch)).is_empty:
                    areas = (levels.area_of[low], levels.area_of[high])
                    found.append(Passage(self.piece.id, areas, (foot, crest, head), feet, heads, self))
        return found

    def tried(self) -> Iterator[tuple[Passage, Floats]]:
        """Each passage, with the points that a search tries. A hatch is used only where there is no other way."""
        ladder = self.piece.movement == "climb"
        points = along(self.outline.simplify(0.03), SPACING / 2 if ladder else SPACING)
        points = np.vstack([points, shapely.get_coordinates(self.outline.centroid)]) if ladder else points
        open_air = [passage for passage in self.passages() if len(passage.links(points)[0])]
        served = {(passage.areas, passage.heights) for passage in open_air}
        hatches = self.passages(hatch=True) if self._hatches else []
        for passage in open_air + [p for p in hatches if (p.areas, p.heights) not in served]:
            yield passage, points

    def beyond(self, feet: Floats) -> Floats:
        """Points across a wall from these."""
        inward = nearest(self.outline, feet) - feet
        return feet + inward / np.maximum(lengths(inward), EPSILON)[:, None] * self._across

    @cached_property
    def _across(self) -> float:
        return float(2 * self._mover.radius + 2 * self.outline.area / self.outline.length)

    def joins(self, feet: Floats, heads: Floats, crest: float, over: bool, any_length: bool) -> Bools:
        sound = self.is_clear(feet, heads, crest, crest)
        if not any_length:
            sound &= lengths(heads - feet) <= (self._across if over else 2 * self._mover.radius) + STRIDE
        if over:
            sound &= shapely.intersects(self.outline, segments(feet, heads))
        return sound

    def is_clear(self, starts: Floats, ends: Floats, low: float, high: float) -> Bools:
        lines = segments(starts, ends + 1e-12)
        return np.asarray(~shapely.dwithin(self._walls(low, high), lines, self._mover.radius - SLACK))

    def _walls_between(self, low: float, high: float) -> BaseGeometry:
        met = [piece for piece in self._mover.meets(self._near, low, high) if piece not in self._hatches]
        return united([footprint(piece.shape) for piece in met])

    def ways_off(self, point: Point3) -> Iterator[tuple[int, Way]]:
        """From a point on the way up to each area that a climber can step on to."""
        x, y, z = point
        here, levels = np.array([[x, y]]), self._levels

        def to_shaft(foot: Floats) -> bool:
            return bool(lengths(foot - here[0]) <= self.leeway and self.is_clear(here, foot[None], z, z)[0])

        if not self._span[0] <= z <= self._span[1]:
            return
        for part in self._parts:
            if levels.z[part] < z and not (shaft := self.shaft(part, z, hatch=True)).is_empty:
                foot = nearest(shaft, here)[0]
                if to_shaft(foot):
                    (u, v), floor = foot.tolist(), float(levels.z[part])
                    yield levels.area_of[part], Way((point, (u, v, z), (u, v, floor)), self.piece.id)
        for passage in self._every_passage:
            low, crest, _ = passage.heights
            for foot, head in zip(*passage.links(here, any_length=True), strict=True):
                if low < z <= crest + RISE and to_shaft(foot):
                    _, (u, v, _), *rest = passage.way(foot, head).points
                    rise = [(u, v, z), (u, v, crest)] if z < crest - EPSILON else []
                    yield passage.areas[1], Way((point, *rise, *rest), self.piece.id)

    @cached_property
    def _every_passage(self) -> list[Passage]:
        return self.passages(hatch=True)
