"""Menus, dropdowns and tooltips: what floats over everything else."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame
from pygame.typing import RectLike

from tabletop.client.widgets.box import Box
from tabletop.client.widgets.canvas import NOTHING
from tabletop.client.widgets.controls import Choices, alternatives, key_label
from tabletop.client.widgets.entry import Entries
from tabletop.client.widgets.paint import EDGE, FAINT, RADIUS, WELL
from tabletop.render.colours import ACCENT, INK, LINE, MUTED, PANEL, PANEL_LIGHT, TEXT, WARNING, WHITE, mix
from tabletop.words import fold

TIP_DELAY = 0.35  # seconds
TIP_WIDTH = 360
SEARCH_FROM = 13  # entries
ENTRY = 28
MENU = mix(PANEL, PANEL_LIGHT, 0.5)


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a menu. `key` is only shown."""

    label: str
    action: Callable[[], object] | None = None
    icon: str = ""
    refusal: str = ""
    key: str = ""
    hint: str = ""
    checked: bool = False


@dataclass(slots=True)
class _Menu:
    entries: list[Entry | None]
    anchor: pygame.Rect
    search: str = ""
    lit: int | None = None  # chosen with the arrow keys
    age: int = 0  # frames


class Popups(Entries):
    def __init__(self) -> None:
        super().__init__()
        self._menu: _Menu | None = None
        self._picked: dict[Hashable, Any] = {}
        self._resting: tuple[str, float] = ("", 0.0)  # the tooltip under the mouse, and since when
        self._menus_opened = 0

    @property
    def menu_open(self) -> bool:
        return self._menu is not None

    def menu(self, entries: Iterable[Entry | None], at: RectLike | tuple[float, float] | None = None) -> None:
        """Open a menu at a point, under a rectangle, or at the mouse. `None` draws a dividing line."""
        place: Any = at or self.mouse
        self._menu = _Menu(list(entries), pygame.Rect(place, (0, 0)) if len(place) == 2 else pygame.Rect(place))
        self._menus_opened += 1
        self.unsettled = True

    def close_menu(self) -> None:
        self._menu = None

    def dropdown[T](
        self, rect: RectLike, label: str, value: T, items: Choices, placeholder: str = "", hint: str = ""
    ) -> T:
        box, options = self.box(rect), alternatives(items)
        touch = self.area(box, label, hint)
        value = self._picked.pop(touch.id, value)
        if touch.clicked:
            pick = partial(self._picked.__setitem__, touch.id)
            entries = (
                Entry(one.label, partial(pick, one.value), "", one.refusal, "", one.hint, one.value == value)
                for one in options
            )
            self.menu(entries, box)
        self.fill(box, mix(PANEL_LIGHT, WHITE, 0.09 * touch.hovered), RADIUS, EDGE)
        inner = box.inset(9, 0)
        self.icon(inner.last(14), "chevron", MUTED, 14)
        shown = next((one.label for one in options if one.value == value), None)
        self.label(inner, shown or placeholder or "Choose…", colour=TEXT if shown else MUTED)
        return value

    def draw_menu(self) -> None:
        self._picked.clear()
        if not (menu := self._menu):
            return
        with self.scope(("menu", self._menus_opened)):
            outside = self.area(self.window, "")
            if menu.age and (outside.pressed or outside.right or self._key(pygame.K_ESCAPE)):
                self._menu = None
                return
            box = self._menu_box(menu)
            self.fill(box.inflate(self.px(4), self.px(4)).move(0, self.px(1)), INK, 8)
            self.panel(box, MENU, 6, border=True)
            box = box.inset(4)
            if len(menu.entries) >= SEARCH_FROM:
                search = self.text_field(box.row(ENTRY, 4), "Search", menu.search, "Type to search", focus=True)
                menu.search, menu.lit = search, menu.lit if search == menu.search else 0
            wanted = fold(menu.search)
            entries = [one for one in menu.entries if not wanted or (one and wanted in fold(one.label))]
            chosen = self._menu_entries(menu, entries, box)
        menu.age += 1
        if chosen and not chosen.refusal:
            self._menu = None
            if chosen.action:
                chosen.action()

    def _key(self, key: int) -> bool:
        """Unlike a hotkey, this works while the menu's search field has the focus."""
        if found := self.event.type == pygame.KEYDOWN and self.event.key == key:
            self.event = NOTHING
        return found

    def _menu_box(self, menu: _Menu) -> Box:
        entries = [entry for entry in menu.entries if entry]
        words = (self.measure(one.label) + self.measure(key_label(one.key), 12) for one in entries[:300])
        width = max(menu.anchor.w, self.px(min(460, max(words, default=0) + 84)))
        height = sum(self.px(ENTRY if entry else 9) for entry in menu.entries) + 2 * self.px(4)
        height += self.px(ENTRY + 4) * (len(menu.entries) >= SEARCH_FROM)
        room = self.window.inset(6)
        box = self.box((menu.anchor.x, menu.anchor.bottom + 2, width, min(height, self.px(640), room.h)))
        if box.bottom > room.bottom and menu.anchor.top - box.h > room.top:
            box.bottom = menu.anchor.top - 2
        box.clamp_ip(room)
        return box

    def _menu_entries(self, menu: _Menu, entries: list[Entry | None], box: Box) -> Entry | None:
        real = [entry for entry in entries if entry]
        way = self._key(pygame.K_DOWN) - self._key(pygame.K_UP)
        if way and real:
            menu.lit = (min(way, 0) if menu.lit is None else menu.lit + way) % len(real)
        lit = real[menu.lit] if menu.lit is not None and menu.lit < len(real) else None
        chosen = lit if self.entered or self._key(pygame.K_RETURN) else None
        sought = lit if way else next((one for one in real if one.checked), None) if menu.age < 2 else None
        top = self.px(ENTRY) * entries.index(sought) if sought else 0
        indent = any(one.icon or one.checked for one in real)
        with self.scroll(box, "menu", reveal=(top, top + self.px(ENTRY)) if sought else None) as rows:
            for entry in entries:
                row = rows.row(ENTRY if entry else 9, 0)
                if entry is None:
                    self.fill(row.centred(row.room[0], 1), EDGE)
                    continue
                touch = self.area(row, entry.label, entry.hint, entry.refusal)
                if touch.hovered or entry is lit:
                    self.fill(row, LINE, 4)
                ink = FAINT if entry.refusal else ACCENT if entry.checked else TEXT
                row = row.inset(8, 0)
                if indent and (place := row.first(16, 8)) and (entry.icon or entry.checked):
                    self.icon(place, "check" if entry.checked else entry.icon, ink, 16)
                if key := key_label(entry.key):
                    self.label(row.last(self.measure(key, 12)), key, 12, MUTED)
                self.label(row, entry.label, colour=ink)
                chosen = entry if touch.clicked else chosen
        return chosen

    def draw_tip(self) -> None:
        rect, hint, refusal = self._tip or (pygame.Rect(), "", "")
        text = f"{hint}\n{refusal}".strip()
        if text != self._resting[0] or self._held is not None:
            self._resting = (text, self.now)
        if not text:
            return
        if self.now - self._resting[1] < TIP_DELAY:
            self.unsettled = True
            return
        width = self.px(min(TIP_WIDTH, max(self.measure(line, 13) for line in text.split("\n"))))
        height = self.px(min(self.height_of(text, width, 13), 500))
        box = self.box((0, 0, width + 2 * self.px(9), height + 2 * self.px(6)))
        if rect.h > self.px(64):
            rect = pygame.Rect(self.mouse, (0, self.px(18)))
        box.midtop = (self.mouse[0], rect.bottom + self.px(6))
        if box.bottom > self.surface.get_height():
            box.bottom = rect.top - self.px(6)
        box.clamp_ip(self.window.inset(4))
        self.fill(box, WELL, RADIUS, LINE)
        inner = box.inset(9, 6)
        for words, colour in ((hint, TEXT), (refusal, WARNING)):
            if words:
                self.paragraph(inner, words, 13, colour, most=22, gap=0)
