"""What the GM may do to one character."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

from tabletop.rules.ashes.armoury import MOST_STAT, Modifier
from tabletop.rules.ashes.arms import arms_of
from tabletop.rules.ashes.building import character_form, form_preview, form_refusal, rebuilt
from tabletop.rules.ashes.calls import STAT_ITEMS, called_tests
from tabletop.rules.ashes.campaign import cure, rested, suffer
from tabletop.rules.ashes.character import boxes, is_pinned
from tabletop.rules.ashes.damage import KINDS, Damage
from tabletop.rules.ashes.effects import gain_effect, lose_effect
from tabletop.rules.ashes.harm import INCAPACITATED, mark, update_injury
from tabletop.rules.ashes.sheet import Ashes, Effect
from tabletop.rules.ashes.wording import effect_line, injury_line
from tabletop.rules.core import Answer, Field, Flag, Item, Number, Option, Pick
from tabletop.rules.core.rounds import bring_on

_HOWS = (Item("add", "Add"), Item("multiply", "Multiply"), Item("divide", "Divide"), Item("set", "Set to"))
_MODIFIER = (
    Pick("stat", "Characteristic", STAT_ITEMS, "DEX"),
    Pick("how", "Change", _HOWS, "add"),
    Number("by", "Number", -MOST_STAT, MOST_STAT, 10, whole=False),
    Number("rounds", "Rounds (0: the game)", 0, 100, 0),
)


def gm_options(game: Ashes, figure: str) -> tuple[Option, ...]:
    sheet, armoury = game.sheets[figure], game.armoury
    effects = [Item(name, name, effect_line(entry)) for name, entry in armoury.effects.items()]
    active = [Item(str(n), effect.name or str(effect.modifier)) for n, effect in enumerate(sheet.effects)]
    injuries = [Item(name, name, injury_line(entry)) for name, entry in armoury.lasting_injuries.items()]
    suffered = [item for item in injuries if item.id in sheet.lasting]
    health = (
        Option(
            "damage", "Deal damage", tuple(Number(kind, kind.capitalize(), 0, 100, 0) for kind in KINDS),
            partial(_damage, figure), hint="Past armour, with no save.", icon="blood",
        ),
        Option(
            "state", "Set its state", _state_form(game, figure), partial(_set_state, figure),
            hint="Boxes, wear and ammunition; pinned, stunned or jammed.", icon="edit",
        ),
        Option("heal", "Restore fully", rule=partial(_heal, figure), hint="All but lasting injuries.", icon="medic"),
        Option(
            "suffer", "Give a lasting injury", (Pick.first("injury", "Injury", injuries),), partial(_lasting, figure),
            icon="skull",
        ),
        Option(
            "cure", "Cure a lasting injury", (Pick.first("injury", "Injury", suffered),), partial(_lasting, figure),
            refusal="" if suffered else "It has none.", icon="medic",
        ),
    )  # fmt: skip
    changes = (
        Option(
            "sheet", "Edit the sheet", character_form(game, sheet), partial(_edit, figure),
            partial(form_refusal, sheet), partial(form_preview, sheet), icon="gear",
        ),
        Option(
            "modify", "Modify a characteristic", _MODIFIER, partial(_modify, figure), _modifier_refusal, icon="plus",
            hint="The lowest set value comes first, then multiplying and dividing, then adding.",
        ),
        Option(
            "effect", "Apply an effect", (Pick.first("effect", "Effect", effects),),
            lambda game, answer: gain_effect(game, figure, answer.text("effect")), icon="bolt",
        ),
        Option(
            "lift", "End an effect", (Pick.first("effect", "Effect", active),),
            lambda game, answer: lose_effect(game, figure, sheet.effects[int(answer.text("effect"))]),
            refusal="" if active else "It is under none.", icon="minus",
        ),
    )  # fmt: skip
    return (
        *called_tests(figure, tuple(other for other in game.on_board() if other != figure), "Tests"),
        *(replace(option, group="Health") for option in health),
        *(replace(option, group="Sheet") for option in changes),
    )


def _state_form(game: Ashes, figure: str) -> tuple[Field, ...]:
    sheet, size = game.sheets[figure], boxes(game, game.sheets[figure])
    marked = zip(KINDS, sheet.marked.points, strict=True)
    fields: list[Field] = [Number(kind, f"{kind.capitalize()} marked", 0, size, min(n, size)) for kind, n in marked]
    fields += [Flag("pinned", "Pinned", is_pinned(game, figure)), Flag("stunned", "Stunned", sheet.stunned)]
    for arm in arms_of(game, sheet):
        if arm.entry.clip:
            fields.append(Number(f"rounds {arm.slot}", f"{arm.label}: rounds", 0, arm.entry.clip, arm.rounds))
        if arm.entry.ranges:
            fields.append(Flag(f"jammed {arm.slot}", f"{arm.label} is jammed", arm.weapon.jammed))
    for plate in sheet.armour:
        fields.append(Number(f"armour {plate.location}", f"Armour: {plate.location}", 0, plate.armour, plate.left))
    return tuple(fields)


def _catch_up(game: Ashes, figure: str) -> None:
    """Its injury state follows its boxes at once, and it returns if they let it."""
    sheet = game.sheets[figure]
    game.edit_sheet(figure, marked=Damage(*(min(points, boxes(game, sheet)) for points in sheet.marked.points)))
    update_injury(game, figure)
    if game.tokens[figure].out and game.sheets[figure].injury != INCAPACITATED:
        game.edit_token(figure, out="")
        if game.tokens[figure].presence != "board":
            bring_on(game, figure)


def _damage(figure: str, game: Ashes, answer: Answer) -> None:
    mark(game, figure, Damage(*map(answer.whole, KINDS)), "Dealt by the GM")
    _catch_up(game, figure)


def _set_state(figure: str, game: Ashes, answer: Answer) -> None:
    sheet = game.sheets[figure]
    weapons = tuple(
        replace(
            arm.weapon,
            spent=arm.entry.clip and arm.entry.clip - answer.whole(f"rounds {arm.slot}"),
            jammed=bool(answer.values.get(f"jammed {arm.slot}")),
        )
        for arm in arms_of(game, sheet)[: len(sheet.weapons)]
    )
    armour = tuple(replace(p, worn=p.armour - answer.whole(f"armour {p.location}")) for p in sheet.armour)
    marked = Damage(*map(answer.whole, KINDS))
    game.edit_sheet(figure, marked=marked, stunned=answer.flag("stunned"), weapons=weapons, armour=armour)
    game.set_prone(figure, answer.flag("pinned"))
    game.say(f"The GM changes the state of {game.name(figure)}.", tone="info")
    _catch_up(game, figure)


def _heal(figure: str, game: Ashes, answer: Answer) -> None:
    game.set_sheet(figure, replace(rested(game.sheets[figure]), turn=game.sheets[figure].turn))
    game.set_prone(figure, False)
    game.say(f"The GM restores {game.name(figure)}.", tone="info")
    _catch_up(game, figure)


def _lasting(figure: str, game: Ashes, answer: Answer) -> None:
    (suffer if answer.option == "suffer" else cure)(game, figure, answer.text("injury"))
    if game.sheets[figure].dead:
        game.edit_sheet(figure, marked=replace(game.sheets[figure].marked, grievous=boxes(game, game.sheets[figure])))
    _catch_up(game, figure)


def _edit(figure: str, game: Ashes, answer: Answer) -> None:
    game.set_sheet(figure, rebuilt(game, game.sheets[figure], answer))
    game.say(f"The GM edits the sheet of {game.name(figure)}.", tone="info")
    _catch_up(game, figure)


def _modifier(answer: Answer) -> Modifier:
    return Modifier(cast(Any, answer.text("stat")), cast(Any, answer.text("how")), answer.number("by"))


def _modifier_refusal(game: Ashes, answer: Answer) -> str:
    try:
        _modifier(answer)
    except ValueError as error:
        return f"{str(error).capitalize()}."
    return ""


def _modify(figure: str, game: Ashes, answer: Answer) -> None:
    effect = Effect(modifier=_modifier(answer), rounds=answer.whole("rounds"))
    game.edit_sheet(figure, effects=(*game.sheets[figure].effects, effect))
    game.say(f"The GM modifies {game.name(figure)}: {effect.modifier}.", tone="info")
