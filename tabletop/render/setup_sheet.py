"""The set-up sheet: where to put each real piece, measured from the board's nearest edges."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pygame
import shapely

from tabletop.board import Board, Circle, Point, Shape
from tabletop.board.layout import INCHES_PER
from tabletop.geometry.shapes import footprint
from tabletop.render.camera import Camera
from tabletop.render.colours import INK, WHITE
from tabletop.render.painter import BoardPainter
from tabletop.render.paper import GREY, Paper, Printing, check_length, headed
from tabletop.render.pens import clipped
from tabletop.render.rulers import RIM
from tabletop.render.text import ellipsis, pill, text

SECTION = (72, 48)  # the most inches of board on one page of the plan
ROWS, ROW = 32, 30  # on a page, and pixels to each
COLUMNS = (("No.", 70), ("Piece", 370), ("Height", 220), ("Corner A", 420), ("Corner B", 420))


@dataclass(frozen=True, slots=True)
class Placing:
    name: str
    height: str
    a: Point
    b: Point | None = None  # a circle and an objective have only their centre
    radius: float = 0.0


def placings(board: Board) -> list[Placing]:
    """Terrain in bands down the board and lowest first within a stack, then zones and objectives."""
    terrain = []
    for piece in board.pieces:
        raised = f", from {_length(board, piece.elevation)}" if piece.elevation else ""
        name = f"{piece.name} ({piece.kind})" if piece.name else f"{piece.kind.capitalize()}, {piece.material}"
        if placing := _placing(name, _length(board, piece.height) + raised, piece.shape):
            terrain.append(((placing.a[1] // 12, placing.a[0], piece.elevation), placing))
    zones = [_placing(f"Zone: {zone.name or zone.side}", "", zone.shape) for zone in board.zones]
    objectives = [
        Placing(f"Objective: {o.name}", f"at {_length(board, o.at[2])}" if o.at[2] else "", o.at[:2])
        for o in board.objectives
    ]
    return [*(placing for _, placing in sorted(terrain, key=lambda pair: pair[0])), *filter(None, zones), *objectives]


def _placing(name: str, height: str, shape: Shape) -> Placing | None:
    """By the two corners furthest apart, which fix its angle best."""
    if isinstance(shape, Circle):
        return Placing(name, height, (shape.x, shape.y), radius=shape.radius)
    corners = shapely.get_coordinates(footprint(shape).convex_hull)
    if not len(corners):
        return None
    corners = corners[np.lexsort(corners.T[::-1])][:: 1 + len(corners) // 500]
    apart = np.linalg.norm(corners[:, None] - corners, axis=-1).round(6)
    (ax, ay), (bx, by) = corners[[*np.unravel_index(apart.argmax(), apart.shape)]].tolist()
    return Placing(name, height, (ax, ay), (bx, by))


def _length(board: Board, inches: float) -> str:
    return f"{round(inches / INCHES_PER[board.unit], 2 if board.unit == 'in' else 1) + 0.0:g} {board.unit}"


def from_edges(board: Board, point: Point) -> str:
    """Such as "4 in from left, 2.5 in from bottom"."""
    return ", ".join(
        f"{_length(board, at)} from {near}" if at <= side / 2 else f"{_length(board, side - at)} from {far}"
        for at, side, near, far in zip(point, board.size, ("left", "top"), ("right", "bottom"), strict=True)
    )


def setup_sheet(board: Board, paper: Paper = "a4", *, sides: Sequence[str] = ()) -> Printing:
    """A numbered plan, then the measurements."""
    board, rows = board.shareable(), placings(board)
    across, down = (math.ceil(side / most) for side, most in zip(board.size, SECTION, strict=True))
    starts = range(0, len(rows), ROWS)
    check_length(board, across * down + len(starts))

    def sheets(numbers: range) -> Iterator[pygame.Surface]:
        painter, size = BoardPainter(patient=True), (board.size[0] / across, board.size[1] / down)
        note = "Each number stands by its piece. A solid dot is its corner A, or its centre; a ring is its corner B."
        for row, column in (divmod(number, across) for number in numbers if number < across * down):
            page, room = headed(paper, f"Setting up {board.name}", note)
            camera = Camera(room)
            camera.ui_scale = 1.4
            rims = 2 * camera.px(RIM)
            camera.scale = min((room.w - rims) / size[0], (room.h - rims) / size[1])
            camera.resize(pygame.Rect(0, 0, *(s * camera.scale + rims for s in size)).move_to(midtop=room.midtop))
            camera.centre_on(((column + 0.5) * size[0], (row + 0.5) * size[1]))
            painter.draw(page, board, camera, sides=sides, heights=False)
            with clipped(page, camera.viewport):
                _number(page, camera, rows)
            yield page
        for start in (starts[number - across * down] for number in numbers if number >= across * down):
            yield _table(board, paper, rows[start : start + ROWS], start + 1)

    return Printing(f"Setting up {board.name}", across * down + len(starts), sheets)


def _number(page: pygame.Surface, camera: Camera, rows: list[Placing]) -> None:
    """Each number goes on the line between its two corners, wherever along it there is room."""
    tags: list[tuple[pygame.Surface, pygame.Rect]] = []
    for number, placing in enumerate(rows, 1):
        a, b = (pygame.Vector2(camera.to_screen(point)) for point in (placing.a, placing.b or placing.a))
        if not camera.viewport.clipline(a, b):
            continue
        if placing.b:
            pygame.draw.aacircle(page, INK, b, 6)
            pygame.draw.aacircle(page, WHITE, b, 5, 2)
        pygame.draw.aacircle(page, INK, a, 5)
        pygame.draw.aacircle(page, WHITE, a, 4)
        tag, taken = pill(str(number), 15, INK, WHITE, 235), [box for _, box in tags]
        spots = [a.lerp(b, share) for share in (0.5, 0.3, 0.7, 0.15, 0.85)] if a.distance_to(b) > 50 else []
        spots += [a.lerp(b, 0.5) + step for step in ((0, -20), (0, 20), (26, 0), (-26, 0), (0, -42), (0, 42))]
        boxes = [tag.get_rect(center=spot) for spot in spots]
        box = next((box for box in boxes if box.collidelist(taken) < 0), boxes[0])
        pygame.draw.aaline(page, WHITE, a, box.center)
        tags.append((tag, box))
    page.fblits(tags)


def _table(board: Board, paper: Paper, rows: list[Placing], first: int) -> pygame.Surface:
    page, room = headed(paper, f"Setting up {board.name}", "Measure square from the nearest edges of the board.")
    lines = [tuple(heading for heading, _ in COLUMNS)]
    for number, placing in enumerate(rows, first):
        a = from_edges(board, placing.a)
        if placing.b:
            where = (a, from_edges(board, placing.b))
        else:
            where = (f"Centre: {a}", f"{_length(board, 2 * placing.radius)} across" if placing.radius else "")
        lines.append((str(number), placing.name, placing.height, *where))
    for i, cells in enumerate(lines):
        x, y = room.x + 6, room.y + i * ROW
        if i % 2:
            page.fill((240, 241, 243), (room.x, y, room.w, ROW))
        for words, (_, width) in zip(cells, COLUMNS, strict=True):
            page.blit(text(ellipsis(words, 19, width - 10), 19, INK if i else GREY, not i), (x, y + 2))
            x += width
    return page
