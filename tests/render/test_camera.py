import pytest

from tabletop.board import Board
from tabletop.render.camera import CLOSEST, Camera


def fitted(size=(60, 44)):
    camera = Camera((100, 50, 800, 600))
    camera.fit(Board("", size))
    return camera


@pytest.mark.parametrize("size", [(60, 44), (1000, 1000), (1, 1), (3, 900)])
def test_fit_shows_the_whole_board(size):
    camera = fitted(size)
    assert camera.shows((0, 0)) and camera.shows(size)
    assert camera.to_board(camera.to_screen((0.5, 0.25))) == pytest.approx((0.5, 0.25))


def test_zoom_keeps_the_point_under_the_cursor():
    camera = fitted()
    point = camera.to_board((300, 200))
    for _ in range(20):
        camera.zoom(1.1, (300, 200))
    assert camera.to_screen(point) == pytest.approx((300, 200), abs=5)


def test_the_board_cannot_be_lost():
    camera = fitted()
    camera.zoom(1e9)
    assert camera.scale == CLOSEST
    camera.pan(1e9, 1e9)
    assert camera.shows((0, 0))
    camera.zoom(1e-9)
    assert camera.scale == pytest.approx(fitted().scale / 2)


def test_resizing_refits_only_a_fitted_board():
    camera, moved = fitted(), fitted()
    moved.pan(5, 0)
    for each in (camera, moved):
        each.resize((0, 0, 400, 300))
    assert camera.shows((60, 44))
    assert moved.scale == fitted().scale
