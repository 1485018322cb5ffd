"""Dice expressions, and the usual ways of asking for a roll."""

import re
from dataclasses import dataclass
from typing import Any

from tabletop.rules.core.fields import Answer
from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.requests import Roll, Rule

MOST_DICE = 1000
MOST_SIDES = 1000
_TERM = re.compile(r"([+-])(?:(\d{0,6})d(\d{1,6})|(\d{1,6}))", re.ASCII)


def faces(count: int, sides: int, by: str, purpose: str, **terms: Any) -> Rule[tuple[int, ...]]:
    """Each die's face. `terms` are the further fields of `Roll`."""
    if count <= 0:
        return ()
    rolled: tuple[int, ...] = yield Roll(count, sides, by, purpose, **terms)
    return rolled


def total(count: int, sides: int, by: str, purpose: str, **terms: Any) -> Rule[int]:
    return sum((yield from faces(count, sides, by, purpose, reads="total", **terms)))


def passes(count: int, sides: int, needs: int, by: str, purpose: str, **terms: Any) -> Rule[int]:
    """How many dice show `needs` or more."""
    rolled = yield from faces(count, sides, by, purpose, needs=needs, reads="passes", **terms)
    return sum(face >= needs for face in rolled)


def percentile(tens: int, units: int) -> int:
    """Two ten-sided dice as one roll. A die's 0 may be given as 10, and the tens die as 00 to 90."""
    return (tens // 10 if tens > 10 else tens % 10) * 10 + units % 10 or 100


@dataclass(frozen=True, slots=True)
class Dice:
    """An expression such as 2d6+1. A plain number is one too."""

    pools: tuple[tuple[int, int], ...] = ()  # (count, sides); a negative count subtracts
    bonus: int = 0

    @classmethod
    def parse(cls, text: str | int) -> Dice:
        """Raises ValueError, with a message for the user."""
        squeezed = re.sub(r"\s*([+d-])\s*", r"\1", str(text).strip()[:201].lower().replace("−", "-"))
        signed = squeezed if squeezed.startswith(("+", "-")) else "+" + squeezed
        terms = list(_TERM.finditer(signed))
        if len(str(text)) > 200 or "".join(term[0] for term in terms) != signed:
            raise ValueError(f"{str(text)[:40]!r} is not a dice expression such as 2d6+1")
        pools = tuple((int(t[1] + (t[2] or "1")), int(t[3])) for t in terms if t[3])
        if sum(abs(count) for count, _ in pools) > MOST_DICE:
            raise ValueError(f"an expression may roll at most {MOST_DICE:,} dice")
        if not all(count and 2 <= sides <= MOST_SIDES for count, sides in pools):
            raise ValueError(f"roll at least one die, of 2 to {MOST_SIDES:,} sides")
        dice = cls(pools, sum(int(t[1] + t[4]) for t in terms if t[4]))
        if abs(dice.bonus) > 999_999 or len(str(dice)) > 200:  # as we write it, it would not read back
            raise ValueError("the expression is too long, or adds over 999,999")
        return dice

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.pools)
        return (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")

    @property
    def mean(self) -> float:
        return self.bonus + sum(count * (sides + 1) / 2 for count, sides in self.pools)

    @property
    def most(self) -> int:
        return self.bonus + sum(count * sides if count > 0 else count for count, sides in self.pools)

    def roll(self, by: str, purpose: str, **terms: Any) -> Rule[int]:
        result = self.bonus
        for count, sides in self.pools:
            rolled = yield from total(abs(count), sides, by, purpose, **terms)
            result += rolled if count > 0 else -rolled
        return result


def dice_refusal(key: str, game: AnyGame, answer: Answer) -> str:
    """An option's check that the text under this key is a dice expression."""
    try:
        Dice.parse(answer.text(key))
    except ValueError as error:
        return f"Dice: {error}."
    return ""
