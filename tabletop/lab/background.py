"""Work in another process, polled from a window or a terminal. However its owner ends, it leaves nothing running."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from tabletop.paths import PACKAGE

Task = tuple[Callable[..., Iterable[Any]], tuple[Any, ...]]


class Worker[T]:
    """Runs one generator function at a time. The process starts with the first, and stays for the next."""

    def __init__(self, *, gentle: bool = False) -> None:
        self.error = ""  # why the last task stopped early
        self.busy = False
        self._gentle = gentle  # gives way to the window
        self._waiting: Task | None = None
        self._link: _Link | None = None

    def run(self, work: Callable[..., Iterable[T]], *args: Any) -> None:
        """Returns at once. If a task is under way this one is next, unless a later one takes its place."""
        self._waiting = (work, args)
        self._send()

    def _send(self) -> None:
        if self._waiting and not self.busy:
            self._link = self._link or _Link(self._gentle)
            self._link.tasks.put(self._waiting)
            self._waiting, self.busy, self.error = None, True, ""

    def poll(self) -> list[T]:
        """What has been yielded since the last poll. Never waits."""
        found = []
        while self._link and not self._link.news.empty():
            kind, value = self._link.news.get()
            if kind == "value":
                found.append(value)
                continue
            if kind == "lost":
                self._link.end()
                self._link = None
            if self.busy:
                self.busy, self.error = False, value
        self._send()
        return found

    def close(self) -> None:
        """Ends the process and all that it started, without waiting. A later `run` starts another."""
        if self._link:
            self._link.end()
        self._link, self._waiting, self.busy = None, None, False


class _Link:
    def __init__(self, gentle: bool) -> None:
        self.tasks: SimpleQueue[Task | None] = SimpleQueue()
        self.news: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self.end = weakref.finalize(self, self.tasks.put, None)
        threading.Thread(target=_feed, args=(self.tasks, self.news, gentle), daemon=True).start()


def _feed(tasks: SimpleQueue[Task | None], news: SimpleQueue[tuple[str, Any]], gentle: bool) -> None:
    paths = os.pathsep.join([str(PACKAGE.parent), *filter(None, sys.path)])
    try:
        # In a session of its own, Ctrl+C reaches only the owner, which can then report what it has.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *["gentle"] * gentle],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": paths, "SDL_VIDEODRIVER": "dummy", "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
        )
    except OSError as error:
        news.put(("lost", f"The lab can't start a process: {error.strerror}"))
        return
    assert process.stdin is not None
    threading.Thread(target=_listen, args=(process, news), daemon=True).start()
    with suppress(OSError), process.stdin:
        while task := tasks.get():
            process.stdin.write(pickle.dumps(task))
            process.stdin.flush()


def _listen(process: subprocess.Popen[bytes], news: SimpleQueue[tuple[str, Any]]) -> None:
    assert process.stdout is not None
    with suppress(EOFError, OSError, pickle.UnpicklingError), process.stdout:
        while True:
            news.put(pickle.load(process.stdout))
    news.put(("lost", "The lab's process ended unexpectedly."))
    if hasattr(os, "killpg"):  # had it crashed, its own workers would be left
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGTERM)
    process.wait()


def _serve() -> None:
    # Whatever a task prints must not get into the replies.
    replies, orders = os.fdopen(os.dup(1), "wb"), os.fdopen(os.dup(0), "rb")
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    tasks: SimpleQueue[Task] = SimpleQueue()
    threading.Thread(target=_obey, args=(orders, tasks), daemon=True).start()

    def reply(kind: str, value: Any) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    while True:
        work, args = tasks.get()
        try:
            for value in work(*args):
                reply("value", value)
        except Exception as error:
            reply("end", str(error) or type(error).__name__)
        else:
            reply("end", "")


def _obey(orders: IO[bytes], tasks: SimpleQueue[Task]) -> None:
    """The pipe closes when the owner is done, and also when it is killed."""
    try:
        while True:
            tasks.put(pickle.load(orders))
    finally:
        if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
            os.killpg(os.getpid(), signal.SIGTERM)
        for child in multiprocessing.active_children():
            child.terminate()
        os._exit(0)


if __name__ == "__main__":
    if "gentle" in sys.argv and hasattr(os, "nice"):
        os.nice(5)
    _serve()
