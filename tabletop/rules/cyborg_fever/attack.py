"""The attack sequence: one weapon's attacks on one target."""

from dataclasses import dataclass

from tabletop.board import Sight
from tabletop.rules.core import Attacked, Hit, Rule, Spared, passes
from tabletop.rules.cyborg_fever import vehicle_hits
from tabletop.rules.cyborg_fever.body import Part
from tabletop.rules.cyborg_fever.defence import Guard, Source, choose_guard, defend
from tabletop.rules.cyborg_fever.engagement import melee_of
from tabletop.rules.cyborg_fever.fighter import Score, fighter
from tabletop.rules.cyborg_fever.injuries import kill_outright
from tabletop.rules.cyborg_fever.kit import Arm
from tabletop.rules.cyborg_fever.rolls import one_of
from tabletop.rules.cyborg_fever.saves import NO_COVER, Blow, Cover, cover_from, land, penetration, rule_on_cover
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import Terms
from tabletop.words import counted


@dataclass(frozen=True, slots=True)
class Attack(Source):
    target: str
    count: int
    aim: Part | None = None
    secondary: bool = False


@dataclass(frozen=True, slots=True)
class Volley:
    """How it went, for the keywords that act afterwards."""

    hits: int
    guard: Guard | None


def terms_against(game: Fever, figure: str, arm: Arm, target: str, secondary: bool = False) -> Terms:
    return arm.terms(game.sheets[figure].moved is not None, fighter(game, target).size, secondary)


def declare(
    game: Fever,
    figure: str,
    weapon: str,
    target: str,
    aim: Part | None = None,
    *,
    secondary: bool = False,
    penalty: int = 0,
    count: int | None = None,
) -> Attack:
    one = fighter(game, figure)
    arm = one.kit.arms[weapon]
    terms = terms_against(game, figure, arm, target, secondary)
    count = one.attacks_with(terms, penalty) if count is None else count
    return Attack(figure, arm, terms, target, count, None if game.sheets[target].hull else aim, secondary)


def skill_of(game: Fever, attack: Attack) -> Score:
    target = game.sheets[attack.target]
    moved = 0 if target.hull else target.moved or 0
    return fighter(game, attack.by).skill(attack.arm, attack.terms, attack.aim is not None, moved)


def hit_needs(skill: Score) -> int:
    return max(1, 21 - skill.value)


def sight_of(game: Fever, figure: str, target: str, melee: list[str]) -> tuple[Sight, list[str]]:
    """What the shooter sees, and who might be in the way: anyone but the fighters of the target's melee."""
    bystanders = [other for other in game.bystanders(figure, target) if other not in melee]
    return game.field.sight(figure, target, bystanders), bystanders


def cover_of(game: Fever, figure: str, target: str, terms: Terms, melee: list[str]) -> Cover:
    if terms.melee or not terms.cover or game.sheets[target].hull:
        return NO_COVER
    return cover_from(game, *sight_of(game, figure, target, melee))


def volley(game: Fever, attack: Attack) -> Rule[None]:
    by, target, terms = attack.by, attack.target, attack.terms
    melee = [] if terms.melee else melee_of(game, target)
    how = "melee" if terms.melee else "shot" if terms.cover or terms.acts_on_a_miss else "flame"
    game.tell(Attacked(by, game.body(target).position, target, how))  # type: ignore[arg-type]
    if not game.quiet:
        verb, aim = "attacks" if terms.melee else "shoots at", f", aiming at the {attack.aim}" * bool(attack.aim)
        game.say(
            f"{game.name(by)} {verb} {game.name(target)} with the {attack.arm.name_in(attack.secondary)}{aim}.",
            tone="info",
        )
    hits = yield from _hit_roll(game, attack)
    guard = yield from _resolve(game, attack, target, hits, melee)
    for _ in range(attack.count - hits if melee else 0):
        yield from _stray(game, attack, melee)
    for keyword in terms.keywords:
        yield from keyword.after_volley(game, attack, Volley(hits, guard))


def _hit_roll(game: Fever, attack: Attack) -> Rule[int]:
    if attack.terms.annihilates and not game.sheets[attack.target].hull:
        return attack.count
    skill = skill_of(game, attack)
    why = "" if game.quiet else f"21 less {skill}"
    hits = yield from passes(attack.count, 20, hit_needs(skill), attack.by, "to hit", why=why, secret_of=attack.by)
    if not hits:
        game.tell(Spared(attack.target, "Miss"))
    return hits


def _resolve(game: Fever, attack: Attack, target: str, hits: int, melee: list[str]) -> Rule[Guard | None]:
    """Every defence first, and then each failed one to its end."""
    if not hits:
        return None
    terms, stray = attack.terms, target != attack.target
    game.tell(Hit(target))
    if game.sheets[target].hull:
        yield from vehicle_hits.take_hits(game, attack, target, hits, penetration(terms))
        return None
    if terms.annihilates:
        kill_outright(game, target, f"under the {attack.arm.label}")
        return None
    guard = yield from choose_guard(game, attack, target, hits)
    through = 0
    for _ in range(hits):
        through += not (yield from defend(game, attack, target, guard))
    cover = NO_COVER
    if through and not terms.melee and terms.cover:
        cover = yield from rule_on_cover(target, cover_of(game, attack.by, target, terms, [attack.target, *melee]))
    if guard and through and hits > 1:
        game.say(f"{counted(through, 'hit')} of {hits} got through.")
    blow = Blow(attack.by, terms, penetration(terms), None if stray else attack.aim, cover, stray, attack.arm.generic)
    for _ in range(through):
        yield from land(game, target, blow)
    return guard


def _stray(game: Fever, attack: Attack, melee: list[str]) -> Rule[None]:
    others = [other for other in melee if not game.sheets[other].dead]
    if not others:
        return
    victim = others[(yield from one_of([game.name(other) for other in others], attack.by, "for whom a miss strikes"))]
    game.say(f"A miss strays into {game.name(victim)}.", tone="warning")
    yield from _resolve(game, attack, victim, 1, melee)


def finish_use(game: Fever, figure: str, arm: Arm, terms: Terms) -> Rule[None]:
    """After one Shoot, or one round's fighting."""
    game.edit_sheet(figure, uses=(*game.sheets[figure].uses, (arm.label, game.round)))
    for keyword in terms.keywords:
        yield from keyword.after_use(game, figure, arm)
