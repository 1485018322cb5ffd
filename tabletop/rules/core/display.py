"""The vocabulary in which a ruleset describes itself to the window. Lengths are table inches."""

from dataclasses import dataclass

from tabletop.board import Figure, Point3, Rect, Sight
from tabletop.rules.core.events import Tone


@dataclass(frozen=True, slots=True)
class Scale:
    """The ruleset's own unit of length."""

    unit: str
    per_inch: float
    one: str = ""  # the unit's singular, if it differs

    def show(self, inches: float) -> str:
        length = round(inches * self.per_inch, 1)
        return f"{length:g} {self.one if length == 1 and self.one else self.unit}"


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    value: str = ""
    tone: Tone = "plain"
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Stats:
    """Short values in a grid."""

    title: str
    facts: tuple[Fact, ...]
    beside: Diagram | None = None  # drawn small, next to the grid


@dataclass(frozen=True, slots=True)
class Track:
    """Boxes, or a bar if there are many."""

    title: str
    filled: int
    size: int
    tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Listing:
    """One fact a row."""

    title: str
    facts: tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class Region:
    id: str
    label: str
    box: Rect  # within a unit square
    text: str = ""  # a few characters, drawn inside
    tone: Tone = "plain"
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Diagram:
    title: str
    regions: tuple[Region, ...]


# A figure facing the reader, so its right side is on the left.
BODY: dict[str, Rect] = {
    "head": Rect(0.39, 0.0, 0.22, 0.19),
    "torso": Rect(0.33, 0.21, 0.34, 0.36),
    "right arm": Rect(0.13, 0.22, 0.18, 0.38),
    "left arm": Rect(0.69, 0.22, 0.18, 0.38),
    "right leg": Rect(0.31, 0.59, 0.18, 0.41),
    "left leg": Rect(0.51, 0.59, 0.18, 0.41),
}


@dataclass(frozen=True, slots=True)
class SheetView:
    subtitle: str
    sections: tuple[Stats | Track | Listing | Diagram, ...]


@dataclass(frozen=True, slots=True)
class Glance:
    """A figure's state, as its token shows it."""

    health: float = 1.0
    badges: tuple[Fact, ...] = ()  # a word or two each
    count: int = 1  # members on one base


@dataclass(frozen=True, slots=True)
class Status:
    """Where the round stands."""

    phase: str
    order: tuple[tuple[str, str], ...] = ()  # (figure, a note such as its initiative)
    active: str = ""
    done: tuple[str, ...] = ()  # figures that have had their turn
    points: Track | None = None  # actions left to the active figure


@dataclass(frozen=True, slots=True)
class Ring:
    """Follows the base's edge at this distance, or circles a point."""

    around: Figure | Point3
    radius: float
    label: str = ""
    tone: Tone = "info"
    filled: bool = False


@dataclass(frozen=True, slots=True)
class Trace:
    """A line or a path."""

    points: tuple[Point3, ...]
    label: str = ""
    tone: Tone = "info"
    ghost: Figure | None = None  # a base to draw where it ends


@dataclass(frozen=True, slots=True)
class Cell:
    box: Rect
    tone: Tone = "warning"


@dataclass(frozen=True, slots=True)
class Preview:
    """What an answer would do, for the player to see before committing."""

    facts: tuple[Fact, ...] = ()
    rings: tuple[Ring, ...] = ()
    traces: tuple[Trace, ...] = ()
    cells: tuple[Cell, ...] = ()
    grid: float = 0.0  # the side of a square, if the grid should show
    figures: tuple[str, ...] = ()  # lit up, such as a blast's victims
    pieces: tuple[tuple[str, str], ...] = ()  # (piece, label), lit up
    sight: Sight | None = None  # for the inset of what the shooter sees
    odds_on: str = ""  # work out the odds against this figure, by running the option's rule
    warning: str = ""  # the player confirms before going on
