"""Holds findings against their bands."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tabletop.board import Board
from tabletop.lab.bands import Band, Bands
from tabletop.lab.findings import Finding, Place
from tabletop.lab.lengths import show_length
from tabletop.lab.measures import Measure, measures
from tabletop.lab.territory import territories

ROUNDING = 1e-9


def weighed(finding: Finding, band: Band, advice: tuple[str, str]) -> Finding:
    """Of several numbers, the one furthest outside the band, or else nearest to leaving it, is its value."""

    def outside(value: float) -> float:
        return max(band[0] - value, value - band[1]) if math.isfinite(value) else math.inf

    worst = max(finding.each or (finding.value or 0.0,), key=outside)
    finding = replace(finding, value=worst if math.isfinite(worst) else None, band=band)
    if outside(worst) <= ROUNDING:
        return replace(finding, tone="good")
    return replace(finding, tone="warning", advice=advice[worst >= band[0]])


def held(findings: Iterable[Finding], bands: Bands, board: Board, side: str = "") -> Iterator[Finding]:
    """Each with its verdict, if a band was asked for it. One about a side shows its zone, for want of a place."""
    for finding in findings:
        if side:
            finding = replace(finding, side=side, places=finding.places or (Place(territories(board)[side].zone),))
        if band := bands.others.get(finding.key):
            measure = measures()[finding.key]
            one = weighed(finding, band, measure.advice)
            below = one.value is not None and one.value < band[0]
            where = "Within" if one.tone == "good" else "Below" if below else "Above"
            yield replace(one, text=f"{one.text} {where} the band for {measure.noun}: {_span(measure, band, board)}.")
        elif not finding.quiet:
            yield finding


def unmeasured(findings: Iterable[Finding], bands: Bands) -> list[Finding]:
    """A band that got no verdict must not pass for one that was met."""
    found, idle = {finding.key for finding in findings}, []
    for key, band in bands.others.items():
        if key not in found:
            text = f"There is nothing to hold against the band for {measures()[key].noun}."
            text += " Ranges need a ruleset's weapons." * key.endswith("ranges")
            idle.append(Finding(key, text, "info", band=band))
    return idle


def _span(measure: Measure, band: Band, board: Board) -> str:
    def show(end: float) -> str:
        if measure.unit == "length":
            return show_length(board, end)
        return f"{100 * end:g}%" if measure.unit == "share" else f"{end:g}"

    low, high = band
    if high == measure.top:
        return f"at least {show(low)}" if low else "any"
    return f"{show(low)} to {show(high)}" if low else f"at most {show(high)}"
