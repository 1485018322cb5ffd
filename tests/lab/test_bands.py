"""Bands for the figures that have none by default."""

import csv
import json
import math
from math import inf

import pytest
from pytest import approx

from tabletop import Bands, analyze, generate, judge, save_report
from tabletop.board import Objective, Rect
from tabletop.lab import search
from tabletop.lab.findings import AIMED_AT
from tabletop.lab.measures import MEASURES
from tests.boards import random_board, wall
from tests.lab.test_analysis import field, finding
from tests.lab.test_sides import PARTITION, TOWER

WELL = (Objective("Well", (8, 5.5, 0)),)
ANY = Bands(others=dict.fromkeys(MEASURES, (0, inf)))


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
    assert tuple(one.key for one in judge(analysis) if one.band) == AIMED_AT
    found = [one for one in judge(analysis, ANY) if one.key not in (*AIMED_AT, "access")]
    assert {one.key for one in found} == set(MEASURES)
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
    assert finding(analysis, "sight_lengths").places[0].shape.length == approx(analysis.sight.median)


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
    assert "Below the band for brinks: at least 900." in (tmp_path / "r.html").read_text()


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


def test_the_search_answers_for_its_own_four_alone(monkeypatch):
    monkeypatch.setattr(search, "TRIES", 5)
    bands = Bands((0, 1), (0, 1), 0, 100, {"uneven_cover": (0.9, 1)})
    assert generate(search.blank_board((30, 22), "ends", 0), bands=bands).within_bands
