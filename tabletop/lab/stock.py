"""The terrain that a layout search may use: a theme from the palette, or the pieces that the user owns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import shapely
from pydantic import Field
lazy from scipy.sparse import coo_array
lazy from scipy.sparse.csgraph import connected_components

from tabletop.board import KINDS, STEP, Board, Piece, Rect
from tabletop.board.layout import INCHES_PER, Ground
from tabletop.files.maps import load_map
from tabletop.files.nearby import beside
from tabletop.files.palette import Group, own_groups, shipped_groups
from tabletop.files.telling import kind_of, load_board
from tabletop.geometry.shapes import footprint
from tabletop.reading import Loose, Places, Source, Strict, check_format, match, read_toml, refusal, validate

Length = Annotated[float, Field(gt=0, le=1000)]
MOST_ITEMS = 200


@dataclass(frozen=True)
class Item:
    group: Group
    count: int  # never exceeded
    real: bool = True  # a piece of the user's, which can be turned but not mirrored
    locked: int = 0  # more of them, left out of the count as they are locked on the map that it was taken from


@dataclass(frozen=True)
class Theme:
    title: str
    grounds: tuple[Ground, ...]
    counts: dict[str, int]  # by the palette's file names, for a 60 × 44 board


THEMES = {
    "town": Theme("Ruined town", ("dirt", "asphalt", "snow"), {
        "ruin-large": 4, "ruin-medium": 6, "ruin-small": 6, "ruin-corner": 4, "ruin-walls": 4, "building-hut": 2,
        "crater-single": 2, "crater-field": 2, "barricade-line": 2, "barricade-sandbags": 2, "cargo-crates": 2,
        "woods-copse": 2,
    }),
    "depot": Theme("Depot", ("concrete", "asphalt", "sand"), {
        "cargo-containers": 6, "cargo-container": 6, "building-tanks": 2, "building-platform": 2, "building-hut": 4,
        "building-gantry": 2, "ruin-medium": 2, "ruin-large": 2, "cargo-crates": 4, "cargo-drums": 4,
        "barricade-line": 2,
    }),
    "outpost": Theme("Outpost", ("grass", "sand", "snow"), {
        "building-bunker": 2, "building-tower": 2, "building-hut": 4, "ruin-medium": 2, "ruin-small": 2,
        "ruin-walls": 4, "hill-rocks": 6, "hill-high": 2, "hill-low": 2, "woods-copse": 4, "woods-large": 2,
        "barricade-sandbags": 2, "barricade-nest": 2, "cargo-crates": 2,
    }),
}  # fmt: skip


def themed(theme: Theme, area: float) -> tuple[Item, ...]:
    times = max(1, round(area / (60 * 44)))
    groups = {group.path.stem: group for group in shipped_groups() if group.path}
    return tuple(Item(groups[name], n * times, real=False) for name, n in theme.counts.items() if name in groups)


class _Entry(Strict):
    count: int = Field(1, ge=0, le=1000)
    palette: str = ""
    map: str = ""
    size: tuple[Length, Length] | None = None
    kind: str = "block"
    height: Length | None = None
    name: str = Field("", max_length=200)


class _Collection(Strict):
    format: int = 1
    unit: Annotated[Literal["in", "cm"], Loose] = "in"
    piece: tuple[_Entry, ...] = Field(min_length=1, max_length=MOST_ITEMS)


def load_collection(path: Source) -> tuple[Item, ...]:
    """From a list of `[[piece]]`s, or from a map, whose loose terrain is then the collection."""
    if kind_of(path) != "map" or "piece" not in (data := read_toml(path)):
        return collection_on(load_board(path), path)
    check_format(data, 1, path)
    collection, items = validate(_Collection, data, path), []
    for number, entry in enumerate(collection.piece):
        try:
            items.append(Item(_group(entry, INCHES_PER[collection.unit], Path(path).parent), entry.count))
        except ValueError as error:
            raise refusal(path, str(error), Places(data).name("piece", number)) from None
    return tuple(items)


def _group(entry: _Entry, inches: float, folder: Path) -> Group:
    if sum(map(bool, (entry.palette, entry.map, entry.size))) != 1:
        raise ValueError("give one of 'palette', 'map' and 'size'")
    if not entry.size and entry.model_fields_set & {"kind", "height"}:
        raise ValueError("'kind' and 'height' go only with 'size'")
    if entry.palette:
        groups = {group.name: group for group in (*shipped_groups(), *own_groups()[0])}
        return groups[match(entry.palette, groups, "palette piece")]
    if entry.size is None:
        board = load_map(beside(folder, entry.map))
        return Group.of(entry.name or board.name, board.pieces)
    kind, shape = match(entry.kind, KINDS, "kind"), Rect(0, 0, entry.size[0] * inches, entry.size[1] * inches)
    height = KINDS[kind].height if entry.height is None else entry.height * inches
    return Group.of(entry.name or kind, [Piece.of(kind, kind, shape, height=height, name=entry.name)])


def features_of(pieces: tuple[Piece, ...]) -> list[list[Piece]]:
    """Pieces that were placed as a group or that touch, such as a ruin's base, walls and floors."""
    if not pieces:
        return []
    shapes = [footprint(piece.shape) for piece in pieces]
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", 0.02).T.tolist()
    first: dict[str, int] = {}
    pairs += [[first.setdefault(tag, i), i] for i, piece in enumerate(pieces) if (tag := piece.group)]
    joined = coo_array(([1] * len(pairs), ([a for a, _ in pairs], [b for _, b in pairs])), shape=(len(pieces),) * 2)
    features = defaultdict(list)
    for piece, feature in zip(pieces, connected_components(joined, directed=False)[1].tolist(), strict=True):
        features[feature].append(piece)
    return list(features.values())


def staying(board: Board) -> tuple[Piece, ...]:
    """What a search leaves where it is: pinned pieces, and any feature that holds up an objective."""
    raised = [objective.at for objective in board.objectives if objective.at[2] > STEP / 2]

    def bears(piece: Piece) -> bool:
        shape = footprint(piece.shape)
        return any(abs(piece.top - z) <= STEP and shapely.intersects_xy(shape, x, y) for x, y, z in raised)

    features = features_of(board.pieces) if raised else []
    bearing = {piece.id for pieces in features if any(map(bears, pieces)) for piece in pieces}
    return tuple(piece for piece in board.pieces if piece.pinned or piece.id in bearing)


def collection_on(board: Board, source: Source) -> tuple[Item, ...]:
    """Its features that a search may move. Those of one build count as one item, so that they can pair off."""
    items: dict[object, Item] = {}
    fixed = {piece.id for piece in staying(board)}
    for pieces in features_of(board.pieces):
        if not any(piece.id in fixed for piece in pieces):
            shapes = [(piece, footprint(piece.shape)) for piece in pieces]
            middle = shapely.union_all([shape for _, shape in shapes]).centroid
            sizes = ((p, shape.area, shape.length, shape.centroid.distance(middle)) for p, shape in shapes)
            build = tuple(sorted((p.kind, p.material, p.top, *(round(n, 2) for n in more)) for p, *more in sizes))
            item = items.get(build) or Item(Group.of(pieces[0].label, pieces), 0)
            items[build] = replace(item, count=item.count + 1)
    if not 0 < len(items) <= MOST_ITEMS:
        raise refusal(source, f"a collection needs from 1 to {MOST_ITEMS} different loose pieces, not {len(items)}")
    locked = _copies([replace(item, count=len(board.pieces)) for item in items.values()], staying(board))
    return tuple(replace(item, locked=n) for item, n in zip(items.values(), locked, strict=True))


def _copies(stock: Sequence[Item], pieces: Sequence[Piece]) -> list[int]:
    """How many of each item these pieces make up, up to its count. They go by kind and size, whatever their names."""

    def sizes(piece: Piece) -> tuple[float, float, float]:
        shape = footprint(piece.shape)
        return piece.height, shape.area, shape.length

    kinds, built = np.array([p.kind for p in pieces], dtype=str), np.reshape([sizes(p) for p in pieces], (-1, 3))
    free, copies = np.ones(len(pieces), dtype=bool), [0] * len(stock)
    # The largest go first, or a single crate would be taken out of a stack of them.
    for number in sorted(range(len(stock)), key=lambda number: -len(stock[number].group.pieces)):
        item = stock[number]
        fits = [(kinds == p.kind) & np.isclose(built, sizes(p), 0.005, 0.01).all(axis=1) for p in item.group.pieces]
        while fits and copies[number] < item.count + item.locked:
            left = free.copy()
            for alike in fits:
                left[np.flatnonzero(alike & left)[:1]] = False
            if free.sum() - left.sum() < len(fits):
                break
            free, copies[number] = left, copies[number] + 1
    return copies


def left_in_the_box(stock: Sequence[Item], kept: Sequence[Piece]) -> list[Item]:
    """Pieces that stay on the table can't be set out a second time."""
    used = zip(stock, _copies(stock, kept), strict=True)
    return [replace(item, count=item.count - max(0, n - item.locked)) for item, n in used]
