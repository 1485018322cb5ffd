"""A finding's places on the board, for the window and the report alike."""

from collections.abc import Sequence

import numpy as np
import pygame
import shapely

from tabletop.lab.findings import Place
from tabletop.lab.grid import Floats
from tabletop.render.camera import Camera
from tabletop.render.colours import INK, Colour
from tabletop.render.overlays import draw_area, draw_label, draw_line

MARK: Colour = (110, 230, 255)  # unlike any colour of a heat map


def heat_top(heat: Floats) -> float:
    """The value that gets the hottest colour. A few extreme cells must not leave the rest dark."""
    return max(float(np.nanpercentile(heat, 99)), 1e-6) if np.isfinite(heat).any() else 1.0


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
