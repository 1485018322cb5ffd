"""What findings are put together from."""

import shapely

from tabletop.board import Board, Point
from tabletop.lab.access import Spot
from tabletop.lab.findings import Finding, Place
from tabletop.lab.lengths import show_length, show_point
from tabletop.lab.measures import GENERAL
from tabletop.words import capitalised

MOST_PLACES = 60


def note(
    key: str, text: str, value: float, *places: Place, each: tuple[float, ...] = (), quiet: bool = False
) -> Finding:
    """A finding that has yet to be held against a band."""
    return Finding(key, capitalised(text), "info", value, places=places, each=each, quiet=quiet)


def circle(board: Board, at: Point, across: float) -> Place:
    return Place(shapely.Point(at).buffer(across / 2), show_length(board, across))


def spotted(board: Board, spots: list[Spot], labelled: int = 4) -> tuple[Place, ...]:
    shown = enumerate(spots[:MOST_PLACES])
    return tuple(Place(spot.shape, show_length(board, spot.size) if i < labelled else "") for i, spot in shown)


def tally(board: Board, key: str, text: str, spots: list[Spot], warn: bool = False, labelled: int = 4) -> Finding:
    """How many of these the board has, and where the first is."""
    if not spots:
        return note(key, f"The board has no {GENERAL[key].noun}.", 0, quiet=True)
    where = show_point(board, spots[0].shape.point_on_surface().coords[0])
    text = f"{text}{', such as the one' * (len(spots) > 1)} at {where}."
    return Finding(key, text, "warning" if warn else "info", len(spots), places=spotted(board, spots, labelled))
