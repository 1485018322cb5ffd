"""The table's rim, the rulers on it, and the scale bar."""

import math
from functools import lru_cache, partial

import numpy as np
import pygame

from tabletop.board import Board
from tabletop.board.layout import INCHES_PER, Unit
from tabletop.render.camera import Camera, Measure
from tabletop.render.colours import ACCENT, INK, TEXT, Colour, shade
from tabletop.render.pens import SurfaceCache, clipped
from tabletop.render.text import text

RIM = 22  # pixels wide, at any zoom
WALNUT: Colour = (70, 48, 34)
BRASS: Colour = (222, 198, 146)
_GRAIN = 1024  # pixels along one length of the rim's wood
_STRIPS = SurfaceCache(pixels=600_000)


def height_text(inches: float, unit: Unit) -> str:
    return f'{round(inches, 1):g}"' if unit == "in" else f"{round(inches / INCHES_PER[unit], 1):g} {unit}"


def height_seen(camera: Camera, inches: float) -> str:
    """In the board's unit, unless a game is measuring in metres."""
    if camera.unit and camera.unit.name == "m":
        return f"{round(inches * camera.unit.per_inch, 1):g} m"
    return height_text(inches, camera.board_unit)


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10 and so on, up or down, that is no less than this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least * 0.999)


def board_unit(board: Board) -> Measure:
    return Measure(board.unit, 1 / INCHES_PER[board.unit])


@lru_cache(maxsize=8)
def _wood(width: int, upright: bool) -> pygame.Surface:
    rng = np.random.default_rng(7)
    turn = np.linspace(0, math.tau, _GRAIN, endpoint=False)[:, None]
    grain = sum(np.sin(turn * k + rng.uniform(0, math.tau, width)) * 0.035 for k in (1, 3, 7))
    light = 1 + grain + rng.normal(0, 0.035, width)
    light = light * np.interp(np.arange(width), [0, 1, 3, width - 3, width - 1], [0.6, 1.35, 1.05, 0.95, 0.55])
    pixels = (light[..., None] * WALNUT).astype(np.uint8)
    strip = pygame.Surface((width, _GRAIN) if upright else (_GRAIN, width))
    pygame.surfarray.blit_array(strip, pixels.swapaxes(0, 1) if upright else pixels)
    return strip


def draw_rulers(surface: pygame.Surface, camera: Camera, board: Board) -> None:
    """The rulers and scale bar. To keep them over tokens and overlays, paint without them and call this last."""
    with clipped(surface, camera.viewport):
        draw_rim(surface, camera, board, rulers=True)
        _draw_scale_bar(surface, camera, board)


def draw_rim(surface: pygame.Surface, camera: Camera, board: Board, rulers: bool) -> None:
    """With `rulers`, the top and left rims stay in view when their edges have scrolled out of it."""
    rim, view = camera.px(RIM), camera.viewport
    left, top = camera.origin
    right, bottom = (round(side) for side in camera.to_screen(board.size))
    near_x, near_y = left - rim, top - rim
    if rulers:
        near_x, near_y = max(near_x, view.x), max(near_y, view.y)
    for upright, across, near in (
        (False, bottom, False),
        (True, right, False),
        (False, near_y, True),
        (True, near_x, True),
    ):
        if upright:
            strip = pygame.Rect(across, near_y, rim, bottom + rim - near_y)
        else:
            strip = pygame.Rect(near_x, across, right + rim - near_x, rim)
        if shown := strip.clip(view):
            key = (camera.state, board.size, board.unit, upright, near, rulers)
            surface.blit(_STRIPS.get(key, partial(_strip, camera, board, strip, upright, near, rulers)), shown)
    for x in (near_x, right):
        for y in (near_y, bottom):
            corner = pygame.Rect(x, y, rim, rim)
            pygame.draw.rect(surface, shade(WALNUT, -0.3), corner)
            pygame.draw.rect(surface, shade(BRASS, -0.55), corner, 1)
            if rulers:
                unit = (camera.unit or board_unit(board)).name
                name = text(unit if len(unit) <= 3 else unit[0].upper(), camera.px(10), BRASS, True)
                surface.blit(name, name.get_rect(center=corner.center))


def _strip(camera: Camera, board: Board, strip: pygame.Rect, upright: bool, near: bool, rulers: bool) -> pygame.Surface:
    """The part in view of one side of the rim."""
    shown = strip.clip(camera.viewport)
    image, wood = pygame.Surface(shown.size, depth=32), _wood(camera.px(RIM), upright)
    for start in range(0, shown.size[upright], _GRAIN):
        image.blit(wood, (strip.x - shown.x, start) if upright else (start, strip.y - shown.y))
    if rulers:
        _draw_ticks(image, camera, board, strip.move(-shown.x, -shown.y), shown, upright, near)
    return image


def _draw_ticks(
    surface: pygame.Surface, camera: Camera, board: Board, strip: pygame.Rect, shown: pygame.Rect, upright: bool,
    near: bool,
) -> None:  # fmt: skip
    """The surface lies at `shown` on the screen, and `strip` is measured from its corner."""
    unit, axis = camera.unit or board_unit(board), int(upright)
    per_unit = camera.scale / unit.per_inch
    step = round_step(camera.px(44) / per_unit)
    parts = 10 if step * per_unit >= camera.px(70) else 4 if f"{step:e}"[0] == "2" else 5
    gap, zero = step * per_unit / parts, camera.origin[axis] - shown.topleft[axis]
    first = max(0, math.ceil(-zero / gap))
    last = math.floor(min(board.size[axis] * camera.scale + 0.01, shown.size[axis] - zero) / gap)
    edge, middle, faint = strip.topleft[1 - axis], strip.center[1 - axis], shade(BRASS, -0.3)
    long, short, rim, px = camera.px(6), camera.px(3), camera.px(RIM), camera.px(10)
    for i in range(first, last + 1):
        at, size = round(zero + i * gap), short if i % parts else long
        start = edge + rim - size if near else edge
        tick = (start, at, size, 1) if upright else (at, start, 1, size)
        pygame.draw.rect(surface, faint if i % parts else BRASS, tick)
        if i and not i % parts and at + px < strip.bottomright[axis] - rim:
            number = text(f"{i // parts * step:g}", px, BRASS)
            beside = middle + (-short if near else short)
            if upright and number.width > rim - long:
                number = pygame.transform.rotate(number, 90)
            surface.blit(number, number.get_rect(center=(beside, at) if upright else (at, beside)))


def _draw_scale_bar(surface: pygame.Surface, camera: Camera, board: Board) -> None:
    """In the view's bottom left corner: a round length, with the table's own beside a ruleset's."""
    table = board_unit(board)
    unit = camera.unit or table
    amount = round_step(camera.px(56) * unit.per_inch / camera.scale)
    words = f"{amount:g} {unit.one if amount == 1 and unit.one else unit.name}"
    if unit != table:
        words += f" = {round(amount / unit.per_inch * table.per_inch, 2):g} {table.name}"
    bar = _scale_bar(words, round(amount / unit.per_inch * camera.scale), camera.px(11))
    inset = camera.px(RIM + 8)
    surface.blit(bar, bar.get_rect(bottomleft=(camera.viewport.x + inset, camera.viewport.bottom - inset)))


@lru_cache(maxsize=8)
def _scale_bar(words: str, length: int, px: int) -> pygame.Surface:
    label, pad = text(words, px, TEXT, True), round(px * 0.6)
    plate = pygame.Surface((length + label.width + 3 * pad, px * 2), pygame.SRCALPHA)
    pygame.draw.rect(plate, (*INK, 200), plate.get_rect(), border_radius=pad)
    bar = pygame.Rect(pad, px - pad // 2, length, pad)
    for part in (0, 2, 4):
        pygame.draw.rect(plate, ACCENT, (bar.x + round(part * length / 5), bar.y, round(length / 5), bar.h))
    pygame.draw.rect(plate, ACCENT, bar, 1)
    plate.blit(label, label.get_rect(midleft=(bar.right + pad, px)))
    return plate
