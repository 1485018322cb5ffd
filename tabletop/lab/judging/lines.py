"""A glance's findings: fire lanes, the lengths of sight lines, and narrow gaps."""

import math
from collections.abc import Iterator

import shapely

from tabletop.board import Board
from tabletop.lab.bands import Bands
from tabletop.lab.findings import Finding, Place
from tabletop.lab.glance import Glance
from tabletop.lab.judging.notes import note, spotted, tally
from tabletop.lab.judging.verdicts import held
from tabletop.lab.lanes import Lane, LongSight
from tabletop.lab.lengths import show_base, show_length, show_point
from tabletop.words import counted, possessive


def judge_glance(glance: Glance, bands: Bands) -> list[Finding]:
    found = list(held(_board(glance), bands, glance.board))
    return found + [*held(_side(glance, side), bands, glance.board, side) for side in glance.sides]


def _lane(board: Board, lane: Lane) -> Place:
    return Place(shapely.LineString(lane), show_length(board, math.dist(*lane)))


def _reach(board: Board, lane: Lane, inches: float, label: str) -> Place:
    """How far along a lane that length goes."""
    start, line = lane[0][:2], shapely.LineString(lane)
    return Place(shapely.LineString([start, line.interpolate(inches).coords[0][:2]]), label)


def _median(board: Board, sight: LongSight) -> Place:
    return _reach(board, sight.lanes[0], sight.median, f"Half are under {show_length(board, sight.median)}")


def _ranges(glance: Glance, sight: LongSight, key: str, lines: str, quiet: bool) -> Iterator[Finding]:
    """The sentence has the shortest range and the longest, and a band must hold them all."""
    board, ranges = glance.board, glance.arms.ranges
    if not ranges:
        return
    named = {ranges[name]: name for name in (min(ranges, key=ranges.__getitem__), max(ranges, key=ranges.__getitem__))}
    sentences: list[str] = []
    places: list[Place] = []
    for reach, name in named.items():
        length, share = show_length(board, reach), sight.share_within(reach)
        sentences.append(f"{possessive(name)} range of {length} covers {share:.0%} of {'them' if places else lines}.")
        places.append(_reach(board, sight.lanes[0], reach, f"{name}: {length}"))
    covered = tuple(sight.share_within(reach) for reach in ranges.values())
    yield note(key, " ".join(sentences), min(covered), *places, each=covered, quiet=quiet)


def _board(glance: Glance) -> Iterator[Finding]:
    board, sight = glance.board, glance.sight
    if sight.lanes:
        lanes = [_lane(board, lane) for lane in sight.lanes]
        start, end = (show_point(board, at) for at in sight.lanes[0])
        yield note(
            "lanes", f"The longest fire lane runs {lanes[0].label}, from {start} to {end}.", sight.longest, *lanes
        )
        text = f"Half of all sight lines are under {show_length(board, sight.median)}."
        yield note("sight_lengths", text, sight.median, _median(board, sight))
        yield from _ranges(glance, sight, "ranges", "all sight lines", quiet=False)
    text = f"A {show_base(glance.base)} can't pass {counted(len(glance.gaps), 'narrow gap')}"
    yield tally(board, "gaps", text, glance.gaps)


def _side(glance: Glance, side: str) -> Iterator[Finding]:
    board, own, zone = glance.board, glance.sides[side], f"{possessive(side)} zone"
    outward, inward = own.outward, own.inward
    if outward.lanes or inward.lanes:
        out, into = show_length(board, outward.longest), show_length(board, inward.longest)
        text = f"The longest fire lane out of {zone} is {out}, and the longest into it is {into}."
        # Most lanes are clear both ways, and would be drawn twice.
        shown = [*outward.lanes[:3], *(lane for lane in inward.lanes[:1] if into != out)]
        yield note("side_lanes", text, max(outward.longest, inward.longest), *(_lane(board, lane) for lane in shown))
    else:
        yield note("side_lanes", f"No fire lane runs into or out of {zone}.", 0.0)
    if outward.lanes:
        text = f"Half of the sight lines out of {zone} are under {show_length(board, outward.median)}."
        yield note("side_sight_lengths", text, outward.median, _median(board, outward))
        yield from _ranges(glance, outward, "side_ranges", f"the sight lines out of {zone}", quiet=True)
    text = f"{possessive(side)} part of the board has {counted(len(own.gaps), 'gap')} too narrow for the base."
    yield note("side_gaps", text, len(own.gaps), *spotted(board, own.gaps), quiet=not own.gaps)
