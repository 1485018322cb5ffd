"""Where the rulebook is silent or can be read two ways, the group chooses."""

from typing import Annotated, Literal

from pydantic import Field

from tabletop.reading import Loose, Strict


class Settings(Strict):
    metres_per_inch: float = Field(
        5, ge=0.5, le=50, title="Metres to a table inch", description="At 5, one Move covers 4 inches."
    )
    grid_metres: float = Field(
        10, ge=1, le=100, title="Grid square (m)", description="For melee, flamers, grenades, Hellfire and Over-Watch."
    )
    melee_attack_bonus: Annotated[Literal["extra-die", "better-roll"], Loose] = Field(
        "extra-die",
        title="+1 Attack in melee",
        description="One more die in each Melee action, or one less needed on every die.",
    )
    ammo_use: Annotated[Literal["per-shot", "per-action"], Loose] = Field(
        "per-shot", title="Ammunition spent", description="One for each die of the burst, or one for the whole action."
    )
    strike_back: Annotated[Literal["borrowed", "free", "off"], Loose] = Field(
        "borrowed",
        title="Striking back in melee",
        description="Borrowed: it costs an action of the next turn. Free: once in each enemy turn. Off: never.",
    )
    grenade_excess: Annotated[Literal["wrap", "one-each"], Loose] = Field(
        "wrap",
        title="A grenade's spare hits",
        description="Wrap: they go round the square's enemies again. One-each: they are lost.",
    )
