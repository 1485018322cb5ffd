"""Dodging and blocking."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tabletop.rules.core import Answer, Choice, Fact, Item, Option, Pick, Preview, Rule, Spared, faces
from tabletop.rules.core.display import signed
from tabletop.rules.cyborg_fever.fighter import Fighter, Score, fighter
from tabletop.rules.cyborg_fever.kit import Arm
from tabletop.rules.cyborg_fever.secrets import as_known
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import Terms
from tabletop.words import counted, percent

STAT_FOR = {"dodge": "DEX", "block": "STR"}


@dataclass(frozen=True, slots=True)
class Source:
    """Whose weapon a hit comes from."""

    by: str
    arm: Arm
    terms: Terms


class Guard(NamedTuple):
    way: str
    weapon: str


def refusals(one: Fighter, terms: Terms) -> dict[str, str]:
    """Why it can't dodge, and why it can't block; empty where it can."""
    foreseen = "ranged defence" in one.kit.grants and terms.predictable
    open_to_it = terms.melee or foreseen or one.settings.ranged_defence == "open"
    why = dict.fromkeys(STAT_FOR, "")
    for way in why:
        if one.sheet.unconscious or one.hull:
            why[way] = "It can't defend itself."
        elif way in terms.bars:
            why[way] = f"There is no way to {way} this weapon."
        elif not (open_to_it or way in terms.offers):
            why[way] = f"It can't {way} a shot."
        elif way == "dodge" and not one.kit.worn.dodges:
            why[way] = "Its armour is Cumbersome."
        elif way == "block" and terms.needs_guard and not one.kit.guards:
            why[way] = "Blocking a chain blade takes another, or gear with Block."
    return why


def holds(lead: int) -> float:
    """The chance that a defender this far ahead wins or ties on opposed d20s."""
    gap = min(abs(lead + 0.5) + 0.5, 20)
    upset = (20 - gap) * (21 - gap) / 800
    return 1 - upset if lead >= 0 else upset


def chance_text(chance: float, terms: Terms) -> str:
    return percent(chance) + " before the re-roll" * terms.rerolls_defence


def best_guards(one: Fighter, attacker: Fighter, arm: Arm, terms: Terms) -> dict[Guard, float]:
    """For each way open to it, the best weapon to use and the chance of success."""
    found = {}
    for way, refusal in refusals(one, terms).items():
        if not refusal:
            value, blade = max(((one.guard(way, b).value, b) for b in one.kit.blades), key=lambda pair: pair[0])
            found[Guard(way, blade.label)] = holds(value - attacker.force(STAT_FOR[way], arm, terms).value)
    return found


def choose_guard(game: Fever, attack: Source, target: str, hits: int) -> Rule[Guard | None]:
    one, known = fighter(game, target), as_known(game, attack.by, target)
    arm = known.kit.arms.get(attack.arm.label, attack.arm)
    chances = best_guards(one, known, arm, attack.terms) if not game.tokens[target].out else {}
    if len(chances) < 2:
        return next(iter(chances), None)
    options = []
    for guard, chance in chances.items():
        way, bonus = guard.way, signed(one.guard(guard.way, one.kit.arms[guard.weapon]).value)
        hint = f"With the {guard.weapon}: opposed d20s, adding {STAT_FOR[way]}. Each success brings exhaustion."
        label = way.capitalize() + ("" if game.setup.secrets else f" ({bonus}, {percent(chance)})")
        preview, icon = partial(_preview, attack, target, guard), "fall-back" if way == "dodge" else "shield"
        options.append(Option(way, label, preview=preview, hint=hint, icon=icon))
    best = max(chances, key=chances.__getitem__)
    if len(one.kit.blades) > 2:
        ways = Pick("way", "Defence", tuple(Item(way, way.capitalize()) for way in STAT_FOR), best.way)
        weapons = Pick("weapon", "With", tuple(Item(arm.label, arm.label) for arm in one.kit.blades), best.weapon)
        preview = partial(_preview, attack, target, best)
        options.append(Option("other", "With another weapon", (ways, weapons), preview=preview, icon="swap"))
    options.append(Option("take", "Don't defend", hint="Trust to armour, and gain no exhaustion.", icon="close"))
    prompt = f"{game.name(target)} faces {counted(hits, 'hit')} from {game.name(attack.by)}'s {attack.arm.label}."
    answer = yield Choice("defend", prompt, game.side(target), target, tuple(options), Answer(best.way), routine=True)
    return _picked(answer) or next((guard for guard in chances if guard.way == answer.option), None)


def _picked(answer: Answer) -> Guard | None:
    return Guard(answer.text("way"), answer.text("weapon")) if "way" in answer else None


def _preview(attack: Source, target: str, guard: Guard, game: Fever, answer: Answer) -> Preview:
    one, attacker = fighter(game, target), fighter(game, attack.by)
    if one.sheet.veiled:
        return Preview()
    way, weapon = _picked(answer) or guard
    own = one.guard(way, one.kit.arms[weapon])
    facts = [Fact(own.name, str(own.base)), *own.modifiers, Fact("Rolls", f"d20 {signed(own.value)}")]
    if not attacker.sheet.veiled:
        force = attacker.force(STAT_FOR[way], attack.arm, attack.terms).value
        chance = chance_text(holds(own.value - force), attack.terms)
        facts += [Fact("Against", f"d20 {signed(force)}"), Fact(f"Chance to {way} a hit", chance, "good")]
    return Preview(tuple(facts))


def opposed(game: Fever, attack: Source, force: Score, target: str, guard: Score, purpose: str) -> Rule[bool]:
    """Whether the defender wins or ties, on a d20 each."""
    by, rerolls = attack.by, attack.terms.rerolls_defence
    why = "" if game.quiet else f"Adds {force}"
    (theirs,) = yield from faces(1, 20, by, f"against the {purpose}", why=why, secret_of=by)
    why = "" if game.quiet else f"Adds {guard}"
    if game.setup.secrets and not game.quiet:
        # The number needed would tell each side the other's stat.
        why += ". Must match the attacker's total"
        (own,) = yield from faces(1, 20, target, f"a {purpose}", why=why, secret_of=target)
    else:
        needs, why = theirs + force.value - guard.value, f"{why}. Must match {theirs + force.value}"
        reads = "faces" if rerolls else "passes"
        (own,) = yield from faces(1, 20, target, f"a {purpose}", needs=max(needs, 1), why=why, reads=reads)
    if rerolls and own + guard.value >= theirs + force.value:
        why = attack.terms.because["rerolls_defence"]
        (theirs,) = yield from faces(1, 20, by, f"against the {purpose} again", why=why)
    return own + guard.value >= theirs + force.value


def defend(game: Fever, attack: Source, target: str, guard: Guard | None) -> Rule[bool]:
    """Whether one hit is dodged or blocked."""
    if guard is None or game.tokens[target].out:
        return False
    one, name = fighter(game, target), game.name(target)
    blade = one.kit.arms[guard.weapon]
    own = one.guard(guard.way, blade if blade.ready else one.kit.blades[-1])
    force = fighter(game, attack.by).force(STAT_FOR[guard.way], attack.arm, attack.terms)
    if not (yield from opposed(game, attack, force, target, own, guard.way)):
        game.say(f"{name} fails to {guard.way}.")
        return False
    game.edit_sheet(target, exhaustion=one.sheet.exhaustion + 1)
    game.tell(Spared(target, "Dodged" if guard.way == "dodge" else "Blocked"))
    game.say(f"{name} {guard.way}s.", f"Exhaustion {one.sheet.exhaustion + 1}: each point is −2 STR and DEX", "good")
    return True
