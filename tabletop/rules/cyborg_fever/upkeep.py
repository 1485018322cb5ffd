"""The start of a round: heat, blood and exhaustion; and its end."""

from tabletop.rules.core import Dice, Rule, total
from tabletop.rules.cyborg_fever.armoury import HeatBand
from tabletop.rules.cyborg_fever.engagement import locked_with
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.injuries import Wounding, bleed, damage_augment, damage_part, wake_if_able
from tabletop.rules.cyborg_fever.rolls import one_of
from tabletop.rules.cyborg_fever.secrets import confide
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.vehicles import edit_hull

RECOVERY = 2  # exhaustion a round


def present(game: Fever) -> list[str]:
    """Everyone alive at the scene."""
    here = ("board", "fallen", "carried")
    return [t.id for t in game.tokens.values() if t.presence in here and not game.sheets[t.id].dead]


def upkeep(game: Fever, figure: str) -> Rule[None]:
    sheet = game.sheets[figure]
    if sheet.hull:
        return
    # Only these ask whether it is locked, which takes measuring.
    locked = bool((sheet.species == "synthetic" or sheet.exhaustion) and locked_with(game, figure))
    yield from _heat(game, figure, locked)
    if not game.sheets[figure].dead:
        yield from bleed(game, figure)
    if sheet.exhaustion and not locked:
        game.edit_sheet(figure, exhaustion=max(0, sheet.exhaustion - RECOVERY))


def fever_effects(bands: list[HeatBand]) -> str:
    costs = {"skill": "WS and FS", "might": "STR and DEX", "movement": "m", "actions": "action point"}
    totals = {label: sum(getattr(band, key) for band in bands) for key, label in costs.items()}
    return ", ".join(f"−{amount} {label}" for label, amount in totals.items() if amount)


def _heat(game: Fever, figure: str, locked: bool) -> Rule[None]:
    sheet, name = game.sheets[figure], game.name(figure)
    synthetic, privately = sheet.species == "synthetic", {"secret_of": figure, "veiled": True}
    if sheet.heat:
        why = f"Adds heat {sheet.heat} (house table)"
        rolled = yield from total(1, 10 if synthetic else 6, figure, "for cyborg fever", why=why, **privately)
        game.edit_sheet(figure, fever=rolled + sheet.heat)
        bands = fighter(game, figure).bands
        confide(game, figure, f"{name}'s fever is {rolled + sheet.heat}: {fever_effects(bands) or 'no effect'}.")
        for band in bands:
            yield from _burn(game, figure, band)
    one = fighter(game, figure)
    gain = one.heat_made - one.cooling
    if synthetic and locked:
        gain += yield from total(1, 4, figure, "for heat", why="A synthetic Locked in Combat")
    heat = max(0, sheet.heat + (gain if game.settings.heat_cools else max(0, gain)))
    if heat != sheet.heat:
        game.edit_sheet(figure, heat=heat)
        confide(game, figure, f"{name}'s heat {'rises' if heat > sheet.heat else 'falls'} to {heat}.")


def _burn(game: Fever, figure: str, band: HeatBand) -> Rule[None]:
    augments, entries = game.sheets[figure].augments, game.armoury.augments
    hot = [i for i, a in enumerate(augments) if entries[a.name].heat and not (a.damaged or entries[a.name].core)]
    if band.damages_augment and hot:
        names, purpose = [augments[i].name for i in hot], "for the augment that burns out"
        damage_augment(game, figure, hot[(yield from one_of(names, figure, purpose, secret_of=figure, veiled=True))])
    if band.torso_damage != "0":
        dice, cause = Dice.parse(band.torso_damage), "Cyborg fever (house table)"
        yield from damage_part(game, figure, "torso", dice, figure, cause, Wounding(bleeds=False))


def wind_down(game: Fever, figure: str) -> None:
    """What runs out as a round ends."""
    sheet, now = game.sheets[figure], game.round
    if sheet.moved is not None or sheet.charged or sheet.fever or sheet.shocks or sheet.uses:
        shocks = tuple(shock for shock in sheet.shocks if shock[1] > now)
        uses = tuple(use for use in sheet.uses if use[1] == now)
        game.edit_sheet(figure, moved=None, charged=False, fever=0, shocks=shocks, uses=uses)
    if sheet.hull and 0 < sheet.hull.shaken_until <= now:
        edit_hull(game, figure, shaken_until=0)
    if sheet.unconscious:
        if sheet.out_for and sheet.out_since != now:
            game.edit_sheet(figure, out_for=sheet.out_for - 1)
        wake_if_able(game, figure)
