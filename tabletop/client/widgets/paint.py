"""The widgets' colours, and smooth rounded rectangles."""

from functools import lru_cache

import pygame

from tabletop.render.colours import ACCENT, INK, LINE, MUTED, PANEL, PANEL_LIGHT, TEXT, TONES, Colour, mix

WELL = mix(PANEL, INK, 0.6)  # sunk into a panel: fields and tracks
EDGE = mix(PANEL_LIGHT, LINE, 0.4)
FAINT = mix(MUTED, PANEL, 0.42)
CHOSEN = mix(PANEL_LIGHT, ACCENT, 0.16)
RADIUS = 5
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
    clip = surface.get_clip()
    if w <= 0 or h <= 0 or not clip.colliderect(rect):
        return
    r = min(radius, w // 2, h // 2)
    parts = [(fill, (x, y + r, w, h - 2 * r))]
    parts += [(fill, (x + r, top, w - 2 * r, r)) for top in (y, y + h - r)]
    if border:
        parts += [(border, (x + r, top, w - 2 * r, line)) for top in (y, y + h - line)]
        parts += [(border, (left, y + r, line, h - 2 * r)) for left in (x, x + w - line)]
    for colour, part in parts:
        surface.fill(colour, clip.clip(part))
    if r:
        corners = _corners(r, fill, border or fill, line)
        for i in (0, 1):
            for j in (0, 1):
                surface.blit(corners, (x + i * (w - r), y + j * (h - r)), (i * r, j * r, r, r))


@lru_cache(maxsize=12)
def veil(size: tuple[int, int], fill: Colour, radius: int, border: Colour | None, alpha: int) -> pygame.Surface:
    """A rounded rectangle that can be seen through."""
    sheet = pygame.Surface(size, pygame.SRCALPHA)
    rounded(sheet, sheet.get_rect(), fill, radius, border)
    sheet.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return sheet
