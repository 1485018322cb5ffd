"""The log. Only the rows in view are laid out, so its length costs nothing."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import pygame

from tabletop.client.file_dialog import ask_where
from tabletop.client.widgets import Ui
from tabletop.files.writing import write_atomically
from tabletop.game.log import Log
from tabletop.render.colours import ACCENT, LINE, MUTED, TEXT, TONES, Colour
from tabletop.render.pens import clipped
from tabletop.render.text import text, wrap
from tabletop.rules.core import Said
lazy from tabletop.client.app import App

_COLOURS: dict[str, Colour] = {**TONES, "heading": ACCENT, "roll": (196, 206, 222)}
Row = tuple[str, int, Colour, bool]


@lru_cache(512)
def _rows(line: Said, wide: int, scale: float) -> tuple[Row, ...]:
    heading = line.tone == "heading"
    size, small = round((14 if heading else 13) * scale), round(11 * scale)
    rows = [(words, size, _COLOURS.get(line.tone, TEXT), heading) for words in wrap(line.text, size, wide, heading)]
    detail = " · ".join(filter(None, (line.detail, "For the GM alone" * (line.audience == ()))))
    return (*rows, *((words, small, MUTED, False) for words in (wrap(detail, small, wide) if detail else ())))


def export_log(app: App, name: str, log: Log) -> None:
    def write(path: Path) -> None:
        write_atomically(path, log.text().encode())

    ask_where(app, "Export the log", "logs", f"{name} log", ".txt", write)


class LogPanel:
    def __init__(self) -> None:
        self.last: int | None = None  # how many lines reach down to its foot; None follows the newest
        self.shown: list[Said] = []
        self._count = 0

    def draw(self, ui: Ui, rect: pygame.Rect, lines: Sequence[Said]) -> None:
        box = ui.box(rect)
        self._count = len(lines)
        if ui.area(rect, "Log").hovered and ui.event.type == pygame.MOUSEWHEEL:
            self.last = max(1, (len(lines) if self.last is None else self.last) - 2 * ui.event.y)
        self.last = None if self.last is None or self.last >= len(lines) else self.last
        end = len(lines) if self.last is None else self.last
        track = box.last(10, 2)
        self.shown, y, placed, rules = [], box.bottom, [], []
        while y > box.top and len(self.shown) < end:
            line = lines[end - 1 - len(self.shown)]
            self.shown.append(line)
            ui.said.append(line.text)
            for words, size, colour, bold in reversed(_rows(line, box.w, ui.scale)):
                y -= round(size * 1.35)
                placed.append((text(words, size, colour, bold), y))
            y -= ui.px(12 if line.tone == "heading" else 4)
            rules += [y + ui.px(7)] if line.tone == "heading" and len(self.shown) < end else []
        lift = max(y - box.top, 0)  # a short log starts at the top
        with clipped(ui.surface, box):
            ui.surface.fblits([(image, (box.x, top - lift)) for image, top in placed])
            for top in rules:
                pygame.draw.line(ui.surface, LINE, (box.x, top - lift), (box.right, top - lift))
        if y < box.top or self.last is not None:
            self._draw_bar(ui, track, end)
        if self.last is not None and ui.button(box.foot(26).last(96), "Latest", icon="down"):
            self.last = None

    def _draw_bar(self, ui: Ui, track: pygame.Rect, end: int) -> None:
        thumb = track.inflate(-ui.px(4), 0)
        thumb.h = min(track.h, max(ui.px(24), track.h * len(self.shown) // (self._count + 1)))
        travel = max(track.h - thumb.h, 1)
        thumb.y += travel * (end - 1) // max(self._count - 1, 1)
        area = ui.area(track, "Scroll the log")
        if area.held:
            share = (ui.mouse[1] - track.y - thumb.h / 2) / travel
            self.last = max(1, round(share * self._count))
        pygame.draw.rect(ui.surface, MUTED if area.hovered or area.held else LINE, thumb, border_radius=thumb.w)
