"""What the lab asks of pieces of terrain."""

from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure, Piece
from tabletop.geometry.footing import obstructs
from tabletop.geometry.shapes import footprint

FLAT = 0.2  # inches: nothing this low breaks up open ground


def breaks_ground(piece: Piece) -> bool:
    return piece.top > FLAT and (piece.sight != "clear" or piece.movement == "blocks")


def bars_way(piece: Piece) -> bool:
    return piece.movement == "blocks" and obstructs(piece, Figure(0, 0))


def united(pieces: Iterable[Piece]) -> BaseGeometry:
    return shapely.union_all([footprint(piece.shape) for piece in pieces])
