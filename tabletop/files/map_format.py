"""The keys of a map file, with their types and limits. Lengths here are in the file's own unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
)

from tabletop.board import KINDS
from tabletop.board.kinds import CoverClass, Material
from tabletop.board.layout import Ground, Unit
from tabletop.board.terrain import DoorState, Point
from tabletop.files.bounds import Name, Words
from tabletop.files.picture_names import Digest
from tabletop.files.tangles import check_length, check_untangled
from tabletop.reading import MOST_ENTRIES, MOST_FAULTS, Loose, Strict, match
from tabletop.words import fold

FORMAT = 1
LONGEST_SIDE = 1000  # inches
MOST = {"terrain": MOST_ENTRIES, "zone": 1000, "objective": 1000}
FURTHEST = 10_000  # any coordinate or length
SHAPES = ("line", "polygon", "rect", "circle")

Coordinate = Annotated[float, Field(strict=True, ge=-FURTHEST, le=FURTHEST, allow_inf_nan=False)]
Length = Annotated[float, Field(strict=True, gt=0, le=FURTHEST, allow_inf_nan=False)]
Amount = Annotated[float, Field(strict=True, ge=0, le=FURTHEST, allow_inf_nan=False)]
Texts = Annotated[tuple[Words, ...], Field(max_length=1000, fail_fast=True)]


def _listing(form: str, *lengths: int) -> BeforeValidator:
    def check(value: Any) -> Any:
        if not isinstance(value, list | tuple) or len(value) not in lengths:
            raise ValueError(f"must be {form}")
        return value

    return BeforeValidator(check)


def _points(least: int) -> BeforeValidator:
    def check(value: Any) -> Any:
        if not isinstance(value, list | tuple) or len(value) < least or isinstance(value[0], int | float):
            raise ValueError(f"must be a list of {least} or more points, each [x, y]")
        check_length(value)
        return value

    return BeforeValidator(check)


@dataclass
class Tally:
    """As the context for reading a map, it spares the work of finding faults that wouldn't be listed."""

    faults: int = 0
    scribbled: bool = False


def _until_full(entry: Any, read: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    tally = info.context or Tally()
    try:
        return read(entry) if tally.faults <= MOST_FAULTS else entry
    except ValidationError as error:
        tally.faults += error.error_count()
        raise


def _untangled(points: Sequence[Point], info: ValidationInfo) -> Sequence[Point]:
    tally = info.context or Tally()
    try:
        if not tally.scribbled:
            check_untangled(points)
    except ValueError:
        tally.scribbled = True
        raise
    return points


def _unit(value: Any) -> Any:
    spelled = {"inch": "in", "inches": "in", "centimetres": "cm", "centimeters": "cm"}
    return spelled.get(fold(value), value) if isinstance(value, str) else value


XY = Annotated[tuple[Coordinate, Coordinate], _listing("[x, y]", 2)]
Size = Annotated[tuple[Length, Length], _listing("[width, depth]", 2)]


class ShapeTable(Strict):
    line: Annotated[tuple[XY, ...], _points(2), AfterValidator(_untangled)] | None = None
    polygon: Annotated[tuple[XY, ...], _points(3), AfterValidator(_untangled)] | None = None
    rect: Annotated[tuple[Coordinate, Coordinate, Length, Length], _listing("[x, y, width, depth]", 4)] | None = None
    circle: Annotated[tuple[Coordinate, Coordinate, Length], _listing("[x, y, radius]", 3)] | None = None
    thickness: Length | None = None


class PieceTable(ShapeTable):
    kind: Annotated[str, AfterValidator(lambda kind: match(kind, KINDS, "kind"))]
    id: Name | None = None
    name: Words = ""
    height: Length | None = None
    elevation: Amount = 0.0
    material: Annotated[Material | None, Loose] = None
    cover: Annotated[CoverClass | None, Loose] = None
    cost: Amount | None = None
    exempt: Texts = ()
    state: Annotated[DoorState, Loose] = "closed"
    climbable: StrictBool = False
    tags: Texts = ()
    pinned: StrictBool = False

    @field_validator("cost")
    @classmethod
    def _no_short_cut(cls, cost: float | None, info: ValidationInfo) -> float | None:
        kind = KINDS.get(info.data.get("kind", ""))
        if kind and kind.movement == "rough" and cost is not None and cost < 1:
            raise ValueError("must be at least 1: it is what each inch of rough ground costs")
        return cost


class ZoneTable(ShapeTable):
    side: Words = ""
    name: Words = ""


class ObjectiveTable(Strict):
    name: Words = ""
    at: Annotated[tuple[Coordinate, ...], _listing("[x, y] or [x, y, z]", 2, 3)]


class PictureTable(Strict):
    file: str | None = None
    sha256: Digest = ""
    data: str | None = None  # base64, as a save carries it
    at: XY = (0.0, 0.0)
    size: Size | None = None


class MapTable(Strict):
    format: int = FORMAT
    name: Words | None = None
    unit: Annotated[Unit, Loose, BeforeValidator(_unit)] = "in"
    size: Size
    ground: Annotated[Ground, Loose] = "dirt"
    picture: PictureTable | None = None
    terrain: tuple[Annotated[PieceTable, WrapValidator(_until_full)], ...] = ()
    zone: tuple[Annotated[ZoneTable, WrapValidator(_until_full)], ...] = ()
    objective: tuple[ObjectiveTable, ...] = ()
