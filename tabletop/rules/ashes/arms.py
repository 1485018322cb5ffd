"""A character's weapons as they are now: what each is called, what it does, and what is left in it."""

from dataclasses import dataclass, replace
from typing import Any

from tabletop.rules.ashes.armoury import UNARMED, Armoury, Mode, WeaponEntry, read_damage
from tabletop.rules.ashes.character import SLACK, bonus, inches
from tabletop.rules.ashes.damage import Damage
from tabletop.rules.ashes.sheet import Ashes, Sheet, Weapon
from tabletop.rules.core.remembering import remembered

BANDS = ("short", "long", "extreme")
ENDLESS = 1000  # rounds in a weapon with no clip
_HANDS = Weapon(UNARMED)


@dataclass(frozen=True, slots=True)
class Arm:
    label: str  # its name, numbered if the character carries two
    slot: int
    weapon: Weapon
    entry: WeaponEntry

    @property
    def rounds(self) -> int:
        return max(self.entry.clip - self.weapon.spent, 0) if self.entry.clip else ENDLESS

    @property
    def unready(self) -> str:
        """Why it can't be fired, if there is a reason."""
        if self.weapon.jammed:
            return "It is jammed."
        return "" if self.rounds else "It is empty." if self.entry.reloads else "There are none left."

    def least_spent(self, mode: Mode) -> int:
        """What a miss costs."""
        return self.entry.semiauto[0] if mode == "semiauto" and self.entry.semiauto else 1


def arms_of(game: Ashes, sheet: Sheet) -> tuple[Arm, ...]:
    """Bare hands come last."""
    return _arms(game.armoury, sheet.weapons)


@remembered
def _arms(armoury: Armoury, weapons: tuple[Weapon, ...]) -> tuple[Arm, ...]:
    names = [weapon.name for weapon in weapons]
    arms = []
    for slot, weapon in enumerate(weapons if UNARMED in names else (*weapons, _HANDS)):
        earlier = names[:slot].count(weapon.name)
        label = f"{weapon.name} ({earlier + 1})" if earlier else weapon.name
        arms.append(Arm(label, slot, weapon, armoury.weapons[weapon.name]))
    return tuple(arms)


def arm_called(game: Ashes, figure: str, label: str) -> Arm:
    return next(arm for arm in arms_of(game, game.sheets[figure]) if arm.label == label)


def edit_weapon(game: Ashes, figure: str, arm: Arm, **changes: Any) -> None:
    weapons = enumerate(game.sheets[figure].weapons)
    game.edit_sheet(figure, weapons=tuple(replace(w, **changes) if slot == arm.slot else w for slot, w in weapons))


def spend(game: Ashes, figure: str, arm: Arm, rounds: int) -> None:
    if arm.entry.clip:
        edit_weapon(game, figure, arm, spent=min(arm.weapon.spent + rounds, arm.entry.clip))


def damage_of(game: Ashes, sheet: Sheet, entry: WeaponEntry) -> Damage:
    return read_damage(entry.damage, bonus(game, sheet, "STR"))


def band_at(game: Ashes, entry: WeaponEntry, distance: float) -> str:
    """Short, long or extreme; or nothing, when it is out of range."""
    limits = zip(BANDS, entry.ranges or (), strict=False)
    return next((band for band, ranges in limits if distance <= inches(game, ranges) + SLACK), "")


def reach_of(game: Ashes, entry: WeaponEntry) -> float:
    """The longest shot that the settings allow, in inches."""
    return inches(game, entry.ranges[2 if game.settings.extreme_range == "long-shot" else 1]) if entry.ranges else 0.0
