"""Where the rulebook can be read two ways, the group chooses."""

from typing import Annotated, Literal

from pydantic import Field

from tabletop.reading import Loose, Strict


class Settings(Strict):
    range_inches: float = Field(
        2, ge=0.25, le=24, title="One range, in inches", description="At 2, an Advance covers 2 to 8 inches."
    )
    hit_contest: Annotated[Literal["roll-high", "degrees"], Loose] = Field(
        "roll-high",
        title="The hit contest",
        description="Roll-high: d100 + DEX against d100 + AGI. Degrees: both roll under, and compare degrees.",
    )
    pin_on: Annotated[Literal["targeted", "hit"], Loose] = Field(
        "targeted", title="A shot pins when", description="Targeted: hit or miss. Hit: only if it hits."
    )
    extreme_range: Annotated[Literal["no-shot", "long-shot"], Loose] = Field(
        "no-shot", title="At extreme range", description="No shot at all, or one at −30 that pins only on a hit."
    )
    armour_wear: Annotated[Literal["per-point", "per-hit", "off"], Loose] = Field(
        "per-point", title="Armour wear", description="A d10 for each point stopped, one for each hit, or none."
    )
    overflow: Annotated[Literal["on", "off"], Loose] = Field(
        "on", title="Damage overflow", description="Past a full track it moves to the next worse one, or is lost."
    )
