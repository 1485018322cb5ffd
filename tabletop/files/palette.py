"""Ready-made groups of pieces. Each is a small map file, ours in maps/palette and the user's in their folder."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import count
from pathlib import Path

import shapely

from tabletop.board import Board, Piece, Point
from tabletop.board.terrain import GROUP_TAG
from tabletop.board.transform import mirrored, moved, rotated
from tabletop.files.maps import load_map, save_map
from tabletop.files.writing import numbered
from tabletop.geometry.shapes import footprint
from tabletop.paths import MAPS, user_folder
from tabletop.reading import FileError, refusal

MARGIN = 1.0  # inches of ground round a group on its own board
OWN = "own"  # the family of the user's groups


@dataclass(frozen=True)
class Group:
    """Pieces that are placed together, lying about (0, 0)."""

    name: str
    pieces: tuple[Piece, ...]
    size: Point
    family: str = OWN  # ruin, building, hill, cargo, barricade, woods, crater, water or own
    path: Path | None = None

    @classmethod
    def of(cls, name: str, pieces: Iterable[Piece], family: str = OWN, path: Path | None = None) -> Group:
        """From pieces lying anywhere."""
        pieces = [piece for piece in pieces if not footprint(piece.shape).is_empty]
        if not pieces:
            raise refusal(path or name, "a group needs at least one piece")
        left, top, right, bottom = shapely.total_bounds([footprint(piece.shape) for piece in pieces]).tolist()
        dx, dy = round(-(left + right) / 2, 2), round(-(top + bottom) / 2, 2)
        loose = tuple(replace(moved(piece, dx, dy), pinned=False).in_group(None) for piece in pieces)
        return cls(name, loose, (round(right - left, 2), round(bottom - top, 2)), family, path)

    @cached_property
    def board(self) -> Board:
        """The group alone on a board that just holds it, as for a thumbnail."""
        width, depth = (side + 2 * MARGIN for side in self.size)
        return Board(self.name, (width, depth), tuple(moved(p, width / 2, depth / 2) for p in self.pieces))


@cache
def shipped_groups() -> tuple[Group, ...]:
    """Ours alone, so that a seeded layout is the same for everyone. A file's name starts with its family."""
    return tuple(_load(path, path.stem.split("-")[0]) for path in sorted((MAPS / "palette").glob("*.toml")))


def own_groups() -> tuple[list[Group], list[FileError]]:
    """The user's groups, and what is wrong with each file that can't be read."""
    groups, errors = [], []
    for path in sorted(user_folder("palette").glob("*.toml")):
        try:
            groups.append(_load(path, OWN))
        except FileError as error:
            errors.append(error)
    return groups, errors


def _load(path: Path, family: str) -> Group:
    board = load_map(path)
    return Group.of(board.name, board.pieces, family, path)


def save_group(name: str, pieces: Iterable[Piece]) -> Group:
    """Adds these pieces to the user's palette, never over a group that is there."""
    group = Group.of(name.strip() or "Group", pieces)
    # The prefix keeps clear of names that Windows reserves, such as "con".
    stem = "-".join([OWN, *re.findall(r"\w+", group.name.casefold())])[:60]
    path = next(path for path in numbered(user_folder("palette"), stem, ".toml") if not path.exists())
    save_map(group.board, path)
    return _load(path, OWN)


def place(
    group: Group, at: Point, among: Sequence[Piece] = (), degrees: float = 0.0, mirror: bool = False
) -> tuple[Piece, ...]:
    """Its pieces, mirrored left to right and then turned clockwise, about `at`, and new to `among`."""
    pieces = [mirrored(piece, "x", (0, 0)) for piece in group.pieces] if mirror else group.pieces
    turned = [moved(rotated(piece, degrees, (0, 0)), *at) for piece in pieces]
    return copies([piece.in_group(GROUP_TAG) for piece in turned], among)


def copies(pieces: Iterable[Piece], among: Sequence[Piece]) -> tuple[Piece, ...]:
    """The pieces with ids that none of `among` has, and a new tag for each group among them."""
    ids, tags = {piece.id for piece in among}, {piece.group for piece in among}
    numbers = Counter(piece.kind for piece in among)
    free_tags = (f"{GROUP_TAG}{n}" for n in count(1) if f"{GROUP_TAG}{n}" not in tags)
    renamed: dict[str, str] = {}
    result = []
    for piece in pieces:
        numbers[piece.kind] += 1
        while (id := f"{piece.kind}-{numbers[piece.kind]}") in ids:
            numbers[piece.kind] += 1
        if (tag := piece.group) and tag not in renamed:
            renamed[tag] = next(free_tags)
        result.append(replace(piece, id=id).in_group(renamed[tag] if tag else None))
    return tuple(result)
