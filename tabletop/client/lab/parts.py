"""Widgets that the lab's tabs share."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from functools import cache

import numpy as np

from tabletop.board import Board
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.box import GAP
from tabletop.client.widgets.paint import FAINT, RADIUS, WELL
from tabletop.lab.findings import Finding
from tabletop.lab.lengths import show_length
from tabletop.render.colours import MUTED, TEXT, TONES
from tabletop.render.overlays import heat_colours
from tabletop.rules import find_ruleset, ruleset_names
from tabletop.words import phrases

ICONS = {"good": "check", "warning": "warning", "bad": "warning", "info": "eye"}
WORKING = "side-hourglass"
UNBROKEN = re.compile(r"\(\d+, \d+\)")  # a place
MAIN_LABELS = {"coverage": "Coverage", "visible": "Visible", "hidden": "Zone hidden", "gap": "Open ground"}


@cache
def rulesets() -> list[tuple[str, str]]:
    return sorted(((name, find_ruleset(name).title) for name in ruleset_names()), key=lambda item: item[1])


def draw_findings(
    ui: Ui, box: Box, findings: Sequence[Finding], pinned: str = "", pending: Container[str] = ()
) -> tuple[str, str]:
    """Gives the names of the one under the mouse and the one that is pinned. Those with `pending` keys are greyed."""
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
        stale = finding.key in pending
        ink, tone = (FAINT, FAINT) if stale else (TEXT, TONES[finding.tone])
        if stale or finding.places or finding.tone != "info":
            ui.icon(icon, WORKING if stale else ICONS[finding.tone], tone)
        ui.paragraph(inner, text, size=13, colour=ink, gap=0)
        if finding.advice:
            ui.paragraph(inner, finding.advice, size=13, colour=tone)
    return hovered, pinned


def draw_figures(ui: Ui, box: Box, findings: Sequence[Finding], board: Board) -> str:
    """The main figures, in one row. Gives the name of the one under the mouse."""
    hovered, found = "", named(findings)
    for (key, label), cell in zip(MAIN_LABELS.items(), box.row(44).split(len(MAIN_LABELS), 3), strict=True):
        ui.fill(cell, WELL, RADIUS)
        finding = found.get(key)
        if finding and ui.area(cell, f"Figure: {key}", f"{finding.text} {finding.advice}".strip()).hovered:
            hovered = key
        cell = cell.inset(0, 3)
        ui.label(cell.row(16, 0), label, 11, MUTED, align="centre")
        if finding and finding.value is not None:
            value = show_length(board, finding.value) if key == "gap" else f"{finding.value:.1%}"
            cell = cell.centred(ui.measure(value, 14, True) + 19, 22)
            ui.icon(cell.first(14, 3), ICONS[finding.tone], TONES[finding.tone], 13)
            ui.label(cell, value, 14, TONES[finding.tone], bold=True)
    return hovered


def named(findings: Sequence[Finding]) -> dict[str, Finding]:
    """Under names that last from one edit to the next."""
    names, seen = {}, Counter[tuple[str, str]]()
    for finding in findings:
        seen[finding.key, finding.side] += 1
        number = seen[finding.key, finding.side]
        names[phrases(finding.key, finding.side, number > 1 and str(number), between=" ")] = finding
    return names


def draw_legend(ui: Ui, box: Box, top: str) -> None:
    row = box.row(16)
    ui.label(row.first(14), "0", size=12, colour=MUTED)
    ui.label(row.last(ui.width_of(top) - 10), top, size=12, colour=MUTED, align="right")
    for part, colour in zip(row.inset(0, 4).split(32, gap=0), heat_colours(np.linspace(0, 1, 32)), strict=True):
        ui.fill(part, tuple(colour.astype(int).tolist()))
