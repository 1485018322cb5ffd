"""Copies of unsaved maps, encounters and parties. One goes when its work is saved or given up, so any found was lost.

The menu imports this, so it loads nothing heavy.
"""

import shutil
import uuid
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal, get_args
from weakref import WeakKeyDictionary

from tabletop.client import opening
from tabletop.client.dialogs import Dialog, Question
from tabletop.client.file_dialog import when
from tabletop.client.widgets import Box, Ui
from tabletop.files.writing import write_atomically
from tabletop.paths import newest_first, user_folder
from tabletop.reading import FileError
from tabletop.words import printable
lazy from tabletop.client.app import App

Kind = Literal["map", "encounter", "party"]
FOLDER = "recovery"  # with a folder in it for each copy, to hold its pictures too
WORK, NAME = "work", "name.txt"
KEEP_AFTER = 0.5  # seconds from an edit to its copy


@dataclass(frozen=True)
class Unsaved:
    name: str
    state: object  # immutable, so that the same object needs no second copy
    write: Callable[[Path], object]  # called on another thread


@dataclass(frozen=True)
class Lost:
    kind: Kind
    name: str
    file: Path
    written: float


@dataclass
class _Run:
    in_use: set[Path] = field(default_factory=set)
    known: set[Path] = field(default_factory=set)  # made or asked about since the window opened


_runs: WeakKeyDictionary[App, _Run] = WeakKeyDictionary()


class Keeper:
    """Follows one screen's work, which `unsaved` gives if there is any. `error` says why the last write failed."""

    def __init__(self, app: App, kind: Kind, unsaved: Callable[[], Unsaved | None]) -> None:
        self.app, self.kind, self.error = app, kind, ""
        self._unsaved, self._run = unsaved, _runs.setdefault(app, _Run())
        self._kept: object = None
        self._due: float | None = None
        self._warned = ""
        self._thread = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._hold(user_folder(FOLDER) / f"{kind}-{uuid.uuid4().hex}")

    def _hold(self, folder: Path) -> None:
        self._folder = folder
        self._run.in_use.add(folder)
        self._run.known.add(folder)

    def adopt(self, lost: Lost) -> None:
        """The screen's work has just been read from this copy."""
        self.discard()
        self._hold(lost.file.parent)
        self._kept = work.state if (work := self._unsaved()) else lost

    def update(self) -> None:
        """Every frame."""
        work, now = self._unsaved(), self.app.ui.now
        if self.error != self._warned:
            self._warned = self.error
            if self.error:
                self.app.toast(self.error, "bad")
        if work is None and self._kept is not None:
            self.discard()
        if work is None or work.state is self._kept:
            self._due = None
        elif self._due is None:
            self._due = now + KEEP_AFTER
        elif now >= self._due and (self._writing is None or self._writing.done()):
            self._wait()  # for any unexpected error in the last write
            self._keep(work)

    def keep_now(self) -> bool:
        """Whether there is unsaved work, and it is now on disk."""
        if (work := self._unsaved()) is None:
            self.discard()
            return False
        self._wait()
        if work.state is not self._kept or self.error or not self._folder.exists():
            self._keep(work)
            self._wait()
        return not self.error

    def rescue(self) -> str:
        """As `keep_now`, in words."""
        kept = f"A copy of the unsaved {self.kind} has been kept, and will be offered when Tabletop next starts."
        return kept if self.keep_now() else self.error

    def discard(self) -> None:
        self._wait()
        self._kept, self.error = None, ""
        shutil.rmtree(self._folder, ignore_errors=True)

    def close(self) -> None:
        """Work that is still unsaved stays on disk."""
        self.keep_now()
        self._run.in_use.discard(self._folder)

    def _wait(self) -> None:
        if writing := self._writing:
            self._writing = None
            writing.result()

    def _keep(self, work: Unsaved) -> None:
        self._kept, self._due = work.state, None
        self._writing = self._thread.submit(self._write, work)

    def _write(self, work: Unsaved) -> None:
        try:
            write_atomically(self._folder / NAME, printable(work.name).encode())
            work.write(self._folder / WORK)
            self.error = ""
        except (OSError, FileError) as error:
            self.error = f"No copy is being kept in case of a crash: {error}"


def lost_work(app: App, *kinds: Kind) -> list[Lost]:
    """Of these kinds or of all, newest first, except what a screen here is using."""
    found = []
    for kind in kinds or get_args(Kind):
        with suppress(OSError):
            for written, file in newest_first(FOLDER, f"{kind}-*/{WORK}", _runs.setdefault(app, _Run()).in_use):
                with suppress(OSError):
                    name = file.with_name(NAME).read_text(encoding="utf-8", errors="replace")
                    found.append(Lost(kind, printable(name[:200]), file, written))
    return sorted(found, key=lambda lost: -lost.written)


Recover = Callable[[Lost], object]


def _remove(lost: Lost) -> None:
    shutil.rmtree(lost.file.parent, ignore_errors=True)


def _recover(app: App, lost: Lost, recover: Recover | None) -> None:
    try:
        if recover:
            recover(lost)
        else:
            app.push(opening.recovering(lost)(app))
    except FileError as error:
        answers = [("Not now", None), ("Discard it", partial(_remove, lost))]
        app.show(Question("Unsaved work", f"A copy was kept, but it can't be read.\n{error}", answers, cancel=False))


def offer_lost_work(app: App, *kinds: Kind, recover: Recover | None = None) -> None:
    """Asks about the newest copy from an earlier run, once. By default it opens in a new screen."""
    known = _runs.setdefault(app, _Run()).known

    def ask(waiting: list[Lost]) -> None:
        def discard() -> None:
            _remove(lost)
            ask(waiting[1:])

        if waiting:
            lost = waiting[0]
            text = f"The {lost.kind} “{lost.name}” has changes that were never saved.\n{when(lost.written)}"
            answers = [("Recover it", partial(_recover, app, lost, recover)), ("Not now", None)]
            app.show(Question("Recover unsaved work?", text, [*answers, ("Discard it", discard)], cancel=False))

    found = [lost for lost in lost_work(app, *kinds) if lost.file.parent not in known]
    known.update(lost.file.parent for lost in found)
    ask(found)


class LostList:
    """A dialog's list of one kind of unsaved work. Taking one up closes the dialog."""

    def __init__(self, app: App, dialog: Dialog, kind: Kind, recover: Recover | None = None) -> None:
        self.app, self.dialog, self.recover = app, dialog, recover
        self.found = lost_work(app, kind)

    def draw(self, ui: Ui, box: Box) -> None:
        if not (found := self.found):
            return
        ui.heading(box, "Unsaved work")
        for index, row in ui.rows(box.row(32 * min(len(found), 3)), "unsaved", len(found), 32):
            lost = found[index]
            if ui.tool(row, f"Discard {lost.name}", "trash", True, kind="flat", icon_only=True):
                text = f"The unsaved work on {lost.name} will be lost."
                self.app.show(Question("Discard it?", text, [("Discard", partial(self._discard, lost))]))
            if ui.button(row, f"Carry on with {lost.name}", "warning", note=when(lost.written), kind="flat"):
                self.dialog.close()
                _recover(self.app, lost, self.recover)

    def _discard(self, lost: Lost) -> None:
        _remove(lost)
        self.found = [other for other in self.found if other is not lost]
