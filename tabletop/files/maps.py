"""Map files. docs/maps.md describes the format."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tabletop.board import Board
from tabletop.files.gathering import Table
from tabletop.files.map_format import MOST, PieceTable
from tabletop.files.map_reading import board_from_table, piece_ids
from tabletop.files.map_writing import board_to_table
from tabletop.files.picture_names import name_for
from tabletop.files.toml_text import Origins, rewritten, typed_text, write_toml
from tabletop.files.writing import check_writable
from tabletop.reading import FileError, parse_toml, read_toml, refusal, validate

__all__ = ["board_from_table", "board_to_table", "load_map", "save_map"]


def load_map(path: str | Path) -> Board:
    """The board in a map file, or a FileError with every fault."""
    data = read_toml(path)
    if "ruleset" in data:
        raise refusal(path, "this has a 'ruleset', so it is not a map; give the map's own file")
    return board_from_table(data, path, Path(path).parent)


def save_map(board: Board, path: str | Path, like: Path | None = None) -> None:
    """Writes the map, and its picture beside it, keeping the comments and layout of the map there, or of `like`."""
    path = Path(path)
    check_writable(path)
    table = board_to_table(replace(board, picture=None))
    board_from_table(table, path)  # what could not be read back is refused before anything is written
    typed, old = typed_text(like or path), {}
    with suppress(FileError):
        old = parse_toml(typed, path)
    if board.picture:
        table = board_to_table(board, _picture_file(board.picture.data, old.get("picture"), path))
        for key, usual in (("at", [0, 0]), ("size", table["size"])):
            if isinstance(old.get("picture"), dict) and key not in old["picture"] and table["picture"][key] == usual:
                del table["picture"][key]

    def meaning(text: str) -> Table:
        return _meaning(parse_toml(text, path), path)

    was, origins = None, None
    with suppress(FileError):
        was, origins = _as_typed(old, table, board, path)
    write_toml(path, rewritten(typed, table, MOST, meaning, origins, was))


def _picture_file(pixels: bytes, typed: Any, path: Path) -> str:
    name = typed.get("file") if isinstance(typed, dict) else None
    try:
        return name_for(pixels, path, name if isinstance(name, str) else "")
    except ValueError as error:
        raise refusal(path, str(error), "picture") from None


def _without_picture(data: Table, path: Path) -> Board:
    """A lost picture is no reason to lose the comments."""
    return board_from_table({key: value for key, value in data.items() if key != "picture"}, path)


def _meaning(data: Table, path: Path) -> Table:
    return board_to_table(_without_picture(data, path)) | ({"picture": data["picture"]} if "picture" in data else {})


def _as_typed(typed: Table, now: Table, board: Board, path: Path) -> tuple[Table, Origins]:
    """A typed map entry for entry, as we would have written it; and which of its pieces each of the board's is."""
    old = _without_picture(typed, path)
    was = board_to_table(old)
    written = dict(zip((piece.id for piece in old.pieces), was.get("terrain", ()), strict=True))
    wanted = dict(zip((piece.id for piece in board.pieces), now.get("terrain", ()), strict=True))
    ids = list(piece_ids(validate(list[PieceTable], typed.get("terrain", []), path)))
    was["terrain"] = []
    for id, entry in zip(ids, typed.get("terrain", ()), strict=True):
        before = written.get(id, entry)
        after = wanted.get(id, before)
        # A preset that was typed out may be wrong now, and must then count as a change.
        presets_hold = old.unit == board.unit and all(before.get(k) == after.get(k) for k in ("kind", "material", "id"))
        was["terrain"].append(before if presets_hold else entry | before)
    for key in ("zone", "objective", "picture"):
        if key in typed and (old.unit != board.unit or len(was.get(key, ())) != len(typed[key])):
            was[key] = typed[key]
    numbers = {id: number for number, id in enumerate(ids)}
    return was, {"terrain": [numbers.get(piece.id) for piece in board.pieces]}
