"""The play screen: the board between the orders on its left and the sheet and log on its right."""

from __future__ import annotations

import gc
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from tabletop.client.play.aim_drawing import draw_over, draw_under, note_of
from tabletop.client.play.battlefield import RAIL, BattlefieldView
from tabletop.client.play.cards import Briefing, draw_side, piece_text
from tabletop.client.play.hints import hint_for, lesson_of
from tabletop.client.play.log_panel import LogPanel
from tabletop.client.play.marks import length_text, side_index
from tabletop.client.play.menus import Menus
from tabletop.client.play.note import Note
from tabletop.client.play.orders import OrderEntry
from tabletop.client.play.prompt import PromptPanel
from tabletop.client.play.sitting import Sitting
from tabletop.client.play.status import draw_figure, draw_turn_order, progress_of
from tabletop.client.screen import Screen
from tabletop.client.widgets import Box, Ui
from tabletop.game.session import Session
from tabletop.geometry import warmup
from tabletop.render.colours import ACCENT, BACKDROP, BAD, INK, LINE, MUTED, PANEL, TEXT, side_style
from tabletop.render.text import pill, wrap
from tabletop.rules.core import GM, Answer, Choice, Refused, SheetView, Status

if TYPE_CHECKING:
    from tabletop.client.app import App

LINGER = 0.6  # seconds for which the pointer rests on terrain before it is explained


class PlayScreen(Screen):
    def __init__(self, app: App, session: Session, resumes: Path | None = None) -> None:
        super().__init__(app)
        self.session = session
        self.title = session.game.setup.name
        self.sitting = Sitting(session, resumes)
        self.battlefield = BattlefieldView()
        self.orders = OrderEntry(self.battlefield)
        self.menus = Menus(self)
        self.prompt = PromptPanel(self.sitting, self.orders, self.menus.show_result)
        self.log = LogPanel()
        self.sight_on = False
        self.battlefield.on_menu = self._ask_for_menu
        self.battlefield.show(self.sitting.view)
        self.status = Status("")
        self._briefed = session.pending is None or any(step.opening.decided for step in session.history)
        self._offered = self._result_shown = self._settled_in = False
        self._menu_at: tuple[int, int] | None = None
        self._sheets: dict[str, SheetView] = {}
        self._progress: list[tuple[str, str]] = []
        self._frozen: tuple[object, list[tuple[pygame.Surface, pygame.Rect]]] = (None, [])
        self._followed = ""
        self._split = 0.56  # the sheet's share of its panel
        self._read = -1
        self._stirred = 0.0  # when the pointer last moved
        self._reckoning = False
        self._save_error = ""

    # Keeping up with the game

    def update(self, seconds: float) -> bool:
        sitting, view = self.sitting, self.battlefield
        view.speed = self.app.prefs.animation_speed
        if not self._briefed:
            self._briefed = True
            self.app.show(Briefing(sitting.view))
        self._catch_up()
        busy = view.update(seconds)
        playing = sitting.automatic and not sitting.paused and not self.app.dialogs
        if playing:
            sitting.play_on(may_answer=not view.busy)
            self._catch_up()
        if not view.busy and not self._offered:
            self._offer()
        self._autosave()
        if not self._settled_in and warmup.ready():
            # The libraries are all loaded. Left in the collector's care, each full pass would drop several frames.
            self._settled_in = True
            gc.freeze()
        return busy or playing or self._reckoning

    def _catch_up(self) -> None:
        if self.sitting.stale:
            events = self.sitting.catch_up()
            self.battlefield.show(self.sitting.view, events)
            self.orders.offer(self.sitting.view, None, self._submit)
            self._offered = False

    def _offer(self) -> None:
        sitting, view, pending = self.sitting, self.battlefield, self.session.pending
        self._offered = True
        self.prompt.reset()
        if isinstance(pending, Choice) and not sitting.automatic and sitting.seats.waiting is None:
            self.orders.offer(sitting.view, pending, self._submit)
            view.selected = ""
        if isinstance(pending, Choice) and pending.figure in view.game.tokens and pending.figure != self._followed:
            self._followed = pending.figure
            view.bring_into_view(pending.figure)
        over = self.session.game.progress.stage == "over"
        if over and not self._result_shown:
            self.menus.show_result()
        self._result_shown = over

    def _submit(self, answer: Answer) -> None:
        choice = self.session.pending
        if self.sitting.stale or not isinstance(choice, Choice):
            return
        try:
            self.session.answer(answer)
        except Refused as error:  # the view allowed it, but the whole truth doesn't
            self._offer()
            self.orders.complaint = str(error)
            return
        if choice.routine and self.prompt.stop_asking:
            self.sitting.stop_asking(choice, answer)
        prefs, lesson = self.app.prefs, lesson_of(choice, choice.option(answer.option))
        if lesson not in prefs.seen and not choice.routine:
            prefs.seen.add(lesson)
            prefs.save()

    def _autosave(self) -> None:
        autosaver = self.sitting.autosaver
        autosaver.tick()
        if autosaver.error and autosaver.error != self._save_error:
            self.app.toast(autosaver.error, "bad")
        self._save_error = autosaver.error

    def rescue(self) -> str:
        autosaver = self.sitting.autosaver
        self.sitting.paused = self.sitting.automatic
        autosaver.flush()
        self.battlefield.skip()
        self.sitting.touch()
        if self.session.pending is None and self.session.game.progress.stage != "over":
            with suppress(Exception):  # if the step fails again, undo is still there
                self.session.recover()
        return autosaver.error or "The game was saved first: Continue on the main menu takes it up again."

    def close(self) -> None:
        self.sitting.autosaver.close()
        gc.unfreeze()

    def show_sight(self, figure: str) -> None:
        self.battlefield.selected, self.sight_on = figure, True

    # Input

    def _ask_for_menu(self, pixel: tuple[int, int]) -> None:
        if not self.orders.dragging:
            self._menu_at = pixel

    @property
    def curtained(self) -> bool:
        return self.sitting.seats.waiting is not None and not self.battlefield.busy

    def event(self, event: pygame.Event) -> None:
        view = self.battlefield
        self._catch_up()
        self._stirred = self.app.ui.now
        escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        click = event.type == pygame.MOUSEBUTTONUP and event.button == 1
        if self.curtained or view.event(event):
            return
        if view.busy and (escape or click):
            view.skip()
        elif not self.orders.event(event):
            if click and view.camera.viewport.collidepoint(event.pos):
                view.selected = view.figure_at(event.pos)
            elif escape:
                view.selected, self.sight_on = "", False

    # Drawing

    def draw(self, ui: Ui) -> None:
        self._catch_up()
        window, view = ui.window, self.battlefield
        if self.curtained:
            self._draw_curtain(ui, window)
            return
        self._read_game()
        roomy = window.w / ui.scale >= 1500
        top = window.row(44, 0)
        left, right = window.first(280 if roomy else 252, 0), window.last(330 if roomy else 284, 0)
        order = window.row(46, 0)
        rail = window.last(RAIL, 0)
        view.deciding = self.orders.choice.figure if self.orders.choice else ""
        view.track(ui)
        self._reckoning = self.orders.update()
        view.draw(ui.surface, window, ui.scale, lambda: draw_under(ui.surface, self.orders, self.sight_on))
        draw_over(ui.surface, self.orders)
        self._draw_hint(ui)
        view.controls(ui, rail)
        note = note_of(self.orders) or self._terrain_note()
        # Nothing in the panels can change in the middle of a drag, and a picture of them is quicker to draw.
        state = (tuple(window), self.orders.jump) if self.orders.dragging else None
        if state and state == self._frozen[0]:
            ui.surface.fblits(self._frozen[1])
        else:
            panels = (top, left, right, order)
            places = [pygame.Rect(panel) for panel in panels]
            self._draw_panels(ui, *panels)
            self._frozen = (state, [(ui.surface.subsurface(p).copy(), p) for p in places] if state else [])
        if note and not ui.inert:
            self._draw_note(ui, note)
        if self._menu_at:
            ui.menu(self.menus.board(self._menu_at), self._menu_at)
            self._menu_at = None

    def _draw_panels(self, ui: Ui, top: Box, left: Box, right: Box, order: Box) -> None:
        view = self.battlefield
        for panel, colour in ((top, BACKDROP), (left, PANEL), (right, PANEL), (order, BACKDROP)):
            ui.panel(panel, colour)
        ui.fill(ui.box(top).foot(1), LINE)
        if figure := draw_turn_order(ui, order.inset(6, 5), view.game, view.selected, self.status):
            view.selected = figure
            view.bring_into_view(figure)
        self._draw_sheet_and_log(ui, right)
        self.prompt.draw(ui, left, self.status)
        self._draw_top(ui, top)

    def _read_game(self) -> None:
        if self._read != self.battlefield.animation.version:
            game, self._read, self._sheets = self.battlefield.game, self.battlefield.animation.version, {}
            self.status = game.rules.status(game)
            sides = (side.name for side in game.setup.sides if not side.neutral)
            self._progress = [(side, progress_of(game, side)) for side in sides]

    def _draw_top(self, ui: Ui, bar: Box) -> None:
        session, game = self.session, self.battlefield.game
        bar = bar.inset(8, 6)
        cell = bar.first(84, 12)
        if ui.button(cell, "Menu", "menu", kind="flat"):
            ui.menu(self.menus.game(), cell.bottomleft)

        def tool(label: str, icon: str, key: str, refusal: str = "", on: bool = False) -> bool:
            cell = bar.last(36, 2)
            return ui.button(cell, label, icon, refusal=refusal, selected=on, key=key, kind="flat", icon_only=True)

        if tool("Controls", "help", "f1"):
            self.menus.show_controls()
        if tool("Show what a figure sees", "eye", "v", on=self.sight_on):
            self.sight_on = not self.sight_on
        if tool("Save", "save", "ctrl+s"):
            self.menus.save()
        if tool("Redo", "redo", "ctrl+y", session.redo_refusal):
            session.redo()
        if tool("Undo", "undo", "ctrl+z", session.undo_refusal):
            session.undo()
        if self._save_error:
            ui.label(bar.last(120), "Not autosaved", 13, BAD, bold=True, hint=self._save_error)
        limit = game.setup.victory.rounds
        heading = f"Round {game.round}{f' of {limit}' if limit else ''}" if game.round else "Deployment"
        ui.label(bar.first(ui.width_of(heading) + 8), heading, 16, ACCENT, bold=True)
        if game.round:
            ui.label(bar.first(min(ui.width_of(self.status.phase), 220), 16), self.status.phase, 14)
        each = bar.w / ui.scale / max(len(self._progress), 1) - 6
        for side, words in self._progress:
            cell = bar.first(min(each, ui.width_of(side) + ui.width_of(words) + 10))
            ui.tip(cell, f"{side}: {words}")
            if each >= 150:
                draw_side(ui, cell.first(min(ui.width_of(side) + 8, each / 2), 0), game, side, 13)
            else:
                style = side_style(side_index(game, side))
                ui.icon(cell.first(14, 3), style.emblem, style.colour)
            ui.label(cell, words, 12, MUTED)

    def _draw_sheet_and_log(self, ui: Ui, panel: Box) -> None:
        view, choice = self.battlefield, self.orders.choice
        game, panel = view.game, panel.inset(10, 8)
        wanted = (
            view.hovered * (not self.orders.dragging),
            view.selected,
            choice.figure if choice else "",
            view.active,
        )

        known = (f for f in (*wanted, self._followed, *game.tokens) if f in game.tokens)
        figure = next((f for f in known if game.tokens[f].presence != "gone"), "")
        if figure:
            if figure not in self._sheets:
                self._sheets[figure] = game.rules.sheet_view(game, figure)
            top, height = panel.top, panel.h
            with ui.scroll(panel.row(height / ui.scale * self._split, 0), "sheet") as box:
                draw_figure(ui, box, game, figure, self._sheets[figure])
            divider = panel.row(14, 0)
            grip = ui.area(divider, "Divider", "Drag, for more of the log or more of the sheet.")
            ui.fill(divider.centred(divider.w, 1), LINE)
            ui.fill(divider.centred(44, 6), TEXT if grip.hovered or grip.held else LINE, 3)
            if grip.hovered or grip.held:
                ui.cursor = pygame.SYSTEM_CURSOR_SIZENS
            if grip.held:
                self._split = min(max((ui.mouse[1] - top - divider.h / 2) / height, 0.08), 0.88)
        lines = self.sitting.lines
        untold = view.animation.untold
        self.log.draw(ui, panel, lines[:-untold] if untold else lines)

    def _terrain_note(self) -> Note | None:
        view, rested = self.battlefield, self.app.ui.now - self._stirred
        if view.mouse is None or view.hovered or rested < LINGER or self.orders.dragging or view.tape.on:
            return None
        if self.orders.aim and self.orders.aim.ghost and rested < 2 * LINGER:
            return None
        for piece in view.pieces_at(view.mouse)[:1]:
            state = f" ({piece.state})" if piece.kind == "door" else ""
            note = Note(piece.label[0].upper() + piece.label[1:] + state, f"top {length_text(view.game, piece.top)}")
            note.say(piece_text(view.game, piece))
            return note
        return None

    def _draw_note(self, ui: Ui, note: Note) -> None:
        view, choice, aim = self.battlefield, self.orders.choice, self.orders.aim
        camera = view.camera
        actor = choice.figure if choice and choice.figure in view.game.on_board() else ""
        about = aim.target if aim and aim.target in view.game.on_board() else actor
        at = (view.mouse if aim is None or aim.fills else None) or (
            camera.to_screen(view.game.body(about).position) if about else camera.viewport.center
        )
        ui.said += [note.title, *(f"{words} {value}" for words, value, _, _ in note.rows)]
        source = camera.to_screen(view.game.body(actor).position) if actor else at
        note.draw(ui.surface, camera, at, source, ui.window if view.mouse else None)

    def _draw_hint(self, ui: Ui) -> None:
        view, orders = self.battlefield, self.orders
        words, colour, fill = hint_for(orders, self.app.prefs.seen), INK, ACCENT
        if view.tape.on:
            words, colour, fill = "Tape: drag between two points or bases. Esc puts it away.", TEXT, INK
        elif orders.complaint:
            words, colour, fill = orders.complaint, INK, BAD
        elif orders.unconfirmed:
            words = "Confirm or cancel on the left."
        room = view.camera.viewport
        ui.said.append(words)
        y = room.bottom - ui.px(10)
        for line in reversed(wrap(words, ui.px(14), room.w - ui.px(40), True) if words else []):
            tag = pill(line, ui.px(14), colour, fill, 240)
            y = ui.surface.blit(tag, tag.get_rect(midbottom=(room.centerx, y))).top

    def _draw_curtain(self, ui: Ui, window: Box) -> None:
        seats, game = self.sitting.seats, self.session.game
        side, pending = seats.waiting or "", self.session.pending
        ui.panel(window, BACKDROP)
        token = game.tokens.get(pending.figure) if isinstance(pending, Choice) else None
        owner = token.owner if token and token.side == side and not token.hidden else ""
        who = "the GM" if side == GM else f"{owner} ({side})" if owner else side
        style, box = side_style(side_index(game, side)), window.centred(640, 250)
        ui.icon(box.row(64).centred(64, 64), "gm" if side == GM else style.emblem, style.colour)
        ui.label(box.row(44), f"Pass the screen to {who}", 26, style.light, bold=True, align="centre")
        ui.label(box.row(24, 20), "Everyone else, look away.", 14, MUTED, align="centre")
        if ui.button(box.row(42).centred(220, 42), "I am ready", "eye", kind="primary", key="enter"):
            seats.hand_over()
            self.battlefield.selected, self.battlefield.tape.pinned, self.log.last = "", [], None
            self.battlefield.animation.floaters.clear()
            self.sitting.touch()
