"""How a figure weighs the places where it might go."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tabletop.board import Figure, Going, Point3
from tabletop.bots.errands import Errand
from tabletop.bots.fighters import Fighter, punch_of
from tabletop.bots.sketch import Sketch, ground_round
from tabletop.bots.spots import Array
from tabletop.bots.trails import STRIDE
from tabletop.geometry.prisms import solids_of
from tabletop.rules.core import Threat
from tabletop.table import Table
lazy from tabletop.bots.kernels.ranking import rank_spots

NEXT_TURN = 0.25  # what an attack from the spot counts for if it must wait
CAUTION = 0.6  # harm risked, against harm done
PACE = 0.3  # the worth of a whole move towards the errand, against an attack of its own
HEIGHT = 0.01  # for each inch above the ground, against the same
LASTING = 0.6  # what each attack in a turn after the first adds to the worth of good ground
IN_THE_FIGHT = 0.5  # with a shot worth this share of its best attack, it has no need to close
MARKS = (0.4, 0.7, 0.85, 1.0)  # shares of the trail ahead that are tried as spots


class Scene(NamedTuple):
    """One figure, and those round it that its side knows of."""

    table: Table
    own: Fighter
    going: Going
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
    via: tuple[Point3, ...] | None  # the corners of a plain way there; None if only a search can tell
    picked: bool  # whether it is on the trail, or a goal


class Outlook:
    """Where one figure might go: a lattice, a ring at the full move, and marks on the trail `ahead` if it has one.

    A `trusted` trail was measured and not sketched, so its marks count as in reach even if no sketch leads there.
    """

    def __init__(
        self, scene: Scene, errand: Errand, mood: Mood, limit: float, lattice: Array, ahead: Array, trusted: bool
    ) -> None:
        (body, threat), here = scene.own, scene.own.body.position
        ground = ground_round(scene.table, body, scene.going, limit)
        steps = sorted({int(share * (len(ahead) - 1)) for share in MARKS}) if len(ahead) else []
        goals = [goal for goal in errand.goals if errand.prize and math.dist(goal, here) <= limit]
        picked = [here, *[ahead[step].tolist() for step in steps], *goals]
        fighters = (scene.own, *scene.foes)
        bands = max([len(fighter.threat.ranged) for fighter in fighters])
        self._ranked, self._targets, ways = rank_spots(
            ground.level,
            solids_of(scene.table.terrain).arrays,
            ground.bases(body, scene.others, limit),
            np.array([_row(*fighter, bands) for fighter in fighters], dtype=float),
            np.array([friend.position for friend in scene.friends], dtype=float).reshape(-1, 3),
            np.array(picked, dtype=float),
            np.array([step * STRIDE for step in steps], dtype=float),
            lattice,
            float(limit),
            ground.bears(body),
            trusted,
            _weights(threat, errand, mood),
            (*map(float, errand.at), float(errand.within), float(errand.prize)),  # type: ignore[arg-type]
        )
        self._plain, self._picked = Sketch(body.z, *ways), len(picked)

    def spots(self, least_gain: float, limit: float, foe: int | None = None) -> Iterator[Spot]:
        """Those with room, likely to be within this limit, that gain more than this; best first.

        Given a foe's place in the scene, it must have a shot at that one, either now or from the spot.
        """
        plain, limit = self._plain, limit + 1e-6
        wanted = 0 if foe is None else 1 << foe & ~self._targets
        for row in self._ranked:
            x, y, z, gain, cost, node, targets = row.tolist()
            if gain <= least_gain:
                return
            if cost <= limit and int(targets) & wanted == wanted:
                easy = z == plain.z and plain.costs[int(node)] <= limit
                yield Spot(gain, (x, y, z), plain.corners(int(node)) if easy else None, node < self._picked)


def _weights(threat: Threat, errand: Errand, mood: Mood) -> tuple[float, float, float, float, float, float]:
    punch, pressing = punch_of(threat), 1.0 + mood.impatience
    # A move costs one attack, but where it ends counts for all those of a turn.
    lasting = 1.0 + LASTING * (threat.attacks - 1)
    later = NEXT_TURN * lasting
    pace = PACE * errand.urgency * pressing * lasting * max(punch, 0.3) / max(threat.stride, 1.0)
    enough = math.inf if errand.urgency > 1 or mood.impatience else IN_THE_FIGHT * punch
    shoots, strikes = float(max(mood.shoots, later)), float(max(mood.strikes, later))
    return shoots, strikes, CAUTION * threat.wariness / pressing, HEIGHT * punch, pace, enough


def _row(b: Figure, t: Threat, bands: int) -> tuple[float, ...]:
    facts = b.x, b.y, b.z, b.stature, b.base, t.melee, t.lunge, t.cover_matters, t.stride, t.attacks, t.evasion
    return sum(t.ranged, facts) + (0.0, 0.0) * (bands - len(t.ranged))
