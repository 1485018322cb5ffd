"""Translucent areas, rings, lines and maps over the board, clipped to the view."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pygame
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from tabletop.board import Board, Figure, Point
from tabletop.geometry.shapes import base_outline
from tabletop.render.camera import Bounds, Camera
from tabletop.render.colours import INK, TEXT, WHITE, Colour
from tabletop.render.pens import Points, SurfaceCache, along, clipped, length, rings, spanning, stroke
from tabletop.render.text import pill

# Dark to light, so that it reads without colour too.
HEAT: tuple[Colour, ...] = ((38, 28, 104), (116, 40, 142), (204, 66, 104), (248, 142, 52), (252, 238, 132))
SMALL_RING = 200  # pixels in radius, up to which a ring is kept as a sprite
_LAYERS = SurfaceCache(pixels=6_000_000)


class _Same:
    """A cache key that stands for one object. Hashing a geometry would serialise it."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.thing is self.thing


def _on_screen(camera: Camera, bounds: Sequence[float], margin: int = 0) -> pygame.Rect:
    """The part of the viewport that these bounds cover."""
    view = camera.viewport
    corners = camera.all_to_screen(np.reshape(bounds, (2, 2))) + np.array([[-margin], [margin]])
    (left, top), (right, bottom) = np.rint(np.clip(corners, view.topleft, view.bottomright)).astype(int).tolist()
    return pygame.Rect(left, top, right - left, bottom - top)


def _pixel_rings(camera: Camera, area: BaseGeometry, box: pygame.Rect) -> list[tuple[list[Point], bool]]:
    wider = box.inflate(12, 12)
    limits = (*camera.to_board(wider.topleft), *camera.to_board(wider.bottomright))
    area = shapely.simplify(shapely.clip_by_rect(area, *limits), 0.3 / camera.scale, preserve_topology=False)
    shift = np.subtract(camera.origin, box.topleft)
    return [((ring * camera.scale + shift).tolist(), hole) for ring, hole in rings(area)]


def draw_area(
    surface: pygame.Surface,
    camera: Camera,
    area: BaseGeometry,
    colour: Colour,
    alpha: int = 60,
    outline: bool = True,
) -> None:
    """Shade a shapely area. Passing the same object again, with the camera still, costs one blit."""
    if area.is_empty or not (box := _on_screen(camera, area.bounds, margin=2)):
        return

    def paint() -> pygame.Surface:
        layer = pygame.Surface(box.size, pygame.SRCALPHA)
        loops = _pixel_rings(camera, area, box)
        for ring, hole in loops if alpha else ():
            pygame.draw.polygon(layer, (*colour, 0 if hole else alpha), ring)
        for ring, _ in loops if outline else ():
            pygame.draw.aalines(layer, colour, False, ring)
        return layer

    key = (_Same(area), camera.scale, camera.origin, tuple(box), tuple(colour), alpha, outline)
    surface.blit(_LAYERS.get(key, paint), box)


class _Fog:
    """One sheet of it, in which only the clearing is repainted: a new sheet costs more than drawing it does."""

    def __init__(self, size: tuple[int, int], alpha: int) -> None:
        self.sheet, self._ink = pygame.Surface(size, pygame.SRCALPHA), (*INK, alpha)
        self._cleared = self.sheet.get_rect()
        self._shows: object = None

    def clear(self, camera: Camera, visible: BaseGeometry) -> None:
        if self._shows != (shows := (_Same(visible), camera.state)):
            self._shows = shows
            rows = (0, self._cleared.y, self.sheet.width, self._cleared.h)  # whole rows are quicker
            self.sheet.fill(self._ink, rows)
            loops = _pixel_rings(camera, visible, camera.viewport)
            boxes = [pygame.draw.polygon(self.sheet, self._ink if hole else (0, 0, 0, 0), ring) for ring, hole in loops]
            self._cleared = spanning(boxes)


_fog = lru_cache(maxsize=4)(_Fog)


def draw_fog(surface: pygame.Surface, camera: Camera, visible: BaseGeometry, board: Board, alpha: int = 150) -> None:
    """Darken all of the board but `visible`."""
    view = camera.viewport
    if box := _on_screen(camera, (0, 0, *board.size)):
        fog = _fog(view.size, alpha)
        fog.clear(camera, visible)
        surface.blit(fog.sheet, box, box.move(-view.x, -view.y))


def draw_label(
    surface: pygame.Surface,
    camera: Camera,
    at: Sequence[float],
    label: str,
    colour: Colour = TEXT,
    offset: Point = (0, 0),
) -> None:
    """A tag centred on a board point, plus `offset` pixels. Near the view's edge it is kept whole."""
    x, y = camera.to_screen(at)
    _tag(surface, camera, (x + offset[0], y + offset[1]), label, colour)


def _tag(surface: pygame.Surface, camera: Camera, pixel: Sequence[float], label: str, colour: Colour) -> None:
    tag = pill(label, camera.px(13), (colour[0], colour[1], colour[2]))
    box = tag.get_rect(center=(pixel[0], pixel[1]))
    if label and box.colliderect(camera.viewport):
        with clipped(surface, camera.viewport):
            surface.blit(tag, box.clamp(camera.for_labels))


def draw_ring(
    surface: pygame.Surface,
    camera: Camera,
    figure: Figure,
    distance: float,
    colour: Colour,
    label: str = "",
    dashed: bool = False,
) -> None:
    """A line this many inches from the edge of the base, whatever its shape."""
    look = (figure.at(0, 0, 0), distance, camera.scale)
    if len(ring := _ring(*look)) < 2:
        return
    (x, y), pen = camera.to_screen(figure.position), (colour, camera.px(2), camera.px(9) if dashed else 0)
    half = math.ceil(((figure.base + figure.length) / 2 + distance) * camera.scale) + camera.px(3)

    def paint() -> pygame.Surface:
        sprite = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
        sprite.fill((*colour, 0))
        stroke(sprite, ring + half, *pen)
        return sprite

    with clipped(surface, camera.viewport):
        if 0 < half <= SMALL_RING:
            surface.blit(_LAYERS.get((look, pen), paint), (round(x) - half, round(y) - half))
        else:
            stroke(surface, ring + np.array([x, y]), *pen)
    if label and len(shown := _shown(camera, _stations(*look) + np.array([x, y]))):
        _tag(surface, camera, shown[shown[:, 1].argmin()], label, colour)


@lru_cache(maxsize=64)
def _ring(figure: Figure, distance: float, scale: float) -> Points:
    """In pixels from the middle of a base that stands at the origin."""
    if figure.shape != "round":
        return shapely.get_coordinates(base_outline(figure).buffer(distance, 32)) * scale
    radius = (figure.base / 2 + distance) * scale
    angles = np.linspace(0, math.tau, max(24, int(5 * math.sqrt(max(radius, 0)))))
    return np.column_stack([radius * np.sin(angles), -radius * np.cos(angles)])


@lru_cache(maxsize=16)
def _stations(figure: Figure, distance: float, scale: float) -> Points:
    """Where a ring's label might go."""
    ring = _ring(figure, distance, scale)
    return along(ring, np.linspace(0, length(ring), 120, False))


def _shown(camera: Camera, pixels: Points) -> Points:
    """Those well inside the view, and where a label may stay."""
    inner = camera.viewport.inflate(-camera.px(70), -camera.px(70)).clip(camera.for_labels)
    inside: Points = pixels[((pixels >= inner.topleft) & (pixels <= inner.bottomright)).all(axis=1)]
    return inside


def draw_line(
    surface: pygame.Surface,
    camera: Camera,
    points: Sequence[Sequence[float]],
    colour: Colour,
    label: str = "",
    dashed: bool = False,
    arrow: bool = False,
    width: float = 2.5,
) -> None:
    """A route, sight line or tape, labelled beside the middle of the part in view."""
    if not len(points):
        return
    pixels = camera.all_to_screen([point[:2] for point in points])
    run, thick = length(pixels), camera.px(width + 0.01)
    if run >= 1:
        head = min(4.0 * thick + 2, run) if arrow else 0.0
        with clipped(surface, camera.viewport):
            dash = camera.px(9) if dashed else 0
            stroke(surface, pixels + 1, INK, thick, dash)
            stroke(surface, pixels, colour, thick, dash)
            if arrow and camera.viewport.inflate(60, 60).collidepoint(*pixels[-1]):
                _arrowhead(surface, along(pixels, np.array([run - head]))[0], pixels[-1], colour)
    if label and len(shown := _shown(camera, along(pixels, np.linspace(0, run, 41)))):
        _tag(surface, camera, shown[len(shown) // 2] - (0, camera.px(15)), label, colour)


def _arrowhead(surface: pygame.Surface, neck: Points, tip: Points, colour: Colour) -> None:
    ahead = tip - neck
    across = np.array([-ahead[1], ahead[0]]) * 0.55
    corners = np.array([tip + ahead * 0.3, neck + across, neck + ahead * 0.2, neck - across])
    for shift, paint in ((1, INK), (0, colour)):
        pygame.draw.polygon(surface, paint, (corners + shift).tolist())
        pygame.draw.aalines(surface, paint, True, (corners + shift).tolist())


def draw_cells(
    surface: pygame.Surface,
    camera: Camera,
    cells: Iterable[Sequence[float]],
    colour: Colour,
    alpha: int = 70,
) -> None:
    """Shade rectangles, each given as x, y, width and depth."""
    (left, top), scale = camera.origin, camera.scale
    boxes = []
    for x, y, width, depth in cells:
        x0, y0 = round(left + x * scale), round(top + y * scale)
        box = pygame.Rect(x0, y0, round(left + (x + width) * scale) - x0, round(top + (y + depth) * scale) - y0)
        if box.colliderect(camera.viewport):
            boxes.append(box.clip(camera.viewport.inflate(8, 8)))
    if not boxes:
        return
    whole = spanning(boxes).clip(camera.viewport)
    layer = pygame.Surface(whole.size, pygame.SRCALPHA)
    for box in boxes:
        box.move_ip(-whole.x, -whole.y)
        pygame.draw.rect(layer, (*colour, alpha), box)
        pygame.draw.rect(layer, (*colour, min(255, alpha + 90)), box.inflate(-2, -2), 1)
    surface.blit(layer, whole)


def draw_grid(
    surface: pygame.Surface,
    camera: Camera,
    board: Board,
    spacing: float,
    origin: Point = (0.0, 0.0),
    alpha: int = 48,
) -> None:
    """Grid lines over the board. Zoomed out, lines too close to tell apart are left out."""
    if spacing <= 0 or not (box := _on_screen(camera, (0, 0, *board.size))):
        return
    step = spacing * camera.scale
    step *= 2 ** max(0, math.ceil(math.log2(7 / step)))
    left, top = camera.to_screen(origin)
    # A band of upright lines is laid again and again, as a surface one pixel wide is slow to blit.
    band, across = (pygame.Surface((box.w, height), pygame.SRCALPHA) for height in (32, 1))
    across.fill((*WHITE, alpha))
    xs = np.rint(np.arange((left - box.x) % step, box.w - 0.5, step)).astype(int)
    ys = np.rint(np.arange(box.y + (top - box.y) % step, box.bottom - 0.5, step)).tolist()
    pygame.surfarray.pixels2d(band)[xs[xs < box.w]] = band.map_rgb((*WHITE, alpha)) & 0xFFFFFFFF
    with clipped(surface, box):
        surface.fblits([(band, (box.x, y)) for y in range(box.y, box.bottom, 32)] + [(across, (box.x, y)) for y in ys])


def heat_colours(shares: ArrayLike) -> Points:
    """The heat map's colour for each share from 0 to 1, for a legend."""
    stops = np.linspace(0, 1, len(HEAT))
    return np.stack([np.interp(np.asarray(shares, dtype=float), stops, part) for part in np.transpose(HEAT)], -1)


def draw_heat(
    surface: pygame.Surface,
    camera: Camera,
    values: ArrayLike,
    bounds: Bounds,
    low: float | None = None,
    high: float | None = None,
    alpha: int = 150,
) -> None:
    """Colour `values[row, column]` over `bounds`, rows running down the board. NaN is left clear."""
    grid = np.asarray(values, dtype=float)
    known = np.isfinite(grid)
    if not known.any() or not (box := _on_screen(camera, bounds)):
        return

    def paint() -> pygame.Surface:
        least = grid[known].min() if low is None else low
        span = (grid[known].max() if high is None else high) - least
        red, green, blue = heat_colours((np.where(known, grid, least) - least) / (span or 1)).astype(np.uint32).T
        cells = (known.T.astype(np.uint32) * alpha << 24 | red << 16 | green << 8 | blue).T
        (left, top), (right, bottom) = camera.to_screen(bounds[:2]), camera.to_screen(bounds[2:])
        rows = ((np.arange(box.top, box.bottom) + 0.5 - top) / (bottom - top) * grid.shape[0]).astype(int)
        columns = ((np.arange(box.left, box.right) + 0.5 - left) / (right - left) * grid.shape[1]).astype(int)
        pixels = cells.take(columns, axis=1, mode="clip").take(rows, axis=0, mode="clip")
        return pygame.image.frombuffer(pixels.data, box.size, "BGRA")

    view = (camera.scale, camera.origin, tuple(box))
    surface.blit(_LAYERS.get((hash(grid.tobytes()), grid.shape, tuple(bounds), low, high, alpha, view), paint), box)
