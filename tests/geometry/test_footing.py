import math
import random

import pytest
from pytest import approx

from tabletop import Figure
from tabletop.board import Circle, Rect
from tabletop.geometry.shapes import base_outline
from tests.scenes import man, piece, table, wall

FLOOR = piece("floor", Rect(5, 5, 10, 10), elevation=2.8)


def test_range_runs_from_base_edges():
    assert table().distance(Figure(5, 5, base=32 / 25.4), Figure(15, 5, base=50 / 25.4)) == approx(8.386, abs=1e-3)


def test_height_counts_once_and_both_ways():
    a, b = man(2, 2), man(7, 2, 3)
    assert table().distance(a, b) == table().distance(b, a) == approx(5)


def test_bases_that_touch_at_any_angle_are_in_contact():
    for degrees in range(0, 360, 7):
        dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        assert table().in_contact(man(5, 5), man(5 + dx, 5 + dy))
        assert not table().in_contact(man(5, 5), man(5 + 1.02 * dx, 5 + 1.02 * dy))


def test_oval_and_rectangular_bases_turn_with_their_facing():
    for shape in ("oval", "rect"):
        truck = Figure(10, 10, base=2, length=6, shape=shape, facing=90)
        assert table().distance(truck, man(10, 15)) == approx(1.5)
        assert table().distance(man(15, 10), truck) == approx(3.5)
        assert table().in_contact(truck, truck.at(12, 10))
        assert table().fits(truck, [truck.at(12, 10), man(10, 13.5)])
        assert not table().fits(truck, [man(10, 13.4)])
        assert not table().fits(man(10, 13.4), [truck])
        assert not table().fits(truck.at(10, 2.9))


def test_no_contact_through_a_wall_a_window_or_a_floor():
    assert not table(wall((5, 0), (5, 10))).in_contact(man(4.45, 5), man(5.55, 5))
    for kind in ("wall", "window", "door"):
        assert not table(wall((5, 0), (5, 10), kind=kind, thickness=0.005)).in_contact(man(4.497, 5), man(5.503, 5))
    shelf = table(piece("floor", Rect(5, 5, 10, 10), elevation=0.8))
    assert not shelf.in_contact(man(8, 8, prone=True), man(9, 8, 1))


def test_contact_reaches_one_inch_up():
    ledge = table(piece("block", Rect(5, 0, 5, 10), height=1))
    assert ledge.in_contact(man(4.5, 5), man(5.5, 5, 1))
    assert not table().in_contact(man(4.5, 5), man(5.5, 5, 1.1))


@pytest.mark.parametrize("kind", ["barricade", "fence"])
def test_contact_across_a_barrier_that_both_touch(kind):
    barrier = table(wall((5, 0), (5, 10), kind=kind, thickness=0.4))
    assert barrier.in_contact(man(4.3, 5), man(5.7, 5))
    assert not barrier.in_contact(man(4.3, 5), man(5.8, 5))
    assert not barrier.in_contact(man(4.3, 5), man(5.7, 7))


def test_support_is_a_share():
    floor = table(FLOOR)
    assert floor.support(man(14.75, 10, 3)) == approx(0.8045, abs=2e-4)
    assert [floor.support(man(x, 10, 3)) for x in (10, 15, 16)] == [1, approx(0.5), 0]
    assert floor.support(man(10, 10)) == 1
    assert floor.support(man(10, 10, 1.5)) == 0
    assert not floor.fits(man(15, 10, 3))
    assert floor.fits(man(14.99, 10, 3))


def test_floors_that_meet_bear_together_and_wall_tops_bear_nobody():
    assert table(FLOOR, piece("floor", Rect(15, 5, 5, 10), elevation=2.8)).support(man(15, 10, 3)) == 1
    assert table(wall((5, 0), (5, 10), thickness=3)).support(man(5, 5, 4)) == 0


def test_a_base_astride_a_hills_edge_fits():
    hill = table(piece("block", Circle(15, 15, 6), height=0.5), piece("block", Circle(15, 15, 3), height=1))
    for figure in (man(8.9, 15), man(9.1, 15, 0.5), man(11.9, 15, 0.5), man(12, 15, 1)):
        assert hill.fits(figure)
        assert hill.support(figure) == 1
    assert not hill.fits(man(15, 15))
    assert hill.nearest_spot(man(10, 15)) == man(10, 15, 0.5)


def test_a_figure_part_way_up_is_supported():
    tower = piece("block", Rect(5, 5, 5, 5), height=4)
    ladder = table(tower, wall((4.8, 6), (4.8, 7), kind="ladder", thickness=0.4, height=4))
    assert ladder.fits(man(4.5, 6.5, 2))
    assert not ladder.fits(man(4.5, 9, 2))
    assert not ladder.fits(man(4.8, 6.5, 2))
    cliff = table(piece("block", Rect(5, 5, 5, 5), height=4, climbable=True))
    assert cliff.fits(man(4.5, 9, 2))
    assert not cliff.fits(man(4.4, 9, 2))
    assert cliff.support(man(5, 7, 4)) == approx(0.5)
    platform = table(piece("floor", Rect(5, 5, 5, 5), elevation=2.8, climbable=True))
    assert platform.fits(man(4.5, 7, 1))
    assert not platform.fits(man(7, 7, 1))
    assert table(FLOOR, piece("stairs", Rect(8, 8, 2, 3))).fits(man(9, 9, 2))


def test_fitting_counts_headroom_doors_bases_and_the_rim():
    assert table(FLOOR).fits(man(10, 10), [man(10, 10, 3)])
    assert not table(FLOOR).fits(man(10, 10, height=2.9))
    assert not table(wall((4, 5), (6, 5), kind="door")).fits(man(5, 5))
    assert table(wall((4, 5), (6, 5), kind="door", state="open")).fits(man(5, 5))
    assert table(wall((5, 0), (5, 4.5)), wall((5, 5.5), (5, 30))).fits(man(5, 5))
    assert table(piece("woods", Rect(0, 0, 9, 9))).fits(man(0.5, 5), [man(1.5, 5)])
    assert not table().fits(man(0.4, 5))
    assert not table().fits(man(5, 5), [man(5.9, 5)])


def test_surfaces_leave_out_what_is_buried():
    stack = table(FLOOR, piece("block", Rect(5, 5, 2, 2), height=1), wall((12, 5), (12, 15)))
    assert stack.surfaces(6, 6) == [1, 3]
    assert stack.surfaces(10, 10) == [0, 3]
    assert stack.surfaces(12, 10) == stack.surfaces(-1, 3) == []


def test_pieces_near_come_nearest_first():
    near = table(FLOOR, wall((9, 0), (9, 30)), wall((20, 0), (20, 30))).pieces_near(man(10, 10), 2)
    assert list(near.items()) == [("1", approx(0.45)), ("0", approx(1.3))]


def test_the_nearest_spot_is_never_through_a_wall():
    cupboard = table(wall((5, 0), (5, 30)))
    spot = cupboard.nearest_spot(man(4.9, 5))
    assert (spot.x, spot.y) == approx((4.45, 5), abs=0.005)
    crowd = [man(4.45, y) for y in (4, 5, 6)]
    assert cupboard.nearest_spot(man(4.9, 5), crowd).x < 4.45
    cell = table(wall((4, 4), (5.2, 4), (5.2, 5.2), (4, 5.2), (4, 4)))
    assert cell.nearest_spot(man(4.6, 4.6), [man(4.6, 4.6)]) is None


def test_the_nearest_spot_keeps_to_its_level_and_the_board():
    spot = table(FLOOR).nearest_spot(man(16, 16, 3))
    assert spot.z == 3
    assert table(FLOOR).fits(spot)
    assert math.dist((spot.x, spot.y), (15, 15)) < 0.5
    assert table(FLOOR).nearest_spot(man(25, 25, 3)) is None
    assert table().nearest_spot(man(-2, 5)) == man(0.5, 5)


@pytest.mark.parametrize("shape", ["round", "oval", "rect"])
def test_no_sampled_spot_is_nearer_than_the_one_found(shape):
    rng = random.Random(shape)
    for _ in range(12):
        crowd = [man(rng.uniform(12, 18), rng.uniform(12, 18)) for _ in range(14)]
        a = Figure(15, 15, base=1, length=2, shape=shape, facing=rng.uniform(0, 360))
        spot = table().nearest_spot(a, crowd)
        assert all(base_outline(spot).intersection(base_outline(b)).area < 0.002 for b in crowd)
        moved = math.dist(spot.position, a.position) - 0.1
        for _ in range(40 if moved > 0 else 0):
            angle, far = rng.uniform(0, math.tau), rng.uniform(0, moved)
            other = a.at(15 + far * math.cos(angle), 15 + far * math.sin(angle))
            assert min(table().distance(other, b) for b in crowd) == 0


def test_two_bases_agree_on_whether_they_overlap():
    rng, bare, overlaps = random.Random(1), table(), 0
    for _ in range(300):
        a = Figure(10, 10, base=2.8, length=5.6, shape="rect")
        b = Figure(10, 15, base=rng.choice((0.2, 2.2)), length=4.4, shape="rect", facing=rng.uniform(0, 360))
        b = b.at(10, 15 - bare.distance(a, b) - rng.uniform(0.01, 0.03))
        assert bare.fits(a, [b]) == bare.fits(b, [a])
        overlaps += not bare.fits(a, [b])
    assert 0 < overlaps < 300
