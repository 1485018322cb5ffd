"""One Melee action, and the strike-backs that answer it."""

import math
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from tabletop.rules.core import Answer, Attacked, Candidate, Choice, Fact, Item, Option, Rule, Spared
from tabletop.rules.dies_irae import grid
from tabletop.rules.dies_irae.armoury import Armoury, Gear
from tabletop.rules.dies_irae.harm import KILLING, Blow, Needed, expected_wounds, strike
from tabletop.rules.dies_irae.kit import gear
from tabletop.rules.dies_irae.settings import Settings
from tabletop.rules.dies_irae.sheet import Irae, Sheet, inches
from tabletop.rules.dies_irae.wording import item_line
from tabletop.words import counted

BARE = Gear()
MOST_FIGHTING = 5  # members of a horde
MOST_HEIGHT = 5  # metres between two that fight


class Swing(NamedTuple):
    """A Melee action with one weapon."""

    dice: int
    needed: Needed | None  # None where every die hits
    blow: Blow
    order: float  # the highest strikes first

    @property
    def order_text(self) -> str:
        return "last" if self.order == -math.inf else f"Initiative {self.order:g}"


def reach_refusal(game: Irae, figure: str, target: str) -> str:
    if grid.square_of(game, figure) != grid.square_of(game, target) and not game.field.in_contact(figure, target):
        return "Melee needs the same square, or bases touching."
    if abs(game.body(figure).z - game.body(target).z) >= inches(game, MOST_HEIGHT) - 1e-6:
        return f"It is {MOST_HEIGHT} m or more above or below."
    return "" if game.field.sight(figure, target).visible else "It is out of sight."


def in_reach(game: Irae, figure: str) -> list[str]:
    near = game.enemies_near(figure, math.sqrt(2) * grid.pitch(game))
    return [enemy for enemy in near if not reach_refusal(game, figure, enemy)]


def blades(game: Irae, figure: str) -> list[str]:
    """The weapons that it may fight with; with none, one nameless one."""
    return list(gear(game, figure, lambda item: item.melee == "weapon")) or [""]


def swing_of(game: Irae, figure: str, weapon: str) -> Swing:
    return swing_for(game.armoury, game.settings, game.sheets[figure], weapon, figure)


def swing_for(armoury: Armoury, settings: Settings, sheet: Sheet, weapon: str, figure: str = "") -> Swing:
    item = armoury.gear.get(weapon, BARE)
    bonuses = ((weapon, item.attack), ("Gift", sheet.gifts.count("melee")))
    dice, needed = 2, Needed("Attack", sheet.attack)
    if settings.melee_attack_bonus == "extra-die":
        dice += sum(bonus for _, bonus in bonuses)
    else:
        needed = needed._replace(modifiers=tuple((source, -bonus) for source, bonus in bonuses))
    wounds = item.wounds * (KILLING if "Killing Blow" in sheet.heroics else 1)
    blow = Blow(figure, weapon, item.defence, wounds, "Expert Strike" * ("Expert Strike" in sheet.heroics), melee=True)
    order = -math.inf if item.melee == "free attack" else sheet.initiative_now + item.initiative
    dice *= item.attacks_times * min(sheet.members_left, MOST_FIGHTING)
    return Swing(dice, None if "Deadly Swing" in sheet.heroics else needed, blow, order)


def swing_wounds(game: Irae, swing: Swing, target: str) -> float:
    return expected_wounds(game, target, swing.blow, swing.dice * (swing.needed.chance if swing.needed else 1))


def best_blade(game: Irae, figure: str, target: str) -> str:
    return max(blades(game, figure), key=lambda blade: swing_wounds(game, swing_of(game, figure, blade), target))


def blade_items(game: Irae, figure: str) -> tuple[Item, ...]:
    return tuple(Item(blade, blade, item_line(game.armoury, blade)) for blade in blades(game, figure) if blade)


def may_strike_back(game: Irae, figure: str) -> bool:
    sheet, rule = game.sheets[figure], game.settings.strike_back
    if rule == "borrowed":
        return sheet.owed < sheet.usual_initiative
    return rule == "free" and figure not in game.flow.answered


def fight(game: Irae, figure: str, weapon: str, dice: Mapping[str, int]) -> Rule[None]:
    """`dice` shares the action's attacks out among its targets."""
    first, strikes = swing_of(game, figure, weapon), []
    game.reveal(figure)
    for target in dice:
        if may_strike_back(game, target) and (blade := (yield from _ask_target(game, target, first))) is not None:
            strikes.append((swing_of(game, target, blade), target))
    strikes = sorted([(first, figure), *strikes], key=lambda pair: -pair[0].order)
    for _, tied in groupby(strikes, lambda pair: pair[0].order):
        # Those that strike at the same moment all do so as they stood before it.
        ready = [
            (swing_of(game, by, swing.blow.source), by)
            for swing, by in tied
            if game.tokens[by].standing and game.tokens[figure].standing
        ]
        for swing, by in ready:
            if by != figure:
                _pay_for_answer(game, by)
            yield from _attack(game, swing, dice if by == figure else {figure: swing.dice}, answering=by != figure)


def _pay_for_answer(game: Irae, figure: str) -> None:
    borrowed = game.settings.strike_back == "borrowed" and game.tokens[figure].standing
    game.edit_sheet(figure, watch=None, owed=game.sheets[figure].owed + borrowed)
    game.edit_flow(answered=(*game.flow.answered, figure))


def _attack(game: Irae, swing: Swing, dice: Mapping[str, int], answering: bool) -> Rule[None]:
    figure, weapon, left, hits = swing.blow.by, swing.blow.source, swing.dice, {}
    for target, share in dice.items():
        # A horde that has just lost members has fewer dice than it shared out.
        count = min(share, left)
        left -= count
        if count:
            game.tell(Attacked(figure, game.body(target).position, target, "melee"))
            verb, tool = "strikes back at" if answering else "attacks", f" with the {weapon}" if weapon else ""
            game.say(f"{game.name(figure)} {verb} {game.name(target)}{tool}.", f"Strikes: {swing.order_text}")
            hits[target] = (yield from swing.needed.roll(count, figure, "to hit")) if swing.needed else count
    for target, count in hits.items():
        if not count:
            game.tell(Spared(target, "Miss"))
        yield from strike(game, target, swing.blow, count)


def who_first(mine: Swing, theirs: Swing) -> str:
    return "at the same time" if mine.order == theirs.order else "first" if mine.order > theirs.order else "second"


def _ask_target(game: Irae, figure: str, attack: Swing) -> Rule[str | None]:
    """The weapon that it strikes back with, if it does."""
    attacker, sheet = attack.blow.by, game.sheets[figure]
    best, items = best_blade(game, figure, attacker), blade_items(game, figure)
    borrowed = game.settings.strike_back == "borrowed"
    if not (borrowed or sheet.watch or len(items) > 1):
        return best
    others = (
        Option(f"with {item.id}", f"With the {item.id}", hint=item.hint, icon="melee")
        for item in items
        if item.id != best
    )
    options = (
        Option("strike back", "Strike back", cost="1 action" if borrowed else "free", icon="melee"),
        *others,
        Option("hold", "Take the attack", icon="shield"),
    )
    facts = [Fact(f"{best or 'It'} would strike", who_first(swing_of(game, figure, best), attack))]
    if borrowed:
        facts.append(Fact("Next turn, if it does", counted(sheet.usual_initiative - sheet.owed - 1, "action")))
    if sheet.watch:
        facts.append(Fact("Over-Watch", "would end", "warning"))
    prompt, default = f"{game.name(attacker)} attacks {game.name(figure)}. Strike back?", Answer("strike back")
    answer: Answer = yield Choice(
        "strike back", prompt, game.side(figure), figure, options, default, lambda _: [Candidate(default, 1.0)],
        routine=True, facts=tuple(facts),
    )  # fmt: skip
    if answer.option == "strike back":
        return best
    return None if answer.option == "hold" else answer.option.removeprefix("with ")
