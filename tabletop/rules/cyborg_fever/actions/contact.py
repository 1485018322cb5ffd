"""Interact: first aid and subduing."""

from collections.abc import Iterator
from functools import partial

from tabletop.rules.core import (
    Answer,
    Candidate,
    Fact,
    FigureField,
    Option,
    Options,
    Preview,
    Rule,
    total,
)
from tabletop.rules.core.defaults import only
from tabletop.rules.cyborg_fever.actions.equipment import bleeding_worth, patients, wound_field, wound_of
from tabletop.rules.cyborg_fever.actions.points import INTERACT, Menu
from tabletop.rules.cyborg_fever.checks import chance_of, check, opposed_check, previewing
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.injuries import seal
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.worth import subdue_chance
from tabletop.words import percent

VERBS = "first subdue"
FIRST_AID = "First Aid"


def options(game: Fever, menu: Menu) -> Iterator[Option]:
    if menu.aboard or menu.one.hull:
        return
    figure = menu.figure
    hurt = [patient for patient in patients(game, figure) if fighter(game, patient).bleeding]
    yield menu.option(
        "first aid", "First aid", (FigureField("on", "Patient", tuple(hurt), only(hurt)), *wound_field(game, hurt)),
        partial(first_aid, figure), refusal="" if hurt else "Nobody in reach is bleeding.", check=first_aid_refusal,
        preview=previewing(figure, FIRST_AID), when_locked=True, icon="medic", group=INTERACT * (not hurt),
        hint="A pass cuts one part's bleeding by a d6, and another for each degree (house rule).",
    )  # fmt: skip
    near = [other for other in game.touching(figure) if game.tokens[other].presence == "board"]
    foes = [o for o in near if game.are_enemies(figure, o) and not (game.sheets[o].hull or game.tokens[o].hidden)]
    yield menu.option(
        "subdue", "Subdue", (FigureField("target", "Enemy", tuple(foes), only(foes)),), partial(_subdue, figure),
        refusal="" if foes else "No enemy is in base contact.", preview=partial(_subdue_preview, figure),
        when_locked=True, icon="lock", group=INTERACT * (not foes), quick=True,
        hint="An opposed STR check puts it out of the fight; the unconscious can't resist (house rule).",
    )  # fmt: skip


def first_aid_refusal(game: Fever, answer: Answer) -> str:
    return "" if wound_of(fighter(game, answer.text("on")), answer) else "That part isn't bleeding."


def first_aid(figure: str, game: Fever, answer: Answer) -> Rule[None]:
    patient = answer.text("on")
    part = wound_of(fighter(game, patient), answer)
    whose = "a bleeding" if patient == figure else f"{game.name(patient)}'s"
    game.say(f"{game.name(figure)} tends {whose} {part}.", tone="info")
    result = yield from check(game, figure, FIRST_AID)
    if result.passed and part:
        amount = yield from total(1 + result.degrees, 6, figure, "for bleeding stopped", why="House rule")
        seal(game, patient, part, amount)


def _subdue_preview(figure: str, game: Fever, answer: Answer) -> Preview:
    if "target" not in answer:
        return Preview()
    target = answer.text("target")
    if game.tokens[target].out:
        return Preview((Fact("Chance to subdue", "100%", "good", "It can't resist."),))
    one, other = fighter(game, figure), fighter(game, target)
    chance, guess = subdue_chance(one, other), "perhaps " * other.sheet.veiled
    rivals = Fact("STR", f"{one.score('STR').value} against {guess}{other.score('STR').value}")
    hint = "An opposed check on 3d6 (house rule)"
    return Preview(
        (rivals, Fact("Chance to subdue", f"{guess}{percent(chance)}", "good" if chance >= 0.5 else "bad", hint))
    )


def _subdue(figure: str, game: Fever, answer: Answer) -> Rule[None]:
    target = answer.text("target")
    game.say(f"{game.name(figure)} tries to subdue {game.name(target)}.", tone="info")
    if game.tokens[target].out or (yield from opposed_check(game, figure, "STR", target, "STR")):
        game.take_out(target, "subdued", "fallen")
        game.set_prone(target, True)
        game.edit_sheet(target, overdischarge=0)
        game.say(f"{game.name(target)} is subdued.", tone="bad")


def candidates(game: Fever, figure: str, offered: Options) -> Iterator[Candidate]:
    one = fighter(game, figure)
    for patient in patients(game, figure):
        if (rates := fighter(game, patient).bleeding.values()) and offered.allows("first aid"):
            worth = chance_of(one, FIRST_AID) * bleeding_worth(fighter(game, patient), min(4, max(rates)))
            yield Candidate(Answer("first aid", {"on": patient}), worth)
    for other in game.touching(figure):
        if other in game.enemies(figure, also_out=True) and offered.allows("subdue"):
            worth = 0.05 if game.tokens[other].out else subdue_chance(one, fighter(game, other))
            yield Candidate(Answer("subdue", {"target": other}), worth, "attack", other)
