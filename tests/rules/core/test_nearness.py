import random
from dataclasses import replace

import pytest

from tests.game.drills import cadet
from tests.playing import stage

BARRICADE = [{"kind": "barricade", "line": [[10, 0], [10, 30]], "thickness": 0.9}]


def game_of(**plan):
    return stage("drill", cadet("Ann", "Red", 5, 5), cadet("Bob", "Blue", 25, 5), **plan).start(1).game


@pytest.mark.parametrize("seed", range(4))
def test_the_cheap_test_misses_nobody_who_is_near(seed):
    game, rng = game_of(), random.Random(seed)
    for _ in range(200):
        for figure in game.tokens:
            shape = rng.choice(["round", "oval", "rect"])
            size = {"base": rng.uniform(0.5, 6), "length": rng.choice([0, rng.uniform(0.5, 8)]) * (shape != "round")}
            body = game.body(figure).at(rng.uniform(8, 22), rng.uniform(8, 22))
            game.edit_token(figure, body=replace(body, shape=shape, facing=rng.uniform(0, 360), **size))
        assert game.enemies_near("ann", max(game.field.distance("ann", "bob") - 1, 0)) == ["bob"]
        assert game.touching("ann") == ("bob",) * game.field.in_contact("ann", "bob")


def test_contact_follows_the_figures_and_the_terrain():
    game = game_of(terrain=BARRICADE)
    assert (game.touching("ann"), game.enemies_near("ann", 3)) == ((), [])
    for figure, side in (("ann", -1), ("bob", 1)):
        body = game.body(figure)
        game.edit_token(figure, body=body.at(10 + side * (0.45 + body.base / 2), 5))
    assert game.touching("ann") == ("bob",)
    game.commit()
    game.remove_piece(game.field.board.pieces[0].id)
    assert game.touching("ann") == ()
    game.roll_back()
    assert game.touching("ann") == ("bob",)
