import pytest

from tabletop.rules.cyborg_fever.body import TIERS, tier_of
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.injuries import injure, suffer
from tabletop.rules.cyborg_fever.upkeep import upkeep, wind_down
from tests.playing import run_rule
from tests.rules.cyborg_fever.arena import TOUCHING, act, arena, blade, gun, hurt, next_round, wounds

SYNTHETIC = {"species": "synthetic", "WS": 12, "STR": 12, "DEX": 12, "toughness": 9}


def numbers(game):
    """WS, STR of an attack, a block, attacks, movement, action points."""
    one = fighter(game, "a")
    arm = one.kit.arms["W"]
    attack = one.skill(arm, arm.terms()).value, one.force("STR", arm, arm.terms()).value
    return (*attack, one.guard("block", arm).value, one.attacks, one.movement, one.action_points)


@pytest.mark.parametrize(
    ("part", "tier", "dice", "expected"),
    [
        ("head", "Minor", [3], (9, 12, 12, 3, 5, 2)),
        ("head", "Major", [3, 1], (8, 12, 12, 2, 3, 2)),
        ("head", "Lethal", [3, 1, 1, 1], (8, 12, 12, 1, 3, 2)),
        ("torso", "Minor", [], (12, 12, 12, 2, 5, 2)),
        ("torso", "Major", [], (12, 12, 12, 2, 5, 2)),
        ("torso", "Lethal", [1, 1], (12, 12, 12, 2, 5, 1)),
        ("right arm", "Minor", [3, 1], (9, 11, 12, 3, 5, 2)),
        ("right arm", "Major", [3, 1], (6, 8, 12, 3, 5, 2)),
        ("left arm", "Minor", [3, 1], (12, 12, 12, 3, 5, 2)),
        ("left arm", "Major", [3, 1], (12, 12, 12, 3, 5, 2)),
        ("left arm", "Lethal", [], (12, 12, 12, 3, 5, 2)),
        *((leg, "Minor", [3], (12, 12, 9, 3, 4, 2)) for leg in ("right leg", "left leg")),
        *((leg, "Major", [], (12, 12, 8, 3, 3, 2)) for leg in ("right leg", "left leg")),
        *((leg, "Lethal", [], (12, 12, 6, 3, 3, 2)) for leg in ("right leg", "left leg")),
    ],
)
def test_each_cell_of_the_injury_table(part, tier, dice, expected):
    game = arena(SYNTHETIC | {"weapons": [blade()]})
    run_rule(game, injure(game, "a", part, tier), dice)
    assert numbers(game) == expected


def test_a_lost_arm_drops_its_weapon_for_anyone_to_pick_up():
    game = arena(SYNTHETIC | {"weapons": ["Superior Sword"]}, {"at": TOUCHING, "side": "Red"})
    for _ in range(2):
        run_rule(game, injure(game, "a", "right arm", "Lethal"))
    assert (game.sheets["a"].lost, fighter(game, "a").kit.hands, len(game.markers)) == (("right arm",), (1,), 1)
    act(game, f"pick up {game.markers[0].id}", figure="b")
    assert [arm.title for f in "ab" for arm in fighter(game, f).kit.carried] == ["Superior Sword"]
    assert game.sheets["b"].weapons and not game.markers


@pytest.mark.parametrize(("toughness", "least"), [(5, (5, 8, 10)), (4, (4, 6, 8))])
def test_damage_bands(toughness, least):
    assert [tier_of(damage, toughness) for damage in least] == list(TIERS)
    assert [tier_of(damage - 1, toughness) for damage in least] == [None, *TIERS[:2]]


def test_the_top_band_wins_where_they_overlap():
    assert (tier_of(1, 1), tier_of(2, 1)) == ("Minor", "Lethal")


def test_every_second_major_counts_and_the_threshold_kills():
    game = arena({})
    hurt(game, "a", *[("left leg", "Major")] * 5, ("left arm", "Lethal"))
    assert (fighter(game, "a").lethal_count, fighter(game, "a").threshold) == (2, 3)
    run_rule(game, suffer(game, "a", "right leg", 8))
    assert (game.tokens["a"].out, game.tokens["a"].presence) == ("dead", "fallen")


def test_a_prosthetic_does_not_bleed_and_core_augments_are_safe():
    game = arena({"augments": ["Prosthetic arm", "Heat sink", "Muscle graft", "Dermal plating"]})
    run_rule(game, injure(game, "a", "right arm", "Major"), [1, 1, 4])
    run_rule(game, injure(game, "a", "torso", "Major"), [1, 1, 5])
    one = fighter(game, "a")
    assert [augment.damaged for augment in one.sheet.augments] == [False, False, True, False]
    assert (one.bleeding, one.stats["STR"], one.heat_made) == ({"torso": 2}, 5, 2 + 1 + 4)


def test_the_timer_skips_its_first_round_and_a_short_one_comes_to_nothing():
    game = arena({}, {})
    run_rule(game, suffer(game, "b", "torso", 10), [1, 1, 2, 3])
    assert not game.tokens["b"].out
    run_rule(game, suffer(game, "a", "torso", 10), [1, 1, 3, 3])
    wind_down(game, "a")
    assert game.tokens["a"].out and game.body("a").prone
    next_round(game)
    wind_down(game, "a")
    assert game.tokens["a"].standing and not game.body("a").prone


def test_nobody_wakes_below_no_blood_until_given_some():
    game = arena({"equipment": ["Blood pack"]}, {"at": TOUCHING, "side": "Red"})
    game.edit_sheet("b", blood=-4, unconscious=True, reserve=30)
    game.take_out("b", "unconscious")
    wind_down(game, "b")
    assert game.tokens["b"].out
    act(game, "use Blood pack", on="b")
    assert (game.tokens["b"].out, game.sheets["b"].blood) == ("", 6)


def test_exhaustion_fades_only_out_of_combat():
    game = arena({}, {"at": TOUCHING}, {})
    for figure in "ac":
        game.edit_sheet(figure, exhaustion=3)
        run_rule(game, upkeep(game, figure))
    assert [game.sheets[figure].exhaustion for figure in "ac"] == [3, 1]


def test_shock_lasts_through_the_next_round():
    game = arena({})
    game.edit_sheet("a", shocks=((2, 2),))
    wind_down(game, "a")
    assert game.sheets["a"].shocks
    next_round(game)
    wind_down(game, "a")
    assert not game.sheets["a"].shocks


def test_the_worst_fever_burns_out_an_augment_and_the_torso():
    game = arena({"augments": ["Heat sink", "Leg boosters", "Extra arms"], "weapons": [gun()]})
    game.edit_sheet("a", heat=20)
    run_rule(game, upkeep(game, "a"), [1, 2, 2, 3])
    one = fighter(game, "a")
    assert [augment.damaged for augment in one.sheet.augments] == [False, False, True]
    assert (wounds(game, "a"), one.blood_loss, one.action_points) == ([("Minor", "torso")], 0, 1)


def test_a_knock_out_ends_overdischarge():
    game = arena({"species": "synthetic", "augments": ["Overdischarge battery"]})
    game.edit_sheet("a", overdischarge=3)
    run_rule(game, suffer(game, "a", "torso", 10), [6, 6, 1])
    assert (game.sheets["a"].overdischarge, game.sheets["a"].out_for) == (0, 8)
