"""The list of keys."""

from collections.abc import Iterable

from tabletop.client.dialogs import Dialog
from tabletop.client.editor.tools.tool import Tool
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.client.widgets.controls import key_label
from tabletop.render.colours import ACCENT

Rows = list[tuple[str, str]]
LOOKING: Rows = [
    ("Wheel", "Zoom"),
    ("Right-drag", "Pan"),
    ("Space+drag", "Pan"),
    ("F", "Show the whole board"),
    ("G", "Grid on or off"),
    ("S", "Snap on or off"),
    ("PgUp, PgDn", "Change storey"),
]
DRAWING: Rows = [
    ("Shift", "Round angles, squares"),
    ("Ctrl", "Don't snap"),
    ("12 Enter", "A run of that length"),
    ("Enter", "Finish a line"),
    ("Backspace", "Take a corner back"),
    ("Esc", "Stop; back to Select"),
]
SELECTING: Rows = [
    ("Shift+click", "Add or take away"),
    ("Double-click", "One piece of a group"),
    ("Arrows", "Nudge; Shift for more"),
    ("[ and ]", "Turn 15°"),
]


class HelpDialog(Dialog):
    def __init__(self, tools: Iterable[Tool], editing: Iterable[Entry | None], filing: Iterable[Entry | None]) -> None:
        super().__init__("Keys", 940)

        def rows(entries: Iterable[Entry | None]) -> Rows:
            return [(key_label(one.key), one.label.rstrip("…")) for one in entries if one and one.key]

        self.columns = (
            {"Tools": [(tool.key.upper(), tool.name) for tool in tools], "While drawing": DRAWING},
            {"The selection": SELECTING + rows(editing)},
            {"Looking": LOOKING, "Files": rows(filing)},
        )

    def body(self, ui: Ui, box: Box) -> None:
        columns = box.split(len(self.columns), 20)
        for column, sections in zip(columns, self.columns, strict=True):
            for title, rows in sections.items():
                ui.heading(column, title)
                for keys, meaning in rows:
                    row = column.row(21, 0)
                    ui.label(row.first(96), keys, 13, ACCENT)
                    ui.label(row, meaning, 13)
                column.row(4)
        box.y = max(column.y for column in columns)
        if ui.hotkey("f1"):
            self.close()
