"""Plays events one after another. The game on show catches up as they play, so nothing is told early."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from tabletop.board import Figure, Point3
from tabletop.rules.core import AnyGame, Attacked, Blasted, Event, Harmed, Moved, Said, Spared, TakenOut, Tone

WALK = 11.0  # inches a second
FLOATS = 1.5  # seconds for which a result hangs over its token
_SECONDS = {"shot": 0.4, "melee": 0.35, "throw": 0.55, "flame": 0.5}


@dataclass(slots=True)
class Beat:
    """One event, or with none the moment at which the whole of `after` is shown."""

    event: Event | None
    after: AnyGame
    seconds: float = 0.0
    settles: bool = False  # the last word on its figure, whose sheet may now be shown


@dataclass(slots=True)
class Floater:
    at: Point3
    label: str
    tone: Tone
    age: float = 0.0


def _seconds(event: Event) -> float:
    if isinstance(event, Moved):
        if event.how == "walk":
            return min(0.12 + _marks(event)[-1] / WALK, 1.2)
        return 0.0 if event.how == "place" else min(max(_marks(event)[-1], 0.45), 1.5)
    if isinstance(event, Attacked):
        return _SECONDS[event.how]
    if isinstance(event, Blasted):
        return 0.55
    return 0.45 if isinstance(event, Harmed | Spared | TakenOut) else 0.0


def _marks(move: Moved) -> Sequence[float]:
    """When each point is reached, or how far along it is."""
    return move.seconds or list(accumulate((math.dist(a, b) for a, b in pairwise(move.path)), initial=0.0))


class Animation:
    def __init__(self) -> None:
        self.game: AnyGame | None = None
        self.floaters: list[Floater] = []
        self.version = 0  # grows whenever `game` changes
        self._beats: deque[Beat] = deque()
        self._elapsed = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._beats)

    @property
    def now(self) -> tuple[Event | None, float]:
        """The event being played, and how far through it is."""
        if not self._beats or not self._beats[0].seconds:
            return None, 0.0
        return self._beats[0].event, self._elapsed / self._beats[0].seconds

    @property
    def untold(self) -> int:
        """How many of the log's last lines are still to come."""
        return sum(isinstance(beat.event, Said) for beat in self._beats)

    def told(self, lines: list[Said]) -> list[Said]:
        """The log, less those."""
        return lines[:-untold] if (untold := self.untold) else lines

    def play(self, after: AnyGame, events: Sequence[Event] = ()) -> None:
        """With no events, whatever was playing is dropped and `after` is shown at once."""
        if not events or self.game is None:
            self._beats, self._elapsed = deque(), 0.0
            self._begin(Beat(None, after))
            return
        waiting = self.busy
        last = {e.figure: i for i, e in enumerate(events) if isinstance(e, Harmed)}
        for i, event in enumerate(events):
            settles = isinstance(event, TakenOut) or i in last.values()
            self._beats.append(Beat(event, after, _seconds(event), settles))
        self._beats.append(Beat(None, after))
        if not waiting:
            self._begin(self._beats[0])
            self.advance(0.0)

    def advance(self, seconds: float) -> None:
        for floater in self.floaters:
            floater.age += seconds
        self.floaters = [floater for floater in self.floaters if floater.age < FLOATS]
        self._run(seconds)

    def skip(self) -> None:
        self._run(math.inf)

    def _run(self, seconds: float) -> None:
        self._elapsed += seconds
        while self._beats and self._elapsed >= self._beats[0].seconds:
            done = self._beats.popleft()
            self._elapsed -= done.seconds
            if isinstance(move := done.event, Moved) and self._shows(move.figure):
                assert self.game is not None
                self._edit(move.figure, body=self.game.body(move.figure).at(*move.path[-1]))
            if self._beats:
                self._begin(self._beats[0])
        if not self._beats:
            self._elapsed = 0.0

    def _shows(self, figure: str) -> bool:
        token = self.game.tokens.get(figure) if self.game else None
        return token is not None and token.on_table

    def _edit(self, figure: str, **changes: object) -> None:
        assert self.game is not None
        self.game.edit_token(figure, **changes)
        self.version += 1

    def _begin(self, beat: Beat) -> None:
        event, after = beat.event, beat.after
        if event is None:
            self.game = after.copy()
            self.version += 1
            return
        assert self.game is not None
        if isinstance(event, Said | Blasted):
            return
        figure = event.figure
        if not self._shows(figure):
            # It comes out of hiding, and the way that it came stays a secret.
            beat.seconds = 0.0 if isinstance(event, Moved) else beat.seconds
            if isinstance(event, Moved) or figure not in after.tokens:
                return
            self.game.enlist(after.tokens[figure], after.sheets[figure])
            self.version += 1
        if beat.settles:
            self.game.set_sheet(figure, after.sheets[figure])
            self._edit(figure, out=after.tokens[figure].out if isinstance(event, TakenOut) else "")
        if isinstance(event, Harmed | Spared | TakenOut) and self._shows(figure):
            words = event.label if not isinstance(event, TakenOut) else after.tokens[figure].out.capitalize()
            tone: Tone = "info" if isinstance(event, Spared) else "bad"
            at = self.game.body(figure).position
            if not (isinstance(event, TakenOut) and any((f.at, f.label) == (at, words) for f in self.floaters)):
                self.floaters.append(Floater(at, words, tone))

    def body(self, figure: str) -> Figure:
        """Where the figure is drawn at this moment."""
        assert self.game is not None
        body = self.game.body(figure)
        event, share = self.now
        if isinstance(event, Moved) and event.figure == figure:
            marks = _marks(event)
            eased = share * share * (3 - 2 * share) if event.how == "walk" else share
            x, y, z = (float(np.interp(eased * marks[-1], marks, axis)) for axis in zip(*event.path, strict=True))
            if event.how == "fall":  # from above, a drop shows as the base shrinking back to its size
                swell = 1 + min(0.08 * (z - event.path[-1][2]), 0.5)
                body = replace(body, base=body.base * swell, length=body.length * swell)
            return body.at(x, y, z)
        if isinstance(event, Attacked) and event.figure == figure and event.how == "melee":
            lunge = 0.35 * math.sin(math.pi * share) / max(math.dist(body.position[:2], event.at[:2]), 0.5)
            return body.at(body.x + (event.at[0] - body.x) * lunge, body.y + (event.at[1] - body.y) * lunge)
        return body
