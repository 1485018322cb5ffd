"""Routes into base contact, and routes cut short."""

import math
from dataclasses import replace

import pytest
from pytest import approx

from tabletop import Board, Figure, Piece, Table
from tabletop.board import Rect
from tests.scenes import man, piece, table, wall


def arrived(a, route):
    return replace(a.at(*route.end), facing=route.facing or 0)


def test_an_approach_goes_straight_in():
    assert table().approach(man(2, 5), man(8, 13)).cost == approx(9, abs=0.005)
    assert table().approach(man(2, 5), man(8, 13), limit=9)
    assert table().approach(man(2, 5), man(8, 13), limit=8.9) is None
    assert table().approach(man(2, 5), man(3, 5), limit=0).cost == 0


def test_an_approach_goes_round_walls_and_makes_no_contact_through_one():
    assert table(wall((5, 0), (5, 8))).approach(man(2, 5), man(8, 5)).cost == approx(8.368, abs=0.005)
    assert table(wall((5, 0), (5, 30))).approach(man(2, 5), man(5.55, 5)) is None


def test_an_approach_finds_the_last_place_round_a_crowded_figure():
    b = man(15, 15)
    ring = [man(15 + math.cos(turn), 15 + math.sin(turn)) for turn in (0.1 + i * 1.046 for i in range(6))]
    assert table().in_contact(man(*table().approach(man(2, 5), b, ring[1:]).end), b)
    assert table().approach(man(2, 5), b, ring) is None


def test_an_approach_stops_at_a_barricade_that_the_other_touches():
    scene, b = table(wall((5, 0), (5, 30), kind="barricade", thickness=0.4)), man(5.7, 5)
    route = scene.approach(man(2, 5), b)
    assert route.cost == approx(2.3, abs=0.005)
    assert scene.in_contact(man(*route.end), b)
    assert scene.approach(man(2, 5), man(9, 5)).cost == approx(7, abs=0.005)


def test_an_approach_climbs_to_a_figure_on_a_roof():
    scene = table(piece("block", Rect(10, 10, 6, 6), height=3), piece("ladder", Rect(9.6, 12.5, 0.4, 1)))
    assert scene.approach(man(4, 13), man(14, 13, 3)).cost == approx(12, abs=0.01)
    guard = man(10.5, 13, 3)
    assert scene.in_contact(man(*scene.approach(man(4, 13), guard).end), guard)


@pytest.mark.parametrize("theirs", ["round", "oval", "rect"])
@pytest.mark.parametrize("ours", ["round", "oval", "rect"])
def test_bases_of_every_shape_come_into_contact(ours, theirs):
    a = Figure(5, 5, base=2, length=4, shape=ours)
    b = Figure(20, 14, base=2, length=5, shape=theirs, facing=70)
    scene = table(wall((12, 0), (12, 12)))
    end = arrived(a, scene.approach(a, b))
    assert scene.in_contact(end, b)
    assert scene.fits(end, [b])


def test_a_route_is_cut_at_its_cost():
    scene, a = table(piece("water", Rect(4, 0, 2, 30))), man(2, 5)
    route = scene.route(a, (9, 5))
    assert scene.stop_short(a, route, 4).end == approx((5, 5, 0))
    assert scene.stop_short(a, route, 1).crossings == ()
    assert scene.stop_short(a, route, 20) == route
    assert scene.stop_short(a, route, 0).end == a.position


@pytest.mark.parametrize("cost", [2.6, 3.455, 3.5, 4.4])
def test_a_move_that_cannot_finish_a_vault_stops_before_it(cost):
    scene, a = table(wall((5, 0), (5, 30), kind="barricade")), man(2, 5)
    part = scene.stop_short(a, scene.route(a, (9, 5)), cost)
    assert part.end == approx((4.45, 5, 0), abs=0.01)
    assert part.cost == approx(2.45, abs=0.01)
    assert part.crossings == ()


@pytest.mark.parametrize("hidden", [man(7, 5), Figure(8, 5, base=1, length=3, shape="rect")])
def test_a_move_stops_in_contact_with_a_figure_that_it_did_not_know_of(hidden):
    scene, a = table(), man(2, 5)
    part = scene.stop_short(a, scene.route(a, (12, 5)), 99, [hidden, man(4, 6), man(4, 5, 3), man(1.01, 5)])
    assert part.end == approx((6, 5, 0), abs=1e-3)
    assert scene.in_contact(man(*part.end), hidden)


def test_a_long_base_stops_with_its_nose_at_a_figure_in_its_way():
    tank, hidden = Figure(5, 5, base=2, length=4, shape="rect"), man(15, 5)
    part = table().stop_short(tank, table().route(tank, (25, 5)), 99, [hidden])
    assert part.facing == approx(0)
    assert table().in_contact(arrived(tank, part), hidden)


def test_an_approach_finds_a_nook_on_the_near_side_of_a_crowd():
    crowd = [man(14.5, 4), man(15, 1.5), man(13.5, 2.5)]
    assert table().approach(man(4, 1.5), man(14.5, 2.5), crowd, 25).cost == approx(10.02, abs=0.01)


def test_an_approach_is_the_same_whatever_was_searched_before():
    a, b, crowd = Figure(13.5, 17), man(17, 13), [man(16.5, 14), man(17.5, 12), man(15.5, 12)]
    shapes = [("block", Rect(10, 14, 2, 2)), ("barricade", Rect(7, 4, 4, 4)), ("barricade", Rect(9, 12, 1, 1))]
    shapes += [("rubble", Rect(6, 10, 2, 0.5)), ("block", Rect(11, 3, 2, 1))]
    pieces = tuple(Piece.of(str(number), *shape) for number, shape in enumerate(shapes))
    cold, warm = (Table(Board("Yard", (18, 18), pieces)) for _ in range(2))
    warm.reach(a, 30, [*crowd, b])
    assert warm.approach(a, b, crowd, 25) == cold.approach(a, b, crowd, 25)
