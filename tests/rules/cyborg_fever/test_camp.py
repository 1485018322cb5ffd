from dataclasses import replace

import pytest

from tabletop.files.parties import Roster, load_party, party_from_table, roster_of, save_party
from tabletop.game.dice import SeededDice
from tabletop.game.log import Log
from tabletop.reading import FileError
from tabletop.rules.core import GM, Answer, Party, Refused
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.sheet import Augment, Equipment, Injury
from tests.rules.cyborg_fever.arena import encounter, wounds


def camp_of(*profiles, money=0, store=(), **harm):
    """The first member is called a, and has this harm."""
    camp = Roster("cyborg-fever", Party("Crew", money, store)).camp(SeededDice(1))
    for name, profile in zip("abc", profiles, strict=False):
        camp.answer("hire", profile=profile, name=name)
    roster = roster_of(camp.game, "Crew")
    members = tuple((token, replace(sheet, **harm) if token.name == "a" else sheet) for token, sheet in roster.members)
    return replace(roster, members=members).camp(SeededDice(1))


def finish(camp):
    while camp.pending.purpose != "camp":
        camp.answer(camp.pending.default)


def test_creation_keeps_to_its_limits():
    camp = camp_of()
    camp.answer("create", name="a", species="synthetic")
    with pytest.raises(Refused, match="exactly 6 dice"):
        camp.answer("next", WS=2)
    camp.answer("next")
    rolled = fighter(camp.game, "a").stats
    camp.answer("next", past="Medic")
    with pytest.raises(Refused, match="not one of the choices"):
        camp.answer("next", augment="Muscle graft")
    camp.answer("next", augment="Cybernetic Eye Overlay (FS)")
    with pytest.raises(Refused, match="pick 6"):
        camp.answer("next", practical=("Search",))
    camp.answer("next")
    with pytest.raises(Refused, match="55 points, of 50"):
        camp.answer("next", Athletics=10)
    camp.answer("next")
    one = fighter(camp.game, "a")
    skills = {skill.name: skill.value for skill in one.sheet.skills}
    assert [one.stats[stat] - rolled[stat] for stat in ("PRC", "DEX", "FS")] == [3, 2, 2]
    assert (len(skills), skills["First Aid"], skills["Medicine"]) == (10, one.stats["PRC"] + 5, 15)
    assert (one.sheet.equipment, one.threshold) == ((Equipment("Medkit"),), 4)


def test_a_random_pool_holds_ten():
    camp = camp_of()
    camp.answer("create", name="a", pool=True)
    camp.answer("next")
    camp.answer("next", past="Fixer")
    names = {item.id.partition(" (")[0] for field in camp.pending.options[0].fields for item in field.items}
    assert (len(names), camp.game.parties["Crew"].money) == (10, 60)


def test_a_shop_is_stocked_by_tier_and_charges_for_quality():
    camp = camp_of(money=100)
    with pytest.raises(Refused, match="Find a shop"):
        camp.answer("buy melee")
    camp.answer("shop")
    gear = camp.game.armoury.gear
    for section in ("ranged", "melee", "augments", "armour"):
        tiers = [gear[item.id].tier for item in camp.pending.option(f"buy {section}").fields[0].items]
        assert tiers.count(1) in (3, 4) and tiers.count(2) in (1, 2) and tiers.count(3) in (0, 1)
    ware = camp.pending.option("buy melee").fields[0].default
    camp.answer("buy melee", quality="Master-Crafted")
    assert camp.game.parties["Crew"] == Party("Crew", 70 - gear[ware].cost, (f"Master-Crafted {ware}",))
    assert ware not in camp.game.flow.shelves
    with pytest.raises(Refused, match="That costs"):
        camp.answer("buy ranged", quality="Master-Crafted")


def test_the_store_has_no_limit_but_a_member_has():
    camp = camp_of("Bystander", store=("HAST suit", "Rail rifle"))
    camp.answer("give", item="HAST suit")
    with pytest.raises(Refused, match="Too heavy for a"):
        camp.answer("give", item="Rail rifle")
    camp.answer("store", item="a:HAST suit")
    camp.answer("give", item="Rail rifle")
    assert ([arm.label for arm in fighter(camp.game, "a").kit.guns], camp.game.parties["Crew"].store) == (
        ["Rail rifle"], ("HAST suit",),
    )  # fmt: skip


def test_rest_heals_all_but_limbs_and_augments():
    harm = {"injuries": (Injury("left leg", "Lethal", bleeding=4),), "lost": ("left leg",), "blood": -3,
            "unconscious": True, "augments": (Augment("Cybernetic Eye", "head", damaged=True),),
            "equipment": (Equipment("Medkit", spent=True),)}  # fmt: skip
    camp = camp_of("Bystander", money=100, store=("Prosthetic leg", "Spent Stim"), **harm)
    camp.answer("rest")
    one = fighter(camp.game, "a")
    assert (one.blood, one.sheet.injuries, one.sheet.lost, one.stats["FS"]) == (29, (), ("left leg",), 4)
    for id, values in (("fit", {"item": "Prosthetic leg (left leg)"}), ("shop", {}), ("repair", {}), ("recharge", {})):
        camp.answer(id, **values)
    one = fighter(camp.game, "a")
    assert (one.sheet.lost, one.stats["FS"], one.sheet.equipment) == ((), 7, (Equipment("Medkit"),))
    assert camp.game.parties["Crew"] == Party("Crew", 100 - 55 - 13 - 8, ("Stim",))


def test_advances_and_checks():
    camp = camp_of("Field Medic", "Bruiser")
    camp.answer("advance", who="a", gain="First Aid")
    with pytest.raises(Refused, match="trained skill"):
        camp.answer("advance", who="a", gain="Hacking")
    camp.answer("check", who="a", test="First Aid", difficulty="Very hard")
    camp.answer("opposed", who="a", test="STR", rival="b", **{"their test": "STR"})
    log = Log(camp, GM).text()
    assert "First Aid (5d6)" in log and "Needs 18 or less" in log and "wins the opposed check" in log


def test_a_replacement_has_lesser_kit_and_some_advances():
    camp = camp_of("Berserker Synth", dead=True)
    camp.answer("replace", name="b", advances=2)
    finish(camp)
    ((token, sheet),) = roster_of(camp.game, "Crew").members
    gear = camp.game.armoury.gear
    assert (token.name, sorted(gear[weapon.name].tier for weapon in sheet.weapons)) == ("b", [1, 1, 2])
    assert sheet.stats.FS >= 2 + 3 + 2


def test_a_party_carries_its_wounds_and_loot_into_the_next_encounter(tmp_path):
    fight = encounter({"weapons": ["Frag grenade"]}, {"profile": "Enforcer"})
    session = fight.start(1)
    session.intervene(Answer("injure", {"tier": "Major", "part": "left leg"}), "a")
    session.intervene(Answer("condition", {"heat": 4, "exhaustion": 2}), "a")
    session.intervene(Answer("kill"), "b")
    save_party(roster_of(session.game, "Red"), tmp_path / "red.toml")
    roster = load_party(tmp_path / "red.toml")
    assert (roster.party.money, "Slug rifle" in roster.party.store) == (40, True)
    game = fight.with_party("Red", roster).game
    assert (wounds(game, "a"), game.sheets["a"].heat, game.sheets["a"].exhaustion) == ([("Major", "left leg")], 0, 0)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"store": ["Superior Knif"]}, "did you mean 'Superior Knife'"),
        ({"store": [""]}, "empty"),
        ({"member": [{"name": "a", "sheet": {"species": "vehicle"}}]}, "has a hull"),
        ({"member": [{"name": "a", "sheet": {"armour": ["Vets"]}}]}, "did you mean 'Vest'"),
    ],
)
def test_a_mistyped_party_file_is_refused(changes, message):
    with pytest.raises(FileError, match=message):
        party_from_table({"party_of": "cyborg-fever", "name": "Crew"} | changes, "party")


def test_a_shop_shows_a_weapon_and_its_price_at_the_quality_chosen():
    camp = camp_of(money=100)
    camp.answer("shop")
    buying = camp.pending.option("buy melee")
    answer = buying.with_defaults(Answer("buy melee", {"quality": "Superior"}))
    ware, price = buying.preview(camp.game, answer).facts
    entry = camp.game.armoury.weapons[answer.text("item")]
    assert ware.value.startswith(f"AP {entry.AP + 2},")
    assert price.value == f"{entry.cost + 20}, of the party's 100"


def test_camp_says_who_is_still_bleeding():
    camp = camp_of("Enforcer", "Bruiser", injuries=(Injury("torso", "Minor", bleeding=3),))
    assert camp.pending.prompt.endswith("Still bleeding: a.")
    camp.answer("rest")
    assert "bleeding" not in camp.pending.prompt


def test_a_prosthetic_is_first_offered_for_the_limb_that_is_missing():
    camp = camp_of("Enforcer", store=("Prosthetic leg",), lost=("left leg",))
    camp.answer("fit")
    assert camp.game.sheets["a"].lost == ()
