"""What the player sees of an attack before making it."""

from collections.abc import Sequence
from dataclasses import replace

from tabletop.rules.core import BODY, Answer, Diagram, Fact, Item, Pick, Preview, Region
from tabletop.rules.core.display import signed
from tabletop.rules.core.moving import push_preview
from tabletop.rules.cyborg_fever.attack import Attack, hit_needs, skill_of
from tabletop.rules.cyborg_fever.body import PARTS, Part
from tabletop.rules.cyborg_fever.defence import best_guards, chance_text, holds
from tabletop.rules.cyborg_fever.fighter import fighter, inches
from tabletop.rules.cyborg_fever.saves import BARE_HIT, best_plate, penetration, plate_needs, save_needs
from tabletop.rules.cyborg_fever.sheet import Fever, Hull
from tabletop.rules.cyborg_fever.terms import NO_DICE, Terms
from tabletop.rules.cyborg_fever.wording import parts_line
from tabletop.words import phrases

CANT_HIT = "can't hit"
ANYWHERE = "anywhere"
AIM = Pick(
    "aim",
    "Aim",
    (
        Item(ANYWHERE, "Anywhere", "A d12 picks the part."),
        *(Item(part, part.capitalize(), "Halves WS or FS, unless the weapon has Precision.") for part in PARTS),
    ),
    ANYWHERE,
    Diagram("", tuple(Region(part, part.capitalize(), BODY[part]) for part in PARTS)),
)


def aim_field(game: Fever, targets: Sequence[str]) -> tuple[Pick, ...]:
    """A vehicle has no parts to aim at."""
    return (AIM,) * (not targets or any(not game.sheets[target].hull for target in targets))


def aims_at(game: Fever, target: str) -> tuple[dict[str, str], ...]:
    """The values of the aim field that a bot weighs."""
    return ({},) if game.sheets[target].hull else ({}, {"aim": "head"}, {"aim": "torso"})


def aim_of(answer: Answer) -> Part | None:
    return next((part for part in PARTS if part == answer.values.get("aim")), None)


def _save(needs: int) -> str:
    return "none" if needs > 10 else "can't fail" if needs <= 1 else f"{needs}+ on a d10"


def _vehicle_facts(game: Fever, attack: Attack, hull: Hull, ap: int) -> list[Fact]:
    if attack.terms.annihilates:
        return [Fact("Any hit", "destroys it", "good")]

    def layer(name: str, value: int) -> Fact:
        held = 1 if ap <= value else 11
        needs = held if attack.terms.armour == "compared" else save_needs(value, ap)
        return Fact(f"{name} AV {value} against AP {ap}", _save(needs), "good" if needs > 10 else "bad")

    victim, strength = fighter(game, attack.target), fighter(game, attack.by).force("STR", attack.arm, attack.terms)
    roll = f"d20 {signed(strength.value - victim.durability)}"
    hint = f"STR {strength.value}, less DRB {'perhaps ' * victim.sheet.veiled}{victim.durability}"
    facts = [layer("Hull", hull.AV), Fact("On the damage table", roll, hint=hint)]
    if hull.shields > hull.shields_lost:
        chance = holds(hull.SAB - fighter(game, attack.by).force("DEX", attack.arm, attack.terms).value)
        facts[:0] = [Fact("Shields come up", chance_text(chance, attack.terms), "bad"), layer("Shield", hull.shield_AV)]
    return facts


def _armour_facts(game: Fever, attack: Attack) -> list[Fact]:
    victim, ap = fighter(game, attack.target), penetration(attack.terms)
    if attack.terms.annihilates and not victim.hull:
        return []
    if ap is None:
        return [Fact("Armour save", "none", "good", attack.terms.because.get("armour", ""))]
    if victim.hull:
        return _vehicle_facts(game, attack, victim.hull, ap)
    saves: dict[str, list[str]] = {}
    for part in (attack.aim,) if attack.aim else PARTS:
        plate = best_plate(victim, part, ap)
        needs = plate_needs(plate, part, ap) if plate else 11
        twice = ", twice" if plate and plate.worn.rerolls_saves and 1 < needs <= 10 else ""
        saves.setdefault(_save(needs) + twice, []).append(part)
    facts = []
    for save, parts in saves.items():
        where = parts_line(tuple(parts))
        label = "Armour save" if len(parts) == len(PARTS) else f"Armour: {where}"
        facts += [Fact(label, save, "bad" if save != "none" else "good")]
    return facts


def _harm_facts(terms: Terms) -> list[Fact]:
    """Where a hit on a person does anything but the usual."""
    if terms.annihilates:
        return [Fact("Any hit", "kills", "good")]
    damage = phrases(f"{terms.damage_dice}d6", terms.rerolls_ones and "1s again")
    damage = "a limb, or Lethal injuries" if terms.lethals else damage
    effects = (
        damage != f"{BARE_HIT.damage_dice}d6" and damage,
        terms.worst != "Lethal" and f"{terms.worst} at worst",
        terms.shock != NO_DICE and f"Shock {terms.shock}",
        "no bleeding" if not terms.bleeds else terms.bleed != NO_DICE and f"bleeds {terms.bleed} more",
    )
    return [Fact("Damage", phrases(*effects), "info")] * any(effects)


def to_hit_text(game: Fever, attack: Attack) -> str:
    if attack.terms.annihilates and not game.sheets[attack.target].hull:
        return "no roll"
    needs = hit_needs(skill_of(game, attack))
    return f"{needs}+ on a d20" if needs <= 20 and attack.count else CANT_HIT


def attack_preview(game: Fever, attack: Attack, between: tuple[Fact, ...] = ()) -> Preview:
    """`between` goes after the hit roll and defence, where cover comes in the sequence."""
    one, victim, terms = fighter(game, attack.by), fighter(game, attack.target), attack.terms
    skill = skill_of(game, attack)
    needs, to_hit = hit_needs(skill), to_hit_text(game, attack)
    facts = [
        Fact(skill.name, str(skill.base)),
        *skill.modifiers,
        Fact("Attacks", str(attack.count)),
        Fact("To hit", to_hit, "bad" if to_hit == CANT_HIT else "good" if needs <= 11 else "warning"),
    ]
    for (way, _), chance in best_guards(victim, one, attack.arm, terms).items():
        facts.append(Fact(f"May {way}", "perhaps " * victim.sheet.veiled + chance_text(chance, terms), "bad"))
    facts += [*between, *_armour_facts(game, attack), *(() if victim.hull else _harm_facts(terms))]
    facts += [*keyword.risks(game, attack.by, attack.arm) for keyword in terms.keywords]
    if victim.sheet.veiled:
        facts.append(Fact("Its stats are hidden", "odds are a guess", "info"))
    preview = Preview()
    if terms.push != NO_DICE:
        origin = game.body(attack.by).position[:2]
        preview = push_preview(game, attack.target, origin, inches(game, terms.push.most))
        facts.append(Fact("Thundering Strike", preview.traces[0].label, "warning"))
    futile = to_hit == CANT_HIT and not terms.acts_on_a_miss
    return replace(preview, facts=tuple(facts), odds_on=attack.target, warning="No roll can hit." * futile)
