"""Each side's zone, and its part of the board: the cells that are nearer to that zone than to any other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Board, Point, Zone
from tabletop.lab.grid import Flags, Grid, Ints, zoned, zones_by_side


@dataclass(frozen=True)
class Territory:
    zone: BaseGeometry
    part: BaseGeometry
    cells: Flags  # of the board's grid, that make up its part


def territories(board: Board) -> Mapping[str, Territory]:
    return _territories(board.size, board.zones)


@lru_cache(2)  # most edits leave the zones alone
def _territories(size: Point, zones: tuple[Zone, ...]) -> Mapping[str, Territory]:
    grid, whole = Grid.over(size), shapely.box(0, 0, *size)
    shapes = {side: zone & whole for side, zone in zones_by_side(zoned(Board("", size, zones=zones))).items()}
    nearest = nearest_zone(list(shapes.values()), shapely.points(grid.centres()))
    return {
        side: Territory(zone, grid.area_of(nearest == number), nearest == number)
        for number, (side, zone) in enumerate(shapes.items())
    }


def nearest_zone(zones: Sequence[BaseGeometry], points: Any) -> Ints:
    """For each shapely point, whose part of the board it is in."""
    distances = np.nan_to_num([shapely.distance(zone, points) for zone in zones], nan=np.inf)
    return np.asarray(distances.argmin(axis=0))
