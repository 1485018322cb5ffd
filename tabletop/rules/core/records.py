"""The frozen records that every game holds, whatever its ruleset."""

from dataclasses import dataclass
from typing import Literal

from tabletop.board import Figure, Point3
from tabletop.rules.core.references import FigureOrNobody, SideName

# "fallen" lies on the board but is in nobody's way; "carried" rides in another figure.
Presence = Literal["board", "fallen", "carried", "reserve", "escaped", "gone"]


@dataclass(frozen=True)
class Token:
    """What the core knows of a figure. The rest is on its sheet, which belongs to the ruleset."""

    id: str
    name: str
    side: str
    body: Figure
    icon: str = "soldier"
    picture: str = ""  # a key of `Setup.pictures`
    profile: str = ""
    owner: str = ""
    presence: Presence = "board"
    out: str = ""  # why it can't fight, such as "unconscious"
    arrives: int = 0  # the round in which a reserve comes on; 0 waits for the GM
    hidden: bool = False
    bot: bool = False  # a bot plays it, whoever plays its side
    former_names: tuple[str, ...] = ()  # by which earlier lines of the log would give it away
    party_name: str = ""  # its name in its party, if it has been numbered to tell it from another in this game

    @property
    def on_table(self) -> bool:
        """There to be seen, upright or fallen."""
        return self.presence in ("board", "fallen")

    @property
    def standing(self) -> bool:
        """On the board and able to fight."""
        return self.presence == "board" and not self.out


@dataclass(frozen=True, slots=True)
class Marker:
    """Something small that lies on the board, such as a charge or a thrown knife."""

    id: str
    label: str
    at: Point3
    icon: str
    figure: FigureOrNobody = ""  # whose it is
    item: str = ""
    audience: tuple[str, ...] | None = None  # the sides that see it; None for all


@dataclass(frozen=True, slots=True)
class Removed:
    """Stands among the changes to the terrain for a piece that is no longer on the board."""

    piece: str


@dataclass(frozen=True, slots=True)
class Party:
    """What a side owns in common, and keeps between encounters."""

    name: str
    money: int = 0
    store: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[SideName, ...]  # none for a draw
    reason: str

    @property
    def verdict(self) -> str:
        return f"Victory for {' and '.join(self.winners)}" if self.winners else "A draw"


@dataclass(frozen=True)
class Progress:
    stage: Literal["deploy", "play", "aftermath", "over"] = "deploy"
    round: int = 0
    deployed: tuple[SideName, ...] = ()
    points: tuple[tuple[SideName, int], ...] = ()  # (side, points for holding objectives)
    used: tuple[tuple[str, SideName], ...] = ()  # (objective, side)
    beaten: tuple[tuple[SideName, str], ...] = ()  # (side, why), for sides that gave up with figures left
    outcome: Outcome | None = None
