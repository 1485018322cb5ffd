"""Building and keeping a party."""

from functools import partial

from tabletop.rules.ashes.armoury import STATS, AshesProfile
from tabletop.rules.ashes.building import character_form, form_preview, form_refusal, rebuilt, sheet_from, summary
from tabletop.rules.ashes.campaign import a_game_later, cure
from tabletop.rules.ashes.sheet import Ashes, Sheet
from tabletop.rules.core import (
    Answer,
    Choice,
    Fact,
    FigureField,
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
from tabletop.rules.core.profiles import Recruit

ICONS = ("soldier", "rifle", "pistol", "blade", "sniper", "heavy", "grenadier", "medic", "leader", "brute", "civilian")


def camp(game: Ashes, side: str) -> Rule[None]:
    members, blank = party_members(game), sheet_from(game.armoury, game.settings, AshesProfile())
    member, name = FigureField("member", "Member", members), Text("name", "Name", longest=60)
    nobody, full = "The party has no members." * (not members), room_refusal(game)
    profiles = tuple(Item(key, key, profile.note) for key, profile in game.armoury.profiles.items())
    icon = Pick("token", "Token", tuple(Item(one, one.capitalize()) for one in ICONS), ICONS[0])
    injuries = tuple(
        Item(f"{figure} {injury}", f"{game.name(figure)}: {injury}")
        for figure in members
        for injury in dict.fromkeys(game.sheets[figure].lasting)
    )
    options = (
        Option(
            "recruit", "Recruit from a profile", (name, Pick.first("profile", "Profile", profiles)),
            partial(_recruit, side), name_refusal, _profile_preview, full, "The profiles are house content.",
            icon="plus", group="New members",
        ),
        Option(
            "build", "Build a character", (name, icon, *character_form(game, blank)), partial(_build, side, blank),
            lambda game, answer: name_refusal(game, answer) or form_refusal(blank, game, answer),
            partial(form_preview, blank), full, "The rules set no price on anything, so agree a total with your group.",
            icon="edit", group="New members",
        ),
        Option(
            "change", "Change a member", (member,), _change, refusal=nobody, icon="gear", group="The party",
            hint="Its name, characteristics, weapons, armour and traits.",
        ),
        Option(
            "treat", "Treat a lasting injury", (Pick.first("injury", "Injury", injuries),),
            lambda game, answer: cure(game, *answer.text("injury").split(" ", 1)), icon="medic", group="The party",
            refusal="" if injuries else "Nobody has one.", hint="No rule heals one: this is for when your GM says so.",
        ),
        Option(
            "rest", "Let a game go by", rule=_rest, icon="pause", group="The party",
            hint="Those who must miss a game have missed one. Playing an encounter without them does the same.",
        ),
        Option(
            "dismiss", "Dismiss a member", (member,), lambda game, answer: dismiss(game, answer.text("member")),
            preview=partial(dismissal_preview, "member"), refusal=nobody, icon="trash", group="The party",
        ),
    )  # fmt: skip
    default = Answer("rest" if full else "recruit")
    yield from decide(game, Choice("camp", f"{side}, between encounters", side, "", options, default))


def _recruit(side: str, game: Ashes, answer: Answer) -> None:
    new = recruit(game, answer.text("profile"))
    join(game, side, answer.text("name") or stock_name(game, new.profile), new)


def _profile_preview(game: Ashes, answer: Answer) -> Preview:
    profile = game.armoury.profiles[answer.text("profile")]
    stats = tuple(Fact(stat, str(getattr(profile, stat))) for stat in STATS)
    armour = Fact("Armour: head/torso/limbs", f"{profile.armour.head}/{profile.armour.torso}/{profile.armour.limbs}")
    return Preview((*stats, armour, *summary(game, sheet_from(game.armoury, game.settings, profile))))


def _build(side: str, blank: Sheet, game: Ashes, answer: Answer) -> None:
    new = Recruit(rebuilt(game, blank, answer), AshesProfile().body(), answer.text("token"), "")
    join(game, side, answer.text("name") or stock_name(game, "Character"), new)


def _change(game: Ashes, answer: Answer) -> Rule[None]:
    figure = answer.text("member")
    sheet = game.sheets[figure]

    def keep(game: Ashes, answer: Answer) -> None:
        game.set_sheet(figure, rebuilt(game, sheet, answer))
        game.edit_token(figure, name=answer.text("name"))
        game.say(f"{game.name(figure)} is changed.")

    fields = (Text("name", "Name", game.name(figure), required=True), *character_form(game, sheet))
    options = (
        Option(
            "keep", "Make the changes", fields, keep,
            lambda game, answer: name_refusal(game, answer, figure) or form_refusal(sheet, game, answer),
            partial(form_preview, sheet), icon="check",
        ),
        Option("cancel", "Leave it as it is", icon="close"),
    )  # fmt: skip
    prompt = f"Change {game.name(figure)}"
    yield from decide(game, Choice("change", prompt, game.side(figure), figure, options, Answer("cancel")))


def _rest(game: Ashes, answer: Answer) -> None:
    for figure in party_members(game):
        game.set_sheet(figure, a_game_later(game.sheets[figure]))
    game.say("A game goes by.")
