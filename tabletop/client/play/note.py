"""A small card that floats beside the pointer, and never takes a click."""

from collections.abc import Sequence

import pygame

from tabletop.render.camera import Camera
from tabletop.render.colours import INK, LINE, MUTED, TEXT, Colour
from tabletop.render.text import ellipsis, text, width, wrap

WIDEST = 270


class Note:
    def __init__(self, title: str, aside: str = "") -> None:
        self.title, self.aside = title, aside
        self.rows: list[tuple[str, str, Colour, int]] = []  # words, value, colour, size
        self.picture: pygame.Surface | None = None

    def say(self, words: str, colour: Colour = TEXT) -> None:
        self.rows.append((words, "", colour, 13))

    def fact(self, label: str, value: str, colour: Colour = TEXT, hint: str = "") -> None:
        self.rows.append((label, value, colour, 13))
        if hint:
            self.rows.append((hint, "", MUTED, 11))

    def rule(self) -> None:
        self.rows.append(("", "", LINE, 0))

    def draw(self, surface: pygame.Surface, camera: Camera, at: Sequence[float], away_from: Sequence[float]) -> None:
        """Beside the pixel `at`, and if there is room on the far side from the other."""
        px = camera.px
        pad, apart = px(10), px(16)
        needs = [width(w, px(size)) + apart + width(v, px(size), True) for w, v, _, size in self.rows if size]
        wide = min(max([*needs, width(self.title, px(14), True) + apart + width(self.aside, px(12))]), px(WIDEST))
        aside = text(ellipsis(self.aside, px(12), wide // 2), px(12), MUTED)
        title = text(ellipsis(self.title, px(14), wide - aside.width, True), px(14), TEXT, True)
        placed, rules, y = [(title, (0, 0)), (aside, (wide - aside.width, px(2)))], [], title.height + px(2)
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
        card = _place(card, camera, at, away_from).clamp(surface.get_rect())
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


def _place(card: pygame.Rect, camera: Camera, at: Sequence[float], away_from: Sequence[float]) -> pygame.Rect:
    (x, y), gap = at, camera.px(26) + camera.scale
    room = camera.viewport.inflate(-camera.px(8), -camera.px(8))
    places = [
        card.move_to(midleft=(x + gap, y)),
        card.move_to(midright=(x - gap, y)),
        card.move_to(midtop=(x, y + gap + camera.px(20))),
        card.move_to(midbottom=(x, y - gap)),
    ]

    def harm(place: pygame.Rect) -> tuple[bool, bool, float]:
        clear = place.inflate(gap, gap)
        far = pygame.Vector2(place.center).distance_to((away_from[0], away_from[1]))
        return (clear.collidepoint(x, y), bool(clear.clipline(x, y, *away_from)), -far * (at != away_from))

    return min((place.clamp(room) for place in places), key=harm)
