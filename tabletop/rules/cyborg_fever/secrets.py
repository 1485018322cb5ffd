"""What an enemy may know of a sheet: wounds, generic gear, and whatever a Check has shown."""

from dataclasses import replace
from typing import Any

from tabletop.rules.core.remembering import remembered
from tabletop.rules.cyborg_fever.armoury import Armoury
from tabletop.rules.cyborg_fever.body import STATS
from tabletop.rules.cyborg_fever.fighter import Fighter, fighter_of
from tabletop.rules.cyborg_fever.names import split_quality
from tabletop.rules.cyborg_fever.settings import Settings
from tabletop.rules.cyborg_fever.sheet import Augment, Fever, Hull, Sheet, Stats, Weapon

TYPICAL_STAT = 10
ESTIMATE_WIDTH = 5


def secret_stats(one: Fighter) -> dict[str, int]:
    """What a Check can ask about, with the true values."""
    if one.hull:
        return {"DRB": one.hull.DRB, "SAB": one.hull.SAB, "WS": one.stats["WS"], "FS": one.stats["FS"]}
    hurt = sum(injury.part == "torso" for injury in one.sheet.injuries)
    lost = hurt if one.settings.toughness_loss == "cumulative" else min(hurt, 1)
    return one.stats | {"Toughness": one.toughness["torso"] + lost}


def conceal(game: Fever, figure: str, side: str) -> Sheet:
    sheet = game.sheets[figure]
    if sheet.veiled or not game.keeps_from(figure, side):
        return sheet
    return _veiled(game.armoury, game.settings, sheet, game.setup.allies.get(side, ()))


def as_known(game: Fever, figure: str, to: str) -> Fighter:
    """One figure as another's side knows it."""
    return fighter_of(game.armoury, game.settings, conceal(game, figure, game.side(to)))


@remembered
def _veiled(armoury: Armoury, settings: Settings, sheet: Sheet, sides: tuple[str, ...]) -> Sheet:
    estimates = tuple(estimate for estimate in sheet.estimates if estimate.side in sides)
    guesses = {estimate.stat: estimate.least + ESTIMATE_WIDTH // 2 for estimate in estimates}
    bonus, hull = 0 if sheet.hull else settings.stat_bonus, sheet.hull
    if hull:
        # Plating can be seen, and is the best guide to the rest.
        hull = Hull(
            guesses.get("DRB", hull.AV), guesses.get("SAB", hull.AV), hull.AV, seats=hull.seats,
            durability_lost=hull.durability_lost, drive_hits=hull.drive_hits, shaken_until=hull.shaken_until,
        )  # fmt: skip
    weapons, armour, augments = _generic(armoury, sheet.weapons, sheet.armour, sheet.augments)
    return Sheet(
        sheet.species,
        Stats(*(max(0, guesses.get(stat, TYPICAL_STAT + bonus) - bonus) for stat in STATS)),
        guesses.get("Toughness", settings.base_toughness) - settings.base_toughness,
        movement=10 if hull else 5,
        weapons=weapons, armour=armour, augments=augments, hull=hull,
        injuries=sheet.injuries, lost=sheet.lost, unconscious=sheet.unconscious, dead=sheet.dead,
        exhaustion=sheet.exhaustion, shocks=sheet.shocks, moved=sheet.moved, charged=sheet.charged,
        uses=sheet.uses, spent=sheet.spent, aboard=sheet.aboard, estimates=estimates, veiled=True,
    )  # fmt: skip


@remembered
def _generic(
    armoury: Armoury, weapons: tuple[Weapon, ...], armour: tuple[str, ...], augments: tuple[Augment, ...]
) -> tuple[tuple[Weapon, ...], tuple[str, ...], tuple[Augment, ...]]:
    """Gear as it looks. Of augments, only extra arms and built-in weapons show."""
    names = [split_quality(weapon.name, armoury.weapons)[1] for weapon in weapons]
    return (
        tuple(replace(w, name=armoury.weapons[n].looks_like or n) for w, n in zip(weapons, names, strict=True)),
        tuple(armoury.armour[name].looks_like or name for name in armour),
        tuple(
            Augment(augment.name, augment.part)
            for augment in augments
            if armoury.augments[augment.name].weapon or armoury.augments[augment.name].hands
        ),
    )


def kept_from_view(game: Fever, *figures: str) -> dict[str, Any]:
    """For a roll whose target number rests on these figures' secrets. With two, only the GM may see it."""
    if len(figures) > 1 and game.keeps_from(figures[0], game.side(figures[1])):
        return {"gm_only": True}
    return {"secret_of": figures[0]} if figures else {}


def confide(game: Fever, figure: str, text: str) -> None:
    """Log something that would give away this figure's hidden numbers."""
    game.say(text, tone="info", audience=game.privy(figure))
