import io
import json
import math
import os
import struct
import zlib
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image
from pytest import approx

from tabletop import Board, FileError, Piece, load_map, paths
from tabletop.board import KINDS, Circle, Line, Objective, Picture, Polygon, Rect, Zone
from tabletop.board.kinds import COVER_OF
from tabletop.board.layout import Ground
from tabletop.files.maps import board_from_table, board_to_table, save_map
from tabletop.files.writing import write_atomically

TYPED = """\
# Our club's table
name = "Pump house"   # since 1999
size = [60, 44]

# ---- Buildings ----

# The long wall
[[terrain]]
kind = "Wall"
line = [
  [10, 10],  # the corner by the gate
  [10, 20],
]
height = 4  # as built

# The upper floor
[[terrain]]
kind = "floor"
rect = [10, 10, 6, 10]
elevation = 2.8  # measured

[[zone]]  # deploy here
side = "red"
polygon = [[0, 0], [12, 0], [12, 44], [0, 44]]

# The shed
[[terrain]]
kind = "wall"
circle = [40, 30, 2]

[[objective]]
name = "Pump"
at = [30, 22]
# The end
"""


@pytest.fixture
def typed(tmp_path):
    def write(text):
        path = tmp_path / "map.toml"
        path.write_bytes(text.encode())
        return path

    return write


def faults(path):
    with pytest.raises(FileError) as caught:
        load_map(path)
    return [f"{fault.place}: {fault.cause}" for fault in caught.value.faults]


def picture(form="PNG", colour="red"):
    data = io.BytesIO()
    Image.new("RGB", (64, 64), colour).save(data, form)
    return data.getvalue()


def test_a_typed_map(typed):
    board = load_map(typed(TYPED))
    assert [piece.id for piece in board.pieces] == ["wall-1", "floor-1", "wall-2"]
    assert board.pieces[0] == Piece.of("wall-1", "wall", Line(((10, 10), (10, 20)), 0.2))
    assert board.pieces[1].top == approx(3)
    assert board.objectives == (Objective("Pump", (30, 22, 0)),)
    assert load_map(typed("\ufeff" + TYPED.replace("\n", "\r\n").replace('"floor"', '" FLOOR "'))) == board


def test_centimetres_convert_but_presets_and_ratios_do_not(typed):
    board = load_map(
        typed(
            'unit = " CM"\nsize = [152.4, 254]\nterrain = [\n'
            '{kind = "fence", line = [[0, 0], [25.4, 0]], cost = 5.08, elevation = 2.54},\n'
            '{kind = "woods", circle = [25.4, 25.4, 5.08], cost = 3, height = 12.7}]'
        )
    )
    fence, woods = board.pieces
    assert (board.size, board.name) == ((60, 100), "map")
    assert (fence.shape, fence.cost, fence.elevation, fence.height) == (
        Line(((0, 0), (10, 0)), 0.1),
        2,
        1,
        1.2,
    )
    assert (woods.shape, woods.cost, woods.height) == (Circle(10, 10, 2), 3, 5)


def test_every_fault_at_once_in_the_files_order(typed):
    assert faults(
        typed(
            'size = [2000, 44]\n[[terrain]]\nkind = "wal"\nid = "a"\nline = [1, 2]\n'
            '[[terrain]]\nkind = "block"\nname = "Pump"\nid = "a"\nheigth = 2\n'
            '[[terrain]]\nkind = "door"\nrect = [1, 1, nan, 1]\nstate = "ajar"\nheight = true\n'
        )
    ) == [
        "line 1, size: a side may be at most 1,000 in (2,540 cm)",
        "line 3, terrain 1, kind: unknown kind 'wal'; did you mean 'wall'?",
        "line 5, terrain 1, line: must be a list of 2 or more points, each [x, y]",
        'line 6, terrain 2 ("Pump"): needs a shape: line, polygon, rect or circle',
        'line 9, terrain 2 ("Pump"), id: terrain 1 already has this id',
        "line 10, terrain 2 (\"Pump\"), heigth: unknown key 'heigth'; did you mean 'height'?",
        "line 13, terrain 3, rect 3: must be a finite number, not nan",
        "line 14, terrain 3, state: unknown state 'ajar'; choose from closed, open, locked",
        "line 15, terrain 3, height: must be a number, not true",
    ]


def test_what_covers_nothing_is_dropped_with_a_notice(typed):
    board = load_map(
        typed(
            'size = [30, 30]\n[[terrain]]\nkind = "wall"\nline = [[3, 3], [3, 3]]\n'
            '[[terrain]]\nkind = "block"\npolygon = [[0, 0], [1, 1], [2, 2]]\n'
            '[[terrain]]\nkind = "block"\npolygon = [[0, 0], [4, 4], [4, 0], [0, 4]]\n'
        )
    )
    assert [piece.id for piece in board.pieces] == ["block-2"]
    assert board.notices == (
        "line 2, terrain 1: has no length, so it was dropped",
        "line 5, terrain 2: has no area, so it was dropped",
    )


def test_limits(typed):
    entry = {"kind": "block", "rect": [1, 1, 1, 1]}
    assert len(board_from_table({"size": [1000, 1000], "terrain": [entry] * 20_000}, "big").by_id) == 20_000
    with pytest.raises(FileError, match="the limit is 20,000"):
        board_from_table({"size": [9, 9], "terrain": [entry] * 20_001}, "big")
    with pytest.raises(FileError, match="cost: must be at least 1"):
        board_from_table({"size": [9, 9], "terrain": [entry | {"kind": "woods", "cost": 0.5}]}, "map")
    assert "newer" in faults(typed("format = 2\nhexes = true"))[0]


def test_vast_or_tangled_shapes_are_refused(typed):
    def star(points, stride):
        turns = [math.tau * stride * i / points for i in range(points)]
        return {"size": [9, 9], "terrain": [{"kind": "block", "polygon": [[math.cos(t), math.sin(t)] for t in turns]}]}

    assert board_from_table(star(501, 2), "map").pieces
    with pytest.raises(FileError, match="crosses itself over 2,000 times"):
        board_from_table(star(501, 250), "map")
    with pytest.raises(FileError, match="the limit is 50,000"):
        board_from_table(star(50_001, 1), "map")
    assert faults(typed("[[terrain]]\n" * 20_001)) == ["terrain: has 20,001 entries; the limit is 20,000"]


def test_a_generated_id_never_takes_a_typed_one():
    entry = {"kind": "wall", "rect": [1, 1, 1, 1]}
    assert len(board_from_table({"size": [9, 9], "terrain": [entry, entry | {"id": "wall-1"}]}, "map").by_id) == 2


def numbers(low, high):
    return st.floats(low, high).map(lambda number: round(number, 9))


places, lengths = numbers(-50, 500), numbers(0.01, 50)
words = st.text(st.characters(codec="utf-8"), max_size=8).map(str.strip)
shapes = st.one_of(
    st.builds(Rect, places, places, lengths, lengths),
    st.builds(Circle, places, places, lengths),
    st.builds(lambda x, y, w: Line(((x, y), (x, 501)), w), places, places, lengths | st.just(0.2)),
    st.builds(lambda x, y: Polygon(((x, y), (501, y), (x, 501))), places, places),
)
pieces = st.builds(
    lambda id, kind, shape, overrides: Piece.of(id, kind, shape, **overrides),
    st.sampled_from(["wall-1", "wall-2", "door-1"]) | words.filter(bool),
    st.sampled_from(["wall", "door"]) | st.sampled_from(list(KINDS)),
    shapes,
    st.fixed_dictionaries(
        {},
        optional={
            "height": lengths,
            "elevation": lengths,
            "cost": numbers(1, 9),
            "material": st.sampled_from(list(COVER_OF)),
            "cover": st.sampled_from(["soft", "light", "hard"]),
            "state": st.sampled_from(["open", "locked"]),
            "climbable": st.booleans(),
            "pinned": st.booleans(),
            "name": words,
            "tags": st.tuples(words),
            "exempt": st.tuples(words, words),
        },
    ),
)
boards = st.builds(
    Board,
    words,
    st.tuples(lengths, lengths),
    st.lists(pieces, max_size=4, unique_by=lambda piece: piece.id).map(tuple),
    st.lists(st.builds(Zone, words, shapes, words), max_size=2).map(tuple),
    st.lists(st.builds(Objective, words, st.tuples(places, places, numbers(0, 9))), max_size=2).map(tuple),
    st.sampled_from(["in", "cm"]),
    st.sampled_from(get_args(Ground)),
    st.none() | st.builds(Picture, st.just(picture()), st.tuples(places, places), st.tuples(lengths, lengths)),
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(boards, boards)
def test_any_board_survives_saving_even_over_another(tmp_path, first, second):
    path = tmp_path / "map.toml"
    path.write_text(TYPED)
    for board in (first, second):
        save_map(board, path)
        assert load_map(path) == board
        assert path.read_text("utf-8").startswith("# Our club's table")
        assert "# since 1999" in path.read_text("utf-8")
        assert board_from_table(json.loads(json.dumps(board_to_table(board))), "save") == board


def test_saving_an_untouched_map_changes_no_byte(typed):
    path = typed(TYPED)
    save_map(load_map(path), path)
    assert path.read_text() == TYPED


def test_saving_edits_changes_only_what_was_edited(typed):
    path = typed(TYPED)
    board = load_map(path)
    long_wall, floor, shed = board.pieces
    crate = Piece.of("block-1", "block", Rect(1, 1, 2, 2))
    save_map(replace(board, pieces=(long_wall, replace(floor, elevation=3.5), shed, crate)), path)
    added = 'circle = [40, 30, 2]\n\n[[terrain]]\nkind = "block"\nrect = [1, 1, 2, 2]\n'
    assert path.read_text() == TYPED.replace("2.8", "3.5").replace("circle = [40, 30, 2]\n", added)


def test_comments_follow_their_pieces(typed):
    path = typed(TYPED)
    board = load_map(path)
    board = replace(board, pieces=board.pieces[:0:-1])
    save_map(board, path)
    text = path.read_text()
    assert load_map(path) == board
    assert "long wall" not in text
    assert "# ---- Buildings ----" in text
    assert '# The shed\n[[terrain]]\nkind = "wall"' in text
    assert '# The upper floor\n[[terrain]]\nkind = "floor"' in text


def test_a_typed_preset_does_not_outlive_its_kind(typed):
    path = typed(TYPED)
    board = load_map(path)
    board = replace(board, pieces=(Piece.of("wall-1", "fence", Line(board.pieces[0].shape.points, 0.1)),))
    save_map(board, path)
    assert load_map(path) == board
    assert "# the corner by the gate" in path.read_text()


def test_a_map_typed_as_inline_lists_keeps_its_other_comments(typed):
    path = typed('size = [9, 9]  # small\nterrain = [{kind = "wall", rect = [1, 1, 1, 1]}]\n')
    board = load_map(path)
    save_map(board, path)
    assert load_map(path) == board
    assert "# small" in path.read_text()


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_a_picture_goes_beside_the_map_and_overwrites_nothing(tmp_path, form):
    board = Board("Inn", (9, 9), picture=Picture(picture(form), (0, 0), (9, 9)))
    for suffix in ("png", "jpg", "webp"):
        (tmp_path / f"inn.{suffix}").write_bytes(b"mine")
    save_map(board, tmp_path / "inn.toml")
    save_map(board, tmp_path / "inn.toml")
    assert load_map(tmp_path / "inn.toml") == board
    assert [path.read_bytes() == b"mine" for path in tmp_path.glob("inn*")].count(True) == 3
    assert len(list(tmp_path.iterdir())) == 5


def test_a_typed_picture_gains_a_place_only_when_it_needs_one(tmp_path):
    (tmp_path / "inn.png").write_bytes(picture())
    path, typed = tmp_path / "inn.toml", 'format = 1\nname = "Inn"\nsize = [9, 6]\n[picture]\nfile = "inn.png"\n'
    path.write_text(typed)
    save_map(board := load_map(path), path)
    assert path.read_text() == typed
    save_map(replace(board, size=(12, 6)), path)
    assert load_map(path).picture.size == (9, 6)


def test_a_map_cannot_pull_in_other_files(tmp_path):
    folder = tmp_path / "maps"
    folder.mkdir()
    (tmp_path / "private.png").write_bytes(picture())
    (folder / "link.png").symlink_to(tmp_path / "private.png")
    (folder / "notes.png").write_text("a password")
    for form in ("PNG", "JPEG", "WEBP"):
        (folder / f"cut.{form}").write_bytes(picture(form)[:-20])
    header = b"IHDR" + struct.pack(">IIBBBBB", 12_000, 12_000, 8, 2, 0, 0, 0)
    (folder / "vast.png").write_bytes(picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:])
    for name, cause in {
        "../private.png": "own folder",
        (tmp_path / "private.png").as_posix(): "own folder",
        "link.png": "own folder",
        "notes.png": "not a PNG",
        "none.png": "no such file",
        "cut.PNG": "cut off",
        "cut.JPEG": "cut off",
        "cut.WEBP": "cut off",
        "vast.png": "128,000,000 pixels",
    }.items():
        (folder / "map.toml").write_text(f'size = [9, 9]\n[picture]\nfile = "{name}"')
        (fault,) = faults(folder / "map.toml")
        assert cause in fault


def test_a_board_that_could_not_be_read_back_is_not_written(typed):
    path = typed(TYPED)
    with pytest.raises(FileError, match="height: must be above 0"):
        save_map(Board("Flat", (9, 9), (Piece.of("a", "wall", Rect(1, 1, 1, 1), height=0),)), path)
    assert path.read_text() == TYPED


def test_a_map_past_the_limits_for_reading_is_not_written(typed, monkeypatch):
    board = load_map(path := typed(TYPED))
    monkeypatch.setattr("tabletop.reading.parsing.MOST_VALUES", 20)
    with pytest.raises(FileError, match="holds too much"):
        save_map(replace(board, name="Other"), path)
    assert path.read_text() == TYPED


def test_a_failed_write_leaves_the_old_file(typed, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = typed("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_atomically(path, b"new")
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_shipped_places_are_never_written():
    with pytest.raises(FileError, match="part of Tabletop"):
        write_atomically(paths.MAPS / "mine.toml", b"")
    assert not (paths.MAPS / "mine.toml").exists()


@pytest.mark.parametrize("path", sorted(Path("../shared/boards").glob("*.toml")), ids=lambda path: path.stem)
def test_reference_boards_survive_saving(path, tmp_path):
    save_map(load_map(path), tmp_path / "copy.toml")
    assert load_map(tmp_path / "copy.toml") == load_map(path)
