"""What a spot is worth to a figure: its attacks, its cover, and how far it gets on with its errand."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.board import STEP, Figure, Point3
from tabletop.bots.errands import Errand
from tabletop.bots.fire import Fighter, fire_at, punch_of
from tabletop.bots.spots import Array, distances
from tabletop.bots.trails import STRIDE
from tabletop.table import Table

MOST_SPOTS = 90
NEXT_TURN = 0.25  # what an attack from the spot counts for if it must wait
CAUTION = 0.6  # harm risked, against harm done
PACE = 0.3  # the worth of a whole move towards the errand, against an attack of its own
HEIGHT = 0.01  # for each inch above the ground, against the same
LASTING = 0.6  # what each attack in a turn after the first adds to the worth of good ground
IN_THE_FIGHT = 0.5  # with a shot worth this share of its best attack, it has no need to close
MARKS = (0.4, 0.7, 0.85, 1.0)  # shares of the trail ahead that are tried as spots
DETOUR = 1.3  # how much longer than the straight line a way round something is taken to be
_KNEE = np.array([0, 0, STEP + 0.05])
_COMPASS = np.array([(math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12), 0.0) for turn in range(12)])


class Scene(NamedTuple):
    """One figure, and those round it that its side knows of."""

    table: Table
    own: Fighter
    foes: list[Fighter]  # the nearest few, nearest first
    friends: list[Figure]
    others: list[Figure]  # every base that may be in its way


class Mood(NamedTuple):
    shoots: float  # the share of a shot that it can still make this turn, after moving
    strikes: float  # the same for a charge
    impatience: float  # grows in a stand-off, until that ends


class Spot(NamedTuple):
    gain: float  # over staying put
    at: Point3
    plain: bool  # whether a straight line there looks clear
    near: bool  # whether it is likely to be in reach even if that line isn't
    picked: bool  # whether it is on the trail, or a goal


class Outlook:
    """Where one figure might go: a lattice, a ring at the full move, and marks on the trail `ahead` if it has one."""

    def __init__(self, scene: Scene, errand: Errand, mood: Mood, limit: float, lattice: Array, ahead: Array) -> None:
        (body, threat), here = scene.own, scene.own.body.position
        self._scene, self._limit = scene, limit
        steps = sorted({int(share * (len(ahead) - 1)) for share in MARKS}) if len(ahead) else []
        goals = [goal for goal in errand.goals if errand.prize and math.dist(goal, here) <= limit]
        picked = np.array([here, *ahead[steps], *goals])
        spots = np.concatenate([picked, lattice[:: len(lattice) // MOST_SPOTS + 1], here + limit * _COMPASS])
        self._spots, self._picked, self._walked = spots, len(picked), distances(spots, here)
        clear = scene.table.intervisibility(picked[: 1 + len(steps)] + _KNEE, spots + _KNEE, threads=1)
        self._plain = clear[0] & (spots[:, 2] == body.z)

        friends = np.array([friend.position for friend in scene.friends]).reshape(-1, 3)
        shots, blows, danger = fire_at(scene.table, scene.own, spots, self._walked, scene.foes, friends)
        punch = punch_of(threat)
        # A move costs one attack, but where it ends counts for all those of a turn.
        lasting = 1 + LASTING * (threat.attacks - 1)
        later = NEXT_TURN * lasting
        value: Array = np.maximum(max(mood.shoots, later) * shots, max(mood.strikes, later) * blows)
        value += HEIGHT * punch * spots[:, 2] - CAUTION / (1 + mood.impatience) * danger
        in_the_fight = errand.urgency <= 1 and not mood.impatience and shots.max() >= IN_THE_FIGHT * punch
        if steps and not in_the_fight:
            pace = PACE * errand.urgency * (1 + mood.impatience) * max(punch, 0.3) / max(threat.stride, 1.0)
            value += pace * lasting * self._headway(steps, clear[1:])
        if errand.prize:
            value += errand.prize * (distances(spots, errand.at) <= errand.within)
        self._gains = value - value[0]

    def _headway(self, steps: list[int], clear: NDArray[np.bool_]) -> Array:
        """The inches that each spot gains, by way of a mark that it has a clear line to."""
        marks = self._spots[1 : 1 + len(steps), None]
        gained = np.array(steps)[:, None] * STRIDE - 1.2 * distances(self._spots, marks)
        headway: Array = np.where(clear, gained, -self._walked).max(axis=0)
        headway[0] = 0.0
        return headway

    def spots(self, least_gain: float) -> Iterator[Spot]:
        """Those with room that gain more than this, best first."""
        body, near = self._scene.own.body, self._walked * DETOUR <= self._limit
        near[: self._picked] = True
        around = [b for b in self._scene.others if math.hypot(b.x - body.x, b.y - body.y) < self._limit + b.base + 2]
        good = ((self._gains > least_gain) & (self._walked > 0.05) & (self._plain | near)).nonzero()[0]
        # Rounded, so that equal spots rank alike on any processor.
        for index in good[np.argsort(-self._gains[good].round(9), kind="stable")].tolist():
            plain, at = bool(self._plain[index]), tuple(self._spots[index].tolist())
            if all(math.dist(at, b.position) > (b.base + body.base) / 2 + 0.05 for b in around):
                yield Spot(float(self._gains[index]), at, plain, bool(near[index]), index < self._picked)
