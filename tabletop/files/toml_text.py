"""Writing TOML, afresh or as the least change to a file that someone typed."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping, MutableMapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError

from tabletop.files.gathering import Table
from tabletop.files.writing import write_atomically
from tabletop.reading import MB, TOML_LIMIT, FileError, check_toml_size, read_text, refusal
from tabletop.reading.end_mark import marked, promises_end, unmarked

Origins = Mapping[str, Sequence[int | None]]  # under some keys, which of the old entries each new one was

_HEADER = re.compile(r"""[ \t]*\[\[?[ \t]*["']?([A-Za-z_][\w-]*)["']?[ \t]*(\.[^\]\n]*)?\]\]?[ \t]*(?:#.*)?\s*""")
_BARE = re.compile(r"[A-Za-z0-9_-]+")
_SET_APART = re.compile(r"(?s).*#[^\n]*\n(?=\s*\n)")  # a blank line after comments: they aren't about one entry alone
WIDEST = 110  # columns, past which a list of tables has a line for each


def typed_text(path: Path) -> str:
    """What a file holds besides our marks, if it can be read."""
    return unmarked(_text_of(path))


def _text_of(path: Path) -> str:
    with suppress(FileError):
        return read_text(path).replace("\r\n", "\n")
    return ""


def write_toml(path: Path, text: str) -> None:
    """What would be past the limits for reading is refused. A new file gets an end mark, and a typed one doesn't."""
    if not (old := _text_of(path)) or promises_end(old):
        text = marked(text)
    try:
        data = text.encode()
    except ValueError as error:
        raise refusal(path, f"can't be written: {error}") from None
    if len(data) > TOML_LIMIT:
        raise refusal(path, f"it would take {len(data) / MB:.1f} MB; the limit is {TOML_LIMIT // MB} MB")
    check_toml_size(text, path)
    write_atomically(path, data)


# Afresh. tomlkit would take ten times as long over a large board.


def fresh(table: Table, headed: Collection[str], path: str = "", listed: bool = False) -> str:
    """A list of tables is written under `[[headers]]` if its dotted path is among `headed`, and otherwise inline."""
    lines, sections = [], []
    for key, value in table.items():
        inner = f"{path}.{_key(key)}" if path else _key(key)
        if isinstance(value, dict):
            sections.append(fresh(value, headed, inner))
        elif inner in headed and _is_listed(value):
            sections += [fresh(one, headed, inner, True) for one in value]
        else:
            lines.append(_line(key, value))
    header = f"\n[[{path}]]\n" if listed else f"\n[{path}]\n" if path and (lines or not sections) else ""
    return header + "".join(lines + sections)


def _is_listed(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(one, dict) for one in value)


def _key(key: str) -> str:
    return key if _BARE.fullmatch(key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if type(value) in (int, float):
        return repr(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")  # JSON's strings are TOML's too


def _line(key: str, value: Any) -> str:
    text = _value(value)
    if isinstance(value, str) and "\n" in value:
        text = '"""\n' + "\n".join(_value(line)[1:-1] for line in value.split("\n")) + '"""'
    elif len(text) > WIDEST and _is_listed(value):
        text = "[\n" + "".join(f"    {_value(one)},\n" for one in value) + "]"
    return f"{_key(key)} = {text}\n"


# Over a typed file


def rewritten(
    typed: str,
    now: Table,
    headed: Collection[str],
    meaning: Callable[[str], Table],
    origins: Origins | None = None,
    was: Table | None = None,
) -> str:
    """The table as TOML, keeping the comments and layout of `typed`; or, failing that, the comments at its head.

    `meaning` reads a text into a table in the form of `now`. `was` is what `typed` holds, if not its meaning.
    """
    plain = fresh(now, headed)
    if not typed:
        return plain
    with suppress(ValueError, FileError, TOMLKitError):
        text = _revised(typed, was or meaning(typed), now, headed, origins or {})
        if text == plain or (meant := meaning(text)) == now or meant == meaning(plain):
            return text
    lines = typed.splitlines(keepends=True)
    head = next((n for n, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")), 0)
    return "".join(lines[:head]) + plain


@dataclass
class _Chunk:
    """A table as it stands in a file, with the tables within it."""

    key: str
    lead: str = ""  # the comments and blank lines above its header
    text: str = ""


def _chunks(text: str) -> list[_Chunk]:
    """The top keys, then each table."""
    chunks, bodies, waiting = [_Chunk("")], [list[str]()], list[str]()
    for line in text.removesuffix("\n").split("\n"):
        header = _HEADER.fullmatch(line)
        if not line.strip() or line.lstrip().startswith("#"):
            waiting.append(line + "\n")
            continue
        if header and not (header[2] and header[1] == chunks[-1].key):
            chunks.append(_Chunk(header[1], "".join(waiting)))
            bodies.append([line + "\n"])
        else:
            bodies[-1] += [*waiting, line + "\n"]
        waiting = []
    bodies[-1] += waiting
    for chunk, body in zip(chunks, bodies, strict=True):
        chunk.text = "".join(body)
    return chunks


def _revised(text: str, was: Table, now: Table, headed: Collection[str], origins: Origins) -> str:
    """A layout that this can't follow gives other data or a ValueError, so the result must be read back."""
    head, *chunks = _chunks(text)
    typed: dict[str, list[_Chunk]] = defaultdict(list)
    for chunk in chunks:
        typed[chunk.key].append(chunk)
    # What was typed inline among the top keys stays there until it changes.
    top = tomli.loads(head.text)
    sections = [key for key in now if isinstance(now[key], dict) or key in headed]
    sections = [key for key in sections if key not in top or was.get(key) != now[key]]
    staying = {key: now[key] for key in now if key not in sections}
    texts = [_edited(head.text, {key: was[key] for key in was if key in top or key in staying}, staying)]

    queues: dict[str, deque[tuple[_Chunk | None, str]]] = defaultdict(deque)  # new texts, each with its old chunk
    for key in sections:
        if key in headed:
            old = was.get(key, []) if typed[key] else []
            if len(typed[key]) != len(old):
                raise ValueError("the entries are not where their headers say")
            for entry, number in zip(now[key], origins.get(key) or _paired(old, now[key]), strict=True):
                own, before = ([], {}) if number is None else ([typed[key][number]], {key: [old[number]]})
                queues[key].append(_section(own, before, {key: [entry]}, headed))
        else:
            queues[key].append(_section(typed[key], {key: was.get(key, {})}, {key: now[key]}, headed))

    kept = {id(chunk) for queue in queues.values() for chunk, _ in queue}
    for chunk in chunks:
        queue = queues[chunk.key]
        if id(chunk) in kept:  # its place in the file goes to the next in order, with any new ones before that
            while queue[0][0] is None:
                texts.append(queue.popleft()[1])
            texts.append(queue.popleft()[1])
        elif chunk.key not in was and chunk.key not in now:  # it holds nothing but defaults
            texts.append(chunk.lead + chunk.text)
        elif (chunk.key in headed or chunk.key not in now) and (apart := _SET_APART.match(chunk.lead)):
            texts.append(apart[0])
        while queue and chunk is typed[chunk.key][-1]:
            texts.append(queue.popleft()[1])
    return "".join(texts) + "".join(text for queue in queues.values() for _, text in queue)


def _paired(was: Sequence[Table], now: Sequence[Table]) -> list[int | None]:
    """Entries are known by name, and those that have been renamed by their order."""
    before, after = ([str(one.get("name") or one.get("member") or one) for one in side] for side in (was, now))
    by_name: dict[str, deque[int]] = defaultdict(deque)
    for number, name in enumerate(before):
        by_name[name].append(number)
    origins = [by_name[name].popleft() if by_name[name] else None for name in after]
    free = set(range(len(was))) - set(origins)
    for _, first, last, start, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        new = (number for number in range(start, end) if origins[number] is None)
        for number, old in zip(new, (old for old in range(first, last) if old in free), strict=False):
            origins[number] = old
    return origins


def _section(own: list[_Chunk], was: Table, now: Table, headed: Collection[str]) -> tuple[_Chunk | None, str]:
    """The new text for one table, which may have been typed in several chunks or in none."""
    if not own:
        return None, fresh(now, headed)
    text = own[0].text + "".join(chunk.lead + chunk.text for chunk in own[1:])
    if was != now:
        nested = (new := fresh(now, headed).removeprefix("\n")).count("\n[") + text.count("\n[")
        by_hand = "#" in text or not (nested or "\n" + text == fresh(was, headed))
        text = _edited(text, was, now) if by_hand else new
    return own[0], own[0].lead + text


def _edited(text: str, was: Table, now: Table) -> str:
    if was == now:
        return text
    document = tomlkit.parse(text)
    _merge(document, was, now)
    return document.as_string()


def _merge(typed: MutableMapping[str, Any], was: Table, now: Table) -> None:
    for key in was.keys() - now.keys():
        typed.pop(key, None)
    for key, value in now.items():
        old, held = was.get(key), typed.get(key)
        if old == value:
            continue
        if isinstance(value, Mapping) and isinstance(held, MutableMapping):
            _merge(held, old or {}, value)
        elif _is_listed(value) and old and isinstance(held, list) and len(held) == len(old):
            for one, before, after in zip(held, old, value, strict=False):
                _merge(one, before, after)
            del held[len(value) :]
            for more in value[len(old) :]:
                held.append(more)
        else:
            typed[key] = value
