from dataclasses import FrozenInstanceError, dataclass, replace

import pytest

from tabletop.rules.core.editing import edited


@pytest.mark.parametrize("slots", [True, False])
def test_it_does_what_replace_does(slots):
    @dataclass(frozen=True, slots=slots)
    class Sheet:
        wounds: int
        kit: tuple = ()

        def __post_init__(self):
            if self.wounds < 0:
                raise ValueError("too few")

    sheet = Sheet(3, ("knife",))
    hurt = edited(sheet, {"wounds": 2})
    assert (hurt, hash(hurt), sheet.wounds) == (replace(sheet, wounds=2), hash(replace(sheet, wounds=2)), 3)
    with pytest.raises(FrozenInstanceError):
        hurt.wounds = 1
    with pytest.raises(TypeError, match="wunds"):
        edited(sheet, {"wunds": 2})
    with pytest.raises(ValueError, match="too few"):
        edited(sheet, {"wounds": -1})
