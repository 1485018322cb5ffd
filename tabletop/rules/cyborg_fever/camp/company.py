"""Members joining, improving, recovering and leaving."""

from dataclasses import replace

from tabletop.rules.core import Answer, Field, Flag, Item, Number, Option, Pick, Preview, Rule, Text
from tabletop.rules.core.armoury import recruit
from tabletop.rules.core.camping import dismiss, join, name_refusal, room_refusal, stock_name
from tabletop.rules.cyborg_fever.actions import equipment
from tabletop.rules.cyborg_fever.actions.contact import first_aid, first_aid_refusal
from tabletop.rules.cyborg_fever.body import STAT_NAMES, STATS
from tabletop.rules.cyborg_fever.camp.creation import ask, create, outfit, suitable
from tabletop.rules.cyborg_fever.camp.party import deal, edit_party, gear_item, members, section_of, side_of, who
from tabletop.rules.cyborg_fever.checks import testable
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.names import split_quality
from tabletop.rules.cyborg_fever.outfitting import belongings, trained
from tabletop.rules.cyborg_fever.recovery import healed
from tabletop.rules.cyborg_fever.sheet import Equipment, Fever, Sheet

SPECIES = (
    Item("human", "Human", "Runs cool, carries more and can take organic augments, but bleeds."),
    Item("synthetic", "Synthetic", "Needs no food, never bleeds and survives one more Lethal injury, but runs hot."),
)
ICONS = ("soldier", "pistol", "rifle", "sniper", "blade", "hammer", "heavy", "medic", "cyborg", "synthetic", "leader")
NEWCOMER = (
    Text("name", "Name", required=True, longest=60),
    Pick("species", "Species", SPECIES, "human"),
    Pick("icon", "Token", tuple(Item(icon, icon.capitalize()) for icon in ICONS), ICONS[0]),
    Flag("pool", "Draw starting kit from a random pool"),
)


def joining_options(game: Fever) -> list[Option]:
    profiles = Pick.first("profile", "Profile", (Item(name, name, p.note) for name, p in game.armoury.profiles.items()))
    everyone = members(game, also_dead=True)
    dead = [figure for figure in everyone if game.sheets[figure].dead and not game.sheets[figure].hull]
    head_start = Number("advances", "Advances to start with", 0, 30, 3)
    gains = Pick.first("gain", "Raise", (Item(name, STAT_NAMES.get(name, name)) for name in testable(game.armoury)))
    leaving = deal("dismiss", "Dismiss", (who(game, everyone),), _dismiss, "Nobody has joined.", "exit")
    return [
        Option("create", "Create a character", NEWCOMER, _create, _joining_refusal, icon="plus"),
        Option("hire", "Take on a stock figure", (profiles, Text("name", "Name (optional)", longest=60)), _hire,
               _joining_refusal, hint="A ready-made fighter or vehicle (house content).", icon="soldier"),
        Option("replace", "Replace the dead", (who(game, dead, label="In place of"), *NEWCOMER, head_start), _replace,
               _joining_refusal, refusal="" if dead else "Nobody has died.", icon="skull",
               hint="A new character with some advances, and kit a tier below the dead one's, whose gear goes to "
               "the store (house rule)."),
        deal("advance", "Advance", (who(game, members(game, people=True)), gains), _advance, "Nobody has joined.", "up",
             "One point on a stat or a trained skill, when the GM awards it."),
        replace(leaving, preview=lambda game, answer: Preview(warning="They leave for good. Their gear stays.")),
    ]  # fmt: skip


def _joining_refusal(game: Fever, answer: Answer) -> str:
    return room_refusal(game) or name_refusal(game, answer)


def _create(game: Fever, answer: Answer) -> Rule[str]:
    return create(game, answer.text("name"), answer.text("species"), answer.text("icon"), answer.flag("pool"))


def _hire(game: Fever, answer: Answer) -> None:
    new = recruit(game, answer.text("profile"))
    name = answer.text("name") or stock_name(game, new.profile, numbered=False)
    join(game, side_of(game), name, replace(new, sheet=replace(new.sheet, money=0)))


def _replace(game: Fever, answer: Answer) -> Rule[None]:
    armoury, lost = game.armoury, game.sheets[answer.text("who")]
    figure = yield from _create(game, answer)
    game.edit_token(answer.text("who"), presence="gone")
    edit_party(game, add=belongings(lost))
    weapons = [split_quality(weapon.name, armoury.weapons)[1] for weapon in lost.weapons]
    lists = {}
    for name in (*weapons, *lost.armour, *(augment.name for augment in lost.augments)):
        if (tier := armoury.gear[name].tier) > 1:
            lesser = suitable(armoury, game.sheets[figure], (section_of(armoury, name),), tier - 1)
            lists[f"In place of the {name}"] = lesser
    if any(lists.values()):
        yield from outfit(game, figure, "Choose more kit, a tier below what the dead had.", lists)
    if advances := answer.whole("advances"):

        def refusal(game: Fever, answer: Answer) -> str:
            return f"Spend at most {advances}." * (sum(map(answer.whole, answer.values)) > advances)

        names = [*STATS, *(skill.name for skill in game.sheets[figure].skills)]
        fields: list[Field] = [Number(n, STAT_NAMES.get(n, n), 0, advances, advances * (n == "FS")) for n in names]
        spent = yield from ask(game, figure, "advances", f"Spend {advances} advances.", fields, refusal)
        for name in names:
            game.set_sheet(figure, _raised(game.sheets[figure], name, spent.whole(name)))


def _raised(sheet: Sheet, name: str, points: int) -> Sheet:
    if name in STATS:
        return replace(sheet, stats=replace(sheet.stats, **{name: getattr(sheet.stats, name) + points}))
    for skill in sheet.skills:
        if skill.name == name:
            return trained(sheet, name, skill.value + points)
    raise ValueError(f"only a trained skill can be raised, and {name} isn't one")


def _advance(game: Fever, answer: Answer) -> None:
    figure, gain = answer.text("who"), answer.text("gain")
    game.set_sheet(figure, _raised(game.sheets[figure], gain, 1))
    game.say(f"{game.name(figure)} gains a point of {STAT_NAMES.get(gain, gain)}.", tone="good")


def _dismiss(game: Fever, answer: Answer) -> None:
    figure = answer.text("who")
    edit_party(game, add=belongings(game.sheets[figure]))
    dismiss(game, figure)


def recovery_options(game: Fever) -> list[Option]:
    awake, people = members(game, awake=True), members(game, people=True)
    bleeding = [figure for figure in people if fighter(game, figure).bleeding]
    carried = (item.name for figure in people for item in game.sheets[figure].equipment if not item.spent)
    usable = [gear_item(game.armoury, n) for n in carried if not equipment.is_passive(game.armoury.equipment[n])]
    wound = equipment.wound_field(game, bleeding)
    nobody = "" if awake else "Nobody is fit to do it."
    return [
        Option("rest", "Rest in a safe zone", (), _rest, icon="medic",
               hint="Restores blood, heals injuries and mends vehicles. Lost limbs need prosthetics (house rule)."),
        Option("first aid", "First aid", (who(game, awake), who(game, bleeding, "on", "On"), *wound),
               lambda game, answer: first_aid(answer.text("who"), game, answer), first_aid_refusal, icon="blood",
               refusal=nobody if bleeding else "Nobody is bleeding."),
        Option("use", "Use equipment",
               (Pick.first("item", "Item", usable), who(game, people, "on", "On"), *wound),
               _use, lambda game, answer: equipment.use_refusal(answer.text("item"), game, answer), icon="use",
               refusal=nobody if usable else "Nobody carries anything to use."),
    ]  # fmt: skip


def _rest(game: Fever, answer: Answer) -> None:
    for figure in members(game):
        game.set_sheet(figure, healed(game.armoury, game.sheets[figure]))
    game.say("The party rests and recovers.", tone="good")


def _use(game: Fever, answer: Answer) -> Rule[None]:
    item = Equipment(answer.text("item"))
    carrier = next(f for f in (answer.text("on"), *members(game)) if item in game.sheets[f].equipment)
    return equipment.use(carrier, item.name, game, answer)
