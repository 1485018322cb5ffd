"""What each side may know: of the game's state, and of what has happened."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tabletop.board import Figure
from tabletop.rules.core import EVERYONE, GM, AnyGame, Attacked, Blasted, Event, Said, Token
from tabletop.rules.core.armoury import recruit

_NOWHERE = Figure(0, 0)


def unseen_by_side(game: AnyGame) -> dict[str, tuple[str, ...]]:
    return {side: figures for side in (*game.setup.by_name, EVERYONE) if (figures := game.unknown_to(side))}


def view(game: AnyGame, side: str) -> AnyGame:
    """A copy of the game that holds only what this side may know. `EVERYONE` is a shared screen; `GM` sees all.

    An unseen figure is left as a nameless token that is gone, so that ids in the flow still lead somewhere.
    """
    seen = game.copy()
    seen.shelves["sightings"].clear()
    if side == GM:
        return seen
    seen.viewer = side
    if game.setup.notes:
        seen.setup = replace(game.setup, notes="")
    tokens, sheets, markers = (seen.shelves[shelf] for shelf in ("tokens", "sheets", "markers"))
    for figure in game.tokens:
        sheets[figure] = game.rules.conceal(game, figure, side)
    if missing := game.unknown_to(side):
        blank = _blank_sheet(game)
        for figure in missing:
            tokens[figure] = Token(figure, "Someone unseen", game.side(figure), _NOWHERE, presence="gone")
            sheets[figure] = blank
    for marker in game.markers:
        if marker.audience is not None and side not in marker.audience:
            del markers[marker.id]
    seen.shelves["flow"][""] = game.rules.conceal_flow(game, side)
    return seen


_blanks: dict[str, tuple[object, object]] = {}


def _blank_sheet(game: AnyGame) -> object:
    # Bots take a view for every decision, so the last one made for each ruleset is kept.
    armoury, sheet = _blanks.get(game.rules.name, (None, None))
    if armoury is not game.armoury:
        sheet = recruit(game, game.rules.stock_force[0]).sheet
        _blanks[game.rules.name] = (game.armoury, sheet)
    return sheet


def _met(game: AnyGame, events: Iterable[Event], side: str) -> set[str]:
    """Those that attacked this side or were its targets. The log names them, though they end up out of sight."""
    allies = game.setup.allies.get(side, ())
    pairs = ((event.figure, event.target) for event in events if isinstance(event, Attacked))
    return {*pair for pair in pairs if any(f in game.tokens and game.side(f) in allies for f in pair)}


def events_for(game: AnyGame, events: Iterable[Event], side: str, unseen: Mapping[str, tuple[str, ...]]) -> list[Event]:
    """The events that this side may know of, as it may read them. `game` is the whole truth."""
    if side == GM:
        return list(events)
    missing, events = unseen.get(side, ()), list(events)
    names = {token.name: False for token in game.tokens.values()} if missing else {}
    met = _met(game, events, side) if missing else ()
    for token in (game.tokens[figure] for figure in missing if figure in game.tokens and figure not in met):
        names |= dict.fromkeys((token.name, *token.former_names), True)
    # Longest first, so that "Guard 1" isn't found inside "Guard 12".
    mention = re.compile("|".join(rf"(?<!\w){re.escape(n)}(?!\w)" for n in sorted(names, key=len, reverse=True)))
    known: list[Event] = []
    for event in events:
        if isinstance(event, Said):
            if event.audience is not None and side not in event.audience:
                event = Said(event.otherwise, "", event.tone)
            if event.text and not (names and any(names[n] for n in mention.findall(f"{event.text} {event.detail}"))):
                known.append(event)
        elif isinstance(event, Blasted) or not (
            event.figure in missing or (isinstance(event, Attacked) and event.target in missing)
        ):
            known.append(event)
    return known
