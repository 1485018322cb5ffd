"""Fights: choosing weapons, their order, and each weapon's attacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from tabletop.rules.core import (
    Answer,
    Candidate,
    Choice,
    Fact,
    FigureField,
    Item,
    Number,
    Option,
    Pick,
    Picks,
    Preview,
    Rule,
    decide,
)
from tabletop.rules.core.defaults import only
from tabletop.rules.cyborg_fever.aiming import AIM, aim_field, aim_of, aims_at, attack_preview, to_hit_text
from tabletop.rules.cyborg_fever.attack import Attack, declare, finish_use, volley
from tabletop.rules.cyborg_fever.engagement import opponents
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.kit import UNARMED, Arm, weapons_penalty
from tabletop.rules.cyborg_fever.rolls import roll_off
from tabletop.rules.cyborg_fever.sheet import Fever, Strike
from tabletop.rules.cyborg_fever.wording import weapon_line
from tabletop.rules.cyborg_fever.worth import attack_worth, best_blades, typical_worth
from tabletop.words import counted


def melee_worth(game: Fever, figure: str, enemy: str) -> float:
    one = fighter(game, figure)
    labels = best_blades(one.at_rest)[0]
    penalty = weapons_penalty([one.kit.arms[label].terms() for label in labels])
    return min(1.0, sum(attack_worth(game, declare(game, figure, w, enemy, penalty=penalty)) for w in labels))


def _worth_choosing(game: Fever, figure: str) -> list[Arm]:
    """Bare hands are offered only with nothing better, or in Close Combat Gear."""
    blades = fighter(game, figure).kit.blades
    return [arm for arm in blades if arm.label != UNARMED or arm.terms().ap] or blades


def _items(arms: Sequence[Arm]) -> tuple[Item, ...]:
    return tuple(Item(arm.label, arm.label, weapon_line(arm.terms()) if arm.generic else "") for arm in arms)


def choose_weapons(game: Fever, figure: str) -> Rule[None]:
    arms = _worth_choosing(game, figure)
    labels = tuple(arm.label for arm in arms)
    if len(arms) > 1:
        best = tuple(label for label in best_blades(fighter(game, figure).at_rest)[0] if label in labels) or labels[:1]
        hint = "Every weapon after the first costs each of them one attack. If all are Paired, the second is free."
        fields, preview = (Picks("weapons", "Weapons", _items(arms), best, 1),), partial(_weapons_preview, figure)
        option = Option("fight", "Fight", fields, preview=preview, hint=hint, icon="melee")
        prompt = f"Which weapons does {game.name(figure)} fight with?"
        answer = yield Choice("weapons", prompt, game.side(figure), figure, (option,), Answer("fight"), routine=True)
        labels = answer.picks("weapons")
    game.edit_flow(strikes=(*game.flow.strikes, *_strikes(game, figure, labels)))


def _strikes(game: Fever, figure: str, labels: Sequence[str]) -> list[Strike]:
    one = fighter(game, figure)
    terms = [one.kit.arms[label].terms() for label in labels]
    return [
        Strike(figure, label, one.initiative_with(its), weapons_penalty(terms))
        for label, its in zip(labels, terms, strict=True)
    ]


def _weapons_preview(figure: str, game: Fever, answer: Answer) -> Preview:
    one, facts = fighter(game, figure), []
    for strike in _strikes(game, figure, answer.picks("weapons")):
        attacks = counted(one.attacks_with(one.kit.arms[strike.weapon].terms(), strike.penalty), "attack")
        facts.append(Fact(strike.weapon, f"{'perhaps ' * one.sheet.veiled}{attacks} at Initiative {strike.initiative}"))
    return Preview(tuple(facts))


def order_strikes(game: Fever) -> Rule[None]:
    ordered: list[Strike] = []
    for initiative, group in groupby(sorted(game.flow.strikes, key=lambda s: -s.initiative), lambda s: s.initiative):
        tied = list(group)
        figures = list(dict.fromkeys(strike.figure for strike in tied))
        for figure in (yield from roll_off(figures, f"Tied at Initiative {initiative}; the higher strikes first")):
            ordered += [strike for strike in tied if strike.figure == figure]
    game.edit_flow(strikes=tuple(ordered))


def fight(game: Fever, strike: Strike) -> Rule[None]:
    """One weapon's attacks, if its wielder can still make them."""
    figure, one = strike.figure, fighter(game, strike.figure)
    arm, enemies = one.kit.arms.get(strike.weapon), opponents(game, strike.figure)
    if not (arm and arm.ready and enemies):
        return
    count = one.attacks_with(arm.terms(), strike.penalty)
    if not count:
        game.say(f"{game.name(figure)} has no attacks left for the {arm.label}.")
        return
    if not (one.skill(arm, arm.terms()).value or arm.terms().acts_on_a_miss):
        game.say(f"{game.name(figure)} is in no state to land a blow with the {arm.label}.", "WS is down to 0")
        return
    if strike.foe in enemies and not arm.terms().sweeps:
        enemies = [strike.foe]
    target = FigureField("target", "Target", tuple(enemies), only(enemies))
    rule, preview = partial(_strike, strike), partial(_preview, strike)
    options = [
        Option("strike", "Attack", (target, *aim_field(game, enemies)), rule, None, preview, icon="melee", quick=True)
    ]
    people = [enemy for enemy in enemies if not game.sheets[enemy].hull]
    if arm.terms().sweeps and len(people) > 1 and count > 1:
        shares = (count // len(people) + (i < count % len(people)) for i in range(len(people)))
        fields = tuple(Number(f"on {e}", game.name(e), 0, count, n) for e, n in zip(people, shares, strict=True))
        rule, check = partial(_sweep, strike), partial(_shares_refusal, count)
        preview, hint = partial(_sweep_preview, strike), "Share the attacks."
        options.append(Option("sweep", "Sweep", (*fields, AIM), rule, check, preview, hint=hint, icon="melee"))
    prompt = f"{game.name(figure)} has {counted(count, 'attack')} with the {arm.label}."
    default, bots = Answer("strike", {"target": enemies[0]}), partial(_candidates, strike, enemies)
    yield from decide(game, Choice("strike", prompt, game.side(figure), figure, tuple(options), default, bots, True))


def _declared(strike: Strike, game: Fever, answer: Answer) -> Attack:
    return declare(game, strike.figure, strike.weapon, answer.text("target"), aim_of(answer), penalty=strike.penalty)


def _strike(strike: Strike, game: Fever, answer: Answer) -> Rule[None]:
    attack = _declared(strike, game, answer)
    if not attack.terms.sweeps:
        bound = (replace(s, foe=attack.target) if s.figure == strike.figure else s for s in game.flow.strikes)
        game.edit_flow(strikes=tuple(bound))
    yield from volley(game, attack)
    yield from finish_use(game, attack.by, attack.arm, attack.terms)


def _preview(strike: Strike, game: Fever, answer: Answer) -> Preview:
    return attack_preview(game, _declared(strike, game, answer)) if "target" in answer else Preview()


def _candidates(strike: Strike, enemies: list[str], game: Fever) -> Iterator[Candidate]:
    for enemy in enemies:
        for aim in aims_at(game, enemy):
            answer = Answer("strike", {"target": enemy, **aim})
            yield Candidate(answer, attack_worth(game, _declared(strike, game, answer)), "attack", enemy)


def _shares(answer: Answer) -> dict[str, int]:
    return {key.removeprefix("on "): answer.whole(key) for key in answer.values if key.startswith("on ")}


def _shares_refusal(count: int, game: Fever, answer: Answer) -> str:
    return "" if sum(_shares(answer).values()) == count else f"Share out exactly {count} attacks."


def _sweep_preview(strike: Strike, game: Fever, answer: Answer) -> Preview:
    shares = {enemy: count for enemy, count in _shares(answer).items() if count}
    attacks = (declare(game, strike.figure, strike.weapon, e, aim_of(answer), count=n) for e, n in shares.items())
    facts = (Fact(game.name(a.target), f"{counted(a.count, 'attack')}, {to_hit_text(game, a)}") for a in attacks)
    return Preview(tuple(facts), figures=tuple(shares))


def _sweep(strike: Strike, game: Fever, answer: Answer) -> Rule[None]:
    figure, arm = strike.figure, fighter(game, strike.figure).kit.arms[strike.weapon]
    for enemy, count in _shares(answer).items():
        if count and enemy in opponents(game, figure):
            yield from volley(game, declare(game, figure, arm.label, enemy, aim_of(answer), count=count))
    yield from finish_use(game, figure, arm, arm.terms())


def parting_attack(game: Fever, figure: str, target: str) -> Rule[None]:
    arms = _worth_choosing(game, figure)
    weapon = max(arms, key=partial(typical_worth, fighter(game, figure))).label

    def attack_in(game: Fever, answer: Answer) -> Attack:
        return declare(game, figure, str(answer.values.get("weapon", weapon)), target, aim_of(answer), count=1)

    def preview(game: Fever, answer: Answer) -> Preview:
        return replace(attack_preview(game, attack_in(game, answer)), odds_on="")

    fields = (Pick("weapon", "With", _items(arms), weapon), AIM)
    option = Option("strike", "Attack", fields[len(arms) == 1 :], preview=preview, icon="melee")
    prompt = f"{game.name(figure)} gets a parting attack on {game.name(target)}."
    answer = yield Choice("parting", prompt, game.side(figure), figure, (option,), Answer("strike"), routine=True)
    attack = attack_in(game, answer)
    yield from volley(game, attack)
    yield from finish_use(game, figure, attack.arm, attack.terms)
