"""Keeps the lab's figures in step with a board that is being edited, in other processes.

They come in three stages. A survey follows every edit. A glance follows the survey, unless a newer edit is waiting.
The full analysis starts once the board is still, and replaces both.
"""

import math
from dataclasses import replace

from tabletop.board import Board
from tabletop.lab.analysis import BASE, Analysis, analyzing, glancing, surveying
from tabletop.lab.background import Worker
from tabletop.lab.bands import USUAL, Bands
from tabletop.lab.drawing import heat_top
from tabletop.lab.findings import Finding
from tabletop.lab.glance import Glance
from tabletop.lab.judging import in_order, judge_glance, judge_routes, judge_survey, unmeasured
from tabletop.lab.survey import HEATS, Survey
from tabletop.rules import ruleset_names

SETTLE = 0.25  # seconds without an edit before the full analysis starts
LATE = 0.3  # seconds for which a glance may lag unmarked, or its findings would flicker through a drag


class Watch:
    def __init__(self) -> None:
        self.board: Board | None = None
        self.bands, self.ruleset, self.base = USUAL, ruleset_names()[0], BASE
        self.survey: Survey | None = None  # these two are the latest, perhaps of the board a moment ago
        self.glance: Glance | None = None
        self.analysis: Analysis | None = None  # only ever of the board as it is
        self.findings: list[Finding] = []  # the latest from each stage
        # What the hottest colour stands for. It holds through a drag, so that colours keep their meaning.
        self.tops = dict.fromkeys(HEATS, 0.5)
        self._last_analysis: Analysis | None = None
        self._terrain: list[Finding] = []  # each stage's findings
        self._lines: list[Finding] = []
        self._routes: list[Finding] = []
        self._quick: Worker[Survey | Glance] = Worker()
        self._full: Worker[Analysis] = Worker(gentle=True)
        self._still = self._lag = 0.0
        self._glance_asked = self._analysis_asked = False  # of the board as it is

    def show(self, board: Board) -> None:
        if board is not self.board and board != self.board:
            self.board = board
            self._quick.run(surveying, replace(board, picture=None))
            self._start_again()

    def measure_for(self, ruleset: str, base: float) -> None:
        if (ruleset, base) != (self.ruleset, self.base):
            self.ruleset, self.base = ruleset, base
            self._start_again()

    def hold_against(self, bands: Bands) -> None:
        if bands != self.bands:
            self.bands = bands
            self._judge(self.survey, self.glance, self._last_analysis)

    def _start_again(self) -> None:
        self.analysis, self._still = None, 0.0
        self._glance_asked = self._analysis_asked = False

    @property
    def error(self) -> str:
        return self._quick.error or (self._full.error if self._analysis_asked else "")

    @property
    def pending(self) -> set[str]:
        """The keys of the findings that are of an earlier board, and are being worked out again."""
        if self.analysis:
            return set()
        return {finding.key for finding in self._routes + (self._lines if self._lag > LATE else [])}

    def update(self, seconds: float) -> bool:
        """Whether more is to come."""
        seconds = min(seconds, 0.1)  # the first frame after an idle spell is a long one
        self._still += seconds
        self._lag = self._lag + seconds if self._quick.busy else 0.0
        news = self._collect()
        if self.board is None:
            return False
        if not (self._glance_asked or self._quick.busy):
            self._quick.run(glancing, replace(self.board, picture=None), self.ruleset, self.base)
            self._glance_asked = True
        if not (self._analysis_asked or self._full.busy) and self._still >= SETTLE:
            self._full.run(analyzing, replace(self.board, picture=None), self.ruleset, self.base)
            self._analysis_asked = True
        return news or self._quick.busy or self._full.busy or not self._analysis_asked

    def _collect(self) -> bool:
        """Whether anything has arrived."""
        quick, full = self._quick.poll(), self._full.poll()
        if full and self._analysis_asked:
            self.analysis = self._last_analysis = full[-1]
            self.survey, self.glance = self.analysis.survey, self.analysis.glance
            self.tops = {key: math.ceil(10 * heat_top(heat)) / 10 for key, heat in self.survey.heats.items()}
            self._judge(self.survey, self.glance, self.analysis)
        elif not self.analysis:
            for found in quick:
                if isinstance(found, Survey):
                    self.survey = found
                else:
                    self.glance, self._lag = found, 0.0
                self._judge(found)
        return bool(quick or full)

    def _judge(self, *stages: Survey | Glance | Analysis | None) -> None:
        """Only these afresh, as this is done in a frame."""
        for stage in stages:
            if isinstance(stage, Survey):
                self._terrain = judge_survey(stage, self.bands)
            elif isinstance(stage, Glance):
                self._lines = judge_glance(stage, self.bands)
            elif stage:
                self._routes = judge_routes(stage, self.bands)
        found = self._terrain + self._lines + self._routes
        if self.analysis:
            found += unmeasured(found, self.bands)
        self.findings = in_order(found, list(self.survey.sides) if self.survey else [])

    def close(self) -> None:
        self._quick.close()
        self._full.close()
        self.board = None
