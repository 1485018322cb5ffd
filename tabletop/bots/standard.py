"""The standard bot: it takes whichever of the ruleset's candidates is worth most, choosing its own ground."""

from collections.abc import Generator
from dataclasses import replace

from tabletop.bots.bot import Bot, Thought, legal, route_field
from tabletop.bots.positions import Outlook
from tabletop.rules.core import Answer, AnyGame, Candidate, Choice, Way

SPOTS_TRIED = 8  # the best few by worth; the rest are never routed to
RESTLESS = 0.004  # a move must gain this much
GOOD_ENOUGH = 0.6  # an attack worth this share of the figure's best is made without looking for a better spot
PATIENCE = 2  # rounds that a figure goes without attacking before it starts to press


class StandardBot(Bot):
    def __init__(self, seed: int | str = 0) -> None:
        super().__init__(seed)
        self._last_attack: dict[str, int] = {}  # the round, by figure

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
        return not urgent and best.worth >= GOOD_ENOUGH * max((threat.melee, *(w for _, w in threat.ranged)))

    def _best_move(
        self, game: AnyGame, choice: Choice, moves: list[Candidate], to_beat: float
    ) -> Generator[None, None, Candidate | None]:
        fields = [field for move in moves if (field := route_field(choice, move.answer))]
        widest = max(fields, key=lambda field: field.limit)
        figure = widest.figure
        idle = game.round - self._last_attack.setdefault(figure, game.round) - PATIENCE
        outlook = Outlook(game, figure, widest.start or game.body(figure), widest.limit, max(idle, 0) * 0.7)
        yield from outlook.survey()
        spots = outlook.best(SPOTS_TRIED)
        tries = [(m.worth + gain, m, f, spot) for m, f in zip(moves, fields, strict=True) for gain, spot in spots]
        for worth, move, field, spot in sorted(tries, key=lambda one: -one[0]):
            if worth <= to_beat + RESTLESS:
                break
            yield
            answer = Answer(move.answer.option, {**move.answer.values, field.id: Way(spot)})
            if legal(game, choice, [answer]):
                return Candidate(answer, worth, "move")
        return None
