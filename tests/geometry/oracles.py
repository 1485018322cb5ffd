"""Slow and obvious sight in plain shapely, to hold the fast paths against."""

import numpy as np
import shapely

from tabletop.geometry.shapes import footprint


def solids(board, sights=("solid",)):
    return [(footprint(p.shape), p.elevation, p.top) for p in board.pieces if p.sight in sights]


def blocked(bodies, eye, points):
    """For each point: whether the stretch of the line to it at some body's heights meets that body in plan.

    Right for lines that graze nothing.
    """
    eye, points = np.asarray(eye, float), np.asarray(points, float)
    way = points - eye
    rise = np.where(way[:, 2] == 0, 1e-30, way[:, 2])
    hit = np.zeros(len(points), bool)
    for outline, bottom, top in bodies:
        shares = np.sort([(bottom - eye[2]) / rise, (top - eye[2]) / rise], axis=0).clip(0, 1).T
        ends = eye[:2] + shares[:, :, None] * way[:, None, :2]
        left, near, right, far = outline.bounds
        ask = ~hit & (shares[:, 0] < shares[:, 1])
        ask &= (ends.max(axis=1) >= (left, near)).all(axis=1) & (ends.min(axis=1) <= (right, far)).all(axis=1)
        shapely.prepare(outline)
        hit[ask] = shapely.intersects(outline, shapely.linestrings(ends[ask]))
    return hit


def blocked_exactly(bodies, eye, points):
    """For each point: whether the line enters the inside of the bodies' union. Grazing and seams are judged."""
    levels = sorted({z for _, bottom, top in bodies for z in (bottom, top)})
    layers = [(z, z) for z in levels] + list(zip(levels, levels[1:], strict=False))
    eye, points = np.asarray(eye, float), np.asarray(points, float)
    way = points - eye
    flat = way[:, 2] == 0
    hit = np.zeros(len(points), bool)
    for low, high in layers:
        under = shapely.union_all(
            [o for o, bottom, top in bodies if bottom <= max(low + (low < high) * 1e-6 - 1e-7, 0) < top]
        )
        over = shapely.union_all([o for o, bottom, top in bodies if bottom <= low + 1e-7 < top])
        inside = shapely.intersection(under, over).buffer(-1e-7, join_style="mitre")
        shares = (
            np.sort((np.array([[low], [high]]) - eye[2]) / np.where(flat, 1, way[:, 2]), axis=0).clip(0, 1).T
        )
        shares[flat] = (0, 1) if low < eye[2] < high or low == eye[2] == high else (0, 0)
        ask = shares[:, 0] < shares[:, 1]
        ends = eye[:2] + shares[ask, :, None] * way[ask, None, :2]
        shapely.prepare(inside)
        hit[ask] |= shapely.intersects(inside, shapely.convex_hull(shapely.multipoints(ends)))
    return hit


def eyes_of(viewer, target):
    """The three eyes of a viewer on a round base, and the unit vector to its right."""
    way = np.array([target.x - viewer.x, target.y - viewer.y])
    ux, uy = way / np.hypot(*way) if way.any() else (1, 0)
    right = np.array([-uy, ux, 0])
    return [np.array(viewer.eye) + right * side * 0.45 * viewer.base for side in (0, -1, 1)], right


def silhouette_points(target, right, count):
    """Evenly spread points on a round-based target's silhouette, in no rows that an edge could follow."""
    steps = np.arange(count) + 0.5
    across, up = steps / count - 0.5, steps * 0.6180339887498949 % 1
    return target.position + np.outer(across * target.base, right) + np.outer(up * target.stature, (0, 0, 1))
