"""Writing an encounter. What it names stays named if it is there to be found; the rest goes into the file itself."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

from tabletop.board import Board
from tabletop.files.armouries import load_armoury
from tabletop.files.encounter_format import FORMAT, Plan
from tabletop.files.encounters import Encounter, map_named
from tabletop.files.map_writing import picture_keys
from tabletop.files.maps import board_from_table, board_to_table, load_map
from tabletop.files.nearby import beside
from tabletop.files.parties import load_party, party_to_table
from tabletop.files.picture_names import digest_of, name_for
from tabletop.files.telling import check_replaceable
from tabletop.files.toml_text import rewritten, typed_text, write_toml
from tabletop.files.writing import check_writable
from tabletop.reading import FileError, Source, parse_toml, refusal, validate
from tabletop.rules.core.armoury import overlaid

HEADED = {
    "side", "side.party.member", "figure", "marker", "victory.goal", "map.terrain", "map.zone", "map.objective",
}  # fmt: skip
LAST = ("side", "figure", "marker", "victory", "house", "map")  # the long parts, that people read least, at the end


def save_encounter(encounter: Encounter, path: Source, *, unfinished: bool = False, like: Path | None = None) -> None:
    """Writes one file, and any pictures beside it. An encounter already there keeps its comments;
    a new file takes those of the encounter file that it is `like`.

    Raises FileError, having written nothing, if the encounter has faults and isn't saved as `unfinished`.
    """
    path = Path(path)
    if not unfinished:
        _ = encounter.game
    check_writable(path)  # before any picture is put beside it
    check_replaceable(path, "encounter")

    def meaning(text: str) -> dict[str, Any]:
        return _table(validate(Plan, parse_toml(text, path), path))

    try:
        table = _table(_plan_at(encounter, path))
    except ValueError as error:
        raise refusal(path, f"can't be written: {error}") from None
    typed = typed_text(path) or (typed_text(like) if like else "")
    text = rewritten(typed if "#" in typed else "", table, HEADED, meaning)
    meaning(text)  # what could not be read back must not replace what could
    write_toml(path, text)


def _table(plan: Plan) -> dict[str, Any]:
    table: dict[str, Any] = {"format": FORMAT} | plan.model_dump(mode="json", exclude_defaults=True)
    for entry in table.get("figure", ()):
        if "at" in entry:
            entry["at"] = [int(length) if length.is_integer() else length for length in entry["at"]]
    return {key: table[key] for key in (*(key for key in table if key not in LAST), *LAST) if key in table}


def _plan_at(encounter: Encounter, path: Path) -> Plan:
    """The plan that gives this encounter when it is read from that place."""
    plan, folder = encounter.plan, path.parent
    the_map = _map(encounter, path)
    pictures = {name: _picture(encounter.pictures[name], name, path) for name in _pictures_used(encounter)}
    none = {"picture": "", "picture_sha256": ""}
    figures = (entry.model_copy(update=pictures.get(entry.picture, none)) for entry in plan.figure)
    sides = (side.model_copy(update={"party": _party(encounter, side.name, side.party, folder)}) for side in plan.side)
    changes = {"map": the_map, "figure": tuple(figures), "side": tuple(sides)}
    return plan.model_copy(update=changes | _armouries(encounter, folder))


def _pictures_used(encounter: Encounter) -> list[str]:
    return [name for name in dict.fromkeys(e.picture for e in encounter.plan.figure) if name in encounter.pictures]


def _picture(data: bytes, name: str, path: Path) -> dict[str, str]:
    """A figure's keys for it."""
    stem = "".join(letter for letter in PureWindowsPath(name).stem if letter.isalnum() or letter in " -_")
    name = name_for(data, path.with_name(f"{stem[:80].strip() or 'token'}.toml"), name)
    return {"picture": name, "picture_sha256": digest_of(data)}


def _map(encounter: Encounter, path: Path) -> str | dict[str, Any]:
    named, board = encounter.plan.map, encounter.board
    with suppress(FileError, ValueError):
        if isinstance(named, dict):
            if board_from_table(named, path, path.parent, "map") == board:
                return _with_picture(named, board, path)
        elif named and load_map(map_named(named, path.parent, path.name)) == board:
            return named
    board_from_table(board_to_table(replace(board, picture=None)), path, place="map")
    return board_to_table(board, name_for(board.picture.data, path) if board.picture else None)


def _with_picture(table: dict[str, Any], board: Board, path: Path) -> dict[str, Any]:
    """A typed map, whose picture may have been chosen since it was read."""
    if not (board.picture and (typed := table["picture"].get("file"))):
        return table
    keys = picture_keys(board.picture.data, name_for(board.picture.data, path, typed))
    return table | {"picture": table["picture"] | keys}


def _armouries(encounter: Encounter, folder: Path) -> dict[str, Any]:
    with suppress(FileError, ValueError):
        house: dict[str, Any] = {}
        for name in encounter.plan.armouries:
            _, house = load_armoury(beside(folder, name), house)
        if overlaid(house, encounter.plan.house) == encounter.house:
            return {}
    return {"armouries": (), "house": encounter.house}


def _party(encounter: Encounter, side: str, named: str | dict[str, Any], folder: Path) -> str | dict[str, Any]:
    if side not in encounter.parties:
        return ""
    table = party_to_table(encounter.parties[side])
    with suppress(FileError, ValueError):
        if named and isinstance(named, str) and party_to_table(load_party(beside(folder, named))) == table:
            return named
    return table
