"""Frozen records to and from plain JSON values."""

from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    """For a 1-tuple of the kind: a dataclass takes no config directly, but inherits that of a tuple round it."""
    config = ConfigDict(extra="forbid", allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64")
    return TypeAdapter(tuple[kind], config=config)


def dump(record: Any, **options: Any) -> Any:
    return adapter(type(record)).dump_python((record,), mode="json", **options)[0]
