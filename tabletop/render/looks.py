"""How a figure's token looks, and the picture of its base."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import pygame
import shapely
from PIL import Image, ImageOps

from tabletop.board.figure import BaseShape, Figure
from tabletop.geometry.shapes import base_outline
from tabletop.render import pens
from tabletop.render.colours import INK, TEXT, WHITE, RimPattern, SideStyle, Tone, css, mix, shade, side_style
from tabletop.render.icons import icon
from tabletop.render.pens import SurfaceCache, svg, with_alpha

MARGIN = 1.24  # a sprite is this much larger than its base, to hold the shadow
LARGEST = 768  # pixels along a master sprite; closer zooms enlarge it
# Where each dash starts and ends within one repeat; then the repeats, and the share of the rim's width.
_PATTERNS: dict[RimPattern, tuple[tuple[tuple[float, float], ...], int, float]] = {
    "quarters": (((0.38, 0.62),), 4, 1.0),
    "studs": (((0.35, 0.65),), 10, 0.6),
    "stripe": (((0.0, 1.0),), 1, 0.32),
    "teeth": (((0.32, 0.68),), 14, 1.0),
    "halves": (((0.3, 0.7),), 2, 1.0),
    "morse": (((0.33, 0.44), (0.56, 0.67)), 4, 1.0),
    "thirds": (((0.0, 0.45),), 3, 1.0),
}
_SPRITES = SurfaceCache(pixels=8_000_000)


@dataclass(frozen=True, slots=True)
class Badge:
    text: str
    tone: Tone = "info"


@dataclass(frozen=True, slots=True)
class TokenLook:
    name: str = ""
    side: int | None = None  # None is neutral
    icon: str = "soldier"
    picture: bytes | None = field(default=None, repr=False)  # shown in place of the icon
    health: float | None = None  # 0 to 1; None shows no bar
    badges: tuple[Badge, ...] = ()
    count: int = 0  # of a horde
    selected: bool = False
    active: bool = False  # it is this figure's turn
    hovered: bool = False
    ghost: bool = False  # where it would be, not where it is
    out: bool = False  # unconscious or dead
    hidden: bool = False  # other sides can't see it


def outline(shape: BaseShape, along: float, across: float, style: str) -> str:
    """An SVG element for a base with these half sizes, facing along the x axis."""
    if shape == "rect":
        box = f'x="{-along:.2f}" y="{-across:.2f}" width="{2 * along:.2f}" height="{2 * across:.2f}"'
        return f'<rect {box} rx="{min(along, across) * 0.08:.2f}" {style}/>'
    return f'<ellipse rx="{along:.2f}" ry="{across:.2f}" {style}/>'


def dashed_outline(
    shape: BaseShape, along: float, across: float, dashes: Sequence[tuple[float, float]], repeats: int, style: str
) -> str:
    """Stretches of that outline. SDL's own SVG dashes throw stray blocks across the picture."""
    base = Figure(0, 0, base=2 * across, length=2 * along, shape="rect" if shape == "rect" else "oval")
    ring = shapely.get_coordinates(base_outline(base))
    shares = np.concatenate([np.linspace(start, end, 2 + 48 // repeats)[None] for start, end in dashes])
    distances = (np.arange(repeats)[:, None, None] + shares) / repeats * pens.length(ring)
    lines = pens.along(ring, distances.ravel()).reshape(-1, shares.shape[1] * 2).tolist()
    path = "".join("M" + " ".join(f"{value:.1f}" for value in line) for line in lines)
    return f'<path d="{path}" stroke-linejoin="round" {style}/>'


def base_sprite(
    look: TokenLook, shape: BaseShape, length: float, width: float, facing: float = 0, prone: bool = False
) -> pygame.Surface:
    """A shared picture of a base of this many pixels, centred. Zooming only rescales a master."""
    # A turned rectangle needs room for its corners.
    size = max(4, round((math.hypot(length, width) if shape == "rect" else max(length, width)) * MARGIN))
    master = min(LARGEST, 3 * 2 ** math.ceil(math.log2(max(size, 96) / 3)))
    longest = max(length, width)
    form = (shape, round(length / longest, 2), round(width / longest, 2), round(facing) % 360, prone)
    key = (look.side, look.icon, look.picture, look.out, look.ghost, look.hidden, form)

    def shrink() -> pygame.Surface:
        source = _SPRITES.get((key, "master", master), lambda: _paint(look, master, *form))
        return pygame.transform.smoothscale(source, (size, size))

    return _SPRITES.get((key, size), shrink)


def _paint(
    look: TokenLook, size: int, shape: BaseShape, length: float, width: float, facing: int, prone: bool
) -> pygame.Surface:
    style = side_style(look.side)
    if look.out:
        style = SideStyle(style.name, mix(style.colour, (84, 84, 88), 0.68), style.pattern, style.emblem)
    half = size / 2 / MARGIN / (math.hypot(length, width) if shape == "rect" else 1)
    along, across = max(length * half, 1), max(width * half, 1)
    least = min(along, across)
    rim = least * (0.23 if shape == "round" else 0.17)
    turn = f'transform="rotate({facing})"'
    plate = (style, look.ghost, size, shape, along, across, rim, facing)
    sprite = _SPRITES.get(plate, lambda: _plate(*plate)).copy()
    middle = (size / 2, size / 2)
    if look.picture and (face := _portrait(look.picture)):
        inner = outline(shape, along - rim, across - rim, 'fill="#fff"')
        window = svg(f"<g {turn}>{inner}</g>", size, size)
        face = pygame.transform.smoothscale(face, [2 * (max(along, across) - rim) + 2] * 2)
        face = pygame.transform.rotate(face, -90) if prone else face
        face = pygame.transform.grayscale(face) if look.out else face
        cut = pygame.Surface(sprite.size, pygame.SRCALPHA)
        cut.blit(face, face.get_rect(center=middle))
        cut.blit(window, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        sprite.blit(cut, (0, 0))
    else:
        px = round((least - rim) * (1.56 if shape == "round" else 1.8))
        ink = (150, 150, 150) if look.out else TEXT
        face = icon(look.icon, px, ink)
        if prone:  # someone lying down, under a small copy of the icon
            lying = icon("prone", round(px * 1.08), ink)
            sprite.blit(lying, lying.get_rect(center=(middle[0], middle[1] + px * 0.06)))
            face, middle = icon(look.icon, px // 2, ink), (middle[0] - px * 0.08, middle[1] - px * 0.22)
        sprite.blit(face, face.get_rect(center=middle))
    if look.out:
        arm = least * 0.56
        cross = f'<path d="M{-arm} {-arm}L{arm} {arm}M{arm} {-arm}L{-arm} {arm}" stroke-linecap="round"'
        # Pale on dark, since any colour of its own would be lost on the side of that colour.
        for colour, weight in (("#14161a", 0.36), ("#f0ece4", 0.16)):
            sprite.blit(svg(f'{cross} stroke="{colour}" stroke-width="{least * weight}"/>', size, size), (0, 0))
    if look.ghost or look.hidden:
        sprite.fill((255, 255, 255, 135 if look.ghost else 170), special_flags=pygame.BLEND_RGBA_MULT)
    return sprite


def _plate(
    style: SideStyle, ghost: bool, size: int, shape: BaseShape, along: float, across: float, rim: float, facing: int
) -> pygame.Surface:
    """A bare base on its shadow."""
    least = min(along, across)
    shadow = "".join(
        outline(shape, along + least * grow, across + least * grow, 'fill="#000" opacity="0.17"')
        for grow in (0.0, 0.05, 0.1)
    )
    drop = f'transform="translate({least * 0.08:.2f} {least * 0.11:.2f}) rotate({facing})"'
    body = f'<g transform="rotate({facing})">{_base(style, shape, along, across, rim, facing)}</g>'
    return svg(body if ghost else f"<g {drop}>{shadow}</g>{body}", size, size)


def _base(style: SideStyle, shape: BaseShape, along: float, across: float, rim: float, facing: int) -> str:
    def gradient(name: str, lit: str, dim: str) -> str:
        # Lit from the top left, however the base is turned.
        dx, dy = (max(along, across) * f(math.radians(55 - facing)) for f in (math.cos, math.sin))
        return (
            f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" x1="{-dx:.2f}" y1="{-dy:.2f}" '
            f'x2="{dx:.2f}" y2="{dy:.2f}"><stop offset="0" stop-color="{lit}"/>'
            f'<stop offset="1" stop-color="{dim}"/></linearGradient>'
        )

    edge = rim * 0.2
    parts = [
        "<defs>",
        gradient("rim", css(shade(style.colour, 0.22)), css(shade(style.colour, -0.22))),
        gradient("face", css(shade(style.colour, -0.5)), css(shade(style.colour, -0.8))),
        "</defs>",
        outline(shape, along, across, f'fill="{css(INK)}"'),
        outline(shape, along - edge, across - edge, 'fill="url(#rim)"'),
    ]
    if style.pattern in _PATTERNS:
        dashes, repeats, share = _PATTERNS[style.pattern]
        a, b = along - (rim + edge) / 2, across - (rim + edge) / 2
        paint = css(INK if sum(style.colour) > 460 else WHITE)
        pen = f'fill="none" stroke="{paint}" stroke-width="{(rim - edge) * share:.2f}" opacity="0.88"'
        parts.append(dashed_outline(shape, a, b, dashes, repeats, pen))
    parts.append(outline(shape, along - rim, across - rim, 'fill="url(#face)"'))
    if shape != "round" or facing:
        wing = rim * (1.5 if shape != "round" else 1.0)
        nose = f"M{along - edge:.2f} 0l{-wing * 1.3:.2f} {wing:.2f}v{-2 * wing:.2f}z"
        parts.append(f'<path d="{nose}" fill="#fff" stroke="{css(INK)}" stroke-width="{edge:.2f}"/>')
    return "".join(parts)


@lru_cache(maxsize=128)
def _portrait(data: bytes) -> pygame.Surface | None:
    """The middle square of a picture, or None for one that can't be read."""
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as image:
            image.thumbnail((512, 512))
            square = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), (256, 256))
    except OSError, ValueError, Image.DecompressionBombError:
        return None
    return with_alpha(pygame.image.frombytes(square.tobytes(), square.size, "RGBA"))
