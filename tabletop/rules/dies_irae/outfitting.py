"""The form in which a model's wargear and stats are changed, between missions or by the GM."""

from tabletop.rules.core import (
    Answer,
    Fact,
    Field,
    Item,
    Picks,
    Preview,
)
from tabletop.rules.core.forms import form_of
from tabletop.rules.dies_irae.armoury import MOST_ITEMS, IraeProfile
from tabletop.rules.dies_irae.kit import kit_fault, refitted, weight
from tabletop.rules.dies_irae.sheet import Irae, Sheet
from tabletop.rules.dies_irae.wording import item_line
from tabletop.words import capitalised

STATS = ("initiative", "attack", "defence", "wounds", "heroic_points")


def outfit_fields(game: Irae, sheet: Sheet, stats: tuple[str, ...] = STATS) -> tuple[Field, ...]:
    """A form for its kit and these stats. Each id is the sheet's own name for the value."""
    armoury = game.armoury
    items = [
        Item(name, f"{name} ({item.weight})" if item.weight else name, item_line(armoury, name))
        for name, item in armoury.items.items()
    ]
    own = tuple(item for item in items if item.id in armoury.weapons or item.id in armoury.gear)
    numbers = form_of(IraeProfile.model_construct(**{key: getattr(sheet, key) for key in stats}), {})
    return (
        Picks("wargear", "Wargear", own, sheet.wargear, most=MOST_ITEMS, repeats=True),
        Picks("mission_gear", "Mission gear", tuple(items), sheet.mission_gear, most=MOST_ITEMS, repeats=True),
        *(field for field in numbers if field.id in stats),
    )


def outfit_refusal(sheet: Sheet, game: Irae, answer: Answer) -> str:
    fault = kit_fault(game.armoury, refitted(sheet, **answer.values))
    return fault and f"{capitalised(fault)}."


def outfit_preview(sheet: Sheet, game: Irae, answer: Answer) -> Preview:
    load = weight(game.armoury, answer.picks("wargear") if "wargear" in answer else ())
    limit = answer.number("weight_limit") if "weight_limit" in answer else sheet.weight_limit
    return Preview((Fact("Weight", f"{load} of {limit:g}", "good" if load <= limit else "bad"),))


def outfit(figure: str, game: Irae, answer: Answer) -> None:
    game.set_sheet(figure, refitted(game.sheets[figure], **answer.values))
    game.say(f"{game.name(figure)}'s wargear and stats are changed.", tone="info")
