"""The party screen. Given `done`, it is the character builder of whoever opened it, and saves nothing itself."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tabletop.client.dialogs import Prompt, Question
from tabletop.client.file_dialog import FileDialog, file_name
from tabletop.client.party.deciding import Deciding
from tabletop.client.play.log_panel import LogPanel
from tabletop.client.play.status import draw_figure, draw_token_icon
from tabletop.client.recovery import Keeper, Lost, Unsaved
from tabletop.client.screen import Screen
from tabletop.client.sheet import draw_facts
from tabletop.client.widgets import Box, Ui
from tabletop.files.parties import Roster, party_to_table, roster_of, save_party
from tabletop.game.log import Log
from tabletop.game.replay import at_checkpoint
from tabletop.game.views import view
from tabletop.paths import is_shipped, user_folder
from tabletop.render.colours import MUTED, WARNING
from tabletop.rules.core import Answer, Choice, Fact, Refused, SheetView
lazy from tabletop.client.app import App


class PartyScreen(Screen):
    def __init__(
        self,
        app: App,
        roster: Roster,
        path: Path | None = None,
        done: Callable[[Roster], object] | None = None,
        lost: Lost | None = None,
    ) -> None:
        """`lost` is the copy of unsaved work that the roster was read from."""
        super().__init__(app)
        self.path = None if path is None or is_shipped(path) else path
        self.done = done
        self.title = self.side = roster.party.name
        self.session = roster.camp()
        self.selected = ""
        self.deciding = Deciding(self._submit)
        self._log, self._log_panel = Log(self.session, self.side), LogPanel()
        self._members: list[str] = []
        self._sheets: dict[str, SheetView] = {}
        self.unsaved: Unsaved | None = None
        self.keeper = Keeper(app, "party", lambda: self.unsaved)
        self._saved = None if lost else party_to_table(self.roster)
        self._refresh()
        if lost:
            self.keeper.adopt(lost)

    @property
    def roster(self) -> Roster:
        """Without whatever is half done, such as a character still being built."""
        roster = roster_of(at_checkpoint(self.session), self.side)
        return replace(roster, party=replace(roster.party, name=self.title))

    @property
    def _half_done(self) -> str:
        return "What you are in the middle of isn't kept until you finish it." if self.session.opening.decided else ""

    def _refresh(self) -> None:
        session, known = self.session, self._members
        game = self.game = view(session.game, self.side)
        choice = session.pending if isinstance(session.pending, Choice) else None
        self._members = [token.id for token, _ in roster_of(session.game, self.side).members]
        joined = [figure for figure in self._members if known and figure not in known]
        likely = (choice.figure if choice else "", *joined, self.selected, *self._members)
        self.selected = next((figure for figure in likely if figure in self._members), "")
        self._sheets, self._lines = {}, self._log.lines()
        self.deciding.offer(game, choice, self.selected)
        self._note_changes()

    def _submit(self, answer: Answer, warning: str) -> None:
        if warning:
            self.app.show(Question("Are you sure?", warning, [("Go on", lambda: self._submit(answer, ""))]))
            return
        try:
            self.session.answer(answer)
        except Refused as refused:
            self.app.toast(str(refused), "warning")
        else:
            self._refresh()

    # Keeping the work

    def _note_changes(self) -> None:
        roster = self.roster
        changed = party_to_table(roster) != self._saved
        self.unsaved = Unsaved(self.title, roster, partial(save_party, roster)) if changed else None

    def update(self, seconds: float) -> bool:
        self.keeper.update()
        return False

    def close(self) -> None:
        self.keeper.close()

    def save(self, then: Callable[[], object] | None = None, ask: bool = False) -> None:
        def write(path: Path) -> None:
            save_party(self.roster, path)
            self.path, self._saved = path, party_to_table(self.roster)
            self._note_changes()
            self.app.toast(f"Saved {path.name}. {self._half_done}".strip(), "good")
            if then:
                then()

        if self.path and not ask:
            write(self.path)
        else:
            folder = self.path.parent if self.path else user_folder("parties")
            self.app.show(FileDialog("Save the party", folder, [".toml"], write, file_name(self.title, ".toml")))

    def _finish(self, go: Callable[[], None]) -> None:
        assert self.done
        self.unsaved = None
        go()
        self.done(self.roster)

    def leave(self, go: Callable[[], None]) -> None:
        def discard() -> None:
            self.unsaved = None
            go()

        if self.unsaved:
            keep = ("Keep them", lambda: self._finish(go)) if self.done else ("Save", lambda: self.save(go))
            text = f"{self.title} has changes that will be lost. {self._half_done}"
            self.app.show(Question("Keep your changes?", text, [keep, ("Discard", discard)]))
        elif self._half_done:
            self.app.show(Question("Leave now?", self._half_done, [("Leave", go)]))
        else:
            go()

    def rescue(self) -> str:
        if self.session.pending is None:
            self.session.recover()
        self._refresh()
        return self.keeper.rescue()

    def _rename(self, name: str) -> None:
        self.title = name
        self._note_changes()

    # Drawing

    def _sheet(self, figure: str) -> SheetView:
        if figure not in self._sheets:
            self._sheets[figure] = self.game.rules.sheet_view(self.game, figure)
        return self._sheets[figure]

    def draw(self, ui: Ui) -> None:
        window = ui.window
        self._draw_bar(ui, self.title_bar(ui, window, self.title))
        body = window.inset(8)
        left, right = body.first(220, 8), body.last(min(380, max(280, body.room[0] * 0.25)), 8)
        for panel in (left, body, right):
            ui.panel(panel, radius=8)
        self._draw_members(ui, left.inset(10))
        self.deciding.draw(ui, body.inset(16, 14))
        right = right.inset(12, 10)
        log = right.foot(right.room[1] * 0.27, 8)
        ui.heading(log, "Log")
        self._log_panel.draw(ui, log, self._lines)
        if figure := self.selected:
            with ui.scope(figure), ui.scroll(right, "sheet") as rows:
                draw_figure(ui, rows, self.game, figure, self._sheet(figure))
        else:
            ui.paragraph(right, "A member's sheet will be shown here.", 13, MUTED)

    def _draw_bar(self, ui: Ui, bar: Box) -> None:
        app, session = self.app, self.session
        if self.done:
            if ui.tool(bar, "Done", "check", True, refusal=self._half_done, kind="primary"):
                self._finish(app.pop)
        else:
            if ui.tool(bar, "Rename", "edit", kind="flat", icon_only=True):
                app.show(Prompt("Rename the party", "Name", self.title, self._rename))
            if ui.tool(bar, "Save as…", right=True, key="ctrl+shift+s"):
                self.save(ask=True)
            if ui.tool(bar, "Save", "save", True, key="ctrl+s", kind="primary" if self.unsaved else "plain"):
                self.save()
        bar.last(8)
        if ui.tool(bar, "Redo", "redo", True, key="ctrl+y", refusal=session.redo_refusal, icon_only=True):
            session.redo()
            self._refresh()
        hint = "Takes back every step of what you are in the middle of." if self._half_done else ""
        if ui.tool(bar, "Undo", "undo", True, hint=hint, key="ctrl+z", refusal=session.undo_refusal, icon_only=True):
            session.undo()
            self._refresh()
        if self.unsaved and not self.done:
            ui.label(bar.last(120, 10), "Not saved yet", 13, WARNING, align="right")
        ui.label(bar, self.game.rules.title, 13, MUTED)

    def _draw_members(self, ui: Ui, box: Box) -> None:
        game, party = self.game, self.game.parties[self.side]
        with ui.scroll(box, "party") as rows:
            ui.heading(rows, "Members")
            if not self._members:
                ui.paragraph(rows, "Nobody yet.", 13, MUTED)
            for figure in self._members:
                row, token = rows.row(46, 2), game.tokens[figure]
                touch = ui.area(row, token.name)
                if touch.clicked:
                    self.selected = figure
                    self.deciding.select_figure(figure)
                if ui.shows(row):
                    ui.highlight(row, touch, figure == self.selected)
                    row, fit = row.inset(6, 5), game.rules.is_fit(game.sheets[figure])
                    draw_token_icon(ui, row.first(36, 8), game, figure)
                    ui.label(row.row(20, 0), token.name, bold=True)
                    ui.label(
                        row, self._sheet(figure).subtitle if fit else "Unfit to fight", 12, MUTED if fit else WARNING
                    )
            if party.money or party.store:  # some rulesets have neither
                rows.row(4)
                ui.heading(rows, "Held in common")
                store = (Fact(item, f"× {count}") for item, count in Counter(party.store).items())
                draw_facts(ui, rows, (Fact("Money", f"{party.money:,}", "heading"), *store))
