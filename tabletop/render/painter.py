"""The static board."""

import pygame
from tabletop.geometry.shapes import footprint
from tabletop.render.pens import clipped, rings
from tabletop.render.rulers import draw_rim


def storeys(board):
    return sorted({0.0} | {p.top for p in board.pieces if p.kind == "floor"})


class BoardPainter:
    settled = True

    def draw(
        self,
        surface,
        board,
        camera,
        storey=None,
        *,
        sides=(),
        zones=True,
        objectives=True,
        rulers=True,
        heights=True,
    ):
        with clipped(surface, camera.viewport):
            surface.fill((20, 22, 27))
            pygame.draw.rect(surface, (110, 96, 74), (camera.origin, [s * camera.scale for s in board.size]))
            for piece in board.pieces:
                for ring, hole in rings(footprint(piece.shape)):
                    pygame.draw.polygon(
                        surface,
                        (110, 96, 74) if hole else (160, 160, 160),
                        camera.all_to_screen(ring).tolist(),
                    )
            draw_rim(surface, camera, board, rulers)
