"""The figures that a click could be on, found in spare time."""

import math
from collections.abc import Callable, Iterable

from tabletop.pacing import PACER, Work
from tabletop.rules.core import AnyGame

MOST_TRIED = 40


class Targets:
    def __init__(self) -> None:
        self.found: list[str] = []
        self._search: Work | None = None

    def look(self, game: AnyGame, actor: str, figures: Iterable[str], will_do: Callable[[str], bool]) -> None:
        """Try those nearest to the actor. What was found before stands until that is done."""
        here = [figure for figure in figures if game.tokens[figure].on_table]
        if actor in game.tokens:
            here.sort(key=lambda figure: math.dist(game.body(figure).position, game.body(actor).position))
        self._search = self._try(here[:MOST_TRIED], will_do) if here else None
        self.found = [figure for figure in self.found if figure in here]

    def update(self) -> None:
        if self._search:
            PACER.later(self._search)

    def _try(self, figures: list[str], will_do: Callable[[str], bool]) -> Work:
        found = []
        for figure in figures:
            found += [figure] * will_do(figure)
            yield
        self.found, self._search = found, None
