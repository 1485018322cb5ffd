import pytest

from tabletop import warmup
from tabletop.client.play.log_panel import LogPanel
from tabletop.client.play.note import Note
from tabletop.client.play.sitting import Sitting
from tabletop.client.screen import Screen
from tabletop.files.autosave import autosaves
from tabletop.files.encounters import load_encounter
from tabletop.files.parties import load_party
from tabletop.files.saves import load_game
from tabletop.pacing import PACER
from tabletop.paths import ENCOUNTERS
from tabletop.rules.core import Moved, Said
from tests.client.driving import Driver
from tests.client.play.player import Player, cadet, drill
from tests.playing import state


def about_to_be_shot(dice, speed=0, **plan):
    """Birch's `Hold fire` is all that is left before Ash's shot lands."""
    session = drill(cadet("Red", "Ash", 5, 15), cadet("Blue", "Birch", 25, 15, changes={"lives": 1}), **plan).start(
        dice=dice
    )
    session.answer("wait")
    session.answer("wait")
    session.answer("shoot", target="birch")
    return Player(session, speed=speed)


def test_nothing_gives_the_result_away_while_the_shot_is_in_the_air():
    p = about_to_be_shot([6], speed=1)
    p.click("Hold fire")
    assert p.session.outcome and p.view.busy
    assert not p.view.look("birch").out and p.view.game.sheets["birch"].lives == 1
    assert not p.sees("rolls to hit") and not p.sees("Victory")
    p.until(lambda: p.view.animation.floaters)
    assert p.view.game.sheets["birch"].lives == 0
    p.click("Skip")
    p.frames(2)
    assert p.sees("Victory for Red") and p.has("Rematch")


def test_a_walk_passes_along_its_route():
    p = Player(drill().start(1), speed=1)
    p.tap((10, 15))
    p.frames(10)
    assert 5.1 < p.view.animation.body("ash").x < 9.9
    p.tap((25, 18))  # skips, and is no order
    assert not p.view.busy and p.where("birch") == (25, 15, 0)


def test_the_result_offers_a_party_file_and_a_rematch(tmp_path):
    p = about_to_be_shot([6])
    p.click("Hold fire")
    p.click("Save Red as a party")
    p.click("Save")
    assert [t.name for t, _ in load_party(next((tmp_path / "home" / "parties").iterdir())).members] == ["Ash"]
    p.click("Rematch")
    game = p.screen.session.game
    assert game.round == 1 and game.sheets["birch"].lives == 1 and p.has("Begin")


def test_undo_and_redo_take_the_roll_and_its_effects_together():
    p = about_to_be_shot([6])
    before = state(p.session)
    p.click("Hold fire")
    after = state(p.session)
    p.click("Look at the table")
    p.key("ctrl+z")
    assert state(p.session) == before and not p.view.look("birch").out
    p.key("ctrl+y")
    assert state(p.session) == after and p.view.look("birch").out


@pytest.mark.parametrize("typed", [True, False])
def test_real_dice(typed):
    p = about_to_be_shot([])
    p.click("Menu")
    p.click("Players and dice")
    p.click("Real dice for Red")
    p.click("Done")
    p.click("Hold fire")
    assert p.sees("Roll 1d6 to hit") and p.sees("Needs 4+")
    assert p.view.deciding == "ash"
    if typed:
        p.type("7")
        p.key("enter")
        assert p.sees("Type 1 number from 1 to 6")
        p.fill("The dice show", "5")
    p.click("Enter the roll" if typed else "5")
    assert p.session.outcome.winners == ("Red",)


def test_dont_ask_again_repeats_the_answer_until_it_is_reset():
    session = drill(cadet("Blue", "Birch", 11, 15), cadet("Red", "Ash", 5, 15)).start(dice=[])
    p = Player(session)

    def walk_past_the_watcher():
        p.click("Watch")
        p.tap((9, 15) if p.where("ash")[0] < 8 else (5, 15))

    walk_past_the_watcher()
    p.click("Don't ask again")
    for _ in range(3):
        p.click("Hold fire")
    walk_past_the_watcher()
    assert session.pending.purpose == "declare" and session.history[-1].opening.entries[-1].by == "default"
    p.click("Menu")
    p.click("Ask every choice again")
    for _ in range(2):
        p.click("Hold fire")
    walk_past_the_watcher()
    assert session.pending.purpose == "react"


def test_a_side_is_handed_to_a_bot_and_the_autosave_knows():
    p = Player(drill().start(1))
    p.click("Menu")
    p.click("Players and dice")
    p.choose("Red is played by", "Bot")
    p.click("Done")
    p.until(lambda: p.has("Wait") and p.session.pending.side == "Blue")
    p.app.pop()
    saved = load_game(autosaves()[0])
    assert saved.game.setup.by_name["Red"].player == "bot" and state(saved) == state(p.session)


def test_the_gold_ring_keeps_up_with_bots_that_act_one_after_another():
    figures = [cadet("Red", f"Ash {n}", 2, 5 * n) for n in (1, 2, 3)]
    wall = {"kind": "wall", "line": [[25, 5], [25, 25]]}
    sides = ({"name": "Red", "player": "bot"}, "Blue")
    p = Player(drill(*figures, cadet("Blue", "Birch", 28, 15), sides=sides, terrain=[wall]).start(1), speed=1)
    ringed = []

    def watch():
        if isinstance(move := p.view.animation.now[0], Moved):
            ringed.append((move.figure, p.view.active))
        return p.orders.choice

    p.until(watch)
    assert len(set(ringed)) > 1 and all(mover == active for mover, active in ringed)


def test_saving_asks_where_only_once(tmp_path):
    p = Player(drill().start(1))
    p.key("ctrl+s")
    p.click("Save")
    p.tap((8, 15))
    p.key("ctrl+s")
    p.app.back()
    assert state(load_game(next((tmp_path / "home" / "saves").iterdir()))) == state(p.session)


def test_a_failed_save_is_shown(tmp_path):
    p = Player(drill().start(1))
    p.play.menus.saved_as = tmp_path
    p.key("ctrl+s")
    p.play.sitting.autosaver.flush()
    p.frames(3)
    assert p.sees("can't be written")
    assert not p.app.toasts


def test_a_failed_autosave_is_shown(monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    p = Player(drill().start(1))
    monkeypatch.setattr("tabletop.files.autosave.write_atomically", full)
    p.click("Wait")
    p.play.sitting.autosaver.flush()
    p.frames(2)
    assert p.sees("Not autosaved") and p.sees("No space left")


def test_an_unexpected_error_saves_says_so_and_plays_on(monkeypatch):
    p = Player(drill().start(1), catching=True)
    p.click("Wait")
    with monkeypatch.context() as patch:
        patch.setattr("tests.drill.walk", lambda *_: 1 / 0)
        p.tap((22, 15))
    assert p.sees("The game was saved")
    assert load_game(autosaves()[0]).pending.figure == "birch"
    p.click("Carry on")
    p.tap((22, 15))
    assert p.where("birch")[0] == pytest.approx(22, abs=0.1)


def test_a_hint_retires_once_it_has_been_followed():
    p = Player(drill().start(1))
    assert p.sees("Drag the figure")
    p.tap((8, 15))
    assert not p.sees("Drag the figure")


def test_terrain_is_explained_by_the_key_and_by_resting_on_it():
    p = Player(drill(terrain=[{"kind": "woods", "rect": [20, 2, 6, 6]}]).start(1))
    p.point((23, 5))
    p.frames(3, seconds=0.3)
    assert p.sees("rough ground")
    p.click("Menu")
    p.click("Map key")
    assert p.sees("Woods")


def test_a_long_log_lays_out_only_what_shows_and_scrolls():
    lines, panel = [Said(f"Line {n}") for n in range(5000)], LogPanel()

    class Logged(Screen):
        def draw(self, ui):
            panel.draw(ui, ui.window.row(300), lines)

    d = Driver()
    d.show(Logged(d.app))
    assert panel.shown[0].text == "Line 4999" and len(panel.shown) < 20
    d.move((100, 100))
    d.wheel(5)
    lines.append(Said("New"))
    d.frames()
    assert panel.shown[0].text == "Line 4989"
    d.click("Latest")
    assert panel.shown[0].text == "New"


def test_random_input_with_three_sides():
    figures = [cadet(side, f"{side} {n}", 5 + 7 * i, 10 + 3 * n) for i, side in enumerate("ABC") for n in range(2)]
    terrain = [{"kind": "door", "line": [[6, 9], [6, 14]]}, {"kind": "floor", "rect": [8, 8, 6, 6], "elevation": 2.8}]
    p = Player(drill(*figures, sides="ABC", terrain=terrain).start(1), speed=3)
    p.monkey(1, 150, avoid=("Rematch",))
    assert p.session.version > 3


def test_the_card_of_a_button_under_the_pointer_leaves_the_board_clear():
    p = Player(drill().start(1))
    p.until(lambda: not p.view.update(0))
    before, note = p.board_pixels(), Note("Reload", "1 action", docked=True)
    note.fact("Rounds", "6")
    whole = bytes(p.ui.surface.get_buffer())
    p.play._draw_note(p.ui, note)
    assert p.board_pixels() == before and bytes(p.ui.surface.get_buffer()) != whole


def test_an_open_group_of_eight_fits_a_small_window():
    p = Player(load_encounter(ENCOUNTERS / "orchard-road.toml").start(1), (1280, 720))
    p.click("Heroic actions")
    for label in ("Move", "Killing Blow", "End turn"):
        assert p.spot(label).seen == p.spot(label).rect


def test_storeys_are_named_in_the_boards_own_unit():
    floor = {"kind": "floor", "rect": [20, 20, 20, 20], "elevation": 9, "height": 1}
    board = {"format": 1, "name": "Loft", "unit": "cm", "size": [80, 60], "terrain": [floor]}
    p = Player(drill(map=board).start(1))
    assert p.has("10") or p.has("10 cm")


def test_a_bots_thought_is_dropped_if_the_game_changes_before_it_is_taken_up():
    warmup.load()
    session = drill().start(1)
    side = session.pending.side
    session.seat(side, "bot")
    sitting = Sitting(session)
    sitting.catch_up()
    with PACER.frame():
        sitting.play_on(may_answer=True)
        session.answer(session.pending.default)
        sitting.catch_up()
        PACER.work()
    session.seat(session.pending.side, "bot")
    version = session.version
    with PACER.frame():
        sitting.play_on(may_answer=True)
    assert session.version == version
    sitting.autosaver.close()
