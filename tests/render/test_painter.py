import random
from dataclasses import replace
from itertools import product
from typing import get_args

import pygame
import pytest

from tabletop.board import KINDS, Board, Circle, Line, Picture, Piece, Polygon, Rect, Zone
from tabletop.board.kinds import Material
from tabletop.board.layout import Ground
from tabletop.board.transform import moved
from tabletop.pacing import PACER
from tabletop.render.camera import Camera
from tabletop.render.captions import piece_captions
from tabletop.render.image import board_image, image_camera
from tabletop.render.painter import BoardPainter, storeys
from tabletop.render.scene import Scene, View
from tests.render.pixels import differing, inked, pixels, png
from tests.render.showcase import showcase

AWKWARD = [
    Rect(1, 1, 4, 2),
    Rect(1, 1, 0.01, 0.01),
    Rect(-200, -200, 900, 900),
    Circle(3, 3, 0.2),
    Line(((1, 1), (5, 1), (5, 1), (5, 5), (1, 5), (1, 1)), 0.3),
    Line(((1, 1), (1, 1)), 0.3),
    Polygon(((1, 1), (5, 5), (5, 1), (1, 5))),
]


def alone(*pieces, **more):
    return Board("", (6, 6), pieces, **more)


def drawn(board, camera, painter=None, **options):
    surface = pygame.Surface(camera.viewport.size, depth=32)
    (painter or BoardPainter(patient=True)).draw(surface, board, camera, **options)
    return surface


def looking_at(board, scale=14):
    camera = Camera((0, 0, 560, 400))
    camera.fit(board)
    camera.set_scale(scale)
    return camera


def fingerprint(piece):
    return pygame.image.tobytes(board_image(alone(piece), 120), "RGB")


def test_every_kind_material_door_state_and_ground_has_its_own_look():
    square = Rect(1, 2, 4, 2)
    pieces = [Piece.of("p", kind, square) for kind in KINDS]
    pieces += [Piece.of("p", "block", square, material=m, height=1) for m in get_args(Material)]
    pieces += [Piece.of("p", "door", square, state=state) for state in ("open", "locked")]
    assert len({fingerprint(piece) for piece in pieces}) == len(pieces)
    grounds = {tuple(pixels(board_image(alone(ground=g), 120)).mean(axis=(0, 1)) // 6) for g in get_args(Ground)}
    assert len(grounds) == len(get_args(Ground))


@pytest.mark.parametrize("kind", KINDS)
def test_any_kind_takes_any_footprint_and_material(kind):
    rng, bare = random.Random(kind), board_image(alone(), 90)
    cases = [*product(AWKWARD, [KINDS[kind].material]), *((rng.choice(AWKWARD), m) for m in get_args(Material))]
    for shape, material in cases:
        image = board_image(alone(Piece.of("p", kind, shape, material=material)), 90)
        if shape in (AWKWARD[0], AWKWARD[4], AWKWARD[6]):
            assert differing(image, bare, 12)


def test_a_piece_is_drawn_where_it_is_and_a_ring_of_wall_is_hollow():
    glass = Piece.of("p", "window", Line(((1, 1), (5, 1), (5, 5), (1, 5), (1, 1)), 0.4))
    image, bare = board_image(alone(glass), 300), board_image(alone(), 300)
    assert tuple(differing(image, bare, 40)) == pytest.approx((40, 40, 220, 220), abs=3)
    assert image.get_at((150, 150)) == bare.get_at((150, 150))


def test_taller_pieces_throw_longer_shadows():
    bare = board_image(alone(), 120)
    low, tall = (
        differing(board_image(alone(Piece.of("p", "wall", Rect(1, 1, 2, 0.3), height=h)), 120), bare, 12)
        for h in (1, 5)
    )
    assert tall.bottom > low.bottom + 10


def test_storeys_are_floors_and_roofs_but_not_crates_or_hills():
    assert storeys(showcase()) == [0, 2, 3]
    assert storeys(alone()) == [0]


def test_picking_a_storey_cuts_away_what_is_above():
    roof = Piece.of("roof", "floor", Rect(1, 1, 4, 4), elevation=2.8)
    spot, bare = (40, 40), board_image(alone(), 120)
    assert board_image(alone(roof), 120, storey=0).get_at(spot) == bare.get_at(spot)
    assert board_image(alone(roof), 120, storey=3).get_at(spot) != bare.get_at(spot)


def test_a_picture_lies_where_it_is_put():
    red, blue = (200, 0, 0), (0, 0, 200)
    image = board_image(alone(picture=Picture(png([red, blue]), (1, 2), (4, 2))), 120)
    assert [image.get_at(at)[:3] for at in ((22, 42), (57, 77), (63, 42), (98, 77))] == [red, red, blue, blue]
    assert image.get_at((18, 42))[:3] != red
    assert board_image(alone(picture=Picture(b"damaged", (0, 0), (6, 6))), 120).size == (120, 120)


def test_zones_take_their_sides_colours():
    board = alone(zones=(Zone("North", Rect(0, 0, 6, 6)),), ground="concrete")
    red, blue = (pixels(board_image(board, 120, sides=s)).mean(axis=(0, 1)) for s in (["north", "x"], ["x", "north"]))
    assert red[0] > red[2] and blue[2] > blue[0]


def test_a_painter_that_has_seen_edits_draws_what_a_fresh_one_does():
    rng, board = random.Random(3), showcase()
    camera, painter = looking_at(board, 10), BoardPainter(patient=True)
    drawn(board, camera, painter)
    for turn in range(11):
        pieces = list(board.pieces)
        i = rng.randrange(16)
        pieces[i] = moved(pieces[i], rng.uniform(-3, 3), rng.uniform(-3, 3))
        if turn % 5 == 0:
            del pieces[i]
        pieces = [replace(p, state=rng.choice(["open", "closed"])) if p.kind == "door" else p for p in pieces]
        board = replace(board, pieces=tuple(pieces), zones=board.zones[: 2 - turn // 7])
        storey = 3.0 if turn == 9 else None
        kept, fresh = (pixels(drawn(board, camera, p, storey=storey, heights=False)) for p in (painter, None))
        # A thin line that is cut by a tile's edge may shift by part of a pixel.
        assert (abs(kept - fresh).max(axis=2) > 24).sum() < 40


def test_opening_a_door_shows_at_once_and_repaints_only_round_it():
    board = showcase()
    camera, painter = looking_at(board, 10), BoardPainter(patient=True)
    before = drawn(board, camera, painter)
    painter.patient = False
    pieces = tuple(replace(p, state="open") if p.id == "p5" else p for p in board.pieces)
    changed = differing(before, drawn(replace(board, pieces=pieces), camera, painter))
    assert painter.settled
    assert changed.collidepoint(camera.to_screen((23, 3))) and max(changed.size) < 8 * camera.scale


def test_a_large_piece_shows_where_it_is_dragged_in_the_same_frame():
    board = alone(pond := Piece.of("p", "water", Rect(0, 0, 3, 6)))
    camera, painter = looking_at(board, 80), BoardPainter(patient=True)
    drawn(board, camera, painter)
    painter.patient = False
    board = alone(moved(pond, 2.5, 0))
    assert abs(pixels(drawn(board, camera, painter)) - pixels(drawn(board, camera))).mean() < 5
    assert not painter.settled


def test_a_zoomed_view_is_stood_in_for_and_then_sharpens():
    board = showcase()
    camera, painter = looking_at(board, 10), BoardPainter(patient=True)
    drawn(board, camera, painter)
    painter.patient = False
    camera.zoom(1.6, (100, 100))
    finished = drawn(board, camera)
    rough = drawn(board, camera, painter)
    assert not painter.settled
    assert abs(pixels(rough) - pixels(finished)).mean() < 8
    for _ in range(5000):
        if not painter.settled:
            rough = drawn(board, camera, painter)
    assert differing(rough, finished) is None


@pytest.mark.parametrize("size", [(1000, 1000), (0.5, 0.5), (1000, 1), (1, 1000)])
@pytest.mark.parametrize("zoom", [1e-6, 1e6])
def test_it_fills_its_viewport_and_no_more(surface, size, zoom):
    board, camera = Board("", size, (Piece.of("p", "woods", Rect(0, 0, *size)),)), Camera((50, 40, 200, 100))
    camera.fit(board)
    camera.zoom(zoom)
    BoardPainter().draw(surface, board, camera)
    assert inked(surface) == camera.viewport
    assert max(board_image(board, 100).size) <= 400


def test_an_images_camera_finds_the_board_in_it():
    assert image_camera(alone(), 300).to_screen((6, 6)) == (300, 300)
    assert image_camera(alone(), 344, rulers=True).to_screen((0, 6)) == (22, 322)


def test_a_top_that_is_covered_but_for_a_line_is_painted():
    edge = ((68.71456156203827, 65.7642490031416), (69.11390579160769, 64.60758593231857))
    low = Polygon((*edge, (72.2405777117036, 65.68708645459132), (71.84123348213417, 66.84374952541435)))
    high = Polygon((*edge, (70.46342971109281, 65.0735164210726), (70.06408548152339, 66.23017949189563)))
    pieces = (Piece.of("a", "block", low, height=2), Piece.of("b", "block", high, height=3))
    board = Board("", (80, 80), (*pieces, Piece.of("c", "block", Rect(69.85, 61, 9, 9), height=4)))
    assert differing(board_image(board, 400), board_image(replace(board, pieces=()), 400))


def test_edits_made_faster_than_they_are_painted_end_as_a_fresh_painting():
    board = showcase()
    camera, painter = looking_at(board, 10), BoardPainter(patient=True)
    drawn(board, camera, painter)
    painter.patient = False
    for turn in range(5000):
        if turn < 12:
            board = replace(board, pieces=(moved(board.pieces[0], 0.3, 0.2), *board.pieces[1:]))
        with PACER.frame():
            kept = drawn(board, camera, painter, heights=False)
            if turn % 3 == 0:
                PACER.work()
        if turn >= 12 and painter.settled:
            break
    assert (abs(pixels(kept) - pixels(drawn(board, camera, heights=False))).max(axis=2) > 24).sum() < 40


def test_the_height_of_a_wall_along_the_rim_is_written_on_the_board():
    board = Board("Hall", (10, 10), (Piece.of("wall", "wall", Line(((10, 0), (10, 10)), 0.1)),))
    camera, scene = image_camera(board, 600), Scene(board, View(None))
    scene.setting(scene.arts[0])
    ((_, box),) = piece_captions(camera, scene, heights=True)
    assert box.right <= camera.to_screen((10, 5))[0] + 1
