"""Telling our kinds of file apart, by what they hold and not by their names."""

import codecs
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal

from tabletop.board import Board
from tabletop.reading import Source, nearest, read_text, refusal
from tabletop.words import fold
lazy from tabletop.files.encounters import load_encounter
lazy from tabletop.files.maps import load_map
lazy from tabletop.files.saves import load_game

FileKind = Literal["map", "encounter", "party", "armoury", "save", "uvtt", "picture"]
NOUNS: dict[FileKind, str] = {
    "map": "a map",
    "encounter": "an encounter",
    "party": "a party",
    "armoury": "an armoury",
    "save": "a save",
    "uvtt": "a Universal VTT map",
    "picture": "a picture",
}
_MARKS: dict[str, FileKind] = {"ruleset": "encounter", "party_of": "party", "armoury_for": "armoury", "size": "map"}
_HEADER = re.compile(r"\n[ \t]*+\[\[?[ \t]*+[A-Za-z_]")
_KEY = re.compile(r"""\n[ \t]*+["']?([\w-]{1,40})["']?[ \t]*+=""")
_ENTRY = re.compile(r"\s*+\[\w++\.")  # as in [profiles.Giant]
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)


def kind_of(path: Source) -> FileKind:
    """Raises FileError if the file can't be read at all. A damaged file still gets the kind that it meant to be."""
    path, head = Path(path), b""
    with suppress(OSError, ValueError):  # read_bytes names the cause
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(4096)
    if _PICTURE.match(head):
        return "picture"
    if path.suffix.lower() == ".ttsave":
        return "save"
    if head.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{") or path.suffix.lower().endswith(("vtt", ".json")):
        return "save" if re.search(rb'"(save_of|dice_drawn|real_dice|opening|remarks)"', head) else "uvtt"
    # Only the top keys matter here, and parsing a large map twice would double the wait.
    text = "\n" + read_text(path)
    top = _HEADER.split(text, maxsplit=1)[0]
    keys = [fold(key[1]) for key in islice(_KEY.finditer(re.sub(r"(?s)(\"\"\"|''').*?\1", "", top)), 100)]
    for cutoff in (1.0, 0.8):  # a misspelt mark is better reported by the reader that it was meant for
        for mark, kind in _MARKS.items():
            if nearest(mark, keys, cutoff):
                return kind
    if "map" in keys or re.search(r"\[\[(side|figure)\]\]", text):
        return "encounter"
    return "party" if "[[member]]" in text else "armoury" if _ENTRY.match(text, len(top)) else "map"


def expect_kind(path: Path, wanted: FileKind) -> None:
    if (kind := kind_of(path)) != wanted:
        raise refusal(path, f"this is {NOUNS[kind]}, not {NOUNS[wanted]}")


def check_replaceable(path: Path, kind: FileKind) -> None:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size and (held := kind_of(path)) != kind:
            what = "another kind of file" if held == "map" else NOUNS[held]
            raise refusal(path, f"this is {what}, and {NOUNS[kind]} won't replace it; choose another name")


def load_board(path: Source) -> Board:
    """The board of a map, an encounter or a save, for commands that need only the terrain."""
    kind = kind_of(path)
    if kind == "map":
        return load_map(path)
    if kind == "encounter":
        return load_encounter(path).board
    if kind == "save":
        return load_game(path).game.field.board
    advice = "; `tabletop import` makes a map of it" if kind == "uvtt" else ""
    raise refusal(path, f"this is {NOUNS[kind]}, not a map{advice}")
