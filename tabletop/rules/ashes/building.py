"""Sheets from profiles, and the form in which a character is built or changed."""

from dataclasses import asdict, replace
from typing import Any

from tabletop.reading import FileError, match, validate
from tabletop.rules.ashes.armoury import MOST_INITIATIVE, STATS, UNARMED, Armour, Armoury, AshesProfile
from tabletop.rules.ashes.character import boxes
from tabletop.rules.ashes.settings import Settings
from tabletop.rules.ashes.sheet import Ashes, Characteristics, Plate, Sheet, Weapon
from tabletop.rules.ashes.showing import derived_facts
from tabletop.rules.ashes.wording import effect_line, weapon_line
from tabletop.rules.core import Answer, Fact, Field, Item, Pick, Picks, Preview, Profile, Refused
from tabletop.rules.core.forms import form_of, table_of

_INITIATIVES = (Item("", "AGI bonus"), *(Item(str(value), str(value)) for value in range(MOST_INITIATIVE + 1)))


def sheet_from(armoury: Armoury, settings: Settings, profile: AshesProfile) -> Sheet:
    table = armoury.locations[profile.locations]
    armour = {location: getattr(profile.armour, Armour.covering(location)) for location in table}
    armour |= {match(location, table, "hit location"): value for location, value in profile.armour_at.items()}
    return Sheet(
        Characteristics(*(getattr(profile, stat) for stat in STATS)),
        profile.initiative,
        profile.locations,
        tuple(Plate(location, value) for location, value in armour.items()),
        tuple(map(Weapon, profile.weapons)),
        tuple(dict.fromkeys(profile.traits)),
    )


def profile_of(sheet: Sheet) -> AshesProfile:
    """The profile that would make this sheet, fresh."""
    usual: dict[str, int] = {}
    for plate in sheet.armour:
        usual.setdefault(Armour.covering(plate.location), plate.armour)
    odd = {
        plate.location: plate.armour for plate in sheet.armour if plate.armour != usual[Armour.covering(plate.location)]
    }
    return AshesProfile(
        **asdict(sheet.stats), weapons=tuple(weapon.name for weapon in sheet.weapons), armour=Armour(**usual),
        armour_at=odd, locations=sheet.locations, traits=sheet.traits, initiative=sheet.initiative,
    )  # fmt: skip


def character_form(game: Ashes, sheet: Sheet) -> tuple[Field, ...]:
    profile, armoury = profile_of(sheet), game.armoury
    hints = {
        "weapons": {name: weapon_line(entry) for name, entry in armoury.weapons.items()},
        "traits": {name: effect_line(entry) for name, entry in armoury.effects.items()},
    }
    fields: list[Field] = []
    for field in form_of(profile, game.setup.armoury):
        if isinstance(field, Picks):
            offered = (item for item in field.items if item.id != UNARMED or UNARMED in profile.weapons)
            items = tuple(replace(item, hint=hints[field.id][item.id]) for item in offered)
            fields.append(replace(field, items=items))
        elif isinstance(field, Pick) and field.id == "locations":
            fields.append(replace(field, items=tuple(item for item in field.items if item.id)))
        elif field.id not in (*Profile.model_fields, "initiative"):
            fields.append(field)
    given = "" if profile.initiative is None else str(profile.initiative)
    return (*fields, Pick("initiative", "Initiative", _INITIATIVES, given))


def rebuilt(game: Ashes, sheet: Sheet, answer: Answer) -> Sheet:
    """The sheet as `character_form` was filled in, with its wounds, wear and history kept. Raises Refused."""
    values = {id: value for id, value in answer.values.items() if id.partition(".")[0] in AshesProfile.model_fields}
    table: dict[str, Any] = table_of(AshesProfile, values) | {"initiative": answer.text("initiative") or None}
    if table["locations"] == sheet.locations:
        locations = game.armoury.locations[sheet.locations]
        table["armour_at"] = {at: value for at, value in profile_of(sheet).armour_at.items() if at in locations}
    try:
        fresh = sheet_from(game.armoury, game.settings, validate(AshesProfile, table, "character"))
    except FileError as error:
        raise Refused(f"{error.faults[0].place.capitalize()}: {error.faults[0].cause}.") from None
    worn, carried = {plate.location: plate.worn for plate in sheet.armour}, list(sheet.weapons)
    weapons = []
    for weapon in fresh.weapons:
        old = next((slot for slot, one in enumerate(carried) if one.name == weapon.name), None)
        weapons.append(weapon if old is None else carried.pop(old))
    return replace(
        sheet, stats=fresh.stats, initiative=fresh.initiative, locations=fresh.locations, traits=fresh.traits,
        armour=tuple(replace(plate, worn=min(worn.get(plate.location, 0), plate.armour)) for plate in fresh.armour),
        weapons=tuple(weapons),
    )  # fmt: skip


def form_refusal(sheet: Sheet, game: Ashes, answer: Answer) -> str:
    try:
        rebuilt(game, sheet, answer)
    except Refused as refusal:
        return str(refusal)
    return ""


def summary(game: Ashes, sheet: Sheet) -> tuple[Fact, ...]:
    weapons = (Fact(weapon.name, weapon_line(game.armoury.weapons[weapon.name])) for weapon in sheet.weapons)
    traits = (Fact(name, effect_line(game.armoury.effects[name])) for name in sheet.traits)
    return (
        *derived_facts(game, sheet),
        Fact("Boxes a track", str(boxes(game, sheet))),
        Fact("Characteristics in all", str(sum(asdict(sheet.stats).values())), hint="To compare characters by."),
        *weapons,
        *traits,
    )


def form_preview(sheet: Sheet, game: Ashes, answer: Answer) -> Preview:
    return Preview() if form_refusal(sheet, game, answer) else Preview(summary(game, rebuilt(game, sheet, answer)))
