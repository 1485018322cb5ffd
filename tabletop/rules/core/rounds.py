"""What happens at the turn of every round, in any ruleset, and figures joining or changing sides."""

from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.moving import place
from tabletop.rules.core.victory import outcome_now, outcome_on_time, score_objectives


def begin_round(game: AnyGame) -> None:
    """Count the round and bring on reinforcements. A ruleset calls this before it rolls initiative."""
    game.edit_progress(round=game.round + 1)
    game.say(f"Round {game.round}", tone="heading")
    beaten = dict(game.progress.beaten)
    for token in list(game.tokens.values()):
        if token.presence == "reserve" and 0 < token.arrives <= game.round and token.side not in beaten:
            bring_on(game, token.id)


def end_round(game: AnyGame) -> None:
    """Score objectives and mind the round limit. A ruleset calls this last, and then ends its step."""
    score_objectives(game)
    if 0 < game.setup.victory.rounds <= game.round:
        game.edit_progress(outcome=outcome_now(game) or outcome_on_time(game))


def bring_on(game: AnyGame, figure: str) -> bool:
    """A reserve arrives as near its place as it fits. With no room it waits for the next round."""
    spot = game.field.nearest_spot(figure, game.body(figure))
    if spot is not None:
        place(game, figure, spot)
        game.say(f"{game.name(figure)} arrives.", tone="warning")
    return spot is not None


def change_side(game: AnyGame, figure: str, side: str) -> None:
    game.edit_token(figure, side=side, owner="")
    game.say(f"{game.name(figure)} goes over to {side}.", tone="warning")
