"""Moving things between the party's store and its members."""

from dataclasses import replace

from tabletop.rules.core import Answer, Choice, Item, Option, Pick, Rule, decide
from tabletop.rules.cyborg_fever.actions.hands import hold_option
from tabletop.rules.cyborg_fever.camp.party import deal, edit_party, gear_item, members, party_of, side_of, who
from tabletop.rules.cyborg_fever.kit import gripped, holding, kit_of, without
from tabletop.rules.cyborg_fever.names import SPENT
from tabletop.rules.cyborg_fever.outfitting import belongings, check_load, given, way_of, ways_to_fit
from tabletop.rules.cyborg_fever.sheet import Fever, Sheet

OPTICS = Pick("stat", "Improve", (Item("FS", "Firearm Skill"), Item("PRC", "Perception")), "FS")


def options(game: Fever) -> list[Option]:
    armoury, store, living = game.armoury, party_of(game).store, members(game)
    people = members(game, people=True)
    loose = (gear_item(armoury, name) for name in store if name not in armoury.augments)
    missing = {*game.sheets[figure].lost for figure in people}
    augments = (
        gear_item(armoury, name, way, way)
        for name in store
        if name in armoury.augments
        for way, _ in sorted(ways_to_fit(armoury, name).items(), key=lambda way: way[1].part not in missing)
    )
    carried = (
        gear_item(armoury, name, f"{game.name(figure)}: {name}", f"{figure}:{name}")
        for figure in members(game, also_dead=True)
        for name in belongings(game.sheets[figure])
    )
    fitted = (
        gear_item(armoury, augment.name, f"{game.name(figure)}: {way_of(armoury, augment)}", f"{figure}:{index}")
        for figure in people
        for index, augment in enumerate(game.sheets[figure].augments)
    )
    armed = [figure for figure in people if game.sheets[figure].weapons]
    sighted = [figure for figure in people if kit_of(armoury, game.sheets[figure]).worn.augments]
    return [
        deal("give", "Take from the store", (who(game, living), Pick.first("item", "Item", loose)), _give,
             "It takes a member, and gear in the store.", "left"),
        deal("store", "Put in the store", (Pick.first("item", "Item", carried),), _store,
             "Nobody has any gear.", "right"),
        Option("hands", "Choose what is in hand", (who(game, armed),), _hands, icon="swap",
               refusal="" if armed else "Nobody has a weapon."),
        deal("fit", "Fit an augment", (who(game, people), Pick.first("item", "Augment", augments)), _give,
             "It takes a member, and an augment in the store.", "cyborg"),
        deal("unfit", "Remove an augment", (Pick.first("item", "Augment", fitted),), _unfit, "Nobody has one.", "minus",
             "It goes to the store, unless it is damaged. Removing a prosthetic leaves no limb."),
        deal("optics", "Tune simple optics", (who(game, sighted), OPTICS), _tune, "Nobody wears Optical Gear.", "eye"),
    ]  # fmt: skip


def _settle(game: Fever, figure: str, sheet: Sheet) -> None:
    try:
        check_load(game.armoury, game.settings, sheet)
    except ValueError as error:
        raise ValueError(f"too heavy for {game.name(figure)}: {error}") from None
    game.set_sheet(figure, sheet)


def _give(game: Fever, answer: Answer) -> None:
    figure, name, armoury = answer.text("who"), answer.text("item"), game.armoury
    sheet = given(armoury, game.sheets[figure], name)
    if len(sheet.weapons) > len(game.sheets[figure].weapons) and not sheet.hull:
        # A new weapon goes into a free hand.
        kit = kit_of(armoury, sheet)
        grips = gripped(kit, [*(arm for arm in kit.carried if arm.ready), kit.carried[-1]])
        sheet = replace(sheet, weapons=holding(sheet, kit, grips))
    _settle(game, figure, sheet)
    edit_party(game, remove=name if name in party_of(game).store else name.rpartition(" (")[0])
    game.say(f"{game.name(figure)} gets the {name}.")


def _store(game: Fever, answer: Answer) -> None:
    figure, name = split_owner(game, answer.text("item"))
    sheet = game.sheets[figure]
    names = {
        "weapons": [weapon.name * (weapon.state != "lost") for weapon in sheet.weapons],
        "armour": list(sheet.armour),
        "equipment": [SPENT * item.spent + item.name for item in sheet.equipment],
    }
    key = next(key for key, listed in names.items() if name in listed)
    game.edit_sheet(figure, **{key: without(getattr(sheet, key), names[key].index(name))})
    edit_party(game, add=[name])
    game.say(f"{game.name(figure)}'s {name} goes into the store.")


def split_owner(game: Fever, id: str) -> tuple[str, str]:
    """An item id of the form "figure:thing". Either half may hold a colon of its own."""
    figure = max((figure for figure in game.tokens if id.startswith(f"{figure}:")), key=len)
    return figure, id[len(figure) + 1 :]


def _hands(game: Fever, answer: Answer) -> Rule[None]:
    figure = answer.text("who")
    options = (hold_option(game, figure), Option("back", "Leave as it is", icon="left"))
    prompt = f"What does {game.name(figure)} start an encounter holding?"
    yield from decide(game, Choice("hands", prompt, side_of(game), figure, options, Answer("back")))


def _unfit(game: Fever, answer: Answer) -> None:
    figure, index = split_owner(game, answer.text("item"))
    sheet = game.sheets[figure]
    augment = sheet.augments[int(index)]
    sheet = replace(sheet, augments=without(sheet.augments, int(index)))
    if game.armoury.augments[augment.name].prosthetic and augment.part and augment.part not in sheet.lost:
        sheet = replace(sheet, lost=(*sheet.lost, augment.part))
    kit = kit_of(game.armoury, sheet)
    grips = {arm.label: arm.hands for arm in kit.carried if arm.ready}
    _settle(game, figure, replace(sheet, weapons=holding(sheet, kit, grips)))
    edit_party(game, add=[augment.name] * (not augment.damaged))
    game.say(f"{game.name(figure)}'s {augment.name} is removed{', and scrapped' * augment.damaged}.")


def _tune(game: Fever, answer: Answer) -> None:
    game.edit_sheet(answer.text("who"), optics=answer.text("stat"))
    game.say(f"{game.name(answer.text('who'))}'s optics now improve {answer.text('stat')}.")
