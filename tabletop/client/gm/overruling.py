"""Changing a roll or a ruling after the event."""

from dataclasses import dataclass
from functools import partial

from tabletop.client.dialogs import Dialog
from tabletop.client.widgets import Box, Ui
from tabletop.game.dice import read_faces
from tabletop.game.history import Entry
from tabletop.game.session import Session
from tabletop.render.colours import BAD, MUTED, WARNING
from tabletop.rules.core import Answer, Refused, Said
from tabletop.words import counted

MOST_CALLS = 40
MOST_LINES = 8


@dataclass(frozen=True, slots=True)
class Call:
    """A roll or a ruling, and where it is in the game's history."""

    step: int
    index: int
    entry: Entry
    when: str

    @property
    def shown(self) -> str:
        value = self.entry.value
        return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def recent_calls(session: Session) -> list[Call]:
    """Newest first."""
    calls: list[Call] = []
    now, later = len(session.history), 0
    for step in range(now, -1, -1):
        opening = session.opening if step == now else session.history[step].opening
        when = "In progress" if step == now else f"{counted(later, 'action')} ago" if later else "Just now"
        entries = reversed(list(enumerate(opening.entries)))
        calls += (Call(step, index, entry, when) for index, entry in entries if not isinstance(entry.value, Answer))
        later += step < now and _is_action(opening.entries)
        if len(calls) >= MOST_CALLS:
            break
    return calls[:MOST_CALLS]


def _is_action(entries: tuple[Entry, ...]) -> bool:
    return any(isinstance(entry.value, Answer) for entry in entries)


class Overrule(Dialog):
    def __init__(self, session: Session, call: Call) -> None:
        super().__init__("Overrule a ruling" if call.entry.grades else "Overrule a roll", 540)
        self.session, self.call, self.typed = session, call, call.shown
        later = [(step.opening, step.events) for step in session.history[call.step + 1 :]]
        later += [(session.opening, tuple(session.game.events))] * (call.step < len(session.history))
        self.actions = sum(_is_action(opening.entries) for opening, _ in later)
        said = (event for _, events in later for event in events if isinstance(event, Said))
        self.lost = [line.text for line in said if line.tone != "roll"]

    def body(self, ui: Ui, box: Box) -> None:
        call, entry = self.call, self.call.entry
        ui.paragraph(box, entry.label, 15, bold=True)
        value: tuple[int, ...] | str = ()
        fault = ""
        if isinstance(entry.value, tuple):
            count = len(entry.value)
            place = ui.labelled(box, f"{count}d{entry.sides} showed {call.shown}. Make it", share=0.5)
            self.typed = ui.text_field(place, "Make it", self.typed, longest=4000, focus=True)
            try:
                value = read_faces(count, entry.sides, self.typed)
            except Refused as error:
                ui.paragraph(box, fault := str(error), 12, BAD)
        else:
            place = ui.labelled(box, f"It was {call.shown}. Make it", share=0.5)
            value = self.typed = ui.dropdown(place, "Make it", self.typed, entry.grades)
        ui.heading(box, "What will be taken back")
        again = "The rest of this action is worked out again. Its later dice and choices stand where they still apply."
        ui.paragraph(box, again, 13)
        if self.actions or self.lost:
            since = (
                f"The {counted(self.actions, 'action')} since" if self.actions > 1 else "Whatever has happened since"
            )
            ui.paragraph(box, f"{since} will be undone, and must be played again.", 13, WARNING, bold=True)
        for line in self.lost[:MOST_LINES]:
            ui.label(box.row(18, 0).inset(10, 0), line, 12, MUTED)
        if len(self.lost) > MOST_LINES:
            ui.label(
                box.row(18, 0).inset(10, 0), f"… and {counted(len(self.lost) - MOST_LINES, 'more line')}", 12, MUTED
            )
        box.row(0)
        ui.paragraph(box, "Undo puts everything back.", 13, MUTED)
        overrule = partial(self.session.overrule, call.step, call.index, value)
        refusal = fault or ("That is what it is already." if value == entry.value else "")
        self.buttons(ui, box, [("Overrule", overrule), ("Cancel", None)], refusal)
