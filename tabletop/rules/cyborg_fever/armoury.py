"""The shape of the armoury: gear, skills, pasts, profiles and the house tables."""

from functools import cached_property, partial
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tabletop.board.kinds import CoverClass
from tabletop.reading import Loose, Strict
from tabletop.rules.core import Dice, Named, Profile
from tabletop.rules.cyborg_fever import names
from tabletop.rules.cyborg_fever.body import Part, Stat
from tabletop.rules.cyborg_fever.terms import read_keyword, worn_as


def _keyword(on: str, text: str) -> str:
    keyword = read_keyword(text)
    if on not in keyword.on:
        raise ValueError(f"{keyword.name} is a keyword for {'armour' if on == 'weapon' else 'weapons'}")
    return str(keyword)


Species = Annotated[Literal["human", "synthetic", "vehicle", "starship"], Loose]
Count = Annotated[int, Field(ge=0, le=100)]
Rating = Annotated[int, Field(ge=0, le=100_000)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
DiceText = Annotated[str, BeforeValidator(lambda value: str(Dice.parse(value)))]
PartName = Annotated[Part, Loose]
StatName = Annotated[Stat, Loose]
WeaponKeyword = Annotated[str, AfterValidator(partial(_keyword, "weapon"))]
ArmourKeyword = Annotated[str, AfterValidator(partial(_keyword, "armour"))]
CoverSave = Annotated[Literal["none", "6+", "5+", "4+", "3+", "2+", "automatic"], Loose]


class Gear(Strict):
    tier: int = Field(1, ge=1, le=3)
    weight: float = Field(0, ge=0, le=100_000)
    cost: Rating = 0
    sold: bool = True  # in shops, and as starting kit
    note: str = ""


class Mode(Strict):
    """A gun's secondary mode: only what differs."""

    name: str = "secondary mode"
    AP: Rating | None = None
    STR: Rating | None = None
    DEX: Rating | None = None
    attacks: Count | None = None
    keywords: tuple[WeaponKeyword, ...] = ()


class WeaponEntry(Gear):
    kind: Annotated[Literal["melee", "ranged"], Loose]
    AP: Rating | None = None
    STR: Rating | None = None  # a melee weapon's S bonus, or a gun's own stat
    DEX: Rating | None = None
    initiative: Count = 5
    attacks: Count = 1
    keywords: tuple[WeaponKeyword, ...] = ()
    secondary: Mode | None = None
    mounted: bool = False  # only a vehicle carries it
    looks_like: Annotated[str, Named("weapon", "weapons")] = ""  # what enemies take a custom weapon for

    @model_validator(mode="after")
    def _whole(self) -> Self:
        main = {read_keyword(text).name for text in self.keywords}
        if ("Secondary Fire Mode" in main) != (self.secondary is not None):
            raise ValueError("the keyword Secondary Fire Mode and a 'secondary' table go together")
        modes = [main]
        if self.secondary:
            kept = [k for k in map(read_keyword, self.keywords + self.secondary.keywords) if not k.main_only]
            modes.append({keyword.name for keyword in kept})
        if any(mode & {"Grenade", "Remote Detonation"} and "Explodes" not in mode for mode in modes):
            raise ValueError("a grenade or a remote charge needs Explodes(x) too")
        return self


class ArmourEntry(Gear):
    AV: Rating
    covers: tuple[PartName, ...] = Field(min_length=1)
    keywords: tuple[ArmourKeyword, ...] = ()
    looks_like: names.ArmourName = ""


class AugmentEntry(Gear):
    kind: Annotated[Literal["cybernetic", "organic"], Loose] = "cybernetic"
    parts: tuple[PartName, ...] = ()  # it goes in one of these; none means the full body
    prosthetic: bool = False
    core: bool = False
    synthetic_only: bool = False
    stats: dict[StatName, Bonus] = Field(default_factory=dict)
    either: tuple[StatName, ...] = ()  # one of these, chosen at fitting, gains `bonus`
    bonus: Bonus = 0
    toughness: Bonus = 0
    movement: Bonus = 0
    attacks: Bonus = 0
    carry: Bonus = 0
    hands: int = Field(0, ge=0, le=20)
    heat: Count = 0
    cooling: Count = 0
    weapon: Annotated[str, Named("weapon", "weapons")] = ""
    grants: tuple[Annotated[Literal["ranged defence", "overdischarge", "gun rig"], Loose], ...] = ()


class EquipmentEntry(Gear):
    use: Annotated[Literal["One-Use", "Reusable", "Multi-Use"], Loose] = "One-Use"
    seals: Annotated[Literal["nothing", "one part", "every part"], Loose] = "nothing"
    blood: DiceText = "0"
    cools: DiceText = "0"
    rouses: DiceText = "0"  # rounds off a knock-out; on the waking it clears exhaustion
    check_dice: int = Field(0, ge=-2, le=2)  # on the Check action, just for carrying it


class SkillEntry(Strict):
    kind: Annotated[Literal["practical", "knowledge"], Loose] = "practical"
    stat: Annotated[Stat | None, Loose] = None


class PastEntry(Strict):
    stats: dict[StatName, Bonus] = Field(default_factory=dict)
    skill: names.SkillName
    pick: Annotated[Literal["nothing", "melee", "ranged", "armour", "augments"], Loose] = "nothing"
    equipment: tuple[names.EquipmentName, ...] = ()
    money: Rating = 0


class HeatBand(Strict):
    least: Rating  # the fever total at which it sets in
    skill: Count = 0
    might: Count = 0
    movement: Count = 0
    actions: Count = 0
    damages_augment: bool = False
    torso_damage: DiceText = "0"


class VehicleResult(Strict):
    least: int  # STR + d20 - DRB
    effect: Annotated[Literal["shaken", "drive", "weapon", "wrecked", "destroyed"], Loose]
    durability: Rating = 0  # lost
    occupant_hits: Count = 0
    AP: Rating = 0  # of those hits, or of the blast
    explodes: Count = 0


class Falls(Strict):
    harmless_under: Count
    damage: DiceText  # plus the whole metres
    jump_saves: Count
    vehicle_strength: Count  # for each metre


class Shops(Strict):
    stock: tuple[DiceText, DiceText, DiceText]  # of each tier, in each section
    repair_share: float = Field(ge=0, le=10)
    recharge_share: float = Field(ge=0, le=10)
    resale_share: float = Field(ge=0, le=10)


class HullEntry(Strict):
    DRB: Rating = Field(10, title="Vehicle: Durability")
    SAB: Rating = Field(10, title="Vehicle: Sensor Ability")
    AV: Rating = Field(10, title="Vehicle: Armour Value")
    shields: Count = Field(0, title="Vehicle: shields")
    shield_AV: Rating = Field(0, title="Vehicle: shield AV")
    shield_reduction: DiceText = Field("0", title="Vehicle: AP that a broken shield takes off")
    seats: Count = Field(0, title="Vehicle: passenger seats")


class FeverProfile(Profile):
    species: Species = Field("human", title="Species")
    WS: Rating = Field(5, title="Weapon Skill")
    FS: Rating = Field(5, title="Firearm Skill")
    STR: Rating = Field(5, title="Strength")
    DEX: Rating = Field(5, title="Dexterity")
    PRC: Rating = Field(5, title="Perception")
    NGT: Rating = Field(5, title="Negotiation")
    toughness: Bonus = Field(0, title="Toughness above the base")
    attacks: Count = Field(3, title="Melee attacks")
    movement: float = Field(5, ge=0, le=1000, title="Movement (m)")
    blood: Rating = Field(20, title="Blood roll")
    weapons: tuple[names.WeaponName, ...] = Field((), max_length=40, title="Weapons, in hand if hands allow")
    stowed: tuple[names.WeaponName, ...] = Field((), max_length=40, title="Stowed weapons")
    armour: tuple[names.ArmourName, ...] = Field((), max_length=40, title="Armour")
    augments: tuple[names.PlacedAugment, ...] = Field((), max_length=40, title="Augments")
    equipment: tuple[names.EquipmentName, ...] = Field((), max_length=100, title="Equipment")
    optics: Annotated[Literal["FS", "PRC"], Loose] = Field("FS", title="Simple optics improve")
    skills: dict[names.SkillName, Rating] = Field(default_factory=dict, title="Skills")
    money: Rating = Field(0, title="Money to loot")
    hull: HullEntry = Field(default_factory=HullEntry, title="Vehicle")


class Armoury(Strict):
    weapons: dict[str, WeaponEntry]
    armour: dict[str, ArmourEntry]
    augments: dict[str, AugmentEntry]
    equipment: dict[str, EquipmentEntry]
    skills: dict[str, SkillEntry]
    pasts: dict[str, PastEntry]
    profiles: dict[str, FeverProfile]
    # The saves from a quarter hidden, from half, from three quarters, and wholly hidden from a blast.
    cover: dict[Annotated[CoverClass, Loose], tuple[CoverSave, CoverSave, CoverSave, CoverSave]]
    heat: dict[str, HeatBand]
    vehicle_damage: dict[str, VehicleResult]
    falls: Falls
    shops: Shops

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        # A party's store holds bare names, so one name can't mean two things.
        every = [*self.weapons, *self.armour, *self.augments, *self.equipment]
        if len(set(every)) < len(every):
            raise ValueError(f"two kinds of item are both called {max(every, key=every.count)!r}")
        for name, entry in self.armour.items():
            for augment in worn_as(map(read_keyword, entry.keywords)).augments:
                if augment not in self.augments:
                    raise ValueError(f"{name} gives the augment {augment!r}, which the armoury lacks")
        return self

    @cached_property
    def gear(self) -> dict[str, Gear]:
        return {**self.weapons, **self.armour, **self.augments, **self.equipment}

    def entry(self, name: str) -> Gear:
        """For a name as a store holds it."""
        return self.gear.get(name) or self.gear[name.partition(" ")[2]]

    def price(self, name: str) -> int:
        quality = "" if name in self.gear else name.partition(" ")[0]
        return self.entry(name).cost + names.QUALITIES.get(quality, (0, 0))[1]
