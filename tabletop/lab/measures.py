"""The figures that have no band until one is asked for, by the key of their finding."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Literal

lazy from tabletop.board import KINDS  # `--help` lists the general ones, and can't wait for this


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
OPEN_UP = "Take away or lower some solid pieces."
EXPOSING = (OPEN_UP, "Add tall, solid pieces where exposure is highest.")
FILL = "Put a piece there."
_COVER = ("Add low walls, woods or rubble.", "Take away some low walls, woods or rubble.")
_SIGHT = (OPEN_UP, "Break the long lines with tall, solid pieces.")
_VIEW = ("Add a high place with a way up.", "Lower it, or block its view.")
_EVEN = ("Move pieces from one side's part to another's.", "Give the sides more alike terrain.")
_GAPS = ("Move some pieces closer together.", "Widen those gaps, or close them.")
_BRINKS = ("Add raised floors with open edges.", "Rail or wall those edges.")
_WAYS = ("Take away a way in or up.", "Add a door, a ladder or stairs.")

# In the order in which findings are listed.
GENERAL = {
    "mix": Measure("the commonest kind of terrain", "share", ("Use fewer kinds.", "Change some for other kinds.")),
    "cover": Measure("mean cover", "share", _COVER),
    "uneven_exposure": Measure("uneven exposure", "share", _EVEN),
    "uneven_cover": Measure("uneven cover", "share", _EVEN),
    "lanes": Measure("the longest fire lane", "length", _SIGHT),
    "sight_lengths": Measure("the median sight line", "length", _SIGHT),
    "ranges": Measure("sight lines within range", "share", _SIGHT[::-1]),
    "gaps": Measure("narrow gaps", "count", _GAPS),
    "hidden_after_move": Measure("zone hidden after a move", "share", ("Screen the zones' flanks.", OPEN_UP)),
    "vantages": Measure("the best view", "share", _VIEW),
    "objective": Measure("the walk to an objective", "length", ("Move it further off.", "Open a shorter way to it.")),
    "objective_exposed": Measure("the exposed walk", "length", (OPEN_UP, "Put solid pieces along the way.")),
    "pockets": Measure("pockets", "count", _WAYS),
    "floors": Measure("unreachable floors", "count", _WAYS),
    "brinks": Measure("brinks", "count", _BRINKS),
    "drop": Measure("the deepest drop", "length", ("Raise a floor with an open edge.", "Lower it, or rail it.")),
    "side_coverage": Measure("a zone's coverage", "share", COVERING),
    "side_exposure": Measure("a side's exposure", "share", EXPOSING),
    "side_cover": Measure("a side's cover", "share", _COVER),
    "side_ground": Measure("a side's open ground", "length", (COVERING[1], FILL)),
    "side_lanes": Measure("a side's longest fire lane", "length", _SIGHT),
    "side_sight_lengths": Measure("a side's median sight line", "length", _SIGHT),
    "side_ranges": Measure("a side's sight lines within range", "share", _SIGHT[::-1]),
    "side_gaps": Measure("a side's narrow gaps", "count", _GAPS),
    "side_view": Measure("the best view from a zone", "share", _VIEW),
    "side_vantages": Measure("a side's vantage points", "count", ("Move one nearer to it.", "Move one further off.")),
    "side_brinks": Measure("a side's brinks", "count", _BRINKS),
    "side_access": Measure("places cut off from a side", "count", _WAYS),
}
BY_KIND = {"mix": "on the board", "side_mix": "in a zone"}


@cache
def measures() -> dict[str, Measure]:
    """The general ones, and those such as "mix.woods" for each kind of terrain."""
    advice = ("Add more of that kind.", "Take some away, or change it for another kind.")
    return GENERAL | {
        f"{key}.{kind}": Measure(f"{kind} terrain {where}", "share", advice)
        for key, where in BY_KIND.items()
        for kind in sorted(KINDS)
    }
