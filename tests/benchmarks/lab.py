"""The lab's pace: live updates, analysis, the layout search and playtests.

python -m tests.benchmarks.lab [--games 1000] [--only live|analysis|search|games] [MAP ...]
"""

import argparse
import resource
import statistics
import time
from dataclasses import replace

import psutil

from tabletop import PlaytestJob, analyze, generate, load_map, warmup
from tabletop.board.transform import moved
from tabletop.client.lab.watch import Watch
from tabletop.rules import ruleset_names


def timed(work):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return result, f"{time.perf_counter() - wall:.2f} s ({time.process_time() - cpu:.2f} s of CPU)"


def live(board):
    """From an edit to each stage's findings, through the editor's own processes."""
    watch, waits = Watch(), {"survey": [], "glance": [], "analysis": []}
    for step in range(31):
        board = replace(board, pieces=(moved(board.pieces[0], 0.1, 0), *board.pieces[1:]))
        awaited = {stage: getattr(watch, stage) for stage in list(waits)[: 2 if step % 10 else 3]}
        started = now = time.perf_counter()
        watch.show(board)
        while awaited and not watch.error:
            time.sleep(0.001)
            last, now = now, time.perf_counter()
            watch.update(now - last)
            for stage, before in list(awaited.items()):
                if (found := getattr(watch, stage)) and found is not before:
                    waits[stage] += [1000 * (now - started)] * bool(step)
                    del awaited[stage]
    watch.close()
    return "; ".join(
        f"{stage}: median {statistics.median(ms):.0f} ms, worst {max(ms):.0f} ms" for stage, ms in waits.items()
    )


def games(board, ruleset, count):
    """With the memory of the largest worker after each fifth of the games."""
    started, job, sizes = time.perf_counter(), PlaytestJob(board, count, ruleset=ruleset), []
    while job.poll():
        if job.done >= 0.99 * count * (len(sizes) + 1) / 5:
            sizes.append(max(child.memory_info().rss for child in psutil.Process().children(recursive=True)))
        time.sleep(0.05)
    seconds, memory = time.perf_counter() - started, ", ".join(f"{size / 2**20:.0f}" for size in sizes)
    pace = f"{seconds:.1f} s, {job.done / seconds:.1f} a second"
    return f"{pace}, {len(job.results.failures)} failed, {memory} MB {job.error}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("maps", nargs="*")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--only", action="append", choices=["live", "analysis", "search", "games"])
    args = parser.parse_args()
    warmup.load()

    def row(part, label, measure):
        if not args.only or part in args.only:
            print(f"| {label} | {measure()} |", flush=True)

    print("| What | Took |\n|---|---|")
    boards = [load_map(path) for path in args.maps] or [generate(seed=1).board]
    for board in boards:
        name = f"{board.name} ({board.size[0]:g} × {board.size[1]:g}, {len(board.pieces)} pieces)"
        row("live", f"Following an edit of {name}", lambda board=board: live(board))
        row("analysis", f"Analysing {name}", lambda board=board: timed(lambda: analyze(board, ruleset_names()[0]))[1])
    row("analysis", "Peak memory", lambda: f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    for seed in range(3):
        row("search", f"Layout search, seed {seed}", lambda seed=seed: timed(lambda: generate(seed=seed))[1])
    for ruleset in ruleset_names():
        row("games", f"{args.games} games of {ruleset}", lambda name=ruleset: games(boards[0], name, args.games))


if __name__ == "__main__":
    main()
