"""Gets the kernels of sight and of the bots compiled and loaded without holding up the caller."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

lazy import numpy as np

from tabletop.paths import PACKAGE
lazy from tabletop.board import Board, Figure, Going
lazy from tabletop.bots.errands import Errand
lazy from tabletop.bots.fighters import Fighter
lazy from tabletop.bots.positions import Mood, Outlook, Scene
lazy from tabletop.bots.sketch import ground_round
lazy from tabletop.bots.trails import Trail
lazy from tabletop.rules.core import Threat
lazy from tabletop.table import Table

_starting = threading.Lock()
_wanted, _loaded = threading.Event(), threading.Event()


def start() -> None:
    """Has another process compile any that aren't cached. Returns at once; later calls do nothing."""
    if _starting.acquire(blocking=False):
        threading.Thread(target=_prepare, name="warm-up", daemon=True).start()


def ready() -> bool:
    """Whether `visible_area`, `intervisibility` and bots will answer without compiling. Has them loaded if not."""
    start()
    _wanted.set()
    return _loaded.is_set()


def load() -> None:
    """Load the kernels here and now, compiling any that aren't cached."""
    table, body, nowhere = Table(Board("", (9.0, 9.0))), Figure(1, 1), np.empty((0, 3))
    table.visible_area(body)
    table.intervisibility([body.eye], [body.position])
    scene = Scene(table, Fighter(body, Threat((), 0, 1, 1)), Going(), [], [], [])
    Outlook(scene, Errand((), 0), Mood(0, 0, 0), 1, nowhere, nowhere, trusted=False)
    ground_round(table, body, Going(), 1).way(body, body.position, (), 1)
    trail = Trail(table, Going(), body.position, np.array([(2.0, 2.0, 0.0)]), ())
    trail.rejoined(table, body, Going(), Errand((body.position,), 1))
    _loaded.set()


def _prepare() -> None:
    # Compiling holds the interpreter for seconds, so another process fills the cache. If it can't, `load`
    # compiles here after all.
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-m", __name__],
            cwd=PACKAGE.parent,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    _wanted.wait()
    load()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)
    load()
