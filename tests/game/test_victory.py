import pytest

from tabletop import Refused
from tests.game.drills import cadet, duel, wait_out_round

MARKED = {
    "objective": [{"name": "Flag", "at": [4, 15]}],
    "zone": [{"side": "red", "rect": [0, 0, 6, 30]}, {"side": "Red", "name": "Door", "rect": [0, 10, 2, 10]}],
}


def test_holding_an_objective_scores_each_round():
    session = duel(board=MARKED, victory={"goal": [{"kind": "hold", "count": 2}]}).start(1)
    wait_out_round(session)
    assert session.outcome is None
    wait_out_round(session)
    assert session.outcome.winners == ("Red",)


def test_a_contested_objective_scores_for_nobody():
    victory = {"rounds": 1, "goal": [{"kind": "hold"}]}
    session = duel(cadet("Cy", "Blue", 4, 17), board=MARKED, victory=victory).start(1)
    wait_out_round(session)
    assert session.outcome.winners == ()


def test_an_exit_opens_once_its_objective_is_used():
    goal = {"kind": "exit", "side": "red", "zone": "door", "objectives": ["flag"]}
    session = duel(board=MARKED, victory={"goal": [goal]}).start(1)
    session.answer("use")
    wait_out_round(session)
    session.answer("move", way=(1, 15))
    assert session.outcome.reason == "Red got away."


def test_the_defender_wins_on_time():
    session = duel(victory={"rounds": 1, "on_time": "blue"}).start(1)
    wait_out_round(session)
    assert session.outcome.winners == ("Blue",)


def test_allies_win_together_and_neutrals_do_not_count():
    sides = ({"name": "Red", "team": "A"}, "Blue", {"name": "Gold", "team": "a"}, {"name": "Town", "neutral": True})
    others = cadet("Gil", "Gold", 2, 2), cadet("Tom", "Town", 28, 2)
    session = duel(*others, sides=sides, settings={"dice": 2}).start(dice=[6, 6])
    for _ in range(4):
        session.answer("wait")
    assert session.pending.options[0].fields[0].among == ("bob",)
    session.answer("shoot", target="bob")
    wait_out_round(session)
    assert session.outcome.winners == ("Red", "Gold")


def test_deployment_keeps_to_the_zone():
    session = duel(board=MARKED, deploy=True).start(1)
    with pytest.raises(Refused, match="outside your zone"):
        session.answer("place", figure="ann", to=(8, 3))
    session.answer("place", figure="ann", to=(3, 3))
    session.answer("ready")
    assert (session.game.round, session.game.body("ann").x) == (1, 3)
