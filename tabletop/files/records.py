"""Frozen records as plain JSON values."""

from typing import Any

from tabletop.reading import adapter_for


def dump(record: Any, **options: Any) -> Any:
    kind: Any = type(record)
    return adapter_for(kind).dump_python((record,), mode="json", **options)[0]
