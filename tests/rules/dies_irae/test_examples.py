"""Worked examples, each with its dice used up exactly."""

from tests.rules.dies_irae.squads import Fight, blue, model, piece, red, spot


def test_a_boltgun_rolls_two_dice():
    f = Fight(red("Boltgun"), blue()).do("shoot Boltgun", 2, 1, 5, target="x")
    assert (f.wounds("x"), f.facts("a")["Boltgun"]) == (3, "4/6")


def test_a_boltgun_is_empty_after_three_bursts():
    f = Fight(red("Boltgun", initiative=4), blue())
    for _ in range(3):
        f.do("shoot Boltgun", 1, 1, target="x")
    assert "empty" in f.refusal("shoot Boltgun")


def test_a_reload_fills_it():
    f = Fight(red("Boltgun"), blue()).do("shoot Boltgun", 1, 1, target="x").do("shoot Boltgun", 1, 1, target="x")
    assert f.facts("a")["Boltgun"] == "2/6"
    assert f.do("reload").facts("a")["Boltgun"] == "6/6"


def test_two_manoeuvres_and_a_shot_need_three_four_and_two():
    f = Fight(red("Boltgun"), blue())
    assert f.do("manoeuvre", 2, 3, 4, way=spot(5, 15), target="x").wounds("x") == 4
    assert f.do("manoeuvre", 3, 4, 6, way=spot(5, 25), target="x").wounds("x") == 3
    f.do("shoot Boltgun", 2, 2, 5, 1, target="x")
    assert (f.wounds("x"), f.facts("a")["Boltgun"]) == (2, "0/6")


def test_a_meltagun_into_rubble():
    f = Fight(red("Meltagun"), blue(defence=8, wounds=5), terrain=[piece("rubble", 30, 0, 10, 10)]).in_cover("x")
    f.do("shoot Meltagun", 4, 2, 2, target="x")
    assert (f.wounds("x"), f.facts("a")["Meltagun"]) == (1, "3/4")
    assert "cover save (d6): 2. Needs 3+" in f.log()


def test_a_plasma_gun_backfires_harmlessly():
    f = Fight(red("Plasma Gun"), blue()).do("shoot Plasma Gun", 1, 5, 3, 2, target="x")
    assert (f.wounds("x", "a"), f.facts("a")["Plasma Gun"]) == ((3, 4), "2/4")


def test_a_flamer_burns_the_enemies_in_line():
    others = blue(name="Y", at=(15, 8)), red(name="B", at=(25, 2)), blue(name="Z", at=(25, 15))
    f = Fight(red("Flamer"), blue(), *others, terrain=[piece("woods", 31, 1, 8, 8)]).in_cover("x")
    preview = f.preview("shoot Flamer", target="x")
    assert (preview.figures, [cell.box.x for cell in preview.cells]) == (("y", "x"), [2, 4, 6])
    f.do("shoot Flamer", 4, 3, target="x")
    assert (f.wounds("y", "x", "b", "z"), f.facts("a")["Flamer"]) == ((2, 4, 4, 4), "1/2")


def test_a_krak_grenade_goes_round_the_square():
    figures = red("Krak Grenade"), blue(at=(22, 5), wounds=1), blue(name="Y", at=(28, 5))
    f = Fight(*figures, terrain=[piece("crater", 26, 3, 4, 4)]).in_cover("y")
    f.do("throw Krak Grenade", 3, 2, 2, 3, 5, 4, 4, 6, 2, at=spot(25, 5))
    assert (f.wounds("x", "y"), f.facts("a")["Krak Grenade"]) == ((0, 3), "1/2")


def test_a_chainsword_strikes_before_a_power_fist():
    f = Fight(model("Red", "P", 3, 5, "Power Fist", initiative=4), model("Blue", "Q", 7, 5, "Chainsword"))
    f.do("melee", 2, 5, 1, 6, 3, 2, 4, 2, 1, target="q")
    assert f.wounds("p", "q") == (3, 2)
    assert f.turn_of("q").choice.prompt == "Q has 2 actions left."


def test_gifts_come_and_go():
    f = Fight(red(), blue()).gm("a", "loyalty", 4, 3, rebel=45)
    assert (f.wounds("a"), f["a"].most_wounds, f.facts("a")["Initiative"]) == (5, 5, "4")
    f.gm("a", "loyalty", rebel=25).gm("a", "loyalty", rebel=45)
    assert len(f["a"].gifts) == 2
    f.gm("a", "loyalty", rebel=19)
    assert (f.wounds("a"), f["a"].most_wounds, f.facts("a")["Initiative"]) == (4, 4, "3")


def test_the_whole_climb_rolls_five_gifts():
    assert len(Fight(red(), blue()).gm("a", "loyalty", 1, 2, 3, 4, 5, rebel=100)["a"].gifts) == 5
