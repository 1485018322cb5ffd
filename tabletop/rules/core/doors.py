"""Opening and shutting doors, which every ruleset offers at its own price."""

from dataclasses import replace

from tabletop.board import Piece
from tabletop.rules.core.game import AnyGame

ARMS_REACH = 0.5  # inches


def doors_in_reach(game: AnyGame, figure: str) -> tuple[str, ...]:
    return tuple(game.field.pieces_near(figure, ARMS_REACH, "door")) if game.field.board.has_doors else ()


def door_refusal(game: AnyGame, door: str) -> str:
    """Why it can't be opened or shut just now, if there is a reason."""
    piece = game.field.board.by_id[door]
    if piece.state == "locked":
        return "It is locked."
    if piece.is_open and any(game.field.pieces_near(f, 0.0).get(door) == 0 for f in game.on_board()):
        return "Someone is standing in the doorway."
    return ""


def work_door(game: AnyGame, figure: str, door: str) -> Piece:
    """Shut it if it is open; otherwise open it, lock or no lock."""
    piece = game.field.board.by_id[door]
    piece = replace(piece, state="closed" if piece.is_open else "open")
    game.set_piece(piece)
    game.say(f"{game.name(figure)} {'opens' if piece.is_open else 'shuts'} the {piece.label}.")
    return piece
