import math

import numpy as np
import pygame
import pytest
import shapely

from tabletop.board import Board, Figure, Piece, Rect
from tabletop.render import overlays
from tabletop.render.colours import WHITE
from tabletop.render.inset import SKY, captions, draw_sight
from tabletop.table import Table
from tests.render.pixels import inked, pixels

BOARD = Board("", (30, 20))


def test_an_area_keeps_its_holes_and_their_islands(surface, camera):
    ring = shapely.box(2, 2, 18, 18).difference(shapely.box(5, 5, 15, 15))
    area = shapely.GeometryCollection([shapely.box(8, 8, 12, 12), ring, shapely.Point(1, 1)])
    overlays.draw_area(surface, camera, area, WHITE, alpha=100)
    assert [surface.get_at((x, 100)).r for x in (10, 30, 60, 100)] == pytest.approx([0, 100, 0, 100], abs=1)


def test_an_area_follows_the_camera(surface, camera):
    area = shapely.box(2, 2, 6, 6)
    for left in (20, 50):
        surface.fill(0)
        overlays.draw_area(surface, camera, area, WHITE)
        assert inked(surface).left == left
        camera.pan(30, 0)


def test_fog_covers_all_of_the_board_but_what_is_seen(surface, camera):
    surface.fill(WHITE)
    overlays.draw_fog(surface, camera, shapely.box(0, 0, 10, 10), BOARD)
    assert [surface.get_at((x, 50)).r == 255 for x in (50, 150, 350)] == [True, False, True]
    overlays.draw_fog(surface, camera, shapely.Polygon(), BOARD)
    assert surface.get_at((50, 50)).r < 255


@pytest.mark.parametrize(
    ("figure", "size"),
    [(Figure(20, 15, base=2), (120, 120)), (Figure(20, 15, base=2, length=8, shape="rect"), (180, 120))],
)
def test_a_ring_is_measured_from_the_edge_of_the_base(surface, camera, figure, size):
    overlays.draw_ring(surface, camera, figure, 5, WHITE)
    assert inked(surface, 100).size == pytest.approx(size, abs=4)


def test_a_dashed_line_has_gaps(surface, camera):
    overlays.draw_line(surface, camera, [(0, 5, 0), (40, 5, 0)], WHITE)
    overlays.draw_line(surface, camera, [(0, 9), (40, 9)], WHITE, dashed=True)
    solid, dashed = ((pixels(surface)[:, y, 0] > 200).mean() for y in (50, 90))
    assert solid > 0.98 and 0.4 < dashed < 0.8


def test_heat_rows_run_down_the_board_and_nan_is_clear(surface, camera):
    overlays.draw_heat(surface, camera, np.array([[0, 1, 1], [np.nan, 0, 0]]), (0, 0, 30, 20), alpha=255)
    found = [surface.get_at(at)[:3] for at in ((99, 99), (100, 99), (99, 100))]
    assert found == [overlays.HEAT[0], overlays.HEAT[-1], (0, 0, 0)]


def test_cells_and_grid_lines_fall_on_their_inches(surface, camera):
    overlays.draw_cells(surface, camera, [(2, 3, 4, 5)], WHITE)
    assert inked(surface) == (20, 30, 40, 50)
    surface.fill(0)
    overlays.draw_grid(surface, camera, BOARD, 10, origin=(1, 1))
    assert np.flatnonzero(pixels(surface)[:, 5, 0]).tolist() == [10, 110, 210]


@pytest.mark.parametrize("scale", [0.5, 10, 320])
def test_nothing_spills_out_of_the_viewport(surface, camera, scale):
    camera.resize((100, 100, 120, 90))
    camera.set_scale(scale)
    camera.centre_on((10, 10))
    bow_tie = shapely.Polygon([(0, 0), (900, 900), (900, 0), (0, 900)])
    for area in (bow_tie, shapely.Point(10, 10).buffer(500), shapely.Polygon(), shapely.box(10, 10, 10.001, 11)):
        overlays.draw_area(surface, camera, area, WHITE)
        overlays.draw_fog(surface, camera, area, BOARD)
    for distance in (0, 3, 5000):
        overlays.draw_ring(surface, camera, Figure(10, 10), distance, WHITE, "range", dashed=True)
    for points in ([], [(10, 10)], [(10, 10), (10, 10)], [(-900, 10), (900, 11), (10, 10)]):
        overlays.draw_line(surface, camera, points, WHITE, "a long label for a small view", True, True)
    overlays.draw_cells(surface, camera, [(-50, -50, 900, 900)], WHITE)
    overlays.draw_grid(surface, camera, BOARD, 0.001)
    overlays.draw_heat(surface, camera, np.ones((3, 3)), (0, 0, 900, 900))
    assert inked(surface) == camera.viewport


def sight_past(*pieces):
    return Table(Board("", (30, 20), pieces)).sight(Figure(2, 10), Figure(12, 10))


def test_the_inset_shades_the_hidden_part(surface):
    sight = sight_past(Piece.of("low", "wall", Rect(11, 5, 0.2, 10), height=0.8))
    draw_sight(surface, (0, 0, 150, 190), sight)
    xs, ys = np.nonzero((abs(pixels(surface) - SKY) < 3).all(axis=2))
    width = np.ptp(xs) + 1
    assert (np.ptp(ys) + 1) / (width * 1.5 / 1.26) == pytest.approx(1 - sight.hidden, abs=0.03)
    assert captions(sight)[0][0] == f"{sight.hidden:.0%} hidden"


def test_the_inset_says_what_is_in_the_way():
    across = Rect(6, 0, 1, 20)
    assert [words for words, _ in captions(sight_past())] == ["In the open"]
    assert [words for words, _ in captions(sight_past(Piece.of("w", "wall", across)))] == ["Out of sight"]
    assert captions(sight_past(Piece.of("s", "smoke", across)))[1][0] == "100% screened"


def test_a_ring_that_leaves_the_board_keeps_its_label_on_the_line(surface, camera, monkeypatch):
    monkeypatch.setattr(type(camera), "for_labels", pygame.Rect(0, 120, *surface.size))
    overlays.draw_ring(surface, camera, Figure(20, 16, base=2), 10, (0, 0, 0), "Short")
    x, y = inked(surface, 5).center
    assert math.dist((x, y), (200, 160)) == pytest.approx(110, abs=8)
