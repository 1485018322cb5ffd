"""Where a person might put a piece: square to its neighbours, in line with them, and leaving a way between."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Board, Point
from tabletop.lab.gauge import Feature, Pose
from tabletop.lab.grid import zones_by_side
from tabletop.lab.pieces import bars_way, united
from tabletop.lab.stock import Item

Symmetry = Literal["rotate", "mirror", "none"]
NATURAL = ("hill", "woods", "crater", "water")  # families that lie at any angle
SPARE = 0.75  # inches of elbow room in a passage
BESIDE = 0.6  # inches between pieces where one of them bars nobody's way
SNAP = 0.5


@dataclass(frozen=True)
class Placed:
    """A piece, and its twin in a symmetric layout."""

    item: int
    poses: tuple[Pose, ...]
    hulls: tuple[BaseGeometry, ...]


class Placer:
    def __init__(self, board: Board, stock: Sequence[Item], symmetry: Symmetry, base: float) -> None:
        """The board has only the pieces that stay."""
        self.stock, self.symmetry, self._passage = stock, symmetry, base + SPARE
        self.features = [Feature(item.group.pieces, board.size) for item in stock]
        self._size = np.array(board.size)
        self._objectives = shapely.multipoints(np.reshape([o.at for o in board.objectives], (-1, 3))[:, :2])
        self._kept, self._barring = united(board.pieces), united(filter(bars_way, board.pieces))
        shapely.prepare([self._kept, self._barring])
        a, b, *_ = (zone.centroid for zone in zones_by_side(board).values())
        self._axis = int(abs(a.y - b.y) > abs(a.x - b.x))  # along which the sides face each other

    def angle(self, item: int, at: Point, rng: random.Random) -> float:
        family = self.stock[item].group.family
        if family in NATURAL:
            return rng.randrange(0, 360, 15)
        if family == "barricade":  # drawn facing up the board; it should face the enemy
            near = at[self._axis] < self._size[self._axis] / 2
            return ((270, 90), (0, 180))[self._axis][int(near)] + rng.choice((-30, -15, 0, 0, 15, 30))
        return rng.randrange(0, 360, 90) + (45 if rng.random() < 0.03 else 0)

    def place(self, item: int, pose: Pose, others: Sequence[Placed]) -> Placed | None:
        """There, or a little way off if that lines it up with a neighbour; None if there is no room."""
        feature = self.features[item]
        corners = shapely.get_coordinates(feature.hull) @ pose.matrix
        rim = self._passage if feature.bars_way else BESIDE
        low, high = rim - corners.min(axis=0), self._size - rim - corners.max(axis=0)
        if (low > high).any():
            return None
        middle = self.symmetry != "none" and math.dist(pose.at, self._size / 2) < 2.5
        at = self._size / 2 if middle else (np.rint(np.divide(pose.at, SNAP)) * SNAP).clip(low, high)
        hulls = np.array([*other.hulls for other in others], dtype=object)
        bars = np.array([self.features[other.item].bars_way for other in others for _ in other.hulls], dtype=bool)
        gaps = np.where(bars & feature.bars_way, self._passage, BESIDE)
        tries = [at]
        if not middle and pose.degrees % 90 == 0 and bars.any():
            tries.insert(0, at + self._to_line_up(corners + at, shapely.bounds(hulls[bars])))
        for x, y in (spot.tolist() for spot in tries if (low <= spot).all() and (spot <= high).all()):
            poses = [Pose((x, y), pose.degrees, pose.mirror)]
            if self.symmetry != "none" and not middle:
                poses.append(self._twin(poses[0], self.stock[item].real))
            own = [shapely.Polygon(shapely.get_coordinates(feature.hull) @ p.matrix + p.at) for p in poses]
            if self._free(own, feature.bars_way) and not any(
                (shapely.distance(one, hulls) <= gaps).any() for one in own
            ):
                return Placed(item, tuple(poses), tuple(own))
        return None

    def _free(self, own: list[shapely.Polygon], barring: bool) -> bool:
        gap = self._passage if barring else BESIDE
        bounds = shapely.bounds(own)
        return not (
            (len(own) > 1 and shapely.dwithin(own[0], own[1], gap))
            or (bounds[:, :2] < (gap - 1e-6)).any()
            or (bounds[:, 2:] > self._size - gap + 1e-6).any()
            or shapely.dwithin(self._objectives, own, 1.0 if barring else 0.5).any()
            or shapely.dwithin(self._kept, own, BESIDE).any()
            or shapely.dwithin(self._barring, own, gap).any()
        )

    @staticmethod
    def _to_line_up(corners: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        """The small shift that puts its fronts in line with its neighbours', as along a street."""
        own = np.concatenate([corners.min(axis=0), corners.max(axis=0)])
        near = bounds[np.hypot(*((bounds - own).reshape(-1, 2, 2).mean(axis=1)).T) < 15]
        shifts = np.concatenate([(near - own).reshape(-1, 2), [[np.inf, np.inf]]])
        best = shifts[np.abs(shifts).argmin(axis=0), [0, 1]]
        return np.where(np.abs(best) <= 1.25, best, 0.0).round(2)

    def _twin(self, pose: Pose, real: bool) -> Pose:
        x, y = (self._size - pose.at).round(6).tolist()
        if self.symmetry == "rotate":
            return Pose((x, y), (pose.degrees + 180) % 360, pose.mirror)
        at = (pose.at[0], y) if self._axis else (x, pose.at[1])
        return Pose(at, (180 * self._axis - pose.degrees) % 360, pose.mirror == real)
