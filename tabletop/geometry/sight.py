"""Exact sight and cover between figures."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
import shapely

from tabletop.board import KINDS, Figure, Piece, Point, Point3
from tabletop.board.measures import Ring
from tabletop.geometry import rays, shadows
from tabletop.geometry.bases import point
from tabletop.geometry.prisms import Prism, Prisms, solids_of
from tabletop.geometry.shadows import Blocker, View
from tabletop.geometry.shapes import base_outline, footprint
from tabletop.geometry.terrain import Terrain

LEAN = 0.9  # of the way from the base's centre to its edge
OUT_OF_SIGHT = 0.999  # the hidden share from which a target is not visible
TOUCHING = 0.01  # inches between a base and a screen
APART = 1e-5  # inches that an eye right over its target steps back, to have a line to it


class Sightlines:
    def __init__(self, terrain: Terrain, before: Sightlines | None = None) -> None:
        """If only doors have been worked since `before`, its index is used again."""
        self._pieces = terrain.pieces
        opened = {piece.id for piece in terrain.pieces if piece.is_open}
        self._all_shut: list[Piece] = [
            replace(piece, state="closed") if piece.state != "closed" else piece
            for piece in terrain.pieces
            if KINDS[piece.kind].sight == "solid"
        ]
        self._index: Prisms
        if before and before._all_shut == self._all_shut:
            self._index = before._index
        else:
            self._index = Prisms(self._all_shut) if opened else solids_of(terrain)
        self.solids = self._index.without(opened) if opened else self._index

    @cached_property
    def screens(self) -> Prisms:
        return Prisms(piece for piece in self._pieces if piece.sight == "screen")

    def sight(self, a: Figure, b: Figure, among: Sequence[Figure] = ()) -> Sightline:
        view = _view(a.eye, b)
        return Sightline(self, view, LEAN * _half_width(a, view.ux, view.uy), a, b, among)

    def sight_from(self, eye: Point3, b: Figure, among: Sequence[Figure] = ()) -> Sightline:
        return Sightline(self, _view(eye, b), 0.0, None, b, among)

    def sees_point(self, a: Figure, point: Point3) -> bool:
        x, y, z = a.eye
        ux, uy, _ = _heading(point[0] - x, point[1] - y)
        lean, solids = LEAN * _half_width(a, ux, uy), self.solids
        near = np.array(solids.along(x, y, point[0], point[1], lean), dtype=np.int64)
        eyes = ((x - uy * side, y + ux * side, z) for side in (0.0, -lean, lean))
        _, starts, faces, spans, _ = solids.arrays
        return not all(rays.blocked(eye, point, near, starts, faces, spans) for eye in eyes)


class Sightline:
    """A `Sight`. Only `hidden` is worked out at once."""

    def __init__(
        self,
        lines: Sightlines,
        view: View,
        lean: float,
        viewer: Figure | None,
        target: Figure,
        among: Sequence[Figure],
    ) -> None:
        self._lines, self._view, self._viewer, self._target = lines, view, viewer, target
        self._among = tuple(among)
        self.hidden = self._lean = 0.0
        self._solid: list[Blocker] = []
        near = lines.solids.along(view.x, view.y, target.x, target.y, max(lean, view.half))
        if near:
            self._solid = shadows.blockers(view, map(lines.solids.items.__getitem__, near), lean)
        if self._solid:
            self.hidden = shadows.share(view, self._solid, 0.0)
            for side in (-lean, lean):
                if self.hidden and side:
                    hidden = shadows.share(view, self._solid, side)
                    if hidden < self.hidden - shadows.SLIVER:
                        self.hidden, self._lean = hidden, side

    def __repr__(self) -> str:
        return f"Sight(hidden={self.hidden:.3f})"

    @property
    def visible(self) -> bool:
        return self.hidden < OUT_OF_SIGHT

    @cached_property
    def screened(self) -> float:
        return self._share(self._layer("screened")) if self._screens else self.hidden

    @cached_property
    def covered(self) -> float:
        return self._share(self._layer("covered")) if self._bystanders else self.screened

    @cached_property
    def pieces(self) -> Mapping[str, float]:
        solids = self._by_piece(self._lines.solids) if self._solid else {}
        return self._shares({piece.id: found for piece, found in (solids | self._screens).items()})

    @cached_property
    def bystanders(self) -> Mapping[int, float]:
        return self._shares(self._bystanders)

    @property
    def eye(self) -> Point3:
        view = self._view
        return (view.x - view.uy * self._lean, view.y + view.ux * self._lean, view.z)

    @property
    def size(self) -> Point:
        return (2 * self._view.half, self._target.stature)

    def outline(self, layer: Literal["hidden", "screened", "covered"] = "hidden") -> tuple[Ring, ...]:
        view = self._view
        parts = shapely.get_parts(shadows.shape(view, self._layer(layer), self._lean))
        return tuple(
            tuple((side + view.half, z - view.feet) for side, z in shapely.get_coordinates(ring)[:-1].tolist())
            for ring in shapely.get_rings(parts[shapely.area(parts) > shadows.SLIVER])
        )

    def _layer(self, layer: str) -> list[Blocker]:
        groups = [self._solid]
        if layer != "hidden":
            groups += self._screens.values()
        if layer == "covered":
            groups += self._bystanders.values()
        return [*group for group in groups]

    def _share(self, found: list[Blocker]) -> float:
        return shadows.share(self._view, found, self._lean)

    def _shares[Key](self, groups: dict[Key, list[Blocker]]) -> dict[Key, float]:
        shares = [(key, share) for key, found in groups.items() if (share := self._share(found))]
        return dict(sorted(shares, key=lambda item: -item[1]))

    def _by_piece(self, prisms: Prisms) -> dict[Piece, list[Blocker]]:
        view, lean = self._view, abs(self._lean)
        groups: dict[Piece, list[Blocker]] = {}
        for index in reversed(prisms.along(view.x, view.y, self._target.x, self._target.y, max(lean, view.half))):
            if found := shadows.blockers(view, [prisms.items[index]], lean):
                groups.setdefault(prisms.owners[index], []).extend(found)
        return groups

    @cached_property
    def _screens(self) -> dict[Piece, list[Blocker]]:
        """A viewer in or at a screen sees out of it freely, though not to a target inside it."""
        viewer = self._viewer or Figure(*self._view[:3], base=0.0, height=0.0)
        return {
            piece: found
            for piece, found in self._by_piece(self._lines.screens).items()
            if not _reaches(viewer, piece, TOUCHING) or _reaches(self._target, piece, -TOUCHING)
        }

    @cached_property
    def _bystanders(self) -> dict[int, list[Blocker]]:
        view, lean = self._view, abs(self._lean)
        groups = {}
        for index, other in enumerate(self._among):
            dx, dy = other.x - view.x, other.y - view.y
            radius = other.base / 2 if other.shape == "round" else max(other.base, other.length)
            if (
                abs(dy * view.ux - dx * view.uy) < max(lean, view.half) + radius
                and -radius < dx * view.ux + dy * view.uy < view.distance + radius
                and other not in (self._viewer, self._target)
            ):
                groups[index] = shadows.blockers(view, [_body(other)], lean)
        return groups


def _body(figure: Figure) -> Prism:
    """A bystander fills its base up to its head."""
    x, y = figure.x, figure.y
    return tuple([(x + dx, y + dy) for dx, dy in _rim(figure.at(0, 0, 0))]), figure.z, figure.z + figure.stature


@lru_cache(maxsize=64)
def _rim(figure: Figure) -> list[list[float]]:
    corners: list[list[float]] = shapely.get_coordinates(base_outline(figure))[:-1].tolist()
    return corners


def _heading(dx: float, dy: float) -> tuple[float, float, float]:
    """The unit vector and the length; the x axis for a line with no length."""
    distance = math.hypot(dx, dy)
    return (dx / distance, dy / distance, distance) if distance > 1e-9 else (1.0, 0.0, 0.0)


def _view(eye: Point3, target: Figure) -> View:
    x, y, z = eye
    ux, uy, distance = _heading(target.x - x, target.y - y)
    if distance < APART:
        x, y, distance = target.x - ux * APART, target.y - uy * APART, APART
    feet = target.z - z
    return View(x, y, z, ux, uy, distance, _half_width(target, ux, uy), feet, feet + target.stature)


def _half_width(figure: Figure, ux: float, uy: float) -> float:
    """From the base's centre to its edge, square to this heading.

    A long base seen aslant looks wider than this, but an eye or a silhouette that left the base could poke
    through a wall beside it.
    """
    if figure.shape == "round":
        return figure.base / 2
    cos, sin = math.cos(math.radians(figure.facing)), math.sin(math.radians(figure.facing))
    along = abs(ux * sin - uy * cos) / (figure.length or figure.base)
    across = abs(ux * cos + uy * sin) / figure.base
    return 0.5 / (max(along, across) if figure.shape == "rect" else math.hypot(along, across))


def _reaches(figure: Figure, piece: Piece, gap: float) -> bool:
    """Whether a figure comes within `gap` of a piece; a negative gap asks for that much overlap."""
    if figure.z > piece.top + gap or figure.z + figure.stature < piece.elevation - gap:
        return False
    if figure.shape == "round":
        return bool(
            shapely.distance(footprint(piece.shape), point(figure.x, figure.y)) <= max(figure.base / 2 + gap, 0)
        )
    return footprint(piece.shape).intersects(base_outline(figure).buffer(gap))
