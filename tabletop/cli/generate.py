"""`tabletop generate`."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tabletop.cli import lab_options as lab
from tabletop.cli.terminal import (
    BASE,
    AsJson,
    Force,
    WithPictures,
    check_output,
    print_json,
    progress_bar,
    say,
    settle_pictures,
)
lazy from tabletop.files.armouries import ruleset_named
lazy from tabletop.files.maps import save_map
lazy from tabletop.files.telling import load_board
lazy from tabletop.lab.blank import blank_board
lazy from tabletop.lab.search import searching
lazy from tabletop.lab.stock import THEMES, load_collection
lazy from tabletop.reading import match
lazy from tabletop.words import counted


class Symmetry(StrEnum):
    rotate = "rotate"
    mirror = "mirror"
    none = "none"


class Zones(StrEnum):
    ends = "ends"
    sides = "sides"
    corners = "corners"


FROM_HELP = "Keep this map's size, zones, objectives and pinned pieces."
PIECES_HELP = "The terrain that you own: a collection, or a map to rearrange."


def generate(
    out: Annotated[Path, typer.Option("--output", "-o", metavar="MAP", help="The map to write.")],
    seed: lab.Seed = 0,
    size: Annotated[str | None, typer.Option(metavar="WxD", help="In inches.  [default: 60x44]")] = None,
    zones: Annotated[Zones | None, typer.Option(case_sensitive=False, help="[default: ends]")] = None,
    objectives: Annotated[int | None, typer.Option(min=0, max=9, help="How many.  [default: 5]")] = None,
    start: Annotated[Path | None, typer.Option("--from", metavar="MAP", help=FROM_HELP)] = None,
    add: Annotated[bool, typer.Option("--add", help="With --from: keep every piece, and add to them.")] = False,
    pieces: Annotated[Path | None, typer.Option(metavar="FILE", help=PIECES_HELP)] = None,
    theme: Annotated[str | None, typer.Option(help="town, depot or outpost; by default the seed picks.")] = None,
    symmetry: Annotated[Symmetry, typer.Option(case_sensitive=False)] = Symmetry.rotate,
    base: lab.Base = BASE,
    coverage: lab.Coverage = lab.COVERAGE,
    visible: lab.Visible = lab.VISIBLE,
    hidden: lab.Hidden = lab.HIDDEN,
    gap: lab.Gap = lab.GAP,
    others: lab.Others = None,
    ruleset: lab.Ruleset = None,
    with_pictures: WithPictures = False,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Search for a layout within the bands."""
    bands = lab.bands_from(coverage, visible, hidden, gap, base, others or ())
    if start and (size or zones or objectives is not None):
        raise typer.BadParameter("the map gives the size, zones and objectives", param_hint="--from")
    if add and not start:
        raise typer.BadParameter("name the map to add to with --from", param_hint="--add")
    if pieces and theme:
        raise typer.BadParameter("a theme picks from the palette, so it can't go with --pieces", param_hint="--theme")
    sides = re.fullmatch(r"\s*(\d{1,6}(?:\.\d+)?)\s*[xX×,*]\s*(\d{1,6}(?:\.\d+)?)\s*", size or "60x44")
    if not sides:
        raise typer.BadParameter("give the width and depth in inches, such as 60x44", param_hint="--size")
    check_output(out, force, start, pieces)

    try:
        theme = theme and match(theme, THEMES, "theme")
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--theme") from None
    extent, count = (float(sides[1]), float(sides[2])), 5 if objectives is None else objectives
    board = load_board(start) if start else blank_board(extent, (zones or Zones.ends).value, count)
    if start:
        settle_pictures(start, board, with_pictures)
    stock = load_collection(pieces) if pieces else None
    ruleset = ruleset and ruleset_named(ruleset, "--ruleset", "").name
    with progress_bar() as bar:
        task = bar.add_task("Searching", total=100)
        for layout in searching(board, seed, symmetry.value, stock, theme, bands, base, add, ruleset):
            bar.update(task, completed=round(100 * layout.progress))
    save_map(layout.board, out)
    if as_json:
        findings = [finding.to_json() for finding in layout.findings]
        print_json({"map": str(out), "seed": seed, "within_bands": layout.within_bands, "findings": findings})
    else:
        say(f"Wrote {out}: {layout.board.name}, {counted(len(layout.board.pieces), 'piece')}")
        lab.say_findings(layout.findings)
    if not layout.within_bands:
        say("This is the nearest that the search came. Try another seed, more pieces or wider bands.", err=True)
