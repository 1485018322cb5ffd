from dataclasses import replace

import pygame
import pytest

from tabletop.board import Board, Figure, Objective
from tabletop.render.colours import ACCENT
from tabletop.render.image import board_image
from tabletop.render.tokens import Badge, TokenLook, draw_marker, draw_token, draw_tokens, token_image
from tests.render.pixels import differing, inked, pixels, png


def picture_of(camera, *tokens):
    surface = pygame.Surface((400, 300), depth=32)
    draw_tokens(surface, camera, tokens)
    return surface


@pytest.mark.parametrize("side", [*range(8), None])
@pytest.mark.parametrize(
    ("figure", "size"),
    [
        (Figure(20, 15, base=6), (60, 60)),
        (Figure(20, 15, base=4, length=10, shape="oval"), (100, 40)),
        (Figure(20, 15, base=4, length=10, shape="rect", facing=90), (40, 100)),
    ],
)
def test_a_base_is_drawn_true_to_size(camera, figure, size, side):
    box = inked(picture_of(camera, (figure, TokenLook(side=side))), 6)
    assert box.size == pytest.approx(size, abs=2)
    assert box.center == pytest.approx((200, 150), abs=1)


def test_a_base_wider_than_the_view_keeps_its_edge(surface, camera):
    draw_token(surface, camera, Figure(-480, 15, base=1000, length=1000, shape="rect"), TokenLook(side=0))
    assert inked(surface, 6).right == pytest.approx(200, abs=20)


def test_every_state_shows(camera):
    figure, plain = Figure(20, 15, base=4), TokenLook(side=0)
    changes = [{flag: True} for flag in ("selected", "active", "hovered", "ghost", "out", "hidden")]
    changes += [{}, {"name": "A"}, {"health": 1}, {"health": 0.2}, {"count": 9}, {"icon": "tank"}, {"side": 1}]
    changes += [{"badges": (Badge("KO", "bad"),)}, {"picture": png([(0, 200, 0)])}]
    tokens = [(figure, replace(plain, **change)) for change in changes]
    tokens += [(replace(figure, prone=True), plain), (replace(figure, z=3), plain)]
    assert len({pixels(picture_of(camera, token)).tobytes() for token in tokens}) == len(tokens)


def test_a_damaged_picture_falls_back_to_the_icon():
    assert differing(token_image(TokenLook(picture=b"junk"), 40), token_image(TokenLook(), 40)) is None
    assert token_image(TokenLook(picture=png([(0, 200, 0)])), 40).get_at((20, 20))[:3] == pytest.approx(
        (0, 200, 0), abs=8
    )


def test_a_name_with_no_room_waits_until_its_figure_is_hovered(camera):
    crowd = [
        (Figure(20 + 2 * x, 15 + 2 * y, base=2), TokenLook()) for x in range(-3, 4) for y in range(-3, 4) if x or y
    ]

    def name_shows(**flags):
        named, nameless = ((Figure(20, 15, base=2), TokenLook(name, **flags)) for name in ("Middle", ""))
        return differing(picture_of(camera, *crowd, named), picture_of(camera, *crowd, nameless)) is not None

    assert not name_shows() and name_shows(hovered=True)


def test_a_markers_label_keeps_clear_of_a_name(camera):
    named = (Figure(20, 15, base=3), TokenLook("Somebody"))
    plain, marked = picture_of(camera, named), pygame.Surface((400, 300), depth=32)
    draw_tokens(marked, camera, [named], [((24, 15, 0), "Frag grenade")])
    assert differing(plain, marked).bottom <= 150


def test_figures_on_and_round_an_objective_leave_its_name_whole():
    def gold_words(*places):
        board = Board("Yard", (30, 20), objectives=(Objective("Transmitter", (15, 10, 0)),))
        figures = [(Figure(x, y), TokenLook(side=1, name="Guard")) for x, y in places]
        image = board_image(board, 900, figures)
        image.fill("black", pygame.Rect(0, 0, 44, 44).move_to(center=image.get_rect().center))  # the marker itself
        return pygame.mask.from_threshold(image, ACCENT, (12, 12, 12)).count()

    assert gold_words((15, 10), (15, 11.3)) == pytest.approx(gold_words(), rel=0.05)
    assert gold_words() > 20


def test_a_marker_is_centred_on_its_place(surface, camera):
    draw_marker(surface, camera, (10, 10, 0), "knife")
    assert inked(surface).center == pytest.approx((100, 100), abs=1)


def test_a_neighbours_badge_gives_way_to_that_of_the_hovered_figure(camera):
    def beside(word, hovered):
        neighbour = Figure(17, 15, base=3), TokenLook(side=0, badges=(Badge(word),))
        pointed_at = Figure(20, 15, base=3), TokenLook(side=1, badges=(Badge("Locked"),), hovered=hovered)
        return pixels(picture_of(camera, neighbour, pointed_at)).tobytes()

    assert beside("Locked", hovered=False) != beside("Pinned", hovered=False)
    assert beside("Locked", hovered=True) == beside("Pinned", hovered=True)


def test_a_height_tag_leaves_a_neighbour_in_view(camera):
    neighbour, look = (Figure(16, 15, base=4), TokenLook(side=0)), TokenLook(side=1)
    face = pygame.Rect(145, 135, 30, 30)
    level, raised = (picture_of(camera, neighbour, (Figure(20, 15, base=4, z=z), look)) for z in (0, 7))
    assert pixels(level).tobytes() != pixels(raised).tobytes()
    assert pixels(level.subsurface(face)).tobytes() == pixels(raised.subsurface(face)).tobytes()
