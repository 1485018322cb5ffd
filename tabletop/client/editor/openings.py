"""Cutting a door or a window into a wall."""

import math
from dataclasses import dataclass, replace

import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Board, Circle, Line, Piece, Point, Polygon, Rect, Shape
from tabletop.client.editor.edits import Ref, Selection, added, changed, removed
from tabletop.client.editor.shaping import bearing, edges_of, heading_from, is_loop, rect_between, tidy
from tabletop.geometry.shapes import footprint

CUTTABLE = ("wall", "barricade", "fence")
STUB = 0.02  # inches: less wall than this is not left standing beside an opening
LAP = 0.001  # by which a slanting solid overlaps its opening, so that rounding leaves no crack


@dataclass(frozen=True, slots=True)
class Cut:
    """An opening, and what is left of the wall."""

    opening: Line
    rest: tuple[Shape, ...]


def cut_in(shape: Shape, near: Point, width: float, to: Point | None = None) -> Cut | None:
    """In the straight run nearest a point: about that point, or from it to another."""
    if isinstance(shape, Circle):
        return None
    edges = edges_of(shape)
    lines = shapely.linestrings(edges)
    lengths = shapely.length(lines)
    # The end of a thin solid wall is near the pointer too, but is no place for a door.
    usable = lengths >= (STUB if isinstance(shape, Line) else min(width, lengths.max()))
    if not usable.any():
        return None
    place = int((shapely.distance(lines, shapely.Point(near)) + 1e9 * ~usable).argmin())
    (a, b), length = edges[place], float(lengths[place])
    run = shapely.LineString([a, b])
    along = run.project(shapely.Point(near))
    if to is None:
        start = max(0.0, min(round(along - width / 2, 2), length - width))
        end = min(length, start + width)
    else:
        start, end = sorted((round(along, 2), round(run.project(shapely.Point(to)), 2)))
    if end - start < STUB:
        return None
    way = bearing(a, b)
    first = a if start < STUB else heading_from(a, way, start)
    last = b if end > length - STUB else heading_from(a, way, end)
    return _cut_line(shape, place, first, last) if isinstance(shape, Line) else _cut_solid(shape, first, last)


def _cut_line(line: Line, place: int, first: Point, last: Point) -> Cut:
    before, after = [*line.points[: place + 1], first], [last, *line.points[place + 1 :]]
    runs = [after + before] if is_loop(line) else [before, after]
    runs = [[point for n, point in enumerate(run) if not n or point != run[n - 1]] for run in runs]
    rest = tuple(replace(line, points=tuple(run)) for run in runs if len(run) > 1)
    return Cut(replace(line, points=(first, last)), rest)


def _cut_solid(shape: Shape, first: Point, last: Point) -> Cut | None:
    """From one face, straight through to the next."""
    area, way = footprint(shape), bearing(first, last)
    middle = ((first[0] + last[0]) / 2, (first[1] + last[1]) / 2)
    inward = way + (90 if area.contains(shapely.Point(heading_from(middle, way + 90, LAP))) else -90)
    probe = shapely.LineString([middle, heading_from(middle, inward, area.length)])
    crossed = [part for part in shapely.get_parts(area.intersection(probe)) if part.length > LAP]
    if not crossed:
        return None
    depth = round(min(crossed, key=shapely.Point(middle).distance).length, 4)
    first, last = (heading_from(point, inward, depth / 2) for point in (first, last))
    lap = LAP if way % 90 else 0.0
    hole = Line((heading_from(first, way, lap), heading_from(last, way, -lap)), depth + 2 * LAP)
    parts = [part for part in shapely.get_parts(area.difference(footprint(hole))) if part.area > 2 * LAP * depth]
    if any(part.interiors for part in parts):
        return None
    return Cut(Line((first, last), depth), tuple(_shape_of(part, isinstance(shape, Rect)) for part in parts))


def _shape_of(area: BaseGeometry, square: bool) -> Shape:
    if square and math.isclose(area.area, area.envelope.area):
        return rect_between(tidy(area.bounds[:2]), tidy(area.bounds[2:]))
    return Polygon(tuple(tidy((x, y)) for x, y in shapely.get_coordinates(area)[:-1].tolist()))


def with_opening(board: Board, wall: Ref, cut: Cut, kind: str) -> tuple[Board, Selection]:
    """The wall's first part keeps its id, and every part stays in the wall's group."""
    piece = board.pieces[wall.place]
    group = piece.group
    opening = Piece.of("", kind, cut.opening, height=piece.height, elevation=piece.elevation)
    parts = [replace(piece, shape=shape) for shape in cut.rest]
    board = changed(board, [wall], lambda _: parts[0]) if parts else removed(board, [wall])
    board, new = added(board, [*parts[1:], opening])
    board = changed(board, new[:-1], lambda part: replace(part, tags=piece.tags))
    return changed(board, new[-1:], lambda part: replace(part, tags=(group,) if group else ())), new[-1:]
