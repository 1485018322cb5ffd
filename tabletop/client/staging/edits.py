"""Changes to an encounter's board, rules, sides and goals. Each gives a new encounter."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Any

from pydantic import BaseModel

from tabletop.board import Board, Objective, Zone
from tabletop.board.layout import INCHES_PER
from tabletop.files.encounter_format import FigureEntry, GoalEntry, Plan, SideEntry
from tabletop.files.encounters import Encounter
from tabletop.files.restaging import in_map_unit
from tabletop.render.colours import side_style, style_numbers
from tabletop.rules.core import GM, AnyRuleset
from tabletop.words import capitalised, fold, free_name

EMPTY_TABLE = Board("New encounter", (36, 24))


def but[M: BaseModel](entry: M, /, **changes: Any) -> M:
    return entry.model_copy(update=changes)


def _zoned_sides(board: Board) -> list[str]:
    sides = {fold(zone.side): zone.side[:200] for zone in board.zones if zone.side and fold(zone.side) != fold(GM)}
    return [capitalised(side) for side in sides.values()][:8]


def blank(board: Board, ruleset: str) -> Encounter:
    """A side for each of the board's zones, and at least two."""
    plan = Plan(
        ruleset=ruleset, name=board.name[:200].strip() or EMPTY_TABLE.name, map="", side=(SideEntry(name="Red"),)
    )
    encounter = Encounter(plan, board)
    if sides := _zoned_sides(board):
        encounter = encounter.edited(side=tuple(SideEntry(name=side) for side in sides))
    return encounter if len(sides) > 1 else with_new_side(encounter)


def on_board(encounter: Encounter, board: Board) -> Encounter:
    """With its figures and distances where they were on the table, whatever the new board's unit."""
    plan, inches = encounter.plan, INCHES_PER[encounter.board.unit]

    def scaled(lengths: Sequence[float]) -> tuple[float, ...]:
        return tuple(in_map_unit(board, length * inches) for length in lengths)

    if not (plan.figure or plan.victory.goal or plan.victory.on_time or encounter.parties):
        untouched = plan.side == blank(encounter.board, plan.ruleset).plan.side
        encounter = encounter.edited(side=blank(board, plan.ruleset).plan.side if untouched else plan.side)
    goals = (but(goal, within=goal.within and scaled([goal.within])[0]) for goal in plan.victory.goal)
    encounter = encounter.edited(
        name=board.name[:200].strip() or plan.name if plan.name == encounter.board.name else plan.name,
        figure=tuple(but(entry, at=entry.at and scaled(entry.at)) for entry in plan.figure),
        marker=tuple(but(marker, at=scaled(marker.at)) for marker in plan.marker),
        victory=but(plan.victory, goal=tuple(goals)),
    )
    return _on(encounter, board)


def _on(encounter: Encounter, board: Board) -> Encounter:
    """An objective that has gone is no longer among those that a side has used."""
    there = {fold(objective.name) for objective in board.objectives}
    sides = (but(side, used=tuple(name for name in side.used if fold(name) in there)) for side in encounter.plan.side)
    return replace(encounter.edited(side=tuple(sides)), board=board)


def under_rules(encounter: Encounter, rules: AnyRuleset) -> Encounter:
    """Sheets mean nothing under other rules, so stock figures take their places."""
    plan, figures, stock = encounter.plan, list[FigureEntry](), cycle(rules.stock_force)
    for entry in plan.figure:
        profile = next(stock)
        name = entry.name or entry.member
        if not name or fold(name).rstrip("0123456789") == fold(entry.profile).rstrip("0123456789"):
            name = free_name(profile, (other.name for other in figures))
        kept = entry.model_dump(include={"side", "at", "facing", "owner", "hidden", "arrives", "bot", "picture"})
        figures.append(FigureEntry(name=name, profile=profile, **kept))
    encounter = encounter.edited(
        ruleset=rules.name, settings={}, house={}, armouries=(), figure=tuple(figures), marker=(),
        victory=but(plan.victory, goal=tuple(but(goal, test="") for goal in plan.victory.goal)),
    )  # fmt: skip
    return replace(encounter, house={}, parties={})


# Sides


def with_new_side(encounter: Encounter, neutral: bool = False) -> Encounter:
    sides = encounter.plan.side
    worn = style_numbers(*(side.name for side in sides), "")
    name = "Neutrals" if neutral else side_style(worn[-1]).name.capitalize()
    name = free_name(name, (side.name for side in sides))
    return encounter.edited(side=(*sides, SideEntry(name=name, neutral=neutral, player="bot" if neutral else "human")))


def with_side(encounter: Encounter, index: int, side: SideEntry) -> Encounter:
    """A new name is followed everywhere."""
    plan, old = encounter.plan, encounter.plan.side[index].name
    encounter = encounter.edited(side=(*plan.side[:index], side, *plan.side[index + 1 :]))
    if side.name == old:
        return encounter

    def new(name: str) -> str:
        return side.name if fold(name) == fold(old) else name

    named = {fold(zone.name) for zone in encounter.board.zones}
    goals = (but(g, side=new(g.side), zone=g.zone if fold(g.zone) in named else new(g.zone)) for g in plan.victory.goal)
    encounter = encounter.edited(
        figure=tuple(but(entry, side=new(entry.side)) for entry in plan.figure),
        marker=tuple(but(m, audience=m.audience and tuple(map(new, m.audience))) for m in plan.marker),
        victory=but(plan.victory, on_time=new(plan.victory.on_time), goal=tuple(goals)),
    )
    board = replace(encounter.board, zones=tuple(replace(zone, side=new(zone.side)) for zone in encounter.board.zones))
    return replace(encounter, board=board, parties={new(name): roster for name, roster in encounter.parties.items()})


def without_side(encounter: Encounter, index: int) -> Encounter:
    """And without its figures and goals."""
    name = encounter.plan.side[index].name

    def other(side: str) -> bool:
        return fold(side) != fold(name)

    encounter = without_figures(encounter, [n for n, e in enumerate(encounter.plan.figure) if not other(e.side)])
    plan, victory = encounter.plan, encounter.plan.victory
    goals = tuple(goal for goal in victory.goal if other(goal.side))
    encounter = encounter.edited(
        side=tuple(side for side in plan.side if other(side.name)),
        marker=tuple(but(m, audience=m.audience and tuple(filter(other, m.audience))) for m in plan.marker),
        victory=but(victory, on_time=victory.on_time if other(victory.on_time) else "", goal=goals),
    )
    return replace(encounter, parties={side: roster for side, roster in encounter.parties.items() if other(side)})


# Figures


def with_figures(encounter: Encounter, entries: dict[int, FigureEntry]) -> Encounter:
    """A figure that is no longer given as a member of its side's party leaves that party."""
    old = encounter.plan.figure
    left = [old[n] for n, entry in entries.items() if not entry.member]
    return _released(encounter.edited(figure=tuple(entries.get(n, entry) for n, entry in enumerate(old))), left)


def without_figures(encounter: Encounter, numbers: Iterable[int]) -> Encounter:
    plan = encounter.plan
    gone = {n: plan.figure[n] for n in numbers}
    ids = {entry.id for entry in gone.values() if entry.id}
    figures = tuple(entry for n, entry in enumerate(plan.figure) if n not in gone)
    markers = tuple(marker for marker in plan.marker if marker.figure not in ids)
    return _released(encounter.edited(figure=figures, marker=markers), gone.values())


def _released(encounter: Encounter, entries: Iterable[FigureEntry]) -> Encounter:
    """Or the party would put them back on the board."""
    gone = {(fold(entry.side), fold(entry.member)) for entry in entries if entry.member}
    gone -= {(fold(entry.side), fold(entry.member)) for entry in encounter.plan.figure}
    parties = {
        side: replace(roster, members=tuple(m for m in roster.members if (fold(side), fold(m[0].name)) not in gone))
        for side, roster in encounter.parties.items()
    }
    return replace(encounter, parties=parties)


# Victory


def with_victory(encounter: Encounter, **changes: Any) -> Encounter:
    return encounter.edited(victory=but(encounter.plan.victory, **changes))


def with_goal(encounter: Encounter, index: int, goal: GoalEntry | None) -> Encounter:
    """In place of that goal, or after the last. None removes it."""
    goals = encounter.plan.victory.goal
    return with_victory(encounter, goal=(*goals[:index], *([goal] if goal else []), *goals[index + 1 :]))


def with_objective(encounter: Encounter, index: int, objective: Objective | None) -> Encounter:
    """As `with_goal`. Goals follow a new name, and one that loses its only objective goes too."""
    board, goals = encounter.board, []
    old = fold(board.objectives[index].name) if index < len(board.objectives) else None
    objectives = (*board.objectives[:index], *([objective] if objective else []), *board.objectives[index + 1 :])
    new = objective.name if objective else ""

    def followed(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, (new if fold(name) == old else name for name in names)))

    for goal in encounter.plan.victory.goal:
        kept = followed(goal.objectives)
        if kept or not goal.objectives or goal.kind == "exit":
            goals.append(but(goal, objectives=kept))
    sides = tuple(but(side, used=followed(side.used)) for side in encounter.plan.side)
    encounter = with_victory(encounter.edited(side=sides), goal=tuple(goals))
    return replace(encounter, board=replace(board, objectives=objectives))


def with_zone(encounter: Encounter, index: int, zone: Zone | None) -> Encounter:
    """As `with_goal`. Goals follow a new name, and an exit that has no zone yet takes a new one."""
    zones = encounter.board.zones
    old = fold(zones[index].name or zones[index].side) if index < len(zones) else ""
    new = (zone.name or zone.side) if zone else ""
    zones = (*zones[:index], *([zone] if zone else []), *zones[index + 1 :])
    if not any(fold(other.name or other.side) == old for other in zones):
        goals = (
            but(g, zone=new) if g.kind == "exit" and fold(g.zone) == old else g for g in encounter.plan.victory.goal
        )
        encounter = with_victory(encounter, goal=tuple(goals))
    return replace(encounter, board=replace(encounter.board, zones=zones))
