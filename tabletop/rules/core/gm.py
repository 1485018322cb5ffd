"""What the GM may do at any time. Each is a step of its own, so it is logged and can be undone."""

from dataclasses import replace
from functools import partial

from tabletop.board import Figure
from tabletop.reading import FileError
from tabletop.rules.core.armoury import recruit
from tabletop.rules.core.dice import Dice, dice_refusal
from tabletop.rules.core.display import Preview, Ring
from tabletop.rules.core.events import Event, Said
from tabletop.rules.core.fields import (
    Answer,
    FigureField,
    Flag,
    Item,
    Number,
    Pick,
    PointField,
    Text,
)
from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.gm_terrain import terrain_options
from tabletop.rules.core.moving import place
from tabletop.rules.core.records import Outcome, Token
from tabletop.rules.core.referee import take_stock
from tabletop.rules.core.requests import Choice, Option, Rule
from tabletop.rules.core.rounds import bring_on, change_side
from tabletop.rules.core.setup import GM
from tabletop.words import fold, free_name

MOST_FIGURES = 500
TABLE = "Table"  # the group of the options that concern no one figure


def gm_step(game: AnyGame, subject: str) -> Rule[None]:
    choice = gm_choice(game, subject)
    answer: Answer = yield choice
    option = choice.option(answer.option)
    # With secrets on, a figure's enemies see it leave the board, but don't read what else was changed about it.
    privy = game.privy(subject) if option.group != TABLE and option.id != "presence" else None
    yield from option.run(game, answer)
    if privy is not None:
        game.events[:] = [_confided(event, privy) for event in game.events]
    take_stock(game)


def _confided(event: Event, privy: tuple[str, ...]) -> Event:
    edit = isinstance(event, Said) and event.tone == "info" and event.audience is None
    return replace(event, audience=privy) if isinstance(event, Said) and edit else event


def gm_choice(game: AnyGame, subject: str = "") -> Choice:
    """The GM's options for the table, and for one figure if `subject` names it."""
    options = _table_options(game)
    if subject:
        options = (*_figure_options(game, subject), *game.rules.gm_options(game, subject), *options)
    return Choice("gm", "Game master", GM, subject, options, Answer("note", {"text": "Noted."}))


def _sides(game: AnyGame) -> tuple[Item, ...]:
    return tuple(Item(name, name) for name in game.setup.by_name)


def _table_options(game: AnyGame) -> tuple[Option, ...]:
    profiles = tuple(Item(name, name) for name in game.setup.armoury["profiles"])
    sides, private = _sides(game), Flag("private", "Keep it from the players")
    lying = tuple(token.id for token in game.tokens.values() if token.on_table)
    move = (FigureField("figure", "Figure", lying), PointField("to", "Place", None, "figure"))
    add = (
        Pick.first("profile", "Profile", profiles),
        Pick("side", "Side", sides, sides[-1].id),
        Text("name", "Name (optional)", longest=60),
        Flag("hidden", "Hidden"),
        PointField("to", "Place"),
    )
    roll = (Text("dice", "Dice", "3d6", required=True), private)
    note = (Text("text", "Text", required=True, longest=1000), replace(private, default=True))
    end = (Pick("winner", "Winner", (Item("", "A draw"), *sides), ""),)
    not_playing = "" if game.progress.stage == "play" else "The game is not under way."
    options = (
        Option("move", "Move a figure", move, _move, _move_refusal, icon="move", quick=True),
        Option("add", "Add a figure", add, _add, _add_refusal, _add_preview, icon="soldier"),
        *terrain_options(game),
        Option("roll", "Roll dice", roll, _roll, partial(dice_refusal, "dice"), icon="dice"),
        Option("note", "Write in the log", note, _note, icon="edit"),
        Option("end", "End the encounter", end, _end, refusal=not_playing, icon="end"),
    )
    return tuple(replace(option, group=TABLE) for option in options)


def _figure_options(game: AnyGame, figure: str) -> tuple[Option, ...]:
    token = game.tokens[figure]
    here = token.on_table
    details = (
        Text("name", "Name", token.name, required=True, longest=60),
        Text("owner", "Owner", token.owner, longest=60),
        Number("facing", "Facing (degrees)", -360, 360, token.body.facing % 360, whole=False),
        Flag("bot", "A bot plays it", token.bot),
    )
    side = (Pick("side", "Side", _sides(game), token.side),)
    hide = "A hidden figure is found as soon as an enemy has a clear sight of it."
    aboard = "It is being carried." * (token.presence == "carried")
    arrival = Option(
        "arrive", "Bring on at a spot", (PointField("to", "Place"),), partial(_arrive, figure),
        partial(_room_refusal, figure), lambda game, answer: _base_preview(game.body(figure), answer), aboard,
        icon="move",
    )  # fmt: skip
    return (
        Option(
            "presence", "Take off the board" if here else "Bring on", (), partial(_presence, figure),
            refusal=aboard, icon="exit",
        ),
        *[arrival] * (not here),
        Option("hide", "Reveal" if token.hidden else "Hide", (), partial(_hide, figure), hint=hide, icon="eye"),
        Option("side", "Change side", side, lambda g, a: change_side(g, figure, a.text("side")), icon="swap"),
        Option(
            "details", "Name and player", details, partial(_details, figure), partial(_name_refusal, figure),
            icon="edit",
        ),
    )  # fmt: skip


def _room_refusal(figure: str, game: AnyGame, answer: Answer) -> str:
    return "" if game.field.fits(figure, game.body(figure).at(*answer.point("to"))) else "It doesn't fit there."


def _move_refusal(game: AnyGame, answer: Answer) -> str:
    return _room_refusal(answer.text("figure"), game, answer)


def _move(game: AnyGame, answer: Answer) -> None:
    figure = answer.text("figure")
    presence = game.tokens[figure].presence
    place(game, figure, game.body(figure).at(*answer.point("to")))
    game.edit_token(figure, presence=presence)
    game.say(f"The GM moves {game.name(figure)}.", tone="info")


def _arrive(figure: str, game: AnyGame, answer: Answer) -> None:
    game.edit_token(figure, body=game.body(figure).at(*answer.point("to")))
    bring_on(game, figure)


def _base_preview(body: Figure, answer: Answer) -> Preview:
    return Preview(rings=(Ring(body.at(*answer.point("to")), 0.0, filled=True),) if "to" in answer else ())


def _add_preview(game: AnyGame, answer: Answer) -> Preview:
    try:
        return _base_preview(recruit(game, answer.text("profile")).body, answer)
    except FileError:
        return Preview()


def _add_refusal(game: AnyGame, answer: Answer) -> str:
    if len(game.tokens) >= MOST_FIGURES:
        return f"A game holds at most {MOST_FIGURES} figures."
    try:
        body = recruit(game, answer.text("profile")).body.at(*answer.point("to"))
    except FileError as error:
        return error.faults[0].cause
    return "" if game.field.fits("", body) else "It doesn't fit there."


def _add(game: AnyGame, answer: Answer) -> None:
    new = recruit(game, answer.text("profile"))
    name = answer.text("name") or new.profile
    if _is_taken(game, name):
        name = free_name(name, map(game.name, game.tokens))
    body, side = new.body.at(*answer.point("to")), answer.text("side")
    token = Token(game.fresh_id(name), name, side, body, new.icon, profile=new.profile, hidden=answer.flag("hidden"))
    game.enlist(token, new.sheet)
    game.say(f"The GM adds {name} to {side}.", tone="info")


def _roll(game: AnyGame, answer: Answer) -> Rule[None]:
    dice, private = Dice.parse(answer.text("dice")), answer.flag("private")
    result = yield from dice.roll("", "free dice", gm_only=private)
    game.say(f"{dice} comes to {result}.", tone="info", audience=() if private else None)


def _note(game: AnyGame, answer: Answer) -> None:
    game.say(f"GM: {answer.text('text')}", tone="info", audience=() if answer.flag("private") else None)


def _end(game: AnyGame, answer: Answer) -> None:
    game.edit_progress(outcome=Outcome(game.setup.allies.get(answer.text("winner"), ()), "The GM called it."))


def _hide(figure: str, game: AnyGame, answer: Answer) -> None:
    if game.tokens[figure].hidden:
        game.reveal(figure)
    else:
        game.edit_token(figure, hidden=True)
        game.say(f"The GM hides {game.name(figure)}.", tone="info")


def _is_taken(game: AnyGame, name: str) -> bool:
    return any(fold(token.name) == fold(name) for token in game.tokens.values())


def _name_refusal(figure: str, game: AnyGame, answer: Answer) -> str:
    name = answer.text("name")
    return "Another figure has that name." * (fold(name) != fold(game.name(figure)) and _is_taken(game, name))


def _details(figure: str, game: AnyGame, answer: Answer) -> None:
    body = replace(game.body(figure), facing=answer.number("facing"))
    if game.tokens[figure].presence == "board":
        body = game.field.nearest_spot(figure, body) or game.body(figure)
    if answer.text("name") != game.name(figure):
        game.edit_token(figure, former_names=(*game.tokens[figure].former_names, game.name(figure)), party_name="")
    game.edit_token(figure, name=answer.text("name"), owner=answer.text("owner"), bot=answer.flag("bot"), body=body)
    game.say(f"The GM changes the details of {game.name(figure)}.", tone="info")


def _presence(figure: str, game: AnyGame, answer: Answer) -> None:
    if game.tokens[figure].on_table:
        # Fog hides only what is on the board, so one that some side had not seen leaves it hidden.
        seen = all(game.knows(side, figure) for side in game.setup.by_name)
        game.edit_token(figure, presence="gone", hidden=game.tokens[figure].hidden or not seen)
        game.say(f"The GM takes {game.name(figure)} off the board.", tone="info")
    elif not bring_on(game, figure):
        game.say(f"There is no room to bring on {game.name(figure)}.", tone="warning", audience=())
