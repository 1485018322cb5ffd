"""Which enemies would see a figure where it is about to stand."""

import math
from collections import deque

from tabletop.board import Figure
from tabletop.game.battlefield import table_of
from tabletop.pacing import PACER, Slack, Work
from tabletop.rules.core import AnyGame


class Watchers:
    """The enemies are checked in turn, in spare time, so the answer trails a moving pointer by a frame or two."""

    def __init__(self, game: AnyGame, mover: str) -> None:
        self.mover = mover
        self._table = table_of(game)
        home = game.body(mover).position
        self._queue = deque(sorted(map(game.body, game.enemies(mover)), key=lambda b: math.dist(b.position, home)))
        self._hidden: dict[Figure, float] = {}
        self._there: Figure | None = None
        self._unchecked = 0
        self._slack = Slack()

    def watch(self, there: Figure) -> None:
        """Call it in every frame."""
        if there != self._there:
            self._there, self._unchecked = there, len(self._queue)
        if self._unchecked:
            PACER.later(self._check(there), urgent=self._slack.due())

    def _check(self, there: Figure) -> Work:
        while self._unchecked:
            body = self._queue[0]
            self._queue.rotate(-1)
            self._unchecked -= 1
            self._hidden.pop(body, None)
            if (sight := self._table.sight(body, there)).visible:
                self._hidden[body] = sight.hidden
            yield

    @property
    def seeing(self) -> list[tuple[Figure, float]]:
        """Those that see it, nearest first, with the share of it that is hidden from each."""
        there = self._there
        return sorted(self._hidden.items(), key=lambda one: math.dist(one[0].position, there.position)) if there else []
