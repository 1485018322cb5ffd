"""Our own icons: white SVGs in assets/icons, tinted and drawn at any size."""

from functools import cache, lru_cache

import pygame

from tabletop.paths import ASSETS
from tabletop.render.colours import TEXT, Colour

FIGURE_ICONS = (
    "soldier", "rifle", "pistol", "blade", "hammer", "sniper", "heavy", "flamer", "grenadier", "medic",
    "leader", "civilian", "synthetic", "cyborg", "drone", "brute", "marine", "terminator", "horde", "walker",
    "car", "carrier", "tank", "ship",
)  # fmt: skip


@cache
def names() -> frozenset[str]:
    return frozenset(path.stem for path in (ASSETS / "icons").glob("*.svg"))


@lru_cache(maxsize=512)
def icon(name: str, px: int, colour: Colour = TEXT) -> pygame.Surface:
    """A shared square surface. A name that we have no icon for draws a neutral one."""
    name = name.strip().lower().replace("_", "-").replace(" ", "-")
    side = max(1, int(px))
    path = ASSETS / "icons" / f"{name if name in names() else 'default'}.svg"
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    image.fill((*colour, 0))
    shape = pygame.image.load_sized_svg(path, (side, side))
    shape.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    image.blit(shape, (0, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return image
