"""What may be shown on a screen that one side, or several at once, are looking at."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tabletop.game.sightings import terrain_known
from tabletop.game.views import events_for, view
from tabletop.rules.core import EVERYONE, GM, AnyGame, Event


def _players(readers: Sequence[str]) -> list[str]:
    """The GM may know whatever anyone else may."""
    return [reader for reader in dict.fromkeys(readers) if reader != GM] or [GM]


def voice_of(readers: Sequence[str]) -> str:
    """The one view whose secrets they may all be told."""
    players = _players(readers)
    return players[0] if len(players) == 1 else EVERYONE


def view_for_all(game: AnyGame, readers: Sequence[str]) -> AnyGame:
    """Only what each of them may know, with the terrain as they last saw it."""
    players = _players(readers)
    if len(players) == 1:
        seen = view(game, players[0])
    else:
        shared = game.copy()
        if game.setup.fog:  # what they can all see stays on the board
            shared.setup = replace(game.setup, fog=False)
            for figure in {*game.unknown_to(side) for side in players}:
                shared.edit_token(figure, hidden=True)
        seen = view(shared, EVERYONE)
    if game.setup.fog and game.terrain and players != [GM]:
        first, *others = (terrain_known(game, side) for side in players)
        terrain = seen.shelves["terrain"]
        terrain.clear()
        terrain.update({id: piece for id, piece in first.items() if all(o.get(id) == piece for o in others)})
    return seen


def events_for_all(
    game: AnyGame, events: Iterable[Event], readers: Sequence[str], unseen: Mapping[str, tuple[str, ...]]
) -> list[Event]:
    voice = voice_of(readers)
    missing = tuple({*unseen.get(side, ()) for side in _players(readers)})
    return events_for(game, events, voice, {voice: missing})
