"""How the encounter is won, and the objectives and zones that it takes."""

from dataclasses import replace
from functools import partial
from typing import Literal

from tabletop.board.layout import INCHES_PER
from tabletop.client.play.status import conditions
from tabletop.client.staging import edits
from tabletop.client.staging.forms import draw_problems
from tabletop.client.staging.stage import Marking, Zoning
from tabletop.client.widgets import Box, Entry, Ui
from tabletop.files.encounter_format import MOST_GOALS, GoalEntry
from tabletop.files.restaging import without_scores
from tabletop.render.colours import ACCENT, MUTED
from tabletop.rules.core import Refused
from tabletop.words import fold
lazy from tabletop.client.staging.screen import StagingScreen

Kind = Literal["hold", "use", "exit"]
# Each kind's name, what it means, what its count is called, and what a count of 0 means.
GOALS: dict[Kind, tuple[str, str, str, str]] = {
    "hold": ("Hold objectives", "A point each round for each one held.", "Points to win", "The most"),
    "use": ("Use objectives", "Reach them and spend an action.", "How many", "All"),
    "exit": ("Get away", "Bring figures into a zone.", "Figures", ""),
}


class VictoryPanel:
    def __init__(self, screen: StagingScreen) -> None:
        self.screen, self.draft = screen, screen.draft

    def draw(self, ui: Ui, box: Box) -> None:
        draft = self.draft
        self._draw_progress(ui, box)
        self._draw_limit(ui, box)
        for index, goal in enumerate(draft.encounter.plan.victory.goal):
            with ui.scope(index):
                if (new := self._draw_goal(ui, box, index, goal)) != goal:
                    draft.change("a goal", edits.with_goal(draft.encounter, index, new))
        row, full = box.row(), len(draft.encounter.plan.victory.goal) >= MOST_GOALS
        if ui.button(row, "Add a goal", "plus", refusal=f"At most {MOST_GOALS}." * full):
            ui.menu((Entry(words[0], partial(self._add, kind), hint=words[1]) for kind, words in GOALS.items()), row)
        self._draw_places(ui, box)
        # Last, since it grows with each change, which would move the buttons from under the pointer.
        ui.heading(box, "As the players will read it")
        ui.paragraph(box, "\n".join(conditions(draft.game)), 12.5, MUTED)

    def _sides(self) -> list[str]:
        return [side.name for side in self.draft.encounter.plan.side if not side.neutral]

    def _side(self, ui: Ui, place: Box, label: str, side: str, otherwise: str) -> str:
        shown = next((name for name in self._sides() if fold(name) == fold(side)), side)
        picked = ui.dropdown(place, label, shown, [("", otherwise), *self._sides()], side)
        return side if picked == shown else picked

    def _draw_progress(self, ui: Ui, box: Box) -> None:
        """Of one that was saved from a game."""
        draft, first = self.draft, self.draft.encounter.plan.round
        if first > 1:
            typed = int(ui.number(ui.labelled(box, "Starts in round"), "Starts in round", first, 1, 999))
            draft.change("the first round", draft.encounter.edited(round=typed), "first round")
        cleared = without_scores(draft.encounter)
        hint = "Points, used objectives and escapes were kept from the game that this was saved from."
        if cleared != draft.encounter and ui.button(box.row(), "Clear the scores", "undo", hint):
            draft.change("clearing the scores", cleared)

    def _draw_limit(self, ui: Ui, box: Box) -> None:
        victory = self.draft.encounter.plan.victory
        rounds = int(ui.number(ui.labelled(box, "Round limit"), "Round limit", victory.rounds, 0, 999, zero="None"))
        on_time = victory.on_time
        if victory.rounds:
            on_time = self._side(ui, ui.labelled(box, "Then the winner is"), "Winner on time", on_time, "Most points")
        if (rounds, on_time) != (victory.rounds, victory.on_time):
            encounter = edits.with_victory(self.draft.encounter, rounds=rounds, on_time=on_time if rounds else "")
            self.draft.change("the round limit", encounter, "rounds")

    def _add(self, kind: Kind) -> None:
        """Whatever it lacks is asked for at once."""
        encounter = self.draft.encounter
        board, goal = encounter.board, GoalEntry(kind=kind, count=5 if kind == "hold" else 0)
        if kind == "exit":
            exits = (zone.name for zone in board.zones if not zone.side)
            goal = GoalEntry(kind=kind, side=next(iter(self._sides()), ""), zone=next(exits, ""), count=1)
            self.screen.stage.tool = None if goal.zone else Zoning()
        elif not board.objectives:
            self.screen.stage.tool = Marking()
        self.draft.change("adding a goal", edits.with_goal(encounter, len(encounter.plan.victory.goal), goal))

    def _draw_goal(self, ui: Ui, box: Box, index: int, goal: GoalEntry) -> GoalEntry | None:
        game, board = self.draft.game, self.draft.encounter.board
        title, meaning, counts, zero = GOALS[goal.kind]
        box.row(2)
        head = box.row(28, 2)
        removed = ui.tool(head, "Remove this goal", "trash", True, kind="flat", icon_only=True)
        ui.label(head, f"{index + 1}. {title}", 14, ACCENT, True, hint=meaning)
        draw_problems(ui, box, self.draft.problems_at("victory", "goal", index))
        side = self._side(ui, ui.labelled(box, "For"), "Goal for", goal.side, "Any side")
        count = int(ui.number(ui.labelled(box, counts), counts, goal.count, 0, 999, zero=zero))
        within, zone, test = goal.within, goal.zone, goal.test
        if goal.kind == "hold":
            now, label = within or 3 / INCHES_PER[board.unit], f"Within ({board.unit})"
            typed = ui.number(ui.labelled(box, label), label, now, 0.1, 1000, whole=False)
            within = within if typed == now else typed
        elif goal.kind == "exit":
            zones = dict.fromkeys(one.name or one.side for one in board.zones)
            zone = ui.dropdown(ui.labelled(box, "Zone"), "Zone", zone, zones, zone or "Choose or draw one")
        if (tests := game.rules.tests(game.armoury)) and (
            goal.kind == "use" or (goal.kind == "exit" and goal.objectives)
        ):
            test = ui.dropdown(
                ui.labelled(box, "Using one tests"), "Test", test, [("", "As the rules say"), *tests], test
            )
        objectives = self._draw_objectives(ui, box, goal)
        changes = {"side": side, "count": count, "within": within, "zone": zone, "test": test, "objectives": objectives}
        return None if removed else edits.but(goal, **changes)

    def _draw_objectives(self, ui: Ui, box: Box, goal: GoalEntry) -> tuple[str, ...]:
        every, leaving = [o.name for o in self.draft.encounter.board.objectives], goal.kind == "exit"
        listed = {fold(name) for name in goal.objectives}
        on = [name for name in every if fold(name) in listed or not (listed or leaving)]
        if len(listed) > len(on) and ui.button(box.row(), "Forget the missing objectives"):
            return tuple(on)
        if len(every) < 2 - leaving:
            return goal.objectives
        ui.label(box.row(18, 2), "Once these are used" if leaving else "Objectives", 13, MUTED)
        only = "It needs at least one." * (len(on) == 1 and not leaving)
        now = [name for name in every if ui.toggle(box.row(24, 2), name, name in on, refusal=only * (name in on))]
        box.row(0)
        return goal.objectives if now == on else () if now == every and not leaving else tuple(now)

    def _draw_places(self, ui: Ui, box: Box) -> None:
        draft, stage, board = self.draft, self.screen.stage, self.draft.encounter.board
        ui.heading(box, "Objectives and zones")
        marking, zoning = box.row().split(2)
        if ui.button(
            marking, "Objective", "objective", "Click the board to add one.", selected=isinstance(stage.tool, Marking)
        ):
            stage.tool = None if isinstance(stage.tool, Marking) else Marking()
        if ui.button(zoning, "Exit zone", "exit", "Drag on the board to add one.", selected=stage.tool == Zoning()):
            stage.tool = None if stage.tool == Zoning() else Zoning()
        for index, objective in enumerate(board.objectives):
            name = _draw_place(ui, box, "objective", objective.name, [o.name for o in board.objectives])
            if name != objective.name:
                new = None if name is None else replace(objective, name=name)
                draft.change("an objective", edits.with_objective(draft.encounter, index, new))
        for index, zone in enumerate(board.zones):
            name = _draw_place(
                ui, box, "zone", zone.name, [z.name for z in board.zones], zone.side and f"{zone.side}'s zone"
            )
            if name != zone.name:
                renamed = None if name is None else replace(zone, name=name)
                draft.change("a zone", edits.with_zone(draft.encounter, index, renamed))


def _draw_place(ui: Ui, box: Box, noun: str, name: str, names: list[str], placeholder: str = "") -> str | None:
    """Its name as it now stands, or None to remove it."""
    row = box.row(30, 4)
    removed = ui.tool(row, f"Remove this {noun}", "trash", True, kind="flat", icon_only=True)
    ui.icon(row.first(20), "objective" if noun == "objective" else "select", MUTED, 16)
    new = ui.text_field(row, f"Name of the {noun}", name, placeholder, longest=60, live=False).strip() or name
    if fold(new) != fold(name) and fold(new) in map(fold, names):
        raise Refused(f"Another {noun} is called {new}.")
    return None if removed else new
