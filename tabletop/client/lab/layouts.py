"""The lab's Generate tab."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tabletop.board import Board
from tabletop.client.app import App
from tabletop.client.file_dialog import ask_for_file
from tabletop.client.lab.band_form import draw_bands
from tabletop.client.lab.parts import draw_figures
from tabletop.client.lab.watch import Watch
from tabletop.client.widgets import Box, Ui
from tabletop.lab.background import Worker
from tabletop.lab.placing import Symmetry
from tabletop.lab.search import Layout, searching
from tabletop.lab.stock import THEMES, Item, collection_on, load_collection
from tabletop.render.colours import ACCENT, BAD, MUTED

SYMMETRIES = [
    ("rotate", "Turned", "The same after half a turn."),
    ("mirror", "Mirrored", "Each side faces its reflection."),
    ("none", "Free", "No symmetry."),
]
SOURCES = [
    ("", "Any theme", "The seed picks one."),
    *((name, theme.title, "From the palette.") for name, theme in THEMES.items()),
    ("board", "This board's pieces", "Rearranges them."),
]
WAYS = [(False, "A new layout"), (True, "Add to this one")]
BROWSE = ("browse", "A collection file…", "The terrain that you own, or another map's.")


class LayoutTab:
    def __init__(self, app: App, watch: Watch, on_board: Callable[[Board], None]) -> None:
        self.app, self.watch, self.on_board = app, watch, on_board
        self.seed, self.source = 1, ""
        self.symmetry: Symmetry = "rotate"
        self._collection: tuple[Item, ...] = ()
        self._sources = SOURCES
        self.adding = False
        self._used: Board | None = None  # the last layout put on the bench
        self._worker: Worker[Layout] = Worker(gentle=True)
        self._best: Layout | None = None
        self._from: Board | None = None  # the board that the search works on
        self._shown: Board | None = None  # and the one on the bench when it began
        self._ready = False  # a layout is waiting for a click

    def update(self) -> bool:
        if not self._worker.busy:
            return False
        self._best = next(reversed(self._worker.poll()), self._best)
        if not self._worker.busy:
            self.close()
            if self._best and self.watch.board == self._shown:  # it must not land on top of later edits
                self._use(self._best)
        return True

    def close(self) -> None:
        self._worker.close()
        self._ready = self._best is not None

    def _use(self, layout: Layout) -> None:
        assert self._from is not None
        self._ready = False
        self._used = replace(self._from, pieces=layout.board.pieces, zones=layout.board.zones)
        self.on_board(self._used)
        verdict = "is within the bands" if layout.within_bands else "is the nearest found to the bands"
        self.app.toast(f"Layout {self.seed} {verdict}.", "good" if layout.within_bands else "warning")

    def _start(self, board: Board) -> None:
        self._shown = board
        if self._from and board == self._used:  # another try takes the last one's place, and doesn't pile on it
            board = self._from
        stock = self._collection if self.source == "file" else None
        if self.source == "board":
            stock = collection_on(board, board.name or "This board")
        self._from, self._best, self._ready = board, None, False
        theme, watch = self.source if self.source in THEMES else None, self.watch
        bare, adding = replace(board, picture=None), self.adding and self.source != "board"
        self._worker.run(
            searching, bare, self.seed, self.symmetry, stock, theme, watch.bands, watch.base, adding, watch.ruleset
        )

    def _choose(self, path: Path) -> None:
        self._collection, self.source = load_collection(path), "file"
        self._sources = [*SOURCES, ("file", path.name, "Your collection, as it was when you chose it.")]

    def draw(self, ui: Ui, box: Box, board: Board) -> None:
        if self.source != "board":
            adding = ui.segmented(box.row(), "What becomes of the terrain", self.adding, WAYS)
            if adding != self.adding:  # few boards have room for new pieces in pairs
                self.adding, self.symmetry = adding, "none" if adding else "rotate"
        if self.adding and self.source != "board":
            text = "Sets more terrain round what is there."
        else:
            text = "Keeps the size, zones, objectives and any locked pieces."
        ui.paragraph(box, f"{text} Undo takes it back.", size=13, colour=MUTED)
        source = ui.dropdown(
            ui.labelled(box, "Pieces", share=0.3), "Pieces to use", self.source, [*self._sources, BROWSE]
        )
        if source == "browse":
            ask_for_file(self.app, "Your collection", "maps", (".toml",), self._choose)
        else:
            self.source = source
        self.seed = int(ui.number(ui.labelled(box, "Seed", share=0.3), "Layout seed", self.seed, 0, 999_999_999))
        self.symmetry = ui.segmented(ui.labelled(box, "Symmetry", share=0.3), "Symmetry", self.symmetry, SYMMETRIES)
        row = box.row()
        if self._worker.busy:
            if ui.button(row.last(80), "Stop"):
                self.close()
            ui.progress(row, self._best.progress if self._best else 0.0, ACCENT, "Searching…")
        else:
            if self._best and ui.button(row.last(110), "Another", "dice", "Search with the next seed."):
                self.seed += 1
                self._start(board)
            if ui.button(row, "Find a layout", "lab", kind="primary"):
                self._start(board)
        if self._worker.error:
            ui.paragraph(box, self._worker.error, size=13, colour=BAD)
        if self._ready and self._best and ui.button(box.row(), "Use the best found", "check"):
            self._use(self._best)
        best = self._best if self._worker.busy or self._ready else None
        ui.heading(box, "The best so far" if best else "This board")
        findings = best.findings if best else self.watch.findings
        draw_figures(ui, box, findings, board)
        ui.heading(box, "Bands")
        self.watch.hold_against(draw_bands(ui, box, self.watch.bands, board, findings))
