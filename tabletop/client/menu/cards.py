"""The encounters on offer. Each is read and pictured a little at a time, after the menu has appeared."""

from collections.abc import Generator
from contextlib import suppress
from copy import copy
from importlib import import_module
from pathlib import Path

import pygame

from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import EDGE, FAINT, WELL
from tabletop.geometry.shapes import footprint
from tabletop.pacing import Work, aside
from tabletop.paths import ENCOUNTERS, user_folder
from tabletop.reading import FileError, read_toml
from tabletop.render.colours import ACCENT, BAD, MUTED, PANEL, PANEL_LIGHT
from tabletop.rules import find_ruleset
lazy from tabletop.client.menu.thumbnails import thumbnail
lazy from tabletop.files.encounters import Encounter, load_encounter

WORDS = 108  # the height of what is written under a card's picture
PAINTING = ("PIL.Image", "tabletop.render.scene")  # imported one to a step, since together they would stall the menu


class Card:
    def __init__(self, path: Path, own: bool, changed: float) -> None:
        self.path, self.changed = path, changed
        self.own = own  # the user's, and not one that we ship
        self._unreadable = ""
        try:
            data = read_toml(path)
        except FileError as error:
            data, self._unreadable = {}, str(error)
        self.name, self.blurb = str(data.get("name", path.stem))[:200], str(data.get("blurb", ""))[:2000]
        self._rules = str(data.get("ruleset", ""))[:100]
        self.ruleset = self._rules.replace("-", " ").title()  # until the ruleset has been loaded, and can say
        self.shelf = "own" if own else self._rules  # the tab that it is under
        self.figures = len(figures) if isinstance(figures := data.get("figure"), list) else 0
        self._forget()

    def _forget(self) -> None:
        self.encounter: Encounter | None = None  # until it has been read, and if it has a `problem`
        self.problem = self._unreadable
        self._picture: pygame.Surface | None = None
        self._fitted: pygame.Surface | None = None
        self._scale = 0.0  # of the interface, that the picture is for
        self._work: Work | None = None

    @property
    def unread(self) -> bool:
        return not (self.encounter or self.problem)

    def afresh(self) -> Card:
        """A twin that is still to be read."""
        twin = copy(self)
        twin._forget()
        return twin

    def work(self, scale: float) -> Work | None:
        """What is left to do, if anything."""
        if not (self._work or self.problem) and self._scale < scale:
            self._work = self._prepare(scale)
        return self._work

    def _prepare(self, scale: float) -> Work:
        try:
            self.encounter = encounter = self.encounter or (yield from self._read())
            for module in PAINTING:
                yield
                import_module(module)
            yield
            self._picture, self._fitted = (yield from thumbnail(encounter, self.path, scale)), None
        except FileError as error:
            self.problem = str(error)
        finally:
            self._work, self._scale = None, scale

    def _load(self) -> Encounter:
        """The slow part, the first time or for a large file. It uses no kept geometry, which threads can't share."""
        with suppress(ValueError):  # reading the file will say so, with the place
            self.ruleset = find_ruleset(self._rules).title
        return load_encounter(self.path, unfinished=True)

    def _read(self) -> Generator[None, None, Encounter]:
        encounter = yield from aside(self._load)
        for piece in encounter.board.pieces:
            yield
            footprint(piece.shape)  # half of the work of setting up the game, which is one step
        yield
        _ = encounter.game
        return encounter

    def draw(self, ui: Ui, box: Box, selected: bool) -> tuple[bool, bool]:
        """Whether it was clicked, and whether twice."""
        touch = ui.area(box, self.name)
        if not ui.shows(box):
            return False, False
        ui.fill(box, PANEL_LIGHT if touch.hovered else PANEL, 8, ACCENT if selected else EDGE)
        inner = box.inset(8)
        self._draw_picture(ui, inner.row(inner.room[1] - WORDS, 8))
        inner = inner.inset(4, 0)
        source = self.ruleset + "  ·  yours" * self.own
        ui.label(inner.row(16, 0), source.strip(" ·").upper(), 10.5, ACCENT, bold=True)
        ui.paragraph(inner, self.name, 15, bold=True, most=2, gap=2)
        words = "This file has a fault. Pick it to read why." if self.problem else self.blurb
        ui.paragraph(inner, words, 12.5, BAD if self.problem else MUTED, most=int(inner.room[1] // 17.5))
        return touch.clicked, touch.double

    def _draw_picture(self, ui: Ui, frame: Box) -> None:
        ui.fill(frame, WELL, 4)
        if not self._picture:
            ui.icon(frame, "warning" if self.problem else "picture", FAINT, 32)
            return
        picture = self._picture
        if not self._fitted or self._fitted.get_size() != frame.size:
            part = frame.fit(picture.get_rect()).clip(picture.get_rect())
            self._fitted = pygame.transform.smoothscale(picture.subsurface(part), frame.size)
        ui.surface.blit(self._fitted, frame)


def find_cards(known: list[Card]) -> list[Card]:
    """Ours by ruleset, the smallest first, then the user's. One whose file hasn't changed is kept."""
    kept, cards = {(card.path, card.changed): card for card in known}, []
    for folder in (ENCOUNTERS, user_folder("encounters")):
        for path in sorted(folder.glob("*.toml")):
            with suppress(OSError):
                changed, own = path.stat().st_mtime, folder != ENCOUNTERS
                old = kept.get((path, changed))
                # The user's may name a map that has been edited since.
                card = Card(path, own, changed) if old is None else old.afresh() if own else old
                if card.ruleset or card.problem:  # a map or party may lie beside the encounter that names it
                    cards.append(card)
    ours = sorted((card for card in cards if not card.own), key=lambda card: card.figures)
    shelves = [card.shelf for card in ours]
    return sorted(ours, key=lambda card: shelves.index(card.shelf)) + [card for card in cards if card.own]
