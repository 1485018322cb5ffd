"""A finding, and the bands that figures are held against."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from tabletop.lab.measures import MEASURES

if TYPE_CHECKING:  # `--help` shows the usual bands, and can't wait for shapely
    from shapely.geometry.base import BaseGeometry

Band = tuple[float, float]
AIMED_AT = ("coverage", "visible", "hidden", "gap")  # always banded, and all that the layout search aims at


def measure_named(name: str) -> str:
    """The key in `MEASURES`, or a ValueError that offers the nearest."""
    from tabletop.reading import match

    if (key := match(name, [*AIMED_AT, *MEASURES], "figure")) in AIMED_AT:
        raise ValueError(f"{key} always has a band, which is set by the option of that name")
    return key


def _band_json(band: Band) -> list[float | None]:
    return [end if math.isfinite(end) else None for end in band]


@dataclass(frozen=True, slots=True)
class Bands:
    coverage: Band = (0.20, 0.35)
    visible: Band = (0.20, 0.35)  # the mean visible share
    hidden: float = 0.70  # of each zone, at least
    gap: float = 12.0  # inches across the largest open ground, at most
    others: Mapping[str, Band] = field(default_factory=dict, hash=False)  # by `MEASURES` key; an end may be math.inf

    def __post_init__(self) -> None:
        if not all(0 <= low <= high <= 1 for low, high in (self.coverage, self.visible, (self.hidden, 1))):
            raise ValueError("a band runs from a lower share to a higher one, each from 0 to 1")
        if not 0 < self.gap <= 10_000:
            raise ValueError("the gap must be above 0 and at most 10,000 inches")
        others = {}
        for name, (low, high) in self.others.items():
            top = MEASURES[key := measure_named(name)].top
            high = top if high == math.inf else high
            if not (0 <= low <= high <= top and math.isfinite(low)):
                ends = "share to a higher one, each from 0 to 1" if top == 1 else "number to a higher one, from 0 up"
                raise ValueError(f"the band for {key} runs from a lower {ends}")
            others[key] = (low, high)
        object.__setattr__(self, "others", others)

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in AIMED_AT} | {k: _band_json(b) for k, b in self.others.items()}


@dataclass(frozen=True, slots=True)
class Place:
    shape: "BaseGeometry"
    label: str = ""


@dataclass(frozen=True, slots=True)
class Finding:
    key: str
    text: str
    tone: Literal["good", "warning", "bad", "info"]  # within its band, outside it, a failure, or with no band
    value: float | None = None
    band: Band | None = None
    places: tuple[Place, ...] = ()
    advice: str = ""  # what would bring it within its band
    side: str = ""  # if it is about one side alone
    each: tuple[float, ...] = ()  # if a band must hold several numbers, such as one for each side
    quiet: bool = False  # reported only if it has a band

    def to_json(self) -> dict[str, Any]:
        middles = (place.shape.point_on_surface() for place in self.places if not place.shape.is_empty)
        return {
            "key": self.key,
            "side": self.side or None,
            "text": self.text,
            "advice": self.advice,
            "tone": self.tone,
            "value": None if self.value is None else round(self.value, 4),
            "band": self.band and _band_json(self.band),
            "at": [[round(point.x, 2), round(point.y, 2)] for point in middles],
        }
