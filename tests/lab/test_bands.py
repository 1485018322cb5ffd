"""Bands for the figures that have none by default."""

import csv
import json
import math
from math import inf

import pytest
from pytest import approx

from tabletop import Bands, analyze, blank_board, generate, judge, save_report
from tabletop.board import Objective, Rect
from tabletop.lab import annealing
from tabletop.lab.bands import MAIN
from tabletop.lab.measures import measures
from tests.boards import random_board, wall
from tests.lab.test_analysis import field, finding
from tests.lab.test_sides import PARTITION, TOWER

WELL = (Objective("Well", (8, 5.5, 0)),)
ANY = Bands(others=dict.fromkeys(measures(), (0, inf)))


def against(analysis, key, low, high):
    return finding(analysis, key, Bands(others={key: (low, high)}))


def test_a_band_gives_a_verdict_and_changes_no_other_finding():
    analysis = analyze(field())
    above, within, below = (against(analysis, "lanes", *band) for band in ((0, 20), (20, 22), (30, inf)))
    assert [one.tone for one in (above, within, below)] == ["warning", "good", "warning"]
    assert (above.value, above.band) == (approx(math.hypot(19, 9)), (0, 20))
    assert above.text.endswith("Above the band for the longest fire lane: at most 20 in.") and "Break" in above.advice
    assert below.text.endswith("Below the band for the longest fire lane: at least 30 in.") and "lower" in below.advice
    assert within.text.endswith(": 20 in to 22 in.") and not within.advice
    pairs = zip(judge(analysis), judge(analysis, Bands(others={"lanes": (0, 20)})), strict=True)
    assert [old.key for old, new in pairs if old != new] == ["lanes"]


@pytest.mark.parametrize("pieces", [(), TOWER])
def test_every_figure_takes_a_band_and_only_four_have_one_unasked(pieces):
    analysis = analyze(field(*pieces, objectives=WELL), "drill")
    assert tuple(one.key for one in judge(analysis) if one.band) == MAIN
    found = [one for one in judge(analysis, ANY) if one.key not in (*MAIN, "access")]
    assert {one.key for one in found} == set(measures())
    assert all(one.tone == "good" and one.band and one.value is not None for one in found)
    assert all(one.places for one in found if one.value)


def test_a_band_holds_each_sides_number():
    analysis = analyze(field(objectives=WELL))
    for key in ("objective", "objective_exposed"):
        verdicts = [against(analysis, key, *band) for band in ((0, 6), (6, inf), (4, 9))]
        assert [(one.tone, one.value) for one in verdicts[:2]] == [("warning", approx(8.5)), ("warning", approx(4.5))]
        assert verdicts[2].tone == "good"
    lanes = judge(analyze(field(PARTITION)), Bands(others={"side_lanes": (0, 12)}))
    assert {one.side: one.tone for one in lanes if one.key == "side_lanes"} == {"Red": "good", "Blue": "warning"}


def test_no_way_to_an_objective_is_within_no_band():
    blocked = against(analyze(field(PARTITION, objectives=WELL)), "objective", 0, inf)
    assert (blocked.tone, blocked.value) == ("warning", None)


def test_a_count_is_judged_at_nought_and_a_band_can_allow_a_pocket():
    assert against(analyze(field()), "brinks", 1, inf).text.startswith("The board has no brinks. Below")
    parted = analyze(field(PARTITION))
    assert [finding(parted, "pockets").tone, against(parted, "pockets", 0, 1).tone] == ["warning", "good"]


def test_a_band_with_nothing_to_hold_says_so():
    idle = against(analyze(field()), "ranges", 0.5, 1)
    assert idle.tone == "info" and "need a ruleset" in idle.text


def test_coverage_and_sight_lengths_have_places():
    analysis = analyze(field(("woods", Rect(0, 0, 20 / 3, 10 / 6))))
    emptiest, fullest = finding(analysis, "coverage").places
    assert (emptiest.label, fullest.label) == ("Emptiest: 0%", "Most crowded: 50%")
    assert fullest.shape.bounds == approx((0, 0, 20 / 3, 10 / 3))
    assert finding(analysis, "sight_lengths").places[0].shape.length == approx(analysis.glance.sight.median)


@pytest.mark.parametrize("board", [field(wall((0, 5), (20, 5), thickness=10)), random_board(3)])
def test_reports_show_the_band_and_the_verdict(board, tmp_path):
    analysis, bands = analyze(board), Bands(others={**ANY.others, "Brinks": (900, inf)})
    for suffix in ("json", "csv", "html"):
        save_report(tmp_path / f"r.{suffix}", analysis, bands=bands)
    report = json.loads((tmp_path / "r.json").read_text())
    number, brinks = next((n, one) for n, one in enumerate(report["findings"], 1) if one["key"] == "brinks")
    assert report["bands"]["brinks"] == brinks["band"] == [900, None] and brinks["tone"] == "warning"
    rows = dict(csv.reader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines()))
    assert [rows[f"findings.{number}.{key}"] for key in ("band.1", "band.2", "tone")] == ["900", "", "warning"]
    page = (tmp_path / "r.html").read_text()
    assert "Below the band for brinks: at least 900." in page and 'alt="Wall terrain on the board"' in page


@pytest.mark.parametrize(
    ("key", "band", "cause"),
    [
        ("lane", (0, 1), "did you mean 'lanes'"),
        ("gap", (0, 1), "always has a band"),
        ("vantages", (0, 60), "from 0 to 1"),
        ("lanes", (9, 3), "lower number"),
        ("lanes", (0, math.nan), "lower number"),
        ("lanes", (inf, inf), "lower number"),
    ],
)
def test_a_bad_band_is_refused(key, band, cause):
    with pytest.raises(ValueError, match=cause):
        Bands(others={key: band})


def test_the_mix_has_a_finding_and_each_kind_takes_a_band():
    analysis = analyze(field(("woods", Rect(0, 0, 6, 5)), ("woods", Rect(8, 0, 2, 5)), ("water", Rect(12, 0, 2, 5))))
    mix = finding(analysis, "mix")
    assert mix.text == "The commonest kind of terrain is woods, at 80% of it all. Of the board: woods 20%, water 5%."
    assert [(one.label, one.shape.area) for one in mix.places] == [("woods 20%", 30), ("water 5%", 10)]
    assert (mix.tone, against(analysis, "mix", 0, 0.5).tone) == ("info", "warning")
    woods, walls = against(analysis, "mix.woods", 0, 0.1), against(analysis, "mix.wall", 0.01, 1)
    assert (woods.tone, woods.value, [one.shape.area for one in woods.places]) == ("warning", approx(0.2), [30, 10])
    assert (walls.tone, walls.value, walls.advice) == ("warning", 0, "Add more of that kind.")
    zones = [one for one in judge(analysis, Bands(others={"side_mix.woods": (0.1, 1)})) if one.key == "side_mix.woods"]
    assert [(one.side, one.value, one.tone) for one in zones] == [("Red", 0.5, "good"), ("Blue", 0, "warning")]


def test_each_sides_exposure_and_cover_take_bands():
    def judged(key, *pieces):
        return [one for one in judge(analyze(field(*pieces)), Bands(others={key: (0, 0.6)})) if one.key == key]

    # Red's half has 60 cells that see 30% of the ground, and 40 that see the other 70%.
    red, blue = judged("side_exposure", PARTITION)
    assert [(one.value, one.tone) for one in (red, blue)] == [(approx(0.46), "good"), (approx(0.7), "warning")]
    assert blue.text.startswith("In Blue's part of the board, a figure is seen from 70% of the ground on average.")
    assert blue.places[0].shape.bounds == (10, 0, 20, 10)
    red, blue = judged("side_cover", ("woods", Rect(10, 0, 10, 10)))
    assert [(one.value, one.tone) for one in (red, blue)] == [(0, "good"), (1, "warning")]


def test_bands_come_back_from_json():
    bands = Bands((0.1, 0.2), (0, 1), 0.5, 9, {"lanes": (3, inf), "mix.woods": (0.1, inf)})
    assert Bands.from_json(json.loads(json.dumps(bands.to_json()))) == bands


def test_the_search_steers_by_the_mix_and_owns_up_to_a_band_that_it_misses(monkeypatch):
    monkeypatch.setattr(annealing, "TRIES", 60)

    def searched(**others):
        bands = Bands((0, 1), (0, 1), 0, 100, {key.replace("_", "."): band for key, band in others.items()})
        return generate(blank_board((30, 22), objectives=0), theme="outpost", symmetry="none", bands=bands)

    wooded, bare = searched(mix_woods=(0.12, 1)), searched(mix_woods=(0, 0))
    assert wooded.within_bands and analyze(wooded.board).survey.mix["woods"] >= 0.12
    assert bare.within_bands and all(piece.kind != "woods" for piece in bare.board.pieces)
    assert [one.key for one in searched(lanes=(0, 1)).findings if one.tone == "warning"] == ["lanes"]
