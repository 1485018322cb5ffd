"""The three kinds of damage, and the sums done on them: armour, the save, and marking boxes."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

Points = Annotated[int, Field(ge=0, le=10_000)]
KINDS = ("grievous", "aggravating", "surface")
WEIGHTS = (3, 2, 1)  # what a point of each kind costs armour to stop


@dataclass(frozen=True, slots=True)
class Damage:
    grievous: Points = 0
    aggravating: Points = 0
    surface: Points = 0

    @property
    def points(self) -> tuple[int, int, int]:
        return (self.grievous, self.aggravating, self.surface)

    @property
    def weight(self) -> int:
        return sum(points * weight for points, weight in zip(self.points, WEIGHTS, strict=True))

    def __bool__(self) -> bool:
        return any(self.points)

    def __str__(self) -> str:
        return "/".join(map(str, self.points))

    def in_words(self) -> str:
        return ", ".join(f"{points} {kind}" for points, kind in zip(self.points, KINDS, strict=True) if points)


NO_DAMAGE = Damage()


def after_armour(damage: Damage, budget: int) -> Damage:
    """Armour is spent on the worst damage first. Change too small to stop a point makes it a lighter kind instead."""
    left = list(damage.points)
    for kind, weight in enumerate(WEIGHTS):
        cancelled = min(left[kind], budget // weight)
        left[kind] -= cancelled
        budget -= cancelled * weight
        if left[kind] and budget:
            left[kind] -= 1
            left[kind + budget] += 1
            break
    return Damage(*left)


def after_save(damage: Damage, degrees: int) -> Damage:
    """Each degree of success lowers one point of the worst kind left by a grade."""
    left = [*damage.points, 0]
    for kind in range(len(KINDS)):
        steps = min(left[kind], degrees)
        left[kind] -= steps
        left[kind + 1] += steps
        degrees -= steps
    return Damage(*left[:-1])


def marked_with(marked: Damage, damage: Damage, boxes: int, overflow: bool) -> Damage:
    """The tracks once this damage is marked on them, lightest first."""
    tracks, excess = [], 0
    for had, more in zip(marked.points[::-1], damage.points[::-1], strict=True):
        wanted = had + more + excess
        tracks.append(min(wanted, boxes))
        excess = max(wanted - boxes, 0) if overflow else 0
    return Damage(*tracks[::-1])
