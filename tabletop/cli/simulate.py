"""`tabletop simulate`."""

import signal
import threading
from pathlib import Path
from typing import Annotated

import typer

from tabletop.cli import lab_options as lab
from tabletop.cli.terminal import (
    AsJson,
    Force,
    WithPictures,
    check_output,
    print_json,
    progress_bar,
    say,
    settle_pictures,
)
lazy from tabletop.files.telling import load_board
lazy from tabletop.lab.report import save_report
lazy from tabletop.lab.results import Results
lazy from tabletop.lab.simulation import PlaytestJob, save_name
lazy from tabletop.reading import refusal
lazy from tabletop.words import counted

SWAP_HELP = "Swap ends and order. By default it does, unless a side has a mission of its own."


def simulate(
    file: Annotated[Path, typer.Argument(metavar="ENCOUNTER", help="An encounter, or a bare map.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many, in all.")] = 100,
    seed: lab.Seed = 0,
    ruleset: lab.Ruleset = None,
    against: Annotated[Path | None, typer.Option(metavar="MAP", help="Play the same seeds on this too.")] = None,
    swap: Annotated[bool | None, typer.Option(help=SWAP_HELP, show_default=False)] = None,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep a save of each game here.")] = None,
    only: Annotated[int | None, typer.Option(metavar="N", min=1, help="Play only the game with this number.")] = None,
    jobs: Annotated[int, typer.Option(min=-1, max=256, help="How many processes; 0 for one a core.")] = 0,
    scheduler: Annotated[str, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = "",
    reports: lab.Reports = None,
    with_pictures: WithPictures = False,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Have bots play an encounter many times, and see who wins and why."""
    lab.check_reports(reports or (), force, file)

    if save and save.exists():
        if not save.is_dir():
            raise refusal(save, "this is a file; --save needs a folder")
        for number in [only] if only else range(1, games + 1):
            for layout in range(2 if against else 1):
                check_output(save / save_name(number, layout), force)
    subject, other = lab.read_subject(file, ruleset), load_board(against) if against else None
    if save or lab.has_page(reports):
        settle_pictures(file, subject, with_pictures)
        if against and other:
            settle_pictures(against, other, with_pictures)
    job = PlaytestJob(
        subject, 1 if only else games, seed, ruleset=ruleset, swap=swap, save=save, only=only,
        against=other, jobs=max(jobs, 0), scheduler=scheduler, gentle=False,
    )  # fmt: skip
    interrupted, results = _watch(job), job.results
    if job.error:
        say(*job.error.split("\n"), err=True)
        if not job.done:
            raise typer.Exit(1)
    if interrupted:
        say(f"Stopped after {job.done:,} of {job.total:,} games.", err=True)
    if as_json:
        print_json(results.to_json() | {"interrupted": interrupted})
    else:
        for one in filter(None, [results, results.against]):
            _tell(one)
        lab.say_findings(results.comparison())
    for path in reports or ():
        save_report(path, results=results)
        say(f"Wrote {path}", err=as_json)
    if failures := results.failures + (results.against.failures if results.against else []):
        advice = f"--only {failures[0].number} --save DIR keeps the first, up to the failure"
        say(f"{len(failures):,} of the games failed. Adding {advice}.", err=True)
    raise typer.Exit(130 if interrupted else 1 if job.error or failures else 0)


def _watch(job: PlaytestJob) -> bool:
    """Whether Ctrl+C ended it. As an exception, that could strike while a game is half counted."""
    stop = threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        with progress_bar() as bar:
            task = bar.add_task("Playing", total=job.total)
            while job.poll() and not stop.wait(0.05):
                bar.update(task, completed=job.done)
    finally:
        signal.signal(signal.SIGINT, before)
        job.cancel()
    return stop.is_set()


def _tell(results: Results) -> None:
    playtest = results.playtest
    name = playtest.encounter.plan.name
    if playtest.layout:
        name = f"On {results.board.name or 'the other layout'}"
    games = f"{counted(results.games, 'game')} of {playtest.encounter.rules.title}, seed {playtest.seed}"
    say(f"{name}: {games}, {'ends swapped in half' if playtest.swaps else 'as staged'}")
    say(*(f"  {team} won {share.count:,}: {share}" for team, share in results.win_rates.items()))
    failed = f", and {len(results.failures):,} failed" if results.failures else ""
    say(f"  {counted(results.draws, 'draw')}{failed}")
    lab.say_findings(results.findings())
