"""What a model carries: its guns as they are loaded, its other gear, and the weight limit."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from tabletop.rules.core import Marker
from tabletop.rules.core.remembering import remembered
from tabletop.rules.dies_irae.armoury import Armoury, Gear, Grenade, Gun, IraeProfile
from tabletop.rules.dies_irae.settings import Settings
from tabletop.rules.dies_irae.sheet import Irae, Load, Sheet

PROFILE_KEYS = (
    "initiative", "attack", "defence", "wounds", "heroic_points", "move", "members", "weight_limit", "wargear",
    "mission_gear", "life_form", "rebel", "defects_at", "events",
)  # fmt: skip


class Arm(NamedTuple):
    """A gun, knife or supply of grenades, as it is now."""

    name: str  # numbered, for the second of a kind
    item: str
    gun: Gun  # the special ammunition's line, while that is loaded
    ammo: int
    rounds: str

    @property
    def label(self) -> str:
        return f"{self.name} ({self.rounds})" if self.rounds else self.name

    @property
    def gauge(self) -> str:
        return f"{self.ammo}/{self.gun.ammo}"


def arms(game: Irae, figure: str) -> tuple[Arm, ...]:
    return arms_of(game.armoury, game.sheets[figure])


def arms_of(armoury: Armoury, sheet: Sheet) -> tuple[Arm, ...]:
    return _arms(armoury, sheet.wargear, sheet.mission_gear, sheet.loads)


@remembered
def _arms(
    armoury: Armoury, wargear: tuple[str, ...], mission_gear: tuple[str, ...], used: tuple[Load, ...]
) -> tuple[Arm, ...]:
    loads, found = {load.weapon: load for load in used}, list[Arm]()
    for place, item in enumerate(items := wargear + mission_gear):
        if gun := armoury.weapons.get(item) or armoury.grenades.get(item):
            earlier = items[:place].count(item)
            name, fired, rounds = f"{item} {earlier + 1}" if earlier else item, 0, ""
            if load := loads.get(name):
                fired, rounds, gun = load.fired, load.rounds, armoury.ammunition.get(load.rounds, gun)
            found.append(Arm(name, item, gun, max(gun.ammo - fired, 0), rounds))
    return tuple(found)


def guns(game: Irae, figure: str) -> tuple[Arm, ...]:
    """What it can Shoot with, thrown weapons last."""
    return _guns(arms(game, figure))


@remembered
def _guns(carried: tuple[Arm, ...]) -> tuple[Arm, ...]:
    return tuple(sorted((arm for arm in carried if not isinstance(arm.gun, Grenade)), key=lambda a: a.gun.thrown))


def arm_named(game: Irae, figure: str, name: str) -> Arm:
    return next(arm for arm in arms(game, figure) if arm.name == name)


def set_load(game: Irae, figure: str, load: Load) -> None:
    others = tuple(other for other in game.sheets[figure].loads if other.weapon != load.weapon)
    game.edit_sheet(figure, loads=(*others, load) if load.fired or load.rounds else others)


def spend_ammo(game: Irae, figure: str, arm: Arm, amount: int) -> None:
    set_load(game, figure, Load(arm.name, arm.gun.ammo - arm.ammo + amount, arm.rounds))


def thrown_by(game: Irae, figure: str) -> list[Marker]:
    """Its weapons that lie where they landed."""
    return [marker for marker in game.markers if marker.figure == figure and marker.item]


def magazines(game: Irae, figure: str) -> dict[str, int]:
    """How many are left of each special ammunition that it was issued."""
    sheet, kinds = game.sheets[figure], game.armoury.ammunition
    issued = (item for item in sheet.items if item in kinds)
    return {item: max(kinds[item].magazines - sheet.magazines_used.count(item), 0) for item in issued}


def gear(game: Irae, figure: str, wanted: Callable[[Gear], object]) -> dict[str, Gear]:
    known = game.armoury.gear
    return {item: known[item] for item in game.sheets[figure].items if item in known and wanted(known[item])}


def weight(armoury: Armoury, wargear: tuple[str, ...]) -> int:
    return sum(armoury.items[item].weight for item in wargear)


def kit_fault(armoury: Armoury, sheet: Sheet) -> str:
    """Why it may not carry this, if there is a reason."""
    if (load := weight(armoury, sheet.wargear)) > sheet.weight_limit:
        return f"its wargear weighs {load}, over the limit of {sheet.weight_limit}; mission gear doesn't count"
    for item in sheet.items:
        issued = item in armoury.grenades or item in armoury.ammunition
        if issued and item in sheet.wargear:
            return f"{item} can be carried only as mission gear"
        if (issued or not armoury.items[item].weight) and sheet.items.count(item) > 1:
            return f"it may carry {item} only once"
        if item in armoury.ammunition and armoury.ammunition[item].fits not in sheet.items:
            return f"it has no {armoury.ammunition[item].fits} for the {item}"
    return ""


def sheet_from(armoury: Armoury, settings: Settings, profile: IraeProfile) -> Sheet:
    sheet = restored(Sheet(wounds_left=0, points_left=0, **{key: getattr(profile, key) for key in PROFILE_KEYS}))
    if fault := kit_fault(armoury, sheet):
        raise ValueError(fault)
    return sheet


def issue(armoury: Armoury, sheet: Sheet, profile: IraeProfile) -> Sheet:
    """A party member is issued whatever of the scenario's gear it can use, and that comes full."""
    for item in sorted(profile.mission_gear, key=lambda item: item in armoury.ammunition):
        laden = replace(sheet, mission_gear=(*sheet.mission_gear, item))
        sheet = sheet if item in sheet.mission_gear or kit_fault(armoury, laden) else laden
    loads = tuple(load for load in sheet.loads if load.weapon not in profile.mission_gear)
    used = tuple(rounds for rounds in sheet.magazines_used if rounds not in profile.mission_gear)
    return replace(sheet, loads=loads, magazines_used=used, events=profile.events, defects_at=profile.defects_at)


def restored(sheet: Sheet) -> Sheet:
    return replace(sheet, wounds_left=sheet.most_wounds, points_left=sheet.most_points, loads=(), magazines_used=())


def refitted(sheet: Sheet, **changes: Any) -> Sheet:
    """With other stats or kit. Wounds taken and points spent stay so, but the change itself fells nobody."""
    new = replace(sheet, **changes)
    if new.is_horde:
        new = replace(new, gifts=(), heroics=())
    wounds = sheet.wounds_left and max(new.most_wounds - (sheet.most_wounds - sheet.wounds_left), 1)
    points = max(new.most_points - (sheet.most_points - sheet.points_left), 0)
    loads = tuple(load for load in new.loads if not load.rounds or load.rounds in new.items)
    watch = new.watch if new.items == sheet.items else None
    return replace(new, wounds_left=wounds, points_left=points, loads=loads, watch=watch)
