"""Reports: one self-contained HTML page, or the numbers as JSON or CSV."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tabletop.files.writing import write_atomically
from tabletop.lab.analysis import Analysis
from tabletop.lab.bands import USUAL, Bands
from tabletop.lab.figures import analysis_json
from tabletop.lab.results import Results
from tabletop.reading import refusal
lazy from tabletop.lab.page import page_of  # the numbers alone need no pygame

SUFFIXES = (".html", ".json", ".csv")


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise refusal(path, "a report's name must end in .html, .json or .csv")


def save_report(
    path: str | Path, analysis: Analysis | None = None, results: Results | None = None, bands: Bands = USUAL
) -> None:
    """Of an analysis, a playtest or both, in the format that the name ends in."""
    check_suffix(path := Path(path))
    if analysis is None and results is None:
        raise ValueError("a report needs an analysis or a playtest's results")
    numbers = results.to_json() if results else {}
    if analysis:
        numbers = analysis_json(analysis, bands) | ({"playtest": numbers} if results else {})
    if path.suffix.lower() == ".html":
        data = page_of(analysis, results, bands).encode(errors="replace")
    elif path.suffix.lower() == ".json":
        data = json.dumps(numbers, indent=2, allow_nan=False).encode() + b"\n"
    else:
        rows = _games(results) if results and not analysis else [("figure", "value"), *_flattened(numbers, "")]
        text = io.StringIO()
        csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
        data = text.getvalue().encode("utf-8-sig", errors="replace")  # the mark tells spreadsheets the encoding
    write_atomically(path, data)


def reporting(path: Path, analysis: Analysis | None, results: Results | None, bands: Bands) -> Iterator[Path]:
    """For a `Worker`."""
    save_report(path, analysis, results, bands)
    yield path


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _flattened(value: Any, name: str) -> Iterator[Sequence[Any]]:
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(item, f"{name}.{key}" if name else str(key))
    else:
        yield name, value


def _games(results: Results) -> list[Sequence[Any]]:
    keys = ("number", "seed", "swapped", "reversed_order", "first", "winner", "rounds", "unfinished", "error")
    layouts = [results, *filter(None, [results.against])]
    rows = [(one.board.name, *(getattr(game, key) for key in keys)) for one in layouts for game in one.played]
    return [("layout", "game", *keys[1:]), *rows]
