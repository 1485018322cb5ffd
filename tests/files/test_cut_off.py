"""A file that we wrote is refused wherever it is cut, and can still be edited by hand."""

import json
from dataclasses import replace

import pytest

from tabletop import (
    Board,
    FileError,
    Piece,
    import_uvtt,
    load_encounter,
    load_game,
    load_map,
    load_party,
    save_encounter,
    save_game,
    save_map,
    save_party,
)
from tabletop.board import Rect
from tabletop.files.parties import roster_of
from tabletop.reading.end_mark import END, PROMISE
from tests.game.drills import duel

YARD = Board("Yard", (9, 9), tuple(Piece.of(f"block-{n}", "block", Rect(2 * n, 1, 1, 1)) for n in (1, 2)))
WELL = '\n# The well\n[[terrain]]\nkind = "water"\ncircle = [5, 5, 1]\n'


def write_uvtt(path):
    path.write_text(json.dumps({"resolution": {"map_size": {"x": 9, "y": 9}}, "portals": [], "image": ""}, indent=1))


KINDS = {
    "map": (lambda path: save_map(YARD, path), load_map),
    "encounter": (lambda path: save_encounter(duel(), path), load_encounter),
    "party": (lambda path: save_party(roster_of(duel().game, "Red"), path), load_party),
    "save": (lambda path: save_game(duel().start(1), path), load_game),
    "uvtt": (write_uvtt, import_uvtt),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_cut_is_refused(tmp_path, kind):
    (write, load), path = KINDS[kind], tmp_path / "file"
    write(path)
    write(path)
    load(path)
    data = path.read_bytes().rstrip()
    between_lines = [at + 1 for at, byte in enumerate(data) if byte == ord("\n")]
    for length in (*range(0, len(data), 1 + len(data) // 200), *between_lines, len(data) - 1):
        path.write_bytes(data[:length])
        with pytest.raises(FileError, match="cut off" if length in between_lines else None):
            load(path)


@pytest.mark.parametrize("line_end", ["\n", " \r\n"])
def test_entries_may_be_typed_in_before_and_after_the_marks(tmp_path, line_end):
    save_map(YARD, path := tmp_path / "yard.toml")
    written = path.read_text()
    path.write_bytes(f"\ufeff# Mine\n{written}{WELL}".replace("\n", line_end).encode())
    board = load_map(path)
    assert len(board.pieces) == 3
    save_map(replace(board, name="Court"), path)
    body = written.removeprefix(f"{PROMISE}\n").removesuffix(f"\n{END}\n").replace("Yard", "Court")
    assert path.read_text().split() == f"{PROMISE}\n# Mine\n{body}{WELL}\n{END}\n".split()
    saved = path.read_text()
    save_map(load_map(path), path)
    assert path.read_text() == saved


def test_the_message_says_how_to_get_past_it(tmp_path):
    save_map(YARD, path := tmp_path / "yard.toml")
    path.write_text(cut := path.read_text().rpartition("[[terrain]]")[0])
    with pytest.raises(FileError, match=r"end of file: the file is cut off.*'# End of file.'.*add that line"):
        load_map(path)
    for mended in (cut + END, cut.replace(PROMISE, "")):
        path.write_text(mended)
        assert load_map(path).pieces == YARD.pieces[:1]
    save_map(YARD, path)
    assert END not in path.read_text()


def test_a_briefing_may_quote_the_marks(tmp_path):
    encounter = duel().edited(briefing=f"{PROMISE}\n{END}\n\n{END}\nGo.")
    for _ in range(2):
        save_encounter(encounter, tmp_path / "duel.toml")
        assert load_encounter(tmp_path / "duel.toml").plan.briefing == encounter.plan.briefing
