"""The places where a figure could stand, cell by cell, and sight between them in bounded memory."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import STEP
from tabletop.lab.grid import Flags, Floats, Grid, Ints
from tabletop.table import Table

EYE = np.array([0.0, 0.0, 1.35])
CHEST = np.array([0.0, 0.0, 1.0])
LOW = 1.0  # inches: a side deploys no higher than this, unless its zone has nothing lower
PAIRS_AT_ONCE = 8_000_000


class Stands:
    """`lowest` has the lowest surface of each cell in `cells`; `upper` has the storeys over them."""

    def __init__(self, table: Table) -> None:
        terrain = table.terrain
        self.grid = Grid.over(table.board.size)
        centres = self.grid.centres()
        piece, cell = _index(self.grid).query(terrain.footprints, "intersects")
        grounded = np.array([p.sight == "solid" and p.elevation <= 0 for p in terrain.pieces], dtype=bool)
        firm = np.array([p.movement in ("blocks", "vault") for p in terrain.pieces], dtype=bool)
        ground = np.ones(len(centres), dtype=bool)
        ground[cell[grounded[piece]]] = False
        over, alike = defaultdict(list), defaultdict(list)
        for index, one in zip(cell[firm[piece]].tolist(), piece[firm[piece]].tolist(), strict=True):
            over[index].append(one)
        for index, pieces in over.items():
            alike[tuple(pieces)].append(index)
        heights, upper = np.zeros(len(centres)), []
        for cells in alike.values():  # cells under the same pieces have the same surfaces
            levels = table.surfaces(*centres[cells[0]].tolist())
            if ground[cells[0]]:  # even in glass or under a low floor, it is open to sight
                levels = sorted({0.0, *levels})
            heights[cells] = levels[0] if levels else np.nan
            upper += [(x, y, z) for z in levels[1:] for x, y in centres[cells].tolist()]
        self.cells: Ints = np.flatnonzero(np.isfinite(heights))
        self.lowest: Floats = np.column_stack([centres, heights])[self.cells]
        self.upper: Floats = np.reshape(upper, (-1, 3))
        # Outside solid terrain at ground level. A board that is floored all over has its floor instead.
        self.ground: Flags = ground[self.cells]
        if not self.ground.any():
            self.ground = self.lowest[:, 2] <= self.lowest[:, 2].min(initial=np.inf) + STEP

    def outside(self, zone: BaseGeometry) -> Flags:
        """Of the places in `lowest`."""
        return np.asarray(~shapely.intersects_xy(zone, *self.lowest[:, :2].T))

    def within(self, zone: BaseGeometry) -> Ints:
        """Where a side could deploy, as places in `lowest`."""
        inside = ~self.outside(zone)
        low = inside & (self.lowest[:, 2] <= LOW)
        return np.flatnonzero(low if low.any() else inside)


@lru_cache(2)
def _index(grid: Grid) -> shapely.STRtree:
    return shapely.STRtree(np.asarray(shapely.points(grid.centres())))


def sightings(table: Table, eyes: Floats, points: Floats) -> Iterator[tuple[slice, Flags]]:
    """From eye height over each of `eyes` to `points`, some rows at a time."""
    step = max(1, PAIRS_AT_ONCE // max(len(points), 1))
    for start in range(0, len(eyes), step):
        rows = slice(start, start + step)
        yield rows, table.intervisibility(eyes[rows] + EYE, points)


def seen_by(table: Table, eyes: Floats, points: Floats) -> Floats:
    """How many of `eyes` see each point."""
    counts = np.zeros(len(points))
    for _, seen in sightings(table, eyes, points):
        counts += seen.view(np.uint8).sum(axis=0, dtype=np.uint16 if len(seen) < 2**16 else np.uint32)
    return counts
