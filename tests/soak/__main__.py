"""`python -m tests.soak`: random games in each ruleset, random input in each screen, and spoiled files.

Each game, and each run of events, depends on its seed alone, so a failure prints the command that repeats it.
"""

import argparse
import os
import sys
import traceback
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from tests.soak import files, games
from tests.soak.screens import SCREENS

RUN = 250  # events or files to a seed


def _game(ruleset, seed, wanted, folder):
    games.play(ruleset, seed, folder)
    return 1


def _files(seed, wanted, folder):
    for number in range(wanted):
        files.try_one(seed * RUN + number, folder)
    return wanted


def main(arguments=None):
    parts = {name: partial(_game, name) for name in games.INVARIANTS} | SCREENS | {"files": _files}
    parser = argparse.ArgumentParser("python -m tests.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="in each ruleset (default: %(default)s)")
    parser.add_argument("--events", type=int, default=20_000, help="in each screen (default: %(default)s)")
    parser.add_argument("--files", type=int, default=10_000, help="in all (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts), metavar="PART", help=", ".join(parts))
    options = parser.parse_args(arguments)
    units = dict.fromkeys(parts, "games") | dict.fromkeys(SCREENS, "events") | {"files": "files"}
    left = {name: getattr(options, units[name]) for name in options.only}
    passed, failures = Counter(), 0
    for seed in count(options.seed):
        if not (due := [name for name in left if left[name] > 0]):
            break
        for name in due:
            unit = units[name]
            wanted = 1 if unit == "games" else min(RUN, left[name])
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                os.environ["TABLETOP_HOME"] = folder
                try:
                    done = parts[name](seed, wanted, Path(folder))
                except Exception:
                    traceback.print_exc(file=sys.stdout)
                    print(f"FAILED: python -m tests.soak --only {name} --seed {seed} --{unit} {wanted}", flush=True)
                    done, failures = wanted, failures + 1
                else:
                    passed[name] += done
                    print(f"ok {name} seed {seed} {unit} {done}", flush=True)
            left[name] -= done
    print("Passed:", ", ".join(f"{name} {passed[name]:,}" for name in left) + f". Failures: {failures}.")
    return int(failures > 0)


if __name__ == "__main__":
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # or a request to stop would only close one window
    sys.exit(main())
