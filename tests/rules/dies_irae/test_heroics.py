import pytest

from tests.rules.dies_irae.squads import Fight, blue, mob, piece, red, spot


def duel(*items, **changes):
    return Fight(red(*items), blue(at=(8, 5), wounds=20, **changes), settings={"strike_back": "off"})


@pytest.mark.parametrize(
    ("heroic", "shot", "blow"),  # for each: the dice that it takes, and the wounds that they do
    [
        ("Perfect Shot", ((6,), 1), ((1, 2, 6), 1)),
        ("Expert Aim", ((2, 1, 6), 1), ((1, 2, 1), 0)),
        ("Killing Shot", ((2, 6), 4), ((1, 2, 6), 1)),
        ("Deadly Swing", ((1,), 0), ((6, 6), 2)),
        ("Expert Strike", ((2, 1), 0), ((2, 2, 1, 6, 1, 1), 1)),
        ("Killing Blow", ((2, 6), 1), ((2, 2, 6, 1), 4)),
    ],
)
def test_each_helps_only_its_own_kind_of_attack(heroic, shot, blow):
    f = duel("Bolt Pistol").do(heroic)
    assert (f["a"].points_left, f.choice.prompt) == (1, "A has 3 actions left.")
    assert f.do("shoot Bolt Pistol", *shot[0], target="x").wounds("x") == 20 - shot[1]
    assert f.do("melee", *blow[0], target="x").wounds("x") == 20 - shot[1] - blow[1]


def test_they_combine_but_dont_stack_and_multipliers_multiply():
    f = duel("Meltagun").do("Killing Shot")
    assert f.refusal("Killing Shot")
    assert f.do("Perfect Shot").do("shoot Meltagun", 2, target="x").wounds("x") == 4
    assert f.refusal("Expert Aim") == "No Heroic Points are left."


def test_grenades_get_no_help():
    f = duel("Melta Bomb").do("Perfect Shot").do("Killing Shot")
    assert f.do("throw Melta Bomb", 2, 1, 2, at=spot(8, 5)).wounds("x") == 19


def test_courage_under_fire_lasts_through_the_enemy_turn_and_no_longer():
    f = Fight(red("Plasma Pistol", z=10), blue("Boltgun"), terrain=[piece("block", 0, 0, 7, 10)])
    f.do("Courage Under Fire").do("shoot Plasma Pistol", 1, target="x")
    f.turn_of("x").do("shoot Boltgun", 6, 6, target="a")
    assert f.wounds("a") == 4
    assert f.turn_of("a").turn_of("x").do("shoot Boltgun", 6, 1, 6, target="a").wounds("a") == 3


def test_take_the_fight_to_them_doubles_actions_after_gifts_and_strikes_first():
    f = Fight(red("Power Fist"), blue(at=(8, 5), initiative=5, wounds=2), blue(name="Y")).gm(
        "a", "loyalty", 3, rebel=20
    )
    f.do("move", way=spot(5, 6)).do("Take The Fight To Them")
    assert f.choice.prompt == "A has 7 actions left."
    assert f.do("melee", 2, 1, 2, target="x").wounds("a", "x") == (4, 0)


def test_they_cover_over_watch_and_strike_backs():
    f = Fight(red("Bolt Pistol"), blue(at=(25, 5))).do("Perfect Shot").do("Deadly Swing").do("watch", at=spot(25, 5))
    f.turn_of("x").do("move", 6, way=spot(8, 5)).do("melee", 1, 1, 6, 1, target="a")
    assert f.wounds("x") == 2


def test_a_horde_has_none():
    f = Fight(red(), mob()).turn_of("x")
    assert not [option for option in f.choice.options if option.group == "Heroic actions"]


def test_one_may_be_called_after_the_last_action():
    f = Fight(red(initiative=1, heroic_points=1), blue("Boltgun")).do("move", way=spot(5, 8))
    assert [option.id for option in f.choice.options if not option.group][:2] == [
        "Courage Under Fire",
        "Take The Fight To Them",
    ]
    assert f.do("Courage Under Fire").choice.figure == "x"  # with no point left, there is nothing to wait for
    assert f.do("shoot Boltgun", 6, 6, target="a").wounds("a") == 4
