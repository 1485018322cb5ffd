"""Whose secrets the screen may show, and when it has to change hands."""

from tabletop.game.audience import view_for_all, voice_of
from tabletop.game.session import Session
from tabletop.game.views import view
from tabletop.rules.core import EVERYONE, GM, AnyGame, Choice, Roll


class Seats:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.holder = EVERYONE if self.people or not session.game.setup.fog else GM
        self.waiting: str | None = None  # who must take the screen before play goes on
        # They have been called over for a quick choice or a roll, and are taken to be looking until told not to.
        self.onlookers: tuple[str, ...] = ()
        self.gm_view: str | None = None  # in GM mode, what the GM has chosen to look at
        self._peeking: str | None = None
        self.settle()

    def eyes(self, side: str) -> str:
        """The view that a side's player is entitled to."""
        return GM if side == GM or self.session.game.setup.by_name[side].player == "gm" else side

    @property
    def people(self) -> set[str]:
        return {self.eyes(side.name) for side in self.session.game.setup.sides if side.player != "bot"}

    @property
    def players(self) -> tuple[str, ...]:
        """The sides whose common knowledge may be shown to the whole table."""
        sides = self.session.game.setup.sides
        return tuple(side.name for side in sides if side.player == "human" and not side.neutral) or (EVERYONE,)

    @property
    def readers(self) -> tuple[str, ...]:
        """Everyone who is looking at the screen."""
        if self.gm_view is not None:
            return self.players if self.gm_view == EVERYONE else (self.gm_view,)
        return (self.holder, *self.onlookers)

    @property
    def reader(self) -> str:
        """Whose secrets they may all read."""
        return voice_of(self.readers)

    @property
    def resuming(self) -> bool:
        """The screen stays with its holder, who needs only the onlookers to look away."""
        return self.waiting == self.holder

    @property
    def _choice(self) -> Choice | None:
        session = self.session
        asked = isinstance(session.pending, Choice) and not session.bot_to_play and session.unasked_answer is None
        return session.pending if asked and isinstance(session.pending, Choice) else None

    def settle(self) -> None:
        """Call after every change to the game."""
        self.waiting = None
        game, people, choice, pending = self.session.game, self.people, self._choice, self.session.pending
        if len(people) == 1:
            self.holder = next(iter(people))
        if len(people) <= 1 or self.gm_view is not None:
            self.onlookers = ()
            return
        if isinstance(pending, Roll):
            self._call_over(self.eyes(game.side(pending.by)))
        if choice is None:
            return
        eyes, private = self.eyes(choice.side), game.setup.secrets or game.setup.fog
        if eyes == GM and GM not in people and not self._lost(choice, self.reader):
            return  # with no GM at the table, whoever has the screen decides
        self._peeking = self._peeking if self._peeking == eyes else None
        if choice.routine and not any(self._lost(choice, e) for e in (self.readers if game.setup.fog else [EVERYONE])):
            self._call_over(eyes)
        elif not (private or self._peeking or self._lost(choice, EVERYONE)):
            self.holder, self.onlookers = EVERYONE, ()
        elif self.readers != (eyes,):
            at_hand = eyes in (self.holder, *game.setup.allies.get(self.holder, ()))
            self.waiting = eyes
            if at_hand and self._nothing_more(eyes):
                self.hand_over()

    def _call_over(self, eyes: str) -> None:
        if self.holder != EVERYONE and eyes not in self.readers:
            self.onlookers += (eyes,)

    def _nothing_more(self, eyes: str) -> bool:
        """Whether that view would show nothing that the screen doesn't now."""
        return view_for_all(self.session.game, (eyes,)).shelves == self.view().shelves

    def _lost(self, choice: Choice, eyes: str) -> bool:
        """Whether the choice concerns a figure that this view doesn't show."""
        game = self.session.game
        concerned = [choice.figure] if choice.figure else game.standing(choice.side)
        return eyes != GM and not all(game.knows(eyes, figure) for figure in concerned)

    def may_answer(self, choice: Choice) -> bool:
        """Not behind a curtain, nor while the GM is looking through somebody else's eyes."""
        return self.waiting is None and self.gm_view in (None, GM, choice.side)

    def hand_over(self) -> None:
        if self.waiting is not None:
            self.holder, self.waiting, self.onlookers = self.waiting, None, ()

    def leave_gm_view(self) -> None:
        """Play may have moved on, so whoever is next takes the screen anew."""
        self.gm_view = None
        if len(self.people) > 1 and self.holder != GM:
            self.holder = EVERYONE

    def secrets_to_peek_at(self) -> bool:
        """On a shared screen: whether the decider knows something that the others don't."""
        game, choice = self.session.game, self._choice
        if choice is None or choice.routine or self.holder != EVERYONE or self.waiting or choice.side == GM:
            return False
        return self.gm_view is None and view(game, self.eyes(choice.side)).shelves != view(game, EVERYONE).shelves

    def peek(self) -> None:
        """Ask for the screen alone, until the next side decides something."""
        if choice := self._choice:
            self._peeking = self.eyes(choice.side)

    def view(self) -> AnyGame:
        return view_for_all(self.session.game, self.readers)
