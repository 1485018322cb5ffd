"""One trial for each keyword. It must pass with the keyword, and fail with an idle one in its place."""

import pytest

from tabletop.game.dice import OutOfDice
from tabletop.reading import FileError
from tabletop.rules.core import Answer, Refused
from tabletop.rules.cyborg_fever import RULESET
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.sheet import Turn
from tabletop.rules.cyborg_fever.terms import KEYWORDS, Keyword, read_keyword
from tests.rules.cyborg_fever.arena import (
    HEAD,
    LEFT_LEG,
    NOTHING,
    TORSO,
    TOUCHING,
    WALL,
    act,
    arena,
    blade,
    facts,
    gun,
    next_round,
    option,
    shoot,
    strike,
    strikes,
    suit,
    vehicle,
    wounds,
)

TRIALS = {}
LOW_WALL = {"kind": "barricade", "line": [[9.1, 5], [9.1, 15]], "height": 1.0}


def trial(name):
    return lambda function: TRIALS.setdefault(name, function)


def range_of(*keywords, target=None, plan=None, **stats):
    return arena({"FS": 20, "weapons": [gun(*keywords, **stats)]}, target or {}, **(plan or {}))


def duel(*weapons, target=None, **own):
    return arena({"WS": 20, "attacks": 1, "weapons": list(weapons)} | own, {"at": TOUCHING} | (target or {}))


@trial("Cumbersome")
def _():
    game = duel(blade(), target={"DEX": 20, "armour": [suit(0, "Cumbersome")]})
    strike(game, [20, 10, 9, HEAD, *NOTHING])  # a dodge would have won


@trial("Powered Armour")
def _():
    game = arena({"armour": [suit(0, "Powered Armour") | {"weight": 44}]})
    assert fighter(game, "a").load_band[1:] == (1, 0)


@trial("Heavy Plating")
def _():
    shoot(range_of(target={"armour": [suit(4, "Heavy Plating")]}), [20, HEAD, 6, 7])


@trial("Close Combat Gear")
def _():
    game = duel(armour=[suit(0, "Close Combat Gear")], target={"armour": [suit(10)]})
    strike(game, [20, 10, 11, HEAD, *NOTHING], ["strike", "block"])


@trial("Heavy Weapon Platform")
def _():
    game = arena({"FS": 20, "weapons": ["Marksman rifle"], "armour": [suit(0, "Heavy Weapon Platform")]}, {})
    game.edit_sheet("a", moved=3.0)
    assert facts(game, "shoot Marksman rifle", target="b", aim="head")["To hit"] == "1+ on a d20"


@trial("Optical Gear")
def _():
    simple = {"armour": [suit(0, "Optical Gear(Simple)")], "optics": "PRC"}
    game = arena(simple, {"armour": [suit(0, "Optical Gear(Full)")],
                          "augments": ["Cybernetic Eye"]})  # fmt: skip
    assert [(fighter(game, f).stats["FS"], fighter(game, f).stats["PRC"]) for f in "ab"] == [(5, 7), (11, 11)]


@trial("Block")
def _():
    for kit in ({"weapons": [blade("Block")]}, {"armour": [suit(0, "Block")]}):
        strike(duel(blade("Layered Chain Blade"), target=kit), [20, 10, 10], ["strike", "block"])


@trial("Lightweight")
def _():
    game = arena({"FS": 20, "stowed": [gun("Lightweight")]}, {})
    act(game, "change weapon", **{"right hand": "W"})
    game.edit_sheet("a", moved=3.0)
    assert (game.flow.turn.spent, facts(game, target="b")["To hit"]) == (0, "1+ on a d20")


@trial("Two-Handed")
def _():
    game = duel(blade("Two-Handed", STR=4, initiative=6))
    assert strikes(game) == [(6, 1)]
    act(game, "change weapon", **{"left hand": ""})
    game.edit_sheet("a", charged=True)
    assert (strikes(game), fighter(game, "a").kit.arms["W"].terms().strength) == ([(1, 1)], None)
    game = range_of("Two-Handed")
    act(game, "change weapon", **{"left hand": ""})
    assert option(game, "shoot W").refusal == "The W needs two hands."


@trial("Hand-and-a-Half")
def _():
    assert strikes(duel(blade("Hand-and-a-Half"))) == [(6, 1)]
    assert strikes(duel(blade("Hand-and-a-Half"), gun())) == [(5, 1)]


@trial("Paired")
def _():
    assert strikes(duel(blade("Paired"), blade("Paired")), "W", "W2") == [(5, 1)] * 2
    assert strikes(duel(blade("Paired"), blade()), "W", "W2") == [(5, 0)] * 2


@trial("Wrist-Mounted")
def _():
    assert strikes(duel(blade(), blade(), blade("Wrist-Mounted"), attacks=3), "W", "W2", "W3") == [(5, 1)] * 3


@trial("Unwieldy")
def _():
    game = duel(blade("Unwieldy", initiative=2))
    game.edit_sheet("a", charged=True)
    assert strikes(game) == [(2, 1)]


@trial("Sweep")
def _():
    game = arena({"WS": 20, "weapons": [blade("Sweep")]}, {"at": TOUCHING}, {"at": (3.74, 10)})
    strike(game, [20, 20, 1, 20, 1, 20, 20, 1, 20], [Answer("sweep", {"on b": 2, "on c": 1})])
    assert [game.sheets[figure].exhaustion for figure in "bc"] == [2, 1]


@trial("Measured Strike")
def _():
    assert strikes(duel(blade("Measured Strike"), attacks=4)) == [(5, 1)]


@trial("One-Use")
def _():
    game = range_of("One-Use")
    shoot(game, [20, HEAD, *NOTHING])
    next_round(game)
    assert fighter(game, "a").kit.guns == []
    list(RULESET.aftermath(game))
    assert game.sheets["a"].weapons[0].state == "carried"


@trial("Heavy")
def _():
    game = range_of("Heavy")
    shoot(game, [20, HEAD, *NOTHING])
    assert game.flow.turn.spent == 2


@trial("Rapid Fire")
def _():
    game = range_of("Rapid Fire")
    shoot(game, [20, HEAD, *NOTHING])
    shoot(game, [20, HEAD, *NOTHING])


@trial("Range")
def _():
    shoot(range_of("Range(4)", target={"at": (10.26, 10)}), [20, HEAD, *NOTHING])
    game = range_of("Range(4)", target={"at": (10.4, 10)})
    assert "reaches 4 m" in option(game, "shoot W").check(game, Answer("", {"target": "b"}))


@trial("Secondary Fire Mode")
def _():
    game = range_of("Secondary Fire Mode", secondary={"attacks": 2, "keywords": ["Shock(1)"]})
    shoot(game, [20, 20, HEAD, *NOTHING, HEAD, *NOTHING], weapon="W secondary")
    assert len(game.sheets["b"].shocks) == 2
    assert "has fired" in option(game, "shoot W").refusal


@trial("Precision")
def _():
    shoot(range_of("Precision"), [1, *NOTHING], aim="head")


@trial("Sniper")
def _():
    game = range_of("Precision", "Sniper")
    assert "Aimed" not in facts(game, target="b", aim="head")
    game.edit_sheet("a", moved=1.0)
    assert facts(game, target="b", aim="head")["To hit"] == "16+ on a d20"


@trial("Twin-linked")
def _():
    strike(duel(blade("Twin-linked")), [20, 5, 10, 11, HEAD, *NOTHING])


@trial("Gunpowder-Based")
def _():
    shoot(range_of(target={"augments": ["PAI Interface"]}), [20, 1, 20])
    shoot(range_of("Gunpowder-Based", target={"augments": ["PAI Interface"]}), [20, HEAD, *NOTHING])


@trial("Ignores Cover")
def _():
    shoot(range_of("Ignores Cover", plan={"terrain": [LOW_WALL]}), [20, HEAD, *NOTHING])


@trial("Unstable")
def _():
    game, miss = arena({"FS": 1, "toughness": 10, "weapons": [gun("Unstable(3)", "Rapid Fire")]}, {}), [1]
    for dice in (miss, miss, [*miss, 3]):
        game.edit_flow(turn=Turn())
        shoot(game, dice)
    next_round(game)
    shoot(game, [*miss, 2, 1, 1, 1, 1])
    shoot(game, [*miss, 1, *[1] * 8])
    assert game.sheets["a"].weapons[0].state == "lost"


@trial("Layered Chain Blade")
def _():
    game = duel(blade("Layered Chain Blade"), target={"STR": 20, "armour": [suit(30)]})
    strike(game, [20, 10, 9, HEAD, *NOTHING])
    strike(duel(blade("Layered Chain Blade"), target={"weapons": ["Chain sword"]}), [20, 1, 20], ["strike", "block"])


@trial("Plasma Weapon")
def _():
    game = range_of("Plasma Weapon", target={"species": "synthetic", "armour": [suit(99)]})
    shoot(game, [20, 20, 1, TORSO, 1, 1, 1, 1, 2, 1, 1, 1, 2])
    assert wounds(game) == [("Minor", "torso")]
    blast = range_of("Plasma Weapon", "Grenade", "Explodes(2)", target={"at": (20, 10), "armour": [suit(52)]})
    assert facts(blast, at=(18, 10, 0))["b"] == "2 hits, AP 49"
    game = arena({"FS": 20, "weapons": [{"kind": "ranged", "keywords": ["Plasma Weapon"]}]}, vehicle(AV=104, DRB=60))
    shoot(game, [20, 6, 6])
    assert game.sheets["b"].hull.shaken_until


@trial("Laser")
def _():
    game = range_of("Laser", target={"augments": ["PAI Interface"]})
    shoot(game, [20, TORSO, 6, 6, 6, 4])
    assert (wounds(game), fighter(game, "b").blood_loss) == ([("Minor", "torso")], 4)


@trial("Mastercraft")
def _():
    shoot(range_of("Mastercraft"), [20, TORSO, 1, 1, 1, 1])


@trial("Bleed")
def _():
    game = range_of("Bleed(2)")
    shoot(game, [20, TORSO, 1, 2, 2, 3])
    assert fighter(game, "b").blood_loss == 5


@trial("Cauterization")
def _():
    game = range_of("Cauterization", "Bleed(2)")
    shoot(game, [20, TORSO, 1, 2, 2])
    assert (len(wounds(game)), fighter(game, "b").blood_loss) == (1, 0)


@trial("Shock")
def _():
    game = range_of("Shock(2)", target={"armour": [suit(20)]}, attacks=2)
    shoot(game, [20, 20, HEAD, HEAD])
    assert fighter(game, "b").score("FS").value == 1


@trial("Thundering Strike")
def _():
    game = range_of("Thundering Strike(3)", target={"species": "synthetic"}, plan={"terrain": [WALL]})
    shoot(game, [20, HEAD, *NOTHING, TORSO, 2, LEFT_LEG, 1])
    assert (game.body("b").x, wounds(game)) == (pytest.approx(11.27, abs=0.02), [("Minor", "torso")])


@trial("Explodes")
def _():
    game = arena({"FS": 1, "weapons": [gun("Explodes(2)")]}, {}, {"at": (10, 12.5)})
    shoot(game, [1, *[HEAD, 1, *NOTHING] * 3, 2, *[HEAD, *NOTHING] * 2])
    assert (game.body("b").x, len(game.sheets["b"].shocks), game.sheets["c"].shocks) == (pytest.approx(12), 3, ())


@trial("Grenade")
def _():
    act(range_of("Grenade", "Explodes(2)"), "shoot W", [HEAD, *NOTHING] * 2, at=(10, 12.5))


@trial("Remote Detonation")
def _():
    game = range_of("Remote Detonation", "Explodes(6)")
    with pytest.raises(Refused):
        act(game, "shoot W", at=(9, 10))
    act(game, "shoot W", at=(5.9, 10))
    game.edit_token("a", body=game.body("a").at(25, 25))
    act(game, "detonate charge", [HEAD, *NOTHING] * 2)
    assert game.markers == []


@trial("Very Large Weapon")
def _():
    game = arena({"FS": 10, "weapons": [gun("Very Large Weapon(2)", attacks=2)]}, {}, terrain=[LOW_WALL])
    shoot(game, [20, 1, LEFT_LEG, 1, 1])
    assert (wounds(game), game.sheets["b"].shocks) == ([("Lethal", "left leg")], ((30, 2), (20, 2)))


@trial("Starship Weapon")
def _():
    game = arena({"weapons": [gun("Starship Weapon", "Explodes(3)")]}, {}, {"at": (12, 12)})
    shoot(game, [])
    assert [game.tokens[figure].out for figure in "abc"] == ["", "dead", "dead"]
    game = range_of("Starship Weapon", target=vehicle(AV=500) | {"at": (20, 10)})
    shoot(game, [20])
    assert game.tokens["b"].out == "destroyed"
    shoot(range_of("Starship Weapon", AP=300, target=vehicle("starship", AV=300)), [20])
    shoot(range_of("Starship Weapon", AP=301, target=vehicle("starship", AV=300, DRB=99)), [20, 1])


def test_there_are_39_each_with_a_trial_and_an_item():
    armoury = arena({}).armoury
    stocked = {read_keyword(text).name for item in armoury.gear.values() for text in getattr(item, "keywords", ())}
    assert len(KEYWORDS) == 39
    assert set(TRIALS) == set(KEYWORDS) == stocked


@pytest.mark.parametrize("name", TRIALS)
def test_keyword(name, monkeypatch):
    TRIALS[name]()
    for hook in ("wear", "adjust", "after_volley", "after_use"):
        monkeypatch.setattr(KEYWORDS[name], hook, getattr(Keyword, hook))
    with pytest.raises((AssertionError, OutOfDice, Refused, pytest.fail.Exception)):
        TRIALS[name]()


@pytest.mark.parametrize("keyword", ["Bleed(2)", "Shock(2)", "Thundering Strike(2)", "Sweep", "Cauterization", "Laser"])
def test_vehicles_shrug_off(keyword):
    game = range_of(keyword, target=vehicle(AV=0, DRB=50))
    before = game.sheets["b"], game.body("b")
    shoot(game, [20, 1])
    assert (game.sheets["b"], game.body("b")) == before
    assert fighter(game, "a").kit.arms["W"].terms(against="vehicle").keywords == ()


def test_vehicles_ignore_what_hampers_people():
    game = arena(vehicle() | {"FS": 20, "weapons": [gun("Two-Handed", "Heavy", "Precision", "Sniper")]}, {})
    game.edit_sheet("a", moved=5.0)
    shoot(game, [1, *NOTHING], aim="head")
    assert game.flow.turn.spent == 1


@pytest.mark.parametrize(
    ("weapon", "message"),
    [
        (gun("Thundring Strike(2)"), "did you mean 'Thundering Strike'"),
        (gun("Range"), r"needs a value, as in Range\(2\)"),
        (gun("Range(2d6)"), "whole number"),
        (gun("Heavy(2)"), "takes no value"),
        (gun("Explodes(lots)"), "not a dice expression"),
        (gun("Cumbersome"), "keyword for armour"),
        (gun("Grenade"), "needs Explodes"),
        (gun("Secondary Fire Mode"), "go together"),
    ],
)
def test_a_bad_keyword_is_named(weapon, message):
    with pytest.raises(FileError, match=message):
        arena({"weapons": [weapon]})


def test_keywords_are_read_as_people_type_them():
    typed = ("thundering  strike (2)", "EXPLODES(3D6) [x]", "twin linked", "Optical Gear ([simple])", "Grenade (X)")
    assert [str(read_keyword(text)) for text in typed] == [
        "Thundering Strike(2)", "Explodes(3d6) (X)", "Twin-linked", "Optical Gear(Simple)", "Grenade (X)",
    ]  # fmt: skip
