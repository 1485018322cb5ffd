"""Draws what an animation is doing: shots, blasts, slides, and results floating over tokens."""

import math

import pygame

from tabletop.client.play.animation import FLOATS, Animation, Floater
from tabletop.render.camera import Camera
from tabletop.render.colours import ACCENT, BAD, INK, TONES, WARNING, WHITE, Colour, mix
from tabletop.render.overlays import draw_line
from tabletop.render.pens import clipped
from tabletop.render.text import pill
from tabletop.rules.core import Attacked, Blasted, Harmed, Moved

MOST_FLOATERS = 12


def draw_effects(surface: pygame.Surface, camera: Camera, animation: Animation) -> None:
    event, share = animation.now
    with clipped(surface, camera.viewport):
        if isinstance(event, Attacked):
            start = pygame.Vector2(camera.to_screen(animation.body(event.figure).position))
            _attack(surface, camera, event, start, share)
        elif isinstance(event, Blasted):
            at, radius = camera.to_screen(event.at), event.radius * camera.scale * math.sqrt(share)
            _glow(surface, at, radius, mix(ACCENT, BAD, share), 210 * (1 - share))
            _glow(surface, at, radius * 0.55, WHITE, 230 * (1 - share) ** 2)
        elif isinstance(event, Harmed):
            body = animation.body(event.figure)
            radius = body.base * camera.scale * (0.5 + 0.4 * share)
            _glow(surface, camera.to_screen(body.position), radius, BAD, 190 * (1 - share))
        elif isinstance(event, Moved) and event.how in ("push", "fall"):
            trail = (event.path[0], animation.body(event.figure).position)
            draw_line(surface, camera, trail, WARNING, dashed=True)
        _draw_floaters(surface, camera, animation.floaters)


def merged(floaters: list[Floater]) -> list[tuple[Floater, str]]:
    """Newest first. The same words over one figure, as from a burst, are counted instead of repeated."""
    alike: dict[object, list[Floater]] = {}
    for floater in reversed(floaters):
        alike.setdefault((floater.at, floater.label), []).append(floater)
    return [(first, first.label + f" ×{len(more) + 1}" * bool(more)) for first, *more in alike.values()]


def _draw_floaters(surface: pygame.Surface, camera: Camera, floaters: list[Floater]) -> None:
    """A skipped animation lets go of many at once: the older stack above the newer, if there is room."""
    room, taken = camera.for_labels, list[pygame.Rect]()
    for floater, words in merged(floaters)[:MOST_FLOATERS]:
        life = floater.age / FLOATS
        tag = pill(words, camera.px(16), INK, TONES[floater.tone], 255).copy()
        tag.set_alpha(round(255 * min(1.0, 4 * (1 - life))))
        x, y = camera.to_screen(floater.at)
        box = tag.get_rect(midbottom=(x, y - camera.px(16 + 76 * life)))
        if floater.label and box.colliderect(camera.viewport):
            box.clamp_ip(room)
            step = box.h if box.top - len(taken) * box.h < room.top else -box.h
            while box.collidelist(taken) >= 0:
                box.y += step
            taken.append(box)
            surface.blit(tag, box)


def _attack(surface: pygame.Surface, camera: Camera, attack: Attacked, start: pygame.Vector2, share: float) -> None:
    end = pygame.Vector2(camera.to_screen(attack.at))
    if attack.how == "shot":
        tail, head = start.lerp(end, max(0.0, share * 1.4 - 0.4)), start.lerp(end, min(1.0, share * 1.4))
        draw_line(surface, camera, [camera.to_board(tuple(p)) for p in (tail, head)], ACCENT, width=3)
        _glow(surface, start.move_towards(end, camera.scale * 0.7), camera.px(12), WHITE, 255 - 600 * share)
    elif attack.how == "throw":
        lift = math.sin(math.pi * share)
        _glow(surface, start.lerp(end, share), camera.px(4), INK, 120)
        _glow(surface, start.lerp(end, share) - (0, camera.px(40) * lift), camera.px(5 + 3 * lift), ACCENT, 255)
    elif attack.how == "flame":
        for puff in range(1, 9):
            along = puff / 8 * min(1.0, share * 1.6)
            radius = camera.scale * (0.25 + 0.9 * along)
            _glow(surface, start.lerp(end, along), radius, mix(ACCENT, BAD, along), 170 * (1 - share**3))
    elif share > 0.4:
        _glow(surface, start.lerp(end, 0.6), camera.px(6 + 14 * share), WHITE, 300 * (1 - share))


def _glow(surface: pygame.Surface, at: pygame.typing.Point, radius: float, colour: Colour, alpha: float) -> None:
    box = pygame.Rect(at[0] - radius, at[1] - radius, 2 * radius + 2, 2 * radius + 2).clip(surface.get_clip())
    if box and alpha > 0:
        layer = pygame.Surface(box.size, pygame.SRCALPHA)
        pygame.draw.circle(layer, (*colour, min(255, round(alpha))), (at[0] - box.x, at[1] - box.y), radius)
        surface.blit(layer, box)
