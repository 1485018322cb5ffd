"""The first route from a new spot, beside extremitypathfinder on the same window.

Each of our routes is the first that its table is asked for, so no graph is reused. The peer is handed its
obstacles ready widened, with arcs as coarse as a route's tolerance allows, and is timed on building and asking.
"""

import math
import random
import time

import shapely

from tabletop import Figure, Table
from tabletop.board import Going
from tabletop.geometry.footing import obstructs
from tabletop.geometry.shapes import footprint

LIMIT = 12.0


def compare(board, moves=12, seed=0, *, raised=False):
    """Our mean seconds and the peer's. `raised` starts each move on an upper floor."""
    from extremitypathfinder import PolygonEnvironment

    ours, theirs = [], []
    for a, goal, room in _moves(board, moves + 1, random.Random(seed), raised):
        table = Table(board)
        began = time.perf_counter()
        table.route(a, goal, limit=LIMIT)
        ours.append(time.perf_counter() - began)

        outline, holes = room.exterior.coords[:-1], [ring.coords[:-1] for ring in room.interiors]
        began = time.perf_counter()
        peer = PolygonEnvironment(outline, holes, validate=False)
        _, length = peer.find_shortest_path((a.x, a.y), goal, verify=False)
        theirs.append(time.perf_counter() - began)

        # The peer knows nothing of rough ground.
        route = table.route(a, goal, going=Going(rough=1, vault=0))
        if route and length and all(piece.cost is None for piece in board.pieces) and route.length > length + 0.1:
            raise AssertionError(f"From {a} to {goal}: {route.length}, but the peer found {length}")
    # The first move warms both sides up.
    return (sum(ours[1:]) / moves, sum(theirs[1:]) / moves) if len(ours) > moves else None


def _moves(board, count, rng, raised):
    """A figure, a goal in range on its level, and the room round it for the base's centre."""
    table, (width, depth) = Table(board), board.size
    floors = [piece for piece in board.pieces if piece.kind == "floor"]
    for _ in range(10_000 if floors or not raised else 0):
        floor = rng.choice(floors) if raised else None
        left, top, right, bottom = footprint(floor.shape).bounds if floor else (0, 0, width, depth)
        a = Figure(rng.uniform(left, right), rng.uniform(top, bottom), floor.top if floor else 0.0)
        turn, distance = rng.uniform(0, math.tau), rng.uniform(1 if raised else 3, LIMIT - 1)
        goal = (a.x + distance * math.cos(turn), a.y + distance * math.sin(turn))
        if not (table.fits(a) and table.fits(a.at(*goal))):
            continue
        radius = a.base / 2
        window = shapely.box(a.x - LIMIT, a.y - LIMIT, a.x + LIMIT, a.y + LIMIT)
        window &= shapely.box(radius, radius, width - radius, depth - radius)
        if floor:
            window &= shapely.union_all([footprint(p.shape) for p in floors if p.top == floor.top])
        near = [footprint(piece.shape) for piece in board.pieces if obstructs(piece, a)]
        near = [shape.buffer(radius, 4) for shape in near if shape.dwithin(window, radius)]
        for room in shapely.get_parts(window - shapely.union_all([shapely.Polygon(), *near])):
            if shapely.contains_xy(room, [a.x, goal[0]], [a.y, goal[1]]).all():
                yield a, goal, shapely.orient_polygons(room)
                count -= 1
        if not count:
            return
