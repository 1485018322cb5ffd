"""The lab, by mouse, in the editor."""

import json
import math
import socket
import time
from dataclasses import replace

import pygame
import pytest

from tabletop import Bands, Piece, load_game, save_map
from tabletop.board import Rect
from tabletop.client.editor.screen import EditorScreen
from tabletop.client.lab.settings import Settings
from tabletop.client.lab.watch import Watch
from tabletop.client.play.marks import side_index
from tabletop.client.preferences import Preferences
from tabletop.client.replay import ReplayScreen
from tabletop.lab.arranging import Arranger, encounter_for
from tabletop.paths import user_folder
from tabletop.render.colours import side_style
from tabletop.render.scene import zone_side
from tests.client.driving import Driver
from tests.lab.test_playtests import MIRRORED

STATUE = Piece.of("statue", "block", Rect(7, 1, 2, 2), pinned=True)
BOARD = replace(MIRRORED, size=(20, 14), pieces=(*MIRRORED.pieces, STATUE))


@pytest.fixture
def d():
    driver = Driver()
    driver.show(screen := EditorScreen(driver.app, lab=True, board=BOARD))
    yield driver
    screen.lab.close()


def wait(d, condition):
    d.until(lambda: condition() or time.sleep(0.1), most=900)


def test_findings_follow_the_board_and_the_bands_and_are_saved(d):
    screen = d.screen
    wait(d, lambda: d.sees("Terrain covers 1."))
    screen.bench.edit("Add", replace(BOARD, pieces=(STATUE, Piece.of("wood", "woods", Rect(10, 0, 4, 13)))), ())
    wait(d, lambda: d.sees("Terrain covers 20.0% of the board, within"))
    wait(d, lambda: screen.lab.watch.analysis)

    def picture():
        d.move((5, 5))
        return pygame.image.tobytes(d.ui.surface.subsurface(screen.bench.view.camera.viewport), "RGB")

    before = picture()
    d.click("Finding: gap")
    assert picture() != before
    before = picture()
    d.choose("Seen from", "Blue's zone")
    assert picture() != before and d.sees("The share of that zone")
    d.click("Bands, base and ruleset")
    d.fill("Least coverage", "25")
    d.key("return")
    assert d.sees("below the band of 25% to 35%")
    d.click("Save the report…")
    d.click("The numbers (JSON)")
    d.click("Save")
    wait(d, lambda: any(user_folder("reports").glob("*.json")))
    report = json.loads(next(user_folder("reports").glob("*.json")).read_text())
    assert (report["coverage"], report["bands"]["coverage"]) == (0.2, [0.25, 0.35])


def test_another_figure_is_given_a_band_and_loses_it(d):
    watch = d.screen.lab.watch
    d.screen.bench.edit("Unit", replace(BOARD, unit="cm"), ())
    wait(d, lambda: watch.analysis and watch.board.unit == "cm")

    def lanes():
        return next(one for one in watch.findings if one.key == "lanes")

    d.click("Bands, base and ruleset")
    d.choose("Add a band", "The longest fire lane")
    d.fill("Most: the longest fire lane", "25,4")
    assert (lanes().band, lanes().tone) == ((0, 10), "warning") and "at most 25.4 cm" in lanes().text
    d.fill("Least coverage", "25")
    d.fill("Most: the longest fire lane", "far")
    assert lanes().band == (0, 10)
    d.fill("Least: the longest fire lane", "50.8")
    assert lanes().band == (20, 20)
    d.fill("Most: the longest fire lane", "")
    assert (lanes().band, lanes().tone) == ((20, math.inf), "good")
    d.click("Remove the band for the longest fire lane")
    assert (lanes().band, lanes().tone) == (None, "info") and watch.bands.coverage == (0.25, 0.35)


def test_slower_findings_stay_listed_and_marked_until_they_catch_up(d):
    watch = d.screen.lab.watch
    wait(d, lambda: watch.analysis)
    before = {one.key: one for one in watch.findings}
    assert not watch.pending and not d.sees("Working out")
    d.screen.bench.edit("Add", replace(BOARD, pieces=(Piece.of("bar", "wall", Rect(10, 0, 0.2, 14)),)), ())
    # No time passes in these frames, so the board never counts as still.
    d.until(lambda: watch.glance.board == d.screen.board or time.sleep(0.01), seconds=0)
    found = {one.key: one for one in watch.findings}
    assert found["lanes"].value < before["lanes"].value and found["mix"].text != before["mix"].text
    assert found["vantages"] == before["vantages"] and "vantages" in watch.pending and "lanes" not in watch.pending
    assert d.sees("Working out the grey findings")
    wait(d, lambda: not watch.pending)
    assert any(one.key == "pockets" for one in watch.findings) and not d.sees("Working out")


def test_bands_base_and_ruleset_are_remembered(d):
    d.click("Bands, base and ruleset")
    d.fill("Least coverage", "25")
    d.choose("Add a band", "Woods terrain on the board")
    d.fill("Least: woods terrain on the board", "5")
    d.fill("Base", "50")
    d.choose("Ruleset", "Dies Irae")
    again = Driver()
    lab = again.show(EditorScreen(again.app, lab=True, board=BOARD)).lab
    assert lab.watch.bands == Bands((0.25, 0.35), others={"mix.woods": (0.05, 1)})
    assert (lab.watch.base, lab.watch.ruleset) == (pytest.approx(50 / 25.4), "dies-irae")
    again.click("Bands, base and ruleset")
    again.click("Reset")
    lab.close()
    assert Bands.from_json(Preferences.load().extra["lab"]["bands"]) == Bands()


@pytest.mark.parametrize(
    "kept", [7, {"bands": []}, {"bands": {"gap": 1}}, {"bands": Bands().to_json(), "ruleset": "ashes", "base": 1e308}]
)
def test_spoiled_settings_give_way_to_the_usual_ones(kept):
    watch = Watch()
    Settings(Preferences(extra={"lab": kept}), watch)
    assert (watch.bands, watch.base) == (Bands(), Watch().base)


def test_a_playtest_on_a_cluster(d):
    distributed = pytest.importorskip("distributed")
    d.click("Playtest")
    d.fill("Games", "2")
    d.fill("Scheduler", "club")
    assert "host:port" in d.refusal("Play 2 games")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        d.fill("Scheduler", f" {cluster.scheduler_address} ")
        d.click("Play 2 games")
        wait(d, lambda: d.has("Play 2 games"))
        assert cluster.scheduler.n_tasks == 2 and d.sees("Red won")


def test_a_cluster_without_its_extra_says_what_to_install(d, tmp_path, monkeypatch):
    (tmp_path / "distributed.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)  # the playtest's process inherits the path
    d.click("Playtest")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        d.fill("Scheduler", f"127.0.0.1:{unanswered.getsockname()[1]}")
        d.click("Play 100 games")
        wait(d, lambda: d.sees("dask[distributed]"))


def test_each_side_has_findings_of_its_own(d):
    wait(d, lambda: d.screen.lab.watch.analysis)
    d.hover("Finding: gap")
    d.wheel(-60)
    d.until(lambda: d.has("Finding: side_ground Blue"))
    assert d.sees("FOR BLUE") and d.sees("The longest fire lane out of Blue's zone")


def test_a_saved_page_can_be_opened(d, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    opened = []
    wait(d, lambda: not d.refusal("Save the report…"))
    d.click("Save the report…")
    d.click("A page with pictures (HTML)")
    d.click("Save", -1)
    wait(d, lambda: d.has("Open it"))
    d.click("Open it")
    wait(d, lambda: opened)
    assert opened == [page.as_uri() for page in user_folder("reports").glob("*.html")]


def test_the_figures_stay_in_view_beside_the_palette_until_they_are_dismissed(d):
    d.click("Palette")
    d.screen.bench.edit("Add", replace(BOARD, pieces=(STATUE, Piece.of("wood", "woods", Rect(10, 0, 4, 13)))), ())
    wait(d, lambda: d.sees("20.0%"))
    d.click("Stop measuring")
    assert d.screen.lab is None and not d.sees("20.0%")
    d.click("Lab")
    assert d.sees("Terrain covers 20.0%")


@pytest.mark.parametrize("reversed_order", [False, True])
def test_red_is_red_whichever_side_goes_first(reversed_order):
    game = Arranger(encounter_for(BOARD, None)).game(1, False, reversed_order)
    for side in ("Red", "Blue"):
        zone = next(zone for zone in BOARD.zones if zone.side.casefold() == side.casefold())
        assert side_style(side_index(game, side)).name == side.lower()
        assert zone_side(BOARD, list(game.setup.by_name), zone) == side_index(game, side)


def test_a_playtest_and_its_replay(d):
    lab = d.screen.lab
    d.click("Playtest")
    d.click("Games")
    d.type("2")  # and straight on to the button, which must not change under the press
    d.click("Play 2 games")
    wait(d, lambda: d.has("Play 2 games"))
    game = lab.playtests.results.played[1]
    assert d.sees("Red won") and not game.error
    d.hover("Play 2 games")
    d.wheel(-20)
    d.click("Save game 2")
    d.click("Save", -1)
    wait(d, lambda: any(user_folder("saves").glob("*game 2.ttsave")) and not d.refusal("Save game 2"))
    assert load_game(next(user_folder("saves").glob("*game 2.ttsave"))).dice.seed == game.seed
    wait(d, lambda: not d.refusal("Save the report…"))
    d.click("Save the report…")
    d.click("A row for each game (CSV)")
    d.click("Save", -1)
    wait(d, lambda: any(user_folder("reports").glob("*games.csv")))
    assert str(game.seed) in next(user_folder("reports").glob("*.csv")).read_text().splitlines()[2]
    d.click("Game 2")
    wait(d, lambda: isinstance(d.screen, ReplayScreen))
    assert d.screen.session.game.round >= game.rounds and d.screen.session.dice.seed == game.seed
    d.app.pop()


def test_a_found_layout_keeps_pinned_pieces_and_is_one_edit(d):
    draft = d.screen.bench.draft
    d.click("Generate")
    d.click("Find a layout")
    wait(d, lambda: (d.has("Figure: gap") and d.sees("THE BEST SO FAR")) or draft.board != BOARD)
    if d.has("Stop"):
        d.click("Stop")
        d.click("Use the best found")
    assert STATUE in draft.board.pieces and MIRRORED.pieces[0] not in draft.board.pieces
    d.key("ctrl+z")
    assert draft.board == BOARD


def test_a_chosen_collection_is_named_and_can_be_changed_for_another(d):
    d.click("Generate")
    for name in ("attic.toml", "club.toml"):
        (user_folder("maps") / name).write_text('[[piece]]\npalette = "Small ruin"\ncount = 2\n')
        d.choose("Pieces to use", "A collection file…")
        d.fill("File name", name)
        d.click("Open")
        assert d.sees(name) and not d.has("File name")


def test_a_compared_map_of_the_same_name_goes_by_its_file(d):
    save_map(BOARD, user_folder("maps") / "before.toml")
    d.click("Playtest")
    d.click("Compare with a map…")
    d.until(lambda: d.has(BOARD.name))
    d.click(BOARD.name)
    assert d.has("Against before.toml")
    d.fill("Games", "1")
    d.click("Play 1 game")
    wait(d, lambda: d.has("Play 1 game"))
    d.hover("Play 1 game")
    d.wheel(-40)
    d.click("Game 1", -1)
    wait(d, lambda: isinstance(d.screen, ReplayScreen))
    assert d.screen.session.game.setup.board.name == "before.toml"
    d.app.pop()
