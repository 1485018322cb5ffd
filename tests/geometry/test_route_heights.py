"""Routes over hills, under floors, up ladders and off roofs."""

import math

import pytest
import shapely
from pytest import approx

from tabletop.board import Crossing, Going, Rect
from tests.geometry.route_oracles import audit
from tests.scenes import man, piece, table, wall

TOWER = piece("block", Rect(10, 10, 6, 6), height=3)
DECK = piece("floor", Rect(10, 10, 6, 6), elevation=2.8)
LADDER = piece("ladder", Rect(9.6, 12.5, 0.4, 1))
HILL = [piece("block", Rect(8 + i, 0, 10 - 2 * i, 30), height=0.5 * (i + 1)) for i in range(4)]


def test_a_wall_under_a_floor_does_not_block_it():
    scene = table(piece("floor", Rect(5, 5, 10, 10), elevation=2.8), wall((10, 5), (10, 15), height=2.8))
    assert scene.route(man(7, 10, 3), (13, 10)).length == approx(6)
    assert scene.route(man(7, 10), (13, 10)).length > 12


def test_a_figure_walks_under_a_floor_that_clears_its_head():
    scene = table(piece("floor", Rect(5, 0, 2, 30), elevation=1.5))
    assert scene.route(man(2, 5), (9, 5)).length == approx(7)
    assert scene.route(man(2, 5, height=1.6), (9, 5)) is None
    assert scene.route(man(2, 5, height=1.6, prone=True), (9, 5)).length == approx(7)


def test_the_centre_stays_over_a_surface():
    scene = table(piece("floor", Rect(5, 5, 10, 2), elevation=2.8), piece("floor", Rect(13, 7, 2, 8), elevation=2.8))
    assert scene.route(man(6, 6, 3), (14, 14)).length == approx(2 * math.hypot(7, 1), abs=1e-3)
    assert scene.route(man(6, 6, 3), (10, 10)) is None
    assert scene.route(man(6, 6, 3), (5.05, 5.05)) is None  # a corner bears too little of the base


def test_a_hill_is_climbed_by_free_steps():
    route = table(*HILL).route(man(2, 5), (13, 5))
    assert route.end == (13, 5, 2)
    assert route.length == route.cost == approx(11)
    audit(table(*HILL), man(2, 5), route)
    assert table(*HILL).route(man(13, 5, 2), (22, 5)).end == (22, 5, 0)
    assert shapely.contains_xy(table(*HILL).reach(man(2, 5), 11.1), 13, 5)


def test_more_than_a_step_is_a_cliff():
    assert table(piece("block", Rect(8, 0, 4, 30), height=0.51)).route(man(2, 5), (15, 5)) is None


def test_a_bridge_off_a_hill_is_walked_over_and_under():
    ramp = [piece("block", Rect(4 + i, 10, 6 - i, 4), height=0.5 * (i + 1)) for i in range(4)]
    scene, a = table(*ramp, piece("floor", Rect(10, 10, 10, 4), elevation=1.8)), man(2, 12)
    assert scene.route(a, (18, 12, 2)).cost == approx(16, abs=0.01)
    assert scene.route(man(15, 6), (15, 12)).end == (15, 12, 0)
    audit(scene, man(15, 12), scene.route(man(15, 12), (15, 12, 2)))


@pytest.mark.parametrize("pieces", [(TOWER, LADDER), (DECK, LADDER), (DECK, piece("stairs", Rect(6, 12, 4, 2)))])
def test_a_climb_costs_its_height_either_way(pieces):
    scene = table(*pieces)
    for a, goal in (man(4, 13), (13, 13, 3)), (man(13, 13, 3), (4, 13, 0)):
        route = scene.route(a, goal)
        assert route.length == route.cost == approx(12, abs=0.01)
        assert [crossing.piece for crossing in route.crossings] == ["1"]
        audit(scene, a, route)
        assert scene.route(a, goal, going=Going(climbs=False)) is None
        assert table(pieces[0]).route(a, goal) is None


def test_a_goal_with_no_height_is_on_the_figures_own_level():
    assert table(DECK, LADDER).route(man(4, 13), (13, 13)).end == (13, 13, 0)
    assert table(TOWER, LADDER).route(man(4, 13), (13, 13)) is None


def test_a_ladder_under_a_floor_has_a_hatch():
    route = table(DECK, piece("ladder", Rect(12.5, 12.5, 1, 1))).route(man(4, 13), (15, 13, 3))
    assert route.cost == approx(14, abs=0.01)


def test_a_tall_ladder_serves_each_floor_that_it_passes():
    top = piece("floor", Rect(10, 10, 6, 6), elevation=5.8)
    scene = table(DECK, top, piece("ladder", LADDER.shape, height=6))
    assert [scene.route(man(4, 13), (13, 13, z)).cost for z in (3, 6)] == approx([12, 15], abs=0.01)
    assert scene.route(man(13, 13, 3), (13, 13, 6)).cost == approx(9, abs=0.01)
    assert table(DECK, top, LADDER).route(man(4, 13), (13, 13, 6)) is None


def test_a_ladder_does_not_lead_through_a_wall():
    assert table(TOWER, LADDER, wall((10.1, 10), (10.1, 16), height=6)).route(man(4, 13), (13, 13, 3)) is None


@pytest.mark.parametrize("kind", [TOWER, DECK])
def test_a_climbable_piece_is_its_own_ladder_all_round(kind):
    scene = table(piece(kind.kind, kind.shape, height=kind.height, elevation=kind.elevation, climbable=True))
    for x, y in (8, 12.3), (18, 12.3), (12.3, 8), (12.3, 18):
        goal = (13, y, 3) if y == 12.3 else (x, 13, 3)
        assert scene.route(man(x, y), goal).cost == approx(8, abs=0.01)


def test_a_climbable_wall_is_climbed_over():
    scene = table(wall((5, 0), (5, 30), height=2, climbable=True))
    route = scene.route(man(2, 5), (8, 5))
    assert route.cost == approx(10, abs=0.01)
    audit(scene, man(2, 5), route)
    hanging = man(*scene.stop_short(man(2, 5), route, 3.45).end)
    assert hanging.z == approx(1, abs=0.01)
    assert scene.route(hanging, (8, 5, 0)).cost == approx(6.55, abs=0.01)


def test_a_figure_may_stop_on_a_ladder_and_go_on_from_there():
    scene, a = table(TOWER, LADDER), man(4, 13)
    part = scene.stop_short(a, scene.route(a, (13, 13, 3)), 7)
    assert part.end == approx((9.5, 13, 1.5), abs=0.01)
    assert scene.route(a, part.end).cost == approx(7, abs=0.01)
    climber = a.at(*part.end)
    assert scene.route(climber, (13, 13, 3)).crossings == (Crossing("1", 0),)
    goals = [(13, 13, 3), (4, 13, 0), (climber.x, 13, 2)]
    assert [scene.route(climber, goal).cost for goal in goals] == approx([5, 7, 0.5], abs=0.01)
    assert list(scene.routes(climber, goals).costs) == approx([5, 7, 0.5], abs=0.01)


def test_a_figure_on_a_ladder_blocks_it():
    assert table(TOWER, LADDER).route(man(4, 13), (13, 13, 3), [man(9.5, 13, 1.5)]) is None


def test_reach_on_another_level_counts_the_climb():
    region = table(TOWER, LADDER).reach(man(4, 13), 12, level=3)
    assert region.bounds[0::2] == approx((10, 13), abs=0.02)
    assert table(TOWER, LADDER).reach(man(4, 13), 8, level=3).is_empty


@pytest.mark.parametrize("goal", [(17, 12), (17, 12, 0)])
def test_a_jump_ends_just_over_the_brink_nearest_the_goal(goal):
    scene, a = table(TOWER), man(12, 12, 3)
    assert scene.route(a, goal) is None
    route = scene.route(a, goal, jump=True)
    assert route.jumps
    assert route.end == approx((16, 12, 3), abs=0.02)
    assert scene.support(a.at(*route.end)) <= 0.5
    assert scene.fall(a.at(*route.end)).end.position == approx((16.5, 12, 0), abs=0.1)
    assert scene.stop_short(a, route, 9) == route
    assert not scene.stop_short(a, route, 3).jumps


def test_a_jump_is_not_made_through_a_parapet_or_when_none_is_needed():
    scene, a = table(TOWER, wall((15.9, 10), (15.9, 16), height=5)), man(12, 12, 3)
    assert scene.route(a, (17, 11), jump=True).end[1] == approx(10, abs=0.02)
    assert not scene.route(a, (13, 13), jump=True).jumps
    assert scene.route(a, (17, 11), jump=True, limit=1) is None
