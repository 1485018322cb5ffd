"""Calling for a check, as the GM may at any time and a party may between encounters."""

from tabletop.rules.core import Answer, Item, Number, Option, Pick, Preview, Rule, total
from tabletop.rules.cyborg_fever.body import STAT_NAMES
from tabletop.rules.cyborg_fever.checks import (
    DIFFICULTIES,
    MOST_TIES,
    Result,
    check,
    check_preview,
    opposed_check,
    testable,
)
from tabletop.rules.cyborg_fever.sheet import Fever

STRANGER = "someone else"


def check_options(game: Fever, figures: list[str], subject: str = "") -> list[Option]:
    """For `subject`, or else for whichever of the figures is picked."""
    people = tuple(Item(figure, game.name(figure)) for figure in figures)
    tests = tuple(Item(name, STAT_NAMES.get(name, name)) for name in testable(game.armoury))
    who = () if subject else (Pick("who", "Who", people, figures[0] if figures else None),)
    grades = tuple(Item(name, f"{name} ({dice}d6)") for name, dice in DIFFICULTIES.items())
    own = (*who, Pick("test", "Stat or skill", tests, "PRC"), Pick("difficulty", "Difficulty", grades, "Ordinary"))
    rivals = (*(item for item in people if item.id != subject), Item(STRANGER, "Someone with no sheet"))
    theirs = (
        Pick("rival", "Against", rivals, STRANGER),
        Pick("their test", "Their stat or skill", tests, "PRC"),
        Number("their value", "Their value, if they have no sheet", 0, 100, 10),
    )

    def terms(answer: Answer) -> tuple[str, str, int]:
        return subject or answer.text("who"), answer.text("test"), DIFFICULTIES[answer.text("difficulty")]

    def plain(game: Fever, answer: Answer) -> Rule[None]:
        yield from check(game, *terms(answer))

    def preview(game: Fever, answer: Answer) -> Preview:
        return check_preview(game, *terms(answer)) if subject or "who" in answer else Preview()

    def opposed(game: Fever, answer: Answer) -> Rule[None]:
        figure, test, dice = terms(answer)
        if answer.text("rival") == STRANGER:
            yield from _against_stranger(game, figure, test, dice, answer.whole("their value"))
        else:
            yield from opposed_check(game, figure, test, answer.text("rival"), answer.text("their test"), dice)

    def refusal(game: Fever, answer: Answer) -> str:
        return "Pick two different characters." if terms(answer)[0] == answer.text("rival") else ""

    nobody = "" if figures else "There is nobody to make it."
    hint = "Roll at or under the value. An untrained skill takes one more die."
    return [
        Option("check", "Make a check", own, plain, None, preview, nobody, hint, icon="dice"),
        Option("opposed", "Opposed check", own + theirs, opposed, refusal, preview, nobody, hint, icon="dice"),
    ]


def _against_stranger(game: Fever, figure: str, test: str, dice: int, value: int) -> Rule[None]:
    for _ in range(MOST_TIES):
        own = yield from check(game, figure, test, dice)
        rolled = yield from total(dice, 6, "", "the opposing check", under=value, gm_only=game.setup.secrets)
        if own != Result(value - rolled):
            break
    game.say(f"{game.name(figure)} {'wins' if own > Result(value - rolled) else 'loses'} the opposed check.")
