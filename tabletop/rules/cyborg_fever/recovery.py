"""After the fight: what passes by itself, what a safe zone mends, and loot."""

from dataclasses import replace

from tabletop.rules.core import Party, Rule
from tabletop.rules.cyborg_fever.armoury import Armoury
from tabletop.rules.cyborg_fever.outfitting import belongings
from tabletop.rules.cyborg_fever.sheet import Fever, Flow, Sheet


def after_encounter(sheet: Sheet) -> Sheet:
    """Wounds, lost blood and damaged augments stay. Whoever is below no blood sleeps on."""
    kept = (weapon for weapon in sheet.weapons if sheet.hull or weapon.state != "lost")
    return replace(
        sheet,
        weapons=tuple(weapon if weapon.state == "lost" else replace(weapon, state="carried") for weapon in kept),
        hull=sheet.hull and replace(sheet.hull, shields_lost=0, shaken_until=0),
        unconscious=sheet.unconscious and (sheet.blood or 0) < 0,
        out_for=0, out_since=0, exhaustion=0, shocks=(), heat=0, fever=0, overdischarge=0, moved=None,
        charged=False, uses=(), spent=(), aboard="", estimates=(),
    )  # fmt: skip


def healed(armoury: Armoury, sheet: Sheet) -> Sheet:
    """As a safe zone leaves it. A lost limb comes back only as a prosthetic in working order."""
    if sheet.hull:
        hull = replace(sheet.hull, durability_lost=0, drive_hits=0, shields_lost=0, shaken_until=0)
        return replace(sheet, hull=hull, weapons=tuple(replace(weapon, state="carried") for weapon in sheet.weapons))
    whole = [a.part for a in sheet.augments if armoury.augments[a.name].prosthetic and not a.damaged]
    lost = tuple(part for part in sheet.lost if part not in whole)
    return replace(sheet, injuries=(), lost=lost, blood=None, reserve=None, unconscious=False, out_for=0)


def aftermath(game: Fever) -> Rule[None]:
    _loot(game)
    for figure, sheet in list(game.sheets.items()):
        game.set_sheet(figure, after_encounter(sheet))
    for marker in game.markers:
        game.remove_marker(marker.id)
    game.set_flow(Flow())
    yield from ()


def restage(game: Fever) -> None:
    """The round in progress becomes the first, and is played again from its start."""
    past = max(0, game.round - 1)
    for figure, sheet in list(game.sheets.items()):
        hull = sheet.hull and replace(sheet.hull, shaken_until=max(0, sheet.hull.shaken_until - past))
        shocks = tuple((amount, last - past) for amount, last in sheet.shocks if last > past)
        game.edit_sheet(figure, hull=hull, shocks=shocks, out_since=0, fever=0, moved=None, charged=False, uses=())


def _loot(game: Fever) -> None:
    """Winners who hold the field strip the fallen. A rival party's living members keep what is theirs."""
    outcome = game.progress.outcome
    holders = [side for side in (outcome.winners if outcome else ()) if game.standing(side)]
    if not holders or any(game.standing(foe) for foe in game.setup.foes[holders[0]]):
        return
    side = next((side for side in holders if side in game.parties), holders[0])
    items, money = list[str](), 0
    for token in list(game.tokens.values()):
        sheet = game.sheets[token.id]
        fallen = token.out and token.on_table and token.side in game.setup.foes[side]
        if fallen and not sheet.hull and (sheet.dead or token.side not in game.parties):
            items, money = items + belongings(sheet), money + sheet.money
            game.edit_sheet(token.id, weapons=(), armour=(), equipment=(), money=0)
    if items or money:
        party = game.parties.get(side, Party(side))
        game.set_party(side, replace(party, money=party.money + money, store=(*party.store, *items)))
        haul = " and ".join([f"{money} money"] * bool(money) + ["some gear"] * bool(items))
        game.say(f"{side} loots {haul} from the fallen.", ", ".join(items), "good")
