"""Flat marks in board inches: what terrain is drawn with, at any scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pygame
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from tabletop.render.colours import WHITE, Colour
from tabletop.render.pens import Points, rings, spanning

Ink = tuple[int, ...]  # a colour, with or without alpha
CLEAR = (0, 0, 0, 0)
FEW = 12  # marks: quicker to draw than to test against the canvas


class Canvas:
    """A surface whose top-left pixel is `corner` pixels from the board's."""

    def __init__(self, surface: pygame.Surface, scale: float, corner: Sequence[float]) -> None:
        self.surface, self.scale = surface, scale
        self.corner = np.array(corner, dtype=float)
        left, top = corner
        self.bounds = tuple(
            side / scale for side in (left - 3, top - 3, left + surface.width + 3, top + surface.height + 3)
        )

    def pixels(self, points: Points) -> Points:
        # Rounded before the shift, so that a mark falls on the same pixels whichever tile draws it.
        pixels: Points = np.floor(points * self.scale) - self.corner
        return pixels

    def meets(self, boxes: Points) -> NDArray[np.intp]:
        """The indices of the boxes that reach the canvas."""
        return meeting(boxes, self.bounds)

    def reaches(self, bounds: Sequence[float]) -> bool:
        """Whether it meets this one box. An empty area's bounds, which are NaN, meet nothing."""
        left, top, right, bottom = self.bounds
        return bounds[0] <= right and bounds[2] >= left and bounds[1] <= bottom and bounds[3] >= top

    def overlay(self, box: pygame.Rect) -> Canvas:
        """A clear one, to lie over this part."""
        return Canvas(pygame.Surface(box.size, pygame.SRCALPHA), self.scale, (self.corner + box.topleft).tolist())


def meeting(boxes: Points, bounds: Sequence[float]) -> NDArray[np.intp]:
    left, top, right, bottom = bounds
    return np.flatnonzero(
        (boxes[:, 0] <= right) & (boxes[:, 2] >= left) & (boxes[:, 1] <= bottom) & (boxes[:, 3] >= top)
    )


class Mark(Protocol):
    def draw(self, canvas: Canvas) -> None: ...


class _Batch:
    """Many small marks, each with its own colour."""

    def __init__(self, points: Points, reach: ArrayLike, colours: ArrayLike) -> None:
        self.points = points
        inks = np.asarray(colours).astype(np.uint8)
        self.colours = np.broadcast_to(inks, (len(points), inks.shape[-1]))
        self.boxes = None
        if len(points) > FEW:
            spread = np.reshape(reach, (-1, 1))
            self.boxes = np.hstack([points.min(axis=1) - spread, points.max(axis=1) + spread])

    def shown(self, canvas: Canvas) -> NDArray[np.intp] | slice:
        return slice(None) if self.boxes is None else canvas.meets(self.boxes)


class Patches(_Batch):
    """Polygons, as an array of (polygon, corner, xy)."""

    def __init__(self, corners: Points, colours: ArrayLike) -> None:
        super().__init__(corners, 0, colours)

    def draw(self, canvas: Canvas) -> None:
        shown = self.shown(canvas)
        for corners, colour in zip(
            canvas.pixels(self.points[shown]).tolist(), self.colours[shown].tolist(), strict=True
        ):
            pygame.draw.polygon(canvas.surface, colour, corners)


class Dots(_Batch):
    def __init__(self, centres: ArrayLike, radii: ArrayLike, colours: ArrayLike) -> None:
        points = np.reshape(np.asarray(centres, dtype=float), (-1, 1, 2))
        self.radii = np.broadcast_to(radii, len(points))
        super().__init__(points, self.radii, colours)

    def draw(self, canvas: Canvas) -> None:
        shown = self.shown(canvas)
        centres, radii = canvas.pixels(self.points[shown][:, 0]), self.radii[shown] * canvas.scale + 0.5
        for centre, radius, colour in zip(centres.tolist(), radii.tolist(), self.colours[shown].tolist(), strict=True):
            pygame.draw.circle(canvas.surface, colour, centre, radius)


class Strokes(_Batch):
    """Straight lines, as an array of (line, end, xy). None is drawn thinner than `least` pixels."""

    def __init__(self, ends: ArrayLike, width: float, colours: ArrayLike, least: int = 1) -> None:
        self.width, self.least = width, least
        super().__init__(np.reshape(np.asarray(ends, dtype=float), (-1, 2, 2)), width, colours)

    def draw(self, canvas: Canvas) -> None:
        shown = self.shown(canvas)
        ends, colours = self.points[shown], self.colours[shown].tolist()
        width = max(self.least, round(self.width * canvas.scale))
        if width <= 3:
            for (start, end), colour in zip(canvas.pixels(ends).tolist(), colours, strict=True):
                pygame.draw.line(canvas.surface, colour, start, end, width)
            return
        side = normals(ends)[:, None] * (width - 1) / 2 / canvas.scale
        quads = np.concatenate([ends + side, ends[:, ::-1] - side], axis=1)
        for corners, colour in zip(canvas.pixels(quads).tolist(), colours, strict=True):
            pygame.draw.polygon(canvas.surface, colour, corners)


def normals(ends: Points) -> Points:
    """Unit vectors square to each line: outward, along a ring with positive area."""
    run = ends[:, 1] - ends[:, 0]
    unit: Points = run[:, ::-1] * (1, -1) / np.maximum(np.hypot(run[:, :1], run[:, 1:]), 1e-12)
    return unit


class Fill:
    """Any area, with holes if it has them, and a hairline round it if `edge` is given."""

    def __init__(self, area: BaseGeometry, colour: Ink | None, edge: Colour | None = None) -> None:
        self.area, self.colour, self.edge = area, colour, edge
        self.rings = rings(area)
        self.bounds = area.bounds
        self.holed = any(hole for _, hole in self.rings)

    def draw(self, canvas: Canvas) -> None:
        if self.holed and self.colour:
            Layer([_Punched(self)], self.bounds).draw(canvas)
        else:
            self.punch(canvas, self.colour, CLEAR)

    def punch(self, canvas: Canvas, colour: Ink | None, hole_colour: Ink) -> pygame.Rect:
        """Draw it with its holes painted in, which is right only on a canvas of its own. Gives the part filled."""
        loops, filled = self.rings if canvas.reaches(self.bounds) else [], []
        if loops and (self.bounds[3] - self.bounds[1]) * canvas.scale * len(loops[0][0]) > 60_000:
            # Filling takes time for every row of a polygon, on the canvas or not.
            loops = rings(shapely.clip_by_rect(self.area, *canvas.bounds))
        for ring, hole in loops:
            corners = canvas.pixels(ring).tolist()
            if colour:
                filled.append(pygame.draw.polygon(canvas.surface, hole_colour if hole else colour, corners))
            if self.edge:
                pygame.draw.lines(canvas.surface, self.edge, False, corners, 2 if canvas.scale > 24 else 1)
        return spanning(filled)


@dataclass(frozen=True, slots=True)
class _Punched:
    fill: Fill

    def draw(self, canvas: Canvas) -> None:
        self.fill.punch(canvas, self.fill.colour, CLEAR)


@dataclass(frozen=True, slots=True)
class Layer:
    """Marks drawn together within `bounds`, trimmed to `clip`, and then laid on translucently."""

    marks: Sequence[Mark]
    bounds: Sequence[float]
    alpha: int = 255
    clip: Fill | None = None

    def draw(self, canvas: Canvas) -> None:
        if not canvas.reaches(self.bounds):
            return
        (left, top), (right, bottom) = canvas.pixels(np.reshape(self.bounds, (2, 2))).tolist()
        box = pygame.Rect(left - 2, top - 2, right - left + 5, bottom - top + 5).clip(canvas.surface.get_rect())
        stencil = None
        if self.clip and box:
            # Close up, a piece that lies aslant covers little or none of its bounds.
            whole = canvas.overlay(box)
            inside = self.clip.punch(whole, WHITE, CLEAR)
            stencil, box = whole.surface.subsurface(inside) if inside else None, inside.move(box.topleft)
        if not box:
            return
        sheet = canvas.overlay(box)
        for mark in self.marks:
            mark.draw(sheet)
        if stencil:
            sheet.surface.blit(stencil, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        if self.alpha < 255:
            sheet.surface.fill((255, 255, 255, self.alpha), special_flags=pygame.BLEND_RGBA_MULT)
        canvas.surface.blit(sheet.surface, box)
