"""What a game of Ashes remembers: each character's sheet, and the flow of the round."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from tabletop.board import Point, Point3
from tabletop.reading import Loose
from tabletop.rules.ashes.armoury import (
    HUMANOID,
    MOST_INITIATIVE,
    ArmourValue,
    Armoury,
    Characteristic,
    EffectName,
    InjuryName,
    LocationName,
    Modifier,
    Rounds,
    TableName,
    WeaponName,
)
from tabletop.rules.ashes.damage import NO_DAMAGE, Damage
from tabletop.rules.ashes.settings import Settings
from tabletop.rules.core import Game, Way
from tabletop.rules.core.references import FigureId

Injury = Literal["stable", "injured", "downed", "incapacitated"]


@dataclass(frozen=True, slots=True)
class Characteristics:
    DEX: Characteristic
    STR: Characteristic
    AGI: Characteristic
    FRT: Characteristic
    INT: Characteristic
    WIL: Characteristic


@dataclass(frozen=True, slots=True)
class Plate:
    location: LocationName
    armour: ArmourValue
    worn: ArmourValue = 0

    @property
    def left(self) -> int:
        return max(self.armour - self.worn, 0)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: WeaponName
    spent: Rounds = 0
    jammed: bool = False


@dataclass(frozen=True, slots=True)
class Effect:
    """One of the armoury's effects, or a single modifier that the GM has set."""

    name: EffectName | None = None
    modifier: Modifier | None = None
    rounds: Rounds = 0  # end phases left; 0 lasts the game


@dataclass(frozen=True)
class Turn:
    """Its latest activation, which Overwatch carries on."""

    taken: int = 0  # actions, with the one in progress
    acting: bool = False
    ended: bool = False
    charged: bool = False
    watching: bool = False
    ducking: bool = False  # it hit the ground


@dataclass(frozen=True)
class Sheet:
    """Being pinned isn't here: a character is pinned when its figure lies prone."""

    stats: Characteristics
    initiative: Annotated[int, Field(ge=0, le=MOST_INITIATIVE)] | None = None
    locations: TableName = HUMANOID
    armour: tuple[Plate, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    traits: tuple[EffectName, ...] = ()
    lasting: tuple[InjuryName, ...] = ()
    misses: Rounds = 0  # games that it must still sit out
    dead: bool = False
    marked: Damage = NO_DAMAGE
    injury: Annotated[Injury, Loose] = "stable"  # catches up with the boxes when an action or a shared step ends
    stunned: bool = False
    effects: tuple[Effect, ...] = ()
    turn: Turn = Turn()


@dataclass(frozen=True, slots=True)
class Declared:
    """One action of a shared step, as its player answered."""

    figure: FigureId
    option: str
    words: str
    texts: tuple[tuple[str, str], ...] = ()
    way: Way | None = None
    path: tuple[Point3, ...] = ()  # where that should take it


@dataclass(frozen=True, slots=True)
class Pending:
    """Something that waits for the end of the action, or of the shared step."""

    kind: Literal["recover", "wear", "pin", "stun", "duck", "watch", "effect", "door", "shove"]
    figure: FigureId
    what: str = ""  # the location, effect or door
    amount: int = 0
    heading: Point = (0.0, 0.0)


@dataclass(frozen=True)
class Flow:
    phase: Literal["preparation", "activation"] = "preparation"
    steps: tuple[tuple[FigureId, int], ...] = ()  # each figure's initiative step, in roster order
    delayed: tuple[FigureId, ...] = ()
    done: tuple[FigureId, ...] = ()
    hurt: tuple[FigureId, ...] = ()  # for the end phase to report
    now: int = 0
    acting: tuple[FigureId, ...] = ()  # everyone on this step
    before: tuple[tuple[FigureId, Turn], ...] = ()  # what each of them keeps by delaying
    declaring: tuple[FigureId, ...] = ()
    declared: tuple[Declared, ...] = ()
    together: bool = False  # a shared step is being rolled
    resolved: bool = False  # it has been, and only reactions are left
    pending: tuple[Pending, ...] = ()
    triggers: tuple[tuple[FigureId, FigureId], ...] = ()  # (watcher, the enemy who acted)


Ashes = Game[Sheet, Flow, Armoury, Settings]
