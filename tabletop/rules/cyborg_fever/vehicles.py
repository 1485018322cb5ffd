"""A vehicle's hull, and its passengers."""

from dataclasses import replace
from typing import Any

from tabletop.rules.core.moving import place
from tabletop.rules.cyborg_fever.sheet import Fever, Hull


def hull_of(game: Fever, vehicle: str) -> Hull:
    hull = game.sheets[vehicle].hull
    assert hull is not None
    return hull


def edit_hull(game: Fever, vehicle: str, **changes: Any) -> None:
    game.edit_sheet(vehicle, hull=replace(hull_of(game, vehicle), **changes))


def passengers(game: Fever, vehicle: str) -> list[str]:
    return [t.id for t in game.tokens.values() if t.presence == "carried" and game.sheets[t.id].aboard == vehicle]


def set_down(game: Fever, rider: str, vehicle: str) -> bool:
    """Put a passenger on the board as near the vehicle as it fits."""
    spot = game.field.nearest_spot(rider, game.body(rider).at(*game.body(vehicle).position), within=12)
    if spot is not None:
        game.edit_sheet(rider, aboard="")
        place(game, rider, spot)
    return spot is not None


def mind_passengers(game: Fever) -> None:
    """They ride along, get away with their vehicle, and climb out if the GM removes it."""
    for token in [token for token in game.tokens.values() if token.presence == "carried"]:
        carrier = game.tokens.get(game.sheets[token.id].aboard)
        if carrier and carrier.presence == "board":
            if token.body.position != carrier.body.position:
                game.edit_token(token.id, body=token.body.at(*carrier.body.position))
        elif carrier and carrier.presence == "escaped":
            game.edit_token(token.id, presence="escaped")
        elif not set_down(game, token.id, carrier.id if carrier else token.id):
            game.edit_token(token.id, presence="gone")
