"""Loyal / Rebel: the level that only the GM knows, its gifts, and the changes that it works on the body."""

from collections.abc import Mapping
from dataclasses import replace

from tabletop.rules.core import Answer, Choice, Fact, Option, Rule, total
from tabletop.rules.core.rounds import change_side
from tabletop.rules.dies_irae.armoury import Occasion
from tabletop.rules.dies_irae.kit import refitted
from tabletop.rules.dies_irae.sheet import GIFT_METRES, Gift, Irae, Sheet

THRESHOLD = 20
GIFTS: dict[Gift, str] = {  # in the order of the die
    "melee": "+1 Attack in melee",
    "movement": f"+{GIFT_METRES} m Move",
    "initiative": "+1 Initiative",
    "wound": "+1 Wound",
    "defence": "+1 Defence",
    "heroic point": "+1 Heroic Point",
}
CHANGES = (
    "The taint has faded from flesh and plate.",
    "Under the armour, where nobody sees, the skin has begun to alter.",
    "Small barbs and stains creep over the armour, and the body inside is badly twisted.",
    "Armour and flesh are warped past all hiding.",
)
UNSEEN_STAGE = 1


def conceal(game: Irae, figure: str, side: str) -> Sheet:
    """Every side loses the level, the model's own included, whether or not the encounter keeps secrets."""
    sheet = game.sheets[figure]
    if not (sheet.rebel or sheet.events or sheet.defects_at or sheet.changes):
        return sheet
    veiled = sheet.changes == UNSEEN_STAGE and side not in game.setup.allies[game.side(figure)]
    return replace(sheet, rebel=0, events=(), defects_at=0, changes=0 if veiled else sheet.changes)


def set_rebel(game: Irae, figure: str, level: int) -> Rule[None]:
    level = min(max(level, 0), 100)
    game.edit_sheet(figure, rebel=level)
    game.say(f"{game.name(figure)} is now {100 - level}% Loyal, {level}% Rebel.", tone="info", audience=())
    yield from settle(game, figure)


def settle(game: Irae, figure: str) -> Rule[None]:
    """Bring its gifts, its body and its allegiance into line with its level."""
    sheet, name = game.sheets[figure], game.name(figure)
    if sheet.gifts and sheet.rebel < THRESHOLD:
        bare = replace(sheet, gifts=())
        wounds, points = min(sheet.wounds_left, bare.most_wounds), min(sheet.points_left, bare.most_points)
        game.set_sheet(figure, replace(bare, wounds_left=wounds, points_left=points))
        game.say(f"{name}'s gifts fall away.", tone="info")
    # It holds one gift for each threshold passed since it last lost them.
    for _ in range(0 if sheet.is_horde else sheet.rebel // THRESHOLD - len(sheet.gifts)):
        gift = list(GIFTS)[(yield from total(1, 6, figure, "for a gift", gm_only=True)) - 1]
        game.set_sheet(figure, refitted(game.sheets[figure], gifts=(*game.sheets[figure].gifts, gift)))
        game.say(f"{name} is granted a gift: {GIFTS[gift]}.", tone="warning")
    stage = (sheet.rebel > 40) + (sheet.rebel > 80) + (sheet.rebel == 100)
    if stage != sheet.changes:
        game.edit_sheet(figure, changes=stage)
        own_side, outwardly = game.setup.allies[game.side(figure)], ""
        if sheet.changes > UNSEEN_STAGE >= stage:
            outwardly = f"{name}'s armour looks as it once did."
        audience = None if stage > UNSEEN_STAGE else own_side
        game.say(f"{name}: {CHANGES[stage]}", tone="warning", audience=audience, otherwise=outwardly)
    foes = game.setup.foes[game.side(figure)]
    if 0 < sheet.defects_at <= sheet.rebel and foes and game.tokens[figure].standing:
        game.edit_sheet(figure, defects_at=0, events=(), watch=None)
        change_side(game, figure, foes[0])


def tempt(game: Irae, figure: str, occasion: Occasion) -> Rule[None]:
    """Play the scenario events that this sets off."""
    for event in game.sheets[figure].events:
        waiting = list(game.sheets[figure].events)
        if event in waiting and event.when == occasion and event.round <= game.round and game.tokens[figure].standing:
            if not event.repeats:
                waiting.remove(event)
                game.edit_sheet(figure, events=tuple(waiting))
            if event.text:
                game.say(f"{game.name(figure)}: {event.text}", tone="info")
            yield from set_rebel(game, figure, game.sheets[figure].rebel + event.rebel)


def after_action(game: Irae, before: Mapping[str, Sheet], user_of_objective: str) -> Rule[None]:
    """The events that an action sets off. `before` holds the sheets as it found them."""
    now = dict(game.sheets)
    for figure in [figure for figure, sheet in now.items() if sheet.events]:
        fallen = (other for other in now if before[other].wounds_left and not now[other].wounds_left)
        happened: dict[Occasion, bool] = {
            "wounded": now[figure].wounds_left < before[figure].wounds_left,
            "kill": now[figure].kills > before[figure].kills,
            "comrade falls": any(game.are_allies(figure, other) for other in fallen),
            "objective": figure == user_of_objective,
        }
        for occasion in [occasion for occasion, so in happened.items() if so]:
            yield from tempt(game, figure, occasion)


def look_inward(figure: str, game: Irae, answer: Answer) -> Rule[None]:
    """The level is shown on a prompt of its own, once the others have looked away, and is written nowhere."""
    token = game.tokens[figure]
    player = token.owner or f"{token.name}'s player"
    options = (Option("show", "They have: show me", icon="eye"), Option("back", "Never mind", icon="left"))
    prompt = f"Everyone but {player}, look away from the screen."
    if (yield Choice("look away", prompt, token.side, figure, options, Answer("back"))).option == "back":
        return
    rebel = game.sheets[figure].rebel
    facts = (Fact("Loyal", f"{100 - rebel}%", "good"), Fact("Rebel", f"{rebel}%", "bad"))
    close = (Option("close", "Put it away", icon="hidden"),)
    yield Choice("look inward", "For your eyes only.", token.side, figure, close, Answer("close"), facts=facts)
    game.say(f"{token.name} looks inward.", tone="info")
