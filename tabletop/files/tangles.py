"""Limits on one shape's points."""

from collections.abc import Sequence

lazy import numpy as np
lazy import shapely

from tabletop.board import Point

MOST_POINTS = 50_000
MOST_CROSSINGS = 2000  # of a shape with itself
FIRST_POINTS = 200  # most scribbles show themselves within these, far more quickly


def check_length(points: Sequence[Point]) -> None:
    if len(points) > MOST_POINTS:
        raise ValueError(f"a shape has {len(points):,} points; the limit is {MOST_POINTS:,}")


def check_untangled(points: Sequence[Point]) -> None:
    """Refuses a scribble, whose footprint would take minutes and gigabytes to work out."""
    check_length(points)
    if len(points) ** 2 <= 2 * MOST_CROSSINGS:
        return
    if len(points) > 10 * FIRST_POINTS:
        check_untangled(points[:FIRST_POINTS])
    corners = np.array(points)
    if shapely.is_simple(shapely.linestrings(corners)):
        return
    edges = np.asarray(shapely.linestrings(np.stack([corners[:-1], corners[1:]], axis=1)))
    tree, crossings = shapely.STRtree(edges), 0
    for start in range(0, len(edges), 8):
        crossings += tree.query(edges[start : start + 8], "crosses").shape[1]
        if crossings > 2 * MOST_CROSSINGS:  # each is found from both of its edges
            raise ValueError(f"a shape crosses itself over {MOST_CROSSINGS:,} times")
