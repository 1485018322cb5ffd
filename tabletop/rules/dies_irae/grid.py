"""The grid, for the few rules that name squares. Movement ignores it."""

import math
from collections.abc import Iterable
from itertools import pairwise

from tabletop.board import Point3, Rect
from tabletop.rules.core import Cell, Tone
from tabletop.rules.dies_irae.sheet import Irae, inches, within

Square = tuple[int, int]
HAIR = 1e-9  # keeps a point on a boundary in the higher square, whatever rounding did to it
AIM_HEIGHT = 0.75  # inches above the ground at which a square is looked at


def pitch(game: Irae) -> float:
    return inches(game, game.settings.grid_metres)


def square_at(game: Irae, point: Point3) -> Square:
    side = pitch(game)
    return math.floor(point[0] / side + HAIR), math.floor(point[1] / side + HAIR)


def square_of(game: Irae, figure: str) -> Square:
    return square_at(game, game.body(figure).position)


def middle(game: Irae, point: Point3) -> Point3:
    """Of the square that holds this point, at the point's height."""
    (column, row), side = square_at(game, point), pitch(game)
    return (column + 0.5) * side, (row + 0.5) * side, point[2]


def between(game: Irae, start: Point3, end: Point3) -> list[Square]:
    """The squares that the line runs through, in order. The first counts only if it is also the last."""
    side, shares = pitch(game), {0.0, 1.0}
    for a, b in zip(start[:2], end[:2], strict=True):
        lines = range(math.ceil(min(a, b) / side), math.floor(max(a, b) / side) + 1) if a != b else ()
        shares.update((line * side - a) / (b - a) for line in lines)
    # At a corner two crossings coincide, and leave no stretch between them.
    halves = ((s + t) / 2 for s, t in pairwise(sorted(shares)) if t - s > HAIR)
    points = ((start[0] + (end[0] - start[0]) * h, start[1] + (end[1] - start[1]) * h, 0.0) for h in halves)
    origin = square_at(game, start)
    crossed = (square for point in points if (square := square_at(game, point)) != origin)
    return list(dict.fromkeys([*crossed, square_at(game, end)]))


def enemies_in(game: Irae, figure: str, squares: Iterable[Square]) -> list[str]:
    """Nearest first, and whether or not the figure's side knows of them."""
    wanted = set(squares)
    there = (f for f in game.standing() if game.are_enemies(figure, f) and square_of(game, f) in wanted)
    return sorted(there, key=lambda enemy: game.field.distance(figure, enemy))


def square_refusal(game: Irae, figure: str, point: Point3, metres: float) -> str:
    """A square is in range by its middle, and in sight by its middle or by an enemy that stands in it."""
    x, y, z = at = middle(game, point)
    if not within(game, distance := game.field.distance_to(figure, at), metres):
        return f"That square's middle is {game.scale.show(distance)} away; the range is {metres:g} m."
    square = square_at(game, point)
    there = (enemy for enemy in game.enemies(figure) if square_of(game, enemy) == square)
    seen = game.field.sees_point(figure, (x, y, z + AIM_HEIGHT))
    return "" if seen or any(game.field.sight(figure, e).visible for e in there) else "That square is out of sight."


def cells(game: Irae, squares: Iterable[Square], tone: Tone = "warning") -> tuple[Cell, ...]:
    side = pitch(game)
    return tuple(Cell(Rect(column * side, row * side, side, side), tone) for column, row in squares)
