"""Routes on one level: walls, doors, gaps, other bases, rough ground and barricades."""

import math
from dataclasses import replace

import pytest
import shapely
from pytest import approx

from tabletop import Board, Figure, Table
from tabletop.board import Circle, Crossing, Going, Rect
from tests.boards import board_of
from tests.geometry.route_oracles import audit
from tests.scenes import man, piece, table, wall


def test_a_route_takes_the_whole_base_round_a_wall():
    scene = table(wall((5, 0), (5, 8)))
    route = scene.route(man(2, 5), (8, 5))
    assert route.length == route.cost == approx(9.368, abs=0.005)
    audit(scene, man(2, 5), route)


def test_a_wall_of_no_length_is_not_in_the_way():
    assert table(wall((3, 3), (3, 3))).route(man(1, 3), (5, 3)).length == approx(4)


def test_a_tiny_edge_does_not_turn_a_room_solid():
    room = wall((1, 1), (11, 1), (11, 11), (11, 11.000000001), (1, 11), (1, 1))
    assert table(room).route(man(3, 6), (9, 6)).length == approx(6)
    assert table(room).route(man(3, 6), (15, 6)) is None


@pytest.mark.parametrize("ends", [((4, 5), (6, 5)), ((6, 5), (4, 5))])
@pytest.mark.parametrize(("start", "goal"), [((5, 3), (5, 7)), ((5, 7), (5, 3))])
def test_a_door_blocks_both_ways_until_it_is_open(ends, start, goal):
    def route(**door):
        scene = table(wall((0, 5), (4, 5)), wall((6, 5), (30, 5)), wall(*ends, **door))
        return scene.route(man(*start), goal)

    assert route(kind="door") is route(kind="door", state="locked") is route(kind="window") is None
    assert route(kind="door", state="open").length == approx(4)


def test_a_base_fits_a_gap_of_its_own_width_and_no_less():
    def scene(gap):
        return table(wall((5, 0), (5, 4.5)), wall((5, 4.5 + gap), (5, 30)))

    assert scene(1).route(man(2, 5), (8, 5)).length == approx(6)
    assert scene(1).route(man(2, 9), (8, 1)).length < 11
    assert shapely.contains_xy(scene(1).reach(man(2, 9), 11), 8, 1)
    assert scene(0.99).route(man(2, 5), (8, 5)) is None


def test_a_base_fits_a_gap_of_its_own_width_by_the_rim_or_between_bases():
    assert table(wall((5, 1), (5, 30))).route(man(2, 5), (8, 5))
    assert table(wall((5, 0.99), (5, 30))).route(man(2, 5), (8, 5)) is None
    assert table().route(man(2, 5), (8, 5), [man(5, 4), man(5, 6)]).length == approx(6)


def test_the_limit_is_inclusive():
    assert table().route(man(2, 5), (8, 5), limit=6).cost == approx(6)
    assert table().route(man(2, 5), (8.01, 5), limit=6) is None
    assert table().route(man(2, 5), (2, 5), limit=0).points == ((2, 5, 0), (2, 5, 0))


@pytest.mark.parametrize(
    "goal", [(5, 5), (0.3, 5), (-3, 5), (1e300, 5), (math.nan, 5), (5, math.inf), (8, 5, 2), (8, 5, -2), (12, 5.5)]
)
def test_there_is_no_route_to_where_the_figure_does_not_fit(goal):
    scene, among = table(wall((5, 0), (5, 8))), [man(12, 5)]
    assert scene.route(man(2, 5), goal, among) is None
    assert list(scene.routes(man(2, 5), [goal, (2, 6, 0)], among).costs) == [math.inf, approx(1)]


def test_a_base_of_any_size_is_routed():
    scene = table(wall((5, 0), (5, 8)))
    assert scene.route(Figure(2, 5, base=0.001), (8, 5)).length == approx(8.517, abs=0.003)
    assert scene.route(Figure(15, 15, base=40), (16, 15)) is None
    assert scene.reach(Figure(15, 15, base=40), 5).is_empty


def test_only_bases_at_its_own_height_are_in_the_way():
    scene = table(piece("floor", Rect(3, 3, 4, 4), elevation=2.8))
    assert scene.route(man(2, 5), (8, 5), [man(5, 5, 3), man(2, 5)]).length == approx(6)
    assert scene.route(man(2, 5), (8, 5), [man(5, 5)]).length == approx(6.337, abs=0.01)


@pytest.mark.parametrize("x", [4.45, 4.46, 4.6])
def test_a_figure_that_touches_or_overlaps_a_wall_walks_away_but_not_through(x):
    scene = table(wall((5, 0), (5, 30)))
    assert scene.route(man(x, 5), (1, 5)).length == approx(x - 1, abs=1e-3)
    assert scene.route(man(x, 5), (8, 5)) is None


@pytest.mark.parametrize("apart", [1, 0.99, 0.7, 0])
def test_a_figure_that_touches_or_overlaps_a_base_walks_away_or_round(apart):
    a, b = man(5, 5), man(5 + apart, 5, height=1.6)
    assert table().route(a, (2, 5), [b]).length == approx(3)
    assert table().route(a, (9, 5), [b]).length < 4.8
    assert table().route(a, (5.2, 5.1), [b]) is None


def test_a_route_passes_its_waypoints_within_one_limit():
    route = table().route(man(2, 2), (5, 10), via=[(5, 6)], limit=9)
    assert route.points == ((2, 2, 0), (5, 6, 0), (5, 10, 0))
    assert route.costs == approx((0, 5, 9))
    assert table().route(man(2, 2), (5, 10), via=[(5, 6)], limit=8.9) is None


def marsh(**overrides):
    return piece("water", Rect(4, 0, 2, 30), **overrides)


@pytest.mark.parametrize(
    ("pieces", "going", "cost"),
    [
        ([marsh()], Going(), 8),
        ([marsh()], Going(rough=3), 10),
        ([marsh(cost=1.5)], Going(rough=3), 7),
        ([marsh(exempt=("hover",))], Going(profile="hover"), 6),
        ([marsh(), marsh()], Going(), 8),
        ([marsh(), piece("woods", Rect(5, 0, 2, 30), cost=4)], Going(), 13),
        ([piece("smoke", Rect(4, 0, 2, 30))], Going(), 6),
        ([marsh(), piece("floor", Rect(3, 4, 4, 2))], Going(), 6),
    ],
)
def test_rough_ground_costs_more_by_the_inch(pieces, going, cost):
    route = table(*pieces).route(man(2, 5), (8, 5), going=going)
    assert (route.length, route.cost) == approx((6, cost), abs=1e-3)


def test_a_route_says_where_it_enters_rough_ground():
    assert table(marsh()).route(man(2, 5), (8, 5)).crossings == (Crossing("0", approx(2)),)
    assert table(marsh()).route(man(5, 5), (8, 5)).crossings == (Crossing("0", 0),)


def test_a_route_goes_round_rough_ground_if_that_is_cheaper():
    route = table(piece("crater", Circle(10, 10, 2))).route(man(5, 10), (15, 10))
    assert route.cost == route.length == approx(10.81, abs=0.05)
    assert route.crossings == ()


def test_a_figure_just_inside_rough_ground_steps_out_to_walk_along_it():
    assert table(marsh()).route(man(4.1, 5.6), (3.9, 12)).cost == approx(6.57, abs=0.1)


@pytest.mark.parametrize("kind", ["barricade", "fence"])
def test_a_vault_is_paid_once_and_no_move_ends_on_it(kind):
    scene, a = table(wall((5, 0), (5, 5), kind=kind), wall((5, 5), (5, 30), kind=kind)), man(2, 5)
    route = scene.route(a, (8, 5))
    assert (route.length, route.cost) == approx((6, 7))
    assert {crossing.piece for crossing in route.crossings} == {"0", "1"}
    assert scene.route(a, (8, 5), going=Going(vault=2.5)).cost == approx(8.5)
    assert scene.route(a, (8, 5), going=Going(climbs=False)) is None
    assert scene.route(a, (5.2, 5)) is None
    assert not shapely.contains_xy(scene.reach(a, 7), [5, 8.1], 5).any()
    assert shapely.contains_xy(scene.reach(a, 7), [4.4, 5.6, 7.9], 5).all()


def test_a_short_barricade_is_walked_round():
    route = table(wall((5, 4.5), (5, 5.5), kind="barricade")).route(man(2, 5), (8, 5))
    assert route.cost == route.length < 6.5
    assert route.crossings == ()


@pytest.mark.parametrize("shape", ["oval", "rect"])
def test_a_long_base_goes_narrow_way_first_and_must_fit_at_the_end(shape):
    tank = Figure(5, 15, base=2, length=4, shape=shape, facing=90)
    scene = table(wall((10, 0), (10, 14)), wall((10, 16), (10, 30)))
    assert scene.route(tank, (15, 15)).facing == approx(0)
    parked = scene.route(tank, (8.9, 8))
    assert scene.fits(replace(tank.at(*parked.end), facing=parked.facing))
    assert scene.route(tank, (1.1, 1.1)) is None
    assert list(scene.routes(tank, [(1.1, 1.1, 0), (15, 15, 0)]).costs) == [math.inf, approx(10)]
    assert scene.route(replace(tank, base=2.1), (15, 15)) is None


def test_reach_in_the_open_is_a_disc():
    assert table().reach(man(15, 15), 6).area == approx(math.pi * 36, rel=0.002)
    assert table().reach(man(15, 15), 0).is_empty


@pytest.mark.parametrize("limit", [200, 1e9, math.inf])
def test_a_huge_reach_leaves_out_only_sealed_pockets(limit):
    region = table(wall((10, 10), (20, 10), (20, 20), (10, 20), (10, 10))).reach(man(2, 2), limit)
    assert region.area == approx(29**2 - 11.1**2 + 1 - math.pi / 4, abs=0.1)


def test_many_routes_come_as_a_sequence_with_their_costs():
    found = table(wall((5, 0), (5, 8))).routes(man(2, 5), [(2, 9, 0), (8, 5, 0), (25, 5, 0)], limit=10)
    assert list(found.costs) == [approx(4), approx(9.368, abs=0.005), math.inf]
    assert [route and route.end for route in found] == [(2, 9, 0), (8, 5, 0), None]
    assert found[-2:] == [found[1], None]
    assert len(table().routes(man(2, 5), [])) == 0


def test_a_changed_table_routes_over_the_changed_board():
    scene = table(wall((0, 5), (4, 5)), wall((6, 5), (30, 5)), wall((4, 5), (6, 5), kind="door"))
    a, far = man(5, 3), man(25, 25)
    assert scene.route(a, (5, 7), limit=6) is None
    assert scene.route(far, (27, 25), limit=3)
    *walls, door = scene.board.pieces
    opened = scene.changed(replace(scene.board, pieces=(*walls, replace(door, state="open"))))
    assert opened.route(a, (5, 7), limit=6).length == approx(4)
    moved = opened.changed(replace(scene.board, pieces=(*walls, replace(door, shape=Rect(26, 20, 2, 10)))))
    assert moved.route(far, (27, 25), limit=3) is None
    assert moved.changed(Board("Smaller", (26, 26))).route(far, (27, 25), limit=3) is None
    assert scene.route(a, (5, 7), limit=6) is None


def test_long_routes_on_a_large_board_find_a_distant_gap():
    pillars = [("block", Rect(x, y, 1, 1)) for x in range(5, 500, 25) for y in range(5, 500, 25)]
    scene = Table(board_of(*pillars, ("wall", Rect(250, 0, 1, 90)), size=(500, 500)))
    a, goals = man(240, 20), [(260, 20, 0), (240, 22, 0), (300, 100, 0), (255.5, 5.5, 0)]
    costs = [route.cost if (route := Table(scene.board).route(a, goal)) else math.inf for goal in goals]
    assert costs[0] == approx(143.7, abs=0.2)
    assert list(scene.routes(a, goals).costs) == approx(costs)
