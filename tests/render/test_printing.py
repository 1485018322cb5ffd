import io

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from typer.testing import CliRunner

from tabletop.board import Board, Circle, Objective, Picture, Piece, Rect
from tabletop.cli import app
from tabletop.files.maps import save_map
from tabletop.files.saves import save_game
from tabletop.reading import FileError
from tabletop.render.printing import png_width, tiled
from tabletop.render.setup_sheet import from_edges, placings, setup_sheet
from tests.game.drills import DIVIDED, cadet, duel
from tests.render.pixels import png

RED = png([(255, 0, 0)])


def pages_of(printing):
    return PdfReader(io.BytesIO(printing.finish()), strict=True).pages


def red_inches(page):
    """How large the red patch is on paper, by the page's own drawing instructions."""
    (matrix,) = (operands for operands, operator in page.get_contents().operations if operator == b"cm")
    red, green, _ = np.asarray(page.images[0].image).astype(int).T
    mask = red - green > 128
    return (mask.any(axis=1).mean() * matrix[0] / 72, mask.any(axis=0).mean() * matrix[3] / 72)


@pytest.mark.parametrize(("paper", "points"), [("a4", (842, 595)), ("letter", (792, 612))])
def test_an_inch_in_the_pdf_measures_an_inch(paper, points):
    _, page = pages_of(tiled(Board("Inch", (10, 7), picture=Picture(RED, (2, 3), (5, 1))), paper))
    assert (page.mediabox.width, page.mediabox.height) == pytest.approx(points, abs=0.5)
    assert red_inches(page) == pytest.approx((5, 1), abs=0.01)


def test_pages_turn_to_save_paper_and_meet_at_the_cut():
    _, left, right = pages_of(tiled(Board("Two", (14, 10), picture=Picture(RED, (4, 1), (5, 2)))))
    assert left.mediabox.height > left.mediabox.width
    bleed = 0.06
    assert red_inches(left) == pytest.approx((3 + bleed, 2), abs=0.01)
    assert red_inches(right) == pytest.approx((2 + bleed, 2), abs=0.01)


def test_a_long_pdf_has_its_title_and_its_pages_in_order():
    board = Board("Zoë's (戦士) \\ yard", (10, 7 * 12), picture=Picture(RED, (2, 7 * 11 + 3), (5, 1)))
    book = PdfReader(io.BytesIO(tiled(board).finish()), strict=True)
    assert (book.metadata.title, len(book.pages)) == (board.name, 13)
    assert red_inches(book.pages[-1]) == pytest.approx((5, 1), abs=0.01)


@pytest.mark.parametrize("print_", [tiled, setup_sheet])
def test_pages_are_the_same_when_other_processes_paint_them(print_, monkeypatch):
    monkeypatch.setattr("tabletop.render.paper.GATHERING", 1)
    pieces = tuple(Piece.of(f"p{n}", "block", Rect(n % 20, n // 20 * 2, 0.5, 0.5)) for n in range(70))
    alone, shared = (print_(Board("Shared", (20, 14), pieces)) for _ in range(2))
    shared.step()
    assert list(shared.on_every_core()) == list(range(2, shared.pages + 1))
    assert [page.images[0].data for page in pages_of(shared)] == [page.images[0].data for page in pages_of(alone)]


def test_too_much_is_refused_or_held_down():
    vast = Board("Vast", (1000, 1000))
    with pytest.raises(FileError, match="14,301 pages"):
        tiled(vast)
    assert png_width(vast, 16_000) <= 8001


def test_the_sheet_gives_two_corners_from_the_nearest_edges():
    pieces = (Piece.of("a", "block", Rect(2, 15, 4, 3)), Piece.of("b", "crater", Circle(25, 5, 2)))
    board = Board("Sheet", (30, 20), pieces, objectives=(Objective("Pump", (15, 10, 0)),))
    crater, block, pump = placings(board)
    assert from_edges(board, block.a) == "2 in from left, 5 in from bottom"
    assert from_edges(board, block.b) == "6 in from left, 2 in from bottom"
    assert (from_edges(board, crater.a), crater.radius) == ("5 in from right, 5 in from top", 2)
    assert pump.name == "Objective: Pump"
    assert from_edges(Board("", (30, 20), unit="cm"), (1, 19)) == "2.5 cm from left, 2.5 cm from bottom"
    assert len(pages_of(setup_sheet(board))) == 2


@pytest.fixture
def render(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_map(Board("Yard", (8, 6), (Piece.of("a", "block", Rect(1, 1, 2, 2)),)), "yard.toml")
    return lambda line: CliRunner().invoke(app, ["render", *line.split()])


def test_the_command_writes_each_form(render):
    assert render("yard.toml -o yard.PNG --width 400 --no-rulers").exit_code == 0
    with Image.open("yard.PNG") as image:
        assert image.size == (400, 300)
    assert "2 pages" in render("yard.toml -o mat.pdf --paper Letter").output
    assert PdfReader("mat.pdf").pages[1].mediabox.width == 792
    assert render("yard.toml -o sheet.pdf --sheet").exit_code == 0
    assert PdfReader("sheet.pdf").metadata.title == "Setting up Yard"


def test_the_command_overwrites_nothing_unasked_and_names_what_is_wrong(render, tmp_path):
    (tmp_path / "old.png").write_text("mine")
    assert "--force" in render("yard.toml -o old.png").output
    assert (tmp_path / "old.png").read_text() == "mine"
    assert render("yard.toml -o old.png --force --width 100").exit_code == 0
    assert ".png or .pdf" in render("yard.toml -o yard.gif").output
    assert "missing.toml" in render("missing.toml -o new.png").output


def test_a_picture_of_a_save_gives_away_no_hidden_figure(render, tmp_path):
    def picture(y, options=""):
        save_game(duel(cadet("Spy", "Blue", 22, y, hidden=True), terrain=DIVIDED).start(1), "game.ttsave")
        assert render(f"game.ttsave -o game.png --width 200 --force {options}").exit_code == 0
        return (tmp_path / "game.png").read_bytes()

    assert picture(5) == picture(25)
    assert picture(5, "--gm") != picture(25, "--gm")
