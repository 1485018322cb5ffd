"""Dies Irae by mouse."""

from tabletop.client.party import PartyScreen
from tabletop.client.play.status import conditions
from tabletop.files.encounters import load_encounter
from tabletop.files.parties import Roster
from tabletop.paths import ENCOUNTERS
from tabletop.rules.core import Answer, Party, Status
from tests.client.driving import Driver
from tests.client.play.player import Player
from tests.client.play.test_whole_games import play
from tests.playing import stage
from tests.rules.dies_irae.squads import blue, mob, piece, red, spot


def seated(*figures, dice=(), **plan):
    for figure in figures:
        figure["changes"]["base"] = 1.1
    return Player(stage("dies-irae", *figures, size=(20, 14), **plan).start(dice=dice))


def test_a_whole_game_to_the_victory_screen():
    figures = red("Plasma Gun", "Chainsword"), red("Flamer", name="B", at=(5, 25)), blue("Boltgun", at=(75, 55))
    terrain = [piece("wall", 45, 20, 2, 30), piece("crater", 20, 10, 12, 12)]
    p = Player(
        stage("dies-irae", *figures, mob("Militia rifle", name="M", at=(85, 30)), terrain=terrain, size=(20, 14)).start(
            2
        )
    )
    assert play(p, 300) > 0.8
    p.frames(3)
    assert p.sees(f"Victory for {p.session.outcome.winners[0]}")


def test_a_click_picks_the_model_and_a_click_shoots():
    p = Player(load_encounter(ENCOUNTERS / "pilgrims-shrine.toml").start(1))
    for name in ("corvin", "brandt"):
        p.tap(name)
        assert p.session.pending.figure == name
    p.point("mob-1")
    assert p.sees("To wound") and p.sees("Chance to hit")
    p.tap("mob-1")
    p.tap("corvin")
    assert (p.session.pending.figure, p.session.game.flow.turn.spent) == ("brandt", 1)


def test_cover_shows_its_pieces_and_over_watch_warns_the_mover():
    p = seated(red("Boltgun", at=(15, 35)), blue(at=(65, 22)), terrain=[piece("rubble", 5, 42, 15, 10)], dice=(1, 1))
    p.hover("Cover")
    assert p.orders.aim.preview.pieces == (("rubble-1", "3+"),)
    p.click("Cover")
    p.click("Over-Watch")
    p.point(spot(85, 35))
    p.tap(spot(85, 35))
    p.click("End turn")
    p.tap(spot(65, 41))
    assert p.sees("A will fire from Over-Watch.")
    p.click("Move anyway")
    assert not p.session.dice.left


def test_fire_and_manoeuvre_a_grenade_and_a_heroic_action():
    figures = red("Flamer", "Krak Grenade", at=(15, 35)), mob(at=(55, 25), members=2), blue(name="Y", at=(45, 27))
    p = seated(*figures, dice=(1, 1, 1, 1))
    p.click("Heroic actions")
    p.click("Killing Shot")
    p.click("Fire And Manoeuvre")
    p.tap(spot(30, 35))
    p.point("x")
    assert p.orders.aim.preview.figures == ("y", "x")
    p.tap("x")
    p.click("Krak Grenade")
    p.point("y")
    assert p.sees("Catches Y")
    p.tap("y")
    assert not p.session.dice.left and p.session.game.sheets["a"].heroics == ("Killing Shot",)


def test_the_servo_arm_and_a_strike_back():
    figures = (
        red("Servo-Arm", "Chainsword", "Power Weapon", at=(27, 35)),
        blue(at=(21.4, 35)),
        blue(name="Y", at=(27, 29.5)),
    )
    p = seated(*figures, terrain=[piece("block", 30, 33, 8, 8, tags=["heavy"], id="slab")], dice=[1] * 13)
    p.click("Special")
    p.click("Servo-Arm: move a piece")
    p.tap(spot(34, 37))
    p.point(spot(60, 50))
    p.tap(spot(60, 50))
    assert "slab" in p.session.game.terrain
    p.point("x")
    p.tap("x")
    p.click("Strike back")
    p.click("Melee, split")
    p.click("Confirm")
    p.click("Take the attack")
    p.click("Strike back")
    assert [p.session.game.sheets[figure].owed for figure in "xy"] == [1, 1]


def test_the_level_is_on_screen_only_while_looking_inward():
    p = seated(red(rebel=13), blue())
    p.click("Look inward")
    assert p.sees("look away") and not p.sees("13%")
    p.click("They have: show me")
    assert p.sees("13%")
    p.click("Put it away")
    p.point("a")
    assert p.sees("A looks inward.") and not p.sees("13%")


def test_the_gm_sets_the_level_and_players_see_only_the_gift():
    p = seated(red(name="Oren", rebel=3), blue(), dice=(5,))
    for label in ("GM mode", "Show everything", "Figure", "Oren", "Loyal / Rebel"):
        p.click(label)
    p.fill("Rebel (%)", "27")
    p.click("Confirm")
    assert p.sees("73% / 27%")
    p.click("GM mode")
    assert p.sees("+1 Defence") and not p.sees("27%")


def test_building_a_character():
    d, built = Driver(), []
    d.show(PartyScreen(d.app, Roster("dies-irae", Party("Ninth")), done=built.append))
    d.fill("Name", "Oren")
    d.click("Confirm")
    d.click("Add to wargear")
    d.click("Power Weapon (1)")
    assert "over the limit of 4" in d.refusal("Confirm")
    d.click("Remove Chainsword (1)")
    d.click("Confirm")
    assert d.sees("Oren") and d.sees("Power Weapon")


def test_one_click_fights_or_heals_where_there_is_only_one_to_choose():
    figures = red("Narthecium", at=(31, 31)), red(name="B", at=(24, 31)), blue(at=(38, 37))
    p = seated(*figures, settings={"strike_back": "off"}, dice=(2, 1, 1))
    p.session.intervene(Answer("wound", {"wounds": 4}), "b")
    p.frames(3)
    p.click("Melee")
    p.click("Narthecium")
    assert p.sees("X is not wounded.") and p.sees("B gets up with 1 Wound.")


def test_a_knife_is_thrown_and_fetched():
    p = seated(red("Combat Knife", at=(15, 35)), blue(at=(38, 35)), dice=(1,))
    p.tap("x")
    assert p.refusal("Retrieve Combat Knife") == "It lies in another square."
    p.tap(spot(32, 33))
    p.click("Retrieve Combat Knife")
    assert p.sees("1/1")


def test_special_ammunition_is_picked_from_a_list_and_fired():
    kit = "Boltgun", "Inferno Bolts", "Heavy Bolter", "Hellfire Rounds"
    p = seated(red(*kit, at=(15, 35)), mob(at=(55, 35), members=3), blue(name="Y", at=(90, 5)), dice=(2, 2, 2, 2))
    p.click("Re-load")
    p.choose("Load", "Heavy Bolter: Hellfire Rounds (2 left)")
    p.click("Confirm")
    p.click("Shoot Hellfire Rounds")
    p.tap("x")
    assert p.sees("X is wiped out.")


def test_the_sheet_gives_each_piece_of_gear_its_numbers():
    p = seated(red("Power Fist", "Storm Shield", "Auspex"), blue())
    assert all(map(p.sees, ("−4 Defence, ×2", "+3 own Defence", "scans 60 m")))


def test_a_finished_game_names_nobody_to_act_and_promises_no_points():
    p = seated(red("Meltagun", at=(15, 35)), blue(at=(38, 35)), dice=(2, 2), victory={"rounds": 3})
    assert conditions(p.session.game)[-1] == "After round 3, it is a draw."
    p.tap("x")
    p.frames(3)
    assert p.sees("Victory for Red") and p.play.status == Status("")
