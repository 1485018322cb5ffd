"""One game at one screen: what may be shown of it, who plays each side, and its autosave."""

import time
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from typing import Literal

from tabletop.bots.standard import StandardBot
from tabletop.client.play.seats import Seats
from tabletop.files.autosave import Autosaver
from tabletop.files.saves import SaveWriter
from tabletop.game.log import Log
from tabletop.game.session import Session
from tabletop.game.views import events_for, unseen_by_side
from tabletop.geometry import warmup
from tabletop.rules.core import EVERYONE, Answer, AnyGame, Choice, Event, Refused, Said

THINKING_SLICE = 0.006  # seconds a frame


class Sitting:
    def __init__(self, session: Session, resumes: Path | None = None) -> None:
        self.session = session
        session.take_events()  # what happened before anyone sat down is for the log alone
        self.seats = Seats(session)
        self.autosaver = Autosaver(session, resumes=resumes)
        self.unasked: dict[tuple[str, str], str] = {}  # (side, purpose) of a routine choice: the option to give
        self.paused = False  # bots and unasked choices wait
        self.view: AnyGame = self.seats.view()
        self.lines: list[Said] = []
        self._logs: dict[str, Log] = {}
        self._bot = StandardBot(session.dice.seed)
        self._thinking: Generator[None, None, Answer] | None = None
        self._thought: Answer | None = None
        self._read: int | None = None

    @property
    def stale(self) -> bool:
        return self._read != self.session.version

    def touch(self) -> None:
        """Something that the view depends on has changed, besides the game itself."""
        self._read = None

    def catch_up(self) -> list[Event]:
        """Bring `view` and `lines` up to date. Gives what has happened, as the screen may tell it."""
        session, seats = self.session, self.seats
        self._read, self._thinking, self._thought = session.version, None, None
        seats.settle()
        if self._unasked_answer():
            seats.onlooker = None
        self.view = seats.view()
        events = session.take_events()
        missing = unseen_by_side(session.game) if events else {}
        readers = [seats.holder]
        if seats.onlooker is not None:
            readers = [seats.holder, seats.onlooker] if session.game.setup.fog else [EVERYONE]
        self.lines, known = self.log(readers[0]).lines(), events_for(session.game, events, readers[0], missing)
        for other in readers[1:]:
            common = set(self.log(other).lines())
            self.lines = [line for line in self.lines if line in common]
            known = [
                e for e in events_for(session.game, known, other, missing) if not isinstance(e, Said) or e in common
            ]
        return known

    def log(self, side: str) -> Log:
        return self._logs.setdefault(side, Log(self.session, side))

    @property
    def automatic(self) -> bool:
        """Whether the pending choice needs no person."""
        return self.session.bot_to_play or self._unasked_answer() is not None

    def _unasked_answer(self) -> Answer | None:
        choice = self.session.pending
        if not isinstance(choice, Choice) or not choice.routine:
            return None
        option = self.unasked.get((choice.side, choice.purpose))
        if option is None:
            return None
        try:
            return choice.settle(self.session.game, Answer(option)) if option else choice.default
        except Refused:
            return choice.default

    def stop_asking(self, choice: Choice, answer: Answer) -> None:
        """From now on give this option; or, if it was the suggested one, whichever is suggested."""
        self.unasked[choice.side, choice.purpose] = "" if answer.option == choice.default.option else answer.option

    def play_on(self, may_answer: bool) -> None:
        """A slice of a bot's thinking, which goes on while the last action is still being shown."""
        session = self.session
        if not session.bot_to_play:
            if may_answer and (answer := self._unasked_answer()):
                session.answer(answer, by="default")
            return
        if not warmup.ready():
            return
        until = time.perf_counter() + THINKING_SLICE
        self._thinking = self._thinking or self._bot.think(session)
        while self._thought is None and time.perf_counter() < until:
            try:
                next(self._thinking)
            except StopIteration as end:
                self._thought = end.value
        if self._thought and may_answer:
            session.answer(self._thought, by="bot")

    def seat(self, side: str, player: Literal["human", "bot", "gm"]) -> None:
        game = self.session.game
        sides = tuple(replace(one, player=player) if one.name == side else one for one in game.setup.sides)
        game.setup = replace(game.setup, sides=sides)
        self.autosaver.writer = SaveWriter(self.session)  # the old one has the old seats encoded
        self.session.version += 1

    def use_real_dice(self, side: str, real: bool) -> None:
        (self.session.real_dice.add if real else self.session.real_dice.discard)(side)
        self.session.version += 1
