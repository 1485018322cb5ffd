"""Modifiers, effects, tests on demand, the GM's tools, the armoury, lasting injuries and the builder."""

from dataclasses import replace
from pathlib import Path

import pytest

from tabletop.files.armouries import load_armoury
from tabletop.files.parties import Roster, load_party, roster_of, save_party
from tabletop.reading import FileError
from tabletop.rules.ashes.character import allowance, boxes, current, stride
from tabletop.rules.ashes.checks import test as roll_under
from tabletop.rules.core import Answer, Party, Refused
from tests.playing import run_rule
from tests.rules.ashes.scenes import FAIL, HIT, asked, blue, encounter, give, log, marked, red, scene


def opened(first=None, **plan):
    return encounter(first or red(), blue(), **plan).start(dice=[9, 1])


def gm(session, id, *dice, on="ash", **values):
    session.dice.faces += dice
    session.intervene(Answer(id, values), on)
    assert not session.dice.left


def test_the_order_of_modifiers():
    session = opened()
    game = session.game
    for how, by in (("add", 7), ("divide", 2), ("set", 90), ("multiply", 3), ("set", 55)):
        gm(session, "modify", stat="AGI", how=how, by=by)
    sheet = game.sheets["ash"]
    assert (current(game, sheet, "AGI"), allowance(game, sheet), stride(game, sheet)) == (89, 4, 8)
    gm(session, "modify", stat="FRT", by=-90)
    assert (current(game, game.sheets["ash"], "FRT"), boxes(game, game.sheets["ash"])) == (0, 8)
    with pytest.raises(Refused, match="Divide by a number"):
        gm(session, "modify", how="divide", by=0)


def test_one_reroll_and_it_stands():
    game = scene(red(traits=["Stubborn"]), blue())
    assert run_rule(game, roll_under(game, "ash", "WIL", "a test"), [45, 90]) == -6
    assert run_rule(game, roll_under(game, "ash", "WIL", "a test"), [45], ["keep"]) == -1
    assert run_rule(game, roll_under(game, "ash", "DEX", "a test"), [45]) == -1


def test_effects_resolve_in_each_phase_and_wear_off():
    session = opened()
    for effect in ("Burning", "Bleeding", "Shaken", "Dazzled"):
        gm(session, "effect", effect=effect)
    give(session, "end", 31)
    assert marked(session.game, "ash") == (0, 1, 1)
    give(session, "end", 31, 30, 9, 1)
    assert marked(session.game, "ash") == (0, 1, 2)
    assert [effect.name for effect in session.game.sheets["ash"].effects] == ["Burning", "Bleeding", "Dazzled"]
    give(session, "end", 40)
    give(session, "end", 40, 9, 1)
    assert not session.game.sheets["ash"].effects


def test_a_weapon_inflicts_its_effect_on_a_failed_save():
    session = opened(red(8, 15, weapons=["Fire bomb"]))
    give(session, "attack Fire bomb", *HIT, FAIL, target="birch")
    assert [effect.name for effect in session.game.sheets["birch"].effects] == ["Burning"]


def test_tests_on_demand_cost_no_action():
    session = opened(red(STR=60))
    give(session, "test", 20, stat="STR", modifier=-10)
    give(session, "contest", 30, 50, stat="STR", against="WIL", rival="birch")
    gm(session, "contest", 31, 50, stat="STR", rival="birch")
    assert all(words in log(session) for words in ("4 degrees of success", "A tie changes", "Ash wins the contest"))
    assert (asked(session), session.game.sheets["ash"].turn.taken) == (("action", "ash"), 0)


def test_the_gm_edits_a_sheet_and_brings_back_the_fallen():
    session = encounter(red(weapons=["Rifle"], armour={"torso": 3}), blue(), red(5, 5, name="Alder")).start(
        dice=[9, 1, 5]
    )
    gm(session, "state", **{"rounds 0": 5, "armour torso": 1, "surface": 8})
    gm(session, "sheet", DEX=77, weapons=("Blade", "Rifle"), **{"armour.torso": 6})
    sheet = session.game.sheets["ash"]
    assert (sheet.stats.DEX, sheet.injury, [weapon.spent for weapon in sheet.weapons]) == (77, "injured", [0, 7])
    assert [plate.left for plate in sheet.armour if plate.armour] == [4]
    gm(session, "damage", grievous=8)
    assert "ash" not in session.game.on_board()
    gm(session, "heal")
    assert "ash" in session.game.standing()


@pytest.mark.parametrize(
    ("house", "cause"),
    [
        ({"weapons": {"Zip": {"damage": "1/2"}}}, "such as 1/2/0"),
        ({"weapons": {"Zip": {"damage": "1/2/0", "ranges": [4, 3, 9]}}}, "from the least to the most"),
        ({"weapons": {"Zip": {"damage": "1/2/0", "auto": 2}}}, "is for melee"),
        ({"weapons": {"Grenade": {"auto": 2}}}, "single shots only"),
        ({"locations": {"Blob": {"top": 50}}}, "the last 100"),
        ({"effects": {"Acid": {"damage": "0/1/0"}}}, "need a 'phase'"),
        ({"effects": {"Slow": {"modifiers": [{"stat": "AGI", "how": "divide"}]}}}, "0.1 to 10"),
        ({"profiles": {"Trooper": {"weapons": ["Rifel"]}}}, "Rifle"),
        ({"profiles": {"Trooper": {"armour_at": {"tail": 1}}}}, "hit location"),
    ],
)
def test_a_faulty_armoury_is_refused_with_its_cause(house, cause):
    with pytest.raises(FileError, match=cause):
        encounter(red(), blue(), house=house)


def after_a_game(damage, roll):
    session = encounter(red(), blue(), red(5, 5, name="Alder")).start(dice=[1, 9, 5])
    gm(session, "damage", **damage)
    session.dice.faces.append(roll)
    session.intervene(Answer("end"))
    assert not session.dice.left
    return roster_of(session.game, "Red")


@pytest.mark.parametrize(
    ("kind", "roll", "lasting"),
    [
        ("surface", 50, None), ("surface", 51, "Limp"), ("surface", 66, "Tremor"), ("aggravating", 70, "Tremor"),
        ("aggravating", 71, "Weak lungs"), ("grievous", 80, "Nightmares"), ("grievous", 81, "Mortal wound"),
    ],
)  # fmt: skip
def test_the_lasting_injury_table(kind, roll, lasting):
    sheet = after_a_game({kind: 8}, roll).members[0][1]
    assert (sheet.lasting, sheet.dead, any(sheet.marked.points)) == ((lasting,) * bool(lasting), roll == 81, False)


def test_a_lasting_injury_carries_through_the_party_file_and_a_missed_game(tmp_path):
    save_party(after_a_game({"grievous": 8}, 70), tmp_path / "party.toml")
    plan = encounter(red(), blue())
    session = plan.with_party("Red", load_party(tmp_path / "party.toml")).start(1)
    assert session.game.standing("Red") == ["alder"]
    session.intervene(Answer("end"))
    game = plan.with_party("Red", roster_of(session.game, "Red")).game
    assert (game.standing("Red"), current(game, game.sheets["ash"], "WIL")) == (["alder", "ash"], 35)


def test_building_changing_and_dismissing(tmp_path):
    camp = Roster("ashes", Party("Crew")).camp()
    camp.answer("recruit", profile="Veteran")
    camp.answer("build", name="Wren", AGI=72, weapons=("Pistol", "Pistol"), initiative="2", **{"armour.head": 4})
    with pytest.raises(Refused, match="that name"):
        camp.answer("build", name="wren")
    with pytest.raises(Refused, match="Weapons"):
        camp.answer("build", weapons=("Pistol",) * 9)
    camp.answer("change", member="wren")
    camp.answer("keep", name="Wren the Quick", DEX=65)
    camp.answer("dismiss", member="veteran-1")
    save_party(roster_of(camp.game, "Crew"), tmp_path / "crew.toml")
    ((token, sheet),) = load_party(tmp_path / "crew.toml").members
    assert (token.name, sheet.stats.AGI, sheet.stats.DEX, sheet.initiative) == ("Wren the Quick", 72, 65, 2)
    assert ([plate.location for plate in sheet.armour if plate.armour], len(sheet.weapons)) == (["head"], 2)


def test_treating_an_injury_in_camp():
    camp = replace(after_a_game({"grievous": 8}, 70), party=Party("Crew")).camp()
    camp.answer("treat")
    assert (camp.game.sheets["ash"].lasting, camp.game.sheets["ash"].misses) == ((), 0)


def test_the_manual_s_armoury_makes_its_creature(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "ashes.md").read_text(encoding="utf-8")
    (tmp_path / "wyrm.toml").write_text(page.split("```toml")[1].split("```")[0], encoding="utf-8")
    _, house = load_armoury(tmp_path / "wyrm.toml")
    sheet = scene(red() | {"profile": "Wyrm"}, blue(), house=house).sheets["ash"]
    assert [(plate.location, plate.armour) for plate in sheet.armour] == [("tail", 0), ("coils", 4), ("head", 1)]


def test_the_sheet_lists_modifiers_in_the_order_that_they_apply():
    session = encounter(red(), blue()).start(dice=[9, 1])
    for how, by in (("add", 10), ("multiply", 2), ("set", 30)):
        session.intervene(Answer("modify", {"stat": "DEX", "how": how, "by": by}), "ash")
    sections = session.game.rules.sheet_view(session.game, "ash").sections
    dex = next(fact for section in sections for fact in getattr(section, "facts", ()) if fact.label == "DEX")
    assert (dex.value, dex.hint) == ("70", "Dexterity: base 40; DEX = 30; DEX ×2; DEX +10. Bonus 7.")
