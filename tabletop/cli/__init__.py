"""The `tabletop` command. A command's module imports heavy libraries lazily, so `--help` stays quick."""

import io
import os
import sys

import typer

from tabletop.cli import analyze, check, generate, importing, measure, render, simulate, window
from tabletop.cli.terminal import plainly

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(plainly(window.menu))
app.command("play")(plainly(window.play))
app.command("edit")(plainly(window.edit))
app.command("replay")(plainly(window.replay))
app.command("check")(plainly(check.check))
app.command("measure")(plainly(measure.measure))
app.command("render")(plainly(render.render))
app.command("import")(plainly(importing.import_map))
app.command("analyze")(plainly(analyze.analyze_map))
app.command("simulate")(plainly(simulate.simulate))
app.command("generate")(plainly(generate.generate))


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would spoil --json
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may be in a script that the terminal lacks
    app(prog_name="tabletop")
