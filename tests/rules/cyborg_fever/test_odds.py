"""The odds that come of running the rules, against icepool's arithmetic."""

import pytest
from icepool import d6, d10, d12, d20

from tabletop.game.odds import Odds
from tabletop.rules.core import Answer
from tabletop.rules.cyborg_fever.checks import chance_of
from tabletop.rules.cyborg_fever.defence import holds
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.melee import choose_weapons, fight
from tests.playing import run_rule
from tests.rules.cyborg_fever.arena import TOUCHING, arena, blade, gun, option, suit, vehicle

LOW_WALL = {"kind": "barricade", "line": [[9.1, 5], [9.1, 15]], "height": 1.0}


def p(event):
    return float(event.probability(True))


def injures(value, ap, damage=3 @ d6, toughness=5):
    """One hit on a figure in a whole suit."""
    by_part = {1: (0, toughness - 1), 2: (2, toughness), 3: (2, toughness), 4: (2, toughness)}
    faces = (by_part.get(face, (0, toughness)) for face in d12.outcomes())
    return sum(p(d10 < 11 - (value + bonus - ap)) * p(damage >= tough) for bonus, tough in faces) / 12


def assert_odds(game, chosen, expected, **values):
    odds = Odds(game, chosen, chosen.settle(game, Answer(chosen.id, values)), "b")
    odds.work()
    for question, share in expected.items():
        found = odds.chances[question]
        assert found.share == pytest.approx(share, abs=1e-9 if found.exact else 0.035), question


def test_a_shot_through_cover_and_armour():
    game = arena({"FS": 12, "weapons": [gun(AP=7, attacks=2)]}, {"armour": [suit(10)]}, terrain=[LOW_WALL])
    each = p(d20 >= 9) * p(d6 < 4) * injures(10, 7)
    assert_odds(
        game, option(game, "shoot W"), {"hit": p(2 @ (d20 >= 9) > 0), "injure": 1 - (1 - each) ** 2}, target="b"
    )


def test_an_aimed_shot_putting_someone_out():
    game = arena({"FS": 40, "weapons": [gun()]}, {"species": "synthetic"})
    out = (3 @ d6).map(lambda damage: (2 @ d6 + damage - 8 - 5 > 0) if damage >= 8 else False)
    assert_odds(game, option(game, "shoot W"), {"injure": p(3 @ d6 >= 4), "put out": p(out)}, target="b", aim="head")


def test_plasma_against_a_dodge():
    game = arena({"FS": 15, "weapons": [gun("Plasma Weapon", DEX=10)]}, {"DEX": 8, "toughness": 14})
    damage = 5 @ d6.reroll([1], depth=1)
    share = p(d20 >= 6) * p(d20 + 10 > d20 + 8) * injures(0, 50, damage, 19)
    assert_odds(game, option(game, "shoot W"), {"injure": share}, target="b")


def test_a_blow_against_a_block():
    attacker = {"WS": 14, "STR": 10, "attacks": 1, "weapons": [blade(AP=6, STR=2)]}
    game = arena(attacker, {"at": TOUCHING, "STR": 13, "armour": [suit(8)]})
    run_rule(game, choose_weapons(game, "a"))
    choice = next(fight(game, game.flow.strikes[0]))
    assert_odds(game, choice.option("strike"), {"injure": p(d20 >= 7) * p(d20 + 12 > d20 + 13) * injures(8, 6)})


def test_a_shot_at_a_shielded_vehicle():
    target = vehicle(SAB=22, AV=28, DRB=30, shields=1, shield_AV=34, shield_reduction="2d6")
    game = arena({"FS": 12, "weapons": [gun(AP=30, STR=25, DEX=20)]}, target)
    raised = p(d20 + 22 >= d20 + 20)
    through = raised * p(d10 < 7) * p(d10 < 11 - (28 - (30 - 2 @ d6))) + (1 - raised)
    assert_odds(game, option(game, "shoot W"), {"injure": p(d20 >= 9) * through * p(d20 - 5 >= 6)}, target="b")


def test_the_chances_shown_for_defences_and_checks():
    assert [holds(lead) for lead in range(-25, 26)] == pytest.approx([p(d20 + n >= d20) for n in range(-25, 26)])
    one = fighter(arena({"PRC": 11}), "a")
    assert [chance_of(one, "PRC"), chance_of(one, "Search")] == pytest.approx([0.625, p(4 @ d6 <= 11)])
