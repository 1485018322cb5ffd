"""What a spot is worth to a figure: its shots, its cover, and how far it gets on with its errand."""

import numpy as np
from numpy.typing import NDArray

from tabletop.board import Figure, Point3
from tabletop.bots.errands import Errand
from tabletop.bots.spots import spots_near
from tabletop.bots.trails import STRIDE
from tabletop.game.battlefield import table_of
from tabletop.rules.core import AnyGame, Threat

Array = NDArray[np.float64]

MOST_ENEMIES = 8  # the nearest ones, which is all that a spot is judged against
MOST_SPOTS = 90
HIGH, LOW = 0.9, 0.4  # shares of a figure's height: with only the low point hidden, it has cover
THIS_TURN, NEXT_TURN = 0.9, 0.25  # what a shot from the spot counts for, before and after it has attacked this round
CAUTION = 0.5  # an enemy has others to shoot at too
UNSEEN = 0.25  # the share of an enemy's fire that a spot out of its sight still fears, as it may step round
PACE = 0.3  # the worth of a whole move towards the errand, against an attack of its own
HEIGHT = 0.01  # for each inch above the ground, against the same
MARKS = (0.4, 0.7, 0.85, 1.0)  # shares of the trail ahead that are tried as spots


def punch_of(threat: Threat) -> float:
    return max((threat.melee, *(worth for _, worth in threat.ranged), 0.05))


def _worth_at(threats: list[Threat], distances: Array) -> Array:
    """Each threat's best ranged worth, over its own row of distances."""
    worth = np.zeros_like(distances)
    for row, gaps, threat in zip(worth, distances, threats, strict=True):
        for reach, value in sorted(threat.ranged, key=lambda band: band[1]):
            row[gaps <= reach] = value
    return worth


class Outlook:
    """Where one figure might go. `gains` has each spot's worth over staying put, which is spot 0."""

    def __init__(self, game: AnyGame, figure: str, body: Figure, limit: float, errand: Errand) -> None:
        self.game, self.figure, self.body, self.errand = game, figure, body, errand
        self.threat = game.rules.threat(game, figure)
        lattice = spots_near(table_of(game), body, limit)
        goals = np.array(errand.goals if errand.prize else ()).reshape(-1, 3)
        goals = goals[np.linalg.norm(goals - body.position, axis=1) <= limit]
        self.spots: Array = np.concatenate([[body.position], goals, lattice[:: len(lattice) // MOST_SPOTS + 1]])
        self.enemies = sorted(game.enemies(figure), key=lambda e: game.field.distance(body, e))[:MOST_ENEMIES]
        self.offence, self.exposure = self._fire(self.spots)
        self.headway: Array = np.zeros(len(self.spots))

    @property
    def in_the_fight(self) -> bool:
        """Whether some spot in reach gives it a good attack, so that it needs no trail to the enemy."""
        return bool(self.offence.max() >= 0.4 * punch_of(self.threat))

    def follow(self, ahead: Array) -> None:
        """Adds spots along the trail, and gives every spot the inches gained by a mark that it has a clear line to."""
        steps = np.unique((np.array(MARKS) * (len(ahead) - 1)).astype(int))
        marks, knee = ahead[steps], np.array([0, 0, 0.6])
        offence, exposure = self._fire(marks)
        self.offence, self.exposure = np.append(self.offence, offence), np.append(self.exposure, exposure)
        self.spots = np.concatenate([self.spots, marks])
        clear = table_of(self.game).intervisibility(marks + knee, self.spots + knee, threads=1)
        gained = steps[:, None] * STRIDE - 1.2 * np.linalg.norm(marks[:, None] - self.spots, axis=2)
        self.headway = np.where(clear, gained, -np.linalg.norm(self.spots - self.body.position, axis=1)).max(axis=0)
        self.headway[0] = 0.0

    def ranked(self, has_attacked: bool, impatience: float) -> list[tuple[float, Point3]]:
        """Each spot that gains anything, best first. Impatience grows in a stand-off, until it ends."""
        game, body, threat, errand, spots = self.game, self.body, self.threat, self.errand, self.spots
        punch, walked = punch_of(threat), np.linalg.norm(spots - body.position, axis=1)
        danger = self.exposure * np.maximum(1 - threat.evasion * walked, 0.3)
        value = (NEXT_TURN if has_attacked else THIS_TURN) * self.offence - CAUTION * danger / (1 + impatience)
        value += HEIGHT * punch * spots[:, 2]
        value += PACE * errand.urgency * (1 + impatience) * max(punch, 0.3) * self.headway / max(threat.stride, 1.0)
        if errand.prize:
            value += errand.prize * (np.linalg.norm(spots - errand.at, axis=1) <= errand.within)
        others = np.array([(b.x, b.y, b.z, b.base) for b in map(game.body, game.obstacles(self.figure))]).reshape(-1, 4)
        gaps = np.linalg.norm(spots[:, None] - others[:, :3], axis=2) - (others[:, 3] + body.base) / 2
        gains = np.where((gaps < 0.05).any(axis=1) | (walked < 0.05), -np.inf, value - value[0])
        order = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > -np.inf)]
        return list(zip(gains[order].tolist(), map(tuple, spots[order].tolist()), strict=True))

    def _fire(self, spots: Array) -> tuple[Array, Array]:
        """For each spot: the best attack from it, and what the enemy could bring to bear on it."""
        game, body, threat, count, many = self.game, self.body, self.threat, len(self.enemies), len(spots)
        if not count:
            return np.zeros(many), np.zeros(many)
        threats = [game.rules.threat(game, enemy) for enemy in self.enemies]
        bodies = [game.body(enemy) for enemy in self.enemies]
        theirs = [(b.x, b.y, b.z + share * b.stature) for share in (HIGH, LOW) for b in bodies]
        ours = np.concatenate([spots + np.array([0, 0, share * body.height]) for share in (HIGH, LOW)])
        clear = table_of(game).intervisibility(theirs, ours, threads=1)
        seen, we_are_open, it_is_open = clear[:count, :many], clear[:count, many:], clear[count:, :many]
        base, melee, lunge, cover = np.array(
            [(b.base, t.melee, t.lunge, t.cover_matters) for b, t in zip(bodies, threats, strict=True)]
        ).T[:, :, None]
        gaps = np.linalg.norm(np.array([b.position for b in bodies])[:, None] - spots, axis=2) - (base + body.base) / 2
        shots = _worth_at([threat] * count, gaps) * (1 - cover * ~it_is_open)
        blows = threat.melee * (gaps <= threat.lunge) * (0.9 - 0.7 * gaps / max(threat.lunge, 0.1))
        openness = np.where(seen, 1 - threat.cover_matters * ~we_are_open, UNSEEN)
        fire = np.maximum(_worth_at(threats, gaps) * openness, melee * np.maximum(1 - gaps / (lunge + 0.1), 0))
        company = max(1, min(count, len(game.standing(game.side(self.figure)))))
        return (np.maximum(shots, blows) * seen).max(axis=0), fire.sum(axis=0) / company**0.5
