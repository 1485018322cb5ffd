"""Slow and obvious sight in plain shapely, to hold the fast paths against."""

from itertools import pairwise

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
        shares = np.sort([(bottom - eye[2]) / rise, (top - eye[2]) / rise], axis=0).clip(1e-9, 1).T
        ends = eye[:2] + shares[:, :, None] * way[:, None, :2]
        left, near, right, far = outline.bounds
        ask = ~hit & (shares[:, 0] < shares[:, 1])
        ask &= (ends.max(axis=1) >= (left, near)).all(axis=1) & (ends.min(axis=1) <= (right, far)).all(axis=1)
        shapely.prepare(outline)
        hit[ask] = shapely.intersects(outline, shapely.linestrings(ends[ask]))
    return hit


def blocked_exactly(bodies, eyes, points):
    """For each eye and point: whether the line enters the inside of the bodies' union, grazing and seams judged."""

    def section(z):
        return shapely.union_all([outline for outline, bottom, top in bodies if bottom <= max(z, 0) < top])

    starts = np.repeat(np.asarray(eyes, float), len(points), axis=0)
    way = np.tile(np.asarray(points, float), (len(eyes), 1)) - starts
    z, level = starts[:, 2], way[:, 2] == 0
    heights = sorted({z for _, bottom, top in bodies for z in (bottom, top)})
    hit = np.zeros(len(way), bool)
    for low, high in [*((z, z) for z in heights), *pairwise(heights)]:
        both = section(low + 1e-7) & section(high - 1e-7)
        inside = shapely.union_all([part for part in shapely.get_parts(both) if part.area]).buffer(-1e-7)
        shares = np.sort([(h - z) / np.where(level, 1, way[:, 2]) for h in (low, high)], axis=0).clip(0, 1).T
        shares[level] = np.outer((z == low) if low == high else (low < z) & (z < high), (0, 1))[level]
        ask = ~hit & (shares[:, 0] < shares[:, 1])
        shares += (1e-7, -1e-7)
        ends = starts[ask, None, :2] + shares[ask, :, None] * way[ask, None, :2]
        shapely.prepare(inside)
        hit[ask] = shapely.intersects(inside, shapely.linestrings(ends))
    return hit.reshape(len(eyes), len(points))


def visible_area(board, eye, height):
    """The board, less each body's top and bottom and sides as cast from the eye."""
    centre, rise = np.array(eye[:2]), height - eye[2]
    cast = []
    for outline, bottom, top in solids(board):
        if rise:
            first, last = np.sort([(bottom - eye[2]) / rise, (top - eye[2]) / rise]).clip(0, 1)
        else:
            first, last = 0, bottom <= height < top
        if last - first < 1e-8:
            continue
        near, far = 1 / last, 1 / max(first, 1e-5)
        cast.append(shapely.transform(outline, lambda xy, near=near: centre + (xy - centre) * near))
        for ring in shapely.get_rings(shapely.get_parts(outline)):
            for edge in pairwise(shapely.get_coordinates(ring) - centre):
                cast.append(
                    shapely.multipoints(centre + np.vstack([np.multiply(edge, k) for k in (near, far)])).convex_hull
                )
    table = shapely.box(0, 0, *board.size)
    cast = shapely.get_parts(shapely.intersection(cast, table, grid_size=1e-8)) if cast else np.array([table.centroid])
    return table.difference(shapely.union_all(cast[shapely.area(cast) > 0], grid_size=1e-8))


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
