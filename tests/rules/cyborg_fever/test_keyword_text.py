"""Keywords as people type them, and as they mistype them."""

import random

import pytest

from tabletop.rules.cyborg_fever.terms import KEYWORDS, read_keyword


@pytest.mark.parametrize("typed", ["explodes(2D6+1)", " EXPLODES ( 2d6 + 1 ) ", "Explodes\u00a0(2d6+1)"])
def test_spelling_is_forgiven(typed):
    assert str(read_keyword(typed)) == "Explodes(2d6+1)"


def test_any_text_is_refused_or_reads_back_the_same():
    rng, read = random.Random(1), 0
    bits = [*"()[]xXd+- 0,.−٣²\0\n", "(X)", "(2)", "(d6)", "(1000)", "(-1)", "(d6-9)", "(9d999)", "9" * 300]
    for _ in range(1500):
        text = rng.choice(list(KEYWORDS)) + "".join(rng.choices(bits, k=rng.randrange(4)))
        try:
            keyword = read_keyword(text)
        except ValueError as error:
            assert len(str(error)) < 400
            continue
        read += 1
        assert str(read_keyword(str(keyword))) == str(keyword) and keyword.text
    assert read > 200
