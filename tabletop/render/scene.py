"""A board ready to paint, a region at a time."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from PIL import Image, ImageFilter

from tabletop.board import STEP, Board, Zone
from tabletop.geometry.shapes import footprint
from tabletop.render import grounds
from tabletop.render.art import HEADROOM, Art, Setting
from tabletop.render.camera import Bounds
from tabletop.render.colours import ACCENT, WHITE, Colour, side_style, style_numbers
from tabletop.render.marks import Canvas, Fill, Layer, Mark, Strokes, meeting
from tabletop.render.pens import Points, spanning
from tabletop.render.sketch import dashes

FINE = 2  # painted this much larger, then shrunk, for smooth edges
ART_FROM, DETAIL_FROM = 2.5, 9.0  # pixels to an inch
SHADOW: Colour = (146, 149, 170)
TRACED: Colour = (240, 236, 220)  # the edge of a solid piece on a picture
OVERHEAD_ALPHA, ON_PICTURE_ALPHA = 178, 120

Painting = Generator[None, None, pygame.Surface]


@dataclass(frozen=True, slots=True)
class View:
    """What of a board is shown."""

    storey: float | None = None
    sides: tuple[str, ...] = ()
    zones: bool = True


def zone_side(board: Board, sides: Sequence[str], zone: Zone) -> int | None:
    """Which side's style a zone takes. With no sides given, they go in the order that zones name them."""
    names = [*dict.fromkeys(name.strip().casefold() for name in sides or [z.side for z in board.zones] if name)]
    name = zone.side.strip().casefold()
    return style_numbers(*names)[names.index(name)] if name in names else None


@lru_cache(maxsize=256)
def _zone_marks(zone: Zone, side: int | None) -> Mark:
    area = footprint(zone.shape)
    colour = ACCENT if side is None else side_style(side).colour
    bands = [Fill(area, (*colour, 62)), Fill(area.buffer(-0.25, join_style="mitre"), (*colour, 42))]
    bands.append(Fill(area.buffer(-0.5, join_style="mitre"), (*colour, 24)))
    return Layer([*bands, Strokes(dashes(area, 0.6), 0.09, (*colour, 235), 3)], area.bounds)


class Scene:
    def __init__(self, board: Board, view: View, before: Scene | None = None) -> None:
        """With `before`, untouched pieces keep their art, and `changes` lists the areas that differ."""
        self.board, self.view = board, view
        if before and before.board.ground != board.ground:
            before = None
        old = {art.piece.id: art for art in before.arts} if before else {}
        self.arts: list[Art] = []
        changed = []
        for piece in board.pieces:
            art = old.get(piece.id)
            if art and (art.piece is piece or art.piece == piece):
                del old[piece.id]
            elif footprint(piece.shape).is_empty:
                continue
            else:
                changed.append(art := Art(piece, board.ground))
            self.arts.append(art)
        self.reaches = np.array([art.reach for art in self.arts]).reshape(-1, 4)
        zones = board.zones if view.zones else ()
        self.zones = [
            (zone, zone_side(board, view.sides, zone)) for zone in zones if not footprint(zone.shape).is_empty
        ]
        self.changes: list[Bounds] | None = None  # None when all of it differs
        self.settled = 0  # pieces whose settings it has worked out, which is done as they are first painted
        if before:
            self._compare(before, [*changed, *old.values()])

    def _compare(self, before: Scene, changed: list[Art]) -> None:
        if len(changed) > 200 or before.view.storey != self.view.storey:
            for art in self.arts:
                art.setting = None
            return
        changes = [art.reach for art in changed]
        for art in {*self.near(one.reach) for one in changed}:
            art.setting = None
            if art.leans_on_neighbours and any(one.area.distance(art.area) < STEP for one in changed):
                changes.append(art.reach)
        for zone, _ in {*self.zones} ^ {*before.zones}:
            left, top, right, bottom = footprint(zone.shape).bounds
            changes.append((left - 0.2, top - 0.2, right + 0.2, bottom + 0.2))
        if before.board.picture == self.board.picture and before.board.size == self.board.size:
            self.changes = changes

    def near(self, bounds: Sequence[float]) -> list[Art]:
        return [self.arts[i] for i in meeting(self.reaches, bounds).tolist()]

    def is_cut_away(self, art: Art) -> bool:
        return self.view.storey is not None and art.piece.elevation >= self.view.storey + HEADROOM

    def setting(self, art: Art) -> Setting:
        if art.setting is None:
            self.settled += 1
            art.setting = art.settle([a for a in self.near(art.bounds) if a is not art and not self.is_cut_away(a)])
        return art.setting

    def paint(self, region: pygame.Rect, scale: float) -> Painting:
        """Paints these pixels of the board at this scale, pausing often so that a caller can stop for a frame."""
        board = self.board
        base = grounds.mat(board.ground, region, scale)
        if board.picture:
            grounds.draw_picture(base, board.picture, region, scale)
        yield
        canvas = Canvas(pygame.transform.scale_by(base, FINE), scale * FINE, (region.x * FINE, region.y * FINE))
        arts = self.near(canvas.bounds)
        shown = [art for art in arts if not self.is_cut_away(art)]
        coats: list[tuple[float, int, Sequence[Mark]]] = []
        if not board.picture and scale >= ART_FROM:
            grounds.draw_litter(canvas, board.ground)
            coats.append((0.0, 2, [_GroundShadows([art for art in shown if art.casts])]))
        for art in shown:
            yield
            coats += self._coats(art, scale >= DETAIL_FROM) if scale >= ART_FROM else [(art.piece.top, 0, art.plain)]
        if self.view.storey:
            coats.append((self.view.storey - STEP, -1, [_Veil()]))
        coats.sort(key=lambda coat: coat[:2])
        coats += [(0, 0, art.ghost) for art in arts if self.is_cut_away(art)]
        coats.append((0, 0, [_zone_marks(zone, side) for zone, side in self.zones]))
        for _, _, marks in coats:
            for mark in marks:
                yield
                mark.draw(canvas)
        yield
        image = pygame.transform.smoothscale(canvas.surface, region.size)
        if not board.picture:
            yield
            image.blit(grounds.grain(board.ground, region, scale), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        return image

    def _coats(self, art: Art, detailed: bool) -> list[tuple[float, int, Sequence[Mark]]]:
        """Its marks, each with the height to draw it at, and its rank among others at that height."""
        piece, setting = art.piece, self.setting(art)
        low, high = art.marks(detailed, setting.head)
        top = round(piece.top, 3)
        picked = self.view.storey is not None and piece.bears and top <= self.view.storey + STEP
        if self.board.picture and piece.kind not in ("door", "window", "ladder"):
            low = [Layer(low, art.reach, ON_PICTURE_ALPHA)] if low else []
            high = [Layer(high, art.reach, ON_PICTURE_ALPHA)] if high else []
            high += [Fill(art.area, None, TRACED)] if art.casts else []
        elif setting.overhead and not picked:
            high = [Layer(high, art.bounds, OVERHEAD_ALPHA if piece.bears else 110), art.dashed_edge]
        rank = 0 if piece.bears else 4 if piece.kind in ("door", "window", "ladder", "stairs") else 3
        if piece.kind == "door":  # players need to find it, under a lintel or a roof
            top += STEP
        shadows = () if self.board.picture else setting.shadows
        return [(round(piece.elevation, 3), 1, low), (top, rank, high), (top, 2, shadows)]


class _Veil:
    """Dims the storeys below the one being looked at."""

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill((112, 116, 132), special_flags=pygame.BLEND_RGB_MULT)


@dataclass(frozen=True, slots=True)
class _GroundShadows:
    """All on one mask, so that two shadows are no darker than one."""

    casters: list[Art]

    def draw(self, canvas: Canvas) -> None:
        if not self.casters:
            return
        scale = canvas.scale / FINE
        blur = min(max(scale * 0.055, 0.6), 6)
        pad = int(blur) + 2
        size = (canvas.surface.width // FINE + 2 * pad, canvas.surface.height // FINE + 2 * pad)
        mask = Canvas(pygame.Surface(size, depth=8), scale, (canvas.corner / FINE - pad).tolist())
        drawn = []
        if scale >= DETAIL_FROM:  # the gloom at the foot of a wall
            feet = [art.edges for art in self.casters if art.piece.elevation < STEP < art.piece.height]
            for start, end in _reaching(mask, feet, 0.2):
                drawn.append(pygame.draw.line(mask.surface, 110, start, end, round(scale * 0.2)))
        for quad in _reaching(mask, [art.ground_shadow for art in self.casters], 0.0):
            drawn.append(pygame.draw.polygon(mask.surface, 255, quad))
        if not (box := spanning(drawn)):
            return
        box = box.inflate(2 * pad, 2 * pad).clip(mask.surface.get_rect())
        levels = pygame.surfarray.pixels2d(mask.surface).T[box.top : box.bottom, box.left : box.right]
        soft = Image.fromarray(levels).filter(ImageFilter.BoxBlur(blur))
        shadow = pygame.transform.scale_by(grounds.coloured(np.asarray(soft), (WHITE, SHADOW)), FINE)
        canvas.surface.blit(shadow, [(side - pad) * FINE for side in box.topleft], special_flags=pygame.BLEND_RGB_MULT)


def _reaching(canvas: Canvas, batches: list[Points], margin: float) -> list[list[list[float]]]:
    """In pixels, those of these lines or polygons that come within `margin` inches of the canvas."""
    if not batches:
        return []
    shapes = np.concatenate(batches)
    boxes = np.hstack([shapes.min(axis=1) - margin, shapes.max(axis=1) + margin])
    pixels: list[list[list[float]]] = canvas.pixels(shapes[canvas.meets(boxes)]).tolist()
    return pixels
