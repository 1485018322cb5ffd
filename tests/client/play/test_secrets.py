from dataclasses import replace

import pytest

from tabletop.rules.core import EVERYONE, GM
from tests.client.play.player import Player, cadet, drill
from tests.playing import stage

BOT = ("Red", {"name": "Blue", "player": "bot"})
ROOM = {"kind": "wall", "line": [[8, 13], [12, 13], [12, 17], [8, 17], [8, 12.9]]}


def test_friends_share_the_screen_with_no_curtain():
    p = Player(drill().start(1))
    p.click("Wait")
    assert p.view.game.viewer == EVERYONE and p.has("Wait")


def test_the_curtain_falls_when_secrets_change_hands():
    birch = cadet("Blue", "Birch", 25, 15, profile="Instructor", owner="Player 2")
    p = Player(drill(cadet("Red", "Ash", 5, 15), birch, secrets=True).start(1))
    p.click("I am ready")
    p.point("birch")
    assert p.sees("4+") and not p.sees("3+")
    p.click("Wait")
    assert p.sees("Pass the screen to Player 2 (Blue)") and not p.sees("Ash")
    p.click("I am ready")
    assert p.sees("3+")


def test_a_quick_choice_needs_no_curtain_and_shows_nobody_s_secrets():
    figures = cadet("Blue", "Birch", 11, 15, profile="Instructor"), cadet("Red", "Ash", 5, 15, profile="Instructor")
    session = drill(*figures, secrets=True).start(1)
    session.answer("watch")
    p = Player(session)
    p.click("I am ready")
    p.tap((9, 15))
    assert p.has("Hold fire")
    assert {sheet.aim for sheet in p.view.game.sheets.values()} == {4}
    p.click("Hold fire")
    # Blue is still looking, so Red's secrets stay away until Red asks for them; the board stays in view.
    assert {sheet.aim for sheet in p.view.game.sheets.values()} == {4} and p.view.figure_at(p.at("ash")) == "ash"
    assert p.orders.choice is None


def shot_at(stop_asking=False, **plan):
    """Red walks past a watching Blue, who is asked a quick question. Then it is Red's decision again."""
    figures = (
        cadet("Blue", "Birch", 11, 15, profile="Instructor"),
        cadet("Red", "Ash", 5, 15, profile="Instructor"),
        cadet("Red", "Alder", 5, 20),
    )
    session = drill(*figures, **plan).start(1)
    session.answer("watch")
    if stop_asking:
        session.unasked["Blue", "react"] = "hold"
    p = Player(session)
    p.key("enter") if p.has("I am ready") else None
    p.tap((9, 15))
    return p


def test_after_a_quick_choice_the_attacker_takes_the_screen_back_with_no_curtain():
    p = shot_at(secrets=True)
    p.click("Hold fire")
    assert not p.has("I am ready") and p.view.game.sheets["ash"].aim == 4
    p.click("Carry on")
    assert p.view.game.sheets["ash"].aim == 3 and p.has("Wait")


def test_play_goes_straight_on_if_nobody_looked_or_nothing_is_secret():
    p = shot_at(stop_asking=True, secrets=True)
    p.until(lambda: p.has("Wait"))
    assert p.view.game.viewer == "Red"
    p = shot_at()
    p.click("Hold fire")
    assert p.has("Wait")


def test_a_defender_who_types_in_dice_sees_none_of_the_attacker_s_secrets():
    p = shot_at(stop_asking=True, secrets=True)
    p.session.undo()
    p.session.unasked["Blue", "react"] = "fire"
    p.session.use_real_dice("Blue", True)
    p.frames(2)
    p.tap((9, 15))
    p.until(lambda: p.has("Roll for me"))
    assert p.view.game.sheets["ash"].aim == 4


def test_a_figure_seen_on_a_roof_is_not_in_the_dark():
    tower = {"kind": "block", "rect": [12, 12, 6, 6], "height": 2}
    figures = cadet("Red", "Ash", 2, 15), cadet("Blue", "Birch", 13, 15, 2)

    def shades(fog):
        p = Player(drill(*figures, terrain=[tower], fog=fog, sides=BOT).start(1))
        p.until(lambda: not p.view.update(0))
        return [p.ui.surface.get_at([round(n) for n in p.at(point)]) for point in ((12.6, 13), (22, 15))]

    (roof, behind), (clear_roof, clear_behind) = shades(True), shades(False)
    assert roof == clear_roof and behind != clear_behind


def test_a_lone_player_keeps_their_own_view_while_the_bot_plays():
    p = Player(drill(sides=BOT).start(1))
    p.click("Wait")
    p.until(lambda: p.has("Hold fire"))
    assert p.view.game.viewer == "Red" and p.session.history[-1].opening.entries[0].by == "bot"


def test_the_gm_s_side_sees_everything():
    figures = cadet("Blue", "Birch", 25, 15, hidden=True), cadet("Red", "Ash", 5, 15)
    p = Player(drill(*figures, sides=("Red", {"name": "Blue", "player": "gm"}), terrain=[ROOM]).start(1))
    assert p.play.sitting.seats.waiting == GM
    p.click("I am ready")
    assert p.view.figure_at(p.at("birch")) == "birch"
    p.click("Wait")
    p.click("I am ready")
    assert p.view.figure_at(p.at("birch")) == "" and not p.sees("Birch")


def test_a_hidden_figure_gets_its_turn_in_private_on_a_shared_screen():
    figures = cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", 10, 15, hidden=True)
    p = Player(drill(*figures, terrain=[ROOM]).start(1))
    p.click("Wait")
    p.click("I am ready")
    assert p.sees("Birch")
    p.click("Wait")
    assert not p.sees("Birch") and p.has("Hold fire")


@pytest.mark.parametrize("over", [(10, 15), (10, 12), (14, 15)])
def test_a_drag_in_fog_looks_the_same_wherever_the_unseen_enemy_is(over):
    seen = []
    for at in ((10, 15), (11, 14)):
        session = drill(cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", *at), terrain=[ROOM], fog=True, sides=BOT)
        p = Player(session.start(1))
        p.point("ash")
        p.press()
        p.point(over)
        p.until(lambda p=p: not p.view.update(0))
        p.frames()
        seen.append((p.board_pixels(), p.texts()))
    assert seen[0] == seen[1]


def test_a_waypoint_round_a_corner_shows_nobody():
    wall = {"kind": "wall", "line": [[7, 13], [7, 30]]}
    p = Player(drill(terrain=[wall], fog=True, sides=BOT).start(1))
    p.tap((6, 11), mods="ctrl")
    p.point((7, 11))
    assert p.orders.via and p.view.figure_at(p.at("birch")) == ""
    p.key("backspace")
    assert p.view.figure_at(p.at("birch")) == "" and not p.sees("Birch")
    p.tap((7, 11))
    assert p.view.figure_at(p.at("birch")) == "birch"


def test_the_exported_log_holds_only_what_the_screen_may_show(tmp_path):
    session = drill(cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", 25, 15), sides=BOT).start(1)
    session.game.edit_sheet("birch", aim=2)
    session.game.setup = replace(session.game.setup, secrets=True)
    for answer in ("wait", "wait", "hold"):
        session.answer(answer)
    session.answer("shoot", target="ash")
    p = Player(session)
    p.click("Menu")
    p.click("Export the log…")
    p.click("Save")
    text = next((tmp_path / "home" / "logs").iterdir()).read_text()
    assert "Birch rolls to hit" in text and "2+" not in text


def test_an_enemy_s_secret_stats_change_nothing_on_screen():
    seen = []
    for skill in (6, 16):
        figures = (
            {"side": "Red", "profile": "Enforcer", "name": "Ash", "at": [5, 15]},
            {
                "side": "Blue",
                "profile": "Enforcer",
                "name": "Birch",
                "at": [12, 15],
                "changes": {"WS": skill, "DEX": skill},
            },
        )
        session = stage("cyborg-fever", *figures, sides=BOT).start(dice=[20, 1])
        p = Player(session)
        p.point("birch")
        p.until(lambda p=p: p.orders.odds.done)
        p.frames()
        seen.append(p.texts())
    assert seen[0] == seen[1] and "Chance to hit" in " ".join(seen[0])


def test_a_side_may_ask_for_the_shared_screen_to_look_at_its_secrets():
    figures = cadet("Blue", "Cedar", 25, 5), cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", 10, 15, hidden=True)
    p = Player(drill(*figures, terrain=[ROOM]).start(1))
    assert not p.sees("Birch")
    p.click("Look at my secrets")
    p.click("I am ready")
    assert p.sees("Birch")
    p.click("Wait")
    assert not p.sees("Birch") and not p.has("Look at my secrets")
