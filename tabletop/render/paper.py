"""Sheets of paper, and binding them into a PDF."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import pygame
from PIL import Image

from tabletop.board import Board
from tabletop.reading import refusal
from tabletop.render.colours import INK, WHITE, Colour
from tabletop.render.text import ellipsis, text

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (297 / 25.4, 210 / 25.4), "letter": (11.0, 8.5)}  # inches
DPI = 150
MARGIN = DPI // 2
MOST_PAGES = 300
GATHERING = 10  # pages that are added to the PDF together, since each addition reads through all of it
GREY: Colour = (96, 100, 108)


def blank(paper: Paper) -> pygame.Surface:
    """A landscape page."""
    page = pygame.Surface([round(side * DPI) for side in PAPERS[paper]], depth=32)
    page.fill(WHITE)
    return page


def headed(paper: Paper, title: str, note: str) -> tuple[pygame.Surface, pygame.Rect]:
    """A page with a heading, and the room left under it."""
    page = blank(paper)
    room = page.get_rect().inflate(-2 * MARGIN, -2 * MARGIN)
    page.blit(text(ellipsis(title, 34, room.w, True), 34, INK, True), (room.x, room.y - 12))
    page.blit(text(ellipsis(note, 20, room.w), 20, GREY), (room.x, room.y + 36))
    return page, pygame.Rect(room.x, room.y + 78, room.w, room.h - 78)


def check_length(board: Board, pages: int) -> None:
    if pages > MOST_PAGES:
        raise refusal(board.name, f"this would take {pages:,} pages, and the limit is {MOST_PAGES}; make a PNG instead")


@dataclass
class Printing:
    """A PDF in the making. A window calls `step` between frames, and shows `done` out of `pages`."""

    title: str
    pages: int
    _sheets: Iterator[pygame.Surface]
    done: int = 0

    def __post_init__(self) -> None:
        self._file = io.BytesIO()
        self._unbound: list[Image.Image] = []

    def step(self) -> bool:
        """Add a page; whether any are left."""
        if self.done < self.pages:
            sheet = next(self._sheets)
            self._unbound.append(Image.frombytes("RGB", sheet.size, pygame.image.tobytes(sheet, "RGB")))
            self.done += 1
            if len(self._unbound) == GATHERING or self.done == self.pages:
                self._bind()
        return self.done < self.pages

    def _bind(self) -> None:
        (first, *rest), self._unbound = self._unbound, []
        self._file.seek(0)
        options = {"resolution": DPI, "quality": 90, "title": self.title, "append": self.done > 1 + len(rest)}
        first.save(self._file, "PDF", save_all=True, append_images=rest, **options)

    def finish(self) -> bytes:
        while self.step():
            pass
        return self._file.getvalue()
