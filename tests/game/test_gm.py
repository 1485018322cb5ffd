import pytest

import tests.drill  # noqa: F401  (adds the ruleset)
from tabletop.game.audience import view_for_all
from tabletop.game.log import Log
from tabletop.rules.core import GM, Answer, Refused
from tests.playing import reloaded, stage, state

WALL = {"id": "wall", "kind": "wall", "line": [[15, 0], [15, 25]]}
DOOR = {"id": "door", "kind": "door", "line": [[20, 10], [22, 10]]}


def start(*more, ruleset="drill", profile="Cadet", **plan):
    figures = (
        {"side": "Red", "profile": profile, "name": "Ash", "at": [5, 15]},
        {"side": "Blue", "profile": profile, "name": "Birch", "at": [25, 15]},
    )
    return stage(ruleset, *figures, *more, **plan).start(1)


def gm(session, option, subject="", **values):
    session.intervene(Answer(option, values), subject)


def test_terrain_is_added_moved_and_removed_and_survives_saving_and_undo(tmp_path):
    session = start(terrain=[WALL])
    before, game = state(session), session.game
    gm(session, "clear", piece="wall")
    assert game.field.sight("ash", "birch").visible
    gm(session, "build", kind="block", height=5, to=(12, 20), **{"from": (10, 10)})
    assert not game.field.sight("ash", "birch").visible
    gm(session, "shift", piece="block", to=(15, 3), turn=90)
    assert game.field.sight("ash", "birch").visible and game.field.surfaces(19, 3) == [5]
    assert reloaded(session, tmp_path).game.field.board == game.field.board
    for _ in range(3):
        session.undo()
    assert state(session) == before and [piece.id for piece in game.field.board.pieces] == ["wall"]


def test_terrain_is_not_put_on_a_figure_or_off_the_board_but_may_join_other_terrain():
    session = start(terrain=[WALL])
    for kind, a, b in (("wall", (5, 10), (5, 20)), ("smoke", (1, 1), (9, 1)), ("block", (1, 1), (1, 5))):
        with pytest.raises(Refused):
            gm(session, "build", kind=kind, to=b, **{"from": a})
    gm(session, "build", kind="wall", to=(20, 5), **{"from": (10, 5)})
    assert len(session.game.field.board.pieces) == 2


def test_a_group_goes_together_and_whoever_stood_on_it_is_set_down():
    pair = [{"id": id, "kind": "block", "rect": [x, 2, 3, 3], "tags": ["group:1"]} for id, x in (("a", 2), ("b", 6))]
    session = start({"side": "Red", "profile": "Cadet", "name": "Alder", "at": [7.5, 3.5, 2]}, terrain=pair)
    gm(session, "clear", piece="a")
    assert not session.game.field.board.pieces and session.game.body("alder").z == 0


def test_in_fog_terrain_stays_as_a_side_last_saw_it(tmp_path):
    session = start(terrain=[WALL, DOOR], fog=True)

    def door(*sides):
        return view_for_all(session.game, sides).field.board.by_id["door"].state

    gm(session, "door", door="door", state="open")
    assert (door("Red"), door("Blue"), door("Red", "Blue"), door(GM)) == ("closed", "open", "closed", "open")
    assert "door" not in Log(session, "Red").text()
    gm(session, "move", figure="ash", to=(21, 5))
    gm(session, "move", figure="ash", to=(5, 15))
    gm(session, "door", door="door", state="locked")
    session = reloaded(session, tmp_path)
    assert (door("Red"), door("Blue")) == ("open", "locked")


def test_nothing_done_to_an_unseen_figure_reaches_the_players_log():
    session = start({"side": "Blue", "profile": "Cadet", "name": "Beech", "at": [25, 5]}, terrain=[WALL], fog=True)
    before = Log(session, "Red").text()
    gm(session, "move", figure="birch", to=(25, 12))
    gm(session, "details", "birch", name="Bramble")
    gm(session, "presence", "birch")
    gm(session, "arrive", "birch", to=(28, 3))
    gm(session, "add", profile="Cadet", side="Blue", to=(28, 20))
    assert Log(session, "Red").text() == before and "Bramble arrives" in Log(session, "Blue").text()


def test_with_secrets_on_a_sheet_s_edits_are_told_only_to_its_own_side():
    session = start(ruleset="cyborg-fever", profile="Enforcer", secrets=True)
    gm(session, "stats", "birch", WS=19)
    assert "changes Birch" in Log(session, "Blue").text() and "changes Birch" not in Log(session, "Red").text()


def test_overruling_or_undoing_a_private_roll_is_private_too(tmp_path):
    session = start()
    before = Log(session, "Red").text()
    gm(session, "roll", dice="d20", private=True)
    session.overrule(len(session.history) - 1, 1, (20,))
    assert "comes to 20" in Log(session, GM).text()
    session.undo()
    session.undo()
    assert Log(reloaded(session, tmp_path), "Red").text() == before and "overruled" in Log(session, GM).text()


def test_the_gm_makes_no_two_names_that_a_file_would_read_as_one():
    session = start()
    gm(session, "add", name="ASH", to=(10, 10))
    assert [token.name for token in session.game.tokens.values()] == ["Ash", "Birch", "ASH 2"]
    with pytest.raises(Refused, match="has that name"):
        gm(session, "details", "birch", name="ash")
    gm(session, "details", "birch", name="BIRCH")
    assert session.game.name("birch") == "BIRCH"


def test_seats_and_unasked_choices_are_saved(tmp_path):
    session = start()
    session.seat("Blue", "bot")
    session.unasked["Red", "react"] = "hold"
    again = reloaded(session, tmp_path)
    assert again.game.setup.by_name["Blue"].player == "bot" and again.unasked == session.unasked
