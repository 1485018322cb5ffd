"""The end of a vehicle: its passengers, its explosion and the wreck that it leaves."""

import math

from tabletop.board import Circle, Figure, Piece, Polygon, Shape
from tabletop.board.transform import rotated
from tabletop.rules.core import Rule
from tabletop.rules.core.moving import step_aside
from tabletop.rules.cyborg_fever.armoury import VehicleResult, WeaponEntry
from tabletop.rules.cyborg_fever.injuries import kill_outright
from tabletop.rules.cyborg_fever.kit import Arm
from tabletop.rules.cyborg_fever.saves import BARE_HIT, Blow, land
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.vehicles import passengers, set_down

WRECK_HEIGHT = 0.7  # of the vehicle's own


def wreck(game: Fever, by: str, vehicle: str, row: VehicleResult) -> Rule[None]:
    body, riders = game.body(vehicle), passengers(game, vehicle)
    for rider in riders:
        if row.effect == "destroyed" or not set_down(game, rider, vehicle):
            kill_outright(game, rider, f"inside {game.name(vehicle)}")
    game.edit_sheet(vehicle, dead=True)
    game.take_out(vehicle, row.effect, "gone")
    for rider in riders:
        for _ in range(row.occupant_hits):
            yield from land(game, rider, Blow(by, BARE_HIT, row.AP))
    if row.explodes:
        entry = WeaponEntry(kind="ranged", AP=row.AP, STR=row.AP, keywords=(f"Explodes({row.explodes})",))
        fuel = Arm("wreck", "The wreck", entry)
        for keyword in fuel.terms().keywords:
            yield from keyword.set_off(game, vehicle, fuel, body.position)
    hulk = Piece.of(
        game.fresh_id("wreck"), "block", _outline(body), height=body.height * WRECK_HEIGHT, elevation=body.z,
        material="metal", cover="hard", name=f"wreck of {game.name(vehicle)}", tags=("wreck",),
    )  # fmt: skip
    game.set_piece(hulk)
    # A blast may have thrown someone into its place, and bases may press closer together than a base and a piece.
    for figure in game.on_board():
        step_aside(game, figure)


def _outline(body: Figure) -> Shape:
    if body.shape == "round":
        return Circle(body.x, body.y, body.base / 2)
    along, across = (body.length or body.base) / 2, body.base / 2
    turns = [math.tau * i / 16 for i in range(16)]
    unit = [(-1, -1), (1, -1), (1, 1), (-1, 1)] if body.shape == "rect" else [(math.cos(t), math.sin(t)) for t in turns]
    corners = tuple((body.x + along * x, body.y + across * y) for x, y in unit)
    return rotated(Polygon(corners), body.facing, (body.x, body.y))
