"""A party between encounters."""

from dataclasses import replace

from tabletop.rules.core import Answer, Choice, Rule, decide
from tabletop.rules.cyborg_fever.camp import company, inventories, shops
from tabletop.rules.cyborg_fever.camp.party import members
from tabletop.rules.cyborg_fever.check_options import check_options
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.sheet import Fever


def camp_step(game: Fever, side: str) -> Rule[None]:
    groups = {
        "Characters": company.joining_options(game),
        "Recovery": company.recovery_options(game),
        "Inventories": inventories.options(game),
        "Shops (house content)": shops.options(game),
        "Checks": check_options(game, members(game, awake=True)),
    }
    options = tuple(replace(option, group=group) for group, options in groups.items() for option in options)
    prompt = "What does the party do?" if members(game) else "Create a character, or take on a stock one."
    if bleeding := [game.name(figure) for figure in members(game) if fighter(game, figure).bleeding]:
        prompt += f" Still bleeding: {', '.join(bleeding)}."
    yield from decide(game, Choice("camp", prompt, side, "", options, Answer("rest")))
