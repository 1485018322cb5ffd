"""A figure as the table measures it: a base with a height."""

from dataclasses import dataclass
from typing import Literal

from tabletop.board.terrain import Point3

BaseShape = Literal["round", "oval", "rect"]


@dataclass(frozen=True, slots=True)
class Figure:
    x: float
    y: float
    z: float = 0.0
    base: float = 1.26  # diameter; the width of an oval or rectangular base
    height: float = 1.5  # when standing
    shape: BaseShape = "round"
    length: float = 0.0  # of an oval or rectangular base, along its facing
    facing: float = 0.0  # degrees clockwise from the x axis
    prone: bool = False

    def __hash__(self) -> int:
        return hash((self.x, self.y))  # figures key many caches, and seldom share a place

    @property
    def position(self) -> Point3:
        return (self.x, self.y, self.z)

    @property
    def stature(self) -> float:
        """How tall it is now."""
        return self.height / 3 if self.prone else self.height

    @property
    def eye(self) -> Point3:
        return (self.x, self.y, self.z + 0.9 * self.stature)

    def at(self, x: float, y: float, z: float | None = None) -> Figure:
        """The same figure somewhere else."""
        z = self.z if z is None else z
        return Figure(x, y, z, self.base, self.height, self.shape, self.length, self.facing, self.prone)
