"""Cheap estimates for bots. Worth is roughly the share of an enemy that something puts out of the fight."""

from functools import lru_cache

from tabletop.board import ACROSS_BARRIER
from tabletop.rules.ashes.armoury import Mode
from tabletop.rules.ashes.arms import Arm, arms_of, damage_of, reach_of
from tabletop.rules.ashes.attack import Attack, dodge_score, hit_score
from tabletop.rules.ashes.character import allowance, boxes, current, health, inches, is_pinned, score, stride
from tabletop.rules.ashes.damage import Damage, after_armour, after_save
from tabletop.rules.ashes.falls import fall_tests
from tabletop.rules.ashes.percentile import degrees, hit_chance, passes_on, win_chance
from tabletop.rules.ashes.sheet import Ashes
from tabletop.rules.core import Threat

HARM = (1.0, 0.5, 0.3)  # what a point of each kind does towards filling the grievous track
TYPICAL_DODGE, TYPICAL_FORTITUDE, TYPICAL_ARMOUR, TYPICAL_BOXES = 50, 40, 2, 8
PIN = 0.04
WARINESS = 2.2  # any hit pins
HIGH_UP = 3.0  # inches, from which a fall is worth going for


def enemies_in_reach(game: Ashes, figure: str, within: float) -> list[str]:
    """Those that a move of this length is likely to bring into contact, counting height as distance."""
    reach = within + 2 * ACROSS_BARRIER  # one across, and one up or down
    near = game.enemies_near(figure, reach)
    return near and [enemy for enemy, distance in game.field.distances(figure, near).items() if distance <= reach]


@lru_cache(4096)
def _harm(damage: Damage, budget: int, fortitude: int) -> float:
    """Of one hit, on average."""
    through = after_armour(damage, max(budget, 0))
    saves = (after_save(through, max(degrees(roll, fortitude), 0)) for roll in range(5, 100, 10))
    return sum(points * harm for left in saves for points, harm in zip(left.points, HARM, strict=True)) / 10


@lru_cache(4096)
def _chance(contest: str, own: int, dodge: int) -> float:
    """Scores are rounded, so that few contests are ever counted."""
    if contest == "roll-high":
        own, dodge = own - dodge, 0
    return hit_chance(contest, round(own / 5) * 5, round(dodge / 5) * 5)


def _hits(game: Ashes, arm: Arm, mode: Mode, own: int, dodge: int) -> float:
    contest = game.settings.hit_contest
    one = _chance(contest, own, dodge)
    if mode == "single":
        return one
    two, four = _chance(contest, own - 10, dodge), _chance(contest, own - 30, dodge)
    rounds, rates = arm.rounds, arm.entry.semiauto if mode == "semiauto" else None
    few, some, many = rates or (7, 1 + 5 * min(arm.entry.auto, 3), 1 + 5 * arm.entry.auto)
    return (one - two) * min(few, rounds) + (two - four) * min(some, rounds) + four * min(many, rounds)


def attack_worth(game: Ashes, attack: Attack) -> float:
    """In the open: the bot allows for cover itself."""
    sheet, entry = game.sheets[attack.target], attack.arm.entry
    hits = _hits(game, attack.arm, attack.mode, hit_score(game, attack).value, dodge_score(game, attack.target).value)
    plates = [plate.left for plate in sheet.armour] or [0]
    armour = round(sum(plates) / len(plates)) if attack.aim == "rolled" else min(plates)
    # A burst wears through what it keeps hitting.
    if attack.mode == "auto" and game.settings.armour_wear != "off":
        armour //= 3
    damage = damage_of(game, game.sheets[attack.by], entry)
    size = boxes(game, sheet)
    harm = _harm(damage, armour - entry.AP, current(game, sheet, "FRT")) / size
    pins = not attack.is_melee and not is_pinned(game, attack.target)
    # Wounds count for most on someone nearly down, and for least on someone already down, who counts towards rout.
    nearly = max(sheet.marked.aggravating, sheet.marked.grievous) / size
    focus = 0.7 + sheet.marked.grievous / size if sheet.injury == "downed" else 1 + nearly
    return min(hits * harm * focus, 0.9) + PIN * pins


def fall_worth(game: Ashes, figure: str, height: float) -> float:
    """Of its going to the brink above a drop this high."""
    sheet = game.sheets[figure]
    failing = 100 - passes_on(score(game, figure, "FRT").value)
    points = fall_tests(height) * failing / 100 * (0.5 + failing / 20)
    slips = 1 - passes_on(score(game, figure, "AGI").value) / 100
    return slips * min(points / (2 * boxes(game, sheet) * max(health(game, sheet), 0.3)), 1.0) * 1.3


def shove_worth(game: Ashes, figure: str, target: str, height: float) -> float:
    wins = win_chance(round((score(game, figure, "STR").value - score(game, target, "STR").value) / 5) * 5, 0)
    return wins * fall_worth(game, target, height)


def typical_worth(game: Ashes, figure: str, arm: Arm) -> float:
    sheet = game.sheets[figure]
    hits = _hits(game, arm, arm.entry.modes[-1], current(game, sheet, "DEX"), TYPICAL_DODGE)
    armour = 0 if arm.entry.auto else TYPICAL_ARMOUR - (arm.entry.ranges is None)
    harm = _harm(damage_of(game, sheet, arm.entry), armour - arm.entry.AP, TYPICAL_FORTITUDE)
    return min(hits * harm / TYPICAL_BOXES, 0.9)


def threat(game: Ashes, figure: str) -> Threat:
    sheet, ranged, melee = game.sheets[figure], [], 0.0
    for arm in arms_of(game, sheet):
        if arm.entry.ranges is None:
            melee = max(melee, typical_worth(game, figure, arm))
        elif arm.rounds:
            worth = typical_worth(game, figure, arm) + PIN
            ranged += [(inches(game, arm.entry.ranges[1]), worth)]
            ranged += [(reach_of(game, arm.entry), worth / 2)] * (game.settings.extreme_range == "long-shot")
    if game.body(figure).z >= HIGH_UP:
        melee = max(melee, current(game, sheet, "STR") / 250)
    move, actions = stride(game, sheet), allowance(game, sheet)
    return Threat(tuple(ranged), melee, move, move * min(actions, 2), 0.6, attacks=actions, wariness=WARINESS)
