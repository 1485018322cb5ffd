from tabletop.client.replay import ReplayScreen
from tabletop.files.saves import save_game
from tabletop.game.log import Log
from tabletop.paths import user_folder
from tabletop.rules.core import GM
from tests.client.driving import Driver
from tests.game.drills import DIVIDED, cadet, duel
from tests.playing import play_at_random, stage


def played(encounter, prompts=10_000):
    session = encounter.start(2)
    for _ in play_at_random(session, 2, prompts):
        pass
    return session


def watching(session):
    d = Driver()
    d.show(ReplayScreen(d.app, session))
    return d


def test_step_scrub_play_and_export(tmp_path):
    session = played(duel(victory={"rounds": 2}))
    save_game(session, tmp_path / "game.ttsave")
    d = Driver()
    d.app.open(tmp_path / "game.ttsave", "replay")
    replay = d.screen.replay
    d.click("Step on")
    assert replay.position > 0
    d.click("Step back")
    assert replay.position == 0
    d.click("Position")
    assert 0 < replay.position < len(session.history)
    d.click("4×")
    d.click("Play")
    d.until(lambda: d.has("Play"))
    assert dict(d.screen.field.game.sheets) == dict(session.game.sheets)
    assert d.refusal("Play on from here")
    d.click("Export the log…")
    d.click("Save")
    assert next(user_folder("logs").iterdir()).read_text(encoding="utf-8") == Log(session, GM).text()


def test_playing_on_from_the_middle():
    d = watching(played(duel(victory={"rounds": 3})))
    d.click("Position")
    game = d.screen.replay.game
    d.click("Play on from here")
    assert dict(d.screen.session.game.sheets) == dict(game.sheets)
    assert d.screen.session.pending is not None


def test_an_unfinished_game_keeps_its_secrets_unless_asked_twice():
    figures = cadet("Ann", "Red", 5, 15), cadet("Bob", "Blue", 25, 15)
    sides = ("Red", {"name": "Blue", "player": "bot"})
    d = watching(stage("drill", *figures, terrain=DIVIDED, sides=sides, fog=True).start(1))

    def known():
        return {token.name for token in d.screen.field.game.tokens.values()}

    assert "Bob" not in known()
    d.choose("View as", "Everything (GM)")
    assert "Bob" not in known()
    d.click("Show them")
    assert "Bob" in known()


def test_random_input_changes_nothing_in_the_game():
    session = played(duel(victory={"rounds": 4}))
    before = Log(session, GM).text(), dict(session.game.tokens)
    watching(session).monkey(7, 150, avoid=["Play on from here"])
    assert (Log(session, GM).text(), dict(session.game.tokens)) == before
