"""The lab's Generate tab."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tabletop.board import Board
from tabletop.client.app import App
from tabletop.client.file_dialog import ask_for_file
from tabletop.client.lab.parts import draw_bands, draw_findings
from tabletop.client.lab.watch import Watch
from tabletop.client.widgets import Box, Ui
from tabletop.lab.background import Worker
from tabletop.lab.placing import Symmetry
from tabletop.lab.search import Layout, searching
from tabletop.lab.stock import THEMES, Item, collection_on, load_collection
from tabletop.render.colours import ACCENT, BAD, MUTED
from tabletop.words import counted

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
BROWSE = ("browse", "A collection file…", "The terrain that you own, or another map's.")


class LayoutTab:
    def __init__(self, app: App, watch: Watch, on_board: Callable[[Board], None]) -> None:
        self.app, self.watch, self.on_board = app, watch, on_board
        self.seed, self.source = 1, ""
        self.symmetry: Symmetry = "rotate"
        self._collection: tuple[Item, ...] = ()
        self._sources = SOURCES
        self._worker: Worker[Layout] = Worker(gentle=True)
        self._best: Layout | None = None
        self._from: Board | None = None  # the board when the search began
        self._ready = False  # a layout is waiting for a click

    def update(self) -> bool:
        if not self._worker.busy:
            return False
        self._best = next(reversed(self._worker.poll()), self._best)
        if not self._worker.busy:
            self.close()
            if self._best and self.watch.board == self._from:  # it must not land on top of later edits
                self._use(self._best)
        return True

    def close(self) -> None:
        self._worker.close()
        self._ready = self._best is not None

    def _use(self, layout: Layout) -> None:
        assert self._from is not None
        self._ready = False
        self.on_board(replace(self._from, pieces=layout.board.pieces, zones=layout.board.zones))
        verdict = "is within the bands" if layout.within_bands else "is the nearest found to the bands"
        self.app.toast(f"Layout {self.seed} {verdict}.", "good" if layout.within_bands else "warning")

    def _start(self, board: Board) -> None:
        stock = self._collection if self.source == "file" else None
        if self.source == "board":
            stock = collection_on(board, board.name or "This board")
        self._from, self._best, self._ready = board, None, False
        theme, watch = self.source if self.source in THEMES else None, self.watch
        bare = replace(board, picture=None)
        self._worker.run(searching, bare, self.seed, self.symmetry, stock, theme, watch.bands, watch.base)

    def _choose(self, path: Path) -> None:
        self._collection, self.source = load_collection(path), "file"
        self._sources = [*SOURCES, ("file", path.name, "Your collection, as it was when you chose it.")]

    def draw(self, ui: Ui, box: Box, board: Board) -> None:
        locked = counted(sum(piece.pinned for piece in board.pieces), "locked piece")
        text = f"Replaces the terrain, and keeps the size, zones, objectives and {locked}. Undo brings it back."
        ui.paragraph(box, text, size=13, colour=MUTED)
        source = ui.dropdown(ui.labelled(box, "Pieces"), "Pieces to use", self.source, [*self._sources, BROWSE])
        if source == "browse":
            ask_for_file(self.app, "Your collection", "maps", (".toml",), self._choose)
        else:
            self.source = source
        self.seed = int(ui.number(ui.labelled(box, "Seed"), "Layout seed", self.seed, 0, 999_999_999))
        self.symmetry = ui.segmented(box.row(), "Symmetry", self.symmetry, SYMMETRIES)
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
        ui.heading(box, "Bands")
        self.watch.hold_against(draw_bands(ui, box, self.watch.bands, board))
        if self._best and (self._worker.busy or self._ready):
            ui.heading(box, "The best so far")
            draw_findings(ui, box, [replace(finding, places=()) for finding in self._best.findings])
        elif self._best:
            ui.heading(box, "This board")
            draw_findings(ui, box, [replace(finding, places=()) for finding in self.watch.findings if finding.band])
