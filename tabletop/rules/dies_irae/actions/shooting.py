"""Shoot, Re-load and Over-Watch."""

from collections.abc import Iterator
from functools import partial

from tabletop.rules.core import Answer, Fact, FigureField, Item, Option, Pick, PointField, Preview, Rule, Trace
from tabletop.rules.core.remembering import remembered
from tabletop.rules.dies_irae import grid
from tabletop.rules.dies_irae.actions.menu import Menu
from tabletop.rules.dies_irae.armoury import Armoury
from tabletop.rules.dies_irae.firing import empty_refusal, fire, range_ring, shot_preview, shot_refusal
from tabletop.rules.dies_irae.kit import Arm, arm_named, guns, magazines, set_load
from tabletop.rules.dies_irae.sheet import Irae, Load, Watch
from tabletop.rules.dies_irae.wording import item_line

RELOAD = "Re-load"


def _line(armoury: Armoury, arm: Arm) -> str:
    return item_line(armoury, arm.rounds or arm.item)


def weapon_field(game: Irae, menu: Menu, moving: bool = False) -> Pick:
    """Its default is the first weapon that will do, or None."""
    return _weapon_field(game.armoury, menu.guns, moving)


@remembered
def _weapon_field(armoury: Armoury, arms: tuple[Arm, ...], moving: bool) -> Pick:
    items = []
    for arm in arms:
        barred = f"The {arm.name} can't fire on the move." if moving and arm.gun.manoeuvre == "barred" else ""
        items.append(Item(arm.name, f"{arm.label} {arm.gauge}", _line(armoury, arm), barred or empty_refusal(arm)))
    return Pick("weapon", "Weapon", tuple(items), next((item.id for item in items if not item.refusal), None))


def shoot_options(game: Irae, menu: Menu) -> Iterator[Option]:
    fields = (FigureField("target", "Target", menu.enemies),)
    for arm in menu.guns:
        yield menu.action(
            f"shoot {arm.name}", f"{'Throw' if arm.gun.thrown else 'Shoot'} {arm.rounds or arm.name}", fields,
            partial(_shoot, arm), partial(_shoot_refusal, arm), partial(_shoot_preview, arm), cost=arm.gauge,
            refusal=empty_refusal(arm) or ("" if menu.enemies else "No enemy is known of."),
            hint=f"One action. {_line(game.armoury, arm)}.",
            icon="knife" if arm.gun.thrown else "flamer" if arm.gun.area == "line" else "shoot", quick=True,
        )  # fmt: skip


def _shoot(arm: Arm, figure: str, game: Irae, answer: Answer) -> Rule[None]:
    return fire(game, figure, arm, answer.text("target"))


def _shoot_refusal(arm: Arm, figure: str, game: Irae, answer: Answer) -> str:
    return shot_refusal(game, figure, arm, answer.text("target"))


def _shoot_preview(arm: Arm, figure: str, game: Irae, answer: Answer) -> Preview:
    return shot_preview(game, figure, arm, answer.text("target") if "target" in answer else "", figure)


def reloads(game: Irae, figure: str) -> dict[str, tuple[Arm, str]]:
    """Each useful way to Re-load, as (weapon, special ammunition or none), the emptiest weapon first."""
    ways, spare = {}, magazines(game, figure)
    for arm in sorted(guns(game, figure), key=lambda arm: arm.ammo / arm.gun.ammo):
        special = (name for name, left in spare.items() if left and game.armoury.ammunition[name].fits == arm.item)
        for rounds in () if arm.gun.thrown else ("", *special):
            if rounds != arm.rounds or arm.ammo < arm.gun.ammo:
                ways[f"{arm.name}: {rounds}" if rounds else arm.name] = (arm, rounds)
    return ways


def reload_option(game: Irae, menu: Menu) -> Option:
    spare, ways = magazines(game, menu.figure), reloads(game, menu.figure)
    items = tuple(
        Item(id, f"{id} ({spare[rounds]} left)" if rounds else id, item_line(game.armoury, rounds or arm.item))
        for id, (arm, rounds) in ways.items()
    )
    fields = (Pick("load", "Load", items, items[0].id),) if len(items) > 1 else ()
    # With one way to do it a click is enough, so the button says what goes in.
    only = next((rounds or arm.name for arm, rounds in ways.values() if len(ways) == 1), "")
    return menu.action(
        "reload", RELOAD, fields, _reload, None, _reload_preview, once=RELOAD, icon="reload", cost=only,
        refusal="" if items else "Every weapon is full.", hint="One action, once a turn. What was loaded is discarded.",
    )  # fmt: skip


def _chosen_load(figure: str, game: Irae, answer: Answer) -> tuple[Arm, str]:
    ways = reloads(game, figure)
    return ways[answer.text("load") if "load" in answer else next(iter(ways))]


def _reload(figure: str, game: Irae, answer: Answer) -> None:
    arm, rounds = _chosen_load(figure, game, answer)
    set_load(game, figure, Load(arm.name, 0, rounds))
    if rounds:
        game.edit_sheet(figure, magazines_used=(*game.sheets[figure].magazines_used, rounds))
    game.say(f"{game.name(figure)} re-loads the {arm.name}{f' with {rounds}' if rounds else ''}.")


def _reload_preview(figure: str, game: Irae, answer: Answer) -> Preview:
    arm, rounds = _chosen_load(figure, game, answer)
    full = (game.armoury.ammunition.get(rounds) or game.armoury.weapons[arm.item]).ammo
    warning = f"This discards the {arm.rounds} still loaded ({arm.gauge})." if arm.rounds and arm.ammo else ""
    facts = (Fact(arm.label, arm.gauge), Fact(f"With {rounds or 'standard ammunition'}", f"{full}/{full}", "good"))
    return Preview(facts, warning=warning)


def watch_option(game: Irae, menu: Menu) -> Option:
    weapon = weapon_field(game, menu)
    return menu.action(
        "watch", "Over-Watch", (weapon, PointField("at", "Square")), _watch, _watch_refusal, _watch_preview,
        refusal="" if weapon.default else "It has no loaded weapon.", icon="overwatch",
        hint="One action; any later one ends it. Fires once on each enemy that moves in the lit squares.",
    )  # fmt: skip


def _watch_refusal(figure: str, game: Irae, answer: Answer) -> str:
    arm = arm_named(game, figure, answer.text("weapon"))
    return grid.square_refusal(game, figure, answer.point("at"), arm.gun.range)


def _watch(figure: str, game: Irae, answer: Answer) -> None:
    game.edit_sheet(figure, watch=Watch(answer.text("weapon"), grid.middle(game, answer.point("at"))))
    game.say(f"{game.name(figure)} goes on Over-Watch with the {answer.text('weapon')}.")


def _watch_preview(figure: str, game: Irae, answer: Answer) -> Preview:
    arm, body = arm_named(game, figure, answer.text("weapon")), game.body(figure)
    rings = (range_ring(game, body, arm),)
    if "at" not in answer:
        return Preview(rings=rings, grid=grid.pitch(game))
    line = (body.position, grid.middle(game, answer.point("at")))
    lit = grid.cells(game, grid.between(game, *line), "bad" if _watch_refusal(figure, game, answer) else "warning")
    return Preview((Fact("Ammo", arm.gauge),), rings, (Trace(line, tone="warning"),), lit, grid.pitch(game))
