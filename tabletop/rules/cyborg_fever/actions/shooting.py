"""Shoot: guns, grenades and placed charges."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tabletop.board import Point3
from tabletop.rules.core import (
    Answer,
    Attacked,
    Candidate,
    Fact,
    Field,
    FigureField,
    Marker,
    Option,
    Options,
    PointField,
    Preview,
    Ring,
    Rule,
)
from tabletop.rules.cyborg_fever.actions.points import Menu
from tabletop.rules.cyborg_fever.aiming import CANT_HIT, aim_field, aim_of, aims_at, attack_preview, to_hit_text
from tabletop.rules.cyborg_fever.attack import (
    Attack,
    cover_of,
    declare,
    finish_use,
    hit_needs,
    sight_of,
    skill_of,
    volley,
)
from tabletop.rules.cyborg_fever.blasts import BURST_HEIGHT, Blast, blast_preview, explode
from tabletop.rules.cyborg_fever.engagement import melee_of
from tabletop.rules.cyborg_fever.fighter import SLACK, Fighter, fighter, inches
from tabletop.rules.cyborg_fever.kit import Arm, weapons_penalty
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import Terms
from tabletop.rules.cyborg_fever.wording import weapon_line
from tabletop.rules.cyborg_fever.worth import attack_worth, blast_worth, hit_chance
from tabletop.words import counted

VERBS = "shoot"
PLACING_REACH = 0.5  # inches from the base
AMBUSH = 12  # metres from an enemy within which a bot places a charge
RIG = "shoot all"


class Shot(NamedTuple):
    """One way to shoot: a gun in one of its modes, or with a gun rig several guns."""

    figure: str
    guns: tuple[str, ...]
    secondary: bool = False

    @property
    def id(self) -> str:
        return RIG if len(self.guns) > 1 else f"shoot {self.guns[0]}{' secondary' * self.secondary}"

    def arms(self, game: Fever) -> list[Arm]:
        arms = fighter(game, self.figure).kit.arms
        return [arms[gun] for gun in self.guns]

    def terms(self, game: Fever) -> list[Terms]:
        return [arm.terms(secondary=self.secondary) for arm in self.arms(game)]

    def attack(self, game: Fever, gun: str, answer: Answer) -> Attack:
        penalty = weapons_penalty(self.terms(game)) if len(self.guns) > 1 else 0
        target = answer.text("target")
        return declare(game, self.figure, gun, target, aim_of(answer), secondary=self.secondary, penalty=penalty)

    def blast(self, game: Fever, at: Point3, target: str = "") -> Blast:
        return Blast(self.figure, self.arms(game)[0], at, target, self.secondary)


def gun_refusal(game: Fever, one: Fighter, arm: Arm, terms: Terms) -> str:
    if not terms.usable:
        return f"The {arm.label} needs two hands."
    fired = (arm.label, game.round) in one.sheet.uses and not terms.repeats
    return f"The {arm.label} has fired this turn." if fired else ""


def _shots(game: Fever, figure: str) -> list[Shot]:
    one = fighter(game, figure)
    modes = [(arm, second) for arm in one.kit.guns for second in (False, True)[: 1 + arm.terms().modes]]
    shots = [Shot(figure, (arm.label,), second) for arm, second in modes]
    if "gun rig" in one.kit.grants:
        ready = [a for a in one.kit.guns if a.terms().delivery == "shot" and not gun_refusal(game, one, a, a.terms())]
        shots += [Shot(figure, tuple(arm.label for arm in ready))] * (len(ready) > 1)
    return shots


def options(game: Fever, menu: Menu) -> Iterator[Option]:
    figure, shots = menu.figure, _shots(game, menu.figure)
    if not shots:
        yield menu.option("shoot", "Shoot", (), lambda game, answer: None, refusal="It holds no gun.", icon="shoot")
    enemies = game.enemies(figure, also_out=True) if shots else []
    aiming: tuple[Field, ...] = (FigureField("target", "Target", tuple(enemies)), *aim_field(game, enemies))
    for shot in shots:
        arm, every = shot.arms(game)[0], shot.terms(game)
        terms, name = every[0], arm.name_in(shot.secondary)
        refusal = "It fell back this turn." if menu.fell_back else gun_refusal(game, menu.one, arm, terms)
        hint = "" if game.quiet else weapon_line(terms) + " (house content)"
        add = partial(menu.option, shot.id, points=max(one.cost for one in every), refusal=refusal)
        if terms.delivery == "shot":
            if len(shot.guns) > 1:
                name, hint = "every gun", f"Each loses {weapons_penalty(every)} of its attacks."
            yield add(
                f"Shoot {name}", aiming, partial(_shoot, shot),
                check=partial(_target_refusal, shot), preview=partial(_shot_preview, shot), hint=hint, icon="shoot",
                quick=not shot.secondary and len(shot.guns) == 1,
            )  # fmt: skip
        else:
            where = PointField("at", "Where", game.body(figure).position if terms.delivery == "place" else None)
            yield add(
                f"{terms.delivery.capitalize()} {name}", (where,), partial(_deliver, shot),
                check=partial(_point_refusal, shot), preview=partial(_point_preview, shot), hint=hint, icon="bomb",
            )  # fmt: skip


def _reach(game: Fever, shot: Shot) -> float | None:
    """In inches."""
    every = shot.terms(game)
    if every[0].delivery == "place":
        return PLACING_REACH
    reaches = [terms.reach for terms in every if terms.reach is not None]
    return inches(game, min(reaches)) if reaches else None


def _rings(game: Fever, shot: Shot) -> tuple[Ring, ...]:
    reach = _reach(game, shot)
    return () if reach is None else (Ring(game.body(shot.figure), reach, f"Range {game.scale.show(reach)}"),)


def _too_far(game: Fever, shot: Shot, distance: float) -> str:
    reach = _reach(game, shot)
    if reach is None or distance <= reach + SLACK:
        return ""
    return f"That is {game.scale.show(distance)} away, and the {shot.guns[0]} reaches {game.scale.show(reach)}."


def _target_refusal(shot: Shot, game: Fever, answer: Answer) -> str:
    target = answer.text("target")
    if refusal := _too_far(game, shot, game.field.distance(shot.figure, target)):
        return refusal
    return "" if game.field.sight(shot.figure, target).visible else f"{game.name(target)} is out of sight."


def _shot_preview(shot: Shot, game: Fever, answer: Answer) -> Preview:
    rings = _rings(game, shot)
    if "target" not in answer:
        return Preview(rings=rings)
    figure, target = shot.figure, answer.text("target")
    melee = melee_of(game, target)
    sight = sight_of(game, figure, target, melee)[0]
    distance = Fact("Range", game.scale.show(game.field.distance(figure, target)))
    if _target_refusal(shot, game, answer):
        return Preview((distance,), rings, sight=sight)
    # A rig's card is about a gun that can hit, if it has one.
    attacks = (shot.attack(game, gun, answer) for gun in shot.guns)
    attack, *others = sorted(attacks, key=lambda attack: to_hit_text(game, attack) == CANT_HIT)
    cover, barred = cover_of(game, figure, target, attack.terms, melee), attack.terms.because.get("cover")
    save = Fact("Cover", f"none ({barred})" if barred else "none", "good")
    if cover.material:
        label, saves = f"Cover: {cover.percent} {cover.material}", cover.save != "none"
        save = Fact(label, cover.save if saves else "no save", "bad" if saves else "good", "House table, on a d6")
    preview = attack_preview(game, attack, () if game.sheets[target].hull else (save,))
    facts, figures, warning = [distance, *preview.facts], preview.figures + tuple(melee), preview.warning
    facts[1:1] = [Fact("Gun", attack.arm.label)] * bool(others)
    for other in others:
        to_hit = f", {to_hit_text(game, other)}" * bool(other.count)
        facts.append(Fact(f"And the {other.arm.label}", counted(other.count, "attack") + to_hit))
    if melee:
        facts.append(Fact("Misses will strike", ", ".join(map(game.name, melee)), "bad"))
        friends = ", ".join(game.name(other) for other in melee if not game.are_enemies(figure, other))
        warning = f"Each miss strikes another fighter in that melee, such as {friends}." if friends else warning
    if attack.terms.blast:
        blast = blast_preview(game, shot.blast(game, game.body(target).position, target))
        facts += blast.facts
        rings, figures, warning = rings + blast.rings, figures + blast.figures, blast.warning or warning
    return replace(preview, facts=tuple(facts), rings=rings, figures=figures, sight=sight, warning=warning)


def _shoot(shot: Shot, game: Fever, answer: Answer) -> Rule[None]:
    # Declared together, so that a gun which blows up can't change the others' attacks.
    for attack in [shot.attack(game, gun, answer) for gun in shot.guns]:
        if attack.count and game.tokens[shot.figure].standing and game.tokens[attack.target].presence == "board":
            yield from volley(game, attack)
            yield from finish_use(game, shot.figure, attack.arm, attack.terms)


def _landing(game: Fever, answer: Answer) -> Point3:
    """On the surface under the point."""
    x, y, z = answer.point("at")
    return (x, y, max((height for height in game.field.surfaces(x, y) if height <= z + 0.5), default=z))


def _point_refusal(shot: Shot, game: Fever, answer: Answer) -> str:
    x, y, z = at = _landing(game, answer)
    if refusal := _too_far(game, shot, game.field.distance_to(shot.figure, at)):
        return refusal
    if game.field.sees_point(shot.figure, (x, y, z + BURST_HEIGHT)):
        return ""
    # Someone who can be seen over a barricade marks the spot, though the ground there is hidden.
    there = (other for other in game.obstacles(shot.figure) if game.field.distance_to(other, at) <= SLACK)
    return "" if any(game.field.sight(shot.figure, other).visible for other in there) else "That spot is out of sight."


def _point_preview(shot: Shot, game: Fever, answer: Answer) -> Preview:
    if "at" not in answer or _point_refusal(shot, game, answer):
        return Preview(rings=_rings(game, shot))
    at = _landing(game, answer)
    preview = blast_preview(game, shot.blast(game, at))
    if shot.terms(game)[0].delivery == "place":
        preview = replace(preview, odds_on="", warning="")
    distance = Fact("Range", game.scale.show(game.field.distance_to(shot.figure, at)))
    return replace(preview, facts=(distance, *preview.facts), rings=_rings(game, shot) + preview.rings)


def _deliver(shot: Shot, game: Fever, answer: Answer) -> Rule[None]:
    figure, at, arm, terms = shot.figure, _landing(game, answer), shot.arms(game)[0], shot.terms(game)[0]
    game.say(f"{game.name(figure)} {terms.delivery}s the {arm.label}.", tone="info")
    if terms.delivery == "place":
        item = shot.id.removeprefix("shoot ")
        game.set_marker(Marker(game.fresh_id("charge"), arm.label, at, "bomb", figure, item))
    else:
        game.tell(Attacked(figure, at, how="throw"))
        yield from explode(game, shot.blast(game, at))
    yield from finish_use(game, figure, arm, terms)


def placed_blast(game: Fever, marker: Marker) -> Blast | None:
    """None if the marker is no charge, or its owner no longer has the weapon."""
    arm = fighter(game, marker.figure).kit.arms.get(marker.label) if marker.icon == "bomb" else None
    return Blast(marker.figure, arm, marker.at, secondary=marker.item != marker.label) if arm else None


def candidates(game: Fever, figure: str, offered: Options) -> Iterator[Candidate]:
    shots = _shots(game, figure)
    distances = game.field.distances(figure, game.enemies(figure)) if shots else {}
    for shot in shots:
        delivery = shot.terms(game)[0].delivery
        reach = inches(game, AMBUSH) if delivery == "place" else _reach(game, shot)
        near = [enemy for enemy, distance in distances.items() if reach is None or distance <= reach]
        if not (near and offered.allows(shot.id)):
            continue
        if delivery == "place":
            yield Candidate(Answer(shot.id, {"at": game.body(figure).position}), 0.04)
            continue
        for enemy in near:
            if game.field.sight(figure, enemy).visible:
                if delivery == "shot":
                    yield from _shot_candidates(game, shot, enemy)
                else:
                    at = game.body(enemy).position
                    worth = blast_worth(game, shot.blast(game, at)) - 0.1
                    yield Candidate(Answer(shot.id, {"at": at}), worth, "attack", enemy)


def _shot_candidates(game: Fever, shot: Shot, enemy: str) -> Iterator[Candidate]:
    melee, terms = melee_of(game, enemy), shot.terms(game)[0]
    extra = blast_worth(game, shot.blast(game, game.body(enemy).position, enemy)) if terms.blast else 0
    # Aiming halves the hits, so it pays only for a fine shot or a precise gun.
    fine = terms.aims_freely or game.sheets[shot.figure].stats.FS >= 12
    for aim in aims_at(game, enemy)[: None if fine else 1]:
        answer = Answer(shot.id, {"target": enemy, **aim})
        attacks = [shot.attack(game, gun, answer) for gun in shot.guns]
        worth = sum(attack_worth(game, attack) for attack in attacks)
        if any(not game.are_enemies(shot.figure, other) for other in melee):
            worth -= sum(0.3 * attack.count * (1 - hit_chance(hit_needs(skill_of(game, attack)))) for attack in attacks)
        yield Candidate(answer, worth + extra, "attack", enemy)
