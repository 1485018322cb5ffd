import subprocess
import sys
from dataclasses import replace

import pytest

from tabletop.board import Board, Picture
from tabletop.client.board_chooser import BoardChooser
from tabletop.client.menu import MenuScreen, cards
from tabletop.client.menu.thumbnails import thumbnail
from tabletop.client.play.screen import PlayScreen
from tabletop.files.autosave import Autosaver, autosaves
from tabletop.files.encounters import load_encounter, shipped_encounters
from tabletop.files.parties import Roster, roster_of, save_party
from tabletop.pacing import finished
from tabletop.paths import user_folder
from tabletop.rules.core import Party
from tests.client.driving import Driver
from tests.client.stages import own_encounter
from tests.render.pixels import png


@pytest.fixture
def only_own(monkeypatch, tmp_path):
    monkeypatch.setattr(cards, "ENCOUNTERS", tmp_path / "none")


def menu():
    d = Driver()
    d.frames()
    d.until(lambda: not d.app.busy)
    return d


def test_the_first_frame_waits_for_nothing_heavy():
    code = (
        "import sys; from tabletop.client.app import App; App().frame();"
        "heavy = 'scipy', 'numba', 'pymunk', 'tabletop.rules.cyborg_fever', 'tabletop.render.scene';"
        "print([name for name in heavy if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60).stdout == "[]\n"


def test_every_ready_made_encounter_is_offered():
    d = Driver()
    d.frames()
    assert sorted(card.path for card in d.screen.cards) == shipped_encounters()
    assert d.screen.chosen.path.stem == "pump-house"


def test_setting_up_a_game(only_own):
    own_encounter()
    d = menu()
    for label, index in (("Bot", 1), ("Real dice", 0), ("Fog of war", 0), ("Allow undoing rolls", 0)):
        d.click(label, index)
    d.click("Rule options")
    d.click("More: Dice a shot")
    d.click("Play")
    game = d.screen.session.game
    assert [(side.player, side.real_dice) for side in game.setup.sides] == [("human", True), ("bot", False)]
    assert (game.setup.secrets, game.setup.fog, game.setup.undo_rolls, game.settings.dice) == (True, True, False, 2)


def test_bringing_a_party(only_own):
    own_encounter()
    camp = Roster("barracks", Party("Owls")).camp()
    camp.answer("enlist", name="Olga", lives=3)
    camp.answer("enlist", name="Otto", lives=1)
    camp.answer("hurt", who=list(camp.game.tokens)[1])
    save_party(roster_of(camp.game, "Owls"), user_folder("parties") / "owls.toml")
    save_party(Roster("drill", Party("Others")), user_folder("parties") / "others.toml")
    d = menu()
    d.click("Bring a party…")
    d.click("others.toml", double=True)
    assert d.sees("party is for drill")
    d.click("owls.toml", double=True)
    assert d.sees("Unfit to fight: Otto")
    d.click("Play")
    assert set(map(d.screen.session.game.name, d.screen.session.game.standing())) == {"Olga", "Bob"}


def test_a_faulty_encounter_says_why(only_own):
    own_encounter("Broken", fogg=True)
    d = menu()
    assert d.sees("did you mean 'fog'")
    assert not d.has("Play")


def test_continue_falls_back_to_an_earlier_autosave(only_own):
    session = load_encounter(own_encounter()).start(1)
    saver = Autosaver(session)
    saver.flush()
    earlier = len(session.history)
    session.answer(session.pending.default)
    saver.close()
    newest = autosaves()[0]
    newest.write_bytes(newest.read_bytes()[:-200])
    d = menu()
    d.click("Continue")
    assert d.sees("earlier autosave")
    assert isinstance(d.screen, PlayScreen)
    assert len(d.screen.session.history) == earlier


def test_a_game_that_is_left_can_be_continued(only_own):
    own_encounter()
    d = menu()
    assert not d.has("Continue")
    d.click("Play")
    d.app.home()
    d.until(lambda: d.has("Continue"))
    d.click("Recent games")
    d.click("Replay")
    assert d.sees("Replay: Parade")


def test_a_changed_board_gets_a_new_thumbnail(only_own):
    own_encounter()
    menu()
    first = list(user_folder("thumbnails").iterdir())
    own_encounter(map={"format": 1, "name": "Yard", "size": [40, 20]})
    menu()
    second = list(user_folder("thumbnails").iterdir())
    assert len(first) == len(second) == 1
    assert first != second


def test_a_changed_picture_gets_a_new_thumbnail(only_own):
    board = Board("Yard", (30, 20))
    encounter = load_encounter(path := own_encounter())
    for colour in ((255, 0, 0), (0, 0, 255)):
        pictured = replace(encounter, board=replace(board, picture=Picture(png([colour]), (0, 0), board.size)))
        assert finished(thumbnail(pictured, path, 1.0)).get_at((5, 5))[:3] == colour


def test_the_board_chooser_pictures_each_map_or_says_what_is_wrong_with_it(only_own):
    (user_folder("maps") / "bad.toml").write_text('format = 1\nname = "Bad"\nsize = [-1, 5]\n')
    d = menu()
    d.app.show(chooser := BoardChooser(d.app, print))
    bad, first, *_ = chooser.cards
    d.until(lambda: first.picture)
    assert "size" in bad.problem and not bad.picture
    assert d.has(first.board.name)


def test_random_input(only_own):
    own_encounter()
    own_encounter("Broken", fogg=True)
    d = menu()
    d.monkey(3, 200, avoid=["Quit"])
    assert isinstance(d.app.screens[0], MenuScreen)
