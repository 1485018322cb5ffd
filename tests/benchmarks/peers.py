"""Times us beside the specialist libraries, and prints a Markdown table.

    python -m tests.benchmarks.peers [MAP ...] [--seed N] [--only TEXT]

It runs on the maps given, and on a fresh random board of each size. The peers are embreex,
extremitypathfinder[numba], and pyvispoly in the Python that CGAL_PYTHON names; a row
whose peer is missing is not run.
"""

import argparse
import platform
import random
from functools import partial
from pathlib import Path

from tabletop import FileError, load_map
from tests.benchmarks import route_peer, sight_peers
from tests.boards import random_board

# The job, where the figures stand, the peer, the least ratio wanted, and the comparison.
ROWS = [
    ("`intervisibility`, a pair", "ground", "Embree", 5, partial(sight_peers.intervisibility, upper=False)),
    ("`intervisibility`, a pair", "upstairs", "Embree", 5, partial(sight_peers.intervisibility, upper=True)),
    ("`visible_area`, all tall", "ground", "CGAL", 15, partial(sight_peers.visible_area, upper=False, tall=True)),
    ("`visible_area`, mixed heights", "ground", "CGAL", 2, partial(sight_peers.visible_area, upper=False)),
    ("`visible_area`, mixed heights", "upstairs", "CGAL", 2, partial(sight_peers.visible_area, upper=True)),
    ("`sight(...).hidden`", "ground", "Embree", 3, partial(sight_peers.sight, upper=False)),
    ("`sight(...).hidden`", "upstairs", "Embree", 3, partial(sight_peers.sight, upper=True)),
    ("first `route`, limit 12 in", "ground", "extremitypathfinder", 50, route_peer.compare),
    ("first `route`, limit 12 in", "upstairs", "extremitypathfinder", 50, partial(route_peer.compare, raised=True)),
]
RANDOM_BOARDS = [((60, 44), 30), ((150, 150), 450)]  # size, and features


def duration(seconds):
    unit, size = next(((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= s), ("ns", 1e-9))
    return f"{seconds / size:.{1 if seconds < 100 * size else 0}f} {unit}"


def cell(compare, board, wanted):
    try:
        times = compare(board)
    except ModuleNotFoundError as error:
        return f"needs {error.name}"
    except AssertionError as error:
        return f"disagrees: {error}"
    if times is None:
        return "not run"
    ours, theirs = times
    short = ", short" if theirs < wanted * ours else ""
    return f"**{theirs / ours:.1f}×**{short} ({duration(ours)} to {duration(theirs)})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("maps", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="of the random boards")
    parser.add_argument("--only", default="", metavar="TEXT", help="run the jobs whose name has this in it")
    options = parser.parse_args()
    try:
        boards = [(path.stem, load_map(path)) for path in options.maps]
    except FileError as error:
        parser.error(str(error))
    for size, features in RANDOM_BOARDS:
        boards.append((f"random {size[0]} × {size[1]}", random_board(options.seed, size, features)))

    print(f"Python {platform.python_version()} on {platform.machine()}, one thread, seed {options.seed}.")
    print("Each cell: how many times faster we are (our time to the peer's).\n")
    names = [f"{name} ({len(board.pieces)} pieces)" for name, board in boards]
    print("| " + " | ".join(["Job", "Figures", "Peer", "Wanted", *names]) + " |")
    print("|---" * (4 + len(boards)) + "|")
    for job, level, peer, wanted, compare in ROWS:
        if options.only in job:
            cells = [cell(compare, board, wanted) for _, board in boards]
            print("| " + " | ".join([job, level, peer, f"{wanted}×", *cells]) + " |", flush=True)


if __name__ == "__main__":
    main()
