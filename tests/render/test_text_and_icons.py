import pygame
import pytest

from tabletop.render import icons, text
from tabletop.render.colours import SIDES, side_style, style_numbers


def test_wrap_keeps_every_letter_within_the_width():
    words = "The quick brown fox, " * 60 + "x" * 90 + "\n\nend"
    lines = text.wrap(words, 14, 120)
    assert max(text.width(line, 14) for line in lines) <= 120
    assert "".join("".join(lines).split()) == "".join(words.split())
    assert lines[-2:] == ["", "end"]


def test_ellipsis_cuts_only_what_is_too_long():
    assert text.ellipsis("Short", 14, 100) == "Short"
    cut = text.ellipsis("Long " * 5000, 14, 100)
    assert cut.endswith("…") and 80 < text.width(cut, 14) <= 100


@pytest.mark.parametrize(
    "words", ["", "\u200b", "a\0b", "<b>", "兵士", "Солдат", "חייל", "جندي", "😀", "\ud800", "w" * 99_999]
)
def test_any_text_can_be_drawn(words):
    assert text.text(words, 14).width == text.width(words, 14)


def test_text_survives_pygame_restarting():
    for turn in range(3):
        assert text.text(f"turn {turn}", 14).width > 0
        pygame.font.quit()
    assert text.text("after", 14).width > 0


def test_every_icon_is_its_own_drawing():
    markers = ("charge", "bomb", "knife", "blip", "objective", "exit", "wreck")
    assert {*icons.FIGURE_ICONS, *markers, *(side.emblem for side in SIDES)} <= icons.names()
    drawn = {pygame.image.tobytes(icons.icon(name, 32), "RGBA") for name in icons.names()}
    assert len(drawn) == len(icons.names())


def test_icons_are_tinted_and_unknown_names_get_the_default():
    assert icons.icon("Medic", 40, (10, 200, 30)).get_at((20, 20)) == (10, 200, 30, 255)
    unknown, default = (pygame.image.tobytes(icons.icon(name, 20), "RGBA") for name in ("../x", "default"))
    assert unknown == default


def test_sides_differ_by_more_than_colour():
    styles = [side_style(i) for i in (*range(8), None)]
    assert len({s.colour for s in styles}) == len({s.pattern for s in styles}) == len({s.emblem for s in styles}) == 9
    assert len({side_style(i) for i in range(64)}) == 64


@pytest.mark.parametrize(
    ("sides", "colours"),
    [
        (["Wardens", "Reavers"], "red blue"),
        (["BLUE", "red"], "blue red"),
        (["Raiders", "Red team", "Guards"], "blue red gold"),
        (["Green", "Green guard", "Redwood"], "green blue gold"),
    ],
)
def test_a_side_named_for_a_colour_wears_it(sides, colours):
    assert [side_style(number).name for number in style_numbers(*sides)] == colours.split()
