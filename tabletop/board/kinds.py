"""Terrain kinds: presets that a piece may override."""

from dataclasses import dataclass
from typing import Literal

STEP = 0.5  # inches that a figure steps up or down freely
ACROSS_BARRIER = 1.0  # inches between two figures that are in contact, as they touch one barricade or fence

CoverClass = Literal["soft", "light", "hard"]
Material = Literal["brick", "cloth", "concrete", "earth", "foliage", "glass", "metal", "rock", "smoke", "water", "wood"]
COVER_OF: dict[Material, CoverClass] = {
    "brick": "hard", "cloth": "soft", "concrete": "hard", "earth": "hard", "foliage": "soft", "glass": "soft",
    "metal": "light", "rock": "hard", "smoke": "soft", "water": "soft", "wood": "light",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Kind:
    sight: Literal["solid", "screen", "clear"]
    movement: Literal["blocks", "vault", "rough", "free", "climb"]
    height: float
    material: Material
    thickness: float = 0.2
    bears: bool = False  # figures may stand on its top


KINDS: dict[str, Kind] = {
    "wall": Kind("solid", "blocks", 4, "concrete"),
    "block": Kind("solid", "blocks", 2, "concrete", thickness=1, bears=True),
    "floor": Kind("solid", "blocks", 0.2, "concrete", thickness=2, bears=True),
    "barricade": Kind("solid", "vault", 0.9, "concrete", thickness=0.4),
    "door": Kind("solid", "blocks", 4, "wood"),
    "window": Kind("clear", "blocks", 4, "glass"),
    "fence": Kind("screen", "vault", 1.2, "metal", thickness=0.1),
    "woods": Kind("screen", "rough", 4, "foliage", thickness=2),
    "rubble": Kind("screen", "rough", 0.6, "rock", thickness=2),
    "crater": Kind("screen", "rough", 0.5, "earth", thickness=2),
    "smoke": Kind("screen", "free", 3, "smoke", thickness=2),
    "water": Kind("clear", "rough", 0.05, "water", thickness=2),
    "ladder": Kind("clear", "climb", 3, "metal", thickness=0.4),
    "stairs": Kind("clear", "climb", 3, "concrete", thickness=1.5),
}
