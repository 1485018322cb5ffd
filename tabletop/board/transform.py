"""Moving, turning and mirroring shapes and pieces, each kept in the form that it was drawn in."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from tabletop.board.layout import Objective, Zone
from tabletop.board.terrain import Circle, Line, Piece, Point, Polygon, Rect, Shape

DIGITS = 6  # kept after the point, so that four quarter turns come back exactly and files stay readable


def moved[Placed: Shape | Piece | Zone | Objective](thing: Placed, dx: float, dy: float) -> Placed:
    return _mapped(thing, lambda x, y: (x + dx, y + dy))


def rotated[Placed: Shape | Piece | Zone | Objective](thing: Placed, degrees: float, about: Point) -> Placed:
    """Clockwise as the board is drawn. A rectangle turned off square becomes a polygon."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    cx, cy = about
    return _mapped(thing, lambda x, y: (cx + (x - cx) * cos - (y - cy) * sin, cy + (x - cx) * sin + (y - cy) * cos))


def mirrored[Placed: Shape | Piece | Zone | Objective](thing: Placed, axis: Literal["x", "y"], about: Point) -> Placed:
    """Axis "x" swaps left and right; "y" swaps top and bottom."""
    if axis == "x":
        return _mapped(thing, lambda x, y: (2 * about[0] - x, y))
    return _mapped(thing, lambda x, y: (x, 2 * about[1] - y))


def scaled[Placed: Shape | Piece | Zone | Objective](thing: Placed, across: float, down: float, about: Point) -> Placed:
    """Stretched in plan. A line keeps its thickness, and a circle stays round."""
    cx, cy = about
    return _mapped(thing, lambda x, y: (cx + (x - cx) * across, cy + (y - cy) * down), (across, down))


def points_of(shape: Shape) -> tuple[Point, ...]:
    """A line's points, a polygon's or rectangle's corners, or those of the square round a circle."""
    if isinstance(shape, Line):
        return shape.points
    if isinstance(shape, Polygon):
        return shape.corners
    if isinstance(shape, Circle):
        shape = Rect(shape.x - shape.radius, shape.y - shape.radius, 2 * shape.radius, 2 * shape.radius)
    right, bottom = shape.x + shape.width, shape.y + shape.depth
    return ((shape.x, shape.y), (right, shape.y), (right, bottom), (shape.x, bottom))


def centre_of(shapes: Iterable[Shape]) -> Point:
    """The middle of the box round their points."""
    xs, ys = zip(*(point for shape in shapes for point in points_of(shape)), strict=True)
    return ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)


def _mapped[Placed: Shape | Piece | Zone | Objective](
    thing: Placed, to: Callable[[float, float], Point], stretch: Point | None = None
) -> Placed:
    def place(point: Point) -> Point:
        x, y = to(*point)
        return (round(x, DIGITS) + 0.0, round(y, DIGITS) + 0.0)  # adding zero mends -0.0

    result: Shape | Piece | Zone | Objective
    if isinstance(thing, Piece | Zone):
        result = replace(thing, shape=_mapped(thing.shape, to, stretch))
    elif isinstance(thing, Objective):
        result = replace(thing, at=(*place(thing.at[:2]), thing.at[2]))
    elif isinstance(thing, Circle):
        radius = round(thing.radius * math.sqrt(math.prod(stretch)), DIGITS) if stretch else thing.radius
        result = Circle(*place((thing.x, thing.y)), radius)
    elif isinstance(thing, Line):
        result = Line(tuple(map(place, thing.points)), thing.thickness)
    else:
        result = Polygon(corners := tuple(map(place, points_of(thing))))
        xs, ys = ({*values} for values in zip(*corners, strict=True))
        if isinstance(thing, Rect) and len(xs) <= 2 and len(ys) <= 2:
            sides = (thing.width, thing.depth) if corners[0][1] == corners[1][1] else (thing.depth, thing.width)
            if stretch:
                sides = (round(max(xs) - min(xs), DIGITS), round(max(ys) - min(ys), DIGITS))
            result = Rect(min(xs), min(ys), *sides)
    return result  # type: ignore[return-value]
