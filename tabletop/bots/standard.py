"""The standard bot: it takes whichever of the ruleset's candidates is worth most, choosing its own ground."""

from collections.abc import Generator
from dataclasses import replace

from tabletop.bots.bot import Bot, Thought, legal, route_field
from tabletop.bots.errands import errand_of
from tabletop.bots.positions import Outlook, punch_of
from tabletop.bots.trails import Trail, plan_trail
from tabletop.game.battlefield import table_of
from tabletop.rules.core import Answer, AnyGame, Candidate, Choice, RouteField, Way

SPOTS_TRIED = 14  # the best few by worth; the rest are never routed to
WORTH_A_SEARCH = 1.4  # how much better than a spot in plain line one round a corner must be
RESTLESS = 0.004  # a move must gain this much
GOOD_ENOUGH = 0.6  # an attack worth this share of the figure's best is made without looking for a better spot
PATIENCE = 2  # rounds that a figure goes without attacking before it starts to press


class StandardBot(Bot):
    def __init__(self, seed: int | str = 0) -> None:
        super().__init__(seed)
        self._last_attack: dict[str, int] = {}  # the round, by figure
        self._trails: dict[str, Trail | None] = {}

    def weigh(self, game: AnyGame, choice: Choice) -> Thought:
        if choice.candidates is None:
            return choice.default
        candidates = list(choice.candidates(game))
        yield
        moves = [c for c in candidates if c.role == "move" and route_field(choice, c.answer)]
        best = self._best_deed(game, choice, [c for c in candidates if c not in moves])
        if moves and not self._good_enough(game, choice, best):
            best = (yield from self._best_move(game, choice, moves, best.worth)) or best
        if best.role in ("attack", "charge"):
            self._last_attack[choice.figure] = game.round
        return best.answer

    def _best_deed(self, game: AnyGame, choice: Choice, deeds: list[Candidate]) -> Candidate:
        """The best legal candidate that needs no spot picking; the default, if none is worth anything."""
        best = Candidate(choice.default, 0.0)
        listed = [deed for deed in deeds if deed.answer == choice.default]
        best = max(listed, key=lambda deed: deed.worth, default=best)
        for deed in sorted(deeds, key=lambda deed: -deed.worth):
            if deed.worth <= best.worth:
                break
            if legal(game, choice, [deed.answer]):
                best = max(best, self._through_cover(game, choice, deed), key=lambda c: c.worth)
        return best

    def _through_cover(self, game: AnyGame, choice: Choice, deed: Candidate) -> Candidate:
        if deed.role != "attack" or not deed.target or not choice.figure:
            return deed
        hidden = game.field.sight(choice.figure, deed.target).hidden
        return replace(deed, worth=deed.worth * (1 - hidden * game.rules.threat(game, deed.target).cover_matters))

    def _good_enough(self, game: AnyGame, choice: Choice, best: Candidate) -> bool:
        if best.role not in ("attack", "charge") or not choice.figure:
            return best.worth >= 1
        threat = game.rules.threat(game, choice.figure)
        urgent = any(goal.kind != "hold" for goal in game.setup.victory.goals)
        return not urgent and best.worth >= GOOD_ENOUGH * punch_of(threat)

    def _best_move(
        self, game: AnyGame, choice: Choice, moves: list[Candidate], to_beat: float
    ) -> Generator[None, None, Candidate | None]:
        fields = [field for move in moves if (field := route_field(choice, move.answer))]
        widest = max(fields, key=lambda field: field.limit)
        figure, body = widest.figure, widest.start or game.body(widest.figure)
        errand = errand_of(game, figure)
        outlook = Outlook(game, figure, body, widest.limit, errand)
        last_attack = self._last_attack.setdefault(figure, game.round - 1)
        impatience = max(game.round - last_attack - PATIENCE, 0) * 0.7
        yield
        if errand.goals and (errand.urgency > 1 or impatience or not outlook.in_the_fight):
            kept = self._trails.get(figure)
            trail = (kept and kept.rejoined(game, figure, body, errand)) or plan_trail(game, figure, body, errand)
            self._trails[figure] = trail
            yield
            if trail:
                ahead, door = trail.ahead(table_of(game), body, widest.limit)
                if door and (opening := self._opening(game, choice, door)):
                    return Candidate(opening, 1.0) if to_beat < GOOD_ENOUGH * punch_of(outlook.threat) else None
                outlook.follow(ahead)
        spots = outlook.ranked(last_attack == game.round, impatience)[:SPOTS_TRIED]
        tries = [
            Candidate(
                Answer(move.answer.option, {**move.answer.values, field.id: Way(spot)}), move.worth + gain, "move"
            )
            for move, field in zip(moves, fields, strict=True)
            for gain, spot in spots
            if move.worth + gain > to_beat + RESTLESS
        ]
        tries.sort(key=lambda one: -one.worth)
        return (yield from self._first_within_reach(game, choice, widest, tries))

    def _first_within_reach(
        self, game: AnyGame, choice: Choice, field: RouteField, tries: list[Candidate]
    ) -> Generator[None, None, Candidate | None]:
        """Going round something needs a search, so such a spot is tried only if it is well worth more."""
        table, body = table_of(game), field.start or game.body(field.figure)
        among, going = (
            [game.body(other) for other in game.obstacles(field.figure)],
            game.rules.going(game, field.figure),
        )
        winding: list[Candidate] = []
        straight = None
        for move in tries:
            way = next(value for value in move.answer.values.values() if isinstance(value, Way))
            if not table.beeline(body, way.to, among, going=going):
                winding.append(move)
            elif legal(game, choice, [move.answer]):
                straight = move
                break
        for move in (
            winding if straight is None else [m for m in winding if m.worth > WORTH_A_SEARCH * straight.worth][:2]
        ):
            yield
            if legal(game, choice, [move.answer]):
                return move
        return straight

    def _opening(self, game: AnyGame, choice: Choice, door: str) -> Answer | None:
        assert choice.candidates
        return legal(game, choice, (c.answer for c in choice.candidates(game) if door in c.answer.values.values()))
