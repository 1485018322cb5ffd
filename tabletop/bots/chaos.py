"""A player that gives any legal answer at all: the floor that bots are measured against, and a fuzzer."""

import math
import random

from tabletop.rules.core import (
    Answer,
    AnyGame,
    Choice,
    Field,
    Flag,
    Number,
    Pick,
    Picks,
    PointField,
    Refused,
    RouteField,
    Text,
    Value,
    Way,
)

TRIES = 12


def random_answer(game: AnyGame, choice: Choice, rng: random.Random) -> Answer:
    options = [option for option in choice.options if not option.refusal]
    for _ in range(TRIES):
        option = rng.choice(options)
        values = {field.id: value for field in option.fields if (value := _value(game, field, rng)) is not None}
        try:
            return option.settle(game, Answer(option.id, values))
        except Refused:
            continue
    return choice.default


def _value(game: AnyGame, field: Field, rng: random.Random) -> Value | None:
    if field.default is not None and rng.random() < 0.5:
        return field.default
    if isinstance(field, Pick | Picks):
        ids = [item.id for item in field.items if not item.refusal]
        if isinstance(field, Pick) or not ids:
            return rng.choice(ids) if ids else None
        count = rng.randint(field.least, max(field.least, min(field.most, len(ids), field.least + 4)))
        return tuple(rng.choices(ids, k=count) if field.repeats else rng.sample(ids, min(count, len(ids))))
    if isinstance(field, Number):
        number = rng.uniform(field.least, min(field.most, field.least + 100))
        return round(number) if field.whole else number
    if isinstance(field, Flag):
        return rng.random() < 0.5
    if isinstance(field, Text):
        return f"Name {rng.randrange(1000)}"
    if isinstance(field, RouteField):
        body = field.start or game.body(field.figure)
        near = [f for f in game.obstacles(field.figure) if game.field.distance(body, f) <= field.limit]
        if near and rng.random() < 0.25:
            return Way(contact=rng.choice(near))
        return Way(_spot(game, body.x, body.y, field.limit, rng), jump=field.may_jump and rng.random() < 0.1)
    if isinstance(field, PointField):
        bodies = [game.body(figure) for figure in game.on_board()]
        x, y, _ = rng.choice(bodies).position if bodies else (0, 0, 0)
        return _spot(game, x, y, 4, rng)
    return rng.choice(field.among) if field.among else None


def _spot(game: AnyGame, x: float, y: float, within: float, rng: random.Random) -> tuple[float, float, float]:
    angle, distance = rng.uniform(0, math.tau), within * math.sqrt(rng.random())
    width, depth = game.setup.board.size
    x = min(max(x + distance * math.cos(angle), 0), width)
    y = min(max(y + distance * math.sin(angle), 0), depth)
    return (x, y, rng.choice(game.field.surfaces(x, y) or [0.0]))
