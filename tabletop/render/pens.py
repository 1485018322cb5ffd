"""Drawing in screen pixels that the tokens, overlays and rulers share."""

import io
import math
import sys
import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from PIL import Image
from shapely.geometry.base import BaseGeometry

from tabletop.render.colours import Colour

Points = NDArray[np.float64]
Blit = tuple[pygame.Surface, pygame.Rect]
FEW_POINTS = 8  # of a line: quicker to draw than to simplify


class SurfaceCache:
    """Keeps the surfaces used last, up to a number of pixels."""

    def __init__(self, pixels: int) -> None:
        self._room = pixels
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key in self._surfaces:
            self._surfaces.move_to_end(key)
            return self._surfaces[key]
        surface = self._surfaces[key] = make()
        self._room -= self._cost(surface)
        while self._room < 0 and len(self._surfaces) > 1:
            self._room += self._cost(self._surfaces.popitem(last=False)[1])
        return surface

    @staticmethod
    def _cost(surface: pygame.Surface) -> int:
        return max(surface.width * surface.height, 1024)


@contextmanager
def clipped(surface: pygame.Surface, rect: pygame.Rect) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(rect.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)


def spanning(rects: Iterable[pygame.Rect]) -> pygame.Rect:
    """The smallest rectangle round those that aren't empty."""
    solid = [rect for rect in rects if rect]
    return solid[0].unionall(solid) if solid else pygame.Rect()


def zoomed(image: pygame.Surface, corner: Sequence[float], zoom: float, clip: pygame.Rect) -> list[Blit]:
    """Quickly and roughly, scaling only the part that will show, if any will."""
    x, y = corner
    left, top = math.floor((clip.x - x) / zoom), math.floor((clip.y - y) / zoom)
    if not (source := pygame.Rect(left, top, clip.w / zoom + 2, clip.h / zoom + 2).clip(image.get_rect())):
        return []
    part = pygame.transform.scale(image.subsurface(source), (math.ceil(source.w * zoom), math.ceil(source.h * zoom)))
    return [(part, part.get_rect(topleft=(round(x + source.x * zoom), round(y + source.y * zoom))))]


def with_alpha(image: pygame.Surface) -> pygame.Surface:
    """A copy in the format that blits fastest. `convert_alpha` would need a display."""
    copy = pygame.Surface(image.size, pygame.SRCALPHA)
    copy.blit(image, (0, 0))
    return copy


def to_pillow(surface: pygame.Surface) -> Image.Image:
    """A 32-bit surface's colours, for Pillow's encoders."""
    assert surface.get_masks()[:3] == (0xFF0000, 0xFF00, 0xFF)
    order = "BGRX" if sys.byteorder == "little" else "XRGB"
    return Image.frombytes("RGB", surface.size, surface.get_buffer(), "raw", order, surface.get_pitch())


def png(surface: pygame.Surface) -> bytes:
    """Grainy ground has few repeats, so looking for them is slower and gives no smaller a file."""
    file = io.BytesIO()
    to_pillow(surface).save(file, "PNG", compress_type=zlib.Z_RLE)
    return file.getvalue()


def svg(body: str, width: int, height: int) -> pygame.Surface:
    """Smooth vector drawing, with the origin in the middle."""
    source = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="translate({width / 2} {height / 2})">{body}</g></svg>'
    )
    return with_alpha(pygame.image.load(io.BytesIO(source.encode()), "drawing.svg"))


def polygons(geometry: BaseGeometry) -> list[shapely.Polygon]:
    if isinstance(geometry, shapely.Polygon):
        return [] if geometry.is_empty else [geometry]
    return [*polygons(part) for part in getattr(geometry, "geoms", ())]


def rings(geometry: BaseGeometry) -> list[tuple[Points, bool]]:
    """Each ring and whether it is a hole, in an order that fills correctly one over another."""
    parts = polygons(geometry)
    if len(parts) == 1 and not shapely.get_num_interior_rings(parts[0]):
        return [(shapely.get_coordinates(parts[0]), False)]
    if not parts:
        return []
    # An island in a hole has a smaller box than the polygon round it.
    boxes = shapely.bounds(parts)
    order = np.argsort(boxes[:, 0] - boxes[:, 2])
    loops, owners = shapely.get_rings(np.array(parts, dtype=object)[order], return_index=True)
    ends = np.cumsum(shapely.get_num_coordinates(loops))[:-1]
    holes = np.diff(owners, prepend=-1) == 0
    return list(zip(np.split(shapely.get_coordinates(loops), ends), holes.tolist(), strict=True))


def along(points: Points, distances: Points) -> Points:
    """The places at these distances along a line."""
    run = np.concatenate([[0.0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    return np.column_stack([np.interp(distances, run, points[:, 0]), np.interp(distances, run, points[:, 1])])


def length(points: Points) -> float:
    return float(np.hypot(*np.diff(points, axis=0).T).sum())


def stroke(surface: pygame.Surface, points: Points, colour: Colour, width: float, dash: float = 0) -> None:
    """A smooth line through these pixels, with dashes this long if `dash` is given."""
    clip = surface.get_clip().inflate(16, 16)
    for start, end in _segments(np.asarray(points, float).tobytes(), (*clip.topleft, *clip.bottomright), dash):
        pygame.draw.aaline(surface, colour, start, end, max(1, round(width)))


@lru_cache(maxsize=32)
def _segments(packed: bytes, bounds: tuple[int, int, int, int], dash: float) -> list[tuple[list[float], list[float]]]:
    lines = [points := np.frombuffer(packed).reshape(-1, 2)]
    if len(points) > FEW_POINTS or (points < bounds[:2]).any() or (points > bounds[2:]).any():
        inside = shapely.clip_by_rect(shapely.linestrings(points), *bounds)
        parts = shapely.get_parts(shapely.simplify(inside, 0.25, preserve_topology=False))
        lines = [shapely.get_coordinates(part) for part in parts]
    segments: list[tuple[list[float], list[float]]] = []
    for line in lines:
        if dash and len(line) > 1:
            starts = np.arange(0, length(line), dash * 1.7)
            segments += zip(along(line, starts).tolist(), along(line, starts + dash).tolist(), strict=True)
        else:
            segments += pairwise(line.tolist())
    return segments
