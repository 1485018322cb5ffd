import pytest

from tabletop.rules.ashes.activation import action_options
from tabletop.rules.ashes.character import allowance, stride
from tabletop.rules.core import Answer, Refused, Way
from tests.rules.ashes.scenes import FAIL, MISS, act, block, blue, facts, marked, preview, red, said, scene

TOWER = block(2, 10, 8, 10, 6)
MUD = {"kind": "water", "rect": [7, 0, 6, 30]}


@pytest.mark.parametrize(
    ("agility", "actions", "inches"),
    [(5, 1, 2), (29, 1, 2), (39, 2, 2), (40, 2, 4), (59, 3, 4), (60, 3, 6), (79, 4, 6), (80, 4, 8), (120, 6, 8)],
)
def test_actions_and_movement_follow_agility(agility, actions, inches):
    game = scene(red(AGI=agility), blue())
    assert (allowance(game, game.sheets["ash"]), stride(game, game.sheets["ash"])) == (actions, inches)


def test_the_pinned_must_stand_up_to_advance():
    game = scene(red() | {"prone": True}, blue(8, 15))
    for id, values in (("advance", {"way": (5, 17)}), ("charge", {"target": "birch"})):
        with pytest.raises(Refused, match="pinned"):
            act(game, id, **values)
    act(game, "stand")
    act(game, "advance", way=(5, 19))
    assert game.body("ash").position == pytest.approx((5, 19, 0))


def test_a_ladder_costs_its_height():
    terrain = [block(6.2, 10, 8, 10, 3), {"kind": "ladder", "rect": [5.8, 14.5, 0.4, 1], "height": 3}]
    with pytest.raises(Refused):
        act(scene(red(), blue(25, 5), terrain=terrain), "advance", way=(7, 15, 3))
    game = scene(red(AGI=60), blue(25, 5), terrain=terrain)
    act(game, "advance", way=(7, 15, 3))
    assert game.body("ash").z == 3
    assert "climbing 3 in up" in said(game)


def test_a_ladder_longer_than_an_advance_takes_two():
    terrain = [block(6.2, 10, 8, 10, 5), {"kind": "ladder", "rect": [5.8, 14.5, 0.4, 1], "height": 5}]
    game = scene(red(), blue(25, 5), terrain=terrain)
    act(game, "advance", way=(5.2, 15, 3))
    assert (game.body("ash").z, marked(game, "ash")) == (pytest.approx(3), (0, 0, 0))
    act(game, "advance", way=(7, 15, 5))
    assert game.body("ash").z == 5


def test_a_board_without_doors_offers_no_door_action():
    assert "door" not in [option.id for option in action_options(scene(red(), blue()), "ash")]


@pytest.mark.parametrize(("start", "roll", "end"), [(5, 40, 9), (5, 41, 7), (8, 41, 8), (8, 40, 9)])
def test_rough_ground_takes_a_test_and_no_extra_movement(start, roll, end):
    game = scene(red(start, 15), blue(25, 5), terrain=[MUD])
    assert "40%" in facts(preview(game, "advance", way=Way((9, 15, 0))))["Passes on"]
    act(game, "advance", [roll], way=(9, 15))
    assert game.body("ash").x == pytest.approx(end, abs=0.05)


def test_a_jump_warns_first_and_may_waive_the_balance_test():
    game = scene(red(9, 15, 6), blue(25, 5), terrain=[TOWER])
    way = Way((11.5, 15, 0), jump=True)
    assert "6 FRT tests" in preview(game, "advance", way=way).warning
    act(game, "advance", [10, 10, 10, 10, 10, 50], way=way)
    assert (game.body("ash").z, marked(game, "ash")) == (0, (0, 2, 0))


def test_the_penalty_for_a_third_action_applies_to_a_fall():
    game = scene(red(9, 15, 1, AGI=60), blue(25, 5), terrain=[block(2, 10, 8, 10, 1)])
    act(game, "advance", way=(9, 16, 1))
    act(game, "advance", way=(9, 15, 1))
    act(game, "advance", [51, 31], [Answer("balance")], way=Way((11.5, 15, 0), jump=True))
    assert marked(game, "ash") == (0, 1, 0)


def ledge(**changes):
    return scene(red(7.74, 15, 6), blue(9, 15, 6, **changes), terrain=[TOWER])


def test_a_tied_shove_changes_nothing():
    game = ledge()
    act(game, "shove", [50, 50], target="birch")
    assert game.body("birch").position == (9, 15, 6)


def test_a_shove_on_the_flat_is_one_range():
    game = scene(red(), blue(6.26, 15))
    act(game, "shove", [51, 50], target="birch")
    assert game.body("birch").x == pytest.approx(8.26, abs=0.01)


def test_keeping_ones_balance_ends_on_safe_ground():
    game = ledge()
    act(game, "shove", [51, 50, 40], target="birch")
    assert game.body("birch").z == 6
    assert 0.5 < game.field.support("birch") < 0.7


def test_a_long_fall_ignores_armour_and_can_finish_anyone():
    game = ledge(armour={"head": 9, "torso": 9, "limbs": 9})
    assert facts(preview(game, "shove", target="birch"))["A fall of 6 in"] == "6 FRT tests at 40%"
    act(game, "shove", [51, 50, 41, FAIL, FAIL, FAIL], target="birch")
    assert (marked(game), game.tokens["birch"].out, game.body("birch").z) == ((8, 8, 0), "incapacitated", 0)


def test_a_charge_is_a_move_and_a_blow_at_minus_ten_once_an_activation():
    game = scene(red(AGI=60, weapons=["Club"]), blue(10, 15), blue(9, 19, name="Cedar"), blue(25, 5, name="Dogwood"))
    with pytest.raises(Refused, match="no way to reach"):
        act(game, "charge", target="dogwood")
    assert facts(preview(game, "charge", target="birch"))["Charge"] == "−10"
    act(game, "charge", [60, 50, FAIL], target="birch")
    assert game.field.in_contact("ash", "birch")
    assert marked(game) == (1, 1, 0)
    with pytest.raises(Refused, match="once"):
        act(game, "charge", target="cedar")


def test_a_charge_held_up_by_rough_ground_strikes_no_blow():
    game = scene(red(), blue(9.5, 15), terrain=[MUD])
    act(game, "charge", [FAIL], target="birch")
    assert not game.field.in_contact("ash", "birch")


def test_a_door_takes_an_action():
    game = scene(red(), blue(), terrain=[{"kind": "door", "line": [[6, 14], [6, 16]]}])
    act(game, "door")
    assert (game.field.board.by_id["door-1"].is_open, game.sheets["ash"].turn.taken) == (True, 1)


@pytest.mark.parametrize(
    ("enemy", "dice", "used"), [(15, [60], True), (15, [61], False), (7.2, [31, 50], True), (7.2, [30, 50], False)]
)
def test_a_mission_action_is_opposed_by_an_enemy_who_touches_it(enemy, dice, used):
    plan = {
        "board": {"objective": [{"name": "Node", "at": [6, 15]}]},
        "victory": {"goal": [{"kind": "use", "test": "STR"}]},
    }
    game = scene(red(STR=60), blue(enemy, 15), **plan)
    act(game, "use Node", dice)
    assert bool(game.progress.used) == used


def test_a_charge_up_steps_reaches_as_far_as_an_advance_would():
    steps = [block(3 + n, 10, 27 - n, 10, 0.5 * (n + 1)) for n in range(22)]
    game = scene(red(2, 15, AGI=80), blue(27, 15, 11), terrain=steps, settings={"range_inches": 6})
    assert game.field.route("ash", Way(contact="birch"), 24) is not None
    assert game.field.distance("ash", "birch") > 26
    act(game, "charge", [*MISS], target="birch")
    assert game.field.in_contact("ash", "birch")
