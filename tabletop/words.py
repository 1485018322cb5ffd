"""Small things done to names and phrases, by every layer."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """One line that a terminal shows as it is: control characters are spelled out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(text))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared: no case, spaces, hyphens or underscores."""
    return re.sub(r"[\s_\-\u2010-\u2015]+", "", unicodedata.normalize("NFKC", text).casefold()).replace("’", "'")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the later letters as they are."""
    return text[:1].upper() + text[1:]


def phrases(*parts: object, between: str = ", ") -> str:
    """The parts that are text, so that each may be written as `condition and "words"`."""
    return between.join(part for part in parts if isinstance(part, str) and part)


def free_name(name: str, taken: Iterable[str], numbered: bool = False) -> str:
    """The name itself if it is free, or else with the first number that is."""
    used, stem = {fold(other) for other in taken}, re.sub(r" \d+$", "", name).rstrip()[:190]
    if not numbered and fold(name) not in used and fold(f"{name} 1") not in used:
        return name
    return next(new for n in count(1 + (fold(stem) in used)) if fold(new := f"{stem} {n}") not in used)


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def percent(share: float, trace: float = 1e-9) -> str:
    """Only what is none or all, to within a `trace`, reads as 0% or 100%."""
    return f"{min(max(share, 0.01), 0.99) if trace < share < 1 - trace else share:.0%}"
