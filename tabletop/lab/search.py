"""The layout search: simulated annealing over whole features, checked against the exact survey."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_
from typing import Literal, get_args

import numpy as np

from tabletop.board import Board, Objective, Point, Polygon, Zone
from tabletop.files.palette import place
from tabletop.lab.analysis import BASE
from tabletop.lab.findings import Bands, Finding
from tabletop.lab.gauge import Effect, Feature, Gauge, Pose
from tabletop.lab.grid import END_NAMES, Floats, end_zones, zoned
from tabletop.lab.judging import USUAL, judge_survey
from tabletop.lab.placing import Placed, Placer, Symmetry
from tabletop.lab.stands import Stands
from tabletop.lab.stock import THEMES, Item, left_in_the_box, staying, themed
from tabletop.lab.survey import Survey, survey
from tabletop.reading import match, refusal
from tabletop.table import Table

Zones = Literal["ends", "sides", "corners"]
SMALLEST, LARGEST = 12.0, 150.0  # inches a side
SPELLS, FEWEST_SPELLS = 5, 2  # after each spell the layout is surveyed; the search ends early if it is within bands
TRIES = 1100  # in a spell
WEIGHTS = np.array([12.0, 6.0, 3.0, 0.15])  # of missing each band: coverage, visible, hidden, gap
MARGINS = np.array([0.005, 0.01, 0.02, 0.3])


@dataclass(frozen=True)
class Layout:
    """The best so far."""

    board: Board
    findings: list[Finding]
    progress: float

    @property
    def within_bands(self) -> bool:
        return all(finding.tone != "warning" for finding in self.findings)


def blank_board(size: Point = (60.0, 44.0), zones: Zones = "ends", objectives: int = 5) -> Board:
    """Two zones, and objectives that are equally far from both."""
    width, depth = size
    if zones == "corners":
        near = ((0.0, 0.0), (width / 2, 0.0), (0.0, depth / 2))
        far = tuple((width - x, depth - y) for x, y in near)
        areas = Zone(END_NAMES[0], Polygon(near)), Zone(END_NAMES[1], Polygon(far))
    else:
        areas = end_zones(size, max(1, round((max(size) if zones == "ends" else min(size)) / 5)), zones == "sides")
    flip = (width >= depth) == (zones == "sides")
    shares = [(0.33, 0.75), (0.33, 0.25), (0.5, 0.12), (0.15, 0.5)][: objectives // 2]
    shares = [(0.5, 0.5)] * (objectives % 2) + [one for x, y in shares for one in ((x, y), (1 - x, 1 - y))]
    spots = (((y, x) if flip else (x, y)) for x, y in shares)
    points = ((width / 2 + round((x - 0.5) * width), depth / 2 + round((y - 0.5) * depth), 0.0) for x, y in spots)
    return Board("", size, (), areas, tuple(Objective(f"Objective {n}", at) for n, at in enumerate(points, 1)))


def searching(
    board: Board | None = None,
    seed: int = 0,
    symmetry: Symmetry = "rotate",
    stock: Sequence[Item] | None = None,
    theme: str | None = None,
    bands: Bands = USUAL,
    base: float = BASE,
    adding: bool = False,
) -> Iterator[Layout]:
    """Ever better layouts. They keep the board's size, zones, objectives and pinned pieces; if `adding`, all pieces."""
    if symmetry not in get_args(Symmetry):
        raise ValueError(f"symmetry is one of {', '.join(get_args(Symmetry))}")
    rng = random.Random(f"layout {seed}")
    frame = zoned(board := board or blank_board())
    zones = board.zones if any(zone.side for zone in board.zones) else frame.zones  # a lone zone is kept too
    if not SMALLEST <= min(frame.size) <= max(frame.size) <= LARGEST:
        raise refusal(frame.name or "the board", f"the search needs sides of {SMALLEST:g} to {LARGEST:g} inches")
    frame = replace(frame, pieces=frame.pieces if adding else staying(frame))
    style = THEMES[match(theme, THEMES, "theme") if theme else rng.choice(list(THEMES))]
    if not frame.name:
        frame = replace(frame, name=f"{'Layout' if stock else style.title} {seed}", ground=rng.choice(style.grounds))
    stock = left_in_the_box(stock, frame.pieces) if stock else themed(style, frame.size[0] * frame.size[1])
    search = _Search(frame, stock, symmetry, bands, base, rng)
    best, least = None, math.inf
    for spell in range(SPELLS):
        search.anneal(0.03 * 0.5 ** min(spell, 2))
        found = replace(search.board(), zones=zones)
        surveyed = survey(table := Table(found), Stands(table))
        miss = search.correct(surveyed)
        if best is None or miss <= least:
            best, least = Layout(found, judge_survey(surveyed, replace(bands, others={})), 0.0), miss
        done = spell + 1 == SPELLS or (least == 0 and spell + 1 >= FEWEST_SPELLS)
        yield replace(best, progress=1.0 if done else (spell + 1) / SPELLS)
        if done:
            return


def generate(
    board: Board | None = None,
    seed: int = 0,
    *,
    symmetry: Symmetry = "rotate",
    stock: Sequence[Item] | None = None,
    theme: str | None = None,
    bands: Bands = USUAL,
    base: float = BASE,
    adding: bool = False,
) -> Layout:
    """The best layout found. With no board, it is 60 × 44; with no stock, it uses a theme from the palette."""
    *_, last = searching(board, seed, symmetry, stock, theme, bands, base, adding)
    return last


class _Search:
    def __init__(
        self, frame: Board, stock: Sequence[Item], symmetry: Symmetry, bands: Bands, base: float, rng: random.Random
    ) -> None:
        self.frame, self.stock, self.rng = frame, [item for item in stock if item.count], rng
        self.placer, self.gauge = Placer(frame, self.stock, symmetry, base), Gauge(frame)
        self.low = np.array([bands.coverage[0], bands.visible[0], bands.hidden, -np.inf])
        self.high = np.array([bands.coverage[1], bands.visible[1], np.inf, bands.gap])
        self.bias = np.array([0.0, 0.0, -0.05, 0.6])  # the survey's figures less the gauge's
        self.kept = self.gauge.effect(Feature(frame.pieces, frame.size), Pose())
        self.layout: list[tuple[Placed, Effect]] = []
        self.total = self.kept
        self.tries = round(TRIES * max(1.0, math.sqrt(frame.size[0] * frame.size[1] / 2640)))

    def _miss(self, figures: Floats, margins: Floats | float = 0.0) -> float:
        margins = np.minimum(margins, (self.high - self.low) / 2)
        return float(np.maximum(np.maximum(self.low + margins - figures, figures - self.high + margins), 0) @ WEIGHTS)

    def _cost(self, layout: list[tuple[Placed, Effect]], total: Effect) -> float:
        figures = self.gauge.figures(total) + self.bias
        cost = self._miss(figures, MARGINS) + 2 * self.gauge.leaks(total) * (self.low[2] > 0)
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
