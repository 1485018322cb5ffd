"""The lab's Playtest tab."""

import re
from dataclasses import replace
from pathlib import Path

import pygame

from tabletop.board import Board
from tabletop.client.app import App
from tabletop.client.board_chooser import BoardChooser
from tabletop.client.lab.parts import draw_findings, draw_legend, rulesets
from tabletop.client.lab.replays import Replays
from tabletop.client.lab.watch import Watch
from tabletop.client.widgets import Box, Ui
from tabletop.files.telling import load_board
from tabletop.lab.drawing import HeatPainter, heat_top
from tabletop.lab.playtest import TRACES
from tabletop.lab.results import Results
from tabletop.lab.simulation import PlaytestJob
from tabletop.render.camera import Camera
from tabletop.render.colours import ACCENT, BAD, INK, MUTED, WARNING, mix, side_style, style_numbers
from tabletop.words import counted

TRACE_ITEMS = [(key, key.capitalize(), hint) for key, hint in TRACES.items()]
ADDRESS = re.compile(r"(\w+://)?[^\s/]+:\d{1,5}")
CLUSTER_HINT = "The address of a Dask scheduler to play on. It can run code here, so name only one that you trust."


class PlaytestTab:
    def __init__(self, app: App, watch: Watch) -> None:
        self.app, self.watch = app, watch
        self.games, self.seed, self.trace = 100, 1, "walks"
        self.scheduler = ""
        self.against: Board | None = None
        self.job: PlaytestJob | None = None
        self._tested: Board | None = None
        self._replays, self._painter = Replays(app), HeatPainter()

    @property
    def results(self) -> Results | None:
        """Those of the board as it is now."""
        return self.job.results if self.job and self.job.done and self._tested == self.watch.board else None

    def update(self) -> bool:
        replaying = self._replays.update()
        if self.job and self.job.running:
            self.job.poll()
            return True
        return replaying

    def close(self) -> None:
        if self.job:
            self.job.cancel()
        self._replays.close()

    def draw_overlay(self, surface: pygame.Surface, camera: Camera, board: Board) -> None:
        if self.job:
            heat = self.job.results.heat(self.trace)
            self._painter.draw(surface, camera, board, self.job.results.grid, heat, heat_top(heat), 170)

    def draw(self, ui: Ui, box: Box, board: Board) -> None:
        watch, job = self.watch, self.job
        ui.paragraph(box, "Bots play stock mirrored forces, changing ends and order.", size=13, colour=MUTED)
        watch.measure_for(ui.dropdown(box.row(), "Ruleset", watch.ruleset, rulesets()), watch.base)
        self.games = int(ui.number(ui.labelled(box, "Games"), "Games", self.games, 1, 100_000, 20, live=True))
        self.seed = int(ui.number(ui.labelled(box, "Seed"), "Playtest seed", self.seed, 0, 999_999_999))
        field = ui.labelled(box, "Cluster", share=0.3)
        self.scheduler = ui.text_field(field, "Scheduler", self.scheduler, "None: this computer", hint=CLUSTER_HINT)
        row = box.row()
        if self.against and ui.button(row.last(32), "Stop comparing", "close", icon_only=True):
            self.against = None
        label = f"Against {self.against.name or 'another map'}" if self.against else "Compare with a map…"
        if ui.button(row, label, "swap", "Play the same seeds on another layout too."):
            self.app.show(BoardChooser(self.app, self._compare, title="Compare with"))
        self._draw_start(ui, box.row(), board)
        if job and job.error:
            ui.paragraph(box, job.error, size=13, colour=BAD)
        if job and job.done:
            self._draw_results(ui, box, job.results)

    def _draw_start(self, ui: Ui, row: Box, board: Board) -> None:
        if (job := self.job) and job.running:
            if ui.button(row.last(80), "Stop"):
                job.cancel()
            ui.progress(
                row, job.done / job.total, ACCENT, f"{job.done:,} of {job.total:,}" if job.done else "Starting…"
            )
            return
        address = self.scheduler.strip()
        refusal = "Give the cluster as host:port, or leave it empty." * bool(address and not ADDRESS.fullmatch(address))
        if ui.button(row, f"Play {counted(self.games, 'game')}", "play", refusal=refusal, kind="primary"):
            self.job = PlaytestJob(
                board, self.games, self.seed, ruleset=self.watch.ruleset, against=self.against, scheduler=address
            )
            self._tested = board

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
                for number, (team, share) in zip(style_numbers(*one.win_rates), one.win_rates.items(), strict=True):
                    ui.progress(
                        box.row(22), share.share, mix(side_style(number).colour, INK, 0.4), f"{team} won {share}"
                    )
                draw_findings(ui, box, one.findings())
        if results.against:
            ui.heading(box, "The difference")
            draw_findings(ui, box, results.comparison())
        for one in filter(None, (results, results.against)):
            with ui.scope(str(one.playtest.layout)):
                self._draw_games(ui, box, one)

    def _draw_games(self, ui: Ui, box: Box, results: Results) -> None:
        other = f"Games on {results.board.name or 'the other map'}"
        title = other if results.playtest.layout else "Click a game for its replay"
        ui.heading(box, "Playing it again…" if self._replays.busy else title)
        games = results.played
        for index, row in ui.rows(box.row(min(len(games), 8) * 26), "Games played", len(games), height=26):
            game = games[index]
            won = f"{game.winner or 'nobody'} won in {counted(game.rounds, 'round')}"
            ending = f"failed with seed {game.seed}" if game.error else won
            busy = "Another game is being played again." * self._replays.busy
            if ui.button(row.last(26), f"Save game {game.number}", "save", refusal=busy, kind="flat", icon_only=True):
                self._replays.save(results.playtest, game.number)
            touch = ui.area(row, f"Game {game.number}")
            ui.highlight(row, touch, False)
            ui.label(row, f" {game.number}: {ending}{', ends swapped' * game.swapped}", size=13)
            if touch.clicked and not busy:
                self._replays.watch(results.playtest, game.number)
