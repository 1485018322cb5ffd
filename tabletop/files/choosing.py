"""The pictures that are kept out of whatever is written until the user chooses them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tabletop.board import Board
from tabletop.board.picture import Unproven, is_withheld

if TYPE_CHECKING:
    from tabletop.files.encounters import Encounter
    from tabletop.game.session import Session
    from tabletop.rules.core import Setup

    Pictured = Board | Encounter | Setup | Session


def withheld_pictures(subject: Pictured) -> list[Unproven]:
    """Each has the `path` that it was read from."""
    if isinstance(subject, Board):
        return [subject.picture.data] if subject.picture and is_withheld(subject.picture.data) else []
    from tabletop.game.session import Session  # slow to import, and a bare map has no need of it

    holder = subject.game.setup if isinstance(subject, Session) else subject
    return [*withheld_pictures(holder.board), *(data for data in holder.pictures.values() if is_withheld(data))]


def choose_pictures(subject: Pictured) -> None:
    """Lets its pictures into whatever is written from it, or from anything that was made of it."""
    for picture in withheld_pictures(subject):
        picture.chosen = True
