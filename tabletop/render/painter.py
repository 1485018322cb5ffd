"""Draws the static board into a viewport, every frame, from a cache."""

import math
from collections.abc import Sequence

import pygame

from tabletop.board import STEP, Board, Piece
from tabletop.geometry.shapes import footprint
from tabletop.render import captions
from tabletop.render.art import HEADROOM
from tabletop.render.camera import Camera
from tabletop.render.colours import BACKDROP
from tabletop.render.pens import Blit, clipped
from tabletop.render.rulers import draw_rim, draw_rulers
from tabletop.render.scene import Scene, View
from tabletop.render.tiles import Tiles

FIRST_BUDGET = 0.08  # seconds of painting for a board's first frame, when there is nothing yet to stand in
FEW_PIECES = 200  # that can be roughed in within about that time


def storeys(board: Board) -> list[float]:
    """The ground, then the level of each floor, roof or walkway. Levels within a step count as one."""
    tops = {
        round(piece.top, 3)
        for piece in board.pieces
        if piece.bears and piece.top > HEADROOM and (piece.kind == "floor" or _is_roomy(piece))
    }
    levels = [0.0]
    for top in sorted(tops):
        if top > levels[-1] + STEP:
            levels.append(top)
    return levels


def _is_roomy(piece: Piece) -> bool:
    """A block counts if it is a building or a platform, not a crate or a hill's terrace."""
    return piece.height > HEADROOM and footprint(piece.shape).area >= 9


def _fill_round(surface: pygame.Surface, board: pygame.Rect) -> None:
    """The backdrop, on all of the surface's clip that the board won't cover."""
    view = surface.get_clip()
    hole = board.inflate(-4, -4).clip(view)  # a rough stand-in may stop short of the edge
    sides = [pygame.Rect(x, hole.y, view.w, hole.h) for x in (hole.left - view.w, hole.right)]
    for part in [view.move_to(bottom=hole.top), view.move_to(top=hole.bottom), *sides] if hole else [view]:
        surface.fill(BACKDROP, part.clip(view))


class BoardPainter:
    """Keep one for each view. With `patient`, every draw is finished, however long that takes."""

    def __init__(self, patient: bool = False) -> None:
        self.patient = patient
        self._tiles: Tiles | None = None
        self._captions: list[Blit] = []
        self._captioned: object = None  # what they were laid out for

    @property
    def settled(self) -> bool:
        """False while the view is still being sharpened: keep drawing."""
        return self._tiles is not None and self._tiles.settled

    def draw(
        self,
        surface: pygame.Surface,
        board: Board,
        camera: Camera,
        storey: float | None = None,
        *,
        sides: Sequence[str] = (),
        zones: bool = True,
        objective_names: bool = True,
        rulers: bool = True,
        heights: bool = True,
    ) -> None:
        """Fill the viewport. With `storey`, what is above that level is outlined and what is below dimmed.

        Where tokens follow, leave out the objectives' names, and give them to `draw_tokens` to place.
        """
        view, budget = View(storey, tuple(sides), zones), 0.0
        tiles, camera.board_unit = self._tiles, board.unit
        if tiles is None or tiles.scene.board.size != board.size:
            tiles = self._tiles = Tiles(Scene(board, view))
            if not self.patient and len(board.pieces) <= FEW_PIECES:
                tiles.rough_in()
            else:
                budget = FIRST_BUDGET
        elif (tiles.scene.board is not board or tiles.scene.view != view) and not tiles.mending:
            tiles.show(Scene(board, view, tiles.scene))
        with clipped(surface, camera.viewport):
            _fill_round(surface, pygame.Rect(camera.origin, [side * camera.scale for side in board.size]))
            tiles.draw(surface, camera, math.inf if self.patient else budget)
            if self._captioned != (asked := (tiles.scene, tiles.scene.settled, camera.state, heights)):
                self._captioned, self._captions = asked, captions.piece_captions(camera, tiles.scene, heights)
            surface.fblits(self._captions)
            captions.draw_zone_names(surface, camera, tiles.scene)
            captions.draw_objectives(surface, camera, tiles.scene, objective_names)
            if rulers:
                draw_rulers(surface, camera, board)
            else:
                draw_rim(surface, camera, board, rulers=False)
