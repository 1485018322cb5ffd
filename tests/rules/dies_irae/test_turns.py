"""Side turns, moving, cover and Over-Watch."""

import pytest

from tabletop.rules.core import Refused, Way
from tests.rules.dies_irae.squads import Fight, blue, mob, model, piece, red, spot


def test_a_whole_side_acts_quickest_first_and_then_the_other():
    f = Fight(red(), red(name="B", at=(5, 25), initiative=4), blue(initiative=9))
    order = [(f.game.round, f.choice.figure, f.do("end turn"))[:2] for _ in range(4)]
    assert order == [(1, "b"), (1, "a"), (1, "x"), (2, "b")]


def test_the_player_may_pick_another_model_until_one_has_acted():
    f = Fight(red(), red(name="B", at=(5, 25)), blue()).do("pick", figure="b").do("pick", figure="a")
    f.do("look inward").do("back").do("pick", figure="b").do("move", way=spot(5, 30))
    with pytest.raises(Refused, match="has begun"):
        f.do("pick", figure="a")
    assert f.do("move", way=spot(5, 35)).do("move", way=spot(5, 40)).do("pick", figure="a").choice.figure == "a"
    assert f.do("end turn").choice.figure == "x"


def test_ending_the_sides_turn():
    f = Fight(red(), red(name="B", at=(5, 25)), blue())
    assert f.preview("end side").warning and f.do("end side").choice.figure == "x"


def test_three_sides_reinforcements_and_a_turncoat():
    late = blue(name="Y", at=(55, 5), entry={"arrives": 2})
    f = Fight(red(), red(name="B", at=(5, 25)), blue(), late, model("Gold", "G", 80, 80), sides=("Red", "Blue", "Gold"))
    f.do("move", way=spot(5, 8)).gm("a", "side", side="Blue")
    assert [(f.choice.figure, f.do("end turn"))[0] for _ in range(8)] == list("bxgbaxyg")


@pytest.mark.parametrize(
    ("terrain", "furthest"),
    [
        ([], 25),
        *(([piece(kind, 0, 0, 50, 50)], 15) for kind in ("woods", "crater", "rubble")),
        ([piece("woods", 0, 0, 50, 50, exempt=["Marine"])], 25),
        ([piece("woods", 0, 0, 50, 50, cost=4)], 10),
        *(([piece(kind, 10, 0, 1, 100)], 20) for kind in ("fence", "barricade")),
    ],
)
def test_how_far_a_move_goes(terrain, furthest):
    f = Fight(red(), blue(at=(200, 5)), terrain=terrain)
    with pytest.raises(Refused, match="within 20 m"):
        f.do("move", way=spot(furthest + 0.3, 5))
    assert f.do("move", way=spot(furthest - 0.1, 5)).where("a") == (furthest - 0.1, 5, 0)


def test_a_fall_is_a_hit_for_each_full_five_metres():
    f = Fight(red(z=14), blue(), terrain=[piece("block", 0, 0, 10, 10, height=2.8)])
    way = Way(spot(14, 5), jump=True)
    assert f.preview("move", way=way).warning == "The drop is 2 hits."
    assert (f.do("move", 6, 5, way=way).wounds("a"), f.where("a")[2]) == (3, 0)


def test_the_manoeuvre_penalty_skips_exempt_weapons_and_resets():
    f = Fight(red("Bolt Pistol", "Meltagun"), blue(wounds=20))
    f.do("manoeuvre", 2, 1, weapon="Meltagun", way=spot(5, 6), target="x")
    f.do("manoeuvre", 3, 1, way=spot(5, 7), target="x").do("manoeuvre", 3, way=spot(5, 8), target="x")
    f.turn_of("x").turn_of("a").do("manoeuvre", 3, 6, way=spot(5, 9), target="x")
    assert f.wounds("x") == 19


def test_a_manoeuvre_fires_at_either_end():
    f = Fight(red("Bolt Pistol"), blue(), terrain=[piece("wall", 8, 10, 1, 30)])
    with pytest.raises(Refused, match="After moving: It is out of sight"):
        f.do("manoeuvre", way=spot(5, 22), target="x")
    f.do("manoeuvre", 3, 6, way=spot(5, 22), target="x", when="start")
    assert (f.do("manoeuvre", 4, 6, way=spot(5, 5), target="x").wounds("x"), f.where("a")) == (2, (5, 5, 0))


def test_a_one_always_fails_and_a_six_always_succeeds():
    f = Fight(red("Meltagun", attack=1), blue(defence=2, wounds=9), blue("Bolt Pistol", name="Y", at=(5, 35), attack=9))
    assert f.do("shoot Meltagun", 1, target="x").do("shoot Meltagun", 2, 1, target="x").wounds("x") == 9
    f.gm("a", "edit", defence=20).turn_of("y")
    assert f.do("shoot Bolt Pistol", 6, 6, target="a").wounds("a") == 3


def test_a_casualty_takes_no_more_dice_and_is_in_nobodys_way():
    f = Fight(red("Boltgun"), blue(at=(15, 5), wounds=1), blue(name="Y")).do("shoot Boltgun", 2, 2, 6, target="x")
    assert f.choice.option("shoot Boltgun").fields[0].among == ("y",)
    assert f.do("move", way=spot(15, 5)).where("a") == (15, 5, 0)


@pytest.mark.parametrize(
    ("kind", "tags", "save"),
    [
        ("barricade", ["Tank Trap"], 5), ("fence", [], 5), ("wall", [], 5), ("door", [], 5), ("window", [], 5),
        ("woods", [], 4), ("crater", [], 4), ("rubble", [], 3), ("block", ["vehicle"], 2), ("block", [], 5),
    ],
)  # fmt: skip
def test_cover_saves_from_any_direction_within_ten_metres(kind, tags, save):
    f = Fight(red("Boltgun"), blue(), terrain=[piece(kind, 46, 0, 4, 10, tags=tags)]).in_cover("x")
    assert f.do("shoot Boltgun", 2, 2, 6, save, 6, save - 1, target="x").wounds("x") == 3
    assert f"Cover save {save}+" in f.game.rules.map_key(f.game, f.game.field.board.pieces[0])


def test_no_cover_from_afar_or_from_underfoot():
    assert Fight(red(), blue(), terrain=[piece("wall", 16.1, 0, 1, 10), piece("smoke", 0, 0, 9, 9)]).refusal("cover")
    assert Fight(red(z=10), blue(), terrain=[piece("block", 0, 0, 10, 10)]).refusal("cover")


def test_cover_is_the_best_in_reach_and_lasts_until_it_moves():
    terrain = [piece("fence", 0, 8, 9, 1, id="fence"), piece("rubble", 0, 12, 9, 4, id="heap")]
    f = Fight(red("Bolt Pistol"), blue(), terrain=terrain)
    assert f.preview("cover").pieces == (("heap", "3+"), ("fence", "5+"))
    f.do("cover").do("shoot Bolt Pistol", 1, target="x").turn_of("x").turn_of("a")
    assert "doesn't stack" in f.refusal("cover")
    assert not f.do("move", way=spot(6, 5)).refusal("cover")
    assert "Cover: rubble" in f.do("cover").facts("a")
    assert "Cover: rubble" not in f.gm("", "move", figure="a", to=spot(7, 5)).facts("a")


def test_the_map_key_lists_what_slows():
    f = Fight(red(), blue(), terrain=[piece("woods", 50, 0, 9, 9, exempt=["Terminator"]), piece("fence", 70, 0, 1, 9)])
    woods, fence = (f.game.rules.map_key(f.game, one) for one in f.game.field.board.pieces)
    assert "Each metre costs 2, except for Terminator" in woods and "5 m more" in fence


def watching(*others, gun="Bolt Pistol", **plan):
    """A watches the row of squares from y = 10 to 20."""
    return Fight(red(gun, at=(5, 15)), *others, **plan).do("watch", at=spot(45, 15))


def test_over_watch_stops_the_mover_where_it_crosses():
    f = watching(blue(wounds=1), blue(name="Y", at=(90, 5))).turn_of("x")
    assert f.preview("move", way=spot(35, 24)).warning == "A will fire from Over-Watch."
    assert len(f.game.rules.overlay(f.game).cells) == 4
    assert (f.do("move", 2, 6, way=spot(35, 24)).where("x"), f.wounds("x")) == ((35, 10, 0), 0)


def test_every_unit_draws_one_shot_and_a_survivor_moves_on():
    f = watching(blue(), mob(name="M", at=(25, 15)), blue(name="Z", at=(55, 5))).turn_of("x")
    assert f.do("move", 2, 6, way=spot(35, 24)).where("x") == (35, 24, 0)
    f.do("move", way=spot(35, 15)).turn_of("z").do("move", way=spot(55, 24))
    f.turn_of("m").do("move", 2, 3, way=spot(26, 15))
    assert (f.wounds("x", "m"), f.facts("a")["Bolt Pistol"]) == ((3, 9), "2/4")


def test_over_watch_waits_for_sight():
    f = watching(blue(wounds=1), blue(name="Y", at=(90, 5)), terrain=[piece("wall", 30, 0, 1, 14)]).turn_of("x")
    assert 12 < f.do("move", 2, 6, way=spot(35, 24)).where("x")[1] < 14


def test_watchers_fire_in_the_order_that_it_appears_to_them():
    f = watching(red("Boltgun", name="B", at=(5, 25)), blue(at=(35, 35))).turn_of("b").do("watch", at=spot(45, 25))
    assert f.turn_of("x").do("move", 1, 1, 2, 6, way=spot(35, 16)).wounds("x") == 3


def test_over_watch_can_cut_a_manoeuvre_short():
    f = watching(blue("Boltgun", wounds=1), blue(name="Y", at=(90, 5))).turn_of("x")
    assert f.do("manoeuvre", 2, 6, way=spot(35, 24), target="a").wounds("a", "x") == (4, 0)


def test_over_watch_ends_with_any_action_or_the_next_turn():
    assert watching(blue()).do("Expert Aim")["a"].watch
    assert watching(blue()).do("shoot Bolt Pistol", 1, target="x")["a"].watch is None
    assert watching(blue()).turn_of("x").turn_of("a")["a"].watch is None
    assert watching(blue(at=(8, 15))).turn_of("x").do("melee", 1, 1, 1, 1, target="a")["a"].watch is None


def test_over_watch_needs_range_and_ammunition():
    with pytest.raises(Refused, match="range is 50 m"):
        Fight(red("Bolt Pistol"), blue()).do("watch", at=spot(65, 5))
    f = Fight(red("Combat Knife", at=(5, 15)), blue(at=(15, 5)), blue(name="Y", at=(25, 5))).do(
        "watch", at=spot(25, 15)
    )
    f.turn_of("x").do("move", 1, way=spot(15, 24)).turn_of("y").do("move", way=spot(21, 15))
    assert len(f.game.markers) == 1


def test_doors_and_objectives_take_an_action():
    board = {"objective": [{"name": "Seal", "at": [1, 2]}]}
    victory = {"goal": [{"kind": "use", "side": "Red", "test": "strength"}]}
    f = Fight(red(), blue(), terrain=[piece("door", 7, 0, 1, 9, id="gate")], board=board, victory=victory)
    assert f.do("door", door="gate").game.field.board.by_id["gate"].is_open
    assert f.do("use Seal", 3).session.outcome is None
    assert f.do("use Seal", 4).session.outcome.winners == ("Red",)


def test_in_fog_both_sides_read_a_shot_at_a_model_that_crosses_a_gap():
    walls = [piece("wall", 20, 0, 1, 32), piece("wall", 20, 38, 1, 50)]
    f = Fight(red("Boltgun", at=(5, 35)), blue(at=(30, 26)), blue(name="Y", at=(99, 90)), terrain=walls, fog=True)
    f.do("watch", at=spot(45, 35)).turn_of("x")
    assert not f.preview("move", way=spot(30, 45)).warning
    f.do("move", 6, 6, 6, 1, way=spot(30, 45)).turn_of("y").do("move", way=spot(99, 80))
    for side in ("Red", "Blue"):
        assert "A fires the Boltgun at X." in f.log(side) and "X takes 1 wound" in f.log(side)
    assert "Y moves" not in f.log("Red") and not f.game.knows("Red", "x")
