"""A quick estimate of a layout's banded figures.

A line is clear if it is clear of each feature, so what a feature does to a fixed sample of lines is worked out once,
in its own frame, and a layout only combines those answers.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from tabletop.board import Board, Piece, Point
from tabletop.lab.grid import Flags, Floats, Grid, some, zones_by_side
from tabletop.lab.pieces import bars_way, breaks_ground, united
from tabletop.lab.stands import CHEST, EYE
from tabletop.table import Table

Bits = NDArray[np.uint8]
EYES, POINTS, ZONE_POINTS, GAP_POINTS = 40, 320, 260, 2000
FIELD_PITCH, FIELD_MARGIN = 0.25, 10.0  # inches


@dataclass(frozen=True, slots=True)
class Pose:
    at: Point = (0.0, 0.0)
    degrees: float = 0.0
    mirror: bool = False

    @property
    def matrix(self) -> Floats:
        """Takes rows of points from a feature's frame to the board's, as `palette.place` does."""
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        return np.array([[-cos, -sin] if self.mirror else [cos, sin], [-sin, cos]])


class Feature:
    """Pieces in a frame of their own."""

    def __init__(self, pieces: Sequence[Piece], size: Point) -> None:
        self.table = Table(Board("", size, tuple(pieces)))
        self.outline = united(pieces)
        self.hull = self.outline.convex_hull
        self.bars_way = any(map(bars_way, pieces))
        self.hides = any(p.sight == "solid" and p.top > CHEST[2] for p in pieces)
        self.solid = united([p for p in pieces if p.sight == "solid" and p.elevation <= 0])
        shapely.prepare(self.solid)
        self._broken = united([p for p in pieces if breaks_ground(p)])

    @cached_property
    def _field(self) -> tuple[Floats, float, Floats]:
        low, high = np.reshape(self._broken.bounds, (2, 2)) + np.array([[-FIELD_MARGIN], [FIELD_MARGIN]])
        pitch = max(FIELD_PITCH, float((high - low).max()) / 100)
        xs, ys = np.meshgrid(*(np.arange(a, b, pitch) for a, b in zip(low, high, strict=True)), indexing="ij")
        return low, pitch, np.asarray(shapely.distance(self._broken.simplify(0.1), shapely.points(xs, ys)))

    def clearance(self, points: Floats) -> Floats:
        """How far each point is from anything here that breaks up open ground."""
        if self._broken.is_empty:
            return np.full(len(points), np.inf)
        low, pitch, field = self._field
        cells = np.rint((points - low) / pitch).astype(np.intp)
        inside = cells.clip(0, np.subtract(field.shape, 1))
        distances: Floats = field[inside[:, 0], inside[:, 1]] + np.hypot(*(cells - inside).T) * pitch
        return distances


@dataclass(frozen=True, slots=True)
class Effect:
    """What some features do to the samples."""

    area: float
    free: Flags  # the points that lie outside solid terrain
    clear: Bits  # from the eyes to the points
    across: Bits  # from one zone to the others
    clearance: Floats

    def __and__(self, other: Effect) -> Effect:
        nearest = np.minimum(self.clearance, other.clearance)
        masks = self.free & other.free, self.clear & other.clear, self.across & other.across
        return Effect(self.area + other.area, *masks, nearest)


class Gauge:
    def __init__(self, board: Board) -> None:
        self._area = board.size[0] * board.size[1]
        centres = Grid.over(board.size).centres()
        shuffled = np.random.default_rng(0).permutation(centres)
        first, *others = zones_by_side(board).values()
        zones = (centres[shapely.intersects_xy(zone, *centres.T)] for zone in (first, shapely.union_all(others)))
        parts = [shuffled[-EYES:], shuffled[:POINTS], *(zone[some(len(zone), ZONE_POINTS)] for zone in zones)]
        self._points, self._ends = np.concatenate(parts), np.cumsum([len(part) for part in parts])[:-1]
        self._open = Grid.over(board.size, GAP_POINTS).centres()
        self._rim = np.minimum(self._open, np.subtract(board.size, self._open)).min(axis=1)

    def effect(self, feature: Feature, pose: Pose) -> Effect:
        points = (self._points - pose.at) @ pose.matrix.T
        eyes, targets, ours, theirs = np.split(np.column_stack([points, np.zeros(len(points))]), self._ends)

        def clear(a: Floats, b: Floats) -> Bits:
            seen = feature.table.intervisibility(a, b, 1) if feature.hides else np.ones((len(a), len(b)), dtype=bool)
            return np.packbits(seen, axis=1)

        return Effect(
            feature.outline.area,
            ~shapely.intersects_xy(feature.solid, *points.T),
            clear(eyes + EYE, targets + CHEST),
            clear(ours + EYE, theirs + EYE),  # at eye height both ways, so that one answer serves both sides
            np.minimum(self._rim, feature.clearance((self._open - pose.at) @ pose.matrix.T)),
        )

    def figures(self, effect: Effect) -> Floats:
        """Coverage, the mean visible share, the worse zone's hidden share, and the largest gap."""
        eyes, targets, ours, theirs = np.split(effect.free, self._ends)
        visible = np.bitwise_count(effect.clear[eyes] & np.packbits(targets)).sum() / max(eyes.sum() * targets.sum(), 1)
        across = effect.across[ours] & np.packbits(theirs)
        seen = across.any(axis=1).sum(), np.bitwise_count(np.bitwise_or.reduce(across, axis=0)).sum()
        hidden = 1 - max(seen[0] / (ours.sum() or 1), seen[1] / (theirs.sum() or 1))
        return np.array([effect.area / self._area, visible, hidden, 2 * effect.clearance.max()])

    def leaks(self, effect: Effect) -> float:
        """The share of lines between the zones that is clear: it falls before any place is wholly hidden."""
        return float(np.bitwise_count(effect.across).mean()) / 8 if effect.across.size else 0.0

    def bare_spot(self, effect: Effect, chance: float) -> Point:
        """A point in the open, the more likely the more open it is."""
        weights = np.cumsum(effect.clearance**3)
        x, y = self._open[min(int(np.searchsorted(weights, chance * weights[-1])), len(weights) - 1)].tolist()
        return x, y
