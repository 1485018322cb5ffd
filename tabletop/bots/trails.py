"""The long way to an errand, which keeps a figure out of dead ends. It is planned once and followed for some turns."""

import math
from collections.abc import Generator, Sequence
from typing import Literal, NamedTuple

import numpy as np
import shapely

from tabletop.board import STEP, Figure, Going, Point3, Route
from tabletop.bots.errands import Errand
from tabletop.bots.sketch import ground_round
from tabletop.bots.spots import Array, distances, spots_near, with_doors_open
from tabletop.geometry.bases import gap
from tabletop.geometry.routes.patches import SMALL_BOARD
from tabletop.geometry.shapes import footprint
from tabletop.table import Table
lazy from tabletop.bots.kernels.walking import nearest_of, rejoin

STRIDE = 0.25  # inches of cost between a trail's points
STRAYED = 5.0  # inches from the trail at which it is planned again
DRIFT = 0.5  # as it is when its goal has moved by this share of what is left
AT_THE_DOOR = 0.35  # inches from a shut door at which a figure stops to open it
STAGES = (14.0, 28.0, 56.0)  # inches planned at a time on a large board: the first that has a way
DETOUR = 7.0  # inches ahead at which a way round other figures rejoins the trail
ROUNDABOUT = 1.6  # a sketched way longer than this many times the straight line may have missed a climb
SWERVE = 2.5  # inches that the way of a charge may add to the straight line, before it isn't worth measuring
NEAR = 7.0  # inches round a goal that can't be reached within which a place to see it from is sought


class Trail(NamedTuple):
    plan: Table  # the terrain that it was planned on, with its doors open
    going: Going
    goal: Point3
    points: Array
    doors: tuple[str, ...]  # those that it passes, open or shut
    ends: Literal["there", "on the way", "short"] = "there"
    sketched: bool = False  # and so it needs no climb, nor any other way that only a search finds

    def rejoined(self, table: Table, body: Figure, going: Going, errand: Errand) -> Trail | None:
        """What is left of it from where the figure stands, if it still serves."""
        if self.plan is not with_doors_open(table) or self.going.climbs != going.climbs:
            return None
        drift = min([math.dist(goal, self.goal) for goal in errand.goals])
        here = (float(body.x), float(body.y), float(body.z))
        nearest, apart = nearest_of(self.points, here)
        left = (len(self.points) - nearest) * STRIDE
        if apart > STRAYED or drift > DRIFT * (left + math.dist(self.points[-1].tolist(), self.goal)):
            return None
        if self.ends == "on the way" and left < STAGES[0] / 2:
            return None
        if apart <= STRIDE / 2:
            return self._replace(points=self.points[nearest:])
        ground = ground_round(table, body, going, 3 * apart)
        # A slanting way back saves a step, and it is less likely to graze the corner that the trail hugs.
        for index in (min(nearest + int(2 * apart / STRIDE), len(self.points) - 1), nearest):
            if len(points := rejoin(ground.level, ground.bears(body), here, self.points[index:], STRIDE)):
                return self._replace(points=points)
        return None

    def round_bases(self, body: Figure, among: list[Figure]) -> Trail:
        """With a way round those who stand on its next stretch, if there is one."""
        stretch = self.points[: int(DETOUR / STRIDE)]
        if not any(distances(stretch, other.position).min() < (other.base + body.base) / 2 for other in among):
            return self
        for index in range(len(stretch) - 1, 0, -4):
            there = tuple(stretch[index].tolist())
            if self.plan.fits(body.at(*there), among):
                if self.sketched or is_level(stretch, body):
                    route = _sketched(self.plan, body, there, self.going, 3 * DETOUR, among)
                else:
                    route = self.plan.route(body, there, among, 3 * DETOUR, going=self.going)
                if route is None:
                    break
                points, doors = _laid(self.plan, body, route)
                return self._replace(points=np.concatenate([points, self.points[index:]]), doors=doors + self.doors)
        return self

    def ahead(self, table: Table, body: Figure, limit: float) -> tuple[Array, str]:
        """Its points as far as this cost or the first shut door, and that door if the figure is already at it."""
        points, stops = self.points[: int(limit * 0.995 / STRIDE) + 1], []
        for door in filter(None, map(table.board.by_id.get, self.doors)):
            if door.is_open or len(self.points) < 2:
                continue
            line = shapely.linestrings(self.points[: len(points) + int((body.base + 1) / STRIDE)])
            if shapely.dwithin(footprint(door.shape), line, body.base / 2 - 0.01):
                near = shapely.distance(footprint(door.shape), shapely.points(points)) < body.base / 2 + AT_THE_DOOR
                level = (door.elevation < points[:, 2] + body.height) & (points[:, 2] < door.top)
                stops += [(int(at), door.id) for at in np.flatnonzero(near & level)[:1]]
        at, door_id = min(stops, default=(len(points), ""))
        return points[: at + 1], door_id if at == 0 else ""


def is_level(points: Array, body: Figure) -> bool:
    return bool((points[:, 2] == body.z).all())


def plan_trail(table: Table, body: Figure, going: Going, errand: Errand, wrecked: bool) -> Generator[None, None, Trail]:
    """To the first of the errand's goals that can be reached, as if doors were open; or else as near as it can get."""
    goals = sorted(errand.goals, key=lambda goal: math.dist(goal, body.position))[:3]
    plan = with_doors_open(table)
    if len(plan.terrain.pieces) > SMALL_BOARD and (stage := (yield from _stage(plan, body, goals[0], going))):
        return Trail(plan, going, goals[0], *_laid(plan, body, stage), "on the way")
    for ground in dict.fromkeys([plan, with_doors_open(table, locked_too=True)]):
        for goal in goals:
            place = body.at(*goal)
            spot = place if ground.fits(place) else ground.nearest_spot(place, within=body.base + body.length + 1)
            limit = ROUNDABOUT * math.dist(body.position, goal) + DETOUR
            if spot and (route := _sketched(ground, body, spot.position, going, limit)):
                return Trail(plan, going, goal, *_laid(ground, body, route), sketched=True)
            if spot and (route := (yield from _route(ground, body, spot.position, going, wrecked))):
                return Trail(plan, going, goal, *_laid(ground, body, route))
            yield
    near = (yield from spots_near(plan, body.at(*goals[0]), NEAR)), (yield from spots_near(plan, body, NEAR))
    spots, eye = np.concatenate([[body.position], *near]), np.array([0, 0, 0.9 * body.height])
    routes = plan.routes(body, spots.tolist(), going=going)
    blind = ~plan.intervisibility([goals[0] + eye], spots + eye, threads=1)[0]
    route = routes[int(np.argmin(distances(spots, goals[0]) + NEAR * blind + 0.01 * routes.costs))]
    points, doors = _laid(plan, body, route) if route else (spots[:1], ())
    return Trail(plan, going, goals[0], points, doors, "short")


def is_roundabout(table: Table, body: Figure, target: Figure, going: Going, among: Sequence[Figure]) -> bool:
    """Whether the way to a figure is plainly much longer than the straight line and the climb."""
    if (climb := abs(body.z - target.z)) > STEP:
        return not table.approach(body, target, among, gap(body, target) + climb + SWERVE, going=going)
    if climb or not ground_round(table, body, going, 0).bears(body):
        return False
    # It is sketched to the target's own place, where only the smaller base is sure to fit.
    slim = min(body, target.at(*body.position), key=lambda figure: figure.base)
    return not _sketched(table, slim, target.position, going, math.dist(body.position, target.position) + SWERVE, among)


def _stage(table: Table, body: Figure, goal: Point3, going: Going) -> Generator[None, None, Route | None]:
    """Part of the way across a large board, all of which would take seconds to search."""
    apart = math.dist(body.position, goal)
    for length in (length for length in STAGES if length < apart - 2):
        x, y = (here + (there - here) * length / apart for here, there in ((body.x, goal[0]), (body.y, goal[1])))
        spots = yield from spots_near(table, body.at(x, y, 0.0), 3.0)
        spots = spots[np.argsort(distances(spots, (x, y, 0.0)), kind="stable")]
        for spot in spots[:: len(spots) // 3 + 1].tolist():
            route = _sketched(table, body, tuple(spot), going, ROUNDABOUT * length)
            if route := route or table.route(body, tuple(spot), limit=ROUNDABOUT * length, going=going):
                return route
            yield
    return None


def _route(
    table: Table, body: Figure, goal: Point3, going: Going, wrecked: bool
) -> Generator[None, None, Route | None]:
    if wrecked:  # it will soon change again, and no other game has it, so a graph of it all wouldn't repay its making
        return table.route(body, goal, going=going)
    yield from table.preparing(body, going=going)
    return table.routes(body, [goal], going=going)[0]


def _sketched(
    table: Table, body: Figure, goal: Point3, going: Going, limit: float, among: Sequence[Figure] = ()
) -> Route | None:
    middle = ((body.x + goal[0]) / 2, (body.y + goal[1]) / 2, body.z)
    return ground_round(table, body, going, limit / 2, middle).way(body, goal, among, limit)


def _laid(table: Table, body: Figure, route: Route) -> tuple[Array, tuple[str, ...]]:
    """Evenly spaced points along a route, and the doors that it passes."""
    costs = np.append(np.arange(0, route.cost, STRIDE), route.cost)
    points = np.column_stack([np.interp(costs, route.costs, v) for v in np.array(route.points).T])
    if not table.board.has_doors:
        return points, ()
    near = table.terrain.tree.query(shapely.linestrings(route.points), "dwithin", body.base / 2)
    pieces = (table.terrain.pieces[index] for index in sorted(near.tolist()))
    return points, tuple(piece.id for piece in pieces if piece.kind == "door")
