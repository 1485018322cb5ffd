import numpy as np
import pytest
import shapely

from tabletop.board import Board, Figure, Piece, Rect
from tabletop.files.palette import copies, own_groups, place, save_group, shipped_groups
from tabletop.geometry.shapes import footprint
from tabletop.paths import user_folder
from tabletop.reading import FileError
from tabletop.table import Table

GROUPS = {group.name: group for group in shipped_groups()}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_HOME", str(tmp_path))


def table_with(name, **turn):
    return Table(Board(name, (30, 30), place(GROUPS[name], (15, 15), **turn)))


@pytest.mark.parametrize("turn", [{}, {"degrees": 37, "mirror": True}])
@pytest.mark.parametrize("name", [name for name, group in GROUPS.items() if any(p.bears for p in group.pieces)])
def test_a_figure_can_reach_every_floor_and_stand_under_it(name, turn):
    table = table_with(name, **turn)
    climbed = any(p.movement == "climb" or p.climbable or p.material == "earth" for p in table.board.pieces)
    for piece in table.board.pieces:
        area = footprint(piece.shape)
        if not piece.bears or area.area < 4 or not (climbed or piece.kind == "floor"):
            continue
        if any(over.elevation == piece.top and over.shape == piece.shape for over in table.board.pieces):
            continue
        spots = [at for at in np.mgrid[5:25:0.4, 5:25:0.4].reshape(2, -1).T.tolist() if shapely.contains_xy(area, *at)]
        for z in {piece.top, *([0.0] if piece.kind == "floor" and piece.elevation else [])}:
            standing = [(x, y, z) for x, y in spots if table.fits(Figure(x, y, z))]
            assert standing, (piece, z)
            assert table.route(Figure(2, 2), standing[len(standing) // 2]) or _opened(table).route(
                Figure(2, 2), standing[len(standing) // 2]
            ), (piece, z)


def _opened(table):
    return Table(Board("", (30, 30), tuple(piece for piece in table.board.pieces if piece.kind != "door")))


def test_a_bunker_is_seen_out_of_and_hides_most_of_whoever_is_in_it():
    table = table_with("Bunker")
    inside, outside = Figure(15, 13.1), Figure(15, 2)
    assert table.fits(inside)
    assert table.sight(inside, outside).hidden < 0.1
    assert 0.6 < table.sight(outside, inside).hidden < 0.9


def test_placed_groups_get_fresh_ids_and_a_tag_each():
    pieces = (Piece.of("wall-2", "wall", Rect(0, 0, 1, 1), tags=("group:1",)),)
    for at in ((10, 10), (30, 10)):
        pieces += place(GROUPS["Small ruin"], at, pieces)
    pieces += copies(pieces, pieces)
    assert len({piece.id for piece in pieces}) == len(pieces)
    assert {piece.group for piece in pieces} == {f"group:{n}" for n in range(1, 7)}


def test_a_saved_group_comes_back_and_overwrites_nothing():
    pieces = place(GROUPS["Hut"], (40, 25), degrees=90)
    first, second = save_group("../My hut", pieces), save_group("../My hut", pieces[:1])
    assert first.path.parent == second.path.parent == user_folder("palette")
    assert place(first, (40, 25)) == pieces
    assert sorted(len(group.pieces) for group in own_groups()[0]) == [1, len(pieces)]


def test_a_bad_file_is_reported_and_hides_no_others():
    save_group("Good", GROUPS["Pond"].pieces)
    (user_folder("palette") / "bad.toml").write_text("size = ")
    groups, errors = own_groups()
    assert [group.name for group in groups] == ["Good"]
    assert "bad.toml" in str(errors[0])
    with pytest.raises(FileError, match="at least one piece"):
        save_group("Nothing", [])
