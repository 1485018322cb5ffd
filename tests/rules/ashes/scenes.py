"""Small scenes for the rules of Ashes. Unless told otherwise, everyone has 40 in everything and no armour."""

from tabletop.game.log import Log
from tabletop.rules.ashes.activation import action_options
from tabletop.rules.core import Answer, Said
from tests.playing import run_rule, stage

WEAPONS = {
    "Carbine": {"ranges": [6, 12, 18], "semiauto": [1, 2, 3], "damage": "0/1/1", "clip": 12},
    "Lance": {"ranges": [6, 12, 18], "damage": "2/1/0", "AP": 1, "clip": 6},
    "Shredder": {"ranges": [6, 12, 18], "single": False, "auto": 3, "damage": "0/0/1", "clip": 20},
    "Scattergun": {"ranges": [6, 12, 18], "damage": "0/2/3", "clip": 6},
    "Cannon": {"ranges": [6, 12, 18], "damage": "30/0/0"},
    "Club": {"damage": "1/1/0"},
}
MISS = (2, 98)  # a contest that no modifier in these tests can turn
HIT = (98, 2)
FAIL = 99


def red(*at, name="Ash", **changes):
    return {"side": "Red", "name": name, "at": list(at or (5, 15)), "changes": {"note": "-", **changes}}


def blue(*at, name="Birch", **changes):
    return red(*(at or (15, 15)), name=name, **changes) | {"side": "Blue"}


def encounter(*figures, house=None, **plan):
    return stage("ashes", *figures, house={"weapons": WEAPONS} | (house or {}), **plan)


def scene(*figures, **plan):
    return encounter(*figures, **plan).game.copy()


def option_of(game, figure, id):
    return next(option for option in action_options(game, figure) if option.id == id)


def act(game, id, dice=(), answers=(), by="ash", **values):
    """One whole action, with exactly these dice."""
    option = option_of(game, by, id)
    run_rule(game, option.run(game, option.settle(game, Answer(id, values))), dice, answers)


def shoot(game, weapon, dice, answers=(), **values):
    act(game, f"attack {weapon}", dice, answers, **({"target": "birch"} | values))


def preview(game, id, by="ash", **values):
    option = option_of(game, by, id)
    return option.preview(game, option.with_defaults(Answer(id, values)))


def facts(shown):
    return {fact.label: fact.value for fact in shown.facts}


def marked(game, figure="birch"):
    return game.sheets[figure].marked.points


def armour(game, location, figure="birch"):
    return next(plate.left for plate in game.sheets[figure].armour if plate.location == location)


def said(game):
    return " ".join(f"{event.text} {event.detail}" for event in game.events if isinstance(event, Said))


def log(session, side="GM"):
    return Log(session, side).text()


def give(session, id, *dice, **values):
    """Answer, with exactly these dice falling before the next prompt."""
    session.dice.faces += dice
    session.answer(id, **values)
    assert not session.dice.left


def asked(session):
    return session.pending.purpose, session.pending.figure


def block(x, y, width, depth, height):
    return {"kind": "block", "rect": [x, y, width, depth], "height": height}


def low_wall(x, height, kind="barricade"):
    return {"kind": kind, "line": [[x, 0], [x, 30]], "height": height, "thickness": 0.1}
