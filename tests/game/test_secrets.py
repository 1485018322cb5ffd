import pytest

from tabletop.game.log import Log
from tabletop.game.views import view
from tabletop.rules.core import EVERYONE, GM
from tests.game.drills import DIVIDED, cadet, duel
from tests.playing import stage

THICKET = [{"kind": "smoke", "rect": [6, 17, 5, 6]}]


def known(session, side):
    return view(session.game, side).shelves, Log(session, side).text()


def test_a_secret_stat_changes_nothing_that_the_other_side_is_shown():
    games = []
    for aim in (2, 5):
        figures = cadet("Ann", "Red", 5, 15), cadet("Bob", "Blue", 13, 15, changes={"aim": aim})
        games.append(session := stage("drill", *figures, secrets=True).start(dice=[6]))
        for option in ("wait", "wait", "hold"):
            session.answer(option)
        session.answer("shoot", target="ann")
    assert known(games[0], "Red") == known(games[1], "Red")
    assert known(games[0], "Blue") != known(games[1], "Blue")
    assert "Needs 2+" in Log(games[0], GM).text()


def test_secrets_are_on_against_a_bot_and_off_between_friends():
    assert not duel().game.setup.secrets
    assert duel(sides=("Red", {"name": "Blue", "player": "bot"})).game.setup.secrets


@pytest.mark.parametrize("side", ["Red", EVERYONE])
def test_where_a_hidden_figure_is_and_goes_shows_nowhere(side):
    games = []
    for y in (5, 25):
        games.append(session := duel(cadet("Spy", "Blue", 22, y, hidden=True), terrain=DIVIDED).start(1))
        session.answer("wait")
        session.answer("wait")
        session.answer("move", way=(25, y))
    assert known(games[0], side) == known(games[1], side)
    assert "Spy" not in repr(known(games[0], side))


def test_fog_hides_an_enemy_until_a_door_opens():
    figures = cadet("Ann", "Red", 14, 15), cadet("Bob", "Blue", 20, 15)
    session = stage("drill", *figures, terrain=DIVIDED, fog=True).start(1)
    assert view(session.game, "Red").on_board() == ["ann"]
    session.answer("door", door="gate")
    assert view(session.game, "Red").on_board() == ["ann", "bob"]


def test_walking_into_someone_hidden_ends_the_walk():
    figures = cadet("Ann", "Red", 8, 15), cadet("Spy", "Blue", 8, 19, hidden=True)
    session = stage("drill", *figures, terrain=THICKET).start(1)
    assert session.game.tokens["spy"].hidden
    session.answer("move", way=(8, 21))
    assert session.game.body("ann").y == pytest.approx(19 - 1.26, abs=0.11)
    assert not session.game.tokens["spy"].hidden
