"""The fields of a choice's form, and the answers that fill them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from tabletop.board import Figure, Point3
from tabletop.rules.core.display import Diagram
lazy from tabletop.rules.core.game import AnyGame

_NUMBER, _SEQUENCE = (int, float), (tuple, list)


class Refused(ValueError):
    """An answer that the rules don't allow. The message is for the player."""


@dataclass(frozen=True, slots=True)
class Way:
    """Where a player wants to go; the table finds the route."""

    to: Point3 = (0.0, 0.0, 0.0)
    via: tuple[Point3, ...] = ()
    jump: bool = False
    contact: str = ""  # end in base contact with this figure, instead of at `to`


Value = bool | int | float | str | tuple[str, ...] | Point3 | Way


@dataclass(frozen=True, slots=True)
class Answer:
    option: str
    values: Mapping[str, Value] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def with_values(self, **values: Value) -> Answer:
        return Answer(self.option, {**self.values, **values})

    def _typed[T](self, key: str, kind: type[T]) -> T:
        value = self.values[key]
        assert isinstance(value, kind), f"{key} holds {value!r}"
        return value

    def text(self, key: str) -> str:
        """The value of a Pick, Text, FigureField or PieceField."""
        return self._typed(key, str)

    def flag(self, key: str) -> bool:
        return self._typed(key, bool)

    def whole(self, key: str) -> int:
        return self._typed(key, int)

    def number(self, key: str) -> float:
        value = self.values[key]
        assert isinstance(value, int | float)
        return value

    def picks(self, key: str) -> tuple[str, ...]:
        return self._typed(key, tuple)

    def point(self, key: str) -> Point3:
        return self._typed(key, tuple)

    def way(self, key: str) -> Way:
        return self._typed(key, Way)


@dataclass(frozen=True, slots=True)
class Item:
    """One entry of a Pick or Picks."""

    id: str
    label: str
    hint: str = ""
    refusal: str = ""


def _pick(items: tuple[Item, ...], value: object, label: str) -> str:
    for item in items:
        if item.id == value:
            if item.refusal:
                raise Refused(item.refusal)
            return item.id
    raise Refused(f"{label}: {value!r} is not one of the choices.")


def _point(game: AnyGame, value: object) -> Point3:
    numbers = value if isinstance(value, _SEQUENCE) else ()
    sound = [float(n) for n in numbers if isinstance(n, _NUMBER) and math.isfinite(n)]
    if not 2 <= len(sound) == len(numbers) <= 3:
        raise Refused("A point is (x, y) or (x, y, z).")
    x, y, z = (*sound, 0.0)[:3]
    width, depth = game.setup.board.size
    if not (0 <= x <= width and 0 <= y <= depth and z >= 0):
        raise Refused("That is off the board.")
    return (x, y, z)


@dataclass(frozen=True, slots=True)
class Pick:
    id: str
    label: str
    items: tuple[Item, ...]
    default: str | None = None
    diagram: Diagram | None = None  # its regions pick the items of the same id

    @classmethod
    def first(cls, id: str, label: str, items: Iterable[Item]) -> Pick:
        """Lists each item once, and starts at the first, if there is one."""
        listed = tuple(dict.fromkeys(items))
        return cls(id, label, listed, listed[0].id if listed else None)

    def settle(self, game: AnyGame, value: object) -> Value:
        return _pick(self.items, value, self.label)


@dataclass(frozen=True, slots=True)
class Picks:
    id: str
    label: str
    items: tuple[Item, ...]
    default: tuple[str, ...] | None = ()
    least: int = 0
    most: int = 1000
    repeats: bool = False

    def settle(self, game: AnyGame, value: object) -> Value:
        if not isinstance(value, tuple | list):
            raise Refused(f"{self.label}: give a list.")
        if not self.least <= len(value) <= self.most:
            bound = f"at least {self.least}" if len(value) < self.least else f"at most {self.most}"
            raise Refused(f"{self.label}: pick {self.least if self.least == self.most else bound}.")
        picked = tuple(_pick(self.items, one, self.label) for one in value)
        if not self.repeats and len(set(picked)) < len(picked):
            raise Refused(f"{self.label}: pick each only once.")
        return picked


@dataclass(frozen=True, slots=True)
class Number:
    id: str
    label: str
    least: float
    most: float
    default: float | None = None
    whole: bool = True

    def settle(self, game: AnyGame, value: object) -> Value:
        if not isinstance(value, int | float) or not self.least <= value <= self.most:
            raise Refused(f"{self.label}: give a number from {self.least:g} to {self.most:g}.")
        if self.whole and value != int(value):
            raise Refused(f"{self.label}: give a whole number.")
        return int(value) if self.whole else float(value)


@dataclass(frozen=True, slots=True)
class Flag:
    id: str
    label: str
    default: bool | None = False

    def settle(self, game: AnyGame, value: object) -> Value:
        if not isinstance(value, bool):
            raise Refused(f"{self.label}: answer yes or no.")
        return value


@dataclass(frozen=True, slots=True)
class Text:
    id: str
    label: str
    default: str | None = ""
    required: bool = False
    longest: int = 200

    def settle(self, game: AnyGame, value: object) -> Value:
        if not isinstance(value, str) or (self.required and not value.strip()):
            raise Refused(f"{self.label}: type something.")
        if len(value) > self.longest:
            raise Refused(f"{self.label}: at most {self.longest} characters.")
        return value.strip()


@dataclass(frozen=True, slots=True)
class _OnTheBoard:
    noun: ClassVar[str]
    id: str
    label: str
    among: tuple[str, ...]
    default: str | None = None

    def settle(self, game: AnyGame, value: object) -> Value:
        if not isinstance(value, str) or value not in self.among:
            raise Refused(f"{self.label}: that {self.noun} can't be chosen.")
        return value


@dataclass(frozen=True, slots=True)
class FigureField(_OnTheBoard):
    """Picked on the board. List every likely figure, and let the option's check say why one won't do."""

    noun = "figure"


@dataclass(frozen=True, slots=True)
class PieceField(_OnTheBoard):
    noun = "piece"


@dataclass(frozen=True, slots=True)
class PointField:
    id: str
    label: str
    default: Point3 | None = None
    carries: str = ""  # the FigureField whose figure is put here, so that dragging it fills both

    def settle(self, game: AnyGame, value: object) -> Value:
        return _point(game, value)


@dataclass(frozen=True, slots=True)
class RouteField:
    """Takes a `Way`, or a bare point. `limit` is in table inches."""

    id: str
    label: str
    figure: str
    limit: float
    start: Figure | None = None  # where it sets out from, if not where it stands now
    may_jump: bool = True
    default: Way | None = None

    def settle(self, game: AnyGame, value: object) -> Value:
        if isinstance(value, Way):
            way = Way(_point(game, value.to), tuple([_point(game, p) for p in value.via]), value.jump, value.contact)
        else:
            way = Way(_point(game, value))
        if way.jump and not self.may_jump:
            raise Refused("It can't jump down with this action.")
        if way.contact and way.contact not in game.obstacles(self.figure):
            raise Refused("There is nobody there to reach.")
        if game.field.route(self.figure, way, self.limit, self.start) is None:
            raise Refused(f"There is no way there within {game.scale.show(self.limit)}.")
        return way


Field = Pick | Picks | Number | Flag | Text | FigureField | PieceField | PointField | RouteField
