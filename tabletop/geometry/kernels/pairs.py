"""Which of many points each of many eyes sees."""

import math

import numpy as np
from numpy.typing import NDArray

from tabletop.board import Point3
from tabletop.geometry.kernels.horizon import (
    MAY_FAR,
    MAY_NEAR,
    MUST_FAR,
    MUST_NEAR,
    Box,
    Horizon,
    bearing,
    new_horizon,
    prisms_in,
    survey,
)
from tabletop.geometry.kernels.jit import inner, kernel
from tabletop.geometry.prisms import Floats, Ints, Solids
from tabletop.geometry.rays import ALL_ROUND, blocked, passage

CELLS = 64  # along each sector, out to the furthest point: the bits of one word
CLEAR, DOUBTFUL, HIDDEN = range(3)
BATCH = 1024  # points judged at a time, so that their scratch stays in the fastest cache


@kernel
def see_points(
    solids: Solids, eyes: Floats, points: Floats, columns: Ints, seen: NDArray[np.bool_], start: int, step: int
) -> None:
    """Fill these rising columns of rows start, start + step... of `seen`. `points` has a row each of x, y and z."""
    count = points.shape[1]
    box, low, high = _extent(points)
    around, floor, ceiling = _extent(eyes.T)
    around = (min(box[0], around[0]), min(box[1], around[1]), max(box[2], around[2]), max(box[3], around[3]))
    prisms = prisms_in(solids, around, min(low, floor), max(high, ceiling))
    sectors = 16
    while sectors * sectors < 12 * count:
        sectors *= 2
    horizon = new_horizon(solids, sectors, 8 * sectors)
    cells = np.empty((sectors, 2), np.uint64)
    distances, places, grazed = np.empty(BATCH), np.empty(BATCH, np.uint32), np.empty(len(prisms), np.int64)
    states = np.empty(BATCH, np.uint8)
    for row in range(start, len(eyes), step):
        eye = (eyes[row, 0], eyes[row, 1], eyes[row, 2])
        entries = -1
        while entries < 0:
            entries = survey(horizon, solids, prisms, eye, box, low, high)
            if entries < 0:
                horizon = new_horizon(solids, sectors, 2 * len(horizon.links))
        _shade(horizon, entries, cells)
        for first in range(0, count, BATCH):
            last = min(first + BATCH, count)
            xs, ys, zs = points[0][first:last], points[1][first:last], points[2][first:last]
            _sift(horizon.rim, cells, eye, xs, ys, distances, places, states)
            for i in range(len(xs)):
                if states[i] == DOUBTFUL:
                    point = (xs[i], ys[i], zs[i])
                    states[i] = (
                        CLEAR if _sees(horizon, solids, eye, point, places[i], 1 / distances[i], grazed) else HIDDEN
                    )
            _scatter(states, columns[first:last], seen[row])


@inner
def _shade(horizon: Horizon, entries: int, cells: NDArray[np.uint64]) -> None:
    """Mark the cells of each sector in which something may be hidden, and those in which all is."""
    rim, dark, links, bounds = horizon.rim, horizon.dark, horizon.links, horizon.bounds
    for sector in range(len(rim)):
        cells[sector, 0] = cells[sector, 1] = _beyond(rim[sector], dark[sector], 1)
    for entry in range(entries):
        sector = np.uint32(links[entry, 2])  # type: ignore[assignment]
        edge = rim[sector]
        cells[sector, 0] |= _beyond(edge, bounds[entry, MAY_NEAR], 0) & ~_beyond(edge, bounds[entry, MAY_FAR], 1)
        cells[sector, 1] |= _beyond(edge, bounds[entry, MUST_NEAR], 1) & ~_beyond(edge, bounds[entry, MUST_FAR], 0)


@inner
def _beyond(rim: float, nearness: float, skip: int) -> np.uint64:
    """The cells from the one at this nearness outwards, less the first if `skip` is 1."""
    cell = int(min((CELLS - 2) * rim / max(nearness, 1e-30), CELLS - 1.0))
    return ~np.uint64(skip) << np.uint64(cell)


@inner
def _scatter(states: NDArray[np.uint8], columns: Ints, row: NDArray[np.bool_]) -> None:
    first = columns[0]
    if columns[-1] - first == len(columns) - 1:
        run = row[first:]
        for i in range(len(columns)):
            run[i] = states[i] == CLEAR
    else:
        for i in range(len(columns)):
            row[np.uint64(columns[i])] = states[i] == CLEAR


@inner
def _extent(points: Floats) -> tuple[Box, float, float]:
    left = back = low = math.inf
    right = front = high = -math.inf
    for i in range(points.shape[1]):
        left, right = min(left, points[0, i]), max(right, points[0, i])
        back, front = min(back, points[1, i]), max(front, points[1, i])
        low, high = min(low, points[2, i]), max(high, points[2, i])
    return (left, back, right, front), low, high


@inner
def _sift(
    rim: Floats,
    cells: NDArray[np.uint64],
    eye: Point3,
    xs: Floats,
    ys: Floats,
    distances: Floats,
    places: NDArray[np.uint32],
    states: NDArray[np.uint8],
) -> None:
    """Find each point's cell, and what that says of it. Neither loop branches."""
    sectors, one = len(rim), np.uint64(1)
    for i in range(len(xs)):
        dx, dy = xs[i] - eye[0], ys[i] - eye[1]
        distances[i] = abs(dx) + abs(dy) + 1e-30
        places[i] = np.int32(bearing(dx, dy) * (sectors / 4)) & (sectors - 1)
    for i in range(len(xs)):
        sector = places[i]
        cell = np.uint64(np.int64((CELLS - 2) * rim[sector] * distances[i]) & (CELLS - 1))
        states[i] = (cells[sector, 0] >> cell & one) << (cells[sector, 1] >> cell & one)


@inner
def _sees(horizon: Horizon, solids: Solids, eye: Point3, point: Point3, sector: int, near: float, grazed: Ints) -> bool:
    links, bounds = horizon.links, horizon.bounds
    _, starts, faces, spans, _ = solids
    if near < horizon.dark[sector]:
        return False
    entry, count = horizon.heads[sector], 0
    while entry >= 0:
        if (bounds[entry, MAY_FAR] <= near) & (near <= bounds[entry, MAY_NEAR]):
            if (bounds[entry, MUST_FAR] < near) & (near < bounds[entry, MUST_NEAR]):
                return False
            quarters = passage(eye, point, links[entry, 0], starts, faces, spans)[0]
            if quarters == ALL_ROUND:
                return False
            if quarters:
                grazed[count] = links[entry, 0]
                count += 1
        entry = links[entry, 1]
    return count < 2 or not blocked(eye, point, grazed[:count], starts, faces, spans)
