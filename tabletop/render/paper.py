"""Sheets of paper, and binding them into a PDF."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import pygame

from tabletop.board import Board
from tabletop.reading import refusal
from tabletop.render.colours import INK, WHITE, Colour
from tabletop.render.pens import to_pillow
from tabletop.render.text import ellipsis, text

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (297 / 25.4, 210 / 25.4), "letter": (11.0, 8.5)}  # inches
DPI = 150
MARGIN = DPI // 2
MOST_PAGES = 300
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
        self._leaves: list[io.BytesIO] = []

    def step(self) -> bool:
        """Add a page; whether any are left."""
        if self.done < self.pages:
            # Each is a PDF of its own, since Pillow adds to one only by reading through a copy of all of it.
            self._leaves.append(leaf := io.BytesIO())
            to_pillow(next(self._sheets)).save(leaf, "PDF", resolution=DPI, quality=90)
            self.done += 1
        return self.done < self.pages

    def finish(self) -> bytes:
        from pypdf import PdfReader, PdfWriter

        while self.step():
            pass
        book, file = PdfWriter(), io.BytesIO()
        book.add_metadata({"/Title": self.title})
        for leaf in self._leaves:
            book.add_page(PdfReader(leaf).pages[0])
        book.write(file)
        return file.getvalue()
