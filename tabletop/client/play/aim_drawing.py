"""Draws an order as it is being given: reach, route, lines of fire, and the card beside the pointer."""

from collections.abc import Hashable
from functools import lru_cache
from typing import cast

import pygame
from shapely.geometry.base import BaseGeometry

from tabletop import warmup
from tabletop.board import Figure, Sight
from tabletop.board.kinds import STEP
from tabletop.client.play.aim import Aim
from tabletop.client.play.fog import seen_from
from tabletop.client.play.marks import draw_preview, face_of, ghost_of, length_text, outline_of, side_colour
from tabletop.client.play.note import Note
from tabletop.client.play.orders import OrderEntry
from tabletop.client.play.pathing import Pathing
from tabletop.client.play.tape import edge_towards
from tabletop.game.battlefield import table_of
from tabletop.game.odds import QUESTIONS
from tabletop.render.colours import ACCENT, BAD, GOOD, MUTED, REACH, TEXT, TONES, WARNING, WHITE
from tabletop.render.inset import draw_sight
from tabletop.render.overlays import draw_area, draw_fog, draw_label, draw_line, draw_ring
from tabletop.render.pens import SurfaceCache, clipped
from tabletop.render.tokens import TokenLook, draw_token
from tabletop.rules.core import AnyGame, PieceField, RouteField

MOST_LINES = 8  # of fire, from the nearest enemies that have one
_GROUND = (84, 178, 250)  # deep enough to show on sand and snow
_INSETS = SurfaceCache(pixels=500_000)
_ODDS = dict(zip(QUESTIONS, ("Chance to hit", "Chance to injure", "Chance to put out"), strict=True))


def draw_under(surface: pygame.Surface, orders: OrderEntry, sight_on: bool = False, reaches: bool = True) -> None:
    """What lies beneath the tokens. With `sight_on`, the visible area shows without a drag.

    Without `reaches`, the ground that figures can move to is left for a frame with more time.
    """
    view, aim = orders.battlefield, orders.aim if orders.choice else None
    camera, game = view.camera, view.game
    watcher = aim.ghost if aim and (orders.dragging or sight_on) else None
    if watcher is None and sight_on and (figure := view.selected or view.active) in game.on_board():
        watcher = view.animation.body(figure)
    if watcher and warmup.ready():
        draw_fog(surface, camera, seen_from(table_of(game), watcher), game.field.board, 105)
    routing = orders.routing if reaches else None
    moving = view.busy or (routing and view.selected == view.active)
    if reaches and view.selected in game.standing() and not moving:
        draw_area(surface, camera, _stride(game, view.selected), side_colour(game, game.side(view.selected)), 45)
    if orders.choice is None:
        return
    if routing:
        pathing = routing[1]
        aimed = view.storey if view.storey is not None else (aim.ghost if aim and aim.ghost else pathing.body).z
        level = min(view.storeys, key=lambda storey: abs(storey - aimed))
        if abs(level - pathing.body.z) > 1 and abs(level - aimed) <= STEP:
            draw_area(surface, camera, pathing.reach(orders.via, level), GOOD, 50)
        draw_area(surface, camera, pathing.reach(orders.via), _GROUND, 58)
    field = orders.wanted(orders.option) if orders.option else None
    if isinstance(field, PieceField) and len(field.among) <= 40:
        for piece in filter(game.field.board.by_id.__contains__, field.among):
            draw_area(surface, camera, outline_of(game.field.board.by_id[piece].shape), ACCENT, 70)
    for figure in () if orders.dragging else orders.targets.found:
        draw_ring(surface, camera, game.body(figure), camera.px(5) / camera.scale, ACCENT, dashed=True)


@lru_cache(1)
def _stride(game: AnyGame, figure: str) -> BaseGeometry:
    """How far one move would take a figure whose turn it isn't."""
    return Pathing(game, RouteField("", "", figure, game.rules.threat(game, figure).stride)).reach(())


def draw_over(surface: pygame.Surface, orders: OrderEntry) -> None:
    """What lies over the tokens."""
    view, aim = orders.battlefield, orders.aim
    camera = view.camera
    if orders.choice is None:
        return
    with clipped(surface, camera.viewport):
        for point in orders.via:
            pygame.draw.aacircle(surface, WHITE, camera.to_screen(point), camera.px(5))
    if aim is None:
        return
    game = orders.game
    watchers = _draw_lines_of_fire(surface, orders, aim.ghost) if aim.ghost else 0
    draw_preview(surface, camera, game, aim.preview)
    colour = BAD if aim.refusal else REACH
    if aim.path:
        if aim.path.beyond:
            draw_line(surface, camera, aim.path.beyond.points, MUTED, dashed=True, width=1.5)
        draw_line(surface, camera, aim.path.route.points, colour, width=3)
    elif aim.target and (aim.preview.sight or not aim.preview.traces) and orders.choice.figure in game.on_board():
        a, b = game.body(orders.choice.figure), game.body(aim.target)
        # The rules draw the line themselves for a shot from somewhere else.
        if not any(trace.points[-1] == b.position for trace in aim.preview.traces if trace.points):
            line = (edge_towards(a, b), edge_towards(b, a))
            draw_line(surface, camera, line, BAD if aim.refusal else ACCENT, dashed=bool(aim.refusal), arrow=True)
    if aim.ghost:
        draw_token(surface, camera, aim.ghost, ghost_of(view.look(aim.mover)))
        if aim.refusal:
            draw_ring(surface, camera, aim.ghost, 0.0, BAD)
        clear = max(aim.ghost.base, aim.ghost.length) / 2 * camera.scale + camera.px(16)
        words = [_move_text(orders, aim)] if aim.path else []
        words += [f"Seen by {watchers} {'enemy' if watchers == 1 else 'enemies'}"] if watchers else []
        way = -1 if aim.ghost.y < game.body(aim.mover).y else 1  # on the far side, clear of the route
        end = camera.to_screen(aim.ghost.position)[1] + way * (clear + len(words) * camera.px(20))
        way = way if camera.for_labels.top <= end <= camera.for_labels.bottom else -way
        for row, label in enumerate(words):
            tone = colour if row == 0 and aim.path else WARNING
            draw_label(surface, camera, aim.ghost.position, label, tone, (0, way * (clear + row * camera.px(20))))


def _move_text(orders: OrderEntry, aim: Aim) -> str:
    assert aim.path is not None
    game, route = orders.game, aim.path.route
    words = length_text(game, route.length)
    if route.cost > route.length + 0.05:
        words += f", costs {game.scale.show(route.cost)}"
    words += f" · {game.scale.show(max(aim.limit - route.cost, 0))} left"
    return words + (" · jumps down" if route.jumps else " · in contact" if aim.path.way.contact else "")


def _draw_lines_of_fire(surface: pygame.Surface, orders: OrderEntry, ghost: Figure) -> int:
    """Gives how many enemies would see the figure there."""
    watchers = orders.watchers.seeing if orders.watchers else []
    camera = orders.battlefield.camera
    for body, hidden in watchers[:MOST_LINES] if orders.dragging else ():
        start, end = (camera.to_screen(edge_towards(*pair)) for pair in ((body, ghost), (ghost, body)))
        colour, thick = (WARNING, 1) if hidden >= 0.05 else (BAD, 2)
        # Plain strokes: there may be many, long, and new in every frame.
        if inside := camera.viewport.inflate(-4, -4).clipline(start, end):
            pygame.draw.aaline(surface, colour, *inside, camera.px(thick))
            if hidden >= 0.05 and len(watchers) <= 4:
                middle = camera.to_board(tuple(pygame.Vector2(inside[0]).lerp(inside[1], 0.4)))
                draw_label(surface, camera, middle, f"{hidden:.0%} hidden", colour)
    return len(watchers)


def _inset(sight: Sight, look: TokenLook | None, scale: float) -> pygame.Surface:
    def paint() -> pygame.Surface:
        image = pygame.Surface((round(124 * scale), round(150 * scale)), pygame.SRCALPHA)
        draw_sight(image, image.get_rect(), sight, look, scale)
        return image

    return _INSETS.get((cast(Hashable, sight), look, scale), paint)


def note_of(orders: OrderEntry) -> Note | None:
    """The card for what is being aimed at, if there is anything to say."""
    aim, view = orders.aim, orders.battlefield
    if aim is None or orders.choice is None:
        return None
    if aim.ghost and not (aim.refusal or aim.preview.facts or aim.preview.warning):
        return None
    if not (aim.fills or aim.preview.facts or aim.preview.warning):
        return None
    target = aim.target or aim.preview.odds_on * (not aim.fills)
    title = f"{aim.option.label}: {orders.game.name(target)}" if target else aim.option.label
    on_ground = aim.path is not None or isinstance(aim.answer.values.get(aim.fills), tuple)
    note = Note(title, aim.option.cost, docked=(on_ground and not aim.refusal) or not aim.fills)
    if aim.refusal:
        note.say(aim.refusal, BAD)
    for fact in aim.preview.facts:
        note.fact(fact.label, fact.value, TONES.get(fact.tone, TEXT), fact.hint)
    if orders.odds:
        note.rule()
        for question, label in _ODDS.items():
            note.fact(label, str(orders.odds.chances.get(question, "…")), ACCENT)
    if aim.preview.warning:
        note.say(aim.preview.warning, WARNING)
    if aim.others:
        note.say(f"Or right-click for: {', '.join(aim.others)}", MUTED)
    if aim.preview.sight:
        look = face_of(orders.game, target) if target else None
        note.picture = _inset(aim.preview.sight, look, view.camera.ui_scale)
    return note if note.rows or note.picture or not note.docked else None
