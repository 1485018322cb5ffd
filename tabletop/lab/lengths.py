"""Lengths and places as a user reads them, in the board's own unit."""

import numpy as np
from numpy.typing import ArrayLike

from tabletop.board import Board
from tabletop.board.layout import CM_PER_INCH, INCHES_PER

MM_PER_INCH = 10 * CM_PER_INCH


def show_length(board: Board, inches: float) -> str:
    return f"{round(inches / INCHES_PER[board.unit], 1):g} {board.unit}"


def show_point(board: Board, at: ArrayLike) -> str:
    x, y = np.asarray(at)[:2] / INCHES_PER[board.unit]
    return f"({x:.0f}, {y:.0f})"


def show_base(inches: float) -> str:
    return f"{inches * MM_PER_INCH:.0f} mm base"
