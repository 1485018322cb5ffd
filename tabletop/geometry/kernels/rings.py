"""Linked corners into polygons with holes, as WKB, which is the quickest way into shapely."""

import math

import numpy as np
from numpy.typing import NDArray

from tabletop.geometry.kernels.jit import helper, inner
from tabletop.geometry.prisms import Floats, Ints

POLYGON, MULTIPOLYGON = 3, 6
SPECK = 1e-9  # square inches: a ring this small comes of rounding


@helper
def ring_as_wkb(corners: Floats) -> NDArray[np.uint8]:
    """The polygon with just these corners."""
    total = len(corners)
    path, wkb = np.empty((total + 1, 2)), np.empty(29 + 16 * total, np.uint8)
    for i in range(total):
        path[i, 0], path[i, 1] = corners[i, 0], corners[i, 1]
    path[total, 0], path[total, 1] = corners[0, 0], corners[0, 1]
    _ring(wkb, _header(wkb, 0, POLYGON, 1), path.reshape(-1).view(np.uint8), 0, total + 1)
    return wkb


@helper
def as_wkb(corners: Floats, following: Ints) -> NDArray[np.uint8]:
    """No bytes unless every corner is on a ring. Shells have a positive area, and holes a negative one."""
    total = len(corners)
    path, starts, areas = np.empty((2 * total, 2)), np.zeros(total + 1, np.int64), np.empty(total)
    done = np.zeros(total, np.bool_)
    rings = 0
    for first in range(total):
        if done[first]:
            continue
        corner, at, area = first, starts[rings], 0.0
        x, y = corners[first, 0], corners[first, 1]
        while not done[corner]:
            after = following[corner]
            if after < 0:
                return np.empty(0, np.uint8)
            done[corner] = True
            path[at, 0], path[at, 1] = corners[corner, 0], corners[corner, 1]
            area += (path[at, 0] - x) * (corners[after, 1] - y) - (path[at, 1] - y) * (corners[after, 0] - x)
            corner, at = after, at + 1
        if corner != first:
            return np.empty(0, np.uint8)
        if abs(area) > SPECK:
            path[at, 0], path[at, 1] = x, y
            areas[rings], starts[rings + 1] = area, at + 1
            rings += 1

    shell_of, sizes, shells = np.full(rings, -1), np.zeros(rings, np.int64), 0
    for ring in range(rings):
        if areas[ring] > 0:
            shell_of[ring] = ring
            shells += 1
        else:
            least = math.inf
            for shell in range(rings):
                if -areas[ring] < areas[shell] < least and _holds(path, starts[shell], starts[shell + 1], starts[ring]):
                    shell_of[ring], least = shell, areas[shell]
        if shell_of[ring] >= 0:
            sizes[shell_of[ring]] += 1

    wkb, raw = np.empty(9 + 13 * rings + 16 * starts[rings], np.uint8), path.reshape(-1).view(np.uint8)
    at = 0 if shells == 1 else _header(wkb, 0, MULTIPOLYGON if shells else POLYGON, shells)
    for shell in range(rings):
        if shell_of[shell] == shell:
            at = _ring(wkb, _header(wkb, at, POLYGON, sizes[shell]), raw, starts[shell], starts[shell + 1])
            for hole in range(rings if sizes[shell] > 1 else 0):
                if shell_of[hole] == shell and hole != shell:
                    at = _ring(wkb, at, raw, starts[hole], starts[hole + 1])
    return wkb[:at]


@inner
def _holds(path: Floats, first: int, last: int, point: int) -> bool:
    x, y, inside = path[point, 0], path[point, 1], False
    for i in range(first, last - 1):
        ax, ay, bx, by = path[i, 0], path[i, 1], path[i + 1, 0], path[i + 1, 1]
        if (ay > y) != (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay):
            inside = not inside
    return inside


@inner
def _number(wkb: NDArray[np.uint8], at: int, value: int) -> int:
    for byte in range(4):
        wkb[at + byte] = (value >> 8 * byte) & 255
    return at + 4


@inner
def _header(wkb: NDArray[np.uint8], at: int, kind: int, parts: int) -> int:
    wkb[at] = 1  # little-endian
    return _number(wkb, _number(wkb, at + 1, kind), parts)


@inner
def _ring(wkb: NDArray[np.uint8], at: int, raw: NDArray[np.uint8], first: int, last: int) -> int:
    source, target = raw[16 * first : 16 * last], wkb[_number(wkb, at, last - first) :]
    for byte in range(len(source)):
        target[byte] = source[byte]
    return at + 4 + len(source)
