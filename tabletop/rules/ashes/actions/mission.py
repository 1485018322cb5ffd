"""Mission actions and doors, both house rules."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from tabletop.board import Objective
from tabletop.rules.ashes.armoury import Stat
from tabletop.rules.ashes.character import score
from tabletop.rules.ashes.checks import opposed, test
from tabletop.rules.ashes.harm import later
from tabletop.rules.ashes.sheet import Ashes, Pending
from tabletop.rules.ashes.wording import MORE, opposed_facts, roll_under_facts
from tabletop.rules.core import Answer, Candidate, Option, PieceField, Preview, Rule
from tabletop.rules.core.defaults import only
from tabletop.rules.core.doors import door_refusal, doors_in_reach
from tabletop.rules.core.victory import goals_of, touches_objective, usable_objectives, use_objective

VERBS = "use door"


def options(game: Ashes, figure: str) -> Iterator[Option]:
    usable = usable_objectives(game, figure)
    for objective, goal in usable:
        stat = cast(Stat, goal.test or "INT")
        yield Option(
            f"use {objective.name}", f"Use {objective.name}", rule=partial(_use, figure, objective, stat),
            preview=partial(_use_preview, figure, objective, stat), icon="objective",
            hint=f"A test of {stat}, opposed if an enemy touches it too (house rule).",
        )  # fmt: skip
    if not usable and any(goal.kind != "hold" for goal in goals_of(game, game.side(figure))):
        yield Option("use", "Use an objective", refusal="It touches none that it needs.", icon="objective", group=MORE)
    if not game.field.board.has_doors:
        return
    doors = doors_in_reach(game, figure)
    yield Option(
        "door", "Work a door", (PieceField("door", "Door", doors, only(doors)),),
        partial(_door, figure), lambda game, answer: door_refusal(game, answer.text("door")),
        refusal="" if doors else "No door is in reach.", hint="Open or shut it (house rule).", icon="door",
        group=MORE * (not doors),
    )  # fmt: skip


def candidates(game: Ashes, figure: str) -> Iterator[Candidate]:
    for objective, _ in usable_objectives(game, figure):
        yield Candidate(Answer(f"use {objective.name}"), 1.0)
    opening = {dict(declared.texts).get("door") for declared in game.flow.declared}
    for door in doors_in_reach(game, figure):
        if not game.field.board.by_id[door].is_open and door not in opening:
            yield Candidate(Answer("door", {"door": door}), 0.0)


def _rival(game: Ashes, figure: str, objective: Objective, stat: Stat) -> str:
    """The enemy best able to contest it, if any touches it."""
    touching = (enemy for enemy in game.enemies(figure) if touches_objective(game, enemy, objective))
    return max(touching, key=lambda enemy: score(game, enemy, stat).value, default="")


def _use(figure: str, objective: Objective, stat: Stat, game: Ashes, answer: Answer) -> Rule[None]:
    purpose = f"to use {objective.name}"
    if rival := _rival(game, figure, objective, stat):
        done = yield from opposed(game, figure, score(game, figure, stat), rival, score(game, rival, stat), purpose)
    else:
        done = (yield from test(game, figure, stat, purpose)) > 0
    if done:
        use_objective(game, figure, objective.name)


def _use_preview(figure: str, objective: Objective, stat: Stat, game: Ashes, answer: Answer) -> Preview:
    own = score(game, figure, stat)
    if not (rival := _rival(game, figure, objective, stat)):
        return Preview(tuple(roll_under_facts(objective.name, own)))
    return Preview(opposed_facts(objective.name, own, game.name(rival), score(game, rival, stat)), figures=(rival,))


def _door(figure: str, game: Ashes, answer: Answer) -> None:
    door = answer.text("door")
    later(game, Pending("door", figure, door, int(not game.field.board.by_id[door].is_open)))
