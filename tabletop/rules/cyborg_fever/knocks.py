"""Being pushed, colliding and falling."""

from tabletop.board import Point
from tabletop.rules.core import Dice, Rule
from tabletop.rules.core.moving import drop, push
from tabletop.rules.cyborg_fever import vehicle_hits
from tabletop.rules.cyborg_fever.body import LEGS
from tabletop.rules.cyborg_fever.engagement import opponents, thrown
from tabletop.rules.cyborg_fever.fighter import Score, inches, metres, whole
from tabletop.rules.cyborg_fever.injuries import damage_part
from tabletop.rules.cyborg_fever.saves import BARE_HIT, Blow, land, locate
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import added

PARTS_HURT = 2


def knock_back(game: Fever, by: str, figure: str, away_from: Point, distance: int) -> Rule[None]:
    """`distance` is in metres."""
    if distance <= 0:
        return
    fighting, name = opponents(game, figure), game.name(figure)
    slide, struck = push(game, figure, away_from, inches(game, distance))
    thrown(game, figure, fighting)
    text = f"{name} is knocked back {game.scale.show(slide.travelled)}"
    if slide.on_brink:
        game.say(f"{text}, and over the edge.", tone="warning")
        yield from fall(game, figure, slide.push)
        thrown(game, figure, fighting)
    elif slide.struck is None or slide.struck.kind == "rim":
        game.say(f"{text}.", tone="warning")
    else:
        into = game.name(struck) if struck else f"the {game.field.board.by_id[slide.struck.piece].label}"
        game.say(f"{text}, into {into}.", tone="warning")
        if game.settings.knockback_distance == "travelled":
            distance = whole(metres(game, slide.travelled))
        blow = Blow(by, BARE_HIT, 0, damage=Dice(((1, 6),), distance))
        for victim in (figure, struck):
            for _ in range(PARTS_HURT if victim and not game.sheets[victim].hull else 0):
                yield from land(game, victim, blow)


def harmful_drop(game: Fever, drop_inches: float, *, jumped: bool) -> int:
    """The whole metres that count, or 0 if it is harmless."""
    table = game.armoury.falls
    height = whole(metres(game, drop_inches)) - table.jump_saves * jumped
    return height if height >= table.harmless_under else 0


def fall(game: Fever, figure: str, momentum: Point = (0.0, 0.0), *, jumped: bool = False) -> Rule[None]:
    table, is_vehicle = game.armoury.falls, game.sheets[figure].hull is not None
    dropped = drop(game, figure, momentum).drop
    height = harmful_drop(game, dropped, jumped=jumped and not is_vehicle)
    text = f"{game.name(figure)} {'jumps down' if jumped else 'falls'} {game.scale.show(dropped)}"
    game.say(f"{text}." if height else f"{text}, unhurt.", tone="warning" if height else "plain")
    if height and is_vehicle:
        yield from vehicle_hits.damage(game, figure, figure, Score("The fall's STR", table.vehicle_strength * height))
    elif height:
        dice = added(Dice.parse(table.damage), Dice(bonus=height))
        for number in range(PARTS_HURT):
            if not game.sheets[figure].dead:
                part = LEGS[number] if jumped else (yield from locate(figure))
                yield from damage_part(game, figure, part, dice, figure, "A fall (house table)")
