"""An empty board for the layout search to fill."""

from typing import Literal, get_args

from tabletop.board import Board, Objective, Point, Polygon, Zone
from tabletop.lab.grid import END_NAMES, end_zones

Zones = Literal["ends", "sides", "corners"]
MOST_OBJECTIVES = 9


def blank_board(size: Point = (60.0, 44.0), zones: Zones = "ends", objectives: int = 5) -> Board:
    """Two zones, and objectives that are equally far from both."""
    if zones not in get_args(Zones):
        raise ValueError(f"zones is one of {', '.join(get_args(Zones))}")
    if not 0 <= objectives <= MOST_OBJECTIVES:
        raise ValueError(f"there are from 0 to {MOST_OBJECTIVES} objectives")
    width, depth = size
    if zones == "corners":
        near = ((0.0, 0.0), (width / 2, 0.0), (0.0, depth / 2))
        far = tuple((width - x, depth - y) for x, y in near)
        areas = Zone(END_NAMES[0], Polygon(near)), Zone(END_NAMES[1], Polygon(far))
    else:
        areas = end_zones(size, max(1, round((max(size) if zones == "ends" else min(size)) / 5)), zones == "sides")
    flip = (width >= depth) == (zones == "sides")
    shares = [(0.33, 0.75), (0.33, 0.25), (0.5, 0.12), (0.15, 0.5)][: objectives // 2]
    shares = [(0.5, 0.5)] * (objectives % 2) + [one for x, y in shares for one in ((x, y), (1 - x, 1 - y))]
    spots = (((y, x) if flip else (x, y)) for x, y in shares)
    points = ((width / 2 + round((x - 0.5) * width), depth / 2 + round((y - 0.5) * depth), 0.0) for x, y in spots)
    return Board("", size, (), areas, tuple(Objective(f"Objective {n}", at) for n, at in enumerate(points, 1)))
