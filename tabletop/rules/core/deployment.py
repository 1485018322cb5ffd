"""Sides placing their figures before the first round."""

from tabletop.rules.core.fields import Answer, FigureField, PointField
from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.moving import place
from tabletop.rules.core.requests import Choice, Option, Rule, decide


def deploy(game: AnyGame) -> Rule[None]:
    """One placement by the next side that has a zone; when all are ready, the game begins."""
    zoned = {zone.side for zone in game.setup.board.zones} if game.setup.deploy else set()
    waiting = (s for s in game.setup.by_name if s in zoned and s not in game.progress.deployed)
    side = next((side for side in waiting if game.standing(side)), None)
    if side is None:
        game.edit_progress(stage="play")
        return

    def ready(game: AnyGame, answer: Answer) -> None:
        game.edit_progress(deployed=(*game.progress.deployed, side))
        game.say(f"{side} deployed.")

    fields = (FigureField("figure", "Figure", tuple(game.standing(side))), PointField("to", "Place", None, "figure"))
    options = (
        Option("place", "Place a figure", fields, _place, _refusal, icon="move", quick=True),
        Option("ready", "Ready", rule=ready, icon="end"),
    )
    prompt = f"{side}: drag your figures into place within your zone."
    yield from decide(game, Choice("deploy", prompt, side, "", options, Answer("ready")))


def _refusal(game: AnyGame, answer: Answer) -> str:
    figure = answer.text("figure")
    body = game.body(figure).at(*answer.point("to"))
    zones = (zone for zone in game.setup.board.zones if zone.side == game.side(figure))
    if not any(game.field.inside(body, zone.shape) for zone in zones):
        return "That is outside your zone."
    return "" if game.field.fits(figure, body) else "The base doesn't fit there."


def _place(game: AnyGame, answer: Answer) -> None:
    figure = answer.text("figure")
    place(game, figure, game.body(figure).at(*answer.point("to")))
