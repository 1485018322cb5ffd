from dataclasses import replace
from functools import cached_property

import pytest

from tabletop.rules.cyborg_fever.fighter import Fighter, fighter_of
from tabletop.rules.cyborg_fever.sheet import Estimate, Injury, Sheet
from tests.rules.cyborg_fever.arena import encounter

SHARED = [name for name, value in vars(Fighter).items() if isinstance(value, cached_property)]
PASSING = {
    "moved": 4.0, "charged": True, "uses": (("Knife", 1),), "blood": 3, "heat": 9,
    "estimates": (Estimate("Blue", "FS", 4),),
}  # fmt: skip


@pytest.mark.parametrize("name", SHARED)
def test_what_fighters_share_does_not_follow_from_what_passes(name):
    game = encounter({}, {}).game
    rested = Sheet(injuries=(Injury("left leg", "Minor", bleeding=2),))
    busy = replace(rested, **PASSING)
    first, second = (fighter_of(game.armoury, game.settings, sheet) for sheet in (rested, busy))
    assert first.at_rest is second.at_rest
    assert (first.sheet, second.sheet) == (rested, busy)
    assert getattr(first, name) == getattr(second, name) == getattr(Fighter(game.armoury, game.settings, busy), name)
