"""Who is in a party between encounters: members joining, being named and leaving."""

from tabletop.rules.core.display import Preview
from tabletop.rules.core.fields import Answer
from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.gm import MOST_FIGURES
from tabletop.rules.core.profiles import Recruit
from tabletop.rules.core.records import Token
from tabletop.words import fold, free_name


def party_members(game: AnyGame) -> tuple[str, ...]:
    """Fit or not, alive or not. One who is gone has left the party."""
    return tuple(token.id for token in game.tokens.values() if token.presence != "gone")


def room_refusal(game: AnyGame) -> str:
    return f"A party holds at most {MOST_FIGURES}." * (len(party_members(game)) >= MOST_FIGURES)


def name_refusal(game: AnyGame, answer: Answer, own: str = "") -> str:
    """Names are compared as an encounter's file compares them when it calls for a member."""
    taken = (fold(game.name(figure)) for figure in party_members(game) if figure != own)
    return "Another member has that name." * (fold(answer.text("name")) in taken)


def stock_name(game: AnyGame, stem: str, numbered: bool = True) -> str:
    return free_name(stem, map(game.name, party_members(game)), numbered)


def join(game: AnyGame, side: str, name: str, new: Recruit, owner: str = "", band: str = "party") -> None:
    token = Token(game.fresh_id(name), name, side, new.body, new.icon, "", new.profile, owner, "reserve")
    game.enlist(token, new.sheet)
    game.say(f"{name} joins the {band}.", tone="good")


def dismiss(game: AnyGame, figure: str, band: str = "party") -> None:
    game.edit_token(figure, presence="gone")
    game.say(f"{game.name(figure)} leaves the {band}.")


def dismissal_preview(field: str, game: AnyGame, answer: Answer, band: str = "party") -> Preview:
    return Preview(warning=f"{game.name(answer.text(field))} will leave the {band}." if field in answer else "")
