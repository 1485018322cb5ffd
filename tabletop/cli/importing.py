"""`tabletop import`."""

from pathlib import Path
from typing import Annotated

import typer

from tabletop.cli.terminal import AsJson, Force, WithPictures, check_output, print_json, say, settle_pictures
lazy from tabletop.files.maps import save_map
lazy from tabletop.files.uvtt import import_uvtt

SQUARE = 1.5  # the importer's own, which --help must not wait to import


def import_map(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .dd2vtt, .uvtt or .df2vtt file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MAP", help="The map to write.")],
    square: Annotated[float, typer.Option(metavar="INCHES", help="The size of one grid square.")] = SQUARE,
    with_pictures: WithPictures = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Turn a Universal VTT file into a map.

    Its picture is written beside the map.
    """
    check_output(output, force, file)

    board, summary = import_uvtt(file, square)
    settle_pictures(file, board, with_pictures)
    save_map(board, output)
    if as_json:
        print_json({"map": str(output), "size": board.size, "pieces": len(board.pieces), "summary": summary})
    else:
        say(f"{output}: {summary[0]}", *summary[1:])
