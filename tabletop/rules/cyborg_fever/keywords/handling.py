"""Keywords for how a weapon is held and swung."""

from tabletop.rules.core import Rule
from tabletop.rules.cyborg_fever.kit import Arm, changed
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import Changes, Keyword, Terms, Use


class Lightweight(Keyword):
    """Free to draw or stow. A gun loses nothing for its user having moved."""

    name = "Lightweight"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"free_draw": True, "steady": True}


class HandAndAHalf(Keyword):
    """+1 Initiative in two hands."""

    name = "Hand-and-a-Half"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"hands": 2, "initiative": terms.initiative + use.two_hands}


class TwoHanded(Keyword):
    """In one hand a gun can't fire, and a melee weapon loses its bonuses and strikes at Initiative 1."""

    name, for_vehicles = "Two-Handed", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        wants = {"hands": 2, "least_hands": 2}
        if use.two_hands:
            return wants
        clumsy = {"strength": None, "dexterity": None, "initiative": 1, "charges": False}
        return wants | (clumsy if terms.melee else {"usable": False})


class Paired(Keyword):
    """If every weapon used is Paired, the second costs no attacks."""

    name = "Paired"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"paired": True}


class WristMounted(Keyword):
    """Leaves its hand free for another weapon."""

    name = "Wrist-Mounted"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"on_wrist": True}


class Unwieldy(Keyword):
    """A charge doesn't raise its Initiative."""

    name, for_vehicles = "Unwieldy", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"charges": False}


class Sweep(Keyword):
    """Its attacks can be shared among several opponents."""

    name, against_vehicles = "Sweep", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"sweeps": True}


class MeasuredStrike(Keyword):
    """One attack at most."""

    name = "Measured Strike"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"most_attacks": 1}


class OneUse(Keyword):
    """Works once in each encounter."""

    name = "One-Use"

    def after_use(self, game: Fever, figure: str, arm: Arm) -> Rule[None]:
        sheet = game.sheets[figure]
        if arm.index is None:
            game.edit_sheet(figure, spent=(*sheet.spent, arm.label))
        elif sheet.weapons[arm.index].state == "carried":
            game.edit_sheet(figure, weapons=changed(sheet.weapons, arm.index, hands=(), state="spent"))
        yield from ()
