"""Scroll areas and long lists."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pygame
from pygame.typing import RectLike

from tabletop.client.widgets.box import Box
from tabletop.client.widgets.canvas import NOTHING
from tabletop.client.widgets.controls import Controls
from tabletop.render.colours import LINE, MUTED

WHEEL_STEP = 56
BAR = 10
REMEMBERED = 500  # scroll positions


@dataclass(slots=True)
class _Scroll:
    offset: int = 0
    content: int = 0  # as drawn last frame
    at_end: bool = True
    grip: int = 0  # where on its thumb the bar is held


class Scrolling(Controls):
    def __init__(self) -> None:
        super().__init__()
        self._scrolls: dict[Hashable, _Scroll] = {}
        self.unsettled = False  # something's size has changed, so the next frame will differ

    @contextmanager
    def scroll(
        self, rect: RectLike, name: str, stick: bool = False, reveal: tuple[int, int] | None = None
    ) -> Iterator[Box]:
        """Cut rows from the box that this gives, as many as you like.

        With `stick` it follows its end while it is there. `reveal` is a span of the content to bring into view.
        """
        view, id = self.box(rect), self._identify(("scroll", name))
        state = self._scrolls[id] = self._scrolls.pop(id, _Scroll())
        if len(self._scrolls) > REMEMBERED:
            del self._scrolls[next(iter(self._scrolls))]
        outer, most = self._scroller, max(0, state.content - view.h)
        self._scroller = id if most else outer
        self.area(view, "")
        if stick and state.at_end:
            state.offset = most
        if self.event.type == pygame.MOUSEWHEEL and self.under and self.under.scroller == id:
            state.offset -= self.px(WHEEL_STEP * self.event.y)
            self.event = NOTHING
        if most:
            self._bar(view.last(BAR, 2), name, state)
        state.offset = min(max(0, state.offset), most)
        if reveal:
            state.offset = max(0, min(max(state.offset, reveal[1] - view.h), reveal[0]))
        state.at_end = state.offset >= most
        content = self.box(view.move(0, -state.offset))
        top = content.y
        try:
            with self.clipped(view), self.scope(name):
                yield content
        finally:
            self._scroller = outer
            self.unsettled |= state.content != content.y - top
            state.content = content.y - top

    def _bar(self, track: Box, name: str, state: _Scroll) -> None:
        touch = self.area(track, f"Scroll {name}")
        length = min(track.h, max(self.px(28), track.h * track.h // state.content))
        travel, most = max(1, track.h - length), state.content - track.h

        def top() -> int:
            return track.y + travel * min(max(0, state.offset), most) // most

        if touch.pressed:
            state.grip = self.mouse[1] - top() if 0 <= self.mouse[1] - top() <= length else length // 2
        if touch.held:
            state.offset = (self.mouse[1] - state.grip - track.y) * most // travel
        thumb = self.box((track.x, top(), track.w, length)).inset(2, 0)
        self.fill(thumb, MUTED if touch.hovered or touch.held else LINE, 3)

    def rows(
        self,
        rect: RectLike,
        name: str,
        count: int,
        height: float = 28,
        stick: bool = False,
        reveal: int | None = None,
    ) -> Iterator[tuple[int, Box]]:
        """The rows of a list that can be seen, however long it is. `reveal` brings that row into view."""
        step = max(1, self.px(height))
        span = None if reveal is None else (reveal * step, (reveal + 1) * step)
        with self.scroll(rect, name, stick, span) as box:
            view, top = pygame.Rect(rect), box.y
            box.y += count * step
            for index in range(max(0, (view.y - top) // step), min(count, (view.bottom - top) // step + 1)):
                with self.scope(index):
                    yield index, self.box((box.x, top + index * step, box.w, step))
