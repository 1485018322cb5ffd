"""What every bot is, and playing a game out with them."""

import random
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import suppress

from tabletop.game.session import Session
from tabletop.game.views import view
from tabletop.pacing import finished
from tabletop.rules.core import Answer, AnyGame, Choice, Event, Refused, RouteField

Thought = Generator[None, None, Answer]


class Bot(ABC):
    """Decides from its side's view of the game, with a random stream of its own."""

    def __init__(self, seed: int | str = 0) -> None:
        self.random = random.Random(seed)

    @abstractmethod
    def weigh(self, game: AnyGame, choice: Choice) -> Thought:
        """Yields between slices of work, and returns an answer that the view allows."""

    def think(self, session: Session) -> Thought:
        """For a window: a slice each time it is advanced. Wait for `warmup.ready` first, or a slice may compile."""
        choice = session.pending
        assert isinstance(choice, Choice)
        seen = view(session.game, choice.side)
        answer = yield from self.weigh(seen, choice)
        if seen.shelves == session.game.shelves:
            return answer
        # A secret can make an answer that looked legal illegal.
        return legal(session.game, choice, [answer]) or choice.default

    def decide(self, session: Session) -> Answer:
        return finished(self.think(session))


def legal(game: AnyGame, choice: Choice, answers: Iterable[Answer]) -> Answer | None:
    """The first that isn't refused."""
    for answer in answers:
        with suppress(Refused):
            return choice.settle(game, answer)
    return None


def route_field(choice: Choice, answer: Answer) -> RouteField | None:
    """The field that a candidate leaves for the bot to fill."""
    option = choice.option(answer.option)
    fields = (field for field in option.fields if isinstance(field, RouteField) and field.id not in answer)
    return None if option.refusal else next(fields, None)


def play_out(session: Session, bots: Mapping[str, Bot], most_rounds: int = 40) -> Iterator[Event]:
    """Plays until the game ends or has had this many rounds, giving each event as it happens."""
    while session.pending is not None and session.game.round <= most_rounds:
        if isinstance(session.pending, Choice):
            bot = bots.get(session.pending.side)
            session.answer(bot.decide(session) if bot else session.pending.default, by="bot")
        else:
            session.roll()
        yield from session.take_events()
