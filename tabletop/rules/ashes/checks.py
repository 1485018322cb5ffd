"""Characteristic tests, plain and opposed."""

from tabletop.rules.ashes.armoury import Stat
from tabletop.rules.ashes.character import Score, effects_on, score
from tabletop.rules.ashes.percentile import ALWAYS, NEVER, degrees, lead, passes_on
from tabletop.rules.ashes.sheet import Ashes
from tabletop.rules.core import Answer, Choice, Option, Roll, Rule
from tabletop.words import counted


def d100(game: Ashes, figure: str, purpose: str, using: Score | None = None, *, under: bool = False) -> Rule[int]:
    """The natural roll. It is either added to the score or rolled under it."""
    why = "" if game.quiet or using is None else str(using) if under else f"Adds {using}"
    faces = yield Roll(1, 100, figure, purpose, under=passes_on(using.value) if using and under else None, why=why)
    rolled: int = faces[0]
    return rolled


def test(game: Ashes, figure: str, stat: Stat, purpose: str, *more: tuple[str, int]) -> Rule[int]:
    """Degrees of success, or degrees of failure as a negative number."""
    target = score(game, figure, stat, *more)
    result = degrees((yield from d100(game, figure, purpose, target, under=True)), target.value)
    sources = (name for name, entry in effects_on(game, game.sheets[figure]).items() if stat in entry.rerolls)
    if result < 0 and (source := next(sources, "")) and (yield _reroll(game, figure, source, result)).option == "again":
        result = degrees((yield from d100(game, figure, f"{purpose}, again", target, under=True)), target.value)
    return result


def _reroll(game: Ashes, figure: str, source: str, result: int) -> Choice:
    options = (
        Option("again", "Roll again", hint="The second roll stands, better or worse.", icon="dice"),
        Option("keep", "Keep the roll", icon="check"),
    )
    prompt = f"{game.name(figure)} has {in_degrees(result)}, and may roll again ({source})."
    return Choice("reroll", prompt, game.side(figure), figure, options, Answer("again"), routine=True)


def in_degrees(result: int) -> str:
    return f"{counted(abs(result), 'degree')} of {'success' if result > 0 else 'failure'}"


def totals(roll: int, own: Score, other_roll: int, other: Score) -> str:
    """A roll-high contest in words."""
    naturals = {ALWAYS: "a natural 1 wins", NEVER: "a natural 100 loses"}
    forced = next((naturals[one] for one in (roll, other_roll) if one in naturals and roll != other_roll), "")
    return f"{roll + own.value} against {other_roll + other.value}{f', but {forced}' if forced else ''}"


def opposed(game: Ashes, figure: str, own: Score, rival: str, other: Score, purpose: str) -> Rule[bool]:
    """Whether the one who started it wins. A tie changes nothing."""
    roll = yield from d100(game, figure, purpose, own)
    other_roll = yield from d100(game, rival, "to resist", other)
    ahead = lead(roll, own.value, other_roll, other.value)
    verdict = f"{game.name(figure if ahead > 0 else rival)} wins the contest." if ahead else "A tie changes nothing."
    game.say(verdict, totals(roll, own, other_roll, other))
    return ahead > 0
