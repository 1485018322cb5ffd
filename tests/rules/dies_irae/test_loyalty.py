import pytest

from tabletop.game.views import view
from tabletop.rules.core import EVERYONE
from tests.rules.dies_irae.squads import Fight, blue, red, spot

READERS = ("Red", "Blue", EVERYONE)


def shown(f, side):
    """All that a side's screen is drawn from."""
    seen, rules = view(f.game, side), f.game.rules
    figures = [(rules.sheet_view(seen, one), rules.glance(seen, one)) for one in seen.tokens]
    menu = [(o.label, o.hint, o.refusal, o.cost, o.fields) for o in f.choice.options]
    return seen.shelves, f.log(side), figures, rules.status(seen), rules.overlay(seen), f.choice.prompt, menu


@pytest.mark.parametrize("secrets", [False, True])
@pytest.mark.parametrize(
    ("low", "high", "dice"), [(0, 19, ()), (20, 39, (5,)), (60, 79, (1, 2, 3)), (81, 99, (4,) * 4)]
)
def test_levels_with_the_same_gifts_and_changes_look_alike_to_every_side(secrets, low, high, dice):
    one, other = (Fight(red(), blue(), secrets=secrets).gm("a", "loyalty", *dice, rebel=n) for n in (low, high))
    other.gm("a", "event", when="kill").gm("a", "loyalty", rebel=high, defects_at=100)
    for side in READERS:
        assert shown(one, side) == shown(other, side)
    assert other.facts("a")["Loyal / Rebel"] == f"{100 - high}% / {high}%"


def test_an_event_that_brings_no_gift_leaves_no_trace():
    plain, tempted = (Fight(red(events=events), blue()) for events in ([], [{"when": "round", "round": 2, "rebel": 9}]))
    for f in (plain, tempted):
        f.turn_of("x").turn_of("a")
    assert tempted["a"].rebel == 9
    assert all(shown(plain, side) == shown(tempted, side) for side in READERS)


def test_the_first_change_stays_under_the_armour():
    plain, changed = (Fight(red(), blue()).gm("a", "loyalty", 1, 1, rebel=n) for n in (40, 41))
    assert all(shown(plain, side) == shown(changed, side) for side in ("Blue", EVERYONE))
    assert "Changed" not in plain.facts("a", "Red") and changed.facts("a", "Red")["Changed"] == "under the armour"
    assert "Changed" not in changed.gm("a", "loyalty", 1, 1, rebel=80).facts("a", "Blue")
    assert changed.gm("a", "loyalty", rebel=81).facts("a", "Blue")["Changed"] == "on the armour"
    assert changed.gm("a", "loyalty", 1, rebel=100).facts("a", "Blue")["Changed"] == "all over"
    assert "Changed" not in changed.gm("a", "loyalty", rebel=50).facts("a", "Blue")


def test_looking_inward_shows_it_once_after_the_others_look_away():
    f = Fight(red(rebel=13, entry={"owner": "Sam"}), blue()).do("look inward")
    assert "Everyone but Sam" in f.choice.prompt and not f.choice.facts
    assert [(fact.label, fact.value) for fact in f.do("show").choice.facts] == [("Loyal", "87%"), ("Rebel", "13%")]
    assert f.do("close").choice.prompt == "A has 3 actions left."
    assert not any("13" in repr(shown(f, side)[1:]) or view(f.game, side).sheets["a"].rebel for side in READERS)


def gifted(die, *items):
    return Fight(red(*items), blue(at=(8, 5)), settings={"strike_back": "off"}).gm("a", "loyalty", die, rebel=20)


def test_each_gift():
    assert gifted(1, "Pair of Lightning Claws").do("melee", *[1] * 5, 2, 3, target="x").wounds("x") == 3
    assert gifted(2).do("move", way=spot(5, 35)).where("a") == (5, 35, 0)
    assert gifted(3).choice.prompt == "A has 4 actions left."
    assert gifted(4).wounds("a") == 5
    assert gifted(5).facts("a")["Defence"] == "7"
    assert gifted(6)["a"].points_left == 3


def test_losing_gifts_never_kills_and_thresholds_then_roll_again():
    f = gifted(4).gm("a", "wound", wounds=4).gm("a", "loyalty", rebel=0)
    assert f.wounds("a") == 1
    assert f.gm("a", "loyalty", 5, 5, rebel=40).facts("a")["Defence"] == "8"


def test_a_model_that_starts_tainted_rolls_its_gifts_at_once():
    assert Fight(red(), blue(rebel=45), dice=(3, 3))["x"].initiative_now == 5


def test_scenario_events():
    events = [
        {"when": "kill", "rebel": 1, "repeats": True},
        {"when": "wounded", "rebel": 4, "text": "it hurts."},
        {"when": "Comrade falls", "rebel": 8},
        {"when": "kill", "round": 5, "rebel": 50},
    ]
    enemies = blue(wounds=1), blue(name="Y", at=(35, 15), wounds=1), blue("Bolt Pistol", name="Z", at=(35, 25))
    f = Fight(red("Bolt Pistol", events=events), red(name="B", at=(5, 15), wounds=1), *enemies)
    assert f.do("shoot Bolt Pistol", 2, 6, target="x").do("shoot Bolt Pistol", 2, 6, target="y")["a"].rebel == 2
    f.turn_of("z").do("shoot Bolt Pistol", 2, 6, target="a").do("shoot Bolt Pistol", 2, 6, target="a")
    assert f["a"].rebel == 6 and "A: it hurts." in f.log(EVERYONE)
    assert f.do("shoot Bolt Pistol", 2, 6, target="b")["a"].rebel == 14


def test_an_objective_can_turn_a_model_traitor():
    board = {"objective": [{"name": "Idol", "at": [1, 2]}, {"name": "Gate", "at": [9, 9]}]}
    tempted = red(events=[{"when": "objective", "rebel": 25}], defects_at=25)
    f = Fight(tempted, red(name="B", at=(5, 25)), blue(), board=board, victory={"goal": [{"kind": "use"}]})
    assert (f.do("use Idol", 1).game.side("a"), f.choice.figure) == ("Blue", "b")
