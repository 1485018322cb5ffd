"""A save's record of the right type must also hold values that the table can measure and show."""

from tabletop.board import KINDS, Piece
from tabletop.board.transform import points_of
from tabletop.files.bounds import LONGEST_NAME
from tabletop.files.map_format import FURTHEST
from tabletop.reading import match
from tabletop.rules.core import Blasted, Event, Moved, Token
from tabletop.rules.core.records import Removed


def check_token(token: Token, key: str) -> None:
    body = token.body
    if token.id != key:
        raise ValueError(f"its id is {token.id[:LONGEST_NAME]!r}")
    if min(body.base, body.height) <= 0 or body.length < 0:
        raise ValueError("its base and its height must be above 0")
    if max(map(abs, (*body.position, body.base, body.height, body.length))) > FURTHEST:
        raise ValueError(f"its place and its size must be within {FURTHEST:,} in")


def sound_piece(piece: Piece | Removed) -> Piece | Removed:
    if isinstance(piece, Piece):
        if match(piece.kind, KINDS, "kind") != piece.kind:
            raise ValueError("its kind must be in small letters")
        numbers = (piece.height, piece.elevation, *(n for point in points_of(piece.shape) for n in point))
        if len(numbers) < 6 or max(map(abs, numbers)) > FURTHEST:
            raise ValueError(f"its shape needs two or more points, and lengths within {FURTHEST:,} in")
    return piece


def check_event(event: Event) -> None:
    if isinstance(event, Moved) and (not event.path or 0 < len(event.seconds) < len(event.path)):
        raise ValueError("a move lacks its path, or some of its times")
    if isinstance(event, Blasted) and not 0 <= event.radius <= FURTHEST:
        raise ValueError(f"a blast has a radius of {event.radius:g} in")
