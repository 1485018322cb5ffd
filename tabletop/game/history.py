"""The record of a game: its steps, and the answers given in each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tabletop.rules.core import Answer, Event
from tabletop.rules.core.game import Change

# "default" is a routine choice that the player asked not to be asked; "table" is a die drawn or a ruling measured.
Giver = Literal["human", "bot", "default", "table", "gm"]


@dataclass(frozen=True, slots=True)
class Entry:
    """One answer, under a key that names the request and not its place in the step."""

    key: str
    value: Answer | tuple[int, ...] | str
    by: Giver
    label: str = ""
    sides: int = 0  # of a roll's dice
    drawn: bool = False  # the dice were taken from the game's own run, even if the GM then changed them
    grades: tuple[str, ...] = ()  # what a ruling could have been
    private: bool = False  # some of the players don't know that it was rolled


@dataclass(frozen=True, slots=True)
class Opening:
    """A step as far as it has been answered."""

    dice: int  # their position when it began
    gm: bool = False
    subject: str = ""  # the figure that a GM's step is about
    entries: tuple[Entry, ...] = ()

    @property
    def decided(self) -> bool:
        """Whether a person has had a say in it, which makes it a place for undo to stop."""
        return any(entry.by in ("human", "gm") for entry in self.entries)


@dataclass(frozen=True, slots=True)
class Step:
    opening: Opening
    changes: tuple[Change, ...]
    events: tuple[Event, ...]
    unseen: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by side: figures it didn't know of


@dataclass(frozen=True, slots=True)
class Remark:
    """A line of the log that is no part of any step, so that undo leaves it there."""

    after: int  # this many steps
    text: str
    private: bool = False  # for the GM alone


class Branch(NamedTuple):
    """How the game went on from a step, before that was taken back."""

    kept: int  # steps
    steps: list[Step]
    opening: Opening
    overruled: Branch | None


class PerStep[T]:
    """Something worked out once for each step of a history, which may grow or be undone between readings."""

    def __init__(self, work: Callable[[Step], T]) -> None:
        self._work = work
        self._steps: list[Step] = []
        self._results: list[T] = []

    def of(self, history: Sequence[Step]) -> list[T]:
        steps, kept = self._steps, min(len(self._steps), len(history))
        while kept and steps[kept - 1] is not history[kept - 1]:
            kept -= 1
        self._results[kept:] = [self._work(step) for step in history[kept:]]
        steps[kept:] = history[kept:]
        return self._results.copy()
