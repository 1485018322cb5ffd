"""Each of the 28 items does what its line says."""

import pytest

from tabletop.rules.core import Refused
from tests.rules.dies_irae.squads import Fight, blue, mob, piece, red, spot

WALL = piece("wall", 20, 0, 1, 30)
# range, ammo, dice to hit, change to Defence, wounds, what the first Fire And Manoeuvre needs
GUNS = {
    "Combat Knife": (20, 1, 1, 0, 1, "3+"),
    "Bolt Pistol": (50, 4, 1, 0, 1, "3+"),
    "Plasma Pistol": (50, 4, 1, -3, 1, "3+"),
    "Boltgun": (100, 6, 2, -1, 1, "3+"),
    "Combi-Bolter": (100, 9, 3, -1, 1, "2+"),
    "Heavy Bolter": (150, 12, 4, -2, 1, "3+"),
    "Auto-Cannon": (200, 8, 2, -4, 1, None),
    "Heavy Flamer": (40, 2, 0, -4, 3, "automatic"),
    "Flamer": (40, 2, 0, -2, 2, "automatic"),
    "Plasma Gun": (100, 4, 2, -3, 1, "3+"),
    "Meltagun": (50, 4, 1, -6, 4, "2+"),
    "Militia rifle": (80, 6, 1, 0, 1, "3+"),
    "Hellfire Rounds": (150, 8, 1, -2, 1, "3+"),
    "Frag-Storm Shells": (60, 6, 3, 0, 1, "2+"),
    "Inferno Bolts": (100, 6, 2, -1, 1, "3+"),
    "Armour Piercing Bolts": (130, 6, 2, -2, 1, "3+"),
}
FITS = {"Hellfire Rounds": "Heavy Bolter"} | dict.fromkeys(list(GUNS)[-3:], "Boltgun")
# dice, change to Defence, wounds
BLADES = {
    "Chainsword": (3, 0, 1),
    "Power Weapon": (2, -2, 1),
    "Power Fist": (2, -4, 2),
    "Lightning Claw": (2, -3, 1),
    "Pair of Lightning Claws": (4, -3, 1),
    "Narthecium": (2, -1, 1),
}
NO_ANSWER = {"strike_back": "off"}


def armed(item, *others, **plan):
    """A carries the item, and has loaded it if it is ammunition."""
    f = Fight(red(item, *[FITS[item]] if item in FITS else [], initiative=9), *others, **plan)
    return f.do("reload") if item in FITS else f


@pytest.mark.parametrize("item", GUNS)
@pytest.mark.parametrize("wounding", [True, False])
def test_a_gun_has_its_range_burst_and_bite(item, wounding):
    reach, ammo, dice, change, wounds, _ = GUNS[item]
    gun, hits = FITS.get(item, item), max(dice, 1)
    f = armed(item, blue(at=(reach + 7, 5), defence=4 - change, wounds=20), blue(name="Y", at=(5, 95)))
    defence = [4] * hits if wounding else [3] * hits * (2 if item == "Inferno Bolts" else 1)
    f.do(f"shoot {gun}", *[2] * dice, *defence, target="x")
    assert f.wounds("x") == 20 - wounding * hits * wounds
    assert f.choice.option(f"shoot {gun}").cost == f"{ammo - hits}/{ammo}"
    with pytest.raises(Refused, match=f"reaches {reach} m"):
        armed(item, blue(at=(reach + 7.1, 5))).do(f"shoot {gun}", target="x")


@pytest.mark.parametrize("item", GUNS)
def test_a_gun_on_the_move(item):
    f, needs = armed(item, blue(at=(20, 5))), GUNS[item][-1]
    if needs is None:
        assert "fires on the move" in f.refusal("manoeuvre")
    else:
        facts = f.preview("manoeuvre", way=spot(8, 5), target="x").facts
        assert next(fact.value for fact in facts if fact.label == "To hit") == needs


def test_weights():
    items = Fight(red(), blue()).game.armoury.items
    weights = {
        1: ["Bolt Pistol", "Plasma Pistol", "Chainsword", "Power Weapon", "Combat Shield", "Narthecium", "Servo-Arm",
            "Auspex"],
        2: ["Boltgun", "Combi-Bolter", "Flamer", "Meltagun", "Militia rifle", "Power Fist", "Lightning Claw",
            "Storm Shield"],
        3: ["Heavy Bolter", "Auto-Cannon", "Heavy Flamer", "Plasma Gun", "Pair of Lightning Claws"],
    }  # fmt: skip
    assert {n: i.weight for n, i in items.items() if i.weight} == {n: w for w, names in weights.items() for n in names}
    assert sum(not item.house for item in items.values()) == 28


@pytest.mark.parametrize("gun", ["Plasma Pistol", "Plasma Gun"])
def test_each_one_backfires_past_cover_and_heroics(gun):
    ones = [1] * GUNS[gun][2]
    f = Fight(red(gun), blue(), terrain=[piece("rubble", 0, 0, 10, 10)]).do("cover").do("Killing Shot").do("Expert Aim")
    assert f.do(f"shoot {gun}", *ones, *[3] * len(ones), target="x").wounds("a") == 4 - len(ones)
    assert f.do(f"shoot {gun}", *ones, *[2] * len(ones), target="x").wounds("a") == 4 - len(ones)


@pytest.mark.parametrize("gun", ["Flamer", "Heavy Flamer"])
def test_flame_ignores_cover_and_needs_sight_of_each_victim(gun):
    terrain = [piece("rubble", 31, 1, 8, 8), piece("wall", 10, 7, 9, 0.5), piece("wall", 10, 7, 0.5, 9)]
    f = Fight(red(gun), blue(wounds=9), blue(name="Y", at=(15, 9)), terrain=terrain).in_cover("x")
    assert f.do(f"shoot {gun}", 6, target="x").wounds("x", "y") == (9 - GUNS[gun][4], 4)


@pytest.mark.parametrize(
    ("target", "squares"),
    [
        ((25, 25), [(1, 1), (2, 2)]),
        ((8, 8), [(0, 0)]),
        ((25, 12), [(1, 0), (1, 1), (2, 1)]),
        ((20, 5), [(1, 0), (2, 0)]),
    ],
)
def test_a_line_takes_no_corners_and_not_its_own_square(target, squares):
    cells = Fight(red("Flamer"), blue(at=target)).preview("shoot Flamer", target="x").cells
    assert [(cell.box.x / 2, cell.box.y / 2) for cell in cells] == squares


def test_the_knife_lies_where_it_was_thrown_until_fetched():
    f = Fight(red("Combat Knife", initiative=4), blue(at=(25, 5))).do("shoot Combat Knife", 1, target="x")
    assert [(marker.icon, marker.at) for marker in f.game.markers] == [("knife", spot(25, 5))]
    assert f.refusal("reload") and f.refusal("retrieve Combat Knife")
    f.do("move", way=spot(21, 8)).do("retrieve Combat Knife")
    assert not f.game.markers and not f.refusal("shoot Combat Knife")


def test_hellfire_hits_every_enemy_in_the_square():
    others = blue(), mob(name="M", at=(38, 8), members=3), blue(name="Z", at=(42, 5)), red(name="B", at=(32, 8))
    f = armed("Hellfire Rounds", *others)
    assert f.preview("shoot Heavy Bolter", target="x").figures == ("x", "m")
    assert f.do("shoot Heavy Bolter", 2, 4, 2, 1, 2, target="x").wounds("x", "m", "z", "b") == (3, 1, 4, 4)
    assert f.do("shoot Heavy Bolter", 1, target="x").wounds("x", "m") == (3, 1)


def test_inferno_bolts_and_expert_aim_give_one_reroll_between_them():
    f = armed("Inferno Bolts", blue())
    assert f.do("shoot Boltgun", 2, 2, 1, 5, 6, target="x").wounds("x") == 2
    assert f.do("Expert Aim").do("shoot Boltgun", 2, 1, 1, 1, target="x").wounds("x") == 2


@pytest.mark.parametrize("rounds", FITS)
def test_special_ammunition_comes_in_two_magazines(rounds):
    gun = FITS[rounds]
    f = armed(rounds, blue())
    assert "Only one Re-load" in f.refusal("reload")
    f.turn_of("x").turn_of("a")
    assert "discards" in f.preview("reload").warning
    f.do("reload").turn_of("x").turn_of("a").do("reload").turn_of("x").turn_of("a").do("reload")
    assert (f.facts("a")[rounds], gun in f.facts("a")) == ("0 magazines", True)
    assert f.turn_of("x").turn_of("a").refusal("reload") == "Every weapon is full."


def test_two_guns_of_a_kind_keep_their_own_ammunition():
    f = Fight(red("Bolt Pistol", "Bolt Pistol"), blue()).do("shoot Bolt Pistol 2", 1, target="x")
    assert (f.facts("a")["Bolt Pistol"], f.facts("a")["Bolt Pistol 2"]) == ("4/4", "3/4")


@pytest.mark.parametrize(
    ("item", "ammo", "dice", "change", "save"),
    [("Frag Grenade", 4, 3, -1, 4), ("Krak Grenade", 2, 2, -3, 5), ("Melta Bomb", 2, 1, -6, 5)],
)
def test_a_grenade(item, ammo, dice, change, save):
    figures = red(item, initiative=9), blue(defence=4 - change), red(name="B", at=(32, 8))
    f = Fight(*figures, terrain=[piece("rubble", 31, 1, 8, 8)]).in_cover("x")
    assert f.preview(f"throw {item}", at=spot(31, 1)).figures == ("x",)
    with pytest.raises(Refused, match="range is 30 m"):
        f.do(f"throw {item}", at=spot(41, 5))
    rolls = 3, 4, save, 4, save - 1, *[1] * (dice - 1)
    assert f.do(f"throw {item}", 2, 3, *[1] * (dice - 1), *rolls, at=spot(35, 5)).wounds("x", "b") == (3, 4)
    for _ in range(ammo - 1):
        f.do(f"throw {item}", 1, at=spot(35, 5))
    assert f.refusal(f"throw {item}") and f.refusal("reload")


def test_a_grenade_needs_sight_of_its_square():
    with pytest.raises(Refused, match="out of sight"):
        Fight(red("Frag Grenade"), blue(), terrain=[WALL]).do("throw Frag Grenade", at=spot(35, 5))


@pytest.mark.parametrize("item", BLADES)
def test_a_melee_weapon(item):
    dice, change, wounds = BLADES[item]
    f = Fight(red(item), blue(at=(8, 5), defence=4 - change), settings=NO_ANSWER)
    assert f.do("melee", *[2] * dice, 4, *[3] * (dice - 1), target="x").wounds("x") == 4 - wounds


def test_one_weapon_an_action_and_two_claws_are_no_pair():
    f = Fight(red("Chainsword", "Lightning Claw", "Lightning Claw"), blue(at=(8, 5)), settings=NO_ANSWER)
    assert f.do("melee", 2, 2, 3, 2, target="x").wounds("x") == 3
    assert f.do("melee", 2, 2, 2, 5, 5, 6, target="x", weapon="Chainsword").wounds("x") == 2


@pytest.mark.parametrize(
    ("shields", "needs"), [(["Combat Shield"], 3), (["Storm Shield"], 5), (["Combat Shield", "Storm Shield"], 5)]
)
def test_the_best_shield_counts_in_melee_only(shields, needs):
    f = Fight(red("Bolt Pistol"), blue(*shields, at=(8, 5), defence=2), settings=NO_ANSWER)
    assert f.do("melee", 2, 2, needs - 1, needs, target="x").wounds("x") == 3
    assert f.do("shoot Bolt Pistol", 2, 2, target="x").wounds("x") == 2


def test_the_narthecium_restores_one_wound_a_turn_within_ten_metres():
    f = Fight(red("Narthecium"), red(name="B", at=(17, 5)), red(name="C", at=(5, 17.1)), blue())
    assert f.refusal("heal Narthecium")
    f.gm("b", "wound", wounds=2).gm("c", "wound")
    with pytest.raises(Refused, match="reach is 10 m"):
        f.do("heal Narthecium", target="c")
    assert f.do("heal Narthecium", target="b").wounds("b") == 3
    assert "Only one" in f.refusal("heal Narthecium")


def test_a_revived_casualty_waits_for_the_next_turn():
    f = Fight(red("Narthecium"), red(name="B", at=(10, 5)), blue()).gm("b", "wound", wounds=4)
    f.do("move", way=spot(10, 5)).do("heal Narthecium", target="b").do("end turn")
    assert f.game.tokens["b"].standing and f.game.field.fits("b", f.game.body("b"))
    assert f.choice.figure == "x"
    assert f.turn_of("b").wounds("b") == 1


def test_the_servo_arm_attacks_free_once_and_last():
    f = Fight(
        red("Servo-Arm", "Chainsword", initiative=1, heroic_points=0),
        blue(at=(8, 5), defence=9, initiative=1),
    )
    f.do("move", way=spot(5, 6))
    assert f.choice.figure == "a" and f.refusal("melee")
    f.do("free attack", 2, 1, 6, 2, 2, 4, 3, target="x")
    assert (f.wounds("a", "x"), f.choice.figure) == ((3, 2), "x")


def test_the_servo_arm_moves_a_heavy_piece_and_its_cover_goes_with_it():
    terrain = [piece("block", 6, 2, 6, 6, tags=["Heavy"], id="slab"), piece("block", 0, 6, 6, 2, id="rock")]
    f = Fight(red("Servo-Arm"), blue(at=(20, 5)), terrain=terrain).in_cover("x")
    assert f.choice.option("lift Servo-Arm").fields[0].among == ("slab",)
    with pytest.raises(Refused, match="no room"):
        f.do("lift Servo-Arm", piece="slab", to=spot(19, 5))
    f.do("lift Servo-Arm", piece="slab", to=spot(9, 90))
    assert (f.game.field.board.by_id["slab"].shape.y, f["x"].shelter) == (pytest.approx(12 / 5), None)


def test_the_servo_arm_helps_with_strength():
    f = Fight(red("Servo-Arm"), blue()).do("brace Servo-Arm")
    f.gm("a", "strength", 3, needs=5).gm("a", "strength", 3, needs=5)
    assert "3. Needs 3+: passes" in f.log() and "3. Needs 5+: fails" in f.log()


def test_the_auspex_reads_through_walls_but_gives_no_shot():
    lurker = mob(name="Lurkers", at=(67, 5), life_form="vermin", entry={"hidden": True})
    figures = red("Auspex", "Boltgun"), blue(), lurker, blue(name="Far", at=(68, 9))
    f = Fight(*figures, terrain=[WALL], secrets=True).turn_of("x").do("move", way=spot(35, 15))
    told = f.turn_of("a").do("scan Auspex").log("Red")
    assert "A contact, 60 m east: vermin; 10 together, man-sized; still." in told
    assert "last moved 10 m south" in told and "Far," not in told and "Lurkers" not in told
    assert "contact" not in f.log("Blue")
    assert [(marker.at, marker.audience) for marker in f.game.markers] == [(spot(67, 5), ("Red",))]
    with pytest.raises(Refused, match="out of sight"):
        f.do("shoot Boltgun", target="x")
    assert not f.turn_of("x").turn_of("a").game.markers


def test_defence_dice_go_together_but_none_is_rolled_against_a_casualty():
    f = Fight(red("Melta Bomb"), mob(at=(25, 5), members=2, wounds=2), blue(name="Y"))
    f.do("throw Melta Bomb", 2, 6, 2, 2, 1, 2, 2, at=spot(25, 5))
    assert f.wounds("x") == 0
    f = Fight(red("Flamer"), mob(at=(25, 5))).do("shoot Flamer", *[1] * 4, *[2] * 6, target="x")
    assert (f.wounds("x"), f.log().count("to wound")) == (4, 1)


def test_the_buttons_name_special_ammunition():
    f = Fight(red("Heavy Bolter", "Hellfire Rounds"), blue())
    assert f.choice.option("reload").cost == "Hellfire Rounds"
    assert f.do("reload").choice.option("shoot Heavy Bolter").label == "Shoot Hellfire Rounds"


def test_a_grenade_on_a_lone_enemy_is_one_roll_and_one_report():
    f = Fight(red("Melta Bomb"), blue(at=(25, 5))).do("throw Melta Bomb", 2, 3, 2, 1, 2, at=spot(25, 5))
    assert "X takes 2 wounds: 2 of 4 left." in f.log() and f.log().count("to wound") == 1
