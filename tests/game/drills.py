"""Small Drill encounters."""

import tests.drill  # noqa: F401  (adds the ruleset)
from tests.playing import stage

DIVIDED = [
    {"kind": "wall", "line": [[15, 0], [15, 14]]},
    {"kind": "door", "id": "gate", "line": [[15, 14], [15, 16]]},
    {"kind": "wall", "line": [[15, 16], [15, 30]]},
]


def cadet(name, side, x, y, **more):
    return {"name": name, "side": side, "profile": "Cadet", "at": [x, y], **more}


def duel(*more, **plan):
    return stage("drill", cadet("Ann", "Red", 5, 15), cadet("Bob", "Blue", 13, 15), *more, **plan)


def melee(**plan):
    figures = [cadet("Ann", "Red", 12, 15), cadet("Abe", "Red", 5, 5), cadet("Bob", "Blue", 10, 20)]
    return stage("drill", *figures, cadet("Bea", "Blue", 16, 15), terrain=DIVIDED, victory={"rounds": 12}, **plan)


def wait_out_round(session):
    round = session.game.round
    while session.pending and session.game.round == round:
        session.answer(session.pending.default)
