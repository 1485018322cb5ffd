"""What every part of camp asks of the party."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tabletop.rules.core import Answer, Field, Item, Option, Party, Pick, Rule
from tabletop.rules.cyborg_fever.armoury import Armoury, Gear
from tabletop.rules.cyborg_fever.kit import without
from tabletop.rules.cyborg_fever.rolls import one_of
from tabletop.rules.cyborg_fever.sheet import Fever
from tabletop.rules.cyborg_fever.wording import item_line
from tabletop.words import capitalised

SECTIONS = {"ranged": "Ranged weapons", "melee": "Melee weapons", "augments": "Augments", "armour": "Armour"}
Change = Callable[[Fever, Answer], None]


def side_of(game: Fever) -> str:
    return game.setup.sides[0].name


def party_of(game: Fever) -> Party:
    return game.parties[side_of(game)]


def edit_party(game: Fever, money: int = 0, add: Iterable[str] = (), remove: str = "") -> None:
    """Raises ValueError if it hasn't the money."""
    party = party_of(game)
    if party.money + money < 0:
        raise ValueError(f"that costs {-money}, and the party has {party.money}")
    store = without(party.store, party.store.index(remove)) if remove else party.store
    game.set_party(side_of(game), replace(party, money=party.money + money, store=(*store, *add)))


def members(game: Fever, *, also_dead: bool = False, awake: bool = False, people: bool = False) -> list[str]:
    return [
        figure
        for figure, sheet in game.sheets.items()
        if game.tokens[figure].presence != "gone"
        and (also_dead or not sheet.dead)
        and not (awake and sheet.unconscious)
        and not ((people or awake) and sheet.hull)
    ]


def who(game: Fever, figures: Iterable[str], id: str = "who", label: str = "Who") -> Pick:
    return Pick.first(id, label, (Item(figure, game.name(figure)) for figure in figures))


def gear_item(armoury: Armoury, name: str, label: str = "", id: str = "") -> Item:
    return Item(id or name, label or name, item_line(armoury, name))


def deal(
    id: str, label: str, fields: tuple[Field, ...], change: Change, lacking: str, icon: str, hint: str = ""
) -> Option:
    """An option whose change raises ValueError if it can't be made. With an empty list it is disabled as `lacking`."""

    def refusal(game: Fever, answer: Answer) -> str:
        try:
            change(game.copy(), answer)
        except ValueError as error:
            return f"{capitalised(str(error))}."
        return ""

    empty = any(isinstance(field, Pick) and not field.items for field in fields)
    return Option(id, label, fields, change, refusal, refusal=lacking * empty, hint=hint, icon=icon)


def section_of(armoury: Armoury, name: str) -> str:
    if name in armoury.weapons:
        return armoury.weapons[name].kind
    return "armour" if name in armoury.armour else "augments" if name in armoury.augments else "equipment"


def wares(armoury: Armoury, section: str, tier: int) -> list[str]:
    gear: dict[str, Gear] = armoury.gear
    return [
        name
        for name, entry in gear.items()
        if entry.sold and entry.tier == tier and section_of(armoury, name) == section
    ]


def draw(names: list[str], count: int, by: str, purpose: str) -> Rule[list[str]]:
    """So many different ones, by dice."""
    left, drawn = list(names), list[str]()
    while len(drawn) < count < len(names):
        drawn.append(left.pop((yield from one_of(left, by, purpose))))
    return drawn if count < len(names) else left
