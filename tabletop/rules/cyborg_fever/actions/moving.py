"""Move, Charge and Fall Back."""

from collections.abc import Iterator
from functools import partial

from tabletop.board import Route
from tabletop.rules.core import (
    Answer,
    Candidate,
    Fact,
    FigureField,
    Option,
    Options,
    Preview,
    Ring,
    RouteField,
    Rule,
    Trace,
    Way,
    faces,
    passes,
)
from tabletop.rules.core.moving import walk
from tabletop.rules.cyborg_fever.actions.points import Menu, edit_turn, points_left
from tabletop.rules.cyborg_fever.actions.shooting import gun_refusal
from tabletop.rules.cyborg_fever.engagement import locked_with, opponents, walked
from tabletop.rules.cyborg_fever.fighter import CHARGE_INITIATIVE, SLACK, fighter, inches, metres, whole
from tabletop.rules.cyborg_fever.knocks import fall, harmful_drop
from tabletop.rules.cyborg_fever.melee import melee_worth, parting_attack
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.worth import subdue_chance

VERBS = "move charge fall"
CHARGE_RANGE = 10  # metres
LONGEST_DETOUR = 20  # metres past the best roll, beyond which there is no way to charge along
DESPERATE = 6
RIPOSTE = 0.4  # for bots: how much what a charge invites counts, against what it does


def options(game: Fever, menu: Menu) -> Iterator[Option]:
    figure, one = menu.figure, menu.one
    limit = inches(game, one.movement)
    way = (RouteField("way", "To", figure, limit),)
    stuck, distance = "" if limit else "Its drive is wrecked.", f"{round(one.movement, 2):g} m"
    yield menu.option(
        "move", "Move", way, partial(_move, figure, limit), refusal=stuck, icon="move", quick=True,
        preview=partial(_move_preview, figure, limit), hint=f"Up to {distance}. Ending against an enemy locks both.",
    )  # fmt: skip
    if not one.kit.blades:  # a vehicle, with nothing to ram with
        return
    refusal = stuck or "It fell back this turn." * menu.fell_back
    yield menu.option(
        "charge", "Charge", (FigureField("target", "Target", tuple(game.enemies(figure))),), partial(_charge, figure),
        refusal=refusal, check=partial(_charge_refusal, figure), preview=partial(_charge_preview, figure),
        hint=f"d10 + {distance} at an enemy within {CHARGE_RANGE} m, to strike at Initiative {CHARGE_INITIATIVE}.",
        icon="charge", quick=True,
    )  # fmt: skip
    if one.hull:
        return
    yield menu.option(
        "fall back", "Fall Back", way, partial(_fall_back, figure, limit), points=2, when_locked=True,
        refusal="" if menu.locked else "It isn't Locked in Combat.", check=partial(_still_close, figure, limit),
        preview=partial(_move_preview, figure, limit), icon="fall-back",
        hint="Leave the fight. Each opponent gets one parting attack on a 6.",
    )  # fmt: skip


def candidates(game: Fever, figure: str, offered: Options) -> Iterator[Candidate]:
    left = points_left(game, figure)
    if offered.allows("move"):
        steady = any(gun.terms(moved=True).steady or gun.on_vehicle for gun in fighter(game, figure).kit.guns)
        yield Candidate(Answer("move"), 0, "move", then=(0.9 if steady else 0.5, 0.6) if left > 1 else (0.0, 0.0))
    if offered.allows("fall back"):
        own = max((melee_worth(game, figure, enemy) for enemy in locked_with(game, figure)), default=0)
        yield Candidate(Answer("fall back"), -0.05 - own, "move", then=(0.0, 0.0))
    if offered.allows("charge"):
        movement = fighter(game, figure).movement
        for enemy in game.enemies_near(figure, inches(game, CHARGE_RANGE)):
            gap = metres(game, game.field.distance(figure, enemy))
            if gap <= CHARGE_RANGE and (sight := game.field.sight(figure, enemy)).visible:
                # No route is sought: what hides the target probably lengthens the way too.
                chance = min(max(11 + movement - gap - 1 - 2 * sight.hidden, 0), 10) / 10
                gain = _fight_worth(game, figure, enemy, left - 1) if chance else 0.0
                yield Candidate(Answer("charge", {"target": enemy}), chance * gain, "charge", enemy)


def _fight_worth(game: Fever, figure: str, enemy: str, actions: int) -> float:
    """Each tries to subdue the other with the actions that it has, and then they come to blows."""
    one, other = fighter(game, figure), fighter(game, enemy)
    wins = 1 - (1 - subdue_chance(one, other)) ** actions * (1 - melee_worth(game, figure, enemy))
    tries = other.action_points if enemy in game.flow.waiting else 1
    loses = 1 - (1 - subdue_chance(other, one)) ** tries * (1 - melee_worth(game, enemy, figure))
    return wins - RIPOSTE * (1 - wins / 2) * loses


def _go(game: Fever, figure: str, route: Route, cost: float | None = None) -> Rule[None]:
    went = walk(game, figure, route, cost)
    walked(game, figure)
    if went.length > SLACK:
        game.edit_sheet(figure, moved=(game.sheets[figure].moved or 0) + metres(game, went.length))
    game.say(f"{game.name(figure)} moves {game.scale.show(went.length)}.")
    if went.jumps:
        yield from fall(game, figure, jumped=True)
    if locked := locked_with(game, figure):
        names = " and ".join(map(game.name, locked))
        game.say(f"{game.name(figure)} is Locked in Combat with {names}.", tone="warning")


def _move(figure: str, limit: float, game: Fever, answer: Answer) -> Rule[None]:
    if route := game.field.route(figure, answer.way("way"), limit):
        yield from _go(game, figure, route)


def _shots_forgone(game: Fever, figure: str) -> list[Fact]:
    """What a Move would do to the shots that it could still take."""
    one, left = fighter(game, figure), points_left(game, figure)
    loaded = (gun for gun in one.kit.guns if not gun_refusal(game, one, gun, gun.terms()))
    shots = {gun.label: gun.terms(moved=True) for gun in loaded if gun.terms().delivery == "shot"}
    facts = [Fact(label, "no time to fire", "bad") for label, its in shots.items() if 1 < its.cost == left]
    spoilt = any(its.moved and not its.steady and its.cost < left for its in shots.values())
    return facts + [Fact("Its own shots afterwards", "FS halved", "bad")] * spoilt


def _move_preview(figure: str, limit: float, game: Fever, answer: Answer) -> Preview:
    route = game.field.route(figure, answer.way("way"), limit) if "way" in answer else None
    if route is None:
        return Preview()
    one, end, facts, warning = fighter(game, figure), route.leaves(game.body(figure)), [], ""
    if not one.hull:
        if moved := whole((one.sheet.moved or 0) + metres(game, route.length)):
            facts.append(Fact("Shots at it this round", f"−{moved} FS", "good"))
        facts += _shots_forgone(game, figure) if answer.option == "move" else ()
    if route.jumps:
        drop = game.field.fall(figure, start=end).drop
        hurts = harmful_drop(game, drop, jumped=not one.hull)
        facts.append(Fact("Jump down", game.scale.show(drop), "bad" if hurts else "good"))
        warning = f"A jump of {game.scale.show(drop)} may do injury." if hurts else ""
    return Preview(tuple(facts), warning=warning)


def _charge_route(game: Fever, figure: str, target: str) -> Route | None:
    most = fighter(game, figure).movement + 10 + LONGEST_DETOUR
    return game.field.route(figure, Way(contact=target), inches(game, most))


def _needs(game: Fever, figure: str, route: Route) -> int:
    """On the d10."""
    return max(1, -int((fighter(game, figure).movement - metres(game, route.cost) + SLACK) // 1))


def _charge_refusal(figure: str, game: Fever, answer: Answer) -> str:
    target = answer.text("target")
    distance = game.field.distance(figure, target)
    if metres(game, distance) > CHARGE_RANGE + SLACK:
        return f"{game.name(target)} is {game.scale.show(distance)} away; a charge needs {CHARGE_RANGE} m or less."
    if not game.field.sight(figure, target).visible:
        return f"{game.name(target)} is out of sight."
    return "" if _charge_route(game, figure, target) else f"There is no way to reach {game.name(target)}."


def _charge_preview(figure: str, game: Fever, answer: Answer) -> Preview:
    rings = (Ring(game.body(figure), inches(game, CHARGE_RANGE), f"Charge {CHARGE_RANGE} m"),)
    if "target" not in answer or _charge_refusal(figure, game, answer):
        return Preview(rings=rings)
    route = _charge_route(game, figure, answer.text("target"))
    assert route is not None
    needs = _needs(game, figure, route)
    chance = max(0, 11 - needs) / 10
    facts = (
        Fact("Way there", game.scale.show(route.cost)),
        Fact("Movement", f"{round(fighter(game, figure).movement, 2):g} m + d10"),
        Fact("Needs", f"{needs}+ ({chance:.0%})" if needs > 1 else "can't fail", "good" if chance >= 0.5 else "bad"),
    )
    trace = Trace(route.points, game.scale.show(route.cost), "warning", route.leaves(game.body(figure)))
    return Preview(facts, rings, (trace,), warning="" if chance else "No roll can cover the way there.")


def _charge(figure: str, game: Fever, answer: Answer) -> Rule[None]:
    target, movement = answer.text("target"), fighter(game, figure).movement
    route = _charge_route(game, figure, target)
    assert route is not None
    game.say(f"{game.name(figure)} charges {game.name(target)}.", tone="info")
    needs, why = _needs(game, figure, route), f"Movement {movement:g} m, to cover {game.scale.show(route.cost)}"
    (rolled,) = yield from faces(1, 10, figure, "to charge", needs=needs, why=why, secret_of=figure)
    yield from _go(game, figure, route, None if rolled >= needs else inches(game, movement + rolled))
    if opponents(game, figure):
        game.edit_sheet(figure, charged=True)
    else:
        game.say("The charge falls short.")


def _still_close(figure: str, limit: float, game: Fever, answer: Answer) -> str:
    route = game.field.route(figure, answer.way("way"), limit)
    end = route.leaves(game.body(figure)) if route else game.body(figure)
    close = not (route and route.jumps) and any(game.field.in_contact(end, o) for o in locked_with(game, figure))
    return "It must end out of contact with its opponents." if close else ""


def _fall_back(figure: str, limit: float, game: Fever, answer: Answer) -> Rule[None]:
    start, route = game.body(figure).position, game.field.route(figure, answer.way("way"), limit)
    edit_turn(game, fell_back=True)
    game.say(f"{game.name(figure)} falls back.", tone="info")
    for enemy in locked_with(game, figure):
        why = "For one parting attack"
        if enemy in locked_with(game, figure) and (yield from passes(1, 6, DESPERATE, enemy, "desperately", why=why)):
            yield from parting_attack(game, enemy, figure)
    # A parting blow may have felled it, thrown it clear or slowed it.
    if route and game.tokens[figure].standing and game.body(figure).position == start:
        yield from _go(game, figure, route, min(route.cost, inches(game, fighter(game, figure).movement)))
