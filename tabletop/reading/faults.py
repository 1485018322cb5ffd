"""What is wrong with a file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tabletop.words import printable

Source = str | Path
Location = tuple[str | int, ...]

MOST_FAULTS = 1000  # that are listed for one file


@dataclass(frozen=True, slots=True)
class Fault:
    place: str  # empty for the file as a whole
    cause: str
    file: str = ""  # if it lies in another file, which this one names
    at: Location = field(default=(), compare=False)  # the keys that lead to it, where they are known


class FileError(Exception):
    """Everything that is wrong with one file."""

    def __init__(self, source: Source, faults: Iterable[Fault]) -> None:
        self.source = str(source)
        self.faults = tuple(faults)
        super().__init__(self.source, self.faults)

    def __str__(self) -> str:
        lines = (filter(None, (fault.file or self.source, fault.place, fault.cause)) for fault in self.faults)
        return "\n".join(printable(": ".join(parts)) for parts in lines)


def refusal(source: Source, cause: str, place: str = "") -> FileError:
    return FileError(source, [Fault(place, cause)])


def too_many(count: int, most: int) -> str:
    return f"has {count:,} entries; the limit is {most:,}"


def brief(value: object) -> str:
    if isinstance(value, Mapping | list | tuple):
        return "a table" if isinstance(value, Mapping) else f"a list of {len(value)}"
    if value is None:
        return "null"
    text = str(value).lower() if isinstance(value, bool) else repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else text[:57] + "..."
