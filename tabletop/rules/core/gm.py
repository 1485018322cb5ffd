"""What the GM may do at any time. Each is a step of its own, so it is logged and can be undone."""

from dataclasses import replace
from functools import partial

from tabletop.board.transform import moved
from tabletop.reading import FileError
from tabletop.rules.core.armoury import recruit
from tabletop.rules.core.dice import Dice
from tabletop.rules.core.fields import (
    Answer,
    FigureField,
    Flag,
    Item,
    Number,
    Pick,
    PieceField,
    PointField,
    Text,
)
from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.moving import place
from tabletop.rules.core.records import Outcome, Token
from tabletop.rules.core.referee import take_stock
from tabletop.rules.core.requests import Choice, Option, Rule, decide
from tabletop.rules.core.rounds import bring_on, change_side
from tabletop.rules.core.setup import GM

MOST_FIGURES = 500


def gm_step(game: AnyGame, subject: str) -> Rule[None]:
    yield from decide(game, gm_choice(game, subject))
    take_stock(game)


def gm_choice(game: AnyGame, subject: str = "") -> Choice:
    """The GM's options for the table, and for one figure if `subject` names it."""
    options = _table_options(game)
    if subject:
        options = (*_figure_options(game, subject), *game.rules.gm_options(game, subject), *options)
    return Choice("gm", "Game master", GM, subject, options, Answer("note", {"text": "Noted."}))


def _sides(game: AnyGame) -> tuple[Item, ...]:
    return tuple(Item(name, name) for name in game.setup.by_name)


def _table_options(game: AnyGame) -> tuple[Option, ...]:
    pieces = game.field.board.pieces
    doors = tuple(piece.id for piece in pieces if piece.kind == "door")
    profiles = tuple(Item(name, name) for name in game.setup.armoury["profiles"])
    sides, private = _sides(game), Flag("private", "Keep it from the players")
    states = tuple(Item(state, state.capitalize()) for state in ("open", "closed", "locked"))
    move = (FigureField("figure", "Figure", tuple(game.on_board())), PointField("to", "Place", None, "figure"))
    add = (
        Pick("profile", "Profile", profiles, profiles[0].id),
        Pick("side", "Side", sides, sides[-1].id),
        Text("name", "Name (optional)", longest=60),
        Flag("hidden", "Hidden"),
        PointField("to", "Place"),
    )
    shift = (
        PieceField("piece", "Piece", tuple(piece.id for piece in pieces)),
        PointField("from", "Take hold of it at"),
        PointField("to", "Put it down at"),
    )
    door = (Pick("state", "Make it", states, "open"), PieceField("door", "Door", doors))
    roll = (Text("dice", "Dice", "3d6", required=True), private)
    note = (Text("text", "Text", required=True, longest=1000), replace(private, default=True))
    end = (Pick("winner", "Winner", (Item("", "A draw"), *sides), ""),)
    not_playing = "" if game.progress.stage == "play" else "The game is not under way."
    options = (
        Option("move", "Move a figure", move, _move, _move_refusal, icon="move", quick=True),
        Option("add", "Add a figure", add, _add, _add_refusal, icon="plus"),
        Option("shift", "Move a piece", shift, _shift, _shift_refusal, icon="layers"),
        Option("door", "Work a door", door, _door, refusal="" if doors else "There are no doors.", icon="lock"),
        Option("roll", "Roll dice", roll, _roll, _roll_refusal, icon="dice"),
        Option("note", "Write in the log", note, _note, icon="edit"),
        Option("end", "End the encounter", end, _end, refusal=not_playing, icon="end"),
    )
    return tuple(replace(option, group="Table") for option in options)


def _figure_options(game: AnyGame, figure: str) -> tuple[Option, ...]:
    token = game.tokens[figure]
    here = token.presence in ("board", "fallen")
    details = (
        Text("name", "Name", token.name, required=True, longest=60),
        Text("owner", "Owner", token.owner, longest=60),
        Number("facing", "Facing (degrees)", -360, 360, token.body.facing % 360, whole=False),
        Flag("bot", "A bot plays it", token.bot),
    )
    side = (Pick("side", "Side", _sides(game), token.side),)
    return (
        Option("hide", "Reveal" if token.hidden else "Hide", (), partial(_hide, figure), icon="eye"),
        Option("side", "Change side", side, lambda g, a: change_side(g, figure, a.text("side")), icon="swap"),
        Option("details", "Name and player", details, partial(_details, figure), icon="edit"),
        Option("presence", "Take off the board" if here else "Bring on", (), partial(_presence, figure)),
    )


def _move_refusal(game: AnyGame, answer: Answer) -> str:
    figure = answer.text("figure")
    return "" if game.field.fits(figure, game.body(figure).at(*answer.point("to"))) else "It doesn't fit there."


def _move(game: AnyGame, answer: Answer) -> None:
    figure = answer.text("figure")
    place(game, figure, game.body(figure).at(*answer.point("to")))
    game.say(f"The GM moves {game.name(figure)}.", tone="info")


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
    name = stem = answer.text("name") or new.profile
    taken, number = {token.name for token in game.tokens.values()}, 1
    while name in taken:
        number += 1
        name = f"{stem} {number}"
    body, side = new.body.at(*answer.point("to")), answer.text("side")
    token = Token(game.fresh_id(name), name, side, body, new.icon, profile=new.profile, hidden=answer.flag("hidden"))
    game.enlist(token, new.sheet)
    game.say(f"The GM adds {name} to {side}.", tone="info")


def _offset(answer: Answer) -> tuple[float, float]:
    (ax, ay, _), (bx, by, _) = answer.point("from"), answer.point("to")
    return bx - ax, by - ay


def _shift_refusal(game: AnyGame, answer: Answer) -> str:
    piece = moved(game.field.board.by_id[answer.text("piece")], *_offset(answer))
    return "" if game.field.piece_fits(piece) else "There is no room for it there."


def _shift(game: AnyGame, answer: Answer) -> None:
    piece = moved(game.field.board.by_id[answer.text("piece")], *_offset(answer))
    game.set_piece(piece)
    game.say(f"The GM moves the {piece.label}.", tone="info")
    for figure in game.on_board():
        if game.field.support(figure) <= 0.5:
            place(game, figure, game.field.fall(figure).end)


def _door(game: AnyGame, answer: Answer) -> None:
    piece = game.field.board.by_id[answer.text("door")]
    game.set_piece(replace(piece, state=answer.text("state")))  # type: ignore[arg-type]
    game.say(f"The GM leaves the {piece.label} {answer.text('state')}.", tone="info")
    for figure in game.on_board():
        body = game.body(figure)
        if not game.field.fits(figure, body) and (spot := game.field.nearest_spot(figure, body)):
            place(game, figure, spot)


def _roll_refusal(game: AnyGame, answer: Answer) -> str:
    try:
        Dice.parse(answer.text("dice"))
    except ValueError as error:
        return f"Dice: {error}."
    return ""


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


def _details(figure: str, game: AnyGame, answer: Answer) -> None:
    body = replace(game.body(figure), facing=answer.number("facing"))
    if game.tokens[figure].presence == "board":
        body = game.field.nearest_spot(figure, body) or game.body(figure)
    game.edit_token(figure, name=answer.text("name"), owner=answer.text("owner"), bot=answer.flag("bot"), body=body)
    game.say(f"The GM changes the details of {game.name(figure)}.", tone="info")


def _presence(figure: str, game: AnyGame, answer: Answer) -> None:
    if game.tokens[figure].presence in ("board", "fallen"):
        game.edit_token(figure, presence="gone")
        game.say(f"The GM takes {game.name(figure)} off the board.", tone="info")
    elif not bring_on(game, figure):
        game.say(f"There is no room to bring on {game.name(figure)}.", tone="warning", audience=())
