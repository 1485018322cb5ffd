import math
import random
from functools import reduce

import numpy as np
import pytest
import shapely
from pytest import approx

from tabletop import Figure, Table
from tabletop.board import Circle, Polygon, Rect
from tabletop.geometry.shapes import base_outline
from tests.boards import board_of, random_board, random_figure, wall
from tests.geometry import oracles


def at(x, y, z=0.0, **traits):
    return Figure(x, y, z, **{"base": 1.0} | traits)


def table_of(*pieces):
    return Table(board_of(*pieces))


def hidden(table, a, b):
    return round(table.sight(a, b).hidden, 3)


def filled(rings):
    return reduce(shapely.symmetric_difference, map(shapely.Polygon, rings), shapely.Polygon())


def test_an_empty_board_hides_nothing():
    sight = table_of().sight(at(1, 1), at(9, 9))
    assert (sight.hidden, sight.covered, sight.visible, sight.pieces, sight.outline()) == (0, 0, True, {}, ())
    assert table_of().sees_point(at(1, 1), (9, 9, 0))


def test_a_wall_joint_is_closed():
    table = table_of(wall((5, 0), (5, 5)), wall((5, 5), (5, 10)), wall((5, 5), (9, 5)))
    assert hidden(table, at(2, 2), at(8, 8)) == 1
    assert not table.sees_point(at(2, 2), (8, 8, 1))
    assert not table.sees_point(at(2, 5), (5.5, 5.5, 1))


def test_a_hairline_gap_spoils_nothing_else():
    table = table_of(wall((4, 4), (6, 4), (6, 6), (4, 6), (4, 4.001)))
    assert hidden(table, at(8, 5), at(12, 5)) == 0
    assert not table.sight(at(8, 5), at(2, 5)).visible


def test_eyes_stay_on_their_side_of_a_wall():
    table = table_of(wall((5, 0), (5, 10)))
    assert hidden(table, at(4.45, 5), at(5.55, 5)) == hidden(table, at(5.55, 5), at(4.45, 5)) == 1
    assert hidden(table, at(4.45, 5), at(4.45, 9)) == 0


def test_a_wall_with_no_length_hides_nothing():
    assert hidden(table_of(wall((3, 3), (3, 3))), at(1, 3), at(5, 3)) == 0


def test_both_halves_of_a_self_crossing_outline_hide():
    table = table_of(("block", Polygon(((0, 0), (4, 4), (4, 0), (0, 4)))))
    assert not any(table.sees_point(at(x, 8, base=0.1), (x, 0, 1)) for x in (0.5, 3.5))


def test_low_cover_counts_height():
    table = table_of(wall((10, 0), (10, 30), height=1))
    assert hidden(table, at(2, 15), at(11, 15)) == 0.639
    assert hidden(table, at(2, 15), at(11, 15, prone=True)) == 1
    assert hidden(table, at(11, 15), at(2, 15)) == 0


def test_a_raised_target_is_hidden_only_by_the_brink():
    table = table_of(("block", Rect(6, 0, 10, 30), {"height": 4}))
    assert hidden(table, at(1, 15), at(6.6, 15, 4)) == 0.212
    assert hidden(table, at(1, 15), at(12, 15, 4)) == 1
    assert table.sight(at(7, 15, 4), at(12, 15, 4)).pieces == {}


def test_leaning_round_a_corner():
    table = table_of(wall((10, 0), (10, 15)))
    assert hidden(table, at(2, 15), at(11, 15)) == 0.447
    assert table.sight(at(2, 15), at(11, 15)).eye == approx((2, 15.45, 1.35))
    assert hidden(table, at(9.4, 14.8), at(20, 15)) == 0
    assert table.sees_point(at(9.4, 14.8), (20, 15, 1))
    assert table.sight_from(at(9.4, 14.8).eye, at(20, 15)).hidden == 1


def test_a_firing_slit():
    table = table_of(wall((10, 0), (10, 30), height=1), wall((10, 0), (10, 30), elevation=1.4, height=2.6))
    sight = table.sight(at(2, 15), at(11, 15))
    assert sight.hidden == approx(0.702, abs=5e-4)
    assert list(sight.pieces) == ["p0", "p1"]
    assert sight.pieces == approx({"p0": 0.639, "p1": 0.063}, abs=1e-3)


def test_a_floor_hides_the_figure_right_under_it():
    table = table_of(("floor", Rect(5, 5, 10, 10), {"elevation": 2.8}))
    assert hidden(table, at(10, 10, 3), at(10, 10)) == hidden(table, at(10, 10), at(10, 10, 3)) == 1
    assert hidden(table, at(10, 10), at(10, 10)) == hidden(table, at(7, 7), at(12, 12)) == 0
    assert not table.sees_point(at(10, 10, 3), (10, 10, 0))


def test_what_lies_behind_hides_nothing():
    assert table_of(wall((1, 0), (1, 30)), wall((9.55, 0), (9.55, 30))).sight(at(1.55, 5), at(9, 5)).pieces == {}


@pytest.mark.parametrize(
    ("piece", "share"),
    [({"kind": "door"}, 1), ({"kind": "door", "state": "locked"}, 1), ({"kind": "door", "state": "open"}, 0),
     ({"kind": "window"}, 0)],
)  # fmt: skip
def test_doors_and_windows(piece, share):
    assert table_of(wall((5, 0), (5, 10), **piece)).sight(at(2, 5), at(8, 5)).covered == share


def test_a_blast_on_a_face_reaches_only_that_side():
    table = table_of(("block", Rect(5, 0, 1, 10)))
    assert table.sight_from((5, 5, 0), at(2, 6)).hidden == 0
    assert table.sight_from((5, 5, 0), at(9, 6)).hidden == 1
    assert table.sight_from((2, 6, 0), at(2, 6)).hidden == 0


def test_screens_cover_and_never_hide():
    table = table_of(("woods", Rect(5, 0, 6, 30)))
    sight = table.sight(at(2, 5), at(14, 5))
    assert (sight.hidden, sight.screened, sight.pieces) == (0, 1, {"p0": 1})
    for viewer in (at(7, 5), at(4.5, 5), at(4, 5, shape="rect", length=2)):
        assert table.sight(viewer, at(14, 5)).screened == 0
        assert table.sight(viewer, at(10, 5)).screened == 1
    assert table.sight_from((7, 5, 1), at(14, 5)).screened == 0


def test_a_screen_far_below_the_viewer_is_not_one_that_it_stands_in():
    assert table_of(("smoke", Circle(5, 5, 4))).sight(at(5, 5, 4), at(9.6, 5)).screened > 0.5


def test_bystanders_cover_and_never_hide():
    a, b = at(2, 5), at(12, 5)
    sight = table_of().sight(a, b, [at(14, 5), a, at(7, 5.5, shape="rect"), b, at(7, 5, 3), at(5, 5)])
    assert (sight.hidden, sight.screened, sight.covered) == (0, 0, 1)
    assert list(sight.bystanders.items()) == [(5, 1), (2, approx(0.5))]


def test_the_outline_runs_from_the_viewers_left():
    sight = table_of(("block", Rect(10, 0, 1, 15))).sight_from((2, 15, 1), at(12, 15))
    assert sight.size == (1, 1.5)
    assert filled(sight.outline()).bounds == approx((0, 0, 0.5, 1.5))


@pytest.mark.parametrize("shape", ["oval", "rect"])
def test_long_bases_are_as_wide_as_they_are_turned(shape):
    table = table_of(wall((0, 10), (30, 10)))
    truck = at(15, 8.95, base=2, length=5, shape=shape)
    assert table.sight(at(2, 8.95), truck).size[0] == approx(2)
    assert table.sight(at(15, 2), truck).size[0] == approx(5)
    for x in range(1, 30):
        assert hidden(table, at(x, 14), truck) == hidden(table, truck, at(x, 14)) == 1


def random_pair(rng, board, aligned):
    a = random_figure(rng, board, raised=rng.random() < 0.4, aligned=aligned, prone=rng.random() < 0.2)
    b = random_figure(rng, board, raised=rng.random() < 0.4, aligned=aligned, base=rng.choice([1, 2, 4]))
    return a, b.at(a.x, a.y) if rng.random() < 0.05 and not aligned else b


@pytest.mark.parametrize("seed", range(12))
def test_hidden_matches_brute_force_rays(seed):
    rng, aligned = random.Random(f"figures {seed}"), seed % 3 == 0
    board = random_board(seed, (20, 20), 9, aligned=aligned)
    table, bodies = Table(board), oracles.solids(board)
    for _ in range(15):
        a, b = random_pair(rng, board, aligned)
        eyes, right = oracles.eyes_of(a, b)
        points = oracles.silhouette_points(b, right, 610)
        shares = [oracles.blocked(bodies, eye, points).mean() for eye in eyes]
        assert table.sight(a, b).hidden == approx(min(shares), abs=0.012), (a, b)


@pytest.mark.parametrize("seed", range(8))
def test_shares_and_outlines_match_brute_force_rays(seed):
    rng = random.Random(f"figures {seed}")
    board = random_board(seed, (20, 20), 9)
    table = Table(board)
    for _ in range(12):
        a, b = random_pair(rng, board, False)
        among = [random_figure(rng, board, shape=shape, length=2, facing=30) for shape in ("round", "oval", "rect") * 2]
        sight = table.sight(a, b, among)
        points = oracles.silhouette_points(b, oracles.eyes_of(a, b)[1], 610)
        bodies = {p.id: (oracles.footprint(p.shape), p.elevation, p.top) for p in board.pieces}
        bodies = {key: body for key, body in bodies.items() if board.by_id[key].sight == "solid" or key in sight.pieces}
        bodies |= {i: (base_outline(other), other.z, other.z + other.stature) for i, other in enumerate(among)}
        hits = {key: oracles.blocked([body], sight.eye, points) for key, body in bodies.items()}
        shares = {**sight.pieces, **sight.bystanders}
        assert {key: shares.get(key, 0) for key in hits} == approx({k: h.mean() for k, h in hits.items()}, abs=0.012)
        assert sight.covered == approx(np.any([*hits.values()], axis=0).mean(), abs=0.012)
        for layer in ("hidden", "screened", "covered"):
            assert filled(sight.outline(layer)).area / math.prod(sight.size) == approx(getattr(sight, layer), abs=1e-6)
