"""Cover as the lab measures it, whatever the ruleset."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from tabletop.lab.grid import Floats, some
from tabletop.lab.pieces import united
from tabletop.lab.stands import CHEST, seen_by
from tabletop.table import Table

SHIN = np.array([0.0, 0.0, 0.2])


def cover_from(table: Table, eyes: Floats, places: Floats, most_eyes: int) -> Floats:
    """A figure has cover from one who sees its chest, if solid terrain or a screen is in the way of its shins."""
    screened, screens = _screened(table)
    # With screens made solid, a viewer inside one would be blind.
    outside = eyes[~shapely.contains_xy(screens, *eyes[:, :2].T)]
    eyes = outside if len(outside) else eyes
    eyes = eyes[some(len(eyes), most_eyes)]
    seen, bare = seen_by(table, eyes, places + CHEST), seen_by(screened, eyes, places + SHIN)
    return (1 - bare / np.maximum(seen, 1)).clip(0, 1)


@lru_cache(1)  # the board and each side ask in turn
def _screened(table: Table) -> tuple[Table, shapely.Geometry]:
    """The table with its screens made solid, and the ground that they stand on."""
    screens = united(piece for piece in table.terrain.pieces if piece.sight == "screen")
    if screens.is_empty:
        return table, screens
    shapely.prepare(screens)
    pieces = tuple(replace(p, kind="wall") if p.sight == "screen" else p for p in table.terrain.pieces)
    return Table(replace(table.board, pieces=pieces)), screens
