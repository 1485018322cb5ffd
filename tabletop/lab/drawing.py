"""Heat maps and a finding's places on the board, for the window and the report alike."""

from collections.abc import Sequence

import numpy as np
import pygame
import shapely

from tabletop.board import STEP, Board
from tabletop.lab.findings import Place
from tabletop.lab.grid import Floats, Grid
from tabletop.render.camera import Camera
from tabletop.render.colours import INK, Colour
from tabletop.render.outlines import Outlines
from tabletop.render.overlays import draw_area, draw_heat, draw_label, draw_line

MARK: Colour = (110, 230, 255)  # unlike any colour of a heat map
MOST_TRACED = 600  # pieces: more would cost frames, and be too small to make out


def heat_top(heat: Floats) -> float:
    """The value that gets the hottest colour. A few extreme cells must not leave the rest dark."""
    return max(float(np.nanpercentile(heat, 99)), 1e-6) if np.isfinite(heat).any() else 1.0


class HeatPainter:
    """Solid terrain is outlined on top, or the colours would hide what causes them."""

    def __init__(self) -> None:
        self._board: Board | None = None
        self._solid = Outlines(())

    def draw(
        self, surface: pygame.Surface, camera: Camera, board: Board, grid: Grid, heat: Floats, top: float, alpha: int
    ) -> None:
        if board is not self._board:
            solid = [piece for piece in board.pieces if piece.sight == "solid" and piece.height > STEP]
            self._board, self._solid = board, Outlines(solid if len(solid) <= MOST_TRACED else ())
        draw_heat(surface, camera, heat, grid.bounds, 0, top, alpha)
        self._solid.trace(surface, camera, INK)


def draw_places(surface: pygame.Surface, camera: Camera, places: Sequence[Place]) -> None:
    labels = []
    for place in (place for place in places if not place.shape.is_empty):
        shape = place.shape
        at = (shape.point_on_surface() if shape.area else shape.centroid).coords[0]
        if shape.area:
            draw_area(surface, camera, shape, MARK)
        elif shape.length:
            draw_line(surface, camera, shapely.get_coordinates(shape).tolist(), MARK, width=3)
            at = shape.interpolate(0.3, normalized=True).coords[0]
        if not shape.area and shape.length < 1.5 and camera.viewport.collidepoint(pixel := camera.to_screen(at)):
            pygame.draw.aacircle(surface, INK, pixel, camera.px(11), camera.px(5))
            pygame.draw.aacircle(surface, MARK, pixel, camera.px(10), camera.px(3))
        labels.append((at, place.label, 0 if shape.area else -camera.px(22)))
    for at, label, rise in labels:
        draw_label(surface, camera, at, label, offset=(0, rise))
