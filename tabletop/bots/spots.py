"""Places where a base can stand, found once for each board and shared by every game played on it."""

import math
from collections.abc import Generator
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from tabletop.board import Figure, Going, Piece, Point, Point3
from tabletop.geometry.routes.levels import heights_joined
from tabletop.table import Table

Array = NDArray[np.float64]

PITCH = 1.5  # inches between lattice points
TILE = 4  # lattice points along a side of the squares in which they are found
ELBOW = 0.02  # inches wider than the base that a spot is, so that a straight line leads from it
NUDGE = 0.7  # a point that lies in terrain moves up to this far, which leaves it hugging cover
_SUM, _NONE = np.ones(3), np.empty((0, 3))
_ANY_HEIGHT = (0.0, math.inf)


def distances(points: Array, point: Point3 | Array) -> Array:
    offsets = points - point
    lengths: Array = np.sqrt((offsets * offsets) @ _SUM)
    return lengths


def spots_near(table: Table, body: Figure, within: float) -> Generator[None, None, Array]:
    """(N, 3) places on any surface, no further than this in a straight line. Yields while it finds new ones."""
    spots = yield from spots_about(table, body, within)
    near: Array = spots[distances(spots, body.position) <= within]
    return near


def spots_about(table: Table, body: Figure, within: float, going: Going | None = None) -> Generator[None, None, Array]:
    """Those places, and some further off.

    Given a `going`, it leaves out heights to which no step or climb nearby leads: each would cost a vain search.
    """
    table, side, (width, depth) = with_doors_open(table), PITCH * TILE, table.board.size
    columns = range(int(max(body.x - within, 0) / side), int(min(body.x + within, width) / side) + 1)
    rows = range(int(max(body.y - within, 0) / side), int(min(body.y + within, depth) / side) + 1)
    tiles = _tiles(table, body.base, body.height)
    if (spots := tiles.get((columns, rows))) is None:
        for key in product(columns, rows):
            if key not in tiles:
                tiles[key] = yield from _tile(table, Figure(0, 0, 0, body.base + ELBOW, body.height), *key)
        spots = tiles[columns, rows] = np.concatenate([_NONE, *[tiles[key] for key in product(columns, rows)]])
    low, high = _heights(table, columns, rows, body.z, going.climbs) if going else _ANY_HEIGHT
    return spots if (low, high) == _ANY_HEIGHT else spots[(low <= spots[:, 2]) & (spots[:, 2] <= high)]


@lru_cache(2048)
def _heights(table: Table, columns: range, rows: range, z: float, climbs: bool) -> tuple[float, float]:
    side = PITCH * TILE
    pieces = table.terrain.pieces_in(side * columns.start, side * rows.start, side * columns.stop, side * rows.stop)
    low, high = heights_joined(pieces, climbs, z, z)
    return _ANY_HEIGHT if low <= 0 and all(piece.top <= high for piece in pieces if piece.bears) else (low, high)


@lru_cache(64)
def _tiles(table: Table, base: float, height: float) -> dict[tuple[int, int] | tuple[range, range], Array]:
    """The spots of each square, and of each run of squares that has been asked for."""
    return {}


@lru_cache(8192)
def _found(board: Point, pieces: tuple[Piece, ...], size: Figure, column: int, row: int) -> list[Array]:
    """A square's spots, once they are known. They hold for any table with the same pieces round that square."""
    return []


def _tile(table: Table, size: Figure, column: int, row: int) -> Generator[None, None, Array]:
    side, margin = PITCH * TILE, size.base + NUDGE + PITCH
    box = side * column - margin, side * row - margin, side * (column + 1) + margin, side * (row + 1) + margin
    known = _found(table.board.size, tuple(table.terrain.pieces_in(*box)), size, column, row)
    if not known:
        known.append((yield from _searched(table, size, column, row)))
    return known[0]


def _searched(table: Table, size: Figure, column: int, row: int) -> Generator[None, None, Array]:
    found, (width, depth) = [], table.board.size
    for i, j in product(range(TILE), repeat=2):
        # Symmetric about the board's middle, so that it favours neither end.
        x, y = (column * TILE + i) * PITCH + width / 2 % PITCH, (row * TILE + j) * PITCH + depth / 2 % PITCH
        places = (table.nearest_spot(size.at(x, y, z), within=NUDGE) for z in table.surfaces(x, y))
        found += [place.position for place in places if place]
        yield
    return np.array(found).reshape(-1, 3)


@lru_cache(1024)
def spots_round(table: Table, size: Figure, point: Point3) -> tuple[Point3, ...]:
    """Places from which a base touches this point."""
    x, y, z = point
    ring = [(math.cos(turn * math.tau / 6), math.sin(turn * math.tau / 6)) for turn in range(6)]
    bodies = (size.at(x + dx * (size.base / 2 + 0.7), y + dy * (size.base / 2 + 0.7), z) for dx, dy in ((0, 0), *ring))
    return tuple(body.position for body in bodies if table.fits(body) and table.sees_point(body, (x, y, z + 0.5)))


@lru_cache(16)
def with_doors_open(table: Table, locked_too: bool = False) -> Table:
    """For planning a long walk, on which a shut door is only a delay. It is one table whichever doors are shut."""
    board = table.board
    if not board.has_doors:
        return table
    shut = ("closed", "locked") if locked_too else ("closed",)
    pieces = (replace(p, state="open") if p.kind == "door" and p.state in shut else p for p in board.pieces)
    return _table_for(replace(board, pieces=tuple(pieces)))


_table_for = lru_cache(8)(Table)
