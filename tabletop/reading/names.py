"""Names as people type them: matched loosely, with a suggestion for a near miss."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from enum import Enum
from heapq import nsmallest
from itertools import count
from typing import Any, get_args

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from tabletop.reading.faults import MOST_FAULTS, brief
from tabletop.words import fold

_misses: ContextVar[Iterator[int] | None] = ContextVar("misses", default=None)


@contextmanager
def sparing_advice() -> Iterator[None]:
    """Within this, faults that come too late to be listed get no suggestion, which is slow to find."""
    before = _misses.set(count())
    try:
        yield
    finally:
        _misses.reset(before)


def match(name: str, known: Iterable[str], noun: str) -> str:
    """The known spelling of a name, or a ValueError that offers the nearest."""
    spellings = list(known)
    if name in spellings:
        return name
    folded = fold(name)
    for spelling in spellings:
        if fold(spelling) == folded:
            return spelling
    raise ValueError(unknown(name, spellings, noun))


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """The known name that was probably meant, or none."""
    by_fold = {fold(spelling): spelling for spelling in known}
    letters = set(folded := fold(name[:200]))
    likely = nsmallest(40, by_fold, key=lambda one: len(letters.symmetric_difference(one)))  # difflib is slow
    return next((by_fold[near] for near in get_close_matches(folded, likely, 1, likeness)), "")


def unknown(name: str, known: list[str], noun: str) -> str:
    message = f"unknown {noun} {brief(name)}"
    if (misses := _misses.get()) and next(misses) >= 2 * MOST_FAULTS:  # a value may miss several arms of a union
        return message
    if near := nearest(name, known):
        return f"{message}; did you mean {near!r}?"
    return f"{message}; choose from {', '.join(known)}" if 0 < len(known) <= 24 else message


class _Loose:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        known = _spellings(source)

        def respell(value: Any, info: core_schema.ValidationInfo) -> Any:
            noun = (info.field_name or "value").replace("_", " ")
            return match(value, known, noun) if isinstance(value, str) else value

        return core_schema.with_info_before_validator_function(respell, handler(source))


def _spellings(annotation: Any) -> list[str]:
    if isinstance(annotation, str):
        return [annotation]
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return [member.value for member in annotation]
    return [*_spellings(part) for part in get_args(annotation)]


Loose = _Loose()  # `Annotated[Literal[...], Loose]`, or a StrEnum, is matched as `fold` has it
