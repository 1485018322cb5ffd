"""Files written in each released format. They are never written again: a later version must open them as they are."""

from pathlib import Path

import pytest

from tabletop import Log, load_encounter, load_game, load_party
from tabletop.files import saves
from tabletop.game.replay import Replay
from tests.playing import play_at_random

RELEASED = Path(__file__).parent / "released"


def each(pattern):
    return pytest.mark.parametrize("path", sorted(RELEASED.glob(pattern)), ids=lambda p: f"{p.parent.name}-{p.stem}")


def test_the_current_format_has_its_files():
    assert list(RELEASED.glob(f"format-{saves.FORMAT}/*.ttsave"))


@each("*/*.ttsave")
def test_a_save_opens_replays_and_plays_on(path):
    session = load_game(path)
    steps = len(session.history)
    assert session.game.round == 2
    assert "Round 2" in Log(session, "GM").text()
    assert "no longer fits" not in Log(session, "GM").text()
    replay = Replay(session)
    replay.seek(0)
    assert replay.game.round == 0
    list(play_at_random(session, 1, prompts=10))
    assert len(session.history) > steps


@each("*/*-party.toml")
def test_a_party_opens_in_camp(path):
    roster = load_party(path)
    assert len(roster.camp().game.tokens) == path.read_text("utf-8").count("[[member]]") > 0


@each("*/*-encounter.toml")
def test_an_encounter_opens_and_starts(path):
    game = load_encounter(path).start(1).game
    assert len(game.tokens) == path.read_text("utf-8").count("[[figure]]") > 0
