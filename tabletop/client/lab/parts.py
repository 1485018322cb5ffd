"""Widgets that the lab's tabs share."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from tabletop.board import Board
from tabletop.board.layout import INCHES_PER
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.box import GAP
from tabletop.client.widgets.editing import number_in
from tabletop.client.widgets.paint import RADIUS, WELL
from tabletop.lab.findings import Band, Bands, Finding
from tabletop.lab.grid import show_length
from tabletop.lab.measures import MEASURES
from tabletop.render.colours import MUTED, TEXT, TONES
from tabletop.render.overlays import heat_colours
from tabletop.rules import find_ruleset, ruleset_names
from tabletop.words import capitalised, phrases

ICONS = {"good": "check", "warning": "warning", "bad": "warning", "info": "eye"}
UNBROKEN = re.compile(r"\(\d+, \d+\)")  # a place
BANDED = {"coverage": "Coverage", "visible": "Visible", "hidden": "Zone hidden", "gap": "Open ground"}


@cache
def rulesets() -> list[tuple[str, str]]:
    return sorted(((name, find_ruleset(name).title) for name in ruleset_names()), key=lambda item: item[1])


def draw_findings(ui: Ui, box: Box, findings: Sequence[Finding], pinned: str = "") -> tuple[str, str]:
    """Gives the names of the one under the mouse and the one that is pinned."""
    hovered = side = ""
    for name, finding in named(findings).items():
        if finding.side != side:
            ui.heading(box, f"For {(side := finding.side)}")
        width = box.w - 2 * ui.px(4) - ui.px(18) - ui.px(GAP)
        text = UNBROKEN.sub(lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), finding.text)
        advice = ui.height_of(finding.advice, width, size=13) if finding.advice else 0
        row = box.row(ui.height_of(text, width, size=13) + advice + 8, 2)
        if not ui.shows(row):
            continue
        if finding.places:
            touch = ui.area(row, f"Finding: {name}")
            ui.highlight(row, touch, name == pinned)
            hovered = name if touch.hovered else hovered
            pinned = ("" if name == pinned else name) if touch.clicked else pinned
        inner = row.inset(4)
        icon = inner.first(18).row(18)
        if finding.places or finding.tone != "info":
            ui.icon(icon, ICONS[finding.tone], TONES[finding.tone])
        ui.paragraph(inner, text, size=13, colour=TEXT, gap=0)
        if finding.advice:
            ui.paragraph(inner, finding.advice, size=13, colour=TONES[finding.tone])
    return hovered, pinned


def draw_figures(ui: Ui, box: Box, findings: Sequence[Finding], board: Board) -> str:
    """The banded figures, in one row. Gives the name of the one under the mouse."""
    hovered, found = "", named(findings)
    for (key, label), cell in zip(BANDED.items(), box.row(44).split(len(BANDED), 4), strict=True):
        ui.fill(cell, WELL, RADIUS)
        finding = found.get(key)
        if finding and ui.area(cell, f"Figure: {key}", f"{finding.text} {finding.advice}".strip()).hovered:
            hovered = key
        cell = cell.inset(2, 3)
        ui.label(cell.row(16, 0), label, 11, MUTED, align="centre")
        if finding and finding.value is not None:
            value = show_length(board, finding.value) if key == "gap" else f"{finding.value:.1%}"
            cell = cell.centred(ui.measure(value, 14, True) + 19, 22)
            ui.icon(cell.first(14, 3), ICONS[finding.tone], TONES[finding.tone], 13)
            ui.label(cell, value, 14, TONES[finding.tone], bold=True)
    return hovered


def named(findings: Sequence[Finding]) -> dict[str, Finding]:
    """Under names that last from one edit to the next."""
    names: dict[str, Finding] = {}
    for number, finding in enumerate(findings):
        earlier = sum((other.key, other.side) == (finding.key, finding.side) for other in findings[:number])
        names[phrases(finding.key, finding.side, earlier and str(earlier + 1), between=" ")] = finding
    return names


def draw_legend(ui: Ui, box: Box, top: str) -> None:
    row = box.row(16)
    ui.label(row.first(14), "0", size=12, colour=MUTED)
    ui.label(row.last(ui.width_of(top) - 10), top, size=12, colour=MUTED, align="right")
    for part, colour in zip(row.inset(0, 4).split(32, gap=0), heat_colours(np.linspace(0, 1, 32)), strict=True):
        ui.fill(part, tuple(colour.astype(int).tolist()))


def draw_bands(ui: Ui, box: Box, bands: Bands, board: Board) -> Bands:
    def band(caption: str, value: Band) -> Band:
        left, right = ui.labelled(box, f"{caption}, %").split(2)
        low = ui.number(left, f"Least {caption.lower()}", round(100 * value[0]), 0, round(100 * value[1]))
        return low / 100, ui.number(right, f"Most {caption.lower()}", round(100 * value[1]), low, 100) / 100

    coverage, visible = band("Coverage", bands.coverage), band("Visible share", bands.visible)
    hidden = ui.number(ui.labelled(box, "Zone hidden, %"), "Least hidden", round(100 * bands.hidden), 0, 100, 5) / 100
    shown = round(bands.gap / INCHES_PER[board.unit])
    gap = ui.number(ui.labelled(box, f"Open ground, {board.unit}"), "Widest gap", shown, 1, 1000)
    return Bands(coverage, visible, hidden, bands.gap if gap == shown else gap * INCHES_PER[board.unit], bands.others)


def draw_other_bands(ui: Ui, box: Box, bands: Bands, board: Board, findings: Sequence[Finding]) -> Bands:
    """Those that were asked for, each with its verdict, and a way to ask for more."""
    others = {}
    for key, band in bands.others.items():
        measure, head = MEASURES[key], box.row(24, 2)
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
    unused = [(key, capitalised(measure.noun)) for key, measure in MEASURES.items() if key not in others]
    if unused and (key := ui.dropdown(box.row(), "Add a band", "", unused, "Add a band for another figure…")):
        others[key] = (0.0, MEASURES[key].top)
    return bands if others == bands.others else replace(bands, others=others)


def _draw_end(ui: Ui, box: Box, label: str, blank: str, end: float, unset: float, scale: float, top: float) -> float:
    shown = "" if end == unset else f"{round(end / scale, 3):.10g}"
    typed = ui.text_field(box, label, shown, blank, longest=9, live=False, replacing=True)
    if typed != shown and not typed.strip():
        return unset
    number = None if typed == shown else number_in(typed.replace("%", ""))
    return end if number is None else min(max(0.0, round(number * scale, 9)), top)
