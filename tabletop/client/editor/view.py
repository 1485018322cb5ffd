"""How the board is being looked at: the camera, the storey and the grid."""

from collections.abc import Sequence

import pygame

from tabletop.board import Board, Point
from tabletop.board.layout import INCHES_PER, Unit
from tabletop.client.editor.picking import on_storey
from tabletop.render.camera import Camera
from tabletop.render.colours import GOOD, INFO, INK, WHITE, Colour
from tabletop.render.outlines import Outlines
from tabletop.render.overlays import draw_grid
from tabletop.render.painter import BoardPainter
from tabletop.render.rulers import round_step

GRIDS: dict[Unit, tuple[float, ...]] = {"in": (0.25, 0.5, 1, 1.5, 2, 3, 6), "cm": (0.5, 1, 2, 2.5, 5, 10)}
USUAL_GRID: dict[Unit, float] = {"in": 1, "cm": 2}
STOREY = 3.0  # inches from one floor to the next
TRACING: dict[str, Colour] = {"wall": (255, 112, 168), "door": GOOD, "window": INFO}


class View:
    def __init__(self, board: Board) -> None:
        self.camera = Camera((0, 0, 800, 600))
        self.painter = BoardPainter()
        self.storey: float | None = None
        self.grid = 0.0 if board.picture else USUAL_GRID[board.unit]  # in the board's unit; 0 for none
        self.snapping = True  # to corners and walls
        self.tracing = True  # walls on a picture, in colours that no picture hides
        self._size: Point | None = None
        self._traced: tuple[object, float | None, dict[str, Outlines]] = (None, None, {})

    def inches(self, pixels: float) -> float:
        """The length on the board of so many logical pixels."""
        return self.camera.px(pixels) / self.camera.scale

    def step(self, unit: Unit, gridded: bool = True) -> float:
        """The inches that a point moves by: a grid square, or else a round length of a pixel or two."""
        per = INCHES_PER[unit]
        return per * (self.grid if gridded and self.grid else round_step(1 / self.camera.scale / per))

    def place(self, rect: pygame.Rect, ui_scale: float, board: Board) -> None:
        camera = self.camera
        if (camera.viewport, camera.ui_scale) != (rect, ui_scale):
            camera.ui_scale = ui_scale
            camera.resize(rect)
        if self._size != board.size:
            self._size = board.size
            camera.fit(board)

    def draw(self, surface: pygame.Surface, board: Board) -> None:
        self.painter.draw(surface, board, self.camera, self.storey, rulers=False)
        draw_grid(surface, self.camera, board, self.grid * INCHES_PER[board.unit], alpha=26)
        if board.picture and self.tracing:
            if self._traced[0] is not board or self._traced[1] != self.storey:
                shown = [piece for piece in board.pieces if on_storey(piece, self.storey)]
                self._traced = (board, self.storey, {k: Outlines(p for p in shown if p.kind == k) for k in TRACING})
            for kind, outlines in self._traced[2].items():
                outlines.draw(surface, self.camera, TRACING[kind])


def draw_handle(
    surface: pygame.Surface, camera: Camera, at: Sequence[float], size: float = 9, colour: Colour = WHITE
) -> None:
    box = pygame.Rect(0, 0, camera.px(size), camera.px(size))
    x, y = camera.to_screen(at)
    box.center = (round(x), round(y))
    pygame.draw.rect(surface, INK, box.inflate(2, 2), border_radius=camera.px(2))
    pygame.draw.rect(surface, colour, box, border_radius=camera.px(2))
