"""The shape of the armoury: weapons, hit location tables, effects, lasting injuries and profiles."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from tabletop.reading import Loose, Strict
from tabletop.rules.ashes.damage import Damage
from tabletop.rules.core import Named, Profile
from tabletop.words import fold

Stat = Literal["DEX", "STR", "AGI", "FRT", "INT", "WIL"]
STATS: tuple[Stat, ...] = get_args(Stat)
STAT_NAMES = dict(zip(STATS, ("Dexterity", "Strength", "Agility", "Fortitude", "Intellect", "Willpower"), strict=True))
MOST_STAT, MOST_ARMOUR, MOST_INITIATIVE = 200, 100, 50
UNARMED, HUMANOID = "Unarmed", "Humanoid"
Mode = Literal["single", "semiauto", "auto"]

StatName = Annotated[Stat, Loose]
Characteristic = Annotated[int, Field(ge=0, le=MOST_STAT)]
ArmourValue = Annotated[int, Field(ge=0, le=MOST_ARMOUR)]
Rounds = Annotated[int, Field(ge=0, le=1000)]
Shots = Annotated[int, Field(ge=1, le=100)]
Ranges = Annotated[float, Field(gt=0, le=10_000)]
WeaponName = Annotated[str, Named("weapon", "weapons"), Field(min_length=1)]
EffectName = Annotated[str, Named("effect", "effects"), Field(min_length=1)]
InjuryName = Annotated[str, Named("lasting injury", "lasting_injuries"), Field(min_length=1)]
TableName = Annotated[str, Named("hit location table", "locations"), Field(min_length=1)]


class _InAnyTable(Named):
    def names(self, armoury: Any) -> list[str]:
        return [location.strip() for table in super().names(armoury) for location in armoury["locations"][table]]


LocationName = Annotated[str, _InAnyTable("hit location", "locations")]


def _damage_text(text: str) -> str:
    squeezed = re.sub(r"\s|BONUS", "", text.upper())
    if not re.fullmatch(r"(\d{1,3}|STR)(/(\d{1,3}|STR)){2}", squeezed, re.ASCII):
        raise ValueError(f"{text[:40]!r} is not grievous/aggravating/surface damage, such as 1/2/0 or 0/1/STR")
    return squeezed


DamageText = Annotated[str, AfterValidator(_damage_text)]


@lru_cache(256)
def read_damage(text: str, strength_bonus: int) -> Damage:
    return Damage(*(strength_bonus if part == "STR" else int(part) for part in text.split("/")))


@dataclass(frozen=True, slots=True)
class Modifier:
    """A change to a current characteristic."""

    stat: StatName
    how: Annotated[Literal["set", "multiply", "divide", "add"], Loose] = "add"
    by: Annotated[float, Field(ge=-MOST_STAT, le=MOST_STAT)] = 0

    def __post_init__(self) -> None:
        if self.how in ("multiply", "divide") and not 0.1 <= self.by <= 10:
            raise ValueError(f"{self.how} by a number from 0.1 to 10")

    def __str__(self) -> str:
        sign = {"set": "= ", "multiply": "×", "divide": "÷", "add": "−" if self.by < 0 else "+"}[self.how]
        return f"{self.stat} {sign}{self.by if self.how == 'set' else abs(self.by):g}"


class WeaponEntry(Strict):
    ranges: tuple[Ranges, Ranges, Ranges] | None = None  # short, long and extreme; a melee weapon has none
    damage: DamageText
    AP: ArmourValue = 0
    single: bool = True
    semiauto: tuple[Shots, Shots, Shots] | None = None
    auto: int = Field(0, ge=0, le=10)  # dice in the full-auto pool
    clip: int = Field(0, ge=0, le=1000)  # 0 never runs out
    reloads: bool = True
    jams: bool = True
    area: float = Field(0, ge=0, le=100)  # in ranges
    inflicts: Annotated[str, Named("effect", "effects")] = ""  # on a failed save
    note: str = ""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.ranges is None and (self.semiauto or self.auto or self.clip or self.area):
            raise ValueError("a weapon with no 'ranges' is for melee, and has no fire modes, clip or area")
        if any(near > far for near, far in pairwise(self.ranges or ())):
            raise ValueError("'ranges' are short, long and extreme, from the least to the most")
        if not self.modes:
            raise ValueError("it needs a fire mode: 'single', 'semiauto' or 'auto'")
        if self.area and self.modes != ("single",):
            raise ValueError("an area weapon fires single shots only")
        return self

    @cached_property
    def modes(self) -> tuple[Mode, ...]:
        """From the slowest to the fastest."""
        has: dict[Mode, object] = {"single": self.single, "semiauto": self.semiauto, "auto": self.auto}
        return tuple(mode for mode, offered in has.items() if offered)


def _locations(table: dict[str, int]) -> dict[str, int]:
    if len(set(table.values())) < len(table) or max(table.values(), default=0) != 100:
        raise ValueError("give each location the highest roll that hits it: all different, and the last 100")
    return dict(sorted(table.items(), key=lambda row: row[1]))


LocationTable = Annotated[dict[str, Annotated[int, Field(ge=1, le=100)]], AfterValidator(_locations)]
Phase = Literal["preparation", "activation", "end"]


class EffectEntry(Strict):
    """A trait or a passing condition. With a `phase`, it is resolved then in every round."""

    modifiers: tuple[Modifier, ...] = Field((), max_length=12)
    tests: int = Field(0, ge=-100, le=100)  # added to every test
    rerolls: tuple[StatName, ...] = ()  # failed roll-under tests of these may be rolled again
    phase: Annotated[Phase, Loose] | None = None
    ends_on: StatName | None = None  # passing this test in its phase ends it
    damage: DamageText = "0/0/0"  # taken in its phase, past armour
    rounds: Rounds = 0  # end phases until it wears off; 0 lasts the game
    note: str = ""

    @model_validator(mode="after")
    def _timed(self) -> Self:
        if self.phase is None and (self.ends_on or read_damage(self.damage, 1)):
            raise ValueError("'ends_on' and 'damage' need a 'phase': preparation, activation or end")
        return self


class InjuryEntry(Strict):
    least: int = Field(ge=1, le=1000)  # the lowest roll that gives it; below every entry, the character recovers
    changes: dict[StatName, Annotated[int, Field(ge=-100, le=100)]] = Field(default_factory=dict)
    misses: int = Field(0, ge=0, le=100)  # games
    dies: bool = False


class Armour(Strict):
    head: ArmourValue = Field(0, title="Head armour")
    torso: ArmourValue = Field(0, title="Torso armour")
    limbs: ArmourValue = Field(0, title="Limb armour")

    @staticmethod
    def covering(location: str) -> str:
        """Which of the three protects a location of this name."""
        name = fold(location)
        return "head" if name == "head" else "limbs" if name.endswith(("arm", "leg", "arms", "legs")) else "torso"


class AshesProfile(Profile):
    DEX: Characteristic = Field(40, title="DEX", description="Dexterity: hitting.")
    STR: Characteristic = Field(40, title="STR", description="Strength: shoving, and melee damage.")
    AGI: Characteristic = Field(40, title="AGI", description="Agility: actions, movement, dodging and balance.")
    FRT: Characteristic = Field(40, title="FRT", description="Fortitude: saves, and damage boxes.")
    INT: Characteristic = Field(40, title="INT", description="Intellect: clearing jams, and most objectives.")
    WIL: Characteristic = Field(40, title="WIL", description="Willpower: the rout test.")
    weapons: tuple[WeaponName, ...] = Field((), max_length=8, title="Weapons", description="Besides bare hands.")
    armour: Armour = Armour()
    armour_at: dict[str, ArmourValue] = Field(default_factory=dict, description="Single locations that differ.")
    locations: TableName = Field(HUMANOID, title="Hit locations", description="The table that hits on it use.")
    traits: tuple[EffectName, ...] = Field((), max_length=12, title="Traits", description="Effects it always has.")
    initiative: int | None = Field(
        None, ge=0, le=MOST_INITIATIVE, title="Initiative", description="Left out, it is the AGI bonus."
    )


class Armoury(Strict):
    weapons: dict[str, WeaponEntry]
    locations: dict[str, LocationTable]
    effects: dict[str, EffectEntry]
    lasting_injuries: dict[str, InjuryEntry]
    profiles: dict[str, AshesProfile]
