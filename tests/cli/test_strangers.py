"""A stranger's files, through every command and the window: names stay text, and nothing is replaced unasked."""

import csv

import pytest
import tomlkit
from typer.testing import CliRunner

from tabletop import load_encounter, save_game, save_party
from tabletop.cli import app
from tabletop.client.app import FILE_FAULT
from tabletop.files.parties import roster_of
from tabletop.lab.report import save_report
from tabletop.lab.simulation import simulate
from tests.client.driving import Driver

NAME = "=<img src=x>[red]{0}%s\x1b[2J\0\n../Zoë"


@pytest.fixture
def files(tmp_path):
    board = {
        "name": NAME,
        "size": [14, 10],
        "terrain": [{"kind": "barricade", "name": NAME, "line": [[7, 2], [7, 8]]}],
        "zone": [{"side": NAME, "rect": [0, 0, 3, 10]}, {"side": "Blue", "rect": [11, 0, 3, 10]}],
        "objective": [{"name": NAME, "at": [5, 5]}],
    }
    table = {
        "ruleset": "ashes",
        "name": NAME,
        "briefing": NAME,
        "map": "map.toml",
        "house": {"profiles": {NAME: {"weapons": ["Rifle"], "icon": NAME, "note": NAME}}},
        "side": [{"name": NAME}, {"name": "Blue"}],
        "figure": [{"side": side, "profile": NAME, "owner": NAME} for side in (NAME, "Blue")],
        "victory": {"rounds": 1},
    }
    paths = [tmp_path / name for name in ("map.toml", "fight.toml", "party.toml", "game.ttsave")]
    for path, data in zip(paths, (board, table), strict=False):
        path.write_text(tomlkit.dumps(data).replace("\\e", "\\u001b"), "utf-8")
    session = load_encounter(paths[1]).start(1)
    save_party(roster_of(session.game, NAME), paths[2])
    save_game(session, paths[3])
    return paths


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), color=True, catch_exceptions=False)


def test_names_stay_text_in_the_terminal_and_in_reports(files, tmp_path):
    page, sheet = tmp_path / "report.html", tmp_path / "report.csv"
    for result in (
        run("check", *files),
        run("measure", files[3], "--from", "5,5", "--to", "8,5"),
        run("analyze", files[1], "-o", page, "-o", sheet),
    ):
        assert result.exit_code == 0 and "<img src=x>[red]{0}%s\\x1b[2J\\x00\\n" in result.output
        assert not {"\x1b", "\0"} & set(result.output)
    results = simulate(load_encounter(files[1]), 1, jobs=1)
    save_report(tmp_path / "games.html", results=results)
    save_report(tmp_path / "games.csv", results=results)
    for path in tmp_path.glob("*.html"):
        assert "&lt;img src=x&gt;" in path.read_text("utf-8") and "<img src=x" not in path.read_text("utf-8")
    for path in tmp_path.glob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert "'" + NAME in cells and not any(cell.startswith("=") for cell in cells)
    assert run("render", files[1], "-o", tmp_path / "sheet.pdf", "--sheet").exit_code == 0


@pytest.mark.parametrize(
    ("command", "suffix"), [("render", "png"), ("analyze", "csv"), ("simulate", "csv"), ("import", "toml")]
)
def test_no_command_replaces_a_file_unasked(files, tmp_path, command, suffix):
    (mine := tmp_path / f"mine.{suffix}").write_text("Mine")
    for arguments in ((command, files[1]), ("generate",)):
        result = run(*arguments, "-o", mine)
        assert (result.exit_code, mine.read_text()) == (1, "Mine") and "--force" in result.output


def test_the_window_opens_each_or_says_why_not(files, tmp_path):
    d, before = Driver(), set(tmp_path.iterdir())
    d.frames()
    for path, command in (*((path, "play") for path in files), (files[1], "edit"), (files[3], "replay")):
        d.app.open(path, command)
        d.frames(3)
        d.key("ctrl+s")
        assert FILE_FAULT not in d.texts()
        d.app.dialogs.clear()
        d.app.pop()
    assert set(tmp_path.iterdir()) - before <= {tmp_path / "home"}
    for path in reversed(files):
        path.write_bytes(path.read_bytes().rpartition(b"img")[0])
        d.drop(path)
        d.until(lambda: d.sees(FILE_FAULT))
        assert d.sees("cut off")
        d.app.dialogs.clear()
