"""The encounter being staged: what it comes to, what is wrong with it, and every step back."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tabletop.client.staging.edits import but
from tabletop.client.undo import Steps
from tabletop.files.encounter_format import FigureEntry
from tabletop.files.encounter_writing import save_encounter
from tabletop.files.encounters import Encounter
from tabletop.files.mustering import Review, review
from tabletop.files.restaging import place_of
from tabletop.paths import is_shipped
from tabletop.reading import FileError, Location, Places
from tabletop.rules.core import AnyGame
from tabletop.rules.core.victory import outcome_now
from tabletop.words import capitalised


@dataclass(frozen=True, slots=True)
class Problem:
    location: Location
    text: str


class Draft:
    """Each figure has an entry of its own, with its place, so that moving one never shifts another."""

    def __init__(self, encounter: Encounter, recovered: bool = False) -> None:
        own_file = encounter.path and not recovered and not is_shipped(encounter.path)
        self.path = encounter.path if own_file else None
        self.selected: tuple[int, ...] = ()  # entries
        self._review: Review | None = None
        self.steps = Steps[tuple[Encounter, tuple[int, ...]]]()
        self._adopt(replace(encounter, places=Places({}), path=None))
        # One with figures and no file, such as a game in play, has yet to be saved.
        unsaved = recovered or (encounter.plan.figure and not encounter.path)
        self._saved = None if unsaved else self.encounter

    def _adopt(self, encounter: Encounter) -> None:
        found = review(encounter, self._review)
        if found.game is None:
            raise FileError(encounter.plan.name, (fault for _, fault in found.faults))
        if (entries := _spelled_out(encounter, found)) != encounter.plan.figure:
            encounter = encounter.edited(figure=entries)
            found = review(encounter, found)
        assert found.game is not None
        self.encounter, self._review = encounter, found
        self.game: AnyGame = found.game
        self.entry_of = found.made_by
        self.figure_of = {number: figure for figure, number in found.made_by.items()}
        self.problems = [Problem(where, self._worded(where, fault.cause)) for where, fault in found.faults]
        self.selected = tuple(number for number in self.selected if number < len(entries))

    def _worded(self, location: Location, cause: str) -> str:
        if location[0] == "figure" and isinstance(location[-1], int):
            name = self.name_of(location[-1])
            cause = cause if name in cause else f"{name}: {cause}"
        elif location[:2] == ("victory", "goal") and isinstance(location[-1], int):
            goal = self.encounter.plan.victory.goal[location[-1]]
            cause = "it needs a zone to leave by" if goal.kind == "exit" and not goal.zone else cause
            cause = f"Goal {location[-1] + 1}: {cause}"
        return capitalised(cause) + "." * (cause[-1] not in ".?")

    # Reading

    def name_of(self, number: int) -> str:
        entry = self.encounter.plan.figure[number]
        if number in self.figure_of:
            return self.game.name(self.figure_of[number])
        return entry.name or entry.member or entry.profile or "Figure"

    def problems_at(self, *location: str | int) -> list[str]:
        return [problem.text for problem in self.problems if problem.location == location]

    @property
    def unplayable(self) -> str:
        if self.problems:
            return self.problems[0].text
        outcome = outcome_now(self.game)
        idle = (s.name for s in self.game.setup.sides if not s.neutral and not self.game.standing(s.name))
        if outcome is None:
            return ""
        return f"Nobody is on the board yet for {side}." if (side := next(idle, "")) else "Every side is neutral."

    # Changing

    def change(self, name: str, encounter: Encounter, merge: Hashable = None) -> None:
        """Raises FileError, and changes nothing, if no game at all could be made of it."""
        before = (self.encounter, self.selected)
        if encounter != self.encounter:
            self._adopt(encounter)
            self.steps.note(name, before, merge)

    def write(self, name: str, /, **texts: Any) -> None:
        """For words that bear on nothing else."""
        if any(getattr(self.encounter.plan, key) != text for key, text in texts.items()):
            self.steps.note(name, (self.encounter, self.selected), merge=name)
            self.encounter = self.encounter.edited(**texts)

    def step(self, forwards: bool) -> None:
        encounter, self.selected = self.steps.take(forwards, (self.encounter, self.selected))
        self._adopt(encounter)

    # Keeping

    @property
    def unsaved(self) -> bool:
        return self.encounter is not self._saved and self.encounter != self._saved

    @contextmanager
    def choosing(self) -> Iterator[None]:
        """The choice of a board or of rules isn't worth asking about on leaving, until there is other work."""
        untouched = not (self.path or self.unsaved or self.encounter.plan.figure)
        yield
        self._saved = self.encounter if untouched else self._saved

    def save(self, path: Path) -> None:
        save_encounter(self.encounter, path, like=self.path)
        self.path = path
        self.let_go()

    def let_go(self) -> None:
        """The work as it stands is saved, or wanted no longer."""
        self._saved = self.encounter
        self.steps.stop_merging()


def _spelled_out(encounter: Encounter, found: Review) -> tuple[FigureEntry, ...]:
    assert found.game is not None
    made: dict[int, list[FigureEntry]] = {}
    for figure, number in found.made_by.items():
        token, entry = found.game.tokens[figure], found.entries[number]
        if entry.copies > 1:
            entry = but(entry, name=token.name, copies=1, id="")
        if (found.entries[number].copies > 1 or entry.at is None) and any(token.body.position):
            entry = but(entry, at=place_of(encounter.board, token.body.position))
        made.setdefault(number, []).append(entry)
    return tuple(*made.get(number, [entry]) for number, entry in enumerate(found.entries))
