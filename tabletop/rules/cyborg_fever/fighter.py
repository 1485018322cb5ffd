"""The numbers that follow from a sheet."""

import math
from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property
from operator import attrgetter
from typing import Any

from tabletop.rules.core import Fact
from tabletop.rules.core.display import signed
from tabletop.rules.core.remembering import remembered
from tabletop.rules.cyborg_fever.armoury import Armoury, HeatBand
from tabletop.rules.cyborg_fever.body import DEBUFFS, LEGS, PARTS, STATS, VITALS, Part
from tabletop.rules.cyborg_fever.kit import Arm, kit_of
from tabletop.rules.cyborg_fever.settings import Settings
from tabletop.rules.cyborg_fever.sheet import Fever, Sheet
from tabletop.rules.cyborg_fever.terms import Size, Terms

Steps = Sequence[tuple[str, float]]
SLACK = 1e-6  # so that a length measured as 3.0000001 is within three metres
ACTION_POINTS = 2
CHARGE_INITIATIVE = 10
# For each quarter of the carry weight: its name, and what it does to movement and to dodges.
LOAD_BANDS = (("Light load", 1.5, 5), ("Normal load", 1.0, 0), ("Heavy load", 1.0, -2), ("Full load", 0.75, -5))
BASE_HEAT = {"human": (2, 6), "synthetic": (3, 5)}  # (generation, cooling)
BASE_CARRY = {"human": 30, "synthetic": 20}


class Score:
    """A stat and its named modifiers: multiplied, rounded up once, added to, stopped at 0; then bonuses."""

    __slots__ = ("after", "base", "name", "plus", "times", "value")

    def __init__(self, name: str, base: int, times: Steps = (), plus: Steps = (), after: Steps = ()) -> None:
        self.name, self.base, self.times, self.plus, self.after = name, base, times, plus, after
        scaled = math.ceil(base * math.prod([factor for _, factor in times])) if times else base
        self.value = int(max(0, scaled + sum([n for _, n in plus])) + sum([n for _, n in after]))

    @property
    def modifiers(self) -> list[Fact]:
        facts = [
            Fact(name, "halved" if factor == 0.5 else f"×{factor:g}", "good" if factor > 1 else "bad")
            for name, factor in self.times
            if factor != 1
        ]
        added = (*self.plus, *self.after)
        return facts + [Fact(name, signed(n), "good" if n > 0 else "bad") for name, n in added if n]

    def __str__(self) -> str:
        steps = [f"{fact.label}: {fact.value}" for fact in self.modifiers]
        return "; ".join([f"{self.name} {self.base}", *steps]) + (f"; in all {self.value}" if steps else "")


def whole(metres: float) -> int:
    """Rounded down from the length that players are shown, so that "5 m" never counts as 4."""
    return int(round(metres, 1))


class Fighter:
    """Those with the same `at_rest` share one `__dict__`, so a cached property may read only `_LASTING` fields."""

    __slots__ = ("__dict__", "_rest", "sheet")

    def __init__(self, armoury: Armoury, settings: Settings, sheet: Sheet) -> None:
        self._rest: Fighter | None = None
        self.armoury, self.settings, self.sheet = armoury, settings, sheet
        self.kit = kit_of(armoury, sheet)
        self.hull = sheet.hull
        self.size: Size = "person" if sheet.hull is None else "starship" if sheet.species == "starship" else "vehicle"
        self.has_blood = sheet.species == "human"
        self.debuffs = [DEBUFFS[injury.part, injury.tier] for injury in sheet.injuries]
        self.bands: list[HeatBand] = []
        if sheet.fever:
            self.bands = [band for band in armoury.heat.values() if sheet.fever >= band.least]

    @property
    def at_rest(self) -> Fighter:
        """Without what changes from action to action. It is long the same object, so estimates are kept by it."""
        return self._rest or self

    def just_now(self, sheet: Sheet) -> Fighter:
        """The same figure, with a sheet that differs only in what changes from action to action."""
        twin = object.__new__(Fighter)
        twin.__dict__, twin._rest, twin.sheet = self.__dict__, self, sheet
        return twin

    # Stats

    @cached_property
    def stats(self) -> dict[str, int]:
        """As the sheet has them, with augments: what modifiers work on."""
        sheet, bonus = self.sheet, 0 if self.hull else self.settings.stat_bonus
        stats: dict[str, int] = {stat: getattr(sheet.stats, stat) + bonus for stat in STATS}
        sources = [(augment.stat, entry) for augment, entry in self.kit.working]
        sources += [(sheet.optics, self.armoury.augments[name]) for name in self.kit.worn.augments]
        for chosen, entry in sources:
            for stat, gain in entry.stats.items():
                stats[stat] += gain
            if entry.either:
                stats[chosen if chosen and chosen in entry.either else entry.either[0]] += entry.bonus
        return {stat: max(0, value) for stat, value in stats.items()}

    def score(self, stat: str, times: Steps = (), plus: Steps = (), after: Steps = ()) -> Score:
        """A stat as it stands now, with any further modifiers."""
        sheet = self.sheet
        if stat in ("WS", "FS"):
            if self.hull and self.hull.shaken_until:
                times = (("Shaken", 0.5), *times)
            if sheet.injuries or sheet.shocks or self.bands:
                plus = (
                    ("Head injury", -sum(injury.skill for injury in sheet.injuries if injury.part == "head")),
                    ("Shock", -sum(amount for amount, _ in sheet.shocks)),
                    ("Cyborg fever", -sum(band.skill for band in self.bands)),
                    *plus,
                )
        elif stat in ("STR", "DEX"):
            times = (("Overdischarge", sheet.overdischarge + 1), *times)
            fever = -sum(band.might for band in self.bands)
            plus = (("Exhaustion", -2 * sheet.exhaustion), ("Cyborg fever", fever), *plus)
        return Score(stat, self.stats[stat], times, plus, after)

    def skill(self, arm: Arm, terms: Terms, aimed: bool = False, target_moved: float = 0) -> Score:
        """WS or FS for one attack."""
        times, plus = list[tuple[str, float]](), list[tuple[str, float]]()
        if aimed and not terms.aims_freely:
            times.append(("Aimed", 0.5))
        if not terms.melee:
            if terms.moved and not terms.steady:
                times.append(("Shooter moved", 0.5))
            if target_moved:
                plus.append((f"Target moved {round(target_moved, 1):g} m", -whole(target_moved)))
        for injury, debuff in zip(self.sheet.injuries, self.debuffs, strict=True):
            if injury.part in arm.parts and injury.part != "head":
                name = f"{injury.tier} injury, {injury.part}"
                times += [(name, 0.5)] * debuff.halves_skill
                plus.append((name, -injury.skill))
        return self.score("WS" if terms.melee else "FS", times, plus)

    def force(self, stat: str, arm: Arm, terms: Terms) -> Score:
        """The STR or DEX of an attack."""
        listed = (terms.strength if stat == "STR" else terms.dexterity) or 0
        hurt = [(f"Injured {i.part}", -i.might) for i in self.sheet.injuries if i.part in arm.parts]
        if terms.melee:
            return self.score(stat, plus=hurt, after=((arm.title, listed),))
        return Score(f"{arm.title}'s {stat}", listed, plus=hurt)

    def guard(self, way: str, arm: Arm) -> Score:
        """What it adds to a dodge or a block."""
        terms, sheet = arm.terms(), self.sheet
        times = [(f"No {part}", 0.5) for part in sheet.lost if part in LEGS]
        after = [
            (arm.title, (terms.dexterity if way == "dodge" else terms.strength) or 0),
            ("Leg injury", -sum(injury.guard for injury in sheet.injuries)),
        ]
        if way == "dodge":
            after.append((self.load_band[0], self.load_band[2]))
        return self.score("DEX" if way == "dodge" else "STR", times, after=after)

    # Actions

    @cached_property
    def carry(self) -> int:
        return BASE_CARRY.get(self.sheet.species, 0) + 3 * self.stats["STR"] + self.kit.carry

    @cached_property
    def load(self) -> float:
        return self.kit.weight + sum(self.armoury.equipment[item.name].weight for item in self.sheet.equipment)

    @property
    def overloaded(self) -> bool:
        return not self.hull and self.load > self.carry + SLACK

    @cached_property
    def load_band(self) -> tuple[str, float, int]:
        band = sum(4 * self.load > quarters * self.carry + SLACK for quarters in (1, 2, 3))
        return LOAD_BANDS[min(band, 1) if self.kit.worn.bears_load else band]

    @cached_property
    def movement(self) -> float:
        """Metres."""
        sheet = self.sheet
        if self.hull:
            return sheet.movement * max(0, 1 - self.hull.drive_hits / 2)
        metres = (sheet.movement + self.kit.movement) * self.load_band[1]
        if legs := sum(part in LEGS for part in sheet.lost):
            metres = math.ceil(metres / 2**legs)
        slowed = sum(debuff.metres for debuff in self.debuffs) + sum(band.movement for band in self.bands)
        return max(1, metres + sheet.overdischarge - slowed)

    @cached_property
    def attacks(self) -> int:
        gained = self.kit.attacks + self.sheet.overdischarge
        return max(1, self.sheet.attacks + gained - sum(debuff.attacks for debuff in self.debuffs))

    def attacks_with(self, terms: Terms, penalty: int = 0) -> int:
        attacks = max(0, (self.attacks if terms.melee else terms.attacks) - penalty)
        return attacks if terms.most_attacks is None else min(attacks, terms.most_attacks)

    def initiative_with(self, terms: Terms) -> int:
        if self.hull:
            return 1
        return max(terms.initiative, CHARGE_INITIATIVE if self.sheet.charged and terms.charges else 0)

    @cached_property
    def action_points(self) -> int:
        lost = sum(debuff.actions for debuff in self.debuffs) + sum(band.actions for band in self.bands)
        return max(1, ACTION_POINTS + self.sheet.overdischarge // 2 - lost)

    @property
    def heat_made(self) -> int:
        return BASE_HEAT[self.sheet.species][0] + self.kit.heat

    @property
    def cooling(self) -> int:
        return BASE_HEAT[self.sheet.species][1] + self.kit.cooling

    # The body

    def _sound_toughness(self, *, also_damaged: bool) -> dict[Part, int]:
        base = self.settings.base_toughness + self.sheet.toughness
        toughness = {part: base - (part == "head") for part in PARTS}
        for augment in self.sheet.augments:
            if (gain := self.armoury.augments[augment.name].toughness) and (also_damaged or not augment.damaged):
                for part in (augment.part,) if augment.part else PARTS:
                    toughness[part] += gain
        return toughness

    @cached_property
    def toughness(self) -> dict[Part, int]:
        toughness, hurt = self._sound_toughness(also_damaged=False), [i.part for i in self.sheet.injuries]
        for part in hurt if self.settings.toughness_loss == "cumulative" else dict.fromkeys(hurt):
            toughness[part] -= 1
        return {part: max(1, value) for part, value in toughness.items()}

    @cached_property
    def threshold(self) -> int:
        """The Lethal injuries that kill it."""
        sound = sum(max(1, value) for value in self._sound_toughness(also_damaged=True).values())
        return sound // (2 * len(PARTS)) + 1 + (self.sheet.species == "synthetic")

    @property
    def lethal_count(self) -> int:
        injuries, counts = self.sheet.injuries, PARTS if self.settings.lethal_counter == "any part" else VITALS
        lethals = sum(injury.tier == "Lethal" and injury.part in counts for injury in injuries)
        return lethals + sum(injury.tier == "Major" for injury in injuries) // 2

    @property
    def blood_total(self) -> int:
        return self.sheet.blood_roll + 2 * sum(self.toughness.values()) // len(PARTS)

    @property
    def blood(self) -> int:
        return self.blood_total if self.sheet.blood is None else min(self.sheet.blood, self.blood_total)

    @cached_property
    def bleeding(self) -> dict[Part, int]:
        """Each bleeding part's full rate."""
        rates: dict[Part, int] = {}
        for injury in self.sheet.injuries:
            if injury.bleeding and self.has_blood:
                rates[injury.part] = rates.get(injury.part, 0) + injury.bleeding
        return rates

    @property
    def blood_loss(self) -> int:
        return sum((rate + 1) // 2 if self.sheet.unconscious else rate for rate in self.bleeding.values())

    @property
    def durability(self) -> int:
        return max(0, self.hull.DRB - self.hull.durability_lost) if self.hull else 0


_LASTING = [f.name for f in fields(Sheet) if f.name not in ("moved", "charged", "uses", "blood", "heat", "estimates")]
_lasting = attrgetter(*_LASTING)


@remembered
def _at_rest(armoury: Armoury, settings: Settings, *values: Any) -> Fighter:
    return Fighter(armoury, settings, Sheet(**dict(zip(_LASTING, values, strict=True))))


@remembered
def fighter_of(armoury: Armoury, settings: Settings, sheet: Sheet) -> Fighter:
    return _at_rest(armoury, settings, *_lasting(sheet)).just_now(sheet)


def fighter(game: Fever, figure: str) -> Fighter:
    return fighter_of(game.armoury, game.settings, game.sheets[figure])


def metres(game: Fever, inches: float) -> float:
    return inches * game.scale.per_inch


def inches(game: Fever, metres: float) -> float:
    return metres / game.scale.per_inch
