"""Closing the hairline gaps that map makers leave between walls, through which sight would leak."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tabletop.board import Point

Polyline = list[Point]
MOST_NEIGHBOURS = 200_000  # pairs; past this the lines are a heap, not a drawing


def points_of(line: shapely.Geometry) -> Polyline:
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def tidied(line: Sequence[Point], shortest: float = 1e-3) -> Polyline:
    """Without edges too short to have a direction; empty if nothing is left. The ends stay where they are."""
    kept = list(line[:1])
    for point in line[1:]:
        if math.dist(point, kept[-1]) >= shortest:
            kept.append(point)
    return [*kept[:-1], line[-1]] if len(kept) > 1 else []


def loose_ends(lines: Sequence[Polyline]) -> int:
    """How many ends meet no other."""
    return list(Counter(line[at] for line in lines for at in (0, -1)).values()).count(1)


def chained(lines: Sequence[Polyline]) -> list[Polyline]:
    """Lines that meet end to end, as one; and a line drawn twice, once."""
    distinct = dict.fromkeys(tuple(min(line, line[::-1])) for line in lines)  # twins would merge into a flat ring
    return [points_of(part) for part in shapely.get_parts(shapely.line_merge(shapely.MultiLineString([*distinct])))]


def welded(lines: Sequence[Polyline], size: Point, reach: float, buried: float) -> tuple[list[Polyline], int]:
    """The lines with each end joined to any line or rim that it misses by `reach` or less, and how many were.

    Ends that miss each other meet at the earliest of them. An end within `buried` of a line's side is
    already inside that wall's thickness.
    """
    if not lines:
        return [], 0
    ends = np.array([line[at] for line in lines for at in (0, -1)])
    places, place_of = np.unique(ends, axis=0, return_inverse=True)
    spots = np.asarray(shapely.points(places))
    first, second = _neighbours(spots, spots, reach)
    links = coo_array((np.ones(len(first)), (first, second)), shape=(len(places), len(places)))
    group = connected_components(links, directed=False)[1][place_of.reshape(-1)]
    joints = ends[np.unique(group, return_index=True)[1]][group]
    mended = set(np.flatnonzero((joints != ends).any(axis=1)).tolist())
    moved = [
        [(ax, ay), *line[1:-1], (bx, by)]
        for line, (ax, ay, bx, by) in zip(lines, joints.reshape(-1, 4).tolist(), strict=True)
    ]

    # Near misses are judged as drawn, since closing one gap may widen another.
    owners = [(number, at) for number, line in enumerate(lines) for at in range(len(line) - 1)]
    tips = np.asarray(shapely.points(ends))
    drawn = np.asarray(shapely.linestrings([*pairwise(line) for line in lines]))
    along = [np.cumsum([0, *(math.dist(*edge) for edge in pairwise(line))]) for line in lines]
    result = [list(line) for line in moved]
    for end, edge in sorted(zip(*_neighbours(tips, drawn, reach).tolist(), strict=True)):
        (number, is_last), (other, at) = divmod(end, 2), owners[edge]
        run = along[number]
        if other == number and (run[-1] - run[at + 1] if is_last else run[at]) < 3 * reach:
            continue  # the stretch that leads up to this end
        tip = result[number][-2:] if is_last else result[number][1::-1]
        side = shapely.LineString(moved[other][at : at + 2])
        bridge = shapely.shortest_line(shapely.Point(tip[1]), side)
        if bridge.length > buried and not shapely.LineString(tip).intersects(side):
            result[number].insert(len(result[number]) if is_last else 0, points_of(bridge)[1])
            mended.add(end)
    rim = shapely.box(0, 0, *size).exterior
    for end, (x, y) in enumerate(joints.tolist()):
        if 0 < min(x, y, size[0] - x, size[1] - y) <= reach:
            number, is_last = divmod(end, 2)
            bridge = shapely.shortest_line(shapely.Point(x, y), rim)
            result[number].insert(len(result[number]) if is_last else 0, points_of(bridge)[1])
            mended.add(end)
    return result, len(mended)


def _neighbours(spots: NDArray[np.object_], others: NDArray[np.object_], reach: float) -> NDArray[np.int64]:
    tree, found, count = shapely.STRtree(others), [], 0
    for start in range(0, len(spots), 64):
        found.append(tree.query(spots[start : start + 64], "dwithin", reach) + np.array([[start], [0]]))
        count += found[-1].shape[1]
        if count > MOST_NEIGHBOURS:
            raise ValueError("too many walls lie on top of each other")
    return np.concatenate(found, axis=1)
