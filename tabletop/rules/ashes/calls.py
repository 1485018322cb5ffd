"""Tests on demand, for whatever the story needs. They cost no action and change nothing."""

from functools import partial
from typing import cast

from tabletop.rules.ashes.armoury import STAT_NAMES, Stat
from tabletop.rules.ashes.character import Score, score
from tabletop.rules.ashes.checks import in_degrees, opposed, test
from tabletop.rules.ashes.sheet import Ashes
from tabletop.rules.ashes.wording import opposed_facts, roll_under_facts
from tabletop.rules.core import Answer, FigureField, Item, Number, Option, Pick, Preview, Rule

STAT_ITEMS = tuple(Item(stat, stat, name) for stat, name in STAT_NAMES.items())
_OWN = (Pick("stat", "Characteristic", STAT_ITEMS, "WIL"), Number("modifier", "Modifier", -100, 100, 0))
_THEIRS = Pick("against", "Against its", (Item("", "Same one"), *STAT_ITEMS), "")


def called_tests(figure: str, others: tuple[str, ...], group: str, refusal: str = "") -> tuple[Option, Option]:
    plain = Option(
        "test", "Make a test", _OWN, partial(_plain, figure), refusal=refusal, icon="dice", group=group,
        preview=lambda game, answer: Preview(tuple(roll_under_facts("Test", _own(game, figure, answer)))),
        hint="Roll under a characteristic, and count the degrees.",
    )  # fmt: skip
    contest = Option(
        "contest", "Make an opposed test", (*_OWN, _THEIRS, FigureField("rival", "Rival", others)),
        partial(_contest, figure), preview=partial(_contest_preview, figure), icon="swap", group=group,
        refusal=refusal or "There is nobody else." * (not others), hint="Each adds a d100; the higher total wins.",
    )  # fmt: skip
    return plain, contest


def _own(game: Ashes, figure: str, answer: Answer) -> Score:
    return score(game, figure, cast(Stat, answer.text("stat")), ("modifier", answer.whole("modifier")))


def _theirs(game: Ashes, answer: Answer) -> Score:
    return score(game, answer.text("rival"), cast(Stat, answer.text("against") or answer.text("stat")))


def _plain(figure: str, game: Ashes, answer: Answer) -> Rule[None]:
    stat = cast(Stat, answer.text("stat"))
    result = yield from test(game, figure, stat, f"for a test of {stat}", ("modifier", answer.whole("modifier")))
    game.say(f"{game.name(figure)} has {in_degrees(result)}.", tone="good" if result > 0 else "bad")


def _contest(figure: str, game: Ashes, answer: Answer) -> Rule[bool]:
    own = _own(game, figure, answer)
    purpose = f"for an opposed test of {own.stat}"
    return opposed(game, figure, own, answer.text("rival"), _theirs(game, answer), purpose)


def _contest_preview(figure: str, game: Ashes, answer: Answer) -> Preview:
    if "rival" not in answer:
        return Preview()
    return Preview(
        opposed_facts("Test", _own(game, figure, answer), game.name(answer.text("rival")), _theirs(game, answer))
    )
