"""Keywords for how a gun fires."""

from tabletop.rules.core import Dice, Fact, Rule, faces
from tabletop.rules.cyborg_fever import vehicle_hits
from tabletop.rules.cyborg_fever.body import ARMS, Part
from tabletop.rules.cyborg_fever.fighter import Score
from tabletop.rules.cyborg_fever.injuries import damage_augment, damage_part
from tabletop.rules.cyborg_fever.kit import Arm, changed
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import Changes, Keyword, Terms, Use


class Heavy(Keyword):
    """Shooting it takes two action points."""

    name, for_vehicles = "Heavy", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"cost": 2}


class RapidFire(Keyword):
    """May shoot again in the same turn."""

    name = "Rapid Fire"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"repeats": True}


class Range(Keyword):
    """Reaches {x} m."""

    name, takes = "Range", "number"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"reach": self.x.bonus}


class SecondaryFireMode(Keyword):
    """Can fire in a second mode, which drops the keywords marked (X)."""

    name = "Secondary Fire Mode"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"modes": True}


class Precision(Keyword):
    """Aiming at a body part costs nothing."""

    name = "Precision"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"aims_freely": True}


class Sniper(Keyword):
    """Its Precision is lost once its user has moved."""

    name, for_vehicles = "Sniper", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"aims_freely": False} if terms.moved else {}


class TwinLinked(Keyword):
    """The attacker rolls again in a defence or sensor roll that it is losing."""

    name = "Twin-linked"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"rerolls_defence": True}


class GunpowderBased(Keyword):
    """A PAI Interface gives no defence against it."""

    name = "Gunpowder-Based"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"predictable": False}


class IgnoresCover(Keyword):
    """Allows no cover save."""

    name = "Ignores Cover"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"cover": False}


class Unstable(Keyword):
    """Used two rounds running, or three times in one, it needs {x}+ on a d6 or burns its user."""

    name, takes = "Unstable", "number"

    @property
    def needs(self) -> int:
        return max(2, self.x.bonus)

    def risks(self, game: Fever, figure: str, arm: Arm) -> list[Fact]:
        burns = Fact(self.name, f"backfires under {self.needs} on a d6", "bad")
        return [burns] * _strained(game, figure, arm, more=1)

    def after_use(self, game: Fever, figure: str, arm: Arm) -> Rule[None]:
        if not _strained(game, figure, arm) or game.sheets[figure].dead:
            return
        why = "Unstable: a failure burns its user, and a 1 destroys it"
        (face,) = yield from faces(1, 6, figure, f"for the overworked {arm.label}", needs=self.needs, why=why)
        if face >= self.needs:
            return
        game.say(f"{game.name(figure)}'s {arm.label} {'blows up' if face == 1 else 'backfires'}.", tone="bad")
        if face == 1:
            _destroy(game, figure, arm)
        dice = Dice(((4 if face == 1 else 2, 6),))
        if game.sheets[figure].hull:
            strength = yield from dice.roll(figure, "for the backfire's STR")
            yield from vehicle_hits.damage(game, figure, figure, Score("The backfire's STR", strength))
            return
        burnt: list[Part] = ["torso", *(part for part in ARMS if part in arm.parts)]
        for part in burnt:
            yield from damage_part(game, figure, part, dice, figure, self.name)


def _strained(game: Fever, figure: str, arm: Arm, more: int = 0) -> bool:
    uses = game.sheets[figure].uses
    return (arm.label, game.round - 1) in uses or uses.count((arm.label, game.round)) + more > 2


def _destroy(game: Fever, figure: str, arm: Arm) -> None:
    if arm.index is not None:
        game.edit_sheet(figure, weapons=changed(game.sheets[figure].weapons, arm.index, hands=(), state="lost"))
    elif arm.augment is not None:
        damage_augment(game, figure, arm.augment)
