"""The staging screen: the board in the middle, the encounter at its left, and the figures at its right."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from tabletop.board import Board
from tabletop.client import opening
from tabletop.client.board_chooser import BoardChooser
from tabletop.client.dialogs import Question
from tabletop.client.file_dialog import FileDialog, file_name
from tabletop.client.picture_question import ask_about_pictures
from tabletop.client.play.battlefield import RAIL
from tabletop.client.recovery import Keeper, Lost, Unsaved
from tabletop.client.screen import Screen
from tabletop.client.staging import edits, figures
from tabletop.client.staging.draft import Draft
from tabletop.client.staging.figure_panel import FigurePanel
from tabletop.client.staging.recruit_panel import RecruitPanel
from tabletop.client.staging.setup_panel import SetupPanel
from tabletop.client.staging.sides_panel import draw_sides
from tabletop.client.staging.stage import Placing, Stage
from tabletop.client.staging.victory_panel import VictoryPanel
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.files.armouries import load_armoury
from tabletop.files.encounter_writing import save_encounter
from tabletop.files.encounters import Encounter
from tabletop.files.parties import Roster, load_party
from tabletop.files.telling import expect_kind, kind_of, load_board
from tabletop.paths import user_folder
from tabletop.reading import refusal
from tabletop.render.colours import ACCENT, BAD, MUTED, WARNING
from tabletop.render.text import ellipsis
from tabletop.rules import find_ruleset, ruleset_names
from tabletop.rules.core import AnyRuleset, Refused
lazy from tabletop.client.app import App
lazy from tabletop.client.editor.screen import EditorScreen
lazy from tabletop.client.import_dialog import ImportDialog
lazy from tabletop.client.staging.trial import TrialDialog

TABS = ("Setup", "Sides", "Figures", "Victory", "Story")


class StagingScreen(Screen):
    def __init__(
        self, app: App, encounter: Encounter | None = None, board: Board | None = None, lost: Lost | None = None
    ) -> None:
        """With neither an encounter nor a board, it asks for a board."""
        super().__init__(app)
        self.rulesets = sorted(map(find_ruleset, ruleset_names()), key=lambda rules: rules.title)
        self._asking = encounter is None and board is None
        if encounter is None:
            last = app.prefs.extra.get("ruleset")
            rules = next((rules for rules in self.rulesets if rules.name == last), self.rulesets[0])
            encounter = edits.blank(board or edits.EMPTY_TABLE, rules.name)
        if encounter.rules not in self.rulesets:
            self.rulesets.append(encounter.rules)
        self.draft = Draft(encounter, recovered=lost is not None)
        self.keeper = Keeper(app, "encounter", self._unsaved)
        if lost:
            self.keeper.adopt(lost)
        self.tab = "Figures"
        self.stage = Stage(self.draft)
        self.stage.view.on_menu = self._menu
        self.setup, self.recruits = SetupPanel(self), RecruitPanel(self)
        self.victory, self.inspector = VictoryPanel(self), FigurePanel(self)

    def shown(self) -> None:
        if self._asking:
            self._asking = False
            self.choose_board(title="Stage an encounter", lost=("encounter", self._recover), above=self._ask_rules)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """A change that can't be made says why, and the screen carries on."""
        try:
            yield
        except Refused as refused:
            self.app.toast(str(refused), "warning")

    # Files, boards and rules

    def choose_board(self, **options: Any) -> None:
        others = [
            Entry("Draw a board", partial(self.edit_board, None), "edit", hint="In the map editor, and come back."),
            Entry("An empty table", partial(self._use_chosen, edits.EMPTY_TABLE), "grid"),
        ]
        self.app.show(BoardChooser(self.app, self.use_map, others, **options))

    def _ask_rules(self, ui: Ui, box: Box) -> None:
        ui.heading(box, "Rules")
        self.use_rules(ui.segmented(box.row(36), "Ruleset", self.draft.encounter.rules, self._rules_items()))
        ui.heading(box, "Board")

    def _rules_items(self) -> list[tuple[AnyRuleset, str, str]]:
        return [(rules, rules.title, rules.blurb) for rules in self.rulesets]

    def edit_board(self, board: Board | None, picture: Path | None = None) -> None:
        self.app.notice.show()
        self.app.push(EditorScreen(self.app, picture, board=board, done=self.use_board))

    def use_board(self, board: Board) -> None:
        self.app.notice.show()
        figures.settled(self.draft, "changing the board", edits.on_board(self.draft.encounter, board))
        self.stage.tool = None

    def use_map(self, path: Path) -> None:
        kind = kind_of(path)
        if kind == "picture":
            self.edit_board(None, path)
        elif kind == "uvtt":
            ImportDialog(self.app, path, lambda board, _: self._use_chosen(board)).start()
        else:
            self._use_chosen(load_board(path))

    def _use_chosen(self, board: Board) -> None:
        with self.draft.choosing():
            self.use_board(board)

    def use_rules(self, rules: AnyRuleset) -> None:
        draft, encounter = self.draft, self.draft.encounter
        if rules is not encounter.rules:
            with draft.choosing():
                figures.settled(draft, "changing the rules", edits.under_rules(encounter, rules))
            self.app.prefs.extra["ruleset"], self.stage.tool = rules.name, None
            if encounter.plan.figure or encounter.house:
                self.app.toast(
                    f"Stock figures of {rules.title} have taken your figures' places. Undo brings yours back."
                )

    def use_armoury(self, path: Path) -> None:
        expect_kind(path, "armoury")
        encounter = self.draft.encounter
        rules, house = load_armoury(path, encounter.house)
        if rules is not encounter.rules:
            raise refusal(path, f"this armoury is for {rules.name}, not {encounter.rules.name}")
        self.draft.change("adding an armoury", replace(encounter, house=house))
        self.app.toast(f"Added {path.name}. Its profiles come first under Figures.", "good")

    def use_party(self, path: Path) -> None:
        expect_kind(path, "party")
        self.add_party(load_party(path))

    def add_party(self, roster: Roster) -> None:
        self.stage.tool = None
        with self.refusing():
            if unfit := figures.add_party(self.draft, self.recruits.side, roster):
                self.app.toast(f"Unfit to fight, and left behind: {', '.join(unfit)}.", "warning")

    def dropped(self, path: Path) -> bool:
        kind = kind_of(path)
        if kind == "picture" and self.draft.selected:
            figures.set_picture(self.draft, path)
        elif kind not in ("encounter", "save"):
            {"party": self.use_party, "armoury": self.use_armoury}.get(kind, self.use_map)(path)
        return kind not in ("encounter", "save")

    # Keeping the work

    def _unsaved(self) -> Unsaved | None:
        encounter = self.draft.encounter
        write = partial(save_encounter, encounter, unfinished=True)
        return Unsaved(encounter.plan.name, encounter, write) if self.draft.unsaved else None

    def _recover(self, lost: Lost) -> None:
        self.app.replace(opening.recovering(lost)(self.app))

    def update(self, seconds: float) -> bool:
        self.title = self.draft.encounter.plan.name
        self.keeper.update()
        self.stage.refresh()
        return self.stage.view.update(seconds)

    def rescue(self) -> str:
        return self.keeper.rescue()

    def close(self) -> None:
        self.keeper.close()

    def save(self, then: Callable[[], object] | None = None, ask: bool = False) -> None:
        draft = self.draft

        def write(path: Path) -> None:
            ask_about_pictures(self.app, "encounter", partial(write_now, path), draft.encounter)

        def write_now(path: Path) -> None:
            plan = draft.encounter.plan
            unnamed = plan.name in (draft.encounter.board.name, edits.EMPTY_TABLE.name)
            if unnamed and not draft.path and path.name != file_name(plan.name, ".toml") and path.stem.strip():
                draft.write("the name", name=path.stem.strip()[:200])  # which the menu shows
            draft.save(path)
            self.keeper.discard()
            listed = path.parent.resolve() == user_folder("encounters").resolve()
            self.app.toast(f"Saved {path.name}.{' It is in the menu, under Yours.' * listed}", "good")
            if then:
                then()

        if draft.problems:
            self.app.toast(f"Mend this before saving. {draft.problems[0].text}", "warning")
        elif draft.path and not ask:
            write(draft.path)
        else:
            folder = draft.path.parent if draft.path else user_folder("encounters")
            name = file_name(draft.encounter.plan.name, ".toml")
            self.app.show(FileDialog("Save the encounter", folder, [".toml"], write, name))

    def leave(self, go: Callable[[], None]) -> None:
        def discard() -> None:
            self.draft.let_go()
            go()

        if not self.draft.unsaved:
            discard()
            return
        text, keep = f"{self.title} has changes that aren't saved.", ("Save", lambda: self.save(go))
        if self.draft.problems:
            text += " It has a fault, so it can be kept only as unfinished work, which Stage an encounter will offer."
            keep = ("Keep for later", lambda: go() if self.keeper.keep_now() else None)
        self.app.show(Question("Save your changes?", text, [keep, ("Discard", discard)]))

    # Figures

    def select(self, number: int) -> None:
        self.draft.selected, self.stage.tool = (number,), None
        if number in self.draft.figure_of:
            self.stage.view.bring_into_view(self.draft.figure_of[number])

    def figure_actions(self) -> list[Entry]:
        def action(label: str, icon: str, key: str, work: Callable[[], object]) -> Entry:
            return Entry(label, self.refusing()(work), icon, key=key)

        draft = self.draft
        hidden = all(draft.encounter.plan.figure[number].hidden for number in draft.selected)
        hide = partial(figures.set_all, draft, "hiding", hidden=not hidden)
        return [
            action("Turn", "rotate", "r", partial(figures.turn, draft, 45)),
            action("Reveal" if hidden else "Hide", "eye" if hidden else "hidden", "h", hide),
            action("Duplicate", "copy", "ctrl+d", partial(figures.duplicate, draft)),
            action("Delete", "trash", "delete", partial(figures.delete, draft)),
        ]

    def _menu(self, at: tuple[int, int]) -> None:
        draft, self.stage.tool = self.draft, None
        if figure := self.stage.view.figure_at(at):
            if draft.entry_of[figure] not in draft.selected:
                draft.selected = (draft.entry_of[figure],)
            self.app.ui.menu(self.figure_actions(), at)

    def event(self, event: pygame.Event) -> None:
        ui, draft = self.app.ui, self.draft
        with self.refusing():
            if not self.stage.view.tape.on and ui.hotkey("esc"):
                self.stage.cancel()
            elif ui.hotkey("ctrl+a"):
                draft.selected, self.stage.tool = tuple(range(len(draft.encounter.plan.figure))), None
            else:
                self.stage.event(event, ui.shift or ui.ctrl)

    # Drawing

    def draw(self, ui: Ui) -> None:
        window = ui.window
        top = window.row(52, 0)
        left, right = window.first(330, 0), window.last(min(340, max(280, ui.window.room[0] * 0.22)), 0)
        status, rail = window.foot(32, 0), window.last(RAIL, 0)
        self.stage.draw(ui, window)
        ui.area(rail, "")
        self.stage.view.controls(ui, rail)
        self._draw_status(ui, status)
        for panel, draw in ((left, self._draw_left), (right, self._draw_right)):
            ui.panel(panel)
            with self.refusing():
                draw(ui, panel.inset(10, 6))
        self._draw_bar(ui, self.title_bar(ui, top, ellipsis(self.title, 18, round(max(90, top.room[0] - 940)), True)))

    def _draw_left(self, ui: Ui, box: Box) -> None:
        if (tab := ui.tabs(box.row(34, 8), "Staging", self.tab, TABS)) != self.tab:
            self.tab, self.stage.tool = tab, None
        if tab == "Figures":
            box.foot(0, 4)
            self.recruits.draw(ui, box)
            return
        panels: dict[str, Callable[[Ui, Box], None]]
        panels = {"Setup": self.setup.draw, "Sides": partial(draw_sides, self), "Victory": self.victory.draw}
        with ui.scroll(box, tab) as rows:
            panels.get(tab, self.setup.draw_story)(ui, rows)

    def _draw_right(self, ui: Ui, box: Box) -> None:
        box.row(0, 4)
        if isinstance(self.stage.tool, Placing) and self.recruits.profile:
            with ui.scroll(box, "sample") as rows:
                self.recruits.draw_sample(ui, rows)
        elif self.draft.selected:
            self.inspector.draw(ui, box)
        else:
            with ui.scroll(box, "cast") as rows:
                self.inspector.draw_cast(ui, rows)

    def _draw_status(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        box, problems = box.inset(10, 3), self.draft.problems
        if self.stage.tool or not problems:
            ui.label(box, self.stage.hint, 13, ACCENT if self.stage.tool else MUTED)
            return
        if ui.tool(box, "Show me" if len(problems) == 1 else f"Show 1 of {len(problems)}", right=True, kind="flat"):
            kind, number = problems[0].location[0], problems[0].location[-1]
            if kind == "figure" and isinstance(number, int):
                self.select(number)
            else:
                self.tab = "Victory"
        ui.icon(box.first(18), "warning", BAD, 16)
        ui.label(box, problems[0].text, 13, BAD)

    def _draw_bar(self, ui: Ui, bar: Box) -> None:
        app, draft = self.app, self.draft
        stop = draft.unplayable
        if ui.tool(bar, "Play", "play", True, hint="You come back here afterwards.", refusal=stop, kind="primary"):
            self.keeper.keep_now()
            self.stage.tool = None
            app.push(opening.playing(draft.encounter.start())(app))
        if ui.tool(
            bar, "Test with bots", "lab", True, hint="Bots play it 100 times, to show how hard it is.", refusal=stop
        ):
            app.show(TrialDialog(draft.encounter))
        bar.last(8)
        if ui.tool(bar, "Save as…", right=True, key="ctrl+shift+s"):
            self.save(ask=True)
        if ui.tool(bar, "Save", "save", True, key="ctrl+s"):
            self.save()
        bar.last(8)
        for label, key, forwards in (("Redo", "ctrl+y", True), ("Undo", "ctrl+z", False)):
            step = draft.steps.next(forwards)
            hint, none = step and f"{label} {step}.", "" if step else f"There is nothing to {label.lower()}."
            if ui.tool(bar, label, label.lower(), True, hint=hint, key=key, refusal=none, icon_only=True):
                self._step(forwards)
        if draft.unsaved:
            ui.label(bar.last(70, 10), "Not saved", 13, WARNING, align="right")
        self.use_rules(ui.dropdown(bar.first(min(190, bar.room[0])), "Ruleset", draft.game.rules, self._rules_items()))

    def _step(self, forwards: bool) -> None:
        was = self.draft.encounter
        self.draft.step(forwards)
        now = self.draft.encounter
        if (was.plan.side, was.plan.ruleset, was.house) != (now.plan.side, now.plan.ruleset, now.house):
            self.stage.tool = None  # it may name a side or a profile that has gone
