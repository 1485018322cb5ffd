"""Objectives and victory conditions, which all rulesets share."""

from tabletop.board import Objective, Zone
from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.records import Outcome, Token
from tabletop.rules.core.setup import Goal
from tabletop.words import capitalised

OBJECTIVE_REACH = 1.0  # inches from the base's edge within which a figure touches an objective


def goals_of(game: AnyGame, side: str) -> list[Goal]:
    if not game.setup.victory.goals or game.setup.by_name[side].neutral:
        return []
    return [g for g in game.setup.victory.goals if not g.side or g.side in game.setup.allies[side]]


def objectives_of(game: AnyGame, goal: Goal) -> list[Objective]:
    every = not goal.objectives and goal.kind != "exit"
    return [o for o in game.setup.board.objectives if every or o.name in goal.objectives]


def exits_of(game: AnyGame, goal: Goal) -> list[Zone]:
    return [zone for zone in game.setup.board.zones if goal.zone in (zone.name, zone.side)]


def unused(game: AnyGame, side: str, goal: Goal) -> list[Objective]:
    """The objectives that this side has yet to use for this goal."""
    used = {name for name, by in game.progress.used if by in game.setup.allies[side]}
    return [] if goal.kind == "hold" else [o for o in objectives_of(game, goal) if o.name not in used]


def usable_objectives(game: AnyGame, figure: str) -> list[tuple[Objective, Goal]]:
    """Those that it touches and has a reason to use."""
    if not game.setup.victory.goals:
        return []
    side = game.side(figure)
    wanted = {o.name: (o, goal) for goal in goals_of(game, side) for o in unused(game, side, goal)}
    return [(o, goal) for o, goal in wanted.values() if touches_objective(game, figure, o)]


def touches_objective(game: AnyGame, figure: str, objective: Objective) -> bool:
    x, y, z = objective.at
    near = game.field.distance_to(figure, objective.at) <= OBJECTIVE_REACH
    return near and game.field.sees_point(figure, (x, y, z + 0.5))


def use_objective(game: AnyGame, figure: str, objective: str) -> None:
    game.edit_progress(used=(*game.progress.used, (objective, game.side(figure))))
    game.say(f"{game.name(figure)} uses the objective: {objective}.", tone="good")


def concede(game: AnyGame, side: str, why: str) -> None:
    """The side is beaten, whoever it has left. Its figures leave the fight. `why` reads after its name."""
    game.edit_progress(beaten=(*game.progress.beaten, (side, why)))
    game.say(f"{side} {why}.", tone="bad")
    for figure in game.standing(side):
        game.edit_token(figure, presence="gone")


def score_objectives(game: AnyGame) -> None:
    points = dict(game.progress.points)
    for goal in game.setup.victory.goals:
        for objective in objectives_of(game, goal) if goal.kind == "hold" else ():
            near = [f for f in game.standing() if game.field.distance_to(f, objective.at) <= goal.within]
            holders = [f for f in near if not any(game.are_enemies(f, other) for other in near)]
            for side in [game.side(f) for f in holders if goal in goals_of(game, game.side(f))][:1]:
                points[side] = points.get(side, 0) + 1
                game.say(f"{side} holds {objective.name}: {points[side]} in all.", tone="good")
    game.edit_progress(points=tuple(points.items()))


def take_exits(game: AnyGame) -> None:
    for goal in game.setup.victory.goals:
        for figure in game.standing() if goal.kind == "exit" else ():
            side = game.side(figure)
            may_leave = goal in goals_of(game, side) and not unused(game, side, goal)
            if may_leave and any(game.field.inside(figure, zone.shape) for zone in exits_of(game, goal)):
                game.edit_token(figure, presence="escaped")
                game.say(f"{game.name(figure)} gets away.", tone="good")


def tally(game: AnyGame, side: str, goal: Goal) -> tuple[int, int]:
    """How far the side has got with a goal, and how far it must get (0: only the final score counts)."""
    allies = game.setup.allies[side]
    if goal.kind == "hold":
        return _points(game, side), goal.count
    if goal.kind == "use":
        wanted = len(objectives_of(game, goal))
        return wanted - len(unused(game, side, goal)), goal.count or wanted
    return sum(t.presence == "escaped" and t.side in allies for t in game.tokens.values()), goal.count or 1


def describe(game: AnyGame, goal: Goal) -> str:
    names = ", ".join(objective.name for objective in objectives_of(game, goal))
    if goal.kind == "hold":
        target = f"first to {goal.count} wins" if goal.count else "most points wins"
        return f"Hold {names} (within {game.scale.show(goal.within)}): a point each a round, {target}"
    if goal.kind == "use":
        return f"Use {f'{goal.count} of ' if goal.count else ''}{names}"
    leave = f"bring {goal.count or 1} to {goal.zone}"
    return f"Use {names}, then {leave}" if names else capitalised(leave)


def outcome_now(game: AnyGame) -> Outcome | None:
    """Who has won, if anyone has."""
    setup = game.setup
    rivals = [side.name for side in setup.sides if not side.neutral]
    reasons = {"hold": "held the objectives", "use": "completed the mission", "exit": "got away"}
    achieved = {
        side: reasons[goal.kind]
        for side in (rivals if setup.victory.goals else ())
        for goal in goals_of(game, side)
        for got, wanted in [tally(game, side, goal)]
        if 0 < wanted <= got
    }
    if achieved:
        first = max(achieved, key=lambda side: _points(game, side))
        # Rivals who reach their points together play on until one leads.
        if all(_points(game, o) < _points(game, first) for o in achieved if o in setup.foes[first]):
            return Outcome(setup.allies[first], f"{first} {achieved[first]}.")
    beaten = dict(game.progress.beaten)
    able = {t.side for t in game.tokens.values() if not t.out and (t.presence == "board" or _to_come(t))}
    left = [side for side in rivals if side in able and side not in beaten]
    why = " ".join(f"{side} {reason}." for side, reason in beaten.items())
    if not left:
        return Outcome((), why or "Nobody is left standing.")
    if setup.foes[left[0]] and not any(side in setup.foes[left[0]] for side in left):
        return Outcome(setup.allies[left[0]], why or "No enemy is left standing.")
    return None


def outcome_on_time(game: AnyGame) -> Outcome:
    setup = game.setup
    if setup.victory.on_time:
        return Outcome(setup.allies[setup.victory.on_time], f"{setup.victory.on_time} held out to the end.")
    leader = max(setup.by_name, key=lambda side: _points(game, side))
    best = _points(game, leader)
    if best and all(_points(game, foe) < best for foe in setup.foes[leader]):
        return Outcome(setup.allies[leader], f"{leader} has the most points: {best}.")
    return Outcome((), "Time ran out.")


def _points(game: AnyGame, side: str) -> int:
    return sum(points for by, points in game.progress.points if by in game.setup.allies[side])


def _to_come(token: Token) -> bool:
    return token.presence == "carried" or (token.presence == "reserve" and token.arrives > 0)
