"""The allowance of actions, and options that are paid for out of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from tabletop.rules.core import Answer, Field, Option, Preview, Ring, Rule
from tabletop.rules.core.editing import edited
from tabletop.rules.dies_irae.kit import Arm
from tabletop.rules.dies_irae.sheet import Irae, Sheet, inches

Deed = Callable[[str, Irae, Answer], Rule[None] | None]
SPECIAL = "Special"


def actions_left(game: Irae, figure: str) -> int:
    sheet, turn = game.sheets[figure], game.flow.turn
    return max(sheet.initiative_now - sheet.owed - (turn.spent if turn.figure == figure else 0), 0)


def edit_turn(game: Irae, **changes: Any) -> None:
    game.edit_flow(turn=edited(game.flow.turn, changes))


@dataclass(slots=True)
class Menu:
    """What every option of one prompt is built from."""

    figure: str
    sheet: Sheet
    left: int
    spent: bool  # it has neither an action nor a free attack
    used: tuple[str, ...]
    guns: tuple[Arm, ...]
    enemies: tuple[str, ...]

    def action(
        self, id: str, label: str, fields: tuple[Field, ...], deed: Deed,
        check: Callable[[str, Irae, Answer], str] | None = None,
        preview: Callable[[str, Irae, Answer], Preview] | None = None,
        *, refusal: str = "", free: bool = False, once: str = "", cost: str = "", **looks: Any,
    ) -> Option:  # fmt: skip
        """Its callables take the model first. `once` names what may be done only once a turn."""
        if once in self.used:
            refusal = f"Only one {once} a turn."
        if not (self.left or free):
            refusal = "No actions are left."
        return Option(
            id, label, fields, partial(_act, deed, free, once, self.figure), check and partial(check, self.figure),
            preview and partial(preview, self.figure), refusal, cost=cost or "free" * free, **looks,
        )  # fmt: skip


def reach_preview(metres: float, figure: str, game: Irae, answer: Answer) -> Preview:
    return Preview(rings=(Ring(game.body(figure), inches(game, metres), f"{metres:g} m", "good"),))


def _act(deed: Deed, free: bool, once: str, figure: str, game: Irae, answer: Answer) -> Rule[None] | None:
    turn = game.flow.turn
    edit_turn(game, begun=True, spent=turn.spent + (not free), used=(*turn.used, once) if once else turn.used)
    if game.sheets[figure].watch:
        game.edit_sheet(figure, watch=None)
        game.say(f"{game.name(figure)} leaves Over-Watch.")
    return deed(figure, game, answer)
