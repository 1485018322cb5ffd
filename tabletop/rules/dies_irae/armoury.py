"""Wargear, cover and profiles, as the data files write them. Lengths are metres."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tabletop.board import KINDS
from tabletop.reading import Loose, Strict, match
from tabletop.rules.core import Dice, Named, Profile

ItemName = Annotated[str, Field(min_length=1), Named("item", "weapons", "gear", "grenades", "ammunition")]
RoundsName = Annotated[str, Named("ammunition", "ammunition")]
Modifier = Annotated[int, Field(ge=-20, le=20)]
Metres = Annotated[float, Field(ge=0, le=10_000)]
MOST_HITS = 200
MOST_ITEMS = 100


def _hit_dice(text: str | int) -> str:
    if not 1 <= Dice.parse(text).most <= MOST_HITS:
        raise ValueError(f"the best roll must come to between 1 and {MOST_HITS} hits")
    return str(text)


class Entry(Strict):
    weight: int = Field(0, ge=0, le=100)
    defence: Modifier = 0  # added to the enemy's Defence
    wounds: int = Field(1, ge=1, le=100)  # for each hit that gets through
    house: bool = False
    note: str = ""


class Gun(Entry):
    range: Metres
    ammo: int = Field(ge=1, le=1000)
    burst: int = Field(1, ge=1, le=20)
    cover: Modifier = 0  # to the enemy's save: -1 turns 4+ into 5+
    manoeuvre: Annotated[Literal["penalised", "exempt", "barred"], Loose] = "penalised"
    area: Annotated[Literal["target", "square", "line"], Loose] = "target"  # a line hits with no Attack roll
    ignores_cover: bool = False
    backfires: bool = False
    rerolls: bool = False
    thrown: bool = False


class Grenade(Gun):
    hits: Annotated[str, BeforeValidator(_hit_dice)]


class Rounds(Gun):
    fits: Annotated[str, Field(min_length=1), Named("weapon", "weapons")]
    magazines: int = Field(2, ge=1, le=100)


class Gear(Entry):
    melee: Annotated[Literal["no", "weapon", "free attack"], Loose] = "no"
    attack: int = Field(0, ge=0, le=10)
    attacks_times: int = Field(1, ge=1, le=4)
    initiative: Modifier = 0  # for who strikes first
    shield: Modifier = 0
    heals_within: Metres = 0
    scans_within: Metres = 0
    lifts: Metres = 0  # how far it moves a heavy piece
    strength: Modifier = 0


class Cover(Strict):
    save: int = Field(ge=2, le=6)
    kinds: tuple[Annotated[str, AfterValidator(lambda kind: match(kind, KINDS, "kind"))], ...] = ()
    tags: tuple[str, ...] = ()  # a piece's tag counts before its kind
    house: bool = False


Occasion = Literal["round", "wounded", "kill", "comrade falls", "objective"]


class Temptation(Strict):
    """A scenario event that moves a figure's Rebel level."""

    when: Annotated[Occasion, Loose]
    rebel: int = Field(ge=-100, le=100)
    round: int = Field(1, ge=1)  # the first in which it can happen
    repeats: bool = False
    text: str = Field("", max_length=500)  # read out to everyone


class IraeProfile(Profile):
    icon: str = Field("marine", title="Icon")
    initiative: int = Field(3, ge=1, le=20, title="Initiative", description="Actions a turn, and who strikes first.")
    attack: int = Field(2, ge=1, le=20, title="Attack", description="What each of its dice needs to hit.")
    defence: int = Field(6, ge=1, le=30, title="Defence", description="What a hit on it needs to wound.")
    wounds: int = Field(4, ge=1, le=100, title="Wounds", description="In a horde, those of each member.")
    heroic_points: int = Field(0, ge=0, le=20, title="Heroic Points", description="One buys a heroic action.")
    move: float = Field(20, ge=0, le=500, title="Move (m)", description="For each Move action.")
    members: int = Field(1, ge=1, le=50, title="Members", description="More than one makes it a horde.")
    weight_limit: int = Field(4, ge=0, le=100, title="Wargear limit", description="Mission gear doesn't count.")
    wargear: tuple[ItemName, ...] = Field(
        (), max_length=MOST_ITEMS, title="Wargear", description="Its own, within the weight limit."
    )
    mission_gear: tuple[ItemName, ...] = Field(
        (), max_length=MOST_ITEMS, title="Mission gear", description="Issued: any weight, grenades and ammunition."
    )
    life_form: str = Field("armoured warrior", max_length=60, title="Life form", description="What an Auspex reads.")
    rebel: int = Field(0, ge=0, le=100, title="Rebel (%)", description="For the GM alone. Loyal is the rest.")
    defects_at: int = Field(
        0, ge=0, le=100, title="Defects at Rebel (%)", description="It goes over to the enemy. 0 for never."
    )
    events: tuple[Temptation, ...] = Field((), max_length=100, title="Events", description="They move its Rebel level.")
    house: bool = Field(False, title="House content", description="Marks a profile that the rulebook doesn't give.")


class Armoury(Strict):
    weapons: dict[str, Gun]
    gear: dict[str, Gear]
    grenades: dict[str, Grenade]
    ammunition: dict[str, Rounds]
    cover: dict[str, Cover]
    profiles: dict[str, IraeProfile]

    @cached_property
    def items(self) -> dict[str, Gun | Gear]:
        return {**self.weapons, **self.gear, **self.grenades, **self.ammunition}

    @model_validator(mode="after")
    def _one_entry_a_name(self) -> Armoury:
        names = [*self.weapons, *self.gear, *self.grenades, *self.ammunition]
        if len(names) > len(self.items):
            raise ValueError(f"{next(n for n in names if names.count(n) > 1)!r} is in two sections")
        return self
