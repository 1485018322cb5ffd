"""Making a sheet from a profile, and putting gear on one."""

from dataclasses import replace
from typing import Any

from tabletop.reading import match
from tabletop.rules.cyborg_fever.armoury import Armoury, FeverProfile
from tabletop.rules.cyborg_fever.body import STATS
from tabletop.rules.cyborg_fever.fighter import fighter_of
from tabletop.rules.cyborg_fever.kit import gripped, holding, kit_of
from tabletop.rules.cyborg_fever.names import SPENT, fittings, split_quality
from tabletop.rules.cyborg_fever.settings import Settings
from tabletop.rules.cyborg_fever.sheet import Augment, Equipment, Hull, Sheet, Skill, Stats, Weapon


def sheet_from(armoury: Armoury, settings: Settings, profile: FeverProfile) -> Sheet:
    """Raises ValueError, with a message for the GM."""
    is_vehicle = profile.species in ("vehicle", "starship")
    sheet = Sheet(
        profile.species,
        Stats(*(getattr(profile, stat) for stat in STATS)),
        profile.toughness,
        profile.attacks,
        profile.movement,
        profile.blood,
        skills=tuple(Skill(name, value) for name, value in profile.skills.items() if name),
        optics=profile.optics,
        money=profile.money,
        hull=Hull(**profile.hull.model_dump()) if is_vehicle else None,
    )
    weapons = tuple(filter(None, profile.weapons))
    for name in filter(None, (*profile.augments, *profile.armour, *weapons, *profile.stowed, *profile.equipment)):
        sheet = given(armoury, sheet, name)
    check_load(armoury, settings, sheet)
    return armed(armoury, sheet, len(weapons))


def check_load(armoury: Armoury, settings: Settings, sheet: Sheet) -> None:
    one = fighter_of(armoury, settings, sheet)
    if one.overloaded:
        raise ValueError(f"its kit weighs {one.load:g}, and it can carry {one.carry}")


def armed(armoury: Armoury, sheet: Sheet, first: int | None = None) -> Sheet:
    """With its weapons, or only the first few, in hand as far as hands allow."""
    if sheet.hull:
        return sheet
    kit = kit_of(armoury, sheet)
    return replace(sheet, weapons=holding(sheet, kit, gripped(kit, kit.carried[:first])))


def ways_to_fit(armoury: Armoury, name: str) -> dict[str, Augment]:
    entry = armoury.augments[name]
    ways: dict[str, Any] = fittings(name, entry.parts, entry.either)
    return {way: Augment(name, part or None, stat or None) for way, (part, stat) in ways.items()}


def given(armoury: Armoury, sheet: Sheet, name: str) -> Sheet:
    """With one more item: a weapon stowed, armour worn, an augment fitted. Raises ValueError if it can't be."""
    weapon = armoury.weapons.get(split_quality(name, armoury.weapons)[1])
    if weapon and name not in (*armoury.armour, *armoury.augments, *armoury.equipment):
        if weapon.mounted and not sheet.hull:
            raise ValueError(f"only a vehicle can carry the {name}")
        return replace(sheet, weapons=(*sheet.weapons, Weapon(name)))
    if sheet.hull:
        raise ValueError(f"a vehicle takes only weapons, and {name} is not one")
    if name in armoury.armour:
        return replace(sheet, armour=(*sheet.armour, name))
    if name in armoury.equipment or name.removeprefix(SPENT) in armoury.equipment:
        item = Equipment(name) if name in armoury.equipment else Equipment(name.removeprefix(SPENT), True)
        return replace(sheet, equipment=(*sheet.equipment, item))
    return _fitted(armoury, sheet, name)


def _fitted(armoury: Armoury, sheet: Sheet, name: str) -> Sheet:
    bare = name if name in armoury.augments else match(name.rpartition(" (")[0], armoury.augments, "augment")
    entry, ways = armoury.augments[bare], ways_to_fit(armoury, bare)
    if entry.kind == "organic" and sheet.species != "human":
        raise ValueError(f"{bare} is organic, so only a human can have it")
    if entry.synthetic_only and sheet.species != "synthetic":
        raise ValueError(f"only a synthetic can have {bare}")
    replaced = [a.part for a in sheet.augments if entry.prosthetic and armoury.augments[a.name].prosthetic]
    taken = replaced or [a.part for a in sheet.augments if a.name == bare]
    # With no place named, a missing limb comes first, and then a part that hasn't one already.
    likeliest = min(ways.values(), key=lambda a: ((a.part in sheet.lost) != entry.prosthetic, a.part in taken))
    augment = likeliest if name == bare else ways[match(name, ways, "augment")]
    if augment.part in replaced:
        raise ValueError(f"its {augment.part} is a prosthetic already")
    if augment.part in sheet.lost and not entry.prosthetic:
        raise ValueError(f"it has no {augment.part} to fit {bare} in")
    if entry.prosthetic:
        injuries = tuple(injury for injury in sheet.injuries if injury.part != augment.part)
        sheet = replace(sheet, injuries=injuries, lost=tuple(part for part in sheet.lost if part != augment.part))
    return replace(sheet, augments=(*sheet.augments, augment))


def belongings(sheet: Sheet) -> list[str]:
    """Weapons, armour and equipment, named as a store holds them."""
    equipment = [SPENT * item.spent + item.name for item in sheet.equipment]
    return [*(weapon.name for weapon in sheet.weapons if weapon.state != "lost"), *sheet.armour, *equipment]


def way_of(armoury: Armoury, augment: Augment) -> str:
    """Its name, with where and how it is fitted."""
    ways = ways_to_fit(armoury, augment.name)
    return next(
        (way for way, its in ways.items() if (its.part, its.stat) == (augment.part, augment.stat)), next(iter(ways))
    )


def trained(sheet: Sheet, name: str, value: int) -> Sheet:
    """With a skill at this value, or without it at 0."""
    values = {skill.name: skill.value for skill in sheet.skills} | {name: value}
    return replace(sheet, skills=tuple(Skill(name, value) for name, value in values.items() if value))
