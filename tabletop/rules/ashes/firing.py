"""Rate of fire: how many hits a successful shot makes."""

from itertools import combinations

from tabletop.rules.ashes.armoury import Mode
from tabletop.rules.ashes.arms import Arm
from tabletop.rules.ashes.percentile import die_jams, digits, is_double
from tabletop.rules.ashes.sheet import Ashes
from tabletop.rules.core import Answer, Choice, Fact, Option, Rule
from tabletop.words import counted

MODE_NAMES: dict[Mode, str] = {"single": "Single", "semiauto": "Semiauto", "auto": "Full auto"}


def semiauto_hits(rates: tuple[int, int, int], degrees: int) -> int:
    return rates[0 if degrees == 1 else 1 if degrees <= 3 else 2]


def burst(
    game: Ashes, by: str, arm: Arm, mode: Mode, degrees: int, pool: tuple[int, ...], roll: int
) -> Rule[tuple[int, bool]]:
    """The hits, and whether a picked die jams the weapon."""
    if mode == "auto":
        return (yield from _pick_dice(game, by, arm, min(degrees, len(pool)), pool, roll))
    return min(
        semiauto_hits(arm.entry.semiauto, degrees) if mode == "semiauto" and arm.entry.semiauto else 1, arm.rounds
    ), False


def _pick_dice(game: Ashes, by: str, arm: Arm, count: int, pool: tuple[int, ...], roll: int) -> Rule[tuple[int, bool]]:
    def jams(die: int) -> bool:
        return arm.entry.jams and die_jams(die, roll)

    # The first pick is the highest dice that don't jam. Picks that come to the same thing are offered once.
    picks: dict[tuple[int, bool], tuple[int, ...]] = {}
    for dice in combinations(sorted(pool, key=lambda die: (jams(die), -die)), count):
        picks.setdefault((min(1 + sum(dice), arm.rounds), any(map(jams, dice))), dice)
    results = {"+".join(map(str, dice)): result for result, dice in picks.items()}
    chosen = next(iter(results))
    if len(results) > 1:
        options = tuple(
            Option(
                id,
                f"{id.replace('+', ' + ')}: {counted(hits, 'hit')}",
                cost="jams" * jam,
                icon="warning" if jam else "dice",
            )
            for id, (hits, jam) in results.items()
        )
        jamming = ", ".join(str(die) for die in pool if jams(die))
        facts = (
            Fact("Pool", ", ".join(map(str, pool))),
            Fact(f"Digits of {roll}", " and ".join(map(str, digits(roll))), hint="A picked die that matches one jams."),
            Fact("Dice that would jam", jamming or "none", "bad" if jamming else "good"),
            Fact("Rounds left", str(arm.rounds) if arm.entry.clip else "no limit"),
            *([Fact("Doubles: it jams whichever you pick.", tone="bad")] * (is_double(roll) and arm.entry.jams)),
        )
        prompt = f"{game.name(by)} picks {count} of the {len(pool)} full-auto dice."
        answer = yield Choice("dice", prompt, game.side(by), by, options, Answer(chosen), routine=True, facts=facts)
        chosen = answer.option
    game.say(
        f"{game.name(by)} takes {chosen.replace('+', ' + ')} from the pool.", "Each pip is a hit, on top of the first"
    )
    return results[chosen]
