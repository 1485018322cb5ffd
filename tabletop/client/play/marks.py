"""A ruleset's figures and previews, in the renderer's terms."""

from dataclasses import replace
from functools import lru_cache

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.board import Figure, Point3, Shape
from tabletop.board.layout import CM_PER_INCH
from tabletop.board.transform import centre_of
from tabletop.game.battlefield import SPECK
from tabletop.geometry.shapes import base_outline, footprint
from tabletop.render.camera import Camera
from tabletop.render.colours import ACCENT, TEXT, TONES, WARNING, Colour, Tone, side_style, style_numbers
from tabletop.render.overlays import draw_area, draw_cells, draw_grid, draw_label, draw_line, draw_ring
from tabletop.render.tokens import Badge, TokenLook, draw_token
from tabletop.rules.core import AnyGame, Preview

_BADGES: dict[str, Tone] = {"good": "good", "bad": "bad", "warning": "warning"}


def side_index(game: AnyGame, side: str) -> int | None:
    """Which of the renderer's styles a side wears; None for neutrals and the GM."""
    found = game.setup.by_name.get(side)
    if found is None or found.neutral:
        return None
    return style_numbers(*game.setup.by_name)[game.setup.sides.index(found)]


def side_colour(game: AnyGame, side: str) -> Colour:
    return side_style(side_index(game, side)).colour


def face_of(game: AnyGame, figure: str) -> TokenLook:
    """Who it is, without its state."""
    token = game.tokens[figure]
    picture = game.setup.pictures.get(token.picture)
    return TokenLook(token.name, side_index(game, token.side), token.icon, picture, out=bool(token.out))


def look_of(game: AnyGame, figure: str) -> TokenLook:
    glance, hidden = game.rules.glance(game, figure), game.tokens[figure].hidden
    badges = tuple(Badge(f.label, _BADGES.get(f.tone, "info")) for f in glance.badges)
    return replace(face_of(game, figure), health=glance.health, badges=badges, count=glance.count, hidden=hidden)


def ghost_of(look: TokenLook) -> TokenLook:
    return replace(look, name="", badges=(), ghost=True, selected=False, active=False, hovered=False)


def length_text(game: AnyGame, inches: float) -> str:
    """In the ruleset's unit, with the length on the table beside it."""
    on_table = f"{inches * CM_PER_INCH:.1f} cm" if game.setup.board.unit == "cm" else f'{inches:.1f}"'
    same = game.scale.per_inch == 1 and game.scale.unit in ("in", '"', "inches")
    return on_table if same else f"{game.scale.show(inches)} ({on_table})"


def as_body(place: Figure | Point3) -> Figure:
    return place if isinstance(place, Figure) else Figure(*place, base=SPECK)


# The renderer keeps its layers by the identity of the geometry, so these hand back the same object.
@lru_cache(64)
def _disc(body: Figure, radius: float) -> BaseGeometry:
    round_base = body.shape == "round"
    core = shapely.Point(body.x, body.y) if round_base else base_outline(body)
    return core.buffer(radius + round_base * body.base / 2, quad_segs=24)


@lru_cache(512)
def outline_of(shape: Shape) -> BaseGeometry:
    """A footprint, with a margin so that a thin door shows when it is lit."""
    return footprint(shape).buffer(0.12, join_style="mitre")


def draw_preview(surface: pygame.Surface, camera: Camera, game: AnyGame, preview: Preview) -> None:
    """The parts of a preview that lie on the board."""
    if preview.grid:
        draw_grid(surface, camera, game.field.board, preview.grid)
    for tone in dict.fromkeys(cell.tone for cell in preview.cells):
        boxes = [(c.box.x, c.box.y, c.box.width, c.box.depth) for c in preview.cells if c.tone == tone]
        draw_cells(surface, camera, boxes, TONES.get(tone, TEXT))
    for piece, label in preview.pieces:
        if piece not in game.field.board.by_id:
            continue  # it came, or went, out of this side's sight
        shape = game.field.board.by_id[piece].shape
        draw_area(surface, camera, outline_of(shape), ACCENT, 70)
        draw_label(surface, camera, centre_of([shape]), label, ACCENT, (0, -camera.px(16)))
    for ring in preview.rings:
        body, colour = as_body(ring.around), TONES.get(ring.tone, TEXT)
        if ring.filled:
            draw_area(surface, camera, _disc(body, ring.radius), colour, 55, outline=False)
        draw_ring(surface, camera, body, ring.radius, colour, ring.label, dashed=not ring.filled)
    for figure in preview.figures:
        if game.tokens[figure].on_table:
            draw_ring(surface, camera, game.body(figure), camera.px(6) / camera.scale, WARNING)
    for trace in preview.traces:
        if trace.ghost:
            draw_token(surface, camera, trace.ghost, TokenLook(icon="select", ghost=True))
        colour = TONES.get(trace.tone, TEXT)
        draw_line(surface, camera, trace.points, colour, trace.label, arrow=trace.ghost is not None)
