import pytest

from tabletop.rules.core import Answer, Refused, Way
from tabletop.rules.cyborg_fever.engagement import locked_with
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.knocks import knock_back
from tabletop.rules.cyborg_fever.saves import Cover
from tabletop.rules.cyborg_fever.sheet import Flow
from tabletop.rules.cyborg_fever.turn import action_choice
from tests.playing import run_rule
from tests.rules.cyborg_fever.arena import (
    HEAD,
    LEFT_LEG,
    NOTHING,
    TORSO,
    TOUCHING,
    act,
    arena,
    blade,
    encounter,
    facts,
    gun,
    hurt,
    option,
    shoot,
    strikes,
    suit,
    wounds,
)

ROOF = {"kind": "block", "rect": [0, 5, 11, 10], "height": 5}
SHOOTER = {"FS": 10, "weapons": [gun()]}


def test_initiative_ties_go_to_perception_and_then_a_roll_off():
    session = encounter({"PRC": 5}, {"PRC": 7}, {"PRC": 5}).start(dice=[10, 8, 10, 4, 4, 2, 9])
    assert session.game.flow.order == (("b", 15), ("c", 15), ("a", 15))
    assert (session.pending.figure, session.dice.left) == ("b", [])


def test_a_turn_ends_with_its_last_action_and_fights_follow_by_initiative():
    fast = {"at": (9, 10), "weapons": [blade(initiative=7)], "attacks": 1}
    session = encounter({"attacks": 1}, fast).start(dice=[20, 1, 1, 1, 20, 1])
    session.answer("move", way=(6, 10))
    session.answer("move", way=Way(contact="b"))
    assert session.pending.figure == "b"
    session.answer("end turn")
    for figure in "ba":
        assert (session.pending.purpose, session.pending.figure) == ("strike", figure)
        session.answer("strike")
    assert session.game.round == 2


def test_a_charge_locks_and_strikes_at_initiative_ten():
    game = arena({}, {"at": (14.26, 10)})
    assert facts(game, "charge", target="b")["Needs"] == "3+ (80%)"
    act(game, "charge", [3], target="b")
    assert (locked_with(game, "a"), strikes(game), strikes(game, figure="b")) == (["b"], [(10, 3)], [(5, 3)])


def test_a_short_charge_still_moves():
    game = arena({}, {"at": (14.26, 10)})
    act(game, "charge", [2], target="b")
    assert (game.body("a").x, locked_with(game, "a"), game.sheets["a"].charged) == (pytest.approx(12), [], False)


def test_a_charge_needs_ten_metres_and_sight():
    with pytest.raises(Refused, match="10 m or less"):
        act(arena({}, {"at": (16.4, 10)}), "charge", target="b")
    with pytest.raises(Refused, match="out of sight"):
        act(arena({}, {}, terrain=[{"kind": "wall", "line": [[8, 5], [8, 15]]}]), "charge", target="b")


def test_the_locked_have_few_choices():
    game = arena({"weapons": [gun()], "stowed": [blade()]}, {"at": TOUCHING}, secrets=True)
    open_to_it = {one.id for one in action_choice(game, "a").options if not one.refusal}
    assert open_to_it == {"fall back", "change weapon", "draw W2", "subdue", "end turn"}


@pytest.mark.parametrize(("dice", "exhaustion"), [([5], 0), ([6, 20, 1, 20], 1)])
def test_falling_back_risks_a_parting_attack(dice, exhaustion):
    game = arena({}, {"at": TOUCHING})
    act(game, "fall back", dice, way=(1, 10))
    assert (game.body("a").x, game.flow.turn.spent, game.sheets["a"].exhaustion) == (1, 2, exhaustion)


def test_there_is_no_shooting_or_charging_after_falling_back():
    game = arena(SHOOTER, {"at": TOUCHING})
    game.edit_sheet("a", overdischarge=2)
    act(game, "fall back", [1], way=(1, 10))
    assert {option(game, id).refusal for id in ("shoot W", "charge")} == {"It fell back this turn."}


def test_a_miss_into_a_melee_strikes_another_fighter():
    game = arena(SHOOTER, {"at": (15, 10)}, {"at": (13.74, 10), "side": "Red", "species": "synthetic"})
    shoot(game, [1, 2, 1, 2, 2], aim="head")
    assert (wounds(game, "b"), wounds(game, "c")) == ([], [("Minor", "torso")])


@pytest.mark.parametrize(
    ("kind", "material", "height", "save"),
    [("barricade", "concrete", 0.3, "no save"), ("barricade", "concrete", 0.65, "5+"), ("barricade", "wood", 1, "5+"),
     ("barricade", "wood", 1.3, "4+"), ("smoke", "smoke", 3, "5+")],
)  # fmt: skip
def test_cover_by_share_and_material(kind, material, height, save):
    piece = {"kind": kind, "line": [[9.1, 5], [9.1, 15]], "thickness": 0.2, "material": material, "height": height}
    shown = facts(arena(SHOOTER, {}, terrain=[piece]), target="b")
    assert [value for label, value in shown.items() if label.startswith("Cover")] == [save]


def test_a_bystander_is_light_cover():
    shown = facts(arena(SHOOTER, {"at": (15, 10)}, {"at": (13, 10)}), target="b")
    assert [value for label, value in shown.items() if label.endswith("light")] == ["4+"]


def test_the_best_armour_saves_and_a_real_choice_is_asked():
    shooter = {"FS": 20, "weapons": [gun()]}
    shoot(arena(shooter, {"armour": [suit(2), suit(5)]}), [20, HEAD, 6])
    shoot(arena(shooter, {"armour": [suit(4, "Heavy Plating"), suit(5)]}), [20, HEAD, 6], ["Suit2"])


def test_a_gun_rig_fires_every_gun():
    game = arena({"FS": 1, "weapons": [gun(attacks=3)] * 3, "augments": ["Gun rig", "Extra arms"]}, {})
    act(game, "shoot all", [1, 1, 1], target="b")
    assert (game.flow.turn.spent, len(game.sheets["a"].uses)) == (1, 3)


def test_quality_raises_only_what_is_listed():
    one = fighter(arena({"weapons": ["Superior Knife", "master-crafted coilpistol"]}), "a")
    knife, pistol = (arm.terms() for arm in one.kit.carried)
    assert (knife.ap, knife.strength, knife.dexterity, knife.damage_dice) == (5, None, 4, 3)
    assert (pistol.ap, pistol.strength, pistol.dexterity, pistol.damage_dice) == (8, 11, 11, 4)


@pytest.mark.parametrize(
    ("load", "band"), [(15, (7.5, 5)), (16, (5, 0)), (30, (5, 0)), (45, (5, -2)), (60, (3.75, -5))]
)
def test_load_bands(load, band):
    one = fighter(arena({"STR": 10, "equipment": ["Pebble"] * load}, ballast=False), "a")
    assert (one.movement, one.load_band[2]) == band


def test_a_collision_hurts_both_and_locks_neither():
    game = arena({}, {"species": "synthetic"}, {"at": (12, 10), "side": "Red", "species": "synthetic"})
    run_rule(game, knock_back(game, "a", "b", (5, 10), 3), [TORSO, 2, LEFT_LEG, 1] * 2)
    assert wounds(game, "b") == wounds(game, "c") == [("Minor", "torso")]
    assert game.field.in_contact("b", "c") and not locked_with(game, "b")


def test_the_rim_stops_a_slide_harmlessly():
    game = arena({}, {"at": (28, 10)})
    run_rule(game, knock_back(game, "a", "b", (5, 10), 5))
    assert game.body("b").x == pytest.approx(29.37, abs=0.02)


def test_a_push_over_a_brink_is_a_fall():
    game = arena({}, {"species": "synthetic"}, terrain=[ROOF])
    run_rule(game, knock_back(game, "a", "b", (5, 10), 3), [TORSO, 2, LEFT_LEG, 1])
    assert (game.body("b").z, wounds(game), game.sheets["b"].moved) == (0, [("Minor", "torso")], None)


def test_a_jump_counts_two_metres_shorter_and_hurts_the_legs():
    game = arena({"at": (10, 10), "species": "synthetic"}, terrain=[ROOF])
    act(game, "move", [4, 1, 3], way=Way((12, 10, 0), jump=True))
    assert (game.body("a").z, wounds(game, "a")) == (0, [("Minor", "right leg")])
    act(arena({"at": (10, 10)}, terrain=[ROOF | {"height": 4.9}]), "move", way=Way((12, 10, 0), jump=True))


def test_a_locked_door_takes_lockwork():
    door = {"kind": "door", "id": "door", "line": [[6, 9], [6, 11]], "state": "locked"}
    game = arena({"skills": {"Lockwork": 10}}, terrain=[door])
    act(game, "door", [4, 4, 3])
    assert not game.field.board.by_id["door"].is_open
    act(game, "door", [4, 3, 3])
    assert game.field.board.by_id["door"].is_open


def test_an_objective_may_take_an_untrained_check():
    plan = {"board": {"objective": [{"name": "Safe", "at": [6, 10]}]}}
    game = arena({}, victory={"goal": [{"kind": "use", "test": "hacking"}]}, **plan)
    act(game, "objective Safe", [3, 3, 3, 2])
    act(game, "objective Safe", [3, 3, 2, 2])
    assert game.progress.used == (("Safe", "Red"),)


def test_first_aid_rolls_a_die_more_for_each_degree():
    game = arena({"skills": {"First Aid": 15}})
    hurt(game, "a", ("torso", "Minor", 0, 0, 0, 5), ("torso", "Major", 0, 0, 0, 9), ("head", "Minor", 1, 0, 0, 2))
    act(game, "first aid", [1, 2, 2, 3, 3, 1])
    assert fighter(game, "a").bleeding == {"torso": 7, "head": 2}


def test_subduing_is_an_opposed_check_rolled_again_on_a_tie():
    game = arena({"STR": 10}, {"at": TOUCHING, "STR": 8})
    act(game, "subdue", [4, 4, 2, 4, 2, 2, 4, 4, 4, 4, 4, 1])
    assert not game.tokens["b"].out
    act(game, "subdue", [4, 4, 4, 4, 4, 4])
    assert game.tokens["b"].out == "subdued"


def test_equipment_is_used_up_spent_or_kept():
    game = arena({"PRC": 2, "equipment": ["Bandage", "Medkit", "Coolant", "Stim", "Scanner"]}, {}, secrets=True)
    hurt(game, "a", *[(part, "Minor", 0, 0, 0, 3) for part in ("head", "torso", "left leg")])
    game.edit_sheet("a", heat=9, exhaustion=1)
    act(game, "use Bandage", part="torso")
    assert list(fighter(game, "a").bleeding) == ["head", "left leg"]
    act(game, "use Medkit")
    game.set_flow(Flow())
    act(game, "use Coolant", [2, 3])
    act(game, "use Stim")
    game.set_flow(Flow())
    act(game, "check", [1, 1, 1], [Answer("learn")], target="b")
    sheet = game.sheets["a"]
    assert (fighter(game, "a").blood_loss, sheet.heat, sheet.exhaustion) == (0, 4, 0)
    kept = [(item.name, item.spent) for item in sheet.equipment if item.name != "Pebble"]
    assert kept == [("Medkit", True), ("Stim", True), ("Scanner", False)]


def test_the_unconscious_save_but_cannot_defend():
    game = arena({"FS": 20, "weapons": [gun()]}, {"augments": ["PAI Interface"], "armour": [suit(5)]})
    game.edit_sheet("b", unconscious=True)
    game.take_out("b", "unconscious")
    shoot(game, [20, HEAD, 5, *NOTHING])


def test_several_weapons_all_go_at_one_opponent():
    two_blades = {"weapons": [blade(initiative=9), blade(initiative=8)], "attacks": 2}
    dice = [20, 10, 1, 2, 1, 1]  # initiative, the roll-off of b and c, and a miss
    session = encounter(two_blades, {"at": TOUCHING}, {"at": (5, 11.26)}).start(dice=dice)
    for _ in "abc":
        session.answer("end turn")
    session.answer("fight", weapons=("W", "W2"))
    session.answer("strike", target="c")
    with pytest.raises(Refused):
        session.answer("strike", target="b")
    assert session.pending.option("strike").fields[0].among == ("c",)


@pytest.mark.parametrize(("moved", "line"), [(4.97, ("Target moved 5 m", "−5")), (4.94, ("Target moved 4.9 m", "−4"))])
def test_a_move_counts_as_the_length_that_is_shown(moved, line):
    game = arena(SHOOTER, {})
    game.edit_sheet("b", moved=moved)
    assert line in facts(game, target="b").items()


def test_a_gun_rig_previews_every_gun():
    game = arena({"FS": 10, "weapons": [gun(attacks=2), gun(attacks=4)], "augments": ["Gun rig"]}, {})
    shown = facts(game, "shoot all", target="b")
    assert (shown["To hit"], shown["And the W2"]) == ("11+ on a d20", "3 attacks, 11+ on a d20")


def test_choosing_weapons_shows_what_each_will_do():
    blades = {"weapons": [blade(initiative=9), blade(initiative=3)]}
    session = encounter(blades, {"at": TOUCHING}).start(dice=[20, 1])
    for _ in "ab":
        session.answer("end turn")
    shown = session.pending.option("fight").preview(session.game, Answer("fight", {"weapons": ("W", "W2")})).facts
    assert [fact.value for fact in shown] == ["2 attacks at Initiative 9", "2 attacks at Initiative 3"]


def test_cover_just_short_of_a_band_is_not_rounded_into_it():
    assert [Cover(share=share).percent for share in (0.497, 0.5, 0.574, 0.2499)] == ["49.7%", "50%", "57%", "24.9%"]


def test_a_grenade_can_be_thrown_at_someone_seen_over_a_barricade():
    low = {"kind": "barricade", "line": [[13.8, 5], [13.8, 15]], "height": 1}
    game = arena({"weapons": ["Frag grenade"]}, {"at": (15, 10)}, terrain=[low])
    throw = option(game, "shoot Frag grenade")
    assert throw.check(game, Answer(throw.id, {"at": (15, 10, 0)})) == ""
    assert throw.check(game, Answer(throw.id, {"at": (15, 12, 0)})) == "That spot is out of sight."
    game.edit_token("b", hidden=True)  # or a throw that is allowed would give it away
    assert throw.check(game, Answer(throw.id, {"at": (15, 10, 0)})) == "That spot is out of sight."
