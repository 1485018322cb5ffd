"""The commands that open the window."""

from pathlib import Path
from typing import Annotated
lazy from importlib import metadata

import typer

lazy from tabletop.client.app import run


def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """A battlefield simulator with measured movement. With no command, opens the menu."""
    if version:
        typer.echo(f"tabletop {metadata.version('tabletop-battlefield')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run("menu", None)


def play(file: Annotated[Path, typer.Argument(metavar="FILE", help="An encounter or a save.")]) -> None:
    """Play an encounter, or go on with a saved game."""
    run("play", file)


def edit(file: Annotated[Path | None, typer.Argument(metavar="FILE", help="A map or an encounter.")] = None) -> None:
    """Draw a board or stage an encounter."""
    run("edit", file)


def replay(save: Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")]) -> None:
    """Watch a saved game."""
    run("replay", save)
