"""The board as plain data. Lengths are table inches; x runs right, y down, z up."""

from tabletop.board.figure import Figure
from tabletop.board.kinds import ACROSS_BARRIER, KINDS, STEP, Kind
from tabletop.board.layout import Board, Objective, Zone
from tabletop.board.measures import Crossing, Fall, Going, Knockback, Route, Sight, Struck
from tabletop.board.picture import Picture
from tabletop.board.terrain import Circle, Line, Piece, Point, Point3, Polygon, Rect, Shape

__all__ = [
    "ACROSS_BARRIER", "KINDS", "STEP", "Board", "Circle", "Crossing", "Fall", "Figure", "Going", "Kind", "Knockback",
    "Line", "Objective", "Picture", "Piece", "Point", "Point3", "Polygon", "Rect", "Route", "Shape", "Sight",
    "Struck", "Zone",
]  # fmt: skip
