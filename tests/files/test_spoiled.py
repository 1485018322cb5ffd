"""Files as people mistype them, and files whose values have the right type and make no sense."""

import io
import json

import pytest
from PIL import ExifTags, Image

from tabletop import FileError, load_game, save_game
from tabletop.board import Board, Picture
from tabletop.files.encounters import stock_encounter
from tabletop.files.parties import party_from_table, party_to_table, roster_of
from tabletop.files.pictures import check_picture
from tabletop.files.records import dump
from tabletop.files.telling import kind_of
from tabletop.reading import read_json, read_toml
from tabletop.render.image import board_image
from tabletop.rules import find_ruleset
from tabletop.rules.core import Outcome
from tests.game.drills import duel
from tests.playing import stage
from tests.soak.files import try_one


def test_a_spoiled_file_gives_a_message_or_a_game(tmp_path):
    refused = sum(try_one(seed, tmp_path) for seed in range(90))
    assert 20 < refused < 80


@pytest.mark.parametrize(
    ("ruleset", "shelf", "changes", "cause"),
    [
        ("cyborg-fever", "flow", {"waiting": ["nobody"]}, "no figure 'nobody'"),
        ("cyborg-fever", "sheets", {"aboard": "nobody"}, "no figure 'nobody'"),
        ("cyborg-fever", "sheets", {"attacks": 10**9}, "attacks: must be a number within"),
        ("ashes", "flow", {"triggers": [["", "nobody"]]}, "no figure ''"),
        ("ashes", "progress", {"points": [["Green", 1]]}, "no side 'Green'"),
        ("dies-irae", "flow", {"side": "Green"}, "no side 'Green'"),
        ("dies-irae", "sheets", {"heroic_points": 5000}, "heroic_points"),
        ("dies-irae", "sheets", {"gifts": ["melee"] * 5000}, "has 5,000 entries"),
    ],
)
def test_a_save_that_makes_no_sense_is_refused(tmp_path, ruleset, shelf, changes, cause):
    path = tmp_path / "game.ttsave"
    save_game(stock_encounter(Board("Yard", (30, 30)), ruleset).start(1), path)
    data = json.loads(path.read_text())
    next(record for kind, _, record in data["start"] if kind == shelf).update(changes)
    path.write_text(json.dumps(data))
    with pytest.raises(FileError, match=cause):
        load_game(path)


def test_a_sheet_cannot_be_aboard_a_figure_that_the_encounter_lacks():
    sheet = dump(next(iter(stock_encounter(Board("Yard", (30, 30)), "cyborg-fever").game.sheets.values())))
    with pytest.raises(FileError, match="names 'truck', and no figure has that id"):
        stage("cyborg-fever", {"side": "Red", "sheet": sheet | {"aboard": "truck"}})


@pytest.mark.parametrize(
    ("piece", "count"),
    [
        ("1,", 1_000_001),
        ("a=1\n", 500_001),
        ("[a.b]\n", 50_001),
        ("[", 1_000_001),
        (" [1]\n", 100_001),
        ('1."a" . 2=1\n', 50_001),
        ("\n", 9_000_000),
    ],
)
def test_toml_with_too_much_in_it_is_not_parsed(tmp_path, piece, count):
    (tmp_path / "a.toml").write_text(piece * count)
    with pytest.raises(FileError, match="holds too much"):
        read_toml(tmp_path / "a.toml")


def test_json_with_too_many_lists_is_not_parsed(tmp_path):
    (tmp_path / "a.json").write_text("[[[[]]],[[[]]]]")
    with pytest.raises(FileError, match="6 lists and tables"):
        read_json(tmp_path / "a.json", 100, most_values=6)


def test_a_photograph_is_turned_the_right_way_up():
    photograph, exif, file = Image.new("RGB", (80, 40), "blue"), Image.Exif(), io.BytesIO()
    photograph.paste("red", (0, 0, 40, 40))
    exif[ExifTags.Base.Orientation] = 6  # to be turned clockwise, which brings its left to the top
    photograph.save(file, "JPEG", exif=exif)
    assert check_picture(file.getvalue()) == (".jpg", (40, 80))
    image = board_image(Board("Yard", (10, 20), picture=Picture(file.getvalue(), (0, 0), (10, 20))), 100)
    redness = [image.get_at(at).r > image.get_at(at).b for at in ((25, 45), (75, 45), (25, 155), (75, 155))]
    assert redness == [True, True, False, False]


def shouted(value):
    if isinstance(value, dict):
        return {key: item if key in ("life_form", "note") else shouted(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(shouted, value))
    return f" {value.upper()} " if isinstance(value, str) and value else value


@pytest.mark.parametrize("name", ["cyborg-fever", "ashes", "dies-irae"])
def test_letter_case_and_spaces_change_no_party_or_armoury(name):
    game = stock_encounter(Board("Yard", (30, 30)), name).game
    roster = roster_of(game, "Red")
    read = party_from_table(shouted(party_to_table(roster)), "party")
    assert [sheet for _, sheet in read.members] == [sheet for _, sheet in roster.members]
    assert game.rules.read_armoury(shouted(game.setup.armoury)).profiles.keys() == game.armoury.profiles.keys()


@pytest.mark.parametrize("name", ["ashes", "dies-irae"])
def test_a_game_in_which_nobody_can_ever_act_is_a_draw(name):
    profile = find_ruleset(name).stock_force[0]
    figures = ({"side": side, "profile": profile, "state": "carried", "at": [5, 5]} for side in ("Red", "Blue"))
    assert stage(name, *figures).start(1).outcome == Outcome((), "Nobody can act.")


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (["Moved", {"figure": "ann", "path": []}], "lacks its path"),
        (["Blasted", {"at": [1, 1, 0], "radius": 9e6}], "radius"),
    ],
)
def test_a_save_with_an_event_that_cannot_be_shown_is_refused(tmp_path, event, cause):
    save_game(duel().start(1), path := tmp_path / "game.ttsave")
    data = json.loads(path.read_text())
    data["steps"][0]["events"].append(event)
    path.write_text(json.dumps(data))
    with pytest.raises(FileError, match=f"step 1: .*{cause}"):
        load_game(path)


def test_a_trailing_comma_is_not_taken_for_a_cut(tmp_path):
    (tmp_path / "a.json").write_text('{"a": 1,\n}')
    with pytest.raises(FileError, match=r"line 1, column 8: .* trailing comma .*; remove it$"):
        read_json(tmp_path / "a.json", 100)


@pytest.mark.parametrize(
    ("text", "kind"),
    [("[[side]]\nruleset = 'ashes'", "encounter"), ("[[member]]", "party"), ("[gear.Rope]", "armoury")],
)
def test_a_file_without_its_top_key_is_still_told_apart(tmp_path, text, kind):
    (tmp_path / "a.toml").write_text(text)
    assert kind_of(tmp_path / "a.toml") == kind
