"""Checks against a stat or a skill."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tabletop.rules.core import Answer, Fact, Preview, Rule, total
from tabletop.rules.cyborg_fever.armoury import Armoury
from tabletop.rules.cyborg_fever.body import STATS
from tabletop.rules.cyborg_fever.fighter import Fighter, Score, fighter
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.words import counted

ORDINARY = 3
DIFFICULTIES = {"Easy": 2, "Ordinary": ORDINARY, "Hard": 4, "Very hard": 5}
NO_STAT = 10  # where a skill starts if no stat governs it
MOST_TIES = 20


class Result(NamedTuple):
    margin: int  # the value less the roll

    @property
    def passed(self) -> bool:
        return self.margin >= 0

    @property
    def degrees(self) -> int:
        return int(self.margin / 5)

    def __str__(self) -> str:
        verdict = "passes" if self.passed else "fails"
        return f"{verdict} by {counted(abs(self.degrees), 'degree')}" if self.degrees else verdict


def testable(armoury: Armoury) -> tuple[str, ...]:
    return (*STATS, *armoury.skills)


def skill_base(one: Fighter, skill: str) -> int:
    stat = one.armoury.skills[skill].stat
    return one.stats[stat] if stat else NO_STAT


def standing_in(one: Fighter, name: str) -> tuple[Score, int]:
    """What a check is made against, and any extra die for an untrained skill."""
    if name in STATS:
        return one.score(name), 0
    trained = next((skill.value for skill in one.sheet.skills if skill.name == name), None)
    return (Score(f"{name} (untrained)", skill_base(one, name)), 1) if trained is None else (Score(name, trained), 0)


def chance_of(one: Fighter, name: str, dice: int = ORDINARY) -> float:
    score, extra = standing_in(one, name)
    return sum(chance for rolled, chance in spread(max(1, dice + extra)).items() if rolled <= score.value)


def check(game: Fever, figure: str, name: str, dice: int = ORDINARY) -> Rule[Result]:
    score, extra = standing_in(fighter(game, figure), name)
    purpose = f"a check of {name}"
    rolled = yield from total(
        max(1, dice + extra), 6, figure, purpose, under=score.value, why=str(score), secret_of=figure
    )
    result = Result(score.value - rolled)
    if result.degrees:
        game.say(f"{game.name(figure)} {result}.", audience=game.privy(figure))
    return result


def opposed_check(game: Fever, a: str, a_name: str, b: str, b_name: str, dice: int = ORDINARY) -> Rule[bool]:
    """Whether the first wins. The better margin settles it, as passing and degrees both follow from that."""
    for _ in range(MOST_TIES):
        first = yield from check(game, a, a_name, dice)
        second = yield from check(game, b, b_name, dice)
        if first != second:
            break
        game.say("They are evenly matched, and roll again.")
    game.say(f"{game.name(a if first > second else b)} wins the opposed check.")
    return first > second


@cache
def opposed_chance(lead: int) -> float:
    """That the first wins an opposed check, if its value is this much the higher."""
    totals = spread(ORDINARY).items()
    margins = [(lead - own + other, p * q) for own, p in totals for other, q in totals]
    return sum(chance for margin, chance in margins if margin > 0) / sum(chance for margin, chance in margins if margin)


@cache
def spread(dice: int) -> dict[int, float]:
    """The chance of each total of so many d6."""
    if dice <= 0:
        return {0: 1.0}
    chances: dict[int, float] = {}
    for rest, chance in spread(dice - 1).items():
        for face in range(1, 7):
            chances[rest + face] = chances.get(rest + face, 0) + chance / 6
    return chances


def previewing(figure: str, name: str) -> Callable[[Fever, Answer], Preview]:
    """For an option that makes an ordinary check."""
    return lambda game, answer: check_preview(game, figure, name)


def check_preview(game: Fever, figure: str, name: str, dice: int = ORDINARY) -> Preview:
    one = fighter(game, figure)
    score, extra = standing_in(one, name)
    needs = f"{score.value} or less on {max(1, dice + extra)}d6 ({chance_of(one, name, dice):.1%})"
    return Preview((Fact(score.name, needs.replace(".0%", "%")),))
