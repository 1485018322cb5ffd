"""Times the play screen's frames: `python -m tests.benchmarks.window [MAP] [--ruleset NAME] [--cpu]`.

It draws into memory, so the figures leave out only the copy to the screen.
"""

import argparse
import math
import os
import random
import resource
import statistics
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


def crowded_game(board, ruleset):
    table, rng, bodies = Table(board), random.Random(1), []
    while len(bodies) < FIGURES:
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
    return encounter_from_table(plan | {"figure": figures}, "benchmark", Path()).start(1)


def report(name, seconds):
    ms = sorted(1000 * s for s in seconds)
    median, high = statistics.median(ms), ms[math.ceil(0.95 * len(ms)) - 1]
    print(f"{name:<44} median {median:6.1f} ms   95th percentile {high:6.1f} ms   worst {ms[-1]:6.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", nargs="?", default="../shared/boards/large.toml")
    parser.add_argument("--ruleset", default="cyborg-fever")
    parser.add_argument("--cpu", action="store_true", help="count this thread's CPU time, for a busy machine")
    args = parser.parse_args()
    clock = time.thread_time if args.cpu else time.perf_counter

    def timed(act, *details):
        start = clock()
        act(*details)
        return clock() - start

    session = crowded_game(load_map(args.map), args.ruleset)
    p = Player(session, (1600, 900))

    def next_mover():
        while not p.orders.routing:
            session.answer(session.pending.default)
            p.frames(2)
        p.view.camera.centre_on(p.orders.routing[1].body.position)
        p.until(lambda: not p.view.update(0))
        return p.orders.routing[1]

    for name, scale in (("whole board", None), ("20 px an inch", 20), ("50 px an inch", 50)):
        drags = []
        if scale:
            p.view.camera.set_scale(scale)
        for _ in range(3):
            pathing = next_mover()
            p.point(pathing.field.figure)
            p.press()
            for n in range(FRAMES // 3):
                radius, turn = pathing.field.limit * (0.3 + 1.1 * n / (FRAMES // 3)), n / 9
                spot = (pathing.body.x + radius * math.cos(turn), pathing.body.y + radius * math.sin(turn))
                drags.append(timed(p.move, p.at(spot)))
            p.key("esc")
            p.release()
            session.answer(session.pending.default)
            p.frames(2)
        report(f"Dragging, {name}", drags)

    p.view.camera.set_scale(20)
    body = next_mover().body
    p.point((body.x + 2, body.y + 2))
    doors = []
    for state in ("open", "closed", "locked", "open"):
        session.intervene(Answer("door", {"state": state, "door": "gate"}))
        doors.append(max(timed(p.frames) for _ in range(5)))
    report("Slowest frame after a door is worked", doors)

    p.play.sitting.lines[:0] = [Said(f"Line {n} of a long game, wrapped over two rows.", "Why") for n in range(5000)]
    p.move(p.spot("Log").rect.center)
    report("Scrolling a log of 5,000 lines", [timed(p.wheel, 3) / 2 for _ in range(60)])
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    p.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLETOP_HOME"] = home
        main()
