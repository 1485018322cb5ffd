"""Keeping what has been worked out from a sheet, for as long as that sheet is unchanged."""

from collections.abc import Callable
from typing import Any

MOST_REMEMBERED = 1024


def remembered[*Ts, T](work: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
    """Caches by the identity of frozen arguments: hashing a whole sheet costs more than most of the work."""
    kept: dict[tuple[int, ...], tuple[T, Any]] = {}

    def recall(*arguments: *Ts) -> T:
        key = tuple(map(id, arguments))
        found = kept.get(key)
        if found is None:
            if len(kept) >= MOST_REMEMBERED:
                kept.clear()
            found = kept[key] = (work(*arguments), arguments)  # holding them keeps their ids taken
        return found[0]

    return recall
