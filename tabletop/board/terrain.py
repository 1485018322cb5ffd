"""Pieces of terrain and their footprints, kept as they were drawn."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from tabletop.board.kinds import COVER_OF, KINDS, CoverClass, Material

Point = tuple[float, float]
Point3 = tuple[float, float, float]
DoorState = Literal["closed", "open", "locked"]
GROUP_TAG = "group:"


@dataclass(frozen=True, slots=True)
class Line:
    """A strip along these points, with flat ends and mitred joints."""

    points: tuple[Point, ...]
    thickness: float


@dataclass(frozen=True, slots=True)
class Polygon:
    corners: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    depth: float


@dataclass(frozen=True, slots=True)
class Circle:
    x: float
    y: float
    radius: float


Shape = Line | Polygon | Rect | Circle


@dataclass(frozen=True, slots=True)
class Piece:
    """Fills its footprint from `elevation` to `top`. `Piece.of` fills in the kind's presets."""

    id: str
    kind: str
    shape: Shape
    height: float
    material: Material
    cover: CoverClass
    elevation: float = 0.0
    # Rough ground: the cost of each inch. Something vaulted: the extra inches. None leaves it to `Going`.
    cost: float | None = None
    exempt: tuple[str, ...] = ()  # profiles that it doesn't slow
    state: DoorState = "closed"
    climbable: bool = False
    name: str = ""
    tags: tuple[str, ...] = ()
    pinned: bool = False  # the editor and the layout search leave it where it is

    @classmethod
    def of(cls, id: str, kind: str, shape: Shape, **overrides: Any) -> Piece:
        preset = KINDS[kind]
        material = overrides.get("material", preset.material)
        presets = {"height": preset.height, "material": material, "cover": COVER_OF[material]}
        return cls(id, kind, shape, **(presets | overrides))

    @property
    def top(self) -> float:
        return self.elevation + self.height

    @property
    def label(self) -> str:
        return self.name or self.kind

    @property
    def group(self) -> str | None:
        """The tag that it shares with the pieces that it was placed with."""
        return next((tag for tag in self.tags if tag.startswith(GROUP_TAG)), None)

    @property
    def own_tags(self) -> tuple[str, ...]:
        return tuple(tag for tag in self.tags if not tag.startswith(GROUP_TAG))

    def in_group(self, group: str | None) -> Piece:
        return replace(self, tags=(*self.own_tags, group) if group else self.own_tags)

    @property
    def is_open(self) -> bool:
        return self.kind == "door" and self.state == "open"

    @property
    def sight(self) -> Literal["solid", "screen", "clear"]:
        return "clear" if self.is_open else KINDS[self.kind].sight

    @property
    def movement(self) -> Literal["blocks", "vault", "rough", "free", "climb"]:
        return "free" if self.is_open else KINDS[self.kind].movement

    @property
    def bears(self) -> bool:
        return KINDS[self.kind].bears
