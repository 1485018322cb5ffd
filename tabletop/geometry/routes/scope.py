"""The part of the board that a move can touch."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from tabletop.board import Point
from tabletop.geometry.routes.rings import Bools, Floats, lengths

_SIDES = 16
_ROUND = np.exp(1j * np.linspace(0, math.tau, _SIDES, endpoint=False)) / math.cos(math.pi / _SIDES)


@dataclass(frozen=True, slots=True)
class Scope:
    """An ellipse: everywhere that a route from `start` to `goal` can pass if it is no longer than `length`."""

    start: Point
    goal: Point
    length: float

    @classmethod
    def round(cls, centre: Point, radius: float) -> Scope:
        return cls(centre, centre, 2 * radius)

    def spare(self, start: Point, goal: Point) -> float:
        """Any route between these points that is no longer than this stays inside."""
        return self.length - math.dist(start, self.start) - math.dist(goal, self.goal)

    def assures(self, start: Point, goal: Point, margin: float) -> float:
        """The same for a route that ends within this margin of the goal."""
        return max(self.spare(start, goal) - margin, self.spare(start, start) / 2)

    def holds(self, other: Scope) -> bool:
        return self.spare(other.start, other.goal) >= other.length - 1e-9

    def contains(self, points: Floats, margin: Floats | float = 0.0) -> Bools:
        return lengths(points - self.start) + lengths(points - self.goal) <= self.length + 2 * margin

    def outline(self, size: Point) -> shapely.Polygon:
        """A polygon round it, on a board of this size."""
        start, goal = complex(*self.start), complex(*self.goal)
        along = min(self.length / 2, abs(start) + abs(goal) + 2 * sum(size)) + 0.01
        across = math.sqrt(max(along**2 - abs(goal - start) ** 2 / 4, 1e-4))
        turn = (goal - start) / abs(goal - start) if goal != start else 1
        corners = (start + goal) / 2 + turn * (along * _ROUND.real + 1j * across * _ROUND.imag)
        return shapely.Polygon(corners.view(np.float64).reshape(-1, 2))


EVERYWHERE = Scope((0.0, 0.0), (0.0, 0.0), math.inf)
