"""A model's sheet, and where the round stands."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from tabletop.board import Point, Point3
from tabletop.reading import Loose
from tabletop.rules.core import Game
from tabletop.rules.core.editing import edited
from tabletop.rules.core.references import FigureId, FigureOrNobody, SideOrNobody
from tabletop.rules.dies_irae.armoury import Armoury, ItemName, RoundsName, Temptation
from tabletop.rules.dies_irae.settings import Settings

Gift = Literal["melee", "movement", "initiative", "wound", "defence", "heroic point"]
Heroic = Literal[
    "Perfect Shot", "Expert Aim", "Killing Shot", "Deadly Swing", "Expert Strike", "Killing Blow",
    "Courage Under Fire", "Take The Fight To Them",
]  # fmt: skip
Stat = Annotated[int, Field(ge=1, le=100)]
Count = Annotated[int, Field(ge=0, le=100_000)]
Points = Annotated[int, Field(ge=0, le=1000)]
GIFT_METRES = 10
STILL = (0.0, 0.0)


@dataclass(frozen=True, slots=True)
class Load:
    """A weapon that isn't full of standard ammunition."""

    weapon: ItemName
    fired: Count = 0
    rounds: RoundsName = ""


@dataclass(frozen=True, slots=True)
class Shelter:
    """Cover that has been taken. It holds while the model and the piece are both where they were."""

    save: int
    piece: str
    at: Point3
    piece_at: Point


@dataclass(frozen=True, slots=True)
class Watch:
    weapon: ItemName
    at: Point3  # the middle of the square


@dataclass(frozen=True)
class Sheet:
    """Stats are as the profile gave them; the properties add gifts and heroic actions."""

    initiative: Stat
    attack: Stat
    defence: Stat
    wounds: Stat  # of each member
    heroic_points: Points
    wounds_left: Count  # of all the members together
    points_left: Points
    move: Annotated[float, Field(ge=0, le=500)] = 20
    members: Stat = 1
    weight_limit: Count = 4
    wargear: tuple[ItemName, ...] = ()
    mission_gear: tuple[ItemName, ...] = ()
    life_form: str = ""
    loads: tuple[Load, ...] = ()
    magazines_used: tuple[RoundsName, ...] = ()
    kills: Count = 0
    gifts: tuple[Annotated[Gift, Loose], ...] = ()
    changes: Annotated[int, Field(ge=0, le=3)] = 0  # the stage that its body has reached
    # For the GM alone
    rebel: Annotated[int, Field(ge=0, le=100)] = 0
    defects_at: Count = 0
    events: tuple[Temptation, ...] = ()
    # These last a turn or so
    heroics: tuple[Annotated[Heroic, Loose], ...] = ()
    owed: Count = 0  # actions of its next turn, spent on striking back
    shelter: Shelter | None = None
    watch: Watch | None = None
    braced: int = 0  # the bonus to its next strength roll
    last_move: Point = STILL

    def lapsed(self) -> Sheet:
        """Without what lasts only until its side's next turn."""
        return edited(self, {"heroics": (), "watch": None, "braced": 0, "last_move": STILL})

    @property
    def items(self) -> tuple[str, ...]:
        return self.wargear + self.mission_gear

    @property
    def is_horde(self) -> bool:
        return self.members > 1

    @property
    def usual_initiative(self) -> int:
        return self.initiative + self.gifts.count("initiative")

    @property
    def initiative_now(self) -> int:
        return self.usual_initiative * (2 if "Take The Fight To Them" in self.heroics else 1)

    @property
    def defence_now(self) -> int:
        return self.defence + self.gifts.count("defence")

    @property
    def move_now(self) -> float:
        return self.move + GIFT_METRES * self.gifts.count("movement")

    @property
    def most_points(self) -> int:
        return 0 if self.is_horde else self.heroic_points + self.gifts.count("heroic point")

    @property
    def wounds_each(self) -> int:
        return self.wounds + self.gifts.count("wound")

    @property
    def most_wounds(self) -> int:
        return self.wounds_each * self.members

    @property
    def members_left(self) -> int:
        return -(-self.wounds_left // self.wounds_each)

    @property
    def foremost_wounds(self) -> int:
        """Those left to the member that the next hit strikes."""
        return self.wounds_left and (self.wounds_left - 1) % self.wounds_each + 1


@dataclass(frozen=True)
class Turn:
    """What the acting model has done so far."""

    figure: FigureOrNobody = ""
    begun: bool = False  # until then the player may pick another
    spent: int = 0
    manoeuvres: int = 0  # those that were penalised
    used: tuple[str, ...] = ()  # what may be done only once a turn


@dataclass(frozen=True)
class Flow:
    side: SideOrNobody = ""  # nobody's, between rounds
    turn: Turn = Turn()
    done: tuple[FigureId, ...] = ()  # this round
    answered: tuple[FigureId, ...] = ()  # have had their free strike-back in this side's turn
    fired_on: tuple[tuple[FigureId, FigureId], ...] = ()  # (watcher, mover), in this side's turn


Irae = Game[Sheet, Flow, Armoury, Settings]


def inches(game: Irae, metres: float) -> float:
    return metres / game.settings.metres_per_inch


def within(game: Irae, length: float, metres: float) -> bool:
    """Whether a length on the table is no more than this. Limits are inclusive."""
    return length <= inches(game, metres) + 1e-6
