"""Use Equipment."""

from collections.abc import Iterator
from functools import partial

from tabletop.rules.core import Answer, Candidate, Dice, Field, FigureField, Item, Option, Options, Pick, Rule
from tabletop.rules.core.defaults import only
from tabletop.rules.cyborg_fever.actions.points import Menu
from tabletop.rules.cyborg_fever.armoury import EquipmentEntry
from tabletop.rules.cyborg_fever.body import PARTS, Part
from tabletop.rules.cyborg_fever.fighter import Fighter, fighter
from tabletop.rules.cyborg_fever.injuries import seal, wake_if_able
from tabletop.rules.cyborg_fever.kit import changed, without
from tabletop.rules.cyborg_fever.secrets import confide
from tabletop.rules.cyborg_fever.sheet import Equipment, Fever
from tabletop.rules.cyborg_fever.wording import item_line

VERBS = "use"
URGENT_ROUNDS = 3
WORST = "worst"


def patients(game: Fever, figure: str) -> list[str]:
    """Itself, and the friends that it touches."""
    if game.tokens[figure].presence != "board":
        return [figure]
    friends = (other for other in game.touching(figure) if game.are_allies(figure, other))
    return [figure, *(f for f in friends if not (game.sheets[f].hull or game.sheets[f].dead))]


def wound_field(game: Fever, patients: list[str]) -> tuple[Pick, ...]:
    """Asked only if one of them bleeds from several parts."""
    rates = [fighter(game, patient).bleeding for patient in patients]
    if all(len(bleeding) < 2 for bleeding in rates):
        return ()
    parts = (Item(part, part.capitalize()) for part in PARTS if any(part in bleeding for bleeding in rates))
    return (Pick("part", "Wound", (Item(WORST, "The worst"), *parts), WORST),)


def wound_of(one: Fighter, answer: Answer) -> Part | None:
    """The bleeding part that the answer means."""
    parts = [part for part in one.bleeding if answer.values.get("part", WORST) in (WORST, part)]
    return max(parts, key=one.bleeding.__getitem__, default=None)


def bleeding_worth(one: Fighter, stopped: float) -> float:
    """Little, unless the patient would faint within a few rounds."""
    urgent = not one.sheet.unconscious and one.blood <= URGENT_ROUNDS * one.blood_loss
    return (0.35 if urgent else 0.015) * stopped / max(sum(one.bleeding.values()), 1)


def help_from(entry: EquipmentEntry, one: Fighter, answer: Answer) -> float:
    """Roughly what it is worth to this patient; 0 if it would do nothing."""
    sheet, part, worth = one.sheet, wound_of(one, answer), 0.0
    if entry.seals != "nothing" and part:
        worth += bleeding_worth(one, one.bleeding[part] if entry.seals == "one part" else sum(one.bleeding.values()))
    if entry.blood != "0" and one.has_blood and one.blood < one.blood_total:
        worth += 0.15 * (1 - one.blood / one.blood_total) ** 2
    if entry.cools != "0":
        worth += 0.02 * sheet.heat
    if entry.rouses != "0":
        worth += (0.4 if sheet.out_for <= 4 else 0.02) if sheet.out_for else 0.02 * sheet.exhaustion
    return worth


def _has_effect(entry: EquipmentEntry) -> bool:
    return entry.seals != "nothing" or not entry.blood == entry.cools == entry.rouses == "0"


def is_passive(entry: EquipmentEntry) -> bool:
    return bool(entry.check_dice) and not _has_effect(entry)


def use_refusal(name: str, game: Fever, answer: Answer) -> str:
    entry, patient = game.armoury.equipment[name], answer.text("on")
    # An item with no listed effect does whatever the GM says.
    idle = _has_effect(entry) and not help_from(entry, fighter(game, patient), answer)
    return f"The {name} would do nothing for {game.name(patient)}." if idle else ""


def options(game: Fever, menu: Menu) -> Iterator[Option]:
    if menu.one.hull:
        return
    figure, carried = menu.figure, menu.one.sheet.equipment
    names = [name for name in dict.fromkeys(i.name for i in carried) if not is_passive(game.armoury.equipment[name])]
    if not names:
        yield menu.option("use", "Use Equipment", (), lambda g, a: None, refusal="It has nothing to use.", icon="use")
        return
    near = patients(game, figure)
    for name in names:
        entry, count = game.armoury.equipment[name], carried.count(Equipment(name))
        needy = [patient for patient in near if not use_refusal(name, game, Answer("", {"on": patient}))]
        fields: tuple[Field, ...] = (FigureField("on", "Patient", tuple(near), only(needy)),)
        fields += wound_field(game, needy) if entry.seals == "one part" else ()
        refusal = f"The {name} is spent." if not count else "" if needy else f"Nobody in reach needs the {name}."
        yield menu.option(
            f"use {name}", f"Use {name}" + f" ({count})" * (count > 1), fields,
            partial(use, figure, name), refusal=refusal, check=partial(use_refusal, name), when_aboard=True,
            hint="" if game.quiet else f"{item_line(game.armoury, name)} (house content)", icon="use",
            group="Use Equipment" * (len(names) > 1),
        )  # fmt: skip


def use(figure: str, name: str, game: Fever, answer: Answer) -> Rule[None]:
    entry, patient, carried = game.armoury.equipment[name], answer.text("on"), game.sheets[figure].equipment
    index = carried.index(Equipment(name))
    if entry.use != "Multi-Use":
        left = without(carried, index) if entry.use == "One-Use" else changed(carried, index, spent=True)
        game.edit_sheet(figure, equipment=left)
    game.say(f"{game.name(figure)} uses the {name}{f' on {game.name(patient)}' * (patient != figure)}.", tone="info")
    one, who = fighter(game, patient), game.name(patient)
    for part in one.bleeding:
        if entry.seals == "every part" or (entry.seals == "one part" and part == wound_of(one, answer)):
            seal(game, patient, part)
    if entry.blood != "0" and one.has_blood:
        blood = min(one.blood_total, one.blood + (yield from Dice.parse(entry.blood).roll(figure, "for blood given")))
        game.edit_sheet(patient, blood=blood)
        confide(game, patient, f"{who} has {blood} of {one.blood_total} blood.")
    if entry.cools != "0":
        heat = max(0, one.sheet.heat - (yield from Dice.parse(entry.cools).roll(figure, "for heat removed")))
        game.edit_sheet(patient, heat=heat)
        confide(game, patient, f"{who}'s heat falls to {heat}.")
    if entry.rouses != "0" and one.sheet.out_for:
        rounds = yield from Dice.parse(entry.rouses).roll(figure, "for rounds off the knock-out")
        game.edit_sheet(patient, out_for=max(0, one.sheet.out_for - rounds))
    elif entry.rouses != "0":
        game.edit_sheet(patient, exhaustion=0)
        game.say(f"{who} is no longer exhausted.", tone="good")
    wake_if_able(game, patient)


def candidates(game: Fever, figure: str, offered: Options) -> Iterator[Candidate]:
    near = patients(game, figure) if (carried := game.sheets[figure].equipment) else []
    for name in dict.fromkeys([item.name for item in carried]):
        for patient in () if is_passive(entry := game.armoury.equipment[name]) else near:
            answer = Answer(f"use {name}", {"on": patient})
            if (worth := help_from(entry, fighter(game, patient), answer)) > 0 and offered.allows(answer.option):
                yield Candidate(answer, worth)
