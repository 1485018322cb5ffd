"""Polygon outlines as arrays: their corners, and where lines cross them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Shapes = NDArray[Any]

NUDGE = 1e-6  # corners stand this far off their wall, so that a line between two of them is clear of it
_GRAZE = -1e-8
_BLOCK = 80_000  # cells of a matrix worked out at once: they stay in cache, and BLAS keeps to one thread


def lengths(vectors: Floats) -> Floats:
    return np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2)


def segments(starts: Floats, ends: Floats) -> Shapes:
    return np.asarray(shapely.linestrings(np.concatenate([starts, ends], axis=1).reshape(-1, 2, 2)))


def pairs(matrix: Bools) -> tuple[Ints, Ints]:
    """The rows and columns that are set; far quicker than `nonzero` in two dimensions."""
    return np.divmod(matrix.ravel().nonzero()[0], max(matrix.shape[1], 1))


def polygons(shape: Any) -> Shapes:
    parts = shapely.get_parts(shape)
    return np.asarray(parts[shapely.area(parts) > 0])


class Nodes(NamedTuple):
    """Places where a route may turn."""

    xy: Floats
    area: Ints
    # A shortest route only grazes a corner. That is so for the line to a point where this quadratic in the
    # point is positive, which one matrix product tells for every pair. All zeros allows any line.
    form: Floats

    @classmethod
    def free(cls, xy: Floats, area: Ints) -> Nodes:
        return cls(xy, area, np.zeros((len(xy), 6)))

    @classmethod
    def joined(cls, groups: Sequence[Nodes]) -> Nodes:
        return cls(*(np.concatenate(column) for column in zip(*groups, strict=True)))

    def take(self, which: Ints | Bools | slice) -> Nodes:
        return Nodes(self.xy[which], self.area[which], self.form[which])

    def moved(self, x: float, y: float) -> Nodes:
        # How each of the `_powers` of a point, less this shift, is made of those of the point itself.
        shift = [
            [1, 0, 0, 0, 0, -x],
            [0, 1, 0, 0, 0, -y],
            [-2 * x, 0, 1, 0, 0, x * x],
            [0, -2 * y, 0, 1, 0, y * y],
            [-y, -x, 0, 0, 1, x * y],
            [0, 0, 0, 0, 0, 1],
        ]
        return Nodes(self.xy + np.array([x, y]), self.area, self.form @ np.array(shift, dtype=float))

    def grazed(self, points: Floats) -> Bools:
        """(points, nodes): whether the line between them only grazes the node."""
        return _powers(points) @ self.form.T >= _GRAZE

    def neighbours(self, tile: float) -> tuple[Ints, Ints]:
        """As `tangents`, but only of nodes in one square tile of this size or in two that meet."""
        column, row = (self.xy // tile).astype(np.intp).T
        stride = row.max() + 2
        order = (column * stride + row).argsort(kind="stable")
        keys, firsts = np.unique((column * stride + row)[order], return_index=True)
        tiles = dict(zip(keys.tolist(), np.split(order, firsts[1:]), strict=True))
        found = []
        for key, own in tiles.items():
            later = (key + 1, key + stride - 1, key + stride, key + stride + 1)
            ids = np.concatenate([own, *(tiles[other] for other in later if other in tiles)])
            found.append(ids[np.array(self.take(ids).tangents(len(own)))])
        i, j = np.hstack(found)
        return i, j

    def tangents(self, count: int) -> tuple[Ints, Ints]:
        """Each pair in one area whose line grazes both, and of which one is among the first `count`."""
        powers, total = _powers(self.xy), len(self.xy)
        found, row = [(np.empty(0, np.intp), np.empty(0, np.intp))], 0
        while row < count:
            stop = min(count, row + max(16, _BLOCK // 2 // (total - row)))
            both = self.form[row:stop] @ powers[row:].T >= _GRAZE
            both &= powers[row:stop] @ self.form[row:].T >= _GRAZE
            i, j = pairs(both)
            keep = (i < j) & (self.area[i + row] == self.area[j + row])
            found.append((i[keep] + row, j[keep] + row))
            row = stop
        return np.concatenate([i for i, _ in found]), np.concatenate([j for _, j in found])


def _powers(points: Floats) -> Floats:
    powers = np.ones((len(points), 6))
    powers[:, :2] = points
    powers[:, 2:4] = points * points
    powers[:, 4] = points[:, 0] * points[:, 1]
    return powers


class Crossed(NamedTuple):
    """Where lines, carried on past both ends, cross outlines."""

    line: Ints
    owner: Ints
    share: Floats  # of the way along the line
    enters: Bools


class Rings:
    """The outlines of polygons, each with its inside to the left, in one chain of points."""

    def __init__(self, xy: Floats, joined: Bools, owner: Ints) -> None:
        self.xy, self.owner = xy, owner
        self.joined = joined  # whether each point but the last has an edge to the next
        self._columns = np.vstack([xy.T, np.ones(len(xy))])
        self._edges = np.diff(xy, axis=0).T.copy()

    @classmethod
    def of(cls, shapes: Shapes | Sequence[Any]) -> Rings:
        """`owner` is the place of each point's polygon in `shapes`."""
        parts, shape_of = shapely.get_parts(np.asarray(shapes, dtype=object), return_index=True)
        rings, part_of = shapely.get_rings(shapely.orient_polygons(parts), return_index=True)
        xy, ring_of = shapely.get_coordinates(rings, return_index=True)
        return cls(xy, ring_of[1:] == ring_of[:-1], shape_of[part_of[ring_of]])

    def only(self, owners: Bools) -> Rings:
        kept = owners[self.owner].nonzero()[0]
        return Rings(self.xy[kept], self.joined[kept[:-1]], self.owner[kept])

    def near(self, centre: Floats, radius: float) -> Rings:
        """Only the edges that may come this near. They are no longer closed."""
        low, high = np.minimum(self.xy[1:], self.xy[:-1]), np.maximum(self.xy[1:], self.xy[:-1])
        close = self.joined & (lengths(centre.clip(low, high) - centre) <= radius)
        kept = np.union1d(close.nonzero()[0], close.nonzero()[0] + 1)
        return Rings(self.xy[kept], close[kept[:-1]], self.owner[kept])

    def corners(self, *, inside: bool) -> Nodes:
        """The corners that a route inside the polygons, or outside them, turns round. `area` is the owner."""
        # An edge shorter than the nudge has no direction to speak of.
        kept = (self.joined & (lengths(self._edges.T) > 4 * NUDGE)).nonzero()[0]
        if not len(kept):
            return Nodes.free(np.empty((0, 2)), kept)
        ring = np.concatenate([[0], (~self.joined).cumsum()])[kept]
        last = np.append((ring[1:] != ring[:-1]).nonzero()[0], len(kept) - 1)
        first = np.append(0, last[:-1] + 1)
        after, before = np.arange(1, len(kept) + 1), np.arange(-1, len(kept) - 1)
        after[last], before[first] = first, last

        def onward(points: NDArray[np.complex128]) -> NDArray[np.complex128]:
            return np.asarray(np.sign(points[after] - points))

        at = self.xy[kept].view(np.complex128)[:, 0]
        heading, side = onward(at), 1 if inside else -1
        turning = (side * (heading * heading[before].conj()).imag < -1e-9).nonzero()[0]
        at = at + side * NUDGE * 1j * np.sign(heading + heading[before])
        heading = onward(at)
        at, out, back = at[turning], heading[turning], -heading[before[turning]]
        a, b, c = -out.imag, out.real, (at.conj() * out).imag
        d, e, f = -back.imag, back.real, (at.conj() * back).imag
        form = np.array([a * f + c * d, b * f + c * e, a * d, b * e, a * e + b * d, c * f]).T
        return Nodes(at.view(np.float64).reshape(-1, 2), self.owner[kept[turning]], form)

    def crossed(self, starts: Floats, ends: Floats) -> Crossed:
        step = max(1, _BLOCK // max(len(self.xy), 1))
        if len(starts) > step:
            rows = range(0, len(starts), step)
            blocks = [self.crossed(starts[row : row + step], ends[row : row + step]) for row in rows]
            blocks = [block._replace(line=block.line + row) for row, block in zip(rows, blocks, strict=True)]
            return Crossed(*(np.concatenate(column) for column in zip(*blocks, strict=True)))
        x, y = starts.T
        dx, dy = (ends - starts).T
        left = np.array([-dy, dx, dy * x - dx * y]).T @ self._columns > 0
        line, edge = pairs((left[:, 1:] != left[:, :-1]) & self.joined)
        ex, ey = self._edges[0][edge], self._edges[1][edge]
        slant = dx[line] * ey - dy[line] * ex
        ahead = (self._columns[0][edge] - x[line]) * ey - (self._columns[1][edge] - y[line]) * ex
        return Crossed(line, self.owner[edge], ahead / np.where(slant == 0, 1e-300, slant), left[line, edge])
