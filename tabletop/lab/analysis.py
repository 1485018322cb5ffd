"""The full analysis of a layout: the survey, and all that needs routes or long sight lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from tabletop.board import Board, Figure
from tabletop.bots.spots import with_doors_open
from tabletop.files.encounters import Encounter
from tabletop.lab.access import Access, Spot
from tabletop.lab.arranging import encounter_for
from tabletop.lab.lanes import LISTED, LongSight, long_sight
from tabletop.lab.sides import SideAnalysis, analyze_sides
from tabletop.lab.stands import Stands
from tabletop.lab.survey import Survey, survey
from tabletop.lab.vantages import Vantage, best, ranked
from tabletop.table import Table

BASE = Figure(0, 0).base
STRIDE = 6.0  # inches, without a ruleset to say


@dataclass(frozen=True)
class Analysis:
    survey: Survey
    base: float
    stride: float
    ruleset: str
    sides: dict[str, SideAnalysis]
    sight: LongSight
    ranges: dict[str, float]  # of the longest weapon of each profile
    vantages: tuple[Vantage, ...]
    gaps: list[Spot]
    pockets: list[Spot]
    floors: list[Spot]
    brinks: list[Spot]


def analyze(subject: Board | Encounter, ruleset: str | None = None, base: float = BASE) -> Analysis:
    """Weapon ranges and the length of a move come from an encounter's figures, or a ruleset's stock force."""
    if not 0 < base <= 100:
        raise ValueError("the base must be above 0 and at most 100 inches across")
    board = subject if isinstance(subject, Board) else subject.board
    stride, ranges, title = STRIDE, {}, ""
    if ruleset or isinstance(subject, Encounter):
        # Stock figures are mustered on an empty board, as this one may have no room for them.
        game = encounter_for(subject if isinstance(subject, Encounter) else Board("", (60, 44)), ruleset).game
        threats = {token.profile or token.name: game.rules.threat(game, token.id) for token in game.tokens.values()}
        stride = float(np.median([threat.stride for threat in threats.values()] or [STRIDE]))
        ranges = {name: max(r for r, _ in threat.ranged) for name, threat in threats.items() if threat.ranged}
        title = game.rules.title
    table = Table(board)
    stands = Stands(table)
    surveyed = survey(table, stands)
    access = Access(with_doors_open(table), base)
    ground, vantages = stands.lowest[stands.ground], ranked(table, stands)
    return Analysis(
        surveyed, base, stride, title, analyze_sides(table, stands, surveyed, access, vantages, stride),
        long_sight(table, ground, ground), dict(sorted(ranges.items(), key=lambda pair: pair[1])),
        tuple(islice(best(access, vantages), LISTED)), access.gaps, access.pockets, access.floors, access.brinks,
    )  # fmt: skip


def surveying(board: Board) -> Iterator[Survey]:
    """For a `Worker`, as is `analyzing`."""
    table = Table(board)
    yield survey(table, Stands(table), quick=True)


def analyzing(board: Board, ruleset: str | None, base: float) -> Iterator[Analysis]:
    yield analyze(replace(board, picture=None), ruleset, base)
