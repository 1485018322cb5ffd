"""The findings that rest on routes: walks, vantage points, brinks, and what is out of reach."""

import math
from collections.abc import Iterator
from functools import partial

import shapely

from tabletop.board import Board
from tabletop.lab.analysis import Analysis
from tabletop.lab.bands import Bands
from tabletop.lab.findings import Finding, Place
from tabletop.lab.judging.notes import note, spotted, tally
from tabletop.lab.judging.verdicts import held
from tabletop.lab.lengths import show_base, show_length, show_point
from tabletop.lab.sides import SideAnalysis
from tabletop.lab.vantages import Vantage
from tabletop.words import counted, phrases, possessive


def judge_routes(analysis: Analysis, bands: Bands) -> list[Finding]:
    board = analysis.survey.board
    found = list(held([*_views(analysis), *_walks(analysis), *_access(analysis)], bands, board))
    for side in analysis.sides:
        found += held([*_side_views(analysis, side), *_side_access(analysis, side)], bands, board, side)
    return found


def _up(board: Board, vantage: Vantage) -> str:
    return f", {show_length(board, vantage.at[2])} up" if vantage.at[2] >= 0.5 else ""


def _view(board: Board, vantage: Vantage) -> Place:
    return Place(shapely.Point(vantage.at), f"{vantage.sees:.0%}{_up(board, vantage)}")


def _how(side: SideAnalysis) -> str:
    return "on foot" if side.on_foot else "in a straight line"


def _views(analysis: Analysis) -> Iterator[Finding]:
    board = analysis.survey.board
    later = {side: one.hidden_after_move for side, one in analysis.sides.items() if one.hidden_after_move is not None}
    if later:
        zones = (Place(analysis.survey.sides[side].zone, f"{side}: {share:.0%}") for side, share in later.items())
        shares = ", ".join(f"{share:.0%} of {possessive(side)}" for side, share in later.items())
        stride = show_length(board, analysis.glance.arms.stride)
        text = f"Once the enemy has moved {stride}, this much of a zone is still hidden: {shares}."
        yield note("hidden_after_move", text, min(later.values()), *zones, each=tuple(later.values()))
    if analysis.vantages:
        best = analysis.vantages[0]
        where = show_point(board, best.at) + _up(board, best)
        text = f"The best vantage point, at {where}, sees {best.sees:.0%} of the ground."
        yield note("vantages", text, best.sees, *(_view(board, vantage) for vantage in analysis.vantages))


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
            yield note("objective_exposed", text, max(seen.values()), *places, each=tuple(seen.values()), quiet=True)


def _access(analysis: Analysis) -> Iterator[Finding]:
    board, base = analysis.survey.board, f"A {show_base(analysis.glance.base)}"
    pockets, floors, brinks = analysis.pockets, analysis.floors, analysis.brinks
    text = f"{base} can't get into {counted(len(pockets), 'pocket')} of ground"
    yield tally(board, "pockets", text, pockets, warn=True, labelled=0)
    yield tally(board, "floors", f"{base} has no way up to {counted(len(floors), 'floor')}", floors, warn=True)
    if not (pockets or floors):
        yield Finding("access", f"{base} can reach all the ground and every floor that has room for it.", "good")
    drop = brinks[0].size if brinks else 0.0
    deepest = show_length(board, drop)
    text = f"A knockback can push a figure over {counted(len(brinks), 'brink')}, to drop as far as {deepest}"
    yield tally(board, "brinks", text, brinks)
    yield note("drop", f"The deepest drop from a brink is {deepest}.", drop, *spotted(board, brinks[:1]), quiet=True)


def _side_views(analysis: Analysis, side: str) -> Iterator[Finding]:
    board, own, zone = analysis.survey.board, analysis.sides[side], f"{possessive(side)} zone"
    if own.vantage:
        text = f"The best view from {zone} takes in {own.vantage.sees:.0%} of the ground."
        yield note("side_view", text, own.vantage.sees, _view(board, own.vantage), quiet=True)
    if not own.vantages:
        yield note("side_vantages", f"No vantage point can be reached from {zone}.", 0, quiet=True)
        return
    won, among = [race for race in own.vantages if race.first], counted(len(own.vantages), "best vantage point")
    text = f"{zone} is the nearest {_how(own)} to {len(won) or 'none'} of its {among}."
    if won:
        text += f" The best of those sees {won[0].to.sees:.0%} of the ground, and is "
        text += f"{show_length(board, won[0].distance)} away." if won[0].distance else "in the zone."
    yield note("side_vantages", text, len(won), *(_view(board, race.to) for race in won))


def _side_access(analysis: Analysis, side: str) -> Iterator[Finding]:
    board, own, zone = analysis.survey.board, analysis.sides[side], f"{possessive(side)} zone"
    if not own.brinks:
        yield note("side_brinks", f"No brink can be reached from {zone}.", 0, quiet=True)
    else:
        won = [race.to for race in own.brinks if race.first]
        text = f"{zone} is the nearest {_how(own)} to {len(won) or 'none'} of the "
        text += f"{counted(len(own.brinks), 'brink')} within its reach"
        text += f", with a drop of up to {show_length(board, won[0].size)}." if won else "."
        yield note("side_brinks", text, len(won), *spotted(board, won))
    # The board's own findings have named the rest.
    pockets = [spot for spot in own.pockets if spot not in analysis.pockets]
    floors = [spot for spot in own.floors if spot not in analysis.floors]
    if spots := pockets + floors:
        ground = pockets and f"{counted(len(pockets), 'area')} of ground"
        what = phrases(ground, floors and counted(len(floors), "floor"), between=" or ")
        text = f"From {zone} there is no way to {what}."
        yield Finding("side_access", text, "warning", len(spots), places=spotted(board, spots, 0))
    else:
        yield note("side_access", f"Nothing is cut off from {zone} in particular.", 0, quiet=True)
