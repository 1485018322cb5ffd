"""Choosing a board, or picking up work that was never saved."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from tabletop.board import Board
from tabletop.client import opening
from tabletop.client.dialogs import FRAME, Dialog, Question
from tabletop.client.file_dialog import when
from tabletop.client.staging.edits import EMPTY_TABLE
from tabletop.client.staging.unsaved import discard, unsaved_work
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import EDGE, FAINT, WELL
from tabletop.files.maps import load_map
from tabletop.files.telling import kind_of
from tabletop.paths import MAPS, user_folder
from tabletop.reading import FileError
from tabletop.render.colours import ACCENT, BAD, MUTED, PANEL, PANEL_LIGHT
from tabletop.render.image import fitted_image

if TYPE_CHECKING:
    from tabletop.client.staging.screen import StagingScreen

ACROSS, CARD = 4, 168


@dataclass
class _Card:
    path: Path
    own: bool
    board: Board | None = None
    picture: pygame.Surface | None = None
    problem: str = ""


class BoardsDialog(Dialog):
    """With `starting`, it also offers the ruleset and any unsaved work."""

    def __init__(self, screen: StagingScreen, starting: bool = False) -> None:
        super().__init__("Stage an encounter" if starting else "Choose a board", 880)
        self.screen, self.starting = screen, starting
        self.cards = []
        for folder in (user_folder("maps"), MAPS):
            for path in sorted(folder.glob("*.toml")):
                with suppress(FileError):
                    self.cards += [_Card(path, folder != MAPS)] if kind_of(path) == "map" else []
        in_use = {other.draft.copy_folder for other in screen.app.screens if isinstance(other, type(screen))}
        self.unsaved = unsaved_work(in_use) if starting else []
        self._spare = False  # whether this frame may still read or picture a board

    def body(self, ui: Ui, box: Box) -> None:
        screen, top = self.screen, box.y
        self._spare = bool(self._height) and not screen.app.in_use
        if self.unsaved:
            ui.heading(box, "Unsaved work")
            for index, row in ui.rows(box.row(32 * min(len(self.unsaved), 3)), "unsaved", len(self.unsaved), 32):
                changed, path = self.unsaved[index]
                if ui.tool(row, f"Discard {path.stem}", "trash", True, kind="flat", icon_only=True):
                    text = f"The unsaved work on {path.stem} will be lost."
                    screen.app.show(Question("Discard it?", text, [("Discard", partial(self._discard, path))]))
                if ui.button(row, f"Carry on with {path.stem}", "warning", note=when(changed), kind="flat"):
                    screen.recover(path)
                    self.close()
        if self.starting:
            ui.heading(box, "Rules")
            items = [(rules, rules.title, rules.blurb) for rules in screen.rulesets]
            screen.use_rules(ui.segmented(box.row(36), "Ruleset", screen.draft.encounter.rules, items))
            ui.heading(box, "Board")
        draw, bring, empty = box.row(38, 10).split(3)
        if ui.button(draw, "Draw a board", "edit", "Opens the map editor, and comes back here."):
            self.close()
            screen.edit_board(None)
        if ui.button(bring, "Open or import a map…", "folder", "A Universal VTT file, a map, or a picture to trace."):
            screen.pick_file("A map to stage on", "maps", opening.SUFFIXES, self._use)
        if ui.button(empty, "An empty table", "grid"):
            self.close()
            with screen.draft.choosing():
                screen.use_board(EMPTY_TABLE)
        room = ui.window.room[1] - FRAME - 40 - (box.y - top) / ui.scale
        with ui.scroll(box.row(min(room, (CARD + 8) * -(-len(self.cards) // ACROSS) + 4), 0), "boards") as rows:
            for start in range(0, len(self.cards), ACROSS):
                for card, place in zip(self.cards[start:], rows.row(CARD, 8).split(ACROSS, 8), strict=False):
                    self._draw_card(ui, place, card)

    def _use(self, path: Path) -> None:
        self.screen.use_map(path)
        self.close()

    def _discard(self, path: Path) -> None:
        discard(path)
        self.unsaved = [found for found in self.unsaved if found[1] != path]

    def _draw_card(self, ui: Ui, box: Box, card: _Card) -> None:
        name = card.board.name if card.board and card.board.name else card.path.stem
        touch = ui.area(box, name, card.problem[:600])
        if touch.clicked:
            self._use(card.path)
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
                self._prepare(card, box.size)
        if card.own:
            ui.label(words.last(36), "yours", 11, MUTED, align="right")
        ui.label(words, name, 13, BAD if card.problem else ACCENT if touch.hovered else MUTED, bold=True)

    def _prepare(self, card: _Card, size: tuple[int, int]) -> None:
        if self._spare:
            self._spare = False
            try:
                card.board = load_map(card.path)
                card.picture, _ = fitted_image(replace(card.board, zones=(), objectives=()), size)
            except FileError as error:
                card.problem = str(error)
