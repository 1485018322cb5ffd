"""Universal VTT files (.dd2vtt, .uvtt, .df2vtt) into boards."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath
from typing import Annotated

import shapely
from pydantic import BaseModel, ConfigDict, Field

from tabletop.board import Board, Figure, Line, Picture, Piece, Point, Polygon, Shape
from tabletop.files.bounds import LONGEST_NAME
from tabletop.files.map_format import LONGEST_SIDE, MOST
from tabletop.files.map_reading import usual_ids
from tabletop.files.nearby import beside
from tabletop.files.picture_names import unproven
from tabletop.files.pictures import PICTURE_LIMIT, TooLarge, check_picture, decode_picture, read_picture
from tabletop.files.tangles import check_untangled
from tabletop.files.welding import Polyline, chained, loose_ends, points_of, tidied, welded
from tabletop.reading import Source, read_json, refusal, validate
from tabletop.words import capitalised, counted

WELD = 0.05  # grid squares; map makers' wall ends miss by up to 0.042
THICKNESS = 0.1
SQUARE, SMALLEST_SQUARE, LARGEST_SQUARE = 1.5, 0.05, 100.0  # inches
MOST_VALUES = 500_000  # about half as many points
USUAL_BASE = Figure(0, 0).base
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


class _Foreign(BaseModel):
    """Other programs add keys of their own, so unknown ones are passed over."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class _Point(_Foreign):
    x: Annotated[float, Field(ge=-1e6, le=1e6)]
    y: Annotated[float, Field(ge=-1e6, le=1e6)]


class _Size(_Foreign):
    x: Annotated[float, Field(ge=0.01)]
    y: Annotated[float, Field(ge=0.01)]


class _Resolution(_Foreign):
    map_origin: _Point | None = None
    map_size: _Size


class _Portal(_Foreign):
    bounds: Annotated[list[_Point], Field(min_length=2)]
    closed: bool = True


class _File(_Foreign):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def import_uvtt(path: Source, square: float = SQUARE) -> tuple[Board, list[str]]:
    """The board, with `square` inches to a grid square; and what it holds, then what was mended or guessed."""
    if not SMALLEST_SQUARE <= square <= LARGEST_SQUARE:
        raise refusal(path, f"a grid square must be {SMALLEST_SQUARE:g} to {LARGEST_SQUARE:g} in, not {square:g}")
    file = _read(path)
    grid = file.resolution.map_size
    size = (round(grid.x * square, 4), round(grid.y * square, 4))
    if max(size) > LONGEST_SIDE:
        cause = f"the board would be {size[0]:g} by {size[1]:g} in, and the limit is {LONGEST_SIDE:,} a side"
        raise refusal(path, f"{cause}; choose a smaller square", "resolution, map_size")
    notes: list[str] = []
    try:
        picture = _picture(file.image or "", Path(path).parent, size, notes)
        lines = _lines(file, square, size, notes)
    except ValueError as error:
        raise refusal(path, str(error)) from None
    pieces = _pieces(lines)
    counts = [counted(sum(role == kind for role, _ in lines), kind) for kind in ("wall", "object", "door", "window")]
    summary = f"{size[0]:g} by {size[1]:g} in at {square:g} in a square: {', '.join(counts)}"
    name = capitalised(re.sub(r"[-_\s]+", " ", Path(path).stem).strip())
    board = Board(name[:LONGEST_NAME], size, pieces, picture=picture)
    return board, [summary, *notes, *_guesses(lines, square)]


def _read(path: Source) -> _File:
    data = read_json(path, PICTURE_LIMIT, MOST_VALUES)
    if not isinstance(data, dict) or "resolution" not in data:
        raise refusal(path, "not a Universal VTT file: it has no 'resolution'")
    if isinstance(version := data.get("format"), int | float) and version >= 2:
        raise refusal(path, "this format is newer than the 0.2 to 1.x that Tabletop reads", "format")
    return validate(_File, data, path)


def _picture(text: str, folder: Path, size: Point, notes: list[str]) -> Picture | None:
    if not (text := text.strip()):
        notes.append("The file holds no picture.")
        return None
    try:
        if text[-5:].lower().endswith(_PICTURE_SUFFIXES):  # a path on its maker's machine: only the name is of use
            name = PureWindowsPath(text[-255:]).name
            data: bytes = unproven(read_picture(folder, name), beside(folder, name))
        else:
            data = decode_picture(text.partition(",")[2] if text.startswith("data:") else text)
        _, (width, height) = check_picture(data)
    except TooLarge:
        raise
    except ValueError as error:
        notes.append(f"Left the picture out: {error}.")
        return None
    if not math.isclose(width / height, size[0] / size[1], rel_tol=0.02):
        notes.append("The picture is not the shape of the grid, so it was stretched: check that the walls lie on it.")
    return Picture(data, (0.0, 0.0), size)


def _lines(file: _File, square: float, size: Point, notes: list[str]) -> list[tuple[str, Polyline]]:
    """Each wall, object, door and window, in inches, welded and clipped to the board."""
    origin = file.resolution.map_origin or _Point(x=0, y=0)
    drawn = {
        "wall": file.line_of_sight or [],
        "object": file.objects_line_of_sight or [],
        "door": [portal.bounds for portal in file.portals or () if portal.closed],
        "window": [portal.bounds for portal in file.portals or () if not portal.closed],
    }
    reach = WELD * square
    near: list[tuple[str, Polyline]] = []
    empty = outside = clipped = 0
    for role, listed in drawn.items():
        kept = []
        for points in listed:
            check_untangled([(p.x, p.y) for p in points])
            line = tidied([(round((p.x - origin.x) * square, 4), round((p.y - origin.y) * square, 4)) for p in points])
            on_board = _clip(line, size)
            empty += not line
            outside += bool(line) and not on_board
            clipped += bool(on_board) and on_board != [line]
            kept += on_board if on_board == [line] else _clip(line, size, 2 * reach)  # a gap outside may reach inside
            _within_limit(len(near) + (role != "wall") * len(kept))
        if role == "wall":
            _within_limit(loose_ends(kept) // 2)  # chaining is slow, and joins none of these
        near += [(role, line) for line in (chained(kept) if role == "wall" else kept)]
    _within_limit(len(near))
    joined, gaps = welded([line for _, line in near], size, reach, buried=0.4 * THICKNESS)
    lines = [(role, part) for (role, _), line in zip(near, joined, strict=True) for part in _clip(tidied(line), size)]
    _within_limit(len(lines))
    for _, line in lines:  # chaining makes longer ones
        check_untangled(line)
    for number, note in (
        (gaps, f"Welded {counted(gaps, 'end')} that missed by up to {WELD:g} of a square."),
        (clipped, f"Clipped {counted(clipped, 'line')} at the picture's edge."),
        (outside, f"Dropped {counted(outside, 'line')} outside the picture."),
        (empty, f"Dropped {counted(empty, 'line')} of no length."),
    ):
        if number:
            notes.append(note)
    return lines


def _within_limit(pieces: int) -> None:
    if pieces > MOST["terrain"]:
        raise ValueError(f"it has too many walls and doors; the limit is {MOST['terrain']:,}")


def _clip(line: Polyline, size: Point, margin: float = 1e-6) -> list[Polyline]:
    """The parts on the board. The least margin keeps a wall that runs along the rim."""
    left, right, bottom = -margin, size[0] + margin, size[1] + margin
    if all(left <= x <= right and left <= y <= bottom for x, y in line):
        return [line] if line else []
    parts = shapely.get_parts(shapely.clip_by_rect(shapely.LineString(line), left, left, right, bottom))
    return [kept for part in parts if (kept := tidied([(round(x, 4), round(y, 4)) for x, y in points_of(part)]))]


def _pieces(lines: Sequence[tuple[str, Polyline]]) -> tuple[Piece, ...]:
    tree = shapely.STRtree([shapely.LineString(line) for _, line in lines])
    kinds = ["wall" if role == "object" else role for role, _ in lines]
    pieces = []
    for (role, line), kind, id in zip(lines, kinds, usual_ids(kinds), strict=True):
        shape: Shape = Line(tuple((round(x, 4) + 0.0, round(y, 4) + 0.0) for x, y in line), THICKNESS)
        if role == "object" and line[0] == line[-1] and len(line) > 3:
            outline = shapely.Polygon(line)
            # A pillar is solid, so that nobody is placed in it. An outline with walls inside is a room.
            if outline.is_valid and not len(tree.query(outline, "contains_properly")):
                solid = shapely.get_parts(outline.buffer(THICKNESS / 2, join_style="mitre", mitre_limit=2))[0].exterior
                shape = Polygon(tuple((round(x, 4), round(y, 4)) for x, y in points_of(solid)[:-1]))
        pieces.append(Piece.of(id, kind, shape, tags=("object",) if role == "object" else ()))
    return tuple(pieces)


def _guesses(lines: Sequence[tuple[str, Polyline]], square: float) -> Iterator[str]:
    if lines:
        yield f"The format has no heights: everything is 4 in high and {THICKNESS:g} in thick."
    if windows := sum(role == "window" for role, _ in lines):
        yield f"Took {counted(windows, 'open portal')} for windows. Some programs mean open doors: switch those."
    widths = [math.dist(line[0], line[-1]) for role, line in lines if role == "door"]
    if narrow := [width for width in widths if width < USUAL_BASE]:
        warning = f"Warning: {counted(len(narrow), 'door')} too narrow for a 32 mm base (least {min(narrow):.2f} in)."
        needed = math.ceil(square * USUAL_BASE / max(min(narrow), 1e-3) * 20) / 20
        yield warning + (f" A square of {needed:g} in would fit all." if needed <= 4 * square else "")
