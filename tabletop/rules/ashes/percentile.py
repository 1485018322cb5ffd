"""What a d100 means: degrees, contests and jams. Nothing here knows of a game."""

from bisect import bisect_left
from functools import lru_cache

ALWAYS, NEVER = 1, 100  # naturals that succeed and fail whatever the target


def degrees(roll: int, target: int) -> int:
    """Of a roll-under test: degrees of success, or degrees of failure as a negative number."""
    if roll == ALWAYS or (roll <= target and roll != NEVER):
        return 1 + max(target - roll, 0) // 10
    return -1 - max(roll - target, 0) // 10


def passes_on(target: int) -> int:
    """The highest roll that passes, which is also the chance in a hundred."""
    return min(max(target, ALWAYS), NEVER - 1)


def lead(roll: int, score: int, other_roll: int, other_score: int) -> int:
    """Of a roll-high contest: above 0 if the first wins, and 0 for a tie."""
    luck = (roll == ALWAYS) - (roll == NEVER) - (other_roll == ALWAYS) + (other_roll == NEVER)
    return luck or roll + score - other_roll - other_score


def hit_degrees(contest: str, roll: int, score: int, dodge_roll: int, dodge: int) -> int:
    """The attacker's degrees of success, or 0 for a miss. A tie hits."""
    if contest == "degrees":
        own = degrees(roll, score)
        return own if own >= max(degrees(dodge_roll, dodge), 1) else 0
    if lead(roll, score, dodge_roll, dodge) < 0:
        return 0
    return 1 + max(roll + score - dodge_roll - dodge, 0) // 10


@lru_cache(4096)
def hit_chance(contest: str, score: int, dodge: int) -> float:
    """Counted over every pair of rolls. Between the naturals, the dodger's rolls run from worst to best."""
    ordinary = range(ALWAYS + 1, NEVER)[:: -1 if contest == "degrees" else 1]
    hits = 0
    for roll in range(1, 101):

        def misses(dodge_roll: int, roll: int = roll) -> bool:
            return not hit_degrees(contest, roll, score, dodge_roll, dodge)

        hits += bisect_left(ordinary, True, key=misses) + (not misses(ALWAYS)) + (not misses(NEVER))
    return hits / 10_000


def win_chance(score: int, other: int) -> float:
    """Of an opposed test, for whoever starts it and so loses a tie."""
    return 1 - hit_chance("roll-high", other, score)


def digits(roll: int) -> tuple[int, int]:
    return divmod(roll % 100, 10)


def is_double(roll: int) -> bool:
    tens, units = digits(roll)
    return tens == units


def die_jams(die: int, roll: int) -> bool:
    """Whether a full-auto die matches a digit of the hit roll."""
    return die % 10 in digits(roll)
