"""What is written over the board: heights, locks, zones' names and objectives."""

import pygame
import shapely

from tabletop.board import STEP, Board, Point3
from tabletop.geometry.shapes import footprint
from tabletop.render.art import Art
from tabletop.render.camera import Camera
from tabletop.render.colours import ACCENT, BAD, INK, TEXT, side_style
from tabletop.render.pens import Blit
from tabletop.render.rulers import RIM, height_seen
from tabletop.render.scene import Scene
from tabletop.render.text import ellipsis, pill
from tabletop.render.tokens import draw_marker, icon_tag, marker_room

HEIGHTS_FROM = 9  # pixels to an inch, at a UI scale of 1
WALL_HEIGHTS_FROM = 30
NAMES_FROM = 5


def piece_captions(camera: Camera, scene: Scene, heights: bool) -> list[Blit]:
    """Tops that figures can stand on are labelled first; walls too when close. Labels never overlap."""
    zoom = camera.scale / camera.ui_scale
    if zoom < HEIGHTS_FROM:
        return []
    (left, top), scale = camera.origin, camera.scale
    px = camera.px(10 if zoom < 45 else 12)
    arts = [art for art in scene.near(camera.visible) if art.setting and art.setting.label_at]
    arts.sort(key=lambda art: (art.piece.kind != "door", not art.piece.bears, -art.piece.top))
    taken = [marker_room(camera, *label) for label in objective_labels(camera, scene.board)]
    captions, (width, depth) = [], scene.board.size
    board = pygame.Rect(left, top, width * scale, depth * scale)  # the rim is drawn over whatever juts out
    for art in arts:
        tag = None
        if art.piece.kind == "door":
            tag = icon_tag("lock", "", px, TEXT, BAD) if art.piece.state == "locked" else None
        elif heights:
            tag = _height_tag(camera, art, zoom, px)
        if tag and art.setting and (at := art.setting.label_at) and not scene.is_cut_away(art):
            box = tag.get_rect(center=(left + at[0] * scale, top + at[1] * scale))
            if box.colliderect(board):
                box.clamp_ip(board)
            if box.collidelist(taken) < 0:
                captions.append((tag, box))
                taken.append(box.inflate(px, px))
    return captions


def _height_tag(camera: Camera, art: Art, zoom: float, px: int) -> pygame.Surface | None:
    piece, scale = art.piece, camera.scale
    if piece.top < STEP * 0.8 or not art.setting:
        return None
    if not piece.bears:
        if zoom < WALL_HEIGHTS_FROM or art.setting.overhead or art.area.length * scale < px * 11:
            return None
        return pill(height_seen(camera, piece.top), px, (206, 208, 210), INK, 130)
    room = 2 * art.setting.label_room * scale
    if room < px * 3:
        return None
    words = height_seen(camera, piece.top)
    if piece.name and (named := pill(f"{piece.name}  {words}", px, TEXT, INK, 150)).width < room:
        return named
    return pill(words, px, TEXT, INK, 150)


def draw_zone_names(surface: pygame.Surface, camera: Camera, scene: Scene) -> None:
    """At the top of each zone, where it is least in the way of figures."""
    px = camera.px(11)
    for zone, side in scene.zones:
        area = footprint(zone.shape)
        inside = area.point_on_surface()
        style = side_style(side)
        words = ellipsis(zone.name or zone.side, px, camera.px(150), True)
        tag = icon_tag(
            *(
                ("exit", words, px, ACCENT, ACCENT)
                if side is None
                else (style.emblem, words, px, style.light, style.colour)
            )
        )
        high = (inside.x, area.bounds[1] + camera.px(RIM * 0.7) / camera.scale)
        fits = shapely.contains_xy(area, *high)
        if words and tag.width < (area.bounds[2] - area.bounds[0]) * camera.scale * 1.5:
            surface.blit(tag, tag.get_rect(center=camera.to_screen(high if fits else (inside.x, inside.y))))


def objective_labels(camera: Camera, board: Board) -> list[tuple[Point3, str]]:
    """None, from too far away."""
    labels = []
    for objective in board.objectives if camera.scale >= NAMES_FROM * camera.ui_scale else ():
        height = objective.at[2]
        up = height_seen(camera, height)
        labels.append((objective.at, f"{objective.name}, {up} up" if height > STEP else objective.name))
    return labels


def draw_objectives(surface: pygame.Surface, camera: Camera, scene: Scene, named: bool) -> None:
    labels = dict(objective_labels(camera, scene.board)) if named else {}
    for objective in scene.board.objectives:
        draw_marker(surface, camera, objective.at, "objective", labels.get(objective.at, ""))
