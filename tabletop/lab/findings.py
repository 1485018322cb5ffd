"""A finding, and the bands that figures are held against."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:  # `--help` shows the usual bands, and can't wait for shapely
    from shapely.geometry.base import BaseGeometry

Band = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Bands:
    coverage: Band = (0.20, 0.35)
    visible: Band = (0.20, 0.35)  # the mean visible share
    hidden: float = 0.70  # of each zone, at least
    gap: float = 12.0  # inches across the largest open ground, at most

    def __post_init__(self) -> None:
        if not all(0 <= low <= high <= 1 for low, high in (self.coverage, self.visible, (self.hidden, 1))):
            raise ValueError("a band runs from a lower share to a higher one, each from 0 to 1")
        if not 0 < self.gap <= 10_000:
            raise ValueError("the gap must be above 0 and at most 10,000 inches")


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

    def to_json(self) -> dict[str, Any]:
        middles = (place.shape.point_on_surface() for place in self.places if not place.shape.is_empty)
        return {
            "key": self.key,
            "side": self.side or None,
            "text": self.text,
            "advice": self.advice,
            "tone": self.tone,
            "value": None if self.value is None else round(self.value, 4),
            "band": self.band,
            "at": [[round(point.x, 2), round(point.y, 2)] for point in middles],
        }
