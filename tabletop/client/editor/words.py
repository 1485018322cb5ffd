"""How the editor names things."""

from collections.abc import Sequence

from tabletop.board import KINDS, Objective, Piece
from tabletop.client.editor.edits import Thing

_SIGHT = {"solid": "Blocks sight", "screen": "Screens sight", "clear": "Can be seen through"}
_MOVEMENT = {
    "blocks": "stops movement",
    "vault": "can be vaulted",
    "rough": "slows movement",
    "free": "can be walked through",
    "climb": "leads up to whatever is at its top",
}


def about(kind: str) -> str:
    preset = KINDS[kind]
    tail = " while it is shut." if kind == "door" else ". Figures can stand on it." if preset.bears else "."
    return f"{_SIGHT[preset.sight]}, and {_MOVEMENT[preset.movement]}{tail}"


KIND_CHOICES = [(kind, kind.capitalize(), about(kind)) for kind in KINDS]


def name_of(thing: Thing) -> str:
    if isinstance(thing, Piece):
        return thing.name or thing.kind.capitalize()
    if isinstance(thing, Objective):
        return thing.name or "Objective"
    return thing.name or f"Zone of {thing.side}".removesuffix(" of ")


def names_of(things: Sequence[Thing]) -> str:
    if len(things) == 1:
        return name_of(things[0])
    return f"{len(things):,} {'pieces' if all(isinstance(thing, Piece) for thing in things) else 'things'}"
