"""A finding: one figure in a plain sentence, with its verdict and its places on the map."""

from dataclasses import dataclass
from typing import Any, Literal

from shapely.geometry.base import BaseGeometry

from tabletop.lab.bands import Band, band_json


@dataclass(frozen=True, slots=True)
class Place:
    shape: BaseGeometry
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
            "band": self.band and band_json(self.band),
            "at": [[round(point.x, 2), round(point.y, 2)] for point in middles],
        }
