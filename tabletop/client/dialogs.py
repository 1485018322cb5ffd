"""Boxes that must be answered before anything else. Show one with `app.show`."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import INK, MUTED, PANEL

Action = Callable[[], object] | None
MARGIN = 20
FRAME = 2 * MARGIN + 38  # round the body, with the title
MOST_LINES = 200


class Dialog:
    def __init__(self, title: str, width: float = 460) -> None:
        self.title = title
        self.width = width
        self.closed = False
        self._height = 0.0  # of the body, as last drawn

    def body(self, ui: Ui, box: Box) -> None:
        """Cut rows from the box; the dialog grows to hold them, and scrolls if the window is too small."""
        raise NotImplementedError

    def close(self) -> None:
        self.closed = True

    def cancel(self) -> None:
        """Esc, or the cross in its corner."""
        self.close()

    def dropped(self, path: Path) -> None:
        """A file has been dropped on the window."""

    def draw(self, ui: Ui) -> None:
        ui.panel(ui.window, INK, alpha=170)
        frame = ui.window.inset(12).centred(self.width, self._height + FRAME + 2)
        # Its height isn't known until it has been laid out once.
        with ui.clipped(frame if self._height else (0, 0, 0, 0)):
            ui.panel(frame, PANEL, 10, border=True)
            inner = frame.inset(MARGIN)
            head = inner.row(28, 10)
            crossed = ui.tool(head, "Close", "close", right=True, kind="flat", icon_only=True)
            ui.label(head, self.title, 18, bold=True)
            with ui.scroll(inner, "dialog") as box:
                top = box.y
                self.body(ui, box)
                self._height = max(1.0, (box.y - top) / ui.scale)
        if crossed or ui.hotkey("esc"):
            self.cancel()
        elif ui.event.type == pygame.DROPFILE and not ui.inert:
            path = Path(ui.event.file)
            ui.spend_input()
            self.dropped(path)

    def buttons(self, ui: Ui, box: Box, answers: Sequence[tuple[str, Action]], refusal: str = "") -> None:
        """A last row. The first answer is the usual one, which Enter gives and `refusal` disables."""
        box.row(4)
        row = box.row(34, 0)
        for index, (label, action) in enumerate(answers):
            place = row.last(max(84, ui.width_of(label)), 8)
            if index:
                chosen = ui.button(place, label)
            else:
                chosen = ui.button(place, label, refusal=refusal, kind="primary", submit=True)
                chosen = chosen or (not refusal and ui.hotkey("enter"))
            if chosen:
                self.close()
                if action:
                    action()


class Question(Dialog):
    def __init__(self, title: str, text: str, answers: Sequence[tuple[str, Action]], cancel: bool = True) -> None:
        super().__init__(title, 640 if len(text) > 300 else 480)
        lines = text.splitlines()
        more = [f"… and {len(lines) - MOST_LINES} more lines."] * (len(lines) > MOST_LINES)
        self.text = "\n".join(lines[:MOST_LINES] + more)
        self.answers = [*answers, *[("Cancel", None)] * cancel]

    def body(self, ui: Ui, box: Box) -> None:
        height = min(ui.height_of(self.text, box.w) + 2, ui.window.room[1] - FRAME - 100)
        with ui.scroll(box.row(height), "text") as text:
            ui.paragraph(text, self.text, gap=0)
        self.buttons(ui, box, self.answers)


class Message(Question):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, text, [("OK", None)], cancel=False)


class Prompt(Dialog):
    """Asks for one line of text."""

    def __init__(self, title: str, label: str, value: str, then: Callable[[str], object]) -> None:
        super().__init__(title)
        self.label, self.value, self.then = label, value, then

    def body(self, ui: Ui, box: Box) -> None:
        ui.paragraph(box, self.label, 13, MUTED)
        self.value = ui.text_field(box.row(), self.label, self.value, focus=True)
        text = self.value.strip()
        answers = [("OK", lambda: self.then(text)), ("Cancel", None)]
        self.buttons(ui, box, answers, "" if text else "Type something first.")
