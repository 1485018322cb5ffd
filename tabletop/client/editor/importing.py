"""Bringing in a map made elsewhere, and choosing one to start from."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from tabletop.client.dialogs import FRAME, Dialog
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.draft import Draft
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.paint import WELL
from tabletop.files.uvtt import LARGEST_SQUARE, SMALLEST_SQUARE, import_uvtt
from tabletop.paths import MAPS, user_folder
from tabletop.reading import FileError
from tabletop.render.colours import BAD, MUTED, TEXT, WARNING
from tabletop.words import capitalised, printable

SQUARE = 1.5  # inches to a grid square, at which a 32 mm base fits a one-square door


def imported(path: Path, square: float = SQUARE) -> Draft:
    board, notes = import_uvtt(path, square)
    draft = Draft(board, saved=False)
    draft.notes = notes
    return draft


def draw_notes(ui: Ui, box: Box, notes: Sequence[str]) -> None:
    for note in notes:
        ui.paragraph(box, note, 13, WARNING if note.startswith("Warning:") else TEXT, most=6, gap=4)


class ImportDialog(Dialog):
    """What an import did, and the one thing that it had to assume."""

    def __init__(self, bench: Bench, path: Path) -> None:
        super().__init__(f"Imported {printable(path.name)}", 540)
        self.bench, self.path, self.square, self.problem = bench, path, SQUARE, ""

    def body(self, ui: Ui, box: Box) -> None:
        draw_notes(ui, box, self.bench.draft.notes)
        box.row(4)
        label = "Inches to a grid square"
        place = ui.labelled(box, label, "A larger square makes a larger board, with wider doors.", share=0.6)
        square = ui.number(place, label, self.square, SMALLEST_SQUARE, LARGEST_SQUARE, 0.25, whole=False)
        ui.entered = False  # so that the new summary is seen
        if advised := re.search(r"A square of ([\d.]+) in", " ".join(self.bench.draft.notes)):
            wider = ui.button(box.row(), f"Use {advised[1]} in, so that every door fits", "door")
            square = min(float(advised[1]), LARGEST_SQUARE) if wider else square
        if square != self.square:
            self.bench.app.notice.show()
            try:
                self.bench.start(imported(self.path, square))
                self.square, self.problem = square, ""
            except FileError as error:
                self.problem = str(error)
        if self.problem:
            ui.paragraph(box, self.problem, 13, BAD, most=6)
        self.buttons(ui, box, [("OK", None)])


class StartDialog(Dialog):
    """The user's maps and ours, or an empty table."""

    def __init__(self, open: Callable[[Path], None], browse: Callable[[], None]) -> None:
        super().__init__("Choose a board", 520)
        self.open, self.browse = open, browse
        shelves = (("Yours", user_folder("maps")), ("Ready-made", MAPS))
        self.maps = [(path, shelf) for shelf, folder in shelves for path in sorted(folder.glob("*.toml"))]

    def body(self, ui: Ui, box: Box) -> None:
        ui.paragraph(box, "Open a map, or start from an empty table.", 13, MUTED)
        well = box.row(min(32 * len(self.maps) + 8, 360, ui.window.room[1] - FRAME - 120))
        ui.fill(well, WELL, 5)
        for index, row in ui.rows(well.inset(4), "maps", len(self.maps), 32):
            path, shelf = self.maps[index]
            name = printable(path.stem.replace("-", " "))
            if ui.button(row, capitalised(name), "file", note=shelf, kind="flat", align="left"):
                self.open(path)
                self.close()
        self.buttons(ui, box, [("Empty table", None), ("Another file…", self.browse)])
