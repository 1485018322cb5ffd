"""Attack, with each weapon; and keeping guns firing: Reload and clearing a jam."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import cast

from tabletop.rules.ashes.aiming import contest_facts, range_rings, shot_preview
from tabletop.rules.ashes.armoury import UNARMED, Mode, WeaponEntry
from tabletop.rules.ashes.arms import Arm, arm_called, arms_of, edit_weapon, reach_of
from tabletop.rules.ashes.attack import OBSCURED, Aim, Attack, attack_refusal, contact_target, resolve
from tabletop.rules.ashes.character import SLACK, has_declared_move, inches, score
from tabletop.rules.ashes.checks import test
from tabletop.rules.ashes.firing import MODE_NAMES
from tabletop.rules.ashes.sheet import Ashes
from tabletop.rules.ashes.wording import MORE, mode_line, roll_under_facts, weapon_line
from tabletop.rules.ashes.worth import attack_worth, typical_worth
from tabletop.rules.core import Answer, Candidate, Field, FigureField, Item, Option, Pick, Preview, Rule, Trace
from tabletop.rules.core.remembering import remembered
from tabletop.words import counted

VERBS = "attack reload unjam"
_AIMS = (
    Item("rolled", "Anywhere", "The hit roll gives the location."),
    Item("weakest", "Weak spot", "A targeted attack on the thinnest armour: −15 for a shot, free in melee."),
    Item("chosen", "My pick", "A targeted attack, placed once it has hit: −15 for a shot, free in melee."),
)
SHOT_AIM, MELEE_AIM = Pick("aim", "Aim", _AIMS, "rolled"), Pick("aim", "Aim", _AIMS, "weakest")
UPKEEP = "Weapon care"


def options(game: Ashes, figure: str) -> Iterator[Option]:
    arms, target = arms_of(game, game.sheets[figure]), FigureField("target", "Target", tuple(game.enemies(figure)))
    touched = contact_target(game, figure)
    # A click on an enemy takes the first that is legal: a blade in contact, then a gun, and bare hands last.
    for arm in sorted(arms, key=lambda arm: (arm is arms[-1], arm.entry.ranges is not None, bool(arm.entry.area))):
        yield _attack_option(figure, arm, *((target, arm.unready) if arm.entry.ranges else touched))
    for arm in arms:
        if arm.entry.clip and arm.entry.reloads:
            yield Option(
                f"reload {arm.label}", f"Reload {arm.label}", rule=partial(_reload, figure, arm.label),
                refusal="" if arm.weapon.spent else "It is full.", icon="reload", group=UPKEEP * bool(arm.rounds),
                hint=f"{arm.rounds} of {counted(arm.entry.clip, 'round')} left (house rule).",
            )  # fmt: skip
        if arm.entry.ranges and arm.entry.jams:
            yield Option(
                f"unjam {arm.label}", f"Unjam {arm.label}", rule=partial(_unjam, figure, arm.label),
                preview=lambda game, _: Preview(tuple(roll_under_facts("Clearing it", score(game, figure, "INT")))),
                refusal="" if arm.weapon.jammed else "It isn't jammed.", hint="Pass an INT test to clear the jam.",
                icon="gear", group=MORE * (not arm.weapon.jammed),
            )  # fmt: skip


@remembered
def _manners(entry: WeaponEntry) -> tuple[Field, ...]:
    """How an attack with it may be made."""
    fields: tuple[Field, ...] = ()
    if len(entry.modes) > 1:
        modes = tuple(Item(mode, MODE_NAMES[mode], mode_line(entry, mode)) for mode in entry.modes)
        fields += (Pick("mode", "Fire", modes, entry.modes[-1]),)
    if not entry.area:
        fields += (SHOT_AIM if entry.ranges else MELEE_AIM,)
    return fields


def _attack_option(figure: str, arm: Arm, target: FigureField, refusal: str) -> Option:
    entry, fields = arm.entry, (target, *_manners(arm.entry))
    return Option(
        f"attack {arm.label}", "Attack unarmed" if arm.label == UNARMED else f"Attack with {arm.label}", fields,
        lambda game, answer: resolve(game, attack_in(game, figure, arm.label, answer)),
        lambda game, answer: attack_refusal(game, attack_in(game, figure, arm.label, answer)),
        partial(_preview, figure, arm.label), refusal, weapon_line(entry),
        icon="bomb" if entry.area else "shoot" if entry.ranges else "melee", quick=not entry.area,
        group=MORE if refusal and arm.label == UNARMED and arm.slot else "",
    )  # fmt: skip


def attack_in(game: Ashes, figure: str, label: str, answer: Answer) -> Attack:
    arm = arm_called(game, figure, label)
    mode, aim = answer.values.get("mode", arm.entry.modes[-1]), answer.values.get("aim", "rolled")
    return Attack(figure, answer.text("target"), arm, cast(Mode, mode), cast(Aim, aim))


def _preview(figure: str, label: str, game: Ashes, answer: Answer) -> Preview:
    if "target" not in answer:
        return Preview(rings=range_rings(game, figure, arm_called(game, figure, label).entry))
    attack = attack_in(game, figure, label, answer)
    refused = attack_refusal(game, attack)
    if not attack.is_melee:
        shown = shot_preview(game, attack)
    else:
        shown = Preview() if refused else Preview(tuple(contest_facts(game, attack)), odds_on=attack.target)
    if not has_declared_move(game, figure):
        return shown
    line = (game.body(figure).position, game.body(attack.target).position)
    return replace(shown, traces=(Trace(line, tone="bad" if refused else "warning"),))


def _reload(figure: str, label: str, game: Ashes, answer: Answer) -> None:
    edit_weapon(game, figure, arm_called(game, figure, label), spent=0)
    game.say(f"{game.name(figure)} reloads the {label}.")


def _unjam(figure: str, label: str, game: Ashes, answer: Answer) -> Rule[None]:
    if (yield from test(game, figure, "INT", "to clear a jam")) > 0:
        edit_weapon(game, figure, arm_called(game, figure, label), jammed=False)
        game.say(f"{game.name(figure)} clears the {label}.", tone="good")


def candidates(game: Ashes, figure: str) -> Iterator[Candidate]:
    distances = game.field.distances(figure, game.enemies(figure))
    targeted = [dict(declared.texts).get("target") for declared in game.flow.declared]
    for arm in arms_of(game, game.sheets[figure]):
        if arm.weapon.jammed:
            yield Candidate(Answer(f"unjam {arm.label}"), max(0.12, 0.5 * typical_worth(game, figure, arm)))
        if arm.weapon.spent and arm.entry.reloads:
            low = arm.rounds <= arm.entry.clip / (2 if arm.entry.auto else 4)
            yield Candidate(Answer(f"reload {arm.label}"), 0.2 if not arm.rounds else 0.06 if low else 0.008)
        reach = (reach_of(game, arm.entry) or 1.0) + SLACK
        for enemy in () if arm.unready else [enemy for enemy, distance in distances.items() if distance <= reach]:
            if arm.entry.ranges and game.field.sight(figure, enemy).hidden >= OBSCURED:
                continue
            best = _best_attack(game, Attack(figure, enemy, arm, arm.entry.modes[-1]))
            # The attacks already declared on it may be enough.
            best.worth *= (1 - 0.6 * min(max(best.worth, 0), 1)) ** targeted.count(enemy)
            yield best


def _best_attack(game: Ashes, attack: Attack) -> Candidate:
    answer = Answer(f"attack {attack.arm.label}", {"target": attack.target})
    if attack.is_melee:
        return Candidate(answer, attack_worth(game, replace(attack, aim="weakest")), "attack", attack.target)
    worth = attack_worth(game, attack)
    thick = any(plate.left > 4 for plate in game.sheets[attack.target].armour)
    if area := attack.arm.entry.area:
        centre = game.body(attack.target).position
        for other in game.standing():
            gap = math.dist(game.body(other).position, centre) - game.body(other).base / 2
            if other != attack.target and gap <= inches(game, area):
                share = attack_worth(game, replace(attack, target=other))
                worth += share if game.are_enemies(attack.by, other) else -2 * share
    elif thick and (aimed := attack_worth(game, replace(attack, aim="weakest"))) > worth:
        answer, worth = answer.with_values(aim="weakest"), aimed
    return Candidate(answer, worth, "attack", attack.target)
