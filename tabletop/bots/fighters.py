"""Sizing up a figure's attacks."""

from typing import NamedTuple

from tabletop.board import Figure
from tabletop.rules.core import Threat


class Fighter(NamedTuple):
    body: Figure
    threat: Threat


def punch_of(threat: Threat) -> float:
    """The worth of its best attack."""
    return max(threat.melee, shot_of(threat), 0.05)


def shot_of(threat: Threat, distance: float = 0.0) -> float:
    return max([worth for reach, worth in threat.ranged if reach >= distance], default=0.0)
