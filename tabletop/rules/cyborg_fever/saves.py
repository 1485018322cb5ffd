"""What one hit does to a person, from where it lands, through cover and armour, to the injury."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabletop.board import Sight
from tabletop.board.kinds import CoverClass
from tabletop.rules.core import Answer, Choice, Dice, Option, Rule, Ruling, Spared, passes, total
from tabletop.rules.cyborg_fever.body import D12, PARTS, VITALS, Part
from tabletop.rules.cyborg_fever.fighter import Fighter, fighter
from tabletop.rules.cyborg_fever.injuries import Wounding, bands, injure, shock, suffer
from tabletop.rules.cyborg_fever.kit import Plate
from tabletop.rules.cyborg_fever.rolls import rerolling_ones
from tabletop.rules.cyborg_fever.secrets import kept_from_view
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import NO_DICE, Terms, added

TORSO_BONUS = 2
HUGE_DAMAGE = 20  # what a hit that deals Lethal injuries outright counts as, for the timer
COVER_SAVES = {"none": 7, "6+": 6, "5+": 5, "4+": 4, "3+": 3, "2+": 2, "automatic": 1}
WHOLLY = 0.999
BARE_HIT = Terms(False, False, 0, None, None, 1, 0, False)  # from something that is no weapon


@dataclass(frozen=True, slots=True)
class Cover:
    save: str = "none"
    share: float = 0.0
    material: str = ""

    def __str__(self) -> str:
        return f"{self.percent} behind {self.material} cover" if self.material else "in the open"

    @property
    def percent(self) -> str:
        """With a decimal where rounding would name the next band."""
        exact = self.share * 100 + 1e-4
        short = round(exact) % 25 == 0 and exact < round(exact) < 100
        return f"{int(exact * 10) / 10:g}%" if short else f"{self.share:.0%}"

    @property
    def stops(self) -> float:
        return (7 - COVER_SAVES[self.save]) / 6


NO_COVER = Cover()


def cover_from(game: Fever, sight: Sight, bystanders: Sequence[str], *, blast: bool = False) -> Cover:
    """The save for this much of the target hidden, behind the material that hides most of it."""
    share = sight.covered
    if share < 0.005:
        return NO_COVER
    shares: dict[CoverClass, float] = {"hard": 0.0, "light": 0.0, "soft": 0.0}
    for piece, hidden in sight.pieces.items():
        shares[game.field.board.by_id[piece].cover] += hidden
    for place, hidden in sight.bystanders.items():
        shares["hard" if game.sheets[bystanders[place]].hull else "light"] += hidden
    material = max(shares, key=lambda name: round(min(shares[name], share), 6))
    column = 4 if blast and share >= WHOLLY else min(3, int(share * 4 + 1e-6))
    return Cover(game.armoury.cover[material][column - 1] if column else "none", share, material)


def rule_on_cover(target: str, measured: Cover) -> Rule[Cover]:
    save: str = yield Ruling(target, "the cover save", measured.save, tuple(COVER_SAVES))
    return measured if save == measured.save else Cover(save, measured.share, measured.material or "ruled")


@dataclass(frozen=True, slots=True)
class Blow:
    by: str  # who rolls the damage
    terms: Terms
    ap: int | None  # None allows no armour save
    part: Part | None = None
    cover: Cover = NO_COVER
    stray: bool = False
    generic: bool = True  # everyone knows its AP
    shock: Dice = NO_DICE  # besides the weapon's own
    damage: Dice | None = None  # in place of the weapon's own


def penetration(terms: Terms) -> int | None:
    return None if terms.armour == "none" else terms.ap or 0


def locate(by: str, *, stray: bool = False) -> Rule[Part]:
    table = PARTS if stray else D12
    key = "1 head, 2 torso, 3-4 arms, 5-6 legs" if stray else "1 head, 2-4 torso, 5-8 arms, 9-12 legs"
    return table[(yield from total(1, len(table), by, "for the body part", why=key)) - 1]


def land(game: Fever, target: str, blow: Blow) -> Rule[bool]:
    """Whether it got past cover."""
    if game.sheets[target].dead:
        return False
    part = blow.part or (yield from locate(blow.by, stray=blow.stray))
    if (yield from _cover_save(game, target, part, blow.cover)):
        return False
    shock(game, target, (yield from added(blow.terms.shock, blow.shock).roll(blow.by, "for Shock")))
    if not (yield from _armour_save(game, target, part, blow)):
        yield from _damage(game, target, part, blow)
    return True


def _cover_save(game: Fever, target: str, part: Part, cover: Cover) -> Rule[bool]:
    needs = COVER_SAVES[cover.save]
    if needs > 6:
        return False
    why = f"{cover} (house table)"
    if needs > 1 and not (yield from passes(1, 6, needs, target, "a cover save", why=why)):
        return False
    game.tell(Spared(target, "Cover"))
    game.say(f"Cover stops a hit on {game.name(target)}'s {part}.", why if needs <= 1 else "", "good")
    return True


def save_needs(value: int, ap: int) -> int:
    """On a d10: 1 or less can't fail, and 11 or more is no save."""
    return 11 - (value - ap)


def plate_needs(plate: Plate, part: Part, ap: int) -> int:
    return save_needs(plate.entry.AV + TORSO_BONUS * (part == "torso"), ap)


def plate_stops(plate: Plate, part: Part, ap: int) -> float:
    fails = min(max(plate_needs(plate, part, ap) - 1, 0), 10) / 10
    return 1 - fails ** (1 + plate.worn.rerolls_saves)


def best_plate(one: Fighter, part: Part, ap: int) -> Plate | None:
    return max(one.kit.plates[part], key=lambda plate: (plate_stops(plate, part, ap), plate.entry.AV), default=None)


def _armour_save(game: Fever, target: str, part: Part, blow: Blow) -> Rule[bool]:
    one, ap = fighter(game, target), blow.ap
    if ap is None or (plate := best_plate(one, part, ap)) is None:
        return False
    # The piece with the best odds is worth a question only if another has the higher AV.
    stoutest = max(one.kit.plates[part], key=lambda other: other.entry.AV)
    if stoutest.entry.AV > plate.entry.AV and plate_stops(plate, part, ap) < 1:
        pieces = {other.entry.looks_like or other.name: other for other in (stoutest, plate)}
        options = tuple(Option(name, name, icon="shield") for name in pieces)
        prompt, best = f"{game.name(target)}: which armour takes the hit?", Answer(options[-1].id)
        answer = yield Choice("armour", prompt, game.side(target), target, options, best, routine=True)
        plate = pieces[answer.option]
    needs, known = plate_needs(plate, part, ap), plate.entry.looks_like or plate.name
    if needs > 10:
        game.say(f"The hit goes straight through {game.name(target)}'s {known}.")
        return False
    why = f"{plate.name} AV {plate.entry.AV}{', torso +2' * (part == 'torso')}, against AP {ap}"
    owners = [target] * bool(plate.entry.looks_like) + [blow.by] * (not blow.generic)
    saved, privacy = needs <= 1, kept_from_view(game, *owners)
    for purpose in ("an armour save", "the armour save again")[: 1 + plate.worn.rerolls_saves]:
        saved = saved or bool((yield from passes(1, 10, needs, target, purpose, why=why, **privacy)))
    if saved:
        game.tell(Spared(target, "Armour"))
        detail = f"{why}: it can't fail" if needs <= 1 and not (owners and game.setup.secrets) else ""
        game.say(f"{game.name(target)}'s {known} stops a hit on the {part}.", detail, "good")
    return saved


def _damage(game: Fever, target: str, part: Part, blow: Blow) -> Rule[None]:
    terms = blow.terms
    wounding = Wounding(terms.worst, terms.bleeds, terms.bleed)
    if terms.lethals:
        times = terms.lethals if part in VITALS else 1
        yield from injure(game, target, part, "Lethal", HUGE_DAMAGE, wounding, times)
        return
    dice = blow.damage or Dice(((terms.damage_dice, 6),))
    purpose = f"damage to {game.name(target)}'s {part}"
    why = "" if game.quiet else f"Add {dice.bonus}. " * bool(dice.bonus) + bands(game, target, part)
    if terms.rerolls_ones:
        damage = yield from rerolling_ones(terms.damage_dice, blow.by, purpose, why, target)
    else:
        damage = yield from dice.roll(blow.by, purpose, why=why, secret_of=target)
    yield from suffer(game, target, part, damage, wounding)
