"""Action points, and what stops an action before anything is chosen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from tabletop.rules.core import Answer, Field, Option, Rule
from tabletop.rules.core.editing import edited
from tabletop.rules.cyborg_fever.fighter import Fighter, fighter
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.words import counted

INTERACT = "Interact"  # the group under which its kinds wait until they have a use
Deed = Callable[[Fever, Answer], Rule[Any] | None]


def points_left(game: Fever, figure: str) -> int:
    return max(0, fighter(game, figure).action_points - game.flow.turn.spent)


def edit_turn(game: Fever, **changes: Any) -> None:
    game.edit_flow(turn=edited(game.flow.turn, changes))


def spend(game: Fever, points: int) -> None:
    edit_turn(game, spent=game.flow.turn.spent + points, begun=True)


def _paid(points: int, deed: Deed, game: Fever, answer: Answer) -> Rule[Any] | None:
    spend(game, points)
    return deed(game, answer)


@dataclass(slots=True)
class Menu:
    """What every option needs to know of the figure whose turn it is."""

    figure: str
    one: Fighter
    left: int
    locked: list[str]
    fell_back: bool
    aboard: bool

    def option(
        self, id: str, label: str, fields: tuple[Field, ...], deed: Deed, *, points: int = 1, refusal: str = "",
        when_locked: bool = False, when_aboard: bool = False, **more: Any,
    ) -> Option:  # fmt: skip
        if self.aboard and not when_aboard:
            refusal = "It is riding in a vehicle."
        elif self.locked and not when_locked:
            refusal = "It is Locked in Combat."
        elif points > self.left and not refusal:
            refusal = f"That takes {counted(points, 'action point')}, and it has {self.left}."
        more.setdefault("cost", counted(points, "action") if points else "Free")
        return Option(id, label, fields, partial(_paid, points, deed), refusal=refusal, **more)
