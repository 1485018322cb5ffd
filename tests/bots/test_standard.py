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


def test_it_gets_in_sight_of_an_enemy_that_it_cannot_reach():
    terrain = [
        {"kind": "block", "rect": [24, 3, 4, 4], "height": 3},
        {"kind": "wall", "line": [[15, 0], [15, 24]], "height": 9},
    ]
    figures = cadet("Ann", "Red", 5, 5), {**cadet("Bob", "Blue", 0, 0), "at": [25, 5, 3]}
    assert attacks(played(stage("drill", *figures, terrain=terrain), 12)[1])


def test_it_goes_round_a_friend_who_blocks_the_nearer_gap():
    walls = [{"kind": "wall", "line": [[15, a], [15, b]]} for a, b in ((0, 14), (15.6, 18), (20, 30))]
    board, victory = {"objective": [{"name": "Flag", "at": [22, 15]}]}, {"goal": [{"kind": "use", "side": "Red"}]}
    figures = cadet("Ann", "Red", 10, 15, changes={"aim": 7}), cadet("Bob", "Blue", 15, 14.8, changes={"aim": 7})
    session, _ = played(stage("drill", *figures, terrain=walls, board=board, victory=victory), 12)
    assert session.outcome.reason == "Red completed the mission."


def test_it_makes_for_the_exit():
    board = {"zone": [{"name": "Gate", "rect": [26, 0, 4, 4]}]}
    victory = {"goal": [{"kind": "exit", "side": "Red", "zone": "Gate"}]}
    figures = cadet("Ann", "Red", 3, 25, changes={"aim": 7}), cadet("Bob", "Blue", 28, 28)
    session, _ = played(stage("drill", *figures, terrain=DIVIDED, board=board, victory=victory), 12)
    assert session.outcome.reason == "Red got away."


def test_it_stands_on_what_only_the_enemy_scores():
    board = {"objective": [{"name": "Well", "at": [20, 15]}]}
    victory = {"goal": [{"kind": "hold", "side": "Blue", "count": 6}], "rounds": 9}
    figures = cadet("Ann", "Red", 3, 15, changes={"aim": 7}), cadet("Bob", "Blue", 22, 15)
    session, _ = played(stage("drill", *figures, board=board, victory=victory), 9)
    assert dict(session.game.progress.points)["Blue"] < 6


def test_it_crosses_a_board_of_many_pieces_in_stages():
    posts = [{"kind": "block", "rect": [3 + 5 * (i % 19), 1 + 3.5 * (i // 19), 0.5, 0.5]} for i in range(160)]
    pocket = {"kind": "wall", "line": [[25, 6], [45, 6], [45, 27], [25, 27]]}
    board, victory = {"objective": [{"name": "Flag", "at": [80, 17]}]}, {"goal": [{"kind": "use", "side": "Red"}]}
    figures = cadet("Ann", "Red", 1, 17, changes={"aim": 7}), cadet("Bob", "Blue", 99, 1)
    encounter = stage("drill", *figures, terrain=[*posts, pocket], size=(100, 34), board=board, victory=victory)
    assert played(encounter, 35)[0].outcome.reason == "Red completed the mission."


def test_thinking_in_slices_gives_the_same_answers():
    session, sliced, whole = melee().start(3), StandardBot(3), StandardBot(3)
    while session.pending and session.game.round < 4:
        thought = sliced.think(session)
        with pytest.raises(StopIteration) as end:
            while True:
                next(thought)
        assert end.value.value == whole.decide(session)
        session.answer(end.value.value)
