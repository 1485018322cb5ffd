"""Everywhere that a move can end: a fan of rays from the start, and from each corner that it can turn."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.geometry.routes.levels import RISE
from tabletop.geometry.routes.rings import Bools, Floats, Ints, Rings, lengths, polygons
from tabletop.geometry.routes.search import Search
from tabletop.geometry.shapes import united

_SPREAD = 0.15  # radians between the first rays of a fan
_ERROR = 0.01  # inches that its edge may be out before another ray is cast
_OVERLAP = 0.004  # radians by which each fan is widened, to leave no crack


def reach(search: Search, limit: float, level: float) -> BaseGeometry:
    levels = search.patch.levels
    wanted = search.ends.own_level if abs(level - search.a.z) <= RISE else abs(levels.z - level) <= RISE
    areas = set(levels.area_of[wanted].tolist())
    if limit >= _ample(search):
        reached = [(area, room) for area, room in search.rooms(search.starts) if area in areas]
    else:
        tree = search.tree
        ids = (tree.onward & (tree.cost < limit - 1e-4)).nonzero()[0]
        reached = [
            (area, _Fans(search, area, ids[tree.nodes.area[ids] == area], limit).union())
            for area in areas & set(tree.nodes.area[ids].tolist())
        ]
    found = []
    for area, region in reached:
        room = united([levels.supported(part) for part in levels.members[area] if wanted[part]])
        found += list(polygons(region.intersection(room).difference(search.crowd.taken(area))))
    return united(found)


def _ample(search: Search) -> float:
    """More than any shortest route can cost: enough to follow every wall and take every climb."""
    patch = search.patch
    walls = shapely.length(patch.levels.areas).sum() + shapely.length(search.crowd.rings).sum()
    return float(2 * walls * (1 + patch.tolls.rate.max(initial=0)) + 4 * patch.tolls.fee.sum() + patch.links.cost.sum())


class _Fans:
    def __init__(self, search: Search, area: int, ids: Ints, limit: float) -> None:
        self._search, self._area, self._ids = search, area, ids
        tree, crowd = search.tree, search.crowd
        self._xy, self._budget = tree.nodes.xy[ids], limit - tree.cost[ids]
        walls = Rings.of([search.patch.levels.areas[area], *crowd.rings[crowd.stands[:, area]]])
        self._walls = walls.near(np.array([search.a.x, search.a.y]), limit)
        # Rays go a little way into walls, and the walls are then cut out exactly.
        self._bite = min(0.03, search.patch.mover.radius)

    def union(self) -> BaseGeometry:
        fan, angle, whole = self._first_rays()
        ends = self._cast(fan, angle)
        cast = [(fan, angle, ends)]
        gap = (fan[1:] == fan[:-1]).nonzero()[0]
        fan, low, high, left, right = fan[gap], angle[gap], angle[gap + 1], ends[gap], ends[gap + 1]
        while len(fan):
            angle = (low + high) / 2
            ends = self._cast(fan, angle)
            chord, off = right - left, ends - left
            share = ((off * chord).sum(axis=1) / np.maximum(lengths(chord) ** 2, 1e-18)).clip(0, 1)
            error = lengths(off - chord * share[:, None])
            width = (high - low) * np.maximum(lengths(left - self._xy[fan]), lengths(right - self._xy[fan]))
            # A ray that ends on its neighbour's end says nothing of the edge between the other two.
            split = (error > _ERROR) | ((abs(share - 0.5) > 0.4) & (width > 4 * _ERROR))
            cast.append((fan, angle, ends))
            split &= high - low > 1e-5
            fan, low, high, left, right = (
                np.concatenate([first[split], second[split]])
                for first, second in ((fan, fan), (low, angle), (angle, high), (left, ends), (ends, right))
            )
        apexes = (~whole).nonzero()[0]
        cast.append((apexes, np.full(len(apexes), -math.inf), self._xy[apexes]))
        fan, angle, ends = (np.concatenate(column) for column in zip(*cast, strict=True))
        order = np.lexsort((angle, fan))
        fans = np.asarray(shapely.polygons(shapely.linearrings(ends[order], indices=fan[order])))
        broken = ~shapely.is_valid(fans)
        fans[broken] = shapely.make_valid(fans[broken], method="structure", keep_collapsed=False)
        return united(fans)

    def _first_rays(self) -> tuple[Ints, Floats, Bools]:
        """Evenly across the way that each node is left, and past every corner that is reached from it."""
        tree, ids = self._search.tree, self._ids
        _, _, xx, yy, xy, _ = tree.nodes.form[ids].T
        heading = np.arctan2(tree.heading[ids, 1], tree.heading[ids, 0])
        corner, whole = tree.nodes.form[ids].any(axis=1), ~tree.heading[ids].any(axis=1)
        # The lines that graze a corner are those on which its quadratic is positive.
        middle = np.arctan2(xy, xx - yy) / 2
        middle = np.where(corner, middle + math.pi * (np.cos(middle - heading) < 0), heading)
        half = np.where(corner, np.arccos((-xx - yy).clip(-1, 1)) / 2 + _OVERLAP, math.pi / 2)
        half[whole] = math.pi - 1e-7

        counts = np.ceil(2 * half / _SPREAD).astype(np.intp) + 1
        fan = np.repeat(np.arange(len(ids)), counts)
        share = (np.arange(len(fan)) - (counts.cumsum() - counts)[fan]) / (counts[fan] - 1)
        turn = (2 * share - 1) * half[fan]
        children = (tree.heading[ids].any(axis=1) & corner & np.isin(tree.before[ids], ids)).nonzero()[0]
        parent = ids.searchsorted(tree.before[ids[children]])
        past = (heading[children] - middle[parent] + math.pi) % math.tau - math.pi
        inside = abs(past) < half[parent]
        fan, turn = np.append(fan, parent[inside]), np.append(turn, past[inside])
        order = np.lexsort((turn, fan))
        return fan[order], (middle[fan] + turn)[order], np.asarray(whole)

    def _cast(self, fan: Ints, angle: Floats) -> Floats:
        """Where each ray meets a wall or has spent what is left of the move."""
        starts, budget = self._xy[fan], self._budget[fan]
        rays = np.array([np.cos(angle), np.sin(angle)]).T * budget[:, None]
        share = self._afforded(starts, starts + rays, budget)
        line, _, hit, _ = self._walls.crossed(starts, starts + rays)
        ahead = hit > 0
        np.minimum.at(share, line[ahead], hit[ahead] + self._bite / budget[line[ahead]])
        return np.asarray(starts + rays * np.maximum(share, 1e-5 / budget)[:, None])

    def _afforded(self, starts: Floats, ends: Floats, budget: Floats) -> Floats:
        """The share of each ray that its budget pays for."""
        tolls, count = self._search.patch.tolls, len(starts)
        afforded = np.ones(count)
        if not tolls.any:
            return afforded
        line, zone, share, enters = tolls.crossed(starts, ends, np.full(count, self._area))
        fee = ((share >= 0) & (share < 1)) * tolls.fee[zone] / 2 / budget[line]
        change = np.where(enters, tolls.rate[zone], -tolls.rate[zone])
        order = np.lexsort((share, line))
        line, share, fee, change = line[order], share[order].clip(0, 1), fee[order], change[order]
        first = line.searchsorted(line)

        def running(values: Floats) -> Floats:
            sums = values.cumsum()
            return np.asarray(sums - (sums - values)[first])

        # After each crossing the cost is linear in the share, until the next.
        spent = (1 - running(fee - change * share)) / np.maximum(1 + running(change), 1)
        until = np.where(np.append(line[1:], -1) == line, np.append(share[1:], 1), 1)
        np.minimum.at(afforded, line[spent <= until], np.maximum(spent, share)[spent <= until])
        return afforded
