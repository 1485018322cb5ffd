"""`tabletop measure`."""

import math
from pathlib import Path
from typing import Annotated

import typer

from tabletop.cli.terminal import BASE, AsJson, print_json, say, say_notices
lazy from tabletop.board import Figure
lazy from tabletop.files.telling import load_board
lazy from tabletop.table import Table

LARGEST = 10_000  # inches


def _place(text: str, option: str) -> list[float]:
    try:
        numbers = [float(part) for part in text.split(",")]
    except ValueError:
        numbers = []
    if len(numbers) not in (2, 3) or not all(abs(number) <= LARGEST for number in numbers):
        raise typer.BadParameter(f"{text!r} is not X,Y or X,Y,Z in inches, such as 10,4.5", param_hint=option)
    return numbers


def _length(inches: float | None) -> float | None:
    if inches is not None and not 0 < inches <= LARGEST:
        raise typer.BadParameter(f"must be above 0 and at most {LARGEST:,} inches")
    return inches


def measure(
    file: Annotated[Path, typer.Argument(metavar="MAP", help="A map, or an encounter or save for its board.")],
    start: Annotated[str, typer.Option("--from", metavar="X,Y[,Z]", help="The first figure's centre.")],
    goal: Annotated[str, typer.Option("--to", metavar="X,Y[,Z]", help="The second figure's centre.")],
    base: Annotated[float, typer.Option(callback=_length, help="Base diameter.")] = BASE,
    height: Annotated[float, typer.Option(callback=_length, help="Figure height.")] = 1.5,
    to_base: Annotated[float | None, typer.Option(callback=_length, help="The second's base, if it differs.")] = None,
    to_height: Annotated[float | None, typer.Option(callback=_length, help="Its height, if that differs.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure range, route and sight between two places.

    Lengths are inches from the board's top left corner, whatever unit the map is written in.
    Without Z, a figure stands on the lowest surface there.
    """
    places = _place(start, "--from"), _place(goal, "--to")

    table = Table(load_board(file))
    a_at, b_at = ((x, y, (z or table.surfaces(x, y) or [0.0])[0]) for x, y, *z in places)
    a, b = Figure(*a_at, base, height), Figure(*b_at, to_base or base, to_height or height)
    say_notices(file, table.board.notices)
    for option, figure in (("--from", a), ("--to", b)):
        if not table.fits(figure):
            say(f"notice: a figure can't stand at {option}: it is in terrain, in the air or off the board", err=True)
    distance, contact = table.distance(a, b), table.in_contact(a, b)
    route, sight = table.route(a, b.position), table.sight(a, b)
    if as_json:
        print_json(
            {
                "from": a.position,
                "to": b.position,
                "distance": round(distance, 6),
                "contact": contact,
                "route": round(route.length, 6) if route else None,
                "cost": round(route.cost, 6) if route else None,
                "hidden": round(sight.hidden, 6),
                "visible": sight.visible,
                "cover": {id: round(share, 6) for id, share in sight.pieces.items()},
            }
        )
        return
    dearer = f", costing {route.cost:.2f}" if route and not math.isclose(route.cost, route.length, abs_tol=5e-3) else ""
    say(
        f"Distance  {distance:.2f} in between base edges{', in contact' if contact else ''}",
        f"Route     {route.length:.2f} in{dearer}" if route else "Route     none",
        f"Sight     {'visible' if sight.visible else 'out of sight'}, {sight.hidden:.1%} hidden",
        *(f"Cover     {share:.1%} by {table.board.by_id[id].name or id}" for id, share in sight.pieces.items()),
    )
