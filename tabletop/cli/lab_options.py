"""What the lab's three commands share."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from tabletop.cli.terminal import check_output, say, say_notices
from tabletop.lab.bands import USUAL, Band, Bands, measure_named
from tabletop.lab.measures import BY_KIND, GENERAL, measures
lazy from tabletop.board import Board
lazy from tabletop.files.armouries import ruleset_named
lazy from tabletop.files.encounters import Encounter, load_encounter
lazy from tabletop.files.telling import kind_of, load_board
lazy from tabletop.lab.findings import Finding
lazy from tabletop.lab.report import check_suffix
lazy from tabletop.reading import refusal

Reports = Annotated[
    list[Path] | None,
    typer.Option("--output", "-o", metavar="REPORT", help="A .html, .json or .csv file. May be given again."),
]
Ruleset = Annotated[str | None, typer.Option(metavar="NAME", help="For a bare map: whose stock forces to use.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Coverage = Annotated[str, typer.Option(metavar="LOW-HIGH", help="The band for coverage, in percent.")]
Visible = Annotated[str, typer.Option(metavar="LOW-HIGH", help="The band for the mean visible share, in percent.")]
Hidden = Annotated[float, typer.Option(metavar="PERCENT", help="How much of each zone should be hidden.")]
Gap = Annotated[float, typer.Option(metavar="INCHES", help="How wide open ground may be.")]
Base = Annotated[float, typer.Option(metavar="INCHES", help="The diameter of the base that must get about.")]
_BAND_HELP = (
    "A band for another figure, in percent, inches or a count, such as lanes=:40. May be given again. "
    f"The keys: {', '.join(GENERAL)}; and for a kind of terrain, {' or '.join(f'{key}.woods' for key in BY_KIND)}."
)
Others = Annotated[list[str] | None, typer.Option("--band", metavar="KEY=LOW:HIGH", help=_BAND_HELP)]
COVERAGE, VISIBLE = (f"{100 * low:g}-{100 * high:g}" for low, high in (USUAL.coverage, USUAL.visible))
HIDDEN, GAP = round(100 * USUAL.hidden), USUAL.gap
MARKS = {"good": "fine", "warning": "LOOK", "bad": "FAIL", "info": "note"}


def bands_from(
    coverage: str, visible: str, hidden: float, gap: float, base: float, others: Iterable[str] = ()
) -> Bands:
    def band(text: str, option: str) -> Band:
        try:
            low, high = (float(part) for part in text.replace("%", "").replace(",", "-").split("-"))
        except ValueError:
            low = high = -1
        if not 0 <= low <= high <= 100 or 0 < high <= 1:
            raise typer.BadParameter("give two percentages, the lower first, such as 20-35", param_hint=option)
        return low / 100, high / 100

    if not (hidden == 0 or 1 < hidden <= 100):
        raise typer.BadParameter("give a percentage, such as 70", param_hint="--hidden")
    for value, most, option in ((gap, 10_000, "--gap"), (base, 12, "--base")):
        if not 0 < value <= most:
            raise typer.BadParameter(f"must be above 0 and at most {most:,} inches", param_hint=option)
    return Bands(band(coverage, "--coverage"), band(visible, "--visible"), hidden / 100, gap, _others(others))


def _others(asked: Iterable[str]) -> dict[str, Band]:
    others = {}
    for text in asked:
        name, _, span = text.partition("=")
        try:
            key = measure_named(name)
            others[key] = _ends(key, span)
        except ValueError as error:
            raise typer.BadParameter(str(error), param_hint="--band") from None
    return others


def _ends(key: str, span: str) -> Band:
    share = measures()[key].unit == "share"
    end = rf"\s*(\d{{1,9}}(?:\.\d+)?|\.\d+)?\s*{'%?' * share}\s*"
    found = re.fullmatch(f"{end}:{end}", span[:100])
    if not (found and any(found.groups())):
        raise ValueError(f"give {key}=LOW:HIGH, with a plain number at either end or both, such as {key}=:30")
    low, high = float(found[1] or 0), float(found[2] or math.inf)
    largest = high if found[2] else low
    if share and (largest > 100 or (0 < largest <= 1 and "%" not in span)):  # 0.3 is more likely meant as 30%
        raise ValueError(f"give {key} in percentages, such as {key}=20:35 or {key}=:0.5%")
    if low > high:
        raise ValueError(f"give the lower end of {key} first")
    return (low / 100, high / 100) if share else (low, high)


def check_reports(paths: Sequence[Path], force: bool, source: Path) -> None:
    for path in paths:
        check_suffix(path)
        check_output(path, force, source)


def has_page(paths: Sequence[Path] | None) -> bool:
    """Whether any of these reports has pictures."""
    return any(path.suffix.lower() == ".html" for path in paths or ())


def read_subject(file: Path, ruleset: str | None) -> Encounter | Board:
    rules = ruleset_named(ruleset, "--ruleset", "") if ruleset else None
    subject = load_encounter(file) if kind_of(file) == "encounter" else load_board(file)
    if rules and getattr(subject, "rules", rules) is not rules:
        raise refusal(file, "this encounter has another ruleset; --ruleset is for a bare map")
    board = subject.board if isinstance(subject, Encounter) else subject
    say_notices(file, board.notices)
    return subject


def say_findings(findings: Iterable[Finding]) -> None:
    for side, group in groupby(findings, lambda finding: finding.side):
        say(*[f"For {side}"] * bool(side))
        say(*(f"  {MARKS[finding.tone]}  {finding.text} {finding.advice}".rstrip() for finding in group))
