"""The long way to an errand, which keeps a figure out of dead ends. It is planned once and followed for some turns."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from tabletop.board import Figure, Point3
from tabletop.bots.errands import Errand
from tabletop.bots.spots import with_doors_open
from tabletop.game.battlefield import table_of
from tabletop.geometry.shapes import footprint
from tabletop.rules.core import AnyGame
from tabletop.table import Table

STRIDE = 0.25  # inches of cost between a trail's points
STRAYED = 3.0  # inches from the trail at which it is planned again
DRIFT = 0.4  # as it is when its goal has moved by this share of what is left
AT_THE_DOOR = 0.35  # inches from a shut door at which a figure stops to open it


@dataclass(frozen=True, slots=True)
class Trail:
    goal: Point3
    points: NDArray[np.float64]

    def rejoined(self, game: AnyGame, figure: str, body: Figure, errand: Errand) -> "Trail | None":
        """What is left of it from where the figure stands, if it still serves."""
        distances = np.linalg.norm(self.points - body.position, axis=1)
        nearest = int(distances.argmin())
        left = (len(self.points) - nearest) * STRIDE
        if distances[nearest] > STRAYED or min(math.dist(g, self.goal) for g in errand.goals) > DRIFT * left:
            return None
        there: Point3 = tuple(self.points[nearest].tolist())
        if distances[nearest] > STRIDE and not table_of(game).beeline(
            body, there, going=game.rules.going(game, figure)
        ):
            return None
        link = np.linspace(body.position, there, int(distances[nearest] / STRIDE), endpoint=False)
        return Trail(self.goal, np.concatenate([link, self.points[nearest:]]))

    def ahead(self, table: Table, body: Figure, limit: float) -> tuple[NDArray[np.float64], str]:
        """Its points as far as this cost or the first shut door, and that door if the figure is already at it."""
        points = self.points[: int(limit * 0.995 / STRIDE) + 1]
        if with_doors_open(table) is table or len(self.points) < 2:
            return points, ""
        line = shapely.LineString(self.points[: len(points) + int((body.base + 1) / STRIDE)])
        stops = []
        for door in (table.terrain.pieces[i] for i in table.terrain.tree.query(line, predicate="intersects")):
            if door.kind == "door" and not door.is_open:
                near = shapely.distance(footprint(door.shape), shapely.points(points)) < body.base / 2 + AT_THE_DOOR
                level = (door.elevation < points[:, 2] + body.height) & (points[:, 2] < door.top)
                stops += [(int(at), door.id) for at in np.flatnonzero(near & level)[:1]]
        at, door_id = min(stops, default=(len(points), ""))
        return points[: at + 1], door_id if at == 0 else ""


def plan_trail(game: AnyGame, figure: str, body: Figure, errand: Errand) -> Trail | None:
    """To the first of the errand's goals that can be reached, as if every unlocked door were open."""
    table, going = with_doors_open(table_of(game)), game.rules.going(game, figure)
    for goal in sorted(errand.goals, key=lambda goal: math.dist(goal, body.position))[:3]:
        place = body.at(*goal)
        spot = place if table.fits(place) else table.nearest_spot(place, within=body.base + body.length + 1)
        if spot and (route := table.routes(body, [spot.position], going=going)[0]):
            costs = np.append(np.arange(0, route.cost, STRIDE), route.cost)
            return Trail(goal, np.column_stack([np.interp(costs, route.costs, v) for v in np.array(route.points).T]))
    return None
