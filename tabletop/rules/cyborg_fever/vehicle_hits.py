"""Vehicles under attack: sensors, shields, the hull and the damage table."""

from tabletop.rules.core import Dice, Harmed, Rule, Spared, passes, total
from tabletop.rules.cyborg_fever.armoury import VehicleResult
from tabletop.rules.cyborg_fever.defence import Source, opposed
from tabletop.rules.cyborg_fever.fighter import Score, fighter
from tabletop.rules.cyborg_fever.kit import changed
from tabletop.rules.cyborg_fever.rolls import one_of
from tabletop.rules.cyborg_fever.saves import save_needs
from tabletop.rules.cyborg_fever.secrets import kept_from_view
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.vehicles import edit_hull, hull_of
from tabletop.rules.cyborg_fever.wrecks import wreck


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
        yield from wreck(game, by, vehicle, row)
    elif row.effect == "shaken":
        edit_hull(game, vehicle, shaken_until=game.round + 1)
        game.tell(Harmed(vehicle, label))
        game.say(f"{name} is shaken: half WS and FS until the next round ends.", wear, "bad")
    elif row.effect == "weapon" and guns:
        gun = guns[(yield from one_of([gun.label for gun in guns], by, "for the weapon lost"))]
        game.edit_sheet(vehicle, weapons=changed(game.sheets[vehicle].weapons, gun.index or 0, state="lost"))
        game.tell(Harmed(vehicle, label))
        game.say(f"{name} loses its {gun.label}.", wear, "bad")
    else:
        edit_hull(game, vehicle, drive_hits=hull.drive_hits + 1)
        game.tell(Harmed(vehicle, "Drive hit"))
        game.say(f"{name}'s drive is hit: {'it can no longer move' if hull.drive_hits else 'half speed'}.", wear, "bad")
