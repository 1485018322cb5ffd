"""The strips round the board: the tools, their options, and the hint and view controls."""

from tabletop.client.editor.bench import Bench
from tabletop.client.editor.fields import Fields
from tabletop.client.editor.view import GRIDS, STOREY, USUAL_GRID
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import CHOSEN, EDGE, RADIUS
from tabletop.render.colours import ACCENT, MUTED, PANEL_LIGHT, TEXT

TOOLS_WIDE = 76
ROOMY = 1160  # a window this wide has room for the storey beside the options of any tool


def draw_tools(bench: Bench, ui: Ui, box: Box) -> None:
    ui.panel(box)
    box = box.inset(4)
    height = min(50, box.room[1] / len(bench.tools) - 1)
    for tool in bench.tools.values():
        cell, chosen = box.row(height, 1), tool is bench.tool
        touch = ui.area(cell, tool.name, f"{tool.name}  ({tool.key.upper()})\n{tool.purpose}")
        if chosen or touch.hovered:
            ui.fill(cell, CHOSEN if chosen else PANEL_LIGHT, RADIUS)
        cell = cell.centred(cell.room[0], 38)
        ui.label(cell.foot(15, 0), tool.name, 11, ACCENT if chosen else MUTED, align="centre")
        ui.icon(cell, tool.icon, ACCENT if chosen else TEXT, 20)
        if touch.clicked or ui.hotkey(tool.key):
            bench.use(tool)


def draw_options(bench: Bench, ui: Ui, box: Box, testing: bool) -> bool:
    """Whether the test figure, if there is one, is to be taken away."""
    ui.panel(box)
    ui.fill((box.x, box.y, box.w, 1), EDGE)
    bar = box.inset(10, 6)
    if ui.window.room[0] >= ROOMY:
        _draw_storey(bench, ui, bar.last(132, 10))
    with ui.scope(bench.tool.name), ui.clipped(bar):
        bench.tool.options(Fields(bench, ui, bar, across=True))
    if (at := bench.pointer) and not testing and bar.room[0] > 110:
        ui.label(bar, f"{bench.number(at[0], 1)}, {bench.number(at[1], 1)}", 13, MUTED, align="right")
    wide = bar.room[0] > ui.width_of("Remove the test figure", True)
    return testing and bar.room[0] > 30 and ui.tool(bar, "Remove the test figure", "close", True, icon_only=not wide)


def _draw_storey(bench: Bench, ui: Ui, place: Box) -> None:
    view, built = bench.view, bench.draft.survey.storeys
    levels: list[float | None] = [None, *sorted({*built, view.storey or 0.0, built[-1] + STOREY})]
    items = [(level, f"Storey at {bench.length(level)}" if level else "Ground storey") for level in levels[1:]]
    hint = "Look at one storey and draw on it. What is overhead is lifted off. Page Up and Page Down step."
    storey = ui.dropdown(place, "Storey", view.storey, [(None, "All storeys"), *items], hint=hint)
    if step := ui.hotkey("pageup") - ui.hotkey("pagedown"):
        storey = levels[(levels.index(view.storey) + step) % len(levels)]
    view.storey = storey


def draw_foot(bench: Bench, ui: Ui, box: Box) -> None:
    view, unit = bench.view, bench.board.unit
    ui.panel(box)
    ui.fill((box.x, box.y, box.w, 1), EDGE)
    bar = box.inset(10, 4)

    def tool(label: str, icon: str, key: str, hint: str = "", on: bool = False) -> bool:
        return ui.button(bar.last(28, 2), label, icon, hint, selected=on, key=key, kind="flat", icon_only=True)

    if tool("Show the whole board", "fit", "f"):
        view.camera.fit(bench.board)
    if tool("Zoom in", "plus", "="):
        view.camera.zoom(1.3)
    if tool("Zoom out", "minus", "-"):
        view.camera.zoom(1 / 1.3)
    view.snapping ^= tool("Snap to walls", "magnet", "s", "Points join wall ends, corners and the rim.", view.snapping)
    grids = [(0.0, "No grid"), *((size, f"Grid {size:g} {unit}") for size in sorted({*GRIDS[unit], view.grid} - {0}))]
    view.grid = ui.dropdown(
        bar.last(118, 10), "Grid", view.grid, grids, hint="Points snap to it. G turns it on or off."
    )
    if ui.window.room[0] < ROOMY:
        _draw_storey(bench, ui, bar.last(132, 10))
    if ui.hotkey("g"):
        view.grid = 0.0 if view.grid else USUAL_GRID[unit]
    ui.label(bar, bench.tool.advice, 13)
