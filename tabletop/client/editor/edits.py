"""Edits to a board, each giving a new one."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Literal, NamedTuple

from tabletop.board import KINDS, Board, Circle, Line, Objective, Picture, Piece, Point, Zone
from tabletop.board.kinds import COVER_OF, Material
from tabletop.board.terrain import GROUP_TAG
from tabletop.board.transform import DIGITS, mirrored, moved, points_of, rotated, scaled
from tabletop.files.palette import copies
from tabletop.render.camera import Bounds
from tabletop.words import free_name

Thing = Piece | Zone | Objective
Shelf = Literal["pieces", "zones", "objectives"]
Symmetry = Literal["turn", "x", "y"]
SHELVES: dict[Shelf, type] = {"pieces": Piece, "zones": Zone, "objectives": Objective}


class Ref(NamedTuple):
    """Where a thing lies in a board."""

    shelf: Shelf
    place: int


Selection = tuple[Ref, ...]


def thing_at(board: Board, ref: Ref) -> Thing:
    found: Thing = getattr(board, ref.shelf)[ref.place]
    return found


def everything(board: Board) -> Selection:
    return tuple(Ref(shelf, place) for shelf in SHELVES for place in range(len(getattr(board, shelf))))


def is_locked(thing: Thing) -> bool:
    return isinstance(thing, Piece) and thing.pinned


def outline_points(thing: Thing) -> tuple[Point, ...]:
    return (thing.at[:2],) if isinstance(thing, Objective) else points_of(thing.shape)


def bounds_of(things: Iterable[Thing]) -> Bounds:
    xs, ys = zip(*(point for thing in things for point in outline_points(thing)), strict=True)
    return (min(xs), min(ys), max(xs), max(ys))


def middle_of(things: Iterable[Thing]) -> Point:
    left, top, right, bottom = bounds_of(things)
    return ((left + right) / 2, (top + bottom) / 2)


def pivot_of(things: Iterable[Thing]) -> Point:
    """The mean of their corners. Unlike the middle of their bounds, it stays put as they turn about it."""
    xs, ys = zip(*(corner for thing in things for corner in set(outline_points(thing))), strict=True)
    return (round(math.fsum(xs) / len(xs), DIGITS), round(math.fsum(ys) / len(ys), DIGITS))


def changed(board: Board, refs: Iterable[Ref], change: Callable[[Any], Thing]) -> Board:
    shelves: dict[str, Any] = {shelf: list(getattr(board, shelf)) for shelf in SHELVES}
    for shelf, place in refs:
        shelves[shelf][place] = change(shelves[shelf][place])
    shelves = {shelf: tuple(things) for shelf, things in shelves.items()}
    return replace(board, **shelves)


def removed(board: Board, refs: Iterable[Ref]) -> Board:
    gone = set(refs)
    kept: dict[str, Any] = {
        shelf: tuple(thing for place, thing in enumerate(getattr(board, shelf)) if (shelf, place) not in gone)
        for shelf in SHELVES
    }
    return replace(board, **kept)


def added(board: Board, things: Sequence[Thing]) -> tuple[Board, Selection]:
    """With ids, groups and objectives' names that the board doesn't have yet; and where they now lie."""
    pieces = copies([thing for thing in things if isinstance(thing, Piece)], board.pieces)
    zones = tuple(thing for thing in things if isinstance(thing, Zone))
    objectives = list(board.objectives)
    for thing in things:
        if isinstance(thing, Objective):
            objectives.append(
                replace(thing, name=free_name(thing.name or "Objective", (one.name for one in objectives)))
            )
    after = replace(board, pieces=board.pieces + pieces, zones=board.zones + zones, objectives=tuple(objectives))
    places = ((shelf, range(len(getattr(board, shelf)), len(getattr(after, shelf)))) for shelf in SHELVES)
    return after, tuple(Ref(shelf, place) for shelf, new in places for place in new)


def with_groups(board: Board, refs: Iterable[Ref]) -> Selection:
    """These, and every piece that is grouped with one of them."""
    refs = set(refs)
    tags = {board.pieces[place].group for shelf, place in refs if shelf == "pieces"} - {None}
    if tags:
        refs |= {Ref("pieces", place) for place, piece in enumerate(board.pieces) if not tags.isdisjoint(piece.tags)}
    return tuple(sorted(refs))


def grouped(board: Board, refs: Iterable[Ref], together: bool = True) -> Board:
    taken = {piece.group for piece in board.pieces}
    new = next(tag for n in count(1) if (tag := f"{GROUP_TAG}{n}") not in taken) if together else None
    return changed(board, (ref for ref in refs if ref.shelf == "pieces"), lambda piece: piece.in_group(new))


def with_material(piece: Piece, material: Material) -> Piece:
    """Its cover follows, unless that was set apart."""
    cover = COVER_OF[material] if piece.cover == COVER_OF[piece.material] else piece.cover
    return replace(piece, material=material, cover=cover)


def with_kind(piece: Piece, kind: str) -> Piece:
    """What was the old kind's preset becomes the new kind's; what was set apart is kept."""
    old, new, shape = KINDS[piece.kind], KINDS[kind], piece.shape
    if kind == piece.kind:
        return piece
    if piece.material == old.material:
        piece = with_material(piece, new.material)
    if isinstance(shape, Line) and shape.thickness == old.thickness:
        shape = replace(shape, thickness=new.thickness)
    height = new.height if piece.height == old.height else piece.height
    cost = piece.cost if old.movement == new.movement else None
    return replace(piece, kind=kind, shape=shape, height=height, cost=cost, state="closed")


def sides_of(board: Board) -> list[str]:
    """The sides that its zones name, made up to two."""
    named = [*dict.fromkeys(zone.side for zone in board.zones if zone.side)]
    spare = [side for side in ("red", "blue") if side not in map(str.casefold, named)]
    return named + spare[: max(0, 2 - len(named))]


def symmetric(board: Board, refs: Iterable[Ref], how: Symmetry) -> tuple[Board, Selection]:
    """Copies them across the board's centre, where they aren't there already. Zones go to the opposing side."""
    centre, (first, second, *_) = (board.size[0] / 2, board.size[1] / 2), sides_of(board)
    there = {_likeness(thing_at(board, ref)) for ref in everything(board)}
    twins = []
    for ref in refs:
        thing: Any = thing_at(board, ref)
        twin = rotated(thing, 180, centre) if how == "turn" else mirrored(thing, how, centre)
        if isinstance(twin, Zone):
            twin = replace(twin, side={first: second, second: first}.get(twin.side, twin.side))
        if _likeness(twin) not in there:
            twins.append(twin)
    return added(board, twins)


def _likeness(thing: Thing) -> object:
    points = frozenset((round(x, 3), round(y, 3)) for x, y in outline_points(thing))
    if isinstance(thing, Objective):
        return (points, thing.at[2])
    solid = (thing.kind, thing.elevation, thing.height) if isinstance(thing, Piece) else ()
    return (points, isinstance(thing.shape, Circle), solid)


def stretched(board: Board, refs: Sequence[Ref], across: float, down: float) -> Board:
    """Their top left corner stays where it is."""
    corner = bounds_of(thing_at(board, ref) for ref in refs)[:2]
    return changed(board, refs, lambda thing: scaled(thing, across, down, corner))


def picture_fills(board: Board) -> bool:
    return board.picture is not None and (board.picture.at, board.picture.size) == ((0, 0), board.size)


def with_picture(board: Board, data: bytes, pixels: tuple[int, int]) -> Board:
    """As large as fits where the old picture was, or else on the board."""
    at, room = (board.picture.at, board.picture.size) if board.picture else ((0.0, 0.0), board.size)
    scale = min(room[0] / pixels[0], room[1] / pixels[1])
    width, depth = (max(0.001, round(side * scale, 3)) for side in pixels)
    return replace(board, picture=Picture(data, at, (width, depth)))


def cropped_to_picture(board: Board) -> Board:
    """Everything keeps its place on the picture."""
    if not (picture := board.picture):
        return board
    board = changed(board, everything(board), lambda thing: moved(thing, -picture.at[0], -picture.at[1]))
    return replace(board, size=picture.size, picture=replace(picture, at=(0.0, 0.0)))


def rescaled(board: Board, factor: float, whole: bool) -> Board:
    """The picture made larger or smaller; and if `whole`, the board and the plan of all that is on it."""

    def times(point: Point) -> Point:
        return (round(point[0] * factor, 3), round(point[1] * factor, 3))

    if picture := board.picture:
        board = replace(
            board, picture=Picture(picture.data, times(picture.at) if whole else picture.at, times(picture.size))
        )
    if not whole:
        return board
    board = replace(board, size=times(board.size))
    return changed(board, everything(board), lambda thing: scaled(thing, factor, factor, (0, 0)))
