"""What is fixed for the length of a game."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from tabletop.board import Board
from tabletop.rules.core.references import SideOrNobody

GM = "GM"  # decides the choices that belong to no side
EVERYONE = ""  # the view of a screen that all sides share


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    player: Literal["human", "bot", "gm"] = "human"
    team: str = ""  # sides that name the same team are allies
    neutral: bool = False  # nobody's enemy, and unable to win or lose
    real_dice: bool = False


@dataclass(frozen=True, slots=True)
class Goal:
    """A way to win besides being the last side standing.

    hold: a point each round for each objective with only this side's figures within `within`, up to `count`.
    use:  use `count` of the objectives (0: all of them).
    exit: bring `count` figures into `zone`, once any listed objectives are used.
    """

    kind: Literal["hold", "use", "exit"]
    side: SideOrNobody = ""  # any side, if empty
    objectives: tuple[str, ...] = ()  # for hold and use, every one on the board if empty
    count: int = 0
    within: float = 3.0
    zone: str = ""
    test: str = ""  # what using an objective tests, in rulesets that test it


@dataclass(frozen=True, slots=True)
class Victory:
    goals: tuple[Goal, ...] = ()
    rounds: int = 0  # no limit, if 0
    on_time: SideOrNobody = ""  # wins at the limit; otherwise most points wins


@dataclass(frozen=True)
class Setup:
    ruleset: str
    name: str
    board: Board
    sides: tuple[Side, ...]
    armoury: dict[str, Any] = field(repr=False)  # the ruleset's data files with the GM's own laid over them
    settings: dict[str, Any] = field(default_factory=dict)
    victory: Victory = field(default_factory=Victory)
    briefing: str = ""
    notes: str = ""  # for the GM alone
    secrets: bool = False
    fog: bool = False
    deploy: bool = False  # sides place their figures in their zones first
    undo_rolls: bool = True
    camp: bool = False  # a party between encounters, with no fight
    pictures: dict[str, bytes] = field(default_factory=dict, repr=False)

    @cached_property
    def by_name(self) -> dict[str, Side]:
        return {side.name: side for side in self.sides}

    @cached_property
    def allies(self) -> dict[str, tuple[str, ...]]:
        """Each side's team, itself included."""
        return {
            side.name: tuple(o.name for o in self.sides if o is side or (side.team and o.team == side.team))
            for side in self.sides
        }

    @cached_property
    def foes(self) -> dict[str, tuple[str, ...]]:
        fighting = [side.name for side in self.sides if not side.neutral]
        return {
            name: tuple(o for o in fighting if o not in allies and name in fighting)
            for name, allies in self.allies.items()
        }
