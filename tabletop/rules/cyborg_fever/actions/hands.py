"""Change Weapon."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tabletop.rules.core import Answer, Candidate, Fact, Item, Option, Options, Pick, Preview
from tabletop.rules.core.remembering import remembered
from tabletop.rules.cyborg_fever.actions.points import Menu, points_left, spend
from tabletop.rules.cyborg_fever.body import hand_name
from tabletop.rules.cyborg_fever.engagement import locked_with
from tabletop.rules.cyborg_fever.fighter import Fighter, fighter, metres
from tabletop.rules.cyborg_fever.kit import Kit, gripped, holding
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.wording import weapon_line
from tabletop.rules.cyborg_fever.worth import typical_worth

VERBS = "change draw"
Grips = dict[str, tuple[int, ...]]
MOST_DRAWS = 2  # buttons, past which they fold into a group
EMPTY = Item("", "Nothing")


@remembered
def hand_fields(kit: Kit) -> tuple[Pick, ...]:
    """A list for each hand, and each wrist if need be. The same weapon in two hands is held in both."""
    fields = []
    for on_wrist in (False, True):
        arms = [arm for arm in kit.carried if arm.terms().on_wrist == on_wrist]
        items = (EMPTY, *(Item(arm.label, arm.title, weapon_line(arm.terms())) for arm in arms))
        for hand in kit.hands if arms else ():
            held = next((arm.label for arm in arms if arm.ready and hand in arm.hands), "")
            fields.append(Pick(hand_name(hand, on_wrist), hand_name(hand, on_wrist).capitalize(), items, held))
    return tuple(fields)


def grips_in(kit: Kit, answer: Answer) -> Grips:
    grips: Grips = {}
    for on_wrist in (False, True):
        for hand in kit.hands:
            if label := answer.values.get(hand_name(hand, on_wrist)):
                grips[str(label)] = (*grips.get(str(label), ()), hand)
    return grips


def grips_refusal(kit: Kit, grips: Grips) -> str:
    for label, hands in grips.items():
        if len(hands) > (1 if kit.arms[label].terms().on_wrist else 2):
            return f"The {label} can't be held in so many hands."
    return ""


def _moved(kit: Kit, grips: Grips) -> list[str]:
    return [arm.label for arm in kit.carried if grips.get(arm.label, ()) != (arm.hands if arm.ready else ())]


def _cost(kit: Kit, grips: Grips) -> int:
    return int(not all(kit.arms[label].terms().free_draw for label in _moved(kit, grips)))


def options(game: Fever, menu: Menu) -> Iterator[Option]:
    if menu.one.hull:
        return
    figure, kit = menu.figure, menu.one.kit
    fields = hand_fields(kit)
    refusal = "" if fields else "It has no weapon to take in hand."
    yield menu.option(
        "change weapon", "Change Weapon", fields, partial(_change, figure), points=0, refusal=refusal, cost="1 action",
        when_locked=True, when_aboard=True, check=partial(_refusal, figure), preview=partial(_preview, figure),
        hint="Put the same weapon in both hands to hold it in two. Lightweight weapons are free.", icon="swap",
    )  # fmt: skip
    draws = _draws(kit)
    for label, grips in draws.items():
        arm = kit.arms[label]
        yield menu.option(
            f"draw {label}", f"{'Grip' if arm.ready else 'Draw'} {label}", (), partial(_hold, figure, grips=grips),
            points=_cost(kit, grips), when_locked=True, when_aboard=True, icon="melee" if arm.melee else "shoot",
            hint="" if game.quiet else f"{weapon_line(arm.terms())}\nIt will hold {_listed(grips)}.",
            group="Draw a weapon" * (len(draws) > MOST_DRAWS),
        )  # fmt: skip


@remembered
def _draws(kit: Kit) -> dict[str, Grips]:
    """Each weapon that could be taken up, keeping what else there are hands for."""
    found = {}
    for arm in kit.carried:
        if not arm.ready or len(arm.hands) < arm.terms().least_hands:
            held = [other for other in kit.carried if other.ready and other is not arm]
            grips = gripped(kit, [*held, arm])
            grips = grips if len(grips.get(arm.label, ())) >= arm.terms().least_hands else gripped(kit, [arm, *held])
            if len(grips.get(arm.label, ())) > len(arm.hands) * arm.ready:
                found[arm.label] = grips
    return found


def _listed(grips: Grips) -> str:
    return " and ".join(f"the {label}" for label in grips) or "nothing"


def _refusal(figure: str, game: Fever, answer: Answer) -> str:
    kit = fighter(game, figure).kit
    grips = grips_in(kit, answer)
    if not _moved(kit, grips):
        return "Pick something else for a hand to hold."
    short = _cost(kit, grips) > points_left(game, figure)
    return grips_refusal(kit, grips) or "With no action left, only Lightweight weapons can change hands." * short


def _preview(figure: str, game: Fever, answer: Answer) -> Preview:
    kit = fighter(game, figure).kit
    grips = grips_in(kit, answer)
    facts = [Fact("Costs", "1 action" if _cost(kit, grips) else "nothing")] * bool(_moved(kit, grips))
    for label, hands in grips.items():
        if len(hands) < kit.arms[label].terms().least_hands:
            facts.append(Fact(label, "needs two hands", "bad"))
    return Preview(tuple(facts))


def _change(figure: str, game: Fever, answer: Answer) -> None:
    kit = fighter(game, figure).kit
    spend(game, _cost(kit, grips_in(kit, answer)))
    _hold(figure, game, answer)


def hold_option(game: Fever, figure: str) -> Option:
    """The same form at no cost, for camp and the GM."""

    def refusal(game: Fever, answer: Answer) -> str:
        kit = fighter(game, figure).kit
        return grips_refusal(kit, grips_in(kit, answer))

    fields = hand_fields(fighter(game, figure).kit)
    hint, idle = "Put the same weapon in both hands to hold it in two.", "It has no weapon to hold." * (not fields)
    return Option("hold", "Put weapons in hand", fields, partial(_hold, figure), refusal, None, idle, hint, icon="swap")


def _hold(figure: str, game: Fever, answer: Answer, grips: Grips | None = None) -> None:
    one = fighter(game, figure)
    grips = grips or grips_in(one.kit, answer)
    game.edit_sheet(figure, weapons=holding(one.sheet, one.kit, grips))
    game.say(f"{game.name(figure)} now holds {_listed(grips)}.")


def free_blade(game: Fever, figure: str) -> bool:
    """Whether, with no action left, it could still draw something for the coming fight."""
    kit = fighter(game, figure).kit
    stowed = any(arm.melee and not arm.ready and arm.terms().free_draw for arm in kit.carried)
    fixed = {*arm.hands for arm in kit.carried if not arm.terms().free_draw}
    return stowed and len(fixed) < len(kit.hands) and bool(locked_with(game, figure))


@remembered
def _armed(one: Fighter) -> tuple[float, list[tuple[float, float]]]:
    """The worth of its best blade, and the reach and worth of each gun."""
    guns = (gun for gun in one.kit.guns if gun.terms().delivery != "place")
    melee = max(typical_worth(one, arm) for arm in one.kit.blades)
    return melee, [(gun.terms().reach or math.inf, typical_worth(one, gun)) for gun in guns]


def _armed_worth(one: Fighter, close: bool, distance: float) -> float:
    melee, guns = _armed(one)
    return melee if close else max([melee * 0.8, *(worth for reach, worth in guns if reach >= distance)])


@remembered
def _alternatives(one: Fighter) -> list[tuple[str, Grips, Fighter]]:
    def holder(grips: Grips) -> Fighter:
        return Fighter(one.armoury, one.settings, replace(one.sheet, weapons=holding(one.sheet, one.kit, grips)))

    return [(f"draw {label}", grips, holder(grips)) for label, grips in _draws(one.kit).items()]


def candidates(game: Fever, figure: str, offered: Options) -> Iterator[Candidate]:
    one = fighter(game, figure).at_rest
    if one.hull or not (alternatives := _alternatives(one)):
        return
    close = bool(locked_with(game, figure))
    distance = metres(game, min(game.field.distances(figure, game.enemies(figure)).values(), default=0))
    now = _armed_worth(one, close, distance)
    for id, grips, then in alternatives:
        # Out of a fight, only a weapon that is far better repays the action.
        gain = _armed_worth(then, close, distance) - now
        if gain > (0.03 if close else 0.05 + now) and offered.allows(id):
            yield Candidate(Answer(id), gain if _cost(one.kit, grips) else gain + 0.5)
