"""Bare outlines of pieces, zones and objectives."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray

from tabletop.board import Objective, Piece, Shape, Zone
from tabletop.geometry.shapes import footprint
from tabletop.render.camera import Camera
from tabletop.render.colours import INK, Colour
from tabletop.render.pens import rings

FEW = 80  # outlines that can each be drawn smooth and edged within a frame


@lru_cache(maxsize=32768)
def _loops(shape: Shape) -> list[NDArray[np.float64]]:
    return [ring for ring, _ in rings(shapely.simplify(footprint(shape), 0.01))]


class Outlines:
    """The edges of some things, ready to be drawn each frame."""

    def __init__(self, things: Iterable[Piece | Zone | Objective]) -> None:
        loops, self._spots = [], []
        for thing in things:
            if isinstance(thing, Objective):
                self._spots.append(thing.at[:2])
            else:
                loops += _loops(thing.shape)
        self._points = np.concatenate(loops) if loops else np.empty((0, 2))
        self._ends = np.cumsum([0, *map(len, loops)]).tolist()

    def draw(
        self, surface: pygame.Surface, camera: Camera, colour: Colour, affine: NDArray[np.float64] | None = None
    ) -> None:
        """`affine` is 3 by 2: where the x axis, the y axis and the origin go."""

        def pixels(points: NDArray[np.float64]) -> list[list[float]]:
            placed = camera.all_to_screen(points if affine is None else points @ affine[:2] + affine[2])
            return list(placed.tolist())

        points, few = pixels(self._points), len(self._ends) <= FEW
        for start, end in zip(self._ends, self._ends[1:], strict=False):
            if few:
                pygame.draw.lines(surface, INK, False, points[start:end], camera.px(3))
                pygame.draw.lines(surface, colour, False, points[start:end], camera.px(1.4))
                pygame.draw.aalines(surface, colour, False, points[start:end])
            else:
                pygame.draw.lines(surface, colour, False, points[start:end])
        for spot in pixels(np.reshape(self._spots, (-1, 2))):
            pygame.draw.aacircle(surface, colour, spot, camera.px(17), camera.px(2))

    def trace(self, surface: pygame.Surface, camera: Camera, colour: Colour) -> None:
        """In hairlines."""
        points = camera.all_to_screen(self._points).tolist()
        for start, end in zip(self._ends, self._ends[1:], strict=False):
            pygame.draw.lines(surface, colour, False, points[start:end], max(1, int(camera.ui_scale)))
