"""What the terrain covers and hides, with the heat maps: quick enough to follow a drag."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Board, Point
from tabletop.lab.cover import cover_from
from tabletop.lab.grid import Floats, Grid, some, zoned
from tabletop.lab.pieces import breaks_ground, united
from tabletop.lab.stands import CHEST, Stands, seen_by
from tabletop.lab.territory import territories
from tabletop.table import Table

QUICK_EYES = 240
COVER_EYES, QUICK_COVER_EYES = 600, 80
MOST_PATCHES = 60  # of one kind, that are kept to be shown
HEATS = {
    "exposure": "The share of the open ground from which a figure there is seen",
    "cover": "Of those who see a figure there, the share against whom it has cover",
    "threat": "The share of the enemy's zone from which a figure in a zone is seen",
}


@dataclass(frozen=True)
class SideSurvey:
    zone: BaseGeometry
    part: BaseGeometry  # of the board
    hidden: float | None  # from every place in the other zones; None if there is nowhere to stand
    zone_coverage: float
    zone_mix: dict[str, float]
    exposure: float  # these two are means over its part
    cover: float
    gap: float  # across the largest circle of open ground in its part
    gap_at: Point


@dataclass(frozen=True)
class Survey:
    board: Board
    grid: Grid
    coverage: float
    mix: dict[str, float]  # the share of the board under each kind, largest first
    patches: dict[str, list[BaseGeometry]]  # where each kind is, largest first
    mean_visible_share: float
    mean_cover: float
    gap: float  # across the largest circle of open ground
    gap_at: Point
    sides: dict[str, SideSurvey]
    heats: dict[str, Floats]  # by `HEATS` key
    zones_assumed: bool
    ninths: list[tuple[float, BaseGeometry]]  # of the board, each with its coverage, emptiest first


def survey(table: Table, stands: Stands, quick: bool = False) -> Survey:
    """If `quick`, exposure and the visible share come from a sample of the eyes."""
    board, grid, terrain = table.board, stands.grid, table.terrain
    whole = shapely.box(0, 0, *board.size)
    by_kind = defaultdict(list)
    for piece in terrain.pieces:
        by_kind[piece.kind, breaks_ground(piece)].append(piece)
    parts = {key: united(pieces) for key, pieces in by_kind.items()}

    def share(shape: BaseGeometry, of: BaseGeometry = whole) -> float:
        return shape.intersection(of).area / of.area if of.area else 0.0

    broken = shapely.union_all([part for (_, breaks), part in parts.items() if breaks])
    covered = shapely.union_all([broken, *(part for (_, breaks), part in parts.items() if not breaks)])
    kinds = {kind: shapely.union_all([p for key, p in parts.items() if key[0] == kind]) for kind, _ in parts}

    def mix(of: BaseGeometry) -> dict[str, float]:
        return dict(sorted(((kind, share(shape, of)) for kind, shape in kinds.items()), key=lambda pair: -pair[1]))

    open_ground = whole.difference(broken)
    eyes = stands.lowest[stands.ground]
    viewers = eyes[some(len(eyes), QUICK_EYES)] if quick else eyes
    exposure = seen_by(table, viewers, stands.lowest + CHEST) / max(len(viewers), 1)
    cover = cover_from(table, eyes, stands.lowest, QUICK_COVER_EYES if quick else COVER_EYES)

    lands = territories(board)
    places = {side: stands.within(land.zone) for side, land in lands.items()}
    sides, threat = {}, np.full(len(exposure), np.nan)
    for side, land in lands.items():
        own, half = places[side], stands.ground & land.cells[stands.cells]
        theirs = stands.lowest[np.concatenate([at for other, at in places.items() if other != side])]
        threat[own] = seen_by(table, theirs, stands.lowest[own] + CHEST) / max(len(theirs), 1)
        sides[side] = SideSurvey(
            land.zone, land.part, _mean(threat[own] == 0) if len(own) else None, share(covered, land.zone),
            mix(land.zone), _mean(exposure[half]), _mean(cover[half]), *_largest_circle(open_ground & land.part),
        )  # fmt: skip
    heats = {"exposure": exposure, "cover": cover, "threat": np.where(threat > 0, threat, np.nan)}
    return Survey(
        board, grid, share(covered), mix(whole), {kind: _patches(shape & whole) for kind, shape in kinds.items()},
        _mean(exposure[stands.ground]), _mean(cover[stands.ground]), *_largest_circle(open_ground), sides,
        {name: grid.spread(stands.cells, values) for name, values in heats.items()}, zoned(board) is not board,
        _ninths(covered, board.size),
    )  # fmt: skip


def _patches(shape: BaseGeometry) -> list[BaseGeometry]:
    return sorted((part for part in shapely.get_parts(shape) if part.area), key=lambda part: -part.area)[:MOST_PATCHES]


def _ninths(covered: BaseGeometry, size: Point) -> list[tuple[float, BaseGeometry]]:
    across, down = (pairwise(np.linspace(0, side, 4).tolist()) for side in size)
    boxes = [shapely.box(left, top, right, foot) for (left, right), (top, foot) in product(across, down)]
    return sorted(((covered.intersection(box).area / box.area, box) for box in boxes), key=lambda pair: pair[0])


def _mean(values: Floats) -> float:
    return float(values.mean()) if len(values) else 0.0


def _largest_circle(ground: BaseGeometry) -> tuple[float, Point]:
    if not ground.area:
        return 0.0, (0.0, 0.0)
    ground = ground.buffer(0) if ground.geom_type == "GeometryCollection" else ground  # drops stray lines
    radius = shapely.maximum_inscribed_circle([ground], [max(0.02, ground.area**0.5 / 2000)])[0]
    x, y = radius.coords[0]
    return 2 * radius.length, (x, y)
