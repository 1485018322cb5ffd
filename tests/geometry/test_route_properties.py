"""Routes on seeded random boards, against slow references and against each other."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest
import shapely

from tabletop import Table
from tabletop.board import Circle, Going, Piece, Rect
from tests.boards import board_of, random_board
from tests.geometry.route_oracles import Lattice, audit, rugged_board, shortest_on_a_level, spots

SEEDS = range(12)


def scene(seed):
    """A rugged table, a mover, and bystanders with every shape of base."""
    rng, table = random.Random(seed), Table(rugged_board(seed))
    among = spots(table, rng, 3) + spots(table, rng, 1, shape=rng.choice(["oval", "rect"]), length=3, facing=30)
    return rng, table, spots(table, rng, 1, among, base=rng.choice([1, 1.26, 2]))[0], among


@pytest.mark.parametrize("raised", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_route_on_one_level_is_the_shortest(seed, raised):
    rng = random.Random(seed)
    board = random_board(seed, (14, 14) if raised else (20, 20), 8, aligned=seed % 2 == 1, screens=False)
    level = 3.0 if raised else 0.0
    flat = [p for p in board.pieces if not p.bears or p.top == level or abs(p.top - level) > 0.6]
    table = Table(replace(board, pieces=tuple(flat)))
    among = spots(table, rng, 2)
    if len(found := spots(table, rng, 13, among, level, base=1)) < 2:
        assert raised
        return
    a, *goals = found
    expected = shortest_on_a_level(table.board, a, goals, among)
    for goal, best in zip(goals, expected, strict=True):
        route = Table(table.board).route(a, goal.position, among, going=Going(climbs=False))
        if route:
            audit(table, a, route, among)
        if best < math.inf:
            assert route.length <= best + 1e-3


@pytest.mark.parametrize("seed", SEEDS)
def test_no_walk_on_a_lattice_over_hills_and_rough_ground_is_much_cheaper(seed):
    rng, table, a, _ = scene(seed)
    a, goals, expected = Lattice(table, a).costs(rng, 40)
    costs = table.routes(a, goals).costs
    assert (costs <= 1.03 * expected + 0.3).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_every_route_can_be_walked_and_is_the_same_however_it_is_asked_for(seed):
    rng, table, a, among = scene(seed)
    goals = [b.position for b in spots(table, rng, 16, among, base=a.base)]
    found = table.routes(a, goals, among)
    for goal, route, cost in zip(goals, found, found.costs, strict=True):
        alone = Table(table.board).route(a, goal, among)
        assert (alone.cost if alone else math.inf) == pytest.approx(cost, abs=0.01), goal
        if route:
            audit(table, a, route, among)
            assert route.end == pytest.approx(goal)
            assert route.cost == pytest.approx(cost, abs=1e-4)
            assert Table(table.board).route(a, goal, among, route.cost + 0.01)
            assert not table.route(a, goal, among, route.cost - 0.02)


@pytest.mark.parametrize("seed", SEEDS)
def test_reach_holds_just_the_goals_that_a_route_gets_to(seed):
    rng, table, a, among = scene(seed)
    plain = Table(replace(table.board, pieces=unclimbable(table.board)))
    limit = rng.choice([5, 9, 14, math.inf])
    points = np.array([(rng.uniform(0, 20), rng.uniform(0, 20)) for _ in range(1500)])
    for level in {a.z, 0.0, 3.0} - {z for z in (0.0, 3.0) if 0 < abs(z - a.z) <= 0.5}:
        region = table.reach(a, limit, among, level=level)
        assert region.is_valid
        goals = [(x, y) if level == a.z else (x, y, level) for x, y in points.tolist()]
        routed = np.isfinite(table.routes(a, goals, among, limit).costs)
        wrong = points[routed != shapely.contains_xy(region, points)]
        for x, y in wrong.tolist():
            # Part of the way up a climb is on no level, and the outline of support is not exact.
            route = table.route(a, (x, y) if level == a.z else (x, y, level), among)
            end = a.at(*route.end) if route else a.at(x, y, level)
            if route and not (plain.fits(end) and any(abs(z - end.z) < 1e-6 for z in table.surfaces(x, y))):
                continue
            near = region.boundary.dwithin(shapely.Point(x, y), 0.06)
            assert near or 0.4 < plain.support(end) < 0.6, (x, y, level, limit)


def unclimbable(board):
    return tuple(replace(piece, climbable=False) for piece in board.pieces if piece.movement != "climb")


@pytest.mark.parametrize("seed", SEEDS)
def test_an_approach_ends_in_contact_and_no_other_place_of_contact_is_cheaper(seed):
    _, table, a, among = scene(seed)
    for b in among:
        others = [other for other in among if other is not b]
        route = table.approach(a, b, others)
        if route:
            audit(table, a, route, among)
            assert table.in_contact(a.at(*route.end), b)
        if b.shape == "round":
            turns, apart = np.linspace(0, math.tau, 90), (a.base + b.base) / 2 + 0.002
            ring = [a.at(b.x + apart * math.cos(turn), b.y + apart * math.sin(turn), b.z) for turn in turns]
            found = table.routes(a, [spot.position for spot in ring], among)
            best = min(
                (
                    r.cost
                    for r in found
                    if r and table.in_contact(a.at(*r.end), b) and b.z in table.surfaces(*r.end[:2])
                ),
                default=math.inf,
            )
            assert (route.cost if route else math.inf) <= best + 0.02, b


@pytest.mark.parametrize("seed", SEEDS)
def test_a_move_stopped_anywhere_fits_there_and_can_go_on(seed):
    rng, table, a, among = scene(seed)
    goals = [b.position for b in spots(table, rng, 8, among, base=a.base)]
    for route in filter(None, table.routes(a, goals, among)):
        for cost in [rng.uniform(0, route.cost), *(crossing.cost + 0.7 for crossing in route.crossings)]:
            part = table.stop_short(a, route, cost, among)
            assert part.cost <= cost + 1e-6
            stopped = a.at(*part.end)
            assert table.fits(stopped, among)
            rest = table.route(stopped, route.end, among)
            assert rest, stopped
            assert part.cost + rest.cost <= route.cost + 0.6, stopped
            again = table.route(a, part.end, among)
            assert again, stopped
            assert again.cost <= part.cost + 0.6, stopped


def test_a_graph_too_large_to_be_exact_gives_sound_routes_that_are_little_longer(monkeypatch):
    rng, board = random.Random(1), random_board(1, (80, 80), 60)
    a, *others = spots(Table(board), rng, 30, z=0)
    goals = [b.position for b in others]
    exact = Table(board).routes(a, goals).costs
    monkeypatch.setattr("tabletop.geometry.routes.patch.MOST_NODES", 0)
    table = Table(board)
    found = table.routes(a, goals)
    assert (found.costs <= 1.03 * exact).all()
    for route in filter(None, found[:5]):
        audit(table, a, route)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_beeline_is_the_route_that_a_search_finds(seed):
    rng, table, _, among = scene(seed)
    for a in spots(table, rng, 8, among):
        goals = [(a.x + rng.uniform(-3, 3), a.y + rng.uniform(-3, 3), a.z) for _ in range(10)]
        for goal, cost in zip(goals, table.routes(a, goals, among).costs, strict=True):
            if route := table.beeline(a, goal, among):
                audit(table, a, route, among)
                assert route.cost == pytest.approx(cost, abs=1e-6)


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_a_route_does_not_depend_on_what_was_asked_before(seed):
    rng, used, a, among = scene(seed)
    used.reach(a, 40, among)
    for b in spots(used, rng, 5, among, base=a.base):
        assert used.route(a, b.position, among, 14) == Table(used.board).route(a, b.position, among, 14)
        assert used.approach(a, b, among, 14) == Table(used.board).approach(a, b, among, 14)


@pytest.mark.parametrize("seed", range(6))
def test_a_changed_table_that_borrows_a_whole_graph_routes_as_a_fresh_one(seed):
    board, rng = rugged_board(seed, (36, 36), 16), random.Random(seed)
    table = Table(board)
    list(table.preparing(spots(table, rng, 1)[0]))
    for _ in range(3):
        gone = rng.choice(table.board.pieces)
        crate = Piece.of(f"crate {gone.id}", "block", Rect(rng.uniform(0, 32), rng.uniform(0, 32), 3, 2))
        table = table.changed(replace(board, pieces=(*(p for p in table.board.pieces if p is not gone), crate)))
        for a in spots(table, rng, 8):
            goal = (a.x + rng.uniform(-6, 6), a.y + rng.uniform(-6, 6))
            ours, fresh = (each.route(a, goal, limit=9) for each in (table, Table(table.board)))
            assert (ours and ours.cost) == (fresh and pytest.approx(fresh.cost, abs=1e-6))


@pytest.mark.parametrize("seed", range(4))
def test_a_jump_is_the_same_however_much_of_the_board_has_been_searched(seed):
    rng = random.Random(seed)
    board = board_of(("block", Circle(15, 15, 9), {"height": 3}), ("block", Rect(1.3, 13, 27.1, 5), {"height": 3}))
    whole = Table(board)
    for a in spots(whole, rng, 6, z=3.0):
        list(whole.preparing(a))
        goal = (a.x + rng.uniform(-2, 2), rng.choice([3, 27]), 0)
        ours, fresh = (each.route(a, goal, limit=7, jump=True) for each in (whole, Table(board)))
        assert (ours and ours.end) == (fresh and pytest.approx(fresh.end, abs=1e-6))
