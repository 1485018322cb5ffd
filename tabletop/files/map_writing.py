"""A Board into a map file's tables."""

import base64
from collections.abc import Iterable
from dataclasses import astuple
from typing import Any

from tabletop.board import KINDS, Board, Line, Piece, Polygon, Rect, Shape
from tabletop.board.layout import CM_PER_INCH
from tabletop.board.picture import is_withheld
from tabletop.files.map_format import FORMAT
from tabletop.files.map_reading import ZONE_THICKNESS, Scale, from_cm, usual_ids
from tabletop.files.picture_names import digest_of, local_name


def _tidy(number: float) -> float:
    return int(number) if float(number).is_integer() else float(number)


def _to_cm(inches: float) -> float:
    """The shortest number that reads back as the same length."""
    for digits in (4, 8, 11, 14):
        if from_cm(cm := round(inches * CM_PER_INCH, digits)) == inches:
            break
    return _tidy(cm)


def board_to_table(board: Board, picture_file: str | None = None) -> dict[str, Any]:
    """Plain data for TOML or JSON, without presets. It holds the picture itself, unless that is named or withheld."""
    scale = _to_cm if board.unit == "cm" else _tidy

    def lengths(numbers: Iterable[float]) -> list[float]:
        return [scale(number) for number in numbers]

    table: dict[str, Any] = {
        "format": FORMAT,
        "name": board.name,
        "unit": board.unit,
        "size": lengths(board.size),
    }
    if board.ground != Board.ground:
        table["ground"] = board.ground
    if picture := board.picture:
        place = {"at": lengths(picture.at), "size": lengths(picture.size)}
        table["picture"] = picture_keys(picture.data, picture_file) | place
    usual = usual_ids([piece.kind for piece in board.pieces])
    entries = {
        "terrain": [_piece(piece, next(usual), scale) for piece in board.pieces],
        "zone": [
            {"side": zone.side} | ({"name": zone.name} if zone.name else {}) | _shape(zone.shape, ZONE_THICKNESS, scale)
            for zone in board.zones
        ],
        "objective": [
            {"name": objective.name, "at": lengths(objective.at if objective.at[2] else objective.at[:2])}
            for objective in board.objectives
        ],
    }
    return table | {key: listed for key, listed in entries.items() if listed}


def picture_keys(data: bytes, file: str | None) -> dict[str, str]:
    if is_withheld(data):
        return {"file": file or local_name(data)}
    return {"file": file, "sha256": digest_of(data)} if file else {"data": base64.b64encode(data).decode()}


def _piece(piece: Piece, usual_id: str, scale: Scale) -> dict[str, Any]:
    kind = KINDS[piece.kind]
    preset = Piece.of(usual_id, piece.kind, piece.shape, material=piece.material)
    table: dict[str, Any] = {"kind": piece.kind}

    def note(key: str, form: Any = lambda value: value) -> None:
        if getattr(piece, key) != (kind.material if key == "material" else getattr(preset, key)):
            table[key] = form(getattr(piece, key))

    note("id")
    note("name")
    table |= _shape(piece.shape, kind.thickness, scale)
    note("elevation", scale)
    note("height", scale)
    note("cost", scale if kind.movement == "vault" else _tidy)
    for key in ("material", "cover", "state", "climbable", "pinned"):
        note(key)
    note("exempt", list)
    note("tags", list)
    return table


def _shape(shape: Shape, thickness: float, scale: Scale) -> dict[str, Any]:
    if isinstance(shape, Line):
        line = {"line": [[scale(x), scale(y)] for x, y in shape.points]}
        return line if shape.thickness == thickness else line | {"thickness": scale(shape.thickness)}
    if isinstance(shape, Polygon):
        return {"polygon": [[scale(x), scale(y)] for x, y in shape.corners]}
    return {"rect" if isinstance(shape, Rect) else "circle": [scale(number) for number in astuple(shape)]}
