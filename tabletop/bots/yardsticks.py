"""Two plain players that the standard bot is measured against."""

from collections.abc import Iterator

from tabletop.bots.bot import Bot, Thought, legal, route_field
from tabletop.bots.chaos import random_answer
from tabletop.game.battlefield import table_of
from tabletop.rules.core import Answer, AnyGame, Candidate, Choice, Way


class RandomBot(Bot):
    def weigh(self, game: AnyGame, choice: Choice) -> Thought:
        yield
        return random_answer(game, choice, self.random)


class RushBot(Bot):
    """Attacks the nearest enemy if it can, charges if it can't, and otherwise walks straight at it."""

    def weigh(self, game: AnyGame, choice: Choice) -> Thought:
        yield
        candidates = list(choice.candidates(game)) if choice.candidates else []
        return legal(game, choice, self._wishes(game, choice, candidates)) or choice.default

    def _wishes(self, game: AnyGame, choice: Choice, candidates: list[Candidate]) -> Iterator[Answer]:
        def distance(target: str) -> float:
            return game.field.distance(choice.figure, target) if choice.figure and target else 0.0

        for role in ("attack", "charge"):
            blows = (c for c in candidates if c.role == role)
            yield from (c.answer for c in sorted(blows, key=lambda c: (distance(c.target), -c.worth)))
        # Standing up, reloading and clearing a jam are as necessary to it as to anyone.
        others = sorted((c for c in candidates if c.role == "other" and c.worth > 0), key=lambda c: -c.worth)
        yield from (c.answer for c in others if c.worth >= 0.1)
        for move in sorted((c for c in candidates if c.role == "move"), key=lambda c: -c.worth):
            if (field := route_field(choice, move.answer)) and (enemies := game.enemies(field.figure)):
                nearest = min(enemies, key=lambda enemy: game.field.distance(field.figure, enemy))
                route = game.field.route(field.figure, Way(contact=nearest), None, field.start)
                if route and route.cost > 0.05:
                    others_there = [game.body(other) for other in game.obstacles(field.figure)]
                    body = field.start or game.body(field.figure)
                    part = table_of(game).stop_short(body, route, field.limit * 0.995, others_there)
                    way = Way(contact=nearest) if route.cost <= field.limit else Way(part.end)
                    yield Answer(move.answer.option, {**move.answer.values, field.id: way})
        yield from (c.answer for c in others)
