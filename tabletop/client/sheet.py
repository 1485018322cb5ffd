"""A figure's sheet, drawn from the ruleset's description of it. Each function cuts its rows from the box."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple

import pygame

from tabletop.client.body import draw_part, part_of
from tabletop.client.widgets import Box, Ui, tone_colour
from tabletop.client.widgets.paint import EDGE, FAINT, WELL
from tabletop.render.colours import ACCENT, INFO, LINE, MUTED, PANEL, PANEL_LIGHT, TEXT, WHITE, mix
from tabletop.rules.core.display import Diagram, Fact, Listing, SheetView, Track
from tabletop.rules.core.fields import Item

MOST_BOXES = 20
DIAGRAM = 150  # its side
SMALL_DIAGRAM, SMALL_COLUMN = 114, 86  # beside a grid: its side, and the width that a body takes of that


def draw_sheet(ui: Ui, box: Box, sheet: SheetView) -> None:
    if sheet.subtitle:
        ui.paragraph(box, sheet.subtitle, 13, MUTED, gap=4)
    titles = max((ui.measure(one.title, 13) for one in sheet.sections if isinstance(one, Track)), default=0)
    for section in sheet.sections:
        if isinstance(section, Track):
            draw_track(ui, box, section, titles)
        elif isinstance(section, Diagram):
            draw_diagram(ui, box, section)
        elif section.facts:
            if section.title:
                ui.heading(box, section.title)
            if isinstance(section, Listing):
                draw_facts(ui, box, section.facts)
            elif section.beside:
                _draw_stats_beside(ui, box, section.facts, section.beside)
            else:
                _draw_stats(ui, box, section.facts)
            box.row(0, 4)


def _draw_stats_beside(ui: Ui, box: Box, facts: Sequence[Fact], diagram: Diagram) -> None:
    grid = box.inset(0)
    column = grid.last(SMALL_COLUMN, 4)
    ui.label(column.row(14, 1), diagram.title, 11, MUTED, align="centre")
    frame = column.row(SMALL_DIAGRAM, 3)
    if all(part_of(region.box) for region in diagram.regions):
        frame = frame.inset((SMALL_COLUMN - SMALL_DIAGRAM) / 2, 0)
    _draw_regions(ui, frame, diagram, "", {})
    _draw_stats(ui, grid, facts)
    box.row((max(grid.y, column.y) - box.y) / ui.scale, 0)


def _draw_stats(ui: Ui, box: Box, facts: Sequence[Fact]) -> None:
    widest = max(max(ui.measure(fact.label, 11), ui.measure(fact.value, 15, True)) for fact in facts)
    fit = max(1, int((box.room[0] + 4) // (min(widest, 120) + 8)))
    rows = -(-len(facts) // fit)
    across = -(-len(facts) // rows)
    for start in range(0, len(facts), across):
        for fact, cell in zip(facts[start : start + across], box.row(40, 4).split(across, 4), strict=False):
            ui.fill(cell, WELL, 4)
            inner = cell.inset(2, 3)
            ui.label(inner.row(14, 0), fact.label, 11, MUTED, align="centre")
            ui.label(inner, fact.value, 15, tone_colour(fact.tone), True, "centre")
            ui.tip(cell, fact.hint)


def draw_facts(ui: Ui, box: Box, facts: Iterable[Fact], size: float = 13) -> None:
    """One to a row, with the value at the right; or under its label, if they don't both fit."""
    for fact in facts:
        top, colour = box.y, tone_colour(fact.tone)
        value = ui.measure(fact.value, size)
        if not fact.value:
            ui.paragraph(box, fact.label, size, colour, gap=3)
        elif ui.measure(fact.label, size) + value + 10 <= box.room[0]:
            row = box.row(size * 1.42, 3)
            ui.label(row.last(value), fact.value, size, colour, align="right")
            ui.label(row, fact.label, size, MUTED)
        else:
            ui.paragraph(box, fact.label, size, MUTED, gap=0)
            under = box.inset(0)
            under.first(10, 0)
            ui.paragraph(under, fact.value, size, colour, gap=3)
            box.row((under.y - box.y) / ui.scale, 0)
        ui.tip((box.x, top, box.w, box.y - top), fact.hint)


def draw_track(ui: Ui, box: Box, track: Track, title_width: float = 0) -> None:
    """Tracks given the same `title_width` line up."""
    row, colour = box.row(22, 4), tone_colour(track.tone, INFO)
    title_width = max(76, title_width, ui.measure(track.title, 13))
    ui.label(row.first(min(row.room[0] * 0.5, title_width)), track.title, 13, MUTED)
    count = f"{track.filled}/{track.size}"
    ui.label(row.last(max(34, ui.measure(count, 13))), count, 13, align="right")
    if not 0 < track.size <= min(MOST_BOXES, row.room[0] / 7):
        ui.progress(row.inset(0, 6), track.filled / max(1, track.size), colour)
        return
    boxes = row.first(min(row.room[0], 18 * track.size)).inset(0, 4).split(track.size, 3)
    for index, one in enumerate(boxes):
        ui.fill(one, colour if index < track.filled else WELL, 3, None if index < track.filled else EDGE)


def draw_diagram(ui: Ui, box: Box, diagram: Diagram, picked: str = "", items: Iterable[Item] = ()) -> str:
    """Regions that are among the items can be clicked. Gives the id of the one that was."""
    if diagram.title:
        ui.heading(box, diagram.title)
    choices = {item.id: item for item in items}
    row = box.row(DIAGRAM, 8)
    noted = [region for region in diagram.regions if region.hint and region.tone != "plain"]
    beside = noted and not choices and row.room[0] >= DIAGRAM + 100
    square = (row.first(DIAGRAM - 16, 4).inset(-8, 0) if beside else row).centred(DIAGRAM, DIAGRAM)
    clicked = _draw_regions(ui, square, diagram, picked, choices)
    if beside:
        with ui.clipped(row):
            for region in noted:
                ui.label(row.row(16, 0), region.label, 12, tone_colour(region.tone), True)
                ui.paragraph(row, region.hint, 11, MUTED, most=max(1, 9 // len(noted) - 1), gap=1)
    return clicked


def _draw_regions(ui: Ui, frame: pygame.Rect, diagram: Diagram, picked: str, choices: Mapping[str, Item]) -> str:
    clicked = ""
    for region in diagram.regions:
        x, y, w, h = (round(share * side) for share, side in zip(astuple(region.box), frame.size * 2, strict=True))
        rect = pygame.Rect(frame.x + x, frame.y + y, w, h)
        item, hovered = choices.get(region.id), False
        hint = "\n".join(dict.fromkeys(filter(None, (region.label, region.hint, item.hint if item else ""))))
        if item:
            touch = ui.area(rect, region.label, hint, item.refusal)
            hovered, clicked = touch.hovered, item.id if touch.clicked else clicked
        else:
            ui.tip(rect, hint)
        tone = tone_colour(region.tone, LINE)
        fill, edge = mix(PANEL_LIGHT, tone, 0.5), mix(tone, TEXT, 0.15)
        if choices and (not item or item.refusal):
            fill, edge = mix(fill, PANEL, 0.7), mix(edge, PANEL, 0.6)
        elif picked and region.id == picked:
            fill, edge = mix(fill, ACCENT, 0.45), ACCENT
        fill = mix(fill, WHITE, 0.15 * hovered)
        if part := part_of(region.box):
            draw_part(ui.surface, rect, part, fill, edge)
        else:
            ui.fill(rect, fill, 5, edge)
        ink = FAINT if choices and not item else WHITE
        ui.label(rect.inflate(ui.px(8), 0), region.text, 11, ink, True, "centre")
    return clicked
