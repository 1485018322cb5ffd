import io
import re
from dataclasses import replace
from itertools import islice

import pytest
from PIL import Image

from tabletop import (
    FileError,
    choose_pictures,
    encounter_from_game,
    load_encounter,
    load_map,
    save_encounter,
    save_party,
)
from tabletop.board import Objective, Picture
from tabletop.files.encounter_format import VictoryEntry
from tabletop.files.encounters import shipped_encounters
from tabletop.files.parties import party_to_table, roster_of
from tabletop.files.restaging import without_scores
from tabletop.game.views import view
from tabletop.paths import ENCOUNTERS
from tabletop.reading.end_mark import marked
from tabletop.rules.core.records import Progress
from tests.files.test_encounters import folder  # noqa: F401
from tests.game.drills import cadet, duel, melee, wait_out_round
from tests.playing import play_at_random

TYPED = '''# Session three.
ruleset = "drill"   # our own
name = "Yard"
map = "yard.toml"
briefing = """
[not a header]
"""

[[side]]
name = "Red"  # the players

[[side]]
name = "Blue"

# The one who talks.
[[figure]]
side = "Red"
name = "Ann"
profile = "Cadet"
at = [10, 10]  # by the gate

[figure.changes]
aim = 3  # she practised

# The one who goes.
[[figure]]
side = "Blue"
name = "Bob"
profile = "Cadet"

# The one who stays.
[[figure]]
side = "Blue"
name = "Bea"
profile = "Cadet"

[victory]
rounds = 5  # then it rains
'''


def png(colour):
    data = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(data, "png")
    return data.getvalue()


def essence(encounter):
    game = encounter.game
    tokens = [(replace(t, picture=""), game.setup.pictures.get(t.picture)) for t in game.tokens.values()]
    parties = {side: party_to_table(roster) for side, roster in encounter.parties.items()}
    setup = replace(game.setup, pictures={})
    return setup, tokens, dict(game.sheets), dict(game.parties), game.markers, parties, encounter.plan.blurb


def reloaded(encounter, path):
    save_encounter(encounter, path)
    return load_encounter(path)


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_a_shipped_encounter_survives_with_its_map_named_or_within_it(path, tmp_path):
    encounter = load_encounter(path)
    assert essence(reloaded(encounter, tmp_path / path.name)) == essence(encounter)
    assert essence(reloaded(encounter.edited(map=""), tmp_path / "whole.toml")) == essence(encounter)


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_a_game_taken_at_any_prompt_starts_again(path, tmp_path):
    session = load_encounter(path).start(4)
    for _ in islice(play_at_random(session, 4, 90), 7, None, 20):
        encounter = encounter_from_game(session.game)
        again = reloaded(encounter, tmp_path / "later.toml")
        assert essence(again) == essence(encounter)
        left = ("gone", "escaped") if session.outcome else ("gone",)
        here = {id: t for id, t in session.game.tokens.items() if t.presence not in left}
        assert [(t.id, t.name, t.side, t.presence, t.out) for t in again.game.tokens.values()] == [
            (t.id, t.name, t.side, t.presence, t.out) for t in here.values()
        ]
        assert again.board == session.game.field.board
        later = again.start(1)
        assert sum(1 for _ in play_at_random(later, 1, 6)) or later.outcome


def test_a_running_game_keeps_its_doors_wounds_and_reserves():
    session = melee().edited(
        figure=(*melee().plan.figure, *duel(cadet("Cy", "Blue", 20, 20, arrives=5)).plan.figure[2:])
    )
    session = session.start(1)
    wait_out_round(session)
    wait_out_round(session)
    game = session.game.copy()
    game.set_piece(replace(game.field.board.by_id["gate"], state="open"))
    game.edit_sheet("ann", lives=1)
    game.edit_token("abe", body=game.body("abe").at(15, 5))  # in the wall
    game.edit_token("bob", presence="escaped")
    again = encounter_from_game(game).game
    assert again.field.board.by_id["gate"].is_open
    assert (again.sheets["ann"].lives, again.tokens["cy"].arrives, again.setup.victory.rounds) == (1, 5, 12)
    assert again.tokens["bob"].presence == "escaped"
    assert abs(again.body("abe").x - 15) == pytest.approx(0.73, abs=0.1)
    with pytest.raises(ValueError, match="whole game"):
        encounter_from_game(view(game, "Red"))


def test_a_running_game_keeps_its_round_and_its_scores_and_a_finished_one_does_not(tmp_path):
    encounter = duel(cadet("Cy", "Red", 20, 20, arrives=5))
    encounter = replace(encounter, board=replace(encounter.board, objectives=(Objective("Well", (5, 15, 0)),)))
    session = encounter.edited(victory=VictoryEntry(rounds=4, goal=[{"kind": "hold"}])).start(1)
    wait_out_round(session)
    wait_out_round(session)
    game = session.game.copy()
    game.edit_progress(used=(("Well", "Blue"),))
    saved = reloaded(encounter_from_game(game), tmp_path / "later.toml")
    later = saved.start(1)
    assert (later.game.round, later.game.progress.points) == (3, (("Red", 2),))
    assert later.game.progress.used == (("Well", "Blue"),)
    assert without_scores(saved).game.progress == Progress(round=2)
    wait_out_round(later)
    wait_out_round(later)
    assert later.outcome.reason == "Red has the most points: 4."
    anew = encounter_from_game(later.game).start(1).game
    assert (anew.round, anew.progress.points, anew.progress.used) == (1, (), ())


def test_a_typed_party_keeps_its_comments(tmp_path):
    roster, path = roster_of(duel().game, "Red"), tmp_path / "party.toml"
    save_party(roster, path)
    typed = path.read_text().replace("money = 0", "money = 0  # broke").replace("[[member]]", "# Our boss\n[[member]]")
    path.write_text(typed)
    save_party(replace(roster, party=replace(roster.party, money=7)), path)
    assert path.read_text() == typed.replace("money = 0", "money = 7")


def test_everything_that_it_names_travels_with_it(folder, tmp_path_factory):  # noqa: F811
    save_party(roster_of(duel().game, "Red"), folder / "crew.toml")
    (folder / "art").mkdir()
    (folder / "art" / "ogre.png").write_bytes(png("red"))
    text = (folder / "fight.toml").read_text("utf-8-sig").replace('name = "Red"', 'name = "Red"\nparty = "crew.toml"')
    (folder / "fight.toml").write_text(text + 'picture = "art/ogre.png"\n', "utf-8")
    encounter = load_encounter(folder / "fight.toml")
    assert reloaded(encounter, folder / "copy.toml") == encounter
    choose_pictures(encounter)
    odd = 'a "quote" \\ """ \x7f\x01\r\n\tand 戦士\n"'
    board = replace(encounter.board, picture=Picture(png("blue"), (0, 0), (30, 30)))
    encounter = replace(encounter.edited(briefing=odd, notes="x\n\ny"), board=board)
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    theirs = {name: png("green") for name in ("ogre.png", "fight.png")} | {"house.toml": b"", "yard.toml": b"x"}
    for name, data in theirs.items():
        (elsewhere / name).write_bytes(data)
    for _ in range(2):
        assert essence(reloaded(encounter, elsewhere / "fight.toml")) == essence(encounter)
    assert {name: (elsewhere / name).read_bytes() for name in theirs} == theirs
    assert {p.name for p in elsewhere.iterdir()} - {*theirs} == {"fight.toml", "fight-2.png", "ogre-2.png"}


def test_a_typed_file_keeps_its_comments(folder):  # noqa: F811
    path = folder / "typed.toml"
    path.write_text(TYPED)
    encounter = load_encounter(path)
    save_encounter(encounter, path)
    save_encounter(encounter, folder / "copy.toml", like=path)
    assert path.read_text() == TYPED and (folder / "copy.toml").read_text() == marked(TYPED)
    ann, _, bea = encounter.plan.figure
    ann = ann.model_copy(update={"at": (20.0, 20.5), "hidden": True, "changes": {"aim": 4}})
    new = bea.model_copy(update={"name": "Cy"})
    victory = encounter.plan.victory.model_copy(update={"rounds": 7})
    edited = encounter.edited(figure=(ann, bea, new), victory=victory, fog=True)
    edited = replace(edited, board=replace(edited.board, ground="snow"))
    assert essence(reloaded(edited, path)) == essence(edited)
    comments = [line[line.index("#") :] for line in TYPED.splitlines() if "#" in line]
    assert [comment for comment in comments if comment not in path.read_text()] == ["# The one who goes."]
    assert load_map(folder / "yard.toml").ground != "snow"


def test_comments_follow_figures_that_are_reordered_or_renamed(folder):  # noqa: F811
    (path := folder / "typed.toml").write_text(TYPED)
    encounter = load_encounter(path)
    ann, bob, bea = encounter.plan.figure
    for figures in ((bea, bob, ann), (bea, bob.model_copy(update={"name": "Rob"}), ann)):
        save_encounter(encounter.edited(figure=figures), path)
        assert re.findall(r"who (\w+)", path.read_text()) == ["stays", "goes", "talks"]


@pytest.mark.parametrize("name", ["yard.toml", "house.toml", ENCOUNTERS / "new.toml"])
def test_it_replaces_no_other_kind_of_file_and_nothing_shipped(folder, name):  # noqa: F811
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(FileError, match=r"another name|part of Tabletop"):
        save_encounter(load_encounter(folder / "fight.toml"), folder / name)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert not (ENCOUNTERS / "new.toml").exists()


def test_a_faulty_encounter_is_saved_only_as_unfinished(tmp_path):
    faulty = duel().edited(figure=duel().plan.figure * 2)
    with pytest.raises(FileError, match="overlaps"):
        save_encounter(faulty, tmp_path / "a.toml")
    assert not (tmp_path / "a.toml").exists()
    save_encounter(faulty, tmp_path / "a.toml", unfinished=True)
    assert load_encounter(tmp_path / "a.toml", unfinished=True).plan.figure == faulty.plan.figure
