"""Effects that last: gaining them, resolving them in their phase, and their wearing off."""

from dataclasses import replace

from tabletop.rules.ashes.armoury import Phase, read_damage
from tabletop.rules.ashes.character import bonus, effects_on
from tabletop.rules.ashes.checks import test
from tabletop.rules.ashes.harm import mark
from tabletop.rules.ashes.sheet import Ashes, Effect
from tabletop.rules.core import Rule


def gain_effect(game: Ashes, figure: str, name: str) -> None:
    """One that it already has starts afresh."""
    others = (effect for effect in game.sheets[figure].effects if effect.name != name)
    game.edit_sheet(figure, effects=(*others, Effect(name, rounds=game.armoury.effects[name].rounds)))
    game.say(f"{game.name(figure)} comes under an effect: {name}.", tone="warning")


def lose_effect(game: Ashes, figure: str, effect: Effect) -> None:
    effects = list(game.sheets[figure].effects)
    effects.remove(effect)
    game.edit_sheet(figure, effects=tuple(effects))
    game.say(f"An effect on {game.name(figure)} ends: {effect.name or effect.modifier}.", tone="info")


def resolve_effects(game: Ashes, figure: str, phase: Phase) -> Rule[None]:
    for name, entry in effects_on(game, game.sheets[figure]).items():
        if entry.phase != phase:
            continue
        if entry.ends_on and (yield from test(game, figure, entry.ends_on, f"against {name}")) > 0:
            for effect in [effect for effect in game.sheets[figure].effects if effect.name == name]:
                lose_effect(game, figure, effect)
        elif damage := read_damage(entry.damage, bonus(game, game.sheets[figure], "STR")):
            mark(game, figure, damage, name)


def age_effects(game: Ashes, figure: str) -> None:
    for effect in [effect for effect in game.sheets[figure].effects if effect.rounds == 1]:
        lose_effect(game, figure, effect)
    if effects := game.sheets[figure].effects:
        game.edit_sheet(figure, effects=tuple(replace(e, rounds=max(e.rounds - 1, 0)) for e in effects))
