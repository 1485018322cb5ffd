"""A test figure, which shows what can be seen and reached from where it stands. It is no part of the map."""

import pygame
from shapely.geometry.base import BaseGeometry

from tabletop import warmup
from tabletop.board import Board, Figure, Point
from tabletop.board.layout import CM_PER_INCH
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.fields import Fields
from tabletop.client.editor.tools.placing import surface_at
from tabletop.client.editor.tools.tool import Tool
from tabletop.client.play.fog import CHEST
from tabletop.geometry import routes  # noqa: F401  (routes loads scipy, which a drag can't wait for)
from tabletop.render.colours import BAD, REACH
from tabletop.render.overlays import draw_area, draw_fog, draw_label
from tabletop.render.tokens import TokenLook, draw_token

BASES = [(round(mm / 10 / CM_PER_INCH, 2), f"{mm} mm") for mm in (25, 32, 40, 50, 60)]
REST = 0.08  # seconds that it must be still before its reach, which is slower than its sight, is worked out


class FigureTool(Tool):
    name, icon, key = "Test figure", "soldier", "t"
    purpose = "See what a figure can see and reach. It stays while you edit, and isn't saved."
    hint = "Click or drag to stand a test figure. Shade is ground where it can't see a chest; blue is its move."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.figure: Figure | None = None
        self.base, self.allowance = Figure(0, 0).base, 6.0
        self.sight: BaseGeometry | None = None
        self.reach: BaseGeometry | None = None
        self._fits = True
        self._held = False
        self._known: tuple[Board | None, Figure | None, float] = (None, None, 0.0)
        self._still = 0.0

    def options(self, fields: Fields) -> None:
        self.base = fields.choice("Base", self.base, BASES) or self.base
        self.allowance = fields.size("Move", self.allowance, 60) or self.allowance

    def press(self, point: Point) -> None:
        self._held = True
        self.move(point)

    def move(self, point: Point) -> None:
        if self._held:
            x, y = (min(max(0.0, value), side) for value, side in zip(point, self.bench.board.size, strict=True))
            self.figure = Figure(x, y, surface_at(self.bench, (x, y)), self.base)

    def release(self, point: Point) -> None:
        self._held = False

    def cancel(self) -> None:
        self._held = False

    def reset(self) -> None:
        self.figure, self._held = None, False

    def measure(self, seconds: float) -> bool:
        """Each frame, whichever tool is in use. True while there is more to work out."""
        if self.figure is None:
            return False
        board, table = self.bench.board, self.bench.draft.survey.table
        x, y, z = self.figure.position
        if self._known[0] is not board:  # its floor may have gone
            z = min(table.surfaces(x, y) or [0.0], key=lambda height: abs(height - z))
        figure = self.figure = Figure(x, y, z, self.base)
        if self._known[0] is not board or self._known[1:] != (figure, self.allowance):
            self._known, self._still = (board, figure, self.allowance), 0.0
            self.sight, self.reach, self._fits = None, None, table.fits(figure)
        elif self._fits and self.reach is None:
            self._still += seconds
            if self._still >= REST or not self._held:
                self.reach = table.reach(figure, self.allowance)
        if self.sight is None and warmup.ready():
            self.sight = table.visible_area(figure, z + CHEST)
        return self.sight is None or (self._fits and self.reach is None)

    def draw_figure(self, surface: pygame.Surface) -> None:
        camera, figure = self.bench.view.camera, self.figure
        if figure is None:
            return
        if self.sight is not None:
            draw_fog(surface, camera, self.sight, self.bench.board, 130)
        if self.reach is not None:
            draw_area(surface, camera, self.reach, REACH, 50)
        draw_token(surface, camera, figure, TokenLook(side=1, ghost=not self._fits))
        below = (0, figure.base / 2 * camera.scale + camera.px(16))
        if not self._fits:
            draw_label(surface, camera, figure.position, "No room to stand here", BAD, below)
        elif self.sight is None:
            draw_label(surface, camera, figure.position, "Getting sight lines ready…", offset=below)
