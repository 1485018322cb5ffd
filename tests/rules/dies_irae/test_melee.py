"""Melee, strike-backs and hordes."""

import pytest

from tabletop.rules.core import Refused
from tests.rules.dies_irae.squads import Fight, blue, mob, piece, red, spot

FAR = blue(name="Far", at=(200, 90))


@pytest.mark.parametrize(
    ("mine", "theirs", "terrain", "reaches"),
    [
        ({"at": (1, 1)}, {"at": (9, 9)}, [], True),
        ({"at": (9, 5)}, {"at": (11, 5)}, [], True),
        ({"at": (7, 5)}, {"at": (10, 5)}, [], False),
        ({"at": (2, 5)}, {"at": (8, 5)}, [piece("wall", 5, 0, 0.5, 20)], False),
        ({"at": (2, 5)}, {"at": (8, 5), "z": 4.5}, [piece("block", 6, 0, 4, 10, height=0.9)], True),
        ({"at": (2, 5)}, {"at": (8, 5), "z": 5}, [piece("block", 6, 0, 4, 10, height=1)], False),
    ],
)
def test_reach(mine, theirs, terrain, reaches):
    assert bool(Fight(red(**mine), blue(**theirs), terrain=terrain).refusal("melee")) != reaches


def test_melee_ignores_cover_and_locks_nobody():
    f = Fight(red("Bolt Pistol"), blue(at=(8, 5)), terrain=[piece("rubble", 0, 0, 10, 10)]).in_cover("x")
    f.do("melee", 2, 1, 6, 1, 1, target="x").do("shoot Bolt Pistol", 1, target="x").do("move", way=spot(5, 15))
    assert (f.wounds("x"), f.where("a")) == (3, (5, 15, 0))


def test_the_quicker_strikes_first_and_a_casualty_not_at_all():
    f = Fight(red(wounds=1), red(name="B", at=(5, 90)), blue(at=(8, 5), initiative=4))
    assert f.do("melee", 2, 1, 6, target="x").wounds("a", "x") == (0, 4)
    f = Fight(red(initiative=4), blue(at=(8, 5), wounds=1), FAR)
    assert f.do("melee", 2, 1, 6, target="x").wounds("a", "x") == (4, 0)


def test_equals_may_fell_each_other():
    f = Fight(red(wounds=1), blue(at=(8, 5), wounds=1)).do("melee", 2, 1, 6, 2, 1, 6, target="x")
    assert f.session.outcome.winners == ()


def test_a_strike_back_may_be_declined_and_stops_when_the_next_turn_is_spent():
    f = Fight(red(initiative=4), blue(at=(8, 5), initiative=1))
    f.session.answer("melee", target="x")
    assert (f.choice.side, f.choice.routine) == ("Blue", True)
    f.do("hold", 1, 1).do("melee", 1, 1, 1, 1, target="x").do("melee", 1, 1, target="x")
    assert f.turn_of("x").choice.prompt == "Be heroic, or end the turn."
    assert f.do("Take The Fight To Them").choice.prompt == "X has 1 action left."
    assert f.turn_of("a").turn_of("x").choice.prompt == "X has 1 action left."


def test_dice_may_be_split_and_each_target_may_answer():
    f = Fight(red("Chainsword", initiative=4), blue(at=(8, 5)), blue(name="Y", at=(5, 8)))
    with pytest.raises(Refused, match="exactly 3 dice"):
        f.do("split melee", **{"on x": 2, "on y": 2})
    f.do("split melee", 2, 2, 2, 6, 6, 6, 1, 1, 2, 1, 6, **{"on x": 1, "on y": 2})
    assert f.wounds("a", "x", "y") == (3, 3, 2)


def test_every_member_of_a_horde_shoots_from_one_ammo_count():
    f = Fight(red(), mob("Militia rifle")).gm("x", "wound", wounds=3).turn_of("x")
    f.do("shoot Militia rifle", 5, 4, 1, 1, 1, 1, 1, 6, target="a")
    assert (f.wounds("a"), f.facts("x")["Militia rifle"], f.game.rules.glance(f.game, "x").count) == (3, "5/6", 7)


def test_five_members_fight():
    f = Fight(red(), mob(at=(8, 5)), settings={"strike_back": "off"}).turn_of("x")
    assert f.do("melee", *[1] * 9, 5, 6, target="a").wounds("a") == 3


def test_a_hit_harms_one_member_the_wounded_first():
    f = Fight(red("Meltagun", "Bolt Pistol"), mob(members=3, wounds=2)).do("shoot Bolt Pistol", 2, 3, target="x")
    assert f.do("shoot Meltagun", 2, 2, target="x").wounds("x") == 4
    assert f.do("shoot Meltagun", 2, 2, target="x")["x"].members_left == 1


def test_flame_and_grenades_count_every_member():
    f = Fight(red("Flamer", "Melta Bomb"), mob(members=4), FAR)
    assert f.do("shoot Flamer", 2, 2, 1, 1, target="x").wounds("x") == 2
    assert f.do("throw Melta Bomb", 2, 6, 1, 1, 2, 2, at=spot(35, 5)).wounds("x") == 0


def test_a_horde_gets_no_gifts_or_healing():
    f = Fight(red(), blue("Narthecium"), mob(name="M", at=(38, 5))).gm("m", "loyalty", rebel=60).gm("m", "wound")
    assert not f["m"].gifts and f.turn_of("x").refusal("heal Narthecium")


def test_a_strike_back_takes_one_click_with_any_weapon():
    f = Fight(red(), blue("Chainsword", "Power Weapon", at=(8, 5)))
    f.session.answer("melee", target="x")
    assert [(o.label, o.fields) for o in f.choice.options][:2] == [("Strike back", ()), ("With the Chainsword", ())]
    assert f.do("with Chainsword", 1, 1, 2, 1, 1, 6).wounds("a") == 3
