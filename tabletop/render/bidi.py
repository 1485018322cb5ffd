"""The order of a line that mixes left-to-right and right-to-left writing. The font engine sets one direction at a time.

This follows Unicode's bidirectional algorithm for letters, numbers and what lies between them. Embedding marks and
paired brackets get no special care.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": ",", "ES": ",", "ET": "%", "NSM": "^"}


class Run(NamedTuple):
    start: int
    end: int
    leftwards: bool


def _classes(line: str) -> str:
    return "".join(_CLASSES.get(unicodedata.bidirectional(letter), " ") for letter in line)


def reads_leftwards(line: str) -> bool:
    """Only if its first and last letters both do: many of our own sentences begin with a user's name for something."""
    return not line.isascii() and re.fullmatch(r"R(.*R)?", re.sub("[^LR]", "", _classes(line))) is not None


@lru_cache(maxsize=1024)
def runs(line: str) -> tuple[Run, ...]:
    """Its stretches of one direction, from left to right."""
    if line.isascii() or "R" not in (kinds := _classes(line)):
        return (Run(0, len(line), False),)
    base = "R" if reads_leftwards(line) else "L"
    kinds = re.sub(r"(.)\^+", lambda found: found[1] * len(found[0]), base + kinds) + base  # accents follow letters
    kinds = re.sub(r"%*9+(,9+)*%*", lambda found: "9" * len(found[0]), kinds)
    kinds = re.sub(r"L[^R]*", lambda found: found[0].replace("9", "L"), kinds)
    kinds = re.sub(r"(?<=L)[^LR9]+(?=L)", lambda found: "L" * len(found[0]), kinds)
    kinds = re.sub(r"(?<=[R9])[^LR9]+(?=[R9])", lambda found: "R" * len(found[0]), kinds)
    kinds = re.sub(r"[^LR9]", base, kinds)[1:-1]
    found = [Run(*same.span(), same[1] == "R") for same in re.finditer(r"(.)\1*", kinds)]
    if base == "R":
        return tuple(reversed(found))
    stretches = groupby(found, key=lambda run: kinds[run.start] == "L")
    return tuple(*reversed(list(stretch)) for _, stretch in stretches)
