"""What follows from a sheet: current characteristics, actions, movement, boxes, and the modifiers to a test."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

from tabletop.rules.ashes.armoury import EffectEntry, Modifier, Stat
from tabletop.rules.ashes.sheet import Ashes, Injury, Plate, Sheet
from tabletop.rules.core.display import signed
from tabletop.rules.core.editing import edited
from tabletop.words import counted

UNBURDENED = 2  # actions before the penalty starts
HAMPERED = 2  # the most actions of someone stunned or downed
STRAIN = STUN = -10
INJURY_PENALTY: dict[Injury, int] = {"stable": 0, "injured": -10, "downed": -20, "incapacitated": -20}
SLACK = 1e-6  # inches, so that a limit includes what lies exactly on it


def base(game: Ashes, sheet: Sheet, stat: Stat) -> int:
    """The profile's value, less lasting injuries."""
    value: int = getattr(sheet.stats, stat)
    for name in sheet.lasting:
        value += game.armoury.lasting_injuries[name].changes.get(stat, 0)
    return max(value, 0)


def effects_on(game: Ashes, sheet: Sheet) -> dict[str, EffectEntry]:
    if not (sheet.traits or sheet.effects):
        return {}
    names = (*sheet.traits, *(effect.name for effect in sheet.effects if effect.name))
    return {name: game.armoury.effects[name] for name in names}


def modifiers_of(game: Ashes, sheet: Sheet, stat: Stat) -> list[Modifier]:
    every = [*entry.modifiers for entry in effects_on(game, sheet).values()]
    every += [effect.modifier for effect in sheet.effects if effect.modifier]
    return [modifier for modifier in every if modifier.stat == stat]


def modified(value: int, modifiers: list[Modifier]) -> int:
    """The lowest set value, then multiplying and dividing, then adding; rounded down once."""
    exact = [(modifier.how, Fraction(str(modifier.by))) for modifier in modifiers]
    result = min((by for how, by in exact if how == "set"), default=Fraction(value))
    result *= math.prod(by if how == "multiply" else 1 / by for how, by in exact if how in ("multiply", "divide"))
    return max(math.floor(result + sum(by for how, by in exact if how == "add")), 0)


def current(game: Ashes, sheet: Sheet, stat: Stat) -> int:
    value = base(game, sheet, stat)
    modifiers = (sheet.traits or sheet.effects) and modifiers_of(game, sheet, stat)
    return modified(value, modifiers) if modifiers else value


def bonus(game: Ashes, sheet: Sheet, stat: Stat) -> int:
    return current(game, sheet, stat) // 10


def initiative(game: Ashes, sheet: Sheet) -> int:
    return bonus(game, sheet, "AGI") if sheet.initiative is None else sheet.initiative


def boxes(game: Ashes, sheet: Sheet) -> int:
    """On each track."""
    return max(2 * (base(game, sheet, "FRT") // 10), 1)


def health(game: Ashes, sheet: Sheet) -> float:
    """From 1 to 0, by the boxes that are left, counting the worse ones for more."""
    size = boxes(game, sheet)
    return max(1 - max(sheet.marked.weight / (6 * size), sheet.marked.grievous / size), 0.0)


def allowance(game: Ashes, sheet: Sheet) -> int:
    actions = max((bonus(game, sheet, "AGI") + 1) // 2, 1)
    return min(actions, HAMPERED) if sheet.stunned or sheet.injury == "downed" else actions


def actions_left(game: Ashes, figure: str) -> int:
    sheet = game.sheets[figure]
    return max(allowance(game, sheet) - sheet.turn.taken, 0)


def strain(action: int) -> int:
    """The penalty that comes with this action, counting from 1."""
    return STRAIN * max(action - UNBURDENED, 0)


def inches(game: Ashes, ranges: float) -> float:
    return ranges * game.settings.range_inches


def stride(game: Ashes, sheet: Sheet) -> float:
    """One Advance, in inches."""
    return inches(game, min(max(bonus(game, sheet, "AGI") // 2, 1), 4))


def is_pinned(game: Ashes, figure: str) -> bool:
    return game.body(figure).prone


def has_declared_move(game: Ashes, figure: str) -> bool:
    return any(declared.figure == figure and declared.path for declared in game.flow.declared)


def plate_at(sheet: Sheet, location: str) -> Plate:
    return next((plate for plate in sheet.armour if plate.location == location), None) or Plate(location, 0)


def edit_turn(game: Ashes, figure: str, **changes: Any) -> None:
    game.edit_sheet(figure, turn=edited(game.sheets[figure].turn, changes))


class Score(NamedTuple):
    """A current characteristic, with each modifier to the test by name."""

    stat: Stat
    start: int
    modifiers: tuple[tuple[str, int], ...]
    value: int

    def __str__(self) -> str:
        return ", ".join((f"{self.stat} {self.start}", *(f"{name} {signed(by)}" for name, by in self.modifiers)))


def penalties(game: Ashes, sheet: Sheet) -> list[tuple[str, int]]:
    """What applies to every test that it makes just now."""
    found: list[tuple[str, int]] = []
    if sheet.turn.acting and sheet.turn.taken > UNBURDENED:
        found.append((counted(sheet.turn.taken - UNBURDENED, "extra action"), strain(sheet.turn.taken)))
    if sheet.injury != "stable":
        found.append((sheet.injury, INJURY_PENALTY[sheet.injury]))
    if sheet.stunned:
        found.append(("stunned", STUN))
    return found + [(name, entry.tests) for name, entry in effects_on(game, sheet).items() if entry.tests]


def score(game: Ashes, figure: str, stat: Stat, *more: tuple[str, int]) -> Score:
    sheet = game.sheets[figure]
    start = current(game, sheet, stat)
    modifiers = (*penalties(game, sheet), *[one for one in more if one[1]])
    return Score(stat, start, modifiers, start + sum([by for _, by in modifiers]))
