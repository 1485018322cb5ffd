"""A second window for a TV or projector. It is given only what the players may know, so it can show nothing else."""

import math
from collections.abc import Sequence
from typing import Literal

import pygame
from pydantic import BaseModel, Field, ValidationError

from tabletop.board import Point
from tabletop.board.layout import CM_PER_INCH
from tabletop.client.panning import zoom_by_wheel
from tabletop.client.play.battlefield import BattlefieldView
from tabletop.client.play.log_panel import LogPanel
from tabletop.client.play.marks import side_colour
from tabletop.client.play.sitting import Sitting
from tabletop.client.play.status import draw_token_icon, draw_turn_order, round_text, verdict_of
from tabletop.client.widgets import Box, Ui
from tabletop.client.widgets.canvas import NOTHING
from tabletop.game.audience import events_for_all, view_for_all
from tabletop.game.views import unseen_by_side
from tabletop.render.camera import Camera
from tabletop.render.colours import ACCENT, BACKDROP, INK, MUTED, PANEL, TEXT, mix
from tabletop.render.icons import icon
from tabletop.rules.core import EVERYONE, Choice, Event, Said, Status
lazy from tabletop.client.app import App

PREFERENCE = "players' window"
SIZE = (1280, 720)
FEWEST, MOST = 10.0, 320.0  # pixels to an inch
RULER = 10  # inches
CLOSE_UP = 30  # inches across the view, when it follows the action
GLIDE = 5.0  # how quickly the view catches up


class Display(BaseModel):
    """How the window was last set up."""

    number: int = Field(0, ge=0)
    full_screen: bool = False
    camera: Literal["fixed", "follow", "true"] = "fixed"
    pixels_an_inch: float = Field(40.0, ge=FEWEST, le=MOST)
    log: bool = False


class PlayersWindow:
    def __init__(self, app: App, sitting: Sitting) -> None:
        self.app, self.sitting, self.session = app, sitting, sitting.session
        try:
            self.display = Display.model_validate(app.prefs.extra[PREFERENCE])
        except KeyError, ValidationError:
            self.display = Display(number=len(pygame.display.get_desktop_sizes()) - 1)
        self.side = EVERYONE
        self.is_open = False
        self.calibrating = False  # a ruler is drawn, to match with a real one
        self.window: pygame.Window | None = None
        self.ui = Ui()
        self.battlefield = BattlefieldView()
        self._log = LogPanel()
        self._lines: list[Said] = []
        self._status = Status("")
        self._read: object = None
        self._stale = False
        self._heading_for: tuple[float, float] | None = None
        self._followed: object = None
        self._framed: object = None

    @property
    def readers(self) -> tuple[str, ...]:
        return self.sitting.seats.players if self.side == EVERYONE else (self.side,)

    # The window

    def open(self) -> None:
        if self.window is None:
            self.window = pygame.Window("Tabletop: the players' view", SIZE, resizable=True)
            self.window.minimum_size = (480, 320)
            self.window.set_icon(icon("screen", 64, ACCENT))
            self.app.listeners.append(self._event)
        self.window.show()
        self.is_open, self._read = True, None
        self._place()
        self.tell(())

    def hide(self) -> None:
        # Kept until the game is left: events still queued for a destroyed window would be taken for the main one's.
        if self.window:
            self.window.hide()
        self.is_open = False

    def close(self) -> None:
        if self.window:
            self.app.listeners.remove(self._event)
            self.window.destroy()
        self.window, self.is_open = None, False

    def set(self, **changes: object) -> None:
        before, self.display = self.display, self.display.model_copy(update=changes)
        if self.display == before:
            return
        self._stale = True
        self.app.prefs.extra[PREFERENCE] = self.display.model_dump()
        if not self.app.ui.dragging:
            self.app.prefs.save()
        if (before.number, before.full_screen) != (self.display.number, self.display.full_screen):
            self._place()

    @property
    def desktop(self) -> int:
        """The chosen display, or the last one if that has been unplugged."""
        return min(self.display.number, len(pygame.display.get_desktop_sizes()) - 1)

    @property
    def diagonal_pixels(self) -> float:
        return math.hypot(*pygame.display.get_desktop_sizes()[self.desktop])

    def _place(self) -> None:
        if self.window and self.is_open:
            self.window.set_windowed()
            # SDL reads a display's number from the low bits of "centred".
            self.window.position = (pygame.WINDOWPOS_CENTERED | self.desktop,) * 2
            if self.display.full_screen:
                self.window.set_fullscreen(desktop=True)

    def _event(self, event: pygame.Event) -> bool:
        if self.window is None or getattr(event, "window", None) is not self.window:
            return False
        self._stale, camera = True, self.battlefield.camera
        if event.type == pygame.WINDOWCLOSE:
            self.hide()
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_F11, pygame.K_ESCAPE):
            self.set(full_screen=event.key == pygame.K_F11 and not self.display.full_screen)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons):
            self._heading_for = None
            camera.pan(*event.rel)
        elif event.type == pygame.MOUSEWHEEL and self.display.camera != "true":
            zoom_by_wheel(camera, event)
        return True

    def look_at(self, centre: Sequence[float], across: float | None = None) -> None:
        """At a point, with this many inches in view unless the scale is true."""
        camera, self._stale, self._heading_for = self.battlefield.camera, True, None
        if across and self.display.camera != "true":
            camera.set_scale(camera.viewport.w / across)
        camera.centre_on(centre)

    def fit(self) -> None:
        self._framed = None

    # Keeping up with the game

    def tell(self, events: Sequence[Event]) -> None:
        """Takes everything that has happened, and keeps what the players may know of it."""
        game, readers, view = self.session.game, self.readers, self.battlefield
        if not self.is_open or self._read == (self.session.version, readers):
            return
        if not isinstance(self._read, tuple) or self._read[1] != readers:
            view.animation.floaters.clear()
            events = ()
        self._read, self._stale = (self.session.version, readers), True
        allied = set(readers) <= set(game.setup.allies.get(readers[0], ()))
        view.watchers = readers[0] if game.setup.fog and allied else None
        view.speed = self.app.prefs.animation_speed
        known = events_for_all(game, events, readers, unseen_by_side(game)) if events else []
        view.show(view_for_all(game, readers), known)
        self._lines = self.sitting.log(*readers).lines()

    def update(self, seconds: float) -> bool:
        """Draws it if anything has changed. True while more frames are wanted."""
        if not (self.window and self.is_open):
            return False
        self.tell(())
        surface = self.window.get_surface()
        moving = self.battlefield.update(seconds) | self._follow(seconds)
        if moving or self._stale or self._framed is None or surface.get_size() != self.ui.surface.get_size():
            self._draw(surface)
            self.window.flip()
            # The frame after a movement ends, or after the view has been changed, may differ again.
            moving, self._stale = moving or self._stale, moving
        return moving

    def refresh(self) -> None:
        self._stale = True

    def _follow(self, seconds: float) -> bool:
        view = self.battlefield
        event, _ = view.animation.now
        figure = getattr(event, "figure", view.active)
        token = view.game.tokens.get(figure)
        if self.display.camera != "follow" or self._framed is None:
            return False
        if token and token.presence == "board" and self._followed != (body := view.animation.body(figure)):
            self._followed = body
            self._heading_for = _filling(view.camera, view.game.field.board.size, (body.x, body.y))
        if self._heading_for is None:
            return False
        centre = pygame.Vector2(view.camera.centre)
        view.camera.centre_on(tuple(centre.lerp(self._heading_for, min(1.0, GLIDE * seconds))))
        if centre.distance_to(self._heading_for) * view.camera.scale < 2:
            view.camera.centre_on(self._heading_for)
            self._heading_for = None
        return True

    # Drawing

    def _draw(self, surface: pygame.Surface) -> None:
        ui, view, display = self.ui, self.battlefield, self.display
        ui.scale = max(0.75, round(4 * min(surface.width / 1100, surface.height / 620)) / 4)
        ui.begin(surface, NOTHING)
        status, room = view.game.rules.status(view.game), ui.window
        top = room.row(56, 0)
        log = room.last(290, 0) if display.log else None
        # At true scale the board must not shift under real miniatures when the log comes or goes.
        rect = ui.window if display.camera == "true" else room
        self._frame(rect)
        if status != self._status and status.active in view.game.on_board():
            view.lift_roof(status.active)
        self._status = status
        view.draw(surface, rect, ui.scale)
        if log:
            ui.panel(log)
            self._log.draw(ui, log.inset(10, 8), view.animation.told(self._lines))
        self._draw_turn(ui, top, status)
        if self.calibrating:
            _draw_ruler(ui, display.pixels_an_inch)
        ui.end()

    def _frame(self, rect: Box) -> None:
        view, display = self.battlefield, self.display
        camera = view.camera
        view.frame(rect, self.ui.scale)
        framing = (display.camera, rect.size if display.camera == "follow" else None)
        if self._framed != framing:
            self._framed, self._followed = framing, None
            camera.fit(view.game.field.board)
            if display.camera == "follow":
                camera.set_scale(max(camera.scale, rect.w / CLOSE_UP))
        if display.camera == "true":
            camera.centre_on(camera.centre)  # so that it no longer counts as fitted
            camera.scale = display.pixels_an_inch

    def _draw_turn(self, ui: Ui, bar: Box, status: Status) -> None:
        game, pending = self.battlefield.game, self.session.pending
        token = game.tokens.get(status.active)
        token = token if token and token.presence == "board" and not game.progress.outcome else None
        side = token.side if token else ""
        if game.progress.stage == "deploy" and isinstance(pending, Choice):
            side = pending.side
        ui.panel(bar, BACKDROP)
        who = bar.first(300, 12)
        ui.panel(who, mix(PANEL, side_colour(game, side), 0.35))
        who = who.inset(10, 5)
        if token:
            draw_token_icon(ui, who.first(46, 10), game, token.id)
        if game.progress.outcome:
            words = verdict_of(game)
        elif token:
            words = f"{token.name} ({token.owner})" if token.owner else token.name
        else:
            words = f"{side} deploys" if side else "Waiting…"
        ui.label(who.row(27, 0), words, 20, bold=True)
        parts = (side * bool(token and side not in status.phase), round_text(game), status.phase * bool(game.round))
        ui.label(who, " · ".join(filter(None, parts)), 13)
        draw_turn_order(ui, bar.inset(4, 9), game, status=status)


def _filling(camera: Camera, size: Point, at: Point) -> Point:
    """The centre nearest to `at` from which the board fills as much of the view as it can."""
    halves = (
        min(pixels / 2 - camera.rim, side * camera.scale / 2) / camera.scale
        for pixels, side in zip(camera.viewport.size, size, strict=True)
    )
    x, y = (min(max(along, half), side - half) for along, half, side in zip(at, halves, size, strict=True))
    return (x, y)


def _draw_ruler(ui: Ui, pixels_an_inch: float) -> None:
    """Inches along its top edge and centimetres along its foot, as far as the window has room for."""
    inches = max(1, min(RULER, int((ui.surface.width - ui.px(80)) / pixels_an_inch)))
    length = round(inches * pixels_an_inch)
    ruler = ui.window.centred(length / ui.scale + 48, 120)
    ui.fill(ruler, TEXT, 4)
    left = ruler.centerx - length // 2
    for unit, parts, upper in ((pixels_an_inch, 4, True), (pixels_an_inch / CM_PER_INCH, 2, False)):
        for n in range(int((length + 0.5) / unit * parts) + 1):
            x, tall = left + round(n * unit / parts), ui.px(8 if n % parts else 18)
            pygame.draw.rect(ui.surface, INK, (x, ruler.top if upper else ruler.bottom - tall, 1, tall))
            if n % (parts if upper else 5 * parts) == 0:
                y = ruler.top + tall if upper else ruler.bottom - 2 * tall
                ui.label((x - ui.px(20), y, ui.px(40), tall), str(n // parts), 12, INK, align="centre")
    ui.label(ruler, "inches above, centimetres below", 12, mix(MUTED, INK, 0.6), align="centre")
