"""Files into validated data, with messages that name the file, the place and the cause."""

import json
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_args, overload

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, TypeAdapter, ValidationError
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from tabletop.words import fold, printable

T = TypeVar("T")
Source = str | Path
Location = tuple[str | int, ...]

MB = 1024 * 1024
TOML_LIMIT = 10 * MB
MOST_ENTRIES = 20_000  # under one `[[header]]`
MOST_KEYS, MOST_TOML_VALUES = 500_000, 1_500_000
MOST_CONTAINERS = 5_000_000  # lists and tables, in JSON
MOST_FAULTS = 1000  # the rest are only counted


@dataclass(frozen=True, slots=True)
class Fault:
    place: str  # empty for the file as a whole
    cause: str
    file: str = ""  # if it lies in another file, which this one names
    at: Location = field(default=(), compare=False)  # the keys that lead to it, where they are known


class FileError(Exception):
    """Everything that is wrong with one file."""

    def __init__(self, source: Source, faults: Iterable[Fault]) -> None:
        self.source = str(source)
        self.faults = tuple(faults)
        super().__init__(self.source, self.faults)

    def __str__(self) -> str:
        lines = (filter(None, (fault.file or self.source, fault.place, fault.cause)) for fault in self.faults)
        return "\n".join(printable(": ".join(parts)) for parts in lines)


def refusal(source: Source, cause: str, place: str = "") -> FileError:
    return FileError(source, [Fault(place, cause)])


class Strict(BaseModel):
    """A table in a file that people type."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True, defer_build=True
    )


def match(name: str, known: Iterable[str], noun: str) -> str:
    """The known spelling of a name, or a ValueError that offers the nearest."""
    spellings = list(known)
    if name in spellings:
        return name
    folded = fold(name)
    for spelling in spellings:
        if fold(spelling) == folded:
            return spelling
    raise ValueError(_unknown(name, spellings, noun))


def _unknown(name: str, known: list[str], noun: str) -> str:
    by_fold = {fold(spelling): spelling for spelling in known}
    message = f"unknown {noun} {_brief(name)}"
    if near := get_close_matches(fold(name[:100]), by_fold, n=1):
        return f"{message}; did you mean {by_fold[near[0]]!r}?"
    return f"{message}; choose from {', '.join(known)}" if 0 < len(known) <= 24 else message


def _brief(value: object) -> str:
    if isinstance(value, Mapping | list | tuple):
        return "a table" if isinstance(value, Mapping) else f"a list of {len(value)}"
    text = str(value).lower() if isinstance(value, bool) else repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else text[:57] + "..."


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
    return [spelling for part in get_args(annotation) for spelling in _spellings(part)]


Loose = _Loose()  # `Annotated[Literal[...], Loose]`, or a StrEnum, is matched as `fold` has it


def read_bytes(path: Source, limit: int) -> bytes:
    path = Path(path)
    try:
        size = path.stat().st_size
        if not path.is_file():  # a pipe or a device would never end
            raise refusal(path, "this is a folder, not a file" if path.is_dir() else "not an ordinary file")
        if size > limit:
            raise refusal(path, f"the file is {size / MB:,.1f} MB; the limit is {limit / MB:,.0f} MB")
        return path.read_bytes()
    except FileNotFoundError:
        raise refusal(path, "there is no such file") from None
    except (OSError, ValueError) as error:
        raise refusal(path, f"can't be read: {getattr(error, 'strerror', error)}") from None


def decode(data: bytes, source: Source) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal(source, "not UTF-8 text; save the file as UTF-8", f"line {line}") from None


class _Document(dict[str, Any]):
    """A TOML file's top table, which keeps the text so that faults can give line numbers."""

    text = ""


# tomllib takes quadratic time and memory over a long dotted key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")

_SUBTABLE = re.compile(r"^\[[A-Za-z_]|\.(?:[A-Za-z_]|\d++(?=\.))", re.MULTILINE)  # each costs as much as several keys
_ENTRY = re.compile(r"^[ \t]*+\[\[[ \t]*+([A-Za-z_]\w*+)[ \t]*+\]\]", re.MULTILINE)


def too_many(count: int, most: int) -> str:
    return f"has {count:,} entries; the limit is {most:,}"


def read_toml(path: Source) -> dict[str, Any]:
    text = decode(read_bytes(path, TOML_LIMIT), path)
    for key, count in Counter(_ENTRY.findall(text)).most_common(1):
        if count > MOST_ENTRIES:  # parsing them all first would take seconds
            raise refusal(path, too_many(count, MOST_ENTRIES), key)
    if _LONG_KEY.search(text):
        raise refusal(path, "nested too deeply")
    values = max(text.count(","), 1.5 * (text.count("[") + text.count("{")))
    if values > MOST_TOML_VALUES or text.count("=") + 5 * len(_SUBTABLE.findall(text)) > MOST_KEYS:
        raise refusal(path, f"holds too much: the limits are {MOST_KEYS:,} keys and {MOST_TOML_VALUES:,} values")
    try:
        document = _Document(tomllib.loads(text))
    except RecursionError:
        raise refusal(path, "nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).removesuffix(")").rpartition(" (at ")
        cause = f"not valid TOML: {cause[:1].lower()}{cause[1:]}"
        if place == "end of document":
            place, cause = "end of file", f"{cause}; is the file cut off?"
        elif "unescaped '\\'" in cause:
            cause += "; write / between folders"
        elif stray := _stray_character(text, place):
            cause += f"; retype the {stray} there"
        raise refusal(path, cause, place) from None
    except ValueError:
        raise refusal(path, "a number has too many digits") from None
    document.text = text
    return document


def _stray_character(text: str, place: str) -> str:
    """The name of a character that a word processor left at a fault, such as a curly quote."""
    line, column = map(int, re.findall(r"\d+", place))
    found = text.split("\n")[line - 1][column - 1 : column]
    return "" if found.isascii() or found.isalnum() else unicodedata.name(found, "").lower()


def read_json(path: Source, limit: int, most_values: int = 20_000_000) -> Any:
    text = decode(read_bytes(path, limit), path)
    if text.count(",") > most_values:  # parsed, each takes many times its size in the file
        raise refusal(path, f"holds too much: the limit is {most_values:,} values")
    if text.count("[") + text.count("{") > (most := min(most_values, MOST_CONTAINERS)):
        raise refusal(path, f"holds too much, or is nested too deeply: the limit is {most:,} lists and tables")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON: {error.msg.lower().removesuffix(' at').removesuffix(' starting')}"
        if text[: error.pos + 1].endswith(("}", "]")) and text[: error.pos].rstrip().endswith(","):
            cause += "; remove the comma before it"
        elif error.msg.startswith("Unterminated") or len(text) - error.pos < 6:
            cause += "; is the file cut off?" if text.strip() else "; the file is empty"
        raise refusal(path, cause, f"line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise refusal(path, "nested too deeply") from None
    except ValueError:
        raise refusal(path, "a number has too many digits") from None


def check_format(data: Mapping[str, Any], newest: int, source: Source) -> None:
    """Refuses a newer format before its unknown keys bury the cause. No `format` means the first."""
    found = data.get("format", 1)
    if type(found) is not int or found < 1:
        raise refusal(source, f"must be a whole number such as {newest}, not {_brief(found)}", "format")
    if found > newest:
        cause = f"format {found} is newer than this version of Tabletop reads ({newest}); update Tabletop"
        raise refusal(source, cause, "format")


@cache
def adapter_for(kind: Any) -> TypeAdapter[Any]:
    """For a 1-tuple of the kind: a dataclass takes no config directly, but inherits that of a tuple round it."""
    config = ConfigDict(extra="forbid", allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64")
    return TypeAdapter(tuple[kind], config=config)


@overload
def validate(model_or_type: type[T], data: Any, source: Source, context: Any = None, place: str = "") -> T: ...
@overload
def validate(model_or_type: Any, data: Any, source: Source, context: Any = None, place: str = "") -> Any: ...
def validate(model_or_type: Any, data: Any, source: Source, context: Any = None, place: str = "") -> Any:
    """The data as that type, or a FileError with every fault. `place` is where the data lies in its file."""
    adapter = adapter_for(model_or_type)
    try:
        return adapter.validate_python((data,), context=context)[0]
    except ValidationError as error:
        if error.error_count() > 100 * MOST_FAULTS:
            raise refusal(source, f"has {error.error_count():,} faults, too many to list", place) from None
        errors = error.errors(include_url=False)
    except RecursionError:
        raise refusal(source, "nested too deeply", place) from None
    places = Places(data, place)
    tables = list(_key_sets(adapter.core_schema))
    faults = [_fault(error, places, tables) for error in errors[:MOST_FAULTS]]
    if len(errors) > MOST_FAULTS:
        faults.append(Fault("", f"and {len(errors) - MOST_FAULTS:,} more faults"))
    raise FileError(source, dict.fromkeys(faults))


class Places:
    """Puts locations in some data into words, such as `line 12, terrain 3 ("Pump"), height`."""

    def __init__(self, data: Any, prefix: str = "") -> None:
        self._data = data
        self._prefix = prefix
        self._lines: dict[Location, int] | None = None

    def name(self, *location: str | int) -> str:
        if self._lines is None:
            self._lines = _line_numbers(self._data.text) if isinstance(self._data, _Document) else {}
        words = [self._prefix] if self._prefix else []
        line = 0
        steps: Location = ()
        for step, value in self.walk(location):
            if isinstance(step, str):
                words.append(step[:60])
            elif steps and isinstance(steps[-1], str):
                words[-1] += f" {step + 1}"
            else:
                words.append(f"item {step + 1}")
            if isinstance(step, int) and isinstance(value, Mapping) and isinstance(value.get("name"), str):
                words[-1] += f' ("{value["name"].strip()[:60]}")'
            steps += (step,)
            line = self._lines.get(steps, line)
        return ", ".join([f"line {line}", *words] if line else words)

    def headed(self, location: Location) -> bool:
        """Whether the file gives this table a `[header]` of its own."""
        header = re.escape(".".join(step for step in location if isinstance(step, str)))
        return isinstance(self._data, _Document) and bool(re.search(rf"(?m)^[ \t]*\[{header}\]", self._data.text))

    def walk(self, location: Location) -> Iterator[tuple[str | int, Any]]:
        """Each step that the data has, with its value. Others are pydantic's labels for a union's arms."""
        value = self._data
        for step in location:
            listed = isinstance(value, list | tuple) and isinstance(step, int) and step < len(value)
            if listed or (isinstance(value, Mapping) and step in value):
                value = value[step]
                yield step, value

    def value(self, location: Location) -> Any:
        return [self._data, *(value for _, value in self.walk(location))][-1]


_HEADER_OR_KEY = re.compile(r"[ \t]*(?:(\[\[?)[ \t]*([A-Za-z_][\w. \"-]*)\]|\"?([\w-]+)\"?[ \t]*=)")


def _line_numbers(text: str) -> dict[Location, int]:
    """The line of each header and plain key."""
    lines: dict[Location, int] = {}
    counts: dict[Location, int] = {}
    table: Location = ()
    quoted = False
    for number, line in enumerate(text.split("\n"), 1):
        found = None if quoted else _HEADER_OR_KEY.match(line)
        quoted ^= (line.count('"""') + line.count("'''")) % 2 == 1
        if found and found[3]:
            lines.setdefault((*table, found[3]), number)
        elif found:
            table = ()
            for key in found[2].split("."):
                if table in counts:
                    table += (counts[table],)
                table += (key.strip(' "'),)
            if found[1] == "[[":
                lines.setdefault(table, number)
                counts[table] = counts.get(table, -1) + 1
                table += (counts[table],)
            lines[table] = number
    return lines


def _key_sets(schema: Any) -> Iterator[list[str]]:
    """The keys of every model and dataclass in a pydantic schema."""
    if isinstance(schema, dict):
        if schema.get("type") in ("model-fields", "typed-dict", "dataclass-args"):
            fields = schema["fields"]
            named = fields.items() if isinstance(fields, dict) else [(f["name"], f) for f in fields]
            yield [alias if isinstance(alias := f.get("validation_alias"), str) else key for key, f in named]
        schema = list(schema.values())
    if isinstance(schema, list | tuple):
        for part in schema:
            yield from _key_sets(part)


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
    "string_too_short": "is empty or too short",
}


def _fault(error: ErrorDetails, places: Places, tables: list[list[str]]) -> Fault:
    location, kind, details = error["loc"][1:], error["type"], error.get("ctx", {})
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        # An error doesn't name its model: take the one that knows most keys here, but not this one.
        key, present = str(location[-1]), places.value(location[:-1])
        present = present if isinstance(present, Mapping) else {}
        fitting = max(
            (keys for keys in tables if key not in keys),
            key=lambda keys: (sum(k in present for k in keys), bool(get_close_matches(key[:100], keys))),
            default=[],
        )
        return Fault(places.name(*location), _unknown(key, fitting, "key"), at=location)
    if kind in ("missing", "missing_argument"):
        step = location[-1]
        cause = f"{step!r} is missing" if isinstance(step, str) else "has too few items"
        return Fault(places.name(*location[:-1]), cause, at=location[:-1])
    if kind in _MUST_BE:
        quoted = "the text " if isinstance(error["input"], str) and kind.endswith("_type") else ""
        cause = f"must be {_MUST_BE[kind].format(**details)}, not {quoted}{_brief(error['input'])}"
        if kind == "tuple_type" and isinstance(error["input"], Mapping) and places.headed(location):
            cause += "; its header needs double brackets"
    elif kind in _CAUSES:
        cause = _CAUSES[kind].format(**details)
    else:
        cause = error["msg"][:1].lower() + error["msg"][1:]
    return Fault(places.name(*location), cause, at=location)
