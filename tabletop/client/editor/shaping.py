"""Reshaping a footprint by its handles."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Literal

from tabletop.board import Circle, Line, Point, Polygon, Rect, Shape
from tabletop.board.transform import DIGITS, points_of


@dataclass(frozen=True, slots=True)
class Handle:
    at: Point
    role: Literal["corner", "between", "edge", "radius"]
    place: int = 0  # of a corner; or of the corner that dragging between two would make
    way: tuple[int, int] = (0, 0)  # which of a rectangle's sides it moves


def tidy(point: Point) -> Point:
    return (round(point[0], DIGITS) + 0.0, round(point[1], DIGITS) + 0.0)


def rect_between(a: Point, b: Point) -> Rect:
    return Rect(min(a[0], b[0]), min(a[1], b[1]), *tidy((abs(a[0] - b[0]), abs(a[1] - b[1]))))


def is_loop(shape: Shape) -> bool:
    return not isinstance(shape, Line) or (len(shape.points) > 3 and shape.points[0] == shape.points[-1])


def corners_of(shape: Shape) -> tuple[Point, ...]:
    """Each once, though a closed line gives its first twice."""
    return shape.points[:-1] if isinstance(shape, Line) and is_loop(shape) else points_of(shape)


def edges_of(shape: Shape) -> list[tuple[Point, Point]]:
    corners = corners_of(shape)
    return list(pairwise(corners + corners[:1] if is_loop(shape) else corners))


def with_corners(shape: Shape, corners: list[Point]) -> Shape:
    if isinstance(shape, Line):
        return replace(shape, points=tuple(corners + corners[:1] if is_loop(shape) else corners))
    return Polygon(tuple(corners))


def handles_of(shape: Shape, least_edge: float = 0.0) -> list[Handle]:
    """An edge shorter than `least_edge` has no handle in its middle."""
    if isinstance(shape, Circle):
        ways = ((1, 0), (0, 1), (-1, 0), (0, -1))
        return [Handle((shape.x + x * shape.radius, shape.y + y * shape.radius), "radius") for x, y in ways]
    if isinstance(shape, Rect):
        return [
            Handle((shape.x + shape.width * (x + 1) / 2, shape.y + shape.depth * (y + 1) / 2), "edge", way=(x, y))
            for x, y in product((-1, 0, 1), repeat=2)
            if (x and y) or (x and shape.depth >= least_edge) or (y and shape.width >= least_edge)
        ]
    handles = [Handle(corner, "corner", place) for place, corner in enumerate(corners_of(shape))]
    for place, (a, b) in enumerate(edges_of(shape), 1):
        if math.dist(a, b) >= 2 * least_edge:
            handles.append(Handle(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), "between", place))
    return handles


def reshaped(shape: Shape, handle: Handle, to: Point) -> Shape:
    if isinstance(shape, Circle):
        return replace(shape, radius=round(math.dist((shape.x, shape.y), to), 3))
    if isinstance(shape, Rect):
        low, high = [shape.x, shape.y], [shape.x + shape.width, shape.y + shape.depth]
        for axis, way in enumerate(handle.way):
            if way:
                (low if way < 0 else high)[axis] = to[axis]
        return rect_between((low[0], low[1]), (high[0], high[1]))
    corners = list(corners_of(shape))
    corners[handle.place : handle.place + (handle.role == "corner")] = [to]
    return with_corners(shape, corners)


def without_corner(shape: Shape, place: int) -> Shape:
    """The same shape if it has no corner to spare."""
    corners = list(corners_of(shape))
    if len(corners) <= (3 if is_loop(shape) else 2):
        return shape
    del corners[place]
    return with_corners(shape, corners)


def bearing(start: Point, end: Point) -> float:
    """Degrees clockwise from the x axis."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def heading_from(start: Point, degrees: float, length: float) -> Point:
    turn = math.radians(degrees)
    return tidy((start[0] + length * math.cos(turn), start[1] + length * math.sin(turn)))
