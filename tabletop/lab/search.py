"""The layout search: spells of annealing, each checked against the exact figures."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from tabletop.board import Board
from tabletop.lab.analysis import BASE, analyze
from tabletop.lab.annealing import Annealer
from tabletop.lab.bands import USUAL, Bands
from tabletop.lab.blank import blank_board
from tabletop.lab.findings import Finding
from tabletop.lab.grid import zoned
from tabletop.lab.judging import judge, judge_survey
from tabletop.lab.placing import Symmetry
from tabletop.lab.stands import Stands
from tabletop.lab.stock import THEMES, Item, left_in_the_box, staying, themed
from tabletop.lab.survey import Survey, survey
from tabletop.reading import match, refusal
from tabletop.table import Table

SMALLEST, LARGEST = 12.0, 150.0  # inches a side
SPELLS, FEWEST_SPELLS = 5, 2  # after each spell the layout is surveyed; the search ends early if it is within bands
STARTS = 3  # from an empty table, if there are further bands: the annealing steers by few of those


@dataclass(frozen=True)
class Layout:
    """The best so far."""

    board: Board
    findings: list[Finding]
    progress: float

    @property
    def within_bands(self) -> bool:
        return all(finding.tone != "warning" for finding in self.findings)


def searching(
    board: Board | None = None,
    seed: int = 0,
    symmetry: Symmetry = "rotate",
    stock: Sequence[Item] | None = None,
    theme: str | None = None,
    bands: Bands = USUAL,
    base: float = BASE,
    adding: bool = False,
    ruleset: str | None = None,
) -> Iterator[Layout]:
    """Ever better layouts. They keep the board's size, zones, objectives and pinned pieces; if `adding`, all pieces."""
    if symmetry not in get_args(Symmetry):
        raise ValueError(f"symmetry is one of {', '.join(get_args(Symmetry))}")
    rng = random.Random(f"layout {seed}")
    frame = zoned(board := board or blank_board())
    zones = board.zones if any(zone.side for zone in board.zones) else frame.zones  # a lone zone is kept too
    if not SMALLEST <= min(frame.size) <= max(frame.size) <= LARGEST:
        raise refusal(frame.name or "the board", f"the search needs sides of {SMALLEST:g} to {LARGEST:g} inches")
    frame = replace(frame, pieces=frame.pieces if adding else staying(frame))
    style = THEMES[match(theme, THEMES, "theme") if theme else rng.choice(list(THEMES))]
    if not frame.name:
        frame = replace(frame, name=f"{'Layout' if stock else style.title} {seed}", ground=rng.choice(style.grounds))
    stock = left_in_the_box(stock, frame.pieces) if stock else themed(style, frame.size[0] * frame.size[1])
    starts, best, least = STARTS if bands.others else 1, None, (math.inf, math.inf)
    for start in range(starts):
        annealer, reached = Annealer(frame, stock, symmetry, bands, base, rng), False
        for spell in range(1, SPELLS + 1):
            annealer.anneal(0.03 * 0.5 ** min(spell - 1, 2))
            found = replace(annealer.board(), zones=zones)
            surveyed = survey(table := Table(found), Stands(table))
            if (miss := annealer.correct(surveyed)) <= least[0]:  # the four main bands come first
                findings = _findings(surveyed, bands, ruleset, base)
                misses = miss, sum(_outside(finding) for finding in findings if finding.key in bands.others)
                if misses <= least:
                    best, least = Layout(found, findings, 0.0), misses
            assert best is not None
            reached |= not miss
            over = reached and spell >= FEWEST_SPELLS
            done = over and not any(least)
            yield replace(best, progress=1.0 if done else (start + (1 if over else spell / SPELLS)) / starts)
            if done:
                return
            if over:
                break


def _findings(surveyed: Survey, bands: Bands, ruleset: str | None, base: float) -> list[Finding]:
    """Those that have a band. A full analysis is made only if one of them needs it."""
    findings = judge_survey(surveyed, bands)
    if not {*bands.others} <= {finding.key for finding in findings}:
        findings = judge(analyze(surveyed.board, ruleset, base), bands)
    return [finding for finding in findings if finding.band or finding.key == "zone"]


def _outside(finding: Finding) -> float:
    """How far it is outside its band, from 0 to 1."""
    if finding.tone != "warning":
        return 0.0
    if finding.value is None or finding.band is None:
        return 1.0
    nearest = min(max(finding.value, finding.band[0]), finding.band[1])
    return abs(finding.value - nearest) / max(finding.value, nearest)


def generate(
    board: Board | None = None,
    seed: int = 0,
    *,
    symmetry: Symmetry = "rotate",
    stock: Sequence[Item] | None = None,
    theme: str | None = None,
    bands: Bands = USUAL,
    base: float = BASE,
    adding: bool = False,
    ruleset: str | None = None,
) -> Layout:
    """The best layout found. With no board, it is 60 × 44; with no stock, it uses a theme from the palette."""
    *_, last = searching(board, seed, symmetry, stock, theme, bands, base, adding, ruleset)
    return last
