import json
import signal
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

from tabletop import Bands, Figure, load_map, save_map
from tabletop.cli import app, importing, lab_options, terminal
from tabletop.files import uvtt
from tabletop.lab import annealing
from tabletop.rules import ruleset_names
from tests.lab.test_playtests import MIRRORED


@pytest.fixture
def yard(tmp_path):
    save_map(MIRRORED, tmp_path / "yard.toml")
    return tmp_path / "yard.toml"


def run(*args):
    return CliRunner().invoke(app, [str(arg) for arg in args], catch_exceptions=False)


def test_analyze(yard, tmp_path, monkeypatch):
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # as `main` does
    report = json.loads(run("analyze", yard, "--json", "--coverage", "0-10%", "-o", tmp_path / "r.html").stdout)
    assert list(report["sides"]) == ["Red", "Blue"] and 0.8 < report["mean_visible_share"] < 1
    assert report["findings"][0]["tone"] == "good" and (tmp_path / "r.html").exists()
    assert "already there" in run("analyze", yard, "-o", tmp_path / "r.html").stderr


def test_any_figure_takes_a_band(yard):
    bands = ("--band", "lanes=:5", "--band", "Hidden-after-move = 0% : 90%", "--band", "brinks=0:")
    report = json.loads(run("analyze", yard, "--json", *bands).stdout)
    found = {one["key"]: (one["band"], one["tone"]) for one in report["findings"]}
    assert found["lanes"] == ([0, 5], "warning") and found["hidden_after_move"] == ([0, 0.9], "good")
    assert report["bands"]["brinks"] == [0, None] and found["vantages"] == (None, "info")


def test_simulate_saves_each_game_and_plays_one_again(yard, tmp_path):
    args = ("simulate", yard, "--ruleset", "drill", "--games", 3, "--seed", 2, "--jobs", 1, "--json")
    report = json.loads(run(*args, "--save", tmp_path / "all").stdout)
    assert report["games"] == sum(report["wins"].values()) + report["draws"] == 3 and report["mean_rounds"] >= 1
    assert len(list((tmp_path / "all").iterdir())) == 3
    assert "already there" in run(*args, "--save", tmp_path / "all").stderr
    run(*args, "--only", 2, "--save", tmp_path / "one")
    assert (tmp_path / "one/game-0002.ttsave").read_bytes() == (tmp_path / "all/game-0002.ttsave").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_gives_the_results_so_far(yard, tmp_path):
    args = ["simulate", yard, "--ruleset", ruleset_names()[0], "--games", "9999", "--jobs", "1", "--json"]
    command = [sys.executable, "-m", "tabletop", *args, "--save", tmp_path / "games"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not any(tmp_path.glob("games/*.ttsave")):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    report = json.loads(out)
    assert process.returncode == 130 and report["interrupted"] and b"Traceback" not in err
    assert 0 < report["games"] == len(list(tmp_path.glob("games/*")))


def test_generate(tmp_path, monkeypatch):
    monkeypatch.setattr(annealing, "TRIES", 15)
    result = run("generate", "--size", "30×22", "--zones", "corners", "--objectives", 2, "-o", tmp_path / "m.toml")
    board = load_map(tmp_path / "m.toml")
    assert result.exit_code == 0 and board.size == (30, 22) and board.pieces and len(board.objectives) == 2


def test_generate_answers_for_further_bands(tmp_path, monkeypatch):
    monkeypatch.setattr(annealing, "TRIES", 5)
    loose = ("--size", "24x18", "--coverage", "0-100", "--visible", "0-100", "--hidden", 0, "--gap", 99, "--json")
    asked = ("--band", "mix.water=:0.5%", "--band", "ranges=2:", "--ruleset", "drill")
    report = json.loads(run("generate", *loose, *asked, "-o", tmp_path / "m.toml").stdout)
    found = {one["key"]: (one["band"], one["tone"]) for one in report["findings"]}
    assert (found["mix.water"], found["ranges"]) == (([0, 0.005], "good"), ([0.02, 1], "good"))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("analyze MAP --coverage 0.2-0.35", "percentages"),
        ("analyze MAP --band lane=:30", "did you mean 'lanes'"),
        ("analyze MAP --band mix.wods=:30", "did you mean 'mix.woods'"),
        ("analyze MAP --band gap=:30", "always has a band"),
        ("analyze MAP --band lanes=30", "lanes=LOW:HIGH"),
        ("analyze MAP --band lanes=:", "lanes=LOW:HIGH"),
        ("analyze MAP --band lanes=nan:30%", "lanes=LOW:HIGH"),
        ("analyze MAP --band lanes=30:20", "lower end"),
        ("analyze MAP --band vantages=:0.6", "percentages"),
        ("analyze MAP --base nan", "above 0"),
        ("analyze MAP -o r.txt", "must end in"),
        ("simulate MAP --ruleset chess", "chess"),
        ("simulate MAP --save MAP", "needs a folder"),
        ("generate -o OUT --size 900x900", "sides of"),
        ("generate -o OUT --add", "--from"),
        ("generate -o MAP --from MAP --force", "being read"),
    ],
)
def test_bad_input_is_refused(yard, tmp_path, args, cause):
    result = run(*({"MAP": yard, "OUT": tmp_path / "out.toml"}.get(arg, arg) for arg in args.split()))
    assert result.exit_code and cause in result.stderr


def test_the_commands_defaults_are_the_librarys():
    bands = (lab_options.COVERAGE, lab_options.VISIBLE, lab_options.HIDDEN, lab_options.GAP)
    assert lab_options.bands_from(*bands, terminal.BASE) == Bands()
    assert (Figure(0, 0).base, uvtt.SQUARE) == (terminal.BASE, importing.SQUARE)
