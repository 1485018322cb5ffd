"""What can be done to the selection. One table serves the menus, the keys and the inspector's buttons."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Literal

from tabletop.board import Piece
from tabletop.board.transform import mirrored, moved, rotated
from tabletop.client.dialogs import Prompt
from tabletop.client.editor import edits
from tabletop.client.editor.bench import Bench
from tabletop.client.editor.edits import Ref, Selection, Symmetry, Thing
from tabletop.client.editor.picking import on_storey
from tabletop.client.editor.words import names_of
from tabletop.client.widgets import Entry
from tabletop.files.palette import save_group

Entries = list[Entry | None]
NUDGES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SYMMETRIES: dict[Symmetry, tuple[str, str]] = {
    "turn": ("turned half round", "rotate"),
    "x": ("mirrored left to right", "mirror"),
    "y": ("mirrored top to bottom", "swap"),
}


class Commands:
    clipboard: ClassVar[list[Thing]] = []  # shared, so that pieces can go from one map to another

    def __init__(self, bench: Bench, on_palette: Callable[[], None]) -> None:
        self.bench, self._on_palette = bench, on_palette

    # Menus

    def history(self) -> list[Entry]:
        steps, busy = self.bench.draft.steps, self.bench.tool.busy
        done, undone = steps.next(forwards=False), steps.next(forwards=True)
        return [
            Entry("Undo", self.undo, "undo", "" if done or busy else "Nothing to undo.", "ctrl+z", done),
            Entry("Redo", self.redo, "redo", "" if undone else "Nothing to redo.", "ctrl+y", undone),
        ]

    def editing(self) -> Entries:
        none, fixed = self._refusals()
        return [
            Entry("Cut", self.cut, "", fixed, "ctrl+x"),
            Entry("Copy", self.copy, "", none, "ctrl+c"),
            Entry("Paste", self.paste, "", "" if self.clipboard else "Nothing has been copied.", "ctrl+v"),
            Entry("Duplicate", self.duplicate, "copy", none, "ctrl+d"),
            Entry("Delete", self.delete, "trash", fixed, "del"),
            None,
            Entry("Select all", self.select_all, "select", key="ctrl+a"),
            Entry("Select all of this kind", self.select_alike, "", self._no_pieces(), "ctrl+shift+a"),
        ]

    def arranging(self) -> Entries:
        fixed, no_pieces, pieces = self._refusals()[1], self._no_pieces(), self._pieces()
        locked = bool(pieces) and all(piece.pinned for piece in pieces)
        tags = {piece.group for piece in pieces}
        together = len(tags) == 1 and None not in tags
        lone = "" if together or len(pieces) > 1 else "Select two or more pieces first."
        return [
            Entry("Turn 90°", partial(self.turn, 90), "rotate", fixed, "shift+]", "[ and ] turn it by 15°."),
            Entry("Flip left to right", partial(self.flip, "x"), "mirror", fixed, "h"),
            Entry("Flip top to bottom", partial(self.flip, "y"), "swap", fixed, "shift+h"),
            Entry("Unlock" if locked else "Lock", partial(self.lock, not locked), "lock", no_pieces, "ctrl+l"),
            Entry("Ungroup" if together else "Group", partial(self.group, not together), "layers", lone, "ctrl+g"),
            Entry("Save to the palette…", self.keep, "star", no_pieces),
        ]

    def symmetry(self) -> Entries:
        def entries(what: str, refs: Selection, refusal: str) -> Entries:
            hint = "Copies it to the far side of the board's centre. A zone's copy goes to the opposing side."
            return [
                Entry(f"{what}, {way}", partial(self.balance, refs, how), icon, "" if refs else refusal, hint=hint)
                for how, (way, icon) in SYMMETRIES.items()
            ]

        whole = entries("Copy everything", edits.everything(self.bench.board), "The board is empty.")
        return [*whole, None, *entries("Copy the selection", self.bench.draft.selection, "Select something first.")]

    def switching(self) -> Entries:
        """An imported map's doors and windows are guesses, so they are a click away from each other."""
        kinds = {piece.kind for piece in self._pieces()}
        if not kinds or not kinds <= {"door", "window"}:
            return []
        others = [kind for kind in ("door", "window", "wall") if {kind} != kinds]
        return [Entry(f"Make it a {kind}", partial(self.rekind, kind), kind, self._refusals()[1]) for kind in others]

    def at_pointer(self) -> Entries:
        if not self.bench.draft.selection:
            return [*self.history(), None, *(e for e in self.editing() if e and not e.refusal)]
        return [*self.switching(), *self.editing()[1:5], *self.arranging()[:5]]

    def hotkeys(self) -> None:
        ui = self.bench.app.ui
        others: dict[str, Callable[[], object]] = {"backspace": self.delete}
        others |= {"[": partial(self.turn, -15), "]": partial(self.turn, 15), "shift+[": partial(self.turn, -90)}
        for key, way in NUDGES.items():
            others |= {key: partial(self.nudge, *way, 1), f"shift+{key}": partial(self.nudge, *way, 10)}
        entries = [*self.history(), *(Entry("", action, key=key) for key, action in others.items())]
        for entry in filter(None, (*entries, *self.editing(), *self.arranging())):
            if entry.key and ui.hotkey(entry.key):
                if entry.refusal:
                    self.bench.app.toast(entry.refusal)
                elif entry.action:
                    if entry.label != "Undo":
                        self.bench.tool.finish()
                    entry.action()
                return

    def _pieces(self) -> list[Piece]:
        return [thing for thing in self.bench.draft.selected if isinstance(thing, Piece)]

    def _no_pieces(self) -> str:
        return "" if any(ref.shelf == "pieces" for ref in self.bench.draft.selection) else "Select a piece first."

    def _refusals(self) -> tuple[str, str]:
        """Why there is nothing to act on, and why there is nothing to change."""
        draft = self.bench.draft
        none = "" if draft.selection else "Select something first."
        return none, none or ("" if draft.loose else "It is locked.")

    # Actions

    def undo(self) -> None:
        if self.bench.tool.busy:
            self.bench.tool.step_back()
        else:
            self.bench.tool.cancel()
            self.bench.draft.step(forwards=False)

    def redo(self) -> None:
        self.bench.tool.cancel()
        self.bench.draft.step(forwards=True)

    def change(self, verb: str, change: Callable[[Any], Thing], refs: Iterable[Ref] | None = None) -> None:
        """To what is selected and not locked, unless `refs` says otherwise."""
        bench, draft = self.bench, self.bench.draft
        board = edits.changed(bench.board, draft.loose if refs is None else refs, change)
        bench.edit(f"{verb} {names_of(draft.selected).lower()}", board)

    def _loose(self) -> list[Thing]:
        return [edits.thing_at(self.bench.board, ref) for ref in self.bench.draft.loose]

    def turn(self, degrees: float) -> None:
        if things := self._loose():
            about = edits.pivot_of(things)
            self.change("Turn", lambda thing: rotated(thing, degrees, about))

    def flip(self, axis: Literal["x", "y"]) -> None:
        if things := self._loose():
            about = edits.middle_of(things)
            self.change("Flip", lambda thing: mirrored(thing, axis, about))

    def nudge(self, dx: int, dy: int, times: int) -> None:
        """With nothing selected, the view moves."""
        bench = self.bench
        step = times * bench.per_unit * (0.1 if bench.board.unit == "in" else 0.2)
        if bench.draft.selection:
            self.change("Move", lambda thing: moved(thing, dx * step, dy * step))
        else:
            bench.view.camera.pan(-40 * dx, -40 * dy)

    def rekind(self, kind: str) -> None:
        pieces = [ref for ref in self.bench.draft.loose if ref.shelf == "pieces"]
        self.change("Change the kind of", lambda piece: edits.with_kind(piece, kind), pieces)

    def lock(self, on: bool) -> None:
        pieces = [ref for ref in self.bench.draft.selection if ref.shelf == "pieces"]
        self.change("Lock" if on else "Unlock", lambda piece: replace(piece, pinned=on), pieces)

    def group(self, together: bool) -> None:
        bench = self.bench
        bench.edit("Group" if together else "Ungroup", edits.grouped(bench.board, bench.draft.selection, together))

    def delete(self) -> None:
        bench = self.bench
        bench.edit(f"Delete {names_of(self._loose()).lower()}", edits.removed(bench.board, bench.draft.loose), ())

    def copy(self) -> None:
        self.clipboard[:] = self.bench.draft.selected

    def cut(self) -> None:
        self.clipboard[:] = self._loose()
        self.delete()

    def paste(self) -> None:
        """At the pointer; or else in the middle of the view."""
        bench = self.bench
        to, middle = bench.pointer or bench.view.camera.centre, edits.middle_of(self.clipboard)
        step = bench.view.step(bench.board.unit)
        self._set_down(
            "Paste", self.clipboard, *(round((b - a) / step) * step for a, b in zip(middle, to, strict=True))
        )

    def duplicate(self) -> None:
        bench = self.bench
        step = max(bench.view.step(bench.board.unit), bench.per_unit)
        self._set_down("Duplicate", bench.draft.selected, step, step)

    def _set_down(self, verb: str, things: list[Thing], dx: float, dy: float) -> None:
        free: list[Any] = [replace(thing, pinned=False) if isinstance(thing, Piece) else thing for thing in things]
        self.bench.use("Select")
        self.bench.add(f"{verb} {names_of(things).lower()}", [moved(thing, dx, dy) for thing in free])

    def _select(self, wanted: Callable[[Thing], bool]) -> None:
        bench = self.bench
        bench.use("Select")
        things = ((ref, edits.thing_at(bench.board, ref)) for ref in edits.everything(bench.board))
        bench.draft.selection = tuple(ref for ref, one in things if wanted(one) and on_storey(one, bench.view.storey))
        bench.inspect()

    def select_all(self) -> None:
        self._select(lambda thing: True)

    def select_alike(self) -> None:
        kinds = {piece.kind for piece in self._pieces()}
        self._select(lambda thing: isinstance(thing, Piece) and thing.kind in kinds)

    def balance(self, refs: Selection, how: Symmetry) -> None:
        bench = self.bench
        bench.use("Select")
        board, new = edits.symmetric(bench.board, refs, how)
        if not new:
            bench.app.toast("That is symmetrical already.")
        bench.edit("Copy for symmetry", board, new)

    def keep(self) -> None:
        bench, pieces = self.bench, self._pieces()

        def save(name: str) -> None:
            save_group(name, pieces)
            self._on_palette()
            bench.tab = "Palette"

        bench.app.show(Prompt("Save to the palette", "Name", pieces[0].name if len(pieces) == 1 else "", save))
