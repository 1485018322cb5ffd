"""The lab's Playtest tab."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tabletop.board import Board
from tabletop.client.app import App
from tabletop.client.board_chooser import BoardChooser
from tabletop.client.lab.parts import draw_findings, draw_legend, rulesets
from tabletop.client.lab.watch import Watch
from tabletop.client.widgets import Box, Ui
from tabletop.files.saves import load_game
from tabletop.files.telling import load_board
from tabletop.lab.drawing import heat_top
from tabletop.lab.grid import Floats
from tabletop.lab.playtest import TRACES, Played
from tabletop.lab.results import Results
from tabletop.lab.simulation import PlaytestJob, save_name
from tabletop.render.colours import ACCENT, BAD, INK, MUTED, WARNING, mix, side_style
from tabletop.words import counted

TRACE_ITEMS = [(key, key.capitalize(), hint) for key, hint in TRACES.items()]


class PlaytestTab:
    def __init__(self, app: App, watch: Watch) -> None:
        self.app, self.watch = app, watch
        self.games, self.seed, self.trace = 100, 1, "walks"
        self.against: Board | None = None
        self.job: PlaytestJob | None = None
        self._tested: Board | None = None
        self._replay: tuple[PlaytestJob, TemporaryDirectory[str], str] | None = None

    @property
    def results(self) -> Results | None:
        """Those of the board as it is now."""
        return self.job.results if self.job and self.job.done and self._tested == self.watch.board else None

    def heat(self) -> Floats | None:
        return self.job.results.heat(self.trace) if self.job else None

    def _jobs(self) -> Iterator[PlaytestJob]:
        yield from filter(None, (self.job, self._replay and self._replay[0]))

    def update(self) -> bool:
        busy = [job for job in self._jobs() if job.running]
        for job in busy:
            job.poll()
        if self._replay and not self._replay[0].running:
            from tabletop.client.replay import ReplayScreen

            (job, folder, name), self._replay = self._replay, None
            with folder:
                if (path := Path(folder.name, name)).exists():
                    self.app.push(ReplayScreen(self.app, load_game(path)))
                else:
                    self.app.toast(job.error or "That game failed before it began.", "bad")
        return bool(busy)

    def close(self) -> None:
        for job in self._jobs():
            job.cancel()
        if self._replay:
            self._replay[1].cleanup()
        self._replay = None

    def draw(self, ui: Ui, box: Box, board: Board) -> None:
        watch, job = self.watch, self.job
        ui.paragraph(box, "Bots play stock mirrored forces, changing ends and order.", size=13, colour=MUTED)
        watch.measure_for(ui.dropdown(box.row(), "Ruleset", watch.ruleset, rulesets()), watch.base)
        self.games = int(ui.number(ui.labelled(box, "Games"), "Games", self.games, 1, 100_000, 20, live=True))
        self.seed = int(ui.number(ui.labelled(box, "Seed"), "Playtest seed", self.seed, 0, 999_999_999))
        row = box.row()
        if self.against and ui.button(row.last(32), "Stop comparing", "close", icon_only=True):
            self.against = None
        label = f"Against {self.against.name or 'another map'}" if self.against else "Compare with a map…"
        if ui.button(row, label, "swap", "Play the same seeds on another layout too."):
            self.app.show(BoardChooser(self.app, self._compare, title="Compare with"))
        row = box.row()
        if job and job.running:
            if ui.button(row.last(80), "Stop"):
                job.cancel()
            ui.progress(row, job.done / job.total, ACCENT, f"{job.done:,} of {job.total:,}")
        elif ui.button(row, f"Play {counted(self.games, 'game')}", "play", kind="primary"):
            self.job = PlaytestJob(board, self.games, self.seed, ruleset=watch.ruleset, against=self.against)
            self._tested = board
        if job and job.error:
            ui.paragraph(box, job.error, size=13, colour=BAD)
        if job and job.done:
            self._draw_results(ui, box, job.results)

    def _compare(self, path: Path) -> None:
        other, own = load_board(path), self.watch.board
        # An edited map is most often compared with its own file, and the results must tell the two apart.
        self.against = replace(other, name=path.name) if own and other.name == own.name else other

    def _draw_results(self, ui: Ui, box: Box, results: Results) -> None:
        if not self.results:
            ui.paragraph(box, "The board has changed since these games.", size=13, colour=WARNING)
        self.trace = ui.segmented(box.row(), "Traces", self.trace, TRACE_ITEMS)
        if results.a_game(self.trace):
            draw_legend(ui, box, f"{heat_top(results.heat(self.trace)):.2g} a game")
        else:
            ui.label(box.row(16), "None in these games.", size=12, colour=MUTED)
        for one in filter(None, (results, results.against)):
            with ui.scope(str(one.playtest.layout)):
                ui.heading(box, f"{one.board.name or 'This board'}: {counted(one.games, 'game')}")
                for number, (team, share) in enumerate(one.win_rates.items()):
                    ui.progress(
                        box.row(22), share.share, mix(side_style(number).colour, INK, 0.4), f"{team} won {share}"
                    )
                draw_findings(ui, box, one.findings())
        if results.against:
            ui.heading(box, "The difference")
            draw_findings(ui, box, results.comparison())
        ui.heading(box, "Opening the replay…" if self._replay else "Click a game for its replay")
        games = results.played
        for index, row in ui.rows(box.row(min(len(games), 8) * 26), "Games played", len(games), height=26):
            game = games[index]
            ending = "failed" if game.error else f"{game.winner or 'nobody'} won in {counted(game.rounds, 'round')}"
            touch = ui.area(row, f"Game {game.number}")
            ui.highlight(row, touch, False)
            ui.label(row, f" {game.number}: {ending}{', ends swapped' * game.swapped}", size=13)
            if touch.clicked and not self._replay:
                self._open(results, game)

    def _open(self, results: Results, game: Played) -> None:
        """Nothing was kept of it, but its seed plays it again."""
        playtest, folder = results.playtest, TemporaryDirectory(prefix="tabletop-")
        job = PlaytestJob(playtest.encounter, 1, playtest.seed, save=folder.name, only=game.number)
        self._replay = (job, folder, save_name(game.number))
