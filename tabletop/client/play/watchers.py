"""Which enemies would see a figure where it is about to stand."""

import math
from collections import deque

from tabletop.board import Figure
from tabletop.game.battlefield import table_of
from tabletop.rules.core import AnyGame

A_FRAME = 10  # sight lines measured in one frame


class Watchers:
    """In a crowd the enemies are checked in turn, so the answer trails a moving pointer by a frame or two."""

    def __init__(self, game: AnyGame, mover: str) -> None:
        self.mover = mover
        self._table = table_of(game)
        home = game.body(mover).position
        self._queue = deque(sorted(map(game.body, game.enemies(mover)), key=lambda b: math.dist(b.position, home)))
        self._hidden: dict[Figure, float] = {}
        self._there: Figure | None = None
        self._unchecked = 0

    def work(self, there: Figure) -> bool:
        """True while some have yet to be checked against this spot."""
        if there != self._there:
            self._there, self._unchecked = there, len(self._queue)
        for _ in range(min(self._unchecked, A_FRAME)):
            body = self._queue[0]
            self._queue.rotate(-1)
            self._unchecked -= 1
            self._hidden.pop(body, None)
            if (sight := self._table.sight(body, there)).visible:
                self._hidden[body] = sight.hidden
        return self._unchecked > 0

    @property
    def seeing(self) -> list[tuple[Figure, float]]:
        """Those that see it, nearest first, with the share of it that is hidden from each."""
        there = self._there
        return sorted(self._hidden.items(), key=lambda one: math.dist(one[0].position, there.position)) if there else []
