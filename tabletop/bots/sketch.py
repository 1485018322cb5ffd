"""Ways judged by eye, as a player does before reaching for the tape: on one level, and wide of the corners.

A sketch is far quicker than a route, and is never the last word: the rules measure every move.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure, Going, Piece, Point3, Route
from tabletop.geometry import bases
from tabletop.geometry.bases import EPSILON
from tabletop.geometry.routes.levels import Mover, is_step, slows, top_of
from tabletop.geometry.routes.rings import Floats, Ints, Nodes, Rings, lengths
from tabletop.geometry.shapes import footprint, line_length, united
from tabletop.table import Table
lazy from tabletop.bots.kernels.walking import Level, find_ways

WIDE = 0.03  # inches by which a corner is missed
ROUNDING = 0.1  # inches by which an outline is simplified, so that a round piece has few corners
SHY = 2.0  # inches by which a way goes round rough ground for choice, as a move across it is slow to measure
BLOCK = 32.0  # terrain is gathered in squares of this side, so that one gathering serves many sketches


class Sketch(NamedTuple):
    """Ways from the first node to the rest. `costs` has infinity for one with none."""

    z: float
    costs: Floats
    before: Ints
    nodes: Floats

    def _turns(self, node: int) -> list[int]:
        turns: list[int] = []
        while node := int(self.before[node]):
            turns.insert(0, node)
        return turns

    def _point(self, node: int) -> Point3:
        return float(self.nodes[node, 0]), float(self.nodes[node, 1]), self.z

    def corners(self, node: int) -> tuple[Point3, ...]:
        return tuple(map(self._point, self._turns(node)))

    def route(self, node: int) -> Route:
        way = [0, *self._turns(node), node]
        points = tuple(map(self._point, way))
        return Route(points, tuple(self.costs[way].tolist()), line_length(points))


class Ground:
    """Part of one level, as one size of base finds it."""

    def __init__(self, table: Table, mover: Mover, z: float, box: tuple[float, float, float, float]) -> None:
        (width, depth), radius, pieces = table.board.size, mover.radius, table.terrain.pieces_in(*box)
        self._z, self._radius = z, radius
        met = [(footprint(piece.shape), *terms) for piece in pieces if (terms := _terms(piece, mover, z))]
        corners = [_corners([shape for shape, *_ in met], [keep for _, keep, _, _ in met])]
        walls = [shape for shape, _, fee, _ in met if fee == math.inf]
        self._floor = None
        if z > EPSILON:
            self._floor = united([top_of(p.shape) for p in pieces if p.bears and abs(p.top - z) <= EPSILON])
            corners.append(Rings.of([self._floor.buffer(-WIDE, join_style="mitre")]).corners(inside=True))
            met += [] if self._floor.is_empty else [(self._floor, EPSILON, math.inf, 0.0)]
        turns = Nodes.joined(corners)
        if walls:
            buried = shapely.STRtree(walls).query(shapely.points(turns.xy), "dwithin", max(radius - WIDE, 0.0))[0]
            turns = turns.take(np.delete(np.arange(len(turns.xy)), buried))
        outlines = _outlines([shape for shape, *_ in met], np.array([terms for _, *terms in met]).reshape(-1, 3))
        room = np.array([radius, radius, width - radius, depth - radius])
        # An array that was laid out differently would be compiled for anew.
        self.level: Level = tuple(map(np.ascontiguousarray, (*outlines, np.hstack([turns.xy, turns.form]), room)))  # type: ignore[assignment]

    def bears(self, body: Figure) -> bool:
        """Not so for one on a ladder, to which a sketch is of no use."""
        return self._floor is None or bool(shapely.intersects_xy(self._floor, body.x, body.y))

    def bases(self, body: Figure, among: Sequence[Figure], limit: float) -> Floats:
        """Those within a move, as rows of x, y, how far the centre keeps from it, z and its width."""
        rows = []
        for b in among:
            if (apart := math.hypot(b.x - body.x, b.y - body.y)) < limit + b.base + b.length + body.base:
                keep = min(bases.outer_radius(b) + self._radius, apart - EPSILON)
                rows.append((b.x, b.y, keep if bases.share_height(body, b) else -math.inf, b.z, b.base))
        return np.array(rows, dtype=float).reshape(-1, 5)

    def way(self, body: Figure, goal: Point3, among: Sequence[Figure], limit: float) -> Route | None:
        if goal[2] != self._z or not self.bears(body):
            return None
        ends = np.array([body.position, goal], dtype=float)
        sketch = Sketch(self._z, *find_ways(self.level, self.bases(body, among, limit), ends, float(limit), SHY))
        return sketch.route(1) if sketch.costs[1] < math.inf else None


def ground_round(table: Table, body: Figure, going: Going, reach: float, middle: Point3 | None = None) -> Ground:
    """For ways on the figure's level that keep within this reach of it, or of another point."""
    (x, y, _), (width, depth), reach = middle or body.position, table.board.size, reach + body.base
    left, top, right, bottom = 0.0, 0.0, width, depth
    if width * depth > 4 * BLOCK**2:
        left, top = (max(0.0, (at - reach) // BLOCK * BLOCK) for at in (x, y))
        right, bottom = (min(size, ((at + reach) // BLOCK + 1) * BLOCK) for at, size in ((x, width), (y, depth)))
    return _ground(table, Mover.of(body, going), body.z, (left, top, right, bottom))


_ground = lru_cache(64)(Ground)


def _terms(piece: Piece, mover: Mover, z: float) -> tuple[float, float, float] | None:
    """How far the centre keeps from it, and the fee and the rate for not doing so; None if it is no hindrance."""
    if mover.meets([piece], z):
        return mover.radius + EPSILON, mover.toll(piece) if mover.vaults(piece) else math.inf, 0.0
    if piece.movement == "rough" and slows(piece, z):
        return 0.0, 0.0, mover.toll(piece)
    return (0.0, 0.0, 0.0) if is_step(piece, z) else None


def _corners(shapes: list[BaseGeometry], clearances: list[float]) -> Nodes:
    exact = np.array(shapes, dtype=object)
    simple = shapely.simplify(exact, ROUNDING)
    margins = shapely.hausdorff_distance(simple, exact) + clearances + WIDE
    return Rings.of(shapely.buffer(simple, margins, join_style="mitre", mitre_limit=1.5)).corners(inside=False)


def _outlines(shapes: list[BaseGeometry], terms: Floats) -> tuple[Floats, Ints, Floats]:
    rings, bounds = Rings.of(shapes), shapely.bounds(np.array(shapes, dtype=object))
    middles, spreads = (bounds[:, :2] + bounds[:, 2:]) / 2, lengths(bounds[:, 2:] - bounds[:, :2]) / 2 + terms[:, 0]
    edges = np.hstack([rings.xy[:-1], np.diff(rings.xy, axis=0)])[rings.joined]
    firsts = np.searchsorted(rings.owner[:-1][rings.joined], np.arange(len(shapes) + 1))
    return np.column_stack([middles, spreads, terms]), firsts, edges
