"""The encounters on offer. Each is read and pictured a little at a time, after the menu has appeared."""

from __future__ import annotations

import hashlib
import io
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import EDGE, FAINT, WELL
from tabletop.files.writing import write_atomically
from tabletop.paths import ENCOUNTERS, user_folder
from tabletop.reading import FileError, read_toml
from tabletop.render.colours import ACCENT, BAD, MUTED, PANEL, PANEL_LIGHT

if TYPE_CHECKING:
    from tabletop.files.encounters import Encounter
    from tabletop.render.scene import Painting

PICTURE = (340, 210)  # the most that a card shows, in logical pixels
WORDS = 108  # the height of what is written under it
PAINTING_SLICE = 0.012  # seconds a frame
FIRST = ENCOUNTERS / "pump-house.toml"  # the one to start with


@dataclass(eq=False)
class Card:
    path: Path
    own: bool  # the user's, and not one that we ship
    changed: float
    name: str = ""
    blurb: str = ""
    ruleset: str = ""
    shelf: str = ""  # the tab that it is under
    problem: str = ""
    _encounter: Encounter | None = None
    _picture: tuple[float, pygame.Surface] | None = None  # with the UI scale that it was made for
    _painting: tuple[float, Painting] | None = None
    _fitted: pygame.Surface | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self.name = self.path.stem
        try:
            data = read_toml(self.path)
        except FileError as error:
            self.problem = str(error)
        else:
            self.name = str(data.get("name", self.name))[:200]
            self.blurb, self.ruleset = str(data.get("blurb", ""))[:2000], str(data.get("ruleset", ""))[:100]
        self.shelf = "own" if self.own else self.ruleset
        self.ruleset = self.ruleset.replace("-", " ").title()  # until the ruleset has been loaded, and can say

    @property
    def encounter(self) -> Encounter | None:
        """None if the file is faulty, and then `problem` says how."""
        if self._encounter is None and not self.problem:
            from tabletop.files.encounters import load_encounter

            try:
                self._encounter = load_encounter(self.path)
                self.ruleset = self._encounter.rules.title
            except FileError as error:
                self.problem = str(error)
        return self._encounter

    def prepare(self, scale: float) -> bool:
        """Do one more piece of the work. False if there was none left."""
        if self.problem or (self._picture and self._picture[0] >= scale):
            return False
        if self._encounter is None:
            _ = self.encounter
            return True
        scale, painting = self._painting = self._painting or (scale, _thumbnail(self._encounter, self.path, scale))
        until = time.perf_counter() + PAINTING_SLICE
        try:
            while time.perf_counter() < until:
                next(painting)
        except StopIteration as done:
            self._picture, self._painting, self._fitted = (scale, done.value), None, None
        return True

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
        picture = self._picture[1]
        if not self._fitted or self._fitted.get_size() != frame.size:
            part = frame.fit(picture.get_rect()).clip(picture.get_rect())
            self._fitted = pygame.transform.smoothscale(picture.subsurface(part), frame.size)
        ui.surface.blit(self._fitted, frame)


def find_cards(known: list[Card]) -> list[Card]:
    """Ours by ruleset, then the user's. One whose file hasn't changed is kept."""
    kept, cards = {(card.path, card.changed): card for card in known}, []
    for folder in (ENCOUNTERS, user_folder("encounters")):
        found = []
        for path in sorted(folder.glob("*.toml")):
            with suppress(OSError):
                changed, own = path.stat().st_mtime, folder != ENCOUNTERS
                old = kept.get((path, changed))
                # The user's may name a map that has been edited since.
                card = old if old and not own else Card(path, own, changed)
                if card.ruleset or card.problem:  # a map or party may lie beside the encounter that names it
                    found.append(card)
        cards += found
    lead = next((card.shelf for card in cards if card.path == FIRST), None)
    return sorted(cards, key=lambda card: (card.own, card.path != FIRST, card.shelf != lead, card.shelf))


def _thumbnail(encounter: Encounter, path: Path, scale: float) -> Painting:
    game, board = encounter.game, replace(encounter.board, zones=(), objectives=())  # their labels would fill it
    width = round(scale * max(PICTURE[0], min(PICTURE[1] * board.size[0] / board.size[1], 3 * PICTURE[0])))
    # Nothing that a side is meant to find out in play.
    shown = [t for t in game.tokens.values() if t.presence == "board" and not (t.hidden or game.setup.fog)]
    name = hashlib.sha256(bytes(path)).hexdigest()[:16]
    version = hashlib.sha256(repr((board, shown, width)).encode()).hexdigest()[:16]
    kept = user_folder("thumbnails") / f"{name}-{version}.png"
    with suppress(OSError, pygame.error):
        return pygame.image.load(kept).convert(32)

    from tabletop.client.play.marks import side_index
    from tabletop.render.image import image_camera
    from tabletop.render.scene import Scene, View
    from tabletop.render.tokens import TokenLook, draw_tokens

    figures = [(token.body, TokenLook(side=side_index(game, token.side), icon=token.icon)) for token in shown]
    camera, data = image_camera(board, width), io.BytesIO()
    yield
    picture = yield from Scene(board, View()).paint(camera.viewport, camera.scale)
    draw_tokens(picture, camera, figures)
    yield
    pygame.image.save(picture, data, "png")
    with suppress(OSError, FileError):
        for stale in kept.parent.glob(f"{name}-*.png"):
            stale.unlink()
        write_atomically(kept, data.getvalue())
    return picture
