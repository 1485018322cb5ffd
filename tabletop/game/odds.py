"""The odds of an attack, found by running its real rule on a copy of the game."""

import itertools
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import Any

from tabletop.pacing import Work, work_for
from tabletop.rules.core import Answer, AnyGame, Attacked, Choice, Harmed, Hit, Option, Roll, TakenOut

_ANSWERS: dict[type, str] = {Hit: "hit", Harmed: "injure", TakenOut: "put out"}
QUESTIONS = tuple(_ANSWERS.values())
MOST_BRANCHES = 400  # runs spent on an exact answer to one question before settling for a sample
FEWEST_SAMPLES = 30  # for a figure that stands for a frame or two
FIRST_SAMPLES = 60
MOST_SAMPLES = 1800

Outcomes = tuple[tuple[tuple[int, ...], float], ...]  # faces that stand for each distinct result, and its chance


@dataclass(frozen=True, slots=True)
class Chance:
    share: float
    exact: bool

    def __str__(self) -> str:
        percent = self.share * 100
        return f"{percent:.1f}%".replace(".0%", "%") if self.exact else f"about {percent:.0f}%"


@lru_cache(512)
def _outcomes(count: int, sides: int, reads: str, needs: int | None) -> Outcomes | None:
    """None where there are too many to walk through."""
    if reads == "passes" and needs is not None and count <= 60:
        chance = min(max((sides + 1 - needs) / sides, 0.0), 1.0)
        weights = (comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(count + 1))
        return tuple(((sides,) * n + (1,) * (count - n), weight) for n, weight in enumerate(weights) if weight)
    if reads == "total" and count * sides <= 120:
        totals: dict[int, tuple[tuple[int, ...], float]] = {0: ((), 1.0)}
        for _ in range(count):
            before, totals = totals, {}
            for (total, (faces, weight)), face in itertools.product(before.items(), range(1, sides + 1)):
                stand_in, so_far = totals.get(total + face, ((*faces, face), 0.0))
                totals[total + face] = (stand_in, so_far + weight / sides)
        return tuple(totals.values())
    if sides**count <= MOST_BRANCHES:
        return tuple((faces, sides**-count) for faces in itertools.product(range(1, sides + 1), repeat=count))
    return None


class Odds:
    """Call `work`, or hand `steps` to the pacer. `chances` fills in as soon as it has a fair figure, then sharpens."""

    def __init__(self, game: AnyGame, option: Option, answer: Answer, target: str) -> None:
        self.chances: dict[str, Chance] = {}
        self.done = False
        self._game = game.copy()
        self._game.quiet = True
        self._option, self._answer, self._target = option, answer, target
        self._random = random.Random(0)
        self._seen: Counter[str] = Counter()
        self._samples = 0
        self.steps = self._plan()

    def work(self, seconds: float = float("inf")) -> None:
        work_for(seconds, self.steps)

    def _plan(self) -> Work:
        yield from self._sample(FIRST_SAMPLES)
        for question in QUESTIONS:
            yield from self._enumerate(question)
            if not self.chances[question].exact:
                break  # the later questions only lie deeper in the same tree
        if not all(chance.exact for chance in self.chances.values()):
            yield from self._sample(MOST_SAMPLES)
        self.done = True

    def _run(self, dice: Callable[[Roll], tuple[int, ...] | None], until: str) -> tuple[dict[str, float], Roll | None]:
        """The questions answered, with the chance of a yes; and the roll at which the dice gave out, if they did."""
        game, yes, read = self._game, dict[str, float](), 0
        rule = self._option.run(game, self._answer)
        reply: Any = None
        try:
            while True:
                request = _send(rule, reply)
                for event in game.events[read:]:
                    if isinstance(event, Hit | Harmed | TakenOut) and event.figure == self._target:
                        yes[_ANSWERS[type(event)]] = 1.0
                    elif until == "hit" and isinstance(event, Attacked) and event.target == self._target:
                        yes |= {} if event.chance is None else {"hit": event.chance}
                read = len(game.events)
                if request is None or until in yes:
                    return yes, None
                if isinstance(request, Roll):
                    if (reply := dice(request)) is None:
                        return yes, request
                else:
                    reply = request.settle(game, request.default) if isinstance(request, Choice) else request.measured
        finally:
            game.roll_back()

    def _sample(self, samples: int) -> Work:
        # In each batch, a run's first die covers its faces evenly, and so does its second, and so on.
        # That takes much of the luck out of the first figures shown.
        decks: dict[int, list[int]] = {}

        def die(sides: int) -> int:
            if (place := next(places)) not in decks:
                decks[place] = self._random.sample(range(FIRST_SAMPLES), FIRST_SAMPLES)
            return int((decks[place].pop() + self._random.random()) / FIRST_SAMPLES * sides) + 1

        def dice(roll: Roll) -> tuple[int, ...]:
            return tuple(die(roll.sides) for _ in range(roll.count))

        while self._samples < samples:
            places = itertools.count()
            self._seen.update(self._run(dice, "put out")[0].keys())
            self._samples += 1
            if self._samples % FIRST_SAMPLES == 0:
                decks.clear()
            if self._samples % FEWEST_SAMPLES == 0:
                self._estimate()
            yield

    def _estimate(self) -> None:
        """Each as a share of the last exact figure, so that an injury is never likelier than the hit it needs."""
        worth = 1 / self._samples
        for question in QUESTIONS:
            known = self.chances.get(question)
            if not (known and known.exact):
                self.chances[question] = Chance(min(1.0, self._seen[question] * worth), False)
            elif self._seen[question]:
                worth = known.share / self._seen[question]

    def _enumerate(self, question: str) -> Work:
        share = 0.0
        branches: list[tuple[tuple[tuple[int, ...], ...], float]] = [((), 1.0)]
        for spent in range(MOST_BRANCHES):
            rolls, weight = branches.pop()
            given = iter(rolls)
            yes, roll = self._run(lambda _, given=given: next(given, None), question)  # type: ignore[misc]
            if question in yes:
                share += weight * yes[question]
            elif roll is not None:
                outcomes = _outcomes(roll.count, roll.sides, roll.reads, roll.needs)
                if outcomes is None or spent + len(branches) + len(outcomes) > MOST_BRANCHES:
                    return
                branches += [((*rolls, faces), weight * chance) for faces, chance in outcomes]
            if not branches:
                self.chances[question] = Chance(share, True)
                self._estimate()
                return
            yield


def _send(rule: Any, reply: Any) -> Any:
    try:
        return rule.send(reply)
    except StopIteration:
        return None
