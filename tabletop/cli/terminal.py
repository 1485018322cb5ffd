"""What every command shares: plain output, plain errors, and no overwriting unasked."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

lazy from tabletop.files.choosing import Pictured, choose_pictures, withheld_pictures
lazy from tabletop.reading import FileError, refusal
lazy from tabletop.words import printable

BASE = 1.26  # a Figure's, which --help must not wait to import

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else on standard output.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the output if it is already there.")]
WithPictures = Annotated[
    bool, typer.Option("--with-pictures", help="Include pictures that a file names without their SHA-256.")
]


def _echo(text: str, err: bool = False) -> None:
    try:
        typer.echo(text, err=err)
    except BrokenPipeError:  # a reader such as `head` has read enough, but there may still be files to write
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())


def say(*lines: object, err: bool = False) -> None:
    """Prints each as one line of plain text, whatever a user's names hold."""
    for line in lines:
        _echo(printable(line), err)


def say_notices(file: Path, notices: Iterable[str]) -> None:
    say(*(f"{file}: notice: {notice}" for notice in notices), err=True)


def picture_notices(subject: Pictured) -> list[str]:
    cause = "is named without its SHA-256, so it is left out of what is written; --with-pictures includes it"
    return [f"the picture {path} {cause}" for path in dict.fromkeys(one.path for one in withheld_pictures(subject))]


def settle_pictures(file: Path, subject: Pictured, with_pictures: bool) -> None:
    """Before writing anything that could show the pictures of what was read from `file`."""
    if with_pictures:
        choose_pictures(subject)
    say_notices(file, picture_notices(subject))


def print_json(report: Any) -> None:
    _echo(json.dumps(report, indent=2, allow_nan=False))


def check_output(path: Path, force: bool, *sources: Path | None) -> None:
    """Refuses, before any work is done, to replace a file without `--force`."""
    if any(source and os.path.realpath(source) == os.path.realpath(path) for source in sources):
        raise refusal(path, "this is the file being read; choose another name for the output")
    if os.path.lexists(path) and not force:
        raise refusal(path, "this is already there; choose another name, or add --force to replace it")


def plainly[**P](command: Callable[P, None]) -> Callable[P, None]:
    """Turns a FileError into its message and exit status 1."""

    @wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            command(*args, **kwargs)
        except FileError as error:
            say(*str(error).split("\n"), err=True)
            raise typer.Exit(1) from None

    return run


def progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False)
