"""Drill: a tiny ruleset that proves the core. It has a move that is interrupted, a simultaneous step and doors.

Each round every figure takes one action in roster order. Then all declare a shot, and the shots land together.
"""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pydantic import Field

from tabletop.reading import Strict
from tabletop.rules import add_ruleset
from tabletop.rules.core import (
    Answer,
    Attacked,
    Candidate,
    Choice,
    Fact,
    FigureField,
    Glance,
    Harmed,
    Hit,
    Option,
    PieceField,
    Preview,
    Profile,
    RouteField,
    Ruleset,
    Ruling,
    Scale,
    SheetView,
    Stats,
    Status,
    Threat,
    Track,
    decide,
    passes,
)
from tabletop.rules.core.doors import door_refusal, doors_in_reach, work_door
from tabletop.rules.core.moving import drop, walk
from tabletop.rules.core.rounds import begin_round, end_round
from tabletop.rules.core.victory import usable_objectives, use_objective

STRIDE = 6.0
WATCHED = 3.0  # a watcher may interrupt a mover that comes this near


class Cadet(Profile):
    lives: int = Field(1, ge=1, le=9)
    aim: int = Field(4, ge=1, le=7)


class Armoury(Strict):
    profiles: dict[str, Cadet]


class Settings(Strict):
    dice: int = Field(1, ge=1, le=3, title="Dice a shot")


@dataclass(frozen=True)
class Sheet:
    lives: int
    aim: int
    watching: bool = False


@dataclass(frozen=True)
class Flow:
    acting: tuple[str, ...] = ()
    declaring: tuple[str, ...] = ()
    shots: tuple[tuple[str, str], ...] = ()
    under_way: bool = False


def shoot(game, figure, target):
    game.tell(Attacked(figure, game.body(target).position, target))
    measured = "covered" if game.field.sight(figure, target).hidden >= 0.25 else "open"
    cover = yield Ruling(target, "cover", measured, ("open", "covered"))
    needs = game.sheets[figure].aim + (cover == "covered")
    hits = yield from passes(game.settings.dice, 6, needs, figure, "to hit", why=cover, secret_of=figure)
    if hits:
        game.tell(Hit(target))
    return hits


def wound(game, target, hits):
    if hits:
        game.edit_sheet(target, lives=game.sheets[target].lives - hits)
        game.tell(Harmed(target, f"-{hits}"))
        if game.sheets[target].lives <= 0:
            game.take_out(target, "out", "fallen")


def shoot_now(figure, game, answer):
    wound(game, answer.text("target"), (yield from shoot(game, figure, answer.text("target"))))


def move(figure, game, answer):
    route = game.field.route(figure, answer.way("way"), STRIDE)
    for watcher in [enemy for enemy in game.enemies(figure) if game.sheets[enemy].watching]:
        marks = (step / 10 for step in range(int(route.cost * 10) + 1))
        near = (m for m in marks if game.field.distance(watcher, game.body(figure).at(*route.point_at(m))) <= WATCHED)
        if (mark := next(near, None)) is not None:
            route = route.after(walk(game, figure, route, mark).cost)
            options = (Option("fire", "Fire"), Option("hold", "Hold fire"))
            prompt = Choice("react", "Fire?", game.side(watcher), watcher, options, Answer("fire"), routine=True)
            if (yield prompt).option == "fire":
                wound(game, figure, (yield from shoot(game, watcher, figure)))
            if game.tokens[figure].out:
                return
    if walk(game, figure, route).jumps:
        drop(game, figure)


def aim_refusal(figure, game, answer):
    return "" if game.field.sight(figure, answer.text("target")).visible else "It is out of sight."


def aim_preview(figure, game, answer):
    if "target" not in answer:
        return Preview()
    target = answer.text("target")
    facts = (Fact("Range", game.scale.show(game.field.distance(figure, target))),)
    return Preview(facts, sight=game.field.sight(figure, target), odds_on=target)


def action(game, figure):
    doors, objectives = doors_in_reach(game, figure), usable_objectives(game, figure)
    options = (
        Option("move", "Move", (RouteField("way", "To", figure, STRIDE),), partial(move, figure), quick=True),
        Option("watch", "Watch", rule=lambda g, a: g.edit_sheet(figure, watching=True)),
        Option(
            "door",
            "Work a door",
            (PieceField("door", "Door", doors),),
            lambda g, a: work_door(g, figure, a.text("door")) and None,
            lambda g, a: door_refusal(g, a.text("door")),
            refusal="" if doors else "No door is in reach.",
        ),
        Option(
            "use",
            "Use the objective",
            rule=lambda g, a: use_objective(g, figure, objectives[0][0].name),
            refusal="" if objectives else "No objective is in reach.",
        ),
        Option("wait", "Wait"),
    )

    def candidates(game):
        yield from (Candidate(Answer("move"), 0, "move"), Candidate(Answer("watch"), 0.01), Candidate(Answer("use"), 2))
        shut = (door for door in doors if not game.field.board.by_id[door].is_open)
        yield from (Candidate(Answer("door", {"door": door}), 0.02) for door in shut)

    return Choice("action", "Act.", game.side(figure), figure, options, Answer("wait"), candidates)


def declaration(game, figure):
    target = FigureField("target", "Target", tuple(game.enemies(figure)))
    checks = partial(shoot_now, figure), partial(aim_refusal, figure), partial(aim_preview, figure)
    options = (Option("shoot", "Shoot", (target,), *checks, quick=True), Option("hold", "Hold fire"))

    def candidates(game):
        return (Candidate(Answer("shoot", {"target": e}), 0.3, "attack", e) for e in game.enemies(figure))

    return Choice("declare", "Declare a shot.", game.side(figure), figure, options, Answer("hold"), candidates)


class Drill(Ruleset):
    name, title, blurb = "drill", "Drill", "For tests."
    folder = Path(__file__).parent
    sheet_type, flow_type, armoury_type, settings_type, profile_type = Sheet, Flow, Armoury, Settings, Cadet
    stock_force = ("Cadet",) * 5

    def scale(self, settings):
        return Scale("paces", 1)

    def recruit(self, armoury, settings, profile):
        return Sheet(profile.lives, profile.aim)

    def step(self, game):
        flow = game.flow
        if not flow.under_way:
            begin_round(game)
            game.set_flow(Flow(tuple(game.standing()), tuple(game.standing()), (), True))
        elif flow.acting:
            if game.tokens[flow.acting[0]].standing:
                game.edit_sheet(flow.acting[0], watching=False)
                yield from decide(game, action(game, flow.acting[0]))
            game.edit_flow(acting=flow.acting[1:])
        elif flow.declaring:
            figure = flow.declaring[0]
            if game.tokens[figure].standing and (answer := (yield declaration(game, figure))).option == "shoot":
                game.edit_flow(shots=(*flow.shots, (figure, answer.text("target"))))
            game.edit_flow(declaring=flow.declaring[1:])
        else:
            landed = []
            for figure, target in flow.shots:
                landed.append((target, (yield from shoot(game, figure, target))))
            for target, hits in landed:
                wound(game, target, hits)
            game.set_flow(Flow())
            end_round(game)

    def camp(self, game, side):
        def rest(game, answer):
            for figure in game.tokens:
                game.edit_sheet(figure, lives=2)

        yield from decide(game, Choice("camp", "Camp", side, "", (Option("rest", "Rest", rule=rest),), Answer("rest")))

    def is_fit(self, sheet):
        return sheet.lives > 0

    def threat(self, game, figure):
        return Threat(((100, 0.3),), 0, STRIDE, 0)

    def conceal(self, game, figure, side):
        return replace(game.sheets[figure], aim=4) if game.keeps_from(figure, side) else game.sheets[figure]

    def conceal_flow(self, game, side):
        return replace(game.flow, shots=tuple(s for s in game.flow.shots if not game.keeps_from(s[0], side)))

    def status(self, game):
        active = (*game.flow.acting, *game.flow.declaring, "")[0]
        return Status("Drill", tuple((figure, "") for figure in game.standing()), active)

    def sheet_view(self, game, figure):
        sheet = game.sheets[figure]
        return SheetView("Cadet", (Stats("Stats", (Fact("Aim", f"{sheet.aim}+"),)), Track("Lives", sheet.lives, 3)))

    def glance(self, game, figure):
        return Glance(game.sheets[figure].lives / 3)


add_ruleset(Drill())
