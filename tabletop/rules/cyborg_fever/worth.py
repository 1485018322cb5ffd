"""Rough estimates for bots and defaults: the share of an enemy that something puts out of the fight."""

import math
from collections import Counter
from functools import lru_cache
from itertools import combinations

from tabletop.rules.core import Threat
from tabletop.rules.core.remembering import remembered
from tabletop.rules.cyborg_fever.attack import Attack, hit_needs, skill_of
from tabletop.rules.cyborg_fever.blasts import Blast, ap_at, caught, cover_at, hits_at
from tabletop.rules.cyborg_fever.body import D12, VITALS, Part, tier_of
from tabletop.rules.cyborg_fever.checks import opposed_chance, spread
from tabletop.rules.cyborg_fever.defence import best_guards
from tabletop.rules.cyborg_fever.fighter import Fighter, fighter, inches
from tabletop.rules.cyborg_fever.kit import Arm, Kit, weapons_penalty
from tabletop.rules.cyborg_fever.knocks import harmful_drop
from tabletop.rules.cyborg_fever.saves import penetration, plate_stops, save_needs
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import NO_DICE, Terms

WORTH = {None: 0.0, "Minor": 0.1, "Major": 0.22, "Lethal": 0.4}
VITAL_LETHAL = 1.2
VEHICLE_RESULTS = {"shaken": 0.1, "drive": 0.25, "weapon": 0.35, "wrecked": 2.0, "destroyed": 2.0}
TYPICAL_AV, TYPICAL_STR = 10, 12
GRIP = 0.6  # how much of its chance to subdue counts towards what it can do in a turn
TYPICAL_FS = 14  # of which each metre that a target moves takes one
UNLIMITED = 1000.0  # inches
_SHARES = {part: count / len(D12) for part, count in Counter(D12).items()}


def saturated(harm: float) -> float:
    """Nobody is put out twice."""
    return 1 - math.exp(-harm)


@lru_cache(4096)
def _wound(dice: int, toughness: int, vital: bool, minor_only: bool) -> float:
    worths = WORTH | {"Lethal": VITAL_LETHAL} if vital else WORTH
    cap = WORTH["Minor"] if minor_only else math.inf
    return sum(chance * min(cap, worths[tier_of(rolled, toughness)]) for rolled, chance in spread(dice).items())


@lru_cache(1024)
def _harm(kit: Kit, toughness: tuple[int, ...], terms: Terms, ap: int | None) -> dict[Part | None, float]:
    harm: dict[Part | None, float] = {}
    for part, tough in zip(_SHARES, toughness, strict=True):
        stops = 0 if ap is None else max((plate_stops(plate, part, ap) for plate in kit.plates[part]), default=0)
        dice = 10 if terms.lethals else terms.damage_dice
        harm[part] = (1 - stops) * _wound(dice, tough, part in VITALS, terms.worst == "Minor")
    harm[None] = sum(harm[part] * share for part, share in _SHARES.items())
    return harm


def hit_worth(victim: Fighter, terms: Terms, ap: int | None, aim: Part | None = None, strength: int = 0) -> float:
    """Of one hit that is past defence and cover."""
    if terms.annihilates:
        return 5.0
    if victim.hull is None:
        return _harm(victim.kit, tuple(victim.toughness.values()), terms, ap)[aim]
    fails = 1 if ap is None else min(max(save_needs(victim.hull.AV, ap) - 1, 0), 10) / 10
    if not fails:
        return 0.0
    lead, worth, above = (strength or terms.strength or 0) - victim.durability, 0.0, 0.0
    for row in sorted(victim.armoury.vehicle_damage.values(), key=lambda row: -row.least):
        reached = min(max(21 + lead - row.least, 0), 20) / 20
        worth, above = worth + (reached - above) * VEHICLE_RESULTS[row.effect], reached
    return fails * worth


def hit_chance(needs: int) -> float:
    return min(max(21 - needs, 0), 20) / 20


def attack_worth(game: Fever, attack: Attack) -> float:
    """In the open: bots allow for cover themselves."""
    one, victim, terms = fighter(game, attack.by), fighter(game, attack.target), attack.terms
    hits = attack.count * hit_chance(hit_needs(skill_of(game, attack)))
    if not hits:
        return 0.0
    through, each = _each_hit(one.at_rest, victim.at_rest, attack.arm, terms, attack.aim)
    harm = hits * through * each
    if terms.push != NO_DICE:
        harm += min(1, hits * through) * push_worth(game, attack.by, attack.target, terms.push.mean)
    return saturated(harm)


@remembered
def _each_hit(one: Fighter, victim: Fighter, arm: Arm, terms: Terms, aim: Part | None) -> tuple[float, float]:
    """The chance that it gets past the defence, and its worth if it does."""
    strength = one.force("STR", arm, terms).value if victim.hull else 0
    through = 1 - max(best_guards(victim, one, arm, terms).values(), default=0)
    return through, hit_worth(victim, terms, penetration(terms), aim, strength)


@remembered
def _might(one: Fighter) -> int:
    return one.score("STR").value


def subdue_chance(one: Fighter, victim: Fighter) -> float:
    return 0.0 if one.hull or victim.hull else opposed_chance(_might(one.at_rest) - _might(victim.at_rest))


def push_worth(game: Fever, by: str, victim: str, distance: float) -> float:
    """Only a figure above the ground has a ledge to go over, so only then is the table asked."""
    if game.body(victim).z < inches(game, game.armoury.falls.harmless_under):
        return 0.03
    slide, _ = game.field.knockback(victim, game.body(by).position[:2], inches(game, distance))
    return 0.5 if slide.on_brink and harmful_drop(game, slide.end.z, jumped=False) else 0.03


def blast_worth(game: Fever, blast: Blast) -> float:
    radius, worth = (blast.terms(game).blast or NO_DICE).mean, 0.0
    for victim, distance in caught(game, blast.at, radius).items():
        terms, friendly = blast.terms(game, victim), not game.are_enemies(blast.by, victim)
        if friendly or not game.tokens[victim].out:
            hits = 1 if game.sheets[victim].hull else hits_at(distance, radius)
            harm = hits * hit_worth(fighter(game, victim), terms, ap_at(terms, distance))
            worth += saturated(harm * (1 - cover_at(game, blast, victim, terms).stops)) * (-1.5 if friendly else 1)
    return worth


def typical_worth(one: Fighter, arm: Arm, penalty: int = 0) -> float:
    """Against a lightly armoured person in the open."""
    terms = arm.terms()
    ap = penetration(terms)
    unsaved = 1 if ap is None else 0.5 + min(max(save_needs(TYPICAL_AV, ap) - 1, 0), 10) / 20
    wound = _wound(terms.damage_dice, one.settings.base_toughness, False, terms.worst == "Minor") * 1.5
    hits = one.attacks_with(terms, penalty) * min(one.skill(arm, terms).value, 20) / 20
    if terms.melee:
        hits *= min(0.9, 0.25 + (one.stats["STR"] + one.stats["DEX"]) / 80 + (terms.strength or 0) / 40)
    if terms.blast:
        hits = 3 + hits * (terms.delivery == "shot")
    return saturated(hits * unsaved * wound) if terms.usable else 0.0


@remembered
def best_blades(one: Fighter) -> tuple[tuple[str, ...], float]:
    """The melee weapons that are best used together, and their worth."""
    blades, best = one.kit.blades[:8], (tuple[str, ...](), 0.0)
    for count in range(1, min(len(blades), 4) + 1):
        for arms in combinations(blades, count):
            if count == 1 or not any(arm.terms().unarmed for arm in arms):
                penalty = weapons_penalty([arm.terms() for arm in arms])
                worth = sum(typical_worth(one, arm, penalty) for arm in arms)
                if worth > best[1] or not best[0]:
                    best = (tuple(arm.label for arm in arms), worth)
    return best


@remembered
def _threat(one: Fighter, metre: float) -> Threat:
    guns = [(arm.terms(), typical_worth(one, arm)) for arm in one.kit.guns]
    ranged = [
        (UNLIMITED if terms.reach is None else terms.reach / metre, worth)
        for terms, worth in guns
        if worth and terms.delivery != "place"
    ]
    grip = 0.0 if one.hull else GRIP * opposed_chance(_might(one) - TYPICAL_STR)
    melee, stride = 1 - (1 - grip) * (1 - min(1.0, best_blades(one)[1])), one.movement / metre
    lunge = (one.movement * (one.action_points - 1) + min(10, one.movement + 5.5)) / metre if melee else 0
    return Threat(
        tuple(sorted(ranged)), melee, stride, lunge, 0.0 if one.hull else 0.5, 0.0 if one.hull else metre / TYPICAL_FS
    )


def threat(game: Fever, figure: str) -> Threat:
    return _threat(fighter(game, figure).at_rest, game.scale.per_inch)
