"""Putting figures where the table says they go. What that costs them is for each ruleset to say."""

from functools import lru_cache

from tabletop.board import Fall, Figure, Going, Knockback, Point, Route
from tabletop.board.measures import TimedPath
from tabletop.rules.core.display import Preview, Trace
from tabletop.rules.core.events import Moved
from tabletop.rules.core.game import AnyGame

BUMP = 0.5  # inches within which a figure that stopped short finds whoever was in its way
going_of = lru_cache(256)(Going)  # asked for at every measurement of a move


def walk(game: AnyGame, figure: str, route: Route, cost: float | None = None) -> Route:
    """Move along the route, or only as far as `cost`; stop short of anyone unforeseen. Gives the part walked.

    If that part `jumps`, the figure is left over the brink, for the ruleset to `drop`.
    """
    walked = game.field.stop_short(figure, route, route.cost if cost is None else cost)
    game.edit_token(figure, body=walked.leaves(game.body(figure)))
    game.tell(Moved(figure, walked.points))
    if walked.cost < route.cost:
        for other in game.on_board():
            if game.are_enemies(figure, other) and game.field.distance(figure, other) <= BUMP:
                game.reveal(other)
    return walked


def place(game: AnyGame, figure: str, body: Figure) -> None:
    """Put it on the board here, from anywhere."""
    game.edit_token(figure, body=body, presence="board")
    game.tell(Moved(figure, (body.position,), "place"))


def step_aside(game: AnyGame, figure: str) -> None:
    """If terrain has come to be where it stands, it takes the nearest place with room."""
    body = game.body(figure)
    if not game.field.fits(figure, body) and (spot := game.field.nearest_spot(figure, body)):
        place(game, figure, spot)


def push(game: AnyGame, figure: str, away_from: Point, distance: float) -> tuple[Knockback, str]:
    """Slide it; gives the slide and any figure struck. On a brink it is left there, for the ruleset to `drop`."""
    slide, struck = game.field.knockback(figure, away_from, distance)
    game.edit_token(figure, body=slide.end)
    game.tell(Moved(figure, _points(slide.path), "push", tuple(p[0] for p in slide.path)))
    return slide, struck


def drop(game: AnyGame, figure: str, push: Point = (0.0, 0.0)) -> Fall:
    fall = game.field.fall(figure, push)
    game.edit_token(figure, body=fall.end)
    game.tell(Moved(figure, _points(fall.path), "fall", tuple(p[0] for p in fall.path)))
    return fall


def push_preview(game: AnyGame, figure: str, away_from: Point, distance: float) -> Preview:
    """The path of a knockback, and of the fall that may follow it."""
    slide, struck = game.field.knockback(figure, away_from, distance)
    points, end, label = _points(slide.path), slide.end, game.scale.show(slide.travelled)
    if slide.on_brink:
        fall = game.field.fall(figure, slide.push, slide.end)
        points, end = points + _points(fall.path), fall.end
        label += f", then a drop of {game.scale.show(fall.drop)}"
    elif struck:
        label += f", into {game.name(struck)}"
    elif slide.struck and slide.struck.kind == "piece":
        label += f", into the {game.field.board.by_id[slide.struck.piece].label}"
    return Preview(traces=(Trace(points, label, "warning", end),), figures=(struck,) if struck else ())


def _points(path: TimedPath) -> tuple[tuple[float, float, float], ...]:
    return tuple((x, y, z) for _, x, y, z in path)
