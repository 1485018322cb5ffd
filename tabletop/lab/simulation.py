"""Running playtests: at once from Python, or as a job that a window or a terminal polls."""

from dataclasses import replace
from pathlib import Path

from tabletop.board import Board
from tabletop.files.encounters import Encounter
from tabletop.files.saves import SUFFIX
from tabletop.files.writing import write_atomically
from tabletop.lab.arranging import encounter_for, on_board
from tabletop.lab.background import Worker
from tabletop.lab.playtest import Played, Playtest, play_all
from tabletop.lab.results import Results


def save_name(number: int, layout: int = 0) -> str:
    return f"{'against' if layout else 'game'}-{number:04}{SUFFIX}"


class _Batch:
    def __init__(
        self,
        subject: Encounter | Board,
        games: int = 100,
        seed: int = 0,
        *,
        ruleset: str | None = None,
        swap: bool | None = None,
        against: Board | None = None,
        save: str | Path | None = None,
        only: int | None = None,
        jobs: int = 0,
        scheduler: str = "",
        gentle: bool = True,
    ) -> None:
        self._gentle = gentle  # a job gives way to the window
        playtests = [Playtest(encounter_for(subject, ruleset), games, seed, swap)]
        self.results = Results(playtests[0])
        if against is not None:
            playtests.append(replace(playtests[0], encounter=on_board(playtests[0].encounter, against), layout=1))
            self.results.against = Results(playtests[1])
        numbers = range(1, games + 1) if only is None else [only]
        self.done, self.total = 0, len(numbers) * len(playtests)
        self._folder = None if save is None else Path(save)
        saving = save is not None
        packed = [playtest.packed(saving, shared=bool(scheduler)) for playtest in playtests]
        self._orders = (packed, numbers, saving, jobs, scheduler)
        self._start()

    def _start(self) -> None:
        for game in play_all(*self._orders):
            self._take(game)

    def _take(self, game: Played) -> None:
        if self._folder is not None and game.save:
            write_atomically(self._folder / save_name(game.number, game.layout), game.save)
        (self.results.against if game.layout and self.results.against else self.results).add(game)
        self.done += 1


class PlaytestJob(_Batch):
    """Takes the arguments of `simulate`, and returns at once. Call `poll` until it gives False."""

    def _start(self) -> None:
        self.error = ""  # why it stopped early, unless it was cancelled
        self._worker: Worker[Played] = Worker(gentle=self._gentle)
        self._worker.run(play_all, *self._orders)

    @property
    def running(self) -> bool:
        return self._worker.busy

    def poll(self) -> bool:
        """Adds the games that have ended to `results`, and says whether more are to come."""
        if self.running:
            for game in self._worker.poll():
                self._take(game)
            if not self.running:
                self.error = self._worker.error
                self._worker.close()
        return self.running

    def cancel(self) -> None:
        """Stops every process. `results` keeps the games so far."""
        self._worker.close()


def simulate(
    subject: Encounter | Board,
    games: int = 100,
    seed: int = 0,
    *,
    ruleset: str | None = None,
    swap: bool | None = None,
    against: Board | None = None,
    save: str | Path | None = None,
    jobs: int = 0,
    scheduler: str = "",
) -> Results:
    """Bots play an encounter, or a bare map with a ruleset's stock forces. `save` is a folder for every game.

    For progress, or to stop early and keep the games so far, use `PlaytestJob`.
    """
    return _Batch(
        subject, games, seed, ruleset=ruleset, swap=swap, against=against, save=save, jobs=jobs, scheduler=scheduler
    ).results
