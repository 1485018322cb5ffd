"""What a bot judges by eye must hold up when the table measures it."""

import math
import random

import numpy as np
import pytest

from tabletop import Figure, Table
from tabletop.board import Board, Going, Piece, Rect
from tabletop.bots.errands import Errand
from tabletop.bots.fighters import Fighter
from tabletop.bots.positions import Mood, Outlook, Scene
from tabletop.bots.sketch import ground_round
from tabletop.rules.core import Threat
from tests.boards import random_board

GUN = Threat(((24.0, 0.3),), 0.1, 6.0, 6.0)


def crowd(table, rng, count):
    placed = []
    while len(placed) < count:
        x, y = (rng.uniform(1, side - 1) for side in table.board.size)
        if table.fits(body := Figure(x, y, rng.choice(table.surfaces(x, y) or [0.0])), placed):
            placed.append(body)
    return placed


def outlook(table, body, others, lattice, foes=()):
    scene = Scene(table, Fighter(body, GUN), Going(), [Fighter(foe, GUN) for foe in foes], [], others)
    return Outlook(scene, Errand((), 0.0), Mood(1, 1, 0), 6.0, np.array(lattice, float), np.empty((0, 3)), False)


@pytest.mark.parametrize("seed", range(6))
def test_each_leg_of_a_plain_way_is_a_beeline_within_the_move(seed):
    table, rng, bent = Table(random_board(seed, (24, 20), 10)), random.Random(seed), 0
    for _ in range(10):
        body, *others = crowd(table, rng, 6)
        lattice = [spot.position for spot in crowd(table, rng, 40)]
        for spot in outlook(table, body, others, lattice).spots(-math.inf, 6.0):
            if spot.via is not None and table.fits(body.at(*spot.at)):
                route = table.route(body, spot.at, others, 6.0, via=spot.via)
                assert route and not route.crossings
                assert route.length == pytest.approx(
                    sum(map(math.dist, route.points, (*spot.via, spot.at), strict=False)), abs=1e-6
                )
                bent += bool(spot.via)
    assert bent


@pytest.mark.parametrize("seed", range(6))
def test_a_sketched_way_is_never_cheaper_than_the_route(seed):
    table, rng, found = Table(random_board(seed, (24, 20), 10)), random.Random(seed), 0
    for _ in range(12):
        body, goal, *others = crowd(table, rng, 5)
        if way := ground_round(table, body, Going(), 60).way(body, goal.position, others, 60):
            assert table.route(body, goal.position, others).cost <= way.cost + 0.1
            found += 1
    assert found


def test_a_sketch_finds_a_gap_a_little_wider_than_the_base():
    walls = Piece.of("a", "wall", Rect(10, 0, 0.2, 9.25)), Piece.of("b", "wall", Rect(10, 10.75, 0.2, 9.25))
    table, body = Table(Board("", (20, 20), walls)), Figure(5, 2)
    way = ground_round(table, body, Going(), 40).way(body, (15, 2, 0), (), 40)
    assert way.cost == pytest.approx(table.route(body, (15, 2)).cost, abs=0.8)


def test_spots_for_firing_on_the_move_have_the_shot():
    table = Table(Board("", (30, 20), (Piece.of("w", "wall", Rect(10, 0, 0.2, 10)),)))
    body, foe = Figure(8, 8), Figure(20, 8)
    seen = outlook(table, body, [foe], [(8, 5, 0), (8, 12, 0)], [foe])
    assert {(8, 5, 0), (8, 12, 0)} <= {spot.at for spot in seen.spots(-math.inf, 6.0)}
    firing = [spot.at for spot in seen.spots(-math.inf, 6.0, foe=0)]
    assert (8, 12, 0) in firing
    assert all(table.sight(body.at(*at), foe).visible for at in firing)
