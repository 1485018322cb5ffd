"""Worked examples, each with its dice used up exactly."""

import pytest

from tabletop.files.parties import Roster
from tabletop.game.dice import GivenDice
from tabletop.rules.core import Answer, Party
from tabletop.rules.cyborg_fever.checks import Result, check
from tabletop.rules.cyborg_fever.fighter import Score, fighter
from tabletop.rules.cyborg_fever.injuries import suffer
from tabletop.rules.cyborg_fever.turn import take_turn
from tabletop.rules.cyborg_fever.upkeep import upkeep
from tests.playing import run_rule
from tests.rules.cyborg_fever.arena import (
    HEAD,
    NOTHING,
    TORSO,
    TOUCHING,
    act,
    arena,
    blade,
    facts,
    gun,
    hurt,
    shoot,
    strike,
    strikes,
    suit,
    vehicle,
    wounds,
)

BATTERY = {"species": "synthetic", "augments": ["Overdischarge battery"]}


@pytest.mark.parametrize(("value", "dice", "passed", "degrees"), [(19, [1, 1, 2], True, 3), (11, [6, 6, 6], False, -1)])
def test_degrees_are_whole_fives(value, dice, passed, degrees):
    game = arena({"skills": {"Search": value}})
    result = run_rule(game, check(game, "a", "Search"), dice)
    assert (result.passed, result.degrees) == (passed, degrees)


def test_a_narrow_result_has_no_degrees():
    assert [(Result(m).passed, Result(m).degrees) for m in (4, 0, -1, -4)] == [(True, 0)] * 2 + [(False, 0)] * 2


def test_the_lightest_load_adds_half_again():
    assert fighter(arena({}, ballast=False), "a").movement == 7.5


def test_paired_weapons_lose_attacks_from_the_third():
    game = arena({"weapons": ["Knife"] * 3, "augments": ["Extra arms"]}, {"at": TOUCHING})
    assert strikes(game, "Knife", "Knife (2)") == [(8, 3)] * 2
    assert strikes(game, "Knife", "Knife (2)", "Knife (3)") == [(8, 2)] * 3


def test_a_marked_keyword_belongs_to_the_main_mode():
    weapon = gun("Explodes(3d6) (X)", "Secondary Fire Mode", secondary={})
    shoot(arena({"weapons": [weapon]}, {}), [1], weapon="W secondary")
    game = arena({"weapons": [weapon]}, {})
    shoot(game, [1, 1, 1, 1, *[TORSO, 1, *NOTHING] * 3, 1])
    assert game.body("b").x == pytest.approx(11)


def test_fever_bands_add_up():
    game = arena({})
    game.edit_sheet("a", heat=6)
    run_rule(game, upkeep(game, "a"), [4])
    one = fighter(game, "a")
    assert (one.score("WS").value, one.score("STR").value, one.movement) == (3, 3, 4)


@pytest.mark.parametrize(("level", "points"), [(1, 2), (2, 3), (4, 4), (5, 4), (6, 5)])
def test_overdischarge_levels(level, points):
    game = arena(BATTERY | {"toughness": 5})
    game.edit_sheet("a", overdischarge=level)
    assert fighter(game, "a").action_points == points
    run_rule(game, take_turn(game, "a"), [1] * 6 * level, ["end turn"])


def test_a_check_gives_a_range_that_holds_the_truth():
    game = arena({"PRC": 10}, {"WS": 9}, secrets=True)
    act(game, "check", [3, 3, 3, 2], [Answer("learn", {"stats": ("WS",)})], target="b")
    assert "b's WS is from 8 to 12." in [getattr(event, "text", "") for event in game.events]


def test_multiply_before_adding():
    assert Score("WS", 26, [("Aimed", 0.5)], [("Shock", -5)]).value == 8
    game = arena({"FS": 26, "weapons": [gun()]}, {})
    game.edit_sheet("a", shocks=((5, 2),))
    assert facts(game, target="b", aim="head")["To hit"] == "13+ on a d20"


def test_a_coilpistol_never_gets_through_a_hast_suit():
    game = arena({"FS": 20, "weapons": ["Coilpistol"]}, {"STR": 20, "armour": ["HAST suit"]})
    shoot(game, [20, 20, HEAD, TORSO], weapon="Coilpistol")
    assert wounds(game) == []


@pytest.mark.parametrize(("part", "needs"), [(HEAD, 7), (TORSO, 5)])
def test_ap_14_against_av_18(part, needs):
    figures = {"FS": 20, "weapons": [gun(AP=14)]}, {"armour": [suit(18)]}
    shoot(arena(*figures), [20, part, needs])
    shoot(arena(*figures), [20, part, needs - 1, *NOTHING])


def test_the_timer_uses_toughness_from_before_the_hit():
    game = arena({"toughness": 2})
    run_rule(game, suffer(game, "a", "head", 16), [1, 1, 1, 1, 2, 2])
    assert (game.sheets["a"].out_for, game.tokens["a"].out) == (1, "unconscious")


def test_two_lethals_from_a_very_large_weapon_bleed_4d6():
    game = arena({"FS": 20, "weapons": [gun("Very Large Weapon(2)")]}, {})
    shoot(game, [20, TORSO, 1, 2, 3, 4, 1, 1, 2, 2])
    assert fighter(game, "b").bleeding == {"torso": 10}
    assert game.sheets["b"].out_for == (2 + 10 - 5) + (4 + 10 - 5)


def test_a_new_human():
    house = {"pasts": {"Nobody": {"skill": "Search"}}, "armour": {"Vest": {"weight": 9}}}
    dice = GivenDice([3, 4, 2, 4, 4, 1, 3, 2, 3, 3, 2, 1, 1, 4, 6, 1, 3, 5, 1])
    camp = Roster("cyborg-fever", Party("Crew"), house=house).camp(dice)
    camp.answer("create", name="a")
    camp.answer("next", WS=2, FS=3, STR=1, DEX=0, PRC=0, NGT=0)
    camp.answer("next", past="Nobody")
    camp.answer("next", weapon="Coilpistol", armour="Vest", augment="Heat sink")
    camp.answer("next")
    camp.answer("next")
    one = fighter(camp.game, "a")
    assert (list(one.stats.values()), dice.left) == ([9, 12, 5, 3, 2, 1], [])
    assert (one.blood, one.threshold, one.carry, one.load, one.movement) == (28, 3, 45, 11, 7.5)
    assert one.guard("dodge", one.kit.blades[-1]).value == 3 + 5


def test_shooting_on_the_move():
    game = arena({"FS": 15, "weapons": [gun(AP=8, attacks=2)]}, {"armour": ["Vest"]})
    game.edit_sheet("a", moved=2.0)
    game.edit_sheet("b", moved=3.6)
    shoot(game, [16, 15, 3, 6, 2, 3, 3, 4, 2])
    one = fighter(game, "b")
    assert (wounds(game), one.toughness["torso"], one.attacks, one.blood_loss) == ([("Major", "torso")], 4, 2, 6)


def test_a_block_tires_the_defender_for_the_next():
    game = arena({"WS": 12, "STR": 8, "weapons": [blade(STR=2)]},
                 {"at": TOUCHING, "STR": 9, "weapons": [gun(), blade(STR=1)]})  # fmt: skip
    strike(game, [9, 14, 3, 10, 10, 10, 11, 7, 1, 2, 3, 2, 3, 4], ["strike", "block"])
    one = fighter(game, "b")
    right, left = one.kit.arms["W2"], one.kit.arms["W3"]
    assert (wounds(game), one.sheet.exhaustion, one.toughness["left arm"]) == ([("Minor", "left arm")], 1, 4)
    assert (one.skill(left, left.terms()).value, one.skill(right, right.terms()).value) == (3, 5)
    assert (one.force("STR", left, left.terms()).value, one.blood_loss) == (9 - 2 - 3 + 1, 4)


def test_cover_and_then_heavy_plating():
    wall = {"kind": "barricade", "line": [[9.1, 5], [9.1, 15]], "height": 1.0}
    game = arena(
        {"FS": 12, "weapons": [gun(AP=14, attacks=2)]}, {"armour": [suit(18, "Heavy Plating")]}, terrain=[wall]
    )
    assert 0.5 <= game.field.sight("a", "b").hidden < 0.75
    shoot(game, [9, 20, 9, 4, 1, 3, 6, 7])
    assert wounds(game) == []


def test_an_aimed_shot_at_a_synthetic():
    game = arena({"FS": 10, "weapons": [gun()]}, {"species": "synthetic", "augments": ["Cybernetic Eye Overlay (PRC)"]})
    shoot(game, [17, 4, 4, 3, 1, 3, 3, 2, 3, 2], aim="head")
    one = fighter(game, "b")
    assert (wounds(game), one.toughness["head"], one.score("WS").value) == ([("Lethal", "head")], 3, 1)
    assert (one.attacks, one.movement, one.sheet.augments[0].damaged) == (1, 3, True)
    assert (one.lethal_count, one.threshold, one.sheet.out_for) == (1, 4, 5)


def test_a_locked_synthetic_overheats():
    game = arena({"species": "synthetic", "augments": ["Gun rig"]}, {"at": TOUCHING})
    game.edit_sheet("a", heat=3)
    run_rule(game, upkeep(game, "a"), [7, 2])
    one = fighter(game, "a")
    assert [one.score(stat).value for stat in ("WS", "FS", "STR", "DEX")] == [3] * 4
    assert (one.movement, one.sheet.heat) == (4, 7)


def test_a_turn_of_overdischarge():
    game = arena(BATTERY | {"STR": 6, "DEX": 4})
    run_rule(game, take_turn(game, "a"), answers=[Answer("overdischarge", {"level": 1})])
    one = fighter(game, "a")
    assert (one.score("STR").value, one.score("DEX").value, one.attacks, one.movement) == (12, 8, 4, 6)
    assert one.action_points == 2
    run_rule(game, take_turn(game, "a"), [3, 5, 2, 4, 6, 3, 1], ["end turn"])
    one = fighter(game, "a")
    assert wounds(game, "a") == [("Minor", "torso"), ("Minor", "right leg")]
    assert (one.attacks, one.movement, one.guard("block", one.kit.blades[-1]).value) == (3, 5, 12 - 3)


def test_the_edge_of_a_grenade():
    game = arena({"weapons": [gun("Grenade", "Explodes(4)", AP=8)]}, {"at": (18.83, 10), "armour": ["Vest"]})
    act(game, "shoot W", [2, 4, 11, 3, 3, 4, 3, 5], at=(15, 10))
    one = fighter(game, "b")
    assert (one.sheet.lost, one.movement, one.blood_loss, one.lethal_count) == (("left leg",), 3, 8, 0)
    assert (one.sheet.shocks, game.body("b").x, game.tokens["b"].out) == ((), 18.83, "")


def test_bleeding_out():
    game = arena({"blood": 19})
    hurt(game, "a", ("torso", "Minor", 0, 0, 0, 7), ("left arm", "Minor", 1, 1, 0, 3))
    game.edit_sheet("a", blood=5)
    assert fighter(game, "a").blood_total == 28
    run_rule(game, upkeep(game, "a"), [3, 4])
    one = fighter(game, "a")
    assert (one.blood, one.sheet.out_for, one.sheet.reserve, one.blood_loss) == (0, 17, 32, 6)
    for _ in range(6):
        assert not game.sheets["a"].dead
        run_rule(game, upkeep(game, "a"))
    assert game.tokens["a"].out == "dead"


def test_a_shielded_vehicle():
    target = vehicle(SAB=22, AV=28, DRB=30, shields=1, shield_AV=34, shield_reduction="2d6") | {"movement": 10}
    game = arena({"FS": 12, "weapons": [gun(AP=30, STR=35, DEX=20, attacks=2)]}, target)
    shoot(game, [10, 15, 11, 9, 5, 3, 4, 6, 9])
    one = fighter(game, "b")
    assert (one.hull.shields_lost, one.movement, one.durability) == (1, 5, 25)
