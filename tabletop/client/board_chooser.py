"""Choosing a board, from pictures of the user's maps and ours."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pygame

from tabletop.board import Board
from tabletop.client import opening
from tabletop.client.dialogs import FRAME, Dialog
from tabletop.client.file_dialog import ask_for_file
from tabletop.client.recovery import Kind, LostList, Recover
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.client.widgets.paint import EDGE, FAINT, WELL
from tabletop.files.maps import load_map
from tabletop.files.telling import kind_of
from tabletop.pacing import PACER, Work, aside
from tabletop.paths import MAPS, user_folder
from tabletop.reading import FileError
from tabletop.render.colours import ACCENT, BAD, MUTED, PANEL, PANEL_LIGHT
from tabletop.render.image import fitted_width, miniature
lazy from tabletop.client.app import App

ACROSS, CARD = 4, 168


@dataclass
class _Card:
    path: Path
    own: bool
    board: Board | None = None
    picture: pygame.Surface | None = None
    problem: str = ""
    work: Work | None = None

    def prepare(self, size: tuple[int, int]) -> Work:
        try:
            self.board = board = yield from aside(partial(load_map, self.path))
            self.picture = yield from miniature(board, fitted_width(board, size))
        except FileError as error:
            self.problem = str(error)


class BoardChooser(Dialog):
    """`use` gets the file chosen. `others` are further ways to a board, and `above` draws what is asked first."""

    def __init__(
        self,
        app: App,
        use: Callable[[Path], object],
        others: Sequence[Entry] = (),
        *,
        title: str = "Choose a board",
        lost: tuple[Kind, Recover] | None = None,
        above: Callable[[Ui, Box], None] | None = None,
    ) -> None:
        super().__init__(title, 880)
        self.app, self.use, self.others, self.above = app, use, others, above
        self.lost = LostList(app, self, *lost) if lost else None
        self.cards = []
        for folder in (user_folder("maps"), MAPS):
            for path in sorted(folder.glob("*.toml")):
                with suppress(FileError):
                    self.cards += [_Card(path, folder != MAPS)] if kind_of(path) == "map" else []
        self._spare = False  # whether this frame may still take up a card

    def body(self, ui: Ui, box: Box) -> None:
        top, self._spare = box.y, bool(self._height) and not self.app.in_use
        if self.lost:
            self.lost.draw(ui, box)
        if self.above:
            self.above(ui, box)
        bring, *places = box.row(38, 10).split(1 + len(self.others))
        if ui.button(
            bring,
            "Open or import a map…",
            "folder",
            "A Universal VTT file, a map, or a picture to trace. Or drop one on the window.",
        ):
            ask_for_file(self.app, "Open or import a map", "imports", opening.SUFFIXES, self.pick)
        for entry, place in zip(self.others, places, strict=True):
            if ui.button(place, entry.label, entry.icon, entry.hint):
                self.close()
                if entry.action:
                    entry.action()
        room = ui.window.room[1] - FRAME - 40 - (box.y - top) / ui.scale
        with ui.scroll(box.row(min(room, (CARD + 8) * -(-len(self.cards) // ACROSS) + 4), 0), "boards") as rows:
            for start in range(0, len(self.cards), ACROSS):
                for card, place in zip(self.cards[start:], rows.row(CARD, 8).split(ACROSS, 8), strict=False):
                    self._draw_card(ui, place, card)

    def pick(self, path: Path) -> None:
        self.use(path)
        self.close()

    def dropped(self, path: Path) -> None:
        self.pick(path)

    def _draw_card(self, ui: Ui, box: Box, card: _Card) -> None:
        name = card.board.name if card.board and card.board.name else card.path.stem
        touch = ui.area(box, name, card.problem[:600])
        if touch.clicked:
            self.pick(card.path)
        if not ui.shows(box):
            return
        ui.fill(box, PANEL_LIGHT if touch.hovered else PANEL, 8, ACCENT if touch.hovered else EDGE)
        box = box.inset(6)
        words = box.foot(20, 4)
        ui.fill(box, WELL, 4)
        if card.picture:
            ui.surface.blit(card.picture, card.picture.get_rect(center=box.center))
        else:
            ui.icon(box, "warning" if card.problem else "picture", FAINT, 32)
            if not card.problem:
                ui.unsettled = True
                if self._spare:
                    card.work, self._spare = card.work or card.prepare(box.size), False
                    PACER.later(card.work)
        if card.own:
            ui.label(words.last(36), "yours", 11, MUTED, align="right")
        ui.label(words, name, 13, BAD if card.problem else ACCENT if touch.hovered else MUTED, bold=True)
