"""What the GM may do to one model."""

from functools import partial
from typing import get_args

from tabletop.rules.core import Answer, Flag, Item, Number, Option, Pick, Rule, Text
from tabletop.rules.dies_irae import loyalty
from tabletop.rules.dies_irae.actions.strength import STRENGTH_NEEDS, strength_roll
from tabletop.rules.dies_irae.armoury import Occasion, Temptation
from tabletop.rules.dies_irae.harm import heal, report_wounds
from tabletop.rules.dies_irae.kit import thrown_by
from tabletop.rules.dies_irae.outfitting import STATS, outfit, outfit_fields, outfit_preview, outfit_refusal
from tabletop.rules.dies_irae.sheet import Irae


def gm_options(game: Irae, figure: str) -> tuple[Option, ...]:
    sheet = game.sheets[figure]
    level = (
        Number("rebel", "Rebel (%)", 0, 100, sheet.rebel),
        Number("defects_at", "Defects at (0: never)", 0, 100, sheet.defects_at),
    )
    event = (
        Pick("when", "When", tuple(Item(when, when.capitalize()) for when in get_args(Occasion)), "round"),
        Number("round", "From round", 1, 9999, game.round + 1),
        Number("rebel", "Change to Rebel", -100, 100, loyalty.THRESHOLD),
        Flag("repeats", "Every time"),
        Text("text", "Read out (optional)", longest=400),
    )
    stats = outfit_fields(game, sheet, (*STATS, "move", "members", "weight_limit"))
    wounds = (Number("wounds", "Wounds", 1, sheet.most_wounds, 1),)
    supplies = (
        Number("points", "Heroic Points left", 0, sheet.most_points, sheet.points_left),
        Flag("ammunition", "Refill all ammunition", True),
    )
    needs = (Number("needs", "Needs", 2, 8, STRENGTH_NEEDS),)
    return (
        Option("loyalty", "Loyal / Rebel", level, partial(_set_level, figure), icon="hidden",
               hint="Players learn only of gifts and of changes that show."),
        Option("event", "Add a loyalty event", event, partial(_add_event, figure), icon="plus"),
        Option("no events", "Clear its loyalty events", (), partial(_clear_events, figure), icon="trash",
               refusal="" if sheet.events else "It has none."),
        Option("edit", "Wargear and stats", stats, partial(outfit, figure), partial(outfit_refusal, sheet),
               partial(outfit_preview, sheet), icon="edit"),
        Option("wound", "Wound", wounds, partial(_wound, figure), icon="blood",
               refusal="" if sheet.wounds_left else "It is a casualty."),
        Option("heal", "Heal", wounds, lambda g, a: heal(g, figure, a.whole("wounds")), icon="medic",
               refusal="" if sheet.wounds_left < sheet.most_wounds else "It is unhurt."),
        Option("supply", "Resupply", supplies, partial(_supply, figure), icon="reload"),
        Option("strength", "Call for a strength roll", needs, partial(_strength, figure), icon="dice"),
    )  # fmt: skip


def _set_level(figure: str, game: Irae, answer: Answer) -> Rule[None]:
    game.edit_sheet(figure, defects_at=answer.whole("defects_at"))
    return loyalty.set_rebel(game, figure, answer.whole("rebel"))


def _add_event(figure: str, game: Irae, answer: Answer) -> None:
    game.edit_sheet(figure, events=(*game.sheets[figure].events, Temptation.model_validate(answer.values)))
    game.say(f"The GM gives {game.name(figure)} a loyalty event.", tone="info", audience=())


def _clear_events(figure: str, game: Irae, answer: Answer) -> None:
    game.edit_sheet(figure, events=())
    game.say(f"The GM clears {game.name(figure)}'s loyalty events.", tone="info", audience=())


def _wound(figure: str, game: Irae, answer: Answer) -> None:
    left = game.sheets[figure].wounds_left
    lost = min(answer.whole("wounds"), left)
    game.edit_sheet(figure, wounds_left=left - lost)
    report_wounds(game, figure, lost)


def _supply(figure: str, game: Irae, answer: Answer) -> None:
    game.edit_sheet(figure, points_left=answer.whole("points"))
    if answer.flag("ammunition"):
        game.edit_sheet(figure, loads=(), magazines_used=())
        for marker in thrown_by(game, figure):
            game.remove_marker(marker.id)
    game.say(f"The GM resupplies {game.name(figure)}.", tone="info")


def _strength(figure: str, game: Irae, answer: Answer) -> Rule[None]:
    yield from strength_roll(game, figure, answer.whole("needs"), game.sheets[figure].braced)
