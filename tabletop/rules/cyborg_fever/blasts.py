"""Explosions."""

from dataclasses import dataclass

from tabletop.board import Point3
from tabletop.rules.core import Blasted, Dice, Fact, Hit, Preview, Ring, Rule, total
from tabletop.rules.cyborg_fever import knocks, vehicle_hits
from tabletop.rules.cyborg_fever.defence import Source
from tabletop.rules.cyborg_fever.fighter import SLACK, fighter, inches, metres, whole
from tabletop.rules.cyborg_fever.injuries import kill_outright
from tabletop.rules.cyborg_fever.kit import Arm
from tabletop.rules.cyborg_fever.saves import NO_COVER, Blow, Cover, cover_from, land, penetration, rule_on_cover
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import NO_DICE, Terms
from tabletop.words import counted

BURST_HEIGHT = 0.5  # inches above the ground, from which a blast looks for cover
D6 = Dice(((1, 6),))


@dataclass(frozen=True, slots=True)
class Blast:
    by: str
    arm: Arm
    at: Point3
    target: str = ""  # the figure that it is centred on, if any
    secondary: bool = False

    def terms(self, game: Fever, victim: str = "") -> Terms:
        return self.arm.terms(False, fighter(game, victim).size if victim else "person", self.secondary)


def caught(game: Fever, at: Point3, radius: float) -> dict[str, float]:
    """Metres from the centre to each base within the radius, nearest first."""
    reach, near = inches(game, radius), []
    for figure in game.on_board():
        body = game.body(figure)
        span = reach + body.base + body.length
        if abs(body.x - at[0]) <= span and abs(body.y - at[1]) <= span:
            near.append((figure, metres(game, game.field.distance_to(body, at))))
    return dict(sorted((pair for pair in near if pair[1] <= radius + SLACK), key=lambda pair: pair[1]))


def hits_at(distance: float, radius: float) -> int:
    return 3 if distance <= radius / 2 + SLACK else 2


def ap_at(terms: Terms, distance: float) -> int | None:
    ap = penetration(terms) if terms.blast_ap is None else terms.blast_ap
    return None if ap is None else max(0, ap - whole(distance))


def cover_at(game: Fever, blast: Blast, victim: str, terms: Terms) -> Cover:
    if victim == blast.target or not terms.cover or game.sheets[victim].hull:
        return NO_COVER
    x, y, z = blast.at
    bystanders = [other for other in game.on_board() if other not in (victim, blast.target)]
    return cover_from(game, game.field.sight_from((x, y, z + BURST_HEIGHT), victim, bystanders), bystanders, blast=True)


def explode(game: Fever, blast: Blast) -> Rule[None]:
    radius = max(0, (yield from (blast.terms(game).blast or NO_DICE).roll(blast.by, "for the blast's radius")))
    game.tell(Blasted(blast.at, inches(game, radius)))
    victims = caught(game, blast.at, radius)
    names = ", ".join(game.name(victim) for victim in victims if not game.tokens[victim].hidden)
    game.say(f"The {blast.arm.label} explodes: {radius} m.", f"It catches {names or 'nobody'}", "warning")
    # It all happens at once, so cover is measured before anyone is thrown about.
    covers = {victim: cover_at(game, blast, victim, blast.terms(game, victim)) for victim in victims}
    for victim, distance in victims.items():
        if game.tokens[victim].presence == "board":
            yield from _catch(game, blast, victim, distance, radius, covers[victim])


def _catch(game: Fever, blast: Blast, victim: str, distance: float, radius: int, cover: Cover) -> Rule[None]:
    terms, hits = blast.terms(game, victim), hits_at(distance, radius)
    ap, inner = ap_at(terms, distance), hits == 3
    game.tell(Hit(victim))
    if game.sheets[victim].hull:
        yield from vehicle_hits.take_hits(game, Source(blast.by, blast.arm, terms), victim, 1, ap)
        return
    if terms.annihilates:
        kill_outright(game, victim, "in the blast")
        return
    game.say(f"{game.name(victim)} is {round(distance, 1):g} m from the blast: {counted(hits, 'hit')}.")
    if terms.cover and victim != blast.target:
        cover = yield from rule_on_cover(victim, cover)
    blow = Blow(blast.by, terms, ap, cover=cover, generic=blast.arm.generic, shock=D6 if inner else NO_DICE)
    reached = False
    for _ in range(hits):
        reached |= yield from land(game, victim, blow)
    if inner and reached and game.tokens[victim].presence == "board":
        thrown = yield from total(1, 6, blast.by, "for the blast's push", why="Metres")
        thrown += yield from terms.push.roll(blast.by, "for the weapon's own push")
        body = game.body(victim)
        at_centre = victim == blast.target or (body.x, body.y) == blast.at[:2]
        origin = game.body(blast.by).position if at_centre else blast.at
        yield from knocks.knock_back(game, blast.by, victim, origin[:2], thrown)


def blast_preview(game: Fever, blast: Blast) -> Preview:
    """Its rings, and what each victim faces at its widest."""
    dice = blast.terms(game).blast or NO_DICE
    radius, label = dice.most, f"up to {dice.most} m" if dice.pools else f"{dice.most} m"
    victims = caught(game, blast.at, radius)
    facts, friends = [Fact("Blast", label, "warning", "In the inner half: three hits, Shock and a push.")], []
    for victim, distance in victims.items():
        terms = blast.terms(game, victim)
        hits = 1 if game.sheets[victim].hull else hits_at(distance, radius)
        ap, cover = ap_at(terms, distance), cover_at(game, blast, victim, terms)
        value = f"{counted(hits, 'hit')}, {'no armour' if ap is None else f'AP {ap}'}"
        value += f", cover {cover.save}" * (cover.save != "none")
        if terms.annihilates:
            value = "destroyed" if game.sheets[victim].hull else "killed"
        friendly = not game.are_enemies(blast.by, victim)
        friends += [game.name(victim)] * (friendly and cover.save != "automatic")
        exposed = Fact(game.name(victim), value, "bad" if friendly else "good")
        facts.append(Fact(exposed.label, "safe behind cover") if cover.save == "automatic" else exposed)
    rings = (
        Ring(blast.at, inches(game, radius), label, "warning", filled=True),
        Ring(blast.at, inches(game, radius / 2), "", "bad", filled=True),
    )
    enemy = next((victim for victim in victims if game.are_enemies(blast.by, victim)), "")
    warning = f"The blast can catch {', '.join(friends)}." if friends else ""
    return Preview(tuple(facts), rings, figures=tuple(victims), odds_on=enemy, warning=warning)
