"""The ground that a side can see, for shading the rest."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure
from tabletop.board.kinds import STEP
from tabletop.game.battlefield import table_of
from tabletop.geometry.shapes import base_outline
from tabletop.rules.core import AnyGame
from tabletop.table import Table

CHEST = 1.0  # inches over a surface at which it counts as seen
MOST_LEVELS = 6
HALO = 0.25  # inches lit round the base of a figure that is in sight


@lru_cache(8)
def _raised(table: Table) -> dict[float, BaseGeometry]:
    """The tops that bury or overhang the ground, by level. Those within a step count as the highest of them."""
    terrain = table.terrain
    tops = sorted(((p.top, i) for i, p in enumerate(terrain.pieces) if p.bears and p.top > STEP), reverse=True)
    levels: dict[float, list[BaseGeometry]] = {}
    level = None
    for top, index in tops:
        level = top if level is None or top < level - STEP else level
        levels.setdefault(level, []).append(terrain.footprints[index])
    widest = sorted(levels, key=lambda level: -sum(one.area for one in levels[level]))[:MOST_LEVELS]
    return {level: shapely.union_all(levels[level]) for level in widest}


@lru_cache(512)
def seen_from(table: Table, body: Figure, level: float = 0.0) -> BaseGeometry:
    return table.visible_area(body, level + CHEST)


def ground_in_sight(game: AnyGame, watchers: Iterable[str], storey: float | None = None) -> BaseGeometry:
    """The ground, roofs and floors up to `storey` on which they would see someone standing."""
    table, bodies = table_of(game), [game.body(figure) for figure in watchers]

    def on(level: float) -> BaseGeometry:
        return shapely.union_all([seen_from(table, body, level) for body in bodies])

    levels = (one for one in _raised(table).items() if storey is None or one[0] <= storey + STEP)
    parts = [on(0.0), *(on(level).intersection(tops) for level, tops in levels)]
    return _areas([*parts, *(base_outline(game.body(figure)).buffer(HALO) for figure in game.on_board())])


def _areas(shapes: Sequence[BaseGeometry]) -> BaseGeometry:
    # Shapes that only touch intersect in lines.
    return shapely.union_all([part for part in shapely.get_parts(shapes) if part.area])
