"""One figure's turn, and overdischarge."""

from collections.abc import Iterator
from functools import partial

from tabletop.rules.core import (
    Answer,
    Candidate,
    Choice,
    Dice,
    Fact,
    Number,
    Option,
    Options,
    Preview,
    Rule,
    Text,
    by_verb,
    decide,
)
from tabletop.rules.cyborg_fever.actions import (
    contact,
    equipment,
    fixtures,
    hands,
    markers,
    moving,
    riding,
    scouting,
    shooting,
)
from tabletop.rules.cyborg_fever.actions.points import INTERACT, Menu, edit_turn, points_left
from tabletop.rules.cyborg_fever.body import PARTS
from tabletop.rules.cyborg_fever.engagement import locked_with
from tabletop.rules.cyborg_fever.fighter import fighter
from tabletop.rules.cyborg_fever.injuries import damage_part
from tabletop.rules.cyborg_fever.sheet import Fever, Turn
from tabletop.words import counted

# Shooting comes before Charge, so that a click on an enemy prefers a gun.
ACTIONS = (shooting, moving, hands, equipment, fixtures, contact, riding, markers)
END = "end turn"


def can_act(game: Fever, figure: str) -> bool:
    token = game.tokens[figure]
    return token.presence in ("board", "carried") and not token.out


def take_turn(game: Fever, figure: str) -> Rule[None]:
    """One action; and the end of the turn, if that was the last."""
    if _goes_on(game, figure):
        yield from decide(game, action_choice(game, figure))
    if not _goes_on(game, figure):
        level = game.sheets[figure].overdischarge
        for part in PARTS if level and can_act(game, figure) else ():
            yield from damage_part(game, figure, part, Dice(((level, 6),)), figure, "Overdischarge")
        game.edit_flow(waiting=game.flow.waiting[1:], turn=Turn())


def _goes_on(game: Fever, figure: str) -> bool:
    if game.flow.turn.ended or not can_act(game, figure):
        return False
    return points_left(game, figure) > 0 or hands.free_blade(game, figure)


def action_choice(game: Fever, figure: str) -> Choice:
    locked, aboard = locked_with(game, figure), game.tokens[figure].presence == "carried"
    menu = Menu(figure, fighter(game, figure), points_left(game, figure), locked, game.flow.turn.fell_back, aboard)
    options = Options(game, _SECTIONS, lambda section: section(game, menu), lambda option: option.id != "move")
    prompt = f"{game.name(figure)} has {counted(menu.left, 'action')} left."
    if locked:
        prompt = f"{game.name(figure)} is Locked in Combat with {' and '.join(map(game.name, locked))}. "
        prompt += "Blows are struck once everyone has had a turn."
    bots = partial(_candidates, figure, options)
    return Choice("action", prompt, game.side(figure), figure, options, Answer(END), bots)


def _other_options(game: Fever, menu: Menu) -> Iterator[Option]:
    yield scouting.option(game, menu)
    yield _improvising_option(menu)
    if "overdischarge" in menu.one.kit.grants:
        yield _overdischarge_option(menu, game.flow.turn)
    label = "Stay and fight" if menu.locked else "End turn"
    yield Option(END, label, rule=partial(_end, menu.figure), hint="Give up any actions left.", icon="end")


_SECTIONS = by_verb(
    {action.options: action.VERBS for action in ACTIONS} | {_other_options: "check interact overdischarge end"}
)


def _end(figure: str, game: Fever, answer: Answer) -> None:
    if not (game.quiet or game.flow.turn.spent):
        game.say(f"{game.name(figure)} {'stays in the fight' if locked_with(game, figure) else 'waits'}.")
    edit_turn(game, ended=True)


def _improvising_option(menu: Menu) -> Option:
    def improvise(game: Fever, answer: Answer) -> None:
        game.say(f"{game.name(menu.figure)} interacts: {answer.text('what')}", tone="info")

    return menu.option(
        "interact", "Something else", (Text("what", "What it does", required=True),), improvise, icon="interact",
        hint="Spend an action on anything that the group or the GM will judge.", group=INTERACT,
    )  # fmt: skip


def _candidates(figure: str, offered: Options, game: Fever) -> Iterator[Candidate]:
    for action in ACTIONS:
        yield from action.candidates(game, figure, offered)
    one = fighter(game, figure)
    if "overdischarge" in one.kit.grants and offered.allows("overdischarge"):
        # Even one level wounds a frail frame, so it is for a tough one in a fight.
        level = int(bool(locked_with(game, figure)) and min(one.toughness.values()) >= 6)
        if level != one.sheet.overdischarge:
            yield Candidate(Answer("overdischarge", {"level": level}), 2.0)
    yield Candidate(Answer(END), 0.0)


def _overdischarge_option(menu: Menu, turn: Turn) -> Option:
    level = menu.one.sheet.overdischarge
    field = Number("level", "Level", 0, min(level + 1, 100), min(level + 1, 100))
    return menu.option(
        "overdischarge", "Overdischarge", (field,), partial(_overdischarge, menu.figure), points=0, when_locked=True,
        when_aboard=True, refusal="It is set at the start of the turn." * turn.begun, preview=_overdischarge_preview,
        hint="Up one level, or down any number. Every part is damaged at the end of the turn.", icon="bolt",
    )  # fmt: skip


def _overdischarge(figure: str, game: Fever, answer: Answer) -> None:
    game.edit_sheet(figure, overdischarge=answer.whole("level"))
    game.say(f"{game.name(figure)} sets overdischarge to level {answer.whole('level')}.", tone="warning")


def _overdischarge_preview(game: Fever, answer: Answer) -> Preview:
    level = answer.whole("level")
    facts = (
        Fact("STR and DEX", f"×{level + 1}", "good"),
        Fact("Attacks and metres", f"+{level}", "good"),
        *[Fact("Action points", f"+{level // 2}", "good")] * (level > 1),
        Fact("Damage to every part", f"{level}d6", "bad"),
    )
    return Preview(facts if level else ())
