"""Between missions: what a squad keeps, and building and re-arming its characters."""

from collections import Counter
from dataclasses import replace
from functools import partial

from tabletop.rules.core import (
    Answer,
    Choice,
    Fact,
    Item,
    Option,
    Pick,
    Preview,
    Rule,
    Text,
    decide,
)
from tabletop.rules.core.armoury import recruit
from tabletop.rules.core.camping import (
    dismiss,
    dismissal_preview,
    join,
    name_refusal,
    party_members,
    room_refusal,
    stock_name,
)
from tabletop.rules.dies_irae.actions.auspex import clear_blips
from tabletop.rules.dies_irae.armoury import IraeProfile
from tabletop.rules.dies_irae.kit import refitted, restored
from tabletop.rules.dies_irae.outfitting import STATS, outfit, outfit_fields, outfit_preview, outfit_refusal
from tabletop.rules.dies_irae.sheet import Irae, Sheet
from tabletop.rules.dies_irae.wording import item_line


def aftermath(game: Irae) -> Rule[None]:
    """Heroic Points, standard ammunition and knives come back. Wounds, gifts and spent mission gear carry over."""
    for figure, sheet in list(game.sheets.items()):
        # Every mission starts with standard ammunition loaded. A special magazine is kept if it wasn't fired from.
        used = Counter(sheet.magazines_used) - Counter(load.rounds for load in sheet.loads if not load.fired)
        loads = tuple(load for load in sheet.loads if load.weapon in game.armoury.grenades)
        fresh = replace(sheet.lapsed(), points_left=sheet.most_points, loads=loads, owed=0, shelter=None)
        game.set_sheet(figure, replace(fresh, magazines_used=tuple(used.elements()), events=(), defects_at=0))
    yield from ()


def restage(game: Irae) -> None:
    past = max(game.round - 1, 0)
    for figure, sheet in list(game.sheets.items()):
        events = tuple(event.model_copy(update={"round": max(event.round - past, 1)}) for event in sheet.events)
        game.set_sheet(figure, replace(sheet.lapsed(), owed=0, events=events))
    for side in game.setup.by_name:
        clear_blips(game, side)


def _outfit_option(game: Irae, id: str, label: str, sheet: Sheet) -> Option:
    return Option(
        id, label, outfit_fields(game, sheet), None, partial(outfit_refusal, sheet), partial(outfit_preview, sheet),
        hint="Weights are in brackets. Mission gear is what the GM issues, and doesn't count.", icon="gear",
    )  # fmt: skip


def camp(game: Irae, side: str) -> Rule[None]:
    members = [game.tokens[figure] for figure in party_members(game)]
    profiles = tuple(
        Item(name, f"{name} (house)" if profile.house else name, ", ".join(profile.wargear + profile.mission_gear))
        for name, profile in game.armoury.profiles.items()
    )
    new = (
        Text("name", "Name", longest=60),
        Text("owner", "Player", longest=60),
        Pick.first("profile", "Profile", profiles),
    )
    who = (Pick.first("figure", "Member", (Item(token.id, token.name) for token in members)),)
    options = [
        Option("recruit", "New character", new, partial(_recruit, side), name_refusal, _profile_preview,
               room_refusal(game), "Start from a profile; its wargear and stats come next.", icon="plus"),
        Option("rest", "Rest and resupply", rule=_rest, icon="medic",
               hint="Casualties recover, Wounds heal, and grenades and magazines are replaced (house rule)."),
        Option("dismiss", "Dismiss", who, lambda game, answer: dismiss(game, answer.text("figure"), "squad"), None,
               partial(dismissal_preview, "figure", band="squad"), "The squad is empty." * (not members), icon="trash"),
    ]  # fmt: skip
    for token in members:
        option = _outfit_option(game, f"outfit {token.id}", token.name, game.sheets[token.id])
        options.append(replace(option, rule=partial(outfit, token.id), group="Wargear and stats"))
    yield from decide(game, Choice("camp", "Between missions", side, "", tuple(options), Answer("rest")))


def _profile_preview(game: Irae, answer: Answer) -> Preview:
    profile = game.armoury.profiles[answer.text("profile")]
    stats = (Fact(IraeProfile.model_fields[key].title or key, str(getattr(profile, key))) for key in STATS)
    return Preview(
        (*stats, *(Fact(n, hint=item_line(game.armoury, n)) for n in profile.wargear + profile.mission_gear))
    )


def _recruit(side: str, game: Irae, answer: Answer) -> Rule[None]:
    new = recruit(game, answer.text("profile"))
    name = answer.text("name") or stock_name(game, new.profile)
    options = (_outfit_option(game, "enlist", "Wargear and stats", new.sheet), Option("cancel", "Cancel", icon="close"))
    chosen: Answer = yield Choice("outfit", f"Equip {name}", side, "", options, Answer("enlist"))
    if chosen.option == "enlist":
        equipped = replace(new, sheet=refitted(new.sheet, **chosen.values))
        join(game, side, name, equipped, answer.text("owner"), "squad")


def _rest(game: Irae, answer: Answer) -> None:
    for figure, sheet in list(game.sheets.items()):
        game.set_sheet(figure, restored(sheet))
    game.say("The squad is rested and resupplied.", tone="good")
