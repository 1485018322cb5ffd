"""An analysis in plain sentences, each with its place on the map.

A side's name may be singular or plural, so no sentence has it as its subject.
"""

from collections.abc import Iterable, Sequence

from tabletop.lab.analysis import Analysis
from tabletop.lab.bands import MAIN, USUAL, Bands
from tabletop.lab.findings import Finding
from tabletop.lab.judging.lines import judge_glance
from tabletop.lab.judging.routes import judge_routes
from tabletop.lab.judging.terrain import judge_survey
from tabletop.lab.judging.verdicts import unmeasured
from tabletop.lab.measures import GENERAL

__all__ = ["in_order", "judge", "judge_glance", "judge_routes", "judge_survey", "unmeasured"]

_ORDER = [*MAIN, "zone", *GENERAL]
_IN_PLACE_OF = {"access": "pockets", "side_mix": "side_coverage"}


def judge(analysis: Analysis, bands: Bands = USUAL) -> list[Finding]:
    """The board's findings, and then each side's own."""
    found = [*judge_survey(analysis.survey, bands), *judge_glance(analysis.glance, bands)]
    found += judge_routes(analysis, bands)
    return in_order([*found, *unmeasured(found, bands)], list(analysis.sides))


def in_order(findings: Iterable[Finding], sides: Sequence[str]) -> list[Finding]:
    """Without those of any other side."""
    owners = ["", *sides]

    def rank(finding: Finding) -> tuple[int, int]:
        key, _, _ = finding.key.partition(".")
        return owners.index(finding.side), _ORDER.index(_IN_PLACE_OF.get(key, key))

    return sorted((finding for finding in findings if finding.side in owners), key=rank)
