"""Vehicles under attack: sensors, shields, the hull and the damage table; and their passengers."""

import math
from dataclasses import replace
from typing import Any

from tabletop.board import Circle, Figure, Piece, Polygon, Shape
from tabletop.board.transform import rotated
from tabletop.rules.core import Dice, Harmed, Rule, Spared, passes, total
from tabletop.rules.core.moving import place
from tabletop.rules.cyborg_fever.armoury import VehicleResult, WeaponEntry
from tabletop.rules.cyborg_fever.defence import Source, opposed
from tabletop.rules.cyborg_fever.fighter import Score, fighter
from tabletop.rules.cyborg_fever.injuries import kill
from tabletop.rules.cyborg_fever.kit import Arm, changed
from tabletop.rules.cyborg_fever.saves import BARE_HIT, Blow, kept_from_view, land, save_needs
from tabletop.rules.cyborg_fever.sheet import Fever, Hull

WRECK_HEIGHT = 0.7  # of the vehicle's own


def hull_of(game: Fever, vehicle: str) -> Hull:
    hull = game.sheets[vehicle].hull
    assert hull is not None
    return hull


def edit_hull(game: Fever, vehicle: str, **changes: Any) -> None:
    game.edit_sheet(vehicle, hull=replace(hull_of(game, vehicle), **changes))


def passengers(game: Fever, vehicle: str) -> list[str]:
    return [t.id for t in game.tokens.values() if t.presence == "carried" and game.sheets[t.id].aboard == vehicle]


def take_hits(game: Fever, source: Source, vehicle: str, hits: int, ap: int | None) -> Rule[None]:
    hull, name, attacker = hull_of(game, vehicle), game.name(vehicle), fighter(game, source.by)
    if source.terms.annihilates:
        yield from _suffer(game, source.by, vehicle, *max(game.armoury.vehicle_damage.items(), key=_least))
        return
    shielded = False
    if hull.shields > hull.shields_lost and ap is not None:
        force = attacker.force("DEX", source.arm, source.terms)
        shielded = yield from opposed(game, source, force, vehicle, Score("SAB", hull.SAB), "sensor roll")
        game.say(f"{name}'s shields {'come up' if shielded else 'are too slow'}.")
    for _ in range(hits):
        if game.sheets[vehicle].dead:
            return
        if ap is None or not (yield from _saves(game, source, vehicle, ap, shielded)):
            strength = attacker.force("STR", source.arm, source.terms)
            secret = source.terms.melee or not source.arm.generic
            yield from damage(game, source.by, vehicle, strength, secret_strength=secret)


def _saves(game: Fever, source: Source, vehicle: str, ap: int, shielded: bool) -> Rule[bool]:
    """Each shield from the outside in, and then the hull."""
    name, owners = game.name(vehicle), [source.by] * (not source.arm.generic)
    while shielded and (hull := hull_of(game, vehicle)).shields > hull.shields_lost:
        if (yield from _save(game, source, vehicle, "shield", hull.shield_AV, ap, [vehicle, *owners])):
            return True
        edit_hull(game, vehicle, shields_lost=hull.shields_lost + 1)
        game.say(f"One of {name}'s shields is destroyed.", tone="warning")
        ap = max(0, ap - (yield from Dice.parse(hull.shield_reduction).roll(vehicle, "for the AP that it absorbs")))
    return (yield from _save(game, source, vehicle, "hull", hull_of(game, vehicle).AV, ap, owners))


def _save(game: Fever, source: Source, vehicle: str, layer: str, value: int, ap: int, owners: list[str]) -> Rule[bool]:
    needs, why = save_needs(value, ap), f"AV {value} against AP {ap}"
    if source.terms.armour == "compared":
        saved = value >= ap
    elif 1 < needs <= 10:
        privacy = kept_from_view(game, *owners)
        saved = bool((yield from passes(1, 10, needs, vehicle, f"a {layer} save", why=why, **privacy)))
    else:
        saved = needs <= 1
    if saved:
        game.tell(Spared(vehicle, layer.capitalize()))
        game.say(f"{game.name(vehicle)}'s {layer} stops a hit.", "" if owners and game.setup.secrets else why, "good")
    return saved


def _least(row: tuple[str, VehicleResult]) -> int:
    return row[1].least


def damage(game: Fever, by: str, vehicle: str, strength: Score, *, secret_strength: bool = False) -> Rule[None]:
    durability, rows = fighter(game, vehicle).durability, sorted(game.armoury.vehicle_damage.items(), key=_least)
    key = ", ".join(f"{label} on {row.least}" for label, row in rows)
    why = f"Adds {strength}, less DRB {durability}. House table: {key}"
    privacy = kept_from_view(game, vehicle, *[by] * secret_strength)
    rolled = yield from total(1, 20, by, f"damage to {game.name(vehicle)}", why=why, **privacy)
    if reached := [row for row in rows if strength.value + rolled - durability >= row[1].least]:
        yield from _suffer(game, by, vehicle, *reached[-1])
    else:
        game.tell(Spared(vehicle, "No damage"))
        game.say(f"{game.name(vehicle)} takes no damage.")


def _suffer(game: Fever, by: str, vehicle: str, label: str, row: VehicleResult) -> Rule[None]:
    hull, name, guns = hull_of(game, vehicle), game.name(vehicle), fighter(game, vehicle).kit.carried
    edit_hull(game, vehicle, durability_lost=hull.durability_lost + row.durability)
    wear = f"House table{f': DRB −{row.durability}' * bool(row.durability)}"
    if row.effect in ("wrecked", "destroyed"):
        game.tell(Harmed(vehicle, label))
        game.say(f"{name} is {row.effect}.", wear, "bad")
        yield from _wreck(game, by, vehicle, row)
    elif row.effect == "shaken":
        edit_hull(game, vehicle, shaken_until=game.round + 1)
        game.tell(Harmed(vehicle, label))
        game.say(f"{name} is shaken: half WS and FS until the next round ends.", wear, "bad")
    elif row.effect == "weapon" and guns:
        key = ", ".join(f"{i} {gun.label}" for i, gun in enumerate(guns, 1))
        number = (yield from total(1, len(guns), by, "for the weapon lost", why=key)) if len(guns) > 1 else 1
        gun = guns[number - 1]
        game.edit_sheet(vehicle, weapons=changed(game.sheets[vehicle].weapons, gun.index or 0, state="lost"))
        game.tell(Harmed(vehicle, label))
        game.say(f"{name} loses its {gun.label}.", wear, "bad")
    else:
        edit_hull(game, vehicle, drive_hits=hull.drive_hits + 1)
        game.tell(Harmed(vehicle, "Drive hit"))
        game.say(f"{name}'s drive is hit: {'it can no longer move' if hull.drive_hits else 'half speed'}.", wear, "bad")


def _wreck(game: Fever, by: str, vehicle: str, row: VehicleResult) -> Rule[None]:
    from tabletop.rules.cyborg_fever.blasts import Blast, explode  # a blast may wreck a vehicle in its turn

    body, riders = game.body(vehicle), passengers(game, vehicle)
    for rider in riders:
        if row.effect == "destroyed" or not set_down(game, rider, vehicle):
            game.tell(Harmed(rider, "Killed"))
            kill(game, rider, f"inside {game.name(vehicle)}")
    game.edit_sheet(vehicle, dead=True)
    game.take_out(vehicle, row.effect, "gone")
    for rider in riders:
        for _ in range(row.occupant_hits):
            yield from land(game, rider, Blow(by, BARE_HIT, row.AP))
    if row.explodes:
        entry = WeaponEntry(kind="ranged", AP=row.AP, STR=row.AP, keywords=(f"Explodes({row.explodes})",))
        yield from explode(game, Blast(vehicle, Arm("wreck", "The wreck", entry), body.position))
    wreck = Piece.of(
        game.fresh_id("wreck"), "block", _outline(body), height=body.height * WRECK_HEIGHT, elevation=body.z,
        material="metal", cover="hard", name=f"wreck of {game.name(vehicle)}", tags=("wreck",),
    )  # fmt: skip
    game.set_piece(wreck)
    # A blast may have thrown someone into its place, and bases may press closer together than a base and a piece.
    for figure in game.on_board():
        if not game.field.fits(figure, game.body(figure)) and (
            spot := game.field.nearest_spot(figure, game.body(figure))
        ):
            place(game, figure, spot)


def _outline(body: Figure) -> Shape:
    if body.shape == "round":
        return Circle(body.x, body.y, body.base / 2)
    along, across = (body.length or body.base) / 2, body.base / 2
    turns = [math.tau * i / 16 for i in range(16)]
    unit = [(-1, -1), (1, -1), (1, 1), (-1, 1)] if body.shape == "rect" else [(math.cos(t), math.sin(t)) for t in turns]
    corners = tuple((body.x + along * x, body.y + across * y) for x, y in unit)
    return rotated(Polygon(corners), body.facing, (body.x, body.y))


def set_down(game: Fever, rider: str, vehicle: str) -> bool:
    """Put a passenger on the board as near the vehicle as it fits."""
    spot = game.field.nearest_spot(rider, game.body(rider).at(*game.body(vehicle).position), within=12)
    if spot is not None:
        game.edit_sheet(rider, aboard="")
        place(game, rider, spot)
    return spot is not None


def mind_passengers(game: Fever) -> None:
    """They ride along, get away with their vehicle, and climb out if the GM removes it."""
    for token in [token for token in game.tokens.values() if token.presence == "carried"]:
        carrier = game.tokens.get(game.sheets[token.id].aboard)
        if carrier and carrier.presence == "board":
            if token.body.position != carrier.body.position:
                game.edit_token(token.id, body=token.body.at(*carrier.body.position))
        elif carrier and carrier.presence == "escaped":
            game.edit_token(token.id, presence="escaped")
        elif not set_down(game, token.id, carrier.id if carrier else token.id):
            game.edit_token(token.id, presence="gone")
