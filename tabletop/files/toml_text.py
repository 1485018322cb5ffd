"""Writing TOML, afresh or as the least change to a file that someone typed."""

import json
import re
import tomllib
from collections.abc import Hashable, Mapping, MutableMapping
from dataclasses import dataclass
from typing import Any

import tomlkit

Entry = Mapping[str, Any]
Label = tuple[str, Hashable]  # a header's key, and which of its entries this is

HEAD: Label = ("", None)
_HEADER = re.compile(r"""[ \t]*\[\[?[ \t]*["']?([A-Za-z_][\w-]*)["']?[ \t]*\]\]?[ \t]*(?:#.*)?\s*""")


@dataclass(frozen=True)
class Section:
    """The top keys, a `[table]` or one `[[entry]]`, holding plain values and lists."""

    header: str
    values: Entry


@dataclass
class Typed:
    """A section as it stands in a file."""

    key: str
    lead: str = ""  # the comments and blank lines above its header
    header: str = ""
    body: str = ""


def plain(value: Any) -> str:
    # JSON's plain values and lists are TOML's too, and tomlkit takes ten times as long over a large board.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def fresh(section: Section) -> str:
    lines = "".join(f"{key} = {plain(value)}\n" for key, value in section.values.items())
    return (f"\n{section.header}\n" if section.header else "") + lines


def split(text: str, headers: re.Pattern[str] = _HEADER) -> list[Typed]:
    """The top keys, then each section. The comments above a header go with it."""
    parts = [Typed("")]
    waiting: list[str] = []
    bodies: list[list[str]] = [[]]
    for line in text.removesuffix("\n").split("\n"):
        if header := headers.fullmatch(line):
            parts.append(Typed(header[1], "".join(waiting), line + "\n"))
            bodies.append([])
        elif not line.strip() or line.lstrip().startswith("#"):
            waiting.append(line + "\n")
            continue
        else:
            bodies[-1] += [*waiting, line + "\n"]
        waiting = []
    bodies[-1] += waiting
    for part, body in zip(parts, bodies, strict=True):
        part.body = "".join(body)
    return parts


def revised(typed: Mapping[Label, Typed], was: Mapping[Label, Section], now: Mapping[Label, Section]) -> str:
    """The typed text with only what differs between `was` and `now` changed."""
    waiting: dict[str, list[Label]] = {}
    for label in reversed([*now]):
        waiting.setdefault(label[0], []).append(label)

    def text_of(label: Label) -> str:
        if label not in typed:
            return fresh(now[label])
        part, before = typed[label], was[label].values if label in was else {}
        return part.lead + part.header + edited(part.body, before, now[label].values)

    last = {label[0]: label for label in typed}
    texts = []
    for label, part in typed.items():
        queue = waiting.get(label[0], [])
        if label in now:  # its place in the file goes to the next in order, with any new ones before that
            while queue and queue[-1] not in typed:
                texts.append(text_of(queue.pop()))
            texts.append(text_of(queue.pop()))
        elif (apart := re.match(r"(?s).*#[^\n]*\n(?=\s*\n)", part.lead)) is not None:
            texts.append(apart[0])  # a comment set apart from the header isn't about this entry alone
        while last[label[0]] == label and queue:
            texts.append(text_of(queue.pop()))
    return "".join(texts) + "".join(text_of(label) for queue in waiting.values() for label in reversed(queue))


def edited(text: str, was: Entry, now: Entry) -> str:
    if was == now:
        return text
    document = tomlkit.parse(text)
    _merge(document, was, now)
    return document.as_string()


def _merge(typed: MutableMapping[str, Any], was: Entry, now: Entry) -> None:
    for key in was.keys() - now.keys():
        typed.pop(key, None)
    for key, value in now.items():
        old, held = was.get(key), typed.get(key)
        if old == value:
            continue
        if isinstance(value, Mapping) and isinstance(held, MutableMapping):
            _merge(held, old or {}, value)
        elif is_listed(value) and old and isinstance(held, list) and len(held) == len(old):
            for one, before, after in zip(held, old, value, strict=False):
                _merge(one, before, after)
            del held[len(value) :]
            for more in value[len(old) :]:
                held.append(more)
        else:
            typed[key] = value


def is_listed(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(one, Mapping) for one in value)


def values_of(part: Typed) -> dict[str, Any]:
    return tomllib.loads(part.body)
