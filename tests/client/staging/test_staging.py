import json
import math
import time
from dataclasses import replace

import pytest
from PIL import Image

from tabletop import load_encounter, save_party
from tabletop.board import Board, Objective, Rect
from tabletop.client.play.screen import PlayScreen
from tabletop.client.recovery import lost_work
from tabletop.client.staging import trial
from tabletop.client.staging.draft import Draft
from tabletop.client.staging.edits import blank, but
from tabletop.client.staging.screen import StagingScreen
from tabletop.files.encounters import shipped_encounters, stock_encounter
from tabletop.files.parties import roster_of
from tabletop.paths import user_folder
from tabletop.rules import find_ruleset, ruleset_names
from tests.boards import board_of, wall
from tests.client.staging.stager import Stager
from tests.files.test_encounter_writing import essence
from tests.files.test_uvtt import drawing
from tests.game.drills import cadet, duel

every_ruleset = pytest.mark.parametrize("ruleset", ruleset_names())


def facing_off(ruleset="drill", **options):
    d = Stager.of(ruleset, **options)
    first, second = ("Cadet", "Cadet") if ruleset == "drill" else find_ruleset(ruleset).stock_force[:2]
    d.add("Red", first, (8, 12), copies=2)
    d.add("Blue", second, (26, 12))
    return d


@every_ruleset
def test_a_board_is_drawn_staged_saved_reopened_and_played(ruleset):
    rules, d = find_ruleset(ruleset), Stager()
    d.click("Stage an encounter")
    d.click(rules.title)
    d.click("Draw a board")
    px = d.screen.bench.view.camera.to_screen
    d.click("Wall")
    d.drag(px((18, 4)), px((18, 14)))
    d.click("Use this board")
    hero, foe = rules.stock_force[:2]
    d.add("Red", hero, (8, 10))
    assert d.refusal("Play") == "Nobody is on the board yet for Blue."
    d.add("Blue", foe, (26, 10), copies=3)
    d.click("Story")
    d.fill("Name", "Ambush")
    d.fill("Briefing", "Hold the wall.")
    d.fill("GM's notes", "They are early.")
    d.key("ctrl+s")
    d.key("enter")
    staged = d.draft.encounter
    d.click("Back")

    assert essence(load_encounter(user_folder("encounters") / "Ambush.toml")) == essence(staged)
    d.click("Yours")
    d.click("Ambush")
    d.until(lambda: d.has("Play"))
    d.click("Play")
    assert isinstance(d.screen, PlayScreen)
    assert d.sees("Hold the wall.")
    assert not d.sees("They are early.")
    game = d.screen.sitting.session.game
    assert [token.name for token in game.tokens.values()] == [hero, f"{foe} 1", f"{foe} 2", f"{foe} 3"]
    assert (game.rules, [piece.kind for piece in game.field.board.pieces]) == (rules, ["wall"])


def test_an_imported_map_is_staged_and_played_at_once(tmp_path):
    path = tmp_path / "crypt.dd2vtt"
    path.write_text(json.dumps(drawing([(5, 0), (5, 10)])))
    d = Stager.of("drill")
    d.drop(path)
    d.click("OK")
    assert not d.draft.unsaved
    d.add("Red", "Cadet", (6.5, 7), copies=6)
    assert max(token.body.x for token in d.game.tokens.values()) < 7.5  # none is put through the wall
    d.add("Blue", "Cadet", (12, 7))
    d.click("Play")
    assert len(d.screen.sitting.session.game.tokens) == 7


def test_figures_are_dragged_turned_copied_and_deleted_and_all_is_undone():
    floor = ("floor", Rect(20, 2, 8, 6), {"elevation": 2.8, "height": 0.2})
    d = facing_off(board=board_of(wall((15, 0), (15, 8)), floor, size=(36, 24)))
    start = d.draft.encounter
    d.pull("Cadet 3", (24, 5))
    assert d.token("Cadet 3").body.position == pytest.approx((24, 5, 0), abs=0.1)
    d.choose("Stands on", '3" up')
    d.pull("Cadet 3", (22, 4))
    assert d.token("Cadet 3").body.position == pytest.approx((22, 4, 3), abs=0.1)
    d.pull("Cadet 1", (14.9, 4))
    assert d.token("Cadet 1").body.x == pytest.approx(15 - 0.73, abs=0.1)
    d.key("r")
    d.key("ctrl+d")
    assert d.token("Cadet 4").body.facing == 45
    d.pull((1, 1), (18, 23))
    d.choose("Side", "Blue")
    d.click("Hidden")
    d.choose("Comes on", "In a later round")
    d.click("More: In round")
    d.fill("Played by", "Zoë")
    changed = [(t.side, t.hidden, t.presence, t.arrives, t.owner) for t in d.game.tokens.values()]
    assert changed.count(("Blue", True, "reserve", 3, "Zoë")) == 3
    d.tap("Cadet 2", button=3)
    d.click("Delete", -1)
    assert d.names == ["Cadet 3"]
    end = d.draft.encounter
    for _ in range(12):
        d.key("ctrl+z")
    assert d.draft.encounter == start
    while not d.refusal("Redo"):
        d.click("Redo")
    assert d.draft.encounter == end


def test_sides_are_renamed_teamed_and_removed():
    d = facing_off()
    d.click("Sides")
    d.click("Draw a zone")
    d.pull((2, 2), (10, 8))
    d.fill("Side's name", "blue")
    assert d.sees("The name blue is taken.")
    d.fill("Side's name", "Owls")
    d.click("Bot", 1)
    d.click("Add a side")
    d.choose("Team", "Team A")
    d.choose("Team", "Team A", 2)
    d.click("Add neutrals")
    setup = d.game.setup
    assert (setup.allies["Owls"], setup.foes["Neutrals"], setup.sides[1].player) == (("Owls", "Gold"), (), "bot")
    assert (d.token("Cadet 1").side, setup.board.zones[0].side) == ("Owls", "Owls")
    d.click("Figures")
    d.click("Add at its end")
    d.click("Sides")
    d.click("Remove this side", 1)
    assert d.names == ["Cadet 1", "Cadet 2"]


def test_goals_ask_for_what_they_lack():
    d = facing_off()
    d.click("Victory")
    d.choose("Add a goal", "Hold objectives")
    assert d.refusal("Play") == "Goal 1: the map has no objectives."
    d.tap((18, 4))
    d.pull((18, 4), (18, 20))
    d.fill("Name of the objective", "Pump")
    d.choose("Add a goal", "Get away")
    assert d.sees("Goal 2: it needs a zone to leave by.")
    d.pull((30, 2), (40, 8))
    d.click("Pump")
    d.fill("Name of the zone", "Gate")
    d.fill("Round limit", "6")
    d.choose("Winner on time", "Blue")
    board, victory = d.game.setup.board, d.game.setup.victory
    assert board.objectives[0].at == pytest.approx((18, 20, 0), abs=0.1)
    assert board.zones[0].shape.width == pytest.approx(6, abs=0.1)
    assert [(g.kind, g.side, g.objectives, g.zone) for g in victory.goals] == [
        ("hold", "", (), ""),
        ("exit", "Red", ("Pump",), "Gate"),
    ]
    assert (victory.rounds, victory.on_time, d.refusal("Play")) == (6, "Blue", "")


def test_a_stat_is_changed_for_all_selected_and_only_the_change_is_kept():
    d = facing_off()
    d.pull((1, 1), (15, 23))
    d.click("Stats and kit")
    d.click("More: Lives")
    assert [entry.changes for entry in d.draft.encounter.plan.figure] == [{"lives": 3}, {"lives": 3}, {}]
    d.click("Less: Lives")
    assert [entry.changes for entry in d.draft.encounter.plan.figure] == [{}, {}, {}]


def test_an_illegal_kit_is_shown_in_place_and_can_be_mended():
    d = facing_off("cyborg-fever")
    d.tap("Enforcer 1")
    d.click("Stats and kit")
    d.choose("Species", "Vehicle")
    assert "Enforcer 1: a vehicle takes only weapons" in d.refusal("Play")
    d.key("ctrl+s")
    assert not d.app.dialogs
    d.choose("Species", "Human")
    d.fill("Strength", "20")
    assert (d.refusal("Play"), d.game.sheets["enforcer-1"].stats.STR) == ("", 20)
    d.click("Edit the whole sheet…")
    d.fill("Dexterity", "17")
    d.click("Done")
    assert (d.game.sheets["enforcer-1"].stats.STR, d.game.sheets["enforcer-1"].stats.DEX) == (20, 17)


@every_ruleset
def test_every_option_of_the_whole_sheet_leaves_a_playable_encounter(ruleset, tmp_path):
    d = facing_off(ruleset)
    d.click(d.names[0])
    d.click("Stats and kit")
    d.click("Edit the whole sheet…")
    dialog, start = d.app.dialogs[-1], d.draft.encounter
    for label in [option.label for option in dialog.choice.options]:
        if d.has(label) and not d.refusal(label):
            d.click(label)
            if not d.refusal("Confirm"):
                d.click("Confirm")
    assert d.draft.encounter != start
    d.draft.save(tmp_path / "a.toml")
    assert load_encounter(tmp_path / "a.toml").start(1).pending


def test_a_party_an_armoury_and_a_picture_travel_in_the_saved_file(tmp_path):
    party = roster_of(duel(cadet("Abe", "Red", 2, 2), house={"profiles": {"Imp": {"lives": 1}}}).game, "Red")
    save_party(party, tmp_path / "crew.toml")
    (tmp_path / "ogres.toml").write_text('armoury_for = "drill"\n[profiles.Ogre]\nlives = 9\n')
    (tmp_path / "other.toml").write_text('armoury_for = "cyborg-fever"\n')
    Image.new("RGB", (1500, 1000), "red").save(tmp_path / "ogre.jpg")
    d = Stager.of("drill")
    d.click("Add a party…")
    d.open(tmp_path / "ogres.toml")
    assert d.sees("this is an armoury, not a party")
    d.open(tmp_path / "crew.toml")
    d.click("Setup")
    d.click("Add an armoury…")
    d.open(tmp_path / "other.toml")
    assert d.sees("this armoury is for cyborg-fever")
    d.open(tmp_path / "ogres.toml")
    d.add("Blue", "Ogre", (20, 12))
    d.tap("Ogre")
    d.drop(tmp_path / "ogre.jpg")
    d.key("ctrl+s")
    d.type("Ogre hunt")
    d.key("enter")
    game = load_encounter(d.draft.path).game
    assert game.setup.name == "Ogre hunt"
    assert [(t.name, t.side) for t in game.tokens.values()] == [("Ann", "Red"), ("Abe", "Red"), ("Ogre", "Blue")]
    assert (game.sheets["ogre"].lives, "Imp" in game.armoury.profiles) == (9, True)
    assert Image.open(d.draft.path.with_name(game.tokens["ogre"].picture)).size == (512, 341)


def test_a_member_of_a_named_party_stays_deleted():
    d = Stager(duel().with_party("Red", roster_of(duel(cadet("Abe", "Red", 2, 2)).game, "Red")))
    d.click("Abe")
    d.key("delete")
    d.click("Ann")
    d.choose("Side", "Blue")
    assert [(t.name, t.side) for t in d.game.tokens.values()] == [("Ann", "Blue"), ("Bob", "Blue")]


def test_the_character_builder_hands_its_characters_back():
    from tests.client.test_party import enlist

    d = Stager.of("barracks")
    d.click("Blue")
    d.click("Build one…")
    enlist(d, "Olga")
    d.click("Done")
    assert d.token("Olga").side == "Blue"


def test_other_rules_or_another_board_keep_the_figures_on_the_table():
    d = facing_off()
    for ruleset in ruleset_names():
        rules = find_ruleset(ruleset)
        d.choose("Ruleset", rules.title)
        assert ([t.profile for t in d.game.tokens.values()], d.refusal("Play")) == (list(rules.stock_force[:3]), "")
    places = [token.body.position for token in d.game.tokens.values()]
    d.screen.use_board(Board("Small", (20, 20), unit="cm"))
    now = [token.body.position for token in d.game.tokens.values()]
    assert (math.dist(now[0], places[0]) < 1e-4, now[2][0] < 20, d.draft.problems) == (True, True, [])


def test_closing_asks_first_and_unsaved_work_survives_a_crash():
    d = facing_off()
    d.click("Victory")
    d.choose("Add a goal", "Use objectives")
    d.rest()
    staged = d.draft.encounter.plan
    d.close_window()
    assert d.app.running and d.has("Keep for later")
    d.until(lambda: time.sleep(0.01) or any(user_folder("recovery").glob("*/work")))

    d = Stager()
    d.until(lambda: d.has("Recover it"))
    d.frames(2)
    d.click("Recover it")
    assert (d.draft.encounter.plan.figure, d.draft.encounter.plan.victory) == (staged.figure, staged.victory)
    d.click("Back")
    d.click("Discard")
    assert lost_work(d.app) == []


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_a_shipped_encounter_opens_unchanged(path):
    encounter = load_encounter(path)
    draft = Draft(encounter)
    assert (draft.unsaved, draft.unplayable) == (False, "")
    for ours, theirs in zip(draft.game.tokens.values(), encounter.game.tokens.values(), strict=True):
        assert (ours.id, ours.presence) == (theirs.id, theirs.presence)
        assert math.dist(ours.body.position, theirs.body.position) < 1e-4


def test_looking_changes_nothing_and_a_shipped_encounter_saves_as_a_copy():
    d = Stager(load_encounter(shipped_encounters()[-1]))
    for tab in ("Setup", "Sides", "Victory", "Story"):
        d.click(tab)
    assert (d.draft.unsaved, d.refusal("Play")) == (False, "")
    d.click("Save")
    assert d.app.dialogs[-1].folder == user_folder("encounters")


def test_bots_say_how_hard_it_is(monkeypatch):
    monkeypatch.setattr(trial, "GAMES", 1)
    d = facing_off("cyborg-fever")
    d.click("Test with bots")
    d.until(lambda: time.sleep(0.1) or d.has("Done"), most=3000)
    assert d.sees("1 of 1 games") and d.sees("A game lasts")


@every_ruleset
def test_random_input_breaks_nothing_and_can_all_be_undone(ruleset):
    d = Stager(stock_encounter(board_of(wall((15, 0), (15, 12)), size=(36, 24)), ruleset))
    screen, start = d.screen, d.draft.encounter
    d.monkey(len(ruleset), 80, avoid=["Test with bots", "Play"])
    assert isinstance(screen, StagingScreen) and screen.draft.steps.next(forwards=False)
    while screen.draft.steps.next(forwards=False):
        screen.draft.step(forwards=False)
    assert screen.draft.encounter == start


@pytest.mark.parametrize("browsing", [False, True])
def test_a_map_dropped_on_the_chooser_is_used_and_can_be_rescaled(browsing, tmp_path):
    (path := tmp_path / "crypt.dd2vtt").write_text(json.dumps(drawing([(5, 0), (5, 10)])))
    d = Stager()
    d.click("Stage an encounter")
    if browsing:
        d.click("Open or import a map…")
    d.drop(path)
    width = d.draft.encounter.board.size[0]
    d.fill("Inches to a grid square", "3")
    d.click("OK")
    assert d.draft.encounter.board.size[0] == 2 * width and not d.app.dialogs and not d.draft.unsaved


def test_scores_from_a_game_follow_their_objective_and_can_be_cleared():
    board = replace(board_of(size=(36, 24)), objectives=(Objective("Well", (9, 9, 0)), Objective("Gate", (20, 9, 0))))
    encounter = blank(board, "drill")
    red, blue = encounter.plan.side
    d = Stager(encounter.edited(round=3, side=(but(red, points=2, used=("Well", "Gate")), blue)))
    d.click("Victory")
    d.fill("Name of the objective", "Pump")
    d.click("Remove this objective", 1)
    assert d.draft.encounter.plan.side[0].used == ("Pump",) and not d.draft.problems
    d.screen.use_board(replace(board, objectives=()))
    assert not d.draft.problems
    d.click("Less: Starts in round")
    d.click("Clear the scores")
    assert (d.draft.encounter.plan.round, d.draft.encounter.plan.side) == (2, (red, blue))
