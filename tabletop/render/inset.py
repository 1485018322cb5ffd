"""What the shooter sees: the target's silhouette, with the part that is hidden or screened marked."""

from typing import Literal

import numpy as np
import pygame

from tabletop.board import Sight
from tabletop.render.colours import (
    BAD,
    GOOD,
    INFO,
    INK,
    LINE,
    MUTED,
    PANEL,
    WARNING,
    Colour,
    mix,
    side_style,
)
from tabletop.render.icons import icon
from tabletop.render.looks import TokenLook
from tabletop.render.pens import clipped
from tabletop.render.text import ellipsis, text
from tabletop.words import percent

TRACE = 0.001  # a smaller share of the silhouette counts as none
SKY: Colour = (196, 208, 216)
SOLID: Colour = (74, 72, 76)
FINE = 2  # drawn this much larger, then shrunk, for smooth edges


def draw_sight(
    surface: pygame.Surface,
    rect: pygame.typing.RectLike,
    sight: Sight,
    look: TokenLook | None = None,
    ui_scale: float = 1.0,
) -> None:
    """Fill a panel, which is best about 150 by 190 pixels at a UI scale of 1."""
    panel = pygame.Rect(rect)
    pad, small, large = (round(size * ui_scale) for size in (8, 11, 15))
    lines = [(words, large if i == 0 else small, colour) for i, (words, colour) in enumerate(captions(sight))]
    with clipped(surface, panel):
        pygame.draw.rect(surface, PANEL, panel, border_radius=pad)
        pygame.draw.rect(surface, LINE, panel, 1, border_radius=pad)
        room = panel.inflate(-2 * pad, -2 * pad)
        for words, px, colour in reversed(lines):
            image = text(ellipsis(words, px, room.w, px == large), px, colour, px == large)
            surface.blit(image, image.get_rect(midbottom=room.midbottom))
            room.h -= image.height
        room.h -= pad // 2
        scale = min(room.w / sight.size[0], room.h / sight.size[1])
        size = (int(sight.size[0] * scale), int(sight.size[1] * scale))
        if min(size) > 0:
            view = pygame.transform.smoothscale(_view(sight, look, scale * FINE), size)
            surface.blit(view, view.get_rect(center=room.center))


def captions(sight: Sight) -> list[tuple[str, Colour]]:
    """The shares in words. A sliver is never rounded to none, nor nearly all to all."""
    if not sight.visible:
        return [("Out of sight", BAD)]
    screened, crowded = sight.screened - sight.hidden, sight.covered - sight.screened
    if sight.hidden > TRACE:
        lines = [(f"{percent(sight.hidden, TRACE)} hidden", WARNING)]
    else:
        lines = [("In the open", GOOD) if sight.covered <= TRACE else ("0% hidden", MUTED)]
    if screened > TRACE:
        lines.append((f"{percent(screened, TRACE)} screened", GOOD))
    if crowded > TRACE:
        lines.append((f"{percent(crowded, TRACE)} behind figures", INFO))
    return lines


def _view(sight: Sight, look: TokenLook | None, scale: float) -> pygame.Surface:
    view = pygame.Surface((round(sight.size[0] * scale), round(sight.size[1] * scale)))
    view.fill(SKY)
    colour = mix(side_style(look.side if look else None).colour, INK, 0.25)
    if look and look.icon in ("walker", "car", "carrier", "tank", "ship", "drone", "horde"):
        body = icon(look.icon, 192, colour)
    else:
        body = icon("silhouette", 192, colour)
        body = pygame.transform.rotate(body, -90) if view.width > 1.5 * view.height else body
    view.blit(pygame.transform.smoothscale(body.subsurface(body.get_bounding_rect()), view.size), (0, 0))
    if sight.covered > sight.screened:
        _shade(view, sight, "covered", scale, (*INFO, 110), (30, 84, 150), -1)
    if sight.screened > sight.hidden:
        _shade(view, sight, "screened", scale, (*GOOD, 110), (28, 100, 48), 1)
    if sight.hidden > 0:
        _shade(view, sight, "hidden", scale, (*SOLID, 216))
    return view


def _shade(
    view: pygame.Surface,
    sight: Sight,
    share: Literal["hidden", "screened", "covered"],
    scale: float,
    fill: tuple[int, int, int, int],
    hatch: Colour | None = None,
    slant: int = 1,
) -> None:
    width, height = view.size
    inside = pygame.Mask(view.size)
    for ring in sight.outline(share):
        one = pygame.Surface(view.size, pygame.SRCALPHA)
        pygame.draw.polygon(one, INK, (np.array(ring) * (scale, -scale) + (0, height)).tolist())
        mask = pygame.mask.from_surface(one)
        both = inside.overlap_mask(mask, (0, 0))
        inside.draw(mask, (0, 0))
        inside.erase(both, (0, 0))  # even-odd
    paint = pygame.Surface(view.size, pygame.SRCALPHA)
    paint.fill(fill)
    if hatch:
        for x in range(-height, width + height, 8 * FINE):
            pygame.draw.line(paint, hatch, (x, height), (x + slant * height, 0), 2 * FINE)
    view.blit(inside.to_surface(setsurface=paint, unsetcolor=(0, 0, 0, 0)), (0, 0))
