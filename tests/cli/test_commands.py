import json
import subprocess
import sys

import pytest
from pytest import approx
from typer.testing import CliRunner

from tabletop.cli import app

MAP = """
name = "[bold]Yard[/bold] \\u001b[31m"
size = [30, 30]
[[terrain]]
kind = "wall"
line = [[5, 0], [5, 8]]
thickness = 0.1
[[terrain]]
kind = "block"
rect = [20, 20, 5, 5]
height = 3
"""


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "yard.toml").write_text(MAP)
    return tmp_path / "yard.toml"


def test_measure_reports_json(yard):
    report = json.loads(run("measure", yard, "--from", "2,5", "--to", "8, 5", "--base", 1, "--json").stdout)
    assert report["route"] == approx(9.368, abs=0.02)
    assert [report[key] for key in ("distance", "contact", "hidden", "visible")] == [5, False, 1, False]


def test_measure_stands_figures_on_the_lowest_surface(yard):
    result = run("measure", yard, "--from", "17,22", "--to", "22,22", "--base", 1)
    assert result.stdout.splitlines()[:2] == ["Distance  5.00 in between base edges", "Route     none"]
    assert "can't stand at --to" in run("measure", yard, "--from", "17,22", "--to", "22,22,0").stderr


@pytest.mark.parametrize(
    "bad", [("--from", "2"), ("--from", "nan,1"), ("--to", "a,b"), ("--base", "0"), ("--height", "nan")]
)
def test_measure_refuses_bad_numbers(yard, bad):
    result = run("measure", yard, "--from", "2,5", "--to", "8,5", *bad)
    assert result.exit_code == 2
    assert bad[0] in result.stderr


def test_a_bad_file_is_a_plain_message(tmp_path):
    result = run("measure", tmp_path / "none.toml", "--from", "1,1", "--to", "2,2", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == f"{tmp_path / 'none.toml'}: there is no such file\n"


def test_check_goes_through_every_file_and_keeps_names_as_text(yard, tmp_path):
    bad = tmp_path / "bad.toml"
    bad.write_text(MAP.replace('"wall"', '"wal"'))
    assert run("check", yard).exit_code == 0
    result = run("check", bad, tmp_path, yard)
    assert result.exit_code == 1
    assert result.stdout == f'{yard}: ok: map "[bold]Yard[/bold] \\x1b[31m", 30 by 30 in, 2 pieces\n'
    assert result.stderr.splitlines() == [
        f"{bad}: line 5, terrain 1, kind: unknown kind 'wal'; did you mean 'wall'?",
        f"{tmp_path}: this is a folder, not a file",
    ]
    report = json.loads(run("check", bad, yard, "--json").stdout)
    assert [(file["kind"], file["ok"], len(file["faults"])) for file in report["files"]] == [
        ("map", False, 1),
        ("map", True, 0),
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('ruleset = "chess"', "encounter"),
        ('rulset = "chess"', "encounter"),
        ('party_of = "chess"', "party"),
        ('armoury_for = "chess"', "armoury"),
        ('\ufeff {"format": 1, "save_of": "ch', "save"),
        ('[profiles.Giant]\narmoury_for = "chess"', "armoury"),
        ("", "map"),
        ('name = """\nruleset = 1"""\n[[terrain]]\nruleset = 1', "map"),
    ],
)
def test_check_tells_files_apart_by_what_they_hold(tmp_path, text, kind):
    (tmp_path / "file").write_text(text, "utf-8")
    result = run("check", tmp_path / "file", "--json")
    assert (result.exit_code, json.loads(result.stdout)["files"][0]["kind"]) == (1, kind)


def test_window_commands_reach_the_client(monkeypatch, yard):
    calls = []
    monkeypatch.setattr("tabletop.cli.window.run", lambda *call: calls.append(call))
    for arguments in ([], ["play", yard], ["edit"], ["edit", yard], ["replay", yard]):
        assert run(*arguments).exit_code == 0
    assert calls == [("menu", None), ("play", yard), ("edit", None), ("edit", yard), ("replay", yard)]


def test_a_report_is_written_though_nobody_reads_the_output(yard, tmp_path):
    command = [sys.executable, "-m", "tabletop", "analyze", yard, "-o", tmp_path / "figures.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert "coverage" in json.loads((tmp_path / "figures.json").read_text())


def test_help_imports_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tabletop", "--help"], capture_output=True, text=True
    )
    assert "measure" in result.stdout
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert not imported & {"numpy", "pydantic", "pygame", "rich", "shapely"}
