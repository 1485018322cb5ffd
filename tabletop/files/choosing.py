"""The pictures that are kept out of whatever is written until the user chooses them."""

from tabletop.board import Board
from tabletop.board.picture import Unproven, is_withheld
lazy from tabletop.files.encounters import Encounter
lazy from tabletop.game.session import Session
lazy from tabletop.rules.core import Setup

type Pictured = Board | Encounter | Setup | Session


def withheld_pictures(subject: Pictured) -> list[Unproven]:
    """Each has the `path` that it was read from."""
    if isinstance(subject, Board):
        return [subject.picture.data] if subject.picture and is_withheld(subject.picture.data) else []
    holder = subject.game.setup if isinstance(subject, Session) else subject
    return [*withheld_pictures(holder.board), *(data for data in holder.pictures.values() if is_withheld(data))]


def choose_pictures(subject: Pictured) -> None:
    """Lets its pictures into whatever is written from it, or from anything that was made of it."""
    for picture in withheld_pictures(subject):
        picture.chosen = True
