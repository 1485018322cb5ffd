"""What a spot is worth to a figure: its shots, its cover, and how far it gets on with its errand."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tabletop.board import Figure, Point3
from tabletop.bots.errands import errand_of, long_way
from tabletop.bots.spots import spots_near
from tabletop.game.battlefield import table_of
from tabletop.rules.core import AnyGame, Threat

Array = NDArray[np.float64]

MOST_ENEMIES = 8  # the nearest ones, which is all that a spot is judged against
MOST_SPOTS = 90
HIGH, LOW = 0.9, 0.4  # shares of a figure's height: if the low point is hidden and the high one isn't, it has cover
NEXT_SHOT = 0.8  # a shot that it may take later, against one taken now
CAUTION = 0.35  # an enemy has others to shoot at too
PACE = 0.12  # the worth of a whole move towards the errand, against a shot of its own
HEIGHT = 0.004  # for each inch above the ground


def _worth_at(threat: Threat, distances: Array) -> Array:
    worth = np.zeros_like(distances)
    for reach, value in threat.ranged:
        np.maximum(worth, value * (distances <= reach), out=worth)
    return worth


class Outlook:
    """One figure's view of where it might go. Building it is a few slices of work: exhaust `survey` first."""

    def __init__(self, game: AnyGame, figure: str, body: Figure, limit: float, impatience: float) -> None:
        self.game, self.figure, self.body, self.limit = game, figure, body, limit
        self.impatience = impatience  # grows while nothing happens, so that a stand-off ends
        self.spots: Array = np.array([body.position])  # the first is where it stands
        self.gains: Array = np.zeros(1)
        self._on_the_way = 0

    def survey(self) -> Iterator[None]:
        game, figure, body, table = self.game, self.figure, self.body, table_of(self.game)
        threat, errand = game.rules.threat(game, figure), errand_of(game, figure)
        punch = max((threat.melee, *(worth for _, worth in threat.ranged), 0.05))
        lattice = spots_near(table, body, self.limit)
        lattice = lattice[:: len(lattice) // MOST_SPOTS + 1]
        yield
        route, stop = long_way(game, figure, errand) or (None, 0.0)
        yield
        marks = np.unique(np.minimum(np.array([0.4, 0.7, 0.85, 0.995]) * self.limit, stop)) if route else np.zeros(0)
        along = np.array([route.point_at(mark) for mark in marks] if route else []).reshape(-1, 3)
        goals = np.array(errand.goals if errand.prize else ()).reshape(-1, 3)
        goals = goals[np.linalg.norm(goals - body.position, axis=1) <= self.limit]
        self._on_the_way = len(along)
        spots = np.concatenate([self.spots, along, goals, lattice])
        offence, exposure = self._fire(spots, threat)
        value = NEXT_SHOT * offence - CAUTION * exposure / (1 + self.impatience) + HEIGHT * punch * spots[:, 2]
        if route:
            # One that already has a good shot has less reason to close.
            content = 0.0 if errand.urgency > 1 else min(1.0, float(offence[0]) / punch) / (1 + self.impatience)
            pull = PACE * errand.urgency * (1 + self.impatience) * (1 - 0.8 * content) * max(punch, 0.3)
            value += pull * self._headway(spots, marks, along) / max(threat.stride, 1.0)
        if errand.prize:
            value += errand.prize * (np.linalg.norm(spots - errand.at, axis=1) <= errand.within)
        others = np.array([(*other.position, other.base) for other in map(game.body, game.obstacles(figure))])
        others = others.reshape(-1, 4)
        gaps = np.linalg.norm(spots[:, None] - others[:, :3], axis=2) - (others[:, 3] + body.base) / 2
        self.spots, self.gains = spots, np.where((gaps < 0.05).any(axis=1), -np.inf, value - value[0])

    def _fire(self, spots: Array, threat: Threat) -> tuple[Array, Array]:
        """For each spot: the best attack from it, and all that the enemy could bring to bear on it."""
        game, body = self.game, self.body
        enemies = sorted(game.enemies(self.figure), key=lambda e: game.field.distance(body, e))[:MOST_ENEMIES]
        offence, exposure = np.zeros(len(spots)), np.zeros(len(spots))
        if not enemies:
            return offence, exposure
        bodies = [game.body(enemy) for enemy in enemies]
        theirs = [(b.x, b.y, b.z + share * b.stature) for share in (HIGH, LOW) for b in bodies]
        ours = np.concatenate([spots + np.array([0, 0, share * body.height]) for share in (HIGH, LOW)])
        clear = table_of(game).intervisibility(theirs, ours, threads=1)
        count, many = len(enemies), len(spots)
        for i, (enemy, other) in enumerate(zip(enemies, bodies, strict=True)):
            its = game.rules.threat(game, enemy)
            seen, we_are_open, it_is_open = clear[i, :many], clear[i, many:], clear[count + i, :many]
            gap = np.linalg.norm(spots - other.position, axis=1) - (other.base + body.base) / 2
            shot = _worth_at(threat, gap) * seen * (1 - its.cover_matters * ~it_is_open)
            blow = threat.melee * np.where(gap <= threat.lunge, 0.7 - 0.3 * gap / max(threat.lunge, 0.1), 0) * seen
            np.maximum(offence, np.maximum(shot, blow), out=offence)
            # Out of sight is safer than cover only if the enemy can't just step round.
            openness = np.where(seen, 1 - threat.cover_matters * ~we_are_open, 0.3)
            exposure += np.maximum(_worth_at(its, gap) * openness, its.melee * 0.6 * (gap <= its.lunge))
        return offence, exposure / max(1.0, min(count, len(game.standing(game.side(self.figure)))) ** 0.5)

    def _headway(self, spots: Array, marks: Array, along: Array) -> Array:
        """Inches gained along the long way, by the best of its marks that a spot has a clear line to."""
        knee = np.array([0, 0, 0.6])
        clear = table_of(self.game).intervisibility(along + knee, spots + knee, threads=1)
        detour = np.linalg.norm(along[:, None] - spots, axis=2)
        back = -np.linalg.norm(spots - self.body.position, axis=1)
        headway: Array = np.where(clear, marks[:, None] - detour, back).max(axis=0)
        headway[0] = 0.0
        return headway

    def best(self, count: int) -> list[tuple[float, Point3]]:
        """What each of the best spots gains. Those on the long way come too, being surely within reach."""
        ranked = np.argsort(-self.gains, kind="stable")[:count].tolist()
        chosen = (i for i in dict.fromkeys([*ranked, *range(1, self._on_the_way + 1)]) if i)
        return [(float(self.gains[i]), tuple(self.spots[i].tolist())) for i in chosen]
