"""A board's picture, and which pictures may leave this computer."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeGuard

from tabletop.board.terrain import Point


@dataclass(frozen=True, slots=True)
class Picture:
    """A PNG, JPEG or WebP laid under the terrain."""

    data: bytes = field(repr=False)
    at: Point
    size: Point


class Unproven(bytes):
    """A picture that a file named without showing that its author had it, so it may be the user's private one.

    The mark is on the bytes so that it follows them into every edited board, game and undo step.
    """

    path: Path
    chosen = False


def is_withheld(data: bytes | None) -> TypeGuard[Unproven]:
    """Whether a picture is for the screen alone."""
    return isinstance(data, Unproven) and not data.chosen
