"""Each side's own figures, on a 20 × 10 board with a 4 in zone at each end."""

import math

import numpy as np
import pytest
from pytest import approx

from tabletop import analyze, judge, save_report
from tabletop.board import Rect, Zone
from tabletop.lab import sides
from tabletop.lab.figures import analysis_json
from tests.boards import wall
from tests.lab.test_analysis import ZONES, field

PARTITION = wall((6, 0), (6, 10), thickness=0.2)
TOWER = ("floor", Rect(7, 3, 2, 2), {"elevation": 2.8}), ("ladder", Rect(9, 3.5, 0.4, 1), {"height": 3})


def both(*pieces, **changes):
    return analysis_json(analyze(field(*pieces, **changes)))["sides"].values()


def test_lanes_and_heat_stop_at_a_wall():
    analysis = analyze(field(PARTITION))
    red, blue = analysis_json(analysis)["sides"].values()
    for key in ("fire_lanes_out", "fire_lanes_in"):
        assert [red[key][0]["length"], blue[key][0]["length"]] == approx(np.hypot([5, 13], 9), abs=1e-3)
    assert red["fire_lanes_out"][0]["from"][0] == red["fire_lanes_in"][0]["to"][0] == 0.5
    assert len(red["sight_lengths"]) == 11
    heat = analysis.glance.sides["Red"].heats["exposure"]
    assert (heat[:, :6] == 1).all() and np.isnan(heat[:, 6:]).all()


def test_cover_depends_on_whose_zone_looks():
    found = analyze(field(wall((10, 0), (10, 10), kind="barricade"))).glance.sides
    assert [side.heats["cover"][5, 10] for side in found.values()] == [1, 0]


def test_open_ground_and_gaps_belong_to_the_nearer_zone():
    red, blue = both(wall((6, 0), (6, 4.5), thickness=0.2), wall((6, 5.5), (6, 10), thickness=0.2))
    assert [red["open_ground"]["across"], blue["open_ground"]["across"]] == approx([5.94, 10], abs=0.05)
    assert ([gap["width"] for gap in red["gaps"]], blue["gaps"]) == ([1], [])


def test_what_is_out_of_reach_depends_on_the_zone():
    analysis = analyze(field(PARTITION, *TOWER))
    red, blue = analysis_json(analysis)["sides"].values()
    assert [[spot["area"] for spot in side["pockets"]] for side in (red, blue)] == [
        [approx(139, abs=1)],
        [approx(59, abs=1)],
    ]
    assert [floor["height"] for floor in red["unreachable_floors"]] == [3] and not blue["unreachable_floors"]
    assert not red["brinks"] and blue["brinks"] and all(brink["first"] for brink in blue["brinks"])
    assert all(vantage["at"][0] < 6 and vantage["first"] for vantage in red["vantages"])
    warned = [(one.side, one.text) for one in judge(analysis) if one.key == "side_access"]
    assert warned == [("Red", "From Red's zone there is no way to 1 area of ground or 1 floor.")]


def test_a_side_with_a_zone_on_each_side_of_a_wall_reaches_both():
    red, blue = both(PARTITION, *TOWER, zones=(*ZONES, Zone("Red", Rect(10, 7, 3, 3))))
    assert not red["pockets"] and not red["unreachable_floors"] and len(blue["pockets"]) == 1
    assert red["brinks"] and all(brink["first"] for brink in red["brinks"])


@pytest.mark.parametrize("on_foot", [True, False])
def test_first_goes_by_the_walk_unless_the_board_is_too_crowded(on_foot, monkeypatch):
    monkeypatch.setattr(sides, "MOST_PIECES", 9 if on_foot else 0)
    # The tower is nearer to Red, who must go round two walls for it.
    red, blue = both(wall((4.5, 0), (4.5, 8.3)), wall((6.5, 1.7), (6.5, 10)), wall((8.5, 0), (8.5, 3)), *TOWER)
    assert red["distances_on_foot"] == on_foot
    assert [side["brinks"][0]["first"] for side in (red, blue)] == [not on_foot, on_foot]
    if not on_foot:
        assert [side["brinks"][0]["distance"] for side in (red, blue)] == [approx(math.hypot(4, 3), abs=0.1), None]


def test_a_brink_midway_is_nobodys():
    tower = ("floor", Rect(9, 3, 2, 2), {"elevation": 2.8}), ("ladder", Rect(9.5, 5, 1, 0.4), {"height": 3})
    red, blue = both(*tower)
    assert red["brinks"][0]["distance"] == approx(blue["brinks"][0]["distance"], abs=0.1)
    assert not red["brinks"][0]["first"] and not blue["brinks"][0]["first"]


def test_each_side_is_in_every_report(tmp_path):
    analysis = analyze(field(PARTITION, *TOWER))
    for suffix, words in (("csv", "sides.Red.unreachable_floors.1.height,3.0"), ("html", "<h2>For Blue</h2>")):
        save_report(tmp_path / f"r.{suffix}", analysis)
        assert words in (tmp_path / f"r.{suffix}").read_text("utf-8-sig")
