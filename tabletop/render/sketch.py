"""Where to put marks on a footprint: its own axes, its edges, and scattered points."""

import math
import zlib
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from tabletop.board import Circle, Line, Piece
from tabletop.geometry.shapes import footprint
from tabletop.render.colours import Colour
from tabletop.render.marks import Fill, Layer, Mark, Patches, Strokes, normals
from tabletop.render.pens import Points, rings

SUN = np.array([-0.6, -0.8])  # towards the light, in plan
MOST = 1500  # marks in one pattern; a vast piece gets a coarser one


def lit(colour: Colour, light: ArrayLike) -> Points:
    """`colours.shade` for an array of lights."""
    amount = np.clip(np.asarray(light, dtype=float), -1, 1)[..., None]
    towards = np.where(amount > 0, (255, 250, 232), (8, 10, 20))
    result: Points = colour + (towards - colour) * np.abs(amount)
    return result


def edges_of(area: BaseGeometry) -> Points:
    """Every edge, as (edge, end, xy), running so that `normals` point out of the area."""
    loops = [np.stack([ring[:-1], ring[1:]], axis=1) for ring, _ in rings(shapely.orient_polygons(area))]
    return np.concatenate(loops) if loops else np.empty((0, 2, 2))


def dashes(area: BaseGeometry, dash: float) -> Points:
    """Every other stretch of its outline."""
    return edges_of(shapely.segmentize(area, max(dash, area.length / MOST)))[::2]


def stones(rng: np.random.Generator, centres: Points, radii: ArrayLike, colour: Colour) -> Patches:
    """Angular chunks, each with a shadow and a lit top."""
    count = len(centres)
    angles = np.arange(5) * math.tau / 5 + rng.uniform(0, math.tau, (count, 1)) + rng.uniform(-0.4, 0.4, (count, 5))
    size = np.broadcast_to(radii, count)[:, None, None]
    outline = np.stack([np.cos(angles), np.sin(angles)], axis=-1) * rng.uniform(0.65, 1.1, (count, 5, 1)) * size
    middle, tone = centres[:, None], rng.uniform(-0.2, 0.14, (count, 1))
    coats = [middle + outline * 1.05 - SUN * size * 0.32, middle + outline, middle + outline * 0.72 + SUN * size * 0.2]
    return Patches(
        np.stack(coats, axis=1).reshape(-1, 5, 2), lit(colour, tone + np.array([-0.5, -0.12, 0.14])).reshape(-1, 3)
    )


def wiggles(rng: np.random.Generator, starts: Points, step: float, steps: int, turn: float = 0.6) -> Points:
    """A wandering line from each start, such as a crack, as (line, end, xy)."""
    heading = rng.uniform(0, math.tau, (len(starts), 1)) + rng.normal(0, turn, (len(starts), steps + 1))
    path = starts[:, None] + np.cumsum(np.stack([np.cos(heading), np.sin(heading)], axis=-1) * step, axis=1)
    return np.stack([path[:, :-1], path[:, 1:]], axis=2).reshape(-1, 2, 2)


@dataclass(frozen=True, slots=True)
class Frame:
    """A rectangle's own axes: u runs along its length and v across it, from its middle."""

    centre: Points
    axes: Points
    length: float
    width: float

    @classmethod
    def along(cls, start: ArrayLike, end: ArrayLike, width: float) -> Frame:
        a, b = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
        length = math.dist(a, b)
        x, y = (b - a) / length
        return cls((a + b) / 2, np.array([[x, y], [-y, x]]), length, width)

    def at(self, uv: ArrayLike) -> Points:
        points: Points = np.asarray(uv, dtype=float) @ self.axes + self.centre
        return points

    def turned(self) -> Frame:
        return Frame(self.centre, self.axes[::-1] * [[1], [-1]], self.width, self.length)

    def stations(self, spacing: float) -> Points:
        """Values of u from end to end, about this far apart."""
        return np.linspace(-self.length / 2, self.length / 2, min(MOST, max(1, round(self.length / spacing))) + 1)

    def across(self, us: ArrayLike, share: float = 1.0, slant: float = 0.0) -> Points:
        """A line across this share of the width at each u."""
        half = self.width * share / 2
        return self.at(np.reshape(us, (-1, 1, 1)) * (1, 0) + np.array([[-slant * half, -half], [slant * half, half]]))

    def box(self, inset: float = 0.0) -> Points:
        return self.at(
            np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (self.length / 2 - inset, self.width / 2 - inset)
        )

    def cells(self, long: float, wide: float, stagger: bool = False) -> tuple[Points, Points]:
        """The middles (in u and v) and the half size of cells of about this size that cover it."""
        coarser = max(1.0, math.sqrt(max(self.length, long) * max(self.width, wide) / (long * wide * MOST)))
        us, vs = self.stations(long * coarser), self.turned().stations(wide * coarser)
        half = np.array([us[1] - us[0], vs[1] - vs[0]]) / 2
        grid = np.stack(np.meshgrid(us if stagger else us[:-1], vs[:-1]), axis=-1) + half
        if stagger:
            grid[1::2, :, 0] -= half[0]
        return grid.reshape(-1, 2), half

    def tiles(self, long: float, wide: float, gap: float, stagger: bool = False) -> Points:
        middles, half = self.cells(long, wide, stagger)
        return self.at(middles[:, None] + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (half - gap / 2))


class Sketch:
    """One piece being drawn. Chance is seeded by its id, so it keeps its look when moved."""

    def __init__(self, piece: Piece, detailed: bool) -> None:
        self.piece, self.detailed = piece, detailed
        self.area = footprint(piece.shape)
        self.seed = zlib.crc32(piece.id.encode(errors="replace"))

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    @cached_property
    def frame(self) -> Frame:
        shape = self.piece.shape
        if isinstance(shape, Circle):
            return Frame(np.array([shape.x, shape.y]), np.eye(2), 2 * shape.radius, 2 * shape.radius)
        # Square to its longest edge, as an L-shaped wall's tightest box lies along the diagonal.
        edges = self.edges
        runs = edges[:, 1] - edges[:, 0]
        longest = runs[np.hypot(*runs.T).round(4).argmax()]
        axes = Frame.along((0, 0), longest, 0).axes
        local = edges[:, 0] @ axes.T
        length, width = np.ptp(local, axis=0)
        frame = Frame((local.min(axis=0) + local.max(axis=0)) / 2 @ axes, axes, length, width)
        return frame.turned() if width > length + 1e-4 else frame

    @cached_property
    def runs(self) -> list[Frame]:
        """A frame for each stretch of a line, or the one frame of any other shape."""
        shape = self.piece.shape
        if not isinstance(shape, Line) or len(shape.points) > 200:
            return [self.frame]
        return [Frame.along(a, b, shape.thickness) for a, b in pairwise(shape.points) if math.dist(a, b) > 1e-6]

    @cached_property
    def edges(self) -> Points:
        return edges_of(self.area)

    @property
    def girth(self) -> float:
        """About how thick it is: a wall's thickness, or a disc's radius."""
        return 2 * self.area.area / self.area.length

    def inset(self, by: float) -> BaseGeometry:
        return self.area.buffer(-by, quad_segs=4)

    def scatter(self, spacing: float, within: BaseGeometry | None = None, jitter: float = 0.9) -> Points:
        """Points about this far apart, unevenly, inside the footprint or a part of it."""
        middles, half = self.frame.cells(spacing, spacing, stagger=True)
        points = self.frame.at(middles + self.rng.uniform(-jitter, jitter, middles.shape) * half)
        inside: Points = points[shapely.contains_xy(self.area if within is None else within, *points.T)]
        return inside

    def bevel(self, colour: Colour, width: float, strength: float = 0.4, area: BaseGeometry | None = None) -> Strokes:
        """Edges lit or shaded by which way they face. Half of each stroke lies outside."""
        edges = self.edges if area is None else edges_of(area)
        return Strokes(edges, 2 * width, lit(colour, normals(edges) @ SUN * strength - 0.04))

    def within(self, marks: list[Mark], alpha: int = 255) -> Layer:
        """These marks, trimmed to the footprint."""
        return Layer(marks, self.area.bounds, alpha, Fill(self.area, None))

    def faint(self, marks: list[Mark], alpha: int, spill: float = 0.1) -> Layer:
        left, top, right, bottom = self.area.bounds
        return Layer(marks, (left - spill, top - spill, right + spill, bottom + spill), alpha)
