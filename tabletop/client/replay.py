"""Watching a recorded game, as any side, and playing on from any point of it."""

from bisect import bisect_left, bisect_right

import pygame

from tabletop.client.dialogs import Question
from tabletop.client.opening import playing
from tabletop.client.play.battlefield import BattlefieldView
from tabletop.client.play.log_panel import LogPanel, export_log
from tabletop.client.play.seats import Seats
from tabletop.client.play.status import draw_figure, draw_turn_order
from tabletop.client.screen import Screen
from tabletop.client.widgets import Box, Ui
from tabletop.game.audience import view_for_all
from tabletop.game.log import Log
from tabletop.game.replay import Replay
from tabletop.game.session import Session
from tabletop.game.views import events_for, view
from tabletop.render.colours import ACCENT, MUTED
from tabletop.rules.core import EVERYONE, GM, Event, SheetView
lazy from tabletop.client.app import App

SPEEDS = ((0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"))
PAUSE = 0.45  # seconds between steps


class ReplayScreen(Screen):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session, self.replay = session, Replay(session)
        setup = session.game.setup
        self.title = f"Replay: {setup.name}"
        self.field = BattlefieldView()
        self.playing = False
        # Once it is over there is nothing left to spoil, unless a GM has more encounters in store.
        told = session.outcome is not None and not any(side.player == "gm" for side in setup.sides)
        self.viewer = GM if told else Seats(session).holder
        self._allowed = {self.viewer, EVERYONE, *([GM, *setup.by_name] if told else [])}
        self._log, self._log_panel = Log(session, self.viewer), LogPanel()
        self._rest = 0.0
        self._sheet: tuple[object, SheetView] | None = None
        self._find_stops()
        self.seek(0)

    def _find_stops(self) -> None:
        """The positions worth pausing at: a step in which the viewer saw nothing happen is passed over."""
        steps = self.replay.steps
        seen = (n for n, step in enumerate(steps, 1) if step.events and self._events(n - 1, n))
        self.stops = sorted({0, len(steps), *seen})

    def _events(self, start: int, end: int) -> list[Event]:
        game, steps = self.session.game, self.replay.steps[start:end]
        return [*events_for(game, step.events, self.viewer, step.unseen) for step in steps]

    def seek(self, position: int, animated: bool = False) -> None:
        start = self.replay.position
        self.field.skip()
        self.replay.seek(position)
        end = self.replay.position
        self.field.show(view_for_all(self.replay.game, (self.viewer,)), self._events(start, end) if animated else ())
        self.lines = self._log.lines(end)
        self._rest = PAUSE

    def step(self, way: int) -> None:
        at = self.replay.position
        index = bisect_right(self.stops, at) if way > 0 else bisect_left(self.stops, at) - 1
        if 0 <= index < len(self.stops):
            self.seek(self.stops[index], animated=way > 0)

    def view_as(self, viewer: str) -> None:
        def allow() -> None:
            self._allowed.add(viewer)
            self.view_as(viewer)

        if viewer not in self._allowed and self._has_secrets(viewer):
            text = "This view holds secrets of a game that may still be going on."
            self.app.show(Question("Show its secrets?", text, [("Show them", allow)]))
            return
        self.viewer, self._log = viewer, Log(self.session, viewer)
        self._find_stops()
        self.seek(self.replay.position)

    def _has_secrets(self, viewer: str) -> bool:
        session, game = self.session, self.session.game
        if game.setup.secrets or game.setup.fog or view(game, viewer).shelves != view(game, EVERYONE).shelves:
            return True
        return Log(session, viewer).lines() != Log(session, EVERYONE).lines()

    @property
    def at_end(self) -> bool:
        return self.replay.position == len(self.replay.steps)

    def update(self, seconds: float) -> bool:
        moving = self.field.update(seconds)
        if self.playing and not self.field.busy:
            self._rest -= seconds * self.field.speed
            if self.at_end:
                self.playing = False
            elif self._rest <= 0:
                self.step(1)
        return moving or self.playing

    def event(self, event: pygame.Event) -> None:
        field = self.field
        if not field.event(event) and event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            field.selected = field.figure_at(event.pos)

    def draw(self, ui: Ui) -> None:
        window, field = ui.window, self.field
        top = ui.box(window)
        window.row(52, 0)
        transport, side, order = window.foot(56, 0), window.last(330, 0), window.row(58, 0)
        field.track(ui)
        field.draw(ui.surface, window, ui.scale)
        self._draw_transport(ui, transport)
        field.controls(ui)
        ui.panel(order)
        field.selected = draw_turn_order(ui, order.inset(8, 4), field.game, field.selected) or field.selected
        self._draw_side(ui, side)
        self._draw_bar(ui, self.title_bar(ui, top, self.title))

    def _draw_bar(self, ui: Ui, bar: Box) -> None:
        over = "The game is over by this point." if self.replay.game.progress.stage == "over" else ""
        hint = "Go on from this moment as a new game. The recorded one is kept."
        if ui.tool(bar, "Play on from here", "dice", True, hint=hint, refusal=over):
            self.app.replace(playing(self.replay.resume())(self.app))
        if ui.tool(bar, "Export the log…", "save", True, hint="The whole game as text, as this view may read it."):
            export_log(self.app, self.session.game.setup.name, self._log)
        viewers = [(EVERYONE, "What all can see"), *self.session.game.setup.by_name, (GM, "Everything (GM)")]
        if (viewer := ui.dropdown(bar.last(180), "View as", self.viewer, viewers)) != self.viewer:
            self.view_as(viewer)
        ui.label(bar, "View as", 13, MUTED, align="right")

    def _draw_transport(self, ui: Ui, bar: Box) -> None:
        ui.panel(bar)
        bar, last = bar.inset(12, 10), len(self.stops) - 1
        at = bisect_right(self.stops, self.replay.position) - 1
        first, final = "This is the start." * (at == 0), "This is the end." * self.at_end
        back = ui.tool(bar, "Step back", "left", key=",", refusal=first, icon_only=True)
        label = "Pause" if self.playing else "Play"
        if ui.button(bar.first(96), label, label.lower(), key="space", kind="primary"):
            self.playing = not self.playing
            if self.playing and self.at_end:
                self.seek(0)
            self._rest = 0
        if ui.tool(bar, "Step on", "right", key=".", refusal=final, icon_only=True) or back:
            self.playing = False
            self.step(-1 if back else 1)
        self.field.speed = ui.segmented(bar.last(170, 12), "Speed", self.field.speed, SPEEDS)
        ui.label(
            bar.last(150), f"Round {self.replay.game.progress.round}  ·  {at} of {last}", 13, MUTED, align="centre"
        )
        if (dragged := round(ui.slider(bar, "Position", at, 0, last, 1))) != at and ui.dragging:
            self.playing = False
            self.seek(self.stops[dragged])

    def _draw_side(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        box, game, figure = box.inset(12, 8), self.field.game, self.field.selected
        if outcome := game.progress.outcome:
            ui.paragraph(box, outcome.verdict, 16, ACCENT, bold=True, gap=0)
            ui.paragraph(box, outcome.reason, 13, MUTED)
        if figure in game.tokens and game.tokens[figure].presence != "gone":
            key = (figure, self.field.animation.version)
            if not self._sheet or self._sheet[0] != key:
                self._sheet = (key, game.rules.sheet_view(game, figure))
            with ui.scope(figure), ui.scroll(box.row(box.room[1] * 0.6), "sheet") as rows:
                draw_figure(ui, rows, game, figure, self._sheet[1])
        ui.heading(box, "Log")
        self._log_panel.draw(ui, box, self.lines)
