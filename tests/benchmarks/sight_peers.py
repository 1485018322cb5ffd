"""Sight beside Embree and CGAL.

Each comparison gives our seconds and the peer's for the same work on one thread, or None if the board has
nothing to compare. The peers' scenes, rays and points are made before their clock starts, and their results
are left as they come. We are timed through `Table`, which keeps no results. Where the two should agree, that
is checked.
"""

import dataclasses
import json
import math
import operator
import os
import random
import subprocess
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely

from tabletop import Figure, Table
from tabletop.geometry.shapes import footprint
from tests.geometry import oracles

ROUNDS = 5
MOST_PAIRS = 3_000_000  # on a big lattice, a random sample of the eyes looks at every point


def cpu_seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def race(ours, theirs, their_clock=cpu_seconds):
    """The best CPU time of each, taking turns after a round that warms both."""
    _, *rounds = [(cpu_seconds(ours), their_clock(theirs)) for _ in range(1 + ROUNDS)]
    return tuple(map(min, zip(*rounds, strict=True)))


def standing_places(board, upper):
    """The centres of 1 in cells with room for an eye: on the ground, or on top of floors and blocks."""
    x, y = (axis.ravel() for axis in np.meshgrid(*(np.arange(0.5, side) for side in board.size)))
    levels = [(np.ones(len(x), bool), 0.0)]
    if upper:
        levels = [(shapely.contains_xy(footprint(p.shape), x, y), p.top) for p in board.pieces if p.bears]
    places = np.vstack([np.empty((0, 3)), *(np.column_stack([x[on], y[on], np.full(on.sum(), z)]) for on, z in levels)])
    for outline, bottom, top in oracles.solids(board):
        level = (bottom < places[:, 2] + 1.5) & (top > places[:, 2] + 1e-6)
        places = places[~(level & shapely.intersects_xy(outline, places[:, 0], places[:, 1]))]
    return places


def embree_scene(board):
    from embreex import mesh_construction, rtcore_scene

    triangles = []
    for outline, bottom, top in oracles.solids(board):
        for cap in shapely.get_parts(shapely.constrained_delaunay_triangles(outline)):
            corners = shapely.get_coordinates(cap)[:3]
            triangles += [[(*corner, z) for corner in corners] for z in (bottom, top) if z > 0]
        for ring in shapely.get_rings(shapely.get_parts(outline)):
            corners = shapely.get_coordinates(ring)
            for a, b in pairwise(corners):
                triangles += [[(*a, bottom), (*b, bottom), (*b, top)], [(*a, bottom), (*b, top), (*a, top)]]
    scene = rtcore_scene.EmbreeScene()
    mesh_construction.TriangleMesh(scene, np.array(triangles, np.float32))
    return scene


def embree_job(scene, eyes, points):
    """A function that casts a ray from each eye to each point; -1 is a clear one."""
    origins = np.repeat(eyes, len(points), axis=0)
    ways = np.tile(points, (len(eyes), 1)) - origins
    lengths = np.linalg.norm(ways, axis=1)
    origins, ways, lengths = (a.astype(np.float32) for a in (origins, ways / lengths[:, None], lengths))
    return lambda: scene.run(origins, ways, dists=lengths, query="OCCLUDED")


def intervisibility(board, upper):
    """Seconds a pair. From upper floors, the points are those of every level."""
    places, ground = standing_places(board, upper), standing_places(board, False)
    if not len(places):
        return None
    points = np.add(np.vstack([ground, places]) if upper else ground, (0, 0, 1))
    eyes = np.add(np.random.default_rng(0).permutation(places)[: MOST_PAIRS // len(points)], (0, 0, 1.35))
    table, cast = Table(board), embree_job(embree_scene(board), eyes, points)
    agreed = (table.intervisibility(eyes, points).ravel() == (cast() == -1)).mean()
    assert agreed > 0.995, f"Embree agrees on only {agreed:.2%} of pairs"
    ours, theirs = race(lambda: table.intervisibility(eyes, points, threads=1), cast)
    return ours / len(eyes) / len(points), theirs / len(eyes) / len(points)


def sight(board, upper, count=400):
    """Seconds a pair of figures. Upstairs, one of the two, or by chance both, is on an upper floor."""
    rng, table, scene = random.Random(0), Table(board), embree_scene(board)
    places = standing_places(board, upper).tolist()
    others = standing_places(board, False).tolist() + places * upper
    pairs = []
    while places and len(pairs) < count:
        pair = [Figure(*rng.choice(places)), Figure(*rng.choice(others))]
        if 3 <= math.dist(pair[0].position[:2], pair[1].position[:2]) <= 24 and all(map(table.fits, pair)):
            pairs.append(rng.sample(pair, 2))
    if not pairs:
        return None
    casts = []
    for a, b in pairs:
        eyes, right = oracles.eyes_of(a, b)
        casts.append(embree_job(scene, eyes, oracles.silhouette_points(b, right, 1000)))
    sampled = [(cast() != -1).reshape(3, -1).mean(axis=1).min() for cast in casts]
    error = np.abs(np.subtract([table.sight(a, b).hidden for a, b in pairs], sampled))
    assert error.mean() < 0.005, f"Embree differs by {error.mean():.3f} on average"
    ours, theirs = race(lambda: [table.sight(a, b).hidden for a, b in pairs], lambda: [cast() for cast in casts])
    return ours / count, theirs / count


def visible_area(board, upper, tall=False):
    """Seconds an area. CGAL knows no heights: each solid piece is a hole, bar floors and blocks when upstairs."""
    if not (python := os.environ.get("CGAL_PYTHON")):
        raise ModuleNotFoundError(name="CGAL_PYTHON")
    solid = [piece for piece in board.pieces if piece.sight == "solid"]
    holes = shapely.union_all([footprint(p.shape) for p in solid if not (upper and p.bears)], grid_size=1e-6)
    free = max(shapely.get_parts(shapely.box(0, 0, *board.size) - holes), key=shapely.area)
    free = shapely.orient_polygons(free)
    places = standing_places(board, upper)
    places = np.random.default_rng(0).permutation(places[shapely.contains_xy(free, places[:, 0], places[:, 1])])
    if not len(places):
        return None
    if tall:
        board = dataclasses.replace(board, pieces=tuple(dataclasses.replace(p, elevation=0, height=20) for p in solid))
    count = max(100, 30_000 // max(len(solid), 30))  # enough for a round to outlast the clock's noise
    table, figures = Table(board), [Figure(*place) for place in places[:count].tolist()]
    rings = [ring.coords[:-1] for ring in (free.exterior, *free.interiors)]
    command = [python, "-P", Path(__file__).with_name("cgal_peer.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as cgal:

        def ask(question=None):
            print(json.dumps(question), file=cgal.stdin, flush=True)
            return json.loads(cgal.stdout.readline())

        areas = ask([rings, [(a.x, a.y) for a in figures]])
        if tall:
            found = [table.visible_area(a).area for a in figures]
            assert np.allclose(found, areas, rtol=1e-3), "CGAL finds other areas"
        ours, theirs = race(lambda: [table.visible_area(a, a.z + 1) for a in figures], ask, their_clock=operator.call)
    return ours / len(figures), theirs / len(figures)
