"""One line of help over the board. A first-time hint retires once the player has done what it says."""

from tabletop.client.play.aim import board_fields, carrier
from tabletop.client.play.orders import OrderEntry
from tabletop.rules.core import AnyGame, Choice, FigureField, Option, RouteField

HINTS = {
    "play:place": "Drag your figures into the tinted zone, then press Ready.",
    "play:move": "Drag the figure ringed in gold, or click the shaded ground, to move it.",
    "play:attack": "Point at an enemy to see the odds, and click it to attack.",
    "play:buttons": "The buttons on the left hold every other action. F1 lists the controls.",
    "play:quick": "Your decision is on the left. Gold marks the usual answer, which Enter also gives.",
}


def lesson_of(game: AnyGame, choice: Choice, option: Option) -> str:
    """Which hint teaches this option."""
    if choice.routine:
        return "play:quick"
    first = next(iter(board_fields(option)), None)
    if option.quick and carrier(option):
        return "play:place"
    if option.quick and choice.figure and isinstance(first, RouteField):
        return "play:move"
    targets = first.among if option.quick and choice.figure and isinstance(first, FigureField) else ()
    if any(game.are_enemies(choice.figure, target) for target in targets):
        return "play:attack"
    return "play:buttons"


def hint_for(orders: OrderEntry, seen: set[str]) -> str:
    if orders.choice is None or orders.dragging or (orders.option and not orders.choice.routine):
        return ""
    if orders.aim and orders.aim.target:  # its card may need the room
        return ""
    lessons = {
        lesson_of(orders.game, orders.choice, option) for option in orders.choice.options if not option.refusal
    } - seen
    return " ".join([words for lesson, words in HINTS.items() if lesson in lessons][:1])
