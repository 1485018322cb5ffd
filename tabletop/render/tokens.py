"""Figures and markers on the board: bases, their state, and names that keep out of each other's way."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame

from tabletop.board import Figure
from tabletop.board.figure import BaseShape
from tabletop.render.camera import Camera
from tabletop.render.colours import (
    ACCENT,
    BAD,
    GOOD,
    INFO,
    INK,
    MUTED,
    TEXT,
    TONES,
    WARNING,
    WHITE,
    Colour,
    css,
    side_style,
)
from tabletop.render.icons import icon
from tabletop.render.looks import Badge, TokenLook, base_sprite, dashed_outline, outline
from tabletop.render.pens import Blit, SurfaceCache, clipped, svg, zoomed
from tabletop.render.rulers import height_seen
from tabletop.render.text import ellipsis, pill

__all__ = ["Badge", "TokenLook", "draw_marker", "draw_token", "draw_tokens", "may_show", "token_image"]

SMALLEST = 11  # pixels across: a token stays visible on the widest view
WIDEST = 600  # pixels across: a larger token is drawn at this size and enlarged
_HALOS = SurfaceCache(pixels=3_000_000)
_LAID_OUT: deque[tuple[object, list[Blit]]] = deque(maxlen=2)  # one for each window


def draw_token(surface: pygame.Surface, camera: Camera, figure: Figure, look: TokenLook) -> None:
    draw_tokens(surface, camera, [(figure, look)])


def draw_tokens(
    surface: pygame.Surface,
    camera: Camera,
    tokens: Iterable[tuple[Figure, TokenLook]],
    markers: Iterable[tuple[Sequence[float], str]] = (),
) -> None:
    """Higher figures lie over lower ones. A name with no room is left out until its figure is hovered.

    `markers` are the places and labels of markers already drawn: their labels take the room that is left.
    """
    asked = (camera.state, list(tokens), list(markers))
    blits = next((blits for before, blits in _LAID_OUT if before == asked), None)
    if blits is None:
        blits = _lay_out(camera, *asked[1:])
        if len(asked[1]) > 1:  # a lone token is quickly placed, and is most often one that is being dragged
            _LAID_OUT.append((asked, blits))
    with clipped(surface, camera.viewport):
        surface.fblits(blits)


def _lay_out(
    camera: Camera, tokens: list[tuple[Figure, TokenLook]], markers: list[tuple[Sequence[float], str]]
) -> list[Blit]:
    shown = [(figure, look, _box(camera, figure)) for figure, look in tokens if may_show(camera, figure)]
    shown.sort(key=lambda token: (token[1].ghost, token[0].z, not token[1].out))
    blits = [*_base(camera, figure, look) for figure, look, _ in shown]
    taken = [box.inflate(-box.w // 4, -box.h // 4) for _, look, box in shown if not look.out]
    topmost: list[Blit] = []
    # The hovered figure's badges are never shortened, so its neighbours' must give way.
    for figure, look, box in sorted(shown, key=lambda token: not token[1].hovered):
        tags = _tags(camera, figure, look, box, taken)
        (topmost if look.hovered else blits).extend(_health_bar(camera, look, box) + tags)
        taken += [place for _, place in tags]
    names = []
    for _, look, box in sorted(shown, key=lambda token: (not _singled_out(token[1]), token[1].out)):
        if look.name and (place := _place_name(camera, look, box, taken)):
            taken.append(place[1])
            names.append(place)
    for at, label in markers:
        box, tag = _marker_box(camera, at), _marker_tag(camera, label)
        spots = (*_round(tag, box, 1 + rows * tag.height) for rows in range(3))
        if free := next((s for s in spots if s.collidelist(taken) < 0 and camera.for_labels.contains(s)), None):
            taken.append(free)
            names.append((tag, free))
    return blits + topmost + names[::-1]


def may_show(camera: Camera, figure: Figure) -> bool:
    """Whether any of it, or of its tags, could be in view."""
    (x, y), (width, height), scale = camera.centre, camera.viewport.size, camera.scale
    reach = (figure.base + figure.length) / 2 * scale + (20 + SMALLEST / 2) * camera.ui_scale
    return abs(figure.x - x) * scale <= width / 2 + reach and abs(figure.y - y) * scale <= height / 2 + reach


def token_image(look: TokenLook, px: int) -> pygame.Surface:
    """A round token `px` square, for lists and sheets."""
    across = px / 1.08
    sprite = base_sprite(look, "round", across, across)
    return sprite.subsurface(pygame.Rect(0, 0, px, px).move_to(center=sprite.get_rect().center).clip(sprite.get_rect()))


def draw_marker(
    surface: pygame.Surface,
    camera: Camera,
    at: Sequence[float],
    icon_name: str,
    label: str = "",
    side: int | None = None,
) -> None:
    """Something on the table that is no figure. It is a diamond, so it is never taken for one."""
    sprite = _marker(icon_name, _marker_size(camera), ACCENT if side is None else side_style(side).colour)
    box = sprite.get_rect(center=camera.to_screen(at))
    with clipped(surface, camera.viewport):
        surface.blit(sprite, box)
        if label:
            tag = _marker_tag(camera, label)
            under = tag.get_rect(midtop=box.midbottom)
            low = camera.rim and under.top < camera.for_labels.bottom < under.bottom
            surface.blit(tag, tag.get_rect(midbottom=box.midtop) if low else under)


def _marker_size(camera: Camera) -> int:
    return min(max(round(camera.scale * 1.2), camera.px(22)), camera.px(52))


def _marker_box(camera: Camera, at: Sequence[float]) -> pygame.Rect:
    return pygame.Rect((0, 0), (_marker_size(camera),) * 2).move_to(center=camera.to_screen(at))


def marker_room(camera: Camera, at: Sequence[float], label: str) -> pygame.Rect:
    """What a marker covers, with its label in the usual place."""
    box = _marker_box(camera, at)
    return box.union(_marker_tag(camera, label).get_rect(midtop=box.midbottom))


def _marker_tag(camera: Camera, label: str) -> pygame.Surface:
    return pill(ellipsis(label, camera.px(11), camera.px(140), True), camera.px(11), ACCENT)


@lru_cache(maxsize=128)
def _marker(name: str, size: int, colour: Colour) -> pygame.Surface:
    half = size * 0.34
    plate = f'fill="{css(INK)}" fill-opacity="0.9" stroke="{css(colour)}" stroke-width="{size * 0.07}"'
    sprite = svg(f'<g transform="rotate(45)">{outline("rect", half, half, plate)}</g>', size + 2, size + 2)
    face = icon(name, round(size * 0.52), colour)
    sprite.blit(face, face.get_rect(center=sprite.get_rect().center))
    return sprite


def _singled_out(look: TokenLook) -> bool:
    return look.selected or look.active or look.hovered


def _sides(camera: Camera, figure: Figure) -> tuple[float, float]:
    """The base's length and width in pixels."""
    length = figure.base if figure.shape == "round" else figure.length or figure.base
    longest = max(length, figure.base)
    scale = max(camera.scale, SMALLEST / longest)
    return (length * scale, figure.base * scale)


def _box(camera: Camera, figure: Figure) -> pygame.Rect:
    length, width = _sides(camera, figure)
    if figure.shape != "round":
        cos, sin = abs(math.cos(math.radians(figure.facing))), abs(math.sin(math.radians(figure.facing)))
        if figure.shape == "rect":
            length, width = length * cos + width * sin, length * sin + width * cos
        else:
            length, width = math.hypot(length * cos, width * sin), math.hypot(length * sin, width * cos)
    x, y = camera.to_screen((figure.x, figure.y))
    return pygame.Rect(round(x - length / 2), round(y - width / 2), round(length), round(width))


def _base(camera: Camera, figure: Figure, look: TokenLook) -> list[Blit]:
    length, width = _sides(camera, figure)
    zoom = max(1.0, length / WIDEST, width / WIDEST)
    length, width = length / zoom, width / zoom
    x, y = camera.to_screen((figure.x, figure.y))
    sprites = []
    if _singled_out(look) or look.hidden:
        state = (look.active, look.selected, look.hovered)
        key = (figure.shape, round(length), round(width), round(figure.facing), camera.ui_scale, *state)
        sprites.append(_HALOS.get(key, lambda: _halo(*key)))
    sprites.append(base_sprite(look, figure.shape, length, width, figure.facing, figure.prone))
    blits = []
    for sprite in sprites:
        corner = (round(x - sprite.width * zoom / 2), round(y - sprite.height * zoom / 2))
        blits += (
            [(sprite, sprite.get_rect(topleft=corner))] if zoom == 1 else zoomed(sprite, corner, zoom, camera.viewport)
        )
    return blits


def _halo(
    shape: BaseShape,
    length: int,
    width: int,
    facing: int,
    ui: float,
    active: bool,
    selected: bool,
    hovered: bool,
) -> pygame.Surface:
    """Gold for whose turn it is, white for selected, fainter for hovered, and otherwise dashed for hidden."""

    def ring(gap: float, colour: Colour, thick: float, opacity: float) -> str:
        pen = f'fill="none" stroke="{css(colour)}" stroke-width="{thick * ui}" opacity="{opacity}" '
        return outline(shape, length / 2 + gap * ui, width / 2 + gap * ui, pen)

    body = ring(4.5, ACCENT, 9, 0.2) + ring(3, ACCENT, 6, 0.3) + ring(2, ACCENT, 2.6, 1) if active else ""
    gap = 6 if active else 2.5
    if selected:
        body += ring(gap, INK, 4.2, 0.6) + ring(gap, WHITE, 2.2, 1)
    elif hovered:
        body += ring(gap - 1, WHITE, 2.4, 0.65)
    if not body:
        pen = f'fill="none" stroke="#fff" stroke-width="{1.4 * ui}" opacity="0.85"'
        body = dashed_outline(shape, length / 2 + 2.5 * ui, width / 2 + 2.5 * ui, [(0.0, 0.5)], 16, pen)
    size = round((math.hypot(length, width) if shape == "rect" else max(length, width)) + 24 * ui)
    return svg(f'<g transform="rotate({facing})">{body}</g>', size, size)


def _health_bar(camera: Camera, look: TokenLook, box: pygame.Rect) -> list[Blit]:
    if look.health is None or box.w < 16 or look.out or look.ghost:
        return []
    share = min(max(look.health, 0.0), 1.0)
    size = (int(min(box.w * 0.8, camera.px(64))), min(max(box.w // 8, 4), camera.px(8)))
    bar = pygame.Surface(size, pygame.SRCALPHA)
    left = pygame.draw.rect(bar, INK, bar.get_rect(), border_radius=2).inflate(-2, -2)
    left.w = math.ceil(left.w * share)
    pygame.draw.rect(bar, GOOD if share > 0.6 else WARNING if share > 0.3 else BAD, left)
    return [(bar, bar.get_rect(midbottom=(box.centerx, box.bottom + 1)))]


def _tags(camera: Camera, figure: Figure, look: TokenLook, box: pygame.Rect, taken: list[pygame.Rect]) -> list[Blit]:
    """Its count, height and badges."""
    roomy = box.w >= camera.px(20) or _singled_out(look)
    px = camera.px(10 if box.w < camera.px(56) else 12)
    tags = []
    if look.count > 1:
        tag = pill(f"×{look.count}", px, INK, TEXT, 255)
        place = tag.get_rect(midleft=(box.right - box.w // 6, box.centery))
        if place.right > camera.for_labels.right > box.centerx:
            place.right = box.left + box.w // 6
        tags.append((tag, place))
    if figure.z > 0.05 and roomy:
        tag = icon_tag("up", height_seen(camera, figure.z), px, INFO, INFO)
        left = tag.get_rect(midright=(box.left + box.w // 7, box.centery))
        sides = [left] if tags else [left, left.move_to(left=box.right - box.w // 7)]  # a count has the right
        tags.append((tag, min(sides, key=lambda side: len(side.collidelistall(taken)))))
    if look.badges:
        # As many words as there is room for without covering a neighbour, and all of them under the pointer.
        most = 0 if not roomy else 1 if look.out else 2
        for worded in (8,) if look.hovered else range(most, -1, -1):
            tag = _badges(tuple(look.badges), px, worded)
            place = tag.get_rect(midbottom=(box.centerx, box.top + box.h // 10))
            place = place.clamp(camera.for_labels) if camera.for_labels.collidepoint(box.center) else place
            if place.collidelist(taken) < 0:
                break
        tags.append((tag, place))
    return tags


@lru_cache(maxsize=256)
def _badges(badges: tuple[Badge, ...], px: int, worded: int) -> pygame.Surface:
    """A row of at most so many tags and a count of the rest; with none, only dots of their tones."""
    if worded:
        if len(badges) > worded:
            badges = (*badges[:worded], Badge(f"+{len(badges) - worded}", badges[worded].tone))
        tags = [pill(ellipsis(b.text, px, px * 9, True), px, INK, TONES[b.tone], 255) for b in badges]
    else:
        dot = '<circle r="{}" fill="{}" stroke="#000"/>'
        tags = [svg(dot.format(px * 0.27, css(TONES[b.tone])), px * 2 // 3 + 1, px * 2 // 3 + 1) for b in badges[:3]]
    row = pygame.Surface((sum(tag.width + 1 for tag in tags) - 1, tags[0].height), pygame.SRCALPHA)
    x = 0
    for tag in tags:
        x = row.blit(tag, (x, 0)).right + 1
    return row


@lru_cache(maxsize=1024)
def icon_tag(icon_name: str, words: str, px: int, colour: Colour, icon_colour: Colour) -> pygame.Surface:
    size = round(px * 0.8)
    tag = pill(ellipsis(words, px, px * 11, True), px, colour, indent=size + 1 if words else size - px // 3).copy()
    tag.blit(icon(icon_name, size, icon_colour), (round(px * 0.25), (tag.height - size + 1) // 2))
    return tag


def _round(tag: pygame.Surface, box: pygame.Rect, gap: int) -> tuple[pygame.Rect, ...]:
    """Where a tag may go, best first."""
    return (
        tag.get_rect(midtop=(box.centerx, box.bottom + gap)),
        tag.get_rect(midbottom=(box.centerx, box.top - gap)),
        tag.get_rect(midleft=(box.right + gap, box.centery)),
        tag.get_rect(midright=(box.left - gap, box.centery)),
    )


def _place_name(camera: Camera, look: TokenLook, box: pygame.Rect, taken: list[pygame.Rect]) -> Blit | None:
    style = side_style(look.side)
    colour = ACCENT if look.active else MUTED if look.out or look.ghost else TEXT
    px = camera.px(10 if box.w < camera.px(20) else 11 if box.w < camera.px(56) else 13)
    tag = icon_tag(style.emblem, look.name, px, colour, style.colour)
    gap = camera.px(5 if _singled_out(look) else 2)
    places = _round(tag, box, gap)
    room = camera.for_labels
    for place in places[:2]:  # beside the edge, a name above or below slides inwards
        place.x = place.clamp(room).x if room.collidepoint(box.center) else place.x
    for place in places:
        if place.collidelist(taken) < 0 and room.contains(place):
            return (tag, place)
    return (tag, places[0].clamp(room)) if _singled_out(look) else None
