"""Map files. docs/maps.md describes the format."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tabletop.board import Board
from tabletop.files import toml_text
from tabletop.files.map_format import MOST, PieceTable
from tabletop.files.map_reading import board_from_table, piece_ids
from tabletop.files.map_writing import board_to_table
from tabletop.files.pictures import write_picture
from tabletop.files.toml_text import HEAD, Label, Section
from tabletop.files.writing import write_atomically
from tabletop.reading import MB, TOML_LIMIT, FileError, decode, read_bytes, read_toml, refusal, validate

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
    # What could not be read back is refused before anything is written.
    table = board_to_table(replace(board, picture=None))
    expected = board_from_table(table, path)
    old_text, old = _existing(like or path, path)
    if board.picture:
        beside_it = like is None or like.resolve().parent == path.resolve().parent
        if beside_it and old and old.picture and old.picture.data == board.picture.data:
            file = tomllib.loads(old_text)["picture"].get("file")
        else:
            file = None
        try:
            table = board_to_table(board, file or write_picture(board.picture.data, path))
        except ValueError as error:
            raise refusal(path, str(error), "picture") from None
    sections = _sections(table, board)
    text = _revised(old_text, old, sections, expected, path) if old else None
    data = (text or "".join(map(toml_text.fresh, sections.values()))).encode()
    if len(data) > TOML_LIMIT:
        raise refusal(path, f"the map would take {len(data) / MB:.1f} MB; the limit is {TOML_LIMIT // MB} MB")
    write_atomically(path, data)


def _existing(path: Path, called: Path) -> tuple[str, Board | None]:
    """A map with no name is read as it would be from the file `called`."""
    with suppress(FileError):
        text = decode(read_bytes(path, TOML_LIMIT), path).replace("\r\n", "\n")
        data = read_toml(path)
        with suppress(FileError):
            return text, board_from_table(data, called, path.parent)
        data.pop("picture", None)  # a lost picture is no reason to lose the comments
        return text, board_from_table(data, called)
    return "", None


def _labels(key: str, entries: list[Mapping[str, Any]]) -> list[Label]:
    """Zones and objectives have no ids, so they are known by side and name."""
    seen: Counter[tuple[str, str]] = Counter()
    labels: list[Label] = []
    for entry in entries:
        name = (entry.get("side", "").strip(), entry.get("name", "").strip())
        seen[name] += 1
        labels.append((key, (name, seen[name])))
    return labels


def _sections(table: dict[str, Any], board: Board) -> dict[Label, Section]:
    sections = {HEAD: Section("", {k: v for k, v in table.items() if k != "picture" and k not in MOST})}
    if "picture" in table:
        sections["picture", None] = Section("[picture]", table["picture"])
    for key in MOST:
        entries = table.get(key, [])
        labels = [(key, piece.id) for piece in board.pieces] if key == "terrain" else _labels(key, entries)
        sections |= {label: Section(f"[[{key}]]", entry) for label, entry in zip(labels, entries, strict=True)}
    return sections


def _revised(text: str, old: Board, now: dict[Label, Section], expected: Board, path: Path) -> str | None:
    """The old text brought up to date, or None if it is laid out in a way that we can't follow."""
    with suppress(tomllib.TOMLDecodeError, FileError):
        parts = toml_text.split(text)
        entries = {key: [toml_text.values_of(p) for p in parts if p.key == key] for key in MOST}
        labels = {key: _labels(key, [*entries[key]]) for key in MOST}
        labels["terrain"] = [("terrain", id) for id in piece_ids(validate(list[PieceTable], entries["terrain"], path))]
        queues = {key: iter(listed) for key, listed in labels.items()}
        typed = {next(queues[p.key]) if p.key in queues else (p.key, None): p for p in parts}
        was = _sections(board_to_table(replace(old, picture=None)), old)
        for label, part in typed.items():
            before = was[label].values if label in was else {}
            after = now[label].values if label in now else before
            presets_hold = old.unit == expected.unit and all(
                before.get(key) == after.get(key) for key in ("kind", "material", "id")
            )
            if label == HEAD:  # entries typed as one inline list are rewritten under headers
                inline = {k: v for k, v in toml_text.values_of(part).items() if k in MOST or k == "picture"}
                was[label] = Section("", {**before, **inline})
            elif label not in was or not presets_hold:  # a preset that was typed out may be wrong now
                was[label] = Section("", {**toml_text.values_of(part), **before})
        result = toml_text.revised(typed, was, now)
        data = tomllib.loads(result)
        data.pop("picture", None)
        if board_from_table(data, path) == expected:
            return result
    return None
