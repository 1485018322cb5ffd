"""Gets bulk sight compiled and loaded without holding up the caller. Importing this imports no numba."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

from tabletop.paths import PACKAGE

TURNS = 0.0002  # seconds for which either thread may hold the interpreter while the kernels load
_starting = threading.Lock()
_loaded = threading.Event()


def start() -> None:
    """Returns at once; later calls do nothing."""
    if _starting.acquire(blocking=False):
        threading.Thread(target=_prepare, name="sight warm-up", daemon=True).start()


def ready() -> bool:
    """Whether `visible_area` and `intervisibility` will answer without compiling. Starts that if need be."""
    start()
    return _loaded.is_set()


def load() -> None:
    """Load the kernels here and now, compiling any that aren't cached."""
    from tabletop.board import Board
    from tabletop.geometry.bulk import BulkSight
    from tabletop.geometry.terrain import Terrain

    bulk = BulkSight(Terrain(Board("", (1.0, 1.0))))
    bulk.visible_area((0.5, 0.5, 1.0), 1.0)
    bulk.intervisibility([(0.0, 0.0, 1.0)], [(1.0, 1.0, 1.0)])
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
    # A frame lets go of the interpreter hundreds of times, and each time must wait out this thread's turn.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(TURNS)
    try:
        load()
    finally:
        sys.setswitchinterval(usual)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)
    load()
