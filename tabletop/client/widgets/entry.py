"""Fields to type in."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from functools import lru_cache

import pygame
from pygame.typing import RectLike

from tabletop.client.widgets.box import Box
from tabletop.client.widgets.canvas import LEADING, NOTHING, Touch, wrapped
from tabletop.client.widgets.editing import Editing, number_in
from tabletop.client.widgets.paint import EDGE, FAINT, RADIUS, WELL
from tabletop.client.widgets.scrolling import Scrolling
from tabletop.render import text as lettering
from tabletop.render.bidi import reads_leftwards, runs
from tabletop.render.colours import ACCENT, INFO, LINE, TEXT, mix

SIZE = 14
Lines = tuple[tuple[int, str], ...]  # each with the place where it starts


@lru_cache(maxsize=32)
def _broken(text: str, px: int, width: int) -> Lines:
    lines, start = [], 0
    for paragraph in text.split("\n"):
        cuts, place = [0], 0
        for line in wrapped(paragraph, px, width):
            place = max(place, paragraph.find(line, place))
            cuts.append(place)
            place += len(line)
        cuts = [0, *cuts[2:]]
        lines += [(start + a, paragraph[a:b]) for a, b in zip(cuts, [*cuts[1:], None], strict=True)]
        start += len(paragraph) + 1
    return tuple(lines)


def _place_at(line: str, px: int, x: float) -> int:
    places = range(min(len(line), lettering.LONGEST) + 1)
    if len(runs(line)) == 1:  # only the two nearest need be measured
        way = -1 if reads_leftwards(line) else 1
        after = bisect_left(places[:-1], way * x, key=lambda place: way * lettering.caret(line, px, place))
        places = places[max(0, after - 1) : after + 1]
    return min(places, key=lambda place: abs(lettering.caret(line, px, place) - x))


def _line_of(lines: Lines, place: int) -> int:
    return bisect_right(lines, place, key=lambda line: line[0]) - 1


class Entries(Scrolling):
    def __init__(self) -> None:
        super().__init__()
        self._editing = Editing("", 0, False)
        self._given = ""  # what the focused field's owner holds, as far as we know
        self._before = ""  # and what it held at first
        self._left: dict[Hashable, str] = {}  # the text of a field that has just lost the focus
        self._fields: list[Hashable] = []
        self._wanted: Hashable = None  # the field that Tab leads to
        self._drawn_before: list[Hashable] = []

    def begin(self, surface: pygame.Surface, event: pygame.Event) -> None:
        super().begin(surface, event)
        self.entered = False
        self._drawn_before, self._fields = self._fields, []
        if event.type == pygame.MOUSEBUTTONDOWN and (not self.under or self.under.id != self._focus):
            self.blur()

    def end(self) -> None:
        super().end()
        if self._focus not in self._fields:
            self._focus = None
        self._left = {id: text for id, text in self._left.items() if id in self._fields}

    def blur(self) -> None:
        """Leave the focused field, keeping what was typed."""
        if self._focus is not None:
            self._left[self._focus], self._focus = self._editing.text, None
            self.unsettled = True

    def text_field(
        self,
        rect: RectLike,
        label: str,
        text: str,
        placeholder: str = "",
        lines: bool = False,
        longest: int = 200,
        focus: bool = False,
        live: bool = True,
        hint: str = "",
        replacing: bool = False,
    ) -> str:
        """The text as it now stands; or, unless `live`, only once Enter is pressed or the field is left.

        With `focus` it takes the keyboard when it first appears. With `replacing`, a click selects all of it.
        """
        box = self.box(rect)
        touch = self.area(box, label, hint)
        id, inner = touch.id, box.inset(8, 6 if lines else 0)
        text = self._left.pop(id, text)
        if not self.inert:
            self._fields.append(id)
        called = self._wanted == id or (focus and id not in self._drawn_before and not self.inert)
        if self._focus != id and (touch.pressed or called):
            self.blur()
            self._focus, self._wanted, self._given, self._before = id, None, text, text
            self._editing = Editing(text, longest, lines)
            self._editing.select(0, len(text))
        if touch.hovered:
            self.cursor = pygame.SYSTEM_CURSOR_IBEAM
        focused = self._focus == id
        self.fill(box, WELL, RADIUS, ACCENT if focused else LINE if touch.hovered else EDGE)
        if not focused:
            with self.clipped(inner):
                if lines:
                    self.paragraph(inner, text or placeholder, SIZE, TEXT if text else FAINT)
                else:
                    self.label(inner, text or placeholder, SIZE, TEXT if text else FAINT)
            return text
        editing = self._editing
        if text != self._given:
            editing.text = text
            editing.select(editing.anchor, editing.caret)
        self._point(touch, inner)
        if replacing and self._fresh_press(id):
            editing.select(0, len(editing.text))
        self._type(inner)
        self._draw_editing(inner, placeholder)
        if self._focus != id:
            return self._left.pop(id)
        self._given = editing.text if live else text
        return self._given

    def _lines(self, inner: Box) -> Lines:
        editing = self._editing
        return _broken(editing.text, self.px(SIZE), inner.w) if editing.lines else ((0, editing.text),)

    def _point(self, touch: Touch, inner: Box) -> None:
        editing = self._editing
        if touch.double:
            editing.select_word()
        elif touch.held:
            x, y, lines = self.mouse[0] - inner.x, self.mouse[1] - inner.y, self._lines(inner)
            row = (y + editing.shift) // self.px(SIZE * LEADING)
            start, line = lines[min(max(0, row), len(lines) - 1)]
            along = _place_at(line, self.px(SIZE), x if editing.lines else x + editing.shift)
            editing.go(start + along, selecting=not touch.pressed or self.shift)

    def _type(self, inner: Box) -> None:
        event, editing = self.event, self._editing
        if event.type == pygame.TEXTINPUT:
            editing.put(event.text)
        elif event.type != pygame.KEYDOWN:
            return
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            if editing.lines:
                editing.put("\n")
            else:
                self.entered = True
                self.blur()
        elif event.key == pygame.K_ESCAPE:
            editing.text = self._given
            self.blur()
        elif event.key == pygame.K_TAB:
            fields = self._drawn_before if self._focus in self._drawn_before else [self._focus]
            way = -1 if event.mod & pygame.KMOD_SHIFT else 1
            self._wanted = fields[(fields.index(self._focus) + way) % len(fields)]
            self.blur()
        elif event.key in (pygame.K_HOME, pygame.K_END, pygame.K_UP, pygame.K_DOWN):
            if not editing.lines and event.key in (pygame.K_UP, pygame.K_DOWN):
                return  # a list below the field may want it
            editing.go(self._reached(event.key, self._lines(inner)), bool(event.mod & pygame.KMOD_SHIFT))
        else:
            editing.press(event.key, event.mod)
        self.event = NOTHING

    def _reached(self, key: int, lines: Lines) -> int:
        caret, px = self._editing.caret, self.px(SIZE)
        row = _line_of(lines, caret)
        start, line = lines[row]
        if key in (pygame.K_HOME, pygame.K_END):
            last = row + 1 == len(lines)
            return start if key == pygame.K_HOME else start + len(line) if last else lines[row + 1][0] - 1
        x = lettering.caret(line, px, caret - start)
        start, line = lines[min(max(0, row + (1 if key == pygame.K_DOWN else -1)), len(lines) - 1)]
        return start + _place_at(line.rstrip(), px, x)

    def _draw_editing(self, inner: Box, placeholder: str) -> None:
        editing, px, lines = self._editing, self.px(SIZE), self._lines(inner)
        step, row = self.px(SIZE * LEADING), _line_of(lines, editing.caret)
        x = lettering.caret(lines[row][1], px, editing.caret - lines[row][0])
        if editing.lines:
            editing.shift = max(0, min(max(editing.shift, (row + 1) * step - inner.h), row * step))
            left, top = inner.x, inner.y - editing.shift
        else:
            overflow = lettering.width(editing.text, px) - inner.w
            editing.shift = max(0, min(max(editing.shift, x - inner.w), x, overflow))
            left, top = inner.x - editing.shift, inner.centery - step // 2
        self.said.append(editing.text)
        with self.clipped(inner.inflate(self.px(4), 0)):
            for index, (start, line) in enumerate(lines):
                y = top + index * step
                if self.shows((inner.x, y, inner.w, step)):
                    for a, b in lettering.stretches(line, px, *(max(0, end - start) for end in editing.span)):
                        self.fill((left + min(a, b), y, abs(b - a), step), mix(WELL, INFO, 0.4))
                    image = lettering.text(line, px) if editing.text else lettering.text(placeholder, px, FAINT)
                    self.surface.blit(image, image.get_rect(midleft=(left, y + step // 2)))
            caret = pygame.Rect(left + x, top + row * step, max(1, self.px(1.4)), step)
            self.fill(caret, ACCENT)
        pygame.key.set_text_input_rect(caret)

    def number(
        self,
        rect: RectLike,
        label: str,
        value: float,
        least: float = -9999,
        most: float = 9999,
        step: float = 1,
        whole: bool = True,
        live: bool = False,
        hint: str = "",
        zero: str = "",
    ) -> float:
        """Typed or stepped. What is typed counts when the field is left, or at once if `live`. 0 shows as `zero`."""
        box, stepped = self.box(rect), 0.0
        if step and box.room[0] >= 104:
            for name, icon, way, stop in (("Less", "minus", -1, least), ("More", "plus", 1, most)):
                place = box.first(26, 2) if way < 0 else box.last(26, 2)
                refusal = f"{stop:g} is the limit." if way * value >= way * stop else ""
                if self.button(place, f"{name}: {label}", icon, refusal=refusal, icon_only=True):
                    stepped = way * step
        shown = zero if zero and not value else f"{round(value, 3):.10g}"
        # A live value changes as it is typed, which mustn't rewrite the text under the caret.
        upcoming = ((self._scope, label), self._counts[(self._scope, label)] + 1)
        given = self._given if live and self._focus == upcoming else shown
        typed = self.text_field(box, label, given, longest=14, live=live, hint=hint, replacing=True)
        number = value + stepped if typed == shown else number_in(typed or ("0" if zero else ""))
        if number is None or number == value:
            return value
        number = min(most, max(least, number))
        return round(number) if whole else round(number, 9)

    def _fresh_press(self, id: Hashable) -> bool:
        """The click that gave a number the focus selects all of it, so that typing replaces it."""
        return self._held == id and self._editing.text == self._before and not self._editing.undone
