"""What the GM may do to the terrain in the middle of a game."""

import math
from collections.abc import Callable
from dataclasses import replace

from tabletop.board import KINDS, Piece, Shape
from tabletop.board.terrain import Circle, Line, Rect
from tabletop.board.transform import centre_of, moved, points_of, rotated
from tabletop.rules.core.display import Preview, Ring, Trace
from tabletop.rules.core.events import Tone
from tabletop.rules.core.fields import Answer, Flag, Item, Number, Pick, PieceField, PointField
from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.moving import place, step_aside
from tabletop.rules.core.requests import Option

SMALLEST = 0.2  # inches across a new piece
DOOR_STATES = {"open": "Open", "closed": "Closed", "locked": "Locked"}
_LINES = ("wall", "barricade", "door", "window", "fence", "ladder", "stairs")
_ROUND = ("woods", "rubble", "crater", "smoke", "water")
_GROUP = Flag("group", "With the rest of its group", True)


def terrain_options(game: AnyGame) -> tuple[Option, ...]:
    pieces = game.field.board.pieces
    doors = tuple(piece.id for piece in pieces if piece.kind == "door")
    which, bare = PieceField("piece", "Piece", tuple(p.id for p in pieces)), "" if pieces else "There is no terrain."
    door = (
        Pick("state", "Make it", tuple(Item(*state) for state in DOOR_STATES.items()), "open"),
        PieceField("door", "Door", doors),
    )
    build = (
        Pick("kind", "Kind", tuple(Item(kind, kind.capitalize()) for kind in KINDS), "barricade"),
        Number("height", "Height in inches (0: usual)", 0, 100, 0, whole=False),
        PointField("from", "From"),
        PointField("to", "To"),
    )
    shift = (Number("turn", "Turn (degrees)", -360, 360, 0, whole=False), _GROUP, which, PointField("to", "Its middle"))
    drawn = "Walls run from end to end, blocks from corner to corner, and woods or smoke from the middle to the edge."
    return (
        Option("door", "Work a door", door, _door, refusal="" if doors else "There are no doors.", icon="door"),
        _placing(Option("build", "Add terrain", build, _build, hint=drawn, icon="plus"), _built),
        _placing(Option("shift", "Move a piece", shift, _shift, refusal=bare, icon="layers"), _shifted),
        Option("clear", "Remove a piece", (_GROUP, which), _clear, None, _lit, bare, icon="trash"),
    )


def _placing(option: Option, pieces_of: Callable[[AnyGame, Answer], list[Piece]]) -> Option:
    """With the check and the outline of the pieces that it would put down."""

    def check(game: AnyGame, answer: Answer) -> str:
        pieces = pieces_of(game, answer)
        if not pieces:
            return "That is too small."
        room = all(game.field.piece_fits(piece, may_overlap=True) for piece in pieces)
        return "" if room else "It would lie on a figure, or off the board."

    def preview(game: AnyGame, answer: Answer) -> Preview:
        if not all(field.id in answer for field in option.fields):
            return _lit(game, answer)
        tone: Tone = "bad" if check(game, answer) else "good"
        shapes = [piece.shape for piece in pieces_of(game, answer)]
        rings = (Ring((s.x, s.y, 0.0), s.radius, tone=tone, filled=True) for s in shapes if isinstance(s, Circle))
        traces = (_outline(shape, tone) for shape in shapes if not isinstance(shape, Circle))
        return Preview(rings=tuple(rings), traces=tuple(traces))

    return replace(option, check=check, preview=preview)


def _outline(shape: Shape, tone: Tone) -> Trace:
    points = [(x, y, 0.0) for x, y in points_of(shape)]
    return Trace(tuple(points if isinstance(shape, Line) else points + points[:1]), tone=tone)


def _chosen(game: AnyGame, answer: Answer) -> list[Piece]:
    piece = game.field.board.by_id[answer.text("piece")]
    if not (piece.group and answer.flag("group")):
        return [piece]
    return [piece, *(other for other in game.field.board.pieces if other.group == piece.group and other is not piece)]


def _lit(game: AnyGame, answer: Answer) -> Preview:
    return Preview(pieces=tuple((piece.id, "") for piece in _chosen(game, answer)) if "piece" in answer else ())


def _built(game: AnyGame, answer: Answer) -> list[Piece]:
    kind, (ax, ay, az), (bx, by, bz) = answer.text("kind"), answer.point("from"), answer.point("to")
    shape: Shape
    across = math.hypot(bx - ax, by - ay)
    if kind in _LINES:
        shape = Line(((ax, ay), (bx, by)), KINDS[kind].thickness)
    elif kind in _ROUND:
        shape = Circle(ax, ay, across)
    else:
        shape = Rect(min(ax, bx), min(ay, by), abs(bx - ax), abs(by - ay))
        across = min(shape.width, shape.depth)
    height = answer.number("height") or KINDS[kind].height
    piece = Piece.of(game.fresh_id(kind), kind, shape, height=height, elevation=min(az, bz))
    return [piece] if across >= SMALLEST else []


def _shifted(game: AnyGame, answer: Answer) -> list[Piece]:
    pieces, (x, y, _), turn = _chosen(game, answer), answer.point("to"), answer.number("turn")
    middle = centre_of(piece.shape for piece in pieces)
    return [moved(rotated(piece, turn, middle), x - middle[0], y - middle[1]) for piece in pieces]


def _build(game: AnyGame, answer: Answer) -> None:
    (piece,) = _built(game, answer)
    game.set_piece(piece)
    _changed(game, f"The GM adds terrain: {piece.label}.")


def _shift(game: AnyGame, answer: Answer) -> None:
    pieces = _shifted(game, answer)
    for piece in pieces:
        game.set_piece(piece)
    _changed(game, f"The GM moves the {pieces[0].label}.")


def _clear(game: AnyGame, answer: Answer) -> None:
    pieces = _chosen(game, answer)
    for piece in pieces:
        game.remove_piece(piece.id)
    _changed(game, f"The GM removes the {pieces[0].label}.")


def _door(game: AnyGame, answer: Answer) -> None:
    piece, state = game.field.board.by_id[answer.text("door")], answer.text("state")
    game.set_piece(replace(piece, state=state))  # type: ignore[arg-type]
    _changed(game, f"The GM leaves the {piece.label} {state}.")


def _changed(game: AnyGame, words: str) -> None:
    """Whoever has lost their footing is set down unhurt, and whoever is in the way steps aside."""
    # In fog the players learn of it by looking.
    game.say(words, tone="info", audience=() if game.setup.fog else None)
    for figure in game.on_board():
        if game.field.support(figure) <= 0.5:
            place(game, figure, game.field.fall(figure).end)
        else:
            step_aside(game, figure)
