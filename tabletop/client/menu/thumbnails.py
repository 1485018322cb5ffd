"""Small pictures of encounters, kept on disk for as long as what they show is unchanged."""

import hashlib
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from tabletop.board import Board
from tabletop.client.play.marks import side_index
from tabletop.files.encounters import Encounter
from tabletop.files.writing import write_atomically
from tabletop.pacing import aside
from tabletop.paths import user_folder
from tabletop.reading import FileError
from tabletop.render.image import image_camera, miniature
from tabletop.render.pens import png
from tabletop.render.scene import Painting
from tabletop.render.tokens import TokenLook, draw_tokens

PICTURE = (340, 210)  # the most that a card shows, in logical pixels


def _version(board: Board, *more: object) -> str:
    digest = hashlib.sha256(repr((board, more)).encode())
    digest.update(board.picture.data if board.picture else b"")  # which a board's repr leaves out
    return digest.hexdigest()[:16]


def thumbnail(encounter: Encounter, path: Path, scale: float) -> Painting:
    game, board = encounter.game, encounter.board
    width = round(scale * max(PICTURE[0], min(PICTURE[1] * board.size[0] / board.size[1], 3 * PICTURE[0])))
    # Nothing that a side is meant to find out in play.
    shown = [t for t in game.tokens.values() if t.presence == "board" and not (t.hidden or game.setup.fog)]
    name = hashlib.sha256(bytes(path)).hexdigest()[:16]
    version = yield from aside(partial(_version, board, shown, width))
    kept = user_folder("thumbnails") / f"{name}-{version}.png"
    with suppress(OSError, pygame.error):
        return pygame.image.load(kept).convert(32)
    yield
    picture = yield from miniature(board, width)
    figures = [(token.body, TokenLook(side=side_index(game, token.side), icon=token.icon)) for token in shown]
    draw_tokens(picture, image_camera(board, width), figures)
    yield
    with suppress(OSError, FileError):
        for stale in kept.parent.glob(f"{name}-*.png"):
            stale.unlink()
        write_atomically(kept, png(picture))
    return picture
