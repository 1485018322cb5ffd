"""Weapons, effects, injuries and scores in a few words."""

from tabletop.rules.ashes.armoury import EffectEntry, InjuryEntry, Mode, WeaponEntry
from tabletop.rules.ashes.character import Score
from tabletop.rules.ashes.firing import MODE_NAMES
from tabletop.rules.ashes.percentile import passes_on, win_chance
from tabletop.rules.core import Fact, Tone
from tabletop.rules.core.display import signed
from tabletop.rules.core.remembering import remembered
from tabletop.words import capitalised, counted, phrases

MORE = "More"  # the group of buttons for what is seldom wanted, or not now
PHASES = {"preparation": "each preparation phase", "activation": "after each activation", "end": "each end phase"}


def mode_line(entry: WeaponEntry, mode: Mode) -> str:
    numbers = {"single": (), "semiauto": entry.semiauto or (), "auto": (entry.auto,)}[mode]
    return MODE_NAMES[mode] + (f" ({'/'.join(map(str, numbers))})" if numbers else "")


@remembered
def weapon_line(entry: WeaponEntry) -> str:
    parts = (
        f"Damage {entry.damage.replace('STR', 'STR bonus')}",
        entry.AP and f"AP {entry.AP}",
        f"ranges {'/'.join(f'{ranges:g}' for ranges in entry.ranges)}" if entry.ranges else "melee",
        entry.ranges and ", ".join(mode_line(entry, mode) for mode in entry.modes),
        entry.area and f"area {entry.area:g}",
        entry.clip and f"{counted(entry.clip, 'round')}{', no reload' * (not entry.reloads)}",
        not entry.jams and "never jams",
        entry.inflicts and f"{entry.inflicts} on a failed save",
        entry.note,
    )
    return phrases(*parts, between="; ")


def effect_line(entry: EffectEntry) -> str:
    harm = entry.damage != "0/0/0" and f"{entry.damage} damage"
    cure = entry.ends_on and f"{entry.ends_on} test to end it"
    parts = (
        ", ".join(map(str, entry.modifiers)),
        entry.tests and f"{signed(entry.tests)} to all tests",
        entry.rerolls and f"may roll failed {' and '.join(entry.rerolls)} tests again",
        entry.phase and f"{PHASES[entry.phase]}: {', or else '.join(part for part in (cure, harm) if part)}",
        entry.note,
    )
    return phrases(*parts, between="; ")


def injury_line(entry: InjuryEntry) -> str:
    changes = ", ".join(f"{stat} {signed(by)}" for stat, by in entry.changes.items())
    parts = (changes, entry.misses and f"misses {counted(entry.misses, 'game')}", entry.dies and "dies")
    return phrases(*parts, between="; ")


def score_facts(label: str, score: Score, *, theirs: bool = False) -> list[Fact]:
    """The characteristic, then each modifier, coloured by whether it helps whoever is deciding."""
    facts = [Fact(f"{label}: {score.stat}", str(score.start))]
    for name, by in score.modifiers:
        facts.append(Fact(capitalised(name), signed(by), "good" if (by > 0) != theirs else "bad"))
    return facts


def chance_tone(chance: float) -> Tone:
    return "good" if chance >= 0.6 else "warning" if chance >= 0.3 else "bad"


def roll_under_facts(label: str, score: Score) -> list[Fact]:
    most = passes_on(score.value)
    return [*score_facts(label, score), Fact("Passes on", f"{most} or less ({most}%)", chance_tone(most / 100))]


def opposed_facts(label: str, own: Score, rival: str, other: Score) -> tuple[Fact, ...]:
    chance = win_chance(own.value, other.value)
    wins = Fact("Wins the contest", f"{chance:.1%}", chance_tone(chance))
    return (*score_facts(label, own), *score_facts(rival, other, theirs=True), wins)
