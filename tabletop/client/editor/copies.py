"""A map's copy for recovery. It is JSON, which is far quicker to write than TOML."""

import json
from pathlib import Path

from tabletop.board import Board
from tabletop.board.picture import is_withheld
from tabletop.client.editor.draft import Draft
from tabletop.client.recovery import Lost
from tabletop.files.maps import board_from_table, board_to_table
from tabletop.files.writing import write_atomically
from tabletop.reading import MB, read_json, refusal


def write_copy(board: Board, path: Path | None, file: Path) -> None:
    """`path` is of the map that it is an edit of."""
    picture = ""
    if board.picture and not is_withheld(board.picture.data):
        picture = f"picture-{hash(board.picture.data):x}"  # bytes keep their hash, so a large one is read once
        if not file.with_name(picture).exists():
            write_atomically(file.with_name(picture), board.picture.data)
    table = {"path": str(path.absolute()) if path else "", "map": board_to_table(board, picture)}
    write_atomically(file, json.dumps(table).encode())


def read_copy(lost: Lost) -> Draft:
    data = read_json(lost.file, 100 * MB)
    if not isinstance(data, dict) or not isinstance(path := data.get("path"), str):
        raise refusal(lost.file, "this copy of unsaved work is damaged")
    board = board_from_table(data.get("map"), lost.file, lost.file.parent)
    draft = Draft(board, Path(path) if path else None, saved=False)
    draft.stamp = lost.written
    return draft
