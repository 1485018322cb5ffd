"""What the window shows: one screen at a time."""

from collections.abc import Callable
from pathlib import Path

import pygame

from tabletop.client.widgets import Box, Ui
lazy from tabletop.client.app import App


class Screen:
    title = ""
    opaque = False  # it paints every pixel itself, so the window needn't be cleared first

    def __init__(self, app: App) -> None:
        self.app = app

    def update(self, seconds: float) -> bool:
        """Before each draw. True keeps frames coming; otherwise the window idles until there is input."""
        return False

    def draw(self, ui: Ui) -> None:
        """The whole window. What is drawn later lies on top, and gets the mouse."""
        raise NotImplementedError

    def event(self, event: pygame.Event) -> None:
        """A mouse event or key press that no widget took."""

    def leave(self, go: Callable[[], None]) -> None:
        """The user wants to leave. Call `go` to allow it, after asking if work would be lost."""
        go()

    def rescue(self) -> str:
        """After an unexpected error: save what can be saved, and say where it is."""
        return ""

    def dropped(self, path: Path) -> bool:
        """Whether this screen has dealt with a file dropped on the window."""
        return False

    def shown(self) -> None:
        """It has come to the top."""

    def close(self) -> None:
        """It has left the stack."""

    def title_bar(self, ui: Ui, window: Box, title: str) -> Box:
        """Cuts a bar with a way back and a title, and gives what is left of the bar for buttons."""
        bar = window.row(52, 0)
        ui.panel(bar)
        bar = bar.inset(12, 10)
        if ui.tool(bar, "Back", "left", kind="flat"):
            self.app.back()
        ui.label(bar.first(min(ui.measure(title, 18, True), bar.room[0] * 0.4), 14), title, 18, bold=True)
        return bar
