"""Taking a board to the real table: a PNG, a mat at true scale, or a set-up sheet."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from tabletop.board import Board, Figure
from tabletop.client.dialogs import Dialog
from tabletop.client.file_dialog import FileDialog, file_name
from tabletop.client.widgets import Box, Ui
from tabletop.files.writing import write_atomically
from tabletop.paths import user_folder
from tabletop.reading import FileError
from tabletop.render.colours import BAD, MUTED
from tabletop.render.painter import storeys
from tabletop.render.paper import Paper, Printing
from tabletop.render.printing import png_bytes, png_width, tiled
from tabletop.render.rulers import height_text
from tabletop.render.setup_sheet import setup_sheet
from tabletop.render.tokens import TokenLook
from tabletop.words import counted, printable
lazy from tabletop.client.app import App

Form = Literal["png", "mat", "sheet"]
FORMS: dict[Form, tuple[str, str]] = {
    "png": ("Picture", "A PNG of the whole board, to share or to load into another program."),
    "mat": ("True-scale mat", "A PDF to print at 100%, cut out and lay edge to edge under real miniatures."),
    "sheet": ("Set-up sheet", "A PDF with a numbered plan, and two corners of each piece measured from the edges."),
}


class PrintDialog(Dialog):
    """`figures` appear in the picture alone."""

    def __init__(
        self,
        app: App,
        board: Board,
        figures: Iterable[tuple[Figure, TokenLook]] = (),
        sides: Sequence[str] = (),
        form: Form = "png",
    ) -> None:
        super().__init__("Print or export", 500)
        self.app, self.board, self.figures, self.sides, self.form = app, board, list(figures), sides, form
        self.paper: Paper = "letter" if app.prefs.extra.get("paper") == "letter" else "a4"
        self.pixels, self.rulers = png_width(board), True
        self.storey: float | None = None
        self._storeys = storeys(board)
        self._path: Path | None = None  # once it is chosen, the work is under way
        self._printing: Printing | None = None
        self._announced = False
        self._problem = ""
        self._plan()

    def _plan(self) -> None:
        """No page is painted until it is asked for, so this is quick."""
        self._printing, self._problem = None, ""
        try:
            if self.form == "mat":
                self._printing = tiled(self.board, self.paper, sides=self.sides, storey=self.storey)
            elif self.form == "sheet":
                self._printing = setup_sheet(self.board, self.paper, sides=self.sides)
        except FileError as error:
            self._problem = str(error)

    def body(self, ui: Ui, box: Box) -> None:
        if self._path:
            self._work(ui, box, self._path)
            return
        before = (self.form, self.paper, self.storey)
        self.form = ui.segmented(box.row(34), "Make", self.form, [(form, name) for form, (name, _) in FORMS.items()])
        ui.paragraph(box, FORMS[self.form][1], 13, MUTED, gap=10)
        if self.form == "png":
            place, most = ui.labelled(box, "Width in pixels"), png_width(self.board, 16_000)
            self.pixels = int(ui.number(place, "Width in pixels", self.pixels, min(200, most), most, 200))
            self.rulers = ui.toggle(box.row(), "Rulers round the edge", self.rulers)
        else:
            papers = [("a4", "A4"), ("letter", "Letter")]
            self.paper = ui.segmented(ui.labelled(box, "Paper"), "Paper", self.paper, papers)
        if self.form != "sheet" and len(self._storeys) > 1:
            upper = [(level, f"At {height_text(level, self.board.unit)}") for level in self._storeys[1:]]
            levels = [(None, "All, from above"), (0.0, "Ground, with roofs off"), *upper]
            self.storey = ui.dropdown(ui.labelled(box, "Storey"), "Storey", self.storey, levels)
        if before != (self.form, self.paper, self.storey):
            self._plan()
        if self._problem:
            ui.paragraph(box, self._problem, 13, BAD)
        box.row(4)
        row, too_long = box.row(34, 0), self.form != "png" and not self._printing
        if ui.button(row.last(96, 8), "Save…", kind="primary", key="enter", refusal=self._problem * too_long):
            self._ask_where()
        if ui.button(row.last(84, 8), "Cancel"):
            self.close()
        if self._printing:
            ui.label(row, counted(self._printing.pages, "page"), colour=MUTED)

    def _ask_where(self) -> None:
        suffix = ".png" if self.form == "png" else ".pdf"
        name = file_name(self.board.name + {"png": "", "mat": " mat", "sheet": " set-up"}[self.form], suffix)
        self.app.prefs.extra["paper"] = self.paper
        self.app.show(FileDialog("Save as", user_folder("prints"), [suffix], self._start, name))

    def _start(self, path: Path) -> None:
        self._path, self._announced = path, False

    def _work(self, ui: Ui, box: Box, path: Path) -> None:
        """A page a frame, so that it shows its progress and can be stopped."""
        printing, ui.unsettled = self._printing, True
        done, pages = (printing.done, printing.pages) if printing else (0, 1)
        ui.progress(box.row(26), done / pages, text=f"Page {done} of {pages}" if printing else "Painting…")
        self.buttons(ui, box, [("Stop", None)])
        announced, self._announced = self._announced, True
        if self.closed or not announced or (printing and printing.step()):
            return
        try:
            write_atomically(path, printing.finish() if printing else self._picture())
        except FileError as error:
            self._path, self._problem = None, str(error)
        else:
            self.close()
            self.app.toast(f"Saved {printable(path)}", "good")

    def _picture(self) -> bytes:
        return png_bytes(
            self.board, self.pixels, self.figures, sides=self.sides, rulers=self.rulers, storey=self.storey
        )
