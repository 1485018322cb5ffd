"""Shops, repairs and money."""

import math
from dataclasses import replace

from tabletop.rules.core import Answer, Dice, Fact, Item, Number, Option, Pick, Preview, Rule
from tabletop.rules.cyborg_fever.camp.inventories import split_owner
from tabletop.rules.cyborg_fever.camp.party import (
    SECTIONS,
    deal,
    draw,
    edit_party,
    gear_item,
    members,
    party_of,
    section_of,
    wares,
)
from tabletop.rules.cyborg_fever.kit import changed, without
from tabletop.rules.cyborg_fever.names import QUALITIES, SPENT, graded
from tabletop.rules.cyborg_fever.outfitting import way_of
from tabletop.rules.cyborg_fever.sheet import Equipment, Fever
from tabletop.rules.cyborg_fever.wording import item_line

TIER_NAMES = ("I", "II", "III")
QUALITY = Pick(
    "quality",
    "Quality",
    tuple(
        Item(name, f"{name} (+{price})" if name else "Standard", f"+{gain} to AP and each listed stat." * bool(gain))
        for name, (gain, price) in QUALITIES.items()
    ),
    "",
)
CLOSED = "Find a shop first."


def _share(game: Fever, name: str, share: float) -> int:
    return math.ceil(game.armoury.price(name) * share)


def options(game: Fever) -> list[Option]:
    armoury, shelves, rates = game.armoury, game.flow.shelves, game.armoury.shops

    def on_sale(names: list[str]) -> Pick:
        labels = (f"{name} (tier {TIER_NAMES[armoury.gear[name].tier - 1]}): {armoury.price(name)}" for name in names)
        return Pick.first(
            "item", "Item", (gear_item(armoury, n, label) for n, label in zip(names, labels, strict=True))
        )

    buying = [
        deal(
            f"buy {section}", f"Buy {title.lower()}",
            (on_sale([n for n in shelves if section_of(armoury, n) == section]),
             *[QUALITY] * (section in ("ranged", "melee"))),
            _buy, "Sold out." if shelves else CLOSED, "plus", "It goes to the party's store.",
        )
        for section, title in (SECTIONS | {"equipment": "Equipment"}).items()
    ]  # fmt: skip
    selling = (gear_item(armoury, n, f"{n}: {_share(game, n, rates.resale_share)}") for n in party_of(game).store)
    damaged = (
        Item(f"{f}:{i}", f"{game.name(f)}: {way_of(armoury, a)}, for {_share(game, a.name, rates.repair_share)}")
        for f in members(game)
        for i, a in enumerate(game.sheets[f].augments)
        if a.damaged
    )
    anything = (name for bare in armoury.gear for name in (graded(bare) if bare in armoury.weapons else [bare]))
    services = [
        deal("sell", "Sell", (Pick.first("item", "Item", selling),), _sell, "The store is empty.", "minus"),
        deal(
            "repair",
            "Repair an augment",
            (Pick.first("item", "Augment", damaged),),
            _repair,
            "None is damaged.",
            "gear",
        ),
        deal("recharge", f"Recharge equipment ({_recharging(game)})", (), _recharge, "", "reload"),
    ]
    if not _spent(game):
        services[-1].refusal = "Nothing is spent."
    for service in services:
        service.refusal = service.refusal if shelves else CLOSED
    return [
        Option("shop", "Find a shop", (), _stock, hint="Rolls a fresh stock for each section.", icon="dice"),
        *(replace(option, preview=_bill) for option in buying),
        *services,
        deal("money", "Gain or pay money", (Number("amount", "Amount (less than 0 to pay)", -(10**6), 10**6, 200),),
             _money, "", "star", "Rewards, bribes and the like."),
        deal("find", "Gain an item", (Pick.first("item", "Item", (Item(name, name) for name in anything)),), _find, "",
             "star", "Loot or a gift that the GM awards."),
    ]  # fmt: skip


def _stock(game: Fever, answer: Answer) -> Rule[None]:
    shelves = []
    for section, title in SECTIONS.items():
        for tier, dice in enumerate(game.armoury.shops.stock, 1):
            what = f"tier {TIER_NAMES[tier - 1]} {title.lower()}"
            count = yield from Dice.parse(dice).roll("", f"for the number of {what}", why=dice)
            shelves += yield from draw(wares(game.armoury, section, tier), count, "", f"for {what}")
    equipment = [name for name, entry in game.armoury.equipment.items() if entry.sold]
    game.edit_flow(shelves=(*shelves, *equipment))
    game.say("The party finds a shop.", ", ".join(shelves), "good")


def _ordered(answer: Answer) -> str:
    return f"{answer.values.get('quality', '')} {answer.text('item')}".strip()


def _bill(game: Fever, answer: Answer) -> Preview:
    name = _ordered(answer)
    price, money = game.armoury.price(name), party_of(game).money
    cost = Fact("Price", f"{price}, of the party's {money}", "good" if price <= money else "bad")
    return Preview((Fact(name, item_line(game.armoury, name)), cost))


def _buy(game: Fever, answer: Answer) -> None:
    ware, name, shelves = answer.text("item"), _ordered(answer), game.flow.shelves
    edit_party(game, -game.armoury.price(name), [name])
    if ware not in game.armoury.equipment:  # which never runs out
        game.edit_flow(shelves=without(shelves, shelves.index(ware)))
    game.say(f"The party buys the {name} for {game.armoury.price(name)}.")


def _sell(game: Fever, answer: Answer) -> None:
    name = answer.text("item")
    price = _share(game, name, game.armoury.shops.resale_share)
    edit_party(game, price, remove=name)
    game.say(f"The party sells the {name} for {price}.")


def _repair(game: Fever, answer: Answer) -> None:
    figure, index = split_owner(game, answer.text("item"))
    sheet = game.sheets[figure]
    augment = sheet.augments[int(index)]
    edit_party(game, -_share(game, augment.name, game.armoury.shops.repair_share))
    limb = augment.part if game.armoury.augments[augment.name].prosthetic else None
    lost = tuple(part for part in sheet.lost if part != limb)
    game.edit_sheet(figure, augments=changed(sheet.augments, int(index), damaged=False), lost=lost)
    game.say(f"{game.name(figure)}'s {augment.name} is repaired.", tone="good")


def _spent_in_store(game: Fever) -> list[str]:
    return [name for name in party_of(game).store if name.startswith(SPENT) and name not in game.armoury.gear]


def _spent(game: Fever) -> list[str]:
    carried = [item.name for figure in members(game) for item in game.sheets[figure].equipment if item.spent]
    return carried + _spent_in_store(game)


def _recharging(game: Fever) -> int:
    return sum(_share(game, name, game.armoury.shops.recharge_share) for name in _spent(game))


def _recharge(game: Fever, answer: Answer) -> None:
    edit_party(game, -_recharging(game))
    for name in _spent_in_store(game):
        edit_party(game, add=[name.removeprefix(SPENT)], remove=name)
    for figure in members(game):
        game.edit_sheet(figure, equipment=tuple(Equipment(item.name) for item in game.sheets[figure].equipment))
    game.say("All Reusable equipment is recharged.", tone="good")


def _money(game: Fever, answer: Answer) -> None:
    amount = answer.whole("amount")
    edit_party(game, amount)
    game.say(f"The party {'pays' if amount < 0 else 'gains'} {abs(amount)}.")


def _find(game: Fever, answer: Answer) -> None:
    edit_party(game, add=[answer.text("item")])
    game.say(f"The party gains the {answer.text('item')}.")
