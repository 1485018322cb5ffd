"""Small boards whose figures can be worked out by hand."""

import csv
import json
import math
from dataclasses import replace
from pathlib import Path

import pytest
import shapely
from pytest import approx

from tabletop import Bands, Figure, Table, analyze, judge, load_map, save_report
from tabletop.board import Circle, Objective, Rect, Zone
from tabletop.lab.analysis import BASE, glancing
from tabletop.lab.figures import analysis_json
from tabletop.lab.stands import Stands
from tabletop.lab.survey import survey
from tests import drill  # noqa: F401
from tests.boards import board_of, random_board, wall

ZONES = (Zone("Red", Rect(0, 0, 4, 10)), Zone("Blue", Rect(16, 0, 4, 10)))
TOURNAMENT = sorted(Path("../shared/boards").glob("tournament-*.toml"))


def field(*pieces, **changes):
    return replace(board_of(*pieces, size=(20, 10)), **({"zones": ZONES, "objectives": ()} | changes))


def finding(analysis, key, bands=None):
    return next(one for one in judge(analysis, bands or Bands()) if one.key == key)


def test_an_empty_board_hides_nothing():
    report = analysis_json(analyze(field(objectives=(Objective("Well", (10, 5.5, 0)),))))
    assert (report["coverage"], report["mean_visible_share"]) == (0, 1)
    assert report["open_ground"]["across"] == approx(10, abs=0.05)
    assert report["fire_lanes"][0]["length"] == approx(math.hypot(19, 9), abs=1e-3)
    assert report["sides"]["Red"]["hidden"] == report["sides"]["Red"]["cover"] == 0
    assert report["sides"]["Red"]["objectives"] == [{"name": "Well", "walk": 6.5, "exposed": 6.5}]


def test_a_wall_across_the_board_parts_it():
    analysis = analyze(field(wall((5, 0), (5, 10), thickness=0.2), objectives=(Objective("Well", (10, 5, 0)),)))
    assert analysis.survey.coverage == approx(0.01)
    assert analysis.survey.mean_visible_share == approx(0.25**2 + 0.75**2)
    assert analysis.survey.heats["exposure"][3, [0, 19]] == approx([0.25, 0.75])
    assert [side.hidden for side in analysis.survey.sides.values()] == [1, 1]
    assert "no way from Red's zone" in finding(analysis, "objective").text
    assert analysis.pockets[0].size == approx(49, abs=1)


def test_overlaps_and_overhangs_count_once_and_solid_cells_not_at_all():
    blocks = ("block", Rect(-5, 0, 9, 10)), ("block", Rect(2, 0, 4, 10))
    surveyed = analyze(field(*blocks, ("water", Rect(4, 0, 4, 10)))).survey
    assert (surveyed.coverage, surveyed.mean_visible_share) == (approx(0.4), 1)
    assert surveyed.mix == approx({"block": 0.3, "water": 0.2})
    assert surveyed.sides["Red"].zone_mix == approx({"block": 1, "water": 0})
    assert surveyed.gap == approx(10, abs=0.05)


def test_low_cover_and_screens_cover_without_hiding():
    for piece in (wall((18, 0), (18, 10), kind="barricade"), ("woods", Rect(18, 0, 2, 10))):
        surveyed = analyze(field(piece)).survey
        assert surveyed.mean_visible_share == 1
        assert surveyed.heats["cover"][5, 18] > 0.8 > 0.2 > surveyed.heats["cover"][5, 1]


def test_one_move_can_open_up_a_zone():
    baffles = wall((5, 0), (5, 8)), wall((15, 2), (15, 10)), wall((10, 0), (10, 1))
    analysis = analyze(field(*baffles), "drill")
    assert analysis.survey.sides["Red"].hidden > analysis.sides["Red"].hidden_after_move > 0
    assert analysis.glance.arms.ranges == {"Cadet": 100} and analysis.glance.sight.share_within(100) == approx(1)


@pytest.mark.parametrize(("base", "blocked"), [(1.0, False), (1.26, True)])
def test_a_gap_depends_on_the_base(base, blocked):
    analysis = analyze(field(wall((8, 0), (8, 4.5)), wall((8, 5.5), (8, 10))), base=base)
    assert [gap.size for gap in analysis.glance.gaps] == [1.0] * blocked
    assert len(analysis.pockets) == blocked


def test_gaps_are_found_beside_round_pieces_in_a_room_and_at_the_rim():
    room = wall((5, 1.5), (15, 1.5), (15, 8.5), (5, 8.5), (5, 1.5), thickness=0.2)
    tanks = [("block", Circle(x, y, 0.6), {"height": 2}) for x, y in ((10, 5), (12, 5), (6.7, 5), (1.1, 5))]
    assert [gap.size for gap in analyze(field(room, *tanks)).glance.gaps] == approx([1.0, 0.8, 0.5], abs=0.01)


def test_a_floor_is_a_vantage_and_a_brink_only_if_it_can_be_reached():
    floor, screen = ("floor", Rect(6, 3, 4, 4), {"elevation": 5.8}), wall((11, 0), (11, 8), height=2)
    cut_off = analyze(field(floor, screen))
    assert [spot.size for spot in cut_off.floors] == [6] and not cut_off.brinks
    assert all(vantage.at[2] == 0 for vantage in cut_off.vantages)
    rail = wall((6, 3.1), (10, 3.1), kind="fence", elevation=6)
    board = field(floor, screen, rail, ("ladder", Rect(5.6, 4.5, 0.4, 1), {"height": 6}))
    analysis = analyze(board)
    assert not analysis.floors and {brink.size for brink in analysis.brinks} == {6}
    edges = shapely.union_all([brink.shape for brink in analysis.brinks])
    for away_from, edge in (((8, 4), (8, 7)), ((8, 6), (8, 3))):
        pushed = Table(board).knockback(Figure(8, 5, 6), away_from, 4)
        assert pushed.on_brink == (edges.distance(shapely.Point(edge)) < 0.01)


def test_bands_are_adjustable():
    analysis = analyze(field(("woods", Rect(8, 0, 2, 10))))
    assert finding(analysis, "coverage").tone == "warning"
    advice = [finding(analysis, "coverage", Bands(coverage=band)).advice for band in ((0.2, 1), (0, 0.05), (0, 1))]
    assert advice == ["Add pieces, or use larger ones.", "Take some pieces away.", ""]
    assert finding(analysis, "coverage", Bands(coverage=(0.05, 0.1))).tone == "good"
    assert finding(analysis, "gap").places[0].shape.centroid.x == approx(15, abs=0.1)


@pytest.mark.parametrize(
    "board",
    [
        field(("wall", Rect(0, 0, 20, 10))),
        field(("floor", Rect(0, 0, 20, 10))),
        field(zones=(ZONES[0], Zone("Off", Rect(30, 30, 2, 2)))),
        field(zones=(), size=(0.4, 0.4)),
        field(zones=(), size=(1000, 3)),
        random_board(3),
    ],
)
def test_odd_boards_give_a_report(board, tmp_path):
    analysis = analyze(board)
    save_report(tmp_path / "r.json", analysis)
    save_report(tmp_path / "r.html", analysis)
    assert 0 <= json.loads((tmp_path / "r.json").read_text())["mean_visible_share"] <= 1


def test_the_quick_survey_is_close():
    table = Table(random_board(5, (60, 44), 30))
    quick, exact = (survey(table, Stands(table), quick).mean_visible_share for quick in (True, False))
    assert quick == approx(exact, abs=0.015)


def test_a_quick_glance_finds_the_longest_lanes():
    board = random_board(5, (60, 44), 30)
    quick, exact = next(glancing(board, None, BASE)), analyze(board).glance
    assert quick.sight.longest == approx(exact.sight.longest, rel=0.1) and quick.gaps == exact.gaps
    assert quick.sight.median == approx(exact.sight.median, abs=2)


def test_names_stay_text(tmp_path):
    zones = (replace(ZONES[0], side="=SUM(A1)"), replace(ZONES[1], side="<script>x</script>"))
    analysis = analyze(field(zones=zones, name='"><img src=x>'))
    for suffix in ("html", "csv"):
        save_report(tmp_path / f"r.{suffix}", analysis)
    page = (tmp_path / "r.html").read_text()
    assert "<script" not in page and "<img src=x" not in page and "&lt;script&gt;" in page and "http" not in page[:3000]
    cells = [cell for row in csv.reader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert not any(cell.startswith("=") for cell in cells) and any(cell.startswith("'=SUM") for cell in cells)


@pytest.mark.parametrize("path", TOURNAMENT, ids=lambda path: path.stem)
def test_tournament_layouts(path):
    surveyed = survey(table := Table(load_map(path)), Stands(table))
    assert surveyed.coverage == approx(0.24, abs=0.01) and surveyed.mean_visible_share == approx(0.25, abs=0.025)
