"""Simulated annealing over whole features, steered by the gauge."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import and_

import numpy as np

from tabletop.board import Board, Piece
from tabletop.files.palette import place
from tabletop.lab.bands import Bands
from tabletop.lab.gauge import Effect, Feature, Gauge, Pose
from tabletop.lab.grid import Floats
from tabletop.lab.pieces import united
from tabletop.lab.placing import Placed, Placer, Symmetry
from tabletop.lab.stock import Item
from tabletop.lab.survey import Survey

TRIES = 1100  # in a spell
WEIGHTS = np.array([12.0, 6.0, 3.0, 0.15])  # of missing each band: coverage, visible, hidden, gap
MARGINS = np.array([0.005, 0.01, 0.02, 0.3])
MIX_WEIGHT = 12.0  # of missing the band for a kind of terrain


class Annealer:
    def __init__(
        self, frame: Board, stock: Sequence[Item], symmetry: Symmetry, bands: Bands, base: float, rng: random.Random
    ) -> None:
        self.frame, self.stock, self.rng = frame, [item for item in stock if item.count], rng
        self.placer, self.gauge = Placer(frame, self.stock, symmetry, base), Gauge(frame)
        self.low = np.array([bands.coverage[0], bands.visible[0], bands.hidden, -np.inf])
        self.high = np.array([bands.coverage[1], bands.visible[1], np.inf, bands.gap])
        self.bias = np.array([0.0, 0.0, -0.05, 0.6])  # the survey's figures less the gauge's
        self.kept = self.gauge.effect(Feature(frame.pieces, frame.size), Pose())
        banded = bands.by_kind("mix")
        self.mix_low, self.mix_high = np.reshape(list(banded.values()), (-1, 2)).T
        self.kept_mix = _mix(frame.pieces, list(banded), frame)
        self.mixes = [_mix(item.group.pieces, list(banded), frame) for item in self.stock]
        self.layout: list[tuple[Placed, Effect]] = []
        self.total = self.kept
        self.tries = round(TRIES * max(1.0, math.sqrt(frame.size[0] * frame.size[1] / 2640)))

    def _miss(self, figures: Floats, margins: Floats | float = 0.0) -> float:
        margins = np.minimum(margins, (self.high - self.low) / 2)
        return float(np.maximum(np.maximum(self.low + margins - figures, figures - self.high + margins), 0) @ WEIGHTS)

    def _cost(self, layout: list[tuple[Placed, Effect]], total: Effect) -> float:
        figures = self.gauge.figures(total) + self.bias
        cost = self._miss(figures, MARGINS) + 2 * self.gauge.leaks(total) * (self.low[2] > 0)
        if len(self.kept_mix):
            mix = self.kept_mix + sum(self.mixes[placed.item] * len(placed.poses) for placed, _ in layout)
            cost += MIX_WEIGHT * np.maximum(np.maximum(self.mix_low - mix, mix - self.mix_high), 0).sum()
        # Taste: an even spread, a variety of pieces, and no more of them than the bands call for.
        cost += 0.02 * float((total.clearance**2).mean()) + 0.5 * figures[0]
        copies = Counter(placed.item for placed, _ in layout)
        return float(cost + sum(0.012 * (n - 1) * n / self.stock[item].count - 0.012 for item, n in copies.items()))

    def anneal(self, heat: float) -> None:
        cost = self._cost(self.layout, self.total)
        best = (cost, self.layout, self.total)
        for step in range(self.tries if self.stock else 0):
            if (layout := self._changed()) is None:
                continue
            total = reduce(and_, (effect for _, effect in layout), self.kept)
            new = self._cost(layout, total)
            if new <= cost - heat * (1 - step / self.tries) * math.log(1 - self.rng.random()):
                cost, self.layout, self.total = new, layout, total
                best = min(best, (cost, layout, total), key=lambda state: state[0])
        _, self.layout, self.total = best

    def _changed(self) -> list[tuple[Placed, Effect]] | None:
        """With one feature added, removed, nudged, turned, exchanged or moved; None if that finds no room."""
        rng, layout = self.rng, list(self.layout)
        changes = ("add", "remove", "nudge", "turn", "exchange", "move")
        change = rng.choices(changes, (4, 0.5, 4, 2, 3, 2))[0] if layout else "add"
        old = None if change == "add" else layout.pop(rng.randrange(len(layout)))[0]
        if change == "remove":
            return layout
        others, used = [placed for placed, _ in layout], Counter[int]()
        for placed in others:
            used[placed.item] += len(placed.poses)
        if old is None or change == "exchange":
            # Large pieces go down first, as on a real table; what is left fills the spaces between them.
            crowded = self.total.area / (self.frame.size[0] * self.frame.size[1]) > self.low[0] / 2
            sizes = [
                1.0 if crowded else feature.hull.area * (1 + 3 * feature.hides) for feature in self.placer.features
            ]
            weights = [(item.count - used[n]) * sizes[n] for n, item in enumerate(self.stock)]
            if not any(weights):
                return None
            item = rng.choices(range(len(weights)), weights)[0]
        else:
            item = old.item
        for _ in range(3):
            new = self.placer.place(item, self._pose(item, change, old), others)
            if new and used[item] + len(new.poses) <= self.stock[item].count:
                if old and (new.item, new.poses) == (old.item, old.poses):
                    return None
                effects = (self.gauge.effect(self.placer.features[item], pose) for pose in new.poses)
                return [*layout, (new, reduce(and_, effects))]
        return None

    def _pose(self, item: int, change: str, old: Placed | None) -> Pose:
        rng = self.rng
        if old is None or change == "move":
            at = self.gauge.bare_spot(self.total, rng.random())
        else:
            (x, y), spread = old.poses[0].at, 1.5 if change == "nudge" else 0.7
            at = (rng.gauss(x, spread), rng.gauss(y, spread))
            if change == "nudge":
                return replace(old.poses[0], at=at)
        return Pose(at, self.placer.angle(item, at, rng), not self.stock[item].real and rng.random() < 0.5)

    def correct(self, surveyed: Survey) -> float:
        """Learns how far out the gauge is, and says how far the layout truly is from the bands."""
        hidden = min(side.hidden or 0.0 for side in surveyed.sides.values())
        figures = np.array([surveyed.coverage, surveyed.mean_visible_share, hidden, surveyed.gap])
        self.bias = figures - self.gauge.figures(self.total)
        return self._miss(figures)

    def board(self) -> Board:
        pieces = self.frame.pieces
        for placed, _ in self.layout:
            for pose in placed.poses:
                pieces += place(self.stock[placed.item].group, pose.at, pieces, pose.degrees, pose.mirror)
        return replace(self.frame, pieces=pieces)


def _mix(pieces: Sequence[Piece], kinds: Sequence[str], board: Board) -> Floats:
    """The share of the board that these pieces put under each kind."""
    return np.array([united([p for p in pieces if p.kind == kind]).area / math.prod(board.size) for kind in kinds])
