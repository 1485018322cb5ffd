"""Hit locations: by the roll, or by choice; and a body's table as a diagram."""

from tabletop.board import Rect
from tabletop.rules.ashes.character import plate_at
from tabletop.rules.ashes.sheet import Ashes, Sheet
from tabletop.rules.core import BODY, Answer, Choice, Diagram, Item, Option, Pick, Region, Rule, Tone


def table_of(game: Ashes, figure: str) -> dict[str, int]:
    return game.armoury.locations[game.sheets[figure].locations]


def rolled_location(game: Ashes, figure: str, roll: int) -> str:
    return next(location for location, most in table_of(game, figure).items() if roll <= most)


def weakest_location(game: Ashes, figure: str) -> str:
    return min(table_of(game, figure), key=lambda location: plate_at(game.sheets[figure], location).left)


def choose_location(game: Ashes, by: str, target: str) -> Rule[str]:
    sheet, weakest = game.sheets[target], weakest_location(game, target)
    items = tuple(
        Item(location, f"{location.capitalize()}: Armour {plate_at(sheet, location).left}")
        for location in table_of(game, target)
    )
    field = Pick("location", "Location", items, weakest, armour_diagram(game, sheet, ""))
    option = Option("place", "Place the hit", (field,), icon="shoot")
    prompt = f"Where does {game.name(by)} hit {game.name(target)}?"
    answer: Answer = yield Choice("location", prompt, game.side(by), by, (option,), Answer("place"), routine=True)
    return answer.text("location")


def armour_diagram(game: Ashes, sheet: Sheet, title: str) -> Diagram:
    """A body where the table is one of a body's parts, and otherwise a stack of bars."""
    table = game.armoury.locations[sheet.locations]
    bodily, regions, least = table.keys() <= BODY.keys(), [], 1
    for row, (location, most) in enumerate(table.items()):
        plate = plate_at(sheet, location)
        box = BODY[location] if bodily else Rect(0.05, 1 - (row + 0.95) / len(table), 0.9, 0.9 / len(table))
        tone: Tone = "plain" if not plate.worn else "warning" if plate.left else "bad"
        hint = f"Armour {plate.left}{f' of {plate.armour}' * bool(plate.worn)}. Hit on {least}–{most} (house)."
        text = str(plate.left) if bodily else f"{plate.left} {location}"
        regions.append(Region(location, location.capitalize(), box, text, tone, hint))
        least = most + 1
    return Diagram(title, tuple(regions))
