"""The cells that the lab measures a board by, and the sides that it measures it for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from tabletop.board import Board, Point, Point3, Rect, Zone
from tabletop.geometry.shapes import footprint
from tabletop.words import fold

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

MOST_CELLS = 25_000
END_DEPTH = 8.0  # inches: the zone of a side that has none
END_NAMES = ("Red", "Blue")


@dataclass(frozen=True, slots=True)
class Grid:
    """Square cells from the top-left corner, numbered row by row. Every centre is on the board."""

    pitch: float
    columns: int
    rows: int

    @classmethod
    def over(cls, size: Point, most: int = MOST_CELLS) -> Grid:
        """1 in cells, or larger ones if there would be more than `most`."""
        pitch = min(max(1.0, math.sqrt(size[0] * size[1] / most)), *size)
        return cls(pitch, *(max(1, math.ceil(side / pitch - 0.5)) for side in size))

    @property
    def shape(self) -> tuple[int, int]:
        return (self.rows, self.columns)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return (0.0, 0.0, self.columns * self.pitch, self.rows * self.pitch)

    def centres(self) -> Floats:
        rows, columns = np.divmod(np.arange(self.rows * self.columns), self.columns)
        return np.asarray((np.column_stack([columns, rows]) + 0.5) * self.pitch)

    def cells_of(self, points: ArrayLike) -> Ints:
        """The cell under each (x, y, z)."""
        columns, rows = (np.reshape(points, (-1, 3))[:, :2] // self.pitch).astype(np.intp).T
        return np.asarray(np.ravel_multi_index((rows, columns), self.shape, mode="clip"))

    def cells_along(self, *paths: Sequence[Point3]) -> Ints:
        """The cells that each line of (x, y, z) passes over, once for each line. A climb passes over only one."""
        legs = [(n, *start, *end) for n, path in enumerate(paths) for start, end in pairwise([*path, path[-1]])]
        line, start, end = np.split(np.reshape(legs, (-1, 7)), [1, 4], axis=1)
        marks = (2 * np.hypot(*(end - start).T[:2]) / self.pitch).astype(np.intp) + 1
        leg = np.repeat(np.arange(len(legs)), marks)
        share = (np.arange(len(leg)) - (marks.cumsum() - marks)[leg]) / marks[leg]
        cells, count = self.cells_of(start[leg] + share[:, None] * (end - start)[leg]), self.rows * self.columns
        return np.asarray(np.unique(line[leg, 0].astype(np.intp) * count + cells) % count)

    def area_of(self, cells: Flags) -> BaseGeometry:
        """The flagged cells as one shape, built from their runs along each row."""
        rows, columns = np.nonzero(np.diff(cells.reshape(self.shape), axis=1, prepend=False, append=False))
        corners = np.array([columns[::2], rows[::2], columns[1::2], rows[::2] + 1]) * self.pitch
        return shapely.union_all(shapely.box(corners[0], corners[1], corners[2], corners[3])).simplify(0)

    def spread(self, cells: Ints, values: ArrayLike) -> Floats:
        """A heat map with these values in these cells, and NaN elsewhere."""
        heat = np.full(self.shape, np.nan)
        heat.flat[cells] = values
        return heat


def zones_by_side(board: Board) -> dict[str, BaseGeometry]:
    """Each side's zones as one shape, under the first spelling of its name."""
    names: dict[str, str] = {}
    parts: dict[str, list[BaseGeometry]] = {}
    for zone in board.zones:
        if zone.side:
            parts.setdefault(names.setdefault(fold(zone.side), zone.side), []).append(footprint(zone.shape))
    return {side: shapely.union_all(shapes) for side, shapes in parts.items()}


def end_zones(size: Point, depth: float, across: bool = False) -> tuple[Zone, Zone]:
    """Strips along the two short edges, or with `across` the two long ones."""
    width, length = size
    if (width >= length) != across:
        strips = Rect(0, 0, depth, length), Rect(width - depth, 0, depth, length)
    else:
        strips = Rect(0, 0, width, depth), Rect(0, length - depth, width, depth)
    return Zone(END_NAMES[0], strips[0]), Zone(END_NAMES[1], strips[1])


def zoned(board: Board) -> Board:
    """The board, with a side at each end if it hasn't zones for two."""
    if len({fold(zone.side) for zone in board.zones if zone.side}) > 1:
        return board
    exits = (zone for zone in board.zones if not zone.side)
    return replace(board, zones=(*end_zones(board.size, min(END_DEPTH, max(board.size) / 3)), *exits))


def some(count: int, most: int) -> Ints:
    """Up to `most` places in a list, always the same ones. A regular step would fall in with the rows of cells."""
    return np.arange(count) if count <= most else np.sort(np.random.default_rng(0).choice(count, most, replace=False))
