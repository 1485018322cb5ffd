"""What outlasts a game: lasting injuries, and games missed."""

from dataclasses import replace

from tabletop.rules.ashes.damage import Damage
from tabletop.rules.ashes.sheet import Ashes, Injury, Sheet, Turn, Weapon
from tabletop.rules.ashes.wording import injury_line
from tabletop.rules.core import (
    Rule,
    total,
)

WORSE: dict[Injury, int] = {"injured": 0, "downed": 10, "incapacitated": 25}


def is_fit(sheet: Sheet) -> bool:
    return not (sheet.dead or sheet.misses)


def rested(sheet: Sheet) -> Sheet:
    """Without anything that lasts only for a game."""
    return replace(
        sheet, marked=Damage(), injury="stable", stunned=False, effects=(), turn=Turn(),
        armour=tuple(replace(plate, worn=0) for plate in sheet.armour),
        weapons=tuple(Weapon(weapon.name) for weapon in sheet.weapons),
    )  # fmt: skip


def a_game_later(sheet: Sheet) -> Sheet:
    return replace(rested(sheet), misses=max(sheet.misses - 1, 0))


def aftermath(game: Ashes) -> Rule[None]:
    hurt = {figure: sheet.injury for figure, sheet in game.sheets.items() if sheet.injury != "stable" and is_fit(sheet)}
    for figure, sheet in list(game.sheets.items()):
        game.set_sheet(figure, a_game_later(sheet))
    if hurt:
        game.say("Lasting injuries", "A house table. They matter only if the side is kept as a party.", "heading")
    for figure, injury in hurt.items():
        why = f"{game.name(figure)} was {injury}{f': adds {WORSE[injury]}' * bool(WORSE[injury])}"
        rolled = WORSE[injury] + (yield from total(1, 100, figure, "for a lasting injury", why=why))
        table = game.armoury.lasting_injuries
        if name := max((n for n in table if table[n].least <= rolled), key=lambda n: table[n].least, default=""):
            suffer(game, figure, name)
        else:
            game.say(f"{game.name(figure)} recovers fully.", tone="good")


def suffer(game: Ashes, figure: str, name: str) -> None:
    sheet, entry = game.sheets[figure], game.armoury.lasting_injuries[name]
    game.edit_sheet(
        figure, lasting=(*sheet.lasting, name), misses=max(sheet.misses, entry.misses), dead=sheet.dead or entry.dies
    )
    fate = f"dies: {name}" if entry.dies else f"has a lasting injury: {name} ({injury_line(entry)})"
    game.say(f"{game.name(figure)} {fate}.", tone="bad")


def cure(game: Ashes, figure: str, name: str) -> None:
    lasting = list(game.sheets[figure].lasting)
    lasting.remove(name)
    entries = [game.armoury.lasting_injuries[other] for other in lasting]
    misses = min(game.sheets[figure].misses, max((entry.misses for entry in entries), default=0))
    game.edit_sheet(figure, lasting=tuple(lasting), misses=misses, dead=any(entry.dies for entry in entries))
    game.say(f"{game.name(figure)} is rid of a lasting injury: {name}.", tone="good")
