"""What every widget stands on: one frame's input, what lies under the mouse, and plain text and panels."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import pygame
from pygame.typing import RectLike

from tabletop.client.widgets.box import GAP, Box
from tabletop.client.widgets.paint import EDGE, WELL, rounded, veil
from tabletop.render import text as lettering
from tabletop.render.colours import ACCENT, MUTED, PANEL, TEXT, Colour, mix
from tabletop.render.icons import icon

Align = Literal["left", "centre", "right"]
NOTHING = pygame.Event(pygame.NOEVENT)
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
DOUBLE_CLICK = 0.4  # seconds
LEADING = 1.42
_ALSO = {"ctrl+y": "ctrl+shift+z"}  # both mean redo
_KEY_NAMES = {"esc": "escape", "enter": "return", "del": "delete", "pageup": "page up", "pagedown": "page down"}


@dataclass(slots=True)
class Spot:
    """Where a widget was drawn. The mouse is matched against the last frame's, which is what the user saw."""

    id: Hashable
    label: str
    rect: pygame.Rect
    seen: pygame.Rect  # the part not clipped away
    scroller: Hashable  # the scroll area that the wheel moves here
    refusal: str = ""
    live: bool = True  # not under a dialog or menu


@dataclass(frozen=True, slots=True)
class Touch:
    """What the mouse is doing to a widget."""

    id: Hashable = None
    hovered: bool = False
    pressed: bool = False  # the left button went down on it this frame
    held: bool = False
    clicked: bool = False
    double: bool = False
    right: bool = False


@lru_cache(maxsize=4096)
def wrapped(text: str, px: int, width: int, bold: bool = False) -> tuple[str, ...]:
    return tuple(lettering.wrap(text, px, width, bold))


_shortened = lru_cache(maxsize=4096)(lettering.ellipsis)


@lru_cache
def _chord(keys: str) -> tuple[int, bool, bool, bool]:
    *mods, name = keys.lower().replace("++", "+plus").split("+") if keys != "+" else ["plus"]
    key = pygame.K_PLUS if name == "plus" else pygame.key.key_code(_KEY_NAMES.get(name, name))
    return key, "ctrl" in mods, "shift" in mods, "alt" in mods


class Canvas:
    def __init__(self) -> None:
        self.surface = pygame.Surface((1, 1))
        self.scale = 1.0
        self.now = 0.0  # seconds
        self.event = NOTHING  # this frame's one input, until a widget takes it
        self.mouse = (-1, -1)
        self.mods = 0
        self.keys: set[int] = set()
        self.entered = False  # Enter has just been pressed in a one-line field
        self.double_click = False  # the last press was the second of two, on the board or on anything
        self.inert = False  # what is being drawn lies under a dialog or menu
        self.spots: list[Spot] = []
        self.said: list[str] = []  # every text drawn this frame
        self.under: Spot | None = None
        self.cursor = pygame.SYSTEM_CURSOR_ARROW
        self._focus: Hashable = None
        self._held: Hashable = None
        self._last_press: tuple[Hashable, tuple[int, int], float] = (None, (0, 0), -math.inf)
        self._double = False
        self._scope: tuple[Hashable, ...] = ()
        self._scroller: Hashable = None
        self._counts: Counter[Hashable] = Counter()
        self._tip: tuple[pygame.Rect, str, str] | None = None  # where, the hint, and a refusal

    def begin(self, surface: pygame.Surface, event: pygame.Event) -> None:
        self.surface, self.event = surface, event
        surface.set_clip(None)
        self.under = self.spot_at(self.mouse)
        if self.pressed():
            self._held = self.under.id if self.under else None
            last, where, when = self._last_press
            # The system's own count of clicks holds however late the frames are.
            quick = self.now - when < DOUBLE_CLICK or getattr(event, "clicks", 1) == 2
            self.double_click = quick and math.dist(where, self.mouse) < self.px(6)
            self._double = self.double_click and last == self._held
            self._last_press = (self._held, self.mouse, -math.inf if self.double_click else self.now)
        self.spots, self.said, self._tip = [], [], None
        self._scope, self._scroller = (), None
        self._counts.clear()
        self.cursor = pygame.SYSTEM_CURSOR_ARROW

    def end(self) -> None:
        if self._released():
            self._held = None

    def spend_input(self) -> None:
        """Nothing drawn later in this frame sees its input."""
        Canvas.end(self)
        self.event, self.entered = NOTHING, False

    # Input

    def spot_at(self, point: tuple[int, int]) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.seen.collidepoint(point)), None)

    def pressed(self, button: int = pygame.BUTTON_LEFT) -> bool:
        return self.event.type == pygame.MOUSEBUTTONDOWN and self.event.button == button

    def _released(self) -> bool:
        return self.event.type == pygame.MOUSEBUTTONUP and self.event.button == pygame.BUTTON_LEFT

    @property
    def over_board(self) -> bool:
        """No widget is under the mouse, or being dragged."""
        return self.under is None and self._held is None

    @property
    def dragging(self) -> bool:
        """The left button is down on a widget."""
        return self._held is not None

    @property
    def typing(self) -> bool:
        return self._focus is not None

    @property
    def shift(self) -> bool:
        return bool(self.mods & pygame.KMOD_SHIFT)

    @property
    def ctrl(self) -> bool:
        return bool(self.mods & COMMAND)

    def held(self, key: int) -> bool:
        """Whether a key is down, and not as part of typing or a Ctrl chord."""
        return key in self.keys and not (self.typing or self.inert or self.ctrl)

    def hotkey(self, keys: str) -> bool:
        """Takes the key press, if it is this one: "m", "f1", "esc", "ctrl+shift+z"."""
        event = self.event
        if event.type != pygame.KEYDOWN or self.typing or self.inert:
            return False
        key = pygame.K_RETURN if event.key == pygame.K_KP_ENTER else event.key
        mods = (bool(event.mod & mod) for mod in (COMMAND, pygame.KMOD_SHIFT, pygame.KMOD_ALT))
        if (key, *mods) not in (_chord(keys), _chord(_ALSO.get(keys, keys))):
            return False
        self.event = NOTHING
        return True

    # Places

    @property
    def window(self) -> Box:
        return self.box(self.surface.get_rect())

    def box(self, rect: RectLike) -> Box:
        return Box.of(rect, self.scale)

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def shows(self, rect: RectLike) -> bool:
        """Whether any of it lies inside the scroll area being drawn."""
        return self.surface.get_clip().colliderect(rect)

    @contextmanager
    def scope(self, key: Hashable) -> Iterator[None]:
        """Widgets inside are different widgets from those under another key, whatever their labels."""
        outer, self._scope = self._scope, (*self._scope, key)
        try:
            yield
        finally:
            self._scope = outer

    @contextmanager
    def clipped(self, rect: RectLike) -> Iterator[None]:
        surface, outer = self.surface, self.surface.get_clip()
        surface.set_clip(outer.clip(rect))
        try:
            yield
        finally:
            surface.set_clip(outer)

    def _identify(self, label: Hashable) -> Hashable:
        name = (self._scope, label)
        self._counts[name] += 1
        return (name, self._counts[name])

    def area(self, rect: RectLike, label: str, hint: str = "", refusal: str = "") -> Touch:
        """A widget that the caller draws. A refusal disables it, and is shown as the reason."""
        id, rect = self._identify(label), pygame.Rect(rect)
        seen = rect.clip(self.surface.get_clip())
        self.spots.append(Spot(id, label, rect, seen, self._scroller, refusal, not self.inert))
        hovered = self.under is not None and self.under.id == id and self._held in (None, id)
        if self.inert or not (hovered or self._held == id):
            return Touch(id)
        if hovered and (hint or refusal):
            self._tip = (rect, hint, refusal)
        if refusal:
            return Touch(id)
        held = self._held == id
        clicked = held and hovered and self._released()
        right = hovered and self.pressed(pygame.BUTTON_RIGHT)
        return Touch(id, hovered, held and self.pressed(), held, clicked, clicked and self._double, right)

    def tip(self, rect: RectLike, text: str) -> None:
        """A tooltip for something that isn't a widget."""
        rect = pygame.Rect(rect)
        over = rect.clip(self.surface.get_clip()).collidepoint(self.mouse)
        refused = self._tip is not None and self._tip[2]  # the reason matters more
        if text and over and not (self.inert or refused) and self._held is None:
            self._tip = (rect, text, "")

    # Drawing

    def fill(self, rect: RectLike, colour: Colour, radius: float = 0, border: Colour | None = None) -> None:
        """Paint only: unlike a panel, it lets clicks through."""
        rounded(self.surface, pygame.Rect(rect), colour, self.px(radius), border, max(1, int(self.scale)))

    def panel(
        self, rect: RectLike, colour: Colour = PANEL, radius: float = 0, border: bool = False, alpha: int = 255
    ) -> None:
        """A backing that keeps the mouse from whatever was drawn before it."""
        rect = pygame.Rect(rect)
        self.area(rect, "")
        if self._tip and rect.collidepoint(self.mouse):
            self._tip = None
        edge = EDGE if border else None
        if alpha == 255:
            self.fill(rect, colour, radius, edge)
        elif rect.w > 0 and rect.h > 0:
            self.surface.blit(veil(rect.size, colour, self.px(radius), edge, alpha), rect)

    def measure(self, text: str, size: float = 14, bold: bool = False) -> float:
        """Its logical width."""
        return (lettering.width(text, self.px(size), bold) + 1) / self.scale

    def label(
        self,
        rect: RectLike,
        text: str,
        size: float = 14,
        colour: Colour = TEXT,
        bold: bool = False,
        align: Align = "left",
        hint: str = "",
    ) -> None:
        """One line. If it is cut short, its tooltip has the whole."""
        rect = pygame.Rect(rect)
        self.said.append(text)
        if not text or not self.shows(rect):
            return
        shown = _shortened(text, self.px(size), rect.w, bold)
        image = lettering.text(shown, self.px(size), colour, bold)
        slack = rect.w - image.get_width()
        x = rect.x + {"left": 0, "centre": slack // 2, "right": slack}[align]
        self.surface.blit(image, (x, rect.centery - image.get_height() // 2))
        if hint or (shown != text and self._tip is None):
            self.tip(rect, hint if shown == text else f"{text}\n{hint}".strip())

    def paragraph(
        self,
        box: Box,
        text: str,
        size: float = 14,
        colour: Colour = TEXT,
        bold: bool = False,
        align: Align = "left",
        most: int = 10_000,
        gap: float = GAP,
    ) -> None:
        """Wrapped text of at most so many lines, cut from the top of the box."""
        lines = wrapped(text, self.px(size), box.w, bold)
        if len(lines) > most:
            lines = (*lines[: most - 1], " ".join(lines[most - 1 : most + 8]))
        for line in lines:
            self.label(box.row(size * LEADING, 0), line, size, colour, bold, align)
        box.row(0, gap)

    def height_of(self, text: str, width: int, size: float = 14) -> float:
        """The logical height of a paragraph this many real pixels wide."""
        return len(wrapped(text, self.px(size), width, False)) * self.px(size * LEADING) / self.scale

    def heading(self, box: Box, text: str) -> None:
        """A section's title and rule, cut from the top of the box."""
        row = box.row(22, 3)
        words = row.first(min(row.room[0], self.measure(text.upper(), 11, True)), 8)
        self.label(words, text.upper(), 11, MUTED, bold=True)
        self.fill((row.x, row.centery, row.w, max(1, int(self.scale))), EDGE)

    def icon(self, rect: RectLike, name: str, colour: Colour = TEXT, size: float | None = None) -> None:
        rect = pygame.Rect(rect)
        if self.shows(rect):
            image = icon(name, self.px(size) if size else min(rect.size), colour)
            self.surface.blit(image, image.get_rect(center=rect.center))

    def progress(self, rect: RectLike, share: float, colour: Colour = ACCENT, text: str = "") -> None:
        rect = pygame.Rect(rect)
        self.fill(rect, WELL, 4)
        done = (rect.x, rect.y, round(rect.w * min(1.0, max(0.0, share))), rect.h)
        self.fill(done, mix(colour, WELL, 0.5) if text else colour, 4)
        if text:
            self.label(rect, text, 12, bold=True, align="centre")
