"""Limits on names, and on tables whose keys a ruleset decides, so that no ruleset must think of every absurd value."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Annotated, Any

from pydantic import Field

from tabletop.reading import MOST_FAULTS, Fault, FileError, Location, Places, Source, refusal, too_many
from tabletop.words import fold

LARGEST_NUMBER = 10_000_000
LONGEST_NAME = 200
LONGEST_TEXT = 20_000
MOST_ITEMS = 2000  # in a list or a table
MOST_HOUSE_VALUES = 100_000
DEEPEST = 20
Words = Annotated[str, Field(max_length=LONGEST_NAME)]
Name = Annotated[Words, Field(min_length=1)]


def check_bounds(value: Any, source: Source, place: str = "", most: int = MOST_ITEMS) -> None:
    _refuse(_excesses(value, most), value, source, place)


def check_entries(table: Any, source: Source) -> None:
    """For a table whose keys are names that people chose."""
    check_armoury_size(table, source)
    _refuse(chain(_excesses(table, MOST_ITEMS), _bad_names(table)), table, source, "")


def check_armoury_size(table: Any, source: Source, most: int = MOST_HOUSE_VALUES) -> None:
    values = [table]
    for value in values:
        values += value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
        if len(values) > most:
            raise refusal(source, f"holds too much: the limit for an armoury is {most:,} values")


def _refuse(found: Iterator[tuple[Location, str]], value: Any, source: Source, place: str) -> None:
    if listed := list(islice(found, MOST_FAULTS)):
        places = Places(value, place)
        raise FileError(source, (Fault(places.name(*at), cause, at=at) for at, cause in listed))


def _excesses(value: Any, most: int, at: Location = ()) -> Iterator[tuple[Location, str]]:
    """Each place in plain data that is past a limit, with the cause."""
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT:
            yield at, f"is too long; the most is {LONGEST_TEXT:,} characters"
    elif isinstance(value, int | float):
        if not abs(value) <= LARGEST_NUMBER:
            yield at, f"must be a number within {LARGEST_NUMBER:,} of zero"
    elif isinstance(value, dict | list | tuple):
        if len(at) >= DEEPEST:
            yield at, "nested too deeply"
        elif len(value) > most:
            yield at, too_many(len(value), most)
        else:
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from _excesses(item, most, (*at, key))


def _bad_names(table: Any, at: Location = ()) -> Iterator[tuple[Location, str]]:
    """Keys that are blank or too long, or that differ from an earlier one only by letter case or spaces."""
    if not isinstance(table, dict) or len(at) >= DEEPEST or len(table) > MOST_ITEMS:
        return
    spellings: dict[str, str] = {}
    for key, value in table.items():
        if len(key) > LONGEST_NAME or not fold(key):
            yield (*at, key), f"a name has from 1 to {LONGEST_NAME} characters"
        elif (first := spellings.setdefault(fold(key), key)) != key:
            yield (*at, key), f"this is the same name as {first!r}; keep one"
        yield from _bad_names(value, (*at, key))
