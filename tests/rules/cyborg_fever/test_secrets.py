"""Changing what an enemy keeps secret must change nothing that the other side is shown."""

from tabletop.game.views import events_for, view
from tabletop.rules.core import Answer
from tabletop.rules.cyborg_fever import RULESET
from tabletop.rules.cyborg_fever.turn import action_choice
from tabletop.rules.cyborg_fever.upkeep import upkeep
from tests.playing import run_rule
from tests.rules.cyborg_fever.arena import HEAD, NOTHING, TORSO, TOUCHING, act, arena, encounter, shoot, strike, vehicle

HOUSE = {
    "weapons": {"Old Faithful": {"kind": "ranged", "AP": 6, "attacks": 2, "looks_like": "Coilpistol"}},
    "armour": {"Lucky vest": {"AV": 9, "covers": ["torso"], "looks_like": "Vest"}},
}
OWN = {"FS": 14, "WS": 20, "PRC": 18, "attacks": 1, "weapons": ["Slug rifle"], "armour": ["Helmet"]}
PLAIN = {"FS": 15, "weapons": ["Coilpistol", "Knife"], "armour": ["Vest"]}
SPECIAL = {
    "WS": 9, "FS": 17, "STR": 7, "DEX": 6, "toughness": 1, "blood": 29, "movement": 6, "attacks": 4, "money": 70,
    "weapons": ["Old Faithful", "Superior Knife"], "armour": ["Lucky vest"], "equipment": ["Medkit"],
    "augments": ["Leg boosters", "Gun rig"], "skills": {"Stealth": 12},
}  # fmt: skip


def twins(**place):
    return [arena(OWN, enemy | place, house=HOUSE, secrets=True) for enemy in (PLAIN, SPECIAL)]


def shown(game):
    seen, choice = view(game, "Red"), action_choice(game, "a")
    aimed = [o for o in choice.options if o.preview and not o.refusal and any(f.id == "target" for f in o.fields)]
    previews = [o.preview(seen, o.with_defaults(Answer(o.id, {"target": "b"}))).facts for o in aimed]
    menu = [(o.label, o.refusal, o.hint) for o in choice.options]
    looks = [how(seen, "b") for how in (RULESET.sheet_view, RULESET.glance, RULESET.threat)]
    log = events_for(game, game.events, "Red", {})
    return seen.sheets["b"], previews, menu, looks, RULESET.status(seen), list(choice.candidates(seen)), log


def test_a_shot_each_way_and_an_upkeep_give_nothing_away():
    plain, special = games = twins()
    special.edit_sheet("b", heat=1)
    run_rule(special, upkeep(special, "b"), [1])
    assert shown(plain) == shown(special)
    for game in games:
        shoot(game, [20, 1, TORSO, 1, 1, 2, 3, 4], weapon="Slug rifle")
        run_rule(game, upkeep(game, "b"), [1] * (game is special))
        shoot(game, [20, 1, HEAD, 1, *NOTHING], weapon="Coilpistol", target="a", figure="b")
    assert shown(plain)[:-1] == shown(special)[:-1]
    # A custom item's saves are told without their numbers, which is all that may differ.
    differing = [b.text for a, b in zip(shown(plain)[-1], shown(special)[-1], strict=True) if a != b]
    assert differing == ["b rolls an armour save (d10): 1: fails.", "a rolls an armour save (d10): 1: fails."]


def test_a_defence_roll_gives_nothing_away():
    games = twins(at=TOUCHING)
    for game in games:
        strike(game, [20, 1, 20], ["strike", "dodge"])
    assert shown(games[0]) == shown(games[1])


def test_initiative_shows_the_total_but_not_the_die():
    sessions = [encounter({}, {"PRC": stat}, secrets=True).start(dice=[20, 15 - stat]) for stat in (5, 9)]
    told = [events_for(s.game, s.history[-1].events, "Red", {}) for s in sessions]
    assert told[0] == told[1]
    assert RULESET.status(view(sessions[1].game, "Red")).order == (("a", "25"), ("b", "15"))


def test_a_vehicle_shows_only_its_plating():
    games = [arena(OWN, vehicle(AV=20, **hull), secrets=True) for hull in ({}, {"DRB": 40, "SAB": 9, "shields": 2})]
    assert shown(games[0]) == shown(games[1])


def test_each_degree_of_a_check_reveals_a_stat_to_that_side_alone():
    game = arena(OWN, SPECIAL, {"side": "Green"}, house=HOUSE, secrets=True, sides=("Red", "Blue", "Green"))
    act(game, "check", [2, 2, 2, 1, 5], [Answer("learn", {"stats": ("FS", "Toughness")})], target="b")

    def stats(side):
        return {f.label: f.value for f in RULESET.sheet_view(view(game, side), "b").sections[0].facts if f.value != "?"}

    assert (stats("Red"), stats("Green"), stats("Blue")["FS"]) == ({"FS": "17–21", "Tough": "2–6"}, {}, "17")
