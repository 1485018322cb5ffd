"""Small hand-made tables: 30 in square, bases 1 across, walls 0.1 thick."""

from dataclasses import replace

from tabletop import Board, Figure, Piece, Table
from tabletop.board import Line


def man(x, y, z=0.0, **more):
    return Figure(x, y, z, base=1, **more)


def piece(kind, shape, **overrides):
    return Piece.of("", kind, shape, **overrides)


def wall(*points, kind="wall", thickness=0.1, **overrides):
    return piece(kind, Line(points, thickness), **overrides)


def table(*pieces):
    """Each piece's id is its place in the list."""
    return Table(Board("Scene", (30, 30), tuple(replace(p, id=str(i)) for i, p in enumerate(pieces))))
