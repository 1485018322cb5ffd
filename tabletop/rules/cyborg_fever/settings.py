"""Where the rulebook can be read two ways, the group chooses."""

from typing import Annotated, Literal

from pydantic import Field

from tabletop.reading import Loose, Strict


class Settings(Strict):
    scale: Annotated[Literal["inch", "cm"], Loose] = Field(
        "inch", title="One metre on the table", description="A metre is one inch, or one centimetre."
    )
    stat_bonus: Literal[0, 5] = Field(
        0, title="Bonus to all six stats", description="Rolled stats average 5; +5 makes beginners competent."
    )
    base_toughness: Literal[5, 8] = Field(
        5, title="Base toughness", description="At 5 most damage rolls are Lethal; at 8 few are."
    )
    heat_cools: bool = Field(
        True, title="Spare cooling lowers heat", description="Otherwise only coolant does, until the fight ends."
    )
    ranged_defence: Annotated[Literal["restricted", "open"], Loose] = Field(
        "restricted",
        title="Defending against shots",
        description="Restricted: only against plasma, or with a PAI Interface. Open: anyone may.",
    )
    toughness_loss: Annotated[Literal["cumulative", "once per part"], Loose] = Field(
        "cumulative",
        title="Toughness lost to injuries",
        description="One point for every injury, or one point at most from each part.",
    )
    lethal_counter: Annotated[Literal["head and torso", "any part"], Loose] = Field(
        "head and torso",
        title="Lethal injuries that count toward death",
        description="Only those to the head and torso, or lost limbs too.",
    )
    knockback_distance: Annotated[Literal["full", "travelled"], Loose] = Field(
        "full",
        title="Distance added to collision damage",
        description="The whole push, or only the whole metres slid before the collision.",
    )
    blast_on_miss: bool = Field(
        True, title="Explosive shots go off on a miss", description="Otherwise the blast needs a hit."
    )
