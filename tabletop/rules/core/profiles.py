"""Profiles, and names that refer to an armoury's entries."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, GetCoreSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from tabletop.board import Figure
from tabletop.board.figure import BaseShape
from tabletop.reading import Loose, Strict, match
from tabletop.words import fold

MOST_SUGGESTIONS = 20  # in one reading: each searches the whole armoury


class Named:
    """Marks a str as the name of an entry in these armoury sections: `Annotated[str, Named("weapon", "guns")]`.

    Reading it gives the armoury's spelling, or an error with the nearest match. Forms offer it as a list.
    """

    def __init__(self, noun: str, *sections: str) -> None:
        self.noun = noun
        self.sections = sections

    def names(self, armoury: Any) -> list[str]:
        tables = (armoury.get(section) for section in self.sections)
        return [*table for table in tables if isinstance(table, dict)]

    def _read(self, name: str, info: ValidationInfo) -> str:
        context: dict[Any, Any] = info.context or {}
        if not name or context.get("armoury") is None:
            return name
        # The context lasts one reading, so a large armoury is listed once and not once for each name.
        if self not in context:
            context[self] = dict.fromkeys(self.names(context["armoury"]))
        if name in context[self]:
            return name
        if (self, "folded") not in context:
            context[self, "folded"] = {fold(known): known for known in reversed(context[self])}
        if known := context[self, "folded"].get(fold(name)):
            return str(known)
        context["misses"] = context.get("misses", 0) + 1
        return match(name, context[self] if context["misses"] <= MOST_SUGGESTIONS else (), self.noun)

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._read, handler(source))


class Profile(Strict):
    """What every profile may give. A ruleset adds its stats and kit, each with a default."""

    note: str = Field("", title="Note")
    icon: str = Field("soldier", title="Icon")
    base: float = Field(1.26, gt=0, le=100, title="Base (in)")
    length: float = Field(0, ge=0, le=100, title="Base length (in)")
    shape: Annotated[BaseShape, Loose] = Field("round", title="Base shape")
    height: float = Field(1.5, gt=0, le=100, title="Height (in)")

    def body(self, x: float = 0, y: float = 0, z: float = 0, facing: float = 0) -> Figure:
        return Figure(x, y, z, self.base, self.height, self.shape, self.length, facing)


@dataclass(frozen=True, slots=True)
class Recruit:
    """A figure that has yet to be given a name, a side and a place."""

    sheet: Any
    body: Figure
    icon: str
    profile: str
