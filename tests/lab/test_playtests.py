import os
import time
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from tabletop import FileError, Playtest, PlaytestJob, load_encounter, load_game, save_report, simulate
from tabletop.board import Rect, Zone
from tabletop.files.encounter_format import FigureEntry, Plan, SideEntry, VictoryEntry
from tabletop.files.encounters import Encounter, shipped_encounters
from tabletop.lab.arranging import Arranger, can_swap, encounter_for
from tabletop.lab.background import Worker
from tabletop.lab.grid import Grid
from tabletop.lab.playtest import Played
from tabletop.lab.results import Results, Share
from tests import drill
from tests.boards import board_of, wall

ZONES = (Zone("Red", Rect(0, 0, 4, 10)), Zone("Blue", Rect(16, 0, 4, 10)))
MIRRORED = replace(board_of(wall((10, 4), (10, 6)), size=(20, 10)), zones=ZONES)


def duel(board=MIRRORED, red=None, **plan):
    figures = [FigureEntry(side="Red", profile="Cadet", at=(2, 2), changes=red or {})]
    figures += [FigureEntry(side="Blue", profile="Cadet", at=(18, 2))]
    sides = (SideEntry(name="Red"), SideEntry(name="Blue"))
    return Encounter(Plan(**({"ruleset": "drill", "map": "", "side": sides, "figure": figures} | plan)), board)


def finish(job):
    deadline = time.monotonic() + 120
    while job.poll():
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return job.results


def test_the_wilson_interval():
    assert (Share.among(50, 100).low, Share.among(0, 10).high) == (0.4038, 0.2775)


def tallied(winners):
    results = Results(Playtest(duel()))
    for number, winner in enumerate(winners):
        results.add(Played(number + 1, 0, bool(number % 2), False, winner=winner, first="Red", rounds=3))
    return results


@pytest.mark.parametrize(
    ("red", "blue", "tone", "start"),
    [
        (4, 0, "info", "A lean that may be chance"),
        (7, 1, "info", "A lean that may be chance"),
        (5, 3, "info", "Too few games to tell"),
        (61, 39, "info", "A lean that may be chance"),
        (63, 37, "warning", "Red's force is the stronger: Red won 63% (53% to 72%) of 100 decided games."),
        (52, 48, "good", "Neither force has an edge"),
    ],
)
def test_an_edge_is_claimed_only_past_chance(red, blue, tone, start):
    found = next(one for one in tallied(["Red"] * red + ["Blue"] * blue).findings() if one.key == "forces")
    assert found.tone == tone and found.text.startswith(start)


@pytest.mark.parametrize(
    ("games", "drawn", "words"),
    [
        (2, 2, "up 100 points, but 2 games are too few"),
        (8, 3, "up 38 points, but 8 games are too few"),
        (8, 0, "the same, but 8 games are too few"),
        (80, 3, "up 4 points (± 7), which may be chance"),
        (80, 30, "up 38 points (± 14) over 80 games, which is more than chance"),
    ],
)
def test_a_change_is_claimed_only_past_chance(games, drawn, words):
    results = tallied(["Red"] * games)
    results.against = tallied([""] * drawn + ["Red"] * (games - drawn))
    assert words in next(one.text for one in results.comparison() if one.key == "draws")
    assert all(change["margin"] > 0 for change in results.differences().values())


def test_a_walk_marks_each_cell_once_and_a_climb_one():
    grid = Grid.over((4, 2))
    assert grid.cells_along([(0.5, 1.5, 0), (2.5, 1.5, 0), (1.5, 1.5, 0)]).tolist() == [4, 5, 6]
    assert grid.cells_along([(3.5, 0.5, 0), (3.5, 0.5, 3)]).tolist() == [3]


def test_a_mirrored_board_comes_out_even():
    results = simulate(duel(), 120, 1, jobs=1)
    assert results.games == sum(results.wins.values()) + results.draws == 120
    assert not any(share.uneven for share in (results.forces["Red"], results.ends["Red"], results.going_first))
    assert {(game.swapped, game.first) for game in results.played} == {(s, f) for s in (0, 1) for f in ("Red", "Blue")}


def test_lopsided_forces_are_told_from_lopsided_terrain():
    forces = simulate(duel(red={"lives": 4}), 60, jobs=1)
    assert forces.forces["Red"].low > 0.5 and not forces.ends["Red"].uneven
    # Each is glazed into its own end, and only one end has cover.
    glass = [wall((x, 0), (x, 10), kind="window") for x in (2.8, 17.2)]
    board = replace(board_of(*glass, wall((2.8, 0), (2.8, 10), height=0.9), size=(20, 10)), zones=ZONES)
    cadets = [
        FigureEntry(side=s, profile="Cadet", at=(x, 2), changes={"aim": 6}) for s, x in (("Red", 2), ("Blue", 18))
    ]
    terrain = simulate(duel(board, figure=cadets), 20, jobs=1)
    assert terrain.ends["Red"].low > 0.5 and not terrain.forces["Red"].uneven
    assert "favours Red's end" in terrain.findings()[0].text
    assert np.nansum(terrain.heat("deaths")[:, 17:]) == approx(terrain.a_game("deaths"))


def test_a_mission_is_played_as_staged_and_allies_win_together():
    assert not Playtest(duel(victory=VictoryEntry(rounds=2, on_time="Red"))).swaps
    encounter = duel(side=(SideEntry(name="Red", team="a"), SideEntry(name="Blue"), SideEntry(name="Gold", team="a")))
    results = simulate(encounter, 6, jobs=1)
    assert list(results.wins) == ["Red & Gold", "Blue"] and sum(results.wins.values()) + results.draws == 6
    with pytest.raises(FileError, match="two opposed sides"):
        Playtest(encounter, swap=True)


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_everyone_fits_after_changing_ends(path):
    encounter = load_encounter(path)
    game = Arranger(encounter).game(1, can_swap(encounter.game.setup), True)
    assert {*game.standing()} == {*encounter.game.standing()}
    assert all(game.field.fits(figure, game.body(figure)) for figure in game.standing())


def test_stock_forces_deploy_afresh_in_the_other_zone():
    arranger = Arranger(encounter_for(MIRRORED, "drill"))
    games = [arranger.game(seed, True, False) for seed in range(3)]
    places = [tuple(game.body(figure) for figure in game.standing("Red")) for game in games]
    assert len({*places}) == 3 and all(body.x > 16 for bodies in places for body in bodies)
    assert all(game.field.fits(figure, game.body(figure)) for game in games for figure in game.standing())


def test_a_failure_is_never_a_draw(monkeypatch):
    def wound(game, target, hits):
        raise KeyError("boom")

    monkeypatch.setattr(drill, "wound", wound)
    report = simulate(duel(), 3, jobs=1).to_json()
    assert (report["games"], report["draws"], report["wins"]) == (3, 0, {"Red": 0, "Blue": 0})
    assert len({failure["seed"] for failure in report["failures"]}) == 3 and "boom" in report["failures"][0]["error"]


def test_jobs_and_saving_change_nothing(tmp_path):
    encounter = load_encounter(next(path for path in shipped_encounters() if path.stem == "pump-house"))
    alone = simulate(encounter, 4, 7, jobs=1)
    job = PlaytestJob(encounter, 4, 7, jobs=2, save=tmp_path, gentle=False)
    assert finish(job).to_json() == alone.to_json() and not job.error and not alone.failures
    saved = [load_game(path).outcome.winners for path in sorted(tmp_path.glob("*.ttsave"))]
    assert saved == [(game.winner,) * bool(game.winner) for game in alone.played]


def test_two_layouts_meet_the_same_seeds(tmp_path):
    renamed = replace(MIRRORED, zones=(replace(ZONES[0], side="West"), replace(ZONES[1], side="East")))
    results = simulate(MIRRORED, 4, ruleset="drill", against=renamed, jobs=1)
    assert results.against.wins == results.wins and results.differences()["rounds"]["change"] == 0
    save_report(tmp_path / "games.csv", results=results)
    save_report(tmp_path / "games.html", results=results)
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 9
    assert (tmp_path / "games.html").read_text().count("Where figures walk</b>") == 2


def test_a_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        far = simulate(duel(), 8, scheduler=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks >= 8
    assert far.to_json() == simulate(duel(), 8, jobs=1).to_json()


def test_cancelling_keeps_the_games_so_far_and_leaves_no_process():
    psutil = pytest.importorskip("psutil")
    before = {*psutil.Process().children(recursive=True)}
    job = PlaytestJob(duel(), 100_000, jobs=2, gentle=False)
    while job.poll() and job.done < 4:
        time.sleep(0.02)
    started = {*psutil.Process().children(recursive=True)} - before
    job.cancel()
    assert len(started) >= 3 and not job.poll() and 4 <= job.results.games < 100_000
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in psutil.wait_procs(started, timeout=10)[1])


def test_a_worker_outlives_an_error_and_reports_a_crash():
    worker = Worker()
    for task, error in (((range, "x"), "integer"), ((os._exit, 1), "unexpectedly"), ((range, 3), "")):
        worker.run(*task)
        found = []
        while worker.busy:
            found += worker.poll()
            time.sleep(0.01)
        assert error in worker.error
    worker.close()
    assert found == [0, 1, 2] and not worker.error
