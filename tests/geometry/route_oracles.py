"""Slow, plain ways to judge a route, which share nothing with the router."""

import math
import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from tabletop.board import Circle, Figure, Line, Piece, Rect
from tabletop.geometry.shapes import base_outline, footprint
from tests.boards import random_board

STEP = 0.5 + 1e-6


def rugged_board(seed, size=(20, 20), features=7):
    """A random board with a hill, a bridge off it, a crater, ladders and climbable pieces as well."""
    rng = random.Random(seed)
    board = random_board(seed, size, features, aligned=seed % 3 == 0)
    pieces = [replace(piece, climbable=rng.random() < 0.2) for piece in board.pieces]
    more = []
    for piece in board.pieces:
        if piece.bears and piece.top > 1 and rng.random() < 0.5:
            edge = footprint(piece.shape).buffer(0.2, join_style="mitre").exterior
            at = rng.uniform(0, edge.length - 1)
            ends = tuple(edge.interpolate(at + step).coords[0] for step in (0, 1))
            more.append(("ladder", Line(ends, 0.4), {"height": piece.top}))
    x, y = rng.uniform(0, size[0] - 9), rng.uniform(0, size[1] - 9)
    tiers = rng.choice([0, 2, 4])
    more += [("block", Rect(x + i, y, 6 - i, 4), {"height": 0.5 * (i + 1)}) for i in range(tiers)]
    more += [("floor", Rect(x + 4, y + 4, 2, 5), {"elevation": 1.8})] * (tiers == 4)
    more.append(("crater", Circle(rng.uniform(0, size[0]), rng.uniform(0, size[1]), 2), {"cost": 3}))
    pieces += [Piece.of(f"m{i}", kind, shape, **rest) for i, (kind, shape, rest) in enumerate(more)]
    return replace(board, pieces=tuple(pieces))


def spots(table, rng, count, among=(), z=None, **traits):
    """Figures that fit, with their centres over a surface."""
    found = []
    for _ in range(300 * count):
        x, y = (rng.uniform(0, side) for side in table.board.size)
        levels = [level for level in table.surfaces(x, y) if z is None or abs(level - z) < 1e-6]
        if levels and table.fits(figure := Figure(x, y, rng.choice(levels), **traits), among):
            found.append(figure)
        if len(found) == count:
            break
    return found


def in_the_way(board, a, z, movement="blocks"):
    return [
        piece
        for piece in board.pieces
        if piece.movement == movement and piece.top > z + STEP and piece.elevation < z + a.stature - 1e-6
    ]


def outline(pieces):
    shape = shapely.union_all([shapely.Polygon(), *(footprint(piece.shape) for piece in pieces)])
    shapely.prepare(shape)
    return shape


def rate(board, x, y, z):
    """What an inch costs at each point."""
    rates = np.ones(len(x))
    for piece in board.pieces:
        if piece.movement == "rough" and piece.elevation < z + STEP and piece.top > z + 1e-6:
            inside = shapely.contains_xy(footprint(piece.shape), x, y)
            rates[inside] = np.maximum(rates[inside], piece.cost or 2)
    return rates


def audit(table, a, route, among=()):
    """Asserts that the route can be walked as given, for the cost given."""
    board, radius = table.board, a.base / 2
    assert route.points[0] == a.position
    assert table.fits(a.at(*route.end), among)
    climbed = [board.by_id[crossing.piece] for crossing in route.crossings]
    climbed = outline(piece for piece in climbed if piece.movement == "climb" or piece.climbable)
    ladders = outline(piece for piece in board.pieces if piece.movement == "climb")
    length = 0.0
    for (p, q), (before, after) in zip(pairwise(route.points), pairwise(route.costs), strict=True):
        stride, cost, rise = math.dist(p[:2], q[:2]), after - before, abs(q[2] - p[2])
        line = shapely.LineString([p[:2], q[:2]]) if stride else shapely.Point(p[:2])
        assert not (stride > 1e-9 and rise)
        assert radius - 0.02 <= min(*q[:2], board.size[0] - q[0], board.size[1] - q[1])
        for z in np.linspace(p[2], q[2], 9 if rise > STEP else 1):
            for piece in in_the_way(board, a, z):
                hatch = rise and piece.bears and ladders.dwithin(footprint(piece.shape), 0.02)
                assert hatch or footprint(piece.shape).distance(line) >= radius - 0.02, (piece, p, q)
            for b in among:
                if z < b.z + b.height - 1e-6 and b.z < z + a.height - 1e-6:
                    assert base_outline(b).distance(line) >= radius - 0.02, (b, p, q)
        climbing = climbed.dwithin(line, radius + 0.02)
        if rise:
            assert (cost == 0 and rise <= STEP) or (climbing and math.isclose(cost, rise, abs_tol=1e-6)), (p, q)
        elif stride > 1e-9:
            x, y = np.linspace(p[:2], q[:2], 41)[1::2].T
            floor = outline(piece for piece in board.pieces if piece.bears and abs(piece.top - p[2]) < 1e-5)
            assert p[2] == 0 or climbing or floor.buffer(1e-3).covers(line), (p, q)
            assert climbing or stride < 0.05 or abs(cost - stride * rate(board, x, y, p[2]).mean()) < 0.005, (p, q)
        elif cost > 1e-6:
            assert outline(in_the_way(board, a, p[2], "vault")).dwithin(line, radius + 0.02), p
        length += stride + (rise if cost else 0)
    assert math.isclose(length, route.length, abs_tol=1e-4)
    for piece in board.pieces:
        for p, q in pairwise(route.points):
            if piece in in_the_way(board, a, p[2], "vault") and p[:2] != q[:2]:
                over = footprint(piece.shape).dwithin(shapely.LineString([p[:2], q[:2]]), radius - 0.02)
                assert not over or piece.id in {crossing.piece for crossing in route.crossings}


def shortest_on_a_level(board, a, goals, among):
    """By every line between points round every corner. Nothing is vaulted, and no step is taken."""
    radius, (width, depth) = a.base / 2, board.size
    walls = outline(in_the_way(board, a, a.z) + in_the_way(board, a, a.z, "vault"))
    others = [base_outline(b) for b in among if a.z < b.z + b.height and b.z < a.z + a.height]
    walls = shapely.union_all([walls, *others])
    floor = shapely.box(radius, radius, width - radius, depth - radius).buffer(1e-6, join_style="mitre")
    if a.z:
        floor &= outline(p for p in board.pieces if p.bears and abs(p.top - a.z) < 1e-6).buffer(1e-6, 1)
    shapely.prepare([walls, floor])
    round_corners = walls.buffer(radius + 0.008, 6).simplify(0.002)
    xy = np.vstack([[f.position[:2] for f in [a, *goals]], shapely.get_coordinates([round_corners, floor])])
    i, j = np.triu_indices(len(xy), 1)
    on = shapely.intersects_xy(floor, xy)
    i, j = i[on[i] & on[j]], j[on[i] & on[j]]
    lines = shapely.linestrings(np.stack([xy[i], xy[j]], axis=1))
    clear = ~shapely.intersects(walls, lines)
    clear[clear] = shapely.covers(floor, lines[clear]) & ~shapely.dwithin(walls, lines[clear], radius - 1e-6)
    graph = coo_array((shapely.length(lines[clear]) + 1e-12, (i[clear], j[clear])), (len(xy), len(xy)))
    return dijkstra(graph, directed=False, indices=0)[1 : 1 + len(goals)]


class Lattice:
    """Short strides between the points of a fine grid on every level, with steps, rough ground and vaults.

    It keeps a margin from everything, so each way that it finds is open, if a little long.
    """

    def __init__(self, table, a, spacing=0.25):
        board, radius = table.board, a.base / 2 + 0.1
        xs, ys = (np.arange(radius, side - radius, spacing) + 0.003 for side in board.size)
        x, y = (each.ravel() for each in np.meshgrid(xs, ys, indexing="ij"))
        grid, points = np.arange(len(x)).reshape(len(xs), len(ys)), shapely.points(x, y)
        bearers = [piece for piece in board.pieces if piece.bears]
        levels = sorted({0.0, *(round(piece.top, 6) for piece in bearers)})
        free, astride, rates = [], [], []
        for z in levels:
            on = shapely.contains_xy(outline(p for p in bearers if abs(p.top - z) < 1e-5), x, y) | (z == 0)
            on &= ~shapely.contains_xy(outline(p for p in bearers if z + 1e-5 < p.top <= z + STEP), x, y)
            on[on] = ~shapely.dwithin(outline(in_the_way(board, a, z)), points[on], radius)
            free.append(on)
            barriers = in_the_way(board, a, z, "vault")
            astride.append([shapely.dwithin(footprint(p.shape), points, radius) for p in barriers])
            rates.append(rate(board, x, y, z))
        edges = []
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, -1), (1, 2), (1, -2)]:
            i = grid[: len(xs) - dx, max(0, -dy) : len(ys) - max(0, dy)].ravel()
            j, stride = i + dx * len(ys) + dy, spacing * math.hypot(dx, dy)
            for m, n in np.ndindex(len(levels), len(levels)):
                if abs(levels[m] - levels[n]) <= STEP and (m == n or abs(dx) + abs(dy) == 1):
                    p, q = (each[free[m][i] & free[n][j]] for each in (i, j))
                    cost = stride * np.maximum(rates[m][p], rates[n][q])
                    if m == n:
                        cost += sum(0.5 * (zone[p] != zone[q]) for zone in astride[m])
                    else:
                        cost += sum(1.0 * (zone[p] | zone[q]) for zone in astride[m] + astride[n])
                    edges.append((cost, p + m * len(x), q + n * len(x)))
        cost, i, j = (np.concatenate(column) for column in zip(*edges, strict=True))
        self._graph = coo_array((cost, (i, j)), (len(levels) * len(x),) * 2).tocsr()
        self._open = np.concatenate(free).nonzero()[0]
        self._xyz = np.column_stack([np.tile(x, len(levels)), np.tile(y, len(levels)), np.repeat(levels, len(x))])
        self._table, self._a = table, a

    def costs(self, rng, count):
        """A figure on the grid, other places on it where that fits, and the cost of each."""
        ids = [i for i in rng.sample(self._open.tolist(), 3 * count) if self._table.fits(self._figure(i))]
        costs = dijkstra(self._graph, directed=False, indices=ids[0])
        return self._figure(ids[0]), [self._figure(i).position for i in ids[1:count]], costs[ids[1:count]]

    def _figure(self, node):
        return self._a.at(*self._xyz[node].tolist())
