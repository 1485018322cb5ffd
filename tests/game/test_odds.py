import pytest

from tabletop import Answer
from tabletop.game.odds import Odds
from tabletop.rules.core import Harmed, Hit, Option, faces, total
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


def test_the_first_estimate_has_every_face_of_the_first_die_equally():
    def rule(game, answer):
        if (yield from total(1, 6, "ann", "first")) > 2:
            game.tell(Hit("bob"))

    odds = Odds(duel().game, Option("try", "Try", rule=rule), Answer("try"), "bob")
    while not odds.chances:
        odds.work(0)
    assert str(odds.chances["hit"]) == "about 67%"


def test_an_estimate_never_passes_the_exact_chance_that_it_rests_on():
    def rule(game, answer):
        if (yield from total(2, 6, "ann", "to hit")) > 7:
            game.tell(Hit("bob"))
            yield from faces(9, 6, "ann", "too many to list")
            game.tell(Harmed("bob", "Hurt"))

    chances = odds_of(rule)
    assert not chances["injure"].exact
    assert chances["injure"].share == pytest.approx(15 / 36)
