"""The weight limit, a GM's own wargear, the character builder, and a squad between missions."""

import re
import tomllib
from pathlib import Path

import pytest

from tabletop.files.parties import Roster, load_party, party_to_table, roster_of, save_party
from tabletop.files.restaging import encounter_from_game
from tabletop.reading import FileError
from tabletop.rules.core import Party, Refused
from tests.playing import stage
from tests.rules.dies_irae.squads import Fight, blue, piece, red, spot


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"wargear": ["Heavy Bolter", "Boltgun"]}, "weighs 5, over the limit of 4"),
        ({"wargear": ["Frag Grenade"]}, "only as mission gear"),
        ({"mission_gear": ["Frag Grenade", "frag grenade"]}, "only once"),
        ({"wargear": ["Combat Knife"], "mission_gear": ["Combat Knife"]}, "only once"),
        ({"mission_gear": ["Boltgun", "Hellfire Rounds"]}, "no Heavy Bolter"),
        ({"wargear": ["Lighting Claw"]}, "did you mean 'Lightning Claw'"),
        ({"events": [{"when": "kil", "rebel": 5}]}, "kill"),
    ],
)
def test_illegal_kit_is_refused_with_its_cause(changes, cause):
    with pytest.raises(FileError, match=cause):
        Fight(red(**changes), blue())


@pytest.mark.parametrize(
    ("house", "cause"),
    [
        ({"grenades": {"Pot": {"range": 9, "ammo": 1, "hits": "lots"}}}, "not a dice expression"),
        ({"grenades": {"Pot": {"range": 9, "ammo": 1, "hits": "900d6"}}}, "200 hits"),
        ({"gear": {"Boltgun": {}}}, "two sections"),
        ({"cover": {"Reeds": {"save": 6, "kinds": ["watter"]}}}, "water"),
    ],
)
def test_a_faulty_armoury_is_refused_with_its_cause(house, cause):
    with pytest.raises(FileError, match=cause):
        Fight(red(), blue(), house=house)


def test_a_gm_adds_wargear_and_cover():
    house = {
        "weapons": {"Volley gun": {"range": 40, "ammo": 2, "burst": 2, "defence": -2, "wounds": 2, "cover": -1}},
        "cover": {"Reeds": {"save": 2, "kinds": ["water"]}},
    }
    f = Fight(red("volley gun"), blue(), house=house, terrain=[piece("water", 30, 0, 10, 10)]).in_cover("x")
    assert f.do("shoot Volley gun", 2, 2, 4, 2, 4, 3, target="x").wounds("x") == 2


def test_the_builder_enforces_the_limit_and_exempts_mission_gear():
    camp = Roster("dies-irae", Party("Ninth")).camp()
    camp.answer("recruit", name="Oren", profile="Marine")
    with pytest.raises(Refused, match="weighs 6"):
        camp.answer("enlist", wargear=("Heavy Bolter", "Plasma Gun"))
    camp.answer("enlist", wargear=("Heavy Bolter", "Auspex"), mission_gear=("Plasma Gun", "Hellfire Rounds"), wounds=6)
    assert (camp.game.sheets["oren"].wounds_left, len(camp.game.sheets["oren"].items)) == (6, 4)
    with pytest.raises(Refused, match="weighs 5"):
        camp.answer("outfit oren", wargear=("Heavy Bolter", "Flamer"))
    for name in ("Oren", "OREN"):
        with pytest.raises(Refused, match="has that name"):
            camp.answer("recruit", name=name)
    camp.answer("dismiss", figure="oren")
    assert not roster_of(camp.game, "Ninth").members


def test_a_squad_carries_over_in_a_party_file(tmp_path):
    f = Fight(red("Boltgun", "Krak Grenade", "Combat Knife"), red(name="B", at=(5, 25)), blue(at=(20, 5), wounds=1))
    f.gm("a", "loyalty", 5, 5, rebel=47).gm("a", "wound").gm("b", "wound", wounds=4).do("Expert Aim")
    f.do("throw Krak Grenade", 1, at=spot(20, 5)).do("shoot Combat Knife", 1, target="x")
    f.do("shoot Boltgun", 2, 1, 6, target="x")
    save_party(roster_of(f.game, "Red"), tmp_path / "squad.toml")
    roster = load_party(tmp_path / "squad.toml")

    again = stage("dies-irae", red(), red(name="B", at=(5, 25)), blue()).with_party("Red", roster).start(dice=())
    sheet = again.game.sheets["a"]
    assert (again.game.standing("Red"), sheet.wounds_left, sheet.points_left) == (["a"], 3, 2)
    assert (sheet.rebel, sheet.defence_now, [load.weapon for load in sheet.loads]) == (47, 8, ["Krak Grenade"])

    camp = roster.camp()
    assert "47" not in repr(camp.game.rules.sheet_view(camp.game, "a"))
    camp.answer("rest")
    assert [(s.wounds_left, s.loads, s.rebel) for s in camp.game.sheets.values()] == [(4, (), 47), (4, (), 0)]


def test_a_party_is_given_what_the_scenario_issues_and_nothing_else():
    f = Fight(red("Krak Grenade", wargear=["Boltgun"], rebel=7), blue()).do("throw Krak Grenade", 1, at=spot(20, 5))
    roster, event = roster_of(f.game, "Red"), {"when": "kill", "rebel": 5}
    place = red("Krak Grenade", "Inferno Bolts", wargear=["Boltgun"], wounds=9, events=[event])
    sheet = stage("dies-irae", place, blue()).with_party("Red", roster).game.sheets["a"]
    assert (sheet.mission_gear, sheet.loads) == (("Krak Grenade", "Inferno Bolts"), ())
    assert (sheet.wounds, sheet.rebel, sheet.events[0].when) == (4, 7, "kill")

    sides = ({"name": "Red", "party": party_to_table(roster)}, "Blue")
    member = {"side": "Red", "member": "A", "changes": {"mission_gear": ["Hellfire Rounds"]}}
    assert stage("dies-irae", member, blue(), sides=sides).game.sheets["a"].mission_gear == ("Krak Grenade",)
    with pytest.raises(FileError, match="'wounds' can't be changed for a party member"):
        stage("dies-irae", member | {"changes": {"wounds": 9}}, blue(), sides=sides)


def test_a_game_saved_as_an_encounter_keeps_cover_and_its_events():
    f = Fight(red(events=[{"when": "round", "round": 4, "rebel": 5}]), blue(), terrain=[piece("rubble", 0, 0, 9, 9)])
    f.turn_of("x").turn_of("a").do("move", way=(1 / 3, 1)).do("cover").do("Perfect Shot")
    game = encounter_from_game(f.game).game
    assert (game.sheets["a"].events[0].round, game.sheets["a"].heroics) == (4, ())
    assert game.rules.glance(game, "a").badges[0].label == "Cover 3+"


def test_the_gm_heals_resupplies_and_re_arms():
    f = Fight(red("Combat Knife"), blue(at=(20, 5))).do("Expert Aim").do("shoot Combat Knife", 1, target="x")
    f.gm("a", "wound", wounds=3).gm("a", "heal", wounds=2).gm("a", "supply", points=2).gm(
        "a", "edit", wounds=6, move=30
    )
    assert (f.wounds("a"), f["a"].points_left, f.game.markers, f.facts("a")["Move"]) == (5, 2, [], "30 m")


def test_the_examples_in_the_manual_work():
    page = (Path(__file__).parents[3] / "docs" / "dies-irae.md").read_text(encoding="utf-8")
    tempted, house = (tomllib.loads(block) for block in re.findall(r"```toml\n(.*?)```", page, re.S))
    house = {section: house[section] for section in ("weapons", "profiles")}
    figures = *tempted["figure"], {"side": "Blue", "profile": "Scrap mob"}
    marine, horde = stage("dies-irae", *figures, sides=("Boarders", "Blue"), house=house).game.sheets.values()
    assert (len(marine.events), horde.members_left, horde.items) == (2, 6, ("Scrap cannon",))


def test_an_overweight_party_file_opens_in_camp_but_cant_take_the_field(tmp_path):
    path = tmp_path / "squad.toml"
    save_party(roster_of(Fight(red(wargear=["Heavy Bolter"]), blue()).game, "Red"), path)
    path.write_text(path.read_text().replace('"Heavy Bolter"', '"Heavy Bolter", "Plasma Gun"'))
    roster, encounter = load_party(path), stage("dies-irae", red(), blue())
    with pytest.raises(FileError, match="A needs re-arming under Parties: its wargear weighs 6, over the limit of 4"):
        encounter.with_party("Red", roster).start()
    camp = roster.camp()
    camp.answer("outfit a", wargear=("Plasma Gun",))
    assert encounter.with_party("Red", roster_of(camp.game, "Red")).game.sheets["a"].wargear == ("Plasma Gun",)


@pytest.mark.parametrize(("bursts", "left"), [(0, "2 magazines"), (1, "1 magazine")])
def test_the_next_mission_starts_with_standard_ammunition(bursts, left):
    f = Fight(red("Boltgun", "Armour Piercing Bolts"), blue()).do("reload")
    for _ in range(bursts):
        f.do("shoot Boltgun", 1, 1, target="x")
    facts = f.gm("x", "wound", wounds=4).facts("a")
    assert (facts["Boltgun"], facts["Armour Piercing Bolts"]) == ("6/6", left)
