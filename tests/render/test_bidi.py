import pytest

from tabletop.render import text
from tabletop.render.bidi import runs


def shown(line):
    """From left to right, with capitals standing for Hebrew letters."""
    hebrew = "".join(chr(0x5D0 + ord(letter) - ord("A")) if letter.isupper() else letter for letter in line)
    return "".join(line[start:end][:: -1 if leftwards else 1] for start, end, leftwards in runs(hebrew))


@pytest.mark.parametrize(
    "line, seen",
    [
        ("", ""),
        ("plain 12", "plain 12"),
        ("ABC DEF", "FED CBA"),
        ("ABC 12", "12 CBA"),
        ("ABC 1.5 DEF!", "!FED 1.5 CBA"),
        ("ABC and so DEF", "FED and so CBA"),
        ("ABC 12 rolls 15, at 40%.", "12 CBA rolls 15, at 40%."),
        ("hit ABC DEF for 3", "hit FED CBA for 3"),
    ],
)
def test_mixed_lines_keep_numbers_and_latin_words_the_right_way_round(line, seen):
    assert shown(line) == seen


@pytest.mark.parametrize("word", ["שלום", "حرب"])
def test_the_caret_runs_leftwards(word):
    places = [text.caret(word, 20, index) for index in range(len(word) + 1)]
    assert places == sorted(places, reverse=True) and (places[0], places[-1]) == (text.width(word, 20), 0)


def test_a_number_in_a_leftward_line_is_set_as_it_is_alone():
    assert text.stretches("שלום 12", 20, 5, 7) == [(0, text.width("12", 20))]
    assert text.caret("a ≥ b", 20, 3) == text.width("a >=", 20)
