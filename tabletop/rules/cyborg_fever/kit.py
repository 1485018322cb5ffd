"""What a figure carries, worked out once for each loadout."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tabletop.rules.core.remembering import remembered
from tabletop.rules.cyborg_fever.armoury import ArmourEntry, Armoury, AugmentEntry, Mode, WeaponEntry
from tabletop.rules.cyborg_fever.body import PARTS, Part, arm_of
from tabletop.rules.cyborg_fever.names import QUALITIES, split_quality
from tabletop.rules.cyborg_fever.sheet import Augment, Sheet, Weapon
from tabletop.rules.cyborg_fever.terms import Keyword, Size, Terms, Use, Worn, adjusted, read_keyword, worn_as

UNARMED = "Close Combat Weapon"
_BARE_HANDS = WeaponEntry(kind="melee", AP=0)


@dataclass(eq=False, slots=True)
class Arm:
    """A weapon as one figure has it."""

    label: str  # what anyone would call it; no two of a figure's are alike
    title: str  # its true name, with its quality
    entry: WeaponEntry
    quality: str = ""
    hands: tuple[int, ...] = ()
    parts: tuple[Part, ...] = ()  # whose injuries hinder it
    ready: bool = True
    index: int | None = None  # among the sheet's weapons; None if it is part of the body
    carried: bool = True
    augment: int | None = None  # among the sheet's augments, if it is built into one
    worn: tuple[Keyword, ...] = ()  # the keywords of its user's armour
    on_vehicle: bool = False
    _terms: dict[tuple[bool, Size, bool], Terms] = field(default_factory=dict)

    @property
    def melee(self) -> bool:
        return self.entry.kind == "melee"

    @property
    def generic(self) -> bool:
        """Whether enemies know its numbers."""
        return not (self.quality or self.entry.looks_like)

    def name_in(self, secondary: bool) -> str:
        """With the mode, if that is its second."""
        return f"{self.label}, {self.entry.secondary.name}" if secondary and self.entry.secondary else self.label

    def terms(self, moved: bool = False, against: Size = "person", secondary: bool = False) -> Terms:
        key = (moved and not self.on_vehicle, against, secondary)
        if key not in self._terms:
            gripped = len(self.hands) > 1 or self.augment is not None
            self._terms[key] = self._work_out(Use(gripped, key[0], self.on_vehicle, against, secondary))
        return self._terms[key]

    def _work_out(self, use: Use) -> Terms:
        entry, raised = self.entry, QUALITIES[self.quality][0]
        mode = entry.secondary if use.secondary and entry.secondary else Mode()

        def listed(key: str) -> int | None:
            value: int | None = getattr(entry, key) if getattr(mode, key) is None else getattr(mode, key)
            return value + raised if value or (value == 0 and key == "AP") else None

        strength, dexterity = listed("STR"), listed("DEX")
        if not self.melee:
            strength, dexterity = strength or dexterity, dexterity or strength
        texts = entry.keywords + mode.keywords + ("Mastercraft",) * (self.quality == "Master-Crafted")
        attacks = entry.attacks if mode.attacks is None else mode.attacks
        plain = Terms(
            self.melee,
            entry is _BARE_HANDS,
            listed("AP"),
            strength,
            dexterity,
            attacks,
            entry.initiative,
            use.moved,
            listed("STR") is not None,
        )
        if self.on_vehicle:
            plain = replace(plain, initiative=1, charges=False)
        return adjusted(plain, (*map(read_keyword, texts), *self.worn), use)


@dataclass(frozen=True, slots=True)
class Plate:
    """One piece of armour."""

    name: str
    entry: ArmourEntry
    worn: Worn


class Kit:
    def __init__(
        self,
        armoury: Armoury,
        weapons: tuple[Weapon, ...],
        armour: tuple[str, ...],
        augments: tuple[Augment, ...],
        lost: tuple[Part, ...],
        spent: tuple[str, ...],
        on_vehicle: bool,
    ) -> None:
        pieces = [(name, armoury.armour[name]) for name in armour]
        keywords = tuple(read_keyword(text) for _, entry in pieces for text in entry.keywords)
        plates = [Plate(name, entry, worn_as(map(read_keyword, entry.keywords))) for name, entry in pieces]
        self.worn = worn_as(keywords)
        self.plates = {part: [plate for plate in plates if part in plate.entry.covers] for part in PARTS}
        self.working: list[tuple[Augment, AugmentEntry]] = [
            (augment, armoury.augments[augment.name]) for augment in augments if not augment.damaged
        ]
        entries = [entry for _, entry in self.working]
        self.grants = {*entry.grants for entry in entries}
        self.heat, self.cooling, self.carry, self.movement, self.attacks, extra_hands = (
            sum(getattr(entry, key) for entry in entries)
            for key in ("heat", "cooling", "carry", "movement", "attacks", "hands")
        )
        self.hands = tuple(hand for hand in range(2 + extra_hands) if arm_of(hand) not in lost)
        self.arms: dict[str, Arm] = {}
        self._counts = Counter[str]()
        for index, weapon in enumerate(weapons):
            quality, name = split_quality(weapon.name, armoury.weapons)
            carried = weapon.state == "carried"
            held = bool(weapon.hands) and all(hand in self.hands for hand in weapon.hands)
            parts = tuple(dict.fromkeys(map(arm_of, weapon.hands)))
            ready = carried and (held or on_vehicle)
            entry = armoury.weapons[name]
            self._add(Arm(name, weapon.name, entry, quality, weapon.hands, parts, ready, index, carried))
        for index, augment in enumerate(augments):
            if name := armoury.augments[augment.name].weapon:
                parts = (augment.part,) if augment.part else ()
                ready = not augment.damaged and augment.part not in lost
                arm = Arm(name, name, armoury.weapons[name], parts=parts, augment=index)
                self._add(arm)
                arm.ready = ready and arm.label not in spent
        if not on_vehicle:
            self._add(Arm(UNARMED, UNARMED, _BARE_HANDS))
        for arm in self.arms.values():
            arm.worn, arm.on_vehicle = keywords, on_vehicle
        ready_arms = [arm for arm in self.arms.values() if arm.ready]
        self.guns = [arm for arm in ready_arms if not arm.melee]
        self.blades = [arm for arm in ready_arms if arm.melee]
        self.carried = [arm for arm in self.arms.values() if arm.carried and arm.index is not None]
        self.weight = sum(entry.weight for _, entry in pieces) + sum(arm.entry.weight for arm in self.carried)
        self.weight += sum(armoury.augments[augment.name].weight for augment in augments)
        self.guards = self.worn.guards or any(arm.terms().guards for arm in ready_arms)

    def _add(self, arm: Arm) -> None:
        arm.label = stem = arm.entry.looks_like or arm.label
        self._counts[stem] += 1
        if self._counts[stem] > 1:
            arm.label = f"{stem} ({self._counts[stem]})"
            arm.title = f"{arm.title} ({self._counts[stem]})"
        self.arms[arm.label] = arm


_kit = remembered(Kit)


def kit_of(armoury: Armoury, sheet: Sheet) -> Kit:
    return _kit(armoury, sheet.weapons, sheet.armour, sheet.augments, sheet.lost, sheet.spent, sheet.hull is not None)


def weapons_penalty(terms: Sequence[Terms]) -> int:
    """The attacks that each weapon loses when these are used together."""
    return max(0, len(terms) - (2 if all(one.paired for one in terms) else 1))


def gripped(kit: Kit, arms: Sequence[Arm]) -> dict[str, tuple[int, ...]]:
    """Hands for as many of these weapons as can be held, in order."""
    free, wrists, grips = list(kit.hands), list(kit.hands), dict[str, tuple[int, ...]]()
    for arm in arms:
        terms = arm.terms()
        pool = wrists if terms.on_wrist else free
        wanted = terms.least_hands
        if len(pool) >= wanted or (arm.melee and pool and not grips):
            grips[arm.label], pool[:] = tuple(pool[:wanted]), pool[wanted:]
    for arm in arms:
        if free and len(grips.get(arm.label, ())) == 1 and arm.terms().hands > 1:
            grips[arm.label] += (free.pop(0),)
    return grips


def holding(sheet: Sheet, kit: Kit, grips: dict[str, tuple[int, ...]]) -> tuple[Weapon, ...]:
    """The sheet's weapons with these in hand, and the rest stowed."""
    hands = {kit.arms[label].index: held for label, held in grips.items()}
    return tuple(replace(weapon, hands=hands.get(index, ())) for index, weapon in enumerate(sheet.weapons))


def changed[T](things: tuple[T, ...], index: int, **changes: Any) -> tuple[T, ...]:
    """The records, with one of them changed."""
    return (*things[:index], replace(things[index], **changes), *things[index + 1 :])  # type: ignore[type-var]


def without[T](things: tuple[T, ...], index: int) -> tuple[T, ...]:
    return things[:index] + things[index + 1 :]
