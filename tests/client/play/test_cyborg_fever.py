"""Cyborg Fever's gear, prompts and settings, reached with the mouse."""

from functools import cache

import pytest

from tabletop.client.party import PartyScreen
from tabletop.client.play.hints import HINTS
from tabletop.files.parties import roster_of
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.terms import KEYWORDS
from tests.client.play.player import Player
from tests.rules.cyborg_fever.arena import TOUCHING, blade, encounter, gun, suit

FIRST = {"PRC": 100, "WS": 20, "FS": 20, "STR": 20}
STOUT = {"toughness": 30}


def sit(*figures, seed=1, **plan):
    """Red's a goes first."""
    return Player(encounter(FIRST | figures[0], *figures[1:], **plan).start(seed))


def logged(p, words):
    return any(words in f"{line.text} {line.detail}" for line in p.play.sitting.lines)


def until_asked(p, purpose):
    """Takes the suggested answer to everything else."""
    for _ in range(20):
        p.frames(2)
        if p.session.pending.purpose == purpose:
            return
        p.key("enter")
    raise AssertionError(f"No {purpose} came up.")


@cache
def stock():
    return encounter({}, {}).game.armoury


def test_the_stock_gear_has_every_keyword():
    entries = (*stock().weapons.values(), *stock().armour.values())
    assert {text.partition("(")[0] for entry in entries for text in entry.keywords} == set(KEYWORDS)


@pytest.mark.parametrize("name", ["Knife", "Wrist blade", "Sledge", "Coil rifle", "Frag grenade"])
def test_a_stowed_weapon_is_drawn_with_one_click(name):
    p = sit({"weapons": ["Slug rifle"], "stowed": [name]}, {})
    p.click(f"Draw {name}")
    arm = fighter(p.session.game, "a").kit.arms[name]
    assert arm.ready and len(arm.hands) == arm.terms().least_hands
    assert p.session.game.flow.turn.spent == 1


def test_a_lightweight_weapon_is_drawn_for_nothing():
    p = sit({"stowed": ["Coilpistol"]}, {})
    p.click("Draw Coilpistol")
    assert p.has("Shoot Coilpistol") and p.sees("2 actions left")


@pytest.mark.parametrize(
    ("weapon", "armour", "shown"),
    [
        ("Laser pistol", "Vest", ["Damage Minor at worst, no bleeding", "Armour: head, arms, legs none"]),
        ("Plasma rifle", "Vest", ["Damage 5d6, 1s again", "May dodge"]),
        ("Master-Crafted Coilpistol", "Blast suit", ["Damage 4d6", "5+ on a d10, twice", "Attacks 2"]),
        (gun("Shock(2)", "Bleed(1d4)"), "Vest", ["Damage Shock 2, bleeds 1d4 more"]),
    ],
)
def test_the_card_says_what_a_hit_does(weapon, armour, shown):
    p = sit({"weapons": [weapon]}, {"armour": [armour]})
    p.point("b")
    assert [words for words in shown if not p.sees(words)] == []


def test_a_gun_rig_warns_only_if_no_gun_can_hit():
    p = sit({"weapons": [gun(attacks=1), gun(attacks=3)], "augments": ["Gun rig"]}, STOUT)
    p.click("Shoot every gun")
    p.tap("b")
    assert logged(p, "shoots at b with the W2")


def test_the_log_names_a_second_mode():
    p = sit({"weapons": ["Coil rifle"]}, STOUT)
    p.click("Shoot Coil rifle, burst")
    p.tap("b")
    assert logged(p, "with the Coil rifle, burst") and logged(p, "(4d20)")


def test_a_move_warns_of_a_spoilt_aim_only_with_a_shot_to_come():
    p = sit({"weapons": ["Slug rifle"]}, STOUT)
    p.point((5, 13))
    assert p.sees("FS halved")
    p.tap("b")
    p.point((5, 13))
    assert p.sees("Shots at it") and not p.sees("FS halved")
    p = sit({"weapons": ["Rail rifle"]}, STOUT)
    p.point((5, 13))
    assert p.sees("Rail rifle no time to fire")


def test_pointing_at_an_opponent_offers_to_subdue_it():
    p = sit({"STR": 40}, {"at": TOUCHING}, {})
    p.point("b")
    assert p.sees("40 against 5") and p.sees("Chance to subdue 100%")
    p.click("Subdue")
    assert p.session.game.tokens["b"].out == "subdued"


def test_equipment_with_one_use_takes_one_click():
    hot = {"augments": ["Dermal plating", "Gun rig"], "equipment": ["Coolant"]}
    p = sit(hot, {})
    p.click("Use Coolant")
    assert logged(p, "a uses the Coolant") and not p.session.game.sheets["a"].equipment


def test_a_charge_is_placed_underfoot_and_set_off_later():
    p = sit({"weapons": ["Satchel charge"]} | STOUT, STOUT)
    p.click("Place Satchel charge")
    p.click("Confirm")
    p.click("Detonate Satchel charge")
    p.key("enter")
    assert logged(p, "The Satchel charge explodes")


def test_a_defence_is_one_click_and_any_weapon_may_be_used():
    p = sit({"weapons": [blade()], "attacks": 1}, {"at": TOUCHING, "weapons": ["Sledge"]} | STOUT)
    until_asked(p, "defend")
    assert p.sees("Chance to") and not p.has("With another weapon")
    p = sit({"weapons": [blade(initiative=9)]}, {"at": TOUCHING, "weapons": ["Shield", "Knife"]} | STOUT)
    until_asked(p, "defend")
    p.click("With another weapon")
    p.click("Block")
    p.choose("With", "Shield")
    p.click("Confirm")
    assert logged(p, "Adds STR 5; Shield: +4")


def test_an_unstable_gun_warns_before_its_risky_shot():
    p = sit({"weapons": ["Plasma rifle"]}, {"toughness": 60})
    p.point("b")
    assert not p.sees("backfires")
    p.tap("b")
    p.click("End turn")
    p.click("End turn")
    p.point("b")
    assert p.sees("backfires under 3 on a d6")


def test_a_vehicle_says_how_to_board_it_and_is_then_boarded_with_a_click():
    p = sit({}, {"side": "Red", "profile": "Carrier", "at": (10, 10)}, {"at": (25, 25)})
    p.point("b")
    assert p.sees("It must touch the vehicle")
    p.tap((6.5, 10))
    p.tap("b")
    assert p.session.game.sheets["a"].aboard == "b"
    p.until(lambda: p.has("Get out") or p.key("enter"))
    p.click("Get out")
    p.tap((10, 12.2))
    assert p.session.game.tokens["a"].presence == "board"


def test_a_vehicle_has_no_parts_to_aim_at():
    p = sit({"weapons": ["Rail rifle"]}, {"profile": "Gun Car"})
    p.click("Shoot Rail rifle")
    assert not p.has("Head")
    p.point("b")
    assert p.sees("On the damage table d20 +8")


def test_sweeping_shows_each_share():
    p = sit({"weapons": ["Glaive"]} | STOUT, {"at": TOUCHING} | STOUT, {"at": (5, 11.26)} | STOUT)
    while not p.has("Sweep"):
        p.key("enter")
    p.click("Sweep")
    assert p.sees("b 2 attacks") and p.sees("c 1 attack")
    p.click("Confirm")
    assert logged(p, "a attacks b with the Glaive")


def test_layered_armour_is_chosen_by_its_wearer():
    p = sit({"weapons": [gun(AP=5)]}, {"armour": [suit(10), suit(9, "Heavy Plating")]} | STOUT)
    p.tap("b")
    p.click("Suit2")
    assert logged(p, "Suit2 AV 9")


def test_the_stat_to_learn_is_swapped_in_one_click():
    p = sit({"PRC": 14, "equipment": ["Scanner"]}, {"PRC": 0}, sides=("Red", {"name": "Blue", "player": "bot"}), seed=3)
    p.until(lambda: p.has("Check"))
    p.click("Check")
    p.click("b")
    p.click("Toughness")
    p.click("Confirm")
    assert [estimate.stat for estimate in p.session.game.sheets["b"].estimates] == ["Toughness"]


def test_the_sheet_lists_injuries_and_where_weapons_are():
    p = sit({"weapons": ["Laser pistol"]}, {"weapons": ["Wrist blade"]})
    p.tap("b")
    assert p.sees(", Minor") and p.sees("right wrist")


def test_a_first_game_is_hinted_until_each_thing_is_done():
    p = sit({"weapons": ["Knife"]} | STOUT, STOUT)
    p.move((640, 60))
    assert p.sees(HINTS["play:move"])
    p.tap((5, 12))
    p.move((640, 60))
    assert p.sees(HINTS["play:attack"])
    p.tap("b")
    p.move((640, 60))
    assert p.sees(HINTS["play:buttons"])
    until_asked(p, "strike")
    assert p.sees(HINTS["play:quick"])
    p.click("Confirm")
    assert not any(map(p.sees, HINTS.values()))


def test_an_opened_group_shuts_for_the_next_figure():
    p = sit({}, {})
    p.click("Interact")
    assert p.has("Something else")
    p.click("End turn")
    assert not p.has("Something else") and logged(p, "a waits.")


def test_what_a_fight_cost_is_made_good_in_camp():
    p = sit({"augments": ["Cybernetic Eye"]}, {"side": "Red", "weapons": ["Rail rifle"]}, {})
    for label in ("GM mode", "Figure"):
        p.click(label)
    p.tap("a")
    for label in ("Edit kit", "Add to damaged augments", "Cybernetic Eye", "Add to equipment", "Spent Stim", "Confirm"):
        p.click(label)
    p.tap("b")
    p.click("Kill")
    camp = p.show(PartyScreen(p.app, roster_of(p.session.game, "Red")))
    for label in ("Gain or pay money", "Find a shop", "Repair an augment", "Recharge equipment (8)"):
        p.click(label)
        p.click("Confirm")
    p.click("Replace the dead")
    p.fill("Name", "Neo")
    p.click("Confirm")
    while p.has("Next"):
        p.click("Next")
    (_, mended), (newcomer, _) = camp.roster.members
    assert (mended.augments[0].damaged, mended.equipment[0].spent, newcomer.name) == (False, False, "Neo")
    assert camp.roster.party.money == 200 - 55 - 8 and "Rail rifle" in camp.roster.party.store
