"""Times the play screen's frames: `python -m tests.benchmarks.window [MAP] [--ruleset NAME] [--cpu]`.

It draws into memory, so the figures leave out only the copy to the screen.
"""

import argparse
import math
import os
import random
import resource
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

from tabletop.board import Figure, Piece
from tabletop.board.terrain import Line
from tabletop.files.encounters import encounter_from_table
from tabletop.files.maps import board_to_table, load_map
from tabletop.rules import find_ruleset
from tabletop.rules.core import Answer, Said
from tabletop.table import Table
from tests.client.play.player import Player

FIGURES = 60
FRAMES = 240
WINDOW = (1600, 900)


def crowded_encounter(board, ruleset, count=FIGURES):
    table, rng, bodies = Table(board), random.Random(1), []
    while len(bodies) < count:
        body = Figure(*(rng.uniform(0.2, 0.8) * side for side in board.size), base=2)
        if table.fits(body, bodies):
            bodies.append(body)
    x, y = (side / 2 for side in board.size)
    board = replace(board, pieces=(*board.pieces, Piece.of("gate", "door", Line(((x, y), (x + 0.3, y)), 0.1))))
    force = find_ruleset(ruleset).stock_force
    figures = [
        {"side": ("Red", "Blue")[n % 2], "profile": force[n % len(force)], "at": [body.x, body.y]}
        for n, body in enumerate(bodies)
    ]
    plan = {"ruleset": ruleset, "map": board_to_table(board), "side": [{"name": "Red"}, {"name": "Blue"}]}
    return encounter_from_table(plan | {"figure": figures}, "benchmark", Path())


def percentile(seconds, share=0.95):
    return sorted(seconds)[math.ceil(share * len(seconds)) - 1]


def timed(act, *details):
    start = time.perf_counter()
    act(*details)
    return time.perf_counter() - start


def count_cpu_time():
    """For the product too, which shares out each frame by the clock."""
    time.perf_counter = time.thread_time


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def next_mover(p):
    while not p.orders.routing:
        p.session.answer(p.session.pending.default)
        p.frames(2)
    p.view.camera.centre_on(p.orders.routing[1].body.position)
    p.until(lambda: not p.view.update(0))
    return p.orders.routing[1]


def drags(p, frames=FRAMES):
    """The frames of three figures' drags, each in a widening spiral."""
    taken = []
    for _ in range(3):
        pathing = next_mover(p)
        p.point(pathing.field.figure)
        p.press()
        for n in range(frames // 3):
            radius, turn = pathing.field.limit * (0.3 + 1.1 * n / (frames // 3)), n / 9
            spot = (pathing.body.x + radius * math.cos(turn), pathing.body.y + radius * math.sin(turn))
            taken.append(timed(p.move, p.at(spot)))
        p.key("esc")
        p.release()
        p.session.answer(p.session.pending.default)
        p.frames(2)
    return taken


def doors(p):
    """The slowest frame after each time that a door is worked."""
    p.view.camera.set_scale(20)
    body = next_mover(p).body
    p.point((body.x + 2, body.y + 2))
    taken = []
    for state in ("open", "closed", "locked", "open"):
        p.session.intervene(Answer("door", {"state": state, "door": "gate"}))
        taken.append(max(timed(p.frames) for _ in range(5)))
    return taken


def long_log(p):
    p.play.sitting.lines[:0] = [Said(f"Line {n} of a long game, wrapped over two rows.", "Why") for n in range(5000)]
    p.move(p.spot("Log").rect.center)
    return [timed(p.wheel, 3) / 2 for _ in range(60)]


def report(name, seconds):
    median, high, worst = (1000 * percentile(seconds, share) for share in (0.5, 0.95, 1))
    print(f"{name:<44} median {median:6.1f} ms   95th percentile {high:6.1f} ms   worst {worst:6.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", nargs="?", default="../shared/boards/large.toml")
    parser.add_argument("--ruleset", default="cyborg-fever")
    parser.add_argument("--cpu", action="store_true", help="count this thread's CPU time, for a busy machine")
    args = parser.parse_args()
    if args.cpu:
        count_cpu_time()
    p = Player(crowded_encounter(load_map(args.map), args.ruleset).start(1), WINDOW)
    for name, scale in (("whole board", None), ("20 px an inch", 20), ("50 px an inch", 50)):
        if scale:
            p.view.camera.set_scale(scale)
        report(f"Dragging, {name}", drags(p))
    report("Slowest frame after a door is worked", doors(p))
    report("Scrolling a log of 5,000 lines", long_log(p))
    print(f"Peak memory: {peak_megabytes():.0f} MB")
    p.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLETOP_HOME"] = home
        main()
