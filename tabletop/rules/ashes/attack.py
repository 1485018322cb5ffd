"""An attack, from its legality to its hits: cover, the contest, the location, rate of fire and jams."""

from dataclasses import dataclass
from typing import Literal

from tabletop.board import Sight
from tabletop.rules.ashes.armoury import Mode
from tabletop.rules.ashes.arms import Arm, band_at, damage_of, edit_weapon, reach_of, spend
from tabletop.rules.ashes.blasts import explode
from tabletop.rules.ashes.character import SLACK, Score, is_pinned, score
from tabletop.rules.ashes.checks import d100, in_degrees, totals
from tabletop.rules.ashes.firing import MODE_NAMES, burst
from tabletop.rules.ashes.harm import is_finished, later, take_hit
from tabletop.rules.ashes.locations import choose_location, rolled_location, weakest_location
from tabletop.rules.ashes.percentile import degrees, hit_chance, hit_degrees, is_double
from tabletop.rules.ashes.sheet import Ashes, Pending
from tabletop.rules.core import Attacked, FigureField, Rule, Ruling, Spared, faces
from tabletop.rules.core.defaults import only
from tabletop.words import counted

COVER = {"none": 0, "partial": 20, "full": 40, "obscured": 0}
PARTIAL, FULL, OBSCURED = 0.25, 0.6, 0.95  # shares of the silhouette
TARGETED, LONG_SHOT, CHARGING, ON_THE_GROUND, DUCKING = -15, -30, -10, 20, 20
Aim = Literal["rolled", "weakest", "chosen"]


@dataclass(slots=True)
class Attack:
    by: str
    target: str
    arm: Arm
    mode: Mode = "single"
    aim: Aim = "rolled"
    charging: bool = False

    @property
    def is_melee(self) -> bool:
        return self.arm.entry.ranges is None


def cover_of(sight: Sight) -> str:
    """Screens count towards cover, but only solid terrain obscures."""
    if sight.hidden >= OBSCURED:
        return "obscured"
    return "full" if sight.screened >= FULL else "partial" if sight.screened >= PARTIAL else "none"


def contact_target(game: Ashes, figure: str) -> tuple[FigureField, str]:
    """The field for an enemy in base contact, which a lone one fills; and the refusal, if there is none."""
    enemies = tuple(game.enemies(figure))
    touched = [other for other in game.touching(figure) if other in enemies]
    field = FigureField("target", "Target", enemies, only(touched))
    return field, "" if touched else "No enemy is in base contact."


def contact_refusal(game: Ashes, figure: str, target: str) -> str:
    return "" if game.field.in_contact(figure, target) else f"{game.name(target)} isn't in base contact."


def attack_refusal(game: Ashes, attack: Attack) -> str:
    if attack.is_melee:
        return contact_refusal(game, attack.by, attack.target)
    name, distance = game.name(attack.target), game.field.distance(attack.by, attack.target)
    if distance > (reach := reach_of(game, attack.arm.entry)) + SLACK:
        where = "at extreme range" if band_at(game, attack.arm.entry, distance) else "out of range"
        return f"{name} is {where}: {game.scale.show(distance)} away, and it reaches {game.scale.show(reach)}."
    if game.field.sight(attack.by, attack.target).hidden >= OBSCURED:
        return f"{name} is obscured{' from down here' * is_pinned(game, attack.by)}."
    return ""


def is_long_shot(game: Ashes, attack: Attack) -> bool:
    if attack.is_melee or game.settings.extreme_range == "no-shot":
        return False
    return band_at(game, attack.arm.entry, game.field.distance(attack.by, attack.target)) == "extreme"


def hit_score(game: Ashes, attack: Attack) -> Score:
    if attack.is_melee:
        more = ("target pinned", ON_THE_GROUND * is_pinned(game, attack.target)), ("charge", CHARGING * attack.charging)
    else:
        more = ("targeted", TARGETED * (attack.aim != "rolled")), ("long shot", LONG_SHOT * is_long_shot(game, attack))
    return score(game, attack.by, "DEX", *more)


def dodge_score(game: Ashes, target: str, cover: str = "none") -> Score:
    ducking = DUCKING * game.sheets[target].turn.ducking
    return score(game, target, "AGI", (f"{cover} cover", COVER[cover]), ("hit the ground", ducking))


def resolve(game: Ashes, attack: Attack) -> Rule[None]:
    by, target, arm, entry = attack.by, attack.target, attack.arm, attack.arm.entry
    cover = "none"
    if not attack.is_melee:
        cover = yield Ruling(target, "cover", cover_of(game.field.sight(by, target)), tuple(COVER))
    if cover == "obscured":
        game.say(f"{game.name(by)} has no shot: {game.name(target)} is obscured.")
        return
    own, dodge = hit_score(game, attack), dodge_score(game, target, cover)
    _announce(game, attack, own, dodge)
    pool = yield from faces(entry.auto if attack.mode == "auto" else 0, 10, by, "for the full-auto pool")
    roll, won = yield from _contest(game, attack, own, dodge)
    hits, jams = int(bool(won)), False
    if not attack.is_melee:
        hits, jams = (yield from burst(game, by, arm, attack.mode, won, pool, roll)) if won else (0, False)
        spend(game, by, arm, hits or arm.least_spent(attack.mode))
        if won or (game.settings.pin_on == "targeted" and not is_long_shot(game, attack)):
            later(game, Pending("pin", target))
    if entry.area:
        yield from explode(game, by, target, entry, roll, bool(won))
    elif hits:
        yield from _land(game, attack, roll, hits)
    if not attack.is_melee and entry.jams and (jams or is_double(roll)):
        edit_weapon(game, by, arm, jammed=True)
        why = f"Doubles: {roll}" if is_double(roll) else f"A picked die matches a digit of {roll}"
        game.say(f"{game.name(by)}'s {arm.label} jams.", why, "warning")


def _announce(game: Ashes, attack: Attack, own: Score, dodge: Score) -> None:
    area = attack.arm.entry.area
    # A blast that misses may still catch its target, so the contest alone doesn't give that chance.
    chance = None if area else hit_chance(game.settings.hit_contest, own.value, dodge.value)
    how: Literal["melee", "throw", "shot"] = "melee" if attack.is_melee else "throw" if area else "shot"
    game.tell(Attacked(attack.by, game.body(attack.target).position, attack.target, how, chance))
    mode = f", {MODE_NAMES[attack.mode].lower()}" * (attack.mode != "single")
    game.say(f"{game.name(attack.by)} attacks {game.name(attack.target)}: {attack.arm.label}{mode}.", tone="info")


def _contest(game: Ashes, attack: Attack, own: Score, dodge: Score) -> Rule[tuple[int, int]]:
    """The attacker's natural roll, and its degrees of success: none for a miss."""
    under = game.settings.hit_contest == "degrees"
    roll = yield from d100(game, attack.by, "to hit", own, under=under)
    dodge_roll = yield from d100(game, attack.target, "to dodge", dodge, under=under)
    won = hit_degrees(game.settings.hit_contest, roll, own.value, dodge_roll, dodge.value)
    if not won:
        game.tell(Spared(attack.target, "Miss"))
    if not game.quiet:
        why = totals(roll, own, dodge_roll, dodge)
        if under:
            why = f"{in_degrees(degrees(roll, own.value))} against {in_degrees(degrees(dodge_roll, dodge.value))}"
        game.say(f"A hit, with {in_degrees(won)}." if won else "A miss.", why, "good" if won else "plain")
    return roll, won


def _land(game: Ashes, attack: Attack, roll: int, hits: int) -> Rule[None]:
    target, entry = attack.target, attack.arm.entry
    if attack.aim == "chosen":
        location = yield from choose_location(game, attack.by, target)
    else:
        location = rolled_location(game, target, roll) if attack.aim == "rolled" else weakest_location(game, target)
    game.say(f"{counted(hits, 'hit')} on {game.name(target)}'s {location}.")
    damage = damage_of(game, game.sheets[attack.by], entry)
    for _ in range(hits):
        if not is_finished(game, target):
            yield from take_hit(game, target, location, damage, entry)
