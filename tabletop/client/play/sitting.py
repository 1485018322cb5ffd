"""One game at one screen: what may be shown of it, who plays each side, and its autosave."""

from collections.abc import Callable
from pathlib import Path

from tabletop import warmup
from tabletop.bots.standard import StandardBot
from tabletop.client.play.seats import Seats
from tabletop.files.autosave import Autosaver
from tabletop.game.audience import events_for_all
from tabletop.game.log import Log
from tabletop.game.session import Session
from tabletop.game.views import unseen_by_side
from tabletop.pacing import PACER, Work
from tabletop.rules.core import Answer, AnyGame, Event, Said


class Sitting:
    def __init__(self, session: Session, resumes: Path | None = None) -> None:
        self.session = session
        session.take_events()  # what happened before anyone sat down is for the log alone
        self.seats = Seats(session)
        self.autosaver = Autosaver(session, resumes=resumes)
        self.listeners: list[Callable[[list[Event]], None]] = []  # each is told everything, secrets and all
        self.paused = False  # bots and unasked choices wait
        self.view: AnyGame = self.seats.view()
        self.lines: list[Said] = []
        self._logs: dict[tuple[str, ...], Log] = {}
        self._bot = StandardBot(session.dice.seed)
        self._thinking: Work | None = None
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
        self.view, self.lines = seats.view(), self.log(*seats.readers).lines()
        events = session.take_events()
        for listener in self.listeners:
            listener(events)
        return events_for_all(session.game, events, seats.readers, unseen_by_side(session.game)) if events else []

    def log(self, *readers: str) -> Log:
        return self._logs.setdefault(readers, Log(self.session, *readers))

    @property
    def automatic(self) -> bool:
        """Whether the pending choice needs no person."""
        return self.session.bot_to_play or self.session.unasked_answer is not None

    def play_on(self, may_answer: bool) -> None:
        """Call it in every frame. A bot thinks in spare time, even while the last action is still being shown."""
        session = self.session
        if not session.bot_to_play:
            if may_answer and (answer := session.unasked_answer):
                session.answer(answer, by="default")
            return
        if not warmup.ready():
            return
        if self._thought is None:
            self._thinking = self._thinking or self._think(session.version)
            PACER.later(self._thinking, urgent=may_answer)
        elif may_answer:
            session.answer(self._thought, by="bot")

    def _think(self, version: int) -> Work:
        """It is taken up after the frame is drawn, by when a click may have changed the game."""
        steps = self._bot.think(self.session)
        try:
            while self.session.version == version:
                next(steps)
                yield
        except StopIteration as stop:
            self._thought = stop.value
