"""What the GM may do to one figure. The log says that something changed, but never the numbers."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from typing import Any

from tabletop.rules.core import Answer, Dice, Field, Flag, Item, Number, Option, Pick, Picks, Rule, Text
from tabletop.rules.core.dice import dice_refusal
from tabletop.rules.core.rounds import bring_on
from tabletop.rules.cyborg_fever import vehicle_hits
from tabletop.rules.cyborg_fever.actions.hands import hold_option
from tabletop.rules.cyborg_fever.aiming import AIM, aim_of
from tabletop.rules.cyborg_fever.armoury import HullEntry
from tabletop.rules.cyborg_fever.body import PARTS, STAT_NAMES, STATS, TIERS
from tabletop.rules.cyborg_fever.check_options import check_options
from tabletop.rules.cyborg_fever.fighter import Score, fighter
from tabletop.rules.cyborg_fever.injuries import injure, kill, knock_out, seal, wake_if_able
from tabletop.rules.cyborg_fever.kit import without
from tabletop.rules.cyborg_fever.names import SPENT, graded
from tabletop.rules.cyborg_fever.outfitting import check_load, given, trained, way_of, ways_to_fit
from tabletop.rules.cyborg_fever.recovery import healed
from tabletop.rules.cyborg_fever.saves import BARE_HIT, Blow, land
from tabletop.rules.cyborg_fever.sheet import Fever, Sheet, Stats
from tabletop.words import capitalised

EVERYTHING = "everything"
PART = Pick("part", "Part", tuple(Item(part, part.capitalize()) for part in PARTS), "torso", AIM.diagram)


def gm_options(game: Fever, figure: str) -> tuple[Option, ...]:
    sheet = game.sheets[figure]
    editing = [_stats_option(game, figure), _kit_option(game, figure)]
    harming = [_heal_option(game, figure)]
    checks: list[Option] = []
    if sheet.hull:
        strength = (Number("strength", "STR of the hit", 0, 100_000, 20),)
        harming.insert(
            0, Option("injure", "Roll on the damage table", strength, partial(_batter, figure), icon="wreck")
        )
    else:
        editing += [hold_option(game, figure), _skill_option(game, figure), _condition_option(game, figure)]
        harming[:0] = _harm_options(figure)
        people = [other for other, its in game.sheets.items() if not (its.hull or its.dead)]
        checks = [] if sheet.dead else check_options(game, people, figure)
    absent = "It is beyond further harm." if sheet.dead else ""
    if sheet.hull and game.tokens[figure].presence != "board":
        absent = absent or "It is not on the board."
    harming = [option if option.id == "heal" else replace(option, refusal=absent) for option in harming]
    groups = {"Sheet": editing, "Harm and healing": harming, "Checks": checks}
    return tuple(replace(option, group=group) for group, options in groups.items() for option in options)


def _edited(game: Fever, figure: str, sheet: Sheet) -> None:
    game.set_sheet(figure, sheet)
    game.say(f"The GM changes {game.name(figure)}'s sheet.", tone="info")


def _stats_option(game: Fever, figure: str) -> Option:
    sheet = game.sheets[figure]
    form: list[Field] = [Number(s, STAT_NAMES[s], 0, 100_000, getattr(sheet.stats, s)) for s in STATS]
    form += [
        Number("movement", "Movement (m)", 0, 1000, sheet.movement, whole=False),
        Number("attacks", "Melee attacks", 0, 100, sheet.attacks),
    ]
    if sheet.hull:
        for key, info in HullEntry.model_fields.items():
            value, label = getattr(sheet.hull, key), (info.title or key).removeprefix("Vehicle: ")
            most = 100 if key in ("shields", "seats") else 100_000
            label = capitalised(label)
            form.append(Text(key, label, value) if isinstance(value, str) else Number(key, label, 0, most, value))
    else:
        form += [
            Number("toughness", "Toughness above the base", -100, 100, sheet.toughness),
            Number("blood_roll", "Blood roll", 0, 100_000, sheet.blood_roll),
            Number("money", "Money to loot", 0, 100_000, sheet.money),
        ]

    def edit(game: Fever, answer: Answer) -> None:
        old, values = game.sheets[figure], dict[str, Any](answer.values)
        stats = Stats(*(answer.whole(stat) for stat in STATS))
        hull = old.hull and replace(old.hull, **{key: values[key] for key in HullEntry.model_fields})
        if hull:
            hull = replace(hull, shields_lost=min(hull.shields_lost, hull.shields))
        plain = {field.name: values[field.name] for field in fields(Sheet) if field.name in values}
        _edited(game, figure, replace(old, stats=stats, hull=hull, **plain))

    check = partial(dice_refusal, "shield_reduction") if sheet.hull else None
    return Option("stats", "Edit stats", tuple(form), edit, check, icon="edit")


def _kit_option(game: Fever, figure: str) -> Option:
    sheet, armoury = game.sheets[figure], game.armoury

    def picks(id: str, label: str, names: list[str], has: list[str]) -> Picks:
        return Picks(id, label, tuple(Item(name, name) for name in names), tuple(has), most=100, repeats=True)

    weapons = [*graded(name) for name, entry in armoury.weapons.items() if sheet.hull or not entry.mounted]
    has = [weapon.name for weapon in sheet.weapons if weapon.state != "lost"]
    form = [picks("weapons", "Weapons", list(dict.fromkeys(weapons + has)), has)]
    if not sheet.hull:
        fitted = [way_of(armoury, augment) for augment in sheet.augments]
        ways = [*ways_to_fit(armoury, name) for name in armoury.augments]
        equipment = [*armoury.equipment, *(SPENT + name for name in armoury.equipment)]
        form += [
            picks("armour", "Armour", list(armoury.armour), list(sheet.armour)),
            picks("augments", "Augments", ways, fitted),
            picks("damaged", "Damaged augments", ways, [way_of(armoury, a) for a in sheet.augments if a.damaged]),
            picks("equipment", "Equipment", equipment, [SPENT * item.spent + item.name for item in sheet.equipment]),
        ]

    def refusal(game: Fever, answer: Answer) -> str:
        try:
            check_load(game.armoury, game.settings, _rekitted(game, figure, answer))
        except ValueError as error:
            return f"That won't do: {error}."
        return ""

    def edit(game: Fever, answer: Answer) -> None:
        _edited(game, figure, _rekitted(game, figure, answer))

    return Option("kit", "Edit kit", tuple(form), edit, refusal, hint="House content.", icon="gear")


def _kept[T](things: tuple[T, ...], wanted: list[str], name: Callable[[T], str]) -> list[T | None]:
    """Each thing that is still wanted, or None. `wanted` is left with the names that are new."""
    kept: list[T | None] = []
    for thing in things:
        kept.append(thing if name(thing) in wanted else None)
        if name(thing) in wanted:
            wanted.remove(name(thing))
    return kept


def _rekitted(game: Fever, figure: str, answer: Answer) -> Sheet:
    sheet, armoury = game.sheets[figure], game.armoury
    weapons, armour, augments, damaged, equipment = (
        list(answer.picks(key)) if key in answer else []
        for key in ("weapons", "armour", "augments", "damaged", "equipment")
    )
    kept = _kept(sheet.weapons, weapons, lambda weapon: "" if weapon.state == "lost" else weapon.name)
    fitted = _kept(sheet.augments, augments, partial(way_of, armoury))
    sheet = replace(
        sheet, weapons=tuple(filter(None, kept)), augments=tuple(filter(None, fitted)), armour=(), equipment=()
    )
    for name in (*augments, *weapons, *armour, *equipment):
        sheet = given(armoury, sheet, name)
    broken = _kept(sheet.augments, damaged, partial(way_of, armoury))
    marked = tuple(replace(augment, damaged=bool(hit)) for augment, hit in zip(sheet.augments, broken, strict=True))
    return replace(sheet, augments=marked)


def _skill_option(game: Fever, figure: str) -> Option:
    skills = tuple(Item(name, name) for name in game.armoury.skills)
    form = (Pick.first("skill", "Skill", skills), Number("value", "Value (0 for untrained)", 0, 100, 10))

    def edit(game: Fever, answer: Answer) -> None:
        _edited(game, figure, trained(game.sheets[figure], answer.text("skill"), answer.whole("value")))

    return Option("skill", "Set a skill", form, edit, icon="star")


def _condition_option(game: Fever, figure: str) -> Option:
    one = fighter(game, figure)
    sheet = one.sheet
    form: list[Field] = [
        Number("heat", "Heat", 0, 100_000, sheet.heat),
        Number("exhaustion", "Exhaustion", 0, 100_000, sheet.exhaustion),
        Number("shock", "Shock", 0, 100_000, sum(amount for amount, _ in sheet.shocks)),
        Number("overdischarge", "Overdischarge", 0, 100, sheet.overdischarge),
        Number("out", "Rounds unconscious", 0, 100_000, sheet.out_for),
    ]
    if one.has_blood:
        form.insert(0, Number("blood", f"Blood (of {one.blood_total})", -100_000, one.blood_total, one.blood))
    refusal = "It is dead." * sheet.dead
    return Option("condition", "Edit condition", tuple(form), partial(_condition, figure), refusal=refusal, icon="heat")


def _condition(figure: str, game: Fever, answer: Answer) -> None:
    old, shock = game.sheets[figure], answer.whole("shock")
    unchanged = shock == sum(amount for amount, _ in old.shocks)
    sheet = replace(
        old, heat=answer.whole("heat"), exhaustion=answer.whole("exhaustion"), out_for=0,
        overdischarge=answer.whole("overdischarge"), blood=answer.whole("blood") if "blood" in answer else None,
        shocks=old.shocks if unchanged else ((shock, game.round + 1),) * bool(shock),
    )  # fmt: skip
    _edited(game, figure, sheet)
    if answer.whole("out") == old.out_for:
        game.edit_sheet(figure, out_for=old.out_for)
    if (answer.whole("out") not in (0, old.out_for)) or ((sheet.blood or 0) < 0 and not old.unconscious):
        knock_out(game, figure, answer.whole("out"))
    wake_if_able(game, figure)


def _harm_options(figure: str) -> list[Option]:
    def wound(game: Fever, answer: Answer) -> Rule[None]:
        part, tier = PARTS[PARTS.index(answer.text("part"))], TIERS[TIERS.index(answer.text("tier"))]
        yield from injure(game, figure, part, tier)

    def hit(game: Fever, answer: Answer) -> Rule[None]:
        ap = answer.whole("AP") if answer.flag("saves") else None
        yield from land(game, figure, Blow("", BARE_HIT, ap, aim_of(answer), damage=Dice.parse(answer.text("dice"))))

    tiers = Pick("tier", "Injury", tuple(Item(tier, tier) for tier in TIERS), "Minor")
    blow = (
        Text("dice", "Damage", "3d6", required=True),
        Flag("saves", "Armour may save", True),
        Number("AP", "AP", 0, 1000, 0),
        replace(AIM, label="Part"),
    )
    return [
        Option("injure", "Injure", (tiers, PART), wound, icon="blood"),
        Option(
            "hit", "Deal a hit", blow, hit, partial(dice_refusal, "dice"), hint="A trap, a fire, a crash.", icon="bolt"
        ),
        Option("kill", "Kill", rule=lambda game, answer: kill(game, figure, "by the GM's word"), icon="skull"),
    ]


def _batter(figure: str, game: Fever, answer: Answer) -> Rule[None]:
    yield from vehicle_hits.damage(game, "", figure, Score("STR", answer.whole("strength")))


def _heal_option(game: Fever, figure: str) -> Option:
    one = fighter(game, figure)
    items = (
        Item(EVERYTHING, "Everything", "Even lost limbs, and death."),
        *[Item("bleeding", "All bleeding")] * bool(one.bleeding and not one.sheet.dead),
        *(Item(str(i), f"{hurt.tier} injury, {hurt.part}") for i, hurt in enumerate(one.sheet.injuries)),
    )
    return Option("heal", "Heal", (Pick("what", "Heal", items, EVERYTHING),), partial(_heal, figure), icon="medic")


def _heal(figure: str, game: Fever, answer: Answer) -> None:
    what, sheet, token = answer.text("what"), game.sheets[figure], game.tokens[figure]
    game.say(f"The GM heals {token.name}.", tone="info")
    if what == "bleeding":
        for part in fighter(game, figure).bleeding:
            seal(game, figure, part)
    elif what != EVERYTHING:
        gone, injuries = sheet.injuries[int(what)], without(sheet.injuries, int(what))
        regrows = gone.tier == "Lethal" and not any((i.part, i.tier) == (gone.part, gone.tier) for i in injuries)
        game.edit_sheet(
            figure, injuries=injuries, lost=tuple(p for p in sheet.lost if not (regrows and p == gone.part))
        )
    else:
        sound = replace(healed(game.armoury, sheet), lost=(), dead=False, exhaustion=0, shocks=(), heat=0, fever=0)
        game.set_sheet(figure, sound)
        game.edit_token(figure, out="", body=replace(token.body, prone=False))
        if token.presence == "fallen" and not bring_on(game, figure):
            game.edit_token(figure, presence="gone")
