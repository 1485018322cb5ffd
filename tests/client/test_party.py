import pytest

import tests.client.stages  # noqa: F401  (adds the ruleset)
from tabletop.client.party import PartyScreen
from tabletop.client.recovery import lost_work
from tabletop.files.parties import Roster, load_party, party_from_table, party_to_table
from tabletop.paths import user_folder
from tabletop.rules import ruleset_names
from tabletop.rules.core import Party
from tests.client.driving import Driver


def camp(ruleset="barracks", **options):
    d = Driver()
    d.show(PartyScreen(d.app, Roster(ruleset, Party("Owls")), **options))
    return d


def enlist(d, name):
    d.click("Enlist")
    d.fill("Name", name)
    d.click("Confirm")


def names(roster):
    return [token.name for token, _ in roster.members]


def test_building_saving_and_reopening():
    d = camp()
    assert d.refusal("Confirm") == "Name: type something."
    assert d.refusal("Injure") == "Nobody is here."
    d.click("More: Lives")
    assert "22" in d.texts()
    enlist(d, "Olga")
    enlist(d, "Otto")
    d.key("ctrl+z")
    d.click("Draw pay")
    d.click("Confirm")
    d.key("ctrl+s")
    d.key("enter")
    path = user_folder("parties") / "Owls.toml"
    assert (names(load_party(path)), load_party(path).party.money) == (["Olga"], 5)
    d.click("Back")
    d.drop(path)
    assert d.has("Olga")
    assert not d.screen.unsaved


def test_a_form_follows_the_selected_member():
    d = camp()
    enlist(d, "Olga")
    enlist(d, "Otto")
    d.click("Olga")
    d.click("Injure")
    d.click("Otto")
    d.click("Confirm")
    assert [sheet.lives for _, sheet in d.screen.roster.members] == [1, 0]
    assert d.sees("Unfit to fight")


def test_closing_asks_and_saves():
    d = camp()
    enlist(d, "Olga")
    d.close_window()
    d.click("Save")
    assert d.app.running
    d.click("Save")
    assert not d.app.running
    assert names(load_party(user_folder("parties") / "Owls.toml")) == ["Olga"]


def test_unsaved_work_survives_a_crash_until_it_is_discarded():
    enlist(d := camp(), "Olga")
    d.frames(3, seconds=1)
    d.until(lambda: any(user_folder("recovery").glob("*/work")))
    d = Driver()
    d.until(lambda: d.has("Not now"))
    d.frames(2)
    d.click("Not now")
    d.click("Parties")
    d.click("Carry on with Owls")
    assert names(d.screen.roster) == ["Olga"]
    d.click("Back")
    d.click("Discard")
    assert lost_work(d.app) == []


def test_as_a_builder_it_hands_the_party_back():
    got = []
    d = camp(done=got.append)
    enlist(d, "Olga")
    d.click("Done")
    assert [names(roster) for roster in got] == [["Olga"]]
    assert lost_work(d.app) == []


def test_a_character_is_built_by_mouse_and_not_kept_half_made():
    d = camp("cyborg-fever")
    d.fill("Name", "Olga")
    d.click("Confirm")
    assert names(d.screen.roster) == []
    d.click("Back")
    d.click("Cancel")
    for _ in range(10):
        if d.has("Next"):
            d.click("Next")
    assert names(d.screen.roster) == ["Olga"]


@pytest.mark.parametrize("ruleset", ["barracks", *ruleset_names()])
def test_random_input_leaves_a_party_that_loads(ruleset):
    d = camp(ruleset)
    screen = d.screen
    d.monkey(5, 120)
    assert names(party_from_table(party_to_table(screen.roster), "test")) == names(screen.roster)


def test_finding_a_shop_opens_its_shelves():
    d = camp("cyborg-fever")
    d.click("Find a shop")
    d.click("Confirm")
    assert d.screen.deciding.option.label == "Buy ranged weapons"
