"""Looking round a board with the mouse, the same on every screen."""

from collections.abc import Sequence

import pygame

from tabletop.render.camera import Camera

SLOP = 5  # pixels that a press may wander and still be a click


def zoom_by_wheel(camera: Camera, event: pygame.Event, about: Sequence[float] | None = None) -> None:
    turns = getattr(event, "precise_y", event.y)  # a touchpad gives parts of a turn
    camera.zoom(1.15 ** max(-20, min(turns, 20)), about)


class Pan:
    """A held button, which drags the board once it has wandered too far to be a click."""

    def __init__(self, button: int, at: Sequence[float]) -> None:
        self.button = button
        self.moved = False
        self._last = pygame.Vector2(at)

    def follow(self, camera: Camera, to: Sequence[float]) -> None:
        shift = pygame.Vector2(to) - self._last
        if self.moved or shift.length() > SLOP:
            camera.pan(*shift)
            self.moved, self._last = True, pygame.Vector2(to)
