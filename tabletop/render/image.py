"""A whole board as one finished picture, for thumbnails, reports and print."""

from collections.abc import Iterable, Sequence
from functools import partial

import pygame

from tabletop.board import Board, Figure
from tabletop.geometry.shapes import footprint
from tabletop.pacing import aside
from tabletop.render.camera import Camera
from tabletop.render.captions import objective_labels
from tabletop.render.grounds import pyramid
from tabletop.render.painter import BoardPainter
from tabletop.render.rulers import RIM
from tabletop.render.scene import Painting, Scene, View
from tabletop.render.tokens import TokenLook, draw_tokens

TALLEST = 4  # times its width; a longer board is drawn narrower than asked


def image_camera(board: Board, width_px: int, rulers: bool = False) -> Camera:
    """The camera that `board_image` looks through, for drawing overlays on its picture."""
    camera = Camera((0, 0, 1, 1))
    camera.ui_scale = max(1.0, width_px / 1500)
    rim = camera.px(RIM) if rulers else 0
    width, depth = board.size
    camera.scale = max(width_px - 2 * rim, 1) / max(width, depth / TALLEST)
    camera.resize((0, 0, *(max(1, round(side * camera.scale)) + 2 * rim for side in board.size)))
    camera.centre_on([(side / 2 - rim) / camera.scale for side in camera.viewport.size])
    return camera


def board_image(
    board: Board,
    width_px: int,
    figures: Iterable[tuple[Figure, TokenLook]] = (),
    *,
    sides: Sequence[str] = (),
    rulers: bool = False,
    storey: float | None = None,
) -> pygame.Surface:
    """Without `rulers`, the board fills the picture exactly."""
    camera = image_camera(board, width_px, rulers)
    image = pygame.Surface(camera.viewport.size, depth=32)
    BoardPainter(patient=True).draw(image, board, camera, storey, sides=sides, objective_names=False, rulers=rulers)
    draw_tokens(image, camera, figures, objective_labels(camera, board))
    return image


def fitted_width(board: Board, size: tuple[int, int]) -> int:
    """Of the largest picture that fits in `size`."""
    return max(1, int(min(size[0], size[1] * max(board.size[0] / board.size[1], 1 / TALLEST))))


def fitted_image(
    board: Board, size: tuple[int, int], *, sides: Sequence[str] = (), storey: float | None = None
) -> tuple[pygame.Surface, Camera]:
    """The largest picture that fits in `size`, and its camera."""
    width = fitted_width(board, size)
    return board_image(board, width, sides=sides, storey=storey), image_camera(board, width)


def miniature(board: Board, width_px: int) -> Painting:
    """The ground and terrain alone, painted in steps short enough for a window."""
    if board.picture:
        yield from aside(partial(pyramid, board.picture.data))
    for piece in board.pieces:
        yield
        footprint(piece.shape)
    scene, camera = Scene(board, View(zones=False)), image_camera(board, width_px)
    yield
    return (yield from scene.paint(camera.viewport, camera.scale))
