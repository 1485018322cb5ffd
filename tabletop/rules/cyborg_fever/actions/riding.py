"""Interact: getting into and out of vehicles."""

from collections.abc import Iterator
from functools import partial

from tabletop.rules.core import (
    Answer,
    Candidate,
    FigureField,
    Option,
    Options,
    PointField,
    Preview,
    Ring,
)
from tabletop.rules.core.defaults import only
from tabletop.rules.core.moving import place
from tabletop.rules.cyborg_fever.actions.points import INTERACT, Menu
from tabletop.rules.cyborg_fever.engagement import walked
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.vehicles import hull_of, passengers

VERBS = "disembark board"
TOO_FAR = "It must touch the vehicle: first move to the ground right beside it."
STEP_DOWN = 1.0  # inches from a vehicle within which a passenger gets out


def options(game: Fever, menu: Menu) -> Iterator[Option]:
    figure = menu.figure
    if menu.aboard:
        yield menu.option(
            "disembark", "Get out", (PointField("to", "Where"),), partial(_disembark, figure), when_aboard=True,
            check=partial(_door_side_refusal, figure), preview=partial(_door_side_preview, figure), icon="exit",
            hint="Interact: step down beside the vehicle.",
        )  # fmt: skip
    elif not menu.one.hull and (rides := _rides(game, figure)):
        near = [other for other in game.touching(figure) if other in rides]
        yield menu.option(
            "board", "Get aboard", (FigureField("vehicle", "Vehicle", tuple(rides), only(near)),),
            partial(_board, figure), refusal=TOO_FAR * (not near), check=partial(_seat_refusal, figure),
            when_locked=True, icon="car", quick=True, group=INTERACT * (not near),
            hint="Interact: ride in it, out of harm's way.",
        )  # fmt: skip


def _rides(game: Fever, figure: str) -> list[str]:
    seated = (other for other, sheet in game.sheets.items() if sheet.hull and sheet.hull.seats)
    return [other for other in seated if game.tokens[other].standing and game.are_allies(figure, other)]


def _seat_refusal(figure: str, game: Fever, answer: Answer) -> str:
    vehicle = answer.text("vehicle")
    if len(passengers(game, vehicle)) >= hull_of(game, vehicle).seats:
        return f"{game.name(vehicle)} has no free seat."
    return "" if game.field.in_contact(figure, vehicle) else TOO_FAR


def _board(figure: str, game: Fever, answer: Answer) -> None:
    vehicle = answer.text("vehicle")
    game.edit_sheet(figure, aboard=vehicle)
    game.edit_token(figure, presence="carried", body=game.body(figure).at(*game.body(vehicle).position))
    game.say(f"{game.name(figure)} gets aboard {game.name(vehicle)}.", tone="info")


def _door_side_refusal(figure: str, game: Fever, answer: Answer) -> str:
    vehicle, body = game.sheets[figure].aboard, game.body(figure).at(*answer.point("to"))
    if game.field.distance(vehicle, body) > STEP_DOWN or not game.field.sees_point(vehicle, body.eye):
        return "It must get out beside the vehicle."
    return "" if game.field.fits(figure, body) else "The base doesn't fit there."


def _door_side_preview(figure: str, game: Fever, answer: Answer) -> Preview:
    reach = STEP_DOWN + game.body(figure).base / 2
    return Preview(rings=(Ring(game.body(game.sheets[figure].aboard), reach, "Get out here", filled=True),))


def _disembark(figure: str, game: Fever, answer: Answer) -> None:
    game.say(f"{game.name(figure)} gets out of {game.name(game.sheets[figure].aboard)}.", tone="info")
    game.edit_sheet(figure, aboard="", moved=game.sheets[figure].moved or 0.0)
    place(game, figure, game.body(figure).at(*answer.point("to")))
    walked(game, figure)


def candidates(game: Fever, figure: str, offered: Options) -> Iterator[Candidate]:
    if game.sheets[figure].aboard and offered.allows("disembark"):
        vehicle = game.sheets[figure].aboard
        if spot := game.field.nearest_spot(figure, game.body(figure).at(*game.body(vehicle).position)):
            yield Candidate(Answer("disembark", {"to": spot.position}), 0.1)
