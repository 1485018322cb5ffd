"""A board's pieces, indexed for the measurements that share them."""

import numpy as np
import shapely

from tabletop.board import Board, Piece
from tabletop.geometry.shapes import footprint


class Terrain:
    """Parallel arrays over `pieces`. Footprints are cached by shape, so a changed board reuses them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.pieces = tuple(piece for piece in board.pieces if not footprint(piece.shape).is_empty)
        self.footprints = np.array([footprint(piece.shape) for piece in self.pieces], dtype=object)
        self.tops = np.array([piece.top for piece in self.pieces], dtype=float)
        self.tree = shapely.STRtree(self.footprints)

    def pieces_in(self, left: float, top: float, right: float, bottom: float) -> list[Piece]:
        """Those whose bounds meet this box, in the board's order."""
        return [self.pieces[index] for index in sorted(self.tree.query(shapely.box(left, top, right, bottom)).tolist())]
