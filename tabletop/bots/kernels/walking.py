"""Ways across one level that turn only at given corners."""

import math

import numpy as np

from tabletop.board import Point3
from tabletop.geometry.kernels.jit import helper, inner, kernel
from tabletop.geometry.routes.rings import Floats, Ints

# A row of `pieces`: a circle round it, how far a line must keep from it, and the prices of crossing it.
X, Y, SPREAD, CLEARANCE, FEE, RATE = range(6)
GIVE = 0.025  # inches of overlap forgiven to a way that needn't be plain
MOST_CORNERS = 800  # past this many in range there is no sketch, as it would be no quicker than a real search
_BASE_CORNERS = 6
# The pieces; each one's first edge; edges as x, y, dx, dy; corners as x, y, `Nodes.form`; the box for the centre.
Level = tuple[Floats, Ints, Floats, Floats, Floats]


@inner
def _off(x: float, y: float, dx: float, dy: float) -> float:
    """The square of the distance from (x, y) to the segment from the origin to (dx, dy)."""
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy + 1e-30), 0.0), 1.0)
    return (x - share * dx) ** 2 + (y - share * dy) ** 2


@inner
def _price(x: float, y: float, dx: float, dy: float, level: Level, near: Ints, shy: float) -> float:
    """What terrain makes a line cost, with `shy` added for each piece that it enters."""
    pieces, firsts, edges, _, _ = level
    plain = shy == math.inf
    cost = length = math.sqrt(dx * dx + dy * dy)
    for piece in near:
        aside = (pieces[piece, X] - x) * dy - (pieces[piece, Y] - y) * dx
        if abs(aside) > pieces[piece, SPREAD] * length:  # most are ruled out here, with no division
            continue
        if _off(pieces[piece, X] - x, pieces[piece, Y] - y, dx, dy) > pieces[piece, SPREAD] ** 2:
            continue
        keep = pieces[piece, CLEARANCE]
        least, within, met = max(keep - (0.0 if plain else GIVE), 0.0) ** 2, 0.0, False
        for edge in range(firsts[piece], firsts[piece + 1]):
            u, v, du, dv = edges[edge, 0] - x, edges[edge, 1] - y, edges[edge, 2], edges[edge, 3]
            left, slant = dx * v - dy * u, dx * dv - dy * du
            if (left > 0) != (left + slant > 0):
                share = (u * dv - v * du) / slant
                within += math.copysign(min(max(share, 0.0), 1.0), slant)
                met = keep > 0 and 0 <= share <= 1
                cost += shy if slant > 0 and 0 <= share <= 1 else 0.0
            if keep > 0 and not met:
                met = min(_off(u, v, dx, dy), _off(-u, -v, du, dv), _off(dx - u, dy - v, du, dv)) < least
            if met:
                break
        if met or (keep == 0 and abs(within) > 1e-9):
            cost += math.inf if plain else pieces[piece, FEE] + pieces[piece, RATE] * abs(within) * length
            if cost == math.inf:
                break
    return cost


@helper
def _within(rows: Floats, margins: Floats, start: Floats, aim: Floats, length: float) -> Ints:
    """The rows that come this near to some way from `start` to `aim` of this length."""
    found, count = np.empty(len(rows), np.intp), 0
    for row in range(len(rows)):
        x, y = rows[row, 0], rows[row, 1]
        if max(abs(2 * x - start[0] - aim[0]), abs(2 * y - start[1] - aim[1])) > length + 2 * margins[row]:
            continue
        there = math.sqrt((x - start[0]) ** 2 + (y - start[1]) ** 2)
        if there + math.sqrt((x - aim[0]) ** 2 + (y - aim[1]) ** 2) <= length + 2 * margins[row]:
            found[count] = row
            count += 1
    return found[:count]


@inner
def _grazes(nodes: Floats, corner: int, other: int) -> bool:
    x, y = nodes[other, 0], nodes[other, 1]
    linear = nodes[corner, 2] * x + nodes[corner, 3] * y + nodes[corner, 7]
    return bool(linear + nodes[corner, 4] * x * x + nodes[corner, 5] * y * y + nodes[corner, 6] * x * y >= -1e-6)


@kernel
def find_ways(level: Level, bases: Floats, ends: Floats, limit: float, shy: float) -> tuple[Floats, Ints, Floats]:
    """From the first of the `ends`: the cost of each node, the node before it, and the nodes, which begin with those.

    `bases` are rows that begin with x, y and how far the centre keeps from them. An infinitely `shy` way is plain:
    it has no rough ground, step or vault, so each leg of it is a beeline.
    """
    pieces, _, _, corners, room = level
    count, aimed = len(ends), len(ends) == 2
    aim, length = (ends[1], limit) if aimed else (ends[0], 2 * limit)
    near = _within(pieces, pieces[:, SPREAD], ends[0], aim, length)
    met = _within(bases, bases[:, 2], ends[0], aim, length)
    turns = _within(corners, np.zeros(len(corners)), ends[0], aim, length)
    turns = turns[: 0 if len(turns) > MOST_CORNERS else len(turns)]
    nodes = np.zeros((count + len(turns) + _BASE_CORNERS * len(met), 8))
    for node in range(len(nodes)):
        if node < count:
            nodes[node, 0], nodes[node, 1] = ends[node, 0], ends[node, 1]
        elif node < count + len(turns):
            for column in range(8):
                nodes[node, column] = corners[turns[node - count], column]
        else:
            turn = node - count - len(turns)
            base, angle = met[turn // _BASE_CORNERS], turn * math.tau / _BASE_CORNERS
            out = bases[base, 2] / math.cos(math.pi / _BASE_CORNERS) + GIVE
            nodes[node, 0] = bases[base, 0] + out * math.cos(angle)
            nodes[node, 1] = bases[base, 1] + out * math.sin(angle)

    cost, before = np.full(len(nodes), math.inf), np.zeros(len(nodes), np.intp)
    left, done = np.zeros(len(nodes)), np.zeros(len(nodes), np.bool_)
    for node in range(1, len(nodes)):
        x, y = nodes[node, 0], nodes[node, 1]
        done[node] = not (room[0] <= x <= room[2] and room[1] <= y <= room[3])
        left[node] = math.sqrt((x - aim[0]) ** 2 + (y - aim[1]) ** 2) if aimed else 0.0
    here, cost[0] = 0, 0.0
    while here >= 0:
        done[here] = True
        x, y, best, hope = nodes[here, 0], nodes[here, 1], -1, math.inf
        for node in range(1, len(nodes)):
            if done[node]:
                continue
            dx, dy = nodes[node, 0] - x, nodes[node, 1] - y
            most = min(cost[node] - 1e-9, limit + 1e-7 - left[node]) - cost[here]
            if most > 0 and dx * dx + dy * dy < most * most:
                # An end may lie between a wall and its corners, which stand a little off it.
                clear = (here == 0) | (node < count) | (_grazes(nodes, here, node) & _grazes(nodes, node, here))
                if clear:
                    for base in met:
                        clear &= _off(bases[base, 0] - x, bases[base, 1] - y, dx, dy) >= bases[base, 2] ** 2
                price = _price(x, y, dx, dy, level, near, shy) if clear else math.inf
                if price < most:
                    cost[node], before[node] = cost[here] + price, here
            if node >= count and cost[node] + left[node] < hope - 1e-9:
                best, hope = node, cost[node] + left[node]
        here = -1 if aimed and cost[1] <= hope else best
    return cost, before, nodes


@helper
def pieces_round(level: Level, middle: Floats, reach: float) -> Ints:
    return _within(level[0], level[0][:, SPREAD], middle, middle, 2 * reach)


@helper
def is_open(level: Level, near: Ints, start: Floats, end: Floats) -> bool:
    """Whether none of these pieces bars the straight line in plan."""
    return _price(start[0], start[1], end[0] - start[0], end[1] - start[1], level, near, 0.0) < math.inf


@kernel
def nearest_of(points: Floats, to: Point3) -> tuple[int, float]:
    """Which point is nearest, and how near."""
    nearest, least = 0, math.inf
    for i in range(len(points)):
        apart = (points[i, 0] - to[0]) ** 2 + (points[i, 1] - to[1]) ** 2 + (points[i, 2] - to[2]) ** 2
        if apart < least:
            nearest, least = i, apart
    return nearest, math.sqrt(least)


@kernel
def rejoin(level: Level, borne: bool, start: Point3, points: Floats, stride: float) -> Floats:
    """These points, after others a stride apart that lead straight to them; or none, if terrain bars that way."""
    length = math.sqrt((points[0, 0] - start[0]) ** 2 + (points[0, 1] - start[1]) ** 2 + (points[0, 2] - start[2]) ** 2)
    steps = max(1, math.ceil(length / stride - 0.5))
    joined = np.empty((steps + len(points), 3))
    for i in range(len(joined)):
        for axis in range(3):
            on_the_way = start[axis] + (points[0, axis] - start[axis]) * i / steps
            joined[i, axis] = on_the_way if i < steps else points[i - steps, axis]
    if length > stride:
        near = pieces_round(level, joined[0], length)
        if not (borne and points[0, 2] == start[2] and is_open(level, near, joined[0], points[0])):
            return joined[:0]
    return joined
