"""The other bases, as obstacles to one mover."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure
from tabletop.geometry import bases
from tabletop.geometry.bases import EPSILON, SLACK, outer_radius
from tabletop.geometry.routes.levels import HAIR
from tabletop.geometry.routes.passages import Way
from tabletop.geometry.routes.patch import Patch
from tabletop.geometry.routes.rings import Bools, Floats, Ints, Nodes, Rings, Shapes, pairs, segments
from tabletop.geometry.routes.scope import Scope
from tabletop.geometry.shapes import quarter_segments, united


@lru_cache(maxsize=256)
def _ring(b: Figure, clearance: float) -> tuple[BaseGeometry, Nodes]:
    """Everywhere within this of a base, and the corners of that."""
    rim, corners = _ring_at_origin(b.at(0, 0, 0), clearance)
    ring = shapely.polygons(rim + np.array([b.x, b.y])) if len(rim) else shapely.Polygon()
    shapely.prepare(ring)
    return ring, corners.moved(b.x, b.y)


@lru_cache(maxsize=64)
def _ring_at_origin(b: Figure, clearance: float) -> tuple[Floats, Nodes]:
    if b.shape == "round":
        radius = b.base / 2 + clearance
        ring = shapely.Point(0, 0).buffer(radius, quarter_segments(max(radius, 0) / 2))
    else:
        ring = bases.outline(b).buffer(clearance, quarter_segments(abs(clearance)))
    return shapely.get_coordinates(ring), Rings.of([ring]).corners(inside=False)


def _clearance(a: Figure, b: Figure, radius: float) -> float:
    """How far the mover's centre keeps from a base. One that it overlaps already, it may overlap no further."""
    apart = math.hypot(a.x - b.x, a.y - b.y)
    if apart > outer_radius(b) + radius or not bases.share_height(a, b):
        return radius
    if b.shape == "round":
        return min(radius, apart - b.base / 2 - HAIR)
    centre, outline = shapely.Point(a.x, a.y), bases.outline(b)
    return min(radius, outline.exterior.distance(centre) * (-1 if outline.contains(centre) else 1) - HAIR)


class Crowd:
    def __init__(self, patch: Patch, scope: Scope, a: Figure, among: Iterable[Figure]) -> None:
        self._patch, self._height = patch, a.height
        radius, levels = patch.mover.radius, patch.levels
        self.around = [
            b for b in among if scope.spare((b.x, b.y), (b.x, b.y)) >= -2 * (outer_radius(b) + outer_radius(a))
        ]
        self.around.sort(key=lambda b: b.position)
        made = [(b, *_ring(b, _clearance(a, b, radius))) for b in self.around]
        made = [each for each in made if len(each[2].xy)]
        self.figures = [b for b, _, _ in made]
        self._corners = [corners for _, _, corners in made]
        self.rings: Shapes = np.array([ring for _, ring, _ in made], dtype=object)
        self._feet = np.array([b.z for b in self.figures])
        self._heads = np.array([b.z + b.height for b in self.figures])
        self.stands = np.zeros((len(made), len(levels.areas)), dtype=bool)  # in the way, by figure and area
        if made:
            figure, part = levels.around(shapely.bounds(self.rings))
            level = self._level_with(figure, levels.z[part], levels.z[part])
            figure, part = figure[level], part[level]
            hilly = np.array([len(levels.members[area]) > 1 for area in levels.area_of[part]], dtype=bool)
            level = ~hilly
            level[hilly] = shapely.intersects(levels.parts[part[hilly]], self.rings[figure[hilly]])
            self.stands[figure[level], levels.area_of[part[level]]] = True

    def _level_with(self, figure: Ints, low: Floats | float, high: Floats | float) -> Bools:
        """Whether each figure is in the way of a mover whose feet are anywhere between these heights."""
        feet, heads = self._feet[figure], self._heads[figure]
        return np.asarray((low < heads - EPSILON) & (feet < high + self._height - EPSILON))

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.rings)

    def nodes(self) -> list[Nodes]:
        return [
            self._corners[figure]._replace(area=np.full(len(self._corners[figure].xy), area))
            for figure, area in zip(*pairs(self.stands), strict=True)
        ]

    def taken(self, area: int) -> BaseGeometry:
        return united(self.rings[self.stands[:, area]])

    def blocks(self, shapes: Shapes, area: Ints) -> Ints:
        """Which of these lines or points, each in an area, meet a base."""
        if not self.figures:
            return np.empty(0, np.intp)
        shape, figure = self._tree.query(shapes)
        there = self.stands[figure, area[shape]]
        shape, figure = shape[there], figure[there]
        return np.asarray(shape[shapely.intersects(self.rings[figure], shapes[shape])])

    def covers(self, points: Floats, area: Ints) -> Bools:
        """Whether each point is too deep in a round base for the overlap to be forgiven."""
        discs = [(b.x, b.y, b.base / 2 if b.shape == "round" else -math.inf) for b in self.figures]
        x, y, radius = np.array(discs).reshape(-1, 3).T[:, :, None]
        deep = np.hypot(points[:, 0] - x, points[:, 1] - y) < radius + self._patch.mover.radius - SLACK
        return np.asarray((deep & self.stands[:, area]).any(axis=0))

    def bars(self, starts: Floats, ends: Floats, low: Floats, high: Floats) -> Ints:
        """Which of these lines, each swept between two heights, meet a base."""
        if not self.figures or not len(starts):
            return np.empty(0, np.intp)
        lines = segments(starts, ends + 1e-12)
        line, figure = self._tree.query(lines)
        there = self._level_with(figure, low[line], high[line])
        line, figure = line[there], figure[there]
        return np.asarray(line[shapely.intersects(self.rings[figure], lines[line])])

    def bars_way(self, way: Way) -> bool:
        points = np.array(way.points)
        heights = np.sort([points[:-1, 2], points[1:, 2]], axis=0)
        return len(self.bars(points[:-1, :2], points[1:, :2], *heights)) > 0

    def bars_links(self, feet: Floats, heads: Floats, low: Floats, crest: Floats) -> Ints:
        starts, ends = np.concatenate([feet, feet]), np.concatenate([feet, heads])
        return self.bars(starts, ends, np.concatenate([low, crest]), np.tile(crest, 2)) % max(len(feet), 1)
