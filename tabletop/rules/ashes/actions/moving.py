"""Advance and Charge."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tabletop.board import Point3, Route
from tabletop.board.kinds import STEP
from tabletop.rules.ashes.actions.attacking import MELEE_AIM, attack_in
from tabletop.rules.ashes.actions.shoving import drops_round, fall_fact
from tabletop.rules.ashes.aiming import contest_facts
from tabletop.rules.ashes.arms import Arm, arms_of
from tabletop.rules.ashes.attack import Attack, resolve
from tabletop.rules.ashes.character import actions_left, edit_turn, has_declared_move, is_pinned, score, stride
from tabletop.rules.ashes.checks import test
from tabletop.rules.ashes.falls import fall, fall_tests, teeter
from tabletop.rules.ashes.sheet import Ashes
from tabletop.rules.ashes.wording import roll_under_facts
from tabletop.rules.ashes.worth import attack_worth
from tabletop.rules.core import (
    Answer,
    Candidate,
    Choice,
    Fact,
    FigureField,
    Item,
    Option,
    Pick,
    Preview,
    Ring,
    RouteField,
    Rule,
    Trace,
    Way,
)
from tabletop.rules.core.moving import walk
from tabletop.words import counted

VERBS = "advance charge"
PINNED = "It is pinned, and must Stand Up first."


def options(game: Ashes, figure: str) -> Iterator[Option]:
    sheet, pinned = game.sheets[figure], PINNED * is_pinned(game, figure)
    limit, target = stride(game, sheet), FigureField("target", "Target", tuple(game.enemies(figure)))
    # In a shared step it may set out from where its earlier moves will leave it.
    way = RouteField("way", "To", figure, limit, game.body(figure) if has_declared_move(game, figure) else None)
    yield Option(
        "advance", "Advance", (way,), partial(_advance, figure), preview=partial(_advance_preview, figure),
        refusal=pinned, hint=f"Up to {game.scale.show(limit)}. A ladder costs its height.", icon="move", quick=True,
    )  # fmt: skip
    blades = tuple(Item(arm.label, arm.label) for arm in _blades(game, figure))
    fields = (target, Pick("weapon", "With", blades, blades[0].id), MELEE_AIM) if blades[1:] else (target, MELEE_AIM)
    refusal = pinned or "It has charged once in this activation." * sheet.turn.charged
    refusal = refusal or "No enemy is near enough." * (not game.enemies_near(figure, limit))
    yield Option(
        "charge", "Charge", fields, partial(_charge, figure), partial(_charge_refusal, figure),
        partial(_charge_preview, figure), refusal or "It has no melee weapon." * (not blades),
        "Close to contact and strike in one action, at −10 to hit (house rule).", icon="charge", quick=True,
    )  # fmt: skip


def candidates(game: Ashes, figure: str) -> Iterator[Candidate]:
    if is_pinned(game, figure):
        return
    sheet = game.sheets[figure]
    limit = stride(game, sheet)
    armed = any(arm.entry.ranges and not arm.unready for arm in arms_of(game, sheet))
    then = (0.9 * armed, 0.9) if actions_left(game, figure) > 1 else (0.0, 0.0)
    yield Candidate(Answer("advance"), 0.0, "move", then=then)
    for enemy in () if sheet.turn.charged else game.enemies_near(figure, limit):
        if game.field.distance(figure, enemy) > limit:
            continue
        if not game.field.in_contact(figure, enemy) and (blades := _blades(game, figure)):
            worth = attack_worth(game, Attack(figure, enemy, blades[0], aim="weakest", charging=True))
            yield Candidate(Answer("charge", {"target": enemy}), worth, "charge", enemy)


def planned_route(game: Ashes, figure: str, answer: Answer) -> Route | None:
    """The way that an Advance or a Charge would take."""
    if answer.option == "advance" and "way" in answer:
        way = answer.way("way")
    elif answer.option == "charge" and "target" in answer:
        way = Way(contact=answer.text("target"))
    else:
        return None
    return game.field.route(figure, way, stride(game, game.sheets[figure]))


def planned_path(game: Ashes, figure: str, answer: Answer) -> tuple[Point3, ...]:
    """That way, and on to the landing if it jumps."""
    route = planned_route(game, figure, answer)
    if route and route.jumps:
        return (*route.points, game.field.fall(figure, start=route.leaves(game.body(figure))).end.position)
    return route.points if route else ()


def _rough_at(game: Ashes, route: Route) -> tuple[str, float] | None:
    """The first rough ground on the way, and what has been spent on reaching it."""
    pieces = ((game.field.board.by_id[crossing.piece], crossing.cost) for crossing in route.crossings)
    return next(((piece.label, cost) for piece, cost in pieces if piece.movement == "rough"), None)


def _go(game: Ashes, figure: str, route: Route) -> Rule[None]:
    name, stop = game.name(figure), None
    if (rough := _rough_at(game, route)) and (yield from test(game, figure, "AGI", f"to cross the {rough[0]}")) < 0:
        stop = rough[1]
    level = game.body(figure).z
    went = walk(game, figure, route, stop)
    rise = game.body(figure).z - level
    climb = f", climbing {round(abs(rise), 1):g} in {'up' if rise > 0 else 'down'}" if abs(rise) > STEP else ""
    stumble = f", and is held up by the {rough[0]}" if rough and stop is not None else ""
    game.say(f"{name} advances {game.scale.show(went.length)}{climb}{stumble}.")
    if went.jumps:
        options = (
            Option("jump", "Jump", hint="Give up the balance test, and fall.", icon="down"),
            Option("balance", "Test for balance", hint="Passing an AGI test keeps it up here.", icon="dice"),
        )
        choice = Choice("brink", f"{name} is over the edge.", game.side(figure), figure, options, Answer("jump"))
        yield from (fall if (yield replace(choice, routine=True)).option == "jump" else teeter)(game, figure)


def _advance(figure: str, game: Ashes, answer: Answer) -> Rule[None]:
    if route := planned_route(game, figure, answer):
        yield from _go(game, figure, route)


def _rough_facts(game: Ashes, figure: str, route: Route) -> list[Fact]:
    rough = _rough_at(game, route)
    return roll_under_facts(f"Crossing the {rough[0]}", score(game, figure, "AGI")) if rough else []


def _advance_preview(figure: str, game: Ashes, answer: Answer) -> Preview:
    if (route := planned_route(game, figure, answer)) is None:
        return Preview()
    end, facts, warning = route.leaves(game.body(figure)), _rough_facts(game, figure, route), ""
    if route.jumps:
        height = game.field.fall(figure, start=end).drop
        facts.append(fall_fact(game, figure, height))
        if tests := fall_tests(height):
            warning = f"That is a fall of {round(height, 1):g} in, with {counted(tests, 'FRT test')} against injury."
    elif end.z >= 1 and (height := max(drop for _, drop in drops_round(game, end))) >= 1:
        facts.append(Fact("Within a shove of an edge", f"{round(height, 1):g} in down", "warning"))
    return Preview(tuple(facts), warning=warning)


def _blades(game: Ashes, figure: str) -> list[Arm]:
    return [arm for arm in arms_of(game, game.sheets[figure]) if arm.entry.ranges is None]


def _blow(game: Ashes, figure: str, answer: Answer) -> Attack:
    label = answer.text("weapon") if "weapon" in answer else _blades(game, figure)[0].label
    return replace(attack_in(game, figure, label, answer), charging=True)


def _charge_refusal(figure: str, game: Ashes, answer: Answer) -> str:
    target, limit = answer.text("target"), stride(game, game.sheets[figure])
    if game.field.in_contact(figure, target):
        return f"{game.name(target)} is already in contact."
    if target not in game.enemies_near(figure, limit) or planned_route(game, figure, answer) is None:
        return f"There is no way to reach {game.name(target)} within {game.scale.show(limit)}."
    return ""


def _charge_preview(figure: str, game: Ashes, answer: Answer) -> Preview:
    rings = (Ring(game.body(figure), stride(game, game.sheets[figure]), "Charge"),)
    route = (
        planned_route(game, figure, answer)
        if "target" in answer and not _charge_refusal(figure, game, answer)
        else None
    )
    if route is None:
        return Preview(rings=rings)
    facts = (*_rough_facts(game, figure, route), *contest_facts(game, _blow(game, figure, answer)))
    trace = Trace(route.points, game.scale.show(route.cost), "warning", route.leaves(game.body(figure)))
    return Preview(facts, rings, (trace,), odds_on=answer.text("target"))


def _charge(figure: str, game: Ashes, answer: Answer) -> Rule[None]:
    target = answer.text("target")
    edit_turn(game, figure, charged=True)
    game.say(f"{game.name(figure)} charges {game.name(target)}.", tone="info")
    yield from _advance(figure, game, answer)
    if game.field.in_contact(figure, target):
        yield from resolve(game, _blow(game, figure, answer))
    else:
        game.say("The charge falls short.")
