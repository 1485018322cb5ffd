import pygame
import pytest

from tabletop.render.camera import Camera


@pytest.fixture
def camera():
    """Ten pixels to an inch, with the board's corner at the surface's."""
    return Camera((0, 0, 400, 300), 10)


@pytest.fixture
def surface():
    return pygame.Surface((400, 300), depth=32)
