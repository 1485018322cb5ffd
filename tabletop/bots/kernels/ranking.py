"""What each spot in reach is worth to a figure: its attacks, its cover, and how far it gets on with its errand."""

import math

import numpy as np

from tabletop.board import STEP
from tabletop.bots.kernels.fire import BASE, trade_fire
from tabletop.bots.kernels.walking import Level, find_ways, is_open, pieces_round
from tabletop.geometry.kernels.jit import helper, inner, kernel
from tabletop.geometry.prisms import Solids
from tabletop.geometry.routes.rings import Floats, Ints

MOST_SPOTS = 90  # of the lattice
RING = 12  # spots at the full move
DETOUR = 1.3  # how much longer than the straight line a way to another level is taken to be, its climb aside
ELBOW = 0.05  # inches that a spot keeps from another base
SLACK = 1e-6

# For its best shot and charge, danger, an inch of height, and an inch of headway; and the shot that ends that need.
Weights = tuple[float, float, float, float, float, float]
Prize = tuple[float, float, float, float, float]  # for standing near a point: x, y, z, how near, and the worth


@inner
def _apart(points: Floats, i: int, x: float, y: float, z: float) -> float:
    return math.sqrt((points[i, 0] - x) ** 2 + (points[i, 1] - y) ** 2 + (points[i, 2] - z) ** 2)


@helper
def _places(picked: Floats, lattice: Floats, limit: float) -> Floats:
    """The figure's own place comes first."""
    x, y, z = picked[0, 0], picked[0, 1], picked[0, 2]
    near, count = np.empty(len(lattice), np.intp), 0
    for i in range(len(lattice)):
        near[count] = i
        count += _apart(lattice, i, x, y, z) <= limit
    every = count // MOST_SPOTS + 1
    places = np.empty((len(picked) + (count + every - 1) // every + RING, 3))
    for i in range(len(places) - RING):
        for axis in range(3):
            places[i, axis] = picked[i, axis] if i < len(picked) else lattice[near[every * (i - len(picked))], axis]
    for turn in range(RING):
        i, angle = len(places) - RING + turn, turn * math.tau / RING
        places[i, 0], places[i, 1], places[i, 2] = x + limit * math.cos(angle), y + limit * math.sin(angle), z
    return places


@helper
def _headway(level: Level, spots: Floats, walked: Floats, marks: Floats, limit: float) -> Floats:
    """The inches that each spot gains, by way of a mark that it has a clear line to."""
    near, headway = pieces_round(level, spots[0], limit), np.zeros(len(spots))
    for i in range(1, len(spots)):
        headway[i] = -1.2 * walked[i]
        for mark in range(len(marks), 0, -1):
            apart = _apart(spots, i, spots[mark, 0], spots[mark, 1], spots[mark, 2])
            gain, level_with = marks[mark - 1] - 1.2 * apart, spots[mark, 2] == spots[i, 2] == spots[0, 2]
            if gain > headway[i] and (apart == 0 or (level_with and is_open(level, near, spots[mark], spots[i]))):
                headway[i] = gain
    return headway


@kernel
def rank_spots(
    level: Level, solids: Solids, bases: Floats, fighters: Floats, friends: Floats, picked: Floats, marks: Floats,
    lattice: Floats, limit: float, borne: bool, trusted: bool, weights: Weights, prize: Prize,
) -> tuple[Floats, int, tuple[Floats, Ints, Floats]]:  # fmt: skip
    """The spots, the targets that it has already, and the plain ways.

    A spot is a row of x, y, z, the gain over staying put, the likely cost, its node among those ways, and its targets.
    `picked` are where the figure stands, then points as far along its trail as the `marks` say, then goals. They
    keep their places among the nodes, and are in reach if `trusted`. The best row is first.
    """
    places = _places(picked, lattice, limit)
    x, y, z = places[0, 0], places[0, 1], places[0, 2]
    costs, count = find_ways(level, bases, places, limit, 0.0)[0], 0
    for i in range(len(places)):
        if not borne or places[i, 2] != z:
            across = math.sqrt((places[i, 0] - x) ** 2 + (places[i, 1] - y) ** 2)
            costs[i] = DETOUR * across + max(abs(places[i, 2] - z) - STEP, 0.0)
        if i < len(picked) or costs[i] <= limit + SLACK:
            costs[count] = min(costs[i], limit) if trusted and i < len(picked) else costs[i]
            for axis in range(3):
                places[count, axis] = places[i, axis]
            count += 1
    spots, walked = places[:count], np.empty(count)
    for i in range(count):
        walked[i] = _apart(spots, i, x, y, z)

    fire, value = trade_fire(solids, fighters, spots, friends, walked), np.empty(count)
    shooting, striking, caution, height, pace, enough = weights
    best = 0.0
    for i in range(count):
        best = max(best, fire[0, i])
        value[i] = max(shooting * fire[0, i], striking * fire[1, i]) + height * spots[i, 2] - caution * fire[2, i]
        value[i] += prize[4] * (_apart(spots, i, prize[0], prize[1], prize[2]) <= prize[3])
    if len(marks) and best < enough:
        for i, inches in enumerate(_headway(level, spots, walked, marks, limit)):
            value[i] += pace * inches

    ranked, rows = np.empty((count, 7)), 0
    for i in range(1, count):
        free = walked[i] > ELBOW
        for base in range(len(bases)):
            room = (bases[base, 4] + fighters[0, BASE]) / 2 + ELBOW
            free &= _apart(spots, i, bases[base, 0], bases[base, 1], bases[base, 3]) > room
        if free:
            gain, row = np.rint((value[i] - value[0]) * 1e9) / 1e9, rows  # so that equals rank alike on any processor
            while row and ranked[row - 1, 3] < gain:
                for column in range(7):
                    ranked[row, column] = ranked[row - 1, column]
                row -= 1
            ranked[row, 0], ranked[row, 1], ranked[row, 2] = spots[i, 0], spots[i, 1], spots[i, 2]
            ranked[row, 3], ranked[row, 4], ranked[row, 5], ranked[row, 6] = gain, costs[i], i, fire[3, i]
            rows += 1
    return ranked[:rows], int(fire[3, 0]), find_ways(level, bases, spots, limit if borne else 0.0, math.inf)
