"""Noting the faults in an encounter's plan, but not those that only follow from others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tabletop.files.gathering import located
from tabletop.reading import MOST_FAULTS, Fault, FileError, Location, Places, match


@dataclass(frozen=True)
class Doubts:
    """What was left out or stood in for in reading a faulty file. Nothing can be judged by that."""

    key: Callable[..., bool] = lambda *location: False
    names: frozenset[str] = frozenset()  # of armoury entries, folded
    armoury: bool = False  # any name at all may be in it
    sides: bool = False
    terrain: bool = False
    board: bool = False  # even its size, zones and objectives


class Notes:
    def __init__(self, places: Places, sides: list[str], doubts: Doubts) -> None:
        self.places, self.sides, self.doubts = places, sides, doubts
        self.faults: list[tuple[Location, Fault]] = []

    @property
    def full(self) -> bool:
        return len(self.faults) >= MOST_FAULTS

    @contextmanager
    def at(self, *location: str | int, key: str = "", within: str = "", unless: bool = False) -> Iterator[None]:
        """Notes what goes wrong with the entry at this location, and carries on.

        A ValueError is about its `key`. A FileError is about the table that it has `within` it, or the entry itself.
        """
        inner = (*location, key) if key else location
        faults = []
        try:
            yield
        except ValueError as error:
            faults = [Fault(self.place(*inner), str(error))]
        except FileError as error:
            faults = [
                located(fault, self.places, (*location, within) if within else location) for fault in error.faults
            ]
        if faults and not (unless or self.doubts.key(*inner, *filter(None, [within]))):
            self.faults += [(location, fault) for fault in faults]

    def place(self, *location: str | int) -> str:
        fallback = " ".join(str(step + 1 if isinstance(step, int) else step) for step in location)
        return self.places.name(*location) or fallback

    def side(self, name: str, *location: str | int, key: str = "") -> str:
        """Its own spelling; or nothing, with a fault."""
        with self.at(*location, key=key, unless=self.doubts.sides):
            return match(name, self.sides, "side")
        return ""
