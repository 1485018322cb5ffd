"""Setting an encounter up for a playtest: ends swapped, order reversed, and forces deployed afresh each game."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
import shapely

from tabletop.board import Board, Figure
from tabletop.bots.spots import with_doors_open
from tabletop.files.encounters import Encounter, stock_encounter
from tabletop.files.mustering import ELBOW_ROOM, free_spot
from tabletop.game.battlefield import Surveyor, table_of
from tabletop.lab.grid import Floats, Grid, zoned, zones_by_side
from tabletop.reading import FileError
from tabletop.rules import ruleset_names
from tabletop.rules.core import AnyGame, Game, Setup
from tabletop.words import fold


def encounter_for(subject: Encounter | Board, ruleset: str | None = None) -> Encounter:
    """An encounter as it is; a bare map with stock mirrored forces, by default of the first ruleset by name."""
    if isinstance(subject, Encounter):
        return subject
    return stock_encounter(zoned(subject), ruleset or ruleset_names()[0])


def on_board(encounter: Encounter, board: Board) -> Encounter:
    """The same forces on another layout: in their own places if those are free there, and otherwise in its zones."""
    board = zoned(board)
    sides = [side.name for side in encounter.plan.side if not side.neutral]
    theirs = [fold(side) for side in zones_by_side(board)]
    if not {*map(fold, sides)} <= {*theirs}:
        board = _renamed(board, dict(zip(theirs, sides, strict=False)))
    moved = replace(encounter.edited(name=board.name or encounter.plan.name), board=board)
    try:
        if board.size == encounter.board.size and moved.game:
            return moved
    except FileError:
        pass
    return moved.edited(figure=tuple(entry.model_copy(update={"at": None}) for entry in moved.plan.figure))


def _renamed(board: Board, names: dict[str, str]) -> Board:
    return replace(board, zones=tuple(replace(z, side=names.get(fold(z.side), z.side)) for z in board.zones))


def teams_of(setup: Setup) -> dict[str, str]:
    """What each side that can win is counted as: itself, or with its allies "Red & Gold"."""
    fighting = [side.name for side in setup.sides if not side.neutral]
    return {side: " & ".join(ally for ally in setup.allies[side] if ally in fighting) for side in fighting}


def can_swap(setup: Setup) -> bool:
    teams = teams_of(setup)
    return len(teams) == len({*teams.values()}) == 2


def should_swap(setup: Setup) -> bool:
    """A side with a mission of its own is meant to start where it does."""
    victory = setup.victory
    return can_swap(setup) and not victory.on_time and not any(g.side or g.kind == "exit" for g in victory.goals)


class Arranger:
    """Opening positions for one encounter. They share its tables, and so the routes and sight cached on them."""

    def __init__(self, encounter: Encounter) -> None:
        self._staged = encounter.game
        self._sides = list(teams_of(self._staged.setup))
        placed = {fold(entry.side) for entry in encounter.plan.figure if entry.at is not None}
        self._free = [side for side in self._sides if fold(side) not in placed]
        self._surveyor = Surveyor(self._staged.setup.board)  # for both ends, as only the zones' sides differ
        self._arranged = cache(self._arrange)
        self._spots = cache(self._find_spots)

    def game(self, seed: int, swapped: bool, reversed_order: bool) -> AnyGame:
        game = self._arranged(swapped, reversed_order).copy()
        for side in self._free:
            self._deploy(game, side, self._spots(swapped, side), random.Random(f"{seed} deploy {side}"))
        return game

    def _arrange(self, swapped: bool, reversed_order: bool) -> AnyGame:
        staged, board = self._staged, self._staged.setup.board
        if swapped:
            board = _renamed(board, dict(zip(map(fold, self._sides), self._sides[::-1], strict=True)))
        sides = staged.setup.sides[:: -1 if reversed_order else 1]
        game = Game(staged.rules, replace(staged.setup, board=board, sides=sides), self._surveyor)
        for side, party in staged.parties.items():
            game.set_party(side, party)
        tokens = list(staged.tokens.values())
        if reversed_order:
            tokens.sort(key=lambda token: [side.name for side in sides].index(token.side))
        for token in tokens:
            game.enlist(token, staged.sheets[token.id])
        if swapped:
            self._change_ends(game)
        game.commit()
        return game

    def _change_ends(self, game: AnyGame) -> None:
        """Each figure takes the place of its opposite number; any left over stand by their fellows."""
        forces = [[t for t in self._staged.tokens.values() if t.side == side] for side in self._sides]
        forces = [sorted((t for t in force if t.presence != "gone"), key=lambda t: t.presence) for force in forces]
        for token in (*forces[0], *forces[1]):
            game.edit_token(token.id, presence="gone")
        for ours, theirs in (forces, forces[::-1]):
            for number, token in enumerate(ours):
                like = [other for other in theirs if other.presence == token.presence] or theirs
                place = like[number % len(like)].body if like else token.body
                body = replace(token.body.at(*place.position), facing=place.facing)
                if not game.field.fits(token.id, body):
                    body = free_spot(game, replace(token, body=body), near_its_place=True)
                game.put("tokens", token.id, replace(token, body=body))

    def _find_spots(self, swapped: bool, side: str) -> Floats:
        """Where in its zone a side may deploy: on the ground, and not walled off from where it was mustered."""
        game = self._arranged(swapped, False)
        zone, figures = zones_by_side(game.setup.board).get(side), game.standing(side)
        if zone is None or not figures:
            return np.empty((0, 2))
        body = game.body(figures[0])
        room = with_doors_open(table_of(game)).reach(body, np.inf).intersection(zone.buffer(-body.base / 2))
        centres = Grid.over(game.setup.board.size).centres()
        spots: Floats = centres[shapely.intersects_xy(room, *centres.T)]
        return spots

    def _deploy(self, game: AnyGame, side: str, spots: Floats, rng: random.Random) -> None:
        """Together, round a random spot. One fixed deployment would test only one corner of the layout."""
        if not len(spots):
            return
        nearest = spots[np.argsort(np.hypot(*(spots - spots[rng.randrange(len(spots))]).T), kind="stable")].tolist()
        figures = rng.sample(game.standing(side), len(game.standing(side)))
        # In a zone too tight even without elbow room, they stay as mustered.
        placed = _packed(game, figures, nearest, ELBOW_ROOM) or _packed(game, figures, nearest, 0.0)
        for figure, body in placed.items():
            game.edit_token(figure, body=body)


def _packed(game: AnyGame, figures: list[str], spots: list[list[float]], apart: float) -> dict[str, Figure]:
    """Each on the first spot that is free; empty if one finds none."""
    table, placed = table_of(game), {}
    taken = [game.body(other) for other in game.on_board() if other not in figures]
    untried = defaultdict[Figure, Iterator[list[float]]](lambda: iter(spots))  # by size: no spot comes free again
    for figure in figures:
        size = game.body(figure).at(0, 0)
        bodies = (table.nearest_spot(size.at(x, y), taken, within=0) for x, y in untried[size])
        if (body := next(filter(None, bodies), None)) is None:
            return {}
        placed[figure] = body
        taken.append(replace(body, base=body.base + 2 * apart))
    return placed
