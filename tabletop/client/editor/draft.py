"""The board being edited, with what is selected and every state that it has been in."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from tabletop.board import Board
from tabletop.client.editor.edits import Selection, Thing, is_locked, thing_at
from tabletop.client.editor.picking import Finder
from tabletop.client.undo import Steps
from tabletop.render.painter import storeys
from tabletop.table import Table


@dataclass(frozen=True)
class State:
    board: Board
    selection: Selection = ()


class Survey:
    """What is worked out once for each board."""

    def __init__(self, board: Board, before: Survey | None = None) -> None:
        self.board = board
        self._table: Table | None = before._table if before else None  # perhaps of an earlier board

    @property
    def table(self) -> Table:
        if self._table is None or self._table.board is not self.board:
            self._table = self._table.changed(self.board) if self._table else Table(self.board)
        return self._table

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.board)

    @cached_property
    def storeys(self) -> list[float]:
        return storeys(self.board)


def stamp_of(path: Path | None) -> float:
    try:
        return path.stat().st_mtime if path else 0.0
    except OSError:
        return 0.0


class Draft:
    def __init__(self, board: Board, path: Path | None = None, saved: bool = True) -> None:
        self.path = path
        self.saved = board if saved else None  # as it was last read or written
        self.stamp = stamp_of(path)  # a file changed after this was changed by something else
        self.trial: Board | None = None  # shown in its place during a drag, and not yet an edit
        self.notes: list[str] = list(board.notices)  # from reading or importing it
        self.steps = Steps[State]()
        self._now = State(board)
        self._survey = Survey(board)

    @property
    def board(self) -> Board:
        return self._now.board

    @property
    def shown(self) -> Board:
        return self.trial or self.board

    @property
    def unsaved(self) -> bool:
        return self.board is not self.saved

    @property
    def survey(self) -> Survey:
        if self._survey.board is not self.board:
            self._survey = Survey(self.board, self._survey)
        return self._survey

    @property
    def selection(self) -> Selection:
        return self._now.selection

    @selection.setter
    def selection(self, selection: Selection) -> None:
        self._now = replace(self._now, selection=selection)

    @property
    def selected(self) -> list[Thing]:
        return [thing_at(self.board, ref) for ref in self.selection]

    @property
    def loose(self) -> Selection:
        """What is selected and not locked."""
        return tuple(ref for ref in self.selection if not is_locked(thing_at(self.board, ref)))

    def commit(self, label: str, board: Board, selection: Selection) -> None:
        self.steps.note(label, self._now)
        self._now, self.trial = State(board, selection), None

    def step(self, forwards: bool) -> None:
        self._now, self.trial = self.steps.take(forwards, self._now), None
