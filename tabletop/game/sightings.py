"""In fog, terrain stays as a side last saw it: a door opened out of its sight is still shut on its map."""

from functools import lru_cache

import shapely

from tabletop.board import Figure, Piece
from tabletop.game.battlefield import table_of
from tabletop.geometry.shapes import footprint
from tabletop.rules.core import AnyGame
from tabletop.rules.core.records import Removed
from tabletop.table import Table

CLEAR = 0.05  # inches outside a piece at which it is looked for, since a solid one hides its own points
LOOKS = 8  # points round it


def _key(side: str, piece: str) -> str:
    return f"{side}\n{piece}"


@lru_cache(1024)
def _sees(table: Table, body: Figure, piece: Piece) -> bool:
    rim = shapely.get_exterior_ring(footprint(piece.shape).buffer(CLEAR).convex_hull)
    points = shapely.line_interpolate_point([rim], [n / LOOKS for n in range(LOOKS)], normalized=True)
    z = min(piece.elevation + 1, piece.top)
    return any(table.sees_point(body, (x, y, z)) for x, y in shapely.get_coordinates(points).tolist())


def terrain_known(game: AnyGame, side: str) -> dict[str, Piece | Removed]:
    """The changes to the terrain that a side has seen, or sees now."""
    known = {}
    table = table_of(game)
    watchers = [game.body(figure) for ally in game.setup.allies.get(side, ()) for figure in game.standing(ally)]
    for id, now in game.terrain.items():
        last = game.shelves["sightings"].get(_key(side, id))
        if last != now:
            places = [one for one in (now, last or game.setup.board.by_id.get(id)) if isinstance(one, Piece)]
            last = now if any(_sees(table, body, piece) for piece in places for body in watchers) else last
        if last is not None:
            known[id] = last
    return known


def note_sightings(game: AnyGame) -> None:
    """At the end of a step, so that what is in sight now is remembered later."""
    for side in game.setup.by_name if game.setup.fog and game.terrain else ():
        for id, piece in terrain_known(game, side).items():
            game.put("sightings", _key(side, id), piece)
