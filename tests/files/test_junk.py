"""Junk within the limits on size is refused without the work of finding faults that would never be listed."""

import gc
import json
import random
from typing import Annotated, Literal

import pytest

from tabletop import FileError, import_uvtt, load_game, load_map, save_game
from tabletop.files import map_format, uvtt
from tabletop.files.armouries import load_armoury
from tabletop.reading import MB, MOST_FAULTS, Loose, Places, match, names, parse_toml, read_json, validate
from tests.game.drills import duel


@pytest.fixture
def calls(monkeypatch):
    def watch(module, name):
        real, made = getattr(module, name), []
        monkeypatch.setattr(module, name, lambda *given: made.append(given) or real(*given))
        return made

    return watch


@pytest.fixture
def refused(tmp_path):
    def faults(load, text):
        (tmp_path / "junk").write_text(text)
        with pytest.raises(FileError) as caught:
            load(tmp_path / "junk")
        return [f"{fault.place}: {fault.cause}" for fault in caught.value.faults]

    return faults


def test_a_map_is_read_only_until_its_list_of_faults_is_full(refused, calls):
    matches = calls(map_format, "match")
    faults = refused(load_map, "size = [9, 9]\n" + '[[terrain]]\nkind = "wal"\nrect = [1, 1, 1, 1]\n' * 3000)
    assert len(matches) == len(faults) == MOST_FAULTS + 1
    assert faults[-2:] == [
        "line 3000, terrain 1000, kind: unknown kind 'wal'; did you mean 'wall'?",
        ": and perhaps more faults",
    ]


def test_one_scribble_is_enough_and_other_faults_are_still_found(refused):
    rng = random.Random(1)
    scribble = f'[[terrain]]\nkind = "wall"\nline = {[[rng.random(), rng.random()] for _ in range(2500)]}\n'
    assert refused(load_map, f"size = [9, 9]\n{scribble * 3}height = 0") == [
        "line 4, terrain 1, line: a shape crosses itself over 2,000 times",
        "line 11, terrain 3, height: must be above 0, not 0",
    ]


def test_only_faults_that_may_be_listed_get_a_suggestion(calls):
    searches = calls(names, "nearest")
    with pytest.raises(FileError) as caught:
        validate(list[Annotated[Literal["sharp"], Loose]], ["shrap"] * 5000, "junk")
    assert len(searches) <= 2 * MOST_FAULTS and "did you mean" in caught.value.faults[MOST_FAULTS - 1].cause
    with pytest.raises(ValueError, match="did you mean"):
        match("shrap", ["sharp"], "edge")


def test_lines_are_found_in_any_order_and_not_in_long_strings():
    text = 'a = """\n[[b]]\nc = 1\n"""\n[[b]]\nd = [{ e = 1 }]\n[[b]]\n[b.f.g]\n"c" = 1\n'
    places = Places(parse_toml(text, "file"))
    found = [places.name(*at) for at in (("b", 0, "d", 0, "e"), ("b", 1, "f", "g", "c"), ("a",), ("b", 1))]
    assert found == ["line 6, b 1, d 1, e", "line 9, b 2, f, g, c", "line 1, a", "line 7, b 2"]


def test_an_armoury_has_a_limit_on_its_values(refused, tmp_path):
    text = 'armoury_for = "ashes"\n' + "".join(f"[profiles.p{n}]\nweapons = {[0] * 1000}\n" for n in range(101))
    assert refused(load_armoury, text) == [": holds too much: the limit for an armoury is 100,000 values"]
    save_game(duel().start(1), tmp_path / "game.ttsave")
    data = json.loads((tmp_path / "game.ttsave").read_text())
    data["setup"]["armoury"]["profiles"] = {f"p{n}": {"note": [0] * 1000} for n in range(201)}
    assert "the limit for an armoury" in refused(load_game, json.dumps(data))[0]


@pytest.mark.parametrize("key", ["line_of_sight", "objects_line_of_sight"])
def test_too_many_walls_are_refused_before_they_are_joined(refused, calls, monkeypatch, key):
    monkeypatch.setitem(map_format.MOST, "terrain", 10)
    chainings, walls = calls(uvtt, "chained"), [[{"x": n / 2, "y": 1}, {"x": n / 2, "y": 2}] for n in range(11)]
    text = json.dumps({"resolution": {"map_size": {"x": 9, "y": 9}}, key: walls})
    assert refused(import_uvtt, text) == [": it has too many walls and doors; the limit is 10"]
    assert not any(lines for (lines,) in chainings)


def test_long_json_that_is_cut_off_is_not_parsed(refused, calls):
    parsings = calls(json, "loads")
    assert "cut off" in refused(lambda path: read_json(path, 9 * MB), '{"a": [' + "1," * MB)[0]
    assert not parsings


def test_the_collector_is_left_as_it_was(refused):
    refused(load_map, "size = [")
    assert gc.isenabled()
