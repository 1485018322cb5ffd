"""The Check action: sizing up an enemy."""

from functools import partial

from tabletop.rules.core import (
    Answer,
    Choice,
    FigureField,
    Item,
    Option,
    Picks,
    Preview,
    Rule,
    total,
)
from tabletop.rules.cyborg_fever.actions.points import Menu
from tabletop.rules.cyborg_fever.body import STAT_NAMES
from tabletop.rules.cyborg_fever.checks import ORDINARY, check, check_preview
from tabletop.rules.cyborg_fever.fighter import Fighter, fighter
from tabletop.rules.cyborg_fever.secrets import ESTIMATE_WIDTH, secret_stats
from tabletop.rules.cyborg_fever.sheet import Estimate, Fever


def option(game: Fever, menu: Menu) -> Option:
    figure, secrets = menu.figure, game.setup.secrets
    target = FigureField("target", "Enemy", tuple(game.enemies(figure)) if secrets else ())
    return menu.option(
        "check", "Check", (target,), partial(_check, figure), check=partial(_refusal, figure), icon="eye",
        refusal="" if secrets else "Every stat is open to view in this game.", preview=partial(_preview, figure),
        hint="A PRC check. A pass gives an estimate of one enemy stat, or of one for each degree.",
    )  # fmt: skip


def _dice(one: Fighter) -> int:
    return ORDINARY + min(
        (one.armoury.equipment[i.name].check_dice for i in one.sheet.equipment if not i.spent), default=0
    )


def _unknown(game: Fever, figure: str, target: str) -> list[str]:
    allies = game.setup.allies[game.side(figure)]
    known = {estimate.stat for estimate in game.sheets[target].estimates if estimate.side in allies}
    return [stat for stat in secret_stats(fighter(game, target)) if stat not in known]


def _refusal(figure: str, game: Fever, answer: Answer) -> str:
    target = answer.text("target")
    if not _unknown(game, figure, target):
        return f"There is nothing more to learn about {game.name(target)}."
    return "" if game.field.sight(figure, target).visible else f"{game.name(target)} is out of sight."


def _preview(figure: str, game: Fever, answer: Answer) -> Preview:
    sight = game.field.sight(figure, answer.text("target")) if "target" in answer else None
    return Preview(check_preview(game, figure, "PRC", _dice(fighter(game, figure))).facts, sight=sight)


def _check(figure: str, game: Fever, answer: Answer) -> Rule[None]:
    target, side = answer.text("target"), game.side(figure)
    game.say(f"{game.name(figure)} sizes up {game.name(target)}.", tone="info")
    result = yield from check(game, figure, "PRC", _dice(fighter(game, figure)))
    if not result.passed:
        return
    stats, count = tuple(_unknown(game, figure, target)), max(1, result.degrees)
    if count < len(stats):
        items = tuple(Item(stat, STAT_NAMES.get(stat, stat)) for stat in stats)
        option = Option("learn", "Learn", (Picks("stats", "Stats", items, stats[:count], count, count),), icon="eye")
        prompt = f"Pick {count} of {game.name(target)}'s stats."
        stats = (yield Choice("learn", prompt, side, figure, (option,), Answer("learn"))).picks("stats")
    for stat in stats:
        offset = yield from total(1, ESTIMATE_WIDTH, "", "for where in its range the truth lies", gm_only=True)
        least = max(0, secret_stats(fighter(game, target))[stat] - offset + 1)
        game.edit_sheet(target, estimates=(*game.sheets[target].estimates, Estimate(side, stat, least)))
        text = f"{game.name(target)}'s {stat} is from {least} to {least + ESTIMATE_WIDTH - 1}."
        game.say(text, tone="good", audience=game.privy(figure))
