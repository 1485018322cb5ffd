"""Saving the lab's report from the editor, in another process."""

import threading
import webbrowser
from dataclasses import replace
from functools import partial
from pathlib import Path

from tabletop.board import Board
from tabletop.client.app import App
from tabletop.client.file_dialog import FileDialog, file_name
from tabletop.client.lab.playtests import PlaytestTab
from tabletop.client.lab.watch import Watch
from tabletop.client.picture_question import ask_about_pictures
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.lab.background import Worker
from tabletop.lab.report import reporting
from tabletop.paths import user_folder

FORMATS = {".html": "A page with pictures (HTML)", ".json": "The numbers (JSON)", ".csv": "A spreadsheet (CSV)"}


class Reports:
    def __init__(self, app: App, watch: Watch, playtests: PlaytestTab) -> None:
        self.app, self.watch, self.playtests = app, watch, playtests
        self._page: Path | None = None  # the last one saved
        self._writer: Worker[Path] = Worker(gentle=True)

    def update(self) -> bool:
        if not self._writer.busy:
            return False
        for path in self._writer.poll():
            self.app.toast(f"Saved {path}", "good")
            self._page = path if path.suffix.lower() == ".html" else self._page
        if not self._writer.busy:
            self.close()
            if self._writer.error:
                self.app.toast(self._writer.error, "bad")
        return True

    def close(self) -> None:
        self._writer.close()

    def draw(self, ui: Ui, row: Box, board: Board) -> None:
        refusal = "Saving…" if self._writer.busy else "" if self.watch.analysis else "The analysis isn't finished."
        hint = "The analysis, with the playtest if there is one of this board."
        if self._page and ui.tool(row, "Open it", right=True, hint=f"Shows {self._page.name} in your browser."):
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=(self._page.as_uri(),), daemon=True).start()
        if ui.button(row, "Save the report…", "save", hint, refusal):
            entries = [Entry(label, partial(self._ask, board, suffix)) for suffix, label in FORMATS.items()]
            if self.playtests.results:
                entries.append(Entry("A row for each game (CSV)", partial(self._ask, board, ".csv", games_only=True)))
            ui.menu(entries, row)

    def _ask(self, board: Board, suffix: str, games_only: bool = False) -> None:
        analysis, results = None if games_only else self.watch.analysis, self.playtests.results
        if analysis:  # it was made without the board's picture
            analysis = replace(analysis, survey=replace(analysis.survey, board=board))

        def save(path: Path) -> None:
            self._writer.run(reporting, path, analysis, results and results.so_far(), self.watch.bands)

        name = file_name((board.name or "Report") + " games" * games_only, suffix)
        dialog = FileDialog("Save the report", user_folder("reports"), (suffix,), save, save_as=name)
        boards = [board, *([results.against.board] if results and results.against else [])]
        ask_about_pictures(self.app, "report", partial(self.app.show, dialog), *(boards if suffix == ".html" else ()))
