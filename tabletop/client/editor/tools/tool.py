"""What every tool does. Points are on the board, in inches, and not yet snapped."""

import math

import pygame

from tabletop.board import Point
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.fields import Fields
from tabletop.client.editor.picking import Snap
from tabletop.client.editor.shaping import bearing, heading_from
from tabletop.client.editor.view import draw_handle
from tabletop.client.panning import SLOP
from tabletop.render.colours import ACCENT, GOOD, WHITE, Colour
from tabletop.render.overlays import draw_label

ANGLE_STEP = 15


class Tool:
    name = icon = key = ""
    purpose = ""  # its button's tooltip
    hint = ""  # what to do next

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    @property
    def advice(self) -> str:
        return self.hint

    @property
    def busy(self) -> bool:
        """It is in the middle of something, which `finish` or `cancel` would end."""
        return False

    def options(self, fields: Fields) -> None:
        """Its settings, in the bar over the board."""

    def press(self, point: Point) -> None:
        """The left button went down."""

    def move(self, point: Point) -> None:
        """With the button down or not."""

    def release(self, point: Point) -> None:
        """The left button came up."""

    def update(self, seconds: float) -> bool:
        """Before each draw. True keeps frames coming."""
        return False

    def typed(self, event: pygame.Event) -> bool:
        """Whether it takes this key, ahead of the shortcuts."""
        return False

    def cancel(self) -> None:
        """Drop whatever is half done."""

    def finish(self) -> None:
        """Keep what can be kept of whatever is half done."""
        self.cancel()

    def step_back(self) -> None:
        """Undo, while it is busy."""
        self.cancel()

    def reset(self) -> None:
        """Another board is on the bench."""
        self.cancel()

    def draw(self, surface: pygame.Surface) -> None:
        """Over the board."""

    def dragged(self, start: Point, point: Point) -> bool:
        return math.dist(start, point) > self.bench.view.inches(SLOP)

    def aimed(self, start: Point | None, point: Point) -> Snap:
        """Snapped, and made level or upright from `start` if it nearly is; or with Shift, held to a round angle."""
        bench, ui = self.bench, self.bench.app.ui
        if start is None or not ui.shift:
            snap = bench.snap(point)
            if start is None or snap.to or ui.ctrl or not bench.view.snapping:
                return snap
            x, y = (a if abs(a - b) < bench.view.inches(SLOP) else b for a, b in zip(start, snap.at, strict=True))
            return Snap((x, y))
        step, degrees = bench.view.step(bench.board.unit), round(bearing(start, point) / ANGLE_STEP) * ANGLE_STEP
        return Snap(heading_from(start, degrees, round(math.dist(start, point) / step) * step))

    def mark(self, surface: pygame.Surface, snap: Snap) -> None:
        """Where a click would land: ringed in green if that joins something."""
        camera = self.bench.view.camera
        if snap.to:
            pygame.draw.aacircle(surface, GOOD, camera.to_screen(snap.at), camera.px(9), camera.px(2))
        draw_handle(surface, camera, snap.at, 6, GOOD if snap.to else WHITE)

    def tell(self, surface: pygame.Surface, at: Point, words: str, colour: Colour = ACCENT) -> None:
        """A measurement, clear of the pointer."""
        camera = self.bench.view.camera
        draw_label(surface, camera, at, words, colour, (0, -camera.px(26)))
