"""`tabletop render`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tabletop.cli.terminal import Force, WithPictures, check_output, progress_bar, say, say_notices, settle_pictures
lazy from tabletop.board import Board, Figure
lazy from tabletop.client.play.marks import look_of
lazy from tabletop.files.encounters import load_encounter
lazy from tabletop.files.saves import load_game
lazy from tabletop.files.telling import kind_of, load_board
lazy from tabletop.files.writing import write_atomically
lazy from tabletop.game.views import view
lazy from tabletop.render.paper import Paper
lazy from tabletop.render.printing import png_bytes, tiled
lazy from tabletop.render.setup_sheet import setup_sheet
lazy from tabletop.render.tokens import TokenLook
lazy from tabletop.rules.core import EVERYONE, GM
lazy from tabletop.words import counted


class PaperSize(StrEnum):
    a4 = "a4"
    letter = "letter"


def render(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A map, an encounter or a save.")],
    out: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="A .png or .pdf file.")],
    sheet: Annotated[bool, typer.Option("--sheet", help="Make the PDF a set-up sheet for real terrain.")] = False,
    paper: Annotated[PaperSize, typer.Option(case_sensitive=False, help="The PDF's pages.")] = PaperSize.a4,
    width: Annotated[int | None, typer.Option(min=100, max=16_000, help="The PNG's width in pixels.")] = None,
    rulers: Annotated[bool, typer.Option(help="Frame the PNG with rulers.")] = True,
    storey: Annotated[float | None, typer.Option(help="Cut away what is above this level, in inches.")] = None,
    gm: Annotated[bool, typer.Option("--gm", help="Show hidden figures in the PNG.")] = False,
    with_pictures: WithPictures = False,
    force: Force = False,
) -> None:
    """Draw a board as a PNG, or as a PDF to print at true scale."""
    suffix = out.suffix.lower()
    if suffix not in (".png", ".pdf") or (sheet and suffix != ".pdf"):
        wanted = "a set-up sheet is a .pdf" if sheet else "the name must end in .png or .pdf"
        raise typer.BadParameter(wanted, param_hint="--output")
    if storey is not None and not 0 <= storey <= 10_000:
        raise typer.BadParameter("must be a height from 0 to 10,000 inches", param_hint="--storey")
    check_output(out, force, file)
    board, sides, figures = _read(file, gm, with_pictures)

    say_notices(file, board.notices)
    if suffix == ".png":
        write_atomically(out, png_bytes(board, width, figures, sides=sides, rulers=rulers, storey=storey))
        say(f"Wrote {out}")
        return
    size: Paper = "letter" if paper is PaperSize.letter else "a4"
    job = setup_sheet(board, size, sides=sides) if sheet else tiled(board, size, sides=sides, storey=storey)
    with progress_bar() as bar:
        task = bar.add_task("Painting", total=job.pages)
        for done in job.on_every_core():
            bar.update(task, completed=done)
    write_atomically(out, job.finish())
    say(f"Wrote {out}: {counted(job.pages, 'page')}{'' if sheet else '; print them at 100%'}")


def _read(file: Path, gm: bool, with_pictures: bool) -> tuple[Board, list[str], list[tuple[Figure, TokenLook]]]:
    """The board, the sides' names, and the figures that every side may see."""
    kind = kind_of(file)
    if kind not in ("encounter", "save"):
        settle_pictures(file, board := load_board(file), with_pictures)
        return board, [], []

    game = view(load_encounter(file).game if kind == "encounter" else load_game(file).game, GM if gm else EVERYONE)
    settle_pictures(file, game.setup, with_pictures)
    figures = [(token.body, look_of(game, token.id)) for token in game.tokens.values() if token.presence == "board"]
    return game.field.board, [side.name for side in game.setup.sides], figures
