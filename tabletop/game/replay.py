"""Stepping through a recorded game. Only stored changes are applied, so a later change to the rules can't alter it."""

from tabletop.game.dice import SeededDice
from tabletop.game.history import Opening
from tabletop.game.session import Session
from tabletop.rules.core import AnyGame


def at_checkpoint(session: Session) -> AnyGame:
    """A copy of the game as it stood when the step in progress began."""
    game = session.game.copy()
    game.apply(session.game.uncommitted(), backwards=True)
    return game


class Replay:
    """`game` is the state after `position` steps. The session is left as it is."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.steps = tuple(session.history)
        self.game = at_checkpoint(session)
        self.position = len(self.steps)

    def seek(self, position: int) -> None:
        position = max(0, min(position, len(self.steps)))
        for step in reversed(self.steps[position : self.position]):
            self.game.apply(step.changes, backwards=True)
        for step in self.steps[self.position : position]:
            self.game.apply(step.changes)
        self.position = position

    def resume(self) -> Session:
        """A new game that goes on from here, with the dice that were to come."""
        old = self.session
        dice = (self.steps[self.position].opening if self.position < len(self.steps) else old.opening).dice
        return Session(
            self.game.copy(),
            SeededDice(old.dice.seed, dice),
            history=self.steps[: self.position],
            opening=Opening(dice),
            remarks=[remark for remark in old.remarks if remark.after <= self.position],
            real_dice=old.real_dice,
            unasked=[(*asked, option) for asked, option in old.unasked.items()],
        )
