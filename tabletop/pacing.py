"""Shares out the window's time: a frame is drawn first, and work that can wait gets what is left of it."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

# Work yields between steps, which should each take about a millisecond or less.
Work = Iterator[None]

FRAME = 0.0095  # seconds after which no step is begun: a long one still ends well inside a sixtieth
SLICE = 0.004  # for work that has no frame to fit into, or no room in one
LEAST = 0.001  # a frame with less than this to spare is full, but still gives it to urgent work
MOST_CROWDED = 3  # full frames running, after which the machine is taken to be slow, and frames are stretched
# Seconds for which a thread may hold the interpreter. A frame lets go of it hundreds of times, and each time must wait
# out the turn of any other thread.
TURN = 0.0002

_ENDED = sentinel("_ENDED")


def work_for(seconds: float, *works: Work) -> None:
    """A step of each in turn, until all have ended or the time is up. At least one step is taken."""
    until, waiting = time.perf_counter() + seconds, deque(works)
    while waiting:
        work = waiting.popleft()
        if next(work, _ENDED) is not _ENDED:
            waiting.append(work)
        if time.perf_counter() >= until:
            return


def finished[T](work: Generator[None, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def aside[T](job: Callable[[], T]) -> Generator[None, None, T]:
    """Work for a job that can't be cut into steps: another thread does it, and each step waits a little for that."""
    thread = ThreadPoolExecutor(1)
    result = thread.submit(job)
    thread.shutdown(wait=False)
    while not wait([result], LEAST).done:
        yield
    return result.result()


class Pacer:
    """Inside a `frame`: draw it, show it, and then `work`."""

    def __init__(self) -> None:
        self._began: float | None = None
        self._urgent: list[Work] = []
        self._rest: list[Work] = []
        self._crowded = 0

    @contextmanager
    def frame(self) -> Iterator[None]:
        self._began = time.perf_counter()
        try:
            yield
        finally:
            self._began, self._urgent, self._rest = None, [], []

    def later(self, work: Work, urgent: bool = False) -> None:
        """Go on with it once this frame is shown; ask again in each frame. `urgent` work is being waited for.

        Outside a frame there is no later: urgent work is finished now, and any other gets a slice.
        """
        if self._began is None:
            work_for(math.inf if urgent else SLICE, work)
        else:
            (self._urgent if urgent else self._rest).append(work)

    @property
    def wanted(self) -> bool:
        """Whether this frame has work, which the next should show."""
        return bool(self._urgent or self._rest)

    @property
    def late(self) -> bool:
        """Whether half of this frame's time has gone, so that what may lag by a frame should."""
        return self._began is not None and time.perf_counter() - self._began > FRAME / 2

    def work(self, calm: bool = True) -> None:
        """Only a `calm` frame, which had no input, is ever stretched."""
        assert self._began is not None
        now, until = time.perf_counter(), self._began + FRAME
        self._crowded = self._crowded + 1 if calm and self.wanted and until - now < LEAST else 0
        if slow := self._crowded > MOST_CROWDED:
            until = now + max((now - until) / 2, SLICE)
        work_for(max(until - now, LEAST), *self._urgent)
        if (left := until - time.perf_counter()) >= LEAST or slow:
            work_for(left, *self._rest)


PACER = Pacer()  # one thread draws every window


class Slack:
    """For something that is renewed in every frame, but may sit out a late one."""

    def __init__(self) -> None:
        self._rested = False

    def due(self) -> bool:
        """Ask once a frame. It is never False twice running."""
        self._rested = PACER.late and not self._rested
        return not self._rested
