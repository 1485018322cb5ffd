"""The full analysis of a layout, and the steps by which the editor catches up with an edit."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from tabletop.board import Board, Figure
from tabletop.bots.spots import with_doors_open
from tabletop.files.encounters import Encounter
from tabletop.lab.access import Access, Spot
from tabletop.lab.arms import arms_of
from tabletop.lab.glance import Glance, glance
from tabletop.lab.lanes import LISTED
from tabletop.lab.sides import SideAnalysis, analyze_sides
from tabletop.lab.stands import Stands
from tabletop.lab.survey import Survey, survey
from tabletop.lab.vantages import Vantage, best, ranked
from tabletop.table import Table

BASE = Figure(0, 0).base


@dataclass(frozen=True)
class Analysis:
    """The two quick parts, made exactly, and all that needs routes."""

    survey: Survey
    glance: Glance
    sides: dict[str, SideAnalysis]
    vantages: tuple[Vantage, ...]
    pockets: list[Spot]
    floors: list[Spot]
    brinks: list[Spot]


def analyze(subject: Board | Encounter, ruleset: str | None = None, base: float = BASE) -> Analysis:
    """Weapon ranges and the length of a move come from an encounter's figures, or a ruleset's stock force."""
    if not 0 < base <= 100:
        raise ValueError("the base must be above 0 and at most 100 inches across")
    table, arms = Table(subject if isinstance(subject, Board) else subject.board), arms_of(subject, ruleset)
    stands, access = Stands(table), Access(with_doors_open(table), base)
    vantages = ranked(table, stands)
    return Analysis(
        survey(table, stands), glance(table, stands, access, arms),
        analyze_sides(table, stands, access, vantages, arms.stride),
        tuple(islice(best(access, vantages), LISTED)), access.pockets, access.floors, access.brinks,
    )  # fmt: skip


@lru_cache(1)  # a glance follows the survey of the same board
def _set_out(board: Board) -> tuple[Table, Stands]:
    return (table := Table(board)), Stands(table)


def surveying(board: Board) -> Iterator[Survey]:
    """For a `Worker`, as are `glancing` and `analyzing`."""
    yield survey(*_set_out(board), quick=True)


def glancing(board: Board, ruleset: str | None, base: float) -> Iterator[Glance]:
    table, stands = _set_out(board)
    yield glance(table, stands, Access(with_doors_open(table), base), arms_of(board, ruleset), quick=True)


def analyzing(board: Board, ruleset: str | None, base: float) -> Iterator[Analysis]:
    yield analyze(board, ruleset, base)
