"""Move, Fire And Manoeuvre, and Cover."""

from dataclasses import replace

from tabletop.board import Figure, Route
from tabletop.rules.core import (
    Answer,
    Fact,
    FigureField,
    Item,
    Option,
    Pick,
    Preview,
    Ring,
    RouteField,
    Rule,
    Ruling,
    Trace,
)
from tabletop.rules.dies_irae.actions.menu import Menu, edit_turn
from tabletop.rules.dies_irae.actions.shooting import weapon_field
from tabletop.rules.dies_irae.cover import COVER_REACH, cover_in_reach, shelter_behind, shelter_of
from tabletop.rules.dies_irae.firing import fire, shot_preview, shot_refusal
from tabletop.rules.dies_irae.harm import fall_hits
from tabletop.rules.dies_irae.kit import Arm, arm_named
from tabletop.rules.dies_irae.overwatch import crossings, travel
from tabletop.rules.dies_irae.sheet import Irae, inches
from tabletop.words import capitalised, counted

WHEN = (Item("end", "After moving"), Item("start", "Before moving"))
SAVES = ("2+", "3+", "4+", "5+", "6+")


def _route_field(game: Irae, menu: Menu) -> RouteField:
    return RouteField("way", "Move to", menu.figure, inches(game, menu.sheet.move_now))


def _route(figure: str, game: Irae, answer: Answer) -> Route:
    route = game.field.route(figure, answer.way("way"), inches(game, game.sheets[figure].move_now))
    assert route is not None
    return route


def _landing(game: Irae, figure: str, route: Route) -> Figure:
    body = route.leaves(game.body(figure))
    return game.field.fall(figure, start=body).end if route.jumps else body


def move_option(game: Irae, menu: Menu) -> Option:
    return menu.action(
        "move", "Move", (_route_field(game, menu),), _move, None, _move_preview, cost=f"{menu.sheet.move_now:g} m",
        refusal="" if menu.sheet.move_now else "It can't move.", icon="move", quick=True,
        hint="One action. Click the ground, or drag the model. Moving gives up cover.",
    )  # fmt: skip


def _move(figure: str, game: Irae, answer: Answer) -> Rule[None]:
    return travel(game, figure, _route(figure, game, answer))


def _move_preview(figure: str, game: Irae, answer: Answer) -> Preview:
    if "way" not in answer:
        return Preview()
    route, warnings, rings = _route(figure, game, answer), [], []
    for cost, watcher in crossings(game, figure, route):
        rings.append(Ring(game.body(figure).at(*route.point_at(cost)), 0.05, "Fired on here", "bad"))
        warnings.append(f"{game.name(watcher)} will fire from Over-Watch.")
    if route.jumps and (hits := fall_hits(game, route.end[2] - _landing(game, figure, route).z)):
        warnings.append(f"The drop is {counted(hits, 'hit')}.")
    facts = (Fact("Cover", "given up", "warning"),) if shelter_of(game, figure) else ()
    return Preview(facts, tuple(rings), warning=" ".join(warnings))


def manoeuvre_penalty(game: Irae, arm: Arm) -> int:
    return game.flow.turn.manoeuvres + 1 if arm.gun.manoeuvre == "penalised" else 0


def manoeuvre_option(game: Irae, menu: Menu) -> Option:
    weapon = weapon_field(game, menu, moving=True)
    fields = (weapon, Pick("when", "Fire", WHEN, "end"), _route_field(game, menu))
    refusal = "" if weapon.default else "It has no loaded weapon that fires on the move."
    return menu.action(
        "manoeuvre", "Fire And Manoeuvre", (*fields, FigureField("target", "Target", menu.enemies)), _manoeuvre,
        _manoeuvre_refusal, _manoeuvre_preview, refusal=refusal if menu.enemies else "No enemy is known of.",
        icon="charge", hint="A Move and a Shoot for one action. "
        f"This one needs {game.flow.turn.manoeuvres + 1} more to hit, unless the weapon is exempt.",
    )  # fmt: skip


def _firing_place(figure: str, game: Irae, answer: Answer) -> Figure:
    moved = answer.text("when") == "end" and "way" in answer
    return _landing(game, figure, _route(figure, game, answer)) if moved else game.body(figure)


def _manoeuvre_refusal(figure: str, game: Irae, answer: Answer) -> str:
    arm = arm_named(game, figure, answer.text("weapon"))
    refusal = shot_refusal(game, _firing_place(figure, game, answer), arm, answer.text("target"))
    return refusal and f"{'After' if answer.text('when') == 'end' else 'Before'} moving: {refusal}"


def _manoeuvre(figure: str, game: Irae, answer: Answer) -> Rule[None]:
    arm, target = arm_named(game, figure, answer.text("weapon")), answer.text("target")
    route, penalty, first = _route(figure, game, answer), manoeuvre_penalty(game, arm), answer.text("when") == "start"
    if penalty:
        edit_turn(game, manoeuvres=penalty)
    if not first:
        yield from travel(game, figure, route)
    if game.tokens[figure].standing:
        if game.tokens[target].standing and not shot_refusal(game, figure, arm, target):
            yield from fire(game, figure, arm, target, penalty, "Fire And Manoeuvre")
        else:
            game.say(f"{game.name(figure)} has lost the shot.")
    if first and game.tokens[figure].standing:
        yield from travel(game, figure, route)


def _manoeuvre_preview(figure: str, game: Irae, answer: Answer) -> Preview:
    arm, moving = arm_named(game, figure, answer.text("weapon")), _move_preview(figure, game, answer)
    place, target = _firing_place(figure, game, answer), answer.text("target") if "target" in answer else ""
    shot, traces = shot_preview(game, figure, arm, target, place, manoeuvre_penalty(game, arm)), []
    if "way" in answer:
        route = _route(figure, game, answer)
        traces.append(Trace(route.points, ghost=_landing(game, figure, route)))
    if target:
        traces.append(Trace((place.position, game.body(target).position), tone="warning"))
    facts, rings = shot.facts + moving.facts, shot.rings + moving.rings
    return replace(shot, facts=facts, rings=rings, traces=tuple(traces), warning=moving.warning)


def cover_option(game: Irae, menu: Menu) -> Option:
    best, held = min(cover_in_reach(game, menu.figure).values(), default=0), shelter_of(game, menu.figure)
    refusal = "" if best else f"There is no cover within {COVER_REACH} m."
    if held and held.save <= best:
        refusal = f"It already has a {held.save}+ save, and cover doesn't stack."
    return menu.action(
        "cover", "Cover", (), _take_cover, None, _cover_preview, refusal=refusal, icon="cover",
        cost=f"save {best}+" if best else "",
        hint=f"One action. The best save within {COVER_REACH} m, against shots and grenades, until it moves.",
    )  # fmt: skip


def _take_cover(figure: str, game: Irae, answer: Answer) -> Rule[None]:
    piece, save = next(iter(cover_in_reach(game, figure).items()))
    grade: str = yield Ruling(figure, "cover", f"{save}+", SAVES)
    game.edit_sheet(figure, shelter=shelter_behind(game, figure, piece, int(grade[0])))
    game.say(f"{game.name(figure)} takes cover at the {game.field.board.by_id[piece].label}: saves on {grade}.")


def _cover_preview(figure: str, game: Irae, answer: Answer) -> Preview:
    saves, pieces = cover_in_reach(game, figure), game.field.board.by_id
    rows = dict.fromkeys((pieces[id].label, save) for id, save in saves.items())
    facts = (Fact(capitalised(n), f"{save}+", "plain" if i else "good") for i, (n, save) in enumerate(rows))
    ring = Ring(game.body(figure), inches(game, COVER_REACH))  # a label would cover the pieces' saves
    return Preview(tuple(facts), (ring,), pieces=tuple((id, f"{save}+") for id, save in saves.items()))
