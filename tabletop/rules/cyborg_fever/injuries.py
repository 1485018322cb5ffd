"""Damage, injuries, bleeding, unconsciousness and death."""

from dataclasses import dataclass, replace

from tabletop.rules.core import Dice, Harmed, Marker, Rule, Spared, passes, total
from tabletop.rules.cyborg_fever.armoury import AugmentEntry
from tabletop.rules.cyborg_fever.body import ARMS, DEBUFFS, TIERS, VITALS, Part, Tier, thresholds, tier_of
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.kit import changed
from tabletop.rules.cyborg_fever.secrets import confide
from tabletop.rules.cyborg_fever.sheet import Augment, Fever, Injury
from tabletop.rules.cyborg_fever.terms import NO_DICE
from tabletop.words import counted

AUGMENT_DAMAGED_ON = {"Major": 5, "Lethal": 3}


@dataclass(frozen=True, slots=True)
class Wounding:
    """How a source of damage wounds."""

    worst: Tier = "Lethal"
    bleeds: bool = True
    bleed: Dice = NO_DICE


PLAIN = Wounding()


def bands(game: Fever, figure: str, part: Part) -> str:
    """What damage to this part must reach. It gives away the toughness."""
    toughness = fighter(game, figure).toughness[part]
    minor, major, lethal = thresholds(toughness)
    return f"Toughness {toughness}: Minor on {minor}, Major on {major}, Lethal on {lethal}"


def damage_part(
    game: Fever, figure: str, part: Part, dice: Dice, by: str, cause: str, wounding: Wounding = PLAIN
) -> Rule[None]:
    """Roll damage that nothing can save."""
    if not game.sheets[figure].dead:
        bonus = f" ({dice})" if dice.bonus else ""
        why = f"{cause}{bonus}. {bands(game, figure, part)}"
        damage = yield from dice.roll(by, f"damage to the {part}", why=why, secret_of=figure, plain=cause)
        yield from suffer(game, figure, part, damage, wounding)


def suffer(game: Fever, figure: str, part: Part, damage: int, wounding: Wounding = PLAIN) -> Rule[None]:
    tier = tier_of(damage, fighter(game, figure).toughness[part])
    if tier is None:
        game.tell(Spared(figure, "Unhurt"))
        game.say(f"{game.name(figure)} shrugs off {max(damage, 0)} damage to the {part}.")
        return
    if TIERS.index(tier) > TIERS.index(wounding.worst):
        game.say(f"This weapon does no more than a {wounding.worst} injury.")
        tier = wounding.worst
    yield from injure(game, figure, part, tier, damage, wounding)


def injure(
    game: Fever, figure: str, part: Part, tier: Tier, damage: int = 0, wounding: Wounding = PLAIN, times: int = 1
) -> Rule[None]:
    before, name = fighter(game, figure), game.name(figure)
    first = len(before.sheet.injuries)
    game.edit_sheet(figure, injuries=before.sheet.injuries + (Injury(part, tier),) * times)
    game.tell(Harmed(figure, f"{tier}: {part}"))
    what = f"a {tier} injury" if times == 1 else f"{times} {tier} injuries"
    game.say(f"{name} takes {what} to the {part}.", tone="bad")
    if fighter(game, figure).lethal_count >= before.threshold:
        kill(game, figure, "of too many grave injuries")
        return
    for index in range(first, first + times):
        injury = yield from _aftereffects(game, figure, Injury(part, tier), wounding)
        injuries = game.sheets[figure].injuries
        game.edit_sheet(figure, injuries=(*injuries[:index], injury, *injuries[index + 1 :]))
        if effects := describe(injury):
            game.say(f"{name}: {effects}.", tone="warning")
        yield from _damage_augments(game, figure, part, tier)
    if tier == "Lethal" and part in VITALS:
        over = max(0, damage - 2 * before.toughness[part])
        for _ in range(times):
            yield from _injury_timer(game, figure, over, before.toughness["torso"])
    elif tier == "Lethal" and part not in before.sheet.lost:
        _lose_limb(game, figure, part)


def _aftereffects(game: Fever, figure: str, injury: Injury, wounding: Wounding) -> Rule[Injury]:
    debuff, one, why = DEBUFFS[injury.part, injury.tier], fighter(game, figure), f"{injury.tier} injury"
    skill = yield from total(debuff.skill_dice, 4, figure, "for lost WS and FS", why=why)
    might = yield from total(debuff.might_dice, 4, figure, "for lost STR and DEX", why=why)
    guard = yield from total(debuff.guard_dice, 4, figure, "for lost defence", why=why)
    metal = any(a.part == injury.part and e.prosthetic and e.kind != "organic" for a, e in _installed(game, figure))
    bleeding = 0
    if one.has_blood and wounding.bleeds and not metal:
        why += f". Bleed adds {wounding.bleed}" if wounding.bleed != NO_DICE else ""
        bleeding = yield from total(1 if injury.tier == "Minor" else 2, 6, figure, "for bleeding", why=why)
        bleeding += max(0, (yield from wounding.bleed.roll(figure, "for more bleeding", why="Bleed")))
    return replace(injury, skill=skill, might=might, guard=guard + debuff.guard, bleeding=bleeding)


def _installed(game: Fever, figure: str) -> list[tuple[Augment, AugmentEntry]]:
    return [(augment, game.armoury.augments[augment.name]) for augment in game.sheets[figure].augments]


def describe(injury: Injury) -> str:
    """What it costs, in words."""
    debuff = DEBUFFS[injury.part, injury.tier]
    scope = " with that arm" if injury.part in ARMS else ""
    effects = (
        injury.skill and f"−{injury.skill} WS and FS{scope}",
        debuff.halves_skill and f"WS and FS halved{scope}",
        injury.might and f"−{injury.might} STR and DEX{scope}",
        debuff.attacks and f"−{counted(debuff.attacks, 'attack')}",
        debuff.metres and f"−{debuff.metres} m",
        injury.guard and f"−{injury.guard} to dodge and block",
        debuff.actions and f"−{counted(debuff.actions, 'action point')}",
        injury.bleeding and f"bleeds {injury.bleeding} a round",
    )
    return ", ".join(effect for effect in effects if isinstance(effect, str))


def _damage_augments(game: Fever, figure: str, part: Part, tier: Tier) -> Rule[None]:
    for index, (augment, entry) in enumerate(_installed(game, figure)):
        if tier in AUGMENT_DAMAGED_ON and augment.part == part and not (augment.damaged or entry.core):
            needs, purpose = AUGMENT_DAMAGED_ON[tier], f"for damage to the {augment.name}"
            why = f"A {tier} injury damages it on {needs}+"
            if (yield from passes(1, 6, needs, figure, purpose, why=why, secret_of=figure, veiled=True)):
                damage_augment(game, figure, index)


def damage_augment(game: Fever, figure: str, index: int) -> None:
    augments = game.sheets[figure].augments
    game.edit_sheet(figure, augments=changed(augments, index, damaged=True))
    if "overdischarge" not in fighter(game, figure).kit.grants:
        game.edit_sheet(figure, overdischarge=0)
    confide(game, figure, f"{game.name(figure)}'s {augments[index].name} is damaged, and stops working.")


def _lose_limb(game: Fever, figure: str, part: Part) -> None:
    one, name = fighter(game, figure), game.name(figure)
    weapons = one.sheet.weapons
    game.say(f"{name} loses the {part}.", tone="bad")
    for arm in one.kit.carried:
        if part in arm.parts and arm.index is not None:
            weapons = changed(weapons, arm.index, hands=(), state="dropped")
            at = game.body(figure).position
            game.set_marker(Marker(game.fresh_id("dropped weapon"), arm.label, at, "blade", figure, arm.label))
            game.say(f"{name} drops the {arm.label}.")
    game.edit_sheet(figure, lost=(*one.sheet.lost, part), weapons=weapons)


def _injury_timer(game: Fever, figure: str, over: int, torso: int) -> Rule[None]:
    why = f"Plus {over} damage past Lethal, less torso toughness {torso}"
    rounds = (yield from total(2, 6, figure, "for rounds unconscious", why=why, secret_of=figure)) + over - torso
    if rounds <= 0:
        if not game.sheets[figure].unconscious:
            game.say(f"{game.name(figure)} stays conscious.", tone="good")
        return
    if game.sheets[figure].species == "synthetic":
        rounds += yield from total(1, 4, figure, "for more rounds", why="A synthetic is slow to restart")
    knock_out(game, figure, rounds)


def knock_out(game: Fever, figure: str, rounds: int) -> None:
    one, name = fighter(game, figure), game.name(figure)
    sheet, reserve = one.sheet, one.sheet.reserve
    if reserve is None and one.has_blood:
        hurt = [one.toughness[part] for part in dict.fromkeys(injury.part for injury in sheet.injuries)]
        reserve = one.blood_total + (sum(hurt) // len(hurt) if hurt else 0)
    since, rounds = sheet.out_since if sheet.out_for else game.round, sheet.out_for + rounds
    game.edit_sheet(figure, unconscious=True, out_for=rounds, out_since=since, reserve=reserve, overdischarge=0)
    if not game.tokens[figure].out:
        game.take_out(figure, "unconscious")
        game.set_prone(figure, True)
    text = f"{name} is unconscious for {counted(rounds, 'round')}."
    game.say(text, "", "bad", game.privy(figure), f"{name} is unconscious.")


def wake_if_able(game: Fever, figure: str) -> None:
    one = fighter(game, figure)
    if one.sheet.unconscious and not one.sheet.dead and one.sheet.out_for <= 0 and one.blood >= 0:
        game.edit_sheet(figure, unconscious=False, out_for=0)
        if game.tokens[figure].out == "unconscious":
            game.edit_token(figure, out="")
            game.set_prone(figure, False)
        game.say(f"{game.name(figure)} comes round.", tone="good")


def kill(game: Fever, figure: str, how: str) -> None:
    """`how` reads after "dies"."""
    on_board = game.tokens[figure].on_table
    game.edit_sheet(figure, dead=True, unconscious=False, out_for=0, overdischarge=0, aboard="")
    game.take_out(figure, "dead", "fallen" if on_board else None if game.setup.camp else "gone")
    game.set_prone(figure, True)
    game.say(f"{game.name(figure)} dies {how}.", tone="bad")


def kill_outright(game: Fever, figure: str, how: str) -> None:
    """With no injury to show for it."""
    game.tell(Harmed(figure, "Dead"))
    kill(game, figure, how)


def bleed(game: Fever, figure: str) -> Rule[None]:
    """One round's loss of blood."""
    one, name = fighter(game, figure), game.name(figure)
    if not (loss := one.blood_loss):
        return
    left = one.blood - loss
    faints = left <= 0 and (one.blood > 0 or not one.sheet.unconscious)
    left = 0 if faints else left
    game.edit_sheet(figure, blood=left)
    text = f"{name} loses {loss} blood"
    state = f"{left} of {one.blood_total} left" if left >= 0 else f"{-left} into the deep reserve"
    game.say(f"{text}: {state}.", "", "warning", game.privy(figure), f"{text}.")
    if faints:
        rate = sum(one.bleeding.values())
        rolled = yield from total(2, 6, figure, "for rounds unconscious", why=f"Bled out: plus the rate, {rate}")
        knock_out(game, figure, rolled + rate)
    elif one.sheet.reserve is not None and left <= -one.sheet.reserve:
        kill(game, figure, "of blood loss")


def seal(game: Fever, figure: str, part: Part, amount: int | None = None) -> None:
    """Cut one part's bleeding, or stop it."""
    rate = fighter(game, figure).bleeding.get(part, 0)
    cut = left = rate if amount is None else min(amount, rate)
    injuries = []
    for injury in game.sheets[figure].injuries:
        stopped = min(left, injury.bleeding) if injury.part == part else 0
        left -= stopped
        injuries.append(replace(injury, bleeding=injury.bleeding - stopped))
    game.edit_sheet(figure, injuries=tuple(injuries))
    result = "stops bleeding" if cut == rate else f"now bleeds {rate - cut} a round"
    game.say(f"{game.name(figure)}'s {part} {result}.", tone="good")


def shock(game: Fever, figure: str, amount: int) -> None:
    if amount > 0 and not game.sheets[figure].dead:
        game.edit_sheet(figure, shocks=(*game.sheets[figure].shocks, (amount, game.round + 1)))
        game.say(f"{game.name(figure)} is shocked: −{amount} WS and FS through next round.", tone="warning")
