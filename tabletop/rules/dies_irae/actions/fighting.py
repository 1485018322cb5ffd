"""The Melee action: at one enemy, split among several, or free with a Servo-Arm."""

from collections.abc import Iterator
from functools import partial

from tabletop.rules.core import Answer, Fact, Field, FigureField, Item, Number, Option, Pick, Preview, Rule
from tabletop.rules.core.defaults import only
from tabletop.rules.dies_irae import grid, melee
from tabletop.rules.dies_irae.actions.menu import Menu
from tabletop.rules.dies_irae.harm import harm_facts, hit_facts
from tabletop.rules.dies_irae.kit import gear
from tabletop.rules.dies_irae.sheet import Irae
from tabletop.rules.dies_irae.wording import item_line

FREE_ATTACK = "free attack"
BEST = Item("", "The best for the target")


def free_weapon(game: Irae, figure: str) -> str:
    return next(iter(gear(game, figure, lambda item: item.melee == FREE_ATTACK)), "")


def _free_label(weapon: str) -> str:
    return f"{weapon} attack"


def has_free_attack(game: Irae, figure: str) -> bool:
    free = free_weapon(game, figure)
    return bool(free and _free_label(free) not in game.flow.turn.used and melee.in_reach(game, figure))


def options(game: Irae, menu: Menu) -> Iterator[Option]:
    near, blades = melee.in_reach(game, menu.figure), melee.blade_items(game, menu.figure)
    refusal = "" if near else "No enemy is in its square or touching its base."
    pick: tuple[Field, ...] = (Pick("weapon", "Weapon", (BEST, *blades), ""),) if len(blades) > 1 else ()
    kinds = [("melee", "Melee", "", pick, "One action. Ignores cover, and the enemy may strike back.")]
    if free := free_weapon(game, menu.figure):
        kinds.insert(0, (FREE_ATTACK, _free_label(free), free, (), f"{item_line(game.armoury, free)}."))
    for id, label, weapon, fields, hint in kinds:
        action = partial(menu.action, free=bool(weapon), once=weapon and label, icon="melee")
        deed, check, preview = partial(_fight, weapon), partial(_refusal, weapon), partial(_preview, weapon)
        target = FigureField("target", "Target", menu.enemies, only(near))
        yield action(id, label, (*fields, target), deed, check, preview, refusal=refusal, hint=hint, quick=True)
        if len(near) > 1:
            dice = melee.swing_of(game, menu.figure, weapon or melee.best_blade(game, menu.figure, near[0])).dice
            even, spare = divmod(dice, len(near))
            shares = (
                Number(f"on {e}", f"Dice on {game.name(e)}", 0, 999, even + (i < spare)) for i, e in enumerate(near)
            )
            hint = "Share the dice of one action among the enemies in reach. Each may strike back."
            yield action(f"split {id}", f"{label}, split", (*fields, *shares), deed, check, preview, hint=hint)


def _plan(weapon: str, figure: str, game: Irae, answer: Answer) -> tuple[melee.Swing, dict[str, int]]:
    """The swing, and the dice on each target."""
    shares = {key.removeprefix("on "): answer.whole(key) for key in answer.values if key.startswith("on ")}
    first = answer.text("target") if "target" in answer else next(iter(shares))
    weapon = weapon or (answer.text("weapon") if "weapon" in answer else "") or melee.best_blade(game, figure, first)
    swing = melee.swing_of(game, figure, weapon)
    return swing, {target: dice for target, dice in shares.items() if dice} if shares else {first: swing.dice}


def _refusal(weapon: str, figure: str, game: Irae, answer: Answer) -> str:
    swing, dice = _plan(weapon, figure, game, answer)
    if sum(dice.values()) != swing.dice:
        return f"Share out exactly {swing.dice} dice."
    return next(filter(None, (melee.reach_refusal(game, figure, target) for target in dice)), "")


def _fight(weapon: str, figure: str, game: Irae, answer: Answer) -> Rule[None]:
    swing, dice = _plan(weapon, figure, game, answer)
    return melee.fight(game, figure, swing.blow.source, dice)


def _preview(weapon: str, figure: str, game: Irae, answer: Answer) -> Preview:
    lit = grid.cells(game, [grid.square_of(game, figure)], "info")
    if set(answer.values) <= {"weapon"} or _refusal(weapon, figure, game, answer):
        return Preview(cells=lit, figures=tuple(melee.in_reach(game, figure)))
    swing, dice = _plan(weapon, figure, game, answer)
    target = next(iter(dice))
    facts = [Fact(swing.blow.source or "Bare hands", f"{dice[target]} dice" if dice[target] > 1 else "1 die")]
    facts += hit_facts(swing.needed)
    facts += harm_facts(game, target, swing.blow)
    for other in dice:
        if melee.may_strike_back(game, other):
            order = melee.who_first(melee.swing_of(game, other, melee.best_blade(game, other, figure)), swing)
            facts.append(Fact(f"{game.name(other)} may strike", order, "warning"))
    return Preview(tuple(facts), cells=lit, figures=tuple(dice), odds_on=target)
