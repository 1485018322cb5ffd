"""One burst from a gun, whether it is a Shoot action, half of a Fire And Manoeuvre, or Over-Watch."""

from tabletop.board import Figure
from tabletop.rules.core import Attacked, Fact, Marker, Place, Preview, Ring, Rule, Spared, faces
from tabletop.rules.dies_irae import grid
from tabletop.rules.dies_irae.harm import KILLING, Blow, Needed, expected_wounds, harm_facts, hit_facts, strike
from tabletop.rules.dies_irae.kit import Arm, spend_ammo
from tabletop.rules.dies_irae.sheet import Irae, inches, within
from tabletop.words import counted


def empty_refusal(arm: Arm) -> str:
    if arm.ammo:
        return ""
    return "It has been thrown: retrieve it from its square." if arm.gun.thrown else "It is empty: Re-load it."


def shot_refusal(game: Irae, place: Place, arm: Arm, target: Place) -> str:
    if not within(game, distance := game.field.distance(place, target), arm.gun.range):
        return f"It is {game.scale.show(distance)} away; the {arm.name} reaches {arm.gun.range:g} m."
    return "" if game.field.sight(place, target).visible else "It is out of sight."


def burst_of(game: Irae, arm: Arm) -> int:
    return min(arm.gun.burst, arm.ammo) if game.settings.ammo_use == "per-shot" else arm.gun.burst


def shots_of(game: Irae, figure: str, arm: Arm) -> int:
    return burst_of(game, arm) * game.sheets[figure].members_left


def to_hit(game: Irae, figure: str, arm: Arm, penalty: int = 0) -> Needed | None:
    """None where every shot hits."""
    sheet = game.sheets[figure]
    if arm.gun.area == "line" or "Perfect Shot" in sheet.heroics:
        return None
    return Needed("Attack", sheet.attack, (("Fire And Manoeuvre", penalty),))


def plain_blow(figure: str, arm: Arm) -> Blow:
    gun, source = arm.gun, arm.rounds or arm.name
    return Blow(figure, source, gun.defence, gun.wounds, source * gun.rerolls, None if gun.ignores_cover else gun.cover)


def blow_of(game: Irae, figure: str, arm: Arm) -> Blow:
    blow, heroics = plain_blow(figure, arm), game.sheets[figure].heroics
    if "Expert Aim" in heroics:
        blow = blow._replace(reroll="Expert Aim")
    return blow._replace(wounds=blow.wounds * KILLING) if "Killing Shot" in heroics else blow


def _body_at(game: Irae, place: Place) -> Figure:
    return game.body(place) if isinstance(place, str) else place


def range_ring(game: Irae, place: Place, arm: Arm) -> Ring:
    return Ring(_body_at(game, place), inches(game, arm.gun.range), f"{arm.name} {arm.gun.range:g} m")


def squares_hit(game: Irae, place: Place, arm: Arm, target: str) -> list[grid.Square]:
    if arm.gun.area == "line":
        return grid.between(game, _body_at(game, place).position, game.body(target).position)
    return [grid.square_of(game, target)] if arm.gun.area == "square" else []


def victims(game: Irae, figure: str, arm: Arm, target: str, place: Place | None = None) -> dict[str, int]:
    """Who each successful shot strikes, and how many times: an area strikes every member of a horde."""
    if arm.gun.area == "target":
        return {target: 1}
    place = place or figure
    caught = grid.enemies_in(game, figure, squares_hit(game, place, arm, target))
    if arm.gun.area == "line":
        caught = [enemy for enemy in caught if enemy == target or game.field.sight(place, enemy).visible]
    return {enemy: game.sheets[enemy].members_left for enemy in caught}


def fire(game: Irae, figure: str, arm: Arm, target: str, penalty: int = 0, manner: str = "") -> Rule[None]:
    gun, at = arm.gun, game.body(target).position
    shots, needed, backfires = shots_of(game, figure, arm), to_hit(game, figure, arm, penalty), 0
    spend_ammo(game, figure, arm, burst_of(game, arm) if game.settings.ammo_use == "per-shot" else 1)
    game.tell(Attacked(figure, at, target, "flame" if gun.area == "line" else "throw" if gun.thrown else "shot"))
    game.say(
        f"{game.name(figure)} {'throws' if gun.thrown else 'fires'} the {arm.label} at {game.name(target)}.", manner
    )
    if gun.thrown:
        label = f"{game.name(figure)}'s {arm.name}"
        game.set_marker(Marker(game.fresh_id(label), label, at, "knife", figure, arm.name))
    if needed is None:
        hits = shots
    elif gun.backfires:
        rolled = yield from faces(shots, 6, figure, "to hit", needs=needed.number, why=needed.why)
        hits, backfires = sum(face >= needed.number for face in rolled), rolled.count(1)
    else:
        hits = yield from needed.roll(shots, figure, "to hit")
    if not hits:
        game.tell(Spared(target, "Miss"))
    blow = blow_of(game, figure, arm)
    for victim, times in victims(game, figure, arm, target).items():
        yield from strike(game, victim, blow, hits * times)
    if backfires:
        game.say(f"The {arm.name} backfires on {game.name(figure)}: {counted(backfires, 'hit')}.", tone="warning")
        yield from strike(game, figure, Blow(figure, arm.name, gun.defence), backfires)


def shot_wounds(game: Irae, figure: str, arm: Arm, target: str, penalty: int = 0) -> dict[str, float]:
    """The wounds to expect on each victim."""
    needed, blow = to_hit(game, figure, arm, penalty), blow_of(game, figure, arm)
    hits = shots_of(game, figure, arm) * (needed.chance if needed else 1)
    return {v: expected_wounds(game, v, blow, hits * n) for v, n in victims(game, figure, arm, target).items()}


def shot_preview(game: Irae, figure: str, arm: Arm, target: str, place: Place, penalty: int = 0) -> Preview:
    """With no target, only the range."""
    rings = (range_ring(game, place, arm),)
    squared = grid.pitch(game) if arm.gun.area != "target" else 0.0
    if not target:
        return Preview(rings=rings, grid=squared)
    facts = [Fact("Range", f"{game.scale.show(game.field.distance(place, target))} of {arm.gun.range:g}")]
    if shot_refusal(game, place, arm, target):
        return Preview(tuple(facts), rings, grid=squared)
    needed, caught = to_hit(game, figure, arm, penalty), victims(game, figure, arm, target, place)
    facts.append(Fact("Shots", f"{shots_of(game, figure, arm)} (ammo {arm.gauge})"))
    facts += hit_facts(needed)
    facts += harm_facts(game, target, blow_of(game, figure, arm))
    if squared:
        facts += [Fact(f"Catches {game.name(v)}", counted(n, "hit"), "warning") for v, n in caught.items()]
    if needed and arm.gun.backfires:
        facts.append(Fact("Each 1 to hit", "backfires", "bad"))
    lit = grid.cells(game, squares_hit(game, place, arm, target))
    figures, sight = tuple(caught) if squared else (), game.field.sight(place, target)
    return Preview(tuple(facts), rings, (), lit, squared, figures, sight=sight, odds_on=target)
