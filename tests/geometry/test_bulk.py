import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
import shapely
from pytest import approx

from tabletop import Figure, Table
from tabletop.board import Circle, Polygon, Rect
from tabletop.board.transform import rotated
from tests.boards import board_of, random_board, random_figure, wall
from tests.geometry import oracles


def table_of(*pieces):
    return Table(board_of(*pieces))


def clear(table, a, b):
    """The one answer that both directions, and a figure too thin to lean, agree on."""
    answers = {
        *table.intervisibility([a, b], [b, a]).diagonal(),
        table.sees_point(Figure(*a, base=0, height=0), b),
    }
    assert len(answers) == 1
    return answers.pop()


def sees(area, x, y):
    assert area.is_valid
    return shapely.contains_xy(area, x, y)


def test_an_empty_board_is_all_seen():
    assert table_of().visible_area(Figure(3, 4)).area == approx(900)
    assert clear(table_of(), (1, 1, 1), (40, -5, 0))


def test_a_wall_joint_is_closed():
    table = table_of(wall((5, 0), (5, 5)), wall((5, 5), (5, 10)), wall((5, 5), (9, 5)))
    assert not clear(table, (2, 2, 1), (8, 8, 1))
    assert not sees(table.visible_area(Figure(2, 2)), 8, 8)


def test_seams_are_closed_and_touching_is_not_blocking():
    table = table_of(
        ("block", Rect(5, 0, 1, 5)), ("block", Rect(5, 5, 1, 5)), ("block", Rect(5, 0, 1, 3), {"elevation": 2})
    )
    assert not clear(table, (2, 5, 1), (9, 5, 1))  # side by side
    assert not clear(table, (2, 1, 2), (9, 1, 2))  # stacked
    assert not clear(table, (2, 7, 0), (9, 7, 0))  # along the ground
    assert clear(table, (2, 5, 2), (9, 5, 2))  # over the seam
    assert clear(table, (5, -1, 1), (5, 12, 1))  # along a face
    assert clear(table, (4, 9, 1), (6, 11, 1))  # past a corner
    assert clear(table, (2, 7, 1), (5, 7, 1))  # up to a face
    assert not sees(table.visible_area(Figure(2, 5)), 9, 5)
    assert not sees(table.visible_area(Figure(2, 1, 2, height=0), 2), 9, 1)


def test_a_hairline_gap_spoils_nothing_else():
    area = table_of(wall((4, 4), (6, 4), (6, 6), (4, 6), (4, 4.001))).visible_area(Figure(8, 5))
    assert sees(area, 12, 5) and not sees(area, 2, 5)


def test_an_eye_close_to_a_wall_stays_on_its_side():
    table = table_of(wall((5, 0), (5, 30)))
    for x in (4.45, 4.9499, 4.95):
        assert table.visible_area(Figure(x, 5)).area == approx(4.95 * 30)
    assert table.visible_area(Figure(5, 5)).is_empty


def test_a_wall_with_no_length_hides_nothing():
    assert table_of(wall((3, 3), (3, 3))).visible_area(Figure(1, 3)).area == approx(900)


def test_a_wall_in_line_with_the_eye():
    table = table_of(wall((5, 5), (9, 5)))
    areas = [table.visible_area(Figure(2, 5 + nudge)) for nudge in (-1e-9, 0, 1e-9)]
    assert all(sees(area, 11, 7) and (area ^ areas[1]).area < 1e-4 for area in areas)


def test_tiny_edges_leave_a_room_hollow():
    room = wall((1, 1), (11, 1), (11, 11), (11, 11.000000001), (1, 11), (1, 1))
    assert table_of(room).visible_area(Figure(3, 6)).area == approx(9.9**2)


def test_both_halves_of_a_self_crossing_outline_hide():
    table = table_of(("block", Polygon(((0, 0), (4, 4), (4, 0), (0, 4)))))
    assert table.visible_area(Figure(2, 2, 1e4)).area == approx(900 - 8, abs=0.01)


def test_low_cover_hides_a_strip_and_a_slit_shows_one():
    low = table_of(wall((10, 0), (10, 30), height=1.2)).visible_area(Figure(2, 15))
    assert [sees(low, x, 15) for x in (9, 11, 20.7, 20.9)] == [True, False, False, True]
    slit = table_of(wall((10, 0), (10, 30), height=1), wall((10, 0), (10, 30), elevation=1.4))
    assert [sees(slit.visible_area(Figure(2, 15), z), 11, 15) for z in (0.9, 1.2, 1.5)] == [False, True, False]


def test_a_floor_hides_what_is_under_it_and_shows_what_is_on_it():
    table = table_of(("floor", Rect(10, 10, 4, 4), {"elevation": 2.8}))
    above = Figure(12, 12, 3)
    assert table.visible_area(above).area == approx(900 - (4 * 3.35 / 1.35) ** 2)
    assert table.visible_area(above, 3).area == table.visible_area(Figure(12, 12)).area == approx(900)
    assert not clear(table, above.eye, (12, 12, 1))


def test_only_solid_pieces_hide():
    line = ((5, 0), (5, 30))
    table = table_of(wall(*line, kind="door", state="open"), wall(*line, kind="window"), ("smoke", Circle(9, 9, 3)))
    assert table.visible_area(Figure(2, 5)).area == approx(900)
    assert clear(table, (2, 9, 1), (20, 9, 1))


@pytest.mark.parametrize("eyes", [[(1, 2)], [1, 2, 3], [(1, 2, np.nan)], [(np.inf, 2, 1)], [(1e300, 0, 0)]])
def test_bad_positions_are_refused(eyes):
    with pytest.raises(ValueError, match="eyes must be"):
        table_of().intervisibility(eyes, [(1, 1, 1)])


def test_a_bad_eye_is_refused():
    with pytest.raises(ValueError, match="must be numbers"):
        table_of().visible_area(Figure(np.nan, 1))


def test_no_eyes_or_no_points():
    assert table_of().intervisibility([], [(1, 1, 1)]).shape == (0, 1)
    assert table_of().intervisibility([(1, 1, 1)], np.empty((0, 3))).shape == (1, 0)


@pytest.mark.parametrize("seed", range(24))
def test_visible_area_matches_plain_shapely(seed):
    rng, aligned = random.Random(f"figures {seed}"), seed % 2 == 0
    board = random_board(seed, (24, 20), rng.choice([5, 14]), aligned=aligned, tall=seed % 5 < 2)
    table = Table(board)
    for _ in range(5):
        stature = rng.choice([1.5, 1 / 0.9])
        viewer = random_figure(rng, board, raised=rng.random() < 0.5, aligned=aligned, height=stature)
        height = rng.choice([0, 1, 1, 3, 4, viewer.z + 1])
        area, expected = table.visible_area(viewer, height), oracles.visible_area(board, viewer.eye, height)
        assert area.is_valid
        assert shapely.symmetric_difference(area, expected, grid_size=1e-8).area < 2e-3, (viewer, height)


@pytest.mark.parametrize("seed", [*range(24), 102, 188])
def test_intervisibility_matches_plain_shapely(seed):
    rng, aligned = np.random.default_rng(seed), seed % 2 == 0
    board = random_board(seed, (20, 20), 10, aligned=aligned)
    eyes, points = (rng.uniform((-1, -1, 0), (21, 21, 5), (n, 3)) for n in (12, rng.choice([3, 60, 700])))
    if seed % 3:
        points[:, 2] = rng.choice([1, 4] if seed % 3 == 1 else [1], len(points))
    points[:3, :2] = eyes[:3, :2]
    if aligned:
        eyes, points = eyes.round(), (2 * points).round() / 2
    table, apart = Table(board), (eyes[:, None] != points).any(axis=2)
    seen = table.intervisibility(eyes, points)
    assert not np.argwhere(apart & (seen == oracles.blocked_exactly(oracles.solids(board), eyes, points))).tolist()
    assert [table.sees_point(Figure(*eyes[0], base=0, height=0), tuple(p)) for p in points[:60]] == [*seen[0, :60]]


@pytest.mark.parametrize("tall", [False, True])
def test_every_lattice_eye_sees_a_valid_area_that_agrees_with_intervisibility(tall):
    table = Table(random_board(0, (16, 16), 9, aligned=True, tall=tall))
    points = np.random.default_rng(0).uniform((0, 0, 1), (16, 16, 1), (200, 3))
    for x, y, z in itertools.product(np.arange(0, 16.5, 0.5), range(17), (0, 3)):
        viewer = Figure(x, y, z)
        area = table.visible_area(viewer)
        wrong = points[sees(area, *points.T[:2]) != table.intervisibility([viewer.eye], points)[0]]
        assert all(shapely.dwithin(area.boundary, shapely.points(wrong[:, :2]), 1e-5)), viewer


@pytest.mark.parametrize("seed", range(10))
def test_faces_seen_almost_edge_on_leave_the_area_valid(seed):
    rng = np.random.default_rng(seed)
    board = random_board(seed, (16, 16), 9, aligned=True, tall=seed % 3 > 0)
    board = replace(board, pieces=tuple(rotated(piece, 45, (8, 8)) for piece in board.pieces))
    table = Table(board)
    for outline, _, _ in oracles.solids(board):
        for a, b in itertools.pairwise(shapely.get_coordinates(outline)):
            for along, off in itertools.product((0, 0.5, 2, 5), (0, 1e-8, 1e-7, 1e-6)):
                assert table.visible_area(Figure(*(a + (b - a) * along + rng.normal(0, off, 2)))).is_valid


def test_threads_and_crowded_boards_change_nothing():
    board = random_board(5, (30, 30), 150)
    table, points = Table(board), np.random.default_rng(5).uniform(0, (30, 30, 9), (1200, 3))
    seen = table.intervisibility(points[:300], points, threads=3)
    assert (seen == table.intervisibility(points[:300], points, threads=1)).all()
    assert (seen[7] != oracles.blocked(oracles.solids(board), points[7], points))[8:].all()
