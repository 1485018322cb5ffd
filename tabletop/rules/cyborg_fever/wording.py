"""Gear in a line of text."""

from tabletop.rules.core.display import signed
from tabletop.rules.cyborg_fever.armoury import ArmourEntry, Armoury, AugmentEntry, EquipmentEntry, WeaponEntry
from tabletop.rules.cyborg_fever.body import PARTS
from tabletop.rules.cyborg_fever.kit import Arm
from tabletop.rules.cyborg_fever.names import split_quality
from tabletop.rules.cyborg_fever.terms import Keyword, Terms, read_keyword
from tabletop.words import counted, phrases

GRANTS = {
    "ranged defence": "may dodge or block shots",
    "overdischarge": "allows overdischarge",
    "gun rig": "fires all held guns in one action",
}


def weapon_line(terms: Terms) -> str:
    ap, keywords = terms.ap is not None and f"AP {terms.ap}", (str(k) for k in terms.keywords if "weapon" in k.on)
    if terms.melee:
        bonuses = (terms.strength and f"S{terms.strength}", terms.dexterity and f"D{terms.dexterity}")
        return phrases(ap, *bonuses, f"Initiative {terms.initiative}", *keywords)
    stats = (terms.strength and f"STR {terms.strength}", terms.dexterity and f"DEX {terms.dexterity}")
    return phrases(ap, terms.delivery == "shot" and counted(terms.attacks, "attack"), *stats, *keywords)


def glossary(keywords: tuple[Keyword, ...]) -> str:
    return "".join(f"\n{keyword}: {keyword.text}" for keyword in keywords)


def parts_line(parts: tuple[str, ...]) -> str:
    if len(set(parts)) == len(PARTS):
        return "whole body"
    return ", ".join(parts).replace("right arm, left arm", "arms").replace("right leg, left leg", "legs")


def _augment_line(entry: AugmentEntry) -> str:
    numbers = {
        **{str(stat): gain for stat, gain in entry.stats.items()}, " or ".join(entry.either): entry.bonus,
        "toughness": entry.toughness, "m": entry.movement, "attacks": entry.attacks, "carry": entry.carry,
        "hands": entry.hands, "cooling": entry.cooling, "heat": entry.heat,
    }  # fmt: skip
    return phrases(
        *(f"{signed(gain)} {name}" for name, gain in numbers.items() if gain and name),
        *(GRANTS[grant] for grant in entry.grants),
        entry.weapon and f"built-in {entry.weapon}",
        entry.prosthetic and "replaces the limb",
        entry.kind == "organic" and "organic",
        entry.synthetic_only and "synthetics only",
        entry.core and "Core",
        not entry.parts and "full-body",
    )


def _equipment_line(entry: EquipmentEntry) -> str:
    return phrases(
        entry.use,
        entry.seals != "nothing" and f"stops the bleeding of {entry.seals}",
        entry.blood != "0" and f"gives {entry.blood} blood",
        entry.cools != "0" and f"takes off {entry.cools} heat",
        entry.rouses != "0" and f"clears exhaustion, or cuts a knock-out by {entry.rouses} rounds",
        entry.check_dice and f"{signed(entry.check_dice)} die on Check",
    )


def item_line(armoury: Armoury, name: str) -> str:
    """What any item does, and what its keywords mean."""
    entry, keywords = armoury.entry(name), tuple[Keyword, ...]()
    if isinstance(entry, WeaponEntry):
        terms = Arm(name, name, entry, split_quality(name, armoury.weapons)[0], hands=(0, 1)).terms()
        line, keywords = weapon_line(terms), terms.keywords
    elif isinstance(entry, ArmourEntry):
        keywords = tuple(map(read_keyword, entry.keywords))
        line = phrases(f"AV {entry.AV} ({parts_line(entry.covers)})", *entry.keywords)
    elif isinstance(entry, AugmentEntry):
        line = _augment_line(entry)
    else:
        assert isinstance(entry, EquipmentEntry)
        line = _equipment_line(entry)
    return phrases(line, entry.weight and f"weight {entry.weight:g}", entry.note) + glossary(keywords)
