"""Types for the ids in records, so that a file's reader can tell whether each names something in its game."""

from functools import partial
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo


def _noted(noun: str, optional: bool, name: str, info: ValidationInfo) -> str:
    if (name or not optional) and "references" in (info.context or {}):
        info.context["references"].add((noun, name))  # type: ignore[index]
    return name


FigureId = Annotated[str, AfterValidator(partial(_noted, "figure", False))]
FigureOrNobody = Annotated[str, AfterValidator(partial(_noted, "figure", True))]
SideName = Annotated[str, AfterValidator(partial(_noted, "side", False))]
SideOrNobody = Annotated[str, AfterValidator(partial(_noted, "side", True))]
