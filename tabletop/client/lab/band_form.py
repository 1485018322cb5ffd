"""The form in which bands are set."""

from collections.abc import Sequence
from dataclasses import replace

from tabletop.board import Board
from tabletop.board.layout import INCHES_PER
from tabletop.client.lab.parts import ICONS
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.editing import number_in
from tabletop.lab.bands import USUAL, Band, Bands
from tabletop.lab.findings import Finding
from tabletop.lab.measures import measures
from tabletop.render.colours import MUTED, TONES
from tabletop.words import capitalised, phrases


def draw_bands(ui: Ui, box: Box, bands: Bands, board: Board, findings: Sequence[Finding]) -> Bands:
    bands = _draw_others(ui, box, _draw_main(ui, box, bands, board), board, findings)
    row, hint = box.row(), "Back to the usual bands. Yours are kept from one run to the next, for every board."
    if bands != USUAL and ui.tool(row, "Reset", "undo", True, hint=hint):
        return USUAL
    unused = [(key, capitalised(measure.noun)) for key, measure in measures().items() if key not in bands.others]
    if unused and (key := ui.dropdown(row, "Add a band", "", unused, "Add a band…")):
        return replace(bands, others={**bands.others, key: (0.0, measures()[key].top)})
    return bands


def _draw_main(ui: Ui, box: Box, bands: Bands, board: Board) -> Bands:
    def band(caption: str, value: Band) -> Band:
        left, right = ui.labelled(box, f"{caption}, %").split(2)
        low = ui.number(left, f"Least {caption.lower()}", round(100 * value[0]), 0, round(100 * value[1]))
        return low / 100, ui.number(right, f"Most {caption.lower()}", round(100 * value[1]), low, 100) / 100

    coverage, visible = band("Coverage", bands.coverage), band("Visible share", bands.visible)
    hidden = ui.number(ui.labelled(box, "Zone hidden, %"), "Least hidden", round(100 * bands.hidden), 0, 100, 5) / 100
    shown = round(bands.gap / INCHES_PER[board.unit])
    gap = ui.number(ui.labelled(box, f"Open ground, {board.unit}"), "Widest gap", shown, 1, 1000)
    return Bands(coverage, visible, hidden, bands.gap if gap == shown else gap * INCHES_PER[board.unit], bands.others)


def _draw_others(ui: Ui, box: Box, bands: Bands, board: Board, findings: Sequence[Finding]) -> Bands:
    """Those that were asked for, each with its verdict."""
    others = {}
    for key, band in bands.others.items():
        measure, head = measures()[key], box.row(24, 2)
        units = {"share": ("%", 0.01), "length": (board.unit, INCHES_PER[board.unit]), "count": ("", 1.0)}
        unit, scale = units[measure.unit]
        removed = ui.tool(head, f"Remove the band for {measure.noun}", "close", True, kind="flat", icon_only=True)
        if tones := {finding.tone for finding in findings if finding.key == key and finding.band}:
            tone = max(tones, key=lambda one: one == "warning")
            ui.icon(head.last(18), ICONS[tone], TONES[tone])
        ui.label(head, phrases(capitalised(measure.noun), unit), 13, MUTED)
        left, right = box.row().split(2)
        low = _draw_end(ui, left, f"Least: {measure.noun}", "No minimum", band[0], 0.0, scale, measure.top)
        high = _draw_end(ui, right, f"Most: {measure.noun}", "No maximum", band[1], measure.top, scale, measure.top)
        if not removed:  # the end that was typed pushes the other along
            others[key] = (low, max(low, high)) if low != band[0] else (min(low, high), high)
    return bands if others == bands.others else replace(bands, others=others)


def _draw_end(ui: Ui, box: Box, label: str, blank: str, end: float, unset: float, scale: float, top: float) -> float:
    shown = "" if end == unset else f"{round(end / scale, 3):.10g}"
    typed = ui.text_field(box, label, shown, blank, longest=9, live=False, replacing=True)
    if typed != shown and not typed.strip():
        return unset
    number = None if typed == shown else number_in(typed.replace("%", ""))
    return end if number is None else min(max(0.0, round(number * scale, 9)), top)
