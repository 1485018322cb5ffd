"""Chooses how much of the board each question needs, and keeps what later ones can use again."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, overload

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure, Going, Point, Point3, Route
from tabletop.geometry.footing import Footing
from tabletop.geometry.routes.beeline import beeline
from tabletop.geometry.routes.contact import Approach, contact_range, nearest_contact
from tabletop.geometry.routes.halts import stop_short
from tabletop.geometry.routes.jumps import jump_towards
from tabletop.geometry.routes.levels import RISE, Mover
from tabletop.geometry.routes.patches import MOST_PIECES, SMALL_BOARD, Patches
from tabletop.geometry.routes.reach import reach
from tabletop.geometry.routes.rings import Floats, Ints, Nodes, lengths
from tabletop.geometry.routes.scope import EVERYWHERE, Scope
from tabletop.geometry.routes.search import Search
from tabletop.geometry.routes.tracing import Trace, route_to
from tabletop.geometry.terrain import Terrain

DRAG_RANGE = 30.0  # inches round a spot that are searched at once, when it is asked about a second time
_KEPT_SEARCHES = 16
_FEW_GOALS = 100  # on a large board, this many far goals are found sooner one by one than by a graph of it all
_SLICE = 600  # lines of a graph that are priced in a few milliseconds
_SLACK = 1e-6


class _Spot(NamedTuple):
    """All that a search depends on."""

    a: Figure
    among: frozenset[Figure]
    going: Going

    @classmethod
    def of(cls, a: Figure, among: Sequence[Figure], going: Going) -> _Spot:
        return cls(a, frozenset(among) - {a}, going)


class Routes(Sequence[Route | None]):
    """Each is traced when asked for. `costs` is there at once, with infinity where there is no route."""

    def __init__(self, costs: Floats, trace: Callable[[int], Route | None]) -> None:
        self.costs, self._trace = costs, trace
        self._traced: dict[int, Route | None] = {}

    def __len__(self) -> int:
        return len(self.costs)

    @overload
    def __getitem__(self, index: int) -> Route | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[Route | None]: ...
    def __getitem__(self, index: int | slice) -> Route | list[Route | None] | None:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        if index not in self._traced:
            self._traced[index] = self._trace(index) if self.costs[index] < math.inf else None
        return self._traced[index]


class Router:
    def __init__(self, terrain: Terrain, footing: Footing) -> None:
        self._terrain, self._footing = terrain, footing
        self._patches = Patches(terrain)
        self._searches: dict[_Spot, Search] = {}  # the one last used is last
        self._exempt = {*piece.exempt for piece in terrain.pieces}

    def inherit(self, earlier: Router) -> None:
        self._patches.inherit(earlier._patches)

    def preparing(self, a: Figure, going: Going) -> Iterator[None]:
        if len(self._terrain.pieces) <= SMALL_BOARD:
            patch = self._patches.holding(self._mover(a, going), EVERYWHERE, 0.0, math.inf, whole=False)
            yield
            yield from patch.building(_SLICE)

    def route(
        self,
        a: Figure,
        goal: Point | Point3,
        among: Sequence[Figure],
        limit: float | None,
        via: Sequence[Point | Point3],
        jump: bool,
        going: Going,
    ) -> Route | None:
        left, others, whole = _limit(limit), [b for b in among if b.x != a.x or b != a], None
        for index, point in enumerate([*via, goal]):
            leg = self.beeline(a, point, others, going) or self._leg(
                _Spot.of(a, others, going), point, left, jump and index == len(via)
            )
            if leg is None or not leg.cost <= left + 2 * _SLACK:
                return None
            whole, left = whole.then(leg) if whole else leg, left - leg.cost
            a = leg.leaves(a)
        return whole

    def beeline(self, a: Figure, goal: Point | Point3, among: Sequence[Figure], going: Going) -> Route | None:
        return beeline(self._footing, a, _point(goal), among, going)

    def routes(
        self, a: Figure, goals: Sequence[Point3], among: Sequence[Figure], limit: float | None, going: Going
    ) -> Routes:
        spot, most = _Spot.of(a, among, going), _limit(limit)
        points = np.array([_point(goal) for goal in goals], dtype=float).reshape(-1, 3)
        points[~((points[:, :2] >= 0) & (points[:, :2] <= self._terrain.board.size)).all(axis=1), :2] = -1
        distances = lengths(points[:, :2] - (a.x, a.y))
        small = len(self._terrain.pieces) <= SMALL_BOARD
        # Most goals are settled by a search that goes little further than they are.
        near = distances[distances <= (math.inf if small else DRAG_RANGE)].max(initial=0)
        found, unsure = self._settle(spot, points, self._round(a, min(most, 1.5 * near + 3)), most)
        if not len(unsure):
            return found
        scope = self._round(a, most)
        if small or (len(unsure) > _FEW_GOALS and not self._too_many(scope)):
            return self._settle(spot, points, scope, most)[0]
        far = {index: self._leg(spot, goals[index], most, jump=False) for index in unsure.tolist()}
        costs = found.costs.copy()
        costs[unsure] = _all(list(far.values())).costs
        return Routes(costs, lambda index: far[index] if index in far else found[index])

    def _settle(self, spot: _Spot, points: Floats, scope: Scope, limit: float) -> tuple[Routes, Ints]:
        """The routes that one search finds, and the goals to which a wider one might do better."""
        search = self._search(spot, scope, whole=True)
        arrivals = search.arrive(points, limit)
        found = Routes(arrivals.cost, lambda index: route_to(search, arrivals, index))
        # Only tracing tells whether a long base fits at the end, or a climber can keep to its ladder.
        if search.a.shape != "round" or any(entry.way.piece for entry in search.ends.starts):
            climbs = [_climbed(search, point, limit) for point in points]
            found = _all([_cheaper(*both) for both in zip(found, climbs, strict=True)])
        distances = lengths(points[:, :2] - scope.start)
        unsure = (np.minimum(arrivals.cost, limit) > scope.length - distances) & (distances <= limit + _SLACK)
        if unsure.any():
            low, high = search.patch.span
            no_room = scope.contains(points[:, :2]) & (points[:, 2] >= low) & (points[:, 2] <= high)
            no_room[arrivals.goals.goal] = False
            unsure &= ~no_room
        return found, unsure.nonzero()[0]

    def approach(
        self, a: Figure, b: Figure, among: Sequence[Figure], limit: float | None, going: Going
    ) -> Route | None:
        if self._footing.in_contact(a, b):
            return Trace(a.position).route()
        most = _limit(limit)
        if (spot := nearest_contact(self._footing, a, b)) is not None:
            if math.dist(spot[:2], (a.x, a.y)) > most + _SLACK:
                return None
            route = self.beeline(a, spot, among, going)
            if route and self._footing.in_contact(a.at(*spot), b):
                return route
        return self._widening(
            _Spot.of(a, (*among, b), going),
            b.position,
            contact_range(a, b),
            most,
            lambda search: Approach(search, b).route(most),
            lambda search: Approach(search, b).places(),
            room=0.0,
        )

    def stop_short(self, a: Figure, route: Route, cost: float, among: Sequence[Figure]) -> Route:
        return stop_short(self._footing, a, route, cost, among)

    def reach(self, a: Figure, limit: float, among: Sequence[Figure], level: float, going: Going) -> BaseGeometry:
        if not limit > 0:
            return shapely.Polygon()
        spot = _Spot.of(a, among, going)
        return reach(self._search(spot, self._round(a, limit)), limit, level)

    def _leg(self, spot: _Spot, goal: Point | Point3, limit: float, jump: bool) -> Route | None:
        a, (x, y, z) = spot[0], _point(goal)
        width, depth = self._terrain.board.size
        surfaces = self._footing.surfaces(x, y)
        if not (0 <= x <= width and 0 <= y <= depth) or (math.isnan(z) and not surfaces):
            return None
        if jump and (landing := _landing(a, z, surfaces)) is not None:
            walk = self._leg(spot, goal, limit, jump=False) if math.isnan(z) else None
            radius = min(limit, max(DRAG_RANGE, 2 * math.hypot(x - a.x, y - a.y)))
            route = walk or jump_towards(self._search(spot, self._round(a, radius)), (x, y, landing), limit, radius)
            if route:
                return route
        point = np.array([[x, y, z]])

        def attempt(search: Search) -> Route | None:
            arrivals = search.arrive(point, limit)
            route = route_to(search, arrivals, 0) if arrivals.cost[0] < math.inf else None
            return _cheaper(route, _climbed(search, point[0], limit))

        heights = surfaces if math.isnan(z) else [z]
        places = np.array([(x, y, height) for height in heights])
        nearest = min(heights, key=lambda height: abs(height - a.z))
        return self._widening(spot, (x, y, nearest), 0.0, limit, attempt, lambda _: places)

    def _widening(
        self,
        spot: _Spot,
        goal: Point3,
        margin: float,
        limit: float,
        attempt: Callable[[Search], Route | None],
        places: Callable[[Search], Floats],
        room: float = 12.0,
    ) -> Route | None:
        """Looks ever further from the straight line, until no shorter route can lie beyond.

        The route is to end within `margin` of the goal, at one of the `places` or close by. A limit with no more than
        this `room` to spare is searched all at once.
        """
        a = spot[0]
        start, end = (a.x, a.y), goal[:2]
        straight = math.dist(start, end)
        if not straight <= limit + margin + _SLACK:
            return None
        bound = limit if limit <= straight + max(room, 2.0) else 1.02 * straight + 2
        while bound > max(DRAG_RANGE, straight + 0.5) and self._too_many(Scope(start, end, bound)):
            bound = (bound + straight) / 2
        asked_before = spot in self._searches
        while True:
            scope = Scope(start, end, bound + margin + 0.05)
            known = self._searches.get(spot)
            if known and known.scope.assures(start, end, margin) >= bound:
                scope = known.scope
            elif asked_before and bound <= DRAG_RANGE:
                # Asked again, so perhaps dragged: one search is to serve every goal in range.
                scope = self._round(a, min(limit, DRAG_RANGE, max(12.0, 1.5 * bound)))
            search = self._search(spot, scope)
            route = attempt(search)
            sure = search.scope.assures(start, end, margin)
            if (
                sure >= (route.cost if route else limit)
                or search.scope.contains(_corners(*self._terrain.board.size)).all()
            ):
                return route
            if route:
                bound = route.cost
                if self._too_many(Scope(start, end, bound + margin)):
                    return route
                continue
            if not search.patch.span[0] <= goal[2] <= search.patch.span[1]:
                search = self._search(spot, scope, height=goal[2])
            goals = search.ends.goals(places(search))
            if search.is_sealed(Nodes.free(goals.xy, goals.area)) or search.is_sealed(search.starts):
                return None
            bound = min(limit, straight + 3 * (sure - straight))

    def _round(self, a: Figure, radius: float) -> Scope:
        if radius >= math.hypot(*self._terrain.board.size):
            return EVERYWHERE
        return Scope.round((a.x, a.y), max(radius, 0.0) + 0.05)

    def _too_many(self, scope: Scope) -> bool:
        terrain = self._terrain
        if len(terrain.pieces) <= MOST_PIECES:
            return False
        return len(terrain.tree.query(scope.outline(terrain.board.size), "intersects")) > MOST_PIECES

    def _search(self, spot: _Spot, scope: Scope, *, whole: bool = False, height: float | None = None) -> Search:
        a, among, going = spot
        low, high = sorted([a.z, a.z if height is None else height])
        search = self._searches.pop(spot, None)
        if search is None or not (search.scope.holds(scope) and search.patch.spans(low, high)):
            patch = self._patches.holding(self._mover(a, going), scope, low, high, whole)
            search = Search(patch, self._footing, scope, a, among)
        self._searches[spot] = search
        if len(self._searches) > _KEPT_SEARCHES:
            del self._searches[next(iter(self._searches))]
        return search

    def _mover(self, a: Figure, going: Going) -> Mover:
        """Profiles that no piece names all share their patches."""
        return Mover.of(a, going if going.profile in self._exempt else replace(going, profile=""))


def _limit(limit: float | None) -> float:
    return math.inf if limit is None else limit


def _point(goal: Point | Point3) -> Point3:
    return (goal[0], goal[1], goal[2] if len(goal) > 2 else math.nan)


def _corners(width: float, depth: float) -> Floats:
    return np.array([(0, 0), (width, 0), (0, depth), (width, depth)], dtype=float)


def _landing(a: Figure, z: float, surfaces: list[float]) -> float | None:
    """The height of a goal that lies below the figure."""
    if math.isnan(z):
        return max((level for level in surfaces if level < a.z - RISE), default=None)
    return z if z < a.z - RISE else None


def _climbed(search: Search, goal: Floats, limit: float) -> Route | None:
    way = search.ends.along_climb(tuple(goal.tolist()))
    return Trace.of(search, [way]) if way and way.cost <= limit + _SLACK else None


def _cheaper(*routes: Route | None) -> Route | None:
    return min(filter(None, routes), key=lambda route: route.cost, default=None)


def _all(routes: list[Route | None]) -> Routes:
    return Routes(np.array([route.cost if route else math.inf for route in routes]), routes.__getitem__)
