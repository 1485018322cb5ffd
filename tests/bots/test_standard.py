import pytest

from tabletop.bots.bot import play_out
from tabletop.bots.standard import StandardBot
from tabletop.rules.core import Attacked
from tests.game.drills import DIVIDED, cadet, melee
from tests.playing import stage, state


def played(encounter, rounds, seed=1, sides=("Red",)):
    session = encounter.start(seed)
    return session, list(play_out(session, {side: StandardBot(seed) for side in sides}, rounds))


def attacks(events):
    return [event for event in events if isinstance(event, Attacked)]


@pytest.mark.parametrize("kind", ["wall", "window"])
def test_it_walks_out_of_a_dead_end(kind):
    pocket = [{"kind": kind, "line": [[4, 10], [12, 10], [12, 20], [4, 20]]}]
    board, victory = {"objective": [{"name": "Flag", "at": [15, 15]}]}, {"goal": [{"kind": "use", "side": "Red"}]}
    figures = cadet("Ann", "Red", 11, 15, changes={"aim": 7}), cadet("Bob", "Blue", 28, 28)
    session, _ = played(stage("drill", *figures, terrain=pocket, board=board, victory=victory), 9)
    assert session.outcome.reason == "Red completed the mission."


def test_it_opens_a_door_to_get_at_the_enemy():
    session, events = played(stage("drill", cadet("Ann", "Red", 5, 5), cadet("Bob", "Blue", 25, 5), terrain=DIVIDED), 9)
    assert session.game.field.board.by_id["gate"].is_open
    assert attacks(events)


def test_it_climbs_to_an_objective():
    tower = [
        {"kind": "block", "rect": [10, 10, 5, 5], "height": 3},
        {"kind": "ladder", "rect": [15, 12, 0.4, 1], "height": 3},
    ]
    board, victory = {"objective": [{"name": "Top", "at": [12, 12, 3]}]}, {"goal": [{"kind": "use", "side": "Red"}]}
    figures = cadet("Ann", "Red", 3, 12, changes={"aim": 7}), cadet("Bob", "Blue", 28, 28)
    session, _ = played(stage("drill", *figures, terrain=tower, board=board, victory=victory), 9)
    assert session.outcome.winners == ("Red",)


def test_it_takes_cover_that_it_can_shoot_from():
    barricade = [{"kind": "barricade", "line": [[9, 17], [9, 23]]}]
    figures = cadet("Ann", "Red", 7, 15), cadet("Bob", "Blue", 28, 15, changes={"lives": 9})
    session, _ = played(stage("drill", *figures, terrain=barricade), 1)
    assert session.game.field.sight("bob", "ann").hidden > 0.25
    assert session.game.field.sight("ann", "bob").visible


def test_it_searches_the_fog():
    screen = [{"kind": "wall", "line": [[15, 0], [15, 24]]}]
    figures = cadet("Ann", "Red", 5, 5), cadet("Bob", "Blue", 25, 5)
    assert attacks(played(stage("drill", *figures, terrain=screen, fog=True), 30)[1])


def test_a_game_depends_on_its_seed_alone():
    first, again = (played(melee(), 12, 7, ("Red", "Blue"))[0] for _ in range(2))
    assert state(first) == state(again)
