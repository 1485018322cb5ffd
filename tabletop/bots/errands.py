"""Where a figure is ultimately heading."""

import math
import random
from dataclasses import dataclass

from tabletop.board import Figure, Point3
from tabletop.bots.spots import spots_round, with_doors_open
from tabletop.game.battlefield import table_of
from tabletop.geometry.shapes import footprint
from tabletop.rules.core import AnyGame
from tabletop.rules.core.victory import exits_of, goals_of, objectives_of, unused

ESCORT = 10.0  # inches from its side's own objective within which a figure that isn't sent to it is free to fight


@dataclass(frozen=True, slots=True)
class Errand:
    goals: tuple[Point3, ...]  # any one will do
    urgency: float  # 1 for closing with the enemy
    prize: float = 0.0  # the worth of standing within `within` of `at`
    at: Point3 = (0.0, 0.0, 0.0)
    within: float = 0.0


def errand_of(game: AnyGame, figure: str, enemies: list[str]) -> Errand:
    """The mission if there is one for this figure; otherwise the enemies, given nearest first; or a look round."""
    side, body, table = game.side(figure), game.body(figure), with_doors_open(table_of(game))
    size = Figure(0, 0, 0, body.base, body.height)
    # Standing on what the enemy would hold stops it scoring.
    denied = [goal for goal in game.setup.victory.goals if goal.kind == "hold" and goal.side in game.setup.foes[side]]
    for goal in (*goals_of(game, side), *denied):
        wanted = objectives_of(game, goal) if goal.kind == "hold" else unused(game, side, goal)
        if wanted:
            points = [objective.at for objective in wanted]
            at = _shared_out(game, game.standing(side), points).get(figure)
            if at is not None:
                within = goal.within + body.base / 2 if goal.kind == "hold" else body.base / 2 + 0.9
                return Errand(spots_round(table, size, at), 2.0, 0.3 if goal.kind == "hold" else 0.6, at, within)
            at = min(points, key=lambda point: math.dist(point, body.position))
            if goal.side and goal not in denied and math.dist(at, body.position) > ESCORT:
                return Errand(spots_round(table, size, at), 1.3)
        elif goal.kind == "exit":
            middles = (footprint(zone.shape).point_on_surface() for zone in exits_of(game, goal))
            points = [(p.x, p.y, z) for p in middles for z in table.surfaces(p.x, p.y)]
            return Errand(tuple(*spots_round(table, size, point) for point in points), 4.0)
    holding_out = game.setup.victory.on_time in game.setup.allies[side]
    if enemies:
        return Errand(tuple(game.body(enemy).position for enemy in enemies[:3]), 0.25 if holding_out else 1.0)
    if holding_out or not game.setup.foes[side]:
        return Errand((), 0.0)
    # The same guess holds for a few rounds, or it would dither.
    guess = random.Random(f"{figure} {game.round // 4}")
    width, depth = table.board.size
    points3 = ((guess.uniform(0, width), guess.uniform(0, depth), 0.0) for _ in range(8))
    return Errand(next(filter(None, (spots_round(table, size, point) for point in points3)), ()), 1.0)


def _shared_out(game: AnyGame, friends: list[str], points: list[Point3]) -> dict[str, Point3]:
    """Up to two figures to each point, nearest pairs first."""
    pairs = sorted((math.dist(game.body(f).position, point), f, point) for f in friends for point in points)
    sent: dict[str, Point3] = {}
    for most in (1, 2):
        for _, friend, point in pairs:
            if friend not in sent and sum(taken == point for taken in sent.values()) < most:
                sent[friend] = point
    return sent
