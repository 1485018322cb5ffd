"""Turns a pointer into the move that the player most likely means."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure, Point3, Route
from tabletop.board.kinds import STEP
from tabletop.client.play.battlefield import Spot
from tabletop.game.battlefield import table_of
from tabletop.geometry.bases import gap, share_height
from tabletop.rules.core import AnyGame, RouteField, Way
from tabletop.table import Table

SNAP = 0.3  # inches from another base within which a move ends in contact with it
FURTHER = 2.0  # a route is looked for up to this many times the move, to show how far along it the move gets
MARGIN = 0.005  # kept in hand, so that a move cut to its limit is still legal when it is measured again
# Undo, redo and a turn's second prompt all ask for ground that has just been found.
_reach = lru_cache(16)(Table.reach)


@dataclass(frozen=True, slots=True)
class Path:
    way: Way
    route: Route
    beyond: Route | None = None  # the rest of the way to the pointer, which this move can't pay for


class Pathing:
    """For one route field, in one view of the game."""

    def __init__(self, game: AnyGame, field: RouteField) -> None:
        self.game, self.field = game, field
        self.body = field.start or game.body(field.figure)
        self._others = {other: game.body(other) for other in game.obstacles(field.figure)}
        self._among = tuple(self._others.values())
        self._reaches: dict[tuple[tuple[Point3, ...], float], BaseGeometry] = {}

    def route(self, way: Way, times: float = 1.0) -> Route | None:
        points = (way.to, *way.via)
        width, depth = self.game.setup.board.size
        if not all(0 <= x <= width and 0 <= y <= depth for x, y, _ in points):
            return None
        return self.game.field.route(self.field.figure, way, self.field.limit * times, self.field.start)

    def reach(self, via: tuple[Point3, ...], level: float | None = None) -> BaseGeometry:
        """Where the move can end after these waypoints, on the last one's level or the one given."""
        body = self.body.at(*via[-1]) if via else self.body
        level = body.z if level is None else level
        if (via, level) not in self._reaches:
            so_far = self.route(Way(via[-1], via[:-1])) if via else None
            left = max(self.field.limit - (so_far.cost if so_far else 0.0), 0.0)
            going = self.game.rules.going(self.game, self.field.figure)
            self._reaches[via, level] = _reach(table_of(self.game), body, left, self._among, level=level, going=going)
        return self._reaches[via, level]

    def paths(self, spot: Spot, via: tuple[Point3, ...], jump: bool, insist: bool) -> Iterator[Path | None]:
        """Readings of the pointer, likeliest first. With `insist`, one that is far out of reach still gets one.

        None comes between searches, where a caller may stop for a frame.
        """
        there = self.body.at(*spot.at)
        for way in () if jump else self._contacts(spot, there, via):
            if route := self.route(way):
                yield Path(way, route)
            yield None
        table = table_of(self.game)
        near = math.dist(self.body.position[:2], spot.at[:2]) <= self.field.limit * FURTHER
        if near:
            fitted = table.nearest_spot(there, self._among, self.body.base + 0.2) or there
            way = Way(fitted.position, via, jump)
            yield None
            # A search that fails is the slowest kind, so the shaded ground says which to try first.
            if (jump or shapely.intersects_xy(self.reach(via), fitted.x, fitted.y)) and (route := self.route(way)):
                yield Path(way, route)
                return
            if path := (yield from self._cut(way)):
                yield path
                return
        if (near or insist) and not (reach := self.reach(via)).is_empty:
            x, y = shapely.shortest_line(reach, shapely.Point(spot.at[:2])).coords[0]
            z = via[-1][2] if via else self.body.z
            close = insist or math.dist((x, y), spot.at[:2]) <= self.body.base + 0.5
            yield None
            if close and (edge := table.nearest_spot(self.body.at(x, y, z), self._among, 0.3)):
                yield (yield from self._cut(Way(edge.position, via)))

    def _cut(self, way: Way) -> Generator[None, None, Path | None]:
        """As much of the way as this move can pay for."""
        yield
        if (route := self.route(way, FURTHER)) is None:
            return None
        yield
        if route.cost <= self.field.limit and (whole := self.route(way)):
            return Path(way, whole)
        part = table_of(self.game).stop_short(self.body, route, self.field.limit - MARGIN, self._among)
        way = replace(way, to=part.end, jump=False)
        yield
        walked = self.route(way)
        return Path(way, walked, route.after(part.cost)) if walked else None

    def _contacts(self, spot: Spot, there: Figure, via: tuple[Point3, ...]) -> Iterator[Way]:
        if spot.figure in self._others:
            yield Way(via=via, contact=spot.figure)
            return
        size = there.base + there.length + SNAP
        gaps = [
            (gap(there, other), figure)
            for figure, other in self._others.items()
            if math.hypot(other.x - there.x, other.y - there.y) <= size + other.base + other.length
            and share_height(there, other)
            and abs(other.z - there.z) <= 2 * STEP
        ]
        if gaps and min(gaps)[0] <= SNAP:
            figure = min(gaps)[1]
            # By way of the spot pointed at, so that the player chooses the side on which the bases meet.
            if beside := table_of(self.game).nearest_spot(there, self._among, there.base):
                yield Way(via=(*via, beside.position), contact=figure)
            yield Way(via=via, contact=figure)
