"""The `tabletop` command in a real window on a virtual screen, worked by real clicks."""

import math
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tabletop import FileError, load_game
from tabletop.client.play.screen import PlayScreen
from tabletop.client.preferences import Preferences
from tabletop.files.autosave import autosaves
from tabletop.rules import find_ruleset
from tests.client.driving import Driver
from tests.client.stages import own_encounter

pytestmark = pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb and xdotool")
SCREEN = (1280, 720)  # which the window fills
PATIENCE = 240  # seconds for each step


@pytest.fixture
def start():
    """Starts a process, which ends with the test."""

    def end(process):
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()

    def begin(command, **options):
        process = stack.enter_context(subprocess.Popen(command, **options))
        stack.callback(end, process)
        return process

    with ExitStack() as stack:
        yield begin


def autosaved():
    with suppress(FileError):  # it may have been rotated away
        return next(map(load_game, autosaves()), None)


def test_from_the_menu_to_a_move(start, tmp_path, monkeypatch):
    # The figures stand far from every button, so that a click which has to be repeated can't move one.
    profile = find_ruleset("cyborg-fever").stock_force[0]
    figures = [{"side": side, "profile": profile, "at": [x, 6]} for side, x in (("Red", 8), ("Blue", 108))]
    path = own_encounter("Smoke", "cyborg-fever", figure=figures, map={"format": 1, "name": "Plain", "size": [120, 90]})
    Preferences(extra={"encounter": str(path)}).save()

    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*SCREEN), "-nolisten", "tcp", "-noreset"]
    display = start(server, stdout=subprocess.PIPE, text=True).stdout.readline().strip()
    assert display.isdecimal(), "Xvfb didn't start"
    env = os.environ | {"DISPLAY": f":{display}", "SDL_VIDEODRIVER": "x11"}
    program = start([shutil.which("tabletop", path=Path(sys.executable).parent) or "tabletop"], env=env)

    def click_until(done, *pixels):
        deadline = time.monotonic() + PATIENCE
        while not (found := done()):
            assert program.poll() is None, "the program ended"
            assert time.monotonic() < deadline, f"nothing came of clicking {pixels}"
            for x, y in pixels:
                click = ["xdotool", "mousemove", str(round(x)), str(round(y)), "sleep", "0.2", "click", "1"]
                subprocess.run(click, env=env, check=True, timeout=PATIENCE)
            time.sleep(1)
        return found

    # A twin of the window, with no screen, says where things are.
    twin = Driver(SCREEN)
    twin.until(lambda: twin.has("Play"))
    session = click_until(autosaved, twin.reach("Play"))
    assert session.game.setup.name == "Smoke"

    mover = session.pending.figure
    goal = (session.game.body(mover).x + 3, 6)
    with monkeypatch.context() as apart:
        apart.setenv("TABLETOP_HOME", str(tmp_path / "twin"))
        ground = twin.show(PlayScreen(twin.app, session)).battlefield.camera.to_screen(goal)
        begin = twin.reach("Begin")
        twin.app.pop()

    def moved():
        return (saved := autosaved()) and math.dist(saved.game.body(mover).position[:2], goal) < 0.3

    click_until(moved, begin, ground)
    program.terminate()  # which asks the window to close
    assert program.wait(PATIENCE) == 0
    assert moved()
    assert not (tmp_path / "home" / "last-error.txt").exists()
