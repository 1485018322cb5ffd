"""The commands that open the window."""

from pathlib import Path
from typing import Annotated, Literal

import typer


def _open(command: Literal["menu", "play", "edit", "replay"], path: Path | None) -> None:
    from tabletop.client.app import run

    run(command, path)


def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """A battlefield simulator with measured movement. With no command, opens the menu."""
    if version:
        from importlib import metadata

        typer.echo(f"tabletop {metadata.version('tabletop-battlefield')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _open("menu", None)


def play(file: Annotated[Path, typer.Argument(metavar="FILE", help="An encounter or a save.")]) -> None:
    """Play an encounter, or go on with a saved game."""
    _open("play", file)


def edit(file: Annotated[Path | None, typer.Argument(metavar="FILE", help="A map or an encounter.")] = None) -> None:
    """Draw a board or stage an encounter."""
    _open("edit", file)


def replay(save: Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")]) -> None:
    """Watch a saved game."""
    _open("replay", save)
