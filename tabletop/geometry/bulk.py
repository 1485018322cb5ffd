"""Sight in bulk: visible areas, and many eyes against many points."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from tabletop.board import Point3
from tabletop.geometry.kernels.area import see_area
from tabletop.geometry.kernels.pairs import see_points
from tabletop.geometry.prisms import Floats, Ints, solids_of
from tabletop.geometry.terrain import Terrain

LIMIT = 1e5  # inches from the origin
PAIRS_A_THREAD = 100_000  # fewer are done sooner than a thread starts
STOREY = 0.5  # points that differ this much in height are surveyed apart
CROWD = 256  # if there are at least this many of them
SEEDS = 8


class BulkSight:
    def __init__(self, terrain: Terrain) -> None:
        self._size = (float(terrain.board.size[0]), float(terrain.board.size[1]))
        self._solids = solids_of(terrain).arrays

    def visible_area(self, eye: Point3, height: float) -> BaseGeometry:
        """A valid polygon or multipolygon; empty if the eye is inside solid terrain."""
        x, y, z = eye
        if not abs(x) + abs(y) + abs(z) + abs(height) < LIMIT:
            raise ValueError(f"The eye and the height must be numbers within {LIMIT:,.0f} in of the board")
        for seed in range(1, SEEDS + 1):
            wkb = see_area(self._solids, (float(x), float(y), float(z)), float(height), self._size, seed)
            if len(wkb):
                return shapely.from_wkb(wkb.tobytes())
        raise ArithmeticError(f"The area seen from {eye} at height {height} has an outline that doesn't close")

    def intervisibility(self, eyes: ArrayLike, points: ArrayLike, threads: int = 0) -> NDArray[np.bool_]:
        if threads < 0:
            raise ValueError("threads must be 0, for every core, or more")
        eyes, points = _positions(eyes, "eyes"), _positions(points, "points")
        # The cost of each eye is shared among its points, and a line is as clear from either end.
        if len(eyes) > 2 * len(points):
            return np.ascontiguousarray(self._pairs(points, eyes, threads).T)
        return self._pairs(eyes, points, threads)

    def _pairs(self, eyes: Floats, points: Floats, threads: int) -> NDArray[np.bool_]:
        seen = np.empty((len(eyes), len(points)), dtype=np.bool_)
        if not seen.size:
            return seen
        storeys = [(points.T.take(columns, axis=1), columns) for columns in _storeys(points[:, 2])]
        workers = min(len(eyes), seen.size // PAIRS_A_THREAD) or 1
        if workers > 1:
            workers = min(workers, threads or os.cpu_count() or 1)

        def work(first_row: int) -> None:
            for storey, columns in storeys:
                see_points(self._solids, eyes, storey, columns, seen, first_row, workers)

        if workers == 1:
            work(0)
        else:
            with ThreadPoolExecutor(workers) as pool:
                list(pool.map(work, range(workers)))
        return seen


def _storeys(heights: Floats) -> list[Ints]:
    """The points' places, in groups of like height: the narrower a group, the more its horizon settles."""
    if len(heights) < 2 * CROWD or np.ptp(heights) < STOREY:
        return [np.arange(len(heights), dtype=np.int64)]
    order = np.argsort(heights, kind="stable").astype(np.int64)
    groups: list[Ints] = []
    rising, first = heights[order], 0
    while first < len(order):
        last = max(first + CROWD, int(np.searchsorted(rising, rising[first] + STOREY)))
        groups.append(np.sort(order[first:last]))
        first = last
    return groups


def _positions(given: ArrayLike, name: str) -> Floats:
    """Always a fresh array, as one that is read-only or laid out differently would be compiled for anew."""
    array = np.array(given, dtype=np.float64, order="C")
    if array.shape in ((0,), (0, 3)):
        return array.reshape(0, 3)
    if array.ndim != 2 or array.shape[1] != 3:
        raise ValueError(f"{name} must be rows of x, y and z, not an array of shape {array.shape}")
    if not np.abs(array).max() < LIMIT:
        raise ValueError(f"{name} must be numbers within {LIMIT:,.0f} in of the board")
    return array
