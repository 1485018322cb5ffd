"""From a search's tree to a `Route`: its points, heights, costs and crossings."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tabletop.board import Crossing, Point3, Route
from tabletop.geometry.bases import EPSILON
from tabletop.geometry.routes.ends import turned
from tabletop.geometry.routes.levels import HAIR
from tabletop.geometry.routes.passages import Way
from tabletop.geometry.routes.patch import Patch
from tabletop.geometry.routes.rings import Floats, lengths
from tabletop.geometry.routes.search import Arrivals, Search

_DIGITS = 8


class Walk(NamedTuple):
    area: int
    xy: Floats


def legs_to(search: Search, arrivals: Arrivals, goal: int) -> list[Walk | Way]:
    goals, row, node = arrivals.goals, arrivals.row[goal], arrivals.node[goal]
    legs: list[Walk | Way] = [goals.ways[row].reversed()] if row in goals.ways else []
    area, walked = goals.area[row], [goals.xy[row]]
    while node >= len(search.ends.starts):
        tree, links = search.tree, search.links
        walked.append(tree.nodes.xy[node])
        link, before = tree.link[node], tree.before[node]
        if link >= 0:
            way = links.passage[link].way(links.feet.xy[link], links.heads.xy[link])
            legs += [Walk(area, np.array(walked[::-1])), way if node > before else way.reversed()]
            area, walked = tree.nodes.area[before], []
        node = before
    walked.append(search.starts.xy[node])
    return [search.ends.starts[node].way, Walk(area, np.array(walked[::-1])), *legs[::-1]]


def heading_of(points: tuple[Point3, ...]) -> float | None:
    """The way that the last real stride points, in degrees."""
    for (x, y, _), (u, v, _) in pairwise(points[::-1]):
        if math.hypot(x - u, y - v) > 0.03:
            return math.degrees(math.atan2(y - v, x - u)) % 360
    return None


def route_to(search: Search, arrivals: Arrivals, goal: int) -> Route | None:
    """None if an oval or rectangular base fits no way round at the end."""
    route = Trace.of(search, legs_to(search, arrivals, goal))
    if search.a.shape == "round":
        return route
    end = turned(search.footing, search.a.at(*route.end), heading_of(route.points), search.crowd.around)
    return replace(route, facing=end.facing) if end else None


class Trace:
    """A route as it is laid down. A vault is a point given twice, and a free step adds no length."""

    def __init__(self, start: Point3) -> None:
        self._points, self._costs, self._length = [start], [0.0], 0.0
        self._crossings: dict[str, float] = {}

    @classmethod
    def of(cls, search: Search, legs: list[Walk | Way]) -> Route:
        trace = cls(search.a.position)
        for leg in legs:
            if isinstance(leg, Way):
                trace.follow(leg)
            else:
                trace.walk(search.patch, leg)
        return trace.route()

    def route(self) -> Route:
        """Rounded, as the last digits depend on how much of the board was searched."""
        points = [(round(x, _DIGITS), round(y, _DIGITS), z) for x, y, z in self._points]
        costs = [round(cost, _DIGITS) for cost in self._costs]
        for i, point in enumerate(self._points):
            if point[:2] in (self._points[0][:2], self._points[-1][:2]):
                points[i] = point
        if len(points) == 1:
            points, costs = points * 2, costs * 2
        crossings = sorted((round(cost, _DIGITS), piece) for piece, cost in self._crossings.items())
        crossed = tuple(Crossing(piece, cost) for cost, piece in crossings)
        return Route(tuple(points), tuple(costs), round(self._length, _DIGITS), crossed)

    def _add(self, point: Point3, cost: float = 0.0, length: float = 0.0) -> None:
        if cost > 0 or point != self._points[-1]:
            self._points.append(point)
            self._costs.append(self._costs[-1] + cost)
            self._length += length

    def follow(self, way: Way) -> None:
        if way.piece:
            self._crossings.setdefault(way.piece, self._costs[-1])
        self._add(way.points[0])
        for start, end in pairwise(way.points):
            length = 0.0 if way.free else math.dist(start, end)
            self._add(end, length, length)

    def walk(self, patch: Patch, walk: Walk) -> None:
        area, starts, ends = walk.area, walk.xy[:-1], walk.xy[1:]
        levels, tolls, length = patch.levels, patch.tolls, lengths(ends - starts).tolist()
        # Along each line: the share of the way, what changes in the rate, a fee, and a piece that is entered.
        events: list[list[tuple[float, float, float, str]]] = [[(1.0, 0.0, 0.0, "")] for _ in length]
        for line, share, piece in tolls.entered(starts, ends, area):
            events[line].append((share, 0.0, 0.0, piece))
        if tolls.any:
            crossed = tolls.crossed(starts, ends, np.full(len(starts), area))
            for line, zone, share, enters in zip(*(column.tolist() for column in crossed), strict=True):
                if share < 1:
                    rate, fee = float(tolls.rate[zone]), float(tolls.fee[zone]) * (enters and share >= 0)
                    events[line].append((max(share, 0.0), rate if enters else -rate, fee, ""))
        if len(levels.members[area]) > 1:
            brinks = levels.brinks(area).crossed(starts, ends)
            for line, share in zip(brinks.line.tolist(), brinks.share.tolist(), strict=True):
                if 0 < share < 1:
                    events[line].append((share, 0.0, 0.0, ""))

        for start, end, whole, happenings in zip(starts, ends, length, events, strict=True):
            happenings.sort(key=lambda event: (event[0], not event[3]))
            shares = np.array([0.0, *(event[0] for event in happenings)])[:, None]
            points = start * (1 - shares) + end * shares
            heights = levels.height(area, (points[:-1] + points[1:]) / 2).tolist()
            rate, done, here = 1.0, 0.0, start.tolist()
            for (share, change, fee, piece), there, z in zip(happenings, points[1:].tolist(), heights, strict=True):
                # A step's edge is crossed twice, a hair apart.
                least = EPSILON if change or fee or piece else 10 * HAIR
                if (stride := (share - done) * whole) > least or share == 1:
                    self._add((here[0], here[1], z))
                    self._add((there[0], there[1], z), stride * rate, stride)
                    done, here = share, there
                if piece:
                    self._crossings.setdefault(piece, self._costs[-1])
                self._add(self._points[-1], fee)
                rate += change
