import pytest

from tabletop import Answer
from tabletop.game.odds import Odds
from tabletop.rules.core import Hit, Option, faces, total
from tests.game.drills import duel
from tests.playing import state


def odds_of(rule):
    odds = Odds(duel().game, Option("try", "Try", rule=rule), Answer("try"), "bob")
    odds.work()
    return odds.chances


def test_odds_run_the_real_rule_and_leave_the_game_alone():
    session = duel(settings={"dice": 3}).start(1)
    session.answer("wait")
    session.answer("wait")
    before = state(session)
    odds = Odds(session.game, session.pending.option("shoot"), Answer("shoot", {"target": "bob"}), "bob")
    while not odds.done:
        odds.work(0)
    assert {q: str(c) for q, c in odds.chances.items()} == {"hit": "87.5%", "injure": "87.5%", "put out": "50%"}
    assert state(session) == before


@pytest.mark.parametrize(("skill", "shown"), [(11, "62.5%"), (10, "50%")])
def test_three_dice_at_or_under(skill, shown):
    def rule(game, answer):
        if (yield from total(3, 6, "ann", "a check", under=skill)) <= skill:
            game.tell(Hit("bob"))

    assert str(odds_of(rule)["hit"]) == shown


def test_too_many_branches_are_sampled_and_marked():
    def rule(game, answer):
        first, second = yield from faces(2, 100, "ann", "a contest")
        if first > second:
            game.tell(Hit("bob"))

    chance = odds_of(rule)["hit"]
    assert str(chance).startswith("about")
    assert chance.share == pytest.approx(0.495, abs=0.04)
