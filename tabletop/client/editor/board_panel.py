"""The Board tab: its name, size, unit, ground and picture, and what reading it had to mend."""

from dataclasses import replace
from typing import Any, get_args

from tabletop.board import Picture
from tabletop.board.layout import Ground
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.edits import cropped_to_picture, picture_fills
from tabletop.client.editor.fields import Fields, titled
from tabletop.client.editor.filing import Filing
from tabletop.client.editor.view import USUAL_GRID
from tabletop.client.import_dialog import draw_notes
from tabletop.client.widgets import Box, Ui
from tabletop.files.map_format import LONGEST_SIDE
from tabletop.render.colours import MUTED

TABLES = ((24, 24), (30, 22), (36, 24), (36, 36), (44, 30), (48, 36), (48, 48), (60, 44), (72, 48))  # inches
MOST_NOTES = 30


def draw_board_panel(bench: Bench, filing: Filing, ui: Ui, box: Box) -> None:
    def set_to(**values: Any) -> None:
        for name, value in values.items():
            if value is not None:
                bench.edit(f"Change the board's {name}", replace(bench.board, **values))

    with ui.scroll(box, "board") as rows:
        fields = Fields(bench, ui, rows)
        set_to(name=fields.text("Name", bench.board.name) or None)
        set_to(
            ground=fields.choice("Ground", bench.board.ground, titled(get_args(Ground)), "It changes only the look.")
        )
        if unit := fields.choice("Unit", bench.board.unit, [("in", "Inches"), ("cm", "Centimetres")], few=True):
            set_to(unit=unit)
            bench.view.grid = bench.view.grid and USUAL_GRID[unit]
        if width := fields.length("Width", bench.board.size[0], 1, LONGEST_SIDE):
            set_to(size=(width, bench.board.size[1]))
        if depth := fields.length("Depth", bench.board.size[1], 1, LONGEST_SIDE):
            set_to(size=(bench.board.size[0], depth))
        tables = [(size, bench.length(*size)) for size in dict.fromkeys((*TABLES, bench.board.size))]
        set_to(size=fields.choice("Table", bench.board.size, tables, "Common sizes."))
        fields.heading("Picture")
        if picture := bench.board.picture:
            _draw_picture(fields, filing, picture)
        else:
            ui.paragraph(rows, "Lay a PNG, JPEG or WebP under the board, to trace over.", 13, MUTED)
            if ui.button(fields.row(30), "Add a picture…", "picture"):
                filing.ask_for_picture()
        if notes := bench.draft.notes:
            fields.heading("Notes from opening it")
            draw_notes(ui, rows, notes[:MOST_NOTES])


def _draw_picture(fields: Fields, filing: Filing, picture: Picture) -> None:
    bench, ui = fields.bench, fields.ui

    def lay(new: Picture | None) -> None:
        bench.edit("Change the picture" if new else "Remove the picture", replace(bench.board, picture=new))

    (x, y), (width, depth) = picture.at, picture.size
    if ui.button(fields.row(30), "Scale by a known length", "tape"):
        filing.start_scaling()
    hint = "Walls in pink, doors in green and windows in blue. Players don't see these lines."
    bench.view.tracing = ui.toggle(fields.row(), "Highlight walls, doors and windows", bench.view.tracing, hint)
    with ui.scope("picture"):
        if (typed := fields.length("X", x)) is not None:
            lay(replace(picture, at=(typed, y)))
        if (typed := fields.length("Y", y)) is not None:
            lay(replace(picture, at=(x, typed)))
        if typed := fields.size("Width", width, hint="Its depth follows."):
            lay(replace(picture, size=(typed, round(depth * typed / width, 4))))
        if typed := fields.size("Depth", depth, hint="Stretches it, if its grid isn't square."):
            lay(replace(picture, size=(width, typed)))
    refusal = "It fits already." if picture_fills(bench.board) else ""
    if ui.button(fields.row(30), "Fit the board to the picture", "fit", refusal=refusal):
        bench.edit("Fit the board to the picture", cropped_to_picture(bench.board))
    other, remove = fields.row(30).split(2)
    if ui.button(other, "Replace…", "picture"):
        filing.ask_for_picture()
    if ui.button(remove, "Remove", "trash"):
        lay(None)
