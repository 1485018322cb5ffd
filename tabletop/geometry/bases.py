"""Bases in plan. Round ones are measured by circle maths; ovals and rectangles by their outlines."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure, Point3
from tabletop.geometry.shapes import ARC_ERROR, base_outline, quarter_segments

EPSILON = 1e-6
SLACK = 0.02  # inches of overlap that are forgiven, as routes cut arcs into chords

outline = lru_cache(maxsize=2048)(base_outline)


@lru_cache(maxsize=64)
def point(x: float, y: float) -> BaseGeometry:
    """Kept, as a place is measured against several pieces and making it costs more than that."""
    return shapely.points((x, y))


def outer_radius(a: Figure) -> float:
    """How far the base reaches from its centre."""
    if a.shape == "round":
        return a.base / 2
    length = a.length or a.base
    return (max(a.base, length) if a.shape == "oval" else math.hypot(a.base, length)) / 2


def half_extent(a: Figure) -> tuple[float, float]:
    """How far the base reaches along x and along y."""
    if a.shape == "round":
        return a.base / 2, a.base / 2
    _, _, right, bottom = outline(a).bounds
    return right - a.x, bottom - a.y


def slack(a: Figure) -> float:
    return min(SLACK, a.base / 20)


def shrunk(a: Figure, by: float) -> Figure:
    return replace(a, base=a.base - 2 * by, length=a.length and max(a.length - 2 * by, a.length / 2))


def gap_to(a: Figure, shape: BaseGeometry) -> float:
    """From the base's edge to a shape; 0 if they overlap."""
    if a.shape == "round":
        return max(0.0, float(shapely.distance(point(a.x, a.y), shape)) - a.base / 2)
    return float(shapely.distance(outline(a), shape))


def gap(a: Figure, b: Figure) -> float:
    """From base edge to base edge; 0 if they overlap."""
    if b.shape != "round":
        return gap_to(a, outline(b))
    if a.shape != "round":
        return gap_to(b, outline(a))
    apart = math.hypot(a.x - b.x, a.y - b.y) - (a.base + b.base) / 2
    return apart if apart > 0 else 0.0


def distance(a: Figure, b: Figure) -> float:
    return math.hypot(gap(a, b), a.z - b.z)


def off_line(a: Figure, start: Point3, end: Point3) -> float:
    """From the base's centre to a segment, in plan."""
    x, y, dx, dy = a.x - start[0], a.y - start[1], end[0] - start[0], end[1] - start[1]
    share = (x * dx + y * dy) / (dx * dx + dy * dy or 1.0)
    share = 0.0 if share < 0 else 1.0 if share > 1 else share
    return math.hypot(x - share * dx, y - share * dy)


def share_height(a: Figure, b: Figure) -> bool:
    """Whether two figures get in each other's way. A prone one keeps the room to stand up."""
    return a.z < b.z + b.height - EPSILON and b.z < a.z + a.height - EPSILON


def overlap(a: Figure, b: Figure) -> bool:
    """Whether two figures take the same room, by more than is forgiven to either."""
    depth = outer_radius(a) + outer_radius(b) - math.hypot(a.x - b.x, a.y - b.y)
    if depth <= 0 or depth <= max(slack(a), slack(b)) or not share_height(a, b):
        return False
    return a.shape == b.shape == "round" or gap(shrunk(a, slack(a)), b) == 0 == gap(shrunk(b, slack(b)), a)


def overlaps_shape(a: Figure, shape: BaseGeometry) -> bool:
    """Whether the base lies over a shape in plan, by more than is forgiven."""
    if a.shape == "round":
        return bool(shapely.distance(point(a.x, a.y), shape) < a.base / 2 - slack(a))
    return outline(shrunk(a, slack(a))).intersects(shape)


def edges(shape: BaseGeometry) -> NDArray[np.float64]:
    """Every edge of a shape's rings, as (N, 2, 2)."""
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shape)), return_index=True)
    return np.compress(ring[:-1] == ring[1:], np.stack([points[:-1], points[1:]], axis=1), axis=0)


def grown(shape: BaseGeometry, a: Figure) -> BaseGeometry:
    """Where the centre can't be without the base, at its present facing, overlapping the shape."""
    if a.shape == "round":
        radius = a.base / 2
        return shape.buffer(radius + min(ARC_ERROR, radius / 50), quarter_segments(radius))
    corners = shapely.get_coordinates(outline(a.at(0, 0)))
    swept = (edges(shape)[:, :, None, :] + corners).reshape(-1, 2 * len(corners), 2)
    return shapely.union_all([shape, *np.asarray(shapely.convex_hull(shapely.linestrings(swept)))])
