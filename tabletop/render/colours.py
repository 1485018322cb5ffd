"""The interface's palette, and how each side looks."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Literal

Colour = tuple[int, int, int]
Tone = Literal["good", "bad", "warning", "info"]
RimPattern = Literal["plain", "quarters", "studs", "stripe", "teeth", "halves", "morse", "thirds", "none"]

WHITE: Colour = (255, 255, 255)
INK: Colour = (14, 16, 20)
BACKDROP: Colour = (20, 22, 27)
PANEL: Colour = (30, 34, 41)
PANEL_LIGHT: Colour = (44, 50, 60)
LINE: Colour = (72, 80, 94)
TEXT: Colour = (234, 232, 224)
MUTED: Colour = (156, 162, 172)
ACCENT: Colour = (246, 196, 84)
GOOD: Colour = (112, 204, 122)
BAD: Colour = (238, 92, 84)
WARNING: Colour = (244, 168, 62)
INFO: Colour = (108, 178, 244)
REACH: Colour = (124, 218, 255)
TONES: dict[str, Colour] = {"good": GOOD, "bad": BAD, "warning": WARNING, "info": INFO}


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """`a`, moved this share of the way to `b`."""
    return (
        round(a[0] + (b[0] - a[0]) * share),
        round(a[1] + (b[1] - a[1]) * share),
        round(a[2] + (b[2] - a[2]) * share),
    )


def shade(colour: Colour, light: float) -> Colour:
    """In warm light (up to 1) or cool shadow (down to -1)."""
    return mix(colour, (255, 250, 232), light) if light > 0 else mix(colour, (8, 10, 20), -light)


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


@dataclass(frozen=True, slots=True)
class SideStyle:
    name: str
    colour: Colour
    pattern: RimPattern
    emblem: str  # an icon's name

    @property
    def light(self) -> Colour:
        """For text on a dark panel."""
        return mix(self.colour, WHITE, 0.45)

    @property
    def dark(self) -> Colour:
        return shade(self.colour, -0.68)


SIDES = (
    SideStyle("red", (222, 62, 54), "plain", "side-triangle"),
    SideStyle("blue", (56, 132, 236), "quarters", "side-square"),
    SideStyle("gold", (236, 192, 48), "studs", "side-circle"),
    SideStyle("green", (62, 176, 88), "stripe", "side-diamond"),
    SideStyle("purple", (164, 98, 226), "teeth", "side-cross"),
    SideStyle("orange", (240, 130, 40), "halves", "side-chevron"),
    SideStyle("teal", (40, 190, 188), "morse", "side-hourglass"),
    SideStyle("white", (226, 226, 232), "thirds", "side-moon"),
)
NEUTRAL = SideStyle("neutral", (146, 142, 132), "none", "side-ring")


def side_style(index: int | None) -> SideStyle:
    """`None` is neutral. Past the eighth side, colours come round again with other rims and emblems."""
    if index is None or index < 0:
        return NEUTRAL
    lap, place = divmod(index, len(SIDES))
    paint, marks = SIDES[place], SIDES[(place + lap) % len(SIDES)]
    return SideStyle(paint.name, paint.colour, marks.pattern, marks.emblem) if lap else paint


@lru_cache(64)
def style_numbers(*sides: str) -> tuple[int, ...]:
    """Which style each wears. One named for a colour has it, and the rest go by their order as far as they can."""
    colours = {style.name: number for number, style in enumerate(SIDES)}
    worn: dict[int, int] = {}
    for place, side in enumerate(sides):
        if colour := next((word for word in side.casefold().split() if word in colours), ""):
            worn[place] = colours.pop(colour)
    claimed = set(worn.values())
    worn = {place: place for place in range(len(sides)) if place not in claimed} | worn
    spare = (number for number in count() if number not in worn.values())
    return tuple(worn[place] if place in worn else next(spare) for place in range(len(sides)))
