import pytest

from tabletop.rules.ashes.damage import Damage
from tabletop.rules.core import Answer, Blasted, Refused
from tests.rules.ashes.scenes import (
    FAIL,
    HIT,
    MISS,
    act,
    armour,
    blue,
    facts,
    low_wall,
    marked,
    preview,
    red,
    said,
    scene,
    shoot,
)

PLATED = {"head": 2, "torso": 3, "limbs": 1}


def duel(weapon="Carbine", *at, **plan):
    return scene(red(weapons=[weapon]), blue(*at), **plan)


@pytest.mark.parametrize(
    ("gap", "band"), [(6, "short"), (6.01, "long"), (12, "long"), (12.01, "extreme"), (18.1, "out of range")]
)
def test_range_bands_run_from_base_edge_to_base_edge(gap, band):
    game = duel("Pistol", 6.26 + gap, 15)
    shown = preview(game, "attack Pistol", target="birch")
    assert facts(shown)["Range"].endswith(band)
    assert [ring.radius for ring in shown.rings] == [6, 12, 18]
    if band in ("short", "long"):
        shoot(game, "Pistol", MISS)
    else:
        with pytest.raises(Refused, match=band):
            shoot(game, "Pistol", [])
    assert game.body("birch").prone == (band in ("short", "long"))


def test_a_range_may_be_any_length():
    game = duel("Pistol", settings={"range_inches": 1})
    assert [ring.radius for ring in preview(game, "attack Pistol").rings] == [3, 6, 9]
    with pytest.raises(Refused, match="2 ranges"):
        act(game, "advance", way=(7.1, 15))


@pytest.mark.parametrize(("dice", "hit"), [([79, 50], False), ([80, 50, FAIL], True)])
def test_a_long_shot_is_at_minus_thirty_and_pins_only_on_a_hit(dice, hit):
    game = duel("Pistol", 20, 15, settings={"extreme_range": "long-shot"})
    shoot(game, "Pistol", dice)
    assert game.body("birch").prone == hit


def test_pinning_only_on_a_hit():
    game = duel(settings={"pin_on": "hit"})
    shoot(game, "Carbine", MISS)
    assert not game.body("birch").prone
    shoot(game, "Carbine", [*HIT, FAIL], mode="single")
    assert game.body("birch").prone


@pytest.mark.parametrize(("dice", "hits"), [((41, 90), 0), ((30, 20), 0), ((30, 30), 2), ((40, 90), 1), ((10, 15), 3)])
def test_the_contest_by_degrees(dice, hits):
    game = duel(settings={"hit_contest": "degrees"})
    shoot(game, "Carbine", [*dice, *[FAIL] * hits])
    assert marked(game) == (0, hits, hits)


@pytest.mark.parametrize(("height", "cover"), [(0.3, "none"), (0.7, "partial"), (1.1, "full"), (1.6, "obscured")])
def test_cover_is_graded_from_the_geometry(height, cover):
    game = duel(terrain=[low_wall(14, height)])
    shown = facts(preview(game, "attack Carbine", target="birch"))
    assert shown["Cover"].startswith(cover)
    assert shown.get(f"{cover.capitalize()} cover") == {"partial": "+20", "full": "+40"}.get(cover)


def test_being_pinned_hides_it_behind_a_low_wall_and_blinds_it_too():
    game = scene(red(weapons=["Carbine"]), blue(weapons=["Carbine"]), terrain=[low_wall(14, 0.7)])
    assert facts(preview(game, "attack Carbine", "birch", target="ash"))["Cover"].startswith("none")
    shoot(game, "Carbine", [69, 50])
    with pytest.raises(Refused, match="obscured"):
        shoot(game, "Carbine", [])
    with pytest.raises(Refused, match="obscured"):
        shoot(game, "Carbine", [], by="birch", target="ash")


def test_screens_never_obscure_and_figures_give_no_cover():
    assert (
        facts(preview(duel(terrain=[low_wall(10, 4, "smoke")]), "attack Carbine", target="birch"))["Cover"][:4]
        == "full"
    )
    game = scene(red(weapons=["Carbine"]), blue(), blue(10, 15, name="Cedar"))
    assert facts(preview(game, "attack Carbine", target="birch"))["Cover"][:4] == "none"


@pytest.mark.parametrize(
    ("roll", "location"),
    [
        (1, "left leg"),
        (20, "left leg"),
        (21, "right leg"),
        (50, "left arm"),
        (51, "right arm"),
        (90, "torso"),
        (91, "head"),
    ],
)
def test_the_natural_roll_gives_the_location(roll, location):
    game = duel("Lance")
    shoot(game, "Lance", [roll, 2, FAIL])
    assert f"Birch's {location}." in said(game)


def test_a_profile_may_have_its_own_locations():
    game = scene(red(weapons=["Carbine"]), {"side": "Blue", "name": "Birch", "profile": "Strider", "at": [15, 15]})
    shoot(game, "Carbine", [96, 50, 4, 4, FAIL], mode="single")
    assert [armour(game, place) for place in ("legs", "hull", "weapon arm", "sensors")] == [5, 7, 5, 0]


def test_a_targeted_shot_costs_fifteen_and_is_placed_after_the_hit():
    game = scene(red(weapons=["Carbine"]), blue(armour=PLATED))
    shoot(game, "Carbine", [64, 50], aim="chosen")
    shoot(game, "Carbine", [65, 50, 4, 1, FAIL], [Answer("place", {"location": "head"})], aim="chosen")
    assert (armour(game, "head"), marked(game)) == (1, (0, 0, 1))


@pytest.mark.parametrize(("roll", "spent", "hits"), [(59, 0, 1), (60, 0, 2), (79, 0, 2), (80, 0, 3), (80, 10, 2)])
def test_semiauto_bands_are_capped_by_the_rounds_left(roll, spent, hits):
    game = duel()
    weapon = game.sheets["ash"].weapons[0]
    game.edit_sheet("ash", weapons=(type(weapon)("Carbine", spent),))
    shoot(game, "Carbine", [roll, 50, *[FAIL] * hits])
    assert (marked(game), game.sheets["ash"].weapons[0].spent) == ((0, hits, hits), spent + hits)


def test_full_auto_must_take_every_die_it_has_degrees_for_and_a_miss_costs_a_round():
    game = duel("Shredder")
    shoot(game, "Shredder", [2, 2, 2, *MISS])
    assert not game.sheets["ash"].weapons[0].jammed
    shoot(game, "Shredder", [1, 1, 9, *HIT, *[FAIL] * 12])
    assert (game.sheets["ash"].weapons[0].spent, game.sheets["ash"].weapons[0].jammed) == (13, True)


def test_reloading_fills_the_clip_and_leaves_the_jam():
    game = duel()
    with pytest.raises(Refused, match="full"):
        act(game, "reload Carbine")
    shoot(game, "Carbine", [11, 98])
    act(game, "reload Carbine")
    assert (game.sheets["ash"].weapons[0].spent, game.sheets["ash"].weapons[0].jammed) == (0, True)


@pytest.mark.parametrize(
    ("setting", "dice", "left", "boxes"),
    [
        ("per-point", [4, 4, 1, FAIL, 4, FAIL], 0, (0, 0, 2)),
        ("per-hit", [4, FAIL, 3, FAIL], 2, (0, 0, 1)),
        ("off", [FAIL, FAIL], 3, (0, 0, 0)),
    ],
)
def test_armour_wears_before_the_next_hit(setting, dice, left, boxes):
    game = scene(red(weapons=["Carbine"]), blue(armour=PLATED), settings={"armour_wear": setting})
    shoot(game, "Carbine", [65, 50, *dice])
    assert (armour(game, "torso"), marked(game)) == (left, boxes)


def test_ap_never_adds_damage():
    game = scene(red(weapons=["Marksman rifle"]), blue(armour=PLATED))
    shoot(game, "Marksman rifle", [15, 2, FAIL])
    assert marked(game) == (4, 2, 0)


@pytest.mark.parametrize(("overflow", "boxes"), [("on", (0, 5, 8)), ("off", (0, 2, 8))])
def test_overflow_setting(overflow, boxes):
    game = duel("Scattergun", settings={"overflow": overflow})
    game.edit_sheet("birch", marked=Damage(0, 0, 8))
    shoot(game, "Scattergun", [*HIT, FAIL])
    assert (marked(game), game.sheets["birch"].injury) == (boxes, "injured")


def test_a_burst_stops_once_its_target_is_finished():
    game = duel("Rifle")
    game.edit_sheet("birch", marked=Damage(7, 0, 0))
    shoot(game, "Rifle", [*HIT, FAIL])
    assert (game.tokens["birch"].out, game.on_board()) == ("incapacitated", ["ash"])


def test_melee_needs_contact_never_pins_and_stuns_even_without_damage():
    with pytest.raises(Refused, match="contact"):
        shoot(duel(), "Unarmed", [])
    game = scene(
        red(STR=30), blue(6.26, 15, armour={"head": 9, "torso": 9, "limbs": 9}), settings={"armour_wear": "off"}
    )
    shoot(game, "Unarmed", [50, 50, 40])
    assert not game.sheets["birch"].stunned
    shoot(game, "Unarmed", [50, 50, 41])
    assert (marked(game), game.sheets["birch"].stunned, game.body("birch").prone) == ((0, 0, 0), True, False)


def test_a_blast_catches_friend_and_foe_in_sight_of_it():
    wall = {"kind": "wall", "line": [[12, 14], [18, 14]]}
    others = red(16.5, 16, name="Alder"), blue(15, 13, name="Cedar"), blue(15, 18, name="Dogwood")
    game = scene(red(8, 17, weapons=["Grenade"]), blue(), *others, terrain=[wall])
    assert "Alder" in preview(game, "attack Grenade", target="birch").warning
    shoot(game, "Grenade", [88, 2, FAIL, FAIL])
    assert [f for f in game.tokens if marked(game, f) == (1, 2, 2) and game.body(f).prone] == ["birch", "alder"]
    assert not game.sheets["ash"].weapons[0].jammed


@pytest.mark.parametrize(("die", "lands"), [(10, (19, 15)), (5, (11, 15)), (2, (16.236, 18.804))])
def test_a_missed_blast_scatters_clockwise_from_the_line_of_fire(die, lands):
    game = scene(red(8, 15, weapons=["Grenade"]), blue(), blue(19, 16, name="Cedar"))
    shoot(game, "Grenade", [*MISS, die, *[FAIL] * (die == 10)])
    assert next(e.at for e in game.events if isinstance(e, Blasted)) == pytest.approx((*lands, 0), abs=1e-3)
    assert (marked(game), any(marked(game, "cedar"))) == ((0, 0, 0), die == 10)


def test_grenades_run_out():
    game = duel("Grenade", 12, 15)
    for _ in range(2):
        shoot(game, "Grenade", [*MISS, 10])
    with pytest.raises(Refused, match="none left"):
        shoot(game, "Grenade", [])


def test_the_log_says_what_armour_is_left():
    game = scene(red(weapons=["Carbine"]), blue(armour=PLATED))
    shoot(game, "Carbine", (70, 60, 4, 3, 10, FAIL), mode="single")
    assert "Birch's torso wears down to 1" in said(game)
