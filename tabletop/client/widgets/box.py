"""Layout by cutting strips off a rectangle."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import pygame

ROW = 32
GAP = 6


class Box(pygame.Rect):
    """Each cut returns the strip, and leaves the box as what remains. Rows may run on past its bottom."""

    scale = 1.0

    @classmethod
    def of(cls, rect: pygame.typing.RectLike, scale: float) -> Box:
        box = cls(rect)
        box.scale = scale
        return box

    def _px(self, size: float) -> int:
        return round(size * self.scale)

    def _part(self, x: int, y: int, w: int, h: int) -> Box:
        return Box.of((x, y, max(0, w), max(0, h)), self.scale)

    @property
    def room(self) -> tuple[float, float]:
        """Its size in logical pixels."""
        return (self.w / self.scale, self.h / self.scale)

    def row(self, h: float = ROW, gap: float = GAP) -> Box:
        strip = self._part(self.x, self.y, self.w, self._px(h))
        taken = strip.h + self._px(gap)
        self.y, self.h = self.y + taken, max(0, self.h - taken)
        return strip

    def foot(self, h: float = ROW, gap: float = GAP) -> Box:
        strip = self._part(self.x, self.bottom - self._px(h), self.w, self._px(h))
        self.h = max(0, self.h - strip.h - self._px(gap))
        return strip

    def first(self, w: float, gap: float = GAP) -> Box:
        strip = self._part(self.x, self.y, self._px(w), self.h)
        taken = strip.w + self._px(gap)
        self.x, self.w = self.x + taken, max(0, self.w - taken)
        return strip

    def last(self, w: float, gap: float = GAP) -> Box:
        strip = self._part(self.right - self._px(w), self.y, self._px(w), self.h)
        self.w = max(0, self.w - strip.w - self._px(gap))
        return strip

    def split(self, parts: int | Sequence[float], gap: float = GAP) -> list[Box]:
        """Side by side: so many equal parts, or parts in these proportions."""
        edges = [0.0, *accumulate([1.0] * parts if isinstance(parts, int) else parts)]
        space = self._px(gap)
        xs = [self.x + round((self.w + space) * edge / (edges[-1] or 1)) for edge in edges]
        return [self._part(left, self.y, right - left - space, self.h) for left, right in pairwise(xs)]

    def inset(self, x: float, y: float | None = None) -> Box:
        dx, dy = self._px(x), self._px(x if y is None else y)
        return self._part(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def centred(self, w: float, h: float) -> Box:
        """As much of this size as fits, in the middle."""
        width, height = min(self.w, self._px(w)), min(self.h, self._px(h))
        return self._part(self.x + (self.w - width) // 2, self.y + (self.h - height) // 2, width, height)
