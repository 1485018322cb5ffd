"""Defaults that save the player a click."""

from collections.abc import Sequence


def only(ids: Sequence[str]) -> str | None:
    """A field's default, where there is nothing to choose."""
    return ids[0] if len(ids) == 1 else None
