import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from tabletop import Answer, FileError, load_game, save_game
from tabletop.files.autosave import GAMES_KEPT, KEPT_A_GAME, Autosaver, autosaves, autosaves_by_game
from tabletop.files.saves import summarise
from tabletop.game.log import Log
from tabletop.rules.core import GM
from tests.game.drills import duel, melee
from tests.playing import play_at_random, state


@pytest.fixture
def saved(tmp_path):
    session = duel().start(1)
    session.answer("watch")
    session.answer("move", way=(7, 15))
    save_game(session, tmp_path / "game.ttsave")
    return tmp_path / "game.ttsave"


def test_a_save_keeps_the_log_and_the_open_choice(saved):
    session = load_game(saved)
    assert session.pending.purpose == "react"
    assert "Round 1" in Log(session, GM).text()
    assert summarise(saved).round == 1


def test_a_save_with_a_byte_order_mark_and_windows_line_ends_opens(saved):
    before = state(load_game(saved))
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))
    assert state(load_game(saved)) == before


def test_an_answer_that_no_longer_fits_restarts_its_action(saved):
    data = json.loads(saved.read_text())
    data["opening"]["entries"][0]["value"]["option"] = "teleport"
    saved.write_text(json.dumps(data))
    session = load_game(saved)
    assert (session.pending.purpose, session.game.body("bob").x) == ("action", 13)
    assert "starts again" in Log(session, GM).text()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut off"),
        (lambda text: text.replace('"format":2', '"format":3', 1), "newer"),
        (lambda text: text.replace('"x":5.0', '"x":NaN', 1), "start, tokens, ann, body, x: must be a number"),
        (lambda text: text.replace('"dice":0', '"dice":99999999999', 1), "has drawn 99,999,999,999 dice"),
        (lambda text: text.replace('"size":[30', '"size":[3000', 1), "map, size"),
        (lambda text: text.replace('"base":1.26', '"base":-1', 1), "must be above 0"),
        (lambda text: "[" * 100_000, "nested"),
        (lambda text: text.replace('"remarks":[', '"remarks":[' + "1," * 1_000_001 + "1"), "remarks: holds too much"),
        (lambda text: "[]", "not a Tabletop save"),
    ],
)
def test_a_damaged_save_is_refused_with_its_cause(saved, spoil, cause):
    saved.write_text(spoil(saved.read_text()))
    with pytest.raises(FileError, match=cause):
        load_game(saved)


def test_a_step_holds_only_what_it_changed(tmp_path):
    session = melee().start(1)
    list(play_at_random(session, 1, prompts=30))
    save_game(session, path := tmp_path / "game.ttsave")
    records = [change for step in json.loads(path.read_text())["steps"] for change in step["changes"]]
    tokens = [record for shelf, _, record in records if shelf == "tokens"]
    assert tokens and not any("name" in token for token in tokens)
    assert [step.changes for step in load_game(path).history] == [step.changes for step in session.history]


def test_no_damage_gives_anything_but_a_game_or_a_message(saved):
    text, rng, refused = saved.read_text(), random.Random(1), 0
    for _ in range(150):
        data, key = json.loads(text), None
        holder = value = data
        while isinstance(value, dict | list) and value and (key is None or rng.random() < 0.8):
            holder, key = value, rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value = holder[key]
        holder[key] = rng.choice([None, -1, "x", [], {}, 1e300])
        saved.write_text(json.dumps(data))
        try:
            load_game(saved)
        except FileError:
            refused += 1
    assert refused > 75


def test_the_state_before_a_mistake_can_be_recovered(tmp_path):
    session = melee().start(1)
    saver = Autosaver(session, tmp_path)
    saver.flush()
    session.intervene(Answer("presence"), "abe")
    saver.close()
    assert ["abe" in load_game(path).game.on_board() for path in autosaves(tmp_path)] == [False, True]


def test_autosaves_rotate_within_each_game(tmp_path):
    for seed in range(GAMES_KEPT + 1):
        saver = Autosaver(session := melee().start(seed), tmp_path)
        for _ in play_at_random(session, seed, prompts=KEPT_A_GAME + 1):
            saver.flush()
        saver.close()
    assert len(autosaves(tmp_path)) == GAMES_KEPT * KEPT_A_GAME
    assert state(load_game(autosaves_by_game(tmp_path)[0][0])) == state(session)


def test_a_full_disk_loses_no_earlier_save(tmp_path, monkeypatch):
    saver = Autosaver(session := melee().start(1), tmp_path)
    saver.flush()
    before = state(session)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    session.answer("wait")
    saver.close()
    assert "space" in saver.error
    assert [state(load_game(path)) for path in autosaves(tmp_path)] == [before]


def test_a_writer_killed_in_the_middle_of_a_save_leaves_the_file_loadable(saved):
    before = state(load_game(saved))
    script = (
        "import os, sys, tests.drill; from tabletop import load_game, save_game\n"
        "game = load_game(sys.argv[1]); game.answer('fire')\n"
        "os.fsync = lambda _: os._exit(9); save_game(game, sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, saved], cwd=Path(__file__).parents[2]).returncode == 9
    assert state(load_game(saved)) == before
