"""Losing one's footing: the balance test, the fall, and being knocked back."""

from tabletop.board import Point
from tabletop.rules.ashes.character import SLACK, inches
from tabletop.rules.ashes.checks import in_degrees, test
from tabletop.rules.ashes.damage import Damage
from tabletop.rules.ashes.harm import is_finished, mark
from tabletop.rules.ashes.sheet import Ashes
from tabletop.rules.core import Rule, Spared
from tabletop.rules.core.moving import drop, place, push

SHOVE = 1  # ranges


def fall_tests(drop_inches: float) -> int:
    return int(drop_inches + SLACK)


def teeter(game: Ashes, figure: str, momentum: Point = (0.0, 0.0)) -> Rule[None]:
    """Half its base or more is over an edge."""
    if (yield from test(game, figure, "AGI", "for balance")) > 0:
        body = game.body(figure)
        if spot := game.field.nearest_spot(figure, body):
            place(game, figure, spot)
            game.tell(Spared(figure, "Holds on"))
            game.say(f"{game.name(figure)} recovers on the very edge.", tone="good")
            return
    yield from fall(game, figure, momentum)


def fall(game: Ashes, figure: str, momentum: Point = (0.0, 0.0)) -> Rule[None]:
    height = drop(game, figure, momentum).drop
    tests = fall_tests(height)
    game.say(f"{game.name(figure)} falls {round(height, 1):g} in.", "One FRT test for each full inch.", "warning")
    for number in range(1, tests + 1):
        if is_finished(game, figure):
            break
        if (result := (yield from test(game, figure, "FRT", f"for the fall, {number} of {tests}"))) < 0:
            mark(game, figure, Damage(aggravating=-result), f"{in_degrees(result)}, and armour is no help")


def knock_back(game: Ashes, figure: str, heading: Point) -> Rule[None]:
    body = game.body(figure)
    slide, _ = push(game, figure, (body.x - heading[0], body.y - heading[1]), inches(game, SHOVE))
    brink = ", to the edge" * slide.on_brink
    game.say(f"{game.name(figure)} is knocked back {game.scale.show(slide.travelled)}{brink}.", tone="warning")
    if slide.on_brink:
        yield from teeter(game, figure, slide.push)
