"""The bands that a layout's figures are held against."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tabletop.lab.measures import measures
lazy from tabletop.reading import match

Band = tuple[float, float]
MAIN = ("coverage", "visible", "hidden", "gap")  # the figures that always have a band


def measure_named(name: str) -> str:
    """The key in `measures`, or a ValueError that offers the nearest."""
    if (key := match(name, [*MAIN, *measures()], "figure")) in MAIN:
        raise ValueError(f"{key} always has a band, which is set by the option of that name")
    return key


def band_json(band: Band) -> list[float | None]:
    return [end if math.isfinite(end) else None for end in band]


@dataclass(frozen=True, slots=True)
class Bands:
    coverage: Band = (0.20, 0.35)
    visible: Band = (0.20, 0.35)  # the mean visible share
    hidden: float = 0.70  # of each zone, at least
    gap: float = 12.0  # inches across the largest open ground, at most
    others: Mapping[str, Band] = field(default_factory=dict, hash=False)  # by `measures` key; an end may be math.inf

    def __post_init__(self) -> None:
        if not all(0 <= low <= high <= 1 for low, high in (self.coverage, self.visible, (self.hidden, 1))):
            raise ValueError("a band runs from a lower share to a higher one, each from 0 to 1")
        if not 0 < self.gap <= 10_000:
            raise ValueError("the gap must be above 0 and at most 10,000 inches")
        others = {}
        for name, (low, high) in self.others.items():
            top = measures()[key := measure_named(name)].top
            high = top if high == math.inf else high
            if not (0 <= low <= high <= top and math.isfinite(low)):
                ends = "share to a higher one, each from 0 to 1" if top == 1 else "number to a higher one, from 0 up"
                raise ValueError(f"the band for {key} runs from a lower {ends}")
            others[key] = (low, high)
        object.__setattr__(self, "others", others)

    def by_kind(self, key: str) -> dict[str, Band]:
        """The bands for kinds of terrain, under "mix" or "side_mix"."""
        return {name.removeprefix(f"{key}."): band for name, band in self.others.items() if name.startswith(f"{key}.")}

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in MAIN} | {k: band_json(b) for k, b in self.others.items()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Bands:
        def band(low: float, high: float | None) -> Band:
            return low, math.inf if high is None else high

        others = {key: band(*ends) for key, ends in data.items() if key not in MAIN}
        return cls(band(*data["coverage"]), band(*data["visible"]), data["hidden"], data["gap"], others)


USUAL = Bands()
