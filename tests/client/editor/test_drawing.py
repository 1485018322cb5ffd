"""Drawing and changing a board, through the window's own events."""

import math
from dataclasses import replace
from itertools import cycle

import pytest
import shapely

from tabletop import Board, Piece, Table, load_map, save_map, warmup
from tabletop.board import KINDS, Circle, Figure, Line, Objective, Polygon, Rect, Zone
from tabletop.files.palette import own_groups
from tabletop.geometry.shapes import footprint
from tests.client.editor.drafter import Drafter


def with_pieces(*pieces, **more):
    return Drafter(board=Board("Yard", (48, 36), pieces, **more))


def crate(id="block-1", at=(10, 10), **more):
    return Piece.of(id, "block", Rect(*at, 4, 4), **more)


def test_a_board_is_drawn_saved_and_reopened(tmp_path):
    d = Drafter()
    d.draw("Room", (4, 4), (16, 12))
    d.click("Door")
    d.tap((10, 12))
    d.click("Wall")
    d.tap((20, 4), (28, 4))
    d.tap((28, 10), double=True)
    d.draw("Rectangle", (20, 20), (24, 23))
    d.draw("Circle", (34, 20), (36, 20))
    d.click("Polygon")
    d.tap((36, 4), (44, 4), (40, 10), (36, 4))
    d.draw("Zone", (0, 30), (48, 36))
    d.pull((0, 0), (48, 2))
    d.click("Objective")
    d.tap((22, 21))
    room, door, wall, box, pillar, woods = d.board.pieces
    assert (room.kind, door.kind, math.dist(*door.shape.points)) == ("wall", "door", 1.5)
    assert wall.shape == Line(((20, 4), (28, 4), (28, 10)), 0.2)
    assert (box.shape, pillar.shape) == (Rect(20, 20, 4, 3), Circle(34, 20, 2))
    assert woods.shape == Polygon(((36, 4), (44, 4), (40, 10)))
    assert d.board.zones == (Zone("red", Rect(0, 30, 48, 6)), Zone("blue", Rect(0, 0, 48, 2)))
    assert d.board.objectives == (Objective("Objective", (22, 21, 2)),)

    d.key("ctrl+s")
    d.save_as(tmp_path / "Tannery")
    drawn = d.board
    assert drawn.name == "Tannery" and d.sees("saved") and not d.sees("unsaved")
    assert Drafter(tmp_path / "Tannery.toml").board == drawn


def test_every_kind_can_be_drawn_with_its_presets():
    d = Drafter()
    d.click("Wall")
    for row, kind in enumerate(KINDS):
        d.choose("Kind", kind.capitalize(), -1)
        d.pull((4, 2 + 2 * row), (10, 2 + 2 * row))
    assert [(p.kind, p.height, p.shape.thickness) for p in d.board.pieces] == [
        (kind, preset.height, preset.thickness) for kind, preset in KINDS.items()
    ]


def test_a_line_shows_its_length_and_takes_a_typed_one():
    d = Drafter()
    d.key("w")
    d.tap((4, 4), (10, 4), (12, 12))
    d.key("backspace")
    d.move(d.px((10, 20)))
    assert d.editor.bench.tool.reading == "16 in   90°"
    for key in ("7", ".", "2", "5", "enter", "enter"):
        d.key(key)
    assert d.board.pieces[0].shape.points == ((4, 4), (10, 4), (10, 11.25))


def test_points_snap_to_wall_ends_and_walls_unless_ctrl_is_held():
    d = with_pieces(Piece.of("wall-1", "wall", Line(((5.37, 5.21), (20.37, 5.21)), 0.2)))
    d.draw("Wall", (5.5, 5.4), (5.1, 14.9))
    d.pull((12.1, 5.4), (12, 15))
    d.pull((20.5, 5.4), (30, 15), mods="ctrl")
    end, tee, free = (piece.shape.points for piece in d.board.pieces[1:])
    assert end == ((5.37, 5.21), (5, 15)) and tee[0] == (12, 5.21)
    assert free[0] != (20.37, 5.21) and math.dist(free[0], (20.5, 5.4)) < 0.12


def test_with_no_grid_a_line_that_is_nearly_level_is_level():
    d = Drafter()
    d.choose("Grid", "No grid")
    d.draw("Wall", (5.3, 5.3), (20.3, 5.5))
    (x, y), (_, end_y) = d.board.pieces[0].shape.points
    assert y == end_y and x == pytest.approx(5.3, abs=0.11)


def test_moving_turning_and_reshaping_are_each_one_undo():
    d = with_pieces(crate())
    boards = [d.board]
    d.pull((11, 11), (21, 16))
    boards.append(d.board)
    assert d.selected[0].shape == Rect(20, 15, 4, 4)
    d.pull((24, 19), (28, 19))
    boards.append(d.board)
    assert d.selected[0].shape == Rect(20, 15, 8, 4)
    knob = d.px((24, 15))
    d.drag((knob[0], knob[1] - 28), d.px((34, 17)))
    boards.append(d.board)
    assert d.selected[0].shape == Rect(22, 13, 4, 8)
    for board in reversed(boards[:-1]):
        d.click("Undo")
        assert d.board == board
    assert d.refusal("Undo") and not d.sees("unsaved")
    for board, redo in zip(boards[1:], cycle(["ctrl+y", "ctrl+shift+z"])):
        d.key(redo)
        assert d.board == board


def test_escape_puts_a_drag_back():
    d = with_pieces(crate())
    before = d.board
    d.move(d.px((12, 12)))
    d.press()
    d.move(d.px((30, 20)))
    assert d.editor.bench.draft.shown != before
    d.key("esc")
    d.release()
    assert d.editor.bench.draft.shown is before


@pytest.mark.parametrize("key", ["esc", "ctrl+z", "delete", "w"])
def test_a_key_between_a_press_and_its_drag_lets_go(key):
    d = Drafter()
    d.draw("Rectangle", (10, 10), (14, 14))
    d.key("v")
    d.move(d.px((14, 14)))
    d.press()
    d.key(key)
    after = d.board
    d.move(d.px((30, 20)))
    d.release()
    assert d.board is after


def test_corners_are_added_moved_and_removed():
    d = with_pieces(Piece.of("wall-1", "wall", Line(((4, 4), (20, 4)), 0.2)))
    d.tap((7, 4))
    d.pull((12, 4), (12, 10))
    d.pull((20, 4), (22, 6))
    assert d.selected[0].shape.points == ((4, 4), (12, 10), (22, 6))
    d.tap((12, 10), double=True)
    assert d.selected[0].shape.points == ((4, 4), (22, 6))


def test_the_advice_tells_a_box_from_a_move():
    d = with_pieces(crate())
    for start, advice in (((30, 30), "select what the box touches"), ((12, 12), "Ctrl turns snapping off")):
        d.move(d.px(start))
        d.press()
        d.move(d.px((24, 24)))
        assert d.sees(advice)
        d.release()


def test_a_box_selects_several_but_not_the_zone_under_them_or_what_is_locked():
    pieces = (crate(), crate("block-2", (16, 10)), crate("block-3", (22, 10), pinned=True), crate("block-4", (40, 20)))
    d = with_pieces(*pieces, zones=(Zone("red", Rect(0, 0, 48, 18)),))
    d.pull((6, 6), (30, 16))
    assert [piece.id for piece in d.selected] == ["block-1", "block-2"]
    d.tap((42, 22), mods="shift")
    d.key("ctrl+d")
    assert len(d.board.by_id) == 7 and d.selected[0].shape == Rect(11, 11, 4, 4)
    d.key("ctrl+a")
    d.key("delete")
    assert d.board.pieces == pieces[2:3]
    d.pull((24, 12), (30, 30))
    assert d.board.pieces == pieces[2:3]
    d.tap((24, 12))
    d.click("Unlock it")
    assert not d.board.pieces[0].pinned


def test_the_inspector_sets_every_property():
    d = with_pieces(crate())
    d.tap((12, 12))
    d.choose("Kind", "Rubble")
    typed = {"Name": "Spoil", "X": "1,5", "Y": "2", "Width": "6", "Depth": "3", "Height": "0.75", "Elevation": "1"}
    for label, text in (typed | {"Cost": "3", "Exempt": "tank, walker", "Tags": "north", "Id": "heap"}).items():
        d.fill(label, text)
    d.choose("Material", "Brick")
    d.click("Light")
    d.click("Climbable")
    assert d.board.pieces == (
        Piece("heap", "rubble", Rect(1.5, 2, 6, 3), 0.75, "brick", "light", 1, 3, ("tank", "walker"), "closed", True,
              "Spoil", ("north",)),
    )  # fmt: skip


@pytest.mark.parametrize("label, text", [("Height", "0"), ("Height", "tall"), ("X", "1e9"), ("Id", "block-2")])
def test_a_bad_value_is_refused_with_a_reason(label, text):
    d = with_pieces(crate(), crate("block-2", (20, 20)))
    before = d.board
    d.tap((12, 12))
    d.fill(label, text)
    assert d.board is before and d.app.toasts


def test_a_number_being_typed_goes_to_the_piece_that_it_was_typed_for():
    d = with_pieces(crate(), crate("block-2", (20, 20)))
    d.tap((12, 12))
    d.click("Height")
    d.type("7")
    d.tap((22, 22))
    assert [piece.height for piece in d.board.pieces] == [7, 2] and d.selected[0].id == "block-2"


def test_zones_objectives_and_the_board_have_their_properties():
    d = with_pieces(zones=(Zone("red", Rect(0, 0, 10, 10)),), objectives=(Objective("Well", (20, 20, 0)),))
    d.tap((5, 5))
    d.fill("Side", "Raiders")
    d.fill("Name", "Gate")
    d.tap((20, 20))
    d.fill("Name", "Pump")
    d.fill("Elevation", "3")
    d.click("Board")
    d.fill("Name", "Depot")
    d.choose("Ground", "Snow")
    d.fill("Width", "30")
    zones, objectives = (Zone("Raiders", Rect(0, 0, 10, 10), "Gate"),), (Objective("Pump", (20, 20, 3)),)
    assert d.board == Board("Depot", (30, 36), (), zones, objectives, ground="snow")


def test_a_board_in_centimetres_is_drawn_and_saved_in_round_centimetres(tmp_path):
    d = Drafter()
    d.click("Centimetres")
    d.draw("Rectangle", (10 / 2.54, 20 / 2.54), (30 / 2.54, 26 / 2.54))
    d.fill("Height", "5")
    d.key("v")
    d.pull((20 / 2.54, 23 / 2.54), (24 / 2.54, 33 / 2.54))
    d.key("ctrl+s")
    d.save_as(tmp_path / "a.toml")
    text = (tmp_path / "a.toml").read_text()
    assert "rect = [14, 30, 20, 6]" in text and "height = 5\n" in text
    assert load_map(tmp_path / "a.toml") == d.board


def test_a_group_is_placed_moved_whole_and_kept_in_the_palette():
    d = Drafter()
    d.click("Palette")
    d.drag(d.reach("Small ruin"), d.px((12, 12)))
    count = len(d.board.pieces)
    assert count > 2 and {"floor", "ladder"} <= {piece.kind for piece in d.board.pieces}
    d.click("Small ruin")
    d.key("]")
    d.tap((32, 20))
    assert len(d.board.by_id) == 2 * count and len({piece.group for piece in d.board.pieces}) == 2
    floor = next(piece for piece in d.board.pieces if piece.kind == "floor")
    spot = footprint(floor.shape).point_on_surface().coords[0]
    d.tap(spot)
    assert len(d.selected) == count
    d.menu("Arrange", "Save to the palette…")
    d.type("My ruin")
    d.key("enter")
    assert [len(group.pieces) for group in own_groups()[0]] == [count] and d.has("My ruin")
    d.tap(spot, double=True)
    assert len(d.selected) == 1


@pytest.mark.parametrize(
    "item, twin",
    [
        ("Copy everything, turned half round", Rect(34, 22, 4, 4)),
        ("Copy everything, mirrored left to right", Rect(34, 10, 4, 4)),
        ("Copy everything, mirrored top to bottom", Rect(10, 22, 4, 4)),
    ],
)
def test_symmetry_copies_once_and_gives_the_zone_to_the_other_side(item, twin):
    d = with_pieces(crate(), crate("block-2", (22, 16)), zones=(Zone("red", Rect(0, 0, 6, 6)),))
    for _ in range(2):
        d.menu("Symmetry", item)
    assert [piece.shape for piece in d.board.pieces[2:]] == [twin]
    assert [zone.side for zone in d.board.zones] == ["red", "blue"]


def test_drawing_and_picking_keep_to_the_storey_in_view():
    d = Drafter()
    d.draw("Room", (4, 4), (16, 16))
    d.fill("Height", "2.8")
    d.click("Rectangle")
    d.choose("Kind", "Floor", -1)
    d.pull((4, 4), (16, 16))
    d.choose("Storey", "Storey at 3 in")
    d.draw("Wall", (6, 10), (14, 10))
    assert [(piece.elevation, piece.top) for piece in d.board.pieces] == [(0, 2.8), (2.8, 3), (3, 7)]
    d.choose("Storey", "Ground storey")
    d.key("ctrl+a")
    assert [piece.id for piece in d.selected] == ["wall-1"]


def test_a_test_figure_sees_and_walks_through_a_door_once_it_is_open():
    warmup.load()
    d = Drafter()
    d.draw("Room", (10, 10), (20, 16))
    d.click("Door")
    d.tap((15, 16))
    d.click("Test figure")
    d.tap((15, 14))
    tester, outside = d.editor.tester, shapely.Point(15, 18)
    d.until(lambda: tester.sight and tester.reach)
    assert not tester.sight.contains(outside)
    d.click("Open")
    d.until(lambda: tester.sight and tester.reach)
    assert tester.sight.contains(outside) and tester.reach.contains(outside)
    assert not tester.reach.contains(shapely.Point(15, 9))
    d.click("Remove the test figure")
    assert tester.figure is None


def test_a_door_fills_a_gap_and_a_window_switches_to_a_door():
    walls = [Piece.of(f"wall-{n}", "wall", Line(((x, 10), (x + 8, 10)), 0.3)) for n, x in ((1, 4), (2, 14))]
    d = with_pieces(*walls)
    d.draw("Window", (12, 10), (14, 10))
    assert d.board.pieces[:2] == tuple(walls) and d.board.pieces[2].shape == Line(((12, 10), (14, 10)), 0.3)
    inside, outside = Figure(13, 6), Figure(13, 14)
    assert Table(d.board).sight(inside, outside).visible
    d.tap((13, 10), button=3)
    d.click("Make it a door", -1)
    assert d.board.pieces[2].kind == "door" and not Table(d.board).sight(inside, outside).visible


def test_pieces_are_copied_from_one_map_to_another():
    d = with_pieces(crate(name="Safe"))
    d.tap((12, 12))
    d.key("ctrl+x")
    assert not d.board.pieces
    d = Drafter(board=Board("Other", (48, 36), (crate(at=(0, 0)),)))
    d.move(d.px((30, 20)))
    d.key("ctrl+v")
    assert d.board.pieces[1] == crate("block-2", (28, 18), name="Safe")


def test_many_pieces_move_together():
    pieces = tuple(replace(crate(f"b{n}"), shape=Rect(n % 10 * 2, n // 10 * 2, 1, 1)) for n in range(100))
    d = with_pieces(*pieces)
    d.key("ctrl+a")
    d.pull((4.4, 4.4), (14.4, 9.4))
    assert [piece.shape for piece in d.board.pieces] == [Rect(p.shape.x + 10, p.shape.y + 5, 1, 1) for p in pieces]


def test_f1_lists_the_keys():
    d = Drafter()
    d.key("f1")
    assert d.sees("Ctrl+D Duplicate") and d.sees("W Wall") and d.sees("Ctrl+S Save")


@pytest.mark.parametrize("seed", range(2))
def test_random_input_never_breaks_the_board_or_its_undo(seed, tmp_path):
    start = Board("Yard", (30, 24), (crate(), Piece.of("wall-1", "wall", Line(((2, 18), (20, 18), (20, 4)), 0.2))))
    d = Drafter(size=(1024, 600), board=start)
    d.monkey(seed, 160, avoid=["Lab", "Stage an encounter", "New", "Choose a board…", "Open a map…", "Open…"])
    save_map(d.board, tmp_path / "a.toml")
    assert load_map(tmp_path / "a.toml") == d.board
    draft = d.editor.bench.draft
    assert draft.steps.next(forwards=False)
    while draft.steps.next(forwards=False):
        draft.step(forwards=False)
    assert draft.board is start
