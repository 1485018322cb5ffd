"""One hit: armour, wear, the save and the boxes. And the injury states that the boxes come to."""

from dataclasses import replace

from tabletop.rules.ashes.armoury import WeaponEntry
from tabletop.rules.ashes.character import boxes, is_pinned, plate_at
from tabletop.rules.ashes.checks import in_degrees, test
from tabletop.rules.ashes.damage import Damage, after_armour, after_save, marked_with
from tabletop.rules.ashes.sheet import Ashes, Injury, Pending, Sheet
from tabletop.rules.core import Harmed, Hit, Rule, Spared, passes

WEARS_ON = 4
STUNNED = "−10 to tests, 2 actions at most."
INCAPACITATED: Injury = "incapacitated"
STATES: dict[Injury, str] = {
    "stable": "No penalty.",
    "injured": "−10 to all tests.",
    "downed": "−20 to tests, 2 actions at most.",
    "incapacitated": "Out of the fight.",
}


def later(game: Ashes, pending: Pending) -> None:
    game.edit_flow(pending=(*game.flow.pending, pending))


def is_finished(game: Ashes, figure: str) -> bool:
    """Whether its last grievous box is filled, even if it hasn't fallen yet."""
    sheet = game.sheets[figure]
    return sheet.marked.grievous >= boxes(game, sheet)


def take_hit(game: Ashes, figure: str, location: str, damage: Damage, weapon: WeaponEntry) -> Rule[None]:
    game.tell(Hit(figure))
    armour = plate_at(game.sheets[figure], location).left
    through = after_armour(damage, max(armour - weapon.AP, 0))
    stopped = damage.weight - through.weight
    dice = {"per-point": stopped, "per-hit": min(stopped, 1), "off": 0}[game.settings.armour_wear]
    why = f"Each 4+ wears 1 armour off the {location}"
    if worn := (yield from passes(dice, 10, WEARS_ON, figure, "for armour wear", why=why)):
        if game.flow.together:
            later(game, Pending("wear", figure, location, worn))
        else:
            wear(game, figure, location, worn)
    saved = yield from test(game, figure, "FRT", "to save")
    left = after_save(through, max(saved, 0))
    reasons = [f"{damage} on the {location}"]
    reasons += [f"Armour {armour}{f' less AP {weapon.AP}' * bool(weapon.AP)} leaves {through}"] if armour else []
    reasons += [f"{in_degrees(saved)} on the save leaves {left}"] if saved > 0 and through else []
    mark(game, figure, left, "; ".join(reasons))
    if saved < 0 and weapon.ranges is None:
        later(game, Pending("stun", figure))
    if saved < 0 and weapon.inflicts:
        later(game, Pending("effect", figure, weapon.inflicts))


def wear(game: Ashes, figure: str, location: str, points: int) -> None:
    if not plate_at(game.sheets[figure], location).left:
        return  # an earlier hit of a shared step has worn it through
    armour = tuple(
        replace(plate, worn=min(plate.worn + points, plate.armour)) if plate.location == location else plate
        for plate in game.sheets[figure].armour
    )
    game.edit_sheet(figure, armour=armour)
    left = plate_at(game.sheets[figure], location).left
    game.say(f"The armour on {game.name(figure)}'s {location} wears down to {left}.", tone="warning")


def mark(game: Ashes, figure: str, damage: Damage, why: str) -> None:
    """Fill boxes. The injury state follows in `update_injury`."""
    sheet = game.sheets[figure]
    marked = marked_with(sheet.marked, damage, boxes(game, sheet), game.settings.overflow == "on")
    if marked == sheet.marked:
        game.tell(Spared(figure, "No damage"))
        game.say(f"{game.name(figure)} takes no damage.", why)
        return
    game.edit_sheet(figure, marked=marked)
    if figure not in game.flow.hurt:
        game.edit_flow(hurt=(*game.flow.hurt, figure))
    game.tell(Harmed(figure, damage.in_words()))
    game.say(f"{game.name(figure)} takes {damage.in_words()}.", f"{why}. Now marked {marked}", "bad")


def injury_by_boxes(game: Ashes, sheet: Sheet) -> Injury:
    size, marked = boxes(game, sheet), sheet.marked
    if marked.grievous >= size:
        return INCAPACITATED
    return "downed" if marked.aggravating >= size else "injured" if marked.surface >= size else "stable"


def update_injury(game: Ashes, figure: str) -> None:
    sheet = game.sheets[figure]
    injury = injury_by_boxes(game, sheet)
    if injury != sheet.injury:
        game.edit_sheet(figure, injury=injury)
        game.say(f"{game.name(figure)} is {injury}.", STATES[injury], "good" if injury == "stable" else "bad")
        if injury == "downed":
            pin(game, figure)
    if injury == INCAPACITATED and not game.tokens[figure].out:
        game.take_out(figure, INCAPACITATED, "gone")


def pin(game: Ashes, figure: str) -> None:
    if not is_pinned(game, figure):
        game.set_prone(figure, True)
        game.say(f"{game.name(figure)} is pinned.", tone="warning")
