"""Opening, importing, saving, printing and recovering, through the window's own events."""

import io
import json
import os
import re
import time

import pytest
from PIL import Image

from tabletop import Board, Piece, load_map, save_map
from tabletop.board import Rect
from tabletop.client.editor.screen import EditorScreen
from tabletop.client.menu import MenuScreen
from tabletop.paths import MAPS, user_folder
from tests.client.driving import Driver
from tests.client.editor.drafter import Drafter

TYPED = """# Drawn from memory
size = [48, 36]

[[terrain]]  # the well
kind = "block"
rect = [10, 10, 4, 4]
"""
YARD = Board("Yard", (12, 10), (Piece.of("block-1", "block", Rect(2, 2, 3, 3)),))


@pytest.fixture
def typed(tmp_path):
    (tmp_path / "yard.toml").write_text(TYPED)
    return tmp_path / "yard.toml"


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (400, 200), "tan").save(tmp_path / "plan.png")
    return tmp_path / "plan.png"


@pytest.fixture
def uvtt(tmp_path):
    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    data = {
        "resolution": {"map_size": {"x": 10, "y": 8}},
        "line_of_sight": [line((1, 2), (4, 2)), line((4.6, 2), (6, 2)), line((7, 2), (9, 2))],
        "portals": [{"bounds": line((4, 2), (4.6, 2))}, {"bounds": line((6, 2), (7, 2)), "closed": False}],
    }
    (tmp_path / "crypt.dd2vtt").write_text(json.dumps(data))
    return tmp_path / "crypt.dd2vtt"


def test_saving_and_saving_as_keep_a_typed_files_comments(typed):
    d = Drafter(typed)
    d.pull((11, 11), (21, 11))
    d.click("Save")
    assert typed.read_text() == TYPED.replace("[10, 10,", "[20, 10,")
    d.menu("File", "Save as…")
    d.save_as(typed.with_name("copy.toml"))
    assert "# the well" in typed.with_name("copy.toml").read_text()
    assert load_map(typed.with_name("copy.toml")) == d.board


def test_ctrl_s_in_a_field_saves_what_was_typed(typed):
    d = Drafter(typed)
    d.tap((12, 12))
    d.click("Height")
    d.type("5")
    d.key("ctrl+s")
    assert load_map(typed).pieces[0].height == 5


def test_a_file_changed_by_another_program_is_not_replaced_unasked(typed):
    d = Drafter(typed)
    d.pull((11, 11), (21, 11))
    typed.write_text(theirs := TYPED + "height = 9\n")
    os.utime(typed, (0, typed.stat().st_mtime + 5))
    d.key("ctrl+s")
    d.frames(2)
    assert typed.read_text() == theirs
    d.click("Replace it")
    assert load_map(typed) == d.board


def test_a_shipped_map_is_saved_as_the_users_own_copy():
    shipped = MAPS / "pump-house.toml"
    before = shipped.read_bytes()
    d = Drafter(shipped)
    d.draw("Wall", (1, 1), (6, 1))
    d.key("ctrl+s")
    d.click("Save", -1)
    assert shipped.read_bytes() == before and load_map(user_folder("maps") / shipped.name) == d.board


def test_closing_asks_first(typed):
    d = Drafter(typed)
    d.pull((11, 11), (21, 11))
    d.close_window()
    d.click("Cancel")
    assert d.app.running and d.screen is d.editor
    d.close_window()
    d.click("Save", -1)
    assert not d.app.running and load_map(typed).pieces[0].shape.x == 20
    assert not any(user_folder("recovery").iterdir())


def test_work_that_is_given_up_is_not_offered_again(typed):
    d = Drafter(typed)
    d.pull((11, 11), (21, 11))
    d.frames(3, seconds=1)
    d.click("Back")
    d.click("Don't save")
    assert typed.read_text() == TYPED and not any(user_folder("recovery").iterdir())


def crash(d):
    """Let the copy be written, and stop as a killed process would: with no `close`."""
    d.frames(3, seconds=1)
    d.until(lambda: time.sleep(0.01) or any(user_folder("recovery").glob("*/work")))


def test_unsaved_work_is_offered_at_the_next_start(typed, picture):
    d = Drafter(typed)
    d.pull((11, 11), (21, 11))
    d.drop(picture)
    d.click("Lay it under this map")
    lost = d.board
    crash(d)
    for answer in ("Not now", "Recover it"):
        d = Driver()
        d.show(MenuScreen(d.app))
        d.until(lambda d=d: d.has("Recover it"))
        d.frames(3)
        d.click(answer)
    assert d.screen.board == lost and lost.picture and typed.read_text() == TYPED
    d.key("ctrl+s")
    assert load_map(typed) == lost and not any(user_folder("recovery").iterdir())


def test_an_error_keeps_a_copy_at_once_and_a_damaged_copy_is_reported():
    d = Drafter()
    d.draw("Wall", (1, 1), (6, 1))
    assert "kept" in d.app.rescue()[0]
    crash(d)
    next(user_folder("recovery").glob("*/work")).write_text('{"path": "", "map": {"si')
    d = Drafter()
    d.click("Recover it")
    assert d.sees("can't be read")
    d.click("Discard it")
    assert not any(user_folder("recovery").iterdir())


def test_a_dropped_uvtt_file_is_summarised_and_can_be_rescaled_and_mended(uvtt):
    d = Drafter()
    d.drop(uvtt)
    assert d.board.size == (15, 12) and d.sees("3 walls") and d.sees("too narrow for a 32 mm base")
    d.click("Use 2.1 in, so that every door fits")
    assert d.board.size == (21, 16.8)
    d.frames(2)
    d.fill("Inches to a grid square", "2.5")
    assert d.board.size == (25, 20) and not d.sees("too narrow")
    d.frames(2)
    d.click("OK")
    d.tap((16.2, 5))
    d.click("Make it a door")
    assert [piece.kind for piece in d.board.pieces[3:]] == ["door", "door"]
    d.key("ctrl+s")
    d.click("Save", -1)
    assert load_map(user_folder("maps") / "Crypt.toml") == d.board


def test_a_picture_is_opened_scaled_by_a_known_length_and_traced(picture, tmp_path):
    d = Drafter()
    d.key("ctrl+o")
    d.fill("File name", str(picture))
    d.click("Open", -1)
    assert d.board.size == (48, 24) and d.sees("Set the scale")
    d.pull((12, 12), (36, 12))
    d.type("10")
    d.click("Grid squares")
    d.click("Set the scale")
    assert d.board.size == pytest.approx((30, 15), abs=0.1) and d.board.picture.size == d.board.size
    d.pull((3, 3), (20, 3))
    d.key("ctrl+s")
    d.save_as(tmp_path / "maps" / "plan.toml")
    assert load_map(tmp_path / "maps" / "plan.toml") == d.board and d.board.pieces[0].kind == "wall"


@pytest.mark.parametrize("name, data", [("a.toml", b"size = [1"), ("a.png", b"\x89PNG\r\n"), ("a.uvtt", b"{")])
def test_a_faulty_file_is_named_and_loses_nothing(name, data, tmp_path):
    (tmp_path / name).write_bytes(data)
    d = Drafter()
    d.draw("Wall", (1, 1), (6, 1))
    before = d.board
    d.drop(tmp_path / name)
    assert d.sees("There is a problem") and d.board is before


def test_opening_another_map_asks_about_this_one(typed):
    d = Drafter()
    d.draw("Wall", (1, 1), (6, 1))
    d.drop(typed)
    d.click("Save", -1)
    d.click("Save", -1)
    assert len(load_map(user_folder("maps") / "Untitled.toml").pieces) == 1 and d.board == load_map(typed)


@pytest.mark.parametrize(
    "answer, count", [(["Use this board"], 1), (["Back", "Use them"], 1), (["Back", "Discard them"], 0)]
)
def test_a_board_lent_by_another_screen_goes_back_to_it(answer, count):
    returned = []
    d = Drafter(board=YARD, done=returned.append)
    d.draw("Wall", (1, 8), (6, 8))
    for label in answer:
        d.click(label)
    assert returned == [d.board] * count and not isinstance(d.screen, EditorScreen)
    assert not any(user_folder("recovery").iterdir())


def test_the_file_menu_prints(tmp_path):
    d = Drafter(board=YARD)
    for item, name in (
        ("Export a picture…", "a.png"),
        ("Print a true-scale mat…", "b.pdf"),
        ("Print a set-up sheet…", "c.pdf"),
    ):
        d.menu("File", item)
        if name == "b.pdf":
            d.click("Letter")
            assert d.sees("3 pages")
        d.click("Save…")
        d.save_as(tmp_path / name)
        d.until(lambda: d.has("File"))
    assert Image.open(io.BytesIO((tmp_path / "a.png").read_bytes())).width == 1200
    for name in ("b.pdf", "c.pdf"):
        assert re.search(rb"/MediaBox \[ 0 0 (792(\.0)? 612|612(\.0)? 792)", (tmp_path / name).read_bytes())


def test_a_mat_of_too_many_pages_is_refused_before_a_name_is_asked():
    d = Drafter(board=Board("Plain", (400, 400)))
    d.key("ctrl+p")
    assert "the limit is 300" in d.refusal("Save…")


def test_the_lab_starts_with_a_layout_search_for_someone_with_no_map():
    d = Drafter(lab=True)
    d.click("Generate a layout")
    assert d.has("Find a layout") and not d.app.dialogs
    d.app.pop()


def test_the_lab_offers_maps_and_its_changes_can_be_undone():
    save_map(YARD, user_folder("maps") / "yard.toml")
    d = Drafter(lab=True)
    d.until(lambda: d.has("Pump house") and d.has("An empty table"))
    d.click("Yard")
    assert d.board == YARD and d.editor.lab
    d.editor.lab.layouts.on_board(Board("Other", (20, 20)))
    d.frames()
    assert d.board.name == "Other" and d.editor.lab.watch.board is d.board
    d.key("ctrl+z")
    assert d.board == YARD
    d.app.pop()


def test_an_unsaved_board_can_be_staged():
    from tabletop.client.staging.screen import StagingScreen

    d = Drafter()
    d.draw("Wall", (1, 1), (6, 1))
    d.click("Stage an encounter")
    assert isinstance(d.screen, StagingScreen) and any(user_folder("recovery").iterdir())
