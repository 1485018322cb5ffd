"""The cheapest ways from one figure's spot, among the other bases."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure
from tabletop.geometry.footing import Footing
from tabletop.geometry.routes.crowd import Crowd
from tabletop.geometry.routes.ends import Ends, Goals
from tabletop.geometry.routes.patch import Links, Patch
from tabletop.geometry.routes.rings import Bools, Floats, Ints, Nodes, lengths, pairs, polygons, segments
from tabletop.geometry.routes.scope import Scope

_TIE = np.array([3.1e-11, 7.3e-11])  # tilts the board a trace, so that equal routes always rank the same way
_ROUNDS = (0.7, 3.0, math.inf)  # last legs are tried in rounds, by how far they are behind the most hopeful
_FEW = 40  # last legs that cost less to try at once than in another round
_CELLS = 2_000_000


class Tree(NamedTuple):
    """The cheapest way to every node. The starts come first."""

    nodes: Nodes
    cost: Floats
    before: Ints  # the node before; itself, for a start
    link: Ints  # the link that leads to it, or -1
    heading: Floats  # how it is walked into, or zero
    onward: Bools  # whether a last leg may begin there


class Arrivals(NamedTuple):
    """For each goal, its cost (infinity if there is no way), its row of `goals` and the last node before it."""

    goals: Goals
    cost: Floats
    row: Ints
    node: Ints


class Search:
    def __init__(self, patch: Patch, footing: Footing, scope: Scope, a: Figure, among: Iterable[Figure]) -> None:
        self.patch, self.footing, self.scope, self.a = patch, footing, scope, a
        self.crowd = Crowd(patch, scope, a, among)
        self.ends = Ends(patch, footing, self.crowd, a)
        starts = self.ends.starts
        xy = np.array([entry.way.points[-1][:2] for entry in starts], dtype=float).reshape(-1, 2)
        self.starts = Nodes.free(xy, np.array([entry.area for entry in starts], dtype=np.intp))
        self._outset = np.array([entry.way.cost for entry in starts])

    def price(self, starts: Floats, ends: Floats, area: Ints) -> Floats:
        """What each line costs; infinity if terrain or a base is in the way."""
        clear = self._clear(starts, ends, area)
        cost = np.full(len(starts), math.inf)
        if len(clear):
            starts, ends = starts[clear], ends[clear]
            cost[clear] = self.patch.fare(starts, ends, area[clear])
        return cost

    def _clear(self, starts: Floats, ends: Floats, area: Ints) -> Ints:
        lines = segments(starts, ends)
        clear = self.patch.is_open(lines, area).nonzero()[0]
        free = np.ones(len(clear), dtype=bool)
        free[self.crowd.blocks(lines[clear], area[clear])] = False
        return clear[free]

    @cached_property
    def links(self) -> Links:
        """The patch's, and then this spot's own."""
        return self.patch.links.plus(self.patch.links_by(self.starts))

    @cached_property
    def open_links(self) -> Bools:
        links = self.links
        free = np.ones(len(links.cost), dtype=bool)
        free[self.crowd.bars_links(links.feet.xy, links.heads.xy, links.low, links.crest)] = False
        return free

    @cached_property
    def tree(self) -> Tree:
        graph, links, shared = self.patch.graph, self.links, len(self.patch.links.cost)
        own = [self.starts, links.feet.take(slice(shared, None)), links.heads.take(slice(shared, None))]
        link_ends = len(self._outset) + np.arange(2 * (len(links.cost) - shared)).reshape(2, -1)
        turns = self.crowd.nodes()
        for (x, y), area in zip(self.starts.xy.tolist(), self.starts.area.tolist(), strict=True):
            turns += self.patch.tolls.exits(x, y, area)
        if turns:
            turn = Nodes.joined(turns)
            own.append(turn.take(self.scope.contains(turn.xy, 0.01) & self.patch.has(turn)))
        within = self.scope.contains(graph.nodes.xy, 0.01)
        nodes = Nodes.joined([*own, graph.nodes.take(within)])
        total, count = len(nodes.xy), sum(len(each.xy) for each in own)
        place = np.where(within, within.cumsum() + (count - 1), -1)
        link_ends = np.hstack([place[: 2 * shared].reshape(2, -1), link_ends])

        i, j = nodes.tangents(count)
        price = self.price(nodes.xy[i], nodes.xy[j], nodes.area[i])
        clear = (price < math.inf).nonzero()[0]
        kept = (within[graph.ends[0]] & within[graph.ends[1]]).nonzero()[0]
        if self.crowd.figures:
            kept = np.delete(kept, self.crowd.blocks(self.patch.lines[kept], graph.nodes.area[graph.ends[0, kept]]))
        usable = (self.open_links & (link_ends >= 0).all(axis=0)).nonzero()[0]
        feet, heads = link_ends[:, usable]
        starts = np.arange(len(self._outset))
        # One more node, joined to every start, is the root.
        rows = np.concatenate([i[clear], place[graph.ends[0][kept]], feet, np.full(len(starts), total)])
        columns = np.concatenate([j[clear], place[graph.ends[1][kept]], heads, starts])
        weights = np.concatenate([price[clear], graph.cost[kept], links.cost[usable], self._outset])
        tilt = np.append(nodes.xy @ _TIE, 0.0)
        weights += abs(tilt[rows] + tilt[columns])
        order = rows.argsort(kind="stable")
        firsts = np.append(0, np.bincount(rows, minlength=total + 1).cumsum()).astype(np.int32)
        matrix = csr_array((weights[order], columns[order].astype(np.int32), firsts), (total + 1, total + 1))
        (cost,), (previous,) = dijkstra(matrix, False, [total], True)

        before = np.where((previous < 0) | (previous == total), np.arange(total + 1), previous)[:-1]
        link, onward = np.full(total, -1), cost[:-1] < math.inf
        for ends, others in ((feet, heads), (heads, feet)):
            onward[ends] = taken = before[ends] == others
            link[ends[taken]] = usable[taken]
        heading = (nodes.xy - nodes.xy[before]) * (link < 0)[:, None]
        return Tree(nodes, cost[:-1], before, link, heading, onward)

    def arrive(self, points: Floats, limit: float) -> Arrivals:
        """At each (x, y, z), within the limit."""
        return self.arrive_at(self.ends.goals(points), len(points), limit)

    def arrive_round(self, points: Floats, limit: float) -> Arrivals:
        """Sooner, for places of which any will do and that need the tree: it passes over those that are a squeeze."""
        return self.arrive_at(self.ends.goals(points, squeezing=False), len(points), limit, straight_first=False)

    def arrive_at(self, goals: Goals, count: int, limit: float, *, straight_first: bool = True) -> Arrivals:
        cost, node = self._last_legs(goals.xy, goals.area, limit - goals.extra + 1e-6, straight_first)
        cost += goals.extra
        found = Arrivals(goals, np.full(count, math.inf), *np.zeros((2, count), np.intp))
        rows = np.argsort(-cost, kind="stable")  # so that the cheapest row of each goal is written last
        goal = goals.goal[rows]
        found.cost[goal], found.row[goal], found.node[goal] = cost[rows].round(8), rows, node[rows]
        return found

    def _last_legs(self, xy: Floats, area: Ints, limit: Floats, straight_first: bool) -> tuple[Floats, Ints]:
        best, node = limit.copy(), np.full(len(xy), -1)
        if straight_first and len(self._outset) == 1:  # which may save making the tree
            least = self._outset[0] + lengths(xy - self.starts.xy)
            rows = ((least < best) & (area == self.starts.area[0])).nonzero()[0]
            cost = self._outset[0] + self.price(self.starts.xy.repeat(len(rows), 0), xy[rows], area[rows])
            better = cost < best[rows]
            best[rows[better]], node[rows[better]] = cost[better], 0
            unsettled = (least < best - 1e-9).nonzero()[0]
        else:
            unsettled = np.arange(len(xy) if len(self._outset) else 0)
        if len(unsettled):
            step = max(1, _CELLS // len(self.tree.cost))
            for first in range(0, len(unsettled), step):
                self._improve(unsettled[first : first + step], xy, area, best, node)
        return np.where(node < 0, math.inf, best), node

    def _improve(self, rows: Ints, xy: Floats, area: Ints, best: Floats, node: Ints) -> None:
        """Lowers `best` for these rows by last legs from the tree's nodes."""
        tree = self.tree
        ids = (tree.onward & (tree.cost < best[rows].max())).nonzero()[0]
        nodes, points = tree.nodes.take(ids), xy[rows]
        # Only at a sharp corner can a shortest route turn back on itself.
        heading = tree.heading[ids] * (nodes.form[:, 2] + nodes.form[:, 3] <= 0)[:, None]
        hopeful = nodes.grazed(points) & (points @ heading.T >= (heading * nodes.xy).sum(axis=1) - 1e-9)
        row, via = pairs(hopeful & (area[rows, None] == nodes.area))
        row, via = rows[row], ids[via]
        least = tree.cost[via] + lengths(xy[row] - tree.nodes.xy[via])
        for behind in _ROUNDS:
            left = (least < best[row]).nonzero()[0]
            if not len(left):
                break
            row, via, least = row[left], via[left], least[left]
            leader = np.full(len(xy), math.inf)
            np.minimum.at(leader, row, least)
            tried = (least <= leader[row] + (behind if len(row) > _FEW else math.inf)).nonzero()[0]
            to, by = row[tried], via[tried]
            cost = tree.cost[by] + self.price(tree.nodes.xy[by], xy[to], area[to])
            np.minimum.at(best, to, cost)
            won = (cost == best[to]) & (cost < math.inf)
            node[to[won]] = by[won]
            least[tried] = math.inf

    def rooms(self, seeds: Nodes) -> list[tuple[int, BaseGeometry]]:
        """Every polygon of an area, between the bases, that can be reached from these points at any cost."""
        links, levels = self.links, self.patch.levels
        ends = Nodes.joined([links.feet.take(self.open_links), links.heads.take(self.open_links)])
        unseen: dict[int, list[BaseGeometry]] = {}
        found = []
        while len(seeds.xy):
            reached = np.zeros(len(ends.xy), dtype=bool)
            for area in np.unique(seeds.area).tolist():
                if area not in unseen:
                    unseen[area] = list(polygons(levels.areas[area].difference(self.crowd.taken(area))))
                for room in list(unseen[area]):
                    if shapely.intersects_xy(room, seeds.xy[seeds.area == area]).any():
                        unseen[area].remove(room)
                        found.append((area, room))
                        reached |= (ends.area == area) & shapely.intersects_xy(room, ends.xy)
            seeds = ends.take(np.roll(reached, len(reached) // 2))
        return found

    def is_sealed(self, seeds: Nodes) -> bool:
        """Whether nothing beyond the scope can be reached from these points."""
        rooms = [room for _, room in self.rooms(seeds)]
        # A climb may start from outside the scope and end on a floor that is wholly within it.
        margin = 2 * self.patch.mover.radius + 2 if self.patch.climbs else 0.01
        return bool(self.scope.contains(shapely.get_coordinates(rooms), -margin).all())
