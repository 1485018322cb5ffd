"""Buttons, switches and sliders."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import pygame
from pygame.typing import RectLike

from tabletop.client.widgets.canvas import Align, Canvas
from tabletop.client.widgets.paint import CHOSEN, EDGE, FAINT, RADIUS, WELL
from tabletop.render.colours import ACCENT, BAD, INK, LINE, MUTED, PANEL, PANEL_LIGHT, TEXT, WHITE, mix

Kind = Literal["plain", "primary", "danger", "flat"]
# Texts; (value, label, hint, refusal) tuples, which may stop after the label; or the rules' own Items.
Choices = Iterable[Any]
_FACES = {
    "plain": (PANEL_LIGHT, TEXT),
    "primary": (ACCENT, INK),
    "danger": (mix(PANEL, BAD, 0.55), WHITE),
    "flat": (PANEL, TEXT),
}
ICON = 18


class Alternative(NamedTuple):
    value: Any
    label: str
    hint: str = ""
    refusal: str = ""


def alternatives(items: Choices) -> list[Alternative]:
    def read(item: Any) -> Alternative:
        if isinstance(item, tuple):
            return Alternative(*item)
        if hasattr(item, "id"):
            return Alternative(item.id, item.label, item.hint, item.refusal)
        return Alternative(item, str(item))

    return [read(item) for item in items]


def key_label(keys: str) -> str:
    return keys.title().replace("Escape", "Esc").replace("Return", "Enter")


class Controls(Canvas):
    def width_of(self, label: str, icon: bool | str = False) -> float:
        """The logical width that a button needs."""
        return self.measure(label, 14, True) + 24 + (ICON + 7 if icon else 0)

    def button(
        self,
        rect: RectLike,
        label: str,
        icon: str = "",
        hint: str = "",
        refusal: str = "",
        selected: bool = False,
        key: str = "",
        note: str = "",
        kind: Kind = "plain",
        align: Align = "centre",
        icon_only: bool = False,
        submit: bool = False,
    ) -> bool:
        """Whether it was clicked, or its key pressed. With `submit`, Enter in a field above it counts too."""
        box = self.box(rect)
        name = f"{label}  ({key_label(key)})" if key else label if icon_only else ""
        touch = self.area(box, label, "\n".join(filter(None, (name, hint))), refusal)
        face, ink = _FACES[kind]
        border = EDGE if kind == "plain" else None
        if refusal:
            face, ink, border = mix(PANEL, PANEL_LIGHT, 0.4), FAINT, None
        elif selected:
            face, ink, border = CHOSEN, ACCENT, mix(ACCENT, PANEL, 0.25)
        if touch.hovered:
            face = mix(face, INK, 0.18) if touch.held else mix(face, WHITE, 0.22 if kind == "primary" else 0.09)
            self.cursor = pygame.SYSTEM_CURSOR_HAND
        if kind != "flat" or touch.hovered or selected:
            self.fill(box, face, RADIUS, border)
        if icon_only:
            self.icon(box, icon, ink, min(ICON + 2, min(box.room) - 8))
        else:
            bold = kind == "primary"
            words = self.measure(label, 14, bold) + (ICON + 7 if icon else 0)
            inner = box.inset(max(3, min(10, (box.room[0] - words) / 2)), 0)
            if note:
                aside = inner.last(min(self.measure(note, 12), max(inner.room[0] - words, inner.room[0] / 3)))
                self.label(aside, note, 12, mix(ink, face, 0.35), align="right")
            elif align == "centre":
                inner = inner.centred(words + 1, inner.room[1])
            if icon:
                self.icon(inner.first(ICON, 7), icon, ink, ICON)
            self.label(inner, label, 14, ink, bold)
        if refusal or self.inert:
            return False
        return touch.clicked or (submit and self.entered) or bool(key and self.hotkey(key))

    def toggle(self, rect: RectLike, label: str, on: bool, hint: str = "", refusal: str = "") -> bool:
        box = self.box(rect)
        touch = self.area(box, label, hint, refusal)
        on = on != touch.clicked
        track = box.first(32, 9).centred(32, 18)
        lit = mix(ACCENT, PANEL, 0.6) if refusal else ACCENT
        self.fill(track, lit if on else WELL, 9, None if on else MUTED if touch.hovered else LINE)
        inside = track.inset(3)
        knob = (inside.right - inside.h if on else inside.x, inside.y, inside.h, inside.h)
        self.fill(knob, INK if on else FAINT if refusal else MUTED, 9)
        self.label(box, label, colour=FAINT if refusal else TEXT)
        if touch.hovered:
            self.cursor = pygame.SYSTEM_CURSOR_HAND
        return on

    def segmented[T](self, rect: RectLike, label: str, value: T, items: Choices) -> T:
        """One of a few values, side by side."""
        box, options = self.box(rect), alternatives(items)
        self.fill(box, WELL, RADIUS)
        widths = [self.measure(option.label) + 14 for option in options]
        even = max(widths, default=0) * len(widths) <= box.room[0]
        parts = box.inset(2).split(len(widths) if even else widths, 2)
        picked = value
        with self.scope(label):
            for option, part in zip(options, parts, strict=True):
                chosen = option.value == value
                if self.button(part, option.label, "", option.hint, option.refusal, chosen, kind="flat"):
                    picked = option.value
        return picked

    def tabs[T](self, rect: RectLike, label: str, value: T, items: Choices) -> T:
        box, options = self.box(rect), alternatives(items)
        self.fill(self.box(box).foot(1), EDGE)
        widths = [self.measure(option.label, 14, True) + 26 for option in options]
        picked = value
        with self.scope(label):
            for option, tab in zip(options, box.first(min(box.room[0], sum(widths))).split(widths, 0), strict=True):
                touch, chosen = self.area(tab, option.label, option.hint, option.refusal), option.value == value
                ink = FAINT if option.refusal else TEXT if chosen or touch.hovered else MUTED
                self.label(tab, option.label, 14, ink, chosen, "centre")
                if chosen:
                    self.fill(tab.foot(2), ACCENT)
                picked = option.value if touch.clicked else picked
        return picked

    def slider(self, rect: RectLike, label: str, value: float, least: float, most: float, step: float = 0) -> float:
        box = self.box(rect)
        touch, rail = self.area(box, label), box.inset(8, 0)
        if touch.held and rail.w:
            along = (most - least) * min(1.0, max(0.0, (self.mouse[0] - rail.x) / rail.w))
            value = min(most, round(least + (round(along / step) * step if step else along), 9))
        share = min(1.0, max(0.0, (value - least) / (most - least))) if most > least else 0.0
        self.progress(rail.centred(rail.room[0], 6), share)
        knob = pygame.Rect(0, 0, self.px(16), self.px(16))
        knob.center = (rail.x + round(share * rail.w), rail.centery)
        self.fill(knob, WHITE if touch.hovered or touch.held else TEXT, 8)
        return value
