"""A TOML file's data, with the line that each key is on."""

import re
from typing import Any

from tabletop.reading.faults import Location

_HEADER_OR_KEY = re.compile(
    r"""\n[ \t]*+(?:(\[\[?)[ \t]*+([A-Za-z_][\w. "-]*+)\]|"?([\w-]++)"?[ \t]*+=)|(?s:\"\"\".*?\"\"\"|'''.*?''')"""
)


class Document(dict[str, Any]):
    """Its text is searched only as far as is needed: the first faults in a vast file are seldom far in."""

    def __init__(self, data: dict[str, Any], text: str) -> None:
        super().__init__(data)
        self.text = "\n" + text
        self._headers: dict[Location, int] = {}
        self._keys: dict[Location, int] = {}
        self._counts: dict[Location, int] = {}  # of the entries under each `[[header]]`, less one
        self._table: Location = ()
        self._line = self._counted = self._searched = 0

    def line_of(self, location: Location) -> int:
        """That of the innermost header or plain key that leads there, or 0."""
        line = 0
        for steps in (location[: n + 1] for n in range(len(location))):
            while steps not in self._keys and steps not in self._headers and self._search_on():
                pass
            if steps in self._keys:
                return self._keys[steps]
            line = self._headers.get(steps, line)
        return line

    def _search_on(self) -> bool:
        found = _HEADER_OR_KEY.search(self.text, self._searched)
        self._searched = found.end() if found else len(self.text)
        if found and found.lastindex:  # and not a long string, which may hold anything
            self._line += self.text.count("\n", self._counted, self._searched)
            self._counted = self._searched
            if found[3]:
                self._keys.setdefault((*self._table, found[3]), self._line)
            else:
                self._enter(found[2].split("."), listed=found[1] == "[[")
        return bool(found)

    def _enter(self, keys: list[str], listed: bool) -> None:
        table: Location = ()
        for key in keys:
            if table in self._counts:
                table += (self._counts[table],)
            table += (key.strip(' "'),)
            self._headers.setdefault(table, self._line)
        if listed:
            self._counts[table] = self._counts.get(table, -1) + 1
            table += (self._counts[table],)
            self._headers[table] = self._line
        self._table = table
