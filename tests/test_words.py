import pytest

from tabletop.words import capitalised, free_name, phrases, possessive


@pytest.mark.parametrize(
    ("name", "taken", "numbered", "free"),
    [
        ("Guard", [], False, "Guard"),
        ("Guard", [], True, "Guard 1"),
        ("Guard", ["guard"], False, "Guard 2"),
        ("Guard", ["Guard 1"], False, "Guard 2"),
        ("Guard 2", ["Guard 1", "Guard 2"], False, "Guard 3"),
        ("T-34", ["T-34"], False, "T-34 2"),
    ],
)
def test_a_free_name_takes_the_first_free_number(name, taken, numbered, free):
    assert free_name(name, taken, numbered) == free


def test_phrases_leave_out_what_does_not_apply():
    assert capitalised(phrases("needs STR 3", 0, False, None, "", "heavy")) == "Needs STR 3, heavy"


def test_a_name_that_ends_in_s_takes_only_an_apostrophe():
    assert [possessive(name) for name in ("Red", "Wardens")] == ["Red's", "Wardens'"]
