"""Special actions with wargear, doors and objectives."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tabletop.board import Piece
from tabletop.board.transform import centre_of, moved, points_of
from tabletop.rules.core import (
    Answer,
    Fact,
    FigureField,
    Marker,
    Option,
    PieceField,
    PointField,
    Preview,
    Ring,
    Rule,
    Trace,
)
from tabletop.rules.core.display import signed
from tabletop.rules.core.doors import ARMS_REACH, door_refusal, doors_in_reach, work_door
from tabletop.rules.core.victory import usable_objectives, use_objective
from tabletop.rules.dies_irae import grid
from tabletop.rules.dies_irae.actions.menu import Menu
from tabletop.rules.dies_irae.cover import has_tag, shelter_of
from tabletop.rules.dies_irae.harm import Needed, fall, heal
from tabletop.rules.dies_irae.kit import gear, set_load
from tabletop.rules.dies_irae.sheet import Irae, Load, inches, within

BLIP = "blip"
STRENGTH_NEEDS = 4  # for an objective that tests it
COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def options(game: Irae, menu: Menu) -> Iterator[Option]:
    figure, special = menu.figure, partial(menu.action, group="Special")
    for name, item in gear(game, figure, lambda item: item.heals_within).items():
        hurt = patients(game, figure)
        patient = FigureField("target", "Patient", hurt, hurt[0] if len(hurt) == 1 else None)
        yield special(
            f"heal {name}", name, (patient,), partial(_heal, name),
            partial(_heal_refusal, item.heals_within), partial(_heal_preview, item.heals_within), once=f"{name} use",
            refusal="" if hurt else "Nobody needs it.", icon="medic",
            hint=f"One action, once a turn. Restores a Wound within {item.heals_within:g} m, even to a casualty.",
        )  # fmt: skip
    for name, item in gear(game, figure, lambda item: item.scans_within).items():
        yield special(
            f"scan {name}", name, (), partial(_scan, item.scans_within), None,
            partial(_reach_preview, item.scans_within),
            icon="blip", hint=f"One action. Reports all life within {item.scans_within:g} m, through walls.",
        )  # fmt: skip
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
    for marker in game.markers:
        if marker.figure == figure and marker.item:
            here = grid.square_at(game, marker.at) == grid.square_of(game, figure)
            yield special(
                f"retrieve {marker.item}", f"Retrieve {marker.item}", (), partial(_retrieve, marker), icon="knife",
                refusal="" if here else "It lies in another square.", hint="One action.",
            )  # fmt: skip
    if doors := doors_in_reach(game, figure):
        field = PieceField("door", "Door", doors, doors[0] if len(doors) == 1 else None)
        yield special("door", "Open or shut a door", (field,), _door, _door_refusal, icon="door", hint="One action.")
    for objective, goal in usable_objectives(game, figure):
        hint = f"One action{f', and a strength roll of {STRENGTH_NEEDS}+' if goal.test else ''} (house rule)."
        use = partial(_use, objective.name, bool(goal.test))
        yield menu.action(f"use {objective.name}", f"Use {objective.name}", (), use, icon="objective", hint=hint)


def _reach_preview(metres: float, figure: str, game: Irae, answer: Answer) -> Preview:
    return Preview(rings=(Ring(game.body(figure), inches(game, metres), f"{metres:g} m", "good"),))


def patients(game: Irae, figure: str) -> tuple[str, ...]:
    here = (t.id for t in game.tokens.values() if t.on_table and game.are_allies(figure, t.id))
    return tuple(f for f in here if (s := game.sheets[f]).wounds_left < s.most_wounds and not s.is_horde)


def _heal_refusal(metres: float, figure: str, game: Irae, answer: Answer) -> str:
    distance = game.field.distance(figure, answer.text("target"))
    return (
        "" if within(game, distance, metres) else f"It is {game.scale.show(distance)} away; the reach is {metres:g} m."
    )


def _heal_preview(metres: float, figure: str, game: Irae, answer: Answer) -> Preview:
    reach = _reach_preview(metres, figure, game, answer)
    if "target" not in answer:
        return reach
    sheet = game.sheets[answer.text("target")]
    return replace(reach, facts=(Fact("Wounds after", f"{sheet.wounds_left + 1}/{sheet.most_wounds}", "good"),))


def _heal(name: str, figure: str, game: Irae, answer: Answer) -> None:
    game.say(f"{game.name(figure)} uses the {name} on {game.name(answer.text('target'))}.")
    heal(game, answer.text("target"), 1)


def _bearing(game: Irae, length: float, dx: float, dy: float) -> str:
    return f"{game.scale.show(length)} {COMPASS[round(math.atan2(dy, dx) / math.tau * 8) % 8]}"


def clear_blips(game: Irae, side: str) -> None:
    for marker in game.markers:
        if marker.icon == BLIP and game.side(marker.figure) == side:
            game.remove_marker(marker.id)


def _scan(metres: float, figure: str, game: Irae, answer: Answer) -> None:
    side, own = game.side(figure), game.body(figure)
    squad = game.setup.allies[side] if game.setup.secrets or game.setup.fog else None
    distances = {other: game.field.distance(figure, other) for other in game.standing() if other != figure}
    found = sorted((other for other in distances if within(game, distances[other], metres)), key=distances.__getitem__)
    clear_blips(game, side)
    game.say(f"{game.name(figure)} scans for life.")
    if not found:
        game.say(f"Nothing else lives within {metres:g} m.", tone="info", audience=squad)
    for other in found:
        sheet, body, known = game.sheets[other], game.body(other), game.knows(side, other)
        size = "large" if body.height > 2 else "man-sized"
        size = f"{sheet.members_left} together, {size}" if sheet.is_horde else size
        stride = math.hypot(*sheet.last_move)
        motion = f"last moved {_bearing(game, stride, *sheet.last_move)}" if stride else "still"
        who = game.name(other) if known else "A contact"
        where = _bearing(game, distances[other], body.x - own.x, body.y - own.y)
        game.say(f"{who}, {where}: {sheet.life_form or 'unknown'}; {size}; {motion}.", tone="info", audience=squad)
        if not known:
            game.set_marker(Marker(game.fresh_id(BLIP), sheet.life_form, body.position, BLIP, figure, audience=squad))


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


def _retrieve(marker: Marker, figure: str, game: Irae, answer: Answer) -> None:
    game.remove_marker(marker.id)
    set_load(game, figure, Load(marker.item))
    game.say(f"{game.name(figure)} picks up the {marker.item}.")


def _door_refusal(figure: str, game: Irae, answer: Answer) -> str:
    return door_refusal(game, answer.text("door"))


def _door(figure: str, game: Irae, answer: Answer) -> None:
    work_door(game, figure, answer.text("door"))


def _use(objective: str, tested: bool, figure: str, game: Irae, answer: Answer) -> Rule[None]:
    bonus = max((item.strength for item in gear(game, figure, lambda item: item.strength).values()), default=0)
    if not tested or (yield from strength_roll(game, figure, STRENGTH_NEEDS, bonus)):
        use_objective(game, figure, objective)
