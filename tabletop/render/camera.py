"""Which part of the board a viewport shows, and how large."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from tabletop.board import Board, Point
from tabletop.board.layout import Unit

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
CLOSEST = 320.0  # pixels to an inch: past true scale on any screen
FIT_MARGIN = 30  # pixels round a fitted board, for its rim


@dataclass(frozen=True, slots=True)
class Measure:
    """A unit that lengths are shown in, such as `Measure("m", 5)` for five metres to a table inch."""

    name: str
    per_inch: float
    one: str = ""  # the name's singular, if it differs


class Camera:
    def __init__(self, viewport: pygame.typing.RectLike, scale: float = 20.0) -> None:
        self.viewport = pygame.Rect(viewport)
        self.scale = scale  # pixels to an inch
        self.centre: Point = (self.viewport.w / 2 / scale, self.viewport.h / 2 / scale)
        self.ui_scale = 1.0
        self.unit: Measure | None = None  # a game's
        self.board_unit: Unit = "in"  # of the board last painted through it
        self.rim = 0  # the width of rulers that will be drawn over everything else
        self._board_size: Point | None = None
        self._fitted = False

    @property
    def origin(self) -> tuple[int, int]:
        """Where the board's top-left corner is. Whole pixels, so that cached tiles line up."""
        view, (x, y) = self.viewport, self.centre
        return (round(view.x + view.w / 2 - x * self.scale), round(view.y + view.h / 2 - y * self.scale))

    @property
    def state(self) -> Hashable:
        """All that decides where things are drawn, for the key of a cache."""
        place = (self.origin, self.scale, tuple(self.viewport), self.ui_scale)
        return (*place, self.unit, self.board_unit, self.rim, self._board_size)

    @property
    def visible(self) -> Bounds:
        return (*self.to_board(self.viewport.topleft), *self.to_board(self.viewport.bottomright))

    @property
    def for_labels(self) -> pygame.Rect:
        """The part of the viewport in which no ruler would cover a label."""
        if not (self.rim and self._board_size):
            return self.viewport
        board = pygame.Rect(self.origin, [side * self.scale for side in self._board_size])
        inside = board.clip(self.viewport.move(self.rim, self.rim)).clip(self.viewport)
        return inside if min(inside.size) > 8 * self.rim else self.viewport

    def px(self, size: float) -> int:
        """An interface size at the UI scale."""
        return max(1, round(size * self.ui_scale))

    def to_screen(self, point: Sequence[float]) -> Point:
        left, top = self.origin
        return (left + point[0] * self.scale, top + point[1] * self.scale)

    def all_to_screen(self, points: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(points, dtype=np.float64)[..., :2] * self.scale + np.array(self.origin, dtype=np.float64)

    def to_board(self, pixel: Sequence[float]) -> Point:
        left, top = self.origin
        return ((pixel[0] - left) / self.scale, (pixel[1] - top) / self.scale)

    def shows(self, point: Sequence[float]) -> bool:
        return self.viewport.collidepoint(self.to_screen(point))

    def fit(self, board: Board) -> None:
        """Show the whole board, and keep zooming and panning near it from now on."""
        self._fit(board.size)

    def zoom(self, factor: float, about: Sequence[float] | None = None) -> None:
        """Zoom in by a factor, keeping whatever is under the pixel `about` where it is."""
        self.set_scale(self.scale * factor, about)

    def set_scale(self, scale: float, about: Sequence[float] | None = None) -> None:
        whole = self._fitting_scale(self._board_size) if self._board_size else 1.0
        scale = min(max(scale, min(whole / 2, CLOSEST)), max(CLOSEST, whole))
        view = self.viewport
        dx, dy = (about[0] - view.x - view.w / 2, about[1] - view.y - view.h / 2) if about else (0.0, 0.0)
        shift = 1 / self.scale - 1 / scale
        self.scale = scale
        self.centre_on((self.centre[0] + dx * shift, self.centre[1] + dy * shift))

    def pan(self, dx: float, dy: float) -> None:
        """Drag the board by this many pixels."""
        self.centre_on((self.centre[0] - dx / self.scale, self.centre[1] - dy / self.scale))

    def centre_on(self, point: Sequence[float]) -> None:
        """Look at a point, or as near it as keeps some of the board in view."""
        x, y = point[0], point[1]
        if self._board_size:
            slack_x, slack_y = (0.4 * side / self.scale for side in self.viewport.size)
            x = min(max(x, -slack_x), self._board_size[0] + slack_x)
            y = min(max(y, -slack_y), self._board_size[1] + slack_y)
        self.centre = (x, y)
        self._fitted = False

    def resize(self, viewport: pygame.typing.RectLike) -> None:
        """A fitted board stays fitted; otherwise the centre and scale are kept."""
        self.viewport = pygame.Rect(viewport)
        if self._fitted and self._board_size:
            self._fit(self._board_size)

    def _fit(self, size: Point) -> None:
        self._board_size = size
        self.scale = self._fitting_scale(size)
        self.centre = (size[0] / 2, size[1] / 2)
        self._fitted = True

    def _fitting_scale(self, size: Point) -> float:
        margin = 2 * self.px(FIT_MARGIN)
        return min(max(self.viewport.w - margin, 16) / size[0], max(self.viewport.h - margin, 16) / size[1])
