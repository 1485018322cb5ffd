"""The full analysis of a layout: the survey, and all that needs routes or long sight lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Board, Figure, Objective, Point3
from tabletop.bots.spots import spots_round, with_doors_open
from tabletop.files.encounters import Encounter
from tabletop.lab.access import Access, Spot
from tabletop.lab.arranging import encounter_for
from tabletop.lab.grid import Floats, Ints, some
from tabletop.lab.stands import CHEST, EYE, Stands, seen_by, sightings
from tabletop.lab.survey import Survey, survey
from tabletop.table import Table

BASE = Figure(0, 0).base
STRIDE = 6.0  # inches, without a ruleset to say
LISTED = 5  # fire lanes and vantage points
APART = 8.0  # inches between those that are listed
MOST_EYES = 3000
MOST_STARTS = 24  # places along the edge of a zone, from which a move is tried


@dataclass(frozen=True, slots=True)
class Vantage:
    at: Point3
    sees: float  # the share of the open ground


@dataclass(frozen=True, slots=True)
class Walk:
    """From the nearest place in a zone to an objective. Without a way there, its lengths are None."""

    objective: Objective
    cost: float | None = None
    exposed: float | None = None  # inches of it that the enemy's zone sees
    path: tuple[Point3, ...] = ()


@dataclass(frozen=True)
class SideAnalysis:
    hidden_after_move: float | None  # once the enemy has made one move
    walks: tuple[Walk, ...]
    vantage: Vantage | None  # the best in its zone


@dataclass(frozen=True)
class Analysis:
    survey: Survey
    base: float
    stride: float
    ruleset: str
    sides: dict[str, SideAnalysis]
    lanes: tuple[tuple[Point3, Point3], ...]
    sight_lengths: Floats  # the share of clear lines that is 0 to 1 in long, 1 to 2, and so on
    ranges: dict[str, float]  # of the longest weapon of each profile
    vantages: tuple[Vantage, ...]
    gaps: list[Spot]
    pockets: list[Spot]
    floors: list[Spot]
    brinks: list[Spot]

    def share_within(self, inches: float) -> float:
        """Of all clear lines."""
        shares = np.concatenate([[0], self.sight_lengths.cumsum()])
        return float(np.interp(inches, np.arange(len(shares)), shares))

    @property
    def median_sight(self) -> float:
        return float(np.searchsorted(self.sight_lengths.cumsum(), 0.5) + 1) if self.sight_lengths.any() else 0.0


def analyze(subject: Board | Encounter, ruleset: str | None = None, base: float = BASE) -> Analysis:
    """Weapon ranges and the length of a move come from an encounter's figures, or a ruleset's stock force."""
    if not 0 < base <= 100:
        raise ValueError("the base must be above 0 and at most 100 inches across")
    board = subject if isinstance(subject, Board) else subject.board
    stride, ranges, title = STRIDE, {}, ""
    if ruleset or isinstance(subject, Encounter):
        # Stock figures are mustered on an empty board, as this one may have no room for them.
        game = encounter_for(subject if isinstance(subject, Encounter) else Board("", (60, 44)), ruleset).game
        threats = {token.profile or token.name: game.rules.threat(game, token.id) for token in game.tokens.values()}
        stride = float(np.median([threat.stride for threat in threats.values()] or [STRIDE]))
        ranges = {name: max(r for r, _ in threat.ranged) for name, threat in threats.items() if threat.ranged}
        title = game.rules.title
    table = Table(board)
    stands = Stands(table)
    surveyed = survey(table, stands)
    access = Access(with_doors_open(table), base)
    lanes, lengths = _long_sight(table, stands.lowest[stands.ground])
    vantages = _vantages(table, stands)
    zones = {side: figures.zone for side, figures in surveyed.sides.items()}
    places = {side: stands.lowest[stands.within(zone)] for side, zone in zones.items()}
    fronts = {side: _front(access, zones[side], places[side], stands.grid.pitch) for side in zones}
    moved = {side: _after_a_move(access, stands, zones[side], fronts[side], stride) for side in zones}
    sides = {}
    for side, own in places.items():
        theirs = np.concatenate([at for other, at in places.items() if other != side])
        later = np.concatenate([theirs, *(at for other, at in moved.items() if other != side)])
        sides[side] = SideAnalysis(
            float((seen_by(table, later, own + CHEST) == 0).mean()) if len(own) else None,
            tuple(_walk(table, access, zones[side], fronts[side], goal, theirs) for goal in board.objectives),
            next(_best(access, [v for v in vantages if shapely.intersects_xy(zones[side], *v.at[:2])]), None),
        )
    best = tuple(vantage for vantage, _ in zip(_best(access, vantages), range(LISTED), strict=False))
    return Analysis(
        surveyed, base, stride, title, sides, lanes, lengths, dict(sorted(ranges.items(), key=lambda pair: pair[1])),
        best, access.gaps(), access.pockets(), access.floors(), access.brinks(),
    )  # fmt: skip


def _long_sight(table: Table, ground: Floats) -> tuple[tuple[tuple[Point3, Point3], ...], Floats]:
    """The longest clear lines that differ from each other, and how long clear lines are."""
    eyes = ground[some(len(ground), MOST_EYES)]
    counts = np.zeros(int(np.hypot(*table.board.size)) + 1)
    furthest: Ints = np.zeros(len(eyes), dtype=np.intp)
    longest = np.zeros(len(eyes))
    (x, y), (eye_x, eye_y) = ground[:, :2].T.astype(np.float32), eyes[:, :2].T.astype(np.float32)
    for rows, seen in sightings(table, eyes, ground + CHEST):
        lengths = np.sqrt((eye_x[rows, None] - x) ** 2 + (eye_y[rows, None] - y) ** 2) * seen
        furthest[rows], longest[rows] = lengths.argmax(axis=1), lengths.max(axis=1)
        counts += np.bincount(lengths[lengths > 0].astype(np.intp), minlength=len(counts))
    ends = np.stack([eyes, ground[furthest]], axis=1)
    lines = np.asarray(shapely.linestrings(ends[:, :, :2]))
    lanes: list[tuple[Point3, Point3]] = []
    while longest.any() and len(lanes) < LISTED:
        start, end = ends[best := longest.argmax()].tolist()
        lanes.append((tuple(start), tuple(end)))
        longest[shapely.distance(lines[best], shapely.points(ends[:, :, :2])).max(axis=1) < APART] = 0
    return tuple(lanes), np.trim_zeros(counts / max(counts.sum(), 1), "b")


def _vantages(table: Table, stands: Stands) -> list[Vantage]:
    """Every place on every storey, best first."""
    ground = stands.lowest[stands.ground]
    targets, places = ground[some(len(ground), MOST_EYES)], np.concatenate([stands.lowest, stands.upper])
    shares = np.zeros(len(places))
    for rows, seen in sightings(table, places, targets + CHEST):
        shares[rows] = np.count_nonzero(seen, axis=1) / max(len(targets), 1)
    order = np.argsort(-shares, kind="stable")
    return [Vantage(tuple(at), sees) for at, sees in zip(places[order].tolist(), shares[order].tolist(), strict=True)]


def _best(access: Access, vantages: list[Vantage]) -> Iterator[Vantage]:
    """Those that a figure can get to, each well away from the better ones."""
    found: list[Point3] = []
    for vantage in vantages:
        x, y, z = vantage.at
        if all(np.hypot(x - a, y - b) >= APART for a, b, _ in found) and shapely.intersects_xy(access.reached(z), x, y):
            found.append(vantage.at)
            yield vantage


def _front(access: Access, zone: BaseGeometry, places: Floats, pitch: float) -> list[Point3]:
    """Where a base fits along the edges by which it can leave the zone."""
    edge = zone.boundary.intersection(shapely.box(0, 0, *access.table.board.size).buffer(-0.01)) if zone.area else zone
    along = places[shapely.dwithin(edge, shapely.points(places[:, :2]), pitch)]
    return [tuple(at) for at in along.tolist() if access.table.fits(access.body.at(*at))]


def _after_a_move(access: Access, stands: Stands, zone: BaseGeometry, front: list[Point3], stride: float) -> Floats:
    """The places, on any storey, that one move out of the zone can end in."""
    places = np.concatenate([stands.lowest[~shapely.intersects_xy(zone, *stands.lowest[:, :2].T)], stands.upper])
    reached = np.zeros(len(places), dtype=bool)
    for start in front[:: len(front) // MOST_STARTS + 1]:
        near = np.flatnonzero(~reached & (np.linalg.norm(places - start, axis=1) <= stride))
        if len(near):
            goals = [tuple(goal) for goal in places[near].tolist()]
            reached[near] = np.isfinite(access.table.routes(access.body.at(*start), goals, limit=stride).costs)
    return places[reached]


def _walk(table: Table, access: Access, zone: BaseGeometry, front: list[Point3], goal: Objective, foes: Floats) -> Walk:
    there = spots_round(access.table, access.body, goal.at)
    if there and goal.at[2] <= 1 and shapely.intersects_xy(zone, *goal.at[:2]):
        return Walk(goal, 0.0, 0.0)
    # A route costs the same either way, and one search from the objective serves the whole edge of the zone.
    for spot in there if front else ():
        routes = access.table.routes(access.body.at(*spot), front)
        if route := routes[int(np.argmin(routes.costs))]:
            line = shapely.LineString(route.points)
            marks = shapely.line_interpolate_point(line, (np.arange(100) + 0.5) / 100, normalized=True)
            points = np.nan_to_num(shapely.get_coordinates(marks, include_z=True)) + CHEST
            exposed = table.intervisibility(foes + EYE, points).any(axis=0).mean() * route.length
            return Walk(goal, route.cost, float(exposed), route.points[::-1])
    return Walk(goal)


def surveying(board: Board) -> Iterator[Survey]:
    """For a `Worker`, as is `analyzing`."""
    table = Table(board)
    yield survey(table, Stands(table), quick=True)


def analyzing(board: Board, ruleset: str | None, base: float) -> Iterator[Analysis]:
    yield analyze(replace(board, picture=None), ruleset, base)
