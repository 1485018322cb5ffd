import pytest

from tabletop.rules.core import Refused
from tabletop.rules.cyborg_fever.engagement import locked_with
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.sheet import Flow
from tabletop.rules.cyborg_fever.turn import action_choice
from tabletop.rules.cyborg_fever.vehicles import mind_passengers
from tests.rules.cyborg_fever.arena import (
    HEAD,
    NOTHING,
    act,
    arena,
    blade,
    encounter,
    facts,
    gun,
    option,
    shoot,
    strike,
    strikes,
    vehicle,
)

GUNNER = {"FS": 20, "weapons": [gun("Rapid Fire", AP=20, STR=20)]}
CAR = vehicle(DRB=20, AV=0, seats=1) | {"at": (20, 10), "FS": 10, "weapons": [gun(), gun()]}
RIDER = {"at": (20, 11.63)}


def test_each_row_of_the_damage_table():
    game = arena(GUNNER, CAR)
    for dice in ([5], [6], [16, 2], [6], [1]):
        game.set_flow(Flow())
        shoot(game, [20, *dice])
    one = fighter(game, "b")
    assert (one.score("FS").value, [arm.label for arm in one.kit.guns], one.durability) == (5, ["W2"], 5)
    assert (one.movement, option(game, "move", "b").refusal) == (0, "Its drive is wrecked.")


def test_a_wreck_is_hard_cover_and_its_passengers_are_hit():
    game = arena(GUNNER, CAR | {"hull": {"DRB": 19, "AV": 0, "seats": 1}}, RIDER, {"at": (24, 10)})
    act(game, "board", figure="c")
    shoot(game, [20, 20, *[HEAD, *NOTHING] * 2])
    (wreck,) = game.terrain.values()
    assert (wreck.cover, game.tokens["b"].out, game.tokens["c"].standing) == ("hard", "wrecked", True)
    assert game.field.fits("c", game.body("c")) and wreck.id in game.field.sight("a", "d").pieces


def test_a_destroyed_vehicle_kills_its_passengers_and_explodes():
    game = arena(GUNNER, CAR | {"hull": {"DRB": 9, "AV": 0, "seats": 1}}, RIDER, {"at": (20, 15)})
    act(game, "board", figure="c")
    shoot(game, [20, 20, *[HEAD, *NOTHING] * 2])
    assert [game.tokens[figure].out for figure in "bcd"] == ["destroyed", "dead", ""]


def test_passengers_ride_along_and_get_out_beside_it():
    game = arena(GUNNER, CAR, RIDER, {"at": (20, 8.37)})
    act(game, "board", figure="c")
    with pytest.raises(Refused, match="no free seat"):
        act(game, "board", figure="d")
    act(game, "move", figure="b", way=(24, 10))
    mind_passengers(game)
    game.set_flow(Flow())
    with pytest.raises(Refused, match="beside the vehicle"):
        act(game, "disembark", figure="c", to=(20, 14))
    act(game, "disembark", figure="c", to=(24, 12))
    assert game.tokens["c"].standing and game.body("c").position == (24, 12, 0)


def test_slow_sensors_leave_the_shields_down_and_whole():
    game = arena(GUNNER, vehicle(DRB=50, AV=0, SAB=10, shields=2, shield_AV=99))
    shoot(game, [20, 10, 19, 1])
    assert game.sheets["b"].hull.shields_lost == 0


def test_movement_spoils_no_aim_either_way():
    game = arena(GUNNER, CAR)
    game.edit_sheet("b", moved=9.0)
    assert facts(game, target="b")["To hit"] == "1+ on a d20"
    assert facts(game, "shoot W2", "b", target="a")["To hit"] == "11+ on a d20"


def test_a_vehicle_is_never_locked_and_strikes_last_if_at_all():
    walker = vehicle(AV=0, DRB=10) | {"at": (7.63, 10), "weapons": [blade(initiative=9)]}
    game = arena({"WS": 20, "STR": 10, "attacks": 1, "weapons": [blade(STR=2)]}, walker)
    game.edit_sheet("b", charged=True)
    assert (locked_with(game, "a"), strikes(game, figure="b")) == ([], [(1, 3)])
    strike(game, [20, 4])
    assert game.sheets["b"].hull.shaken_until
    offered = {one.id for one in action_choice(arena(CAR, {}), "a").options}
    assert not offered & {"charge", "fall back", "change weapon", "use"}


def test_sensors_give_initiative():
    assert encounter({}, vehicle(SAB=18)).start(dice=[10, 1]).game.flow.order == (("b", 19), ("a", 15))


def test_the_preview_of_a_shot_at_a_vehicle_gives_each_layer():
    tank = vehicle(SAB=20, AV=24, shields=1, shield_AV=29) | {"at": (20, 10)}
    shown = facts(arena(GUNNER, tank), target="b")
    assert shown["Shields come up"] == "52%"
    assert (shown["Shield AV 29 against AP 20"], shown["Hull AV 24 against AP 20"]) == ("2+ on a d10", "7+ on a d10")


def test_the_preview_of_a_starship_weapon_promises_no_cover():
    ship = vehicle("starship") | {"FS": 10, "weapons": [gun("Starship Weapon", "Explodes(6)")]}
    wall = {"kind": "wall", "line": [[12, 12], [24, 12]]}
    game = arena(ship, {"at": (18, 10)}, {"at": (18, 14), "side": "Red"}, terrain=[wall])
    shown = facts(game, target="b")
    assert (shown["Cover"], shown["b"], shown["c"]) == ("none (Starship Weapon)", "killed", "killed")
