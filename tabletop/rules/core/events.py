"""Events narrate and animate; they change nothing. Odds and playtests count them too."""

from dataclasses import dataclass
from typing import Literal

from tabletop.board import Point3
from tabletop.rules.core.references import FigureId, FigureOrNobody

Tone = Literal["plain", "heading", "roll", "good", "bad", "warning", "info"]


@dataclass(frozen=True, slots=True)
class Said:
    """A line of the log."""

    text: str
    detail: str = ""  # the reasons, shown smaller
    tone: Tone = "plain"
    audience: tuple[str, ...] | None = None  # None for all; empty for the GM alone
    otherwise: str = ""  # what the other sides read instead


@dataclass(frozen=True, slots=True)
class Moved:
    figure: FigureId
    path: tuple[Point3, ...]
    how: Literal["walk", "push", "fall", "place"] = "walk"
    seconds: tuple[float, ...] = ()  # when each point is reached, where physics timed it


@dataclass(frozen=True, slots=True)
class Attacked:
    figure: FigureId
    at: Point3
    target: FigureOrNobody = ""
    how: Literal["shot", "melee", "throw", "flame"] = "shot"
    chance: float | None = None  # that it hits the target, where the dice have too many branches for odds to walk


@dataclass(frozen=True, slots=True)
class Blasted:
    at: Point3
    radius: float


@dataclass(frozen=True, slots=True)
class Hit:
    """An attack landed on this figure, before any save."""

    figure: FigureId


@dataclass(frozen=True, slots=True)
class Harmed:
    figure: FigureId
    label: str  # a few words, to float over the token


@dataclass(frozen=True, slots=True)
class Spared:
    """An attack on this figure came to nothing."""

    figure: FigureId
    label: str  # such as "Miss" or "Dodged"


@dataclass(frozen=True, slots=True)
class TakenOut:
    figure: FigureId
    at: Point3


Event = Said | Moved | Attacked | Blasted | Hit | Harmed | Spared | TakenOut
