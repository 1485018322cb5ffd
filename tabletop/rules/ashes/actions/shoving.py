"""Shove, a house rule; and the drops that make it worth trying."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from tabletop.board import Figure, Point
from tabletop.board.kinds import STEP
from tabletop.rules.ashes.attack import contact_refusal, contact_target
from tabletop.rules.ashes.character import actions_left, inches, is_pinned, score, stride
from tabletop.rules.ashes.checks import opposed
from tabletop.rules.ashes.falls import SHOVE, fall_tests
from tabletop.rules.ashes.harm import later
from tabletop.rules.ashes.percentile import passes_on, win_chance
from tabletop.rules.ashes.sheet import Ashes, Pending
from tabletop.rules.ashes.wording import opposed_facts
from tabletop.rules.ashes.worth import HIGH_UP, enemies_in_reach, shove_worth
from tabletop.rules.core import (
    Answer,
    Attacked,
    Candidate,
    Fact,
    Hit,
    Option,
    Preview,
    Rule,
    Spared,
    Way,
)
from tabletop.rules.core.moving import push_preview
from tabletop.words import counted

VERBS = "shove"
COMPASS = tuple((math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12)) for turn in range(12))


def options(game: Ashes, figure: str) -> Iterator[Option]:
    target, refusal = contact_target(game, figure)
    yield Option(
        "shove", "Shove", (target,), partial(_shove, figure),
        lambda game, answer: contact_refusal(game, figure, answer.text("target")), partial(_shove_preview, figure),
        refusal, "STR against STR, to knock an enemy in contact back 1 range (house rule).", icon="fall-back",
    )  # fmt: skip


def candidates(game: Ashes, figure: str) -> Iterator[Candidate]:
    for enemy in enemies_in_reach(game, figure, stride(game, game.sheets[figure])):
        level = game.body(enemy).z
        if level >= 1 and game.field.in_contact(figure, enemy) and (height := _shoved_off(game, figure, enemy)):
            worth = shove_worth(game, figure, enemy, height)
            yield Candidate(Answer("shove", {"target": enemy}), worth, "charge", enemy)
        elif level >= HIGH_UP and not is_pinned(game, figure) and actions_left(game, figure) > 1:
            yield from _flanks(game, figure, enemy)


def _flanks(game: Ashes, figure: str, enemy: str) -> Iterator[Candidate]:
    """Advances into contact on a side from which a shove would send it over an edge; the nearest few."""
    body, other = game.body(figure), game.body(enemy)
    apart = (body.base + other.base) / 2 + 0.05
    spots = [
        (body.at(other.x - dx * apart, other.y - dy * apart, other.z), height)
        for (dx, dy), height in drops_round(game, other)
        if height >= HIGH_UP
    ]
    spots.sort(key=lambda one: math.dist(one[0].position, body.position))
    for spot, height in islice((one for one in spots if game.field.fits(figure, one[0])), 2):
        answer = Answer("advance", {"way": Way(via=(spot.position,), contact=enemy)})
        yield Candidate(answer, 0.9 * shove_worth(game, figure, enemy, height), "charge", enemy)


def fall_fact(game: Ashes, figure: str, height: float) -> Fact:
    tests, most = fall_tests(height), passes_on(score(game, figure, "FRT").value)
    return Fact(f"A fall of {round(height, 1):g} in", f"{counted(tests, 'FRT test')} at {most}%", "warning")


def drops_round(game: Ashes, body: Figure) -> Iterator[tuple[Point, float]]:
    """In each direction, how far down it is a shove away; railings or no railings."""
    reach = inches(game, SHOVE)
    for dx, dy in COMPASS:
        below = (z for z in game.field.surfaces(body.x + reach * dx, body.y + reach * dy) if z <= body.z + STEP)
        yield (dx, dy), body.z - max(below, default=body.z)


def _shoved_off(game: Ashes, figure: str, target: str) -> float:
    """How far a shove would drop it."""
    slide, _ = game.field.knockback(target, game.body(figure).position[:2], inches(game, SHOVE))
    return game.field.fall(target, slide.push, slide.end).drop if slide.on_brink else 0.0


def _shove_preview(figure: str, game: Ashes, answer: Answer) -> Preview:
    if "target" not in answer or contact_refusal(game, figure, target := answer.text("target")):
        return Preview()
    facts = list(opposed_facts("Shove", score(game, figure, "STR"), "Resist", score(game, target, "STR")))
    if height := _shoved_off(game, figure, target):
        facts.append(Fact("Keeps its balance", f"{passes_on(score(game, target, 'AGI').value)}%", "bad"))
        facts.append(fall_fact(game, target, height))
    path = push_preview(game, target, game.body(figure).position[:2], inches(game, SHOVE))
    # So short a path has no room for a label.
    return replace(
        path, facts=tuple(facts), traces=(replace(path.traces[0], label=""),), odds_on=target if height else ""
    )


def _shove(figure: str, game: Ashes, answer: Answer) -> Rule[None]:
    target = answer.text("target")
    body, other = game.body(figure), game.body(target)
    own, theirs = score(game, figure, "STR"), score(game, target, "STR")
    game.tell(Attacked(figure, other.position, target, "melee", win_chance(own.value, theirs.value)))
    game.say(f"{game.name(figure)} shoves {game.name(target)}.", tone="info")
    if (yield from opposed(game, figure, own, target, theirs, "to shove")):
        game.tell(Hit(target))
        later(game, Pending("shove", target, heading=(other.x - body.x, other.y - body.y)))
    else:
        game.tell(Spared(target, "Stands firm"))
