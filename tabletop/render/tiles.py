"""The painted board, cached in tiles. What isn't ready is stood in for, and sharpened over the next frames."""

import math
from collections import OrderedDict
from collections.abc import Generator
from dataclasses import dataclass
from itertools import chain

import pygame

from tabletop.pacing import PACER, Work, finished, work_for
from tabletop.render.camera import Bounds, Camera
from tabletop.render.grounds import MATS
from tabletop.render.pens import Blit, clipped, spanning, zoomed
from tabletop.render.scene import DETAIL_FROM, Painting, Scene

TILE = 256
SPARE_TILES = 160  # kept beyond those in view: 40 MB
OVERVIEW = 1024  # pixels along the small copy of the whole board
ROUGH = 420  # and along its first draft
PATCH = 100_000  # pixels of change that are repainted sharply before anything else
ROUGH_PATCHES = 2  # larger changes that are roughed in then; any more wait their turn

Key = tuple[float, int, int]  # scale, column, row


@dataclass(frozen=True, slots=True)
class _StandIn:
    """An image of part of the board at some other scale."""

    image: pygame.Surface
    scale: float
    corner: tuple[int, int]

    def draw(self, surface: pygame.Surface, scale: float, origin: tuple[int, int], box: pygame.Rect) -> None:
        """Fill what it can of this box of the surface."""
        zoom = scale / self.scale
        with clipped(surface, box):
            corner = (origin[0] + self.corner[0] * zoom, origin[1] + self.corner[1] * zoom)
            surface.fblits(zoomed(self.image, corner, zoom, surface.get_clip()))

    def covers(self, scale: float, origin: tuple[int, int], box: pygame.Rect) -> bool:
        zoom = scale / self.scale
        x, y = origin[0] + self.corner[0] * zoom, origin[1] + self.corner[1] * zoom
        return pygame.Rect(x - 1, y - 1, self.image.width * zoom + 3, self.image.height * zoom + 3).contains(box)


class Tiles:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.settled = False
        self._tiles: OrderedDict[Key, pygame.Surface] = OrderedDict()
        self._outdated: set[Key] = set()  # shown until they are repainted
        self._job: tuple[Key, Work] | None = None
        self._last: tuple[float, pygame.Rect] | None = None  # the scale and pixels drawn last
        self._recent: _StandIn | None = None
        self._mending: Work | None = None  # of the last change
        size = scene.board.size
        scale = OVERVIEW / max(size)
        self._overview = _StandIn(pygame.Surface([math.ceil(side * scale) for side in size], depth=32), scale, (0, 0))
        self._overview.image.fill(MATS[scene.board.ground][1])

    @property
    def mending(self) -> bool:
        """Whether the last change has yet to show. Scenes share their art, so the next one must wait for that."""
        return self._mending is not None

    def rough_in(self) -> None:
        """Paint all of the board small, to stand in for every tile."""
        scale = min(ROUGH / max(self.scene.board.size), DETAIL_FROM - 1)
        if whole := self._whole(scale):
            self._remember(finished(self.scene.paint(whole, scale)), whole, scale)

    def show(self, scene: Scene) -> None:
        """Change to a scene of the same size, repainting only where it differs."""
        self.scene = scene
        if scene.changes == []:
            return
        self._job = None
        scale, view = self._last or (0.0, pygame.Rect())
        for key in [key for key in self._tiles if key[0] != scale]:
            self._forget(key)
        if scene.changes is None:
            self._outdated = set(self._tiles)
            return
        self._mending = self._mend(_merged([self._pixels(bounds, scale) for bounds in scene.changes]), scale, view)

    def _mend(self, boxes: list[pygame.Rect], scale: float, view: pygame.Rect) -> Work:
        try:
            # All together, or a piece would be in two places for a frame.
            for patch, box in (yield from self._patches(boxes, scale, view)):
                for key in filter(self._tiles.__contains__, _keys(scale, box)):
                    self._tiles[key].blit(patch, (box.x - key[1] * TILE, box.y - key[2] * TILE))
        finally:
            self._mending = None

    def _patches(self, boxes: list[pygame.Rect], scale: float, view: pygame.Rect) -> Generator[None, None, list[Blit]]:
        room, patches = PATCH, []
        for count, box in enumerate(boxes):
            keys = [key for key in _keys(scale, box) if key in self._tiles]
            if keys and box.w * box.h <= room:
                room -= box.w * box.h
                patches.append(((yield from self._patch(box, scale, 1.0)), box))
                continue
            self._outdated.update(keys)
            if keys and count < ROUGH_PATCHES and (shown := box.clip(view)):
                # Too large to paint in a frame, yet it may be moving in every one.
                sharpness = min(1.0, math.sqrt(PATCH / 2 / (shown.w * shown.h)))
                patches.append(((yield from self._patch(shown, scale, sharpness)), shown))
        return patches

    def _patch(self, box: pygame.Rect, scale: float, sharpness: float) -> Painting:
        left, top, right, bottom = (round(side * sharpness) for side in (*box.topleft, *box.bottomright))
        small = pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))
        patch = yield from self.scene.paint(small, scale * sharpness)
        self._remember(patch, small, scale * sharpness)
        return pygame.transform.scale(patch, box.size)

    def draw(self, surface: pygame.Surface, camera: Camera, seconds: float = 0.0) -> None:
        """Draw the view from whatever there is after painting for this long. The rest is painted in spare time."""
        scale, origin = camera.scale, camera.origin
        view = camera.viewport.move(-origin[0], -origin[1]).clip(self._whole(scale))
        zooming = self._last is not None and self._last[0] != scale
        if zooming:
            self._keep_last_view()
            for key in [*self._outdated]:  # or the rough ones would crowd finished tiles out
                self._forget(key)
        self._last = (scale, view)
        keys = _keys(scale, view)
        for key in keys:
            if key in self._tiles:
                self._tiles.move_to_end(key)
        keys.sort(key=lambda key: math.dist(_box(key).center, view.center))
        if seconds:
            work_for(seconds, chain(self._mending or (), self._paint(keys)))
        elif self._mending:
            PACER.later(self._mending, urgent=True)
        elif not zooming:  # or a tile would be out of date by the next frame
            around = _keys(scale, view.inflate(TILE, TILE).clip(self._whole(scale)))
            if any(map(self._is_wanted, around)):
                PACER.later(chain(self._paint(keys), self._paint(around)))
        self.settled = not (self.mending or any(map(self._is_wanted, keys)))
        if not zooming:
            self._stand_in_for(keys)
        self._compose(surface, scale, origin, view)
        while len(self._tiles) > len(keys) + SPARE_TILES:
            self._forget(next(iter(self._tiles)))

    def _is_wanted(self, key: Key) -> bool:
        return key not in self._tiles or key in self._outdated

    def _paint(self, keys: list[Key]) -> Work:
        """If this is dropped halfway through a tile, the next call takes that tile up again."""
        wanted = [*filter(self._is_wanted, keys)]
        wanted.sort(key=lambda key: not self._job or key != self._job[0])
        for key in wanted:
            if not self._job or self._job[0] != key:
                self._job = (key, self._paint_tile(key))
            for _ in self._job[1]:  # `yield from` would close the job along with this
                yield
            self._job = None

    def _paint_tile(self, key: Key) -> Work:
        box = _box(key).clip(self._whole(key[0]))
        self._tiles[key] = tile = yield from self.scene.paint(box, key[0])
        self._outdated.discard(key)
        self._remember(tile, box, key[0])

    def _stand_in_for(self, keys: list[Key]) -> None:
        """Give each missing tile a rough one, which is quicker than enlarging a stand-in in every frame."""
        for key in keys:
            if key not in self._tiles:
                box = _box(key).clip(self._whole(key[0]))
                tile = pygame.Surface(box.size, depth=32)
                self._draw_roughly(tile, key[0], (-box.x, -box.y), tile.get_rect())
                self._tiles[key] = tile
                self._outdated.add(key)

    def _compose(self, surface: pygame.Surface, scale: float, origin: tuple[int, int], view: pygame.Rect) -> None:
        keys = _keys(scale, view)
        if missing := [_box(key).clip(view).move(origin) for key in keys if key not in self._tiles]:
            self._draw_roughly(surface, scale, origin, spanning(missing))
        surface.fblits([(self._tiles[key], _box(key).move(origin)) for key in keys if key in self._tiles])

    def _draw_roughly(self, surface: pygame.Surface, scale: float, origin: tuple[int, int], box: pygame.Rect) -> None:
        if not (self._recent and self._recent.covers(scale, origin, box)):
            self._overview.draw(surface, scale, origin, box)
        if self._recent:
            self._recent.draw(surface, scale, origin, box)

    def _keep_last_view(self) -> None:
        if self._last and not all(map(self._is_wanted, _keys(*self._last))):
            scale, view = self._last
            image = pygame.Surface(view.size, depth=32)
            self._compose(image, scale, (-view.x, -view.y), view)
            self._recent = _StandIn(image, scale, view.topleft)

    def _remember(self, image: pygame.Surface, box: pygame.Rect, scale: float) -> None:
        """Keep the overview up to date with whatever is painted."""
        zoom = self._overview.scale / scale
        left, top, right, bottom = (round(side * zoom) for side in (*box.topleft, *box.bottomright))
        self._overview.image.blit(pygame.transform.smoothscale(image, (right - left, bottom - top)), (left, top))

    def _forget(self, key: Key) -> None:
        del self._tiles[key]
        self._outdated.discard(key)

    def _whole(self, scale: float) -> pygame.Rect:
        width, depth = self.scene.board.size
        return pygame.Rect(0, 0, round(width * scale), round(depth * scale))

    def _pixels(self, bounds: Bounds, scale: float) -> pygame.Rect:
        left, top, right, bottom = (round(side * scale) for side in bounds)
        return pygame.Rect(left, top, right - left, bottom - top).inflate(8, 8).clip(self._whole(scale))


def _box(key: Key) -> pygame.Rect:
    return pygame.Rect(key[1] * TILE, key[2] * TILE, TILE, TILE)


def _keys(scale: float, box: pygame.Rect) -> list[Key]:
    if not box:
        return []
    columns = range(box.left // TILE, (box.right - 1) // TILE + 1)
    return [(scale, x, y) for y in range(box.top // TILE, (box.bottom - 1) // TILE + 1) for x in columns]


def _merged(boxes: list[pygame.Rect]) -> list[pygame.Rect]:
    """Overlapping boxes joined, so that a dragged piece's old and new places are painted once."""
    merged: list[pygame.Rect] = []
    for box in filter(None, boxes):
        while (i := box.collidelist(merged)) >= 0:
            box = box.union(merged.pop(i))
        merged.append(box)
    return merged
