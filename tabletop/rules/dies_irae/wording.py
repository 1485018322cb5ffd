"""Wargear in a line of text."""

from tabletop.rules.core.display import signed
from tabletop.rules.core.remembering import remembered
from tabletop.rules.dies_irae.armoury import Armoury, Gear, Grenade, Gun, Rounds
from tabletop.words import capitalised, phrases

_MANOEUVRE = {"penalised": "", "exempt": "no Fire And Manoeuvre penalty", "barred": "can't Fire And Manoeuvre"}
_AREA = {"target": "", "square": "hits the target's whole square", "line": "hits every enemy in line, with no roll"}


def _gun_traits(gun: Gun) -> list[object]:
    return [
        isinstance(gun, Rounds) and f"for the {gun.fits}, {gun.magazines} magazines",
        f"{gun.range:g} m, ammo {gun.ammo}",
        f"{gun.hits} hits on one square" if isinstance(gun, Grenade) else f"burst {gun.burst}",
        _AREA[gun.area],
        _MANOEUVRE[gun.manoeuvre],
        gun.cover and f"{signed(gun.cover)} cover save",
        gun.ignores_cover and "ignores cover",
        gun.backfires and "each 1 to hit backfires",
        gun.rerolls and "re-rolls failures to wound",
        gun.thrown and "thrown, and retrieved from where it lands",
    ]


def _gear_traits(gear: Gear) -> list[object]:
    return [
        gear.heals_within and f"restores a Wound within {gear.heals_within:g} m once a turn",
        gear.scans_within and f"finds life within {gear.scans_within:g} m",
        gear.lifts and f"moves heavy pieces {gear.lifts:g} m",
        gear.strength and f"{signed(gear.strength)} to strength rolls",
        gear.shield and f"{signed(gear.shield)} own Defence in melee",
        {"no": "", "weapon": "melee weapon", "free attack": "a free Melee action that strikes last"}[gear.melee],
        gear.attack and f"+{gear.attack} Attack",
        gear.attacks_times > 1 and f"×{gear.attacks_times} attacks",
        gear.initiative and f"strikes at {signed(gear.initiative)} Initiative",
    ]


def gear_in_brief(gear: Gear) -> str:
    """Its main numbers, to fit beside its name."""
    return phrases(
        gear.attack and f"+{gear.attack} Attack",
        gear.defence and f"{signed(gear.defence)} Defence",
        gear.wounds > 1 and f"×{gear.wounds}",
        gear.shield and f"{signed(gear.shield)} own Defence",
        gear.heals_within and "heals",
        gear.scans_within and f"scans {gear.scans_within:g} m",
    )


def item_line(armoury: Armoury, name: str) -> str:
    return _line(armoury.items[name])


@remembered
def _line(item: Gun | Gear) -> str:
    traits = [
        *(_gun_traits(item) if isinstance(item, Gun) else _gear_traits(item)),
        item.defence and f"{signed(item.defence)} enemy Defence",
        item.wounds > 1 and f"×{item.wounds} wounds",
        item.weight and f"weight {item.weight}",
        item.note,
        item.house and "house content",
    ]
    return capitalised(phrases(*traits))
