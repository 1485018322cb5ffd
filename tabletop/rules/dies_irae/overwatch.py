"""Moving, and the Over-Watch that interrupts it."""

import math
from collections.abc import Callable
from functools import partial

from tabletop.board import Route
from tabletop.rules.core import Rule
from tabletop.rules.core.moving import walk
from tabletop.rules.dies_irae import grid
from tabletop.rules.dies_irae.firing import fire, shot_refusal
from tabletop.rules.dies_irae.harm import fall
from tabletop.rules.dies_irae.kit import arm_named
from tabletop.rules.dies_irae.sheet import Irae

PACE = 0.05  # inches between the points of a route that are tried
HALVINGS = 4


def watched_squares(game: Irae, watcher: str) -> list[grid.Square]:
    watch = game.sheets[watcher].watch
    return grid.between(game, game.body(watcher).position, watch.at) if watch else []


def crossings(game: Irae, figure: str, route: Route) -> list[tuple[float, str]]:
    """How far along the route each watcher fires, in that order."""
    found = []
    for watcher, sheet in game.sheets.items():
        if not (sheet.watch and game.tokens[watcher].standing and game.are_enemies(watcher, figure)):
            continue
        if (watcher, figure) in game.flow.fired_on or not arm_named(game, watcher, sheet.watch.weapon).ammo:
            continue
        squares = _along(game, route, watched_squares(game, watcher))
        exposed = partial(_exposed, game, watcher, squares, figure, route)
        if squares and route.cost > 0 and (cost := _first(exposed, route.cost)) is not None:
            found.append((cost, watcher))
    return sorted(found, key=lambda crossing: crossing[0])


def _along(game: Irae, route: Route, squares: list[grid.Square]) -> set[grid.Square]:
    """Those that lie in the box round the route."""
    columns, rows = map(sorted, zip(*(grid.square_at(game, point) for point in route.points), strict=True))
    return {
        (column, row) for column, row in squares if columns[0] <= column <= columns[-1] and rows[0] <= row <= rows[-1]
    }


def _exposed(game: Irae, watcher: str, squares: set[grid.Square], figure: str, route: Route, cost: float) -> bool:
    point, watch = route.point_at(cost), game.sheets[watcher].watch
    if watch is None or grid.square_at(game, point) not in squares:
        return False
    return not shot_refusal(game, watcher, arm_named(game, watcher, watch.weapon), game.body(figure).at(*point))


def _first(holds: Callable[[float], bool], most: float) -> float | None:
    steps = math.ceil(most / PACE)
    step = next((step for step in range(steps + 1) if holds(most * step / steps)), None)
    if not step:
        return step
    before, after = most * (step - 1) / steps, most * step / steps
    for _ in range(HALVINGS):
        half = (before + after) / 2
        before, after = (before, half) if holds(half) else (half, after)
    return after


def travel(game: Irae, figure: str, route: Route) -> Rule[None]:
    """Walk the route, halting to be shot at wherever it is watched. A survivor moves on."""
    start, gone, walked = game.body(figure), 0.0, route
    game.edit_sheet(figure, shelter=None)
    if crossings(game, figure, route):
        # Someone unseen may be in the way, and then the rest of the route never happens.
        for cost, watcher in crossings(game, figure, game.field.stop_short(figure, route, route.cost)):
            if cost > gone and game.tokens[figure].standing:
                gone += (walked := walk(game, figure, route.after(gone), cost - gone)).cost
            yield from _watcher_fires(game, watcher, figure)
    if game.tokens[figure].standing and (not gone or gone < route.cost):
        walked = walk(game, figure, route.after(gone) if gone else route)
        game.say(f"{game.name(figure)} moves {game.scale.show(walked.length + route.until(gone).length)}.")
    if walked.jumps and game.field.support(figure) <= 0.5:
        yield from fall(game, figure)
    end = game.body(figure)
    game.edit_sheet(figure, last_move=(end.x - start.x, end.y - start.y))


def _watcher_fires(game: Irae, watcher: str, figure: str) -> Rule[None]:
    if (watch := game.sheets[watcher].watch) and game.tokens[figure].standing:
        game.reveal(figure)
        game.edit_flow(fired_on=(*game.flow.fired_on, (watcher, figure)))
        yield from fire(game, watcher, arm_named(game, watcher, watch.weapon), figure, manner="Over-Watch")
