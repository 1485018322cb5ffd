"""The free tape measure. An end on a figure measures from its base's edge, and follows it."""

import math

import pygame
import shapely

from tabletop.board import Figure, Point, Point3
from tabletop.client.play.marks import as_body, length_text
from tabletop.geometry.shapes import base_outline
from tabletop.render.camera import Camera
from tabletop.render.colours import ACCENT, INK, WHITE
from tabletop.render.overlays import draw_line
from tabletop.render.pens import clipped
from tabletop.rules.core import AnyGame

End = str | Point3  # a figure, or a point
MOST_PINNED = 12


class Tape:
    def __init__(self) -> None:
        self.on = False
        self.pinned: list[tuple[End, End]] = []
        self.start: End | None = None

    def toggle(self) -> None:
        self.on, self.start = not self.on, None

    def pin(self, end: End) -> None:
        if self.start is not None and end != self.start:
            self.pinned = [*self.pinned[1 - MOST_PINNED :], (self.start, end)]
            self.start = None

    def lengths(self, game: AnyGame) -> list[float]:
        """Of each pinned tape whose ends can be seen."""
        return [game.field.distance(*bodies) for ends in self.pinned if (bodies := _bodies(game, ends))]

    def draw(self, surface: pygame.Surface, camera: Camera, game: AnyGame, pointer: End | None) -> None:
        tapes = [(ends, ACCENT) for ends in self.pinned]
        if self.start is not None and pointer is not None and pointer != self.start:
            tapes.append(((self.start, pointer), WHITE))
        for ends, colour in tapes:
            if bodies := _bodies(game, ends):
                a, b = bodies
                line = (edge_towards(a, b), edge_towards(b, a))
                draw_line(surface, camera, line, colour, length_text(game, game.field.distance(a, b)), width=2)
                with clipped(surface, camera.viewport):
                    for point in line:
                        pygame.draw.aacircle(surface, INK, camera.to_screen(point), camera.px(5))
                        pygame.draw.aacircle(surface, colour, camera.to_screen(point), camera.px(3))


def _bodies(game: AnyGame, ends: tuple[End, End]) -> tuple[Figure, Figure] | None:
    for end in ends:
        if isinstance(end, str) and (end not in game.tokens or not game.tokens[end].on_table):
            return None
    a, b = (game.body(end) if isinstance(end, str) else as_body(end) for end in ends)
    return a, b


def edge_towards(body: Figure, other: Figure) -> Point:
    """The point of a base that is nearest to another's centre."""
    if body.shape != "round":
        x, y = shapely.shortest_line(base_outline(body), shapely.Point(other.x, other.y)).coords[0]
        return (x, y)
    share = min(1.0, body.base / 2 / (math.hypot(other.x - body.x, other.y - body.y) or 1.0))
    return (body.x + (other.x - body.x) * share, body.y + (other.y - body.y) * share)
