"""The lab's Analysis tab, and the strip of it that stays beside the editor's other tabs."""

import pygame

from tabletop.board import Board
from tabletop.client.lab.band_form import draw_bands
from tabletop.client.lab.parts import WORKING, draw_figures, draw_findings, draw_legend, named, rulesets
from tabletop.client.lab.settings import LEAST_BASE, MOST_BASE
from tabletop.client.lab.watch import Watch
from tabletop.client.widgets import Box, Ui
from tabletop.lab.drawing import HeatPainter, draw_places
from tabletop.lab.glance import SIDE_HEATS
from tabletop.lab.grid import Grid
from tabletop.lab.lengths import MM_PER_INCH
from tabletop.lab.survey import HEATS
from tabletop.render.camera import Camera
from tabletop.render.colours import ACCENT, BAD, MUTED
from tabletop.words import possessive

HEAT_ITEMS = [*((key, key.capitalize(), f"{hint}.") for key, hint in HEATS.items()), ("", "Off", "No heat map.")]
ALPHA = 135


class AnalysisTab:
    def __init__(self, watch: Watch) -> None:
        self.watch, self.heat = watch, "exposure"
        self.viewers = ""  # the side from whose zone the heat map is seen, if not from everywhere
        self._hovered = self._pinned = ""
        self._adjusting = False
        self._painter = HeatPainter()

    @property
    def _from_a_zone(self) -> bool:
        return bool(self.heat in SIDE_HEATS and self.watch.glance and self.viewers in self.watch.glance.sides)

    def draw_overlay(self, surface: pygame.Surface, camera: Camera, board: Board, beside: bool) -> None:
        watch, key = self.watch, self.heat
        if watch.glance and self._from_a_zone and not beside:
            heat = watch.glance.sides[self.viewers].heats[key]
            self._painter.draw(surface, camera, board, Grid.over(watch.glance.board.size), heat, 1.0, ALPHA)
        elif watch.survey and key:
            self._painter.draw(
                surface, camera, board, watch.survey.grid, watch.survey.heats[key], watch.tops[key], ALPHA
            )
        if finding := named(watch.findings).get(self._hovered or self._pinned):
            draw_places(surface, camera, finding.places)

    def draw_strip(self, ui: Ui, box: Box, board: Board) -> None:
        self.heat = ui.segmented(box.row(28), "Heat map", self.heat, HEAT_ITEMS)
        self._hovered = draw_figures(ui, box, self.watch.findings, board)

    def draw_status(self, ui: Ui, row: Box) -> None:
        """In a row that doesn't scroll away."""
        watch = self.watch
        if watch.error:
            ui.label(row, watch.error, 12, BAD)
        elif watch.analysis:
            ui.label(row, "Point at a finding for its place; click to keep it.", 12, MUTED)
        else:
            ui.icon(row.first(14), WORKING, ACCENT, 12)
            rest = (
                "the grey findings" if watch.pending else "walks, views and brinks" if watch.glance else "the figures"
            )
            ui.label(row, f"Working out {rest}…", 12, ACCENT)

    def draw(self, ui: Ui, box: Box, board: Board) -> None:
        watch = self.watch
        self._draw_heat_choice(ui, box)
        if ui.button(box.row(26), "Bands, base and ruleset", "gear", selected=self._adjusting):
            self._adjusting = not self._adjusting
        if self._adjusting:
            watch.hold_against(draw_bands(ui, box, watch.bands, board, watch.findings))
            ruleset = ui.dropdown(ui.labelled(box, "Ranges and moves"), "Ruleset", watch.ruleset, rulesets())
            shown = round(watch.base * MM_PER_INCH)
            base = ui.number(ui.labelled(box, "Base, mm"), "Base", shown, LEAST_BASE, MOST_BASE)
            watch.measure_for(ruleset, watch.base if base == shown else base / MM_PER_INCH)
        ui.heading(box, "For the board")
        self._hovered, self._pinned = draw_findings(ui, box, watch.findings, self._pinned, watch.pending)

    def _draw_heat_choice(self, ui: Ui, box: Box) -> None:
        watch = self.watch
        self.heat = ui.segmented(box.row(28), "Heat map", self.heat, HEAT_ITEMS)
        if self.heat in SIDE_HEATS and watch.survey:
            zones = [("", "Everywhere"), *((side, f"{possessive(side)} zone") for side in watch.survey.sides)]
            shown_from = self.viewers if self.viewers in watch.survey.sides else ""
            self.viewers = ui.dropdown(ui.labelled(box, "Seen from"), "Seen from", shown_from, zones)
        if self.heat:
            draw_legend(ui, box, f"{1 if self._from_a_zone else watch.tops[self.heat]:.0%}")
            ui.paragraph(box, f"{(SIDE_HEATS if self._from_a_zone else HEATS)[self.heat]}.", 12, MUTED)
