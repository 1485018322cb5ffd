"""Keywords for what a hit does."""

from functools import partial

from tabletop.rules.core import Answer, Choice, Option, Preview, Rule
from tabletop.rules.core.moving import push_preview
from tabletop.rules.cyborg_fever.attack import Attack, Volley
from tabletop.rules.cyborg_fever.defence import defend
from tabletop.rules.cyborg_fever.fighter import inches
from tabletop.rules.cyborg_fever.knocks import knock_back
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.terms import Changes, Keyword, Terms, Use, added


class LayeredChainBlade(Keyword):
    """Allows no armour save. Only another, or gear with Block, can block it."""

    name = "Layered Chain Blade"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"armour": "none", "needs_guard": True, "guards": True}


class PlasmaWeapon(Keyword):
    """5d6 damage with 1s rolled again, and no armour save. Can be dodged, never blocked. Blasts at AP 50."""

    name = "Plasma Weapon"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        changes = {"offers": ("dodge",), "bars": (*terms.bars, "block"), "damage_dice": 5, "rerolls_ones": True}
        if use.against == "person":
            changes |= {"armour": "none", "blast_ap": 50}
        if use.by_vehicle or use.against != "person":
            changes["ap"] = 100 if terms.ap is None else terms.ap
            if not terms.lists_strength and (use.against != "person" or not terms.melee):
                changes["strength"] = 60
        return changes


class Laser(Keyword):
    """Beats every defence, but never does more than a Minor injury."""

    name, against_vehicles = "Laser", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"bars": ("dodge", "block"), "worst": "Minor"}


class Mastercraft(Keyword):
    """One more d6 of damage."""

    name = "Mastercraft"

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"damage_dice": terms.damage_dice + 1}


class Bleed(Keyword):
    """Each injury bleeds {x} more."""

    name, takes, against_vehicles = "Bleed", "dice", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"bleed": self.x}


class Cauterization(Keyword):
    """Its injuries don't bleed."""

    name, against_vehicles = "Cauterization", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"bleeds": False}


class Shock(Keyword):
    """Each hit past cover takes {x} off WS and FS through next round, even if armour saves."""

    name, takes, against_vehicles = "Shock", "dice", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"shock": added(terms.shock, self.x)}


class ThunderingStrike(Keyword):
    """After a hit, may knock the target back {x} m. Hitting anything on the way hurts."""

    name, takes, against_vehicles = "Thundering Strike", "dice", False

    def adjust(self, terms: Terms, use: Use) -> Changes:
        return {"push": self.x}

    def after_volley(self, game: Fever, attack: Attack, volley: Volley) -> Rule[None]:
        by, target = attack.by, attack.target
        if not volley.hits or game.tokens[target].presence != "board" or game.tokens[by].out:
            return
        preview = partial(self._preview, by, target)
        options = (
            Option("push", f"Knock back {self.x} m", preview=preview, hint=self.text, icon="hammer"),
            Option("hold", "Don't push", icon="close"),
        )
        _, struck = game.field.knockback(target, game.body(by).position[:2], inches(game, self.x.mean))
        best = Answer("hold" if struck and game.are_allies(by, struck) else "push")
        prompt = f"Thundering Strike: does {game.name(by)} knock {game.name(target)} back?"
        answer = yield Choice("thundering strike", prompt, game.side(by), by, options, best, routine=True)
        if answer.option != "push":
            return
        game.say(f"{game.name(by)} tries to knock {game.name(target)} back.", self.name, "info")
        if not (yield from defend(game, attack, target, volley.guard)):
            distance = yield from self.x.roll(by, "for the push", why="Metres")
            yield from knock_back(game, by, target, game.body(by).position[:2], distance)

    def _preview(self, by: str, target: str, game: Fever, answer: Answer) -> Preview:
        return push_preview(game, target, game.body(by).position[:2], inches(game, self.x.most))
