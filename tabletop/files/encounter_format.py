"""What an encounter file may hold. docs/files.md describes it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tabletop.files.bounds import LARGEST_NUMBER, LONGEST_TEXT, MOST_ITEMS, Name, Words
from tabletop.files.gathering import StandIns
from tabletop.files.map_format import FURTHEST, MOST
from tabletop.files.parties import Looks
from tabletop.files.picture_names import Digest
from tabletop.reading import Loose, Strict
from tabletop.rules.core.gm import MOST_FIGURES

FORMAT = 1
MOST_SIDES, MOST_GOALS = 16, 100
Prose = Annotated[str, Field(max_length=LONGEST_TEXT)]
Coordinate = Annotated[float, Field(ge=-FURTHEST, le=FURTHEST)]
Count = Annotated[int, Field(ge=0, le=10_000)]


class SideEntry(Strict):
    name: Name
    player: Annotated[Literal["human", "bot", "gm"], Loose] = "human"
    team: Words = ""
    neutral: bool = False
    real_dice: bool = False
    party: str | dict[str, Any] = ""  # a party file, or its contents
    points: int = Field(0, ge=0, le=LARGEST_NUMBER)  # for objectives held so far
    used: tuple[Words, ...] = Field((), max_length=MOST["objective"])  # objectives


class FigureEntry(Strict):
    side: Words
    name: Words = ""
    profile: Words = ""
    member: Words = ""  # of the side's party, instead of a profile
    copies: int = Field(1, ge=1, le=MOST_FIGURES)
    at: tuple[Coordinate, ...] | None = Field(None, min_length=2, max_length=3)  # in the map's unit
    facing: Coordinate = 0
    prone: bool = False
    owner: Words = ""
    hidden: bool = False
    arrives: Count | None = None  # a reserve's round; 0 waits for the GM
    bot: bool = False
    picture: str = ""
    picture_sha256: Digest = ""
    changes: dict[str, Any] = Field(default_factory=dict)  # to the profile
    # A figure taken whole from a game in play has these instead of a profile.
    sheet: dict[str, Any] | None = None
    looks: Looks | None = None
    out: Words = ""
    state: Annotated[Literal["", "fallen", "carried", "escaped"], Loose] = ""  # such a figure takes up no room
    id: str = Field("", max_length=220)  # by which other sheets and markers know it


class MarkerEntry(Strict):
    id: Name
    label: Words
    at: tuple[Coordinate, Coordinate, Coordinate]  # in the map's unit
    icon: Words
    figure: str = ""  # an id
    item: Words = ""
    audience: tuple[str, ...] | None = Field(None, max_length=MOST_SIDES)


class GoalEntry(Strict):
    kind: Annotated[Literal["hold", "use", "exit"], Loose]
    side: str = ""
    objectives: tuple[str, ...] = Field((), max_length=MOST["objective"])
    count: Count = 0
    within: float | None = Field(None, gt=0, le=FURTHEST)  # in the map's unit
    zone: str = ""
    test: str = ""


class VictoryEntry(Strict):
    rounds: Count = 0
    on_time: str = ""
    goal: tuple[GoalEntry, ...] = Field((), max_length=MOST_GOALS)


class Plan(Strict):
    """An encounter file, key for key."""

    format: int = FORMAT
    ruleset: str
    name: Name = "Encounter"
    blurb: Prose = ""
    briefing: Prose = ""
    notes: Prose = ""
    map: str | dict[str, Any]
    armouries: tuple[str, ...] = Field((), max_length=20)
    secrets: bool | None = None  # left out: on against a GM or a bot, off between friends
    fog: bool = False
    deploy: bool = False
    undo_rolls: bool = True
    round: Annotated[Count, Field(ge=1)] = 1  # the one that play starts with
    settings: dict[str, Any] = Field(default_factory=dict)
    house: dict[str, Any] = Field(default_factory=dict)
    side: tuple[SideEntry, ...] = Field(min_length=1, max_length=MOST_SIDES)
    figure: tuple[FigureEntry, ...] = Field((), max_length=MOST_FIGURES)
    marker: tuple[MarkerEntry, ...] = Field((), max_length=MOST_ITEMS)
    victory: VictoryEntry = VictoryEntry()

    @property
    def keeps_secrets(self) -> bool:
        opposed = any(side.player != "human" and not side.neutral for side in self.side)
        return opposed if self.secrets is None else self.secrets


STAND_INS: StandIns = {
    (): {"ruleset": "", "map": "", "side": [{}]},
    ("side",): {"name": "side {}"},
    ("figure",): {"side": ""},
    ("marker",): {"id": "marker {}", "label": "", "at": (0, 0, 0), "icon": ""},
    ("victory",): {},
    ("victory", "goal"): {"kind": "hold"},
}
