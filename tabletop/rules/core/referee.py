"""The step that the driver loops: deployment, the ruleset's play, and the end of the game."""

from tabletop.rules.core.deployment import deploy
from tabletop.rules.core.game import AnyGame
from tabletop.rules.core.records import Outcome
from tabletop.rules.core.requests import Rule
from tabletop.rules.core.victory import outcome_now, take_exits

SPOTTED = 0.5  # a hidden figure is found once an enemy sees it with less than this share covered
MOST_IDLE_ROUNDS = 200


def step(game: AnyGame) -> Rule[None]:
    stage = game.progress.stage
    if game.setup.camp:
        yield from game.rules.camp(game, game.setup.sides[0].name)
    elif stage == "deploy":
        yield from deploy(game)
    elif stage == "play":
        yield from game.rules.step(game)
        if game.has_changed("tokens", "terrain", "progress"):  # all that `take_stock` reads
            take_stock(game)
    else:
        yield from game.rules.aftermath(game)
        game.edit_progress(stage="over")


def mind_stalemate(game: AnyGame, last_asked: int) -> None:
    """A draw, if nobody has had a choice since that long-past round: as when a last reserve has no room to arrive."""
    if game.round - last_asked > MOST_IDLE_ROUNDS and game.progress.outcome is None:
        game.edit_progress(outcome=Outcome((), "Nobody can act."))


def take_stock(game: AnyGame) -> None:
    """After anything has happened: who is spotted, who has got away, and who has won."""
    if game.progress.stage != "play":
        return
    for token in [token for token in game.tokens.values() if token.hidden and token.presence == "board"]:
        watchers = (other for other in game.standing() if game.are_enemies(other, token.id))
        if any(game.field.sight(watcher, token.id).screened < SPOTTED for watcher in watchers):
            game.reveal(token.id)
    take_exits(game)
    if outcome := game.progress.outcome or outcome_now(game):
        game.edit_progress(stage="aftermath", outcome=outcome)
        game.say(outcome.verdict, outcome.reason, tone="heading")
