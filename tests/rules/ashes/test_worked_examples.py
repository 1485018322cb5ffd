"""Whole sequences, with their dice used up exactly."""

import pytest

from tabletop.rules.ashes.character import bonus, score
from tabletop.rules.ashes.checks import test as roll_under
from tabletop.rules.ashes.damage import Damage
from tabletop.rules.core import Answer, Refused, Way
from tabletop.rules.core.dice import percentile
from tests.playing import run_rule
from tests.rules.ashes.scenes import (
    FAIL,
    act,
    armour,
    asked,
    block,
    blue,
    encounter,
    give,
    low_wall,
    marked,
    red,
    said,
    scene,
    shoot,
)


def test_dice_bonuses_and_degrees():
    game = scene(red(INT=69, DEX=79), blue())
    assert percentile(5, 7) == 57
    assert bonus(game, game.sheets["ash"], "INT") == 6
    assert run_rule(game, roll_under(game, "ash", "DEX", "a test"), [48]) == 4


def test_semiauto_through_partial_cover():
    game = scene(red(DEX=55, weapons=["Carbine"]), blue(), terrain=[low_wall(14, 0.7)])
    shoot(game, "Carbine", [72, 48, 35, 80])
    assert "127 against 108" in said(game)
    assert "2 hits on Birch's torso" in said(game)
    assert marked(game) == (0, 1, 3)
    assert game.body("birch").prone
    assert game.sheets["ash"].weapons[0].spent == 2


def test_armour_wear_and_the_save():
    game = scene(red(weapons=["Lance"]), blue(FRT=45, armour={"torso": 5}))
    shoot(game, "Lance", [70, 10, 3, 4, 10, 1, 22])
    assert (armour(game, "torso"), marked(game)) == (3, (0, 0, 1))


def test_a_tie_hits_and_doubles_jam():
    game = scene(red(DEX=50, INT=35, weapons=["Carbine"]), blue(AGI=44))
    shoot(game, "Carbine", [44, 50, FAIL])
    assert "1 hit on Birch's left arm" in said(game)
    game.edit_sheet("ash", turn=game.sheets["birch"].turn)
    act(game, "unjam Carbine", [36])
    with pytest.raises(Refused, match="jammed"):
        shoot(game, "Carbine", [])
    act(game, "unjam Carbine", [35])
    assert not game.sheets["ash"].weapons[0].jammed


@pytest.mark.parametrize(("picks", "hits", "jammed"), [([], 10, False), (["7+2"], 10, False), (["7+4"], 12, True)])
def test_full_auto(picks, hits, jammed):
    game = scene(red(DEX=50, weapons=["Shredder"]), blue())
    shoot(game, "Shredder", [7, 2, 4, 64, 60, *[FAIL] * hits], picks)
    weapon = game.sheets["ash"].weapons[0]
    assert (weapon.spent, weapon.jammed, sum(marked(game))) == (hits, jammed, hits)


def test_melee_against_the_pinned_stuns():
    figures = red(DEX=45, weapons=["Club"]), blue(6.26, 15, AGI=50) | {"prone": True}
    session = encounter(*figures).start(dice=[9, 1])
    give(session, "attack Club", 33, 40, 67, target="birch")
    game = session.game
    assert (marked(game), game.sheets["birch"].stunned, game.sheets["ash"].weapons[0].jammed) == (
        (1, 1, 0),
        True,
        False,
    )
    give(session, "end")
    assert score(game, "birch", "FRT").value == 30
    give(session, "end", 35, 9, 1)
    assert game.sheets["birch"].stunned


def test_a_fall():
    game = scene(red(9, 15, 3.7, AGI=45), blue(25, 5), terrain=[block(2, 10, 8, 10, 3.7)])
    act(game, "advance", [60, 40, 41, 75], [Answer("balance")], way=Way((11.5, 15, 0), jump=True))
    assert (marked(game, "ash"), game.body("ash").z, game.body("ash").prone) == ((0, 5, 0), 0, False)


def test_overflow():
    game = scene(red(weapons=["Scattergun"]), blue(FRT=35), settings={"pin_on": "hit"})
    game.edit_sheet("birch", marked=Damage(0, 4, 5))
    shoot(game, "Scattergun", [70, 10, 90])
    assert (marked(game), game.sheets["birch"].injury, game.body("birch").prone) == ((2, 6, 6), "downed", True)
    assert score(game, "birch", "DEX").value == 20


def test_initiative_delay_and_the_growing_penalty():
    figures = red(initiative=5), blue(initiative=4), blue(20, 20, name="Cedar", initiative=3, AGI=72)
    session = encounter(*figures).start(dice=[7, 6, 2])
    assert dict(session.game.flow.steps) == {"ash": 12, "birch": 10, "cedar": 5}
    give(session, "delay")
    give(session, "delay")
    assert dict(session.game.flow.steps) == {"ash": 0, "birch": 1, "cedar": 5}
    costs = []
    for step in range(4):
        assert asked(session) == ("action", "cedar")
        costs.append(session.pending.option("advance").cost)
        give(session, "advance", way=(21 + step, 20))
    assert costs == ["", "", "−10", "−20"]
    assert asked(session) == ("action", "birch")
    give(session, "end")
    assert asked(session) == ("action", "ash")
