"""Editing a sheet before the game, with the ruleset's own options for the GM."""

import secrets
from contextlib import suppress
from typing import Any

from tabletop.client.dialogs import FRAME, Dialog
from tabletop.client.party.deciding import Deciding
from tabletop.client.play.status import draw_figure
from tabletop.client.staging import edits
from tabletop.client.widgets import Box, Ui
from tabletop.files.restaging import whole_figure
from tabletop.game.dice import SeededDice
from tabletop.rules.core import GM, Answer, AnyGame, Choice, Option, Refused, Roll
from tabletop.rules.core.fields import Flag, Number, Pick, Picks, Text
lazy from tabletop.client.staging.screen import StagingScreen


class SheetDialog(Dialog):
    def __init__(self, screen: StagingScreen, number: int) -> None:
        super().__init__(f"{screen.draft.name_of(number)}'s sheet", 1000)
        self.screen, self.draft, self.number = screen, screen.draft, number
        self.deciding = Deciding(self._submit)
        self._offer()

    def _offer(self) -> None:
        self.game, self.figure = self.draft.game, self.draft.figure_of[self.number]
        options = tuple(filter(_needs_no_board, self.game.rules.gm_options(self.game, self.figure)))
        self.choice = Choice("sheet", "", GM, self.figure, options, Answer(options[0].id)) if options else None
        self.deciding.offer(self.game, self.choice, self.figure)
        self._sheet = self.game.rules.sheet_view(self.game, self.figure)
        self._untouched = (self.deciding.form, dict(self.deciding.form.values))

    def _finish(self) -> None:
        """What has been typed but not confirmed is meant too."""
        deciding = self.deciding
        if deciding.option and deciding.form.values != self._untouched[1]:
            self._submit(Answer(deciding.option.id, dict(deciding.form.values)), "")

    def _submit(self, answer: Answer, warning: str) -> None:
        """Dice fall at random, and any further choice takes its default. Only this figure's changes are kept."""
        assert self.choice
        game, dice, option = self.game.copy(), SeededDice(secrets.randbits(32)), self.choice.option(answer.option)
        with self.screen.refusing():
            rule, reply = option.run(game, option.settle(game, answer)), None
            with suppress(StopIteration):
                while True:
                    reply = _reply(game, dice, rule.send(reply))
            was, now = (whole_figure(one, self.figure) for one in (self.game, game))
            if was == now:
                raise Refused("That leaves the sheet as it was.")
            entry = edits.but(self.draft.encounter.plan.figure[self.number], **now)
            self.draft.change("the sheet", edits.with_figures(self.draft.encounter, {self.number: entry}))
            if self.number not in self.draft.figure_of:
                problems = self.draft.problems_at("figure", self.number)
                self.draft.step(forwards=False)
                self._offer()
                raise Refused(" ".join(problems))
            self._offer()

    def body(self, ui: Ui, box: Box) -> None:
        area = box.row(min(560, ui.window.room[1] - FRAME - 90))
        with ui.scroll(area.last(290, 16), "sheet") as rows:
            draw_figure(ui, rows, self.game, self.figure, self._sheet)
        if self.choice is None:
            ui.paragraph(area, "These rules give the GM nothing to change on a sheet.")
        self.deciding.draw(ui, area)
        if self.deciding.form is not self._untouched[0]:
            self._untouched = (self.deciding.form, dict(self.deciding.form.values))
        self.buttons(ui, box, [("Done", self._finish)])


def _needs_no_board(option: Option) -> bool:
    return all(isinstance(field, Flag | Number | Pick | Picks | Text) for field in option.fields)


def _reply(game: AnyGame, dice: SeededDice, request: Any) -> Any:
    if isinstance(request, Roll):
        return dice.draw(request)
    return request.settle(game, request.default) if isinstance(request, Choice) else request.measured
