"""What a layout gives each side: what it can walk to, and what it gets to first."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Objective, Point3
from tabletop.bots.spots import spots_round
from tabletop.geometry.bases import SLACK
from tabletop.lab.access import Access, Spot
from tabletop.lab.grid import Floats, Ints
from tabletop.lab.stands import CHEST, EYE, Stands, seen_by
from tabletop.lab.territory import territories
from tabletop.lab.vantages import Vantage, best
from tabletop.table import Table

MOST_STARTS = 24  # places along the edge of a zone, from which a move is tried
MOST_PIECES, MOST_GOALS = 600, 40  # past either, routes would take too long, and races run in straight lines
UPSTAIRS = 8.0  # inches from a raised place, within which the foot of its ladder or stairs is looked for
FIRST_TRIED = 4  # places in the zones, whose routes rule out most of the rest
CONTESTED = 6  # vantage points: an even number, so that a symmetric board can share them evenly
LEAD = 1.0  # inches: a smaller lead than this is a dead heat


@dataclass(frozen=True, slots=True)
class Walk:
    """From the nearest place in a zone to an objective. Without a way there, its lengths are None."""

    objective: Objective
    cost: float | None = None
    exposed: float | None = None  # inches of it that the enemy's zone sees
    path: tuple[Point3, ...] = ()


@dataclass(frozen=True)
class Race[T: (Vantage, Spot)]:
    """How far a side is from a place that its enemies may want too."""

    to: T
    distance: float | None  # None if an enemy is clearly nearer
    first: bool


@dataclass(frozen=True)
class SideAnalysis:
    hidden_after_move: float | None  # once the enemy has made one move
    walks: tuple[Walk, ...]
    vantage: Vantage | None  # the best in its zone
    vantages: list[Race[Vantage]]  # the best that it can reach
    brinks: list[Race[Spot]]
    on_foot: bool  # whether those two are measured by routes
    pockets: list[Spot]  # these two are what it can't reach from its zone
    floors: list[Spot]


class _Camp:
    """A side's zone, and the ways out of it."""

    def __init__(self, zone: BaseGeometry, stands: Stands, access: Access) -> None:
        self.zone, self.stands, self.table, self.body = zone, stands, access.table, access.body
        self.places = stands.lowest[stands.within(zone)]
        self.outside = stands.outside(zone)
        self.access, self.entries = access.starting_in(self.places)
        inland = shapely.box(0, 0, *self.table.board.size).buffer(-0.01)
        edge = zone.boundary.intersection(inland) if zone.area else zone
        along = self.places[shapely.dwithin(edge, shapely.points(self.places[:, :2]), stands.grid.pitch)]
        # Where a base fits along the edges by which it can leave the zone.
        self.front: list[Point3] = [tuple(at) for at in along.tolist() if self.table.fits(self.body.at(*at))]

    def after_a_move(self, stride: float) -> Floats:
        """The places, on any storey, that one move out of the zone can end in."""
        places = np.concatenate([self.stands.lowest[self.outside], self.stands.upper])
        reached = np.zeros(len(places), dtype=bool)
        for start in self.front[:: len(self.front) // MOST_STARTS + 1]:
            near = np.flatnonzero(~reached & (np.linalg.norm(places - start, axis=1) <= stride))
            if len(near):
                goals = [tuple(goal) for goal in places[near].tolist()]
                reached[near] = np.isfinite(self.table.routes(self.body.at(*start), goals, limit=stride).costs)
        return places[reached]

    def holds(self, at: Point3) -> bool:
        return at[2] <= 1 and bool(shapely.intersects_xy(self.zone, *at[:2]))

    def _reaches(self, goal: Point3) -> bool:
        return bool(shapely.dwithin(self.access.reached(goal[2]), shapely.Point(goal), SLACK))

    def straight_to(self, goal: Point3) -> float:
        return math.hypot(self.zone.distance(shapely.Point(goal)), goal[2]) if self._reaches(goal) else math.inf

    def starts_for(self, goal: Point3) -> list[Point3]:
        """Where its best walk there could begin."""
        if self.holds(goal) or not self._reaches(goal):
            return []
        # The way up to a raised place may start anywhere in the zone.
        near = self.places[np.hypot(*(self.places - goal).T[:2]) <= UPSTAIRS] if goal[2] > 1 else self.places[:0]
        return [*self.front, *(tuple(at) for at in near.tolist()), *self.entries]

    def walk(self, sight: Table, goal: Objective, foes: Floats) -> Walk:
        there = spots_round(self.table, self.body, goal.at)
        if there and self.holds(goal.at):
            return Walk(goal, 0.0, 0.0)
        # A route costs the same either way, and one search from the objective serves the whole edge of the zone.
        for spot in there if self.front else ():
            routes = self.table.routes(self.body.at(*spot), self.front)
            if route := routes[int(np.argmin(routes.costs))]:
                line = shapely.LineString(route.points)
                marks = shapely.line_interpolate_point(line, (np.arange(100) + 0.5) / 100, normalized=True)
                points = np.nan_to_num(shapely.get_coordinates(marks, include_z=True)) + CHEST
                exposed = sight.intervisibility(foes + EYE, points).any(axis=0).mean() * route.length
                return Walk(goal, route.cost, float(exposed), route.points[::-1])
        return Walk(goal)


def _walks_to(goal: Point3, camps: Sequence[_Camp], access: Access) -> list[float]:
    """Each camp's. Long searches are slow, so the walk of one that is well beaten is left as infinity."""
    starts = [camp.starts_for(goal) for camp in camps]
    owners, places = np.repeat(np.arange(len(camps)), [len(own) for own in starts]), [*s for s in starts]
    lengths = np.hypot(*(np.reshape(places, (-1, 3)) - goal).T[:2])

    def costs(chosen: Ints, limit: float) -> Floats:
        ends = [places[index] for index in chosen.tolist()]
        return access.table.routes(access.body.at(*goal), ends, limit=limit).costs if ends else np.zeros(0)

    walks = np.array([0.0 if camp.holds(goal) else math.inf for camp in camps])
    limit = costs(np.argsort(lengths)[:FIRST_TRIED], math.inf).min(initial=walks.min()) + LEAD
    within = np.flatnonzero(lengths <= limit)
    np.minimum.at(walks, owners[within], costs(within, limit))
    return [float(walk) for walk in walks]


def _races[T: (Vantage, Spot)](places: Iterable[T], costs: dict[Point3, list[float]], number: int) -> list[Race[T]]:
    races = []
    for place in places:
        rivals = list(costs[place.at])
        own, rival = rivals.pop(number), min(rivals)
        beaten = math.isinf(own) or own > rival + LEAD
        races.append(Race(place, None if beaten else own, not beaten and own + LEAD <= rival))
    return races


def analyze_sides(
    table: Table, stands: Stands, access: Access, vantages: list[Vantage], stride: float
) -> dict[str, SideAnalysis]:
    """`access` is the whole board's, and `vantages` has every place, best first."""
    lands = territories(table.board)
    camps = [_Camp(land.zone, stands, access) for land in lands.values()]
    moved = [camp.after_a_move(stride) for camp in camps]
    views = [list(islice(best(camp.access, vantages), CONTESTED)) for camp in camps]
    goals = sorted({v.at for own in views for v in own} | {spot.at for camp in camps for spot in camp.access.brinks})
    on_foot = len(table.terrain.pieces) <= MOST_PIECES and len(goals) <= MOST_GOALS
    costs = {at: _walks_to(at, camps, access) if on_foot else [c.straight_to(at) for c in camps] for at in goals}
    sides = {}
    for number, (side, camp) in enumerate(zip(lands, camps, strict=True)):
        own = camp.places
        theirs = np.concatenate([other.places for other in camps if other is not camp])
        later = np.concatenate([theirs, *moved[:number], *moved[number + 1 :]])
        at_home = (vantage for vantage in vantages if shapely.intersects_xy(camp.zone, *vantage.at[:2]))
        sides[side] = SideAnalysis(
            hidden_after_move=float((seen_by(table, later, own + CHEST) == 0).mean()) if len(own) else None,
            walks=tuple(camp.walk(table, goal, theirs) for goal in table.board.objectives),
            vantage=next(best(camp.access, at_home), None),
            vantages=_races(views[number], costs, number),
            brinks=_races(camp.access.brinks, costs, number),
            on_foot=on_foot,
            pockets=camp.access.pockets,
            floors=camp.access.floors,
        )
    return sides
