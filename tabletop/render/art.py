"""One piece's drawing: its own marks, and what its neighbours add to them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import STEP, Piece, Point
from tabletop.board.layout import Ground
from tabletop.geometry.shapes import footprint
from tabletop.render import fittings, nature, solids
from tabletop.render.colours import INK, WHITE
from tabletop.render.marks import Fill, Layer, Mark, Patches, Strokes, normals
from tabletop.render.pens import Points, polygons
from tabletop.render.sketch import SUN, Sketch, dashes, edges_of

SHADOW_PER_INCH = 0.3
LONGEST_SHADOW = 2.4
SPILL = 1.6  # inches that marks may lie outside a footprint: a door's leaf, a tree's shadow
HEADROOM = 1.0  # a floor this far up may have figures under it
NEAR = 0.05


def shadow_length(height: float) -> float:
    return min(height * SHADOW_PER_INCH + 0.04, LONGEST_SHADOW)


@dataclass(frozen=True, slots=True)
class Setting:
    """What a piece's surroundings do to its look."""

    shadows: tuple[Mark, ...] = ()  # that fall on its top
    overhead: bool = False  # there is room or a view under it
    head: Point | None = None  # of stairs
    label_at: Point | None = None
    label_room: float = 0.0  # inches clear round that


@dataclass(eq=False)
class Art:
    """Kept for as long as its piece is unchanged."""

    piece: Piece
    ground: Ground
    setting: Setting | None = None  # None until it is first drawn, and when a neighbour changes
    _marks: dict[tuple[bool, Point | None], tuple[list[Mark], list[Mark]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.area = footprint(self.piece.shape)
        self.casts = self.piece.sight == "solid" or self.piece.kind == "stairs"
        left, top, right, bottom = self.bounds = self.area.bounds
        spill = SPILL if self.piece.kind in ("door", "woods") else 0.5
        far = max(spill, shadow_length(self.piece.top) + 0.3)
        self.reach = (left - spill, top - spill, right + far, bottom + far)

    @property
    def leans_on_neighbours(self) -> bool:
        """Whether a change beside one end of it can alter the look of all of it."""
        return self.piece.kind == "stairs" or self.piece.elevation > 0

    @cached_property
    def edges(self) -> Points:
        return edges_of(self.area)

    @cached_property
    def plain(self) -> list[Mark]:
        """For a view so wide that a piece is a few pixels."""
        return [Fill(self.area, solids.PAINTS[self.piece.material])]

    @cached_property
    def ghost(self) -> list[Mark]:
        return fittings.ghost(Sketch(self.piece, False))

    @cached_property
    def dashed_edge(self) -> Mark:
        return Strokes(dashes(self.area, 0.25), 0.035, WHITE)

    @cached_property
    def body(self) -> Fill:
        return Fill(self.area, None)

    @cached_property
    def ground_shadow(self) -> Points:
        return self.sweep(0.0)

    def sweep(self, level: float) -> Points:
        """Quadrilaterals that make up its shadow on a surface, with its own footprint."""
        far = self.edges[normals(self.edges) @ SUN < -1e-6]
        return np.concatenate([far, far[:, ::-1] - SUN * shadow_length(self.piece.top - level)], axis=1)

    def marks(self, detailed: bool, head: Point | None) -> tuple[list[Mark], list[Mark]]:
        """What lies at its foot, and what lies at its top."""
        if (detailed, head) not in self._marks:
            self._marks[detailed, head] = self._draw(Sketch(self.piece, detailed), head)
        return self._marks[detailed, head]

    def _draw(self, sketch: Sketch, head: Point | None) -> tuple[list[Mark], list[Mark]]:
        match self.piece.kind:
            case "woods":
                return nature.woods(sketch)
            case "rubble":
                return nature.rubble(sketch), []
            case "crater":
                return nature.crater(sketch, self.ground), []
            case "water":
                return nature.water(sketch), []
            case "smoke":
                return [], nature.smoke(sketch)
            case "door":
                return [], fittings.door(sketch)
            case "window":
                return [], fittings.window(sketch)
            case "fence":
                return [], fittings.fence(sketch)
            case "ladder":
                return [], fittings.ladder(sketch)
            case "stairs":
                return [], fittings.stairs(sketch, head)
        return [], solids.solid(sketch, self.ground)

    def settle(self, near: Sequence[Art]) -> Setting:
        piece = self.piece
        if piece.kind == "stairs":
            landings = [a.area for a in near if a.piece.bears and abs(a.piece.top - piece.top) <= STEP]
            if not landings:
                return Setting()
            landing = min(landings, key=self.area.distance)
            meeting = landing.intersection(self.area.buffer(0.3, 2))
            x, y = (landing if meeting.is_empty else meeting).centroid.coords[0]
            return Setting(head=(x, y))
        if not self.casts and piece.kind != "fence":
            return Setting()
        overhead = piece.elevation >= HEADROOM and not self._rests_on(near)
        if not piece.bears:
            spot = self.area.point_on_surface()
            covered = any(a.casts and a.piece.top > piece.top and a.area.contains(spot) for a in near)
            return Setting(overhead=overhead, label_at=None if covered else (spot.x, spot.y))
        taller = [art for art in near if art.piece.top > piece.top + NEAR]
        return Setting(self._shadows_from(taller), overhead, None, *self._label_spot(taller))

    def _rests_on(self, near: Sequence[Art]) -> bool:
        spot, foot = self.area.point_on_surface(), self.piece.elevation
        return any(
            art.piece.sight == "solid" and art.piece.kind != "door"
            and art.piece.elevation < foot <= art.piece.top + NEAR and art.area.intersects(spot)
            for art in near
        )  # fmt: skip

    def _shadows_from(self, taller: Sequence[Art]) -> tuple[Mark, ...]:
        quads = [art.sweep(self.piece.top) for art in taller if art.casts]
        if not quads:
            return ()
        return (Layer([Patches(np.concatenate(quads), INK)], self.bounds, 78, self.body),)

    def _label_spot(self, taller: Sequence[Art]) -> tuple[Point | None, float]:
        """The middle of the widest part that nothing covers."""
        clear: BaseGeometry = self.area
        for art in taller:
            if art.piece.kind != "smoke" and clear.intersects(art.area):
                clear = clear.difference(art.area)
        if not (parts := polygons(clear)):  # pieces that meet exactly may leave only a line
            return None, 0.0
        if clear is self.area and clear.contains(middle := clear.centroid):
            return (middle.x, middle.y), middle.distance(clear.boundary)
        centre, edge = shapely.maximum_inscribed_circle(
            shapely.MultiPolygon(parts), max(0.1, clear.length / 300)
        ).coords
        return (centre[0], centre[1]), math.dist(centre, edge)
