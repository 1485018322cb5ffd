"""Feats of strength, which are house rules: moving a heavy piece, bracing, and the roll."""

import math
from collections.abc import Iterator
from functools import partial

from tabletop.board import Piece
from tabletop.board.transform import centre_of, moved, points_of
from tabletop.rules.core import (
    Answer,
    Fact,
    Option,
    PieceField,
    PointField,
    Preview,
    Rule,
    Trace,
)
from tabletop.rules.core.display import signed
from tabletop.rules.core.doors import ARMS_REACH
from tabletop.rules.dies_irae.actions.menu import SPECIAL, Menu
from tabletop.rules.dies_irae.cover import has_tag, shelter_of
from tabletop.rules.dies_irae.harm import Needed, fall
from tabletop.rules.dies_irae.kit import gear
from tabletop.rules.dies_irae.sheet import Irae, inches

STRENGTH_NEEDS = 4  # for an objective that tests it


def options(game: Irae, menu: Menu) -> Iterator[Option]:
    figure, special = menu.figure, partial(menu.action, group=SPECIAL)
    for name, item in gear(game, figure, lambda item: item.lifts).items():
        near, pieces = game.field.pieces_near(figure, ARMS_REACH), game.field.board.by_id
        heavy = tuple(id for id in near if has_tag(pieces[id], "heavy"))
        yield special(
            f"lift {name}", f"{name}: move a piece", (PieceField("piece", "Piece", heavy), PointField("to", "Towards")),
            partial(_lift, item.lifts), partial(_lift_refusal, item.lifts), partial(_lift_preview, item.lifts),
            refusal="" if heavy else "It isn't touching a heavy piece. The map key names them.", icon="layers",
            hint=f"One action. Moves a heavy piece up to {item.lifts:g} m (house rule).",
        )  # fmt: skip
    for name, item in gear(game, figure, lambda item: item.strength).items():
        yield special(
            f"brace {name}", f"{name}: brace", (), partial(_brace, item.strength), icon="hammer",
            refusal="It is already braced." if menu.sheet.braced else "",
            hint=f"One action. {signed(item.strength)} to the GM's next strength roll for it this turn (house rule).",
        )  # fmt: skip


def _lifted(metres: float, game: Irae, answer: Answer) -> Piece:
    """With its middle at the point, or as far towards it as the arm goes."""
    piece = game.field.board.by_id[answer.text("piece")]
    (x, y), (to_x, to_y, _) = centre_of([piece.shape]), answer.point("to")
    share = min(inches(game, metres) / max(math.hypot(to_x - x, to_y - y), 1e-9), 1.0)
    return moved(piece, (to_x - x) * share, (to_y - y) * share)


def _lift_refusal(metres: float, figure: str, game: Irae, answer: Answer) -> str:
    return "" if game.field.piece_fits(_lifted(metres, game, answer)) else "There is no room for it there."


def _lift(metres: float, figure: str, game: Irae, answer: Answer) -> Rule[None]:
    game.set_piece(piece := _lifted(metres, game, answer))
    game.say(f"{game.name(figure)} heaves the {piece.label} aside.")
    for other in game.standing():
        if game.sheets[other].shelter and not shelter_of(game, other):
            game.edit_sheet(other, shelter=None)
        if game.field.support(other) <= 0.5:
            yield from fall(game, other)


def _lift_preview(metres: float, figure: str, game: Irae, answer: Answer) -> Preview:
    if "piece" not in answer or "to" not in answer:
        return Preview()
    piece = _lifted(metres, game, answer)
    start, end = centre_of([game.field.board.by_id[piece.id].shape]), centre_of([piece.shape])
    corners = [(x, y, piece.elevation) for x, y in points_of(piece.shape)]
    outline = Trace((*corners, corners[0]), tone="bad" if _lift_refusal(metres, figure, game, answer) else "good")
    path = Trace(((*start, piece.elevation), (*end, piece.elevation)))
    return Preview((Fact("Moves it", game.scale.show(math.dist(start, end))),), traces=(outline, path))


def _brace(bonus: int, figure: str, game: Irae, answer: Answer) -> None:
    game.edit_sheet(figure, braced=bonus)
    game.say(f"{game.name(figure)} braces for a feat of strength.")


def strength_roll(game: Irae, figure: str, needs: int, bonus: int) -> Rule[bool]:
    passed = yield from Needed("Difficulty", needs, (("for wargear", -bonus),)).roll(1, figure, "for strength")
    game.edit_sheet(figure, braced=0)
    return bool(passed)
