"""A choice with no board: its options, the chosen one's form, and what that answer would do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby

from tabletop.client.form import Form
from tabletop.client.sheet import draw_facts
from tabletop.client.widgets import Box, Ui
from tabletop.render.colours import ACCENT, MUTED, WARNING
from tabletop.rules.core import Answer, AnyGame, Choice, Fact, Option, Preview, Refused
from tabletop.rules.core.fields import Field, FigureField, Item, Pick, Value


class Deciding:
    def __init__(self, submit: Callable[[Answer, str], None]) -> None:
        """`submit` takes the answer, and a warning that the user must confirm first, if there is one."""
        self.submit = submit
        self.choice: Choice | None = None
        self.option: Option | None = None
        self.form = Form(())
        self.preview = Preview()
        self.refusal = ""
        self._figure = ""
        self._heights = {"form": 600.0, "facts": 0.0}

    def offer(self, game: AnyGame, choice: Choice | None, figure: str = "") -> None:
        """When the same choice comes round again, as in a shop, its option and picks stay as they were.

        If that option has nothing more to ask, one that it has just made possible opens.
        """
        old, was = self.choice, self.option
        self.game, self.choice, self.option, self._figure = game, choice, None, figure
        if choice is None:
            return
        again = old is not None and (old.purpose, old.figure) == (choice.purpose, choice.figure)
        usable = [option for option in choice.options if not option.refusal]
        kept = next((o for o in usable if again and was and o.id == was.id and o.fields), None)
        default = choice.option(choice.default.option)
        picks = (field.id for field in (kept.fields if kept else ()) if isinstance(field, Pick))
        values = {id: self.form.values[id] for id in picks if id in self.form.values}
        closed = {o.id for o in old.options if o.refusal} if again and old else set()
        forms = sorted((o for o in usable if o.fields), key=lambda o: o.id not in closed)
        self._open(kept or next(iter(forms), default), values)

    def select_figure(self, figure: str) -> None:
        """Fields that name a figure follow the member who is selected."""
        self._figure = figure
        if self.option:
            for field in self.option.fields:
                if self._names(field, figure):
                    self.form.values[field.id] = figure
                    break
            self._assess()

    def _names(self, field: Field, figure: str) -> bool:
        if isinstance(field, Pick):
            return any(item.id == figure and not item.refusal for item in field.items)
        return isinstance(field, FigureField) and figure in field.among

    def _open(self, option: Option, kept: dict[str, Value] | None = None) -> None:
        assert self.choice
        default = self.choice.default
        self.option = option
        values = kept or (default.values if default.option == option.id else None)
        self.form = Form(map(self._listed, option.fields), values)
        self.select_figure(self._figure)

    def _listed(self, field: Field) -> Field:
        if not isinstance(field, FigureField):
            return field
        items = tuple(Item(figure, self.game.name(figure)) for figure in field.among)
        return Pick(field.id, field.label, items, field.default or next(iter(field.among), None))

    def _answer(self) -> Answer:
        assert self.option
        return Answer(self.option.id, dict(self.form.values))

    def _assess(self) -> None:
        assert self.option
        option, answer = self.option, self._answer()
        try:
            answer, self.refusal = option.settle(self.game, answer), ""
        except Refused as refused:
            self.refusal = str(refused)
        self.preview = option.preview(self.game, answer) if option.preview and not option.refusal else Preview()

    def _picked(self) -> list[Fact]:
        """What the picked items say of themselves, such as a weapon's numbers in a shop."""
        picks = (field for field in self.form.fields if isinstance(field, Pick))
        items = (item for pick in picks for item in pick.items if item.id == self.form.values.get(pick.id))
        return [Fact(item.label, item.hint) for item in items if item.hint]

    def draw(self, ui: Ui, box: Box) -> None:
        choice = self.choice
        if choice is None:
            return
        ui.paragraph(box, choice.prompt, 18, bold=True, most=3, gap=10)
        if len(choice.options) > 1:
            with ui.scroll(box.first(min(230, box.room[0] * 0.42), 16), f"options {choice.purpose}") as rows:
                self._draw_options(ui, rows, choice)
        if option := self.option:
            with ui.scope((choice.purpose, option.id)):
                self._draw_option(ui, box, choice, option)

    def _draw_options(self, ui: Ui, box: Box, choice: Choice) -> None:
        order = {group: n for n, group in enumerate(dict.fromkeys(option.group for option in choice.options))}
        for group, options in groupby(sorted(choice.options, key=lambda o: order[o.group]), lambda o: o.group):
            if group:
                ui.heading(box, group)
            for option in options:
                chosen = option is self.option
                row = box.row(28, 3)
                if ui.button(row, option.label, option.icon, option.hint, option.refusal, chosen, align="left"):
                    self._open(option)

    def _draw_option(self, ui: Ui, box: Box, choice: Choice, option: Option) -> None:
        # The form takes only the height that it needs. What it comes to stays in view while a long one scrolls.
        box, facts = box.first(min(box.room[0], 900)), (*choice.facts, *(self.preview.facts or self._picked()))
        beside = box.last(250, 16) if facts and option.fields and box.room[0] > 620 else None
        room = box.room[1] - 56
        spare = max(room * 0.36, room - self._heights["form"] - 6)
        below = min(self._heights["facts"] + 26, spare) if facts and not beside else 0
        with self._fitted(ui, box.row(min(self._heights["form"], room - below), 6), "form") as rows:
            if len(choice.options) > 1:
                ui.paragraph(rows, option.label, 15, ACCENT, bold=True, gap=2)
            if option.hint:
                ui.paragraph(rows, option.hint, 13, MUTED, gap=2)
            rows.row(0)
            if self.form.draw(ui, rows):
                self._assess()
        if facts:
            summary = beside or box.row(below, 6)
            ui.heading(summary, "As it stands")
            with self._fitted(ui, summary, "facts") as rows:
                draw_facts(ui, rows, facts)
        foot = box.row(38)
        label, icon = ("Confirm", "check") if len(choice.options) > 1 else (option.label, option.icon)
        place = foot.last(max(130, ui.width_of(label, icon) + ui.measure(option.cost, 12) + 12), 12)
        confirmed = ui.button(place, label, icon, "", self.refusal, note=option.cost, kind="primary")
        ui.paragraph(foot, self.refusal or self.preview.warning, 13, WARNING, most=2)
        if confirmed:
            self.submit(self._answer(), self.preview.warning)

    @contextmanager
    def _fitted(self, ui: Ui, box: Box, name: str) -> Iterator[Box]:
        """A scroll area that notes how tall it would like to be."""
        with ui.scroll(box, name) as rows:
            top = rows.y
            yield rows
            self._heights[name] = (rows.y - top) / ui.scale + 1
