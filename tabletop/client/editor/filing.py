"""Opening, saving and not losing the map."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tabletop.board import Board
from tabletop.client.board_chooser import BoardChooser
from tabletop.client.dialogs import Question
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.copies import read_copy, write_copy
from tabletop.client.editor.draft import Draft, stamp_of
from tabletop.client.editor.edits import cropped_to_picture, everything, with_picture
from tabletop.client.editor.tools.measuring import MeasureTool
from tabletop.client.file_dialog import FileDialog, ask_for_file, file_name
from tabletop.client.import_dialog import ImportDialog
from tabletop.client.opening import FOREIGN, PICTURES
from tabletop.client.picture_question import ask_about_pictures
from tabletop.client.print_dialog import FORMS, Form, PrintDialog
from tabletop.client.recovery import Keeper, Lost, Unsaved
from tabletop.client.widgets import Entry
from tabletop.files.maps import load_map, save_map
from tabletop.files.pictures import PICTURE_LIMIT, check_picture
from tabletop.files.telling import NOUNS, kind_of, load_board
from tabletop.paths import is_shipped, user_folder
from tabletop.reading import read_bytes, refusal
from tabletop.words import counted, printable

Then = Callable[[], object]
UNTITLED = "Untitled"
USUAL_SIZE = (48.0, 36.0)
QUICK_TO_SAVE = 100  # pieces


def read_picture(path: Path) -> tuple[bytes, tuple[int, int]]:
    data = read_bytes(path, PICTURE_LIMIT)
    try:
        return data, check_picture(data)[1]
    except ValueError as error:
        raise refusal(path, str(error)) from None


class Filing:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.app = bench, bench.app
        self.keeper = Keeper(self.app, "map", self._unsaved)

    def entries(self) -> list[Entry | None]:
        def printing(form: Form) -> Then:
            def show() -> None:
                self.app.show(PrintDialog(self.app, self.bench.board, form=form))

            return lambda: ask_about_pictures(self.app, "print", show, self.bench.board)

        return [
            Entry("New", self.new, "file", key="ctrl+n"),
            Entry("Choose a board…", self.choose, "grid", hint="Your maps, the ready-made ones, and unsaved work."),
            Entry("Open…", self.ask_to_open, "folder", key="ctrl+o"),
            Entry("Import a Universal VTT map or a picture…", self.ask_to_import, "picture"),
            None,
            Entry("Save", self.save, "save", key="ctrl+s"),
            Entry("Save as…", self.save_as, key="ctrl+shift+s"),
            None,
            Entry("Export a picture…", printing("png"), "picture", hint=FORMS["png"][1]),
            Entry("Print a true-scale mat…", printing("mat"), "print", key="ctrl+p", hint=FORMS["mat"][1]),
            Entry("Print a set-up sheet…", printing("sheet"), "print", hint=FORMS["sheet"][1]),
        ]

    # Opening

    def start(self, draft: Draft) -> None:
        self.keeper.discard()
        self.bench.start(draft)
        if self.bench.tab != "Lab":
            self.bench.tab = "Palette" if draft.board.pieces and not draft.notes else "Board"

    def new(self) -> None:
        self.settle(lambda: self.start(Draft(Board(UNTITLED, USUAL_SIZE, unit=self.bench.board.unit))))

    def open(self, path: Path) -> None:
        """Reads it first, so that a faulty file raises FileError before anything is asked or lost."""
        self.app.notice.show()
        kind = kind_of(path)
        if kind == "picture":
            self._open_picture(path)
            return
        if kind in ("party", "armoury"):
            raise refusal(path, f"this is {NOUNS[kind]}, not a map")
        if kind == "uvtt":
            self.settle(ImportDialog(self.app, path, self._start_imported).start)
            return
        # An encounter's or a save's board comes as a copy.
        draft = Draft(load_map(path), path) if kind == "map" else Draft(load_board(path))

        def start() -> None:
            # Saving may have just changed the very file that is being opened.
            self.start(Draft(load_map(path), path) if kind == "map" and self.bench.draft.path == path else draft)
            if draft.notes:
                self.app.toast(f"Opened with {counted(len(draft.notes), 'note')}, in the Board tab.", "warning")

        self.settle(start)

    def _start_imported(self, board: Board, notes: list[str]) -> None:
        draft = Draft(board, saved=False)
        draft.notes = notes
        self.start(draft)

    def _open_picture(self, path: Path) -> None:
        picture = read_picture(path)

        def start() -> None:
            self.app.notice.show()
            square = Board(printable(path.stem).strip()[:200], (48.0, 48.0), unit=self.bench.board.unit)
            self.start(Draft(cropped_to_picture(with_picture(square, *picture)), saved=False))
            self.start_scaling()

        if everything(self.bench.board):
            answers = [("Lay it under this map", lambda: self._lay(*picture)), ("New map", lambda: self.settle(start))]
            self.app.show(Question("Use this picture", f"What should be done with {printable(path.name)}?", answers))
        else:
            self.settle(start)

    def _lay(self, data: bytes, pixels: tuple[int, int]) -> None:
        self.app.notice.show()  # it is decoded when it is first drawn
        bench = self.bench
        board, bare = with_picture(bench.board, data, pixels), not (everything(bench.board) or bench.board.picture)
        bench.edit("Lay a picture", cropped_to_picture(board) if bare else board)
        bench.view.grid, bench.tab = 0.0, "Board"
        if bare:
            self.start_scaling()

    def start_scaling(self) -> None:
        self.bench.use("Measure")
        assert isinstance(self.bench.tool, MeasureTool)
        self.bench.tool.scaling = True

    def choose(self, *starts: Entry) -> None:
        empty = Entry("An empty table", self.new, "grid")
        self.app.show(BoardChooser(self.app, self.open, [empty, *starts], lost=("map", self.recover)))

    def ask_to_open(self) -> None:
        ask_for_file(self.app, "Open a map", "maps", (".toml", *FOREIGN), self.open)

    def ask_to_import(self) -> None:
        ask_for_file(self.app, "Import a map", "imports", FOREIGN, self.open)

    def ask_for_picture(self) -> None:
        ask_for_file(self.app, "Choose a picture", "imports", PICTURES, lambda path: self._lay(*read_picture(path)))

    # Saving

    def save(self, then: Then | None = None) -> None:
        path = self.bench.draft.path
        if path is None or is_shipped(path):
            self.save_as(then)
        elif stamp_of(path) > self.bench.draft.stamp:
            text = f"{printable(path.name)} has been changed by something else since it was opened here."
            answers = [("Save as…", lambda: self.save_as(then)), ("Replace it", lambda: self._write(path, then))]
            self.app.show(Question("The file has changed", text, answers))
        else:
            self._write(path, then)

    def save_as(self, then: Then | None = None) -> None:
        path = self.bench.draft.path
        folder = path.parent if path and not is_shipped(path) else user_folder("maps")
        name = path.name if path else file_name(self.bench.board.name, ".toml")
        title = "Save your own copy" if path and is_shipped(path) else "Save the map as"
        self.app.show(FileDialog(title, folder, [".toml"], lambda path: self._write(path, then), name))

    def _write(self, path: Path, then: Then | None) -> None:
        ask_about_pictures(self.app, "map", partial(self._write_now, path, then), self.bench.board)

    def _write_now(self, path: Path, then: Then | None) -> None:
        bench, draft = self.bench, self.bench.draft
        bench.tool.finish()
        named = bench.board.name != UNTITLED or draft.path is not None
        board = bench.board if named else replace(bench.board, name=printable(path.stem).strip()[:200])
        if len(board.pieces) > QUICK_TO_SAVE:
            self.app.notice.show("Saving…")
        save_map(board, path, like=draft.path)
        bench.edit("Name the map", board)
        draft.path, draft.saved, draft.stamp = path, bench.board, stamp_of(path)
        self.keeper.discard()
        self.app.toast(f"Saved {printable(path)}", "good")
        if then:
            then()

    def settle(self, then: Then) -> None:
        """Go on once unsaved work has been saved, or given up."""
        draft = self.bench.draft
        self.bench.tool.finish()
        if not draft.unsaved:
            then()
            return

        def discard() -> None:
            self.give_up()
            then()

        answers = [("Save", lambda: self.save(then)), ("Don't save", discard)]
        self.app.show(Question("Save the map?", f"“{printable(draft.board.name)}” has unsaved changes.", answers))

    def give_up(self) -> None:
        """The work is wanted no longer, or is in other hands."""
        self.bench.draft.saved = self.bench.board
        self.keeper.discard()

    # Crashes

    def _unsaved(self) -> Unsaved | None:
        draft, board = self.bench.draft, self.bench.board
        return Unsaved(board.name, board, partial(write_copy, board, draft.path)) if draft.unsaved else None

    def recover(self, lost: Lost) -> None:
        draft = read_copy(lost)

        def start() -> None:
            self.start(draft)
            self.keeper.adopt(lost)

        self.settle(start)
