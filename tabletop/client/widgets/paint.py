"""The widgets' colours, and smooth rounded rectangles."""

from functools import lru_cache
from itertools import product

import pygame

from tabletop.render.colours import ACCENT, INK, LINE, MUTED, PANEL, PANEL_LIGHT, TEXT, TONES, Colour, mix

WELL = mix(PANEL, INK, 0.6)  # sunk into a panel: fields and tracks
EDGE = mix(PANEL_LIGHT, LINE, 0.4)
FAINT = mix(MUTED, PANEL, 0.42)
CHOSEN = mix(PANEL_LIGHT, ACCENT, 0.16)
RADIUS = 5
_BAND = 48  # pixels down the part of a tall rectangle that is repeated
_FINE = 4  # samples to a pixel's side


def tone_colour(tone: str, plain: Colour = TEXT) -> Colour:
    return {"heading": ACCENT, "roll": MUTED}.get(tone) or TONES.get(tone, plain)


@lru_cache(maxsize=512)
def _corners(radius: int, fill: Colour, border: Colour, line: int) -> pygame.Surface:
    fine = pygame.Surface((2 * radius * _FINE,) * 2, pygame.SRCALPHA)
    fine.fill((*border, 0))
    middle = fine.get_rect().center
    pygame.draw.circle(fine, border, middle, radius * _FINE)
    pygame.draw.circle(fine, fill, middle, (radius - line) * _FINE)
    return pygame.transform.smoothscale(fine, (2 * radius,) * 2)


def rounded(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour,
    radius: int,
    border: Colour | None = None,
    line: int = 1,
) -> None:
    x, y, w, h = rect
    if w <= 0 or h <= 0 or not surface.get_clip().colliderect(rect):
        return
    # Laid in strips, since SDL copies pixels several times faster than it fills them.
    r = min(radius, w // 2, h // 2)
    strip = _strip(w, min(h, 2 * max(r, line) + _BAND), fill, r, border, line)
    if strip.height == h:
        surface.blit(strip, rect)
        return
    end = max(r, line)
    bands = [
        (strip, (x, top), (0, end, w, min(_BAND, y + h - end - top))) for top in range(y + end, y + h - end, _BAND)
    ]
    surface.blits([(strip, rect, (0, 0, w, end)), *bands, (strip, (x, y + h - end), (0, end + _BAND, w, end))], False)


@lru_cache(maxsize=256)
def _strip(w: int, h: int, fill: Colour, r: int, border: Colour | None, line: int) -> pygame.Surface:
    strip = pygame.Surface((w, h), pygame.SRCALPHA if r else 0, 32)
    strip.fill(border or fill)
    if min(w, h) > 2 * line:
        strip.fill(fill, (line, line, w - 2 * line, h - 2 * line))
    for i, j in product((0, 1), repeat=2) if r else ():
        corner = (i * (w - r), j * (h - r), r, r)
        strip.fill((0, 0, 0, 0), corner)
        strip.blit(_corners(r, fill, border or fill, line), corner, (i * r, j * r, r, r))
    return strip


def snapshot(surface: pygame.Surface, rect: pygame.Rect, name: str) -> pygame.Surface:
    """A copy of this part, good until the next of the same name. Fresh memory would cost more than the copying."""
    copy = _film(name, rect.size)
    copy.blit(surface, (0, 0), rect)
    return copy


@lru_cache(maxsize=8)
def _film(name: str, size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, depth=32)


@lru_cache(maxsize=12)
def veil(size: tuple[int, int], fill: Colour, radius: int, border: Colour | None, alpha: int) -> pygame.Surface:
    """A rounded rectangle that can be seen through."""
    sheet = pygame.Surface(size, pygame.SRCALPHA)
    rounded(sheet, sheet.get_rect(), fill, radius, border)
    sheet.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return sheet
