import math

import pytest

from tests.client.play.player import Player, cadet, drill

WALL = {"kind": "wall", "line": [[7, 13], [7, 17]]}
ROOF = [
    {"kind": "floor", "rect": [4, 12, 6, 6], "elevation": 2.8},
    {"kind": "ladder", "line": [[3.8, 14], [3.8, 16]], "height": 3},
]


def test_a_click_on_the_ground_moves_by_the_real_route():
    p = Player(drill(terrain=[WALL]).start(1))
    p.point((9, 12))
    assert p.orders.aim.path.route.length > math.dist((5, 15), (9, 12)) + 0.1
    p.tap((9, 12))
    assert p.where("ash") == pytest.approx((9, 12, 0), abs=0.05)


def test_dragging_is_true_at_another_scale():
    p = Player(drill().start(1), size=(2560, 1440))
    p.app.prefs.ui_scale = 2
    p.frames(2)
    p.view.camera.set_scale(40)
    p.view.camera.centre_on((5, 15))
    x, y = p.at("ash")
    p.move((x + 9, y - 7))  # held off its centre
    p.press()
    p.move((x + 129, y - 7))
    assert p.ui.scale == 2
    assert p.orders.aim.ghost.base == p.session.game.body("ash").base
    p.release()
    assert p.where("ash") == pytest.approx((8, 15, 0))


def test_a_drag_past_the_reach_stops_at_it_and_a_far_click_does_nothing():
    p = Player(drill().start(1))
    p.tap((22, 5))
    assert p.where("ash") == (5, 15, 0) and p.sees("out of reach")
    p.drag(p.at("ash"), p.at((22, 15)))
    assert p.where("ash") == pytest.approx((11, 15, 0), abs=0.05)


def test_a_figure_put_back_where_it_stood_has_not_moved():
    p = Player(drill().start(1))
    p.point("ash")
    p.press()
    p.point((9, 15))
    p.point((5.3, 15))
    p.release()
    assert p.session.pending.figure == "ash" and p.where("ash") == (5, 15, 0)


@pytest.mark.parametrize(("drop", "below"), [((9, 15), False), ((9, 16.45), True)])
def test_a_move_snaps_to_base_contact_on_the_side_pointed_at(drop, below):
    p = Player(drill(cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", 9, 15)).start(1))
    p.drag(p.at("ash"), p.at(drop))
    assert p.session.game.field.in_contact("ash", "birch")
    assert (p.where("ash")[1] > 16) == below


def test_waypoints_are_added_and_dropped():
    p = Player(drill().start(1))
    p.tap((5, 12), mods="ctrl")
    p.point((6, 12))
    p.key("space")
    p.point((7, 12))
    assert len(p.orders.via) == 2
    p.key("backspace")
    assert p.orders.aim.path.route.length == pytest.approx(5, abs=0.1)
    p.key("esc")
    assert p.orders.aim.path.route.length == pytest.approx(math.hypot(2, 3), abs=0.1)


def test_the_storey_picker_says_which_surface_is_meant():
    p = Player(drill(cadet("Red", "Ash", 2.8, 15), cadet("Blue", "Birch", 25, 15), terrain=ROOF).start(1))
    p.point((5, 15))
    assert p.orders.aim.ghost.z == 0
    p.click('3"')
    p.tap((5, 15))
    assert p.where("ash")[2] == pytest.approx(3)


def test_a_roof_is_lifted_off_the_figure_under_it_and_one_on_top_can_still_be_picked():
    p = Player(drill(cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", 8, 15, 3), terrain=ROOF).start(1))
    assert p.view.storey == 0 and p.view.figure_at(p.at("birch")) == "birch"
    p.drag(p.at("ash"), p.at((8, 15)))
    assert p.where("ash") == pytest.approx((8, 15, 0), abs=0.1) and p.view.storey is None


def test_jumping_down():
    p = Player(drill(cadet("Red", "Ash", 9, 15, 3), cadet("Blue", "Birch", 25, 15), terrain=ROOF).start(1))
    p.click("Jump down")
    p.tap((12, 15))
    x, _, z = p.where("ash")
    assert x > 10 and z == 0


def test_a_door_in_reach_opens_with_a_click():
    door = {"kind": "door", "line": [[6, 14], [6, 16]]}
    p = Player(drill(terrain=[door]).start(1))
    p.tap((6, 15.8))
    assert p.session.game.field.board.pieces[0].is_open


def test_a_disabled_action_says_why():
    assert Player(drill().start(1)).refusal("Work a door") == "No door is in reach."


def declaring(**plan):
    session = drill(**plan).start(1)
    session.answer("wait")
    session.answer("wait")
    return Player(session)


def test_pointing_at_a_target_gives_facts_and_odds_and_a_click_attacks():
    p = declaring()
    p.point("birch")
    p.until(lambda: p.orders.odds.done)
    p.frames()
    assert p.sees("Range 18.7 paces") and p.sees("Chance to hit 50%")
    p.tap("birch")
    assert p.session.game.flow.shots == (("ash", "birch"),)


@pytest.mark.parametrize(("terrain", "ringed"), [([], ["birch"]), ([WALL], [])])
def test_the_enemies_that_a_click_would_attack_are_ringed(terrain, ringed):
    p = declaring(terrain=terrain)
    p.until(lambda: not p.app.busy)
    assert p.orders.targets.found == ringed


def test_a_target_that_will_not_do_says_why():
    p = declaring(terrain=[WALL])
    p.tap("birch")
    assert p.sees("It is out of sight.") and not p.session.game.flow.shots


def test_the_right_click_menu_attacks_and_a_right_drag_pans():
    p = declaring()
    before = p.at("birch")
    p.drag(p.at((15, 5)), p.at((13, 5)), button=3)
    assert p.at("birch")[0] < before[0] - 20 and not p.ui.menu_open
    p.tap("birch", button=3)
    p.click("Shoot")
    assert p.session.game.flow.shots == (("ash", "birch"),)


def test_deployment_by_dragging():
    zones = [{"side": "Red", "rect": [0, 0, 10, 30]}, {"side": "Blue", "rect": [20, 0, 10, 30]}]
    p = Player(drill(board={"zone": zones}, deploy=True).start(1))
    p.drag(p.at("ash"), p.at((15, 5)))
    assert p.sees("outside your zone") and p.where("ash") == (5, 15, 0)
    p.drag(p.at("ash"), p.at((8, 5)))
    assert p.where("ash") == pytest.approx((8, 5, 0), abs=0.1)
    p.click("Ready")
    p.click("Ready")
    assert p.session.game.round == 1


def test_a_pinned_tape_stays_put():
    p = Player(drill().start(1))
    p.key("m")
    p.drag(p.at((10, 5)), p.at((13, 9)))
    p.drag(p.at("ash"), p.at("birch"))
    ends = list(p.view.tape.pinned)
    p.key("esc")
    p.wheel(3)
    p.drag(p.at((20, 15)), p.at((18, 14)), button=2)
    assert p.view.tape.pinned == ends and p.where("ash") == (5, 15, 0)
    assert p.view.tape.lengths(p.view.game) == pytest.approx([5, 20 - 1.26], abs=0.05)
