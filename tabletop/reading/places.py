"""Where something lies in a file, in words."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tabletop.reading.faults import Location
from tabletop.reading.parsing import Document


class Places:
    """Puts locations in some data into words, such as `line 12, terrain 3 ("Pump"), height`."""

    def __init__(self, data: Any, prefix: str = "") -> None:
        self._data = data
        self._prefix = prefix
        self._lines: dict[Location, int] | None = None

    def name(self, *location: str | int) -> str:
        if self._lines is None:
            self._lines = _line_numbers(self._data.text) if isinstance(self._data, Document) else {}
        words = [self._prefix] if self._prefix else []
        line = 0
        steps: Location = ()
        for step, value in self.walk(location):
            if isinstance(step, str):
                words.append(step[:60])
            elif steps and isinstance(steps[-1], str):
                words[-1] += f" {step + 1}"
            else:
                words.append(f"item {step + 1}")
            if isinstance(step, int) and isinstance(value, Mapping) and isinstance(value.get("name"), str):
                words[-1] += f' ("{value["name"].strip()[:60]}")'
            steps += (step,)
            line = self._lines.get(steps, line)
        return ", ".join([f"line {line}", *words] if line else words)

    def headed(self, location: Location) -> bool:
        """Whether the file gives this table a `[header]` of its own."""
        header = re.escape(".".join(step for step in location if isinstance(step, str)))
        return isinstance(self._data, Document) and bool(re.search(rf"(?m)^[ \t]*\[{header}\]", self._data.text))

    def walk(self, location: Location) -> Iterator[tuple[str | int, Any]]:
        """Each step that the data has, with its value. Others are pydantic's labels for a union's arms."""
        value = self._data
        for step in location:
            listed = isinstance(value, list | tuple) and isinstance(step, int) and step < len(value)
            if listed or (isinstance(value, Mapping) and step in value):
                value = value[step]
                yield step, value

    def value(self, location: Location) -> Any:
        return [self._data, *(value for _, value in self.walk(location))][-1]


_HEADER_OR_KEY = re.compile(r"[ \t]*(?:(\[\[?)[ \t]*([A-Za-z_][\w. \"-]*)\]|\"?([\w-]+)\"?[ \t]*=)")


def _line_numbers(text: str) -> dict[Location, int]:
    """The line of each header and plain key."""
    lines: dict[Location, int] = {}
    counts: dict[Location, int] = {}
    table: Location = ()
    quoted = False
    for number, line in enumerate(text.split("\n"), 1):
        found = None if quoted else _HEADER_OR_KEY.match(line)
        quoted ^= (line.count('"""') + line.count("'''")) % 2 == 1
        if found and found[3]:
            lines.setdefault((*table, found[3]), number)
        elif found:
            table = ()
            for key in found[2].split("."):
                if table in counts:
                    table += (counts[table],)
                table += (key.strip(' "'),)
            if found[1] == "[[":
                lines.setdefault(table, number)
                counts[table] = counts.get(table, -1) + 1
                table += (counts[table],)
            lines[table] = number
    return lines
