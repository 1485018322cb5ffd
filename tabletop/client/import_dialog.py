"""What importing a Universal VTT map did, and the one thing that it had to assume."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from tabletop.board import Board
from tabletop.client.dialogs import Dialog
from tabletop.client.widgets import Box, Ui
from tabletop.files.uvtt import LARGEST_SQUARE, SMALLEST_SQUARE, SQUARE, import_uvtt
from tabletop.reading import FileError
from tabletop.render.colours import BAD, TEXT, WARNING
from tabletop.words import printable
lazy from tabletop.client.app import App


def draw_notes(ui: Ui, box: Box, notes: Sequence[str]) -> None:
    for note in notes:
        ui.paragraph(box, note, 13, WARNING if note.startswith("Warning:") else TEXT, most=6, gap=4)


class ImportDialog(Dialog):
    """Making one reads the file, which may raise FileError. `use` gets the board and notes, at each new scale too."""

    def __init__(self, app: App, path: Path, use: Callable[[Board, list[str]], object]) -> None:
        super().__init__(f"Imported {printable(path.name)}", 540)
        self.app, self.path, self.use, self.problem = app, path, use, ""
        self._read(SQUARE)

    def _read(self, square: float) -> None:
        self.app.notice.show()
        self.board, self.notes = import_uvtt(self.path, square)
        self.square, self.problem = square, ""

    def start(self) -> None:
        self.use(self.board, self.notes)
        self.app.show(self)

    def body(self, ui: Ui, box: Box) -> None:
        draw_notes(ui, box, self.notes)
        box.row(4)
        label = "Inches to a grid square"
        place = ui.labelled(box, label, "A larger square makes a larger board, with wider doors.", share=0.6)
        square = ui.number(place, label, self.square, SMALLEST_SQUARE, LARGEST_SQUARE, 0.25, whole=False)
        ui.entered = False  # so that the new summary is seen
        if advised := re.search(r"A square of ([\d.]+) in", " ".join(self.notes)):
            wider = ui.button(box.row(), f"Use {advised[1]} in, so that every door fits", "door")
            square = min(float(advised[1]), LARGEST_SQUARE) if wider else square
        if square != self.square:
            try:
                self._read(square)
                self.use(self.board, self.notes)
            except FileError as error:
                self.problem = str(error)
        if self.problem:
            ui.paragraph(box, self.problem, 13, BAD, most=6)
        self.buttons(ui, box, [("OK", None)])
