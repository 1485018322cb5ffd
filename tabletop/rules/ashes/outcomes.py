"""The end of an action, or of a shared step: everything that waited now happens."""

from tabletop.rules.ashes.character import edit_turn
from tabletop.rules.ashes.effects import gain_effect
from tabletop.rules.ashes.falls import knock_back
from tabletop.rules.ashes.harm import STUNNED, is_finished, pin, update_injury, wear
from tabletop.rules.ashes.sheet import Ashes, Pending
from tabletop.rules.core import Rule
from tabletop.rules.core.doors import door_refusal, work_door


def settle(game: Ashes) -> Rule[None]:
    if waiting := game.flow.pending:
        game.edit_flow(pending=())
    # Shoves come first, so that a balance test is made in the state that the step began with. Recoveries come
    # before new stuns, which they can't undo.
    for pending in sorted(waiting, key=lambda one: (one.kind != "shove", one.kind != "recover")):
        if pending.kind == "shove":
            if not is_finished(game, pending.figure):
                yield from knock_back(game, pending.figure, pending.heading)
        elif pending.kind == "door" or not is_finished(game, pending.figure):
            _apply(game, pending)
    for figure in game.flow.hurt:
        update_injury(game, figure)


def _apply(game: Ashes, pending: Pending) -> None:
    figure, name = pending.figure, game.name(pending.figure)
    match pending.kind:
        case "wear":
            wear(game, figure, pending.what, pending.amount)
        case "pin":
            pin(game, figure)
        case "duck":
            pin(game, figure)
            edit_turn(game, figure, ducking=True)
        case "watch":
            edit_turn(game, figure, watching=True)
        case "recover":
            game.edit_sheet(figure, stunned=False)
            game.say(f"{name} is no longer stunned.", tone="good")
        case "stun" if not game.sheets[figure].stunned:
            game.edit_sheet(figure, stunned=True)
            game.say(f"{name} is stunned.", STUNNED, "bad")
        case "effect":
            gain_effect(game, figure, pending.what)
        # `amount` says whether it was to be opened, so that two who open one door together don't shut it again.
        case "door" if game.field.board.by_id[pending.what].is_open != bool(pending.amount):
            if refusal := door_refusal(game, pending.what):
                game.say(f"{name} can't work the door.", refusal)
            else:
                work_door(game, figure, pending.what)
