"""The lab's panel in the editor: its three tabs, and what they draw on the board."""

from collections.abc import Callable

import pygame

from tabletop.board import Board
from tabletop.client.app import App
from tabletop.client.lab.analysis import AnalysisTab
from tabletop.client.lab.layouts import LayoutTab
from tabletop.client.lab.playtests import PlaytestTab
from tabletop.client.lab.reports import Reports
from tabletop.client.lab.settings import Settings
from tabletop.client.lab.watch import Watch
from tabletop.client.widgets import Box, Ui
from tabletop.render.camera import Camera


class LabPanel:
    def __init__(self, app: App, on_board: Callable[[Board], None]) -> None:
        self.watch, self.tab = Watch(), "Analysis"
        self._settings = Settings(app.prefs, self.watch)
        self.analysis = AnalysisTab(self.watch)
        self.playtests = PlaytestTab(app, self.watch)
        self.layouts = LayoutTab(app, self.watch, on_board)
        self._reports = Reports(app, self.watch, self.playtests)

    def show(self, board: Board) -> None:
        self.watch.show(board)

    def update(self, seconds: float) -> bool:
        """Whether work is under way."""
        return any([self.watch.update(seconds), self.playtests.update(), self.layouts.update(), self._reports.update()])

    def close(self) -> None:
        for part in (self.watch, self.playtests, self.layouts, self._reports):
            part.close()

    def draw_overlay(self, surface: pygame.Surface, camera: Camera, board: Board, beside: bool) -> None:
        """`beside` another of the editor's tabs, it is always the analysis."""
        if beside or self.tab == "Analysis":
            self.analysis.draw_overlay(surface, camera, board, beside)
        elif self.tab == "Playtest":
            self.playtests.draw_overlay(surface, camera, board)

    def draw_beside(self, ui: Ui, box: Box) -> bool:
        """Cuts a strip from the foot of another tab. False once it is dismissed."""
        strip = box.foot(112)
        head = strip.row(26, 2)
        dismissed = ui.tool(head, "Stop measuring", "close", True, kind="flat", icon_only=True)
        head.row(2, 0)
        ui.heading(head, "Lab")
        if self.watch.board:
            self.analysis.draw_strip(ui, strip, self.watch.board)
        return not dismissed

    def draw(self, ui: Ui, box: Box) -> None:
        if (board := self.watch.board) is None:
            return
        tabs = {"Analysis": self.analysis.draw, "Playtest": self.playtests.draw, "Generate": self.layouts.draw}
        self.tab = ui.segmented(box.row(), "Lab task", self.tab, tabs)
        self._reports.draw(ui, box.foot(), board)
        if self.tab == "Analysis":
            self.analysis.draw_status(ui, box.foot(16, 8))
        with ui.scroll(box, f"Lab {self.tab}") as inner:
            tabs[self.tab](ui, inner, board)
        self._settings.keep()
