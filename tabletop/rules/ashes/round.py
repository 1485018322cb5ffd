"""The round: preparation, the initiative steps counted down, and the end phase."""

from tabletop.rules.ashes import activation, together
from tabletop.rules.ashes.character import current, edit_turn, initiative, score
from tabletop.rules.ashes.checks import test
from tabletop.rules.ashes.effects import age_effects, resolve_effects
from tabletop.rules.ashes.harm import update_injury
from tabletop.rules.ashes.outcomes import settle
from tabletop.rules.ashes.sheet import Ashes, Flow, Turn
from tabletop.rules.core import Rule, total
from tabletop.rules.core.rounds import begin_round, end_round
from tabletop.rules.core.victory import concede


def step(game: Ashes) -> Rule[None]:
    flow = game.flow
    if flow.phase == "preparation":
        yield from _prepare(game)
    elif flow.triggers:
        yield from activation.react(game)
    elif flow.acting:
        yield from _activate(game)
    elif waiting := [(f, at) for f, at in flow.steps if f not in flow.done and game.tokens[f].standing]:
        _open_step(game, waiting)
    else:
        yield from _end_phase(game)


def _prepare(game: Ashes) -> Rule[None]:
    begin_round(game)
    for figure in game.standing():
        yield from resolve_effects(game, figure, "preparation")
        update_injury(game, figure)
    steps = []
    for figure in game.standing():
        adds = initiative(game, game.sheets[figure])
        steps.append((figure, adds + (yield from total(1, 10, figure, f"for initiative +{adds}"))))
    game.edit_flow(phase="activation", steps=tuple(steps))


def _open_step(game: Ashes, waiting: list[tuple[str, int]]) -> None:
    now = max(at for _, at in waiting)
    acting, sides = tuple(figure for figure, at in waiting if at == now), list(game.setup.by_name)
    declaring = tuple(sorted(acting, key=lambda figure: sides.index(game.side(figure))))
    before = tuple((figure, game.sheets[figure].turn) for figure in acting)
    game.edit_flow(now=now, acting=acting, before=before, declaring=declaring, declared=(), resolved=False)
    for figure in acting:
        game.edit_sheet(figure, turn=Turn(acting=True))


def _activate(game: Ashes) -> Rule[None]:
    flow = game.flow
    present = tuple(figure for figure in flow.acting if game.tokens[figure].standing)
    if flow.resolved or not present:
        _close(game, flow.acting)
    elif present != flow.acting:
        _close(game, tuple(figure for figure in flow.acting if figure not in present))
    elif len(present) > 1:
        declaring = next((figure for figure in flow.declaring if figure in present), "")
        yield from together.declare(game, declaring) if declaring else together.roll_together(game)
    elif flow.declared:
        game.say(f"{game.name(present[0])} now has the step alone, and is free to act as it likes.", tone="info")
        game.edit_flow(declared=())
    elif activation.may_act(game, present[0]):
        yield from activation.take_action(game, present[0])
    else:
        yield from activation.finish(game, present[0])
        yield from settle(game)
        _close(game, present)


def _close(game: Ashes, figures: tuple[str, ...]) -> None:
    for figure in figures:
        edit_turn(game, figure, acting=False)
    flow = game.flow
    acting = tuple(figure for figure in flow.acting if figure not in figures)
    declared = tuple(one for one in flow.declared if one.figure in acting)
    game.edit_flow(acting=acting, declared=declared, done=(*flow.done, *figures))


def _end_phase(game: Ashes) -> Rule[None]:
    for figure in game.standing():
        yield from resolve_effects(game, figure, "end")
        age_effects(game, figure)
    yield from settle(game)
    for figure in game.flow.hurt:
        sheet = game.sheets[figure]
        game.say(f"End phase: {game.name(figure)} is {sheet.injury}, with {sheet.marked} marked.")
    routed = []
    for side in game.setup.sides:
        if not side.neutral and (leader := rout_tester(game, side.name)):
            why = "At least half are downed or incapacitated (house rule)"
            game.say(f"{side.name} must test for rout.", why, "warning")
            routed += [side.name] * ((yield from test(game, leader, "WIL", "against rout")) < 0)
    for name in routed:
        concede(game, name, "routed")
    game.set_flow(Flow())
    end_round(game)


def losses(game: Ashes, side: str) -> tuple[int, int]:
    """How many of its force are downed or incapacitated, and how many it has in all."""
    force = [
        token
        for token in game.tokens.values()
        if token.side == side and (token.out or token.presence in ("board", "escaped") or token.arrives)
    ]
    return sum(bool(token.out) or game.sheets[token.id].injury == "downed" for token in force), len(force)


def rout_tester(game: Ashes, side: str) -> str:
    """Whoever has its best WIL, if the side must test."""
    lost, force = losses(game, side)
    if 2 * lost < force:
        return ""

    def nerve(figure: str) -> tuple[int, int]:
        return current(game, game.sheets[figure], "WIL"), score(game, figure, "WIL").value

    return max(game.standing(side), key=nerve, default="")
