import pytest
from shapely import affinity

from tabletop.board import Circle, Line, Objective, Piece, Polygon, Rect, Zone
from tabletop.board.transform import centre_of, mirrored, moved, rotated
from tabletop.geometry.shapes import footprint

SHAPES = [Rect(1, 2, 4, 1.5), Circle(3, 3, 1), Line(((0, 0), (4, 0), (4, 3)), 0.3), Polygon(((0, 0), (5, 1), (1, 3)))]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_transform_agrees_with_shapely(shape):
    area = footprint(shape)
    pairs = [
        (moved(shape, 2, -1), affinity.translate(area, 2, -1)),
        (mirrored(shape, "x", (7, 1)), affinity.scale(area, -1, 1, origin=(7, 1))),
        (mirrored(shape, "y", (7, 1)), affinity.scale(area, 1, -1, origin=(7, 1))),
        *((rotated(shape, turn, (7, 1)), affinity.rotate(area, turn, (7, 1))) for turn in (30, 90, 180, -90)),
    ]
    for ours, theirs in pairs:
        assert footprint(ours).hausdorff_distance(theirs) < 0.003


@pytest.mark.parametrize("shape", SHAPES)
def test_four_quarter_turns_change_nothing(shape):
    turned = piece = Piece.of("p", "block", shape)
    for _ in range(4):
        turned = rotated(turned, 90, (0.1, 0.7))
    assert turned == piece


def test_zones_and_objectives_move_too():
    assert mirrored(Zone("red", Rect(0, 0, 2, 9)), "x", (10, 0)) == Zone("red", Rect(18, 0, 2, 9))
    assert rotated(Objective("Pump", (1, 0, 3)), 90, (0, 0)).at == (0, 1, 3)
    assert centre_of([Rect(0, 0, 2, 2), Circle(9, 1, 1)]) == (5, 1)
