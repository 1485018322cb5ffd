import math
import random
from dataclasses import replace
from itertools import pairwise

import pytest
import shapely
from pytest import approx

from tabletop import Board, Figure, Table
from tabletop.board import STEP, Circle, Rect, Struck
from tabletop.geometry.shapes import base_outline, footprint
from tests.boards import random_board
from tests.scenes import man, piece, table, wall

WALL = wall((5, 0), (5, 8))
TOWER = piece("block", Rect(5, 5, 10, 10), height=6)


def push_off(scene, a, away_from, distance, among=()):
    slide = scene.knockback(a, away_from, distance, among)
    assert slide.on_brink
    return scene.fall(slide.end, slide.push, among)


def test_a_push_stops_at_a_wall():
    slide = table(WALL).knockback(man(2, 5), (1, 5), 6)
    assert (slide.travelled, slide.end.x) == approx((2.45, 4.45))
    assert (slide.struck, slide.on_brink, slide.push) == (Struck("piece", "0"), False, (0, 0))


def test_no_push_passes_a_wall_however_thin_or_hard():
    scene = table(wall((5, 0), (5, 30), thickness=0.001))
    for degrees in range(-75, 76, 5):
        for distance in (12, 1000, math.inf):
            dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            slide = scene.knockback(man(2, 15), (2 - dx, 15 - dy), distance)
            assert slide.end.x == approx(4.4995)
            assert max(x for _, x, _, _ in slide.path) == slide.end.x


def test_a_free_slide_slows_to_a_stop():
    slide = table().knockback(man(10, 10), (7, 6), 5)
    assert (slide.end.position, slide.travelled, slide.struck) == (approx((13, 14, 0)), 5, None)
    assert slide.path[0] == (0, 10, 10, 0)
    assert slide.path[-1][1:] == slide.end.position
    assert 0.3 < slide.path[-1][0] < 1
    strides = [math.dist(p[1:], q[1:]) for p, q in pairwise(slide.path)]
    assert strides == sorted(strides, reverse=True)


def test_figures_and_the_rim_are_struck():
    crowd = [man(9, 9), man(6, 5, 3), man(8, 5)]
    slide = table().knockback(man(2, 5), (1, 5), 20, crowd)
    assert (slide.travelled, slide.struck) == (approx(5), Struck("figure", figure=2))
    slide = table().knockback(man(2, 5), (3, 5), 20, crowd)
    assert (slide.travelled, slide.struck) == (approx(1.5), Struck("rim"))


@pytest.mark.parametrize("x", [4.45, 4.46])
@pytest.mark.parametrize("shape", ["round", "oval", "rect"])
def test_sliding_along_or_away_from_what_it_touches_is_no_collision(x, shape):
    scene = table(WALL, wall((5, 8), (5, 9), (5, 20)))
    a = man(x, 5, shape=shape, length=2, facing=90)
    attacker = [man(x, 4 if shape == "round" else 3.5)]
    for away_from in ((x, 4), (6, 4)):
        slide = scene.knockback(a, away_from, 4, attacker)
        assert (slide.travelled, slide.struck) == (4, None)
    slide = scene.knockback(a, (3, 5), 4)
    assert (slide.travelled, slide.struck) == (approx(0, abs=1e-9), Struck("piece", "0"))


def test_one_that_starts_in_a_wall_may_leave_but_not_go_deeper():
    assert table(WALL).knockback(man(4.8, 5), (6, 5), 2).travelled == 2
    assert table(WALL).knockback(man(4.8, 5), (1, 5), 2).travelled == 0


def test_a_push_from_its_own_centre_sends_it_backwards():
    assert table().knockback(man(9, 9, facing=90), (9, 9), 2).end.position == approx((9, 7, 0))


def test_heights_decide_what_is_in_the_way():
    floor = piece("floor", Rect(1, 1, 14, 10), elevation=2.8)
    scene = table(floor, replace(WALL, height=3), wall((9, 0), (9, 8), kind="door", state="open"))
    assert scene.knockback(man(2, 5, 3), (1, 5), 9).struck is None
    assert scene.knockback(man(18, 5), (19, 5), 20).struck == Struck("piece", "1")
    assert scene.knockback(man(18, 5, height=3), (19, 5), 20).struck == Struck("piece", "0")


def test_a_long_base_strikes_with_its_nose_or_corner():
    truck = Figure(15, 5, base=2, length=6, shape="rect")
    assert table(WALL).knockback(truck, (16, 5), 20).travelled == approx(6.95)
    turned = replace(truck, facing=45)
    assert table(WALL).knockback(turned, (16, 5), 20).travelled == approx(9.95 - 4 / math.sqrt(2))
    assert table().knockback(man(2, 5), (1, 5), 20, [replace(truck, shape="oval")]).travelled == approx(9.5)


def test_a_slide_follows_a_hill_up_and_down():
    hill = table(piece("block", Circle(15, 15, 6), height=0.5), piece("block", Circle(15, 15, 3), height=1))
    ends = [hill.knockback(man(8, 15), (7, 15), distance) for distance in (2, 7, 12, 15)]
    assert [(s.end.z, s.struck, s.on_brink) for s in ends] == [(z, None, False) for z in (0.5, 1, 0.5, 0)]


def test_a_slide_ends_on_the_brink_with_the_rest_of_its_push():
    slide = table(TOWER).knockback(man(13, 10, 6), (12, 10), 5)
    assert (slide.on_brink, slide.struck) == (True, None)
    assert (slide.travelled, *slide.push) == approx((2, 3, 0), abs=1e-5)
    assert table(TOWER).support(slide.end) == approx(0.5, abs=1e-5)
    assert not table(TOWER).knockback(man(13, 10, 6), (12, 10), 1.9).on_brink


def test_a_parapet_saves_it_and_a_crack_does_not_drop_it():
    parapet = wall((14.9, 5), (14.9, 15), elevation=6, height=1)
    assert table(TOWER, parapet).knockback(man(13, 10, 6), (12, 10), 5).struck == Struck("piece", "1")
    assert (
        not table(TOWER, piece("block", Rect(15.2, 5, 9, 9), height=6)).knockback(man(13, 10, 6), (12, 10), 5).on_brink
    )


def test_a_fall_carries_the_rest_of_the_push():
    fall = push_off(table(TOWER), man(13, 10, 6), (12, 10), 5)
    assert (fall.drop, fall.end.position) == (6, approx((18, 10, 0)))
    heights = [z for *_, z in fall.path]
    assert heights == sorted(heights, reverse=True)
    assert 0.4 < fall.path[-1][0] < 1
    assert table(TOWER).fall(man(13, 10, 6), (5, 0)).end.position == approx((18, 10, 0))


@pytest.mark.parametrize("distance", [2, 2.2, 5])
def test_a_fall_stops_on_the_roof_below(distance):
    scene = table(TOWER, piece("block", Rect(15, 5, 8, 10), height=2))
    fall = push_off(scene, man(13, 10, 6), (12, 10), distance)
    assert (fall.drop, fall.end.z) == (4, 2)
    assert scene.fits(fall.end)


def test_a_ledge_too_narrow_to_bear_it_is_passed():
    fall = push_off(table(TOWER, piece("block", Rect(15, 5, 0.3, 10), height=3)), man(13, 10, 6), (12, 10), 2)
    assert fall.end.position == approx((15.8, 10, 0), abs=0.01)


@pytest.mark.parametrize("x", [14.9, 15, 15.1])
def test_it_lands_outside_the_building_that_it_fell_from(x):
    scene = table(piece("floor", Rect(5, 5, 10, 10), elevation=2.8), wall((x, 5), (x, 15), thickness=0.2, height=3))
    fall = push_off(scene, man(13, 10, 3), (12, 10), 2.01)
    assert fall.end.position == approx((x + 0.6, 10, 0), abs=0.01)


def test_a_wall_stops_it_in_the_air():
    fall = push_off(table(TOWER, wall((17, 0), (17, 30), height=9)), man(13, 10, 6), (12, 10), 12)
    assert fall.end.position == approx((16.45, 10, 0))


def test_it_flies_over_a_low_wall():
    assert push_off(table(TOWER, wall((16, 0), (16, 30), height=1)), man(13, 10, 6), (12, 10), 7).end.x == approx(20)


def test_a_gap_too_narrow_to_fall_through_leaves_it_on_the_roof():
    scene = table(TOWER, piece("block", Rect(15.8, 5, 9, 10), height=6))
    fall = scene.fall(man(15.3, 10, 6))
    assert fall.drop == 0
    assert scene.fits(fall.end)


def test_victims_of_one_blast_land_apart():
    scene, landed = table(TOWER, wall((17.5, 0), (17.5, 30), height=9)), []
    for _ in range(8):
        end = push_off(scene, man(13, 10, 6), (12, 10), 4, landed).end
        assert scene.fits(end, landed)
        assert 15 < end.x < 17.5
        landed.append(end)


def test_a_full_roof_or_pit_sends_it_elsewhere():
    scene = table(piece("block", Rect(5, 5, 1, 1), height=2))
    assert scene.fall(man(5.5, 5.5, 6), among=[man(5.5, 5.5, 2)]).drop == 6
    pit = table(wall((4, 4), (5.2, 4), (5.2, 5.2), (4, 5.2), (4, 4)))
    assert pit.fits(pit.fall(man(4.6, 4.6, 6), among=[man(4.6, 4.6)]).end, [man(4.6, 4.6)])


def test_firm_footing_is_no_fall_but_a_ladder_is_let_go():
    scene = table(TOWER, wall((4.8, 6), (4.8, 7), kind="ladder", thickness=0.4, height=6))
    for a in (man(10, 10, 6), man(2, 2)):
        assert (scene.fall(a).end, scene.fall(a).drop) == (a, 0)
    assert scene.fall(man(4.5, 6.5, 4)).end == man(4.5, 6.5)
    assert push_off(scene, man(4.5, 6.5, 4), (6, 6.5), 2).drop == 4
    assert push_off(scene, man(6, 6.5, 6), (7, 6.5), 1.2).drop == 6


def standing(rng, scene, raised):
    """Somewhere that a base of any shape fits."""
    roofs = [footprint(p.shape).bounds for p in scene.board.pieces if p.bears and p.top > 1]
    for _ in range(200):
        left, top, right, bottom = rng.choice(roofs) if raised and roofs else (0, 0, 30, 30)
        x, y = rng.uniform(left, right), rng.uniform(top, bottom)
        shape = rng.choice(["round", "round", "oval", "rect"])
        levels = scene.surfaces(x, y) or [0]
        a = Figure(x, y, levels[-1 if raised else 0], rng.uniform(0.6, 1.6), 1.5, shape, 2, rng.uniform(0, 360))
        if scene.fits(a):
            return a
    return None


def in_the_way(board, a, among):
    pieces = [
        footprint(p.shape)
        for p in board.pieces
        if p.movement in ("blocks", "vault") and p.top > a.z + STEP + 1e-6 and p.elevation < a.z + a.height - 1e-6
    ]
    figures = [base_outline(b) for b in among if abs(a.z - b.z) < 1.5 - 1e-6]
    return shapely.union_all([*pieces, *figures, shapely.box(0, 0, *board.size).boundary])


@pytest.mark.parametrize("seed", range(24))
def test_slides_match_exact_geometry_and_falls_land_clear(seed):
    rng = random.Random(seed)
    board = random_board(seed, aligned=seed % 3 == 0)
    scene = Table(board)
    for turn in range(8):
        a = standing(rng, scene, raised=turn % 2)
        if a is None:
            continue
        among = [b for _ in range(8) if (b := standing(rng, scene, turn % 2)) and scene.distance(a, b) > 0]
        among = [b for b in among if scene.fits(a, [b])]
        angle, distance = rng.uniform(0, math.tau), rng.uniform(0.5, 10)
        dx, dy = math.cos(angle), math.sin(angle)
        slide = scene.knockback(a, (a.x - dx, a.y - dy), distance, among)
        end = slide.end
        assert slide == Table(board).knockback(a, (a.x - dx, a.y - dy), distance, among)
        assert (end.x, end.y) == approx((a.x + dx * slide.travelled, a.y + dy * slide.travelled))
        if all(z == a.z for *_, z in slide.path):
            swept = shapely.MultiPolygon([base_outline(a), base_outline(end)]).convex_hull
            assert not swept.buffer(-0.025).intersects(in_the_way(board, a, among))
        if slide.struck:
            ahead = end.at(end.x + dx * 1e-3, end.y + dy * 1e-3)
            levels = [end, scene.nearest_spot(ahead) or end]
            assert min(base_outline(end).distance(in_the_way(board, b, among)) for b in levels) < 0.005
        elif not slide.on_brink:
            assert slide.travelled == distance
        if slide.on_brink:
            assert scene.support(end) == approx(0.5, abs=1e-3) or end.z != a.z
            fall = scene.fall(end, slide.push, among)
            assert fall == Table(board).fall(end, slide.push, among)
            assert fall.drop == approx(max(0, end.z - fall.end.z))
            assert fall.path[-1][1:] == fall.end.position
            end = fall.end
        assert scene.fits(end, among)


@pytest.mark.parametrize("shape", ["rect", "oval"])
def test_a_base_left_touching_a_vehicle_is_not_pushed_into_it(shape):
    for facing in range(1, 360, 7):
        car = Figure(15, 15, base=2.8, length=5.6, height=2.2, shape=shape, facing=facing + 0.2067)
        first = table().knockback(Figure(9, 14.3), (8, 14.2), 9, [car])
        again = table().knockback(first.end, (8, 14.2), 1, [car])
        assert (again.travelled, again.struck) == (pytest.approx(0, abs=1e-5), first.struck)


def test_a_base_right_on_the_edge_of_a_vehicle_is_stopped_by_its_near_side():
    car = Figure(40.933803261218394, 18.701480345138812, 0, 2.8, 2.2, "rect", 5.6, 254.20677301933478)
    a = Figure(40.00151733419976, 15.400610062204027)
    slide = Table(Board("", (60, 40))).knockback(a, (a.x - 0.9278, a.y - 0.373), 1, [car])
    assert (slide.travelled, slide.struck) == (0, Struck("figure", figure=0))
