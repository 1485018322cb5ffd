"""Undo and redo, for work whose states are immutable values."""

from collections.abc import Hashable


class Steps[T]:
    """The states before and after the present one, which its owner holds."""

    def __init__(self) -> None:
        self._done: list[tuple[str, T]] = []
        self._undone: list[tuple[str, T]] = []
        self._merging: Hashable = None

    def note(self, name: str, before: T, merge: Hashable = None) -> None:
        """Edits in a row with the same `merge`, such as the letters of a word, are undone together."""
        if merge is None or merge != self._merging:
            self._done.append((name, before))
        self._merging, self._undone = merge, []

    def stop_merging(self) -> None:
        self._merging = None

    def next(self, forwards: bool) -> str:
        """The name of the edit that would be redone or undone, if there is one."""
        steps = self._undone if forwards else self._done
        return steps[-1][0] if steps else ""

    def take(self, forwards: bool, now: T) -> T:
        """The state to go to, which is `now` if there is no other."""
        source, sink = (self._undone, self._done) if forwards else (self._done, self._undone)
        if not source:
            return now
        name, state = source.pop()
        sink.append((name, now))
        self.stop_merging()
        return state
