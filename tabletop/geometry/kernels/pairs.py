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

BATCH = 1024  # points judged at a time, so that their scratch stays in the fastest cache


@kernel
def see_points(solids: Solids, eyes: Floats, points: Floats, columns: Ints, seen: NDArray[np.bool_], start: int, step: int) -> None:
    """Fill these columns of rows start, start + step... of `seen`. `points` has a row each of x, y and z."""
    count = points.shape[1]
    box, low, high = _extent(points)
    around, floor, ceiling = _extent(eyes.T)
    around = (min(box[0], around[0]), min(box[1], around[1]), max(box[2], around[2]), max(box[3], around[3]))
    prisms = prisms_in(solids, around, min(low, floor), max(high, ceiling))
    sectors = 16
    while sectors * sectors < 16 * count:
        sectors *= 2
    horizon = new_horizon(solids, sectors, 8 * sectors)
    nearness, places, doubts = np.empty(BATCH), np.empty(BATCH, np.uint32), np.empty(BATCH, np.uint32)
    answers, grazed = np.empty(BATCH, np.bool_), np.empty(len(prisms), np.int64)
    for row in range(start, len(eyes), step):
        eye = (eyes[row, 0], eyes[row, 1], eyes[row, 2])
        while survey(horizon, solids, prisms, eye, box, low, high) < 0:
            horizon = new_horizon(solids, sectors, 2 * len(horizon.links))
        for first in range(0, count, BATCH):
            last = min(first + BATCH, count)
            xs, ys, zs = points[0][first:last], points[1][first:last], points[2][first:last]
            for doubt in range(_sift(horizon, eye, xs, ys, answers, nearness, places, doubts)):
                i = doubts[doubt]
                answers[i] = _sees(horizon, solids, eye, (xs[i], ys[i], zs[i]), places[i], nearness[i], grazed)
            _scatter(answers, columns[first:last], seen[row])


@inner
def _scatter(answers: NDArray[np.bool_], columns: Ints, row: NDArray[np.bool_]) -> None:
    for i in range(len(columns)):
        row[np.uint64(columns[i])] = answers[i]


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
    horizon: Horizon,
    eye: Point3,
    xs: Floats,
    ys: Floats,
    answers: NDArray[np.bool_],
    nearness: Floats,
    places: NDArray[np.uint32],
    doubts: NDArray[np.uint32],
) -> int:
    """Answer for points in the clear or in the dark, and list and count the rest. Neither loop branches."""
    dark, clear = horizon.dark, horizon.clear
    sectors, count = len(dark), np.uint64(0)
    for i in range(len(xs)):
        dx, dy = xs[i] - eye[0], ys[i] - eye[1]
        nearness[i] = 1 / (abs(dx) + abs(dy) + 1e-30)
        places[i] = np.int32(bearing(dx, dy) * (sectors / 4)) & (sectors - 1)
    for i in range(len(xs)):
        is_clear = nearness[i] > clear[places[i]]
        answers[i] = is_clear
        doubts[count] = i
        count += np.uint64((nearness[i] >= dark[places[i]]) & ~is_clear)
    return np.int64(count)  # type: ignore[return-value]


@inner
def _sees(horizon: Horizon, solids: Solids, eye: Point3, point: Point3, sector: int, near: float, grazed: Ints) -> bool:
    links, bounds = horizon.links, horizon.bounds
    _, starts, faces, spans, _ = solids
    entry, count = horizon.heads[sector], 0
    while entry >= 0:
        if bounds[entry, MAY_FAR] <= near <= bounds[entry, MAY_NEAR]:
            if bounds[entry, MUST_FAR] < near < bounds[entry, MUST_NEAR]:
                return False
            quarters = passage(eye, point, links[entry, 0], starts, faces, spans)[0]
            if quarters == ALL_ROUND:
                return False
            if quarters:
                grazed[count] = links[entry, 0]
                count += 1
        entry = links[entry, 1]
    return count < 2 or not blocked(eye, point, grazed[:count], starts, faces, spans)
