"""The lab's panel: findings and heat maps that follow the board, playtests, the layout search and the report."""

import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

import pygame

from tabletop.board import Board
from tabletop.board.layout import CM_PER_INCH
from tabletop.client.app import App
from tabletop.client.file_dialog import FileDialog, file_name
from tabletop.client.lab.layouts import LayoutTab
from tabletop.client.lab.parts import (
    draw_bands,
    draw_figures,
    draw_findings,
    draw_legend,
    draw_other_bands,
    named,
    rulesets,
)
from tabletop.client.lab.playtests import PlaytestTab
from tabletop.client.lab.watch import Watch
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.lab.background import Worker
from tabletop.lab.drawing import HeatPainter, draw_places, heat_top
from tabletop.lab.report import reporting
from tabletop.lab.sides import SIDE_HEATS
from tabletop.lab.survey import HEATS
from tabletop.paths import user_folder
from tabletop.render.camera import Camera
from tabletop.render.colours import BAD, MUTED
from tabletop.words import possessive

HEAT_ITEMS = [*((key, key.capitalize(), f"{hint}.") for key, hint in HEATS.items()), ("", "Off", "No heat map.")]
REPORTS = {".html": "A page with pictures (HTML)", ".json": "The numbers (JSON)", ".csv": "A spreadsheet (CSV)"}
MM = 10 * CM_PER_INCH


class LabPanel:
    def __init__(self, app: App, on_board: Callable[[Board], None]) -> None:
        self.app, self.watch = app, Watch()
        self.playtests = PlaytestTab(app, self.watch)
        self.layouts = LayoutTab(app, self.watch, on_board)
        self.tab, self.heat = "Analysis", "exposure"
        self.viewers = ""  # the side from whose zone the heat map is seen, if not from everywhere
        self._hovered = self._pinned = ""
        self._adjusting = False
        self._page: Path | None = None  # the last one saved
        self._painter = HeatPainter()
        self._writer: Worker[Path] = Worker(gentle=True)

    def show(self, board: Board) -> None:
        self.watch.show(board)

    def update(self, seconds: float) -> bool:
        """Whether work is under way."""
        if writing := self._writer.busy:
            for path in self._writer.poll():
                self.app.toast(f"Saved {path}", "good")
                self._page = path if path.suffix.lower() == ".html" else self._page
            if not self._writer.busy:
                self._writer.close()
                if self._writer.error:
                    self.app.toast(self._writer.error, "bad")
        return any([self.watch.update(seconds), self.playtests.update(), self.layouts.update(), writing])

    def close(self) -> None:
        for part in (self.watch, self.playtests, self.layouts, self._writer):
            part.close()

    @property
    def _from_a_zone(self) -> bool:
        return bool(self.heat in SIDE_HEATS and self.watch.survey and self.viewers in self.watch.survey.sides)

    def draw_overlay(self, surface: pygame.Surface, camera: Camera, board: Board, beside: bool) -> None:
        """`beside` another of the editor's tabs, it is always the analysis."""
        watch, job, tab = self.watch, self.playtests.job, "Analysis" if beside else self.tab
        if tab == "Playtest" and job and (heat := self.playtests.heat()) is not None:
            self._painter.draw(surface, camera, board, job.results.grid, heat, heat_top(heat), 170)
        elif tab == "Analysis" and (survey := watch.survey):
            if self._from_a_zone and not beside:
                if watch.analysis:
                    heat = watch.analysis.sides[self.viewers].heats[self.heat]
                    self._painter.draw(surface, camera, board, survey.grid, heat, 1.0, 135)
            elif key := self.heat:
                self._painter.draw(surface, camera, board, survey.grid, survey.heats[key], watch.tops[key], 135)
            if finding := named(watch.findings).get(self._hovered or self._pinned):
                draw_places(surface, camera, finding.places)

    def draw_beside(self, ui: Ui, box: Box) -> bool:
        """Cuts a strip from the foot of another tab. False once it is dismissed."""
        strip = box.foot(112)
        head = strip.row(26, 2)
        dismissed = ui.tool(head, "Stop measuring", "close", True, kind="flat", icon_only=True)
        head.row(2, 0)
        ui.heading(head, "Lab")
        self.heat = ui.segmented(strip.row(28), "Heat map", self.heat, HEAT_ITEMS)
        if self.watch.board:
            self._hovered = draw_figures(ui, strip, self.watch.findings, self.watch.board)
        return not dismissed

    def draw(self, ui: Ui, box: Box) -> None:
        if (board := self.watch.board) is None:
            return
        self.tab = ui.segmented(box.row(), "Lab task", self.tab, ("Analysis", "Playtest", "Generate"))
        refusal = "Saving…" if self._writer.busy else "" if self.watch.analysis else "The analysis isn't finished."
        hint = "The analysis, with the playtest if there is one of this board."
        row = box.foot()
        if self._page and ui.tool(row, "Open it", right=True, hint=f"Shows {self._page.name} in your browser."):
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=(self._page.as_uri(),), daemon=True).start()
        if ui.button(row, "Save the report…", "save", hint, refusal):
            ui.menu([Entry(label, self._asker(board, suffix)) for suffix, label in REPORTS.items()], row)
        with ui.scroll(box, f"Lab {self.tab}") as inner:
            tabs = {"Analysis": self._draw_analysis, "Playtest": self.playtests.draw, "Generate": self.layouts.draw}
            tabs[self.tab](ui, inner, board)

    def _asker(self, board: Board, suffix: str) -> Callable[[], None]:
        def save(path: Path) -> None:
            results = self.playtests.results
            self._writer.run(reporting, path, self.watch.analysis, results and results.so_far(), self.watch.bands)

        name = file_name(board.name or "Report", suffix)
        return lambda: self.app.show(
            FileDialog("Save the report", user_folder("reports"), (suffix,), save, save_as=name)
        )

    def _draw_analysis(self, ui: Ui, box: Box, board: Board) -> None:
        watch = self.watch
        self.heat = ui.segmented(box.row(28), "Heat map", self.heat, HEAT_ITEMS)
        if self.heat in SIDE_HEATS and watch.survey:
            zones = [("", "Everywhere"), *((side, f"{possessive(side)} zone") for side in watch.survey.sides)]
            shown_from = self.viewers if self._from_a_zone else ""
            self.viewers = ui.dropdown(ui.labelled(box, "Seen from"), "Seen from", shown_from, zones)
        if self.heat:
            draw_legend(ui, box, f"{1 if self._from_a_zone else watch.tops[self.heat]:.0%}")
            ui.paragraph(box, f"{(SIDE_HEATS if self._from_a_zone else HEATS)[self.heat]}.", 12, MUTED)
        if ui.button(box.row(26), "Bands, base and ruleset", "gear", selected=self._adjusting):
            self._adjusting = not self._adjusting
        if self._adjusting:
            watch.hold_against(draw_bands(ui, box, watch.bands, board))
            watch.hold_against(draw_other_bands(ui, box, watch.bands, board, watch.findings))
            ruleset = ui.dropdown(ui.labelled(box, "Ranges and moves"), "Ruleset", watch.ruleset, rulesets())
            base = ui.number(ui.labelled(box, "Base, mm"), "Base", shown := round(watch.base * MM), 10, 300)
            watch.measure_for(ruleset, watch.base if base == shown else base / MM)
        ui.heading(box, "Findings: point at one to see its place")
        self._hovered, self._pinned = draw_findings(ui, box, watch.findings, self._pinned)
        if watch.error:
            ui.paragraph(box, watch.error, size=13, colour=BAD)
        elif not watch.analysis:
            waiting = "Measuring lanes, walks and brinks…" if watch.survey else "Measuring…"
            ui.label(box.row(24), waiting, size=13, colour=MUTED)
