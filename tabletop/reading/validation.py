"""Plain data into models, with pydantic's errors put into a typist's words."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, overload

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from tabletop.reading.faults import MOST_FAULTS, Fault, FileError, Location, Source, brief, refusal, too_many
from tabletop.reading.names import sparing_advice, unknown
from tabletop.reading.parsing import MOST_ENTRIES, uncollected
from tabletop.reading.places import Places


class Strict(BaseModel):
    """A table in a file that people type."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True, defer_build=True
    )


def check_format(data: Mapping[str, Any], newest: int, source: Source) -> None:
    """Refuses a newer format before its unknown keys bury the cause. No `format` means the first."""
    found = data.get("format", 1)
    if type(found) is not int or found < 1:
        raise refusal(source, f"must be a whole number such as {newest}, not {brief(found)}", "format")
    if found > newest:
        cause = f"format {found} is newer than this version of Tabletop reads ({newest}); update Tabletop"
        raise refusal(source, cause, "format")


@cache
def adapter_for(kind: Any) -> TypeAdapter[Any]:
    """For a 1-tuple of the kind: a dataclass takes no config directly, but inherits that of a tuple round it."""
    config = ConfigDict(extra="forbid", allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64")
    return TypeAdapter(tuple[kind], config=config)


@overload
def validate[T](model_or_type: type[T], data: Any, source: Source, context: Any = None, place: str = "") -> T: ...
@overload
def validate(model_or_type: Any, data: Any, source: Source, context: Any = None, place: str = "") -> Any: ...
def validate(model_or_type: Any, data: Any, source: Source, context: Any = None, place: str = "") -> Any:
    """The data as that type, or a FileError with every fault. `place` is where the data lies in its file."""
    if isinstance(data, dict) and len(data) > MOST_ENTRIES:
        raise refusal(source, too_many(len(data), MOST_ENTRIES), place)
    try:
        with sparing_advice(), uncollected():
            return adapter_for(model_or_type).validate_python((data,), context=context)[0]
    except ValidationError as error:
        raise FileError(source, faults_in(error, model_or_type, data, place)) from None
    except RecursionError:
        raise refusal(source, "nested too deeply", place) from None


def faults_in(error: ValidationError, kind: Any, data: Any, place: str = "") -> list[Fault]:
    """What `adapter_for(kind)` found wrong with the data, in our words."""
    if error.error_count() > 100 * MOST_FAULTS:
        return [Fault(place, f"has {error.error_count():,} faults, too many to list")]
    errors, places = error.errors(include_url=False), Places(data, place)
    faults = [_fault(one, places, adapter_for(kind).core_schema) for one in errors[:MOST_FAULTS]]
    if len(errors) > MOST_FAULTS:
        faults.append(Fault("", f"and {len(errors) - MOST_FAULTS:,} more faults"))
    return list(dict.fromkeys(faults))


def _keys_at(schema: Any, location: Location, named: dict[str, Any]) -> Iterator[str]:
    """The keys that a pydantic schema takes in the table at this location."""
    named = named | {one["ref"]: one for one in schema.get("definitions", ())}
    if "fields" in schema and schema["type"] != "dataclass":
        fields = schema["fields"]
        listed = fields.items() if isinstance(fields, dict) else [(field["name"], field) for field in fields]
        for name, field in listed:
            key = alias if isinstance(alias := field.get("validation_alias"), str) else name
            if not location:
                yield key
            elif key == location[0]:
                yield from _keys_at(field["schema"], location[1:], named)
    elif inner := schema.get("schema") or named.get(schema.get("schema_ref")):
        yield from _keys_at(inner, location, named)
    elif parts := schema.get("items_schema") or schema.get("values_schema") or schema.get("choices"):
        for part in parts if isinstance(parts, list) else [parts] if "type" in parts else parts.values():
            yield from _keys_at(part[0] if isinstance(part, tuple) else part, location[1:], named)


_MUST_BE = {
    "bool_parsing": "true or false", "bool_type": "true or false",
    "dataclass_type": "a table", "dict_type": "a table", "model_type": "a table",
    "model_attributes_type": "a table", "list_type": "a list", "tuple_type": "a list",
    "frozen_set_type": "a list", "finite_number": "a finite number", "float_parsing": "a number",
    "float_type": "a number", "int_from_float": "a whole number", "int_parsing": "a whole number",
    "int_type": "a whole number", "string_type": "text in quotes",
    "greater_than": "above {gt:g}", "greater_than_equal": "at least {ge:g}",
    "less_than": "under {lt:g}", "less_than_equal": "at most {le:g}",
    "literal_error": "{expected}", "enum": "{expected}",
}  # fmt: skip
_CAUSES = {
    "value_error": "{error}",
    "assertion_error": "{error}",
    "recursion_loop": "nested too deeply",
    "too_long": "has too many items; the most is {max_length:,}",
    "too_short": "has too few items; the least is {min_length:,}",
    "string_too_long": "is too long; the most is {max_length:,} characters",
    "string_unicode": "is not Unicode text",
    "string_too_short": "is empty or too short",
}


def _fault(error: ErrorDetails, places: Places, schema: Any) -> Fault:
    location, kind, details = error["loc"][1:], error["type"], error.get("ctx", {})
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        known = list(dict.fromkeys(_keys_at(schema, error["loc"][:-1], {})))
        return Fault(places.name(*location), unknown(str(location[-1]), known, "key"), at=location)
    if kind in ("missing", "missing_argument"):
        step = location[-1]
        cause = f"{step!r} is missing" if isinstance(step, str) else "has too few items"
        return Fault(places.name(*location[:-1]), cause, at=location)
    if kind in ("too_short", "too_long") and isinstance(error["input"], str):
        kind = f"string_{kind}"
    if kind in _MUST_BE:
        quoted = "the text " if isinstance(error["input"], str) and kind.endswith("_type") else ""
        cause = f"must be {_MUST_BE[kind].format(**details)}, not {quoted}{brief(error['input'])}"
        if kind == "tuple_type" and isinstance(error["input"], Mapping) and places.headed(location):
            cause += "; its header needs double brackets"
    elif kind in _CAUSES:
        cause = _CAUSES[kind].format(**details)
    else:
        cause = error["msg"][:1].lower() + error["msg"][1:]
    return Fault(places.name(*location), cause, at=location)
