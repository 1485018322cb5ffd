"""Making a character, step by step."""

from collections.abc import Callable
from dataclasses import replace

from tabletop.board import Figure
from tabletop.rules.core import (
    Answer,
    Choice,
    Fact,
    Field,
    Item,
    Number,
    Option,
    Pick,
    Picks,
    Preview,
    Rule,
    Token,
    total,
)
from tabletop.rules.core.display import signed
from tabletop.rules.cyborg_fever.armoury import Armoury, PastEntry
from tabletop.rules.cyborg_fever.body import STAT_NAMES, STATS
from tabletop.rules.cyborg_fever.camp.party import draw, edit_party, gear_item, side_of, wares
from tabletop.rules.cyborg_fever.checks import skill_base
from tabletop.rules.cyborg_fever.fighter import fighter, fighter_of
from tabletop.rules.cyborg_fever.outfitting import armed, given, ways_to_fit
from tabletop.rules.cyborg_fever.rolls import rerolling_ones
from tabletop.rules.cyborg_fever.sheet import Fever, Sheet, Skill, Stats

SHARED_DICE = 6
BLOOD_DICE = 5
SKILL_PICKS = {"practical": 6, "knowledge": 3}
SKILL_POINTS = 50
MOST_ON_ONE_SKILL = 10
POOL = {"Weapon": 4, "Armour": 3, "Augment": 3}  # how many of each a random pool of ten holds
LISTS = {"Weapon": ("ranged", "melee"), "Armour": ("armour",), "Augment": ("augments",)}
STAT_USES = {
    "WS": "hitting in melee", "FS": "hitting with guns", "STR": "blocking and carrying", "DEX": "dodging",
    "PRC": "initiative and Check", "NGT": "talking and trading",
}  # fmt: skip


def ask(
    game: Fever,
    figure: str,
    purpose: str,
    prompt: str,
    fields: list[Field],
    check: Callable[[Fever, Answer], str] | None = None,
    facts: Callable[[Fever, Answer], list[Fact]] | None = None,
) -> Rule[Answer]:
    def preview(game: Fever, answer: Answer) -> Preview:
        complete = facts and all(field.id in answer for field in fields)
        return Preview(tuple(facts(game, answer))) if facts and complete else Preview()

    option = Option("next", "Next", tuple(fields), None, check, preview, icon="right")
    answer: Answer = yield Choice(purpose, prompt, side_of(game), figure, (option,), Answer("next"))
    return answer


def create(game: Fever, name: str, species: str, icon: str, random_pool: bool) -> Rule[str]:
    figure = game.fresh_id(name)
    blank = Sheet("human" if species == "human" else "synthetic", Stats(0, 0, 0, 0, 0, 0), blood_roll=0)
    game.enlist(Token(figure, name, side_of(game), Figure(0, 0), icon, presence="reserve"), blank)
    yield from _stats(game, figure)
    past = yield from _past(game, figure)
    yield from _kit(game, figure, past, random_pool)
    yield from _skills(game, figure, past)
    game.say(f"{name} joins the party.", tone="good")
    return figure


def _spent(answer: Answer) -> int:
    return sum(answer.whole(key) for key in answer.values)


def _stats(game: Fever, figure: str) -> Rule[None]:
    def refusal(game: Fever, answer: Answer) -> str:
        return "" if _spent(answer) == SHARED_DICE else f"Share out exactly {SHARED_DICE} dice, not {_spent(answer)}."

    def facts(game: Fever, answer: Answer) -> list[Fact]:
        return [
            Fact("Dice left", str(SHARED_DICE - _spent(answer)), "info"),
            *(Fact(f"{stat} {1 + answer.whole(stat)}d4", STAT_USES[stat]) for stat in STATS),
        ]

    fields: list[Field] = [Number(stat, f"{STAT_NAMES[stat]}: extra d4s", 0, SHARED_DICE, 1) for stat in STATS]
    prompt = f"Step 1 of 5: each stat rolls one d4. Share {SHARED_DICE} more among them."
    answer = yield from ask(game, figure, "stat dice", prompt, fields, refusal, facts)
    rolled = []
    for stat in STATS:
        rolled.append((yield from total(1 + answer.whole(stat), 4, figure, f"for {STAT_NAMES[stat]}")))
    game.edit_sheet(figure, stats=Stats(*rolled))
    if fighter(game, figure).has_blood:
        game.edit_sheet(figure, blood_roll=(yield from rerolling_ones(BLOOD_DICE, figure, "for blood")))


def _past_line(past: PastEntry) -> str:
    extra = {"nothing": "", "melee": "a melee weapon", "ranged": "a gun", "armour": "armour", "augments": "an augment"}
    gains = [f"{signed(gain)} {stat}" for stat, gain in past.stats.items()]
    money = f"{past.money} money" * bool(past.money)
    return ", ".join(filter(None, (*gains, past.skill, extra[past.pick], *past.equipment, money)))


def _past(game: Fever, figure: str) -> Rule[PastEntry]:
    pasts = game.armoury.pasts
    field = Pick.first("past", "Past", (Item(name, name, _past_line(past)) for name, past in pasts.items()))
    answer = yield from ask(
        game, figure, "past", "Step 2 of 5: choose a past (house content).", [field],
        facts=lambda game, answer: [Fact(name, _past_line(past), "good" if name == answer.text("past") else "plain")
                                    for name, past in pasts.items()],
    )  # fmt: skip
    past, stats = pasts[answer.text("past")], game.sheets[figure].stats
    raised = {str(stat): max(0, getattr(stats, stat) + gain) for stat, gain in past.stats.items()}
    game.edit_sheet(figure, past=answer.text("past"), stats=replace(stats, **raised))
    edit_party(game, past.money)
    return past


def suitable(armoury: Armoury, sheet: Sheet, sections: tuple[str, ...], tier: int) -> list[str]:
    """The items of this tier that it could have."""
    found = []
    for name in (*wares(armoury, section, tier) for section in sections):
        try:
            given(armoury, sheet, name)
        except ValueError:
            continue
        found.append(name)
    return found


def _gear_items(armoury: Armoury, names: list[str]) -> list[Item]:
    ways = (
        (name, way) for name in names for way in (ways_to_fit(armoury, name) if name in armoury.augments else [name])
    )
    return [gear_item(armoury, name, way, way) for name, way in ways]


def outfit(
    game: Fever, figure: str, prompt: str, lists: dict[str, list[str]], extras: tuple[str, ...] = ()
) -> Rule[None]:
    """One pick from each list. What it can't carry or have fitted goes to the party's store."""
    armoury = game.armoury

    def kitted(game: Fever, answer: Answer) -> tuple[Sheet, list[str]]:
        sheet, spare = game.sheets[figure], []
        for name in (*sorted(map(answer.text, answer.values), key=lambda name: name in armoury.weapons), *extras):
            try:
                heavier = given(armoury, sheet, name)
            except ValueError:
                heavier = None
            if heavier and not fighter_of(armoury, game.settings, heavier).overloaded:
                sheet = heavier
            else:
                spare.append(name if name in armoury.gear else name.rpartition(" (")[0])
        return armed(armoury, sheet), spare

    def facts(game: Fever, answer: Answer) -> list[Fact]:
        sheet, spare = kitted(game, answer)
        one = fighter_of(armoury, game.settings, sheet)
        chosen = (item for field in fields for item in field.items if item.id == answer.text(field.id))
        return [
            *(Fact(item.label, item.hint.partition("\n")[0], hint=item.hint) for item in chosen),
            Fact(one.load_band[0], f"{one.load:g} of {one.carry}", "info"),
            *[Fact("Goes to the store", ", ".join(spare), "warning")] * bool(spare),
        ]

    fields = [Pick.first(label.lower(), label, _gear_items(armoury, names)) for label, names in lists.items() if names]
    sheet, spare = kitted(game, (yield from ask(game, figure, "kit", prompt, [*fields], facts=facts)))
    game.set_sheet(figure, sheet)
    edit_party(game, add=spare)


def _kit(game: Fever, figure: str, past: PastEntry, random_pool: bool) -> Rule[None]:
    sheet, lists = game.sheets[figure], {}
    for label, sections in LISTS.items():
        names = suitable(game.armoury, sheet, sections, 1)
        lists[label] = (yield from draw(names, POOL[label], figure, "for the pool of kit")) if random_pool else names
    lists["From the past"] = suitable(game.armoury, sheet, (past.pick,), 1)
    yield from outfit(game, figure, "Step 3 of 5: choose tier I kit (house content).", lists, past.equipment)


def _skills(game: Fever, figure: str, past: PastEntry) -> Rule[None]:
    one, lists = fighter(game, figure), list[Field]()
    for kind, count in SKILL_PICKS.items():
        names = [name for name, entry in game.armoury.skills.items() if entry.kind == kind and name != past.skill]
        items = tuple(Item(name, f"{name} ({skill_base(one, name)})") for name in names)
        count = min(count, len(names))
        lists.append(Picks(kind, f"{kind.capitalize()} skills", items, tuple(names[:count]), count, count))
    prompt = f"Step 4 of 5: choose skills (house content). {past.skill} comes with the past."
    answer = yield from ask(game, figure, "skills", prompt, lists)
    names = [*filter(None, [past.skill]), *(name for kind in SKILL_PICKS for name in answer.picks(kind))]
    even = min(MOST_ON_ONE_SKILL, SKILL_POINTS // max(len(names), 1))
    points: list[Field] = [Number(n, f"{n} (from {skill_base(one, n)})", 0, MOST_ON_ONE_SKILL, even) for n in names]

    def refusal(game: Fever, answer: Answer) -> str:
        return f"That is {_spent(answer)} points, of {SKILL_POINTS}." * (_spent(answer) > SKILL_POINTS)

    prompt = f"Step 5 of 5: spend {SKILL_POINTS} points, at most {MOST_ON_ONE_SKILL} on one skill."
    answer = yield from ask(
        game, figure, "skill points", prompt, points, refusal,
        lambda game, answer: [Fact("Points left", str(SKILL_POINTS - _spent(answer)))],
    )  # fmt: skip
    game.edit_sheet(figure, skills=tuple(Skill(name, skill_base(one, name) + answer.whole(name)) for name in names))
