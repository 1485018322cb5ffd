"""Between games: lasting injuries, and building and keeping a party."""

from dataclasses import replace
from functools import partial

from tabletop.rules.ashes.armoury import STATS, AshesProfile
from tabletop.rules.ashes.building import character_form, form_preview, form_refusal, rebuilt, sheet_from, summary
from tabletop.rules.ashes.damage import Damage
from tabletop.rules.ashes.sheet import Ashes, Injury, Sheet, Turn, Weapon
from tabletop.rules.ashes.wording import injury_line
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
    total,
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

WORSE: dict[Injury, int] = {"injured": 0, "downed": 10, "incapacitated": 25}
ICONS = ("soldier", "rifle", "pistol", "blade", "sniper", "heavy", "grenadier", "medic", "leader", "brute", "civilian")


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
