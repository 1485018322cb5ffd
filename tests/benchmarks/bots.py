"""The standard bot against the two yardsticks, and its pace, in mirror games of five a side.

python -m tests.benchmarks.bots [--games 200] [--ruleset NAME] [--against random|rush|itself] [MAP ...]
"""

import argparse
import resource
import time
from collections import Counter

from tabletop import load_map
from tabletop.bots.bot import play_out
from tabletop.bots.standard import StandardBot
from tabletop.bots.yardsticks import RandomBot, RushBot
from tabletop.files.encounters import stock_encounter
from tabletop.rules import ruleset_names
from tests.boards import random_board

RIVALS = {"random": RandomBot, "rush": RushBot, "itself": StandardBot}


def match(encounters, rival, games):
    """Wins, losses and draws of the standard bot, which takes each side in turn; and games a second."""
    results, started = Counter(), time.process_time()
    for seed in range(games):
        encounter = encounters[seed // 2 % len(encounters)]
        ours, theirs = [side.name for side in encounter.plan.side][:: -1 if seed % 2 else 1]
        session = encounter.start(seed, recording=False)
        for _ in play_out(session, {ours: StandardBot(seed), theirs: rival(seed)}):
            pass
        winners = session.outcome.winners if session.outcome else ()
        results["wins" if ours in winners else "losses" if winners else "draws"] += 1
    return results, games / (time.process_time() - started)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("maps", nargs="*")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--ruleset", action="append")
    parser.add_argument("--against", action="append", choices=RIVALS)
    parser.add_argument("--first-board", type=int, default=100, help="the seed of the first random board")
    args = parser.parse_args()
    seeds = range(args.first_board, args.first_board + 4)
    boards = [load_map(path) for path in args.maps] or [random_board(seed, (60, 44), 30) for seed in seeds]
    print("| Ruleset | Against | Wins | Losses | Draws | Games a second | Peak MB |\n|---|---|---|---|---|---|---|")
    for ruleset in args.ruleset or ruleset_names():
        encounters = [stock_encounter(board, ruleset) for board in boards]
        match(encounters, StandardBot, 2 * len(encounters))  # to load the kernels and survey each board
        for name in args.against or RIVALS:
            results, pace = match(encounters, RIVALS[name], args.games)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            shares = " | ".join(f"{results[key] / args.games:.1%}" for key in ("wins", "losses", "draws"))
            print(f"| {ruleset} | {name} | {shares} | {pace:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
