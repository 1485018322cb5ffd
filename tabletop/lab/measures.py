"""The figures that have no band until one is asked for, by the key of their finding."""

import math
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Measure:
    noun: str
    unit: Literal["share", "length", "count"]
    advice: tuple[str, str]  # what to try when it is below its band, and when it is above

    @property
    def top(self) -> float:
        """Where a band with no upper end stops."""
        return 1.0 if self.unit == "share" else math.inf


COVERING = ("Add pieces, or use larger ones.", "Take some pieces away.")
_OPEN_UP = "Take away or lower some solid pieces."
_SIGHT = (_OPEN_UP, "Break the long lines with tall, solid pieces.")
_EVEN = ("Move pieces from one side's part to another's.", "Give the sides more alike terrain.")
_GAPS = ("Move some pieces closer together.", "Widen those gaps, or close them.")
_BRINKS = ("Add raised floors with open edges.", "Rail or wall those edges.")
_WAYS = ("Take away a way in or up.", "Add a door, a ladder or stairs.")

MEASURES = {
    "hidden_after_move": Measure("zone hidden after a move", "share", ("Screen the zones' flanks.", _OPEN_UP)),
    "uneven_exposure": Measure("uneven exposure", "share", _EVEN),
    "uneven_cover": Measure("uneven cover", "share", _EVEN),
    "lanes": Measure("the longest fire lane", "length", _SIGHT),
    "sight_lengths": Measure("the median sight line", "length", _SIGHT),
    "ranges": Measure("sight lines within range", "share", _SIGHT[::-1]),
    "vantages": Measure("the best view", "share", ("Add a high place with a way up.", "Lower it, or block its view.")),
    "objective": Measure("the walk to an objective", "length", ("Move it further off.", "Open a shorter way to it.")),
    "objective_exposed": Measure("the exposed walk", "length", (_OPEN_UP, "Put solid pieces along the way.")),
    "gaps": Measure("narrow gaps", "count", _GAPS),
    "pockets": Measure("pockets", "count", _WAYS),
    "floors": Measure("unreachable floors", "count", _WAYS),
    "brinks": Measure("brinks", "count", _BRINKS),
    "drop": Measure("the deepest drop", "length", ("Raise a floor with an open edge.", "Lower it, or rail it.")),
    "side_lanes": Measure("a side's longest fire lane", "length", _SIGHT),
    "side_sight_lengths": Measure("a side's median sight line", "length", _SIGHT),
    "side_vantages": Measure("a side's vantage points", "count", ("Move one nearer to it.", "Move one further off.")),
    "side_ground": Measure("a side's open ground", "length", (COVERING[1], "Put a piece there.")),
    "side_coverage": Measure("a zone's coverage", "share", COVERING),
    "side_gaps": Measure("a side's narrow gaps", "count", _GAPS),
    "side_brinks": Measure("a side's brinks", "count", _BRINKS),
    "side_access": Measure("places cut off from a side", "count", _WAYS),
}
