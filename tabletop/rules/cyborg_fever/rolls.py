"""Ways of rolling that several rules share."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from tabletop.rules.core import Rule, faces, total

MOST_ROLL_OFFS = 20


def roll_off(figures: list[str], why: str, depth: int = 0) -> Rule[list[str]]:
    """Highest first, on a d20 each; those still tied roll again."""
    if len(figures) < 2 or depth >= MOST_ROLL_OFFS:
        return figures
    rolled = {}
    for figure in figures:
        rolled[figure] = yield from total(1, 20, figure, "off", why=why)
    order = []
    for _, tied in groupby(sorted(figures, key=lambda figure: -rolled[figure]), rolled.get):
        order += yield from roll_off(list(tied), why, depth + 1)
    return order


def rerolling_ones(count: int, by: str, purpose: str, why: str = "", secret_of: str = "") -> Rule[int]:
    """The total of some d6, with each 1 rolled once more."""
    rolled = yield from faces(count, 6, by, purpose, why=why, secret_of=secret_of)
    kept = sum(rolled) - rolled.count(1)
    return kept + (yield from total(rolled.count(1), 6, by, "the 1s again", why=f"Adds the other dice's {kept}"))


def one_of(names: Sequence[str], by: str, purpose: str, **privacy: Any) -> Rule[int]:
    """The index of one of them, by a die if there are several."""
    if len(names) == 1:
        return 0
    key = ", ".join(f"{number} {name}" for number, name in enumerate(names, 1))
    return (yield from total(1, len(names), by, purpose, why=key, **privacy)) - 1
