"""The parts of a body diagram, as shapes that fill their regions."""

from functools import lru_cache

import pygame

from tabletop.board import Point, Rect
from tabletop.render.colours import Colour
from tabletop.rules.core.display import BODY

FINE = 3
# Outlines within a unit square. A limb's is the one on the reader's left.
_OUTLINES: dict[str, list[Point]] = {
    "head": [(0.3, 0), (0.7, 0), (0.9, 0.25), (0.88, 0.7), (0.64, 1.04), (0.36, 1.04), (0.12, 0.7), (0.1, 0.25)],
    "torso": [
        (0.36, -0.03), (0.64, -0.03), (1.04, 0.06), (1.0, 0.36), (0.84, 0.66), (0.96, 1.02), (0.5, 1.05), (0.04, 1.02),
        (0.16, 0.66), (0.0, 0.36), (-0.04, 0.06),
    ],
    "arm": [
        (1.06, 0.0), (1.06, 0.3), (0.84, 0.54), (0.54, 0.84), (0.52, 1.0), (0.1, 1.04), (0.0, 0.92), (0.14, 0.8),
        (0.22, 0.46), (0.42, 0.22), (0.54, 0.03),
    ],
    "leg": [
        (0.16, -0.01), (1.02, 0.02), (0.98, 0.26), (0.84, 0.5), (0.82, 0.68), (0.68, 0.88), (0.74, 1.0), (0.02, 1.0),
        (0.04, 0.94), (0.3, 0.87), (0.16, 0.64), (0.22, 0.48), (0.08, 0.2),
    ],
}  # fmt: skip
_PARTS = {box: name for name, box in BODY.items()}


def part_of(box: Rect) -> str:
    """The body part that a region stands for, if it is one."""
    return _PARTS.get(box, "")


def _smoothed(points: list[Point]) -> list[Point]:
    for _ in range(2):
        edges = zip(points, [*points[1:], points[0]], strict=True)
        points = [(x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in edges for t in (0.22, 0.78)]
    return points


@lru_cache(maxsize=128)
def _image(part: str, size: tuple[int, int], margin: int, fill: Colour, edge: Colour) -> pygame.Surface:
    width, height = (side + 2 * margin for side in size)
    fine = pygame.Surface((width * FINE, height * FINE), pygame.SRCALPHA)
    fine.fill((*edge, 0))
    outline = _smoothed(_OUTLINES[part.split()[-1]])
    points = [((margin + x * size[0]) * FINE, (margin + y * size[1]) * FINE) for x, y in outline]
    pygame.draw.polygon(fine, fill, points)
    pygame.draw.polygon(fine, edge, points, FINE * max(1, margin // 5))
    return pygame.transform.flip(pygame.transform.smoothscale(fine, (width, height)), part.startswith("left"), False)


def draw_part(surface: pygame.Surface, rect: pygame.Rect, part: str, fill: Colour, edge: Colour) -> None:
    margin = max(rect.size) // 10 + 1
    surface.blit(_image(part, rect.size, margin, fill, edge), (rect.x - margin, rect.y - margin))
