"""Keywords for explosives, and for the guns of vehicles and starships."""

from tabletop.board import Point3
from tabletop.rules.core import Dice, Rule
from tabletop.rules.cyborg_fever.attack import Attack, Volley
from tabletop.rules.cyborg_fever.blasts import Blast, explode
from tabletop.rules.cyborg_fever.injuries import shock
from tabletop.rules.cyborg_fever.kit import Arm
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import Changes, Keyword, Terms, Use, added

SHOCK_OF_A_HIT, SHOCK_OF_A_MISS = 30, 20


class VeryLargeWeapon(Keyword):
    """On a person: a limb lost, or {x} Lethal injuries; no cover; Shock 30, or 20 from a miss."""

    name, takes, against_vehicles = "Very Large Weapon", "number", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"lethals": self.x.bonus, "cover": False, "shock": added(terms.shock, Dice(bonus=SHOCK_OF_A_HIT))}

    def after_volley(self, game: Fever, attack: Attack, volley: Volley) -> Rule[None]:
        shock(game, attack.target, SHOCK_OF_A_MISS * (attack.count - volley.hits))
        yield from ()


class StarshipWeapon(Keyword):
    """Kills people unrolled, and destroys any lesser vehicle hit. Against a starship, AP must exceed AV."""

    name = "Starship Weapon"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"armour": "compared"} if use.against == "starship" else {"annihilates": True, "cover": False}


class Explodes(Keyword):
    """Everyone within {x} m takes two hits; within half that, three hits, Shock and a push."""

    name, takes = "Explodes", "dice"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"blast": self.x}

    def after_volley(self, game: Fever, attack: Attack, volley: Volley) -> Rule[None]:
        if volley.hits or game.settings.blast_on_miss:
            at = game.body(attack.target).position
            yield from explode(game, Blast(attack.by, attack.arm, at, attack.target, attack.secondary))

    def set_off(self, game: Fever, by: str, arm: Arm, at: Point3) -> Rule[None]:
        yield from explode(game, Blast(by, arm, at))


class Grenade(Keyword):
    """Thrown at any point in sight, with no roll to hit."""

    name = "Grenade"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"delivery": "throw"}


class RemoteDetonation(Keyword):
    """Placed beside its user, and set off later from any distance with Interact."""

    name = "Remote Detonation"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"delivery": "place"}
