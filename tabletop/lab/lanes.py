"""Long sight: the longest fire lanes, and how long clear lines are."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from tabletop.board import Point3
from tabletop.lab.grid import Floats, Ints, some
from tabletop.lab.stands import CHEST, sightings
from tabletop.table import Table

LISTED = 5  # fire lanes and vantage points
APART = 8.0  # inches between those that are listed
MOST_EYES = 3000
RETRIED = 12  # of the longest lines from a sample of the eyes

Lane = tuple[Point3, Point3]


@dataclass(frozen=True)
class LongSight:
    lanes: tuple[Lane, ...]  # the longest that differ from each other, longest first
    lengths: Floats  # the share of clear lines that is 0 to 1 in long, 1 to 2, and so on

    def share_within(self, inches: float) -> float:
        """Of all its clear lines."""
        shares = np.concatenate([[0], self.lengths.cumsum()])
        return float(np.interp(inches, np.arange(len(shares)), shares))

    @property
    def median(self) -> float:
        return float(np.searchsorted(self.lengths.cumsum(), 0.5) + 1) if self.lengths.any() else 0.0

    @property
    def longest(self) -> float:
        return math.dist(*self.lanes[0]) if self.lanes else 0.0


def long_sight(table: Table, eyes: Floats, targets: Floats, most_eyes: int = MOST_EYES) -> LongSight:
    if not (len(eyes) and len(targets)):
        return LongSight((), np.zeros(0))
    ends, longest, counts = _sweep(table, eyes[some(len(eyes), most_eyes)], targets)
    if len(eyes) > most_eyes:
        # A sample seldom has an eye at the very end of a lane, but looking back down the lane finds that end.
        back, _, _ = _sweep(table, ends[np.argsort(-longest)[:RETRIED], 1], eyes)
        more, longer, _ = _sweep(table, back[:, 1], targets)
        ends, longest = np.concatenate([ends, more]), np.concatenate([longest, longer])
    lines = np.asarray(shapely.linestrings(ends[:, :, :2]))
    lanes: list[Lane] = []
    while longest.any() and len(lanes) < LISTED:
        start, end = ends[best := longest.argmax()].tolist()
        lanes.append((tuple(start), tuple(end)))
        longest[shapely.distance(lines[best], shapely.points(ends[:, :, :2])).max(axis=1) < APART] = 0
    return LongSight(tuple(lanes), np.trim_zeros(counts / max(counts.sum(), 1), "b"))


def _sweep(table: Table, eyes: Floats, targets: Floats) -> tuple[Floats, Floats, Floats]:
    """The ends and the length of each eye's longest clear line, and how many clear lines there are of each length."""
    counts = np.zeros(int(np.hypot(*table.board.size)) + 1)
    furthest: Ints = np.zeros(len(eyes), dtype=np.intp)
    longest = np.zeros(len(eyes))
    (x, y), (eye_x, eye_y) = targets[:, :2].T.astype(np.float32), eyes[:, :2].T.astype(np.float32)
    for rows, seen in sightings(table, eyes, targets + CHEST):
        lengths = np.sqrt((eye_x[rows, None] - x) ** 2 + (eye_y[rows, None] - y) ** 2) * seen
        furthest[rows], longest[rows] = lengths.argmax(axis=1), lengths.max(axis=1)
        counts += np.bincount(lengths[lengths > 0].astype(np.intp), minlength=len(counts))
    return np.stack([eyes, targets[furthest]], axis=1), longest, counts
