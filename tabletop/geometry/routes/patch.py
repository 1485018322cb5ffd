"""The board round a move as one size of base finds it, before any figure stands on it."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tabletop.geometry.routes.levels import Levels, Mover, climb_span, heights_joined, pieces_by
from tabletop.geometry.routes.passages import STRIDE, Climb, Passage, steps
from tabletop.geometry.routes.rings import Bools, Floats, Ints, Nodes, Rings, Shapes, lengths, segments
from tabletop.geometry.routes.scope import Scope
from tabletop.geometry.routes.tolls import Tolls
from tabletop.geometry.terrain import Terrain

MOST_NODES = 40_000  # in a graph that is exact: some 1,000 pieces
_TILE_NODES = 300
_STRETCHES = ((0, 14), (14, 28))
_CLOSE = 3.0
_BATCH = 10_000  # lines priced at once


class Links(NamedTuple):
    """Places where a search may take a passage."""

    passage: list[Passage]
    feet: Nodes
    heads: Nodes
    low: Floats
    crest: Floats
    cost: Floats

    @classmethod
    def at(cls, tried: Iterable[tuple[Passage, Floats]]) -> Links:
        """For each passage, the places nearest to some points."""
        passages: list[Passage] = []
        places, costs = [np.empty((0, 4))], [np.empty(0)]
        for passage, points in tried:
            ends = np.hstack(passage.links(points))
            if len(ends) > 1:  # several points may lead to one foot, and a step's edge has two sides
                ends = ends[np.unique(ends.round(2), axis=0, return_index=True)[1]]
            passages += [passage] * len(ends)
            places.append(ends)
            costs.append(passage.costs(ends[:, :2], ends[:, 2:]))
        xy = np.concatenate(places)
        areas = np.array([passage.areas for passage in passages], dtype=np.intp).reshape(-1, 2)
        feet, heads = Nodes.free(xy[:, :2], areas[:, 0]), Nodes.free(xy[:, 2:], areas[:, 1])
        low, crest, _ = np.array([passage.heights for passage in passages]).reshape(-1, 3).T
        return cls(passages, feet, heads, low, crest, np.concatenate(costs))

    def plus(self, more: Links) -> Links:
        if not more.passage:
            return self
        feet, heads = Nodes.joined([self.feet, more.feet]), Nodes.joined([self.heads, more.heads])
        numbers = (np.append(ours, theirs) for ours, theirs in zip(self[3:], more[3:], strict=True))
        return Links(self.passage + more.passage, feet, heads, *numbers)


_NO_LINKS = Links.at([])


class Graph(NamedTuple):
    """The feet of the links come first among the nodes, and then their heads."""

    nodes: Nodes
    ends: Ints  # (2, edges)
    cost: Floats


class Patch:
    def __init__(self, terrain: Terrain, mover: Mover, scope: Scope, low: float, high: float) -> None:
        """It holds these heights, and any to which steps and climbs might lead from them."""
        self.mover, self.scope = mover, scope
        (width, depth), radius = terrain.board.size, mover.radius
        self.outline = scope.outline(terrain.board.size)
        fits = 2 * radius < min(width, depth)
        rim = shapely.box(radius, radius, width - radius, depth - radius) if fits else shapely.Polygon()
        pieces = pieces_by(terrain, self.outline, radius)
        self.span = heights_joined(pieces, mover.going.climbs, low, high)
        self.levels = Levels(terrain, mover, rim.intersection(self.outline), pieces, self.span)
        self.tolls = Tolls(self.levels, mover, pieces)
        climbed = [piece for piece in pieces if mover.going.climbs and climb_span(piece)]
        self.climbs = {piece.id: Climb(terrain, self.levels, mover, piece) for piece in climbed}
        self.weight = len(pieces) + 10  # for the bound on the cache
        self._graph: Graph | None = None

    def spans(self, low: float, high: float) -> bool:
        return self.span[0] <= low and high <= self.span[1]

    @cached_property
    def rings(self) -> Rings:
        return Rings.of(self.levels.areas)

    @cached_property
    def _tried(self) -> list[tuple[Passage, Floats]]:
        return [*steps(self.levels), *(each for climb in self.climbs.values() for each in climb.tried())]

    @cached_property
    def links(self) -> Links:
        margin = self.mover.radius + STRIDE
        return Links.at((passage, xy[self.scope.contains(xy, margin)]) for passage, xy in self._tried)

    def links_by(self, starts: Nodes) -> Links:
        """The places straight ahead of a figure that stands close by, where evenly spaced ones would show."""
        if len(starts.xy) != 1 or not self._tried:
            return _NO_LINKS
        spot, area = shapely.points(starts.xy[0]), starts.area[0]
        near = [passage for passage, _ in self._tried if area in passage.areas]
        near = [passage for passage in near if shapely.dwithin(passage.outline, spot, _CLOSE)]
        return Links.at((passage, passage.facing(starts.xy)) for passage in near) if near else _NO_LINKS

    @cached_property
    def storey(self) -> Ints:
        """For each area, a number that it shares with those that free steps lead to."""
        count, area = len(self.levels.areas), self.levels.area_of
        if not self.levels.steps:
            return np.arange(count)
        low, high = area[np.array(self.levels.steps).T]
        return np.asarray(connected_components(coo_array((np.ones(len(low)), (low, high)), (count, count)))[1])

    @property
    def graph(self) -> Graph:
        for _ in self.building(_BATCH):
            pass
        assert self._graph is not None
        return self._graph

    def building(self, batch: int) -> Iterator[None]:
        """Makes the graph if there is none yet, yielding after each stage and each so many lines."""
        if self._graph is not None:
            return
        bends = [nodes.take(self.has(nodes)) for nodes in self.tolls.nodes()]
        nodes = Nodes.joined([self.links.feet, self.links.heads, self.rings.corners(inside=True), *bends])
        yield
        if len(nodes.xy) <= MOST_NODES:
            i, j = nodes.tangents(len(nodes.xy))
        else:
            # Too many to try every pair. Long lines are made of short ones, through relays in open ground.
            tile = math.sqrt(shapely.area(self.levels.areas).sum() * _TILE_NODES / len(nodes.xy))
            nodes = Nodes.joined([nodes, self._lattice(tile / 2)])
            i, j = nodes.neighbours(tile)
        cost = np.empty(len(i))
        for first in range(0, len(i), batch):
            yield
            some = slice(first, first + batch)
            cost[some] = self.price(nodes.xy[i[some]], nodes.xy[j[some]], nodes.area[i[some]])
        clear = cost < math.inf
        self._graph = Graph(nodes, np.array([i[clear], j[clear]]), cost[clear])

    @cached_property
    def lines(self) -> Shapes:
        """The graph's edges."""
        nodes, (i, j), _ = self.graph
        return segments(nodes.xy[i], nodes.xy[j])

    def _lattice(self, spacing: float) -> Nodes:
        found = []
        for area, (left, top, right, bottom) in enumerate(shapely.bounds(self.levels.areas)):
            xy = np.mgrid[left:right:spacing, top:bottom:spacing].reshape(2, -1).T + spacing / 2
            found.append(Nodes.free(xy, np.full(len(xy), area)))
        nodes = Nodes.joined(found)
        return nodes.take(self.has(nodes))

    def has(self, nodes: Nodes) -> Bools:
        return np.asarray(shapely.contains_xy(self.levels.areas[nodes.area], *nodes.xy.T))

    def is_open(self, lines: Shapes, area: Ints) -> Bools:
        return np.asarray(~shapely.intersects(self.levels.walls[area], lines))

    def fare(self, starts: Floats, ends: Floats, area: Ints) -> Floats:
        """What each line would cost if nothing stood in the way."""
        length = lengths(ends - starts)
        return length + self.tolls.extra(starts, ends, area, length) if self.tolls.any else length

    def price(self, starts: Floats, ends: Floats, area: Ints) -> Floats:
        """What each line between two points of an area costs; infinity if it leaves the area."""
        clear, length = np.arange(len(starts)), lengths(ends - starts)
        # A long line is slow to test, and most meet a wall soon after they set out.
        for near, far in _STRETCHES:
            if len(long := (length[clear] > 2 * far).nonzero()[0]):
                line = clear[long]
                step = (ends[line] - starts[line]) / length[line, None]
                stretch = segments(starts[line] + near * step, starts[line] + far * step)
                clear = np.delete(clear, long[~self.is_open(stretch, area[line])])
        clear = clear[self.is_open(segments(starts[clear], ends[clear]), area[clear])]
        cost = np.full(len(starts), math.inf)
        cost[clear] = self.fare(starts[clear], ends[clear], area[clear])
        return cost
