import math
import random

import pytest
import shapely

from tabletop import Board, Piece
from tabletop.board import Circle, Line, Rect
from tabletop.board.transform import rotated, scaled
from tabletop.client.editor.checking import fault_in
from tabletop.client.editor.edits import Ref
from tabletop.client.editor.openings import cut_in, with_opening
from tabletop.geometry.shapes import footprint

WALLS = [
    Line(((10, 10), (20, 10)), 0.2),
    Line(((10, 10), (20, 10), (20, 18)), 0.4),
    Line(((10, 10), (20, 10), (20, 18), (10, 18), (10, 10)), 0.2),
    Rect(10, 10, 10, 0.5),
]


@pytest.mark.parametrize("wall", WALLS)
def test_a_wall_and_its_door_cover_what_the_wall_did_with_no_crack(wall):
    rng = random.Random(8)
    for _ in range(25):
        degrees = rng.choice((0, 90, rng.uniform(0, 360)))
        shape = rotated(wall, degrees, (15, 15))
        spot = rotated(Circle(rng.uniform(11.5, 18.5), 10.05, 1), degrees, (15, 15))
        before = Board("", (40, 40), (Piece.of("w", "wall", shape, height=3, elevation=1, tags=("group:4",)),))
        board, (new,) = with_opening(before, Ref("pieces", 0), cut_in(shape, (spot.x, spot.y), 1.5), "door")
        door = board.pieces[new.place]
        assert math.dist(*door.shape.points) == pytest.approx(1.5, abs=1e-4)
        assert (door.height, door.elevation, board.pieces[0].id) == (3, 1, "w")
        assert {piece.tags for piece in board.pieces} == {("group:4",)} and not fault_in(board, before)
        whole = shapely.union_all([footprint(piece.shape) for piece in board.pieces])
        assert whole.symmetric_difference(footprint(shape)).area < 1e-3
        assert whole.buffer(1e-12).geom_type == "Polygon"
        walls = shapely.union_all([footprint(piece.shape) for piece in board.pieces if piece is not door])
        assert walls.intersection(footprint(door.shape)).area < 2e-3


def test_a_door_near_an_end_slides_to_fit_and_one_as_long_as_the_wall_replaces_it():
    wall = Line(((0, 0), (4, 0)), 0.2)
    cut = cut_in(wall, (3.9, 0), 1.5)
    assert cut.opening.points == ((2.5, 0), (4, 0)) and cut.rest == (Line(((0, 0), (2.5, 0)), 0.2),)
    assert cut_in(wall, (2, 0), 9).rest == ()
    assert cut_in(wall, (1, 0), 9, to=(3, 0)).opening.points == ((1, 0), (3, 0))
    assert cut_in(Circle(0, 0, 3), (3, 0), 1.5) is None


def test_scaling_keeps_each_shapes_form():
    assert scaled(Rect(2, 2, 4, 1), 2, 3, (2, 2)) == Rect(2, 2, 8, 3)
    assert scaled(Circle(2, 2, 1), 2, 2, (0, 0)) == Circle(4, 4, 2)
    assert scaled(Line(((0, 0), (1, 1)), 0.2), 2, 3, (0, 0)) == Line(((0, 0), (2, 3)), 0.2)
