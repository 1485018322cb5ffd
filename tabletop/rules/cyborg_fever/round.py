"""The round: initiative, upkeep, turns, fights."""

from itertools import groupby

from tabletop.rules.core import Rule, total
from tabletop.rules.core.rounds import begin_round, end_round
from tabletop.rules.cyborg_fever.engagement import opponents
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.melee import choose_weapons, fight, order_strikes
from tabletop.rules.cyborg_fever.rolls import roll_off
from tabletop.rules.cyborg_fever.sheet import Fever, Flow
from tabletop.rules.cyborg_fever.turn import can_act, take_turn
from tabletop.rules.cyborg_fever.upkeep import present, upkeep, wind_down
from tabletop.rules.cyborg_fever.vehicles import mind_passengers


def step(game: Fever) -> Rule[None]:
    mind_passengers(game)
    flow = game.flow
    if flow.brushing:
        game.edit_flow(brushing=tuple(pair for pair in flow.brushing if game.field.in_contact(*pair)))
    if flow.phase == "start":
        yield from _begin(game)
    elif flow.phase == "turns" and flow.waiting:
        yield from take_turn(game, flow.waiting[0])
    elif flow.phase == "turns":
        fighters = tuple(f for f in game.standing() if fighter(game, f).kit.blades and opponents(game, f))
        game.edit_flow(phase="weapons", waiting=fighters)
        if fighters:
            game.say("Fights", tone="heading")
    elif flow.phase == "weapons" and flow.waiting:
        if opponents(game, flow.waiting[0]):
            yield from choose_weapons(game, flow.waiting[0])
        game.edit_flow(waiting=flow.waiting[1:])
    elif flow.phase == "weapons":
        yield from order_strikes(game)
        game.edit_flow(phase="fights")
    elif flow.strikes:
        yield from fight(game, flow.strikes[0])
        game.edit_flow(strikes=game.flow.strikes[1:])
    else:
        for figure in game.tokens:
            wind_down(game, figure)
        game.set_flow(Flow(brushing=game.flow.brushing))
        end_round(game)


def _begin(game: Fever) -> Rule[None]:
    begin_round(game)
    scores: dict[str, tuple[int, int]] = {}
    for figure in [figure for figure in game.tokens if can_act(game, figure)]:
        one = fighter(game, figure)
        stat, value = ("SAB", one.hull.SAB) if one.hull else ("PRC", one.stats["PRC"])
        # The total is open to all, so the die would give the stat away.
        rolled = yield from total(
            1, 20, figure, "initiative", why=f"Adds {stat} {value}", secret_of=figure, veiled=True
        )
        scores[figure] = (rolled + value, value)
    order: list[str] = []
    for (score, _), tied in groupby(sorted(scores, key=scores.__getitem__, reverse=True), scores.__getitem__):
        order += yield from roll_off(list(tied), f"Tied on initiative {score}; the higher goes first")
    game.edit_flow(phase="turns", order=tuple((f, scores[f][0]) for f in order), waiting=tuple(order))
    for figure in present(game):
        yield from upkeep(game, figure)
