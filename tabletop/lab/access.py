"""Where a base can't go, and where it can be pushed off. Shut doors count as open, and locked ones as walls."""

import math
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tabletop.board import STEP, Figure, Piece, Point3
from tabletop.geometry.bases import SLACK, edges
from tabletop.geometry.footing import obstructs
from tabletop.geometry.shapes import footprint
from tabletop.lab.grid import Floats
from tabletop.lab.pieces import united
from tabletop.table import Table

CRACK = 0.3  # of the base: nobody takes a narrower opening for a way through
DROP = 1.0  # inches: a lesser drop is no brink
SMALLEST_POCKET = 0.25  # square inches of room for the base's centre
MOST_STRETCHES = 12  # of a zone that are cut off from each other


@dataclass(frozen=True, slots=True)
class Spot:
    shape: BaseGeometry
    size: float  # a gap's width, a pocket's area, a floor's height or a brink's drop
    at: Point3 = (0.0, 0.0, 0.0)  # for a brink: where a base stands on the surface that it edges


class Access:
    """For one base, starting from the largest stretch of ground."""

    def __init__(self, table: Table, base: float) -> None:
        self.table, self.body, self.radius = table, Figure(0, 0, base=base), base / 2
        self._whole = shapely.box(0, 0, *table.board.size)
        self._walls = self._in_the_way(self._whole, 0.0, ("blocks",))
        self._rooms = sorted(self._room(self._whole.buffer(-self.radius), self._walls), key=lambda room: -room.area)
        middles = (room.point_on_surface() for room in self._rooms[:20])
        start = next(filter(None, (table.nearest_spot(self.body.at(p.x, p.y)) for p in middles)), None)
        self._starts: tuple[Point3, ...] = (start.position,) if start else ()
        self._reach = cache(self._reach_from)  # shared with its copies

    def starting_in(self, places: Floats) -> tuple[Access, list[Point3]]:
        """For a base that may start at any of these; and one of them in each stretch that is cut off from the rest."""
        starts: list[Point3] = []
        entries: list[Point3] = []
        points, levels = shapely.points(places[:, :2]), np.round(places[:, 2] * 4) / 4
        left = np.ones(len(places), dtype=bool)
        for index, (x, y, z) in enumerate(places.tolist()):
            if left[index] and len(starts) < MOST_STRETCHES and self.table.fits(self.body.at(x, y, z)):
                joined = shapely.dwithin(self.reached(z), shapely.Point(x, y), SLACK)
                starts.append(self._starts[0] if joined else (x, y, z))
                entries.append((x, y, z))
                for level in np.unique(levels[left]).tolist():
                    left &= (levels != level) | ~shapely.dwithin(self._reach((starts[-1],), level), points, SLACK)
        if tuple(starts) == self._starts:
            return self, entries
        twin = copy(self)
        twin._starts = tuple(starts)
        for found in ("pockets", "floors", "brinks"):
            vars(twin).pop(found, None)
        return twin, entries

    def _near(self, shape: BaseGeometry, distance: float) -> list[Piece]:
        terrain = self.table.terrain
        return [terrain.pieces[index] for index in sorted(terrain.tree.query(shape, "dwithin", distance).tolist())]

    def _in_the_way(self, shape: BaseGeometry, z: float, movements: tuple[str, ...]) -> BaseGeometry:
        body = self.body.at(0, 0, z)
        return united(p for p in self._near(shape, self.radius) if p.movement in movements and obstructs(p, body))

    def _room(self, surface: BaseGeometry, walls: BaseGeometry) -> list[BaseGeometry]:
        parts = shapely.get_parts(surface.difference(walls.buffer(self.radius - 1e-4, 4)))
        return [part for part in parts if not part.is_empty]

    def _reach_from(self, starts: tuple[Point3, ...], level: float) -> BaseGeometry:
        if len(starts) == 1:
            area = self.table.reach(self.body.at(*starts[0]), math.inf, level=level)
        else:
            area = shapely.union_all([self._reach((start,), level) for start in starts])
        shapely.prepare(area)
        return area

    def reached(self, z: float) -> BaseGeometry:
        """Where its centre can get to, at about this height."""
        return self._reach(self._starts, round(z * 4) / 4)

    @cached_property
    def gaps(self) -> list[Spot]:
        """Openings on the ground that look like a way through, and are too narrow. Widest first."""
        if self._walls.is_empty:
            return []
        walls, rim = shapely.orient_polygons(self._walls, exterior_cw=True), shapely.orient_polygons(self._whole)
        ends = np.concatenate([edges(walls), edges(rim)])
        sides = np.asarray(shapely.linestrings(ends))
        tree = shapely.STRtree(sides)
        widest = self.body.base - SLACK
        # Most close pairs are sides of one round piece. Boxes and signs rule them out far sooner than distances.
        pairs = tree.query(shapely.box(*(ends.min(axis=1) - widest).T, *(ends.max(axis=1) + widest).T))
        a, b = pairs[:, pairs[0] < pairs[1]]
        facing = _faces(ends[a], ends[b]) & _faces(ends[b], ends[a])
        lines = np.asarray(shapely.shortest_line(sides[a[facing]], sides[b[facing]]))
        widths = shapely.length(lines)
        in_range = (widths >= CRACK * self.body.base) & (widths <= widest)
        lines, widths = lines[in_range], widths[in_range]
        middles = shapely.centroid(lines)
        # At a true narrows, nothing else comes between the two sides.
        narrows = shapely.contains(self._whole, middles) & ~shapely.intersects(self._walls, middles)
        narrows[tree.query(middles, "dwithin", widths * 0.499)[0]] = False
        lines, middles, widths = lines[narrows], middles[narrows], widths[narrows]
        near, found = shapely.STRtree(middles), []
        passed = np.zeros(len(lines), dtype=bool)
        for index in np.argsort(widths, kind="stable"):
            if not passed[index]:
                found.append(Spot(lines[index], float(widths[index])))
                passed[near.query(middles[index], "dwithin", 2 * self.body.base)] = True
        return found[::-1]

    @cached_property
    def pockets(self) -> list[Spot]:
        """Ground that has room for the base, and no way in. Largest first."""
        rooms = [room for room in self._rooms if room.area >= SMALLEST_POCKET]
        cut_off = (r for r in rooms if not any(self.reached(z).intersects(r.buffer(-0.01)) for z in (0.0, STEP)))
        return [Spot(ground, ground.area) for ground in (room.buffer(self.radius) for room in cut_off)]

    def _raised(self) -> list[Piece]:
        return [piece for piece in self.table.terrain.pieces if piece.bears and piece.top > STEP]

    @cached_property
    def floors(self) -> list[Spot]:
        """Floors that have room for the base, and no way up."""
        found = []
        for piece in self._raised():
            top = footprint(piece.shape)
            if piece.kind == "floor" and not self.reached(piece.top).intersects(top):
                room = self._room(top.buffer(-self.radius / 2), self._in_the_way(top, piece.top, ("blocks",)))
                if room:
                    found.append(Spot(top, piece.top))
        return found

    @cached_property
    def brinks(self) -> list[Spot]:
        """Unguarded edges of the surfaces that it can reach. Highest drop first."""
        found = []
        for piece in self._raised():
            top = footprint(piece.shape)
            if piece.top < DROP or not self.reached(piece.top).intersects(top):
                continue
            beside = (p for p in self._near(top, 0.1) if p.bears and p is not piece)
            level = [footprint(p.shape) for p in beside if piece.top - DROP < p.top <= piece.top + STEP]
            guards = self._in_the_way(top, piece.top, ("blocks", "vault"))
            safe = shapely.union_all([guards.buffer(self.radius, 2), shapely.union_all(level).buffer(0.1, 1)])
            open_edge = top.boundary.difference(safe).intersection(self._whole.buffer(-self.radius))
            for edge in shapely.get_parts(shapely.line_merge(open_edge)):
                if edge.length >= 0.2 and (drop := self._drop(piece, edge)) >= DROP:
                    found.append(Spot(edge, drop, self._stand_on(piece)))
        return sorted(found, key=lambda spot: (-spot.size, -spot.shape.length))

    def _stand_on(self, piece: Piece) -> Point3:
        """As near to its middle as the base can stand."""
        top = footprint(piece.shape)
        room = shapely.clip_by_rect(self.reached(piece.top), *top.bounds)
        inner = room.buffer(-0.02, 1)
        x, y = shapely.shortest_line(top.centroid, next(filter(None, (inner, room, top)))).coords[1]
        return x, y, piece.top

    def _drop(self, piece: Piece, edge: BaseGeometry) -> float:
        outside = footprint(piece.shape).buffer(self.radius, 2).boundary
        x, y = shapely.shortest_line(edge.interpolate(0.5, normalized=True), outside).coords[1]
        return piece.top - max((z for z in self.table.surfaces(x, y) if z < piece.top), default=0.0)


def _faces(sides: Floats, others: Floats) -> NDArray[np.bool_]:
    """Whether any of each other side lies to the left of its side, where the open ground is."""
    along, to = sides[:, 1:] - sides[:, :1], others - sides[:, :1]
    return np.asarray((along[..., 0] * to[..., 1] > along[..., 1] * to[..., 0]).any(axis=1))
