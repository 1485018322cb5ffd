"""The text being typed, with its caret and selection."""

import math
import re
from dataclasses import dataclass, field

import pygame

from tabletop.client.widgets.canvas import COMMAND
from tabletop.render.bidi import reads_leftwards

_UNTYPABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")


def number_in(typed: str) -> float | None:
    """With a decimal point or comma, and either minus sign."""
    try:
        number = float(typed.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


@dataclass(slots=True)
class Editing:
    text: str
    longest: int
    lines: bool
    caret: int = 0
    anchor: int = 0  # the selection's other end
    shift: int = 0  # pixels scrolled out of view
    undone: list[str] = field(default_factory=list)

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def go(self, place: int, selecting: bool = False) -> None:
        self.caret = min(max(0, place), len(self.text))
        if not selecting:
            self.anchor = self.caret

    def select(self, start: int, end: int) -> None:
        self.go(start)
        self.go(end, selecting=True)

    def select_word(self) -> None:
        for word in re.finditer(r"\S+", self.text):
            if word.start() <= self.caret <= word.end():
                return self.select(*word.span())

    def put(self, typed: str) -> None:
        """In place of the selection."""
        start, end = self.span
        typed = typed[: 2 * self.longest].replace("\r\n", "\n").replace("\t", " ")
        typed = _UNTYPABLE.sub("", typed if self.lines else " ".join(typed.splitlines()))
        typed = typed[: max(0, self.longest - len(self.text) + end - start)]
        self.undone = [*self.undone[-200:], self.text]
        self.text = self.text[:start] + typed + self.text[end:]
        self.go(start + len(typed))

    def _beside(self, way: int, by_word: bool) -> int:
        if not by_word:
            return self.caret + way
        ahead = self.text[self.caret :] if way > 0 else self.text[: self.caret][::-1]
        word = re.match(r"\W*\w*", ahead)
        return self.caret + way * (word.end() if word else 0)

    def press(self, key: int, mod: int) -> None:
        """Any key whose meaning doesn't depend on how the lines are wrapped."""
        # Ctrl with Alt is AltGr, which types a letter.
        command, shift = bool(mod & COMMAND and not mod & pygame.KMOD_ALT), bool(mod & pygame.KMOD_SHIFT)
        start, end = self.span
        way = -1 if key in (pygame.K_LEFT, pygame.K_BACKSPACE) else 1
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            way = -way if reads_leftwards(self.text) else way
            collapse = start < end and not shift
            self.go((start if way < 0 else end) if collapse else self._beside(way, command), shift)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.go(self._beside(way, command), selecting=True)
            self.put("")
        elif command and key == pygame.K_a:
            self.select(0, len(self.text))
        elif command and key in (pygame.K_c, pygame.K_x) and start < end:
            pygame.scrap.put_text(self.text[start:end])
            if key == pygame.K_x:
                self.put("")
        elif command and key == pygame.K_v:
            self.put(pygame.scrap.get_text())
        elif command and key == pygame.K_z and self.undone:
            self.text = self.undone.pop()
            self.go(self.caret)
