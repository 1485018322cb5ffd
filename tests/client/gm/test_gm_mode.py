import pytest

from tabletop.files.encounters import load_encounter
from tabletop.rules import find_ruleset
from tabletop.rules.core import EVERYONE
from tests.client.play.player import Player, cadet, drill
from tests.playing import reloaded, stage, state

BOT = ("Red", {"name": "Blue", "player": "bot"})
ROOM = {"id": "room", "kind": "wall", "line": [[18, 3], [22, 3], [22, 7], [18, 7], [18, 2.9]]}
DOOR = {"id": "door", "kind": "door", "line": [[10, 25], [14, 25]]}
PAIR = cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", 25, 15)
LURKER = cadet("Blue", "Lurker", 20, 5, hidden=True)
RULESETS = ("cyborg-fever", "ashes", "dies-irae")


def as_gm(session):
    p = Player(session)
    p.click("GM mode")
    if p.has("Show everything"):
        p.click("Show everything")
    return p


def test_it_asks_first_only_where_it_would_show_secrets():
    p = Player(drill().start(1))
    p.click("GM mode")
    assert p.has("Add a figure")
    p = Player(drill(*PAIR, LURKER, terrain=[ROOM], notes="The floor gives way.").start(1))
    p.click("GM mode")
    p.click("Cancel")
    assert not p.sees("Lurker") and not p.sees("floor gives way")
    p.click("GM mode")
    p.click("Show everything")
    assert p.sees("Lurker") and p.sees("floor gives way")
    p.click("GM mode")
    assert not p.sees("Lurker") and not p.sees("floor gives way") and p.has("Wait")


def test_leaving_it_drops_the_curtain_between_people_with_secrets():
    p = as_gm(drill(secrets=True).start(1))
    p.click("Turn")
    p.click("Wait")
    assert not p.has("I am ready")
    p.click("GM mode")
    assert p.sees("Pass the screen to Blue")


def test_any_figure_is_dragged_anywhere_and_undone():
    p = as_gm(drill().start(1))
    p.drag(p.at("birch"), p.at((3, 3)))
    assert p.where("birch") == pytest.approx((3, 3, 0), abs=0.1) and p.sees("The GM moves Birch")
    p.click("Undo")
    assert p.where("birch") == (25, 15, 0)


def test_figures_are_added_one_after_another():
    p = as_gm(drill().start(1))
    p.click("Add a figure")
    p.click("Instructor")
    p.tap((10, 10))
    p.tap((12, 10))
    assert [token.name for token in p.session.game.tokens.values()][2:] == ["Instructor", "Instructor 2"]


def test_a_figure_is_added_where_the_menu_was_opened():
    p = as_gm(drill().start(1))
    p.tap((10, 10), 3)
    p.click("Add a figure here")
    p.click("Confirm")
    assert p.where("cadet") == pytest.approx((10, 10, 0), abs=0.1)


def test_terrain_is_drawn_moved_and_removed_and_doors_are_worked():
    p = as_gm(drill(terrain=[DOOR]).start(1))
    game = p.session.game
    p.tap((12, 25))
    assert game.field.board.by_id["door"].is_open
    p.tap((12, 25), 3)
    p.click("Locked")
    assert game.field.board.by_id["door"].state == "locked"
    p.click("Add terrain")
    p.choose("Kind", "Wall")
    p.tap((15, 10))
    p.tap((15, 20))
    assert not game.field.sight("ash", "birch").visible
    p.key("esc")
    p.tap((15, 12), 3)
    p.click("Move the wall")
    p.tap((20, 6))
    assert game.field.sight("ash", "birch").visible
    p.click("Remove a piece")
    p.tap((20, 6))
    assert [piece.id for piece in game.field.board.pieces] == ["door"]


def test_a_figure_is_revealed_and_turned_and_a_reserve_brought_on():
    late = cadet("Blue", "Latecomer", 28, 28, arrives=5)
    p = as_gm(drill(*PAIR, LURKER, late, terrain=[ROOM]).start(1))
    tokens = p.session.game.tokens
    p.tap("lurker")
    p.click("Reveal")
    p.click("Change side")
    p.click("Red")
    p.click("Confirm")
    assert (tokens["lurker"].hidden, tokens["lurker"].side) == (False, "Red")
    p.click("All figures")
    p.click("Latecomer")
    p.click("Bring on at a spot")
    p.tap((15, 20))
    assert tokens["latecomer"].standing and p.where("latecomer") == pytest.approx((15, 20, 0), abs=0.1)


def test_notes_and_private_dice_leave_the_screen_with_gm_mode():
    p = as_gm(drill(undo_rolls=False).start(dice=[6, 6, 6]))
    p.click("Write in the log")
    p.fill("Text", "The butler did it")
    p.click("Confirm")
    p.click("Roll dice")
    p.click("Keep it from the players")
    p.click("Confirm")
    assert p.sees("butler") and p.sees("comes to 18") and not p.refusal("Undo")
    p.click("GM mode")
    assert not p.sees("butler") and not p.sees("18") and p.refusal("Undo")


def test_viewing_as_a_side_shows_only_what_it_knows_and_decides_only_for_it():
    p = as_gm(drill(*PAIR, LURKER, terrain=[ROOM]).start(1))
    p.choose("View as", "Red")
    assert not p.sees("Lurker") and p.has("Wait") and not p.has("Add a figure")
    p.choose("View as", "Blue")
    assert p.sees("Lurker") and not p.has("Wait")
    p.choose("View as", "Every player")
    assert p.view.game.viewer == EVERYONE and not p.sees("Lurker")


def test_bots_wait_while_the_gm_is_at_work():
    session = drill(sides=BOT).start(1)
    p = as_gm(session)
    session.answer("wait")
    p.frames(30)
    p.choose("View as", "Red")
    p.frames(30)
    assert session.bot_to_play
    p.click("Go on")
    p.until(lambda: p.has("Hold fire"))


def test_a_roll_and_a_cover_grade_are_overruled():
    session = drill(cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", 25, 15, profile="Instructor")).start(dice=[3])
    for answer in ("wait", "wait"):
        session.answer(answer)
    session.answer("shoot", target="birch")
    session.answer("hold")
    session.answer("watch")
    session.answer("wait")
    p = as_gm(session)
    before = state(session)
    p.click("Rolls")
    p.click("Ash: to hit")
    assert p.sees("The 2 actions since will be undone") and p.refusal("Overrule")
    p.fill("Make it", "9")
    assert "from 1 to 6" in p.refusal("Overrule")
    p.fill("Make it", "4")
    p.click("Overrule")
    assert session.game.sheets["birch"].lives == 2 and not session.game.sheets["ash"].watching
    p.click("Birch: cover")
    p.choose("Make it", "covered")
    p.click("Overrule")
    assert session.game.sheets["birch"].lives == 3 and p.sees("The GM rules cover")
    p.click("Undo")
    p.click("Undo")
    assert state(session) == before


def stock(ruleset, **plan):
    force = find_ruleset(ruleset).stock_force
    figures = [
        {"side": side, "profile": force[n], "name": f"{side} {n}", "at": [x, 10 + 5 * n]}
        for side, x in (("Red", 8), ("Blue", 16))
        for n in range(2)
    ]
    return stage(ruleset, *figures, terrain=[ROOM, DOOR], **plan).start(1)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_option_of_a_ruleset_can_be_carried_out_by_mouse_and_undone(ruleset):
    p = as_gm(session := stock(ruleset))
    before, done = state(session), 0
    for option in session.game.rules.gm_options(session.game, "blue-0"):
        if option.refusal:
            continue
        p.key("esc")
        p.tap("blue-0")
        p.click(option.label)
        if option.fields and not p.has("Confirm"):
            p.tap("red-0")
        if p.has("Confirm"):
            p.click("Confirm")
        while session.opening.gm:  # it has called for a player's choice
            p.key("enter")
        assert any(step.opening.gm for step in session.history), option.label
        while not p.refusal("Undo"):
            p.click("Undo")
        assert state(session) == before
        done += 1
    assert done >= 6


def test_a_check_that_the_gm_calls_for_waits_for_real_dice():
    p = as_gm(session := stock("dies-irae", sides=({"name": "Red", "real_dice": True}, "Blue")))
    while p.click("Turn") or p.has("Roll for me"):
        p.click("Roll for me")
    p.click("Table")
    p.tap("red-0")
    p.click("Call for a strength roll")
    p.click("Confirm")
    p.click("Roll for me")
    assert session.history[-1].opening.gm and p.has("Change side")


def test_the_game_is_saved_as_a_new_encounter_and_printed(tmp_path):
    p = as_gm(drill(terrain=[ROOM]).start(1))
    p.drag(p.at("birch"), p.at((3, 3)))
    p.tap((20, 3), 3)
    p.click("Remove the wall")
    p.click("Menu")
    p.click("Save as a new encounter…")
    p.click("Save")
    game = load_encounter(next((tmp_path / "home" / "encounters").glob("*.toml"))).start(1).game
    assert game.body("birch").position == pytest.approx((3, 3, 0), abs=0.1) and not game.field.board.pieces
    p.click("Menu")
    p.click("Print or export…")
    assert len(p.app.dialogs[-1].figures) == 2


@pytest.mark.parametrize(("seed", "ruleset"), list(enumerate(RULESETS)))
def test_random_input_breaks_nothing(seed, ruleset, tmp_path):
    p = as_gm(session := stock(ruleset, secrets=True, fog=seed == 0))
    for part in range(6):
        p.monkey(10 * seed + part, 25, avoid=("Menu", "GM mode", "Controls", "Main menu", "Rematch"))
        p.app.dialogs.clear()
        p.ui.close_menu()
        p.key("esc")
        if not p.play.bench.on:
            p.click("GM mode")
            p.has("Show everything") and p.click("Show everything")
    assert state(reloaded(session, tmp_path)) == state(session)
