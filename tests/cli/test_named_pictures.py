"""A stranger's files, lying beside the user's photograph and naming it. It goes into nothing until it is chosen."""

import base64
import hashlib
import io
import json
import pickle
import re

import pytest
from PIL import Image

from tabletop import (
    FileError,
    choose_pictures,
    encounter_from_game,
    import_uvtt,
    load_encounter,
    load_game,
    load_map,
    save_encounter,
    save_game,
    save_map,
    withheld_pictures,
)
from tabletop.client.editor.copies import read_copy, write_copy
from tabletop.client.recovery import Lost
from tabletop.lab.playtest import Playtest, play_all
from tabletop.render.printing import tiled
from tabletop.render.setup_sheet import setup_sheet
from tests.cli.test_strangers import run
from tests.client.driving import Driver


def png(colour):
    Image.new("RGB", (16, 16), colour).save(file := io.BytesIO(), "png")
    return file.getvalue()


PHOTO = png("magenta")
DIGEST = hashlib.sha256(PHOTO).hexdigest()
MAP = 'size = [10, 10]\n\n[picture]  # mine\nfile = "photo.png"\n'
FIGHT = """ruleset = "ashes"
side = [{ name = "Red" }, { name = "Blue" }]
victory = { rounds = 1 }
"""
FIGURES = """[[figure]]
side = "Blue"
changes = { base = 1 }
at = [8, 8]
[[figure]]
side = "Red"
changes = { base = 3 }
at = [2, 2]
"""
ROUTES = {
    "a map file": FIGHT + 'map = "map.toml"\n' + FIGURES,
    "its own map": FIGHT + 'map = { size = [10, 10], picture = { file = "photo.png" } }\n' + FIGURES,
    "a token": FIGHT + "map = { size = [10, 10] }\n" + FIGURES + 'picture = "photo.png"\n',
}
each_route = pytest.mark.parametrize("route", ROUTES)


@pytest.fixture
def downloads(tmp_path):
    (folder := tmp_path / "downloads").mkdir()
    (folder / "photo.png").write_bytes(PHOTO)
    (folder / "map.toml").write_text(MAP)
    (folder / "crypt.uvtt").write_text(json.dumps({"resolution": {"map_size": {"x": 9, "y": 9}}, "image": "photo.png"}))
    for route, text in ROUTES.items():
        (folder / f"{route}.toml").write_text(text)
    return folder


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def gives_away(folder):
    """Whether anything there holds the photograph, its digest or its place."""
    marks = (PHOTO, base64.b64encode(PHOTO)[:80], base64.urlsafe_b64encode(PHOTO)[:80], DIGEST.encode(), b"downloads")
    return any(mark in path.read_bytes() for path in folder.rglob("*.*") for mark in marks)


def shows_photo(data):
    colours = Image.open(io.BytesIO(data)).convert("RGB").getcolors(1 << 24)
    return sum(count for count, (r, g, b) in colours if min(r, b) > 200 and g < 40) > 500


def pictures_of(setup):
    return [*setup.pictures.values(), *([setup.board.picture.data] if setup.board.picture else [])]


def on_another_computer(monkeypatch, tmp_path):
    monkeypatch.setenv("TABLETOP_HOME", str(tmp_path / "their home"))


@each_route
@pytest.mark.parametrize("chosen", [False, True])
def test_saves_and_copies_show_it_here_and_hold_it_only_if_chosen(downloads, out, tmp_path, monkeypatch, route, chosen):
    encounter = pickle.loads(pickle.dumps(load_encounter(downloads / f"{route}.toml")))
    session = encounter.start(1)
    assert [picture.path for picture in withheld_pictures(session)] == [(downloads / "photo.png").resolve()]
    if chosen:
        choose_pictures(session)
    save_game(session, out / "game.ttsave")
    save_game(load_game(out / "game.ttsave"), out / "again.ttsave")
    save_encounter(encounter, out / "copy.toml")
    save_encounter(load_encounter(out / "copy.toml"), out / "copy.toml")
    save_encounter(encounter_from_game(load_game(out / "again.ttsave").game), out / "later.toml")

    def setups():
        return [load_game(out / "again.ttsave").game.setup, *(load_encounter(p).game.setup for p in out.glob("*.toml"))]

    assert gives_away(out) == chosen
    assert [(pictures_of(setup), not withheld_pictures(setup)) for setup in setups()] == [([PHOTO], chosen)] * 3
    on_another_computer(monkeypatch, tmp_path)
    assert [pictures_of(setup) for setup in setups()] == [[PHOTO] * chosen] * 3


def test_a_save_opens_without_a_withheld_picture_that_has_gone(downloads, out):
    save_game(load_encounter(downloads / "a map file.toml").start(1), out / "game.ttsave")
    (downloads / "photo.png").write_text("Something else")
    assert "map, picture: it was left out" in run("check", out / "game.ttsave").output


@pytest.mark.parametrize("name", ["photo.png", "local:../../downloads/photo.png"])
def test_a_save_names_no_file(downloads, name):
    save_game(load_encounter(downloads / "a token.toml").start(1), path := downloads / "game.ttsave")
    data = json.loads(path.read_text())
    for changes in ({"local_pictures": {"photo.png": name}}, {"map": data["map"] | {"picture": {"file": name}}}):
        path.write_text(json.dumps(data | changes))
        with pytest.raises(FileError, match="can't name a picture file"):
            load_game(path)


@pytest.mark.parametrize(("digest", "proven"), [(f" {DIGEST.upper()} ", True), ("0" * 64, False), ("", False)])
def test_only_the_right_digest_shows_that_the_author_had_it(downloads, digest, proven):
    (downloads / "map.toml").write_text(f'{MAP}sha256 = "{digest}"')
    (downloads / "a token.toml").write_text(f'{ROUTES["a token"]}picture_sha256 = "{digest}"')
    for subject in (load_map(downloads / "map.toml"), load_encounter(downloads / "a token.toml")):
        assert len(withheld_pictures(subject)) == (not proven)


def test_a_digest_of_the_wrong_form_is_a_fault(downloads):
    (downloads / "map.toml").write_text(f'{MAP}sha256 = "abc"')
    with pytest.raises(FileError, match="line 5, picture, sha256: must be the picture's SHA-256"):
        load_map(downloads / "map.toml")


def test_saving_in_place_keeps_its_name_and_records_only_a_choice(downloads):
    before = set(downloads.iterdir())
    for path, load, save in (
        (downloads / "its own map.toml", load_encounter, save_encounter),
        (downloads / "a token.toml", load_encounter, save_encounter),
        (downloads / "map.toml", load_map, save_map),
    ):
        save(subject := load(path), path)
        assert '"photo.png"' in path.read_text() and DIGEST not in path.read_text()
        choose_pictures(subject)
        save(subject, path)
        assert DIGEST in path.read_text() and not withheld_pictures(load(path))
    assert set(downloads.iterdir()) == before and "# mine" in (downloads / "map.toml").read_text()


def test_a_copy_for_recovery_does_not_choose_it(downloads, out):
    write_copy(board := load_map(downloads / "map.toml"), None, out / "work.json")
    recovered = read_copy(Lost("map", "", out / "work.json", 0)).board
    assert recovered == board and withheld_pictures(recovered) and not gives_away(out)


def test_a_universal_vtt_file_holds_its_picture_or_merely_names_it(downloads, out):
    result = run("import", downloads / "crypt.uvtt", "-o", out / "crypt.toml")
    assert "photo.png is named without its SHA-256" in result.output and not gives_away(out)
    run("import", downloads / "crypt.uvtt", "-o", out / "chosen.toml", "--with-pictures")
    assert (out / "chosen.png").read_bytes() == PHOTO and not withheld_pictures(load_map(out / "chosen.toml"))
    held = {"resolution": {"map_size": {"x": 9, "y": 9}}, "image": base64.b64encode(PHOTO).decode()}
    (downloads / "crypt.uvtt").write_text(json.dumps(held))
    assert not withheld_pictures(import_uvtt(downloads / "crypt.uvtt")[0])


@pytest.mark.parametrize("name", ["map", "a token"])
def test_a_render_says_what_it_left_out(downloads, out, name):
    for options in ([], ["--with-pictures"]):
        result = run("render", downloads / f"{name}.toml", "-o", out / "a.png", "--width", 300, "--force", *options)
        assert shows_photo((out / "a.png").read_bytes()) == bool(options) == ("--with-pictures" not in result.output)
    assert "--with-pictures" in run("check", downloads / f"{name}.toml").output


@pytest.mark.parametrize("print_", [tiled, setup_sheet])
def test_a_print_leaves_it_out(downloads, print_):
    def printed():
        pdf = print_(board).finish()
        return any(shows_photo(b"\xff\xd8\xff" + page) for page in pdf.split(b"\xff\xd8\xff")[1:])

    board = load_map(downloads / "map.toml")
    assert not printed()
    choose_pictures(board)
    assert printed()


@pytest.mark.parametrize("options", [[], ["--with-pictures"]])
def test_playtests_keep_it_out_of_their_saves(downloads, out, options):
    result = run("simulate", downloads / "a token.toml", "--games", 1, "--jobs", 1, "--save", out, *options)
    assert result.exit_code == 0 and gives_away(out) == bool(options) == ("--with-pictures" not in result.output)


@pytest.mark.parametrize(
    ("name", "command"),
    [("map", "edit"), ("a token", "edit"), ("its own map", "play")],
    ids=["editor", "staging", "game"],
)
def test_the_window_asks_before_saving_it(downloads, out, name, command):
    d = Driver()
    d.frames()
    d.app.open(downloads / f"{name}.toml", command)
    d.frames(3)
    assert not d.sees("photo.png")
    for answer, included in (("Leave it out", False), ("Include it", True)):
        d.app.dialogs.clear()
        if command == "play":
            d.screen.menus.save_as()
            d.frames(3)
            assert d.sees("photo.png") and d.sees("the save still shows it, on this computer only")
            d.click(answer)
        else:
            d.key("ctrl+shift+s")
        d.fill("File name", str(out / answer))
        d.key("enter")
        if command != "play":
            assert d.sees(f"anyone who gets the {'map' if name == 'map' else 'encounter'} can see it")
            assert d.sees("photo.png") and not any(out.glob(f"{answer}*"))
            d.click(answer)
        assert any(out.glob(f"{answer}.t*")) and gives_away(out) == included
    d.key("ctrl+s")
    assert not d.has("Include it")
    d.app.close()


@pytest.mark.parametrize("options", [[], ["--with-pictures"]])
def test_a_report_leaves_it_out(downloads, out, options):
    result = run("analyze", downloads / "map.toml", "-o", out / "report.html", *options)
    drawn = re.findall(r"image/jpeg;base64,([\w+/=]+)", (out / "report.html").read_text("utf-8"))
    assert drawn and any(shows_photo(base64.b64decode(data)) for data in drawn) == bool(options)
    assert ("--with-pictures" in result.output) != bool(options)


def test_a_generated_layout_leaves_it_out(downloads, out):
    (downloads / "map.toml").write_text(MAP.replace("10, 10", "16, 16"))
    result = run("generate", "--from", downloads / "map.toml", "-o", out / "layout.toml")
    assert result.exit_code == 0 and not gives_away(out) and "--with-pictures" in result.output


@each_route
@pytest.mark.parametrize("save", [False, True])
def test_a_cluster_is_sent_no_unchosen_picture_and_still_plays(downloads, route, save):
    packed = Playtest(load_encounter(downloads / f"{route}.toml")).packed(save, shared=True)
    assert PHOTO not in packed
    (game,) = play_all([packed], [1], save, jobs=1)
    assert not game.error
