"""Keeps a survey and an analysis in step with a board that is being edited, in other processes."""

import math
from dataclasses import replace

from tabletop.board import Board
from tabletop.lab.analysis import BASE, Analysis, analyzing, surveying
from tabletop.lab.background import Worker
from tabletop.lab.drawing import heat_top
from tabletop.lab.findings import Bands, Finding
from tabletop.lab.judging import judge, judge_survey
from tabletop.lab.survey import HEATS, Survey
from tabletop.rules import ruleset_names

SETTLE = 0.4  # seconds without an edit before the full analysis starts


class Watch:
    def __init__(self) -> None:
        self.board: Board | None = None
        self.bands, self.ruleset, self.base = Bands(), ruleset_names()[0], BASE
        self.survey: Survey | None = None  # the latest, perhaps of the board a moment ago
        self.analysis: Analysis | None = None  # only ever of the board as it is
        self.findings: list[Finding] = []
        # What the hottest colour stands for. It holds through a drag, so that colours keep their meaning.
        self.tops = dict.fromkeys(HEATS, 0.5)
        self._quick: Worker[Survey] = Worker()
        self._full: Worker[Analysis] = Worker(gentle=True)
        self._still = 0.0
        self._asked = False  # whether the analysis under way is of the board as it is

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
            self._judge()

    def _start_again(self) -> None:
        self.analysis, self._still, self._asked = None, 0.0, False

    @property
    def error(self) -> str:
        return self._quick.error or (self._full.error if self._asked else "")

    def update(self, seconds: float) -> bool:
        """Whether more is to come."""
        surveys, analyses = self._quick.poll(), self._full.poll()
        if surveys and not self.analysis:
            self.survey = surveys[-1]
            self._judge()
        if analyses and self._asked:
            self.analysis, self.survey = analyses[-1], analyses[-1].survey
            self.tops = {key: math.ceil(10 * heat_top(heat)) / 10 for key, heat in self.survey.heats.items()}
            self._judge()
        self._still += min(seconds, 0.1)  # the first frame after an idle spell is a long one
        if self.board and not self._asked and self._still >= SETTLE and not self._full.busy:
            self._full.run(analyzing, replace(self.board, picture=None), self.ruleset, self.base)
            self._asked = True
        return bool(surveys or analyses or self._quick.busy or self._full.busy or (self.board and not self._asked))

    def _judge(self) -> None:
        if self.analysis:
            self.findings = judge(self.analysis, self.bands)
        elif self.survey:
            self.findings = judge_survey(self.survey, self.bands)

    def close(self) -> None:
        self._quick.close()
        self._full.close()
        self.board = None
