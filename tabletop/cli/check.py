"""`tabletop check`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from tabletop.cli.terminal import AsJson, picture_notices, print_json, say
lazy from tabletop.files.armouries import load_armoury
lazy from tabletop.files.encounters import load_encounter
lazy from tabletop.files.parties import load_party
lazy from tabletop.files.saves import load_game
lazy from tabletop.files.telling import kind_of, load_board
lazy from tabletop.files.uvtt import import_uvtt
lazy from tabletop.reading import FileError
lazy from tabletop.words import counted


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Any files that Tabletop reads.")],
    as_json: AsJson = False,
) -> None:
    """Find every fault in maps, encounters and other files.

    Takes armouries, parties, saves and Universal VTT files too. Exits with 1 if any is at fault.
    """
    reports = []
    for path in files:
        report: dict[str, Any] = {"file": str(path), "kind": None, "ok": False, "notices": [], "faults": []}
        reports.append(report)
        try:
            report["kind"] = kind = kind_of(path)
            summary, notices = _read(path, kind)
        except FileError as error:
            report["faults"] = faults = [
                {"file": fault.file or error.source, "place": fault.place, "cause": fault.cause}
                for fault in error.faults
            ]
            if not as_json:
                elsewhere = any(fault["file"] != str(path) for fault in faults)
                named = [f"{path}: a file that it names is at fault"] if elsewhere else []
                say(*named, *str(error).split("\n"), err=True)
            continue
        report |= {"ok": True, "summary": summary, "notices": list(notices)}
        if not as_json:
            say(f"{path}: ok: {summary}", *(f"{path}: notice: {notice}" for notice in notices))
    ok = all(report["ok"] for report in reports)
    if as_json:
        print_json({"ok": ok, "files": reports})
    raise typer.Exit(0 if ok else 1)


def _read(path: Path, kind: str) -> tuple[str, Sequence[str]]:
    """A few words on what the file holds, and its notices."""
    if kind == "encounter":
        encounter = load_encounter(path)
        game = encounter.game
        figures = counted(len(game.tokens), "figure")
        notices = [*encounter.board.notices, *picture_notices(encounter)]
        return f'{game.rules.name} encounter "{game.setup.name}", {figures}', notices
    if kind == "party":
        roster = load_party(path)
        return f'{roster.ruleset} party "{roster.party.name}", {counted(len(roster.members), "member")}', ()
    if kind == "armoury":
        return f"{load_armoury(path)[0].name} armoury", ()
    if kind == "save":
        game = load_game(path).game
        notices = [*game.setup.board.notices, *picture_notices(game.setup)]
        return f'{game.rules.name} save "{game.setup.name}", round {game.round}', notices
    if kind == "uvtt":
        board, (summary, *notices) = import_uvtt(path)
        return f"Universal VTT map, {summary}", [*notices, *picture_notices(board)]
    board = load_board(path)
    size = " by ".join(f"{round(side, 2):g}" for side in board.size)
    notices = [*board.notices, *picture_notices(board)]
    return f'map "{board.name}", {size} in, {counted(len(board.pieces), "piece")}', notices
