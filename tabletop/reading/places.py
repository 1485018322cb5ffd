"""Where something lies in a file, in words."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tabletop.reading.document import Document
from tabletop.reading.faults import Location


class Places:
    """Puts locations in some data into words, such as `line 12, terrain 3 ("Pump"), height`."""

    def __init__(self, data: Any, prefix: str = "") -> None:
        self._data = data
        self._prefix = prefix

    def name(self, *location: str | int) -> str:
        words = [self._prefix] if self._prefix else []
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
        line = self._data.line_of(steps) if isinstance(self._data, Document) else 0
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
