"""What a figure could do to the enemy from each of many spots, and what they could do to it."""

from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from tabletop.board import Figure
from tabletop.bots.spots import Array, distances
from tabletop.rules.core import Threat
from tabletop.table import Table

HIGH, LOW = 0.9, 0.4  # shares of a figure's height: with only the low point hidden, it has cover
UNSEEN = 0.25  # the share of an enemy's fire that a spot fears if the enemy would have to move to shoot it
SURE_LUNGE = 0.6  # the share of its longest lunge that a fighter hardly ever fails
SHARED = 0.4  # how much fire counts that would otherwise fall on a friend
_SHARES = np.array([HIGH, LOW])[:, None, None] * (0, 0, 1)


class Fighter(NamedTuple):
    body: Figure
    threat: Threat


class Fire(NamedTuple):
    """For each spot."""

    shots: Array  # its best shot from there
    blows: Array  # its best charge
    danger: Array  # what the enemy gains by its being there


def punch_of(threat: Threat) -> float:
    """The worth of its best attack."""
    return max(threat.melee, shot_of(threat), 0.05)


def shot_of(threat: Threat, distance: float = 0.0) -> float:
    return max([worth for reach, worth in threat.ranged if reach >= distance], default=0.0)


def fire_at(table: Table, own: Fighter, spots: Array, walked: Array, foes: list[Fighter], friends: Array) -> Fire:
    """`walked` is how far it goes to each spot, and `friends` are where the others of its side stand."""
    count, many, (body, threat) = len(foes), len(spots), own
    if not count:
        return Fire(*np.zeros((3, many)))
    # Rows are enemies. Columns are the spots and then the friends, who are judged as if they were this figure.
    places = np.concatenate([spots, friends])
    facts = np.array(
        [(*b.position, b.stature, b.base, t.melee, t.lunge, t.cover_matters, t.stride, t.attacks) for b, t in foes]
    )
    stature, base, melee, lunge, cover, stride, attacks = facts.T[3:, :, None]
    theirs, ours = facts[:, :3] + _SHARES * stature, places + _SHARES * body.height
    clear = table.intervisibility(theirs.reshape(-1, 3), ours.reshape(-1, 3), threads=1)
    seen, we_are_open, it_is_open = clear[:count, : len(places)], clear[:count, len(places) :], clear[count:, :many]
    gaps = distances(places, facts[:, None, :3]) - (base + body.base) / 2

    open_to, near = seen[:, :many], gaps[:, :many]
    shots = _worth_at(_bands((threat.ranged,)), near) * (open_to * (1 - cover * ~it_is_open))
    blows = threat.melee * _lands(np.where(open_to, near, np.inf).min(axis=0), threat.lunge - threat.stride)

    now, moving = _worth_at(_bands(tuple(foe.threat.ranged for foe in foes)), np.array([gaps, gaps - stride]))
    shot = np.maximum(now * seen * (1 - threat.cover_matters * ~we_are_open), UNSEEN * moving)
    shot[:, :many] *= np.maximum(1 - threat.evasion * walked, 0.2)
    harm = attacks * np.maximum(shot, melee * _lands(gaps, lunge))
    spared = np.minimum(harm[:, :many], harm[:, many:].max(axis=1, initial=0, keepdims=True))
    return Fire(shots.max(axis=0), blows, (harm[:, :many] - (1 - SHARED) * spared).sum(axis=0))


def _lands(gaps: Array, lunge: Array | float) -> Array:
    """The chance of closing these gaps in time to strike. The nearer, the better, however sure."""
    spare = 1 - gaps / np.maximum(lunge, 0.1)
    return np.asarray(np.maximum(np.minimum(spare / (1 - SURE_LUNGE), 0.7 + 0.3 * spare), 0))


@lru_cache(256)
def _bands(ranged: tuple[tuple[tuple[float, float], ...], ...]) -> Array:
    """By band, its ranges and then its worths, as columns with a row for each figure."""
    most = max(1, *map(len, ranged))
    return np.array([[*bands, *[(0.0, 0.0)] * (most - len(bands))] for bands in ranged]).transpose(1, 2, 0)[..., None]


def _worth_at(bands: Array, gaps: Array) -> Array:
    """The best ranged worth of each figure over its own row of gaps, or of one figure over them all."""
    best: Array = reduce(np.maximum, [(gaps <= reach) * worth for reach, worth in bands])
    return best
