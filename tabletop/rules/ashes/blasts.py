"""Area attacks, which are house content: where the blast lands, and whom it catches."""

import math

from tabletop.board import Point3
from tabletop.board.kinds import STEP
from tabletop.rules.ashes.armoury import WeaponEntry
from tabletop.rules.ashes.arms import damage_of
from tabletop.rules.ashes.character import SLACK, inches
from tabletop.rules.ashes.harm import is_finished, later, take_hit
from tabletop.rules.ashes.locations import rolled_location
from tabletop.rules.ashes.sheet import Ashes, Pending
from tabletop.rules.core import Blasted, Rule, total

BURST_HEIGHT = 0.4  # inches above the surface from which a blast looks for its victims
DEGREES_A_PIP = 36


def scatter_distance(game: Ashes, entry: WeaponEntry) -> float:
    return inches(game, entry.area + 1)


def scattered(game: Ashes, by: str, target: str, entry: WeaponEntry, die: int) -> Point3:
    """It comes down on the highest surface no higher than the target's, or on top of whatever is in the way."""
    start, aimed = game.body(by), game.body(target)
    angle = math.atan2(aimed.y - start.y, aimed.x - start.x) + math.radians(die * DEGREES_A_PIP)
    distance = scatter_distance(game, entry)
    x, y = aimed.x + distance * math.cos(angle), aimed.y + distance * math.sin(angle)
    surfaces = game.field.surfaces(x, y)
    return (x, y, max((z for z in surfaces if z <= aimed.z + STEP), default=min(surfaces, default=0.0)))


def caught(game: Ashes, centre: Point3, entry: WeaponEntry, target: str = "") -> list[str]:
    """`target` is whoever it was centred on."""
    x, y, z = centre
    near = (f for f in game.standing() if game.field.distance_to(f, centre) <= inches(game, entry.area) + SLACK)
    return [f for f in near if f == target or game.field.sight_from((x, y, z + BURST_HEIGHT), f).visible]


def explode(game: Ashes, by: str, target: str, entry: WeaponEntry, roll: int, hit: bool) -> Rule[None]:
    centre = game.body(target).position
    if not hit:
        die = yield from total(1, 10, by, "for scatter", why=f"{DEGREES_A_PIP}° a pip, clockwise from the line of fire")
        centre = scattered(game, by, target, entry, die)
        game.say(f"It lands {game.scale.show(scatter_distance(game, entry))} wide.")
    game.tell(Blasted(centre, inches(game, entry.area)))
    if not (victims := caught(game, centre, entry, target * hit)):
        game.say("The blast catches nobody.")
    for victim in victims:
        if not is_finished(game, victim):
            game.say(f"The blast catches {game.name(victim)}.", tone="warning")
            later(game, Pending("pin", victim))
            damage = damage_of(game, game.sheets[by], entry)
            yield from take_hit(game, victim, rolled_location(game, victim, roll), damage, entry)
