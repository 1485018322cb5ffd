"""An analysis in plain sentences, each with its place on the map."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from tabletop.board import Board
from tabletop.board.layout import CM_PER_INCH
from tabletop.lab.access import Spot
from tabletop.lab.analysis import Analysis
from tabletop.lab.findings import Band, Bands, Finding, Place
from tabletop.lab.grid import show_length, show_point
from tabletop.lab.lanes import Lane, LongSight
from tabletop.lab.measures import COVERING, MEASURES
from tabletop.lab.sides import SideAnalysis
from tabletop.lab.survey import Survey
from tabletop.lab.vantages import Vantage
from tabletop.lab.verdicts import held, unmeasured, weighed
from tabletop.words import capitalised, counted, phrases, possessive

UNEVEN = 0.1  # a difference between the sides' shares that is worth a sentence
MOST_PLACES = 60
USUAL = Bands()
# What to try when a figure is below its band, and when it is above.
ADVICE = {
    "coverage": COVERING,
    "visible": ("Take away or lower some solid pieces.", "Add tall, solid pieces where exposure is highest."),
    "hidden": ("Put tall, solid pieces in front of what the threat map colours.", ""),
    "gap": ("", "Put a piece there."),
}


def _banded(key: str, text: str, value: float, band: Band, *places: Place) -> Finding:
    return weighed(Finding(key, capitalised(text), "info", value, places=places), band, ADVICE[key])


def _quiet(key: str, text: str, value: float, *places: Place) -> Finding:
    return Finding(key, capitalised(text), "info", value, places=places, quiet=True)


def _against(value: float, band: Band) -> str:
    where = "below" if value < band[0] else "above" if value > band[1] else "within"
    return f"{where} the band of {band[0]:.0%} to {band[1]:.0%}"


def judge_survey(survey: Survey, bands: Bands = USUAL) -> list[Finding]:
    board, visible = survey.board, survey.mean_visible_share
    length = partial(show_length, board)
    mix = ", ".join(f"{kind} {share:.0%}" for kind, share in list(survey.mix.items())[:4] if share >= 0.005)
    text = f"Terrain covers {survey.coverage:.1%} of the board, {_against(survey.coverage, bands.coverage)}"
    (sparse, emptiest), *_, (dense, fullest) = survey.ninths
    ninths = Place(emptiest, f"Emptiest: {sparse:.0%}"), Place(fullest, f"Most crowded: {dense:.0%}")
    found = [_banded("coverage", f"{text}{f' ({mix})' if mix else ''}.", survey.coverage, bands.coverage, *ninths)]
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
        text = capitalised(f"{possessive(side)} zone has nowhere to stand.")
        found.append(Finding("zone", text, "warning", places=(Place(survey.sides[side].zone),)))
    circle = Place(shapely.Point(survey.gap_at).buffer(survey.gap / 2), length(survey.gap))
    text = f"The largest open ground is {length(survey.gap)} across, at {show_point(board, survey.gap_at)}"
    found.append(_banded("gap", f"{text}; the limit is {length(bands.gap)}.", survey.gap, (0.0, bands.gap), circle))
    for key, what in (("exposure", "is more exposed"), ("cover", "has more cover")):
        (low, least), *_, (high, most) = sorted((getattr(one, key), side) for side, one in survey.sides.items())
        text = f"{possessive(most)} part of the board {what} than {possessive(least)}: {high:.0%} against {low:.0%}."
        if f"{high:.0%}" == f"{low:.0%}":
            text = f"{key} is {high:.0%} in each side's part of the board."
        found.append(replace(_quiet(f"uneven_{key}", text, high - low, *zones), quiet=high - low < UNEVEN))
    return list(held(found, bands, board))


def judge(analysis: Analysis, bands: Bands = USUAL) -> list[Finding]:
    """The board's findings, and then each side's own."""
    board, found, own = analysis.survey.board, judge_survey(analysis.survey, bands), []
    found += held((*_sight(analysis), *_walks(analysis), *_access(analysis)), bands, board)
    for side, figures in analysis.survey.sides.items():
        for one in held((*_side_sight(analysis, side), *_side_ground(analysis, side)), bands, board):
            own.append(replace(one, side=side, places=one.places or (Place(figures.zone),)))
    return [*found, *unmeasured([*found, *own], bands), *own]


def _lane(board: Board, lane: Lane) -> Place:
    return Place(shapely.LineString(lane), show_length(board, math.dist(*lane)))


def _reach(board: Board, lane: Lane, inches: float, label: str) -> Place:
    """How far along a lane that length goes."""
    start, line = lane[0][:2], shapely.LineString(lane)
    return Place(shapely.LineString([start, line.interpolate(inches).coords[0][:2]]), label)


def _median(board: Board, sight: LongSight) -> Place:
    return _reach(board, sight.lanes[0], sight.median, f"Half are under {show_length(board, sight.median)}")


def _up(board: Board, vantage: Vantage) -> str:
    return f", {show_length(board, vantage.at[2])} up" if vantage.at[2] >= 0.5 else ""


def _view(board: Board, vantage: Vantage) -> Place:
    return Place(shapely.Point(vantage.at), f"{vantage.sees:.0%}{_up(board, vantage)}")


def _spots(board: Board, spots: list[Spot], labelled: int = 4) -> tuple[Place, ...]:
    shown = enumerate(spots[:MOST_PLACES])
    return tuple(Place(spot.shape, show_length(board, spot.size) if i < labelled else "") for i, spot in shown)


def _sight(analysis: Analysis) -> Iterator[Finding]:
    board = analysis.survey.board
    length = partial(show_length, board)
    later = {side: one.hidden_after_move for side, one in analysis.sides.items() if one.hidden_after_move is not None}
    if later:
        zones = tuple(Place(analysis.survey.sides[side].zone, f"{side}: {share:.0%}") for side, share in later.items())
        shares = ", ".join(f"{share:.0%} of {possessive(side)}" for side, share in later.items())
        text = f"Once the enemy has moved {length(analysis.stride)}, this much of a zone is still hidden: {shares}."
        yield Finding("hidden_after_move", text, "info", min(later.values()), places=zones, each=tuple(later.values()))
    if (sight := analysis.sight).lanes:
        lanes = tuple(_lane(board, lane) for lane in sight.lanes)
        start, end = (show_point(board, at) for at in sight.lanes[0])
        text = f"The longest fire lane runs {lanes[0].label}, from {start} to {end}."
        yield Finding("lanes", text, "info", math.dist(*sight.lanes[0]), places=lanes)
        covers, reaches = [], []
        for reach in sorted({min(analysis.ranges.values()), max(analysis.ranges.values())} if analysis.ranges else ()):
            name = next(name for name, other in analysis.ranges.items() if other == reach)
            covers.append(f"{possessive(name)} range of {length(reach)} covers {sight.share_within(reach):.0%} of")
            reaches.append(_reach(board, sight.lanes[0], reach, f"{name}: {length(reach)}"))
        text = f"Half of all sight lines are under {length(sight.median)}." + "".join(f" {c} them." for c in covers)
        yield Finding("sight_lengths", text, "info", sight.median, places=(_median(board, sight),))
        if covered := tuple(sight.share_within(reach) for reach in analysis.ranges.values()):
            text = " ".join(f"{words} all sight lines." for words in covers)
            yield replace(_quiet("ranges", text, min(covered), *reaches), each=covered)
    if analysis.vantages:
        best = analysis.vantages[0]
        where = show_point(board, best.at) + _up(board, best)
        text = f"The best vantage point, at {where}, sees {best.sees:.0%} of the ground."
        yield Finding("vantages", text, "info", best.sees, places=tuple(_view(board, v) for v in analysis.vantages))


def _walks(analysis: Analysis) -> Iterator[Finding]:
    length = partial(show_length, analysis.survey.board)
    for number, objective in enumerate(analysis.survey.board.objectives):
        parts, places, blocked = [], [Place(shapely.Point(objective.at))], False
        walks = {side: one.walks[number] for side, one in analysis.sides.items()}
        for side, walk in walks.items():
            if walk.cost is None or walk.exposed is None:
                parts.append(f"no way from {possessive(side)} zone")
                blocked = True
            elif not walk.path:
                parts.append(f"inside {possessive(side)} zone")
            else:
                parts.append(f"{length(walk.cost)} from {possessive(side)} zone, {length(walk.exposed)} of it exposed")
                places.append(Place(shapely.LineString(walk.path), f"{side}: {length(walk.cost)}"))
        text = f"{objective.name}: {'; '.join(parts)}."
        costs = tuple(math.inf if walk.cost is None else walk.cost for walk in walks.values())
        yield Finding("objective", text, "warning" if blocked else "info", places=tuple(places), each=costs)
        if seen := {side: walk.exposed for side, walk in walks.items() if walk.exposed is not None}:
            text = ", ".join(f"{length(inches)} from {possessive(side)} zone" for side, inches in seen.items())
            text = f"The walk to {objective.name} is exposed for {text}."
            yield replace(_quiet("objective_exposed", text, max(seen.values()), *places), each=tuple(seen.values()))


def _access(analysis: Analysis) -> Iterator[Finding]:
    board = analysis.survey.board
    length, base = partial(show_length, board), f"A {analysis.base * 10 * CM_PER_INCH:.0f} mm base"

    def finding(key: str, text: str, spots: list[Spot], warn: bool) -> Finding:
        if not spots:
            return _quiet(key, f"The board has no {MEASURES[key].noun}.", 0)
        where = show_point(board, spots[0].shape.point_on_surface().coords[0])
        places = _spots(board, spots, 0 if key == "pockets" else 4)
        text = f"{text}{', such as the one' * (len(spots) > 1)} at {where}."
        return Finding(key, text, "warning" if warn else "info", len(spots), places=places)

    gaps, pockets, floors, brinks = analysis.gaps, analysis.pockets, analysis.floors, analysis.brinks
    yield finding("gaps", f"{base} can't pass {counted(len(gaps), 'narrow gap')}", gaps, False)
    yield finding("pockets", f"{base} can't get into {counted(len(pockets), 'pocket')} of ground", pockets, True)
    yield finding("floors", f"{base} has no way up to {counted(len(floors), 'floor')}", floors, True)
    if not (pockets or floors):
        yield Finding("access", f"{base} can reach all the ground and every floor that has room for it.", "good")
    drop = brinks[0].size if brinks else 0.0
    text = f"A knockback can push a figure over {counted(len(brinks), 'brink')}, to drop as far as {length(drop)}"
    yield finding("brinks", text, brinks, False)
    yield _quiet("drop", f"The deepest drop from a brink is {length(drop)}.", drop, *_spots(board, brinks[:1]))


def _how(side: SideAnalysis) -> str:
    return "on foot" if side.on_foot else "in a straight line"


def _side_sight(analysis: Analysis, side: str) -> Iterator[Finding]:
    """A side's name may be singular or plural, so no sentence has it as its subject."""
    board, own, zone = analysis.survey.board, analysis.sides[side], f"{possessive(side)} zone"
    length = partial(show_length, board)
    ways = {"out of": own.outward.lanes, "into": own.inward.lanes}
    if any(ways.values()):
        out, into = (length(math.dist(*lanes[0])) if lanes else length(0) for lanes in ways.values())
        text = f"The longest fire lane out of {zone} is {out}, and the longest into it is {into}."
        if own.outward.lanes:
            text += f" Half of the sight lines out of it are under {length(own.outward.median)}."
        # Most lanes are clear both ways, and would be drawn twice.
        shown = [*own.outward.lanes[:3], *(lane for lane in own.inward.lanes[:1] if into != out)]
        longest = max(math.dist(*lane) for lane in shown)
        yield Finding("side_lanes", text, "info", longest, places=tuple(_lane(board, lane) for lane in shown))
    elif analysis.survey.sides[side].hidden is not None:
        yield Finding("side_lanes", f"No fire lane runs into or out of {zone}.", "info", 0.0)
    if own.outward.lanes:
        text = f"Half of the sight lines out of {zone} are under {length(own.outward.median)}."
        yield _quiet("side_sight_lengths", text, own.outward.median, _median(board, own.outward))
    if not own.vantages:
        yield _quiet("side_vantages", f"No vantage point can be reached from {zone}.", 0)
    else:
        won = [race for race in own.vantages if race.first]
        race, among = (won or own.vantages)[0], counted(len(own.vantages), "best vantage point")
        text = f"{zone} is the nearest {_how(own)} to {len(won) or 'none'} of its {among}."
        if won:
            text += f" The best of those sees {race.to.sees:.0%} of the ground, and is "
            text += f"{length(race.distance)} away." if race.distance else "in the zone."
        places = tuple(_view(board, one.to) for one in won)
        yield Finding("side_vantages", capitalised(text), "info", len(won), places=places)


def _side_ground(analysis: Analysis, side: str) -> Iterator[Finding]:
    board, own, whose = analysis.survey.board, analysis.sides[side], possessive(side)
    length = partial(show_length, board)
    coverage = analysis.survey.sides[side].zone_coverage
    covers = f"Terrain covers {coverage:.0%} of {whose} zone."
    text = f"{covers} Its part of the board has "
    text += f"open ground {length(own.gap)} across" if own.gap else "no open ground"
    text += f", and {counted(len(own.gaps), 'gap')} too narrow for the base." if own.gaps else "."
    circle = Place(shapely.Point(own.gap_at).buffer(own.gap / 2), length(own.gap))
    yield Finding("side_ground", text, "info", own.gap, places=(circle, *_spots(board, own.gaps, 0)))
    yield _quiet("side_coverage", covers, coverage)
    text = f"{whose} part of the board has {counted(len(own.gaps), 'gap')} too narrow for the base."
    yield _quiet("side_gaps", text, len(own.gaps), *_spots(board, own.gaps))
    if not own.brinks:
        yield _quiet("side_brinks", f"No brink can be reached from {whose} zone.", 0)
    else:
        won = [race.to for race in own.brinks if race.first]
        text = f"{whose} zone is the nearest {_how(own)} to {len(won) or 'none'} of the "
        text += f"{counted(len(own.brinks), 'brink')} within its reach"
        text += f", with a drop of up to {length(won[0].size)}." if won else "."
        yield Finding("side_brinks", capitalised(text), "info", len(won), places=_spots(board, won))
    # The board's own findings have named the rest.
    pockets = [spot for spot in own.pockets if spot not in analysis.pockets]
    floors = [spot for spot in own.floors if spot not in analysis.floors]
    if spots := pockets + floors:
        ground = pockets and f"{counted(len(pockets), 'area')} of ground"
        what = phrases(ground, floors and counted(len(floors), "floor"), between=" or ")
        text = f"From {whose} zone there is no way to {what}."
        yield Finding("side_access", text, "warning", len(spots), places=_spots(board, spots, 0))
    else:
        yield _quiet("side_access", f"Nothing is cut off from {whose} zone in particular.", 0)
