"""Times the product against its budgets, and prints Markdown tables.

    python -m tests.benchmarks.budgets [PART ...] [--seed N] [--cpu]

Each part runs in a fresh process, on a small and a large input made from the seed. The window draws into memory, so
its figures leave out only the copy to the screen.
"""

import argparse
import json
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

# The module that holds each part, and the interface that it times.
PARTS = {
    "menu": ("budget_start", "window"),
    "opening": ("budget_window", "window"),
    "playing": ("budget_window", "window"),
    "odds": ("budget_window", "window"),
    "watching": ("budget_window", "window"),
    "editing": ("budget_window", "window"),
    "commands": ("budget_scripts", "command line"),
    "python": ("budget_scripts", "Python"),
}
FRAME, CLICK = 1 / 60, 0.1


class Size(NamedTuple):
    board: tuple[int, int] = (60, 44)
    features: int = 30
    figures: int = 10
    rounds: int = 5
    pixels: int = 1000

    def __str__(self):
        return f"{self.board[0]} × {self.board[1]} in, {self.figures} figures, round {self.rounds}"


SIZES = {
    "small": Size(),
    "large": Size((150, 150), 450, 60, 50, 4000),
    "board": Size((190, 139), 300),
    "figures": Size(figures=100),
    "game length": Size(rounds=50),
}


class Row(NamedTuple):
    job: str
    value: float
    budget: float | None = None
    note: str = ""
    unit: str = "s"

    def amount(self, value):
        if self.unit != "s":
            return f"{value:.0f} {self.unit}"
        return f"{value:.2f} s" if value >= 0.9995 else f"{1000 * value:.{1 if value < 0.09995 else 0}f} ms"

    def __str__(self):
        over = self.budget is not None and self.value > self.budget
        return (f"**{self.amount(self.value)}, over**" if over else self.amount(self.value)) + (
            f" ({self.note})" if self.note else ""
        )


class Trial(NamedTuple):
    """What a part is given."""

    size: Size
    seed: int
    folder: Path  # holds the inputs of this size
    cpu: bool
    launched: float  # when its process was, by `time.time`


def run(module, part, size, options, scratch):
    folder = scratch / size
    folder.mkdir(exist_ok=True)
    command = [sys.executable, "-m", __spec__.name, "--seed", str(options.seed), *["--cpu"] * options.cpu]
    home = {"TABLETOP_HOME": str(scratch / f"home-{part}-{size}"), "SDL_VIDEODRIVER": "dummy"}
    if sys.dont_write_bytecode:  # users' imports are compiled once, and not at every start
        home |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    inside = ["--inside", module, part, size, str(folder), str(time.time())]
    out = subprocess.run(command + inside, env=os.environ | home, stdout=subprocess.PIPE, text=True, check=True)
    return [Row(*row) for row in json.loads(out.stdout.splitlines()[-1])]


def table_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_budgets(parts, sizes, options, scratch):
    for size in sizes:
        run("budget_inputs", "write", size, options, scratch)
    table_row("Job", "Through", "Budget", *(f"{size.title()}: {SIZES[size]}" for size in sizes))
    print("|---" * (3 + len(sizes)) + "|")
    for part in parts:
        module, interface = PARTS[part]
        for rows in zip(*(run(module, part, size, options, scratch) for size in sizes), strict=True):
            first = rows[0]
            table_row(first.job, interface, "" if first.budget is None else first.amount(first.budget), *rows)


def print_growth(options, scratch):
    names = ("board", "figures", "game length")
    usual, *grown = (run("budget_scripts", "growth", size, options, scratch) for size in ("small", *names))
    table_row("Growth", "Usual", *(f"Ten times the {name}" for name in names))
    print("|---" * (2 + len(names)) + "|")
    for base, *rows in zip(usual, *grown, strict=True):
        table_row(base.job, base, *(f"{row}, {row.value / base.value:.1f}×" for row in rows))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} and growth")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="of the random boards")
    parser.add_argument("--size", choices=("small", "large"), help="only this one")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument("--inside", nargs=5, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        module, part, size, folder, launched = options.inside
        trial = Trial(SIZES[size], options.seed, Path(folder), options.cpu, float(launched))
        print(json.dumps(list(getattr(import_module(f"tests.benchmarks.{module}"), part)(trial) or ())))
        return
    wanted = options.parts or [*PARTS, "growth"]
    if unknown := set(wanted) - {*PARTS, "growth"}:
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    clock = "CPU time" if options.cpu else "wall time"
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores, {clock}, ", end="")
    print(f"seed {options.seed}. Frames are the 95th percentile unless called slowest. A click is timed by the longest")
    print("that the window then stands still without showing progress.\n")
    with tempfile.TemporaryDirectory() as scratch:
        if parts := [part for part in PARTS if part in wanted]:
            print_budgets(parts, [options.size] if options.size else ["small", "large"], options, Path(scratch))
            print()
        if "growth" in wanted:
            print_growth(options, Path(scratch))


if __name__ == "__main__":
    main()
