"""Grenades, which are thrown at a square as a Special action."""

from collections.abc import Iterator
from functools import partial

from tabletop.rules.core import Answer, Attacked, Blasted, Dice, Fact, Option, PointField, Preview, Rule
from tabletop.rules.dies_irae import grid
from tabletop.rules.dies_irae.actions.menu import SPECIAL, Menu
from tabletop.rules.dies_irae.armoury import Grenade
from tabletop.rules.dies_irae.firing import plain_blow, range_ring
from tabletop.rules.dies_irae.harm import Needed, harm_facts, strike
from tabletop.rules.dies_irae.kit import Arm, arms, spend_ammo
from tabletop.rules.dies_irae.sheet import Irae
from tabletop.rules.dies_irae.wording import item_line
from tabletop.words import counted


def grenades(game: Irae, figure: str) -> list[Arm]:
    return [arm for arm in arms(game, figure) if isinstance(arm.gun, Grenade)]


def hit_dice(game: Irae, arm: Arm) -> Dice:
    return Dice.parse(game.armoury.grenades[arm.item].hits)


def options(game: Irae, menu: Menu) -> Iterator[Option]:
    for arm in grenades(game, menu.figure):
        yield menu.action(
            f"throw {arm.name}", arm.name, (PointField("at", "Square"),), partial(_throw, arm), partial(_refusal, arm),
            partial(_preview, arm), refusal="" if arm.ammo else "None are left.", cost=arm.gauge, icon="bomb",
            hint=f"One action. {item_line(game.armoury, arm.item)}.", group=SPECIAL,
        )  # fmt: skip


def _refusal(arm: Arm, figure: str, game: Irae, answer: Answer) -> str:
    return grid.square_refusal(game, figure, answer.point("at"), arm.gun.range)


def _throw(arm: Arm, figure: str, game: Irae, answer: Answer) -> Rule[None]:
    at, blow = grid.middle(game, answer.point("at")), plain_blow(figure, arm)
    spend_ammo(game, figure, arm, 1)
    game.tell(Attacked(figure, at, how="throw"))
    game.say(f"{game.name(figure)} throws a {arm.name}.")
    if not (yield from Needed("Attack", game.sheets[figure].attack).roll(1, figure, "to hit the square")):
        game.say("It goes wide, and harms nobody.")
        return
    game.tell(Blasted(at, grid.pitch(game) * 0.7))
    caught = grid.enemies_in(game, figure, [grid.square_at(game, at)])
    hits = yield from hit_dice(game, arm).roll(figure, "for the number of hits")
    wraps = game.settings.grenade_excess == "wrap"
    while hits > 0 and (caught := [enemy for enemy in caught if game.tokens[enemy].standing]):
        for enemy in caught:
            dealt = hits if wraps and len(caught) == 1 else min(hits, game.sheets[enemy].members_left)
            hits -= dealt
            yield from strike(game, enemy, blow, dealt)
        if not wraps:
            break


def _preview(arm: Arm, figure: str, game: Irae, answer: Answer) -> Preview:
    rings = (range_ring(game, figure, arm),)
    if "at" not in answer:
        return Preview(rings=rings, grid=grid.pitch(game))
    squares = [grid.square_at(game, answer.point("at"))]
    if _refusal(arm, figure, game, answer):
        return Preview(rings=rings, cells=grid.cells(game, squares, "bad"), grid=grid.pitch(game))
    caught = grid.enemies_in(game, figure, squares)
    facts = [*Needed("Attack", game.sheets[figure].attack).facts("To hit"), Fact("Hits", str(hit_dice(game, arm)))]
    facts += [Fact(f"Catches {game.name(e)}", counted(game.sheets[e].members_left, "model"), "warning") for e in caught]
    facts += harm_facts(game, caught[0], plain_blow(figure, arm)) if caught else []
    return Preview(
        tuple(facts), rings, (), grid.cells(game, squares), grid.pitch(game), tuple(caught),
        odds_on=next(iter(caught), ""), warning="" if caught else "No enemy is known to be in that square.",
    )  # fmt: skip
