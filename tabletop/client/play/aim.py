"""What a click would do to the pending choice, worked out from one side's view."""

from dataclasses import dataclass, field

from tabletop.board import Figure
from tabletop.client.play.pathing import Path
from tabletop.rules.core import (
    Answer,
    AnyGame,
    Field,
    FigureField,
    Option,
    PieceField,
    PointField,
    Preview,
    Refused,
    RouteField,
)

BoardField = FigureField | PieceField | PointField | RouteField


def board_fields(option: Option) -> list[BoardField]:
    return [field for field in option.fields if isinstance(field, BoardField)]


def form_fields(option: Option) -> tuple[Field, ...]:
    return tuple(field for field in option.fields if not isinstance(field, BoardField))


def carrier(option: Option) -> tuple[FigureField, PointField] | None:
    """The two fields that dragging a figure fills, if the option has them."""
    points = (f for f in option.fields if isinstance(f, PointField) and f.carries)
    pairs = ((f, p) for p in points for f in option.fields if isinstance(f, FigureField) and f.id == p.carries)
    return next(pairs, None)


@dataclass(frozen=True, slots=True)
class Aim:
    option: Option
    answer: Answer
    fills: str = ""  # the field that the pointer gives a value
    complete: bool = False  # nothing is left to fill, so a click commits
    refusal: str = ""
    preview: Preview = field(default_factory=Preview)
    target: str = ""  # the figure pointed at
    mover: str = ""
    ghost: Figure | None = None  # where the mover would stand
    path: Path | None = None
    limit: float = 0.0  # of the move
    others: tuple[str, ...] = ()  # what else the click could have meant


def judge(game: AnyGame, option: Option, answer: Answer, complete: bool) -> tuple[Answer, str, Preview]:
    """The answer with its defaults, why it won't do, and its preview."""
    answer, refusal = option.with_defaults(answer), ""
    sound = dict(answer.values)
    for one in option.fields:
        try:
            if one.id in sound:
                sound[one.id] = one.settle(game, sound[one.id])
        except Refused as error:
            # A preview may count on its values being ones that their fields accept.
            refusal = refusal or str(error)
            del sound[one.id]
    if complete and not refusal:
        try:
            answer = option.settle(game, answer)
        except Refused as error:
            refusal = str(error)
    if option.refusal or not option.preview:
        return answer, option.refusal or refusal, Preview()
    return answer, refusal, option.preview(game, option.with_defaults(Answer(option.id, sound)))
