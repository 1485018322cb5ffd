"""The Auspex: a report of all life nearby, and blips where it is unseen."""

import math
from collections.abc import Iterator
from functools import partial

from tabletop.rules.core import (
    Answer,
    Marker,
    Option,
    Tone,
)
from tabletop.rules.dies_irae.actions.menu import SPECIAL, Menu, reach_preview
from tabletop.rules.dies_irae.kit import gear
from tabletop.rules.dies_irae.sheet import Irae, within

BLIP = "blip"
COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def options(game: Irae, menu: Menu) -> Iterator[Option]:
    figure, special = menu.figure, partial(menu.action, group=SPECIAL)
    for name, item in gear(game, figure, lambda item: item.scans_within).items():
        yield special(
            f"scan {name}", name, (), partial(_scan, item.scans_within), None,
            partial(reach_preview, item.scans_within),
            icon="blip", hint=f"One action. Reports all life within {item.scans_within:g} m, through walls.",
        )  # fmt: skip


def _bearing(game: Irae, length: float, dx: float, dy: float) -> str:
    return f"{game.scale.show(length)} {COMPASS[round(math.atan2(dy, dx) / math.tau * 8) % 8]}"


def clear_blips(game: Irae, side: str) -> None:
    for marker in game.markers:
        if marker.icon == BLIP and game.side(marker.figure) == side:
            game.remove_marker(marker.id)


def _scan(metres: float, figure: str, game: Irae, answer: Answer) -> None:
    side, own = game.side(figure), game.body(figure)
    squad = game.setup.allies[side] if game.setup.secrets or game.setup.fog else None
    distances = {other: game.field.distance(figure, other) for other in game.standing() if other != figure}
    # Friends come first, which leaves the strangers at the foot of the log.
    near = (other for other in distances if within(game, distances[other], metres))
    found = sorted(near, key=lambda other: (not game.are_allies(figure, other), distances[other]))
    clear_blips(game, side)
    game.say(f"{game.name(figure)} scans for life.")
    if not found:
        game.say(f"Nothing else lives within {metres:g} m.", tone="info", audience=squad)
    for other in found:
        sheet, body, known = game.sheets[other], game.body(other), game.knows(side, other)
        size = "large" if body.height > 2 else "man-sized"
        size = f"{sheet.members_left} together, {size}" if sheet.is_horde else size
        stride = math.hypot(*sheet.last_move)
        motion = f"last moved {_bearing(game, stride, *sheet.last_move)}" if stride else "still"
        who = game.name(other) if known else "A contact"
        where = _bearing(game, distances[other], body.x - own.x, body.y - own.y)
        tone: Tone = "plain" if game.are_allies(figure, other) else "warning"
        game.say(f"{who}, {where}: {sheet.life_form or 'unknown'}; {size}; {motion}.", tone=tone, audience=squad)
        if not known:
            game.set_marker(Marker(game.fresh_id(BLIP), sheet.life_form, body.position, BLIP, figure, audience=squad))
