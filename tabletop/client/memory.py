"""Keeps the garbage collector from dropping frames: a full pass over the libraries and a game takes several."""

import gc
import sys


class Sweeper:
    def __init__(self) -> None:
        self._screen: int | None = None
        self._modules = 0
        self._littered = False  # what was set aside may include a screen that has since been left

    def set_aside_libraries(self) -> None:
        """Keep whatever has just been imported out of the collector's passes."""
        if len(sys.modules) != self._modules:
            self._modules = len(sys.modules)
            gc.freeze()

    def set_aside_screen(self, screen: object) -> None:
        """And whatever a new screen has loaded."""
        if id(screen) != self._screen:
            self._littered, self._screen = self._screen is not None, id(screen)
            gc.freeze()

    def sweep(self) -> None:
        """One full pass after each change of screen. Call it when the window has been left alone."""
        if self._littered:
            self._littered = False
            gc.unfreeze()
            gc.collect()
            gc.freeze()
