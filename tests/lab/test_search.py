from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from tabletop import Bands, FileError, Piece, analyze, blank_board, generate, load_collection, load_map, save_map
from tabletop.board import Objective, Rect
from tabletop.board.transform import mirrored, rotated
from tabletop.geometry.shapes import footprint
from tabletop.lab import annealing, search
from tabletop.lab.stock import collection_on, features_of, left_in_the_box

COLLECTION = """
[[piece]]
name = "Box"
size = [4, 2]
height = 3
count = 5

[[piece]]
palette = "ruined corner"
count = 2
"""


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(annealing, "TRIES", 40)
    monkeypatch.setattr(search, "SPELLS", 2)


def ground(pieces):
    return shapely.union_all([footprint(piece.shape) for piece in pieces])


def test_the_usual_table_is_within_the_bands_and_passable():
    layout = generate(seed=1)
    analysis = analyze(layout.board)
    surveyed = analysis.survey
    assert layout.within_bands and layout.board.size == (60, 44) and surveyed.gap <= 12
    assert 0.2 <= surveyed.coverage <= 0.35 and 0.2 <= surveyed.mean_visible_share <= 0.35
    assert min(side.hidden for side in surveyed.sides.values()) >= 0.7
    assert not analysis.pockets and all(w.cost is not None for side in analysis.sides.values() for w in side.walks)


@pytest.mark.parametrize("symmetry", ["rotate", "mirror"])
def test_symmetry_and_seeds(brief, symmetry):
    first, again, other = (generate(seed=seed, symmetry=symmetry, theme="town").board for seed in (1, 1, 2))
    assert first == again and first.pieces != other.pieces
    off_centre = [p for f in features_of(first.pieces) for p in f if ground(f).distance(shapely.Point(30, 22)) > 1]
    twins = [rotated(p, 180, (30, 22)) if symmetry == "rotate" else mirrored(p, "x", (30, 22)) for p in off_centre]
    assert twins and ground(twins).difference(ground(first.pieces)).area < 0.01


@pytest.mark.parametrize("symmetry", ["rotate", "none"])
def test_counts_pinned_pieces_and_gaps_are_kept(brief, tmp_path, symmetry):
    (tmp_path / "mine.toml").write_text(COLLECTION)
    statue = Piece.of("statue", "block", Rect(10, 10, 3, 3), pinned=True)
    start = replace(blank_board((36, 30)), pieces=(statue, Piece.of("loose", "smoke", Rect(1, 1, 2, 2))))
    layout = generate(start, symmetry=symmetry, stock=load_collection(tmp_path / "mine.toml"), base=2)
    pieces = layout.board.pieces
    assert statue in pieces and "loose" not in layout.board.by_id and not layout.within_bands
    features = features_of(pieces)
    counts = Counter(feature[0].name == "Box" for feature in features if statue not in feature)
    assert 0 < counts[True] <= 5 and counts[False] <= 2
    assert min(ground(a).distance(ground(b)) for a, b in combinations(features, 2)) >= 2
    assert shapely.box(0, 0, 36, 30).contains(ground(pieces))
    save_map(layout.board, tmp_path / "table.toml")
    assert sum(item.count for item in load_collection(tmp_path / "table.toml")) == counts.total()


@pytest.mark.parametrize("options", [{"zones": "middle"}, {"objectives": 10}, {"objectives": -1}])
def test_a_blank_board_refuses_what_it_cannot_set_out(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        blank_board(**options)


def test_other_bands_give_other_tables(brief):
    assert generate(bands=Bands((0.02, 0.06), (0, 1), 0, 100)).findings[0].value < 0.08


@pytest.mark.parametrize(
    ("text", "cause"),
    [('palette = "Ruind house"', "Ruined house"), ("count = 2", "give one of"), ('map = "../a.toml"', "own folder")],
)
def test_a_faulty_collection_is_refused(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(f"[[piece]]\n{text}\n")
    with pytest.raises(FileError, match=cause):
        load_collection(tmp_path / "mine.toml")


def test_adding_keeps_every_piece(brief):
    board = replace(blank_board(), pieces=(Piece.of("shed", "block", Rect(20, 3, 4, 4)),))
    pieces = generate(board, adding=True).board.pieces
    assert pieces[0] == board.pieces[0] and len(pieces) > 1


def test_what_holds_up_an_objective_stays_and_is_not_used_again(brief):
    plinth, step = (
        Piece.of("plinth", "block", Rect(28, 20, 4, 4), height=2),
        Piece.of("up", "ladder", Rect(27, 21, 1, 1)),
    )
    shed = Piece.of("shed", "block", Rect(20, 3, 4, 4))
    board = replace(blank_board(), pieces=(plinth, step, shed), objectives=(Objective("Idol", (30, 22, 2)),))
    stock = collection_on(board, "board")
    pieces = generate(board, stock=stock, symmetry="none").board.pieces
    assert [item.count for item in stock] == [1] and pieces[:2] == (plinth, step) and len(pieces) <= 3


@pytest.mark.parametrize("adding", [False, True])
def test_owned_pieces_that_stay_on_the_table_count_as_used(tmp_path, monkeypatch, adding):
    monkeypatch.setattr(annealing, "TRIES", 60)
    owned = '[[piece]]\nname = "Shoebox"\nsize = [4, 2]\nheight = 3\ncount = 3\n[[piece]]\npalette = "Small ruin"\n'
    (tmp_path / "owned.toml").write_text(owned)
    stock = load_collection(tmp_path / "owned.toml")
    first = generate(blank_board((44, 30), objectives=0), stock=stock, symmetry="none").board
    assert len(features_of(first.pieces)) == 4
    loose = next(piece for piece in first.pieces if piece.name == "Shoebox")
    save_map(replace(first, pieces=tuple(replace(p, pinned=p is not loose) for p in first.pieces)), tmp_path / "m.toml")
    for collection in (stock, load_collection(tmp_path / "m.toml")):
        again = generate(load_map(tmp_path / "m.toml"), 1, stock=collection, symmetry="none", adding=adding).board
        assert len(again.pieces) <= len(first.pieces)
        kept = [piece for piece in load_map(tmp_path / "m.toml").pieces if adding or piece.pinned]
        assert sum(item.count for item in left_in_the_box(collection, kept)) == (not adding)
