"""A map file's tables into a Board."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from tabletop.board import KINDS, Board, Circle, Line, Objective, Picture, Piece, Polygon, Rect, Shape, Zone
from tabletop.board.layout import CM_PER_INCH
from tabletop.files.gathering import Gathering
from tabletop.files.map_format import FORMAT, LONGEST_SIDE, MOST, SHAPES, MapTable, PieceTable, ShapeTable, Tally
from tabletop.files.picture_names import picture_named
from tabletop.files.pictures import check_picture, decode_picture
from tabletop.reading import FileError, Location, Places, Source, check_format, refusal, too_many, validate

ZONE_THICKNESS = 1.0
Scale = Callable[[float], float]


def from_cm(length: float) -> float:
    return round(length / CM_PER_INCH, 12)  # so that 152.4 cm is 60 in, and not a hair more


def board_from_table(data: Any, source: Source, folder: Path | None = None, place: str = "") -> Board:
    """`folder` is where its picture file may lie; `place` is where the map lies in a larger file."""
    if not isinstance(data, Mapping):
        raise refusal(source, "a map must be a table of keys", place)
    if not data and not place:
        raise refusal(source, "the file is empty")
    check_format(data, FORMAT, source)
    found, pixels = Gathering(data, source, place), None
    for key, most in MOST.items():
        if isinstance(entries := data.get(key), list | tuple) and len(entries) > most:
            found.note([((key,), too_many(len(entries), most))])
    found.finish()
    with found.at():
        table = validate(MapTable, data, source, Tally(), place)
    found.note(chain(_size_faults(data, source), _entry_faults(data)))
    with found.at("picture", "file"):
        pixels = _picture_bytes(data.get("picture"), folder)
    found.finish()
    return _board(table, Path(source).stem, pixels, found.places)


# These checks span several keys. They read the raw data, so that one fault doesn't hide another.


def _size_faults(data: Mapping[str, Any], source: Source) -> Iterator[tuple[Location, str]]:
    with suppress(FileError):  # reported with the rest
        head = validate(MapTable, {key: data[key] for key in ("size", "unit") if key in data}, source)
        if max(map(_scale(head), head.size)) > LONGEST_SIDE:
            limit = f"{LONGEST_SIDE:,} in ({LONGEST_SIDE * CM_PER_INCH:,.0f} cm)"
            yield ("size",), f"a side may be at most {limit}"


def _entry_faults(data: Mapping[str, Any]) -> Iterator[tuple[Location, str]]:
    ids: dict[str, int] = {}
    for key in ("terrain", "zone"):
        entries = data.get(key)
        for index, entry in enumerate(entries if isinstance(entries, list | tuple) else ()):
            if not isinstance(entry, Mapping):
                continue
            shapes = [shape for shape in SHAPES if entry.get(shape) is not None]
            if not shapes:
                yield (key, index), "needs a shape: line, polygon, rect or circle"
            elif len(shapes) > 1:
                yield (key, index), f"has {' and '.join(shapes)}; keep one shape"
            if key == "zone" and "side" not in entry and "name" not in entry:
                yield (key, index), "needs a side or a name"
            if key == "terrain" and isinstance(id := entry.get("id"), str):
                first = ids.setdefault(id.strip(), index)
                if first != index:
                    yield (key, index, "id"), f"terrain {first + 1} already has this id"


def _picture_bytes(table: Any, folder: Path | None) -> bytes | None:
    if not isinstance(table, Mapping):
        return None
    file, encoded = table.get("file"), table.get("data")
    if (file is None) == (encoded is None):
        raise ValueError(
            "needs 'file', the name of a picture beside the map" + (", or 'data', not both" if file else "")
        )
    if isinstance(encoded, str):
        check_picture(pixels := decode_picture(encoded))
        return pixels
    digest = str(table.get("sha256", "")).strip().lower()
    return picture_named(file.strip(), folder, [digest]) if isinstance(file, str) else None


def _scale(table: MapTable) -> Scale:
    return from_cm if table.unit == "cm" else float


def _board(table: MapTable, default_name: str, pixels: bytes | None, places: Places) -> Board:
    inches = _scale(table)
    notices = []

    def has_area(key: str, index: int, shape: Shape) -> bool:
        if lack := _lack(shape):
            notices.append(f"{places.name(key, index)}: has no {lack}, so it was dropped")
        return not lack

    pieces = []
    for index, (entry, id) in enumerate(zip(table.terrain, piece_ids(table.terrain), strict=True)):
        piece = _piece(entry, id, inches)
        if has_area("terrain", index, piece.shape):
            pieces.append(piece)
        if entry.thickness is not None and entry.line is None:
            notices.append(f"{places.name('terrain', index, 'thickness')}: only a line has one; ignored")
        if entry.state != "closed" and entry.kind != "door":
            notices.append(f"{places.name('terrain', index, 'state')}: only a door has one; ignored")
    zones = [Zone(zone.side, _shape(zone, ZONE_THICKNESS, inches), zone.name) for zone in table.zone]
    zones = [zone for index, zone in enumerate(zones) if has_area("zone", index, zone.shape)]
    objectives = []
    for objective in table.objective:
        x, y, z = map(inches, (*objective.at, 0.0)[:3])
        objectives.append(Objective(objective.name, (x, y, z)))
    picture = None
    if table.picture and pixels:
        x, y, width, depth = map(inches, (*table.picture.at, *(table.picture.size or table.size)))
        picture = Picture(pixels, (x, y), (width, depth))
    elif table.picture:
        notices.append(f"{places.name('picture')}: it was left out when this file was saved")
    return Board(
        name=default_name if table.name is None else table.name,
        size=(inches(table.size[0]), inches(table.size[1])),
        pieces=tuple(pieces),
        zones=tuple(zones),
        objectives=tuple(objectives),
        unit=table.unit,
        ground=table.ground,
        picture=picture,
        notices=tuple(notices),
    )


def usual_ids(kinds: Sequence[str]) -> Iterator[str]:
    """`wall-3` for the third wall."""
    seen: Counter[str] = Counter()
    for kind in kinds:
        seen[kind] += 1
        yield f"{kind}-{seen[kind]}"


def piece_ids(entries: Sequence[PieceTable]) -> Iterator[str]:
    taken = {entry.id for entry in entries}
    for entry, usual in zip(entries, usual_ids([entry.kind for entry in entries]), strict=True):
        while entry.id is None and usual in taken:
            usual += "b"
        yield entry.id or usual


def _piece(entry: PieceTable, id: str, inches: Scale) -> Piece:
    preset = KINDS[entry.kind]
    overrides = {
        "height": entry.height and inches(entry.height),
        "material": entry.material,
        "cover": entry.cover,
        # A vault's cost is a length; rough ground's is a ratio.
        "cost": inches(entry.cost) if entry.cost and preset.movement == "vault" else entry.cost,
    }
    return Piece.of(
        id,
        entry.kind,
        _shape(entry, preset.thickness, inches),
        elevation=inches(entry.elevation),
        exempt=entry.exempt,
        state=entry.state,
        climbable=entry.climbable,
        name=entry.name,
        tags=entry.tags,
        pinned=entry.pinned,
        **{key: value for key, value in overrides.items() if value is not None},
    )


def _shape(entry: ShapeTable, thickness: float, inches: Scale) -> Shape:
    if entry.rect:
        return Rect(*map(inches, entry.rect))
    if entry.circle:
        return Circle(*map(inches, entry.circle))
    points = tuple((inches(x), inches(y)) for x, y in entry.line or entry.polygon or ())
    if entry.polygon:
        return Polygon(points)
    return Line(points, inches(entry.thickness) if entry.thickness else thickness)


def _lack(shape: Shape) -> str:
    """What a shape that covers nothing is short of."""
    if isinstance(shape, Line):
        return "" if any(math.dist(shape.points[0], point) > 1e-6 for point in shape.points) else "length"
    if isinstance(shape, Polygon):
        ax, ay = first = shape.corners[0]
        bx, by = next((corner for corner in shape.corners if corner != first), first)
        return "" if any((bx - ax) * (y - ay) != (by - ay) * (x - ax) for x, y in shape.corners) else "area"
    return ""
