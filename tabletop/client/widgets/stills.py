"""Panels that are shown as a picture of themselves for as long as nothing can have changed them."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from tabletop.client.widgets.box import Box
from tabletop.client.widgets.canvas import Spot
from tabletop.client.widgets.paint import snapshot
from tabletop.client.widgets.popups import Popups
from tabletop.pacing import PACER

KEPT = 0.25  # seconds, after which a panel catches up with whatever its `state` leaves out


@dataclass(frozen=True, slots=True)
class _Still:
    state: object
    taken: float
    picture: pygame.Surface
    spots: list[Spot]
    said: list[str]


class Stills(Popups):
    def __init__(self) -> None:
        super().__init__()
        self._stills: dict[str, _Still] = {}
        self._last: dict[str, _Still] = {}  # those of the frame before
        self._acting = False  # this frame has a click or a key, which may change anything
        self._renewed = False  # a still has run out in this frame, so any others can wait

    def begin(self, surface: pygame.Surface, event: pygame.Event) -> None:
        super().begin(surface, event)
        self._acting, self._renewed = event.type not in (pygame.NOEVENT, pygame.MOUSEWHEEL), False
        self._last, self._stills = self._stills, {}

    def still(self, box: Box, name: str, state: object, draw: Callable[[Box], None], aloof: bool = False) -> None:
        """Have `draw` cover the box, unless the mouse and keys have left it alone and `state` is as it was.

        With a `state` of None, it is always drawn. An `aloof` panel has no keys, and a `state` that covers
        whatever a key or a click elsewhere may change.
        """
        place, old = pygame.Rect(box), self._last.get(name)
        acted_on = self._acting and not aloof
        in_use = acted_on or self.inert or self.typing or self.dragging or place.collidepoint(self.mouse)
        in_use, state = in_use or state is None, (self._scope, place, self.scale, state)
        if old and not in_use and old.state == state:
            if self.now - old.taken < KEPT * (4 if self._renewed or PACER.late else 1):
                self._stills[name] = old
                self.surface.blit(old.picture, place)
                self.spots += old.spots
                self.said += old.said
                return
            self._renewed = True
        spots, said, unsettled, self.unsettled = len(self.spots), len(self.said), self.unsettled, False
        with self.scope(name):
            draw(box)
        if not (in_use or self.unsettled) and self.surface.get_rect().contains(place):
            picture = snapshot(self.surface, place, name)
            self._stills[name] = _Still(state, self.now, picture, self.spots[spots:], self.said[said:])
        self.unsettled |= unsettled
