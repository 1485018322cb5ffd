from tests.rules.dies_irae.squads import Fight, blue, red, spot


def test_metres_per_inch():
    assert Fight(red(), blue(), settings={"metres_per_inch": 2}).choice.option("move").fields[0].limit == 10


def test_grid_metres():
    assert Fight(red(), blue()).refusal("melee")
    assert not Fight(red(), blue(), settings={"grid_metres": 40}).refusal("melee")


def test_a_melee_bonus_as_a_better_roll():
    settings = {"melee_attack_bonus": "better roll", "strike_back": "off"}
    f = Fight(red("Chainsword", attack=5), blue(at=(8, 5)), settings=settings).gm("a", "loyalty", 1, rebel=20)
    assert f.do("melee", 3, 2, 6, target="x").wounds("x") == 3


def test_ammunition_by_the_action():
    f = Fight(red("Boltgun"), blue(), settings={"ammo_use": "per-action"}).do("shoot Boltgun", 1, 1, target="x")
    assert f.facts("a")["Boltgun"] == "5/6"


def test_a_short_magazine_rolls_what_is_left():
    f = Fight(red("Boltgun"), blue(), house={"weapons": {"boltgun": {"ammo": 3}}})
    assert f.do("shoot Boltgun", 1, 1, target="x").do("shoot Boltgun", 1, target="x").facts("a")["Boltgun"] == "0/3"


def test_a_free_strike_back_comes_once_a_turn():
    f = Fight(red(), blue(at=(8, 5)), settings={"strike_back": "free"})
    f.do("melee", 1, 1, 1, 1, target="x").do("melee", 1, 1, target="x")
    assert f.turn_of("x").choice.prompt == "X has 3 actions left."
    assert f.turn_of("a").do("melee", 1, 1, 2, 1, 6, target="x").wounds("a") == 3


def test_no_strike_back():
    f = Fight(red(), blue(at=(8, 5), initiative=9), settings={"strike_back": "off"})
    assert f.do("melee", 2, 1, 6, target="x").wounds("x") == 3


def test_one_grenade_hit_each():
    f = Fight(red("Frag Grenade"), blue(), blue(name="Y", at=(38, 8)), settings={"grenade_excess": "one-each"})
    assert f.do("throw Frag Grenade", 2, 6, 6, 6, 5, 5, at=spot(35, 5)).wounds("x", "y") == (3, 3)
