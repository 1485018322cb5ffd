"""How starts and goals are joined to a patch's areas."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from tabletop.board import Figure, Point3
from tabletop.geometry import bases
from tabletop.geometry.bases import EPSILON, SLACK
from tabletop.geometry.footing import Footing
from tabletop.geometry.routes.crowd import Crowd
from tabletop.geometry.routes.levels import RISE
from tabletop.geometry.routes.passages import STRIDE, Climb, Way, inset, nearest
from tabletop.geometry.routes.patch import Patch
from tabletop.geometry.routes.rings import Bools, Floats, Ints, pairs


class Entry(NamedTuple):
    """A way from a start or goal to a point of an area."""

    area: int
    way: Way


class Goals(NamedTuple):
    """The points of areas from which goals are reached. A goal may have several, or none."""

    goal: Ints
    xy: Floats
    area: Ints
    extra: Floats
    ways: dict[int, Way]  # by row, from the goal, where it isn't simply that point


def turned(footing: Footing, spot: Figure, heading: float | None, among: Sequence[Figure]) -> Figure | None:
    """The figure there, facing its heading if its base fits so, or else as near to that as does fit."""
    if spot.shape == "round":
        return spot if footing.fits(spot, among) else None
    heading = spot.facing if heading is None else heading
    others = sorted([spot.facing, *range(0, 360, 15)], key=lambda to: abs((to - heading + 180) % 360 - 180))
    # A base is the same shape end for end, so the nearer half of the facings are all there is to try.
    facings = (replace(spot, facing=float(to)) for to in [heading, *others[:14], spot.facing])
    return next((each for each in facings if footing.fits(each, among)), None)


class Ends:
    def __init__(self, patch: Patch, footing: Footing, crowd: Crowd, a: Figure) -> None:
        self._patch, self._footing, self._crowd, self._a = patch, footing, crowd, a
        self._levels = patch.levels
        self.starts = self._starts()
        storeys = patch.storey[[entry.area for entry in self.starts]]
        # The parts that a goal with no height may mean.
        self.own_level: Bools = (abs(patch.levels.z - a.z) <= RISE) | (
            patch.storey[patch.levels.area_of][:, None] == storeys
        ).any(axis=1)

    def _starts(self) -> list[Entry]:
        a, levels = self._a, self._levels
        parts = (abs(levels.z - a.z) <= RISE).nonzero()[0]
        if len(here := parts[shapely.contains_xy(levels.standing[parts], a.x, a.y)]):
            return [Entry(levels.area_of[here[-1]], Way((a.position,), free=True))]
        if a.z > RISE and (ways := self._perch(a.position)):
            return ways
        return self._escape(a.position, parts, a.base + 0.5)

    def _climbs_at(self, point: Point3, leeway: float = SLACK) -> list[Climb]:
        """What a figure there is holding on to."""
        spot = self._a.at(*point)
        if not self._patch.climbs or not self._footing.hold(spot):
            return []
        near = self._footing.around(spot.x, spot.y, bases.outer_radius(spot) + leeway)
        climbs = filter(None, (self._patch.climbs.get(p.piece.id) for p in near))
        return [climb for climb in climbs if bases.gap_to(spot, climb.outline) <= leeway]

    def _perch(self, point: Point3) -> list[Entry]:
        # Between the top of a climb and the floor, its base may have left the piece that it climbed.
        leeway = self._patch.mover.radius + STRIDE
        climbs = self._climbs_at(point, leeway)
        found = [Entry(*each) for climb in climbs for each in climb.ways_off(point)]
        if climbs:
            found += self._escape(point, (abs(self._levels.z - point[2]) <= EPSILON).nonzero()[0], leeway)
        return [entry for entry in found if not self._crowd.bars_way(entry.way)]

    def _escape(self, point: Point3, parts: Ints, within: float) -> list[Entry]:
        """The least shift that clears whatever a base overlaps, never through a wall."""
        (x, y, z), levels, found = point, self._levels, []
        centre, view = shapely.Point(x, y), shapely.box(x - within, y - within, x + within, y + within)
        for part in parts[shapely.dwithin(levels.standing[parts], centre, within)]:
            area = levels.area_of[part]
            room = inset(levels.standing[part].intersection(view).difference(self._crowd.taken(area)))
            if not room.is_empty:
                u, v = nearest(room, np.array([[x, y]]))[0].tolist()
                found.append(Entry(area, Way((point, (u, v, z)))))
        walls = [p.footprint for p in self._footing.obstacles(self._a.at(x, y, z), within)]
        walls = [wall for wall in walls if not wall.intersects(centre)]
        for entry in sorted(found, key=lambda entry: entry.way.cost):
            if entry.way.cost <= within and not shapely.intersects(shapely.LineString(entry.way.points), walls).any():
                return [entry]
        return []

    def goals(self, points: Floats, *, squeezing: bool = True) -> Goals:
        """Points are (x, y, z), where a z that is no number means the mover's own level.

        Without `squeezing`, it leaves out those where the base fits only because a slight overlap is forgiven.
        """
        levels, (x, y, z) = self._levels, points.T
        rise = abs(z[:, None] - levels.z)
        left, top, right, bottom = levels.bounds.T
        goal, part = pairs(
            np.where(np.isnan(rise), self.own_level, rise <= RISE)
            & (np.maximum(left - x[:, None], x[:, None] - right) <= SLACK)
            & (np.maximum(top - y[:, None], y[:, None] - bottom) <= SLACK)
        )
        spots, area = np.asarray(shapely.points(points[goal, :2])), levels.area_of[part]
        inside = shapely.contains_xy(levels.standing[part], x[goal], y[goal])
        near = inside.copy()
        if squeezing and not inside.all():
            near[~inside] = shapely.dwithin(levels.standing[part[~inside]], spots[~inside], SLACK)
        placed = np.zeros(len(points), dtype=bool)
        placed[goal[inside]] = True
        near &= inside | ~placed[goal]
        inside[self._crowd.blocks(spots, area)] = False
        if len(unclear := (near & ~inside).nonzero()[0]):
            near[unclear] = squeezing and ~self._crowd.covers(points[goal[unclear], :2], area[unclear])

        # The table has the last word wherever the outlines here might differ from its own measure.
        doubtful = near & ~inside
        if len(raised := (inside & (levels.z[part] > RISE)).nonzero()[0]):
            doubtful[raised] = shapely.dwithin(levels.walls[area[raised]], spots[raised], self._a.base / 2)
        if any(bases.overlap(self._a, b) for b in self._crowd.around):
            doubtful = near
        others: list[tuple[int, Entry]] = []
        for row in doubtful.nonzero()[0].tolist():
            point = (float(x[goal[row]]), float(y[goal[row]]), float(levels.z[part[row]]))
            if not self._fits(point):
                inside[row] = False
            elif not inside[row]:
                others += [(goal[row], entry) for entry in self._escape(point, part[row : row + 1], 2 * SLACK)]
        if self._patch.climbs:
            for index in (~placed & (z > RISE)).nonzero()[0].tolist():
                if self._footing.hold(self._a.at(*(point := tuple(points[index].tolist())))) and self._fits(point):
                    others += [(index, entry) for entry in self._perch(point)]

        goal = goal[inside]
        goals = Goals(goal, points[goal, :2], area[inside], np.zeros(len(goal)), {})
        if not others:
            return goals
        return Goals(
            np.append(goal, [index for index, _ in others]),
            np.vstack([goals.xy, [entry.way.points[-1][:2] for _, entry in others]]),
            np.append(goals.area, [entry.area for _, entry in others]),
            np.append(goals.extra, [entry.way.cost for _, entry in others]),
            {row: entry.way for row, (_, entry) in enumerate(others, len(goal))},
        )

    def _fits(self, point: Point3) -> bool:
        # An oval or rectangular base is tried once its heading is known.
        return self._a.shape != "round" or self._footing.fits(self._a.at(*point), self._crowd.around)

    def along_climb(self, goal: Point3) -> Way | None:
        """Straight to a goal on the ladder or stairs where the mover is already."""
        a, (x, y, z) = self._a, goal
        if not (a.z > EPSILON and z > RISE):
            return None
        for climb in self._climbs_at(a.position):
            aside = climb.piece.movement != "climb" and math.hypot(a.x - x, a.y - y) > SLACK
            if aside or climb not in self._climbs_at(goal):
                continue
            way = Way((a.position, (a.x, a.y, z), goal), climb.piece.id)
            clear = climb.is_clear(np.array([[a.x, a.y]]), np.array([[x, y]]), *sorted([a.z, z]))[0]
            if clear and self._fits(goal) and not self._crowd.bars_way(way):
                return way
        return None
