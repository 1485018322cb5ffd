import base64
import io
import json
import math
import random
from itertools import pairwise
from pathlib import Path

import pytest
import shapely
from PIL import Image
from typer.testing import CliRunner

from tabletop import FileError, Table, load_map
from tabletop.board import Line
from tabletop.cli import app
from tabletop.files.maps import board_from_table, board_to_table
from tabletop.files.uvtt import import_uvtt
from tabletop.geometry.shapes import footprint
from tests.scenes import man


def xy(*points):
    return [{"x": x, "y": y} for x, y in points]


def drawing(*walls, origin=(0, 0), size=(10, 10), doors=(), **more):
    return {
        "format": 0.3,
        "resolution": {"map_origin": xy(origin)[0], "map_size": xy(size)[0], "pixels_per_grid": 8},
        "line_of_sight": [xy(*wall) for wall in walls],
        "portals": [{"bounds": xy(*ends), "closed": closed} for *ends, closed in doors],
    } | more


def png():
    data = io.BytesIO()
    Image.new("RGB", (80, 80)).save(data, "PNG")
    return data.getvalue()


@pytest.fixture
def written(tmp_path):
    def write(data):
        (tmp_path / "inn.dd2vtt").write_text(json.dumps(data))
        return tmp_path / "inn.dd2vtt"

    return write


def test_the_origin_shifts_everything(written):
    data = drawing(
        [(4, 3), (4, 8)], origin=(2, 3), doors=[((6, 4), (8, 4), True)], objects_line_of_sight=[xy((9, 9), (9, 11))]
    )
    board, _ = import_uvtt(written(data), square=1)
    assert [(piece.kind, piece.shape, piece.height) for piece in board.pieces] == [
        ("wall", Line(((2, 0), (2, 5)), 0.1), 4),
        ("wall", Line(((7, 6), (7, 8)), 0.1), 4),
        ("door", Line(((4, 1), (6, 1)), 0.1), 4),
    ]


def test_an_object_blocks_sight_and_nobody_stands_in_it(written):
    pillar = xy((4, 4), (6, 4), (6, 6), (4, 6), (4, 4.008))
    table = Table(import_uvtt(written(drawing(objects_line_of_sight=[pillar])), square=1)[0])
    assert not table.sight(man(2, 5), man(8, 5)).visible
    assert not table.fits(man(5, 5))


def test_a_closed_portal_is_a_door_and_an_open_one_a_window(written):
    board, summary = import_uvtt(written(drawing(doors=[((5, 0), (5, 4), True), ((5, 6), (5, 10), False)])), square=1)
    assert [piece.kind for piece in board.pieces] == ["door", "window"]
    assert [Table(board).sight(man(2, y), man(8, y)).visible for y in (2, 8)] == [False, True]
    assert "Took 1 open portal for windows" in " ".join(summary)


def test_the_summary_tells_what_was_mended(written):
    walls = [(1, 1), (4, 1)], [(4.04, 1), (14, 1)], [(20, 20), (30, 20)], [(3, 3), (3, 3)], [(0, 5), (0, 9)]
    board, summary = import_uvtt(written(drawing(*walls, doors=[((5, 5), (5, 5.7), True)])))
    assert summary == [
        "15 by 15 in at 1.5 in a square: 3 walls, 0 objects, 1 door, 0 windows",
        "The file holds no picture.",
        "Welded 1 end that missed by up to 0.05 of a square.",
        "Clipped 1 line at the picture's edge.",
        "Dropped 1 line outside the picture.",
        "Dropped 1 line of no length.",
        "The format has no heights: everything is 4 in high and 0.1 in thick.",
        "Warning: 1 door too narrow for a 32 mm base (least 1.05 in). A square of 1.8 in would fit all.",
    ]
    assert max(x for piece in board.pieces for x, _ in piece.shape.points) == 15


def test_a_picture_is_held_in_the_file_or_lies_beside_it(written, tmp_path):
    encoded = base64.b64encode(png()).decode()
    (tmp_path / "inn.png").write_bytes(png())
    for image in (encoded, f"data:image/png;base64,{encoded}", r"C:\Maps\inn.png"):
        picture = import_uvtt(written(drawing(image=image)))[0].picture
        assert (picture.data, picture.at, picture.size) == (png(), (0, 0), (15, 15))


def test_a_file_cannot_pull_in_a_picture_from_elsewhere(tmp_path):
    (tmp_path / "private.png").write_bytes(png())
    (folder := tmp_path / "maps").mkdir()
    for image in ("../private.png", str(tmp_path / "private.png"), "AAAA"):
        (folder / "inn.uvtt").write_text(json.dumps(drawing(image=image)))
        board, summary = import_uvtt(folder / "inn.uvtt")
        assert board.picture is None
        assert summary[1].startswith("Left the picture out")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(drawing([(1, 1), (2, 2)]))[:-30], "cut off"),
        ("[" * 100_000, "nested too deeply"),
        ("[1]", "not a Universal VTT file"),
        ("[" + "0," * 600_000 + "0]", "holds too much"),
        (json.dumps(drawing(format=2.0)), "newer"),
        (json.dumps(drawing([(1, 1), (math.nan, 2)])), "line_of_sight 1, item 2, x: must be a finite number"),
        (json.dumps(drawing(size=(900, 9))), "choose a smaller square"),
        (json.dumps(drawing(*([(1, 1 + i / 1e4), (9, 2 + i / 1e4)] for i in range(2000)))), "on top of each other"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_bad_file_names_the_cause(tmp_path, text, cause):
    (tmp_path / "bad.uvtt").write_text(text)
    with pytest.raises(FileError, match=cause):
        import_uvtt(tmp_path / "bad.uvtt")


def test_the_command_writes_a_map_and_replaces_nothing_unasked(written, tmp_path):
    source, target = written(drawing([(1, 1), (4, 1)], image=base64.b64encode(png()).decode())), tmp_path / "inn.toml"

    def run(*options):
        return CliRunner().invoke(app, ["import", str(source), *map(str, options)], catch_exceptions=False)

    assert run("-o", target, "--square", 2).exit_code == 0
    assert load_map(target) == import_uvtt(source, 2)[0]
    assert "--force" in run("-o", target).stderr
    assert "being read" in run("-o", source, "--force").stderr
    assert "a grid square must be" in run("-o", target, "--force", "--square", "nan").stderr
    assert load_map(target).size == (20, 20)
    assert json.loads(run("-o", target, "--force", "--json").stdout)["size"] == [15, 15]
    assert CliRunner().invoke(app, ["check", str(source), str(target)]).exit_code == 0


def assert_rooms_stay_apart(data, board, square, miss):
    """Rooms that the file parts, but for gaps of `miss` squares, are parted by terrain; and no wall is made up."""
    origin = data["resolution"]["map_origin"]
    drawn = [*data["line_of_sight"], *data.get("objects_line_of_sight", ()), *(p["bounds"] for p in data["portals"])]
    lines = shapely.MultiLineString(
        [[((p["x"] - origin["x"]) * square, (p["y"] - origin["y"]) * square) for p in line] for line in drawn]
    )
    table = shapely.box(0, 0, *board.size)
    terrain = shapely.union_all([footprint(piece.shape) for piece in board.pieces])
    assert lines.buffer(0.05 * square + 0.3).covers(terrain) or terrain.is_empty
    rooms = shapely.get_parts(table.difference(lines.buffer(miss * square / 2)).buffer(0))
    spots = [core.representative_point() for room in rooms if not (core := room.buffer(-0.2 * square)).is_empty]
    # Shrunk by a hair, so that two walls which meet exactly count as joined.
    for space in shapely.get_parts(table.difference(terrain).buffer(-1e-7)):
        assert shapely.contains(space, spots).sum() <= 1
    return len(spots)


@pytest.mark.parametrize("seed", range(25))
def test_sloppily_drawn_rooms_do_not_leak(written, seed):
    rng = random.Random(seed)
    turn, square = rng.choice([0, rng.uniform(0, math.tau)]), rng.choice([1, 1.5, 4])
    cos, sin = math.cos(turn), math.sin(turn)

    def near(x, y):
        x, y = x + rng.uniform(-0.016, 0.016), y + rng.uniform(-0.016, 0.016)
        return (8 + x * cos - y * sin, 9 + x * sin + y * cos)

    walls, doors = [], []
    for at in (-6, -2, 2, 6):
        for flip in (1, -1):
            cuts = sorted({-6, 6, *rng.sample(range(-5, 6), rng.randint(0, 5))})
            for start, stop in pairwise(cuts):
                ends = [near(*(at, way)[::flip]) for way in (start, stop)][:: rng.choice([1, -1])]
                if rng.random() < 0.2:
                    doors.append((*ends, rng.random() < 0.7))
                else:
                    walls += [rng.choice([ends, [ends[0], *ends]]), *rng.choice([[], [], [[ends[0]] * 2], [ends]])]
    data = drawing(*walls, origin=(rng.uniform(0, 4), rng.uniform(1, 5)), size=(13, 13), doors=doors)
    board, _ = import_uvtt(written(data), square)
    assert assert_rooms_stay_apart(data, board, square, 0.048) >= 9


def test_any_scribble_imports_as_a_map_that_reads_back(written):
    rng = random.Random(1)
    for _ in range(150):
        spread = rng.choice([1e-9, 0.03, 0.2, 12, 1e6])

        def scribble(least, spread=spread):
            return [
                tuple(rng.choice([0, 5, 10, 10.01, rng.uniform(-spread, spread)]) for _ in "xy")
                for _ in range(rng.randint(least, 5))
            ]

        rings = [xy(*line, *line[:1]) for line in (scribble(0), scribble(0))]
        doors = [(*scribble(2), rng.random() < 0.5) for _ in range(rng.randint(0, 3))]
        data = drawing(*(scribble(0) for _ in range(rng.randint(0, 6))), doors=doors, objects_line_of_sight=rings)
        board, _ = import_uvtt(written(data), rng.choice([0.05, 1.5, 100]))
        again = board_from_table(board_to_table(board), "map")
        assert (again, again.notices) == (board, ())
        assert all(footprint(piece.shape).is_valid for piece in board.pieces)


@pytest.mark.parametrize("path", sorted(Path("../shared/uvtt").glob("*.dd2vtt")), ids=lambda path: path.stem)
def test_real_files_do_not_leak(path):
    data = json.loads(path.read_bytes())
    board, _ = import_uvtt(path)
    assert (board.picture is not None) == bool(data["image"])
    assert assert_rooms_stay_apart(data, board, 1.5, 0.05) >= 1


def test_a_board_is_named_after_its_file(tmp_path):
    (path := tmp_path / "lich-tomb_2.dd2vtt").write_text(json.dumps(drawing()))
    assert import_uvtt(path)[0].name == "Lich tomb 2"
