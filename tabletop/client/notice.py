"""Says what the window is doing, before work that is too slow for a frame."""

import pygame

from tabletop.client.widgets import Ui
from tabletop.client.widgets.paint import snapshot
from tabletop.render.colours import ACCENT, INK, PANEL

OPENING, SETTING_UP = "Opening…", "Setting the table…"


class Notice:
    def __init__(self, window: pygame.Window, ui: Ui) -> None:
        self.window, self.ui = window, ui
        self.up = False  # it stays until the frame after this one has been drawn
        self._before: pygame.Surface | None = None

    def begin(self, event: pygame.Event) -> None:
        """Before a frame is drawn. A click is dealt with halfway through that, so the last whole frame is kept."""
        acting = event.type in (pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.DROPFILE)
        acting = acting or (event.type == pygame.MOUSEBUTTONDOWN and self.ui.double_click)
        surface = self.ui.surface
        self._before, self.up = snapshot(surface, surface.get_rect(), "notice") if acting else None, False

    def show(self, words: str = OPENING) -> None:
        """At once, in the middle of a frame."""
        ui, surface = self.ui, self.window.get_surface()
        unfinished, clip, ui.surface = surface.copy(), surface.get_clip(), surface
        surface.set_clip(None)
        if self._before:
            surface.blit(self._before)
        card = ui.window.centred(ui.measure(words, 16) + 72, 64)
        ui.fill(card.inflate(ui.px(6), ui.px(6)), INK, 12)
        ui.fill(card, PANEL, 10, ACCENT)
        ui.label(card, words, 16, align="centre")
        self.up = True
        self.window.flip()
        surface.blit(unfinished)
        surface.set_clip(clip)
