"""What a figure could do to the enemy from each of many spots, and what they could do to it."""

import math

import numpy as np

from tabletop.geometry.kernels.jit import helper, inner
from tabletop.geometry.kernels.pairs import see_points
from tabletop.geometry.prisms import Floats, Solids

# A fighter's row. Pairs of a range and a worth follow.
X, Y, Z, STATURE, BASE, MELEE, LUNGE, COVER, STRIDE, ATTACKS, EVASION, BANDS = range(12)
HIGH, LOW = 0.9, 0.4  # shares of a figure's height: with only the low point hidden, it has cover
UNSEEN = 0.25  # the share of an enemy's fire that a spot fears if the enemy would have to move to shoot it
SURE_LUNGE = 0.6  # the share of its longest lunge that a fighter hardly ever fails
SHARED = 0.4  # how much fire counts that would otherwise fall on a friend


@inner
def _lands(gap: float, lunge: float) -> float:
    """The chance of closing this gap in time to strike. The nearer, the better, however sure."""
    spare = 1 - gap / max(lunge, 0.1)
    return max(min(spare / (1 - SURE_LUNGE), 0.7 + 0.3 * spare), 0.0)


@inner
def _shot(fighters: Floats, who: int, gap: float) -> float:
    best = 0.0
    for band in range(BANDS, fighters.shape[1], 2):
        if gap <= fighters[who, band]:
            best = max(best, fighters[who, band + 1])
    return best


@helper
def trade_fire(solids: Solids, fighters: Floats, spots: Floats, friends: Floats, walked: Floats) -> Floats:
    """For each spot, which it has `walked` so far to: the best shot, the best charge, the danger, and its targets.

    Those are the enemies in sight and range, as bits in their order. The figure is the first of the `fighters`, and
    its friends are judged as if they were it.
    """
    own, foes, count = fighters[0], len(fighters) - 1, len(spots)
    fire, places = np.zeros((4, count)), count + len(friends)
    if not foes:
        return fire
    # The high points of each, and then the low ones.
    theirs, ours = np.empty((2 * foes, 3)), np.empty((3, 2 * places))
    for axis in range(3):
        for half, share in enumerate((HIGH, LOW)):
            rise = share * (axis == Z)
            for foe in range(foes):
                theirs[half * foes + foe, axis] = fighters[foe + 1, axis] + rise * fighters[foe + 1, STATURE]
            for place in range(places):
                at = spots[place, axis] if place < count else friends[place - count, axis]
                ours[axis, half * places + place] = at + rise * own[STATURE]
    clear, columns = np.empty((2 * foes, 2 * places), np.bool_), np.arange(2 * places)
    see_points(solids, theirs[:foes], ours, columns, clear, np.int64(0), np.int64(1))  # type: ignore[arg-type]
    # A foe's low point matters only if its high one is seen.
    lows, seen = np.zeros(foes, np.intp), 0
    for foe in range(foes):
        if clear[foe, :count].any():
            for axis in range(3):
                theirs[foes + seen, axis] = theirs[foes + foe, axis]
            lows[foe], seen = foes + seen, seen + 1
    if seen:
        tops = np.ascontiguousarray(ours[:, :count])
        see_points(solids, theirs[foes : foes + seen], tops, columns[:count], clear[foes:], np.int64(0), np.int64(1))  # type: ignore[arg-type]
    for foe in range(foes):
        it, spared = fighters[foe + 1], 0.0
        for place in range(places - 1, -1, -1):  # friends first
            dx, dy = ours[X, place] - it[X], ours[Y, place] - it[Y]
            dz = ours[Z, place] - HIGH * own[STATURE] - it[Z]
            gap = math.sqrt(dx * dx + dy * dy + dz * dz) - (it[BASE] + own[BASE]) / 2
            shot = UNSEEN * _shot(fighters, foe + 1, gap - it[STRIDE])
            if clear[foe, place]:
                exposed = 1.0 if clear[foe, places + place] else 1 - own[COVER]
                shot = max(shot, exposed * _shot(fighters, foe + 1, gap))
            if place < count:
                shot *= max(1 - own[EVASION] * walked[place], 0.2)
            harm = it[ATTACKS] * max(shot, it[MELEE] * _lands(gap, it[LUNGE]))
            if place >= count:
                spared = max(spared, harm)
                continue
            fire[2, place] += harm - (1 - SHARED) * min(harm, spared)
            if clear[foe, place]:
                exposed = 1.0 if clear[lows[foe], place] else 1 - it[COVER]
                shot = exposed * _shot(fighters, 0, gap)
                fire[0, place] = max(fire[0, place], shot)
                fire[3, place] += (1 << foe) * (shot > 0)
                fire[1, place] = max(fire[1, place], own[MELEE] * _lands(gap, own[LUNGE] - own[STRIDE]))
    return fire
