"""What every edit goes through, so that the board on the bench can always be saved, and reads well when it is."""

from dataclasses import astuple, replace
from typing import Any

from tabletop.board import Board, Objective, Rect, Zone
from tabletop.board.layout import CM_PER_INCH
from tabletop.client.editor.edits import SHELVES, Ref, Thing, changed, thing_at
from tabletop.files.map_format import MOST
from tabletop.files.map_reading import from_cm
from tabletop.files.maps import board_from_table, board_to_table
from tabletop.geometry.shapes import footprint
from tabletop.reading import FileError

DUST = 2e-5  # centimetres, left by rounding in inches


def _touched(board: Board, before: Board) -> list[Ref]:
    old = {id(thing) for shelf in SHELVES for thing in getattr(before, shelf)}
    return [Ref(s, place) for s in SHELVES for place, thing in enumerate(getattr(board, s)) if id(thing) not in old]


def in_round_units(board: Board, before: Board) -> Board:
    """Edits work in inches, which would leave 14 cm in a file as 13.99999994."""

    def rounded(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(rounded, value))
        cm = value * CM_PER_INCH
        return from_cm(round(cm, 3)) if abs(cm - round(cm, 3)) < DUST else value

    def tidied(thing: Thing) -> Thing:
        if isinstance(thing, Objective):
            return replace(thing, at=rounded(thing.at))
        return replace(thing, shape=type(thing.shape)(*rounded(astuple(thing.shape))))

    return changed(board, _touched(board, before), tidied) if board.unit == "cm" else board


def fault_in(board: Board, before: Board) -> str:
    """Why an edit would leave a board that can't be saved, if it would. Only what it touched is looked at."""
    for shelf, most in zip(SHELVES, MOST.values(), strict=True):
        if len(getattr(board, shelf)) > most:
            return f"A map holds at most {most:,} {shelf}."
    if len(board.by_id) < len(board.pieces):
        return "Another piece has that id."
    touched = _touched(board, before)
    new: dict[str, Any] = {s: tuple(thing_at(board, ref) for ref in touched if ref.shelf == s) for s in SHELVES}
    if picture := board.picture:  # its place is checked as a zone's would be, without reading its pixels again
        new["zones"] += (Zone("picture", Rect(*picture.at, *picture.size)),)
    try:
        board_from_table(board_to_table(replace(board, picture=None, **new)), "")
    except FileError as error:
        return f"That can't be done: {error.faults[0].cause}."
    if any(footprint(thing.shape).is_empty for thing in (*new["pieces"], *new["zones"])):
        return "That would leave a shape with no size."
    return ""
