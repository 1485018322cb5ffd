"""Where the driver's dice come from, and how a roll reads in the log."""

import random
import re
from collections.abc import Iterable
from typing import Protocol

from tabletop.rules.core import AnyGame, Refused, Roll, Said
from tabletop.rules.core.dice import percentile
from tabletop.words import counted


class DiceSource(Protocol):
    """A fixed run of dice. Winding `position` back gives the same ones again."""

    seed: int
    position: int

    def draw(self, roll: Roll) -> tuple[int, ...]: ...


class SeededDice:
    def __init__(self, seed: int, position: int = 0) -> None:
        self.seed = seed
        self.position = position
        self._stream = random.Random(seed)  # only `random()` is promised to be the same in every Python
        self._drawn: list[float] = []

    def draw(self, roll: Roll) -> tuple[int, ...]:
        start, self.position = self.position, self.position + roll.count
        while len(self._drawn) < self.position:
            self._drawn.append(self._stream.random())
        return tuple(int(share * roll.sides) + 1 for share in self._drawn[start : self.position])


class OutOfDice(Exception):
    """Given dice ran out, or the next one can't be a face of the die that the rules asked for."""


class GivenDice:
    """These faces, in rolling order."""

    seed = 0

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.faces = list(faces)
        self.position = 0

    @property
    def left(self) -> list[int]:
        return self.faces[self.position :]

    def draw(self, roll: Roll) -> tuple[int, ...]:
        faces = tuple(self.left[: roll.count])
        if not fits(roll, faces):
            raise OutOfDice(f"{roll.by} rolls {roll.purpose} on {roll.count}d{roll.sides}; given {list(faces)}")
        self.position += roll.count
        return faces


def fits(roll: Roll, faces: object) -> bool:
    if not isinstance(faces, tuple) or len(faces) != roll.count:
        return False
    return all(isinstance(face, int) and 1 <= face <= roll.sides for face in faces)


def read_faces(count: int, sides: int, typed: str) -> tuple[int, ...]:
    """Real dice as a player types them. A d10's 0 is 10; a d100 may be its tens and units, as in 9/0."""
    words = re.split(r"[\s,;]+", typed.strip(" ,;"))
    faces = []
    for word in words:
        if pair := sides == 100 and re.fullmatch(r"([0-9]0?)/(10|[0-9])", word):
            faces.append(percentile(int(pair[1]), int(pair[2])))
        elif re.fullmatch(r"[0-9]{1,4}", word):
            faces.append(int(word) or (sides if sides in (10, 100) else 0))
    if not len(words) == len(faces) == count or not all(1 <= face <= sides for face in faces):
        raise Refused(f"Type {counted(count, 'number')} from 1 to {sides}.")
    return tuple(faces)


def narrate(game: AnyGame, roll: Roll, faces: tuple[int, ...]) -> Said:
    who = game.name(roll.by) if roll.by else "The GM"
    shown = ", ".join(map(str, faces[:40])) + ("…" if len(faces) > 40 else "")
    if len(faces) > 1 and (roll.reads == "total" or roll.under is not None):
        shown = f"{shown.replace(', ', '+')} = {sum(faces)}"
    bare = f"{who} rolls {roll.purpose} ({roll.count if roll.count > 1 else ''}d{roll.sides}): {shown}"
    needed = verdict = ""
    if roll.needs is not None:
        passed = sum(face >= roll.needs for face in faces)
        needed = f"Needs {roll.needs}+"
        verdict = f"{passed} of {roll.count} pass" if roll.count > 1 else "passes" if passed else "fails"
    elif roll.under is not None:
        needed, verdict = f"Needs {roll.under} or less", "passes" if sum(faces) <= roll.under else "fails"
    text = f"{bare}. {needed}: {verdict}." if needed else f"{bare}."
    if roll.gm_only:
        return Said(text, roll.why, "roll", ())
    audience = game.privy(roll.secret_of) if roll.secret_of else None
    otherwise = (
        f"{bare}{f': {verdict}' if verdict else ''}. {roll.plain}".strip() if audience and not roll.veiled else ""
    )
    return Said(text, roll.why, "roll", audience, otherwise)
