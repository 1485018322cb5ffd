"""Bots play an encounter many times. Each game depends only on the playtest's seed and its own number."""

import gc
import pickle
import random
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import count
from typing import Any

lazy import joblib

from tabletop import warmup
from tabletop.board import Point3
from tabletop.board.picture import is_withheld
from tabletop.bots.bot import play_out
from tabletop.bots.standard import StandardBot
from tabletop.files.encounters import Encounter
from tabletop.files.saves import SaveWriter
from tabletop.game.dice import SeededDice
from tabletop.game.session import Session
from tabletop.lab.arranging import Arranger, can_swap, should_swap, teams_of
from tabletop.lab.grid import Grid, Ints
from tabletop.reading import refusal
from tabletop.rules import add_ruleset
from tabletop.rules.core import Answer, AnyRuleset, Attacked, Event, Moved, TakenOut, Token

MOST_ROUNDS = 40  # a game that lasts longer is stopped, as a draw
MOST_CHOICES = 200_000  # by one side, past which a game is surely stuck
MOST_GAMES = 1_000_000
TRACES = {
    "walks": "Where figures walk",
    "shots": "Where they shoot from",
    "falls": "Where they fall from a height",
    "deaths": "Where they are taken out",
}
_SELDOM = 50_000  # new objects before garbage is collected: games leave few cycles, and much that is briefly cached
_PLAYING = threading.Lock()  # a cluster's worker may have several threads, and games share their table's caches


@dataclass(frozen=True)
class Played:
    """One game. `winner` is empty for a draw and for a failure."""

    number: int  # from 1
    seed: int
    swapped: bool  # each side started in the other's place
    reversed_order: bool
    layout: int = 0  # 1 for the layout that it is compared against
    winner: str = ""
    first: str = ""  # who moved or attacked first
    rounds: int = 0
    unfinished: bool = False
    error: str = ""
    traces: dict[str, Ints] = field(default_factory=dict, compare=False, repr=False)  # cells, by `TRACES` key
    save: bytes = field(default=b"", compare=False, repr=False)


@dataclass(frozen=True)
class Playtest:
    """With `swap`, every four games cover both ends in both orders. None swaps unless a side has its own mission."""

    encounter: Encounter
    games: int = 100
    seed: int = 0
    swap: bool | None = None
    layout: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.games <= MOST_GAMES:
            raise ValueError(f"a playtest has from 1 to {MOST_GAMES:,} games")
        setup = self.encounter.game.setup
        if len({*teams_of(setup).values()}) < 2 and not setup.victory.goals:
            raise refusal(self.encounter.source, "a playtest needs two opposed sides, or a goal")
        if self.swap and not can_swap(setup):
            raise refusal(self.encounter.source, "ends can be swapped only between exactly two opposed sides")

    def __getstate__(self) -> dict[str, object]:
        return {key: value for key, value in self.__dict__.items() if key != "_arranger"}

    @cached_property
    def swaps(self) -> bool:
        return should_swap(self.encounter.game.setup) if self.swap is None else self.swap

    @cached_property
    def _arranger(self) -> Arranger:
        return Arranger(self.encounter)

    def _dealt(self, number: int) -> Played:
        reversed_order, swapped = divmod((number - 1) % 4 if self.swaps else 0, 2)
        seed = random.Random(f"{self.seed} {number}").getrandbits(32)
        return Played(number, seed, bool(swapped), bool(reversed_order), self.layout)

    def play(self, number: int, save: bool = False) -> Played:
        """One game. If it fails, its save holds it up to the step that failed."""
        played, session = self._dealt(number), None
        try:
            game = self._arranger.game(played.seed, played.swapped, played.reversed_order)
            teams, tracker = teams_of(self.encounter.game.setup), _Tracker(game.tokens.values())
            session = Session(game, SeededDice(played.seed), recording=save)
            bots = {side: _Watched(f"{played.seed} {side}") for side in game.setup.by_name}
            most_rounds = max(MOST_ROUNDS, game.setup.victory.rounds)
            for event in play_out(session, bots, most_rounds):
                tracker.see(event)
            winners = {teams.get(side, "") for side in session.outcome.winners} - {""} if session.outcome else set()
            played = replace(
                played,
                winner=winners.pop() if len(winners) == 1 else "",
                first=teams.get(tracker.first, ""),
                rounds=min(game.round, most_rounds),
                unfinished=session.outcome is None,
                traces=tracker.cells(Grid.over(game.setup.board.size)),
            )
        except Exception as error:
            played = replace(played, error=f"{type(error).__name__}: {error}".strip())
        return replace(played, save=b"".join(SaveWriter(session).parts())) if save and session else played

    def packed(self, save: bool, shared: bool = False) -> bytes:
        """For another process. Pictures matter only to a save, and only chosen ones are `shared` with a cluster."""
        encounter = self.encounter
        if not save:
            encounter = replace(encounter, board=replace(encounter.board, picture=None), pictures={})
        elif shared:
            chosen = {key: picture for key, picture in encounter.pictures.items() if not is_withheld(picture)}
            encounter = replace(encounter, board=encounter.board.shareable(), pictures=chosen)
        return pickle.dumps((encounter.rules, encounter, self.games, self.seed, self.swaps, self.layout))


class _Watched(StandardBot):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._choices = count()

    def decide(self, session: Session) -> Answer:
        if next(self._choices) > MOST_CHOICES:
            raise RuntimeError("the game goes round in circles")
        return super().decide(session)


class _Tracker:
    """Events come a step at a time, so it follows the figures itself: one may shoot and then move."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self.first = ""
        self._sides: dict[str, str] = {}
        self._at: dict[str, Point3] = {}
        for token in tokens:
            self._sides[token.id], self._at[token.id] = token.side, token.body.position
        self._walks: list[tuple[Point3, ...]] = []
        self._points: dict[str, list[Point3]] = {"shots": [], "falls": [], "deaths": []}

    def see(self, event: Event) -> None:
        if isinstance(event, Moved) and event.path:
            self._at[event.figure] = event.path[-1]
            if event.how == "walk" and len(event.path) > 1:
                self._walks.append(event.path)
                self.first = self.first or self._sides.get(event.figure, "")
            elif event.how == "fall" and event.path[0][2] > event.path[-1][2]:
                self._points["falls"].append(event.path[0])
        elif isinstance(event, Attacked):
            self.first = self.first or self._sides.get(event.figure, "")
            if event.how != "melee" and event.figure in self._at:
                self._points["shots"].append(self._at[event.figure])
        elif isinstance(event, TakenOut):
            self._points["deaths"].append(event.at)

    def cells(self, grid: Grid) -> dict[str, Ints]:
        cells = {name: grid.cells_of(points) for name, points in self._points.items()}
        return {"walks": grid.cells_along(*self._walks)} | cells


@lru_cache(4)
def _unpacked(packed: bytes) -> Playtest:
    rules: AnyRuleset
    rules, *fields = pickle.loads(packed)
    add_ruleset(rules)  # it may be one that only the owner's process has heard of
    return Playtest(*fields)


def _play(packed: bytes, number: int, save: bool) -> Played:
    gc.set_threshold(_SELDOM)
    with _PLAYING:
        return _unpacked(packed).play(number, save)


def play_all(
    packed: Sequence[bytes], numbers: Sequence[int], save: bool = False, jobs: int = 0, scheduler: str = ""
) -> Iterator[Played]:
    """Each numbered game of each packed playtest, in order, on `jobs` cores (0: all) or a Dask cluster."""
    games = ((one, number, save) for number in numbers for one in packed)
    if scheduler:
        yield from _on_cluster(scheduler, games)
        return
    if (jobs := min(jobs or joblib.cpu_count(), len(numbers) * len(packed))) > 1:
        warmup.load()  # or every worker would compile the kernels
    parallel = joblib.Parallel(jobs, return_as="generator", batch_size=1, pre_dispatch="4 * n_jobs")
    usual = gc.get_threshold()
    try:
        yield from parallel(joblib.delayed(_play)(*game) for game in games)
    finally:
        gc.set_threshold(*usual)  # a single job plays in this process


def _on_cluster(scheduler: str, games: Iterable[tuple[bytes, int, bool]]) -> Iterator[Played]:
    """Not through joblib, which would play them all here if the cluster had only one thread so far."""
    try:
        import distributed
    except ImportError:
        raise refusal(scheduler, "a cluster needs Dask: pip install 'dask[distributed]'") from None
    dask: Any = distributed
    try:
        client = dask.Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise refusal(scheduler, f"no Dask scheduler answers there ({error})") from None
    with client:
        sent: deque[Any] = deque()
        for game in games:
            sent.append(client.submit(_play, *game, pure=False))
            while len(sent) > 8 and len(sent) > 8 * len(client.nthreads()):
                yield sent.popleft().result()
        yield from (future.result() for future in sent)
