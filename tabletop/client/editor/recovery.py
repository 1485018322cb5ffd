"""Copies of unsaved work. One is removed when its work is saved or thrown away, so any that is found was lost."""

from __future__ import annotations

import json
import shutil
import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from tabletop.client.dialogs import Question
from tabletop.client.file_dialog import when
from tabletop.files.writing import write_atomically
from tabletop.paths import newest_first, user_folder
from tabletop.reading import MB, FileError, read_json, refusal
from tabletop.words import printable

if TYPE_CHECKING:
    from collections.abc import Callable

    from tabletop.board import Board
    from tabletop.client.app import App

FILE = "draft.json"
_keeping: WeakSet[Keeper] = WeakSet()
_offered: WeakKeyDictionary[App, set[Path]] = WeakKeyDictionary()  # each is asked about once in a run


@dataclass(frozen=True)
class Lost:
    board: Board
    path: Path | None  # of the map that it was an edit of
    folder: Path
    written: float


class Keeper:
    """Writes off the window's thread. `error` says why the last write failed, if it did."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_folder("recovery") / uuid.uuid4().hex
        self.error = ""
        self.kept: Board | None = None
        self._thread = ThreadPoolExecutor(1)
        self._work: Future[None] | None = None
        self._picture: tuple[bytes, str] = (b"", "")
        _keeping.add(self)

    @property
    def busy(self) -> bool:
        return self._work is not None and not self._work.done()

    def keep(self, board: Board, path: Path | None) -> None:
        if board is not self.kept:
            self.kept, self._work = board, self._thread.submit(self._write, board, path)

    def wait(self) -> None:
        if self._work:
            self._work.result()

    def discard(self) -> None:
        self.wait()
        self.kept, self._picture, self.error = None, (b"", ""), ""
        shutil.rmtree(self.folder, ignore_errors=True)

    def close(self) -> None:
        self.wait()
        _keeping.discard(self)

    def _write(self, board: Board, path: Path | None) -> None:
        from tabletop.files.maps import board_to_table
        from tabletop.files.pictures import write_picture

        try:
            # Another window may have been told to throw this copy away.
            if board.picture and not (board.picture.data is self._picture[0] and (self.folder / FILE).exists()):
                self._picture = (board.picture.data, write_picture(board.picture.data, self.folder / FILE))
            table = {"path": str(path.absolute()) if path else "", "map": board_to_table(board, self._picture[1])}
            write_atomically(self.folder / FILE, json.dumps(table).encode())
            self.error = ""
        except (OSError, FileError) as error:
            self.error = f"No copy is being kept in case of a crash: {error}"


def _read(file: Path, written: float) -> Lost:
    from tabletop.files.maps import board_from_table

    data = read_json(file, 100 * MB)
    if not isinstance(data, dict) or not isinstance(path := data.get("path"), str):
        raise refusal(file, "this copy of unsaved work is damaged")
    board = board_from_table(data.get("map"), file, file.parent)
    return Lost(board, Path(path) if path else None, file.parent, written)


def offer_lost_work(app: App, recover: Callable[[Lost], None] | None = None) -> bool:
    """Asks about the newest copy that no editor here is using, if there is one. By default it opens in a new editor."""
    offered = _offered.setdefault(app, set())
    in_use = {keeper.folder for keeper in _keeping} | offered
    found = []
    with suppress(OSError):
        found = newest_first("recovery", f"*/{FILE}", in_use)
    if not found:
        return False
    changed, file = found[0]
    offered.add(file.parent)

    def open_editor(lost: Lost) -> None:
        from tabletop.client.editor.screen import EditorScreen

        app.push(EditorScreen(app, lost=lost))

    def discard() -> None:
        shutil.rmtree(file.parent, ignore_errors=True)
        offer_lost_work(app, recover)

    try:
        lost = _read(file, changed)
    except FileError as error:
        text, answers = f"Unsaved work was kept, but it can't be read.\n{error}", [("Not now", None)]
        app.show(Question("Unsaved work", text, [*answers, ("Discard it", discard)], cancel=False))
        return True
    text = f"The map “{printable(lost.board.name)}” had unsaved changes when Tabletop stopped ({when(changed)})."
    choices = [("Recover it", lambda: (recover or open_editor)(lost)), ("Not now", None), ("Discard it", discard)]
    app.show(Question("Recover unsaved work?", text, choices, cancel=False))
    return True
