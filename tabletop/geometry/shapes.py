"""Footprints and bases as shapely geometry."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, starmap

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tabletop.board import Circle, Figure, Line, Rect, Shape

ARC_ERROR = 0.002  # inches that a polygon may lie inside the circle that it stands for


def quarter_segments(radius: float) -> int:
    """How many chords a quarter circle needs to keep within `ARC_ERROR`."""
    return min(64, max(4, math.ceil(math.pi / 4 * math.sqrt(radius / (2 * ARC_ERROR)))))


@lru_cache(maxsize=65536)
def footprint(shape: Shape) -> BaseGeometry:
    """A valid polygon or multipolygon; empty for a shape with no area."""
    if isinstance(shape, Rect):
        outline: BaseGeometry = shapely.box(shape.x, shape.y, shape.x + shape.width, shape.y + shape.depth)
    elif isinstance(shape, Circle):
        outline = shapely.Point(shape.x, shape.y).buffer(shape.radius, quarter_segments(shape.radius))
    elif isinstance(shape, Line):
        # A tiny edge would throw a mitre off in a direction of its own.
        line = shapely.remove_repeated_points(shapely.LineString(shape.points), 1e-6)
        if line.length < 1e-6:
            return shapely.Polygon()
        outline = line.buffer(shape.thickness / 2, cap_style="flat", join_style="mitre")
    else:
        outline = shapely.Polygon(shape.corners)
    if outline.is_valid:
        return outline
    return shapely.make_valid(outline, method="structure", keep_collapsed=False)


def base_outline(figure: Figure) -> shapely.Polygon:
    """The base in plan. Round bases are better measured by circle maths, as polygons never quite touch."""
    across = figure.base / 2
    along = across if figure.shape == "round" else (figure.length or figure.base) / 2
    if figure.shape == "rect":
        unit = np.array([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]])
    else:
        angles = np.linspace(0, math.tau, 4 * quarter_segments(max(along, across)), endpoint=False)
        unit = np.column_stack([np.cos(angles), np.sin(angles)])
    cos, sin = math.cos(math.radians(figure.facing)), math.sin(math.radians(figure.facing))
    turned = (unit * (along, across)) @ np.array([[cos, sin], [-sin, cos]])
    return shapely.Polygon(turned + np.array([figure.x, figure.y]))


def line_length(points: Iterable[Sequence[float]]) -> float:
    return sum(starmap(math.dist, pairwise(points)))


def united(shapes: Sequence[BaseGeometry] | NDArray[np.object_]) -> BaseGeometry:
    if len(shapes) < 2:
        return shapes[0] if len(shapes) else shapely.Polygon()
    return shapely.union_all(shapes)
