"""Reading on past a fault, so that whoever typed a file gets all of its faults at once."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from tabletop.reading import MOST_ENTRIES, MOST_FAULTS, Fault, FileError, Location, Places, Source, validate
from tabletop.words import fold

Table = Mapping[str, Any]
StandIns = Mapping[tuple[str, ...], Table]  # the required keys of the table, or of each entry, under some keys

MOST_READINGS = 10  # of one table: leaving out one thing may spoil another that names it


class Gathering:
    """The faults in one table, and what is left of it without them."""

    def __init__(self, data: Table, source: Source, place: str = "", lost_names: Iterable[str] = ()) -> None:
        self.data, self.source, self.place = data, str(source), place
        self.places = Places(data, place)
        self.faults: list[Fault] = []
        self.kept = data
        self.lost: set[Location] = set()
        self.lost_names = set(lost_names)  # of entries that are left out, folded: naming one is no further fault

    @property
    def full(self) -> bool:
        return len(self.faults) >= MOST_FAULTS

    def doubts(self, *location: str | int) -> bool:
        """Whether anything here was faulty, so that what is read in its place may not be what was meant."""
        return any(all(a == b for a, b in zip(lost, location, strict=False)) for lost in self.lost)

    def note(self, found: Iterable[tuple[Location, str]]) -> None:
        self.faults += [Fault(self.places.name(*at), cause, at=at) for at, cause in islice(found, MOST_FAULTS)]

    @contextmanager
    def at(self, *location: str | int) -> Iterator[None]:
        """Notes what goes wrong with the value at this place, or in the file that it names, and carries on."""
        try:
            yield
        except ValueError as error:
            if not (location and self.doubts(*location)):
                self.note([(location, str(error))])
        except FileError as error:
            if error.source != self.source:
                self.faults += [replace(fault, file=fault.file or error.source, at=()) for fault in error.faults]
            elif not (location and self.doubts(*location)):
                self.faults += [located(fault, self.places, location) for fault in error.faults]

    def read[T](self, reader: Callable[[Table], T]) -> T | None:
        """What the reader makes of the table, once faulty keys are left out. None if it can't do without them."""
        for _ in range(MOST_READINGS):
            try:
                return reader(self.kept)
            except FileError as error:
                self.faults += [located(fault, self.places) for fault in error.faults if not self._follows(fault)]
                if self.full or not self.leave_out(fault.at for fault in error.faults):
                    break
        return None

    def read_whole[T](self, reader: Callable[[Table], T]) -> T:
        """What the reader makes of the table, or a FileError with its faults."""
        result = self.read(reader)
        if result is None or self.faults or self.lost:
            raise all_of(self.source, self.faults)
        return result

    def table[T](self, model: type[T], stand_ins: StandIns) -> T:
        """The whole file as this model. Faulty keys are left out, and those that it requires are stood in for."""
        try:
            return validate(model, self.data, self.source, place=self.place)
        except FileError as error:
            self.faults += error.faults
            self.lost |= {fault.at for fault in error.faults}
        if self.full or () in self.lost:
            raise all_of(self.source, self.faults)
        rest = Gathering(_filled(self.data, stand_ins), self.source)
        if (read := rest.read(lambda t: validate(model, _filled(t, stand_ins), self.source))) is None:
            raise all_of(self.source, self.faults)
        return read

    def leave_out(self, locations: Iterable[Location]) -> bool:
        """Drops the innermost key that each of them has. Returns whether there was any."""
        doomed = {_to_key(_spelled(self.kept, location)[0]) for location in locations} - {()}
        for keys in doomed:
            value = Places(self.data).value(keys)
            names = value if len(keys) == 1 and isinstance(value, dict) else keys[1:] if len(keys) == 2 else ()
            self.lost_names |= {fold(str(name)) for name in islice(names, MOST_ENTRIES)}
            with suppress(KeyError):  # it has gone with the table that held it
                self.kept = _without(self.kept, keys)
        self.lost |= doomed
        return bool(doomed)

    def _follows(self, fault: Fault) -> bool:
        """Whether it may come only of what has been left out."""
        found, rest = _spelled(self.data, fault.at)
        value = self.places.value(found)
        return self.doubts(*found, *rest) or (isinstance(value, str) and fold(value) in self.lost_names)

    def finish(self) -> None:
        if self.faults:
            raise all_of(self.source, self.faults)


def all_of(source: Source, faults: Iterable[Fault]) -> FileError:
    """Each fault once, file by file and line by line."""

    def position(fault: Fault) -> tuple[str, float]:
        line = re.match(r"line (\d+)", fault.place)
        return fault.file, int(line[1]) if line else 0 if fault.place else math.inf

    listed = sorted(dict.fromkeys(faults), key=position)
    return FileError(
        source, listed[:MOST_FAULTS] + [Fault("", "and perhaps more faults")] * (len(listed) >= MOST_FAULTS)
    )


def located(fault: Fault, places: Places, under: Location = ()) -> Fault:
    """A fault that was found in a copy of the table at `under`, at its line in the file if the file has that key."""
    found, rest = _spelled(places.value(()), (*under, *fault.at))
    if len(found) <= len(under) or (rest and str(rest[0]) in fault.place):
        return replace(fault, at=(*under, *fault.at))
    return replace(fault, place=places.name(*found), at=(*found, *rest))


def _spelled(value: Any, location: Location) -> tuple[Location, Location]:
    """The steps that the data has, as it spells them; and the rest."""
    found: list[str | int] = []
    for step in location:
        if isinstance(value, Mapping) and isinstance(step, str):
            wanted = fold(step)
            if step not in value and (step := next((key for key in value if fold(key) == wanted), step)) not in value:
                break
        elif not (isinstance(value, list | tuple) and isinstance(step, int) and step < len(value)):
            break
        value = value[step]
        found.append(step)
    return tuple(found), location[len(found) :]


def _to_key(location: Location) -> Location:
    """Items of a list aren't dropped singly, which would renumber the others."""
    return _to_key(location[:-1]) if location and isinstance(location[-1], int) else location


def _without(value: Any, location: Location) -> Any:
    copy: Any = dict(value) if isinstance(value, Mapping) else list(value)
    if location[1:]:
        copy[location[0]] = _without(value[location[0]], location[1:])
    else:
        del copy[location[0]]
    return copy


def _filled(value: Any, stand_ins: StandIns, keys: tuple[str, ...] = (), number: int = 1) -> Any:
    """Text that stands in has the entry's number for its `{}`."""
    required = stand_ins[keys].items()
    table = {key: one.format(number) if isinstance(one, str) else one for key, one in required}
    table |= value if isinstance(value, Mapping) else {}
    for key in [key for key in table if (*keys, key) in stand_ins]:
        if isinstance(table[key], list | tuple):
            table[key] = [_filled(one, stand_ins, (*keys, key), n) for n, one in enumerate(table[key], 1)]
        elif isinstance(table[key], Mapping):
            table[key] = _filled(table[key], stand_ins, (*keys, key))
    return table
