import pytest

from tabletop import Answer, Refused
from tabletop.game.dice import read_faces
from tabletop.game.log import Log
from tabletop.game.replay import Replay
from tabletop.rules.core import EVERYONE, GM, Roll
from tests.game.drills import DIVIDED, cadet, duel, melee, wait_out_round
from tests.playing import assert_undoes_to, play_at_random, reloaded, stage, state


def to_the_interruption(session):
    session.answer("watch")
    session.answer("move", way=(7, 15))


def trade_shots(session):
    session.answer("wait")
    session.answer("wait")
    session.answer("shoot", target="bob")
    session.answer("shoot", target="ann")


def test_a_move_is_interrupted_midway_and_then_goes_on():
    session = duel().start(dice=[6])
    to_the_interruption(session)
    assert (session.pending.purpose, session.pending.side) == ("react", "Red")
    assert session.game.field.distance("ann", "bob") == pytest.approx(3, abs=0.11)
    session.answer("fire")
    assert session.game.body("bob").position == pytest.approx((7, 15, 0))
    assert session.game.sheets["bob"].lives == 1
    assert not session.dice.left


def test_both_can_fall_in_a_simultaneous_step():
    session = duel(settings={"dice": 2}).start(dice=[6, 6, 5, 4])
    trade_shots(session)
    assert session.pending is None
    assert session.outcome.winners == ()


def test_an_opened_door_is_state_that_undo_shuts():
    figures = cadet("Ann", "Red", 14, 15), cadet("Bob", "Blue", 20, 15)
    session = stage("drill", *figures, terrain=DIVIDED).start(1)
    assert not session.game.field.sight("ann", "bob").visible
    session.answer("door", door="gate")
    assert session.game.field.sight("ann", "bob").visible
    session.undo()
    assert not session.game.field.sight("ann", "bob").visible


@pytest.mark.parametrize(
    ("option", "values", "cause"),
    [
        ("fly", {}, "not one of"),
        ("move", {}, "choose one"),
        ("move", {"way": (25, 15)}, "no way there within 6 paces"),
        ("move", {"way": (float("nan"), 1)}, "A point is"),
        ("move", {"way": (-1, 15)}, "off the board"),
        ("wait", {"long": True}, "no field 'long'"),
        ("door", {"door": "gate"}, "No door is in reach"),
    ],
)
def test_a_refused_answer_says_why_and_changes_nothing(option, values, cause):
    session = duel().start(1)
    before = state(session)
    with pytest.raises(Refused, match=cause):
        session.answer(option, **values)
    assert state(session) == before


@pytest.mark.parametrize("seed", range(4))
def test_saving_loading_undoing_and_redoing_at_every_prompt_change_nothing(seed, tmp_path):
    session = melee().start(seed)
    start = state(session)
    for _ in play_at_random(session, seed, prompts=70):
        now = state(session)
        assert state(reloaded(session, tmp_path)) == now
        if not session.undo_refusal:
            session.undo()
            session.redo()
            assert state(session) == now
    loaded = reloaded(session, tmp_path)
    assert state(loaded) == state(session)
    assert_undoes_to(start, loaded)


def test_undoing_a_roll_is_noted_and_gives_the_same_dice():
    session = duel(settings={"dice": 1}).start(3)
    trade_shots(session)
    after = state(session)
    session.undo()
    assert "A roll was undone" in Log(session, EVERYONE).text()
    session.answer("shoot", target="ann")
    assert state(session) == after


def test_an_encounter_may_forbid_undoing_a_roll():
    session = duel(undo_rolls=False).start(dice=[1, 1])
    session.answer("wait")
    session.undo()
    trade_shots(session)
    with pytest.raises(Refused, match="doesn't allow"):
        session.undo()


def test_a_side_may_type_in_real_dice(tmp_path):
    session = duel(sides=({"name": "Red", "real_dice": True}, "Blue")).start(1)
    trade_shots(session)
    session = reloaded(session, tmp_path)
    assert isinstance(session.pending, Roll)
    with pytest.raises(Refused):
        session.roll([7])
    session.roll([6])
    assert session.game.sheets["bob"].lives == 1


@pytest.mark.parametrize(("typed", "face"), [("0/2", 2), ("9/0", 90), ("0/0", 100), ("00", 100), ("70/3", 73)])
def test_percentile_zeros(typed, face):
    assert read_faces(1, 100, typed) == (face,)


@pytest.mark.parametrize("typed", ["", "1", "1 2 3", "1 x", "0 1", "1 7", "1 ²"])
def test_dice_that_cannot_have_been_rolled_are_refused(typed):
    with pytest.raises(Refused):
        read_faces(2, 6, typed)


def test_the_gm_steps_in_by_winding_back_the_action_in_progress():
    session = duel().start(dice=[])
    to_the_interruption(session)
    interrupted = state(session)
    with pytest.raises(Refused, match="fit"):
        session.intervene(Answer("move", {"figure": "ann", "to": (13, 15)}))
    assert state(session) == interrupted
    session.intervene(Answer("move", {"figure": "ann", "to": (2, 2)}))
    assert [session.game.body(figure).x for figure in ("ann", "bob")] == [2, 13]
    assert (session.pending.purpose, session.pending.figure) == ("action", "bob")
    session.undo()
    assert session.game.body("ann").x == 5


def test_the_gm_adds_a_figure_and_turns_another(tmp_path):
    session = duel().start(1)
    session.intervene(Answer("add", {"profile": "Instructor", "side": "Red", "to": (3, 3)}))
    session.intervene(Answer("side", {"side": "Red"}), "bob")
    assert session.outcome.winners == ("Red",)
    assert reloaded(session, tmp_path).game.sheets["instructor"].lives == 3


def test_the_gms_notes_and_private_rolls_stay_out_of_the_players_log():
    session = duel().start(dice=[3, 4])
    session.intervene(Answer("note", {"text": "The butler did it"}))
    session.intervene(Answer("roll", {"dice": "2d6+10", "private": True}))
    assert "butler" in Log(session, GM).text() and "17" in Log(session, GM).text()
    assert Log(session, "Red").text() == Log(duel().start(1), "Red").text()


def test_overruling_replaces_an_answer_and_undo_restores_it():
    session = duel().start(dice=[4, 1])
    trade_shots(session)
    before, step = state(session), len(session.history) - 2
    assert session.game.sheets["bob"].lives == 1
    session.overrule(step, 0, "covered")
    assert session.game.sheets["bob"].lives == 2
    session.overrule(step, 1, (5,))
    assert session.game.sheets["bob"].lives == 1
    session.undo()
    assert session.game.sheets["bob"].lives == 2
    session.undo()
    assert state(session) == before


def test_a_redone_overruling_is_undone_as_it_was_the_first_time():
    session = duel().start(dice=[4, 1])
    trade_shots(session)
    step = len(session.history) - 2
    session.overrule(step, 0, "covered")
    once = state(session)
    session.overrule(step, 1, (5,))
    session.undo()
    session.redo()
    session.undo()
    assert state(session) == once


def test_a_replay_scrubs_and_resumes_with_the_same_dice():
    session = duel().start(5)
    trade_shots(session)
    replay = Replay(session)
    replay.seek(0)
    assert replay.game.round == 0
    replay.seek(2)
    again = replay.resume()
    trade_shots(again)
    assert state(again) == state(session)


def test_an_error_in_a_rule_winds_its_step_back():
    session = duel().start(dice=[])
    to_the_interruption(session)
    with pytest.raises(Exception, match="to hit"):
        session.answer("fire")
    session.recover()
    assert (session.game.body("bob").x, session.pending.purpose) == (13, "action")


def test_reinforcements_arrive_clear_of_whoever_stands_there():
    session = duel(cadet("Cy", "Blue", 5, 15, arrives=2)).start(1)
    assert "cy" not in session.game.on_board()
    wait_out_round(session)
    assert session.game.field.fits("cy", session.game.body("cy")) and "cy" in session.game.on_board()


def test_resuming_from_a_replay_keeps_what_is_not_to_be_asked():
    session = duel().start(1)
    session.unasked["Red", "react"] = "hold"
    assert Replay(session).resume().unasked == {("Red", "react"): "hold"}
