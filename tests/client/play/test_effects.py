import pygame
import pytest

from tabletop.client.play.animation import Floater
from tabletop.client.play.effects import draw_effects
from tests.client.play.player import Player, drill


@pytest.mark.parametrize("y", [1, 20], ids=["under the ruler", "in the open"])
def test_results_let_go_at_once_are_all_readable(y):
    view = Player(drill().start(1)).view

    def inked(*labels):
        view.animation.floaters = [Floater((15, y, 0), label, "bad") for label in labels]
        surface = pygame.Surface((1280, 720), pygame.SRCALPHA)
        draw_effects(surface, view.camera, view.animation)
        return pygame.mask.from_surface(surface.subsurface(view.camera.for_labels)).count()

    labels = ("Minor: head", "Major: torso", "Unconscious")
    assert inked(*labels) == sum(map(inked, labels)) > 0
