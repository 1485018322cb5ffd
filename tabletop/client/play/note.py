"""A small card that floats beside the pointer, and never takes a click."""

import math
from collections.abc import Sequence

import pygame

from tabletop.render.camera import Camera
from tabletop.render.colours import INK, LINE, MUTED, TEXT, Colour
from tabletop.render.text import ellipsis, text, width, wrap

WIDEST = 260


class Note:
    def __init__(self, title: str, aside: str = "", docked: bool = False) -> None:
        self.title, self.aside = title, aside
        self.docked = docked  # in a corner, where it hides none of the ground being chosen from
        self.rows: list[tuple[str, str, Colour, int]] = []  # words, value, colour, size
        self.picture: pygame.Surface | None = None
        self.keeps_off: list[Sequence[float]] = []  # pixels, such as where a shove would end

    def say(self, words: str, colour: Colour = TEXT) -> None:
        self.rows.append((words, "", colour, 13))

    def fact(self, label: str, value: str, colour: Colour = TEXT, hint: str = "") -> None:
        if hint and self.rows and self.rows[-1][0] == hint:  # said once, under the last fact that it explains
            self.rows.pop()
        self.rows.append((label, value, colour, 13))
        if hint:
            self.rows.append((hint, "", MUTED, 11))

    def rule(self) -> None:
        self.rows.append(("", "", LINE, 0))

    def draw(
        self, surface: pygame.Surface, camera: Camera, at: Sequence[float], away_from: Sequence[float],
        room: pygame.Rect | None = None, spare: pygame.Rect | None = None,
    ) -> None:  # fmt: skip
        """Beside the pixel `at`, clear of the line to the other. It spills into `room` only to manage that.

        A docked card goes at the foot of `spare`, off the board, if it fits there.
        """
        px = camera.px
        pad, apart = px(10), px(16)
        aside_room = spare if self.docked and not self.picture else None
        needs = [width(w, px(size)) + apart + width(v, px(size), True) for w, v, _, size in self.rows if size]
        wide = min(max([*needs, width(self.title, px(14), True) + apart + width(self.aside, px(12))]), px(WIDEST))
        wide = aside_room.w - 2 * pad if aside_room else wide
        aside = text(ellipsis(self.aside, px(12), wide // 2), px(12), MUTED)
        placed, rules, y = [(aside, (wide - aside.width, px(2)))], [], 0
        for line in wrap(self.title, px(14), wide - aside.width - px(4) * bool(self.aside), True):
            placed.append((title := text(line, px(14), TEXT, True), (0, y)))
            y += title.height
        y += px(2)
        for words, value, colour, size in self.rows:
            if not size:
                rules.append(y + px(4))
                y += px(8)
                continue
            size = px(size)
            fits = width(words, size) + apart // 2 + width(value, size, True) <= wide
            for line in wrap(words, size, wide):
                placed.append((text(line, size, MUTED if value else colour), (0, y)))
                y += 0 if value and fits else round(size * 1.4)
            for line in wrap(value, size, wide, True) if value else ():
                placed.append((text(line, size, colour, True), (wide - width(line, size, True), y)))
                y += round(size * 1.4)
        picture = self.picture
        beside = picture.width + pad if picture else 0
        card = pygame.Rect(0, 0, wide + beside + 2 * pad, max(y, picture.height if picture else 0) + 2 * pad)
        if aside_room and card.h > aside_room.h:
            self.draw(surface, camera, at, away_from, room)
            return
        if aside_room:
            card.bottomleft = aside_room.bottomleft
        elif self.docked:
            card = _dock(card, camera, at, away_from)
        else:
            card = _place(card, camera, at, away_from, room, self.keeps_off)
        card.clamp_ip(surface.get_rect())
        back = pygame.Surface(card.size, pygame.SRCALPHA)
        pygame.draw.rect(back, (*INK, 238), back.get_rect(), border_radius=px(8))
        pygame.draw.rect(back, LINE, back.get_rect(), 1, border_radius=px(8))
        surface.blit(back, card)
        left, top = card.x + pad + beside, card.y + pad
        surface.fblits([(image, (left + x, top + y)) for image, (x, y) in placed])
        for y in rules:
            pygame.draw.line(surface, LINE, (left, top + y), (left + wide, top + y))
        if picture:
            surface.blit(picture, (card.x + pad, top))


def _dock(card: pygame.Rect, camera: Camera, at: Sequence[float], away_from: Sequence[float]) -> pygame.Rect:
    room = camera.viewport.inflate(-camera.px(16), -camera.px(16))
    corner = card.move_to(topleft=room.topleft)
    in_the_way = corner.inflate(camera.px(160), camera.px(120)).clipline(*at, *away_from)
    return card.move_to(bottomright=(room.right, room.bottom - camera.px(30))) if in_the_way else corner


def _place(
    card: pygame.Rect, camera: Camera, at: Sequence[float], away_from: Sequence[float], room: pygame.Rect | None,
    keeps_off: Sequence[Sequence[float]],
) -> pygame.Rect:  # fmt: skip
    (x, y), gap = at, min(camera.px(24) + camera.scale, camera.px(70))
    lefts = (x + gap, x - gap - card.w, x - card.w / 2)
    tops = (y - card.h / 2, y + gap, y - gap - card.h)
    rooms = [one.inflate(-camera.px(8), -camera.px(8)) for one in (camera.viewport, room or camera.viewport)]
    places = [card.move_to(topleft=(left, top)).clamp(one) for one in rooms for left in lefts for top in tops]
    # Further off, along the view's rim, is better than over the target's sheet or the line of fire.
    rim = rooms[0]
    lefts, tops = (rim.left, lefts[2], rim.right), (rim.top, tops[0], rim.bottom)
    places += [card.move_to(topleft=(left, top)).clamp(rim) for left in lefts for top in tops]

    def harm(place: pygame.Rect) -> tuple[bool, bool, bool, int, float]:
        clear = place.inflate(gap, gap)
        crosses = bool(clear.clipline(x, y, *away_from))
        hidden = sum(map(clear.collidepoint, keeps_off))
        return (clear.collidepoint(x, y), crosses, not rim.contains(place), hidden, math.dist(place.center, at))

    return min(places, key=harm)
