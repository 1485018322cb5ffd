"""The standard bot: it takes whichever of the ruleset's candidates is worth most, choosing its own ground."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from tabletop.board import STEP, Figure, Piece
from tabletop.bots.bot import Bot, Thought, legal, route_field
from tabletop.bots.errands import Errand, errand_of
from tabletop.bots.fighters import Fighter, punch_of, shot_of
from tabletop.bots.positions import IN_THE_FIGHT, Mood, Outlook, Scene, Spot
from tabletop.bots.spots import spots_about
from tabletop.bots.trails import Trail, is_level, is_roundabout, plan_trail
from tabletop.game.battlefield import table_of
from tabletop.geometry.bases import distance
from tabletop.rules.core import Answer, AnyGame, Candidate, Choice, Place, RouteField, Threat, Way
from tabletop.rules.core.victory import goals_of

Search = Generator[None, None, Candidate | None]

MOST_FOES = 8  # the nearest ones, which is all that a spot is judged against
MOST_LINES, MOST_SEARCHES = 3, 3  # spots tried that have a plain way, and that need a search
WORTH_A_SEARCH = 1.8  # how much better than a spot with a plain way one that needs a search must be
TRIFLE = 0.05  # and by how much, on top of that
RESTLESS = 0.004  # a move must gain this much
GOOD_ENOUGH = 0.6  # an attack worth this share of the best that a move could bring is made from where it stands
PATIENCE = 2  # rounds that a figure goes without attacking before it starts to press
PRESSING = 0.7  # what each further round adds to its impatience


@dataclass(slots=True)
class _Memory:
    """What a side keeps in mind of one figure. The numbers are rounds."""

    attacked: int
    moved: int
    waited: int = 0  # in all, standing still on the way to a mission's goal
    balked: bool = False  # it wanted to get on, and found no move
    stood: tuple[int, int, Answer] | None = None
    trail: Trail | None = None
    threat: Threat | None = None
    sized_up: int = 0

    def lingered(self, round: int) -> int:
        if round - self.moved > 1:
            self.waited, self.moved = self.waited + 1, round - 1
        return self.waited


class StandardBot(Bot):
    def __init__(self, seed: int | str = 0) -> None:
        super().__init__(seed)
        self._memories: dict[tuple[str | None, str], _Memory] = {}  # one bot may play several sides

    def weigh(self, game: AnyGame, choice: Choice) -> Thought:
        if choice.candidates is None:
            return choice.default
        moves, deeds = list[tuple[Candidate, RouteField]](), list[Candidate]()
        for candidate in choice.candidates(game):
            if candidate.role == "move" and (field := route_field(choice, candidate.answer)):
                moves.append((candidate, field))
            else:
                deeds.append(candidate)
            yield
        body = next((field.start for _, field in moves), None)  # moves that it has declared may have changed its place
        best = yield from self._best_deed(game, choice, body, deeds)
        memory = self._memory(game, choice.figure)
        if moves and not self._good_enough(game, choice, best, moves[0][0]):
            # Having looked round once and stayed to attack, it doesn't look again until something changes.
            standing = (game.round, len(game.enemies(choice.figure)), best.answer) if best.role == "attack" else None
            if standing is None or standing != memory.stood:
                move = yield from self._best_move(game, choice, moves, deeds, best)
                best, memory.stood = (move, None) if move else (best, standing)
        if best.role in ("attack", "charge") or (best.role == "move" and best.target):
            memory.attacked = game.round
        if best.role == "move":
            memory.moved, memory.balked = game.round, False
        elif best.role == "other" and best.answer != choice.default:
            memory.threat = None  # it may have changed weapons
        return best.answer

    def _memory(self, game: AnyGame, figure: str) -> _Memory:
        key = (game.viewer, figure)
        if key not in self._memories:
            self._memories[key] = _Memory(game.round - PATIENCE, game.round)
        return self._memories[key]

    def _threat(self, game: AnyGame, figure: str) -> Threat:
        """Worked out once a round."""
        memory = self._memory(game, figure)
        if memory.threat is None or memory.sized_up != game.round:
            memory.threat, memory.sized_up = game.rules.threat(game, figure), game.round
        return memory.threat

    def _best_deed(
        self, game: AnyGame, choice: Choice, body: Figure | None, deeds: list[Candidate]
    ) -> Generator[None, None, Candidate]:
        """The best legal candidate that needs no spot picking; the default, if none is worth anything."""
        listed = [deed for deed in deeds if deed.answer == choice.default]
        best = max(listed, key=lambda deed: deed.worth, default=Candidate(choice.default, 0.0))
        for deed in sorted(deeds, key=lambda deed: -deed.worth):
            if deed.worth <= best.worth:
                break
            deed = self._through_cover(game, body or choice.figure, deed)
            if (
                deed.worth > best.worth
                and not _is_vain(game, choice.figure, body, deed)
                and legal(game, choice, [deed.answer])
            ):
                best = deed
            yield
        return best

    def _through_cover(self, game: AnyGame, place: Place, deed: Candidate) -> Candidate:
        if deed.role != "attack" or not deed.target or not place:
            return deed
        hidden = game.field.sight(place, deed.target).hidden
        if not hidden:
            return deed
        return replace(deed, worth=deed.worth * (1 - hidden * self._threat(game, deed.target).cover_matters))

    def _good_enough(self, game: AnyGame, choice: Choice, best: Candidate, move: Candidate) -> bool:
        """Whether to act without looking for a better spot."""
        if best.role not in ("attack", "charge") or not choice.figure:
            return best.worth >= 1
        if goals_of(game, game.side(choice.figure)):
            return False
        threat = self._threat(game, choice.figure)
        shoots, strikes = move.then if move.then and any(move.then) else (1.0, 1.0)
        return best.worth >= GOOD_ENOUGH * max(shoots * shot_of(threat), strikes * threat.melee)

    def _scene(self, game: AnyGame, figure: str, body: Figure) -> tuple[Scene, list[str]]:
        table, others = table_of(game), game.obstacles(figure)
        distances = game.field.distances(body, game.enemies(figure))
        enemies = sorted(distances, key=distances.__getitem__)
        foes = [Fighter(game.body(enemy), self._threat(game, enemy)) for enemy in enemies[:MOST_FOES]]
        friends = [game.body(friend) for friend in game.standing(game.side(figure)) if friend != figure]
        own, going = Fighter(body, self._threat(game, figure)), game.rules.going(game, figure)
        return Scene(table, own, going, foes, friends, [game.body(other) for other in others]), enemies

    def _best_move(
        self, game: AnyGame, choice: Choice, moves: list[tuple[Candidate, RouteField]], deeds: list[Candidate],
        best: Candidate,
    ) -> Search:  # fmt: skip
        widest, field = max(moves, key=lambda move: move[1].limit)
        figure, body = field.figure, field.start or game.body(field.figure)
        scene, enemies = self._scene(game, figure, body)
        errand, memory = errand_of(game, figure, enemies), self._memory(game, figure)
        idle, on_mission, ahead, leap = game.round - memory.attacked, errand.urgency > 1, np.empty((0, 3)), None
        impatience, trusted = max(idle - PATIENCE, 0) * PRESSING, False
        yield
        if errand.goals and (on_mission or idle > 1 or not _in_range(scene)):
            trail = yield from self._trail(game, scene, figure, errand)
            yield
            if balked := memory.balked:
                trail = trail.round_bases(body, scene.others)
            memory.trail, memory.balked = trail, bool(impatience or on_mission) and not balked
            ahead, door = trail.ahead(scene.table, body, field.limit)
            # On the level, what a sketch can't reach is mostly barred by a base; but it may be a tight gap.
            trusted = not trail.sketched and (balked or not is_level(ahead, body))
            openings = (deed.answer for deed in deeds if door in deed.answer.values.values())
            if door and (opening := legal(game, choice, openings)):
                return Candidate(opening, 1.0) if best.worth < GOOD_ENOUGH * punch_of(scene.own.threat) else None
            if on_mission and len(trail.points) > len(ahead):
                impatience = max(impatience, memory.lingered(game.round) * PRESSING)
            if trail.ends == "short" and body.z > STEP and impatience and best.role == "other":
                leap = _going(widest, field, Way(trail.goal, jump=True))
        if leap and legal(game, choice, [leap.answer]):
            return leap
        mood = Mood(*(widest.then or ((0.9, 0.9) if idle else (0.0, 0.0))), impatience)
        lattice = yield from spots_about(scene.table, body, field.limit, scene.going)
        outlook = Outlook(scene, errand, mood, field.limit, lattice, ahead, trusted)
        for move, field in sorted(moves, key=lambda move: -move[0].worth):
            yield
            foe = enemies.index(move.target) if move.target in enemies[:MOST_FOES] else None
            for spot in _worth_trying(outlook.spots(best.worth + RESTLESS - move.worth, field.limit, foe)):
                yield
                if spot.via is None and not game.terrain:  # a changed table borrows from this graph
                    yield from scene.table.preparing(body, going=scene.going)
                if legal(game, choice, [(found := _going(move, field, Way(spot.at, spot.via or ()))).answer]):
                    return found
        return None

    def _trail(self, game: AnyGame, scene: Scene, figure: str, errand: Errand) -> Generator[None, None, Trail]:
        """Its own if that still serves, or that of a friend of its size, or else a new one."""
        table, body, going = scene.table, scene.own.body, scene.going
        alike = (f for f in game.standing(game.side(figure)) if f != figure and game.body(f).base == body.base)
        known = filter(None, (self._memory(game, one).trail for one in (figure, *alike)))
        joined = next(filter(None, (trail.rejoined(table, body, going, errand) for trail in known)), None)
        wrecked = any(not isinstance(piece, Piece) or piece.kind != "door" for piece in game.terrain.values())
        return joined or (yield from plan_trail(table, body, going, errand, wrecked))


def _is_vain(game: AnyGame, figure: str, body: Figure | None, deed: Candidate) -> bool:
    """A ruleset prices a charge by the straight line."""
    if deed.role != "charge" or not deed.target or game.field.in_contact(body or figure, deed.target):
        return False
    among = [game.body(other) for other in game.bystanders(figure, deed.target)]
    going = game.rules.going(game, figure)
    return is_roundabout(table_of(game), body or game.body(figure), game.body(deed.target), going, among)


def _going(move: Candidate, field: RouteField, way: Way) -> Candidate:
    return Candidate(Answer(move.answer.option, {**move.answer.values, field.id: way}), move.worth, "move", move.target)


def _in_range(scene: Scene) -> bool:
    """Whether it has nothing much to gain by closing with the enemy."""
    (body, threat), foes = scene.own, scene.foes
    return bool(foes) and shot_of(threat, distance(body, foes[0].body)) >= IN_THE_FIGHT * punch_of(threat)


def _worth_trying(spots: Iterator[Spot]) -> Iterator[Spot]:
    """The few to try, in order. One with no plain way needs a search, so it must be worth well more."""
    searched = list[Spot]()
    for spot in spots:
        if spot.via is not None:
            enough = WORTH_A_SEARCH * abs(spot.gain) + TRIFLE
            yield from [other for other in searched[:2] if other.gain > enough]
            yield spot
            yield from islice((other for other in spots if other.via is not None), MOST_LINES - 1)
            return
        if spot.picked or (spot.gain > TRIFLE and len(searched) < MOST_SEARCHES):
            searched.append(spot)
    yield from searched
