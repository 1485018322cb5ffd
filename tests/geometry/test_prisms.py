import random

import pytest
import shapely
from pytest import approx

from tabletop.board import Line, Polygon
from tabletop.geometry.prisms import Prisms, convex_parts
from tabletop.geometry.shapes import footprint
from tests.boards import random_board


def scribbles():
    rng = random.Random(0)
    yield Polygon(((3, 2), (5, 3), (1, 3), (2, 1), (6, 5), (3, 2), (5, 3), (1, 0)))  # goes back over itself
    for _ in range(150):
        points = tuple((rng.randint(0, 6), rng.randint(0, 6)) for _ in range(rng.randint(3, 12)))
        yield from (Polygon(points), Line(points, 0.3))


def test_convex_parts_tile_any_footprint():
    for shape in scribbles():
        parts = [shapely.Polygon(corners) for corners in convex_parts(shape)]
        assert sum(part.convex_hull.area for part in parts) == approx(footprint(shape).area, abs=1e-6), shape


@pytest.mark.parametrize("seed", range(3))
def test_the_index_misses_no_prism_near_a_line(seed):
    rng, prisms = random.Random(seed), Prisms(random_board(seed, (60, 44), 60).pieces)
    outlines = [shapely.Polygon(corners) for corners, _, _ in prisms.items]
    for _ in range(200):
        a, b = ((rng.uniform(-20, 80), rng.uniform(-20, 60)) for _ in range(2))
        near = shapely.dwithin(outlines, shapely.LineString([a, b]), 0.7).nonzero()[0]
        assert set(near) <= set(prisms.along(*a, *b, 0.7))
