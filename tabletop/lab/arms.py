"""How far the figures shoot and move."""

from dataclasses import dataclass, field
from functools import cache
from statistics import median

from tabletop.board import Board
from tabletop.files.encounters import Encounter
from tabletop.lab.arranging import encounter_for

STRIDE = 6.0  # inches, without a ruleset to say


@dataclass(frozen=True)
class Arms:
    ruleset: str = ""  # its title
    stride: float = STRIDE
    ranges: dict[str, float] = field(default_factory=dict)  # of the longest weapon of each profile, shortest first


def arms_of(subject: Board | Encounter, ruleset: str | None) -> Arms:
    """An encounter's own figures', or a ruleset's stock force's."""
    if isinstance(subject, Encounter):
        return _measured(subject)
    return _stock(ruleset) if ruleset else Arms()


@cache
def _stock(ruleset: str) -> Arms:
    # Mustered on an empty board, as the one being measured may have no room for them.
    return _measured(encounter_for(Board("", (60, 44)), ruleset))


def _measured(encounter: Encounter) -> Arms:
    game = encounter.game
    threats = {token.profile or token.name: game.rules.threat(game, token.id) for token in game.tokens.values()}
    stride = float(median([threat.stride for threat in threats.values()] or [STRIDE]))
    ranges = {name: max(reach for reach, _ in threat.ranged) for name, threat in threats.items() if threat.ranged}
    return Arms(game.rules.title, stride, dict(sorted(ranges.items(), key=lambda pair: pair[1])))
