"""An analysis as JSON."""

import math
from dataclasses import asdict
from typing import Any

from tabletop.lab.access import Spot
from tabletop.lab.analysis import Analysis
from tabletop.lab.bands import USUAL, Bands
from tabletop.lab.judging import judge
from tabletop.lab.lanes import LongSight
from tabletop.lab.sides import SideAnalysis


def analysis_json(analysis: Analysis, bands: Bands = USUAL) -> dict[str, Any]:
    """Lengths are inches, and shares run from 0 to 1."""
    survey, glance = analysis.survey, analysis.glance
    report: dict[str, Any] = _rounded(
        {
            "name": survey.board.name,
            "size": survey.board.size,
            "cell": survey.grid.pitch,
            "base": glance.base,
            "stride": glance.arms.stride,
            "coverage": survey.coverage,
            "mix": survey.mix,
            "mean_visible_share": survey.mean_visible_share,
            "mean_cover": survey.mean_cover,
            "open_ground": {"across": survey.gap, "at": survey.gap_at},
            "zones_assumed": survey.zones_assumed,
            "sides": {name: _side(analysis, name) for name in survey.sides},
            "fire_lanes": _lanes(glance.sight),
            **_lengths(glance.sight, glance.arms.ranges),
            "vantages": [asdict(vantage) for vantage in analysis.vantages],
            **_barred(glance.gaps, analysis),
            "brinks": [_spot(spot, "drop") for spot in analysis.brinks],
            "bands": bands.to_json(),
            "findings": [finding.to_json() for finding in judge(analysis, bands)],
        }
    )
    return report


def _side(analysis: Analysis, name: str) -> dict[str, Any]:
    near, lines, far = analysis.survey.sides[name], analysis.glance.sides[name], analysis.sides[name]
    return {
        "hidden": near.hidden,
        "hidden_after_move": far.hidden_after_move,
        "zone_coverage": near.zone_coverage,
        "zone_mix": near.zone_mix,
        "exposure": near.exposure,
        "cover": near.cover,
        "open_ground": {"across": near.gap, "at": near.gap_at},
        "objectives": [{"name": w.objective.name, "walk": w.cost, "exposed": w.exposed} for w in far.walks],
        "fire_lanes_out": _lanes(lines.outward),
        "fire_lanes_in": _lanes(lines.inward),
        **_lengths(lines.outward, analysis.glance.arms.ranges),
        "vantage": far.vantage and asdict(far.vantage),
        "vantages": [asdict(race.to) | {"distance": race.distance, "first": race.first} for race in far.vantages],
        "distances_on_foot": far.on_foot,
        **_barred(lines.gaps, far),
        "brinks": [_spot(race.to, "drop") | {"distance": race.distance, "first": race.first} for race in far.brinks],
    }


def _lanes(sight: LongSight) -> list[dict[str, Any]]:
    return [{"from": a, "to": b, "length": math.dist(a, b)} for a, b in sight.lanes]


def _lengths(sight: LongSight, ranges: dict[str, float]) -> dict[str, Any]:
    covered = {name: {"range": reach, "covers": sight.share_within(reach)} for name, reach in ranges.items()}
    return {"sight_lengths": sight.lengths.tolist(), "ranges": covered}


def _barred(gaps: list[Spot], of: Analysis | SideAnalysis) -> dict[str, Any]:
    return {
        "gaps": [_spot(spot, "width") for spot in gaps],
        "pockets": [_spot(spot, "area") for spot in of.pockets],
        "unreachable_floors": [_spot(spot, "height") for spot in of.floors],
    }


def _spot(spot: Spot, size: str) -> dict[str, Any]:
    return {"at": spot.shape.point_on_surface().coords[0], size: spot.size}


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return round(float(value), 4) if isinstance(value, float) else value
