"""Places where a base can stand, found once for each table and shared by every game played on it."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from tabletop.board import Figure, Point3
from tabletop.table import Table

PITCH = 1.5  # inches between lattice points
TILE = 4  # lattice points along a side of the squares in which they are found
NUDGE = 0.7  # a point that lies in terrain moves up to this far, which leaves it hugging cover


def spots_near(table: Table, body: Figure, within: float) -> NDArray[np.float64]:
    """(N, 3) places on any surface, no further than this in a straight line."""
    side, (width, depth) = PITCH * TILE, table.board.size
    columns = range(int(max(body.x - within, 0) / side), int(min(body.x + within, width) / side) + 1)
    rows = range(int(max(body.y - within, 0) / side), int(min(body.y + within, depth) / side) + 1)
    size = Figure(0, 0, 0, body.base, body.height)
    spots = np.concatenate([_tile(table, size, column, row) for column, row in product(columns, rows)])
    near: NDArray[np.float64] = spots[np.linalg.norm(spots - body.position, axis=1) <= within]
    return near


@lru_cache(8192)
def _tile(table: Table, size: Figure, column: int, row: int) -> NDArray[np.float64]:
    found = []
    for i, j in product(range(TILE), repeat=2):
        x, y = (column * TILE + i + 0.5) * PITCH, (row * TILE + j + 0.5) * PITCH
        if x < table.board.size[0] and y < table.board.size[1]:
            places = (table.nearest_spot(size.at(x, y, z), within=NUDGE) for z in table.surfaces(x, y))
            found += [place.position for place in places if place]
    return np.array(found).reshape(-1, 3)


@lru_cache(1024)
def spots_round(table: Table, size: Figure, point: Point3) -> tuple[Point3, ...]:
    """Places from which a base touches this point."""
    x, y, z = point
    ring = [(math.cos(turn * math.tau / 6), math.sin(turn * math.tau / 6)) for turn in range(6)]
    bodies = (size.at(x + dx * (size.base / 2 + 0.7), y + dy * (size.base / 2 + 0.7), z) for dx, dy in ((0, 0), *ring))
    return tuple(body.position for body in bodies if table.fits(body) and table.sees_point(body, (x, y, z + 0.5)))


@lru_cache(16)
def with_doors_open(table: Table) -> Table:
    """For planning a long walk, on which a shut door is only a delay."""
    shut = {piece.id for piece in table.board.pieces if piece.kind == "door" and piece.state == "closed"}
    pieces = tuple(replace(piece, state="open") if piece.id in shut else piece for piece in table.board.pieces)
    return table.changed(replace(table.board, pieces=pieces)) if shut else table
