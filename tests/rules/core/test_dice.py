import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.rules.core import Dice
from tests.game.drills import duel
from tests.playing import run_rule


@pytest.mark.parametrize(
    ("text", "dice", "result"), [("2d6+1", [3, 4], 8), (" D8 − 1d4 ", [8, 3], 5), (7, [], 7), ("1 d 6 - 9", [1], -8)]
)
def test_an_expression_rolls_as_written(text, dice, result):
    assert run_rule(duel().game.copy(), Dice.parse(text).roll("ann", "damage"), dice) == result


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "2 2", "1d6+", "1001d6", "600d6+600d6", "0d6", "1d1", "9" * 5000, "٣d6"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match=r"dice|die"):
        Dice.parse(text)


@settings(derandomize=True, max_examples=500, database=None)
@given(st.text("0123456789dD+- x", max_size=12))
def test_whatever_parses_reads_back_the_same(text):
    try:
        dice = Dice.parse(text)
    except ValueError:
        return
    assert Dice.parse(str(dice)) == dice
    assert dice.mean <= dice.most


@pytest.mark.parametrize("text", ["999999+1", "+".join(["d6"] * 60)])
def test_what_would_not_read_back_is_refused(text):
    with pytest.raises(ValueError, match="too long, or adds over"):
        Dice.parse(text)
