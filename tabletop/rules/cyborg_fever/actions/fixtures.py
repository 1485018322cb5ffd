"""Interact: doors and objectives."""

from collections.abc import Iterator
from functools import partial

from tabletop.rules.core import (
    Answer,
    Candidate,
    Option,
    Options,
    PieceField,
    Preview,
    Rule,
)
from tabletop.rules.core.defaults import only
from tabletop.rules.core.doors import door_refusal, doors_in_reach, work_door
from tabletop.rules.core.victory import usable_objectives, use_objective
from tabletop.rules.cyborg_fever.actions.points import INTERACT, Menu
from tabletop.rules.cyborg_fever.checks import check, check_preview, previewing
from tabletop.rules.cyborg_fever.sheet import Fever

VERBS = "door objective"
LOCKWORK = "Lockwork"


def options(game: Fever, menu: Menu) -> Iterator[Option]:
    if menu.aboard:
        return
    figure, doors = menu.figure, doors_in_reach(game, menu.figure)
    yield menu.option(
        "door", "Work a door", (PieceField("door", "Door", doors, only(doors)),), partial(_door, figure),
        refusal="" if doors else "No door is in reach.", check=_door_refusal, preview=partial(_door_preview, figure),
        hint="Open or shut it. A locked one takes a Lockwork check (house rule).", icon="door",
        group=INTERACT * (not doors),
    )  # fmt: skip
    for objective, goal in usable_objectives(game, figure):
        test = goal.test
        yield menu.option(
            f"objective {objective.name}", f"Use {objective.name}", (), partial(_use, figure, objective.name, test),
            preview=previewing(figure, test) if test else None, icon="objective",
            hint=f"Interact: takes a check of {test}." if test else "Interact with the objective.",
        )  # fmt: skip


def _is_locked(game: Fever, answer: Answer) -> bool:
    return "door" in answer and game.field.board.by_id[answer.text("door")].state == "locked"


def _door_refusal(game: Fever, answer: Answer) -> str:
    return "" if _is_locked(game, answer) else door_refusal(game, answer.text("door"))


def _door_preview(figure: str, game: Fever, answer: Answer) -> Preview:
    return check_preview(game, figure, LOCKWORK) if _is_locked(game, answer) else Preview()


def _door(figure: str, game: Fever, answer: Answer) -> Rule[None]:
    if _is_locked(game, answer) and not (yield from check(game, figure, LOCKWORK)).passed:
        game.say(f"The lock holds against {game.name(figure)}.")
    else:
        work_door(game, figure, answer.text("door"))


def _use(figure: str, objective: str, test: str, game: Fever, answer: Answer) -> Rule[None]:
    if not test or (yield from check(game, figure, test)).passed:
        use_objective(game, figure, objective)
    else:
        game.say(f"{game.name(figure)} gets nowhere with {objective}.")


def candidates(game: Fever, figure: str, offered: Options) -> Iterator[Candidate]:
    for objective, _ in usable_objectives(game, figure):
        if offered.allows(id := f"objective {objective.name}"):
            yield Candidate(Answer(id), 1.0)
    for door in doors_in_reach(game, figure):
        if not game.field.board.by_id[door].is_open and offered.allows("door"):
            yield Candidate(Answer("door", {"door": door}), 0.0)
