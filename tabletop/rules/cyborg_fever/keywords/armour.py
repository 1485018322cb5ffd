"""Keywords on armour."""

from tabletop.rules.cyborg_fever.terms import Changes, Keyword, Terms, Use, Worn


class Cumbersome(Keyword):
    """The wearer can't dodge."""

    name, on = "Cumbersome", ("armour",)

    def wear(self, worn: Worn) -> Changes:
        return {"dodges": False}


class PoweredArmour(Keyword):
    """A heavy load brings no penalty."""

    name, on = "Powered Armour", ("armour",)

    def wear(self, worn: Worn) -> Changes:
        return {"bears_load": True}


class HeavyPlating(Keyword):
    """This piece rolls a failed save again."""

    name, on = "Heavy Plating", ("armour",)

    def wear(self, worn: Worn) -> Changes:
        return {"rerolls_saves": True}


class CloseCombatGear(Keyword):
    """Unarmed attacks have AP 10, and +2 STR and DEX."""

    name, on = "Close Combat Gear", ("armour",)

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"ap": 10, "strength": 2, "dexterity": 2} if terms.unarmed else {}


class HeavyWeaponPlatform(Keyword):
    """The wearer shoots as if standing still."""

    name, on = "Heavy Weapon Platform", ("armour",)

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"moved": False}


class OpticalGear(Keyword):
    """Simple works as a Cybernetic Eye Overlay, and Full as a Cybernetic Eye, on top of any fitted."""

    name, on, takes = "Optical Gear", ("armour",), ("Simple", "Full")

    def wear(self, worn: Worn) -> Changes:
        return {"augments": (*worn.augments, "Cybernetic Eye" if self.grade == "Full" else "Cybernetic Eye Overlay")}


class Block(Keyword):
    """Its user can block a Layered Chain Blade."""

    name, on = "Block", ("armour", "weapon")

    def wear(self, worn: Worn) -> Changes:
        return {"guards": True}

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"guards": True}
