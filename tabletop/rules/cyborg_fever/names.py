"""Item names that carry more than the item: a weapon's quality, an augment's place, spent equipment."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Annotated, Any

from pydantic import Field

from tabletop.rules.core import Named

QUALITIES = {"": (0, 0), "Superior": (2, 20), "Master-Crafted": (3, 30)}  # (to its numbers, to its price)
SPENT = "Spent "


def graded(name: str) -> list[str]:
    return [f"{quality} {name}".strip() for quality in QUALITIES]


def split_quality(name: str, weapons: Mapping[str, Any]) -> tuple[str, str]:
    """(quality, the weapon's own name)."""
    quality, _, rest = name.partition(" ")
    return ("", name) if name in weapons else (quality, rest)


def fittings(name: str, parts: Iterable[str], either: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Each way to fit an augment, such as "Prosthetic arm (left arm)", as (part, chosen stat)."""
    places, stats = list(parts) or [""], list(either) or [""]
    ways = {}
    for part, stat in product(places, stats):
        chosen = ", ".join(filter(None, (part if len(places) > 1 else "", stat if len(stats) > 1 else "")))
        ways[f"{name} ({chosen})" if chosen else name] = (part, stat)
    return ways


def _texts(entry: Any, key: str) -> list[str]:
    """From an armoury that may not have been checked yet."""
    value = entry.get(key) if isinstance(entry, dict) else None
    return [text for text in value if isinstance(text, str)] if isinstance(value, list | tuple) else []


class _Graded(Named):
    def names(self, armoury: Any) -> list[str]:
        return [*grade for grade in zip(*map(graded, super().names(armoury)), strict=True)]


class _Placed(Named):
    def names(self, armoury: Any) -> list[str]:
        names = []
        for name in super().names(armoury):
            entry = armoury["augments"][name]
            names += [name, *fittings(name, _texts(entry, "parts"), _texts(entry, "either"))]
        return list(dict.fromkeys(names))


class _Stored(Named):
    def names(self, armoury: Any) -> list[str]:
        spent = [SPENT + name for name in Named("", "equipment").names(armoury)]
        return [*_Graded("", "weapons").names(armoury), *super().names(armoury), *spent]


WeaponName = Annotated[str, _Graded("weapon", "weapons")]
ArmourName = Annotated[str, Named("armour", "armour")]
AugmentName = Annotated[str, Named("augment", "augments")]
PlacedAugment = Annotated[str, _Placed("augment", "augments")]
EquipmentName = Annotated[str, Field(min_length=1), Named("equipment", "equipment")]
SkillName = Annotated[str, Named("skill", "skills")]
PastName = Annotated[str, Named("past", "pasts")]
StoredName = Annotated[str, Field(min_length=1), _Stored("item", "armour", "augments", "equipment")]
