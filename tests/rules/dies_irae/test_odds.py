"""The odds that the window shows, against icepool."""

import pytest
from icepool import d6

from tabletop.game.odds import Odds
from tabletop.rules.core import Answer
from tests.rules.dies_irae.squads import Fight, blue, piece, red, spot

RUBBLE = [piece("rubble", 30, 0, 10, 10)]


def agrees(f, answer, hits, wounding, to_fell):
    """`hits` is a die of how many land; `wounding` is a die of whether each gets through."""
    odds = Odds(f.game, f.choice.option(answer.option), f.choice.settle(f.game, answer), "x")
    odds.work()
    through = hits @ wounding
    wanted = {"hit": hits >= 1, "injure": through >= 1, "put out": through >= to_fell}
    for question, die in wanted.items():
        chance = odds.chances[question]
        assert chance.share == pytest.approx(float(die.probability(True)), abs=1e-9 if chance.exact else 0.04)
    return all(chance.exact for chance in odds.chances.values())


def test_a_heavy_bolter_into_cover():
    f = Fight(red("Heavy Bolter"), blue(wounds=2), terrain=RUBBLE).in_cover("x")
    assert agrees(f, Answer("shoot Heavy Bolter", {"target": "x"}), 4 @ (d6 >= 2), (d6 >= 4) & (d6 < 3), 2)


def test_a_manoeuvre_with_expert_aim_and_killing_shot():
    f = Fight(red("Boltgun"), blue(wounds=5)).do("Expert Aim").do("Killing Shot")
    answer = Answer("manoeuvre", {"way": spot(9, 9), "target": "x"})
    assert agrees(f, answer, 2 @ (d6 >= 3), (d6 >= 5) | (d6 >= 5), 2)


def test_plasma():
    f = Fight(red("Plasma Pistol"), blue(wounds=1))
    assert agrees(f, Answer("shoot Plasma Pistol", {"target": "x"}), 1 @ (d6 >= 2), d6 >= 3, 1)


def test_a_frag_grenade():
    f = Fight(red("Frag Grenade"), blue())
    agrees(f, Answer("throw Frag Grenade", {"at": spot(35, 5)}), (d6 >= 2) @ (3 @ d6), d6 >= 5, 4)


def test_a_power_fist_that_may_be_felled_before_it_lands():
    f = Fight(red("Power Fist", wounds=1), blue(at=(8, 5)))
    lives = 2 @ ((d6 >= 2) & (d6 >= 6)) == 0
    assert agrees(f, Answer("melee", {"target": "x"}), lives @ (2 @ (d6 >= 2)), d6 >= 2, 2)
