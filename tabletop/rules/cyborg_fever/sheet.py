"""A figure's sheet and the flow of the round, as saves and party files hold them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from tabletop.reading import Loose
from tabletop.rules.core import Game
from tabletop.rules.core.references import FigureId, FigureOrNobody
from tabletop.rules.cyborg_fever import names
from tabletop.rules.cyborg_fever.armoury import Armoury, Bonus, Count, DiceText, PartName, Rating, Species
from tabletop.rules.cyborg_fever.body import Part, Stat, Tier
from tabletop.rules.cyborg_fever.settings import Settings

Filled = Field(min_length=1)


@dataclass(frozen=True, slots=True)
class Stats:
    WS: Rating = 5
    FS: Rating = 5
    STR: Rating = 5
    DEX: Rating = 5
    PRC: Rating = 5
    NGT: Rating = 5


@dataclass(frozen=True, slots=True)
class Skill:
    name: Annotated[names.SkillName, Filled]
    value: Rating


@dataclass(frozen=True, slots=True)
class Weapon:
    """One that is lost keeps its place until the encounter ends, so that the others keep their labels."""

    name: Annotated[names.WeaponName, Filled]
    hands: tuple[Count, ...] = ()
    state: Annotated[Literal["carried", "spent", "dropped", "lost"], Loose] = "carried"


@dataclass(frozen=True, slots=True)
class Augment:
    name: Annotated[names.AugmentName, Filled]
    part: Annotated[Part | None, Loose] = None  # None for the full body
    stat: Annotated[Stat | None, Loose] = None  # the side taken of an either/or bonus
    damaged: bool = False


@dataclass(frozen=True, slots=True)
class Equipment:
    name: names.EquipmentName
    spent: bool = False


@dataclass(frozen=True, slots=True)
class Injury:
    """With what its debuff's dice came to."""

    part: PartName
    tier: Annotated[Tier, Loose]
    skill: Rating = 0
    might: Rating = 0
    guard: Rating = 0
    bleeding: Rating = 0


@dataclass(frozen=True, slots=True)
class Hull:
    DRB: Rating = 10
    SAB: Rating = 10
    AV: Rating = 10
    shields: Count = 0
    shield_AV: Rating = 0
    shield_reduction: DiceText = "0"
    seats: Count = 0
    shields_lost: Count = 0
    durability_lost: Rating = 0
    drive_hits: Rating = 0
    shaken_until: int = 0  # the last round of it; 0 once it has passed


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a Check told a side: the stat is from `least` to four more."""

    side: str
    stat: str
    least: int


@dataclass(frozen=True)
class Sheet:
    species: Species = "human"
    stats: Stats = Stats()
    toughness: Bonus = 0  # above the group's base
    attacks: Count = 3
    movement: Annotated[float, Field(ge=0, le=1000)] = 5
    blood_roll: Rating = 20
    past: names.PastName = ""
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Annotated[names.ArmourName, Filled], ...] = ()
    augments: tuple[Augment, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    optics: Annotated[Literal["FS", "PRC"], Loose] = "FS"
    money: Rating = 0
    hull: Hull | None = None
    # Harm that outlasts an encounter
    injuries: tuple[Injury, ...] = ()
    lost: tuple[PartName, ...] = ()
    blood: int | None = None  # None while it is full
    reserve: int | None = None  # fixed at the first knock-out
    unconscious: bool = False
    dead: bool = False
    # Only within an encounter
    out_for: int = 0
    out_since: int = 0
    exhaustion: Rating = 0
    shocks: tuple[tuple[int, int], ...] = ()  # (amount, its last round)
    heat: Rating = 0
    fever: Rating = 0  # this round's total
    overdischarge: Count = 0
    moved: float | None = None  # metres this round; None if it hasn't
    charged: bool = False
    uses: tuple[tuple[str, int], ...] = ()  # (weapon, round), for this round and the last
    spent: tuple[str, ...] = ()  # built-in weapons that work only once
    aboard: FigureOrNobody = ""
    estimates: tuple[Estimate, ...] = ()
    veiled: bool = False  # in an enemy's view, where the numbers are stand-ins

    def __post_init__(self) -> None:
        if (self.hull is None) != (self.species in ("human", "synthetic")):
            raise ValueError("a vehicle or starship has a hull, and nobody else does")


@dataclass(frozen=True, slots=True)
class Strike:
    """One weapon's place in the fights."""

    figure: FigureId
    weapon: str
    initiative: int
    penalty: int  # attacks lost to using several weapons
    foe: FigureOrNobody = ""  # whom its wielder has attacked already this round


@dataclass(frozen=True)
class Turn:
    spent: int = 0
    begun: bool = False  # too late to set overdischarge
    fell_back: bool = False
    ended: bool = False


@dataclass(frozen=True)
class Flow:
    phase: Literal["start", "turns", "weapons", "fights"] = "start"
    order: tuple[tuple[FigureId, int], ...] = ()  # (figure, initiative)
    waiting: tuple[FigureId, ...] = ()  # for a turn, or to choose weapons
    turn: Turn = Turn()
    strikes: tuple[Strike, ...] = ()
    brushing: tuple[tuple[FigureId, FigureId], ...] = ()  # enemies thrown into contact, which doesn't lock them
    shelves: tuple[str, ...] = ()  # in camp: what the shop has


type Fever = Game[Sheet, Flow, Armoury, Settings]
