"""Heroic actions. Each costs a point and no action, and lasts until its side's next turn."""

from functools import lru_cache, partial

from tabletop.rules.core import Answer, Option
from tabletop.rules.dies_irae.actions.menu import Menu, edit_turn
from tabletop.rules.dies_irae.harm import KILLING
from tabletop.rules.dies_irae.sheet import Heroic, Irae

HEROICS: dict[Heroic, str] = {
    "Courage Under Fire": "Nothing can wound it.",
    "Take The Fight To Them": "Twice the Initiative, for actions and for who strikes first.",
    "Perfect Shot": "Every shot hits without a roll. Grenades still roll.",
    "Expert Aim": "Shots that fail to wound roll once more.",
    "Killing Shot": "Shots that wound do four times the wounds.",
    "Deadly Swing": "Every melee attack hits without a roll.",
    "Expert Strike": "Melee hits that fail to wound roll once more.",
    "Killing Blow": "Melee hits that wound do four times the wounds.",
}
IN_BRIEF: dict[Heroic, str] = {
    "Perfect Shot": "all hit", "Expert Aim": "re-roll", "Killing Shot": f"×{KILLING}",
    "Deadly Swing": "all hit", "Expert Strike": "re-roll", "Killing Blow": f"×{KILLING}",
}  # fmt: skip
# Once a model's actions are spent, these are the ones that players come back for.
LAST_WORD: tuple[Heroic, ...] = ("Courage Under Fire", "Take The Fight To Them")


def options(game: Irae, menu: Menu) -> tuple[Option, ...]:
    sheet = menu.sheet
    return _options(menu.figure, sheet.heroics, sheet.points_left > 0, menu.spent) if sheet.most_points else ()


@lru_cache(256)
def _options(figure: str, in_force: tuple[Heroic, ...], able: bool, spent: bool) -> tuple[Option, ...]:
    return tuple(
        Option(
            name, name, rule=partial(_call, name, figure), icon="star", cost=IN_BRIEF.get(name, ""),
            group="" if spent and name in LAST_WORD else "Heroic actions",
            refusal="It is already in force." if name in in_force else "" if able else "No Heroic Points are left.",
            hint=f"{effect} One Heroic Point and no action; it lasts until this side's next turn.",
        )
        for name, effect in HEROICS.items()
    )  # fmt: skip


def _call(name: Heroic, figure: str, game: Irae, answer: Answer) -> None:
    sheet = game.sheets[figure]
    game.edit_sheet(figure, heroics=(*sheet.heroics, name), points_left=sheet.points_left - 1)
    edit_turn(game, begun=True)
    game.say(f"{game.name(figure)} calls on {name}.", HEROICS[name], "good")
