"""Rows for exact numbers and words. Each gives what the user has just entered, or None if nothing changed."""

from collections.abc import Iterable

from tabletop.client.widgets import Box, Choices, Ui
from tabletop.client.widgets.editing import number_in
from tabletop.files.map_format import LONGEST_SIDE
from tabletop.render.colours import MUTED
lazy from tabletop.client.editor.bench import Bench

ROW = 28
LEAST = 0.01  # inches, of any size
FURTHEST = 3 * LONGEST_SIDE  # inches; within a file's limit in either unit
MIXED = "Mixed"


def shared[T](values: Iterable[T]) -> T | None:
    """The value that all of them have, if there is one."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


class Fields:
    """Cuts rows from a panel's box; or, with `across`, short fields from the left of a bar."""

    def __init__(self, bench: Bench, ui: Ui, box: Box, across: bool = False) -> None:
        self.bench, self.ui, self.box, self.across = bench, ui, box, across
        self._spare: Box | None = None  # the right half of a row whose left half has a number

    def heading(self, text: str) -> None:
        self._spare = None
        self.box.row(2, 0)
        self.ui.heading(self.box, text)

    def row(self, height: float = ROW) -> Box:
        self._spare = None
        return self.box.row(height, 4)

    def half(self) -> Box:
        row, self._spare = self._spare, None
        if row is None:
            row, self._spare = self.row().split(2, 12)
        return row

    def place(self, label: str, hint: str = "", width: float = 120, half: bool = False) -> Box:
        ui = self.ui
        if self.across:
            ui.label(self.box.first(ui.measure(label, 13)), label, 13, MUTED, hint=hint)
            return self.box.first(width, 12)
        row = self.half() if half else self.row()
        ui.label(row.first(66, 4), label, 13, MUTED, hint=hint)
        return row

    def number(
        self, label: str, value: float | None, least: float, most: float, hint: str = "", blank: str = MIXED
    ) -> float | None:
        place, shown = self.place(label, hint, 54, half=True), "" if value is None else f"{round(value, 3) + 0.0:.10g}"
        typed = self.ui.text_field(place, label, shown, blank, longest=14, live=False, hint=hint, replacing=True)
        if typed == shown or not typed.strip():
            return None
        if (number := number_in(typed)) is not None and least <= number <= most:
            return number
        self.bench.app.toast(f"{label} must be a number from {least:.4g} to {most:g}.", "warning")
        return None

    def length(
        self,
        label: str,
        inches: float | None,
        least: float = -FURTHEST,
        most: float = FURTHEST,
        hint: str = "",
        blank: str = MIXED,
    ) -> float | None:
        """Shown and typed in the board's unit; given and returned in inches."""
        per = self.bench.per_unit
        typed = self.number(
            label, None if inches is None else inches / per, least / per, round(most / per, 6), hint, blank
        )
        return None if typed is None else round(typed * per, 12)

    def size(self, label: str, inches: float | None, most: float = FURTHEST, hint: str = "") -> float | None:
        return self.length(label, inches, LEAST, most, hint)

    def text(self, label: str, value: str | None, hint: str = "", blank: str = "", longest: int = 200) -> str | None:
        place, shown = self.place(label, hint), value or ""
        typed = self.ui.text_field(
            place, label, shown, MIXED if value is None else blank, longest=longest, live=False, hint=hint
        )
        return None if typed == shown else typed.strip()

    def words(self, label: str, value: tuple[str, ...] | None, hint: str) -> tuple[str, ...] | None:
        typed = self.text(label, None if value is None else ", ".join(value), hint, "None", 2000)
        return None if typed is None else tuple(word for part in typed.split(",") if (word := part.strip()))

    def choice[T](self, label: str, value: T | None, items: Choices, hint: str = "", few: bool = False) -> T | None:
        place = self.place(label, hint)
        if few:
            picked = self.ui.segmented(place, label, value, items)
        else:
            picked = self.ui.dropdown(place, label, value, items, MIXED, hint)
        return None if picked == value else picked

    def switch(self, label: str, on: bool, hint: str) -> bool | None:
        return None if self.ui.toggle(self.row(), label, on, hint) == on else not on


def titled(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value.capitalize()) for value in values]
