"""How an encounter is won, and how far its sides have got, with the names in them resolved."""

from dataclasses import replace
from typing import Any

from tabletop.board import Board
from tabletop.board.layout import INCHES_PER
from tabletop.files.encounter_format import GoalEntry, Plan
from tabletop.files.reviewing import Notes
from tabletop.reading import Location, match
from tabletop.rules.core import AnyRuleset, Goal, Victory
from tabletop.rules.core.records import Progress
from tabletop.words import fold


def victory_of(plan: Plan, board: Board, rules: AnyRuleset, armoury: dict[str, Any], notes: Notes) -> Victory:
    """Faulty goals are left out."""
    entry, goals = plan.victory, []
    for number, given in enumerate(entry.goal):
        before, where = len(notes.faults), ("victory", "goal", number)
        goal = _goal(given, where, board, notes)
        with notes.at(*where, key="test", unless=notes.doubts.armoury):
            goal = replace(
                goal, test=given.test and match(given.test, rules.tests(rules.read_armoury(armoury)), "test")
            )
        if len(notes.faults) == before:
            goals.append(goal)
    on_time = entry.on_time and notes.side(entry.on_time, "victory", "on_time")
    return Victory(tuple(goals), entry.rounds, on_time)


def _goal(entry: GoalEntry, where: Location, board: Board, notes: Notes) -> Goal:
    side, zone = entry.side and notes.side(entry.side, *where, key="side"), ""
    objectives = _objectives(entry.objectives, board, notes, where, "objectives")
    available = len(set(entry.objectives) if entry.objectives else board.objectives)
    with notes.at(*where, key="zone", unless=notes.doubts.board or notes.doubts.key(*where, "kind")):
        if entry.kind == "exit":
            zone = match(entry.zone, [zone.name or zone.side for zone in board.zones], "zone")
            zone = next((name for name in notes.sides if fold(name) == fold(zone)), zone)
        elif not available:
            raise ValueError("the map has no objectives")
        elif entry.kind == "use" and entry.count > available:
            raise ValueError(f"it asks for {entry.count} objectives, of {available}")
    within = Goal("hold").within if entry.within is None else entry.within * INCHES_PER[board.unit]
    return Goal(entry.kind, side, objectives, entry.count, within, zone)


def _objectives(names: tuple[str, ...], board: Board, notes: Notes, where: Location, key: str) -> tuple[str, ...]:
    known, found = [objective.name for objective in board.objectives], []
    for name in dict.fromkeys(names) if not notes.doubts.board and not notes.full else ():
        with notes.at(*where, key=key):
            found.append(match(name, known, "objective"))
    return tuple(dict.fromkeys(found))


def progress_of(plan: Plan, board: Board, notes: Notes) -> Progress:
    with notes.at("round"):
        if 0 < plan.victory.rounds < plan.round:
            raise ValueError(f"it starts in round {plan.round}, past its limit of {plan.victory.rounds}")
    used = (
        (objective, side.name)
        for number, side in enumerate(plan.side)
        for objective in _objectives(side.used, board, notes, ("side", number), "used")
    )
    points = tuple((side.name, side.points) for side in plan.side if side.points)
    return Progress(round=plan.round - 1, points=points, used=tuple(used))
