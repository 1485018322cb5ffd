"""An analysis in plain sentences, each with its place on the map; and as JSON."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import shapely

from tabletop.board.layout import CM_PER_INCH
from tabletop.lab.access import Spot
from tabletop.lab.analysis import Analysis, Vantage
from tabletop.lab.findings import Band, Bands, Finding, Place
from tabletop.lab.grid import show_length, show_point
from tabletop.lab.survey import Survey
from tabletop.words import capitalised, counted, possessive

UNEVEN = 0.1  # a difference between the sides' shares that is worth a sentence
MOST_PLACES = 60
USUAL = Bands()
# What to try when a figure is below its band, and when it is above.
ADVICE = {
    "coverage": ("Add pieces, or use larger ones.", "Take some pieces away."),
    "visible": ("Take away or lower some solid pieces.", "Add tall, solid pieces where exposure is highest."),
    "hidden": ("Put tall, solid pieces in front of what the threat map colours.", ""),
    "gap": ("", "Put a piece there."),
}


def _banded(key: str, text: str, value: float, band: Band, *places: Place) -> Finding:
    inside = band[0] - 1e-9 <= value <= band[1] + 1e-9
    advice = "" if inside else ADVICE[key][value > band[1]]
    return Finding(key, capitalised(text), "good" if inside else "warning", value, band, places, advice)


def _against(value: float, band: Band) -> str:
    where = "below" if value < band[0] else "above" if value > band[1] else "within"
    return f"{where} the band of {band[0]:.0%} to {band[1]:.0%}"


def judge_survey(survey: Survey, bands: Bands = USUAL) -> list[Finding]:
    board, visible = survey.board, survey.mean_visible_share
    length = partial(show_length, board)
    mix = ", ".join(f"{kind} {share:.0%}" for kind, share in list(survey.mix.items())[:4] if share >= 0.005)
    text = f"Terrain covers {survey.coverage:.1%} of the board, {_against(survey.coverage, bands.coverage)}"
    found = [_banded("coverage", f"{text}{f' ({mix})' if mix else ''}.", survey.coverage, bands.coverage)]
    exposure, places = np.nan_to_num(survey.heats["exposure"]), []
    if exposure.any():
        worst = shapely.Point(survey.grid.centres()[exposure.argmax()])
        places.append(Place(worst, f"Most exposed: {exposure.max():.0%}"))
    text = f"A figure sees {visible:.1%} of the ground on average, {_against(visible, bands.visible)}."
    found.append(_banded("visible", text, visible, bands.visible, *places))
    hidden = {side: figures.hidden for side, figures in survey.sides.items() if figures.hidden is not None}
    zones = tuple(Place(survey.sides[side].zone, f"{side}: {share:.0%} hidden") for side, share in hidden.items())
    if hidden:
        (first, share), *others = hidden.items()
        rest = "".join(f", {possessive(side)} {other:.0%}" for side, other in others)
        text = f"{possessive(first)} zone is {share:.0%} hidden from the enemy's{rest}; "
        text += f"{bands.hidden:.0%} or more is wanted."
        text += " Strips at the ends stand in for the zones." * survey.zones_assumed
        found.append(_banded("hidden", text, min(hidden.values()), (bands.hidden, 1.0), *zones))
    for side in (side for side in survey.sides if side not in hidden):
        found.append(Finding("zone", capitalised(f"{possessive(side)} zone has nowhere to stand."), "warning"))
    circle = Place(shapely.Point(survey.gap_at).buffer(survey.gap / 2), length(survey.gap))
    text = f"The largest open ground is {length(survey.gap)} across, at {show_point(board, survey.gap_at)}"
    found.append(_banded("gap", f"{text}; the limit is {length(bands.gap)}.", survey.gap, (0.0, bands.gap), circle))
    for key, what in (("exposure", "is more exposed"), ("cover", "has more cover")):
        (low, least), *_, (high, most) = sorted((getattr(one, key), side) for side, one in survey.sides.items())
        if high - low >= UNEVEN:
            text = (
                f"{possessive(most)} part of the board {what} than {possessive(least)}: {high:.0%} against {low:.0%}."
            )
            found.append(Finding(f"uneven_{key}", capitalised(text), "info", high - low, places=zones))
    return found


def judge(analysis: Analysis, bands: Bands = USUAL) -> list[Finding]:
    return [*judge_survey(analysis.survey, bands), *_sight(analysis), *_walks(analysis), *_access(analysis)]


def _sight(analysis: Analysis) -> Iterator[Finding]:
    board = analysis.survey.board
    length = partial(show_length, board)
    later = {side: one.hidden_after_move for side, one in analysis.sides.items() if one.hidden_after_move is not None}
    if later:
        zones = tuple(Place(analysis.survey.sides[side].zone, f"{side}: {share:.0%}") for side, share in later.items())
        shares = ", ".join(f"{share:.0%} of {possessive(side)}" for side, share in later.items())
        text = f"Once the enemy has moved {length(analysis.stride)}, this much of a zone is still hidden: {shares}."
        yield Finding("hidden_after_move", text, "info", min(later.values()), places=zones)
    if analysis.lanes:
        lanes = tuple(Place(shapely.LineString(lane), length(math.dist(*lane))) for lane in analysis.lanes)
        start, end = (show_point(board, at) for at in analysis.lanes[0])
        text = f"The longest fire lane runs {lanes[0].label}, from {start} to {end}."
        yield Finding("lanes", text, "info", math.dist(*analysis.lanes[0]), places=lanes)
        text = f"Half of all sight lines are under {length(analysis.median_sight)}."
        for reach in sorted({min(analysis.ranges.values()), max(analysis.ranges.values())} if analysis.ranges else ()):
            name = next(name for name, other in analysis.ranges.items() if other == reach)
            text += f" {possessive(name)} range of {length(reach)} covers {analysis.share_within(reach):.0%} of them."
        yield Finding("sight_lengths", text, "info", analysis.median_sight)
    if analysis.vantages:

        def up(vantage: Vantage) -> str:
            return f", {length(vantage.at[2])} up" if vantage.at[2] >= 0.5 else ""

        best = analysis.vantages[0]
        points = tuple(Place(shapely.Point(v.at), f"{v.sees:.0%}{up(v)}") for v in analysis.vantages)
        text = f"The best vantage point, at {show_point(board, best.at)}{up(best)}, sees {best.sees:.0%} of the ground."
        yield Finding("vantages", text, "info", best.sees, places=points)


def _walks(analysis: Analysis) -> Iterator[Finding]:
    length = partial(show_length, analysis.survey.board)
    for number, objective in enumerate(analysis.survey.board.objectives):
        parts, places, blocked = [], [Place(shapely.Point(objective.at))], False
        for side, one in analysis.sides.items():
            walk = one.walks[number]
            if walk.cost is None or walk.exposed is None:
                parts.append(f"{side} has no way there")
                blocked = True
            elif not walk.path:
                parts.append(f"{side} starts there")
            else:
                parts.append(f"{side} walks {length(walk.cost)}, {length(walk.exposed)} of it exposed")
                places.append(Place(shapely.LineString(walk.path), f"{side}: {length(walk.cost)}"))
        text = f"{objective.name}: {'; '.join(parts)}."
        yield Finding("objective", text, "warning" if blocked else "info", places=tuple(places))


def _access(analysis: Analysis) -> Iterator[Finding]:
    board = analysis.survey.board
    length, base = partial(show_length, board), f"A {analysis.base * 10 * CM_PER_INCH:.0f} mm base"

    def finding(key: str, text: str, spots: list[Spot], warn: bool) -> Finding:
        where = show_point(board, spots[0].shape.point_on_surface().coords[0])
        labelled = 0 if key == "pockets" else 4
        places = (Place(s.shape, length(s.size) if i < labelled else "") for i, s in enumerate(spots[:MOST_PLACES]))
        text = f"{text}{', such as the one' * (len(spots) > 1)} at {where}."
        return Finding(key, text, "warning" if warn else "info", len(spots), places=tuple(places))

    if analysis.gaps:
        yield finding("gaps", f"{base} can't pass {counted(len(analysis.gaps), 'narrow gap')}", analysis.gaps, False)
    if spots := analysis.pockets:
        yield finding("pockets", f"{base} can't get into {counted(len(spots), 'pocket')} of ground", spots, True)
    if spots := analysis.floors:
        yield finding("floors", f"{base} has no way up to {counted(len(spots), 'floor')}", spots, True)
    if not (analysis.pockets or analysis.floors):
        yield Finding("access", f"{base} can reach all the ground and every floor that has room for it.", "good")
    if spots := analysis.brinks:
        text = f"A knockback can push a figure over {counted(len(spots), 'brink')}, to drop as far as "
        yield finding("brinks", text + length(spots[0].size), spots, False)


def analysis_json(analysis: Analysis, bands: Bands = USUAL) -> dict[str, Any]:
    """Lengths are inches, and shares run from 0 to 1."""
    survey = analysis.survey

    def spots(found: list[Spot], size: str) -> list[dict[str, Any]]:
        return [{"at": spot.shape.point_on_surface().coords[0], size: spot.size} for spot in found]

    def side(name: str) -> dict[str, Any]:
        near, far = survey.sides[name], analysis.sides[name]
        walks = [{"name": w.objective.name, "walk": w.cost, "exposed": w.exposed} for w in far.walks]
        return {
            "hidden": near.hidden,
            "hidden_after_move": far.hidden_after_move,
            "zone_coverage": near.zone_coverage,
            "zone_mix": near.zone_mix,
            "exposure": near.exposure,
            "cover": near.cover,
            "vantage": far.vantage and asdict(far.vantage),
            "objectives": walks,
        }

    report: dict[str, Any] = _rounded(
        {
            "name": survey.board.name,
            "size": survey.board.size,
            "cell": survey.grid.pitch,
            "base": analysis.base,
            "stride": analysis.stride,
            "coverage": survey.coverage,
            "mix": survey.mix,
            "mean_visible_share": survey.mean_visible_share,
            "open_ground": {"across": survey.gap, "at": survey.gap_at},
            "zones_assumed": survey.zones_assumed,
            "sides": {name: side(name) for name in survey.sides},
            "fire_lanes": [{"from": a, "to": b, "length": math.dist(a, b)} for a, b in analysis.lanes],
            "sight_lengths": analysis.sight_lengths.tolist(),
            "ranges": {n: {"range": r, "covers": analysis.share_within(r)} for n, r in analysis.ranges.items()},
            "vantages": [asdict(vantage) for vantage in analysis.vantages],
            "gaps": spots(analysis.gaps, "width"),
            "pockets": spots(analysis.pockets, "area"),
            "unreachable_floors": spots(analysis.floors, "height"),
            "brinks": spots(analysis.brinks, "drop"),
            "bands": asdict(bands),
            "findings": [finding.to_json() for finding in judge(analysis, bands)],
        }
    )
    return report


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return round(float(value), 4) if isinstance(value, float) else value
