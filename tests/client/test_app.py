import os
import subprocess
import sys

import pygame
import pytest

from tabletop.client.app import run
from tabletop.client.dialogs import Question
from tabletop.client.file_dialog import FileDialog, file_name
from tabletop.paths import user_folder
from tabletop.reading import FileError, refusal
from tests.client.driving import Driver
from tests.client.stages import bench


def test_an_error_saves_first_and_then_says_so():
    d = bench(lambda ui, box: ui.button(box.row(), "Break") and 1 / 0, catching=True)
    d.screen.rescue = lambda: "Your game is safe."
    d.click("Break")
    assert d.sees("Your game is safe.")
    assert "ZeroDivisionError" in (user_folder() / "last-error.txt").read_text()
    d.click("Carry on")
    assert d.has("Break")


def test_a_screen_that_cannot_draw_can_be_left():
    d = bench(lambda ui, box: 1 / 0, catching=True)
    d.click("Leave this screen")
    assert d.has("Parties")


def test_closing_lets_each_screen_ask():
    d = bench(lambda ui, box: None)
    d.screen.leave = lambda go: d.app.show(Question("Leave?", "", [("Leave", go)]))
    d.close_window()
    d.click("Cancel")
    assert d.app.running
    d.close_window()
    d.click("Leave")
    assert not d.app.running


def test_it_idles_unless_something_moves():
    d = bench(lambda ui, box: ui.button(box.row(), "Still"))
    d.frames(5)
    assert not d.app.busy
    d.screen.update = lambda seconds: True
    d.frames(5)
    assert d.app.busy


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 1), ((1920, 1080), 1.25), ((3840, 2160), 2.5)])
def test_the_first_scale_suits_the_window(size, scale):
    assert Driver(size).app.scale == scale


def test_the_scale_is_remembered_but_always_fits():
    bench(lambda ui, box: None, size=(1920, 1080)).key("ctrl+=")
    assert Driver((1920, 1080)).app.scale == 1.5
    assert Driver((1024, 600)).app.scale == 1
    (user_folder() / "preferences.json").write_text("{")
    assert Driver((1920, 1080)).app.scale == 1.25


def test_a_faulty_dropped_file_gets_a_message(tmp_path):
    (tmp_path / "bad.toml").write_text("size = [")
    d = bench(lambda ui, box: None)
    d.drop(tmp_path / "bad.toml")
    assert "bad.toml" in "".join(d.texts())
    assert len(d.app.screens) == 1


def test_a_faulty_file_is_refused_before_the_window_opens(tmp_path, monkeypatch):
    monkeypatch.delattr(pygame, "Window")
    with pytest.raises(FileError, match="missing"):
        run("play", tmp_path / "missing.toml")


def test_no_screen_is_a_message():
    code = "from tabletop.client.app import run; run()"
    env = os.environ | {"SDL_VIDEODRIVER": "no-such-driver"}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "can't open a window" in done.stderr
    assert "Traceback" not in done.stderr


def saving(folder, then):
    d = bench(lambda ui, box: None)
    d.app.show(FileDialog("Save", folder, [".txt"], then, "notes.txt"))
    d.frames(4)
    return d


def test_saving_asks_before_it_replaces(tmp_path):
    (tmp_path / "old.txt").write_text("kept")
    d = saving(tmp_path, lambda path: path.write_text("new"))
    d.type("old")
    d.key("enter")
    d.key("enter")
    d.click("Keep it")
    assert (tmp_path / "old.txt").read_text() == "kept"
    d.click("Save")
    d.click("Replace")
    assert ((tmp_path / "old.txt").read_text(), d.app.dialogs) == ("new", [])


def test_a_double_click_on_save_does_not_replace(tmp_path):
    (tmp_path / "notes.txt").write_text("kept")
    saving(tmp_path, lambda path: path.write_text("new")).click("Save", double=True)
    assert (tmp_path / "notes.txt").read_text() == "kept"


def test_a_failed_save_leaves_the_dialog_open(tmp_path):
    def full(path):
        raise refusal(path, "the disk is full")

    d = saving(tmp_path, full)
    d.click("Save")
    assert d.sees("is full")
    assert d.has("File name")


def test_browsing_to_a_file(tmp_path):
    (tmp_path / "maps").mkdir()
    for name in ("Café.TOML", "other.png", ".hidden.toml"):
        (tmp_path / "maps" / name).touch()
    d, got = bench(lambda ui, box: None), []
    d.app.show(FileDialog("Open", tmp_path, [".toml"], got.append))
    d.frames(4)
    d.fill("Folder", "nowhere")
    assert d.sees("No such file")
    d.click("maps")
    assert not d.has("other.png")
    assert not d.has(".hidden.toml")
    d.click("Café.TOML", double=True)
    assert got == [tmp_path / "maps" / "Café.TOML"]


def test_a_path_is_typed_straight_into_the_open_dialog(tmp_path):
    d, got = bench(lambda ui, box: None), []
    d.app.show(FileDialog("Open", tmp_path, [".toml"], got.append))
    d.frames(4)
    d.type("maps/yard.toml")
    d.key("enter")
    assert got == [tmp_path / "maps" / "yard.toml"]


def test_suggested_names_stay_in_their_folder():
    assert file_name("../a/b: c?", ".txt") == "a b c.txt"
    assert file_name("..", ".txt") == "Untitled.txt"


def test_widgets_follow_a_resize():
    d = bench(lambda ui, box: ui.button(ui.window.foot().last(100), "Corner"))
    d.resize((1920, 1080))
    assert d.spot("Corner").rect == (1795, 1040, 125, 40)


def test_slow_work_says_so_before_it_begins(monkeypatch):
    d, seen = Driver(), []
    d.frames(2)

    def opener(*_):
        seen.append((d.app.notice.up, d.sees("Opening…")))
        return lambda app: type(app.screen)(app)

    monkeypatch.setattr("tabletop.client.app.opener", opener)
    d.drop("large.toml")
    assert seen == [(True, True)]
    assert not d.sees("Opening…")
