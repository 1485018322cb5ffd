"""Hit the Ground, Stand Up and Overwatch."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tabletop.rules.ashes.arms import arms_of
from tabletop.rules.ashes.character import SLACK, actions_left, edit_turn, inches, is_pinned
from tabletop.rules.ashes.harm import later
from tabletop.rules.ashes.sheet import Ashes, Pending
from tabletop.rules.ashes.worth import enemies_in_reach
from tabletop.rules.core import Answer, Candidate, Fact, Option, Preview, Ring
from tabletop.rules.core.victory import goals_of
from tabletop.words import counted

VERBS = "stand duck overwatch"


def options(game: Ashes, figure: str) -> Iterator[Option]:
    yield Option(
        "stand", "Stand Up", rule=partial(_stand, figure), check=partial(_headroom, figure),
        refusal="" if is_pinned(game, figure) else "It isn't pinned.", hint="No longer pinned.", icon="up",
    )  # fmt: skip
    yield Option(
        "duck", "Hit the Ground", rule=partial(_duck, figure), icon="prone",
        hint="Pinned, with +20 to dodge until its next activation. It takes no more actions.",
    )  # fmt: skip
    refusal = "It would have no action left to reserve." * (actions_left(game, figure) < 2)
    yield Option(
        "overwatch", "Overwatch", rule=partial(_watch, figure), preview=partial(_watch_preview, figure),
        refusal="It is on Overwatch already." if game.sheets[figure].turn.watching else refusal, icon="overwatch",
        hint="Reserve its other actions, to spend one whenever an enemy acts in sight within short range.",
    )  # fmt: skip


def candidates(game: Ashes, figure: str) -> Iterator[Candidate]:
    left, reacting = actions_left(game, figure), game.sheets[figure].turn.watching
    if is_pinned(game, figure):
        # Lying low is good cover, so it gets up when it can use that, or has somewhere to be.
        errand = bool(goals_of(game, game.side(figure))) or not watched_range(game, figure)
        yield Candidate(Answer("stand"), 0.11 if left > 1 else 0.03 if errand else 0.004)
        yield Candidate(Answer("duck"), 0.005 if errand or left > 1 else 0.07)
    reach = watched_range(game, figure) if left > 1 and not reacting else 0.0
    if reach and enemies_in_reach(game, figure, 1.5 * reach):
        yield Candidate(Answer("overwatch"), 0.01)


def watched_range(game: Ashes, figure: str) -> float:
    """The longest short range of what it carries, in inches."""
    ranges = (arm.entry.ranges[0] for arm in arms_of(game, game.sheets[figure]) if arm.entry.ranges)
    return inches(game, max(ranges, default=0.0))


def is_watching(game: Ashes, figure: str) -> bool:
    return game.sheets[figure].turn.watching and game.tokens[figure].standing and actions_left(game, figure) > 0


def alerted_by(game: Ashes, actor: str) -> list[str]:
    """Who may react to the action that this figure has just ended."""
    watchers = (f for f, sheet in game.sheets.items() if sheet.turn.watching and is_watching(game, f))
    return [watcher for watcher in watchers if actor in game.enemies(watcher) and _covers(game, watcher, actor)]


def _covers(game: Ashes, watcher: str, actor: str) -> bool:
    near = game.field.distance(watcher, actor) <= watched_range(game, watcher) + SLACK
    return (near and game.field.sight(watcher, actor).visible) or game.field.in_contact(watcher, actor)


def _headroom(figure: str, game: Ashes, answer: Answer) -> str:
    body = game.body(figure)
    cramped = not game.field.fits(figure, replace(body, prone=False)) and game.field.fits(figure, body)
    return "There is no room to stand here." if cramped else ""


def _stand(figure: str, game: Ashes, answer: Answer) -> None:
    game.set_prone(figure, False)
    edit_turn(game, figure, ducking=False)
    game.say(f"{game.name(figure)} stands up.")


def _duck(figure: str, game: Ashes, answer: Answer) -> None:
    edit_turn(game, figure, ended=True, watching=False)
    later(game, Pending("duck", figure))
    game.say(f"{game.name(figure)} hits the ground.", "+20 to dodge until its next activation.", "info")


def _watch(figure: str, game: Ashes, answer: Answer) -> None:
    edit_turn(game, figure, ended=True)
    later(game, Pending("watch", figure))
    game.say(
        f"{game.name(figure)} goes on Overwatch with {counted(actions_left(game, figure), 'action')}.", tone="info"
    )


def _watch_preview(figure: str, game: Ashes, answer: Answer) -> Preview:
    reach = watched_range(game, figure)
    facts = (
        Fact("Actions reserved", str(actions_left(game, figure))),
        Fact("Watches", game.scale.show(reach) if reach else "base contact"),
    )
    return Preview(facts, (Ring(game.body(figure), reach, "Overwatch", "warning"),) if reach else ())
