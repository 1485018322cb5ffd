"""Writing TOML that has tables within tables, afresh or as the least change to a file that someone typed."""

import re
import tomllib
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher
from typing import Any

from tabletop.files.toml_text import Typed, edited, is_listed, plain, split

Table = Mapping[str, Any]
_ANY_HEADER = re.compile(r"""[ \t]*\[\[?[ \t]*["']?([A-Za-z_][\w-]*)["']?[ \t]*(?:\.[^\]\n]*)?\]\]?[ \t]*(?:#.*)?\s*""")
_BARE = re.compile(r"[A-Za-z0-9_-]+")
WIDEST = 110  # columns, past which a list of tables has a line for each


def _key(key: str) -> str:
    return key if _BARE.fullmatch(key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return plain(value)


def _line(key: str, value: Any) -> str:
    text = _value(value)
    if isinstance(value, str) and "\n" in value:
        text = '"""\n' + "\n".join(_value(line)[1:-1] for line in value.split("\n")) + '"""'
    elif len(text) > WIDEST and is_listed(value):
        text = "[\n" + "".join(f"    {_value(one)},\n" for one in value) + "]"
    return f"{_key(key)} = {text}\n"


def fresh(table: Table, headed: Collection[str], path: str = "", listed: bool = False) -> str:
    """A list of tables is written under `[[headers]]` if its dotted path is among `headed`, and otherwise inline."""
    lines, sections = [], []
    for key, value in table.items():
        inner = f"{path}.{_key(key)}" if path else _key(key)
        if isinstance(value, Mapping):
            sections.append(fresh(value, headed, inner))
        elif inner in headed and is_listed(value):
            sections += [fresh(one, headed, inner, True) for one in value]
        else:
            lines.append(_line(key, value))
    header = f"\n[[{path}]]\n" if listed else f"\n[{path}]\n" if path and (lines or not sections) else ""
    return header + "".join(lines + sections)


def revised(text: str, was: Table, now: Table, headed: Collection[str]) -> str:
    """The typed text, with only what differs between `was` and `now` changed.

    A layout that this can't follow gives other data or a ValueError, so the caller must read the result back.
    """
    head, *parts = _chunks(text)
    typed: dict[str, list[Typed]] = {}
    for part in parts:
        typed.setdefault(part.key, []).append(part)

    def has_section(key: str) -> bool:
        return isinstance(now.get(key), Mapping) or (key in headed and key in now)

    # What was typed inline among the top keys stays there until it changes.
    top = tomllib.loads(head.body)
    staying = {key: now[key] for key in now if not has_section(key) or (key in top and was.get(key) == now[key])}
    texts = [edited(head.body, {key: was[key] for key in was if key in top or key in staying}, staying)]
    for key in dict.fromkeys([*typed, *now]):
        if key in staying or key not in now:
            texts += [part.lead + part.header + part.body for part in typed.get(key, ()) if key not in was]
        elif key in headed:
            texts += _entries(key, typed.get(key, []), was.get(key, []) if key in typed else [], now[key], headed)
        else:
            whole = "".join(part.lead + part.header + part.body for part in typed.get(key, ()))
            if key not in typed or ("#" not in whole and was.get(key) != now[key]):
                texts.append(fresh({key: now[key]}, headed))
            else:
                texts.append(edited(whole, {key: was.get(key, {})}, {key: now[key]}))
    return "".join(texts)


def _chunks(text: str) -> list[Typed]:
    """The top keys, then each table with the tables within it."""
    chunks: list[Typed] = []
    for part in split(text, _ANY_HEADER):
        if chunks and part.key == chunks[-1].key and "." in part.header.partition("]")[0]:
            chunks[-1].body += part.lead + part.header + part.body
        else:
            chunks.append(part)
    return chunks


def _entries(key: str, typed: list[Typed], was: list[Table], now: list[Table], headed: Collection[str]) -> list[str]:
    """Entries are paired by name, and those that have been renamed by their order."""
    if len(typed) != len(was):
        raise ValueError("the entries are not where their headers say")
    before, after = ([str(one.get("name") or one.get("member") or one) for one in side] for side in (was, now))
    texts = []
    for _, first, last, start, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        paired = dict(zip(range(start, end), range(first, last), strict=False))
        for new in range(start, end):
            if (old := paired.get(new)) is None:
                texts.append(fresh({key: [now[new]]}, headed))
                continue
            part = typed[old]
            own = part.header + part.body
            if "#" in own or was[old] == now[new]:
                texts.append(part.lead + edited(own, {key: [was[old]]}, {key: [now[new]]}))
            else:
                texts.append(part.lead + fresh({key: [now[new]]}, headed).removeprefix("\n"))
    return texts
