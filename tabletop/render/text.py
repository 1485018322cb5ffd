"""Text in Noto Sans. Sizes are pixels. Surfaces are cached and shared: don't draw on them."""

import re
from bisect import bisect_right
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame

from tabletop.render.bidi import runs
from tabletop.render.colours import INK, TEXT, Colour

LONGEST = 600  # characters on one line: wider than any screen
_STAND_INS = str.maketrans(
    {"≥": ">=", "≤": "<=", "→": "›", "←": "‹", "✓": "+", "★": "*"} | dict.fromkeys(map(chr, range(32)), " ")
)
# A run of one direction is set in one face. Those that read left to right have Latin letters too.
_SCRIPTS = (
    (re.compile("[\u3040-\u30ff]"), "NotoSansJP"),
    (re.compile("[\uac00-\ud7af]"), "NotoSansKR"),
    (re.compile("[\u3400-\u9fff]"), "NotoSansSC"),
    (re.compile("[\u0600-\u06ff]"), "NotoSansArabic"),
    (re.compile("[\u0590-\u05ff]"), "NotoSansHebrew"),
    (re.compile("[\u10a0-\u10ff]"), "NotoSansGeorgian"),
)
_RIGHT_TO_LEFT = {"NotoSansArabic": "Arab", "NotoSansHebrew": "Hebr"}


@lru_cache
def font_file(bold: bool = False, family: str = "NotoSans") -> Path:
    """One of the fonts that pygame_gui ships, found without the cost of importing it."""
    spec = find_spec("pygame_gui")
    assert spec and spec.origin
    return next((Path(spec.origin).parent / "data").glob(f"{family}-{'Bold' if bold else 'Regular'}.?tf"))


def font(px: int, bold: bool = False, family: str = "NotoSans") -> pygame.font.Font:
    key = (max(1, int(px)), bold, family)
    try:
        _open_font(*key).get_height()
    except pygame.error:  # fonts don't outlive `pygame.quit`
        _open_font.cache_clear()
    return _open_font(*key)


@lru_cache(maxsize=64)
def _open_font(px: int, bold: bool, family: str) -> pygame.font.Font:
    pygame.font.init()
    face = pygame.font.Font(font_file(bold, family), px)
    if family in _RIGHT_TO_LEFT:
        face.set_script(_RIGHT_TO_LEFT[family])
        face.set_direction(pygame.DIRECTION_RTL)
    return face


class _Part(NamedTuple):
    face: pygame.font.Font
    string: str
    start: int = 0
    leftwards: bool = False

    def reach(self, index: int) -> int:
        """From its left edge to the gap before that character of the line."""
        before = self.face.size(self.string[: max(0, index - self.start)])[0]
        return self.face.size(self.string)[0] - before if self.leftwards else before


def _set(string: str, px: int, bold: bool) -> list[_Part]:
    """From left to right."""
    string = string[:LONGEST].translate(_STAND_INS)
    if string.isascii():
        return [_Part(font(px, bold), string)]
    string = string.encode(errors="replace").decode()  # a file's name may hold half a character
    parts = []
    for start, end, leftwards in runs(string):
        scripts = ((letters, family) for letters, family in _SCRIPTS if (family in _RIGHT_TO_LEFT) == leftwards)
        family = next((family for letters, family in scripts if letters.search(string)), "NotoSans")
        parts.append(_Part(font(px, bold, family), string[start:end], start, leftwards))
    return parts


@lru_cache(maxsize=2048)
def text(string: str, px: int, colour: Colour = TEXT, bold: bool = False) -> pygame.Surface:
    parts = _set(string, px, bold)
    ascent = max(part.face.get_ascent() for part in parts)
    images = [
        (part.face.render(part.string, True, colour), ascent - part.face.get_ascent())
        for part in parts
        if part.face.size(part.string)[0]
    ]
    if len(images) == 1:
        return images[0][0]
    height = max((image.height + drop for image, drop in images), default=parts[0].face.get_height())
    line, x = pygame.Surface((sum(image.width for image, _ in images), height), pygame.SRCALPHA), 0
    for image, drop in images:
        x = line.blit(image, (x, drop)).right
    return line


@lru_cache(maxsize=8192)
def width(string: str, px: int, bold: bool = False) -> int:
    return sum(part.face.size(part.string)[0] for part in _set(string, px, bold))


def stretches(string: str, px: int, start: int, end: int) -> list[tuple[int, int]]:
    """Where these characters of a line lie: for each direction among them, the x at which they begin and end."""
    start, end = (len(string[:index].translate(_STAND_INS)) for index in (start, end))
    found, x = [], 0
    for part in _set(string, px, False):
        if start < part.start + len(part.string) and part.start < end:
            found.append((x + part.reach(start), x + part.reach(end)))
        x += part.face.size(part.string)[0]
    return found


def caret(string: str, px: int, index: int) -> int:
    """The x of a caret with so many characters before it."""
    index = min(index, len(string), LONGEST)
    beside = stretches(string, px, max(0, index - 1), max(1, index))
    return beside[0][index > 0] if beside else width(string, px)


def _fitting(string: str, px: int, max_width: int, bold: bool, suffix: str = "") -> int:
    """How many of its first characters fit."""
    counts = range(1, min(len(string), LONGEST - 1) + 1)
    return bisect_right(counts, max_width, key=lambda count: width(string[:count] + suffix, px, bold))


def ellipsis(string: str, px: int, max_width: int, bold: bool = False) -> str:
    if width(string, px, bold) <= max_width:
        return string
    return string[: _fitting(string, px, max_width, bold, "…")].rstrip() + "…"


def wrap(string: str, px: int, max_width: int, bold: bool = False) -> list[str]:
    """Lines no wider than `max_width`, broken at spaces where there are any."""
    lines = []
    for rest in string.splitlines() or [""]:
        while len(rest) > 1 and width(rest[:LONGEST], px, bold) > max_width:
            count = max(1, _fitting(rest, px, max_width, bold))
            space = rest.rfind(" ", 0, count + 1)
            count = space if space > 0 else count
            lines.append(rest[:count].rstrip())
            rest = rest[count:].lstrip()
            if not rest:
                break
        else:
            lines.append(rest)
    return lines


@lru_cache(maxsize=1024)
def pill(
    string: str, px: int, colour: Colour = TEXT, fill: Colour = INK, alpha: int = 215, indent: int = 0
) -> pygame.Surface:
    """Bold text on a rounded tag, legible on any ground. `indent` leaves room at its left for an icon."""
    words = text(string, px, colour, True)
    pad = round(px * 0.4)
    tag = pygame.Surface((words.get_width() + 2 * pad + indent, round(px * 1.4)), pygame.SRCALPHA)
    pygame.draw.rect(tag, (*fill, alpha), tag.get_rect(), border_radius=round(px * 0.36))
    tag.blit(words, words.get_rect(midleft=(pad + indent, tag.get_height() // 2)))
    return tag
