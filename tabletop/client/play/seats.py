"""Whose secrets the screen may show, and when it has to change hands."""

from dataclasses import replace

from tabletop.game.session import Session
from tabletop.game.views import unseen, view
from tabletop.rules.core import EVERYONE, GM, AnyGame, Choice


class Seats:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.holder = EVERYONE if self.people or not session.game.setup.fog else GM
        self.waiting: str | None = None  # who must take the screen before play goes on
        self.onlooker: str | None = None  # answers a quick choice over the holder's shoulder
        self._peeking: str | None = None
        self.settle()

    def eyes(self, side: str) -> str:
        """The view that a side's player is entitled to."""
        return GM if side == GM or self.session.game.setup.by_name[side].player == "gm" else side

    @property
    def people(self) -> set[str]:
        return {self.eyes(side.name) for side in self.session.game.setup.sides if side.player != "bot"}

    @property
    def reader(self) -> str:
        """Whose log everyone now looking at the screen may read."""
        return self.holder if self.onlooker is None else EVERYONE

    @property
    def _choice(self) -> Choice | None:
        pending = self.session.pending
        return pending if isinstance(pending, Choice) and not self.session.bot_to_play else None

    def settle(self) -> None:
        """Call after every change to the game."""
        self.waiting = self.onlooker = None
        people, choice = self.people, self._choice
        if len(people) == 1:
            self.holder = next(iter(people))
        if len(people) <= 1 or choice is None:
            return
        game, eyes = self.session.game, self.eyes(choice.side)
        private = game.setup.secrets or game.setup.fog
        if eyes == GM and GM not in people and not self._lost(choice, self.holder):
            return  # with no GM at the table, whoever has the screen decides
        self._peeking = self._peeking if self._peeking == eyes else None
        if choice.routine and not self._lost(choice, self.holder if game.setup.fog else EVERYONE):
            self.onlooker = eyes if self.holder not in (eyes, EVERYONE) else None
        elif not (private or self._peeking or self._lost(choice, EVERYONE)):
            self.holder = EVERYONE
        elif eyes != self.holder:
            allied = eyes in game.setup.allies.get(self.holder, ())
            if allied and view(game, eyes).shelves == view(game, self.holder).shelves:
                self.holder = eyes
            else:
                self.waiting = eyes

    def _lost(self, choice: Choice, eyes: str) -> bool:
        """Whether the choice concerns a figure that this view doesn't show."""
        game = self.session.game
        concerned = [choice.figure] if choice.figure else game.standing(choice.side)
        return eyes != GM and not all(game.knows(eyes, figure) for figure in concerned)

    def hand_over(self) -> None:
        if self.waiting is not None:
            self.holder, self.waiting = self.waiting, None

    def secrets_to_peek_at(self) -> bool:
        """On a shared screen: whether the decider knows something that the others don't."""
        game, choice = self.session.game, self._choice
        if choice is None or choice.routine or self.holder != EVERYONE or self.waiting or choice.side == GM:
            return False
        return view(game, self.eyes(choice.side)).shelves != view(game, EVERYONE).shelves

    def peek(self) -> None:
        """Ask for the screen alone, until the next side decides something."""
        if choice := self._choice:
            self._peeking = self.eyes(choice.side)

    def view(self) -> AnyGame:
        game = self.session.game
        if self.onlooker is None:
            return view(game, self.holder)
        shared = game.copy()
        if game.setup.fog:  # what both can see stays on the board
            shared.setup = replace(game.setup, fog=False)
            for figure in {f for eyes in (self.holder, self.onlooker) if eyes != GM for f in unseen(game, eyes)}:
                shared.edit_token(figure, hidden=True)
        return view(shared, EVERYONE)
