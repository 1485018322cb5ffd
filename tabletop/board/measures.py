"""What the table's measurements come back as. Plain data, so that rules may read them."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, Protocol

from tabletop.board.figure import Figure
from tabletop.board.terrain import Point, Point3

Ring = tuple[Point, ...]
TimedPath = tuple[tuple[float, float, float, float], ...]  # (seconds, x, y, z)


class Sight(Protocol):
    """How much of a target's silhouette the viewer's best eye sees. Shares run from 0 to 1."""

    @property
    def hidden(self) -> float:
        """The share behind solid terrain."""

    @property
    def visible(self) -> bool: ...

    @property
    def screened(self) -> float:
        """The share behind solid terrain or screens."""

    @property
    def covered(self) -> float:
        """The share behind solid terrain, screens or bystanders."""

    @property
    def pieces(self) -> Mapping[str, float]:
        """The share that each solid piece or screen covers by itself, by id, largest first."""

    @property
    def bystanders(self) -> Mapping[int, float]:
        """The share that each bystander covers by itself, by its place in `among`, largest first."""

    @property
    def eye(self) -> Point3: ...

    @property
    def size(self) -> Point:
        """The silhouette's width and height."""

    def outline(self, layer: Literal["hidden", "screened", "covered"] = "hidden") -> tuple[Ring, ...]:
        """That share as rings filled even-odd: inches from the viewer's left, and up from the feet."""


@dataclass(frozen=True, slots=True)
class Going:
    """What terrain costs one mover. A piece's own `cost` overrides `rough` and `vault`."""

    rough: float = 2.0  # the cost of each inch of rough ground
    vault: float = 1.0  # extra inches for crossing a barricade or fence
    climbs: bool = True  # may use ladders, stairs and climbable pieces, and vault
    profile: str = ""  # pieces that list it as exempt cost nothing extra


@dataclass(frozen=True, slots=True)
class Crossing:
    """Where a route first enters rough ground, vaults or climbs; at 0 if it starts there."""

    piece: str
    cost: float


@dataclass(frozen=True, slots=True)
class Route:
    points: tuple[Point3, ...]
    costs: tuple[float, ...]  # spent on reaching each point
    length: float
    crossings: tuple[Crossing, ...] = ()
    jumps: bool = False  # it ends just over a brink, where the figure is unsupported and will fall
    facing: float | None = None  # how an oval or rectangular base ends up turned

    @property
    def cost(self) -> float:
        return self.costs[-1]

    @property
    def end(self) -> Point3:
        return self.points[-1]

    def leaves(self, body: Figure) -> Figure:
        """The figure as it stands at the end."""
        body = body.at(*self.end)
        return body if self.facing is None else replace(body, facing=self.facing)

    def point_at(self, cost: float) -> Point3:
        """Where the figure is once it has spent this much."""
        i = bisect_right(self.costs, max(cost, 0.0))
        if i == len(self.costs):
            return self.end
        share = (max(cost, 0.0) - self.costs[i - 1]) / (self.costs[i] - self.costs[i - 1])
        (ax, ay, az), (bx, by, bz) = self.points[i - 1], self.points[i]
        return (ax + (bx - ax) * share, ay + (by - ay) * share, az + (bz - az) * share)

    def until(self, cost: float) -> Route:
        """The first part of the route. Its end may be no place to stand: see `Table.stop_short`."""
        return self if cost >= self.cost else self._between(0.0, max(cost, 0.0), jumps=False)

    def after(self, cost: float) -> Route:
        """What is left of the route once this much is spent."""
        return self._between(min(cost, self.cost), self.cost, self.jumps)

    def then(self, onward: Route) -> Route:
        """This route, followed by one that starts where it ends."""
        costs = self.costs + tuple(self.cost + cost for cost in onward.costs[1:])
        seen = {crossing.piece for crossing in self.crossings}
        later = tuple(Crossing(c.piece, self.cost + c.cost) for c in onward.crossings if c.piece not in seen)
        points, length = self.points + onward.points[1:], self.length + onward.length
        return Route(points, costs, length, self.crossings + later, onward.jumps, onward.facing)

    def _between(self, start: float, stop: float, jumps: bool) -> Route:
        inner = [i for i, cost in enumerate(self.costs) if start < cost < stop]
        points = (self.point_at(start), *(self.points[i] for i in inner), self.point_at(stop))
        costs = (0.0, *(self.costs[i] - start for i in inner), stop - start)
        crossings = tuple(Crossing(c.piece, c.cost - start) for c in self.crossings if start <= c.cost <= stop)
        # A free step is a leg that costs nothing, and it adds no length either.
        legs = pairwise(zip(points, costs, strict=True))
        length = sum(math.dist(a, b) for (a, before), (b, after) in legs if after > before)
        return Route(points, costs, length, crossings, jumps, self.facing)


@dataclass(frozen=True, slots=True)
class Struck:
    kind: Literal["piece", "figure", "rim"]
    piece: str = ""
    figure: int = -1  # its place in `among`


@dataclass(frozen=True, slots=True)
class Knockback:
    end: Figure
    travelled: float
    struck: Struck | None
    on_brink: bool
    push: Point  # the travel left over on a brink, for `fall`
    path: TimedPath


@dataclass(frozen=True, slots=True)
class Fall:
    end: Figure
    drop: float
    path: TimedPath
