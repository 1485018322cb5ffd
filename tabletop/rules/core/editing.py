"""Changing frozen records, which a game does thousands of times."""

from dataclasses import replace
from typing import Any


def edited[T](record: T, changes: dict[str, Any]) -> T:
    """As `dataclasses.replace`, but quicker for a class without slots.

    With nothing to change it gives the same record, so whatever is remembered of that still holds.
    """
    values = getattr(record, "__dict__", None)
    if values is None or not changes.keys() <= values.keys():
        return replace(record, **changes)  # type: ignore[type-var]
    for key, value in changes.items():
        if values[key] is not value:
            break
    else:
        return record
    twin = object.__new__(type(record))
    object.__setattr__(twin, "__dict__", values | changes)
    if check := getattr(twin, "__post_init__", None):
        check()
    return twin
