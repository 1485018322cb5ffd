"""The patches that have been made of one terrain, and those of its other states that still serve."""

import math
from functools import lru_cache, partial

import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Board
from tabletop.geometry.routes.levels import Mover
from tabletop.geometry.routes.patch import Patch
from tabletop.geometry.routes.scope import EVERYWHERE, Scope
from tabletop.geometry.shapes import footprint
from tabletop.geometry.terrain import Terrain

SMALL_BOARD = 150  # pieces. Bots get one graph of the whole of such a board
MOST_PIECES = 1000  # in one graph. Past this, a long route is the shortest of those near the straight line
_KEPT_PATCHES, _KEPT_PIECES, _KEPT_WHOLE = 48, 4000, 8
_PATIENCE = 8  # a board that has changed may change again before a graph of it all repays its making


class Patches:
    """In each list, the one last used is last."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._own: list[Patch] = []
        self._whole: list[tuple[Patch, Terrain]] = []  # of a small board in any of its states, all of which share this
        self._changed_since = lru_cache(_KEPT_WHOLE)(partial(_changed, terrain.board))
        self._patience = 0  # small patches still to be made before one of the whole board

    def inherit(self, earlier: Patches) -> None:
        """Takes over those that no changed piece comes near."""
        if earlier._terrain.board.size != self._terrain.board.size:
            return
        self._whole = earlier._whole
        if earlier._own or earlier._whole:
            self._patience = _PATIENCE
            changed = _changed(self._terrain.board, earlier._terrain)
            self._own = [patch for patch in earlier._own if _is_clear(patch.outline, changed, patch.mover)]

    def holding(self, mover: Mover, scope: Scope, low: float, high: float, whole: bool) -> Patch:
        """For this scope and these heights. If more than that is likely to be wanted, ask for the `whole` board."""
        # A patch far larger than the question would make it slow, and perhaps inexact.
        fitting = [
            patch
            for patch in self._own
            if patch.mover == mover and patch.scope.holds(scope) and patch.spans(low, high)
            if patch.weight <= MOST_PIECES / 2 or patch.scope.length <= 2 * scope.length
        ]
        if fitting:
            patch = min(fitting, key=lambda patch: patch.scope.length)
            self._own.remove(patch)
        elif borrowed := self._borrowed(mover, scope):
            return borrowed
        else:
            patch = self._made(mover, scope, low, high, whole)
        self._own.append(patch)
        while len(self._own) > _KEPT_PATCHES or sum(p.weight for p in self._own[:-1]) > _KEPT_PIECES:
            del self._own[0]
        return patch

    def _borrowed(self, mover: Mover, scope: Scope) -> Patch | None:
        """One of the whole board as it once was, if it is still so within the scope: a search looks no further."""
        if not self._whole:
            return None
        outline = scope.outline(self._terrain.board.size)
        for index, (patch, terrain) in reversed(list(enumerate(self._whole))):
            if patch.mover == mover and _is_clear(outline, self._changed_since(terrain), mover):
                self._whole.append(self._whole.pop(index))
                return patch
        return None

    def _made(self, mover: Mover, scope: Scope, low: float, high: float, whole: bool) -> Patch:
        self._patience -= whole
        small = len(self._terrain.pieces) <= SMALL_BOARD
        if whole and self._patience < 0 and small:
            scope, low, high = EVERYWHERE, 0.0, math.inf
        patch = Patch(self._terrain, mover, scope, low, high)
        if small and (scope, low, high) == (EVERYWHERE, 0.0, math.inf):
            self._whole.append((patch, self._terrain))
            del self._whole[:-_KEPT_WHOLE]
        return patch


def _changed(board: Board, earlier: Terrain) -> list[BaseGeometry]:
    before, now = earlier.board.by_id, board.by_id
    return [
        footprint(piece.shape)
        for pieces, others in ((before, now), (now, before))
        for id, piece in pieces.items()
        if (other := others.get(id)) is not piece and other != piece
    ]


def _is_clear(outline: BaseGeometry, changed: list[BaseGeometry], mover: Mover) -> bool:
    return not (changed and shapely.dwithin(outline, changed, 3 * mover.radius + 1).any())
