"""The mat under the terrain: mottled colour, small litter, or a user's picture."""

import io
import math
import warnings
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageOps

from tabletop.board import Picture
from tabletop.board.layout import Ground
from tabletop.render.colours import Colour, shade
from tabletop.render.marks import Canvas, Dots, Mark, Patches, Strokes
from tabletop.render.pens import Points
from tabletop.render.sketch import SUN, Frame, lit, stones, wiggles

Field = NDArray[np.float32]
NOISE = 256  # samples along a noise field, which repeats
LITTER = 24  # inches after which the litter repeats
LARGEST_PICTURE = 6000  # pixels along a side that are kept
# From the darkest patches to the lightest.
MATS: dict[Ground, tuple[Colour, Colour, Colour, Colour]] = {
    "asphalt": ((72, 76, 83), (85, 88, 94), (95, 97, 101), (113, 111, 108)),
    "concrete": ((104, 106, 104), (120, 122, 120), (131, 132, 128), (144, 142, 134)),
    "deck": ((66, 75, 86), (79, 89, 101), (88, 99, 111), (103, 110, 117)),
    "dirt": ((96, 92, 62), (122, 102, 74), (138, 116, 84), (158, 136, 100)),
    "grass": ((70, 100, 56), (90, 120, 62), (110, 134, 70), (140, 140, 86)),
    "sand": ((180, 150, 104), (199, 171, 122), (210, 184, 134), (222, 200, 152)),
    "snow": ((184, 198, 216), (210, 220, 232), (226, 233, 241), (242, 245, 249)),
}


@cache
def _noise(roughness: float) -> Field:
    """Seamless noise of unit spread. The higher `roughness` is, the more of it is fine detail."""
    rng = np.random.default_rng(round(roughness * 100))
    frequency = np.hypot(*np.meshgrid(np.fft.rfftfreq(NOISE), np.fft.fftfreq(NOISE))) * NOISE
    spectrum = (frequency + 4) ** (roughness - 2) * np.exp(1j * rng.uniform(0, math.tau, frequency.shape))
    spectrum[0, 0] = 0
    field = np.fft.irfft2(spectrum)
    return np.asarray(field / field.std(), dtype=np.float32)


def _sample(field: Field, region: pygame.Rect, pixels_each: float, gain: float, middle: float = 0.0) -> Field:
    """The field under each pixel of the region, smoothly enlarged, times `gain` and plus `middle`."""
    xs, ys = np.arange(region.left, region.right) / pixels_each, np.arange(region.top, region.bottom) / pixels_each
    columns, rows = np.floor(xs).astype(int), np.floor(ys).astype(int)
    # All that can be is done before the rows are multiplied: close up, they are few.
    used = field.take(np.arange(rows[0], rows[-1] + 2), 0, mode="wrap") * gain + middle
    left, right = (used.take((columns + step) % NOISE, 1) for step in (0, 1))
    wide = left + (right - left) * (xs - columns).astype(np.float32)
    levels: Field = (wide[1:] - wide[:-1]).take(rows - rows[0], 0)
    levels *= (ys - rows).astype(np.float32)[:, None]
    levels += wide.take(rows - rows[0], 0)
    return levels


@cache
def _ramp(colours: tuple[Colour, ...]) -> list[Colour]:
    stops = np.linspace(0, 255, len(colours))
    parts = [np.interp(range(256), stops, part).astype(int).tolist() for part in np.transpose(colours)]
    return list(zip(*parts, strict=True))


def coloured(levels: NDArray[np.generic], colours: tuple[Colour, ...]) -> pygame.Surface:
    """Rows of levels from 0 to 255, through a ramp of colours."""
    indexed = pygame.image.frombuffer(np.ascontiguousarray(levels, dtype=np.uint8).data, levels.shape[::-1], "P")
    indexed.set_palette(_ramp(colours))
    surface = pygame.Surface(indexed.size, depth=32)
    surface.blit(indexed, (0, 0))
    return surface


def mat(ground: Ground, region: pygame.Rect, scale: float) -> pygame.Surface:
    return coloured(_sample(_noise(0.55), region, scale * 0.31, 52, 128).clip(0, 255), MATS[ground])


def grain(ground: Ground, region: pygame.Rect, scale: float) -> pygame.Surface:
    """To multiply over ground and terrain alike, so that no surface is flat."""
    levels = _sample(_noise(1.45), region, max(scale * 0.045, 1.0), 50, 146)
    if scale >= 60:  # close up, the coarse grain alone is a blur
        levels += _sample(_noise(1.8), region, max(scale * 0.012, 1.0), 40)
    return coloured(
        np.clip(levels, 0, 255), ((228, 229, 232) if ground in ("sand", "snow") else (208, 207, 206), (255, 255, 255))
    )


def draw_litter(canvas: Canvas, ground: Ground) -> None:
    left, top, right, bottom = canvas.bounds
    step = LITTER * canvas.scale
    for column in range(math.floor((left - 2) / LITTER), math.floor((right + 2) / LITTER) + 1):
        for row in range(math.floor((top - 2) / LITTER), math.floor((bottom + 2) / LITTER) + 1):
            corner = canvas.corner - (round(column * step), round(row * step))
            patch = Canvas(canvas.surface, canvas.scale, corner.tolist())
            for mark in _litter(ground, canvas.scale >= 22):
                mark.draw(patch)


@cache
def _litter(ground: Ground, close: bool) -> list[Mark]:
    """Small and low in contrast, so that it is never taken for terrain."""
    rng = np.random.default_rng(11)
    colour = MATS[ground][1]
    square = Frame(np.full(2, LITTER / 2), np.eye(2), LITTER, LITTER)

    def spots(count: int) -> Points:
        """In loose clumps."""
        clumps = rng.uniform(0, LITTER, (max(1, count // 6), 2))
        return (clumps[rng.integers(len(clumps), size=count)] + rng.normal(0, 0.9, (count, 2))) % LITTER

    def seams(spacing: float, width: float, dark: float) -> list[Mark]:
        lines = np.concatenate([f.across(f.stations(spacing)[:-1]) for f in (square, square.turned())])
        return [Strokes(lines - SUN * width, width, shade(colour, 0.12)), Strokes(lines, width, shade(colour, dark))]

    def tufts(count: int, green: Colour) -> Mark:
        roots = np.repeat(spots(count), 4, axis=0)
        lean = np.tile([-0.8, -0.25, 0.25, 0.8], count) + rng.normal(0, 0.2, len(roots))
        tips = roots + np.column_stack([np.sin(lean), -np.cos(lean)]) * rng.uniform(0.09, 0.22, (len(roots), 1))
        blades = np.stack([roots - (0.018, 0), roots + np.array([0.018, 0]), tips], axis=1)
        return Patches(blades, lit(green, rng.uniform(-0.22, 0.16, len(roots))))

    marks = seams(4, 0.04, -0.38) if ground == "deck" else seams(6, 0.035, -0.24) if ground == "concrete" else []
    if not close:
        return marks
    if ground == "deck":
        marks.append(Dots(square.tiles(4, 4, 0.5), 0.055, shade(colour, 0.2)))
    elif ground in ("asphalt", "concrete"):
        marks.append(Strokes(wiggles(rng, spots(18), 0.22, 8), 0.02, shade(colour, -0.26)))
        marks.append(Dots(spots(260), rng.uniform(0.012, 0.035, 260), lit(colour, rng.uniform(-0.3, 0.25, 260))))
    elif ground == "grass":
        marks += [tufts(560, (98, 132, 62)), Dots(spots(48), 0.03, (214, 208, 150))]
    elif ground == "dirt":
        marks += [
            stones(rng, spots(260), 0.025 + 0.07 * rng.random(260) ** 2, (140, 124, 100)),
            tufts(120, (108, 112, 64)),
        ]
    else:  # wind ripples in sand or snow
        xs = np.linspace(-0.6, 0.6, 6)
        ripples = spots(110)[:, None] + np.column_stack([xs, np.sin(xs * 3 + 1) * 0.1 - xs * 0.3])
        marks.append(Strokes(np.stack([ripples[:, :-1], ripples[:, 1:]], axis=2), 0.03, shade(colour, -0.05)))
        marks.append(stones(rng, spots(24), rng.uniform(0.03, 0.07, 24), shade(colour, -0.12)))
    return marks


@lru_cache(maxsize=2)
def pyramid(data: bytes) -> list[Image.Image]:
    """The picture, then at half size, and so on; nothing for one that can't be read."""
    try:
        # Reading the map has held it to our own limit.
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        ImageOps.exif_transpose(image, in_place=True)  # which loads it too
    except OSError, ValueError, Image.DecompressionBombError:
        return []
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    levels = [image.reduce(math.ceil(max(image.size) / LARGEST_PICTURE))]
    while min(levels[-1].size) > 64:
        levels.append(levels[-1].reduce(2))
    return levels


def draw_picture(surface: pygame.Surface, picture: Picture, region: pygame.Rect, scale: float) -> None:
    left, top, width, height = (side * scale for side in (*picture.at, *picture.size))
    whole = pygame.Rect(round(left), round(top), round(left + width) - round(left), round(top + height) - round(top))
    if not (box := whole.clip(region)) or not (levels := pyramid(picture.data)):
        return
    image = next((level for level in reversed(levels) if level.width >= whole.w), levels[0])
    part = box.move(-whole.x, -whole.y)
    xs, ys = (part.left, part.right), (part.top, part.bottom)
    (x0, x1), (y0, y1) = (x * image.width / whole.w for x in xs), (y * image.height / whole.h for y in ys)
    # Cropped first, as resizing a picture with transparency converts all of it.
    around = (max(0, int(x0) - 3), max(0, int(y0) - 3), min(image.width, int(x1) + 4), min(image.height, int(y1) + 4))
    source = (x0 - around[0], y0 - around[1], x1 - around[0], y1 - around[1])
    image = image.crop(around).resize(box.size, Image.Resampling.BILINEAR, source)
    pixels = pygame.image.frombuffer(image.tobytes(), image.size, "RGBA" if image.mode == "RGBA" else "RGB")
    surface.blit(pixels, box.move(-region.x, -region.y))
