"""Keeps the garbage collector from dropping frames: a full pass over the libraries and a game takes several."""

import gc
import sys


class Sweeper:
    def __init__(self) -> None:
        self._set_aside = (0, 0)
        self._swept = 0

    def after_frame(self, screen: object, idle: bool) -> None:
        """What a new screen or library has loaded is set aside, and swept just once, when the window is first idle."""
        loaded = (id(screen), len(sys.modules))
        if idle and id(screen) != self._swept:
            self._swept = id(screen)
            gc.unfreeze()
            gc.collect()
        elif loaded == self._set_aside:
            return
        self._set_aside = loaded
        gc.freeze()
