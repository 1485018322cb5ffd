"""A whole board: its size, terrain, zones and objectives."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from tabletop.board.picture import Picture, is_withheld
from tabletop.board.terrain import Piece, Point, Point3, Shape

Unit = Literal["in", "cm"]
Ground = Literal["asphalt", "concrete", "deck", "dirt", "grass", "sand", "snow"]
CM_PER_INCH = 2.54
INCHES_PER: dict[Unit, float] = {"in": 1.0, "cm": 1 / CM_PER_INCH}


@dataclass(frozen=True, slots=True)
class Zone:
    """Where a side deploys, or a named area such as an exit."""

    side: str
    shape: Shape
    name: str = ""


@dataclass(frozen=True, slots=True)
class Objective:
    name: str
    at: Point3


@dataclass(frozen=True)
class Board:
    name: str
    size: Point
    pieces: tuple[Piece, ...] = ()
    zones: tuple[Zone, ...] = ()
    objectives: tuple[Objective, ...] = ()
    unit: Unit = "in"  # what its file is written in; every length here is in inches
    ground: Ground = "dirt"
    picture: Picture | None = None
    notices: tuple[str, ...] = field(default=(), compare=False)  # what reading it dropped or mended

    @cached_property
    def by_id(self) -> dict[str, Piece]:
        return {piece.id: piece for piece in self.pieces}

    @cached_property
    def has_doors(self) -> bool:
        return any(piece.kind == "door" for piece in self.pieces)

    def shareable(self) -> Board:
        """As it may be drawn for a print or a report."""
        return replace(self, picture=None) if self.picture and is_withheld(self.picture.data) else self
