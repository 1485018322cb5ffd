"""GM mode: what the GM is looking at, which figure is in hand, and carrying out the GM's word."""

from functools import partial
from typing import Literal

from tabletop.client.dialogs import Question
from tabletop.client.gm.orders import GmOrders
from tabletop.client.play.aim import form_fields
from tabletop.client.widgets import Entry
from tabletop.rules.core import GM, Answer, Option, Refused, Value
from tabletop.rules.core.gm import TABLE
from tabletop.rules.core.gm_terrain import DOOR_STATES
lazy from tabletop.client.play.screen import PlayScreen

Tab = Literal["Turn", "Figure", "Table", "Rolls"]
REPEATED = ("add", "build", "roll")  # tools that stay in hand, as they are mostly used several times running


class Bench:
    def __init__(self, screen: PlayScreen) -> None:
        self.screen, self.session, self.seats = screen, screen.session, screen.sitting.seats
        self.orders = GmOrders(screen.battlefield)
        self.tab: Tab = "Turn"
        self.subject = ""
        self._offered: object = None
        self._kept: tuple[str, dict[str, Value]] | None = None

    @property
    def on(self) -> bool:
        return self.seats.gm_view is not None

    @property
    def holding(self) -> bool:
        """Bots wait while the GM is at work, except to answer what the GM has called for."""
        return self.on and self.tab != "Turn" and not self.session.opening.gm

    @property
    def acting(self) -> bool:
        """The board takes the GM's orders, and not a player's."""
        return self.holding and self.seats.gm_view == GM

    # Coming and going

    def switch(self) -> None:
        if self.on:
            self.session.gm_present = False
            self.seats.leave_gm_view()
            self.screen.change_eyes()
        elif self._would_reveal():
            text = "It shows hidden figures, secret stats, the GM's notes and the whole log. Players should look away."
            self.screen.app.show(Question("Switch to GM mode?", text, [("Show everything", self._enter)]))
        else:
            self._enter()

    def _would_reveal(self) -> bool:
        sitting, game = self.screen.sitting, self.session.game
        if self.screen.curtained:
            return True
        if self.seats.reader == GM:
            return False
        shown = sitting.view.shelves
        withheld = any(records != shown[shelf] for shelf, records in game.shelves.items() if shelf != "sightings")
        return withheld or bool(game.setup.notes) or sitting.log(GM).lines() != sitting.lines

    def _enter(self) -> None:
        self.session.gm_present = True
        self.look_as(GM)
        self.open("Table")

    def look_as(self, side: str) -> None:
        self.seats.gm_view = side
        self.screen.change_eyes()

    def open(self, tab: Tab) -> None:
        self.tab, self._offered = tab, None
        self.screen.orders.pick(None)

    def select(self, figure: str) -> None:
        self.subject = self.screen.battlefield.selected = figure
        self.open("Figure" if figure else self.tab)

    # Orders

    def catch_up(self) -> None:
        """Call once the screen has. The options are made again only when they may have changed."""
        view = self.screen.sitting.view
        ready = self.acting and not self.screen.battlefield.busy
        self.subject = self.subject if self.subject in self.session.game.tokens else ""
        state = (view, ready, self.subject)
        if state == self._offered:
            return
        self._offered = state
        self.orders.offer(view, self.session.gm_choice(self.subject) if ready else None, self._submit)
        if ready and self.tab == "Figure":
            self.screen.battlefield.selected = self.subject
        if self.orders.choice and self._kept:
            (option, values), self._kept = self._kept, None
            self.orders.pick(self.orders.choice.option(option))
            self.orders.form.values |= values

    def options(self, of_table: bool) -> tuple[Option, ...]:
        choice = self.orders.choice
        return tuple(option for option in (choice.options if choice else ()) if (option.group == TABLE) == of_table)

    def _submit(self, answer: Answer) -> None:
        option = self.session.gm_choice(self.subject).option(answer.option)
        of_table = option.group == TABLE
        self._offered = None
        try:
            self.session.intervene(answer, "" if of_table else self.subject)
        except Refused as error:  # it suited the table as shown, but not with the action in progress wound back
            self.screen.app.toast(str(error), "bad")
            return
        if of_table and option.id in REPEATED:
            self._kept = (option.id, {field.id: answer.values[field.id] for field in form_fields(option)})

    def _start(self, id: str, **filled: Value) -> None:
        """Take up a tool, with some of its board fields given."""
        self.catch_up()
        if choice := self.orders.choice:
            self.orders.pick(choice.option(id))
            self.orders.filled |= filled

    def menu(self, pixel: tuple[int, int]) -> list[Entry | None]:
        """For a right click: what the GM may do to whatever is there."""
        view, orders = self.screen.battlefield, self.orders
        spot = view.spot(pixel)
        if spot.figure:
            self.select(spot.figure)
            self.catch_up()
            return [
                Entry(o.label, partial(self._start, o.id), o.icon, o.refusal, hint=o.hint) for o in self.options(False)
            ]
        if orders.choice is None:
            return []
        self.open("Table")
        entries: list[Entry | None] = []
        for piece in view.pieces_at(pixel)[:1]:
            for state, name in DOOR_STATES.items() if piece.kind == "door" else ():
                work = partial(self._submit, Answer("door", {"door": piece.id, "state": state}))
                entries.append(Entry(name, work, checked=state == piece.state))
            for whole in (False, True) if piece.group else (False,):
                what = "its whole group" if whole else f"the {piece.label}"
                clear = partial(self._submit, Answer("clear", {"piece": piece.id, "group": whole}))
                entries.append(Entry(f"Move {what}", partial(self._lift, piece.id, whole), "layers"))
                entries.append(Entry(f"Remove {what}", clear, "trash"))
        return [
            *entries,
            Entry("Add a figure here", partial(self._start, "add", to=spot.at), "soldier"),
            Entry("Add terrain from here", partial(self._start, "build", **{"from": spot.at}), "plus"),
        ]

    def _lift(self, piece: str, whole: bool) -> None:
        self._start("shift", piece=piece)
        self.orders.form.values["group"] = whole
