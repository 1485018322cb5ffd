"""From a hit to a wound: the Defence roll, the cover save, and casualties."""

import math
from typing import NamedTuple

from tabletop.rules.core import Fact, Harmed, Hit, Rule, Spared, passes
from tabletop.rules.core.display import signed
from tabletop.rules.core.moving import drop, place
from tabletop.rules.dies_irae.cover import shelter_of
from tabletop.rules.dies_irae.kit import gear
from tabletop.rules.dies_irae.sheet import Irae, Sheet
from tabletop.words import counted

KILLING = 4  # Killing Blow and Killing Shot multiply wounds by this
FALL_METRES = 5  # for each hit


class Needed(NamedTuple):
    """What a die must show. Modifiers are summed first; then a 1 always fails and a 6 always passes."""

    stat: str
    base: int
    modifiers: tuple[tuple[str, int], ...] = ()

    @property
    def number(self) -> int:
        number = self.base
        for _, change in self.modifiers:
            number += change
        return 2 if number < 2 else 6 if number > 6 else number

    @property
    def chance(self) -> float:
        return (7 - self.number) / 6

    @property
    def why(self) -> str:
        return ", ".join([f"{self.stat} {self.base}", *(f"{signed(n)} {source}" for source, n in self.modifiers if n)])

    def roll(self, dice: int, by: str, purpose: str) -> Rule[int]:
        return passes(dice, 6, self.number, by, purpose, why=self.why)

    def facts(self, label: str) -> list[Fact]:
        changes = [Fact(f"    {source}", signed(change)) for source, change in self.modifiers if change]
        base = [Fact(f"    {self.stat}", str(self.base))] if changes or self.base != self.number else []
        return [Fact(label, f"{self.number}+", "info"), *base, *changes]


class Blow(NamedTuple):
    """What each hit of one attack does."""

    by: str
    source: str
    defence: int = 0
    wounds: int = 1
    reroll: str = ""  # what grants one
    cover: int | None = None  # the modifier to the save; None allows no save
    melee: bool = False


def to_wound(game: Irae, target: str, blow: Blow) -> Needed:
    modifiers = [(blow.source, blow.defence)]
    if blow.melee and (shields := gear(game, target, lambda item: item.shield)):
        modifiers.append(max(((name, item.shield) for name, item in shields.items()), key=lambda pair: pair[1]))
    return Needed("Defence", game.sheets[target].defence_now, tuple(modifiers))


def to_save(game: Irae, target: str, blow: Blow) -> Needed | None:
    if blow.cover is None or (shelter := shelter_of(game, target)) is None:
        return None
    return Needed("Cover", shelter.save, ((blow.source, -blow.cover),))


def _hits_to_fell(sheet: Sheet, wounds: int) -> int:
    return math.ceil(sheet.foremost_wounds / wounds) + (sheet.members_left - 1) * math.ceil(sheet.wounds_each / wounds)


def strike(game: Irae, target: str, blow: Blow, hits: int = 1) -> Rule[None]:
    """Resolve hits in order. None is rolled against a casualty."""
    if hits <= 0 or game.tokens[target].out:
        return
    game.tell(Hit(target))
    if "Courage Under Fire" in game.sheets[target].heroics:
        game.tell(Spared(target, "Courage"))
        game.say(f"{game.name(target)} is unharmed: Courage Under Fire.", tone="good")
        return
    defence, save, name = to_wound(game, target, blow), to_save(game, target, blow), game.name(target)
    lost, excuse = 0, "No wound"
    while hits and (sheet := game.sheets[target]).wounds_left:
        # With no other roll between them, as many go together as are sure to be needed.
        dice = 1 if blow.reroll or save else min(hits, _hits_to_fell(sheet, blow.wounds))
        hits -= dice
        through = yield from defence.roll(dice, blow.by, f"to wound {name}")
        if not through and blow.reroll:
            through = yield from defence.roll(1, blow.by, f"again with {blow.reroll}")
        if through and save and (yield from save.roll(1, target, "a cover save")):
            through, excuse = 0, "Cover"
        for _ in range(through):
            taken = min(blow.wounds, game.sheets[target].foremost_wounds)
            game.edit_sheet(target, wounds_left=game.sheets[target].wounds_left - taken)
            lost += taken
    if not lost:
        game.tell(Spared(target, excuse))
        game.say(f"{name} is not wounded.")
        return
    report_wounds(game, target, lost)
    if game.tokens[target].out and blow.by != target:
        game.edit_sheet(blow.by, kills=game.sheets[blow.by].kills + 1)


def report_wounds(game: Irae, figure: str, lost: int) -> None:
    """After its sheet has lost them."""
    sheet, name = game.sheets[figure], game.name(figure)
    game.tell(Harmed(figure, counted(lost, "wound")))
    if not sheet.wounds_left:
        game.say(
            f"{name} {'is wiped out' if sheet.is_horde else 'is a casualty'}.", f"Takes {counted(lost, 'wound')}", "bad"
        )
        game.edit_sheet(figure, watch=None, shelter=None, heroics=(), owed=0)
        game.take_out(figure, "casualty", "fallen" if game.tokens[figure].presence == "board" else None)
    elif sheet.is_horde:
        game.say(f"{name} takes {counted(lost, 'wound')}: {sheet.members_left} of {sheet.members} stand.", tone="bad")
    else:
        game.say(f"{name} takes {counted(lost, 'wound')}: {sheet.wounds_left} of {sheet.most_wounds} left.", tone="bad")


def heal(game: Irae, figure: str, wounds: int) -> None:
    """A casualty gets up as near as there is room, and acts from its side's next turn."""
    sheet, token = game.sheets[figure], game.tokens[figure]
    game.edit_sheet(figure, wounds_left=(left := min(sheet.wounds_left + wounds, sheet.most_wounds)))
    game.say(f"{token.name} {'gets up with' if token.out else 'now has'} {counted(left, 'Wound')}.", tone="good")
    if token.out:
        game.edit_token(figure, out="")
        if token.presence == "fallen":
            place(game, figure, game.field.nearest_spot(figure, token.body, 30) or token.body)
        if token.side == game.flow.side and figure not in game.flow.done:
            game.edit_flow(done=(*game.flow.done, figure))


def fall_hits(game: Irae, height: float) -> int:
    return int(height * game.settings.metres_per_inch / FALL_METRES + 1e-6)


def fall(game: Irae, figure: str) -> Rule[None]:
    height = drop(game, figure).drop
    hits = fall_hits(game, height)
    game.say(f"{game.name(figure)} drops {game.scale.show(height)}: {counted(hits, 'hit')}.", "House rule", "warning")
    yield from strike(game, figure, Blow(figure, "Fall"), hits)


def expected_wounds(game: Irae, target: str, blow: Blow, hits: float) -> float:
    sheet = game.sheets[target]
    if "Courage Under Fire" in sheet.heroics:
        return 0.0
    chance, save = to_wound(game, target, blow).chance, to_save(game, target, blow)
    chance = chance * (2 - chance) if blow.reroll else chance
    return hits * chance * (1 - save.chance if save else 1) * min(blow.wounds, sheet.foremost_wounds)


def hit_facts(needed: Needed | None) -> list[Fact]:
    return needed.facts("To hit") if needed else [Fact("To hit", "automatic", "good")]


def harm_facts(game: Irae, target: str, blow: Blow) -> list[Fact]:
    if "Courage Under Fire" in game.sheets[target].heroics:
        return [Fact("Courage Under Fire", "can't be wounded", "bad")]
    facts = to_wound(game, target, blow).facts("To wound")
    if blow.reroll:
        facts.append(Fact(f"    {blow.reroll}", "re-roll", "good"))
    if save := to_save(game, target, blow):
        facts += save.facts("Their cover save")
    elif not blow.melee or shelter_of(game, target):
        facts.append(Fact("Their cover save", "ignored" if shelter_of(game, target) else "none"))
    return facts + [Fact("Wounds for each", f"×{blow.wounds}", "good")] * (blow.wounds > 1)
