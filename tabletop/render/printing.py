"""A board for the real table: as a PNG, or tiled over paper at true scale."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import pygame

from tabletop.board import Board, Figure
from tabletop.board.layout import CM_PER_INCH, INCHES_PER
from tabletop.board.picture import is_withheld
from tabletop.render.camera import Camera
from tabletop.render.colours import INK, WHITE
from tabletop.render.image import board_image, fitted_image
from tabletop.render.painter import BoardPainter
from tabletop.render.paper import DPI, GREY, Paper, Printing, blank, check_length, headed
from tabletop.render.pens import png
from tabletop.render.text import ellipsis, pill, text
from tabletop.render.tokens import TokenLook

TILE = (10, 7)  # inches of board on a landscape page, which leaves a printer's margins on A4 and Letter
BLEED = 9  # pixels printed past the cut, so that a cut a little wide leaves no white line
LARGEST_PNG = 64_000_000  # pixels


def png_width(board: Board, asked: int | None = None) -> int:
    """40 pixels to an inch unless asked otherwise, and never so large that it can't be opened."""
    width = asked or min(max(round(board.size[0] * 40), 1200), 4000)
    return min(width, int(math.sqrt(LARGEST_PNG * board.size[0] / board.size[1])) + 1, 16_000)


def png_bytes(
    board: Board,
    width_px: int | None = None,
    figures: Iterable[tuple[Figure, TokenLook]] = (),
    *,
    sides: Sequence[str] = (),
    rulers: bool = True,
    storey: float | None = None,
) -> bytes:
    board = board.shareable()
    figures = [(body, replace(look, picture=None) if is_withheld(look.picture) else look) for body, look in figures]
    image = board_image(board, png_width(board, width_px), figures, sides=sides, rulers=rulers, storey=storey)
    return png(image)


def tiled(board: Board, paper: Paper = "a4", *, sides: Sequence[str] = (), storey: float | None = None) -> Printing:
    """A key, then the board at true scale, on pages turned whichever way takes fewer."""
    board = board.shareable()

    def grid(tile: tuple[int, int]) -> tuple[int, int]:
        across, down = (max(1, math.ceil(side / size - 1e-6)) for side, size in zip(board.size, tile, strict=True))
        return across, down

    tile = min(TILE, (TILE[1], TILE[0]), key=lambda tile: math.prod(grid(tile)))
    across, down = grid(tile)
    check_length(board, 1 + across * down)
    cells = [(column, row) for row, column in product(range(down), range(across))]

    def sheets(numbers: range) -> Iterator[pygame.Surface]:
        if 0 in numbers:
            yield _key(board, paper, sides, storey, tile, cells)
        painter, camera = BoardPainter(patient=True), Camera((0, 0, *(side * DPI + 2 * BLEED for side in tile)), DPI)
        camera.ui_scale = 1.8
        art = pygame.Surface(camera.viewport.size, depth=32)
        for column, row in (cells[number - 1] for number in numbers if number):
            camera.centre_on(((column + 0.5) * tile[0], (row + 0.5) * tile[1]))
            painter.draw(art, board, camera, storey, sides=sides, rulers=False)
            on_board = pygame.Rect(camera.origin, [round(side * DPI) for side in board.size])
            yield _tile_page(board, paper, art, on_board.clip(art.get_rect()), _name(column, row))

    return Printing(board.name, 1 + across * down, sheets)


def _name(column: int, row: int) -> str:
    """As in a spreadsheet: A1, B1 and on to AA1."""
    laps, letter = divmod(column, 26)
    return f"{chr(64 + laps) if laps else ''}{chr(65 + letter)}{row + 1}"


def _key(
    board: Board,
    paper: Paper,
    sides: Sequence[str],
    storey: float | None,
    tile: tuple[int, int],
    cells: list[tuple[int, int]],
) -> pygame.Surface:
    size = " × ".join(f"{round(side / INCHES_PER[board.unit], 2):g}" for side in board.size)
    note = "Print at 100% or actual size, never fit to page. Cut along the corner marks, and match the crosses."
    page, room = headed(paper, board.name, f"{size} {board.unit}. {note}")
    image, camera = fitted_image(board, room.size, sides=sides, storey=storey)
    for column, row in cells:
        corner = camera.to_screen((column * tile[0], row * tile[1]))
        box = pygame.Rect(corner, [side * camera.scale + 1 for side in tile]).clip(camera.viewport)
        pygame.draw.rect(image, WHITE, box, 1)
        tag = pill(_name(column, row), 22)
        image.blit(tag, tag.get_rect(center=box.center))
    page.blit(image, image.get_rect(midtop=room.midtop))
    return page


def _tile_page(board: Board, paper: Paper, art: pygame.Surface, used: pygame.Rect, name: str) -> pygame.Surface:
    upright = art.height > art.width
    page = blank(paper)
    _footer(page, f"{name}   {board.name}")
    page = pygame.transform.rotate(page, 90) if upright else page
    place = art.get_rect(center=page.get_rect().center).move((-12, 0) if upright else (0, -12))
    page.blit(art, used.move(place.topleft), used)
    cut = place.inflate(-2 * BLEED, -2 * BLEED).clip(used.move(place.topleft))
    for (x, out_x), (y, out_y) in product(((cut.left, -1), (cut.right, 1)), ((cut.top, -1), (cut.bottom, 1))):
        pygame.draw.line(page, INK, (x, y + out_y * (BLEED + 2)), (x, y + out_y * (BLEED + 20)))
        pygame.draw.line(page, INK, (x + out_x * (BLEED + 2), y), (x + out_x * (BLEED + 20), y))
    for x, y in (cut.midtop, cut.midbottom, cut.midleft, cut.midright):
        for colour, width in ((INK, 3), (WHITE, 1)):
            pygame.draw.line(page, colour, (x - BLEED, y), (x + BLEED, y), width)
            pygame.draw.line(page, colour, (x, y - BLEED), (x, y + BLEED), width)
    return page


def _footer(page: pygame.Surface, words: str) -> None:
    """The page's name, and bars to check with a ruler."""
    left, y = (page.width - TILE[0] * DPI) // 2 + 20, (page.height + TILE[1] * DPI) // 2 + 26
    name = text(ellipsis(words, 22, 5 * DPI, True), 22, INK, True)
    page.blit(name, name.get_rect(midleft=(left, y)))
    for x, inches, length in ((6 * DPI, 1.0, "1 in"), (7.5 * DPI, 5 / CM_PER_INCH, "5 cm")):
        bar = pygame.draw.rect(page, INK, (left + x, y - 4, round(inches * DPI), 8))
        label = text(length, 18, GREY)
        page.blit(label, label.get_rect(midright=(bar.x - 8, y)))
