"""TOML and JSON files into plain data. What would take long to parse is refused by counting its punctuation."""

import gc
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

import tomli  # the standard library's tomllib, compiled

from tabletop.reading.document import Document
from tabletop.reading.end_mark import check_whole
from tabletop.reading.faults import Source, refusal, too_many

MB = 1024 * 1024
TOML_LIMIT = 10 * MB
MOST_ENTRIES = 20_000  # under one `[[header]]`
MOST_VALUES = 1_000_000  # in a TOML file, or in one part of a JSON file
MOST_TOML_TABLES = 100_000
MOST_CONTAINERS = 5_000_000  # lists and tables, in JSON

# Parsing takes quadratic time and memory over a long dotted key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")
_LONG_NUMBER = re.compile(r"[=,\[\s][-+]?+\d[\w.+-]{400}")  # and a hundred bytes for each digit of a number
_AS_DIGITS = re.sub(rb"[\w.+-]", b"0", bytes(range(256)))  # to see far more quickly whether there can be one
# Each of these starts with one fixed character, which is many times quicker to search for.
_HEADER = re.compile(r"\n[ \t]*+\[(?![\[ \t]*+[-+\d.]++[ \t]*+,)")  # not a point on a line of its own
_KEY_DOT = re.compile(r"""\.(?!\d++[ \t]*+[^.=\w-]|"?[\r\n])""")  # not a decimal point, nor a line's full stop
_ENTRY = re.compile(r"\n[ \t]*+\[\[[ \t]*+([A-Za-z_]\w*+)[ \t]*+\]\]")


@contextmanager
def uncollected() -> Iterator[None]:
    """Reading makes few cycles, and looking for them among millions of new objects would take most of its time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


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


def read_text(path: Source, limit: int = TOML_LIMIT) -> str:
    data = read_bytes(path, limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal(path, "not UTF-8 text; save the file as UTF-8", f"line {line}") from None


def read_toml(path: Source) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def check_toml_size(text: str, source: Source) -> None:
    text = "\n" + text
    # Each is weighed by the time that it takes to parse.
    values = text.count(",") + 2 * text.count("=") + (text.count("\n") + text.count("\\")) // 4
    tables = chain(_HEADER.finditer(text), _KEY_DOT.finditer(text))
    if max(values, text.count("[") + text.count("{")) > MOST_VALUES or any(islice(tables, MOST_TOML_TABLES, None)):
        limits = f"{MOST_VALUES:,} keys and values, and {MOST_TOML_TABLES:,} tables"
        raise refusal(source, f"holds too much: the limits are about {limits}")
    for key, count in Counter(_ENTRY.findall(text)).most_common(1):
        if count > MOST_ENTRIES:
            raise refusal(source, too_many(count, MOST_ENTRIES), key)
    if _LONG_KEY.search(text):
        raise refusal(source, "nested too deeply")
    if b"0" * 400 in text.encode(errors="replace").translate(_AS_DIGITS) and (number := _LONG_NUMBER.search(text)):
        line = text.count("\n", 0, number.end())
        raise refusal(source, "a number has too many digits", f"line {line}")


def parse_toml(text: str, source: Source) -> dict[str, Any]:
    check_whole(text, source)
    check_toml_size(text, source)
    try:
        with uncollected():
            return Document(tomli.loads(text), text)
    except RecursionError:
        raise refusal(source, "nested too deeply") from None
    except tomli.TOMLDecodeError as error:
        place = "end of file" if error.pos >= len(error.doc) else f"line {error.lineno}, column {error.colno}"
        cause = f"not valid TOML: {error.msg[:1].lower()}{error.msg[1:200]}{_advice(error)}"
        raise refusal(source, cause, place) from None


def _advice(error: tomli.TOMLDecodeError) -> str:
    """What a typist most likely did."""
    found = error.doc[error.pos : error.pos + 1]
    if not found:
        return "; is the file cut off?"
    if found == "\r":
        return "; save the file with Unix or Windows line ends"
    if found == "`":
        return "; remove the ``` lines round it"
    if "Unescaped '\\'" in error.msg or error.msg == "Invalid hex value":
        return "; write / between folders"
    if not (found.isascii() or found.isalnum()):  # a word processor's, such as a curly quote
        return f"; retype the {unicodedata.name(found, 'character').lower()} there"
    if error.msg == "Invalid value":
        return "; text goes in quotes, true and false are in small letters, and a number starts with a digit"
    if (
        error.msg.startswith(("Expected '='", "Expected ']", "Invalid statement", "Invalid initial"))
        and found.isalpha()
    ):
        return "; a name with spaces or accents goes in quotes"
    if error.msg.startswith("Cannot overwrite a value"):
        return "; this key is given twice"
    if error.msg.startswith("Expected newline") and found == ",":
        return "; a decimal takes a point, and a list goes in [brackets]"
    return "; a closing quote is missing" if found == "\n" and "'\\n'" in error.msg else ""


def read_json(path: Source, limit: int, most_values: int = 20_000_000) -> Any:
    text = read_text(path, limit)
    if len(text) > MB and not text[-MB:].rstrip().endswith(("}", "]")):
        raise refusal(path, "not valid JSON: it lacks its closing brace; is the file cut off?", "end of file")
    if text.count(",") > most_values:  # parsed, each takes many times its size in the file
        raise refusal(path, f"holds too much: the limit is {most_values:,} values")
    if text.count("[") + text.count("{") > (most := min(most_values, MOST_CONTAINERS)):
        raise refusal(path, f"holds too much, or is nested too deeply: the limit is {most:,} lists and tables")
    try:
        with uncollected():
            return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON: {error.msg.lower().removesuffix(' at').removesuffix(' starting')}"
        if "trailing comma" in error.msg:
            cause += "; remove it"
        elif error.msg.startswith("Unterminated") or len(text) - error.pos < 6:
            cause += "; is the file cut off?" if text.strip() else "; the file is empty"
        raise refusal(path, cause, f"line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise refusal(path, "nested too deeply") from None
    except ValueError:
        raise refusal(path, "a number has too many digits") from None
