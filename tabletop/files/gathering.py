"""Reading on past a fault, so that whoever typed a file gets all of its faults at once."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any, TypeVar

from tabletop.reading import MOST_FAULTS, Fault, FileError, Location, Places, Source, validate
from tabletop.words import fold

T = TypeVar("T")


class Gathering:
    def __init__(self, data: Mapping[str, Any], source: Source, place: str = "") -> None:
        self.data, self.source, self.place = data, str(source), place
        self.places = Places(data, place)
        self.faults: list[Fault] = []

    def note(self, found: Iterable[tuple[Location, str]]) -> bool:
        """Whether there were any."""
        faults = [Fault(self.places.name(*at), cause, at=at) for at, cause in islice(found, MOST_FAULTS)]
        self.faults += faults
        return bool(faults)

    @contextmanager
    def at(self, *location: str | int) -> Iterator[None]:
        """Notes what goes wrong with the value at this place, or in the file that it names, and carries on."""
        try:
            yield
        except ValueError as error:
            self.note([(location, str(error))])
        except FileError as error:
            if error.source == self.source:
                self.faults += [located(fault, self.places, location) for fault in error.faults]
            else:
                self.faults += [replace(fault, file=fault.file or error.source, at=()) for fault in error.faults]

    def table(self, model: type[T]) -> T:
        """The whole file as this model, without its faulty keys. If it can't do without them, this raises."""
        try:
            return validate(model, self.data, self.source, place=self.place)
        except FileError as error:
            self.faults += error.faults
        with suppress(FileError, RecursionError):
            if len(self.faults) < MOST_FAULTS:
                return validate(model, _without(self.data, [fault.at for fault in self.faults]), self.source)
        raise FileError(self.source, self.faults)

    def finish(self) -> None:
        if self.faults:
            raise FileError(self.source, dict.fromkeys(self.faults))


def _without(data: Mapping[str, Any], locations: list[Location]) -> dict[str, Any]:
    kept = deepcopy(dict(data))
    places, doomed = Places(kept), []
    for location in locations:
        steps = [("", kept), *places.walk(location)]
        keys = [(table, key) for (_, table), (key, _) in pairwise(steps) if isinstance(table, dict)]
        doomed += keys[-1:]
    for table, key in doomed:
        table.pop(str(key), None)
    return kept


def located(fault: Fault, places: Places, under: Location = ()) -> Fault:
    """A fault that was found in a copy of the table at `under`, at its line in the file if the file has that key."""
    value, spelled = places.value(under), []
    for step in fault.at:
        if isinstance(value, Mapping) and isinstance(step, str):
            step = next((key for key in value if fold(key) == fold(step)), step)
            if step not in value:
                return fault
        elif not (isinstance(value, list) and isinstance(step, int) and step < len(value)):
            return fault
        value = value[step]
        spelled.append(step)
    return replace(fault, place=places.name(*under, *spelled), at=(*under, *spelled)) if spelled else fault
