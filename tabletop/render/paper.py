"""Sheets of paper, and binding them into a PDF."""

import io
from collections.abc import Callable, Iterator
from typing import Literal

import pygame
lazy import joblib
lazy from pypdf import PdfReader, PdfWriter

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
GATHERING = 12  # pages that one process paints together
MOST_WORKERS = 6  # each takes some 200 MB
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


Sheets = Callable[[range], Iterator[pygame.Surface]]  # paints these pages, counted from 0


def _leaf(sheet: pygame.Surface) -> bytes:
    """A PDF of one page. Pillow adds to a PDF only by reading through a copy of all of it."""
    file = io.BytesIO()
    to_pillow(sheet).save(file, "PDF", resolution=DPI, quality=90)
    return file.getvalue()


def _leaves(sheets: Sheets, numbers: range) -> list[bytes]:
    return [*map(_leaf, sheets(numbers))]


class Printing:
    """A PDF in the making. A window calls `step` between frames, and shows `done` out of `pages`."""

    def __init__(self, title: str, pages: int, sheets: Sheets) -> None:
        self.title, self.pages, self._sheets = title, pages, sheets
        self._coming: Iterator[pygame.Surface] | None = None
        self._leaves: list[bytes] = []

    @property
    def done(self) -> int:
        return len(self._leaves)

    def step(self) -> bool:
        """Add a page; whether any are left."""
        if self.done < self.pages:
            self._coming = self._coming or self._sheets(range(self.done, self.pages))
            self._leaves.append(_leaf(next(self._coming)))
        return self.done < self.pages

    def on_every_core(self) -> Iterator[int]:
        """Add the rest, giving `done` as it grows. A short print isn't worth starting other processes for."""
        if self.pages - self.done < 3 * GATHERING:
            while self.step():
                yield self.done
            return
        self._coming, rest = None, range(self.done, self.pages)
        runs = [rest[start : start + GATHERING] for start in range(0, len(rest), GATHERING)]
        workers = joblib.Parallel(min(joblib.cpu_count(), len(runs), MOST_WORKERS), return_as="generator", batch_size=1)
        for leaves in workers(joblib.delayed(_leaves)(self._sheets, run) for run in runs):
            self._leaves += leaves
            yield self.done

    def finish(self) -> bytes:
        while self.step():
            pass
        book, file = PdfWriter(), io.BytesIO()
        book.add_metadata({"/Title": self.title})
        for leaf in self._leaves:
            book.add_page(PdfReader(io.BytesIO(leaf)).pages[0])
        book.write(file)
        return file.getvalue()
